"""One question of a plan, and the kind of work that its words ask for."""

from dataclasses import dataclass, field
from typing import Any

from sumwise.analysis.context import Context
from sumwise.analysis.subjects import Subject, read_subject
from sumwise.analysis.words import changing, has, outlying, pattern, pointing, purposes, relating, without
from sumwise.report.chart_words import named_chart
from sumwise.report.findings import Finding

# Each kind with the words that name it, which are then no part of what it is about.
_PURPOSE_WORDS = {
    "reconcile": (purposes.RECONCILE,),
    "statistic": (purposes.WINDOW, *purposes.STATISTICS.values()),
    "cause": (changing.ONLY_WHY, changing.CAUSE, changing.CHANGE, changing.CAUSE_FILLER),
    "outliers": (outlying.OUTLIERS, outlying.OUTLIER_METHOD),
    "correlation": (relating.CORRELATION, relating.CORRELATION_FILLER),
    "pivot": (purposes.PIVOT,),
    "quality": (purposes.QUALITY,),
    "describe": (purposes.DESCRIBE,),
    "distribution": (purposes.DISTRIBUTION,),
    "cleaning": (purposes.DEDUPLICATES, purposes.FILLS_BLANKS),
    "query": (),
}


@dataclass
class Task:
    """JSON values only: it is stored in checkpoints."""

    question: str
    kind: str = "query"
    depends_on: list[int] = field(default_factory=list)  # counted from 1
    chart: str = ""  # the words that ask for a chart
    cleaning: list[str] = field(default_factory=list)  # the words that ask for the rows to be cleaned first
    python: bool = False
    opens_blank: bool = False  # the first period of its series is to be compared with none
    merges: bool = False  # the request says to merge its files, which drops the rows that have no partner
    conditions: list[str] = field(default_factory=list)  # the clauses at the start of `question` that only choose rows
    is_aside: bool = False  # it takes no period over from the questions before it
    definitions: list[Any] = field(default_factory=list)  # the names that the request defines
    is_drawn: bool = False  # its verb was "plot" or the like, which names no type of chart
    runs_on: bool = False  # only a comma or a 和 stood between it and the question before

    @property
    def own_words(self) -> str:
        """The question without its `conditions`."""
        rest = self.question
        for condition in self.conditions:
            rest = rest.removeprefix(condition).lstrip(" ,，")
        return rest

    @property
    def about(self) -> str:
        """The question without the words for its purpose."""
        asked = without(self.own_words, *[purposes.PYTHON] * self.python, purposes.DIGS_IN, pointing.IN_THAT_SCOPE)
        asked = without(asked, pointing.ON_THAT_MEASURE)
        if self.kind == "outliers":
            asked = without(asked, outlying.WHETHER_ANY)
        if self.kind in ("correlation", "pivot"):  # so that both of "cost related to weight" are read as figures
            asked = pattern(relating.RELATES).sub(" and ", asked)
        if self.kind == "statistic" and statistics_in(asked) == [purposes.T_TEST]:
            asked = without(asked, purposes.DIFFERS)
        needless = [purposes.SEEKS, pointing.OVER_ALL_ROWS] * (self.kind != "query")
        asked = without(asked, *needless, *_PURPOSE_WORDS[self.kind], purposes.ANALYSE)
        return asked or self.own_words * (self.kind == "query")


@dataclass
class Solved:
    finding: Finding
    memo: dict[str, Any] | None = None  # how its question was understood, for the questions that build on it
    state: dict[str, Any] | None = None  # that of its query, for a follow-up in the conversation


def kind_of(question: str, chart: str) -> str:
    if has(f"{purposes.DEDUPLICATES}|{purposes.FILLS_BLANKS}", question):
        return "cleaning"
    for kind, sources in _PURPOSE_WORDS.items():
        if kind == "cause":
            asked = (has(changing.CAUSE, question) and has(changing.CHANGE, question)) or has(
                changing.ONLY_WHY, question
            )
        elif kind == "statistic":
            asked = bool(statistics_in(question)) and not has(outlying.OUTLIERS, question)
        elif kind == "outliers":
            asked = has(f"{outlying.OUTLIERS}|{outlying.BEYOND_THE_SPREAD}", question)
        else:
            asked = bool(sources) and has(sources[0], question)
        if asked:
            return kind
    return {"histogram": "distribution", "scatter": "correlation"}.get(named_chart(chart) or "", "query")


def statistics_in(question: str) -> list[str]:
    return [name for name, source in purposes.STATISTICS.items() if has(source, question)]


def subject_of(clause: str, context: Context) -> Subject:
    return read_subject(Task(clause).about, context)
