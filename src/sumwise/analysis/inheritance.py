"""What a question takes over from an earlier one, and how that changes its query."""

from dataclasses import dataclass, field, replace
from typing import Any, TypeGuard

from sumwise.analysis.calendars import with_blank_opening
from sumwise.analysis.found import opposite
from sumwise.analysis.words import asking, has
from sumwise.errors import InputError
from sumwise.plan import RelativePeriod, Step
from sumwise.query import intent as blocks
from sumwise.query.catalog import Catalog
from sumwise.query.intent import Aggregate, Condition, Dimension, During, Intent, Measure, Ref, find, home_of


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
    names_period: bool = False  # it says "that month", so even "never" is about that month
    # Each of `found` as a subquery, so that a recipe finds its own East in next month's data.
    live: dict[Condition, blocks.Term] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)  # those that the subqueries come from
    compared: list[During] = field(default_factory=list)  # the periods whose change is to be explained
    rows: str = ""  # the table whose rows "them" stands for
    given: str = ""  # the earlier finding in words, where its query was written freely
    figures: tuple[Measure, ...] = ()  # all those of the earlier question, where this one names none
    unsaid: Measure | None = None  # the earlier figure, where the parser would fall back on another
    count: Aggregate | None = None  # what a bare "how many" counts
    restated: tuple[Measure, Measure] | None = None  # the figure as it is parsed, and as the earlier question had it
    totals: Intent | None = None  # the earlier query, where its groups' figures are to be correlated
    whole: Intent | None = None  # the earlier query in the form that is asked for, which needs no parsing
    asks_the_lead: bool = False  # `whole` is a ranking, and the gap between its ends is asked for
    against_the_rest: bool = False
    opens_blank: bool = False  # the first period of a series is compared with none before it
    with_shares: bool = False  # a pie is asked for, and its table says what its slices do

    @property
    def is_empty(self) -> bool:
        return not (
            self.filters
            or self.groups
            or self.figures
            or self.count
            or self.restated
            or self.unsaid
            or self.against_the_rest
            or self.with_shares
            or self.opens_blank
        )

    @property
    def filters(self) -> tuple[Condition, ...]:
        return (*self.stated, *self.conditions, *self.found)

    def amend(self, intent: Intent) -> Intent:
        intent = self._completed(intent)
        intent = with_blank_opening(intent) if self.opens_blank else intent
        whole = intent.measures[0] if len(intent.measures) == len({*map(home_of, intent.groups)}) == 1 else None
        is_split = (
            isinstance(whole, Aggregate) and whole.function in ("sum", "count") and not (intent.limit or intent.tests)
        )
        return (
            replace(intent, measures=(whole, blocks.Share(whole)))
            if self.with_shares and whole and is_split
            else intent
        )

    def _completed(self, intent: Intent) -> Intent:
        counts_its_groups = intent.groups and intent.measures == (Aggregate("count", intent.table),)
        if self.rows and counts_its_groups and self.catalog.joins.reaches_up(self.rows, intent.table):
            count = Aggregate("count", self.rows)
            by_count = intent.order and intent.order.key in intent.measures
            order = replace(intent.order, key=count) if intent.order and by_count else intent.order
            intent = replace(intent, table=self.rows, measures=(count,), order=order)
        is_listing = intent.columns and not (intent.measures or intent.distinct)
        if self.rows and self.found and is_listing and self.catalog.joins.reaches_up(self.rows, intent.table):
            named = (*self.catalog.label(self.rows)[:1], *intent.columns)
            intent = replace(intent, table=self.rows, columns=tuple(dict.fromkeys(named)))
        if self.restated and intent.measures == self.restated[:1] and not intent.tests:
            parsed, kept = self.restated
            is_key = intent.order and intent.order.key == parsed
            order = replace(intent.order, key=kept) if intent.order and is_key else intent.order
            intent = replace(intent, measures=(kept,), order=order)
        is_averaged = has(asking.AN_AVERAGE, self.about)
        if (
            self.unsaid
            and not (is_averaged and isinstance(self.unsaid, blocks.Combined))
            and intent.groups
            and len(intent.measures) == 1
            and not intent.tests
        ):
            home = home_of(self.unsaid)
            if all(self.catalog.joins.reaches_up(home, home_of(group)) for group in intent.groups):
                is_key = intent.order and intent.order.key in intent.measures
                order = replace(intent.order, key=self.unsaid) if intent.order and is_key else intent.order
                intent = replace(intent, table=home, measures=(self.unsaid,), order=order)
        if self.count:
            intent = replace(intent, table=self.count.table, columns=(), measures=(self.count,), order=None)
        if (
            self.figures
            and not is_averaged
            and intent.groups
            and len(intent.measures) == 1
            and not (intent.limit or intent.tests)
        ):
            order = intent.order and replace(intent.order, key=self.figures[0])
            intent = replace(intent, table=home_of(self.figures[0]), measures=self.figures, order=order)
        for condition in (*self.stated, *self.found):
            if self.catalog.joins.route(intent.table, home_of(condition)) is None:
                raise InputError("analysis.unrelated", first=home_of(condition), second=intent.table)
        own = set(find(intent.filters, Ref)) | {period.ref for period in find(intent, During)}
        conditions = [
            condition
            for condition in self.conditions
            # The question's own period replaces an earlier one, but not the period in which things had no rows.
            if (not own & set(find(condition, Ref)) or isinstance(condition, blocks.Has))
            and (
                (not intent.measures and self.catalog.joins.route(intent.table, home_of(condition)) is not None)
                or self.rows == intent.table
                or self.catalog.joins.reaches_up(intent.table, home_of(condition))
            )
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
        if self.against_the_rest:
            return _beside_the_rest(intent, self.found)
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
        if not isinstance(condition, blocks.Has) or (condition.negated and not self.names_period):
            return condition
        more = [c for c in self.conditions if home_of(c) == condition.table and not own & set(find(c, Ref))]
        return replace(condition, conditions=tuple(dict.fromkeys((*condition.conditions, *more))))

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


def _beside_the_rest(intent: Intent, found: list[Condition]) -> Intent:
    """The last condition that is no period is the one that sets the rows apart."""
    chosen = next(
        (c for c in reversed(intent.filters) if isinstance(c, blocks.OneOf | blocks.Compare | blocks.Has)), None
    )
    figures = [measure for measure in intent.measures if isinstance(measure, Aggregate)]
    if chosen is None or not figures or len(figures) < len(intent.measures) or intent.limit:
        raise InputError("analysis.no_rest")
    others = opposite(chosen)
    sides = tuple(replace(figure, where=(*figure.where, side)) for figure in figures for side in (chosen, others))
    # A thing that was found is chosen by its name and by its key.
    return replace(
        intent, measures=sides, filters=tuple(c for c in intent.filters if c not in (chosen, *found)), order=None
    )
