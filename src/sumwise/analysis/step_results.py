"""What became of a step, and the folder in which results are kept between steps and between runs."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from sumwise.errors import StorageError
from sumwise.messages import Language, Message, text
from sumwise.plan import RelativePeriod, Step, Table
from sumwise.schema import NumberStyle

FORMAT_VERSION = 1
PREVIEW_ROWS = 3
_WIDEST_CELL = 40
_RECORD_ENDING = ".step.json"


@dataclass
class StepResult:
    step: Step
    status: Literal["succeeded", "failed", "skipped"]
    error: str = ""
    table: Table = field(default_factory=Table)  # its first rows
    rows: int = 0
    path: Path | None = None  # all its rows, as Parquet
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # reasons to doubt it
    chart: dict[str, Any] | None = None
    chart_error: str | None = None
    output: str = ""  # what a script printed
    resumed: bool = False
    fingerprint: str = ""  # of the step and of all that led to it

    @property
    def ok(self) -> bool:
        return self.status == "succeeded"

    def to_dict(self) -> dict[str, Any]:
        table = vars(self.table) | {"styles": [asdict(style) for style in self.table.styles]}
        return vars(self) | {"step": asdict(self.step), "table": table, "path": self.path and str(self.path)}

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> "StepResult":
        step, table = values["step"], values["table"]
        typed: dict[str, Any] = {
            "step": Step(**step | {"periods": [RelativePeriod(**period) for period in step["periods"]]}),
            "table": Table(**table | {"styles": [NumberStyle(**style) for style in table["styles"]]}),
            "path": values["path"] and Path(values["path"]),
        }
        return cls(**values | typed)

    def event_data(self) -> dict[str, Any]:
        return {
            "name": self.step.name,
            "kind": self.step.kind,
            "description": self.step.description,
            "code": self.step.code,
            "shape": [self.rows, len(self.table.columns)],
            "columns": self.table.columns,
            "kinds": self.table.kinds,
            "preview": self.table.rows[:PREVIEW_ROWS],
            **{key: getattr(self, key) for key in ("status", "error", "notes", "warnings", "chart_error", "resumed")},
        }

    def summary(self, language: Language) -> str:
        """Its code, shape, types and first rows, for a terminal."""
        name, table = self.step.name, self.table
        if not self.ok:
            return f"{self.step.code}\n{text('tools.step_failed', language, name=name, error=self.error)}"
        kinds = [Message(f"tools.kind_{kind}").render(language) for kind in table.kinds]
        lines = [
            self.step.code,
            text("tools.shape", language, name=name, rows=self.rows, columns=len(table.columns)),
            text("tools.types", language, types=[f"{c} ({k})" for c, k in zip(table.columns, kinds, strict=True)]),
            *("  " + " | ".join(map(_short, row)) for row in table.rows[:PREVIEW_ROWS]),
        ]
        return "\n".join([*lines, *self.notes, *self.warnings, *filter(None, [self.chart_error])])


class ResultFolder:
    """A step's record is written after its table, so a kill never leaves a record of an unfinished step."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def table_path(self, name: str) -> Path:
        # Through a hash, since a table's name need not be a legal file name.
        return self._folder / f"{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:16]}.parquet"

    def read(self) -> dict[str, StepResult]:
        results = {}
        for path in sorted(self._folder.glob(f"*{_RECORD_ENDING}"), key=lambda each: each.stat().st_mtime_ns):
            with suppress(ValueError, KeyError, TypeError):  # a damaged record only means that its step runs again
                record = json.loads(path.read_bytes())
                if record["version"] > FORMAT_VERSION:
                    raise StorageError("tools.newer_results", path=str(self._folder))
                result = StepResult.from_dict(record["result"])
                result.path = result.path and self.table_path(result.step.name)  # the folder may have moved
                if not result.path or result.path.exists():
                    results[result.step.name] = result
        return results

    def forget(self, name: str) -> None:
        self._record_path(name).unlink(missing_ok=True)
        self.table_path(name).unlink(missing_ok=True)

    def write(self, result: StepResult) -> None:
        record = json.dumps({"version": FORMAT_VERSION, "result": result.to_dict()})
        self._record_path(result.step.name).write_text(record, encoding="utf-8")

    def _record_path(self, name: str) -> Path:
        return self.table_path(name).with_suffix(_RECORD_ENDING)


def _short(cell: Any) -> str:
    shown = "" if cell is None else f"{cell:.12g}" if isinstance(cell, float) else " ".join(str(cell).split())
    return shown if len(shown) <= _WIDEST_CELL else shown[: _WIDEST_CELL - 1] + "…"
