"""What a question's steps come to: its sentence and its chart. It needs only the steps, so recipes use it too."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb

from sumwise.analysis.headings import for_readers
from sumwise.analysis.runner import MOST_CHART_ROWS, StepResult
from sumwise.analysis.step_tables import read_table
from sumwise.analysis.words import changing, has
from sumwise.datasets.dataset import Dataset
from sumwise.engines.guard import parse_sql
from sumwise.engines.sources import stored_tables
from sumwise.errors import InputError, StepError
from sumwise.messages import Language, Message, text
from sumwise.plan import Step, Table
from sumwise.report import chart_words
from sumwise.report.charts import Chart, build_chart, choose_chart, scatter_axes
from sumwise.report.findings import Finding
from sumwise.report.numbers import format_number
from sumwise.report.sentences import conclude

_NAMED = 5
_STRENGTHS = ((0.7, "strong"), (0.4, "moderate"), (0.1, "weak"))
_GIVING_RECORDS = ("load_csv", "load_excel", "pandas_merge", "add_column")
_MOST_COLUMNS_SPOKEN = 4
_PASSING_ON = ("pandas_filter", "plot_bar_chart", "plot_line_chart")


def finding_of(
    number: int,
    question: str,
    results: list[StepResult],
    language: Language,
    wish: str = "",
    scope: str = "",
    labels: int | None = None,
    as_named: bool = False,
) -> Finding:
    """`wish` is the words that ask for a chart; `scope` and `labels` are as `conclude` takes them.

    `as_named` keeps the tools' own headings, which the writer of an action list relies on.
    """
    steps = [result.step for result in results]
    if failed := next((result for result in results if not result.ok), None):
        finding = Finding(number, question, failed.status, failed.error, "low", steps=steps, outcome="failed")
        return replace(finding, output=failed.output)
    last, reading = results[-1], _Reading(results, f"{question} {wish}", language)
    starved = _reads_no_rows(results)
    said = conclude(Table(), language) if starved and not last.rows else reading.sentence()
    if not as_named:
        reading.table = for_readers(last.table, reading.main.step, language)
    if said and scope:
        said = text("sentences.scoped", language, scope=scope, body=said)
    warnings = list(dict.fromkeys(warning for result in results for warning in result.warnings))
    warnings += [text("checks.empty", language)] * starved
    finding = Finding(
        number,
        question,
        "succeeded",
        said or conclude(last.table, language, scope, labels),
        "low" if warnings else "high",
        warnings=warnings,
        steps=steps,
        table=reading.table,
        rows=last.rows,
        table_path=str(last.path) if last.path else None,
        output=last.output,
    )
    finding.explanation = " ".join(note for result in results for note in result.notes if note not in finding.answer)
    try:
        finding.chart, finding.chart_error = reading.chart()
    except InputError as error:
        finding.chart_error = error.render(language)
    return finding


def _reads_no_rows(results: list[StepResult]) -> bool:
    """Whether a query fetched nothing for a tool or a script, which would then report that all is well."""
    read = {name for result in results if result.step.kind != "sql" for name in result.step.inputs}
    return any(result.step.kind == "sql" and not result.rows and result.step.name in read for result in results)


def data_doubts(dataset: Dataset, steps: list[Step], language: Language) -> list[str]:
    """What makes any result of these steps doubtful: a table that may have been misread."""
    read = {table.name for step in steps if step.kind == "sql" for table in stored_tables(parse_sql(step.code))}
    tables = [dataset.schema.table(name) for name in read | {name for step in steps for name in step.inputs}]
    misread = [
        Message("checks.doubtful_table", {"table": table.name, "reasons": list(table.reading.warnings)})
        for table in tables
        if table and table.reading.confidence == "low"
    ]
    return sorted(message.render(language) for message in (*misread, *dataset.warnings))


def draw(finding: Finding, path: Path, language: Language) -> None:
    """Write the finding's chart as PNG and SVG. If that fails, the spec stays and nothing else fails."""
    from sumwise.report.images import save_chart

    if finding.chart:
        try:
            save_chart(finding.chart, path)
        except StepError as error:
            finding.chart_error = error.render(language)


