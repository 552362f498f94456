"""What a question takes over from an earlier one: the things that it found, its conditions and its figure."""

import math
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, TypeGuard

from sumwise.analysis import words
from sumwise.analysis.calendars import MONTHS_IN
from sumwise.analysis.context import Context, Work
from sumwise.analysis.ellipsis import figure_of, reranked, the_same, with_figure
from sumwise.analysis.found import DAYS_IN, column_of, identity_of, is_one_of, things_of
from sumwise.analysis.references import Reference, find_reference
from sumwise.analysis.subjects import Subject, conditions_in, plainly, read_subject
from sumwise.analysis.tasks import Solved, Task
from sumwise.analysis.words import has, without
from sumwise.errors import InputError
from sumwise.plan import RelativePeriod, Step
from sumwise.query import intent as blocks
from sumwise.query.catalog import Catalog
from sumwise.query.compiling.scope import Scope, name
from sumwise.query.intent import Aggregate, Bucket, Condition, Dimension, During, Intent, Measure, Ref, find, home_of
from sumwise.query.understanding import linker_for
from sumwise.query.wording import Wording
from sumwise.report.findings import Finding


@dataclass
class Inheritance:
    catalog: Catalog
    about: str  # the question, without its pointer and with the figure that it left unsaid
    conditions: list[Condition] = field(default_factory=list)
    stated: list[Condition] = field(default_factory=list)  # by clauses such as "keep the orders over 5000"
    found: list[Condition] = field(default_factory=list)  # "region is East", where East is what a step found
    groups: list[Dimension] = field(default_factory=list)
    each: bool = False  # a ranking holds within each of `groups`
    as_share: bool = False
    # Each of `found` as a subquery, so that a recipe finds its own East in next month's data.
    live: dict[Condition, blocks.Term] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)  # those that the subqueries come from
    compared: list[During] = field(default_factory=list)  # the periods whose change is to be explained
    rows: str = ""  # the table whose rows "them" stands for
    given: str = ""  # the earlier finding in words, where its query was written freely
    figures: tuple[Measure, ...] = ()  # all those of the earlier question, where this one names none
    whole: Intent | None = None  # the earlier query in the form that is asked for, which needs no parsing

    @property
    def is_empty(self) -> bool:
        return not (self.filters or self.groups or self.figures)

    @property
    def filters(self) -> tuple[Condition, ...]:
        return (*self.stated, *self.conditions, *self.found)

    def amend(self, intent: Intent) -> Intent:
        counts_its_groups = intent.groups and intent.measures == (Aggregate("count", intent.table),)
        if self.rows and counts_its_groups and self.catalog.joins.reaches_up(self.rows, intent.table):
            count = Aggregate("count", self.rows)
            by_count = intent.order and intent.order.key in intent.measures
            order = replace(intent.order, key=count) if intent.order and by_count else intent.order
            intent = replace(intent, table=self.rows, measures=(count,), order=order)
        if self.figures and intent.groups and len(intent.measures) == 1 and not (intent.limit or intent.tests):
            order = intent.order and replace(intent.order, key=self.figures[0])
            intent = replace(intent, table=home_of(self.figures[0]), measures=self.figures, order=order)
        for condition in (*self.stated, *self.found):
            if self.catalog.joins.route(intent.table, home_of(condition)) is None:
                raise InputError("analysis.unrelated", first=home_of(condition), second=intent.table)
        own = set(find(intent.filters, Ref)) | {period.ref for period in find(intent, During)}
        conditions = [
            condition
            for condition in self.conditions
            if not own & set(find(condition, Ref)) and self.catalog.joins.reaches_up(intent.table, home_of(condition))
        ]
        filters = [self._narrowed(condition, own) for condition in intent.filters]
        intent = replace(intent, filters=tuple(dict.fromkeys((*filters, *self.stated, *conditions))))
        # What the question calls a column, such as "total amount", would misname a condition on single rows.
        intent = replace(intent, words=tuple(w for w in intent.words if w[0] not in find(self.stated, Ref)))
        whole = intent.measures[0] if intent.measures else None
        if self.as_share and isinstance(whole, Aggregate):
            part = replace(whole, where=tuple(self.found))
            return replace(intent, measures=(part, whole, blocks.Combined("share", part, whole)))
        intent = replace(intent, filters=(*intent.filters, *self.found))
        groups = [group for group in self.groups if group not in intent.groups]
        counted = [m.operand or self.catalog.key(m.table) for m in intent.measures if _is_count(m)]
        if (intent.limit and not self.each) or any(thing in self.groups for thing in counted):
            return intent
        if intent.limit:
            intent = replace(intent, within=(*groups, *intent.within))
        if intent.measures:
            return replace(intent, groups=(*groups, *intent.groups))
        shown = [group for group in groups if isinstance(group, Ref) and group not in intent.columns]
        return replace(intent, columns=(*shown, *intent.columns)) if intent.columns else intent

    def _narrowed(self, condition: Condition, own: set[Ref]) -> Condition:
        """After a question about last year, "customers who ordered" are those who ordered then."""
        if not isinstance(condition, blocks.Has) or condition.negated:
            return condition
        more = [c for c in self.conditions if home_of(c) == condition.table and not own & set(find(c, Ref))]
        return replace(condition, conditions=(*condition.conditions, *more))

    def with_subqueries(self, intent: Intent) -> Intent:
        swaps = [(blocks.encode(said), blocks.encode(term)) for said, term in self.live.items()]

        def swapped(node: Any) -> Any:
            if isinstance(node, dict):
                term = next((term for said, term in swaps if said == node), None)
                return term or {key: swapped(value) for key, value in node.items()}
            return [swapped(item) for item in node] if isinstance(node, list) else node

        changed: Intent = blocks.decode(swapped(blocks.encode(intent)))
        return changed

    def step(self, sql: str, intent: Intent) -> Step:
        periods = [RelativePeriod(p.phrase, p.start, p.end) for p in find(intent, During) if p.phrase]
        periods += [p for step in self.steps for p in step.periods if str(p.start or p.end) in sql]
        unique = [period for place, period in enumerate(periods) if period not in periods[:place]]
        return Step("sql", sql, inputs=[step.name for step in self.steps], periods=unique)

    def memo(self, intent: Intent, selects: str = "") -> dict[str, Any]:
        """`selects` is `all` if the result's rows are things that were singled out, or `first` if one is."""
        live = blocks.encode(tuple(self.live.items()))
        return {"intent": blocks.encode(intent), "live": live, "selects": selects}


