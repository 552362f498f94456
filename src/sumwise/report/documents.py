"""Writes a result as one self-contained report, in HTML or Markdown: findings, then tables and charts, then code."""

import base64
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any, Literal

from sumwise.errors import StepError
from sumwise.messages import Language, text
from sumwise.plan import Answer, Table
from sumwise.report import chart_words
from sumwise.report.findings import Analysis, Finding, findings_of
from sumwise.report.images import render_chart
from sumwise.report.numbers import format_number
from sumwise.schema import NumberStyle

ROWS_SHOWN = 30
_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>|#!&~$]|:(?=//)|^[-+=]|(?<=^\d)[.)](?= )")


@dataclass(frozen=True)
class _Block:
    """A piece of the report, in neither format yet. Its words are plain text."""

    kind: Literal["h1", "h2", "h3", "p", "note", "warning", "list", "table", "image", "code"]
    words: str = ""
    content: Any = None


def report_html(answer: Answer) -> str:
    style = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
    body = "\n".join(_html(block, answer.language) for block in _blocks(answer))
    return f"""<!doctype html>
<html lang="{"zh-Hans" if answer.language == "zh" else "en"}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{escape(_title(answer))}</title>
<style>
{style}</style>
</head>
<body>
{body}
</body>
</html>
"""


def report_markdown(answer: Answer) -> str:
    return "\n\n".join(_markdown(block, answer.language) for block in _blocks(answer)) + "\n"


def as_markdown_text(words: str) -> str:
    """One line that Markdown shows as it is."""
    return _MARKDOWN_MARKS.sub(lambda mark: f"\\{mark[0]}", " ".join(words.split()))


def _title(answer: Answer) -> str:
    return answer.question or text("report.untitled", answer.language)


def _blocks(answer: Answer) -> Iterator[_Block]:
    language, findings = answer.language, findings_of(answer)
    yield _Block("h1", _title(answer))
    yield _Block("h2", text("report.findings", language))
    if answer.confidence == "low":
        yield _Block("warning", text("report.low_confidence", language))
    lines = ((answer.report if isinstance(answer, Analysis) else "") or answer.answer).splitlines()
    yield _Block("list", content=lines) if len(lines) > 1 else _Block("p", "".join(lines))
    yield from (_Block("warning", warning) for warning in answer.warnings)
    shown = [finding for finding in findings if finding.table.columns]
    if shown:
        yield _Block("h2", text("report.evidence", language))
    for finding in shown:
        if len(findings) > 1:
            yield _Block("h3", f"{finding.number}. {finding.question}")
        yield from _evidence(finding, language)
    if any(finding.steps for finding in findings):
        yield _Block("h2", text("report.code", language))
    for finding in findings:
        if finding.steps and len(findings) > 1:
            yield _Block("h3", f"{finding.number}. {finding.question}")
        for step in finding.steps:
            yield _Block("note", " · ".join(filter(None, (step.name, step.description or step.kind))))
            yield _Block("code", step.code, "sql" if step.kind == "sql" else "python")


def _evidence(finding: Finding, language: Language) -> Iterator[_Block]:
    if finding.explanation:
        yield _Block("note", text("report.computed", language, explanation=finding.explanation))
    for assumption in finding.assumptions:
        yield _Block("note", text("report.assumed", language, assumption=assumption))
    yield _Block("table", content=finding.table)
    if finding.rows > ROWS_SHOWN:
        is_count_known = finding.rows > len(finding.table.rows) or not finding.table.truncated
        count = f"{finding.rows:,}" + ("" if is_count_known else "+")
        yield _Block("note", text("report.rows_shown", language, shown=ROWS_SHOWN, count=count))
    if finding.chart:
        try:
            image = finding.chart.get("image_base64") or base64.b64encode(render_chart(finding.chart)).decode()
        except StepError as error:
            yield _Block("note", error.render(language))
        else:
            yield _Block("image", finding.chart["title"], f"data:image/png;base64,{image}")
    elif finding.chart_error:
        yield _Block("note", finding.chart_error)


def _shown_cells(table: Table, language: Language) -> tuple[list[list[str]], list[bool]]:
    """The first rows as text, and which columns hold numbers."""
    rows = table.rows[:ROWS_SHOWN]
    numeric = [
        any(type(row[index]) in (int, float) for row in rows)
        and not (
            all(not isinstance(row[index], float) for row in rows)
            and chart_words.says(f"{chart_words.KEY_HEADER}|{chart_words.TIME_HEADER}", name)
        )
        for index, name in enumerate(table.columns)
    ]
    styles = table.styles or [NumberStyle()] * len(table.columns)

    def shown(cell: Any, index: int) -> str:
        if numeric[index] and type(cell) in (int, float):
            return format_number(cell, styles[index], language)
        return "" if cell is None else str(cell).removesuffix("T00:00:00")

    return [[shown(cell, index) for index, cell in enumerate(row)] for row in rows], numeric


def _html(block: _Block, language: Language) -> str:
    words = escape(block.words)
    match block.kind:
        case "note" | "warning":
            return f'<p class="{block.kind}">{words}</p>'
        case "list":
            return "<ul>" + "".join(f"<li>{escape(line)}</li>" for line in block.content) + "</ul>"
        case "image":
            return f'<img alt="{words}" src="{escape(block.content)}">'
        case "code":
            return f"<pre><code>{words}</code></pre>"
        case "table":
            rows, numeric = _shown_cells(block.content, language)
            classes = [' class="number"' if is_number else "" for is_number in numeric]

            def line(tag: str, cells: list[str]) -> str:
                pairs = zip(classes, cells, strict=True)
                return "<tr>" + "".join(f"<{tag}{mark}>{escape(cell)}</{tag}>" for mark, cell in pairs) + "</tr>\n"

            head, body = line("th", block.content.columns), "".join(line("td", row) for row in rows)
            return f'<div class="table"><table>\n<thead>{head}</thead>\n<tbody>{body}</tbody></table></div>'
    return f"<{block.kind}>{words}</{block.kind}>"


def _markdown(block: _Block, language: Language) -> str:
    words = as_markdown_text(block.words)
    match block.kind:
        case "h1" | "h2" | "h3":
            return f"{'#' * int(block.kind[1])} {words}"
        case "warning":
            return f"> {words}"
        case "list":
            return "\n".join(f"- {as_markdown_text(line)}" for line in block.content)
        case "image":
            return f"![{words}]({block.content})"
        case "code":
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", block.words))])
            return f"{fence}{block.content}\n{block.words}\n{fence}"
        case "table":
            rows, numeric = _shown_cells(block.content, language)
            lines = [[as_markdown_text(cell) for cell in row] for row in [block.content.columns, *rows]]
            lines.insert(1, ["---:" if is_number else "---" for is_number in numeric])
            return "\n".join(f"| {' | '.join(line)} |" for line in lines)
    return words
