"""Draws a chart's spec as PNG or SVG, offline and with the font that ships in this package."""

import base64
from functools import cache
from pathlib import Path
from typing import Any, Literal

from sumwise.errors import InputError, StepError, StorageError

FONTS = Path(__file__).with_name("fonts")


@cache
def _converter() -> Any:
    import vl_convert

    vl_convert.register_font_directory(str(FONTS))
    return vl_convert


def render_chart(chart: dict[str, Any], format: Literal["png", "svg"] = "png") -> bytes:
    """The image of a chart. A spec may not fetch anything."""
    if format not in ("png", "svg"):
        raise InputError("report.unknown_format", name=format, names=["png", "svg"])
    try:
        if format == "svg":
            return str(_converter().vegalite_to_svg(chart["spec"], allowed_base_urls=[])).encode()
        return bytes(_converter().vegalite_to_png(chart["spec"], scale=2, allowed_base_urls=[]))
    except ValueError as error:
        raise StepError("report.chart_not_drawn", reason=" ".join(str(error).split())[:300]) from error


def save_chart(chart: dict[str, Any], path: Path) -> None:
    """Write the chart as `path` (a PNG) with an SVG beside it, and fill in `image_base64` and `file_path`."""
    png, svg = render_chart(chart, "png"), render_chart(chart, "svg")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(png)
        path.with_suffix(".svg").write_bytes(svg)
    except OSError as error:
        raise StorageError("report.cannot_write", path=str(path), reason=error.strerror) from error
    chart.update(image_base64=base64.b64encode(png).decode(), file_path=str(path))