def _is_count(measure: Measure) -> TypeGuard[Aggregate]:
    return isinstance(measure, Aggregate) and measure.function in ("count", "distinct")


def inherit(task: Task, earlier: list[Solved], work: Work) -> Inheritance:
    context = work.context
    heir = Inheritance(linker_for(context.dataset.schema).catalog, plainly(task.about, context))
    heir.stated = [condition for clause in task.conditions for condition in conditions_in(clause, context)]
    work.assumptions += [note for clause in task.conditions for note in read_subject(clause, context).assumptions]
    source = earlier[task.depends_on[0] - 1] if task.depends_on else earlier[-1] if earlier else None
    reference = find_reference(heir.about, context) if task.depends_on else None
    if heir.stated and not task.depends_on and (to_stated := find_reference(heir.about, context)):
        heir.about = to_stated.replaced_by(to_stated.noun.text if to_stated.noun else "")
        heir.rows = _rows_meant(heir.about, read_subject(task.conditions[0], context).intent, context)
    if reference and source and not source.memo:
        heir.given = source.finding.answer
    if not source or not source.memo:
        return heir
    intent: Intent = blocks.decode(source.memo["intent"])
    heir.live = dict(blocks.decode(source.memo["live"]))
    heir.steps = [step for solved in earlier for step in solved.finding.steps if heir.live and step.periods]
    selects = source.memo["selects"]
    if task.depends_on and task.kind == "query" and _takes_its_form(heir, reference, intent, selects, context):
        return heir
    periods = [period for period in _periods(source) if period not in heir.live]
    # The period that opens a request holds for all of it; a later one, only for what builds on its question.
    is_opening = periods == _periods(earlier[0]) and not task.is_aside
    is_said = bool(task.depends_on) or has(words.IN_THAT_SCOPE, task.question)
    subject = read_subject(heir.about, context)
    is_alike = not subject.names_figure or _operands(subject.intent) <= _operands(intent)
    is_apart = not is_alike and bool(subject.intent.filters)
    if (is_said or (is_opening and not is_apart)) and not _looks_further(task, periods, context):
        heir.conditions = [*periods]
    if task.depends_on and selects and not reference and task.kind != "cause":
        reference = Reference(heir.about, "", "")  # "find the best shop, then split by month" leaves out its "it"
    if reference:
        _follow(heir, reference, source, intent, work)
    if task.depends_on and task.kind == "cause":
        _take_comparison(heir, source, intent, work)
    elif task.depends_on and not reference:
        heir.conditions = [c for c in intent.filters if c not in periods or c in heir.conditions]
    _take_figure(heir, reference, intent, task, context)
    if not reference and task.kind != "cause":
        _say_what_holds(heir, intent, task, work)
    if periods and periods[0] in heir.conditions and not read_subject(heir.about, context).has("period"):
        said, key = (work.assumptions, "same_period") if is_said or is_alike else (work.warnings, "period_guessed")
        said.append(context.say(key, period=periods[0].label, question=task.question))
    return heir


