"""Answers one question of a plan, by a query, by tools or by a script."""

from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from sumwise.analysis.calendars import ends_early, last_day, period_span, with_blank_opening
from sumwise.analysis.carrying import inherit
from sumwise.analysis.cleaning import over_cleaned_rows
from sumwise.analysis.conclusions import data_doubts, draw, finding_of
from sumwise.analysis.context import Context, Work
from sumwise.analysis.derived import Definition, by_name, spelt_out
from sumwise.analysis.ellipsis import with_figure
from sumwise.analysis.follow_ups import followed_up
from sumwise.analysis.formulas import Problem, correlation_problem, statistic_problem
from sumwise.analysis.inheritance import Inheritance
from sumwise.analysis.jobs import Job, NotDerivableError
from sumwise.analysis.methods import METHODS
from sumwise.analysis.recipe_periods import period_label
from sumwise.analysis.runner import StepResult
from sumwise.analysis.scripting import keep_checked, query_problem, same_figures, wanted_of, write_script
from sumwise.analysis.subjects import Subject, read_subject
from sumwise.analysis.tasks import Solved, Task
from sumwise.analysis.tool_plans import ToolPlan
from sumwise.analysis.tool_writing import choose_call, named_tools, write_plan
from sumwise.analysis.words import changing, has, purposes, without
from sumwise.analysis.yardsticks import lead
from sumwise.errors import CancelledError, InputError, StorageError, SumwiseError
from sumwise.messages import Language, text
from sumwise.plan import Answer, Step, Table
from sumwise.query.answers import answer_of_intent, cannot_answer, compute
from sumwise.query.compiling.scope import NoRouteError
from sumwise.query.compiling.select import write_sql
from sumwise.query.direct import doubted
from sumwise.query.intent import Bucket, Combined, Intent, OneOf, Ref, decode, encode, find
from sumwise.query.pipeline import answer_question
from sumwise.query.state import State
from sumwise.query.wording import Wording
from sumwise.report.charts import MOST_BARS, choose_chart
from sumwise.report.findings import Finding
from sumwise.report.sentences import conclude
from sumwise.tools.registry import registry


def solve(task: Task, earlier: list[Solved], context: Context, folder: Path | None) -> Solved:
    """A failure is in the finding. With a `folder`, the chart is drawn there."""
    context = context.defining(map(Definition.load, task.definitions))
    context = context.knowing(decode(each.memo["intent"]) for each in earlier if each.memo and not task.is_aside)
    number, run = len(earlier) + 1, context.run
    run.emit("task", task.question, number=number)
    work = Work(context, task.question, (step for solved in earlier for step in solved.finding.steps))
    if failed := [n for n in task.depends_on if earlier[n - 1].finding.status != "succeeded"]:
        reason = context.say("skipped", number=failed[0])
        solved = Solved(Finding(number, task.question, "skipped", reason, "low", outcome="failed"))
    else:
        try:
            solved = _Solver(number, task, inherit(task, earlier, work), work).solve()
        except (CancelledError, StorageError):
            raise
        except (SumwiseError, NoRouteError) as fault:
            error = fault if isinstance(fault, SumwiseError) else _unrelated(*fault.args)
            steps, output = [result.step for result in work.results], "".join(r.output for r in work.results[-1:])
            finding = Finding(number, task.question, "failed", error.render(run.language), "low", outcome="failed")
            solved = Solved(replace(finding, steps=steps, output=output))
    finding = solved.finding
    shown = asdict(finding)
    if folder:
        draw(finding, folder / f"chart{number}.png", run.language)
    run.emit("finding", finding.answer, finding=shown)
    return solved


