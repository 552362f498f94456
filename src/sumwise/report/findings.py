"""The result of an analysis: an answer made of the findings of several questions."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

from sumwise.plan import Answer, Facet, RelativePeriod, Status, Step, Table, Usage
from sumwise.schema import Confidence, NumberStyle

RunStatus = Literal["awaiting_review", "running", "completed", "failed"]


@dataclass
class Finding:
    """What came of one question of the plan."""

    number: int
    question: str
    status: Literal["succeeded", "failed", "skipped"]
    answer: str  # the finding, or why there is none
    confidence: Confidence = "high"
    explanation: str = ""
    warnings: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)  # of a question back
    steps: list[Step] = field(default_factory=list)
    table: Table = field(default_factory=Table)  # at most 1,000 rows
    rows: int = 0  # of the complete table
    table_path: str | None = None  # the complete table, as Parquet
    output: str = ""  # what a Python step printed
    chart: dict[str, Any] | None = None
    chart_error: str | None = None
    outcome: Status = "answered"  # as a quick question would have ended
    success: bool = False  # these two follow from `status`
    error: str = ""

    def __post_init__(self) -> None:
        self.success = self.status == "succeeded"
        self.error = "" if self.success else self.answer

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Finding":
        return cls(**{**stored, "steps": steps_from(stored["steps"]), "table": table_from(stored["table"])})


@dataclass
class Analysis(Answer):
    """An Answer whose `table` is that of the last step that succeeded, and whose `steps` are all that ran."""

    plan: list[dict[str, Any]] = field(default_factory=list)  # each {"question", "kind", "depends_on", ...}
    results: list[Finding] = field(default_factory=list)
    report: str = ""  # the findings in prose
    chart: dict[str, Any] | None = None  # the first of `charts`
    succeeded_steps: int = 0
    failed_steps: int = 0  # those skipped included
    run_status: RunStatus = "completed"

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Analysis":
        """The reverse of `to_dict`. Keys that are not fields are ignored."""
        values = {spec.name: stored[spec.name] for spec in fields(cls) if spec.name in stored}
        values |= {
            "table": table_from(stored["table"]),
            "steps": steps_from(stored["steps"]),
            "usage": Usage(**stored["usage"]),
            "understood": [Facet(**facet) for facet in stored.get("understood", [])],
            "results": [Finding.from_dict(finding) for finding in stored.get("results", [])],
        }
        return cls(**values)


def table_from(stored: dict[str, Any]) -> Table:
    return Table(**{**stored, "styles": [NumberStyle(**style) for style in stored.get("styles", [])]})


def steps_from(stored: list[dict[str, Any]]) -> list[Step]:
    return [Step(**{**step, "periods": [RelativePeriod(**p) for p in step.get("periods", [])]}) for step in stored]


def findings_of(answer: Answer) -> list[Finding]:
    """An analysis's findings, or a quick answer as one."""
    if isinstance(answer, Analysis) and answer.results:
        return answer.results
    finding = Finding(
        1,
        answer.question,
        "succeeded" if answer.status == "answered" else "failed",
        answer.answer,
        answer.confidence,
        answer.explanation,
        answer.warnings,
        answer.assumptions,
        steps=answer.steps,
        table=answer.table,
        rows=len(answer.table.rows),
        chart=answer.charts[0] if answer.charts else None,
        chart_error=answer.chart_error,
    )
    return [finding]