def _operands(intent: Intent) -> set[object]:
    return {each.operand or each.table for each in find(intent, Aggregate)} | set(intent.columns[1:2])


def _takes_its_form(
    heir: Inheritance, reference: Reference | None, intent: Intent, selects: str, context: Context
) -> bool:
    is_restated = has(words.THE_SAME, heir.about) and not (reference and reference.noun)
    if reference and selects and not is_restated:
        return False
    about = reference.replaced_by(reference.noun.text if reference.noun else "") if reference else heir.about
    subject = read_subject(about, context)
    only_conditions = subject.has("period", "value") and not (subject.names_figure or subject.groups or subject.tables)
    if only_conditions and intent.measures and not subject.has("most", "least", "share", "part_of", "change", "lag"):
        heir.whole = the_same(about, intent, context)
        return heir.whole is not None
    if is_restated:
        heir.whole = the_same(without(heir.about, words.THE_SAME), intent, context)
    else:
        heir.whole = reranked(about, intent, context)
    return heir.whole is not None


def _follow(heir: Inheritance, reference: Reference, source: Solved, intent: Intent, work: Work) -> None:
    """What "its", "them" or "that region" stands for."""
    assert source.memo
    context, question, selects = work.context, work.question, source.memo["selects"]
    is_negated = bool(selects) and has(words.ALL_BUT, question)
    if is_negated:
        reference = find_reference(without(heir.about, words.ALL_BUT), context) or reference
        reference = replace(reference, after=words.pattern(f"^{words.AFTERWARDS}").sub("", reference.after))
    heir.about = plainly(reference.replaced_by(), context)
    heir.rows = "" if selects else _rows_meant(heir.about, intent, context)
    is_its_period = _periods(source) and reference.noun and reference.noun.item.kind == "grain"
    is_its_period = is_its_period and not any(map(reference.names, intent.groups))
    subject = read_subject(heir.about, context)
    chosen = [condition for condition in intent.filters if not any(find(condition, During))]
    if not selects or has(words.AMONG, question):
        heir.conditions = [*chosen, *(c for c in intent.filters if c not in chosen), *_periods(source)]
    else:
        # Rows that were left out stay out, and an unsaid figure is the earlier one with all its conditions.
        figure = figure_of(intent, heir.catalog)
        is_alike = intent.distinct or (figure and subject.leaves_room_for(figure) and not subject.tables)
        heir.conditions += [c for c in chosen if is_alike or c in heir.live or getattr(c, "negated", False)]
    if selects:
        _take_found(heir, reference, source.finding, intent, selects, work, is_negated)
        heir.rows = "" if intent.measures or subject.tables else intent.table
    elif has(words.OF_THE_WHOLE, heir.about) and chosen and not (subject.groups or subject.intent.filters):
        heir.found, heir.conditions = chosen, [c for c in heir.conditions if c not in chosen]
        heir.about, heir.as_share = _without_share(heir.about, intent, context), True
    elif has(words.BREAKS_DOWN, question) or has(words.EACH_OF_THEM, f"{reference.pointer} {question}"):
        heir.groups = [group for group in _shown(intent) if not (isinstance(group, Bucket) and subject.has("every"))]
        heir.about, heir.each = without(heir.about, words.APIECE), has(words.EACH, question)
    elif intent.groups and not is_its_period and has(words.ONE_THING, reference.pointer):
        work.warnings.append(context.say("not_one_thing", word=reference.pointer, number=source.finding.number))
    _name_the_contenders(heir, reference, intent, context)