class _Solver:
    def __init__(self, number: int, task: Task, heir: Inheritance, work: Work) -> None:
        self.number, self.task, self.heir, self.work, self.context = number, task, heir, work, work.context
        heir.opens_blank = task.opens_blank
        opens = number == 1 and task.kind == "query" and heir.is_empty
        self.followed = followed_up(heir.about, self.context) if opens else None
        if self.followed:
            heir.whole = _intent_of(self.followed) if self.followed.status == "answered" else None
        elif task.kind == "query" and has(purposes.OVERVIEW, task.question):
            heir.about = without(heir.about, purposes.OVERVIEW) or heir.about
            heir.about = with_figure(heir.about, read_subject(heir.about, self.context).measure, self.context)
        subject = read_subject(heir.about, self.context)
        if heir.whole:
            heir.whole = with_blank_opening(heir.whole) if task.opens_blank else heir.whole
            subject = Subject(subject.catalog, heir.whole, subject.items, [], True, True, is_composed=True)
        self.job = Job(task, replace(subject, intent=heir.whole or heir.amend(subject.intent)), heir, work)

    def solve(self) -> Solved:
        task, job = self.task, self.job
        if self.followed and not self.heir.whole:
            return self._by_query(self._decided(self.followed))
        try:
            if task.kind == "statistic" or (task.python and task.kind == "query"):
                return self._by_script() if task.kind == "query" else self._statistic()
            if task.kind == "cleaning":
                ToolPlan(job.subject.selecting(), job.subject.catalog, self.work, False).run(
                    task.cleaning, self._enabled
                )
                return self._concluded()
            if task.python and task.kind == "correlation" and (problem := correlation_problem(job)):
                return self._scripted(problem, Step("sql", problem.sql))
            if task.python:
                return self._scripted(replace(query_problem(job), purpose=task.question), None)
            if self.heir.asks_the_lead:
                lead(job)
                return self._concluded(checks_words=False)
            if task.kind in METHODS and not self.heir.given:
                METHODS[task.kind](job)
                return self._concluded()
        except NotDerivableError:
            self.work.results.clear()
        if task.kind != "query":
            self.heir.about = task.question if self.heir.is_empty else self.heir.about
            if not self.heir.is_empty and task.kind != "distribution":
                self.work.warnings.append(self.context.say("purpose_dropped"))
            job.subject = read_subject(self.heir.about, self.context)
        return self._by_tools() if self.context.mode == "tools" else self._by_query(self._answer())

    @property
    def _enabled(self) -> set[str]:
        return set(registry(self.context.settings))

    def _answer(self) -> Answer:
        """The checked query's answer, for the question and what it takes over."""
        context, heir, subject = self.context, self.heir, self.job.subject
        run = context.run
        if self.followed:
            return self.followed
        if heir.whole:
            return self._answer_of(heir.whole)
        is_composed = subject.is_complete or (context.model.small and subject.is_composed)
        if (
            is_composed
            and not heir.given
            and (not heir.is_empty or subject.is_certain or context.definitions or context.familiar)
        ):
            known = context.vocabulary
            return self._decided(
                answer_question(heir.about, known, context.model, run, None, self._amend, context.familiar)
            )
        given = heir.given or Wording(subject.intent, subject.catalog, run.language, exact=True).conditions(
            heir.filters
        )
        if given:
            self.work.warnings.append(context.say("given_in_words"))
        given = "; ".join(filter(None, [given, *self._definitions_in_words()]))
        asked = context.say("given", given=given, question=heir.about) if given else heir.about
        return self._decided(answer_question(asked, context.dataset, context.model, run))

    def _amend(self, intent: Intent) -> Intent:
        intent = self.heir.amend(intent)
        if self.context.definitions and not (intent.columns or intent.measures):  # "all columns" include those defined
            intent = replace(intent, columns=tuple(field.ref for field in self.heir.catalog.by_table[intent.table]))
        return spelt_out(intent, self.context.definitions)

    def _definitions_in_words(self) -> list[str]:
        wording = self.job.subject.wording(self.job.subject.intent, self.context)
        return [
            f"{each.ref.column} = {wording.name(each.formula) if each.formula else each.test}"
            for each in self.context.definitions
        ]

    def _decided(self, answer: Answer) -> Answer:
        """Nobody can reply in the middle of a plan, so the first of several readings is taken, with a doubt."""
        offered = State.load(answer.state).offered if answer.status == "needs_clarification" and answer.state else ()
        if not offered:
            return answer
        self.work.warnings.append(self.context.say("other_readings", readings=[said for said, _ in offered[1:]]))
        return self._answer_of(offered[0][1])

    def _answer_of(self, intent: Intent) -> Answer:
        catalog, dataset, run = self.job.subject.catalog, self.context.dataset, self.context.run
        computed = compute(spelt_out(intent, self.context.definitions), catalog, dataset, run)
        return doubted(answer_of_intent(computed, self.heir.about, catalog, run), computed.doubts, dataset, run)

    def _by_query(self, answer: Answer) -> Solved:
        if answer.status != "answered":
            return self._unanswered(answer)
        heir, intent, step = self.heir, _intent_of(answer), answer.steps[0]
        if intent and heir.live:
            catalog, description = self.job.subject.catalog, step.description
            live = heir.with_subqueries(intent)
            headings = Wording(live, catalog, self.context.run.language).headings()
            step = heir.step(write_sql(live, catalog, dict(zip(headings, answer.table.columns, strict=False))), intent)
            step.description = description
        if self.task.cleaning:
            table = intent.table if intent else self.job.subject.intent.table
            self.work.run(over_cleaned_rows(step, self.task.cleaning, table, self.work))
            self.work.results[-1].table.styles = answer.table.styles
            return self._with_answer(answer, intent)
        self.work.adopt(step, answer)
        solved = self._with_answer(answer, intent)
        solved.finding.answer = answer.answer
        return solved

    def _by_tools(self) -> Solved:
        job, context = self.job, self.context
        tools = registry(context.settings)
        if not job.subject.is_complete:
            if not context.model.small:
                write_plan(job, tools)
                return self._solved(finding_of(*self._heading))
            if candidates := named_tools(self.task.question, tools):
                try:
                    choose_call(job, candidates, tools)
                    return self._solved(finding_of(*self._heading))
                except NotDerivableError:
                    pass
        answer = self._answer()
        if answer.status == "answered" and (intent := _intent_of(answer)):
            try:
                plan = ToolPlan(intent, job.subject.catalog, self.work, self.task.merges)
                if plan.tools <= set(tools):
                    plan.run(self.task.cleaning, set(tools))
                    if self._tools_agree(answer, intent):
                        self._plot(set(tools))
                        return self._with_answer(answer, intent)
                    self.work.results.clear()
                    self.work.assumptions.append(context.say("tools_differ"))
                    return self._by_query(answer)
            except NotDerivableError:
                pass
        self.work.assumptions.append(context.say("needs_query"))
        return self._by_query(answer)

    def _tools_agree(self, answer: Answer, intent: Intent) -> bool:
        """The tools borrow the query's confidence, so they must give its figures. Labels may be written otherwise."""
        found, expected, count = self.work.results[-1].table, answer.table, len(intent.measures)
        if self.task.cleaning or self.task.merges or not count or expected.truncated or len(expected.rows) == 0:
            return True  # other rows are meant, or there is nothing to compare
        rows = found.rows[: len(expected.rows)] if intent.limit and not intent.within else found.rows  # less the ties
        figures = Table(expected.columns[-count:], [row[-count:] for row in expected.rows])
        return same_figures(replace(found, rows=rows), figures)

    def _plot(self, enabled: set[str]) -> None:
        """A bar or line chart that was asked for is a step of the action list."""
        chart = finding_of(*self._heading).chart if self.task.chart else None
        is_one_figure = chart and (chart["group_by"] or not chart["groups"])  # the tools take a single y
        if chart and is_one_figure and (tool := f"plot_{chart['chart_type']}_chart") in enabled:
            last = self.work.results[-1]
            self.work.tool(tool, df_name=last.step.name, x=chart["x_axis"], y=chart["y_axis"], hue=chart["group_by"])
            self.work.results[-1].table.styles = last.table.styles

    def _by_script(self) -> Solved:
        answer = self._answer() if self.job.subject.is_certain and not self.task.cleaning else None
        if answer and answer.status != "answered":
            return self._unanswered(answer)
        if self.context.model.small and (lacking := self.job.subject.lacking):
            return self._unanswered(cannot_answer(lacking, self.job.subject.catalog, self.context.run))
        script = write_script(query_problem(self.job), self.job)
        if (
            keep_checked(script, wanted_of(_intent_of(answer), answer.table) if answer else None, self.work)
            or not answer
        ):
            return self._with_answer(answer, _intent_of(answer)) if answer else self._concluded(False)
        self.work.results.clear()
        return self._by_query(answer)

    def _statistic(self) -> Solved:
        problem = statistic_problem(self.job)
        query = Step("sql", problem.sql) if problem.sql else None
        if query and not self.task.python:
            self.work.run(query)
            return self._concluded()
        if problem.script:
            self.work.run(Step("python", problem.script, inputs=[problem.table]))
            return self._concluded()
        return self._scripted(problem, query)

    def _scripted(self, problem: Problem, query: Step | None) -> Solved:
        expected = self.work.attempt(replace(query, description=self.context.say("checking"))) if query else None
        script = write_script(problem, self.job)
        if not keep_checked(script, expected.table if expected and expected.ok else None, self.work) and query:
            self.work.run(query)
        solved = self._concluded(checks_words=query is not None)
        if expected and expected.ok and self.work.results[-1] is script:
            # A script calls its figure "result". The query that agrees with it says what it is.
            scope = self.job.subject.wording(self.job.intent, self.context).scope() if self.job.intent else ""
            solved.finding.answer = conclude(expected.table, self.context.run.language, scope)
        return solved

    @property
    def _heading(self) -> tuple[int, str, list[StepResult], Language, str]:
        return self.number, self.task.question, self.work.results, self.context.run.language, self.task.chart

    def _concluded(self, checks_words: bool = True) -> Solved:
        """The finding of steps that started from fetched rows."""
        job, context = self.job, self.context
        subject, intent = job.subject, job.intent
        scope = subject.wording(intent, context).scope() if intent else ""
        finding = finding_of(*self._heading, scope, len(intent.groups) if intent and intent.groups else None)
        fetched = [step.description for step in finding.steps if step.kind == "sql"][
            : bool(intent or self.heir.asks_the_lead)
        ]
        finding.explanation = " ".join(filter(None, [*fetched, finding.explanation]))
        finding.assumptions += subject.assumptions
        if checks_words and self.task.kind != "reconcile":
            finding.warnings += subject.doubts
            finding.warnings += [context.say("unexplained", words=subject.unexplained)] * bool(subject.unexplained)
        finding.warnings += data_doubts(context.dataset, finding.steps, context.run.language)
        memo = self.heir.memo(intent, job.selects) if intent else None
        solved = self._solved(finding, memo and memo | {"compared": encode(job.compared)})
        if job.outlying and not self.task.cleaning:
            rows = spelt_out(job.outlying, context.definitions)
            sql = write_sql(rows, subject.catalog, subject.wording(rows, context).headings())
            solved.state = State("", context.run.today, sql, rows).to_dict()
        return solved

    def _with_answer(self, answer: Answer, intent: Intent | None) -> Solved:
        """The finding of steps that compute what a checked query does. It shares that query's doubts."""
        scope = self.job.subject.wording(intent, self.context).scope() if intent else ""
        finding = finding_of(*self._heading, scope, len(intent.groups) if intent and intent.measures else None)
        finding.explanation = " ".join(filter(None, [answer.explanation, finding.explanation]))
        finding.assumptions += answer.assumptions
        if finding.steps[-1].kind != "sql" and same_figures(finding.table, answer.table):
            self._word_as(answer, finding)
        finding.warnings += answer.warnings if answer.confidence == "low" else []
        finding.assumptions += self._unfinished_period(intent, finding) if intent else []
        if intent and _ranks_without_its_change(self.task, self.job.subject, intent):
            finding.warnings.append(self.context.say("no_change_computed", question=self.task.question))
        if intent and (alone := _ranked_alone(intent)):
            finding.warnings.append(self.context.say("ranks_one_thing", column=alone.column))
        solved = self._solved(finding)
        if intent and finding.steps[-1].kind != "python":
            selects = "all" if _singles_out(intent, finding) else ""
            solved.memo = self.heir.memo(by_name(intent, self.context.definitions), selects)
        if answer.state and not self.task.cleaning:
            solved.state = answer.state if self.followed else answer.state | {"question": ""}
        return solved

    def _word_as(self, answer: Answer, finding: Finding) -> None:
        """pandas calls a median of profit "profit". The query's sentence and headings say what it is."""
        finding.answer = answer.answer
        if finding.chart and not self.work.results[-1].chart:
            with suppress(InputError):
                finding.chart = choose_chart(answer.table, f"{self.task.question} {self.task.chart}", answer.language)

    def _unfinished_period(self, intent: Intent, finding: Finding) -> list[str]:
        """Data that ends in mid-period looks like a fall."""
        catalog = self.job.subject.catalog
        for time in (group for group in intent.groups if isinstance(group, Bucket)):
            if ends_early(time, catalog) and (last := last_day(time, catalog)):
                label = period_label(*period_span(last, time.grain))
                if any(str(cell) == label for row in finding.table.rows for cell in row[: len(intent.groups)]):
                    return [text("tools.unfinished_period", self.context.run.language, period=label, day=str(last))]
        return []

    def _unanswered(self, answer: Answer) -> Solved:
        finding = Finding(self.number, self.task.question, "failed", answer.answer, "low", outcome=answer.status)
        return Solved(replace(finding, choices=answer.choices))

    def _solved(self, finding: Finding, memo: dict[str, Any] | None = None) -> Solved:
        finding.warnings = list(dict.fromkeys([*finding.warnings, *self.work.warnings]))
        finding.assumptions = list(dict.fromkeys([*finding.assumptions, *self.work.assumptions]))
        finding.confidence = "low" if finding.warnings else "high"
        return Solved(finding, memo)


