"""A result as HTML for a notebook."""

from base64 import b64encode
from html import escape
from typing import Any

from sumwise.analyst.cells import code_of, formatted_rows, number_columns
from sumwise.errors import SumwiseError
from sumwise.messages import Language, text
from sumwise.plan import Answer, Table

_ROWS_IN_A_NOTEBOOK = 30


def answer_html(answer: Answer) -> str:
    language, parts = answer.language, []
    warnings = "".join(f"<li>{escape(warning)}</li>" for warning in answer.warnings)
    if answer.status == "answered" and answer.confidence == "low":
        warnings = f"<strong>{text('analyst.low_confidence', language)}</strong><ul>{warnings}</ul>"
    elif warnings:
        warnings = f"<ul>{warnings}</ul>"
    if warnings:
        parts.append(
            f'<div style="border-left:4px solid #d97706;padding:.4em .8em;background:#d9770622">{warnings}</div>'
        )
    parts.append(f'<p style="white-space:pre-wrap"><strong>{escape(answer.answer)}</strong></p>')
    if answer.choices:
        parts.append(f"<ol>{''.join(f'<li>{escape(choice)}</li>' for choice in answer.choices)}</ol>")
    if answer.table.columns:
        parts.append(_table_html(answer.table, language))
    parts += map(_chart_html, answer.charts)
    parts += [f"<p>{escape(note)}</p>" for note in (answer.explanation, *answer.assumptions) if note]
    if code := "\n\n".join(map(code_of, answer.steps)):
        parts.append(f"<details><summary>{text('analyst.code', language)}</summary><pre>{escape(code)}</pre></details>")
    # Notebooks would otherwise typeset whatever lies between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _chart_html(chart: dict[str, Any]) -> str:
    """A quick answer's chart is only a spec until it is shown."""
    from sumwise.report.images import render_chart

    try:
        image = chart.get("image_base64") or b64encode(render_chart(chart, "png")).decode()
    except SumwiseError:
        return ""
    return f'<img style="max-width:min(640px,100%)" alt="" src="data:image/png;base64,{escape(image)}">'


def _table_html(table: Table, language: Language) -> str:
    numbers = number_columns(table)

    def line(tag: str, cells: list[str]) -> str:
        sides = ("right" if index in numbers else "left" for index in range(len(cells)))
        return "".join(
            f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>' for side, cell in zip(sides, cells, strict=True)
        )

    rows = formatted_rows(table, language, _ROWS_IN_A_NOTEBOOK)
    body = "".join(f"<tr>{line('td', row)}</tr>" for row in rows)
    html = f"<table><thead><tr>{line('th', table.columns)}</tr></thead><tbody>{body}</tbody></table>"
    if table.truncated or len(rows) < len(table.rows):
        total = f"{len(table.rows):,}{'+' if table.truncated else ''}"
        html += f"<p><em>{text('analyst.rows_shown', language, shown=len(rows), total=total)}</em></p>"
    return html