def _shown(intent: Intent) -> list[Dimension]:
    return list(intent.groups) or [column for column in intent.columns if intent.distinct and isinstance(column, Ref)]


def _without_share(about: str, earlier: Intent, context: Context) -> str:
    """The figure of "what share of the total is that"."""
    about = without(about, words.OF_THE_WHOLE)
    subject = read_subject(about, context)
    figure = figure_of(earlier, subject.catalog) or Aggregate("count", earlier.table)
    if subject.intent.filters or subject.unexplained:
        return about
    figure = subject.measure if subject.names_figure else figure
    return Wording(earlier, subject.catalog, context.run.language, exact=True).measure(figure)


def _take_figure(heir: Inheritance, reference: Reference | None, earlier: Intent, task: Task, context: Context) -> None:
    subject = read_subject(heir.about, context)
    measure = figure_of(earlier, heir.catalog)
    if has(words.MOST_OF_THEM, task.question) and not heir.found:
        measure = Aggregate("count", earlier.table)
    if not measure or not subject.leaves_room_for(measure) or not (earlier.measures or task.kind != "query"):
        return
    slots = [f"{reference.before}{{figure}}{reference.after}"] if reference and not earlier.groups else []
    heir.about = with_figure(
        heir.about, measure, context, task.kind != "query" or has(words.MAINLY, task.question), slots
    )
    by_time = any(find(earlier.measures, blocks.Running)) or any(a.lag for a in find(earlier.measures, Aggregate))
    compares = any(find(earlier.measures, During))
    is_plain = task.kind == "query" and not heir.as_share and not subject.has("share", "change", "lag", "running")
    if is_plain and not by_time and not (compares and (heir.found or subject.has("period", "every", "grain"))):
        heir.figures = earlier.measures if subject.groups and not earlier.limit else ()
        if compares and heir.figures and not subject.has("most", "least"):
            heir.conditions = [condition for condition in heir.conditions if not isinstance(condition, During)]


def _rows_meant(about: str, chosen: Intent, context: Context) -> str:
    """In "count them by doctor" the rows that were chosen are counted; in "count their doctors", the doctors."""
    items = read_subject(about, context).items
    after_by = {item.place + 1 for item in items if item.kind == "by"}
    return "" if any(item.kind == "table" and item.place not in after_by for item in items) else chosen.table


def _take_comparison(heir: Inheritance, source: Solved, intent: Intent, work: Work) -> None:
    """ "Explain the difference" is about the periods, groups and rows of the question before."""
    heir.conditions = [condition for condition in intent.filters if not any(find(condition, During))]
    periods = list({(period.start, period.end): period for period in find(intent, During)}.values())
    is_series = any(isinstance(group, Bucket) for group in intent.groups)
    if source.memo and source.memo["selects"] and not heir.found and intent.measures:
        _take_found(heir, Reference("", "", ""), source.finding, intent, source.memo["selects"], work)
    if not any(isinstance(c, During) for c in heir.found) and (len(periods) == 2 or not is_series):
        heir.compared = periods
    if not heir.found and not read_subject(heir.about, work.context).groups:
        heir.groups = [group for group in intent.groups if isinstance(group, Ref)]


def _say_what_holds(heir: Inheritance, earlier: Intent, task: Task, work: Work) -> None:
    """An earlier condition that no word carries over is named, whether it was kept or not."""
    context = work.context
    subject = read_subject(heir.about, context)
    own = {*find(subject.intent.filters, Ref), *subject.groups}
    open_ = [c for c in earlier.filters if isinstance(c, blocks.OneOf | blocks.Compare) and c not in heir.stated]
    wording = Wording(earlier, heir.catalog, context.run.language, exact=True)
    for condition in (c for c in open_ if not own & set(find(c, Ref))):
        key = "same_condition" if condition in heir.conditions else "condition_dropped"
        work.assumptions.append(context.say(key, condition=wording.condition(condition), question=task.question))