def _unrelated(first: str, second: str) -> InputError:
    return InputError("analysis.unrelated", first=first, second=second)


def _intent_of(answer: Answer) -> Intent | None:
    return State.load(answer.state).intent if answer.state else None


def _ranks_without_its_change(task: Task, subject: Subject, intent: Intent) -> bool:
    """ "Which shop gained the most" must not pass for the shop that has the most."""
    is_named = any(has(changing.CHANGE, item.text) for item in subject.items if item.sense.ref or item.kind == "metric")
    return bool(intent.limit) and has(changing.CHANGE, task.own_words) and not (is_named or any(find(intent, Combined)))


def _ranked_alone(intent: Intent) -> Ref | None:
    """The column whose values are ranked, if a condition leaves only one of them."""
    fixed = {c.ref for c in intent.filters if isinstance(c, OneOf) and len(c.values) == 1 and not c.negated}
    ranked = [group for group in intent.groups if isinstance(group, Ref)]
    return ranked[0] if intent.limit and ranked and set(intent.groups) <= fixed else None


def _singles_out(intent: Intent, finding: Finding) -> bool:
    """Whether "those" would mean the result's rows, and not all that met its conditions."""
    return bool(intent.limit or intent.tests) or (intent.distinct and finding.rows <= MOST_BARS)