class _Reading:
    def __init__(self, results: list[StepResult], asked: str, language: Language) -> None:
        self.results, self.asked, self.language = results, asked, language
        self.table, self.count = results[-1].table, results[-1].rows
        self.main = next((r for r in reversed(results) if r.step.tool not in _PASSING_ON), results[-1])
        self.tool, self.args = self.main.step.tool, self.main.step.args
        self.source = next((r for r in results if r.step.name in self.main.step.inputs), None)

    def say(self, key: str, /, **values: Any) -> str:
        return text(f"analysis.{key}", self.language, **values)

    def shown(self, row: list[Any], place: int) -> str:
        return format_number(row[place], self.table.styles[place] if self.table.styles else None, self.language)

    def listed(self, entries: list[str]) -> str:
        return text("sentences.between", self.language).join(entries)

    def label(self, cells: list[Any]) -> str:
        blank = text("sentences.blank", self.language)
        return " · ".join(blank if cell is None else " ".join(str(cell).split())[:60] for cell in cells)

    def sentence(self) -> str:
        """Empty where the table speaks for itself."""
        writers = {
            "find_outliers": self._outliers,
            "explain_change": self._cause,
            "correlation": self._correlation,
            "reconcile": self._reconciled,
            "pandas_describe": self._described,
            "pivot": self._pivoted,
            "pandas_drop_duplicates": self._sized,
            "pandas_fillna": self._sized,
        }
        if self.tool in writers:
            return writers[self.tool]()
        if self.table.columns == [self.say(f"heading_{key}") for key in ("table", "column", "blanks")]:
            return self._blanks()
        are_records = self.tool in _GIVING_RECORDS and len(self.table.columns) > _MOST_COLUMNS_SPOKEN
        return self._sized() if are_records and self.count > 1 else ""

    def _blanks(self) -> str:
        rows = [row for row in self.table.rows if row[-1]]
        first = 0 if len({row[0] for row in self.table.rows}) > 1 else 1
        entries = [
            self.label(row[first:2]) + text("sentences.aside", self.language, text=self.shown(row, -1))
            for row in rows[:_NAMED]
        ]
        key = "blanks_in" if rows else "no_blanks"
        return self.say(key, count=len(rows), columns=self.count, entries=self.listed(entries))

    def _outliers(self) -> str:
        column, rows = self.args["column"], self.table.rows
        if column not in self.table.columns:
            return ""
        if not rows:
            return self.say("no_outliers", column=column)
        place = self.table.columns.index(column)
        entries = [f"{self.label(row[: min(place, 2) or 1])} {self.shown(row, place)}" for row in rows[:_NAMED]]
        said = self.say("outliers", column=column, count=self.count, entries=self.listed(entries))
        if self.args.get("by"):
            return said
        is_high = [row[place] > row[-1] for row in rows]
        key = "outliers_above" if all(is_high) else "outliers_outside" if any(is_high) else "outliers_below"
        return said + self.say(key, low=self.shown(rows[0], -2), high=self.shown(rows[0], -1))

    def _cause(self) -> str:
        rows = [row for row in self.table.rows[:3] if row[-1] is not None and row[-1] > 0]
        said = self.main.notes[-1]
        change = sum(row[-2] for row in self.main.table.rows)
        expected = has(changing.RISE, self.asked) - has(changing.FALL, self.asked)
        if expected * change < 0 and not self.main.table.truncated:
            said += self.say("rose_instead" if change > 0 else "fell_instead")
        entries = [
            self.say(
                "cause",
                label=self.label(row[:-4]),
                change="+" * (row[-2] > 0) + self.shown(row, -2),
                share=self.shown(row, -1),
            )
            for row in rows
        ]
        said += self.say("causes", entries=self.listed(entries)) if entries else ""
        against = [row for row in self.table.rows[::-1][:2] if row[-1] is not None and row[-1] < 0]
        offsets = [f"{self.label(row[:-4])} {'+' * (row[-2] > 0)}{self.shown(row, -2)}" for row in against]
        return said + (self.say("offsets", entries=self.listed(offsets)) if offsets else "")

    def _correlation(self) -> str:
        entries = []
        for first, second, value, count in (row for row in self.table.rows[:3] if row[2] is not None):
            strength = next((word for least, word in _STRENGTHS if abs(value) >= least), "")
            kind = self.say(
                f"{strength}_{'positive' if value > 0 else 'negative'}" if strength else "unrelated_figures"
            )
            entries.append(self.say("correlation", first=first, second=second, value=value, count=count, kind=kind))
        return self.say("correlations", entries=self.listed(entries)) if entries else ""

    def _reconciled(self) -> str:
        entries = [f"{self.label(row[:-3])} {self.shown(row, -1)}" for row in self.table.rows[:_NAMED]]
        return self.main.notes[-1] + (self.say("differences", entries=self.listed(entries)) if entries else "")

    def _described(self) -> str:
        found = {row[0]: row for row in self.table.rows}
        if not {"mean", "50%", "min", "max"} <= set(found):
            return ""
        entries = [
            self.say(
                "described", column=column, **{k.replace("50%", "median"): self.shown(r, n) for k, r in found.items()}
            )
            for n, column in list(enumerate(self.table.columns))[1 : 1 + _NAMED]
        ]
        return (" " * (self.language == "en")).join(entries)

    def _pivoted(self) -> str:
        is_aggregated = self.source and len(self.source.table.columns) == len(self.args["rows"]) + 2
        if not self.source or not is_aggregated or self.args.get("function") != "first":
            return self._sized()
        return conclude(self.source.table, self.language, labels=len(self.args["rows"]) + 1)

    def _sized(self) -> str:
        return self.say("table_size", rows=self.count, columns=len(self.table.columns))

    def chart(self) -> tuple[Chart | None, str | None]:
        for result in reversed(self.results):
            if result.chart or result.chart_error:
                return result.chart, result.chart_error
        if chart_words.says(chart_words.NO_CHART, self.asked):
            return None, None
        named = chart_words.named_chart(self.asked)
        try:
            return self._chart(named), None
        except InputError:
            if named:
                raise
            return None, None

    def _chart(self, named: str | None) -> Chart | None:
        table, columns = self.table, self.table.columns
        if self.tool == "find_outliers" and table.rows and self.args["column"] in columns[1:]:
            title = self.say("title_outliers", column=self.args["column"])
            x = columns[len(self.args.get("by") or ()) if columns[0] in (self.args.get("by") or ()) else 0]
            if len({row[columns.index(x)] for row in table.rows}) == len(table.rows):
                return build_chart(table, "bar", x, self.args["column"], None, title, self.language)
        if self.tool == "explain_change":
            title = self.say("title_cause", column=self.args["value"], by=columns[0])
            return build_chart(table, "bar", columns[0], columns[-2], None, title, self.language)
        if self.tool == "correlation" and table.rows and (rows := _all_rows(self.source)):
            axes = scatter_axes(table.rows[0][0], table.rows[0][1], self.asked)
            return build_chart(rows, "scatter", *axes, language=self.language)
        if self.tool == "pandas_describe" and len(columns) == 2 and (rows := _all_rows(self.source)):
            return build_chart(rows, "histogram", columns[1], language=self.language)
        if self.tool == "pivot" and self.args.get("function") == "first" and (rows := _all_rows(self.source)):
            return choose_chart(rows, self.asked, self.language)
        if self.tool in ("find_outliers", "pandas_describe", "correlation", "reconcile") and not named:
            return None
        chart = choose_chart(table, self.asked, self.language)
        if chart and table.truncated and (rows := _all_rows(self.results[-1])):
            return choose_chart(replace(rows, columns=columns), self.asked, self.language)
        return chart


def _all_rows(result: StepResult | None) -> Table | None:
    """As many as a chart can take, so that its highest and lowest points are those of the whole result."""
    if not result or not result.table.truncated or not result.path:
        return result.table if result else None
    with duckdb.connect() as connection:
        table, _ = read_table(connection, result.path, MOST_CHART_ROWS)
    return replace(table, styles=result.table.styles)
