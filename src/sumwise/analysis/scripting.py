"""A Python step: the model writes a script over fetched rows, and code checks its result where a query can."""

import math
from dataclasses import replace
from typing import Any

from sumwise.analysis.context import Work
from sumwise.analysis.formulas import Problem
from sumwise.analysis.jobs import Job
from sumwise.analysis.prompts import MOST_REPAIRS, request, unfenced
from sumwise.analysis.prose import as_text
from sumwise.analysis.runner import StepResult
from sumwise.models.base import CutOffError
from sumwise.plan import Step, Table
from sumwise.query.intent import Bucket, Intent, Measure, Ref, Share, find
from sumwise.query.wording import Wording
from sumwise.sandbox.scripts import check_isolation

_INSTRUCTIONS = """\
Write short Python that computes the task from the pandas DataFrame df. pd, np and scipy are available.
Assign the answer to result: a number, a dict, a Series or a DataFrame. Reply with code only, and draw nothing."""
# A small model copies the form of an example far better than it follows an instruction.
_EXAMPLE = (
    "Columns of df: 'city' (text), 'price' (number)\nTask: the 2 values of 'city' with the highest median 'price'",
    "result = df.groupby('city')['price'].median().nlargest(2)",
    "Columns of df: 'age' (number)\nTask: the mean and the count of 'age'",
    "result = {'mean': df['age'].mean(), 'count': df['age'].count()}",
    "Columns of df: 'day' (date), 'rain' (number)\nTask: the share of total rain for each month of 'day'",
    "result = df.groupby(df['day'].dt.to_period('M'))['rain'].sum() / df['rain'].sum()",
    "Columns of df: 'a' (number), 'b' (number)\nTask: the straight line of y='b' on x='a'",
    "slope, intercept = np.polyfit(df['a'], df['b'], 1)\nresult = {'slope': slope, 'intercept': intercept}",
    "Columns of df: 'week' (text), 'n' (number)\nTask: the table with a new column: the rolling sum of 'n' over 4 rows",
    "result = df.assign(rolling=df['n'].rolling(4).sum())",
)
_SAMPLE_ROWS = 3
_MOST_CELLS_OFFERED = 2_000_000
_LONGEST_ERROR = 400


def query_problem(job: Job) -> Problem:
    """The rows for a question that names no special statistic. SQL applies its conditions and joins."""
    subject, context = job.subject, job.work.context
    intent, catalog = subject.intent, subject.catalog
    wanted = [*find(replace(intent, filters=(), via=()), Ref), *(i.ref for i in subject.items if i.sense.ref)]
    own = [field.ref for field in catalog.by_table[intent.table]]
    is_light = catalog.tables[intent.table].rows * len(own) <= _MOST_CELLS_OFFERED
    if not wanted or (is_light and not context.model.small):
        wanted += own
    rows = job.rows(*wanted)
    if not subject.is_complete and not context.model.small:
        rows = replace(rows, filters=job.heir.filters)
    table, _ = job.fetch(rows)
    return Problem(table, _in_english(intent, job) if subject.is_complete else job.task.about)


def write_script(problem: Problem, job: Job) -> StepResult:
    """The first script that runs, or the last that was tried."""
    work, context = job.work, job.work.context
    model, run = context.model, context.run
    check_isolation(context.settings, run)
    sample = context.runner.peek(problem.table, _SAMPLE_ROWS)
    columns = ", ".join(f"{name!r} ({kind})" for name, kind in zip(sample.columns, sample.kinds, strict=True))
    purpose = problem.purpose
    if not model.small:
        purpose += f"\nThe user asked: {job.task.question}\ndf comes from: {work.results[-1].step.code}"
    turns = [f"Columns of df: {columns}\nFirst rows:\n{as_text(sample).partition(chr(10))[2]}\nTask: {purpose}"]
    for _ in range(1 + MOST_REPAIRS):
        run.emit("model", context.say("writing_script"))
        try:
            asked = request(_INSTRUCTIONS, *_EXAMPLE, *turns, max_tokens=160 if model.small else 1200)
            code = unfenced(model.complete(asked, run).text)
        except CutOffError as error:
            code = unfenced(error.text)
        result = work.attempt(Step("python", f"df = {problem.table}\n{code}", inputs=[problem.table]))
        if result.ok or code in turns:
            break
        turns += [code, f"That failed: {result.error[-_LONGEST_ERROR:]}\nWrite the corrected code."]
    return result


def keep_checked(script: StepResult, expected: Table | None, work: Work) -> bool:
    """Whether the script's result stands. One that fails or that a query contradicts is dropped, for the query's."""
    if expected is not None and not (script.ok and same_figures(script.table, expected)):
        # A small model's script is wrong far too often to cast doubt on a checked query. A large model's is not.
        said = work.warnings if script.ok and not work.context.model.small else work.assumptions
        said.append(work.context.say("script_wrong" if script.ok else "script_failed"))
        return False
    work.keep(script)
    if expected is None:
        work.warnings.append(work.context.say("script_unchecked"))
    else:
        script.notes.append(work.context.say("script_checked"))
    return True


def same_figures(found: Table, expected: Table) -> bool:
    """Whether each expected row is in a row of its own, whatever the columns' names and order."""
    rows = [list(row) for row in found.rows]
    if len(expected.rows) == 1 and len(rows) <= len(expected.columns):
        rows = [[cell for row in rows for cell in row]]  # several figures may come as a Series
    if len(rows) != len(expected.rows) or found.truncated != expected.truncated:
        return False
    for wanted in expected.rows:
        match = next((row for row in rows if all(any(_same(a, b) for b in row) for a in wanted)), None)
        if match is None:
            return False
        rows.remove(match)
    return True


def _same(expected: Any, found: Any) -> bool:
    if type(expected) in (int, float) and type(found) in (int, float):
        return math.isclose(expected, found, rel_tol=1e-6, abs_tol=1e-9)
    return bool(expected == found) or str(found).replace("Q", "-Q") == str(expected)


def wanted_of(intent: Intent | None, table: Table) -> Table:
    """The part of a query's result that a script for the same question must give."""
    spare = len(intent.measures) - len(_asked_for(intent)) if intent else 0
    if not spare:
        return table
    return replace(
        table,
        columns=[*table.columns[: -1 - spare], table.columns[-1]],
        rows=[[*row[: -1 - spare], row[-1]] for row in table.rows],
    )


def _asked_for(intent: Intent) -> tuple[Measure, ...]:
    """A query shows a figure beside its share, though only the share was asked for."""
    last = intent.measures[-1:]
    return (
        last if last and isinstance(last[0], Share) and intent.measures == (last[0].measure, *last) else intent.measures
    )


def _in_english(intent: Intent, job: Job) -> str:
    wording = Wording(intent, job.subject.catalog, "en", exact=True)
    said = " and ".join(f"the {wording.measure(measure, defined=True)}" for measure in _asked_for(intent))
    said = said or f"the rows' {', '.join(map(wording.name, intent.columns)) or 'columns'}"
    groups = [f"{g.grain} of {g.ref.column!r}" if isinstance(g, Bucket) else repr(g.column) for g in intent.groups]
    parts = [said + (f" for each {' and '.join(groups)}" if groups else "")]
    parts += [f"only where {wording.test(test)}" for test in intent.tests]
    if intent.order:
        parts.append(f"then keep only {wording.rank()}" if intent.limit else wording.rank())
    return ", ".join(parts)
