"""What the Python API gives back: an answer that can be shown, turned into a DataFrame, and saved."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sumwise.analyst.caller import Caller, Source
from sumwise.errors import InputError
from sumwise.messages import Language
from sumwise.plan import Answer, Run, Status, Step, Table, Usage
from sumwise.schema import Confidence

if TYPE_CHECKING:
    from pandas import DataFrame

    from sumwise.analysis.conversations import Turn
    from sumwise.datasets.dataset import Dataset

_NEEDING_DATA = (".json", ".ipynb")


@dataclass(frozen=True)
class Origin:
    """The data that an answer came from, and how to open it again."""

    dataset_id: str = ""
    sources: Sequence[Source] = ()
    reading: dict[str, Any] | None = None
    today: str | None = None
    folder: str | None = None  # what an action list's paths are relative to
    files: Sequence[str] = ()

    def open(self, caller: Caller, run: Run) -> "Dataset":
        return caller.open([self.dataset_id] if caller.stored_only else self.sources, run, self.reading)


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """The outcome of a question, a query, an analysis or a recipe."""

    raw: Answer
    _caller: Caller
    _origin: Origin = field(default_factory=Origin)
    conversation_id: str = ""
    turn: int = 0

    @classmethod
    def _of_turn(cls, turn: "Turn", conversation_id: str, caller: Caller) -> "Result":
        return cls(turn.answer(), caller, Origin(**turn.origin), conversation_id, turn.number)

    @property
    def status(self) -> Status:
        """`answered`, `needs_clarification`, `cannot_answer` or `failed`."""
        return self.raw.status

    @property
    def answer(self) -> str:
        """The conclusion; for the other statuses, the reason or the question back."""
        return self.raw.answer

    @property
    def confidence(self) -> Confidence:
        """`high`, or `low` with the reasons in `warnings`."""
        return self.raw.confidence

    @property
    def warnings(self) -> list[str]:
        """What to check before relying on the answer."""
        return self.raw.warnings

    @property
    def explanation(self) -> str:
        """What was computed, in plain words."""
        return self.raw.explanation

    @property
    def assumptions(self) -> list[str]:
        """What the question left open, and how it was taken."""
        return self.raw.assumptions

    @property
    def choices(self) -> list[str]:
        """For a question back: ask one of these in the same thread."""
        return self.raw.choices

    @property
    def table(self) -> Table:
        """`columns`, at most 1,000 `rows`, and whether the result was `truncated`."""
        return self.raw.table

    @property
    def steps(self) -> list[Step]:
        """What ran, each with its `kind` and `code`."""
        return self.raw.steps

    @property
    def charts(self) -> list[dict[str, Any]]:
        """Each with its Vega-Lite `spec`."""
        return self.raw.charts

    @property
    def thread_id(self) -> str:
        """Pass it as `thread` to ask a follow-up."""
        return self.raw.thread_id

    @property
    def usage(self) -> Usage:
        """`model`, `model_calls`, `model_seconds` and `total_seconds`."""
        return self.raw.usage

    @property
    def language(self) -> Language:
        """`en` or `zh`."""
        return self.raw.language

    def to_dict(self) -> dict[str, Any]:
        """The object that the command line prints with `--json`."""
        place = {"dataset_id": self._origin.dataset_id, "conversation_id": self.conversation_id, "turn": self.turn}
        return {**self.raw.to_dict(), **place}

    def to_pandas(self) -> "DataFrame":
        """The complete table, also where `table` was cut."""
        from tempfile import TemporaryDirectory

        import pandas as pd

        if not self.table.columns:
            raise InputError("analyst.no_table", reason=self.answer)
        if self.table.truncated:
            with TemporaryDirectory() as folder:
                whole = self.save(Path(folder, "table.parquet"))
                return pd.read_parquet(whole, engine="pyarrow", to_pandas_kwargs={"date_as_object": False})
        frame = pd.DataFrame(self.table.rows, columns=self.table.columns)
        for index, kind in enumerate(self.table.kinds):
            if kind == "date":
                frame.isetitem(index, _as_dates(frame.iloc[:, index]))
        return frame

    def save(self, path: str | os.PathLike[str], *, step: int | None = None) -> Path:
        """Write what the name's ending asks for.

        That is the complete table (`.xlsx`, `.csv`), the chart (`.png`, `.svg`), a report (`.html`, `.md`),
        a notebook (`.ipynb`) or a recipe (`.json`). `step` picks one step of an analysis, counted from 1.
        """
        from sumwise.analysis.downloads import save

        destination, origin, caller = Path(path).expanduser(), self._origin, self._caller
        if destination.exists() and any(path.exists() and path.samefile(destination) for path in self._files_read()):
            raise InputError("analyst.would_overwrite_source", path=str(destination))
        run = replace(caller.new_run(today=origin.today), language=self.language)
        tables = [self.table, *(finding.table for finding in getattr(self.raw, "results", ()))]
        needs_data = origin.dataset_id and (
            any(table.truncated for table in tables) or destination.suffix.lower() in _NEEDING_DATA
        )
        data: AbstractContextManager[Dataset | None] = origin.open(caller, run) if needs_data else nullcontext()
        folder = Path(origin.folder) if origin.folder and not caller.stored_only else None
        with data as dataset:
            save(
                self.raw,
                dataset,
                destination,
                caller.workspace.settings,
                run,
                step=step,
                folder=folder,
                reading=origin.reading,
            )
        return destination

    def _files_read(self) -> list[Path]:
        loaded = [step.args["path"] for step in self.steps if isinstance(step.args.get("path"), str)]
        return [Path(self._origin.folder or "", path) for path in (*self._origin.files, *loaded)]

    def __repr__(self) -> str:
        return f"<Result {self.status}, {self.confidence} confidence: {self.answer!r}>"

    def __str__(self) -> str:
        return "\n".join([self.answer, *(f"! {warning}" for warning in self.warnings)])

    def _repr_html_(self) -> str:
        from sumwise.analyst.display import answer_html

        return answer_html(self.raw)


def _as_dates(column: Any) -> Any:
    import pandas as pd

    try:
        return pd.to_datetime(column, format="ISO8601")
    except ValueError:  # times of day, or mixed zones
        return column