def _periods(solved: Solved) -> list[During]:
    """Of two that were compared, the one that was asked about."""
    if not solved.memo:
        return []
    intent: Intent = blocks.decode(solved.memo["intent"])
    related = [c for c in intent.filters if isinstance(c, blocks.Has) and not c.negated]
    return [c for c in intent.filters if isinstance(c, During)] or [*find((intent.measures[:1], related), During)][:1]


def _looks_further(task: Task, periods: list[During], context: Context) -> bool:
    """Whether the question cannot be about these periods alone, as a monthly trend is not about one month."""
    if not periods or has(words.ALL_TIME, task.question) or task.kind == "cause":
        return True
    start, end = periods[0].start, periods[0].end
    days = (date.fromisoformat(end) - date.fromisoformat(start)).days if start and end else math.inf
    grains = [group.grain for group in read_subject(task.about, context).groups if isinstance(group, Bucket)]
    return any(days <= (31 * MONTHS_IN.get(grain, 0) or DAYS_IN.get(grain, 0)) for grain in grains)


def _take_found(
    heir: Inheritance,
    reference: Reference,
    finding: Finding,
    intent: Intent,
    selects: str,
    work: Work,
    negated: bool = False,
) -> None:
    context, table = work.context, finding.table
    rows = table.rows[:1] if selects == "first" else table.rows
    listed = [c for c in intent.columns if isinstance(c, Ref) and reference.names(c)][:1]
    things = things_of(intent, heir.catalog)
    things = [thing for thing in things if reference.names(thing)] or [*listed] or things
    if negated and not rows:
        return
    if not rows or not things or table.truncated:
        raise InputError("analysis.cannot_build_on" if rows else "analysis.nothing_found", number=finding.number)
    identities = {identity_of(thing, heir.catalog) for thing in things}
    if len(identities) > 1 and len(rows) > 1:
        things = [thing for thing in things if thing not in intent.within][-1:] or things[-1:]
        work.warnings.append(context.say("unclear_reference", word=reference.pointer, number=finding.number))
    step = finding.steps[-1]
    # An earlier query is repeated inside this one, so that it all runs in the data's own engine.
    source = f"({step.code}) AS earlier" if step.kind == "sql" and len(finding.steps) == 1 else step.name
    heir.steps.append(step)
    for thing in things:
        place = intent.groups.index(thing) if intent.measures else table.columns.index(column_of(thing).column)
        values = tuple(dict.fromkeys(row[place] for row in rows if row[place] is not None))
        if not values:
            raise InputError("analysis.nothing_found", number=finding.number)
        condition = is_one_of(thing, values, heir.catalog)
        subquery = f"SELECT {name(table.columns[place])} FROM {source}{' LIMIT 1' if selects == 'first' else ''}"
        home = home_of(thing)
        if negated and not isinstance(condition, blocks.OneOf | During):
            raise InputError("analysis.cannot_build_on", number=finding.number)
        condition = replace(condition, negated=True) if negated else condition  # type: ignore[call-arg]
        among = f"{Scope(heir.catalog, home, ()).value(thing)} IN ({subquery})"
        heir.found.append(condition)
        heir.live[condition] = blocks.Term("", f"({among}) IS NOT TRUE" if negated else among, home)
    if negated:
        return
    question, subject = work.question, read_subject(heir.about, context)
    is_lumped = has(words.TOGETHER, question) or not (
        intent.measures or (has(words.EACH, question) and not subject.groups)
    )
    heir.groups = things if len(rows) > 1 and not is_lumped else []
    heir.each = has(words.EACH, question)
    if has(words.OF_THE_WHOLE, heir.about) and not subject.groups and not subject.intent.filters:
        heir.about, heir.as_share = _without_share(heir.about, intent, context), True
    heir.about = without(heir.about, words.APIECE)
    if has(words.AGAINST_THE_REST, question) and len(rows) == 1 and not subject.has("period"):
        work.warnings.append(context.say("no_comparison", number=finding.number))


def _name_the_contenders(heir: Inheritance, reference: Reference, intent: Intent, context: Context) -> None:
    """ "Which of those is highest" does not say what they are."""
    subject: Subject = read_subject(heir.about, context)
    things = things_of(intent, heir.catalog)
    if things and subject.has("most", "least") and not any(i.is_thing or i.kind == "grain" for i in subject.items):
        heir.about = reference.replaced_by(Wording(intent, heir.catalog, context.run.language, True).name(things[-1]))
        heir.groups = []
