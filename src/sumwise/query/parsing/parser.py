"""Runs the parsing steps over a question's tokens, and finds the readings that come close to the best."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date

from sumwise.messages import Message
from sumwise.query.catalog import Catalog
from sumwise.query.compiling.scope import NoRouteError
from sumwise.query.compiling.select import draft_sql
from sumwise.query.intent import Intent, Ref, find
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import WEAK_LINK, Token
from sumwise.query.parsing import (
    changes,
    comparisons,
    conditions,
    counts,
    figures,
    functions,
    groups,
    inclusions,
    persons,
    presence,
    ranks,
    ratios,
    relations,
    shares,
    thresholds,
    times,
)
from sumwise.query.parsing.assembly import assemble
from sumwise.query.parsing.benchmarks import read_against_overall
from sumwise.query.parsing.choices import Choices
from sumwise.query.parsing.conversion import convert_units
from sumwise.query.parsing.dating import with_own_dates
from sumwise.query.parsing.draft import CannotComposeError, Draft
from sumwise.query.parsing.firsts import read_firsts
from sumwise.query.parsing.followups import builds_on_earlier, doubt_lost_thread, follow_up, inherit_filters
from sumwise.query.parsing.having import read_having
from sumwise.query.parsing.idioms import read_idioms
from sumwise.query.parsing.lateness import read_lateness, read_same_day
from sumwise.query.parsing.leftovers import left_over, missing_things, read_asides, read_idle_things, read_row_nouns
from sumwise.query.parsing.metrics import revenue_operand
from sumwise.query.parsing.oddities import oddity
from sumwise.query.parsing.plausibility import doubt_oddities
from sumwise.query.parsing.senses import SenseResolver
from sumwise.query.parsing.sentence import Item, Sentence
from sumwise.query.parsing.settlement import read_collection_rate, read_unassigned
from sumwise.query.parsing.shown_columns import read_shown_columns
from sumwise.query.parsing.stages import read_stages
from sumwise.query.parsing.states import read_states
from sumwise.query.parsing.time_since import read_time_since
from sumwise.query.parsing.totals import read_share_of_leaders, read_statistic_of_totals, read_total_of_leaders
from sumwise.query.parsing.unsaid import count_before_per, read_amount_of_kind
from sumwise.query.parsing.variants import variants
from sumwise.query.parsing.yardsticks import read_parts_of_columns, read_yardsticks

RIVAL_MARGIN = 0.32  # a reading within this cost of the best is a serious rival
_TRIED_MARGIN = 1.0
_LOOSE_SYNONYM = 0.57
_MOST_TRIES = 40
_LEFT_OVER, _DOUBT, _NO_INTENT = 1.2, 0.5, 6.0

# Each step claims the words it understands. Later steps see only what is left, so the order matters.
STEPS: tuple[Callable[[Draft], None], ...] = (
    read_idioms,
    read_shown_columns,
    read_row_nouns,
    read_idle_things,
    read_asides,
    inclusions.read_inclusions,
    inclusions.read_widenings,
    inclusions.read_distinctions,
    ranks.read_limits,
    conditions.read_matches,
    read_stages,
    conditions.read_values,
    conditions.read_terms,
    conditions.read_blanks,
    conditions.read_signs,
    read_states,
    read_collection_rate,
    read_unassigned,
    read_same_day,
    presence.read_presence,
    read_lateness,
    read_time_since,
    persons.read_who,
    persons.read_each_person,
    groups.read_groups,
    figures.read_columns,
    read_amount_of_kind,
    counts.read_counts,
    functions.read_functions,
    read_parts_of_columns,
    comparisons.read_comparisons,
    read_yardsticks,
    ratios.read_ratios,
    ranks.read_rank,
    thresholds.settle_thresholds,
    conditions.join_alternatives,
    convert_units,
    times.read_times,
    times.drop_repeated_periods,
    read_firsts,
    relations.read_beside,
    relations.read_never,
    read_having,
    relations.read_both,
    relations.read_both_periods,
    relations.read_only,
    read_statistic_of_totals,
    count_before_per,
    ratios.read_averages_per,
)
MODIFIERS: tuple[Callable[[Draft], None], ...] = (
    changes.read_change,
    changes.read_difference,
    read_share_of_leaders,
    read_total_of_leaders,
    shares.read_share,
    times.join_periods,
    changes.read_running,
    read_against_overall,
)


@dataclass
class Reading:
    intent: Intent | None
    cost: float
    words: Sentence
    choices: Choices
    left_over: list[Item]
    missing: list[str]
    doubts: list[Message]
    assumptions: list[Message]
    follows_up: bool = False
    turn: str = ""  # the decision in which it differs from the best

    @property
    def is_complete(self) -> bool:
        return self.intent is not None and not self.left_over

    @property
    def is_certain(self) -> bool:
        return self.is_complete and not self.doubts

    @property
    def unexplained(self) -> list[str]:
        return list(dict.fromkeys(item.token.text for item in self.left_over))

    @property
    def all_doubts(self) -> list[Message]:
        return [Message("checks.unexplained", {"words": self.unexplained})] * bool(self.left_over) + self.doubts


@dataclass
class Readings:
    best: Reading
    rivals: list[Reading] = field(default_factory=list)


def parse(
    tokens: list[Token],
    catalog: Catalog,
    chinese: bool,
    today: date,
    earlier: Intent | None = None,
    familiar: frozenset[Ref] = frozenset(),
) -> Readings:
    found = [
        _Search(variant, catalog, chinese, today, earlier, familiar).run() for variant in variants(tokens, catalog)
    ]
    return next((readings for readings in found if readings.best.is_complete), found[0])


class _Search:
    def __init__(
        self,
        tokens: list[Token],
        catalog: Catalog,
        chinese: bool,
        today: date,
        earlier: Intent | None,
        familiar: frozenset[Ref],
    ) -> None:
        self.catalog, self.today, self.earlier, self.familiar = catalog, today, earlier, familiar
        self.alone = SenseResolver(tokens, catalog, chinese)
        context = tuple({earlier.table, *(ref.table for ref in find(earlier, Ref))}) if earlier else ()
        self.in_context = SenseResolver(tokens, catalog, chinese, context) if earlier else self.alone

    def run(self) -> Readings:
        best = self._read({})
        for _ in range(4):
            others = self._others(best)
            cheapest = min(others, key=lambda reading: reading.cost, default=best)
            if cheapest.cost >= best.cost - 1e-6:
                break
            best = cheapest
        rivals: dict[Intent, Reading] = {}
        for other in sorted(others, key=lambda reading: reading.cost):
            if other.intent and other.cost - best.cost <= RIVAL_MARGIN and not _same(other.intent, best.intent):
                rivals.setdefault(replace(other.intent, words=()), other)
        return Readings(best, list(rivals.values())[:3])

    def _others(self, reading: Reading) -> list[Reading]:
        margin = RIVAL_MARGIN if reading.is_certain else _TRIED_MARGIN
        turns = [
            (cost - decision.costs[decision.taken], key, option)
            for key, decision in reading.choices.decisions.items()
            for option, cost in enumerate(decision.costs)
            if option != decision.taken and cost - decision.costs[decision.taken] <= margin
        ]
        tried = sorted(turns)[:_MOST_TRIES]
        return [replace(self._read(reading.choices.forced | {key: option}), turn=key) for _, key, option in tried]

    def _read(self, forced: dict[str, int]) -> Reading:
        draft = self._draft(self.in_context, forced, self.earlier)
        follows = builds_on_earlier(draft) if self.earlier else ""
        if self.earlier and follows != "fragment":
            draft = self._draft(self.alone, forced, self.earlier if follows else None)
        intent: Intent | None
        try:
            if self.earlier and follows == "fragment":
                intent = follow_up(draft, self.earlier, MODIFIERS)
                draft.doubts += [oddity("unchanged")] * (
                    _same(intent, self.earlier) and not draft.words.tagged("filler", "chart")
                )
            else:
                for step in MODIFIERS:
                    step(draft)
                intent = assemble(draft)
                doubt_oddities(draft, intent)
                doubt_lost_thread(draft, intent, None if follows else self.earlier, bool(follows))
                intent = inherit_filters(draft, intent, self.earlier) if self.earlier and follows else intent
            intent = with_own_dates(intent, self.catalog)
            draft_sql(intent, self.catalog)
        except (CannotComposeError, NoRouteError):
            intent = None
        left = left_over(draft)
        _note_links(draft)
        cost = draft.choices.cost + _LEFT_OVER * len(left) + _DOUBT * len(draft.doubts) + _NO_INTENT * (intent is None)
        missing = missing_things(draft, left, intent)
        return Reading(
            intent, cost, draft.words, draft.choices, left, missing, draft.doubts, draft.assumptions, bool(follows)
        )

    def _draft(self, resolver: SenseResolver, forced: dict[str, int], earlier: Intent | None) -> Draft:
        choices = Choices(forced, self.familiar)
        draft = Draft(resolver.sentence(choices), self.catalog, choices, self.today, earlier.table if earlier else "")
        for step in STEPS:
            step(draft)
        return draft


def _same(one: Intent, other: Intent | None) -> bool:
    return other is not None and replace(one, words=()) == replace(other, words=())


def _note_links(draft: Draft) -> None:
    for item in draft.words.all("column", "table"):
        name = item.ref.column if item.kind == "column" else item.table
        if (item.sense.cost >= WEAK_LINK and not _is_only_money(draft, item)) or (
            item.sense.cost >= _LOOSE_SYNONYM and _carries_the_answer(draft, item)
        ):
            draft.doubt("guessed_column", word=item.token.text, column=name)
        elif item.sense.cost > 0.35 and not item.token.verbal:
            draft.assume("took_column", word=item.token.text, column=name)


def _carries_the_answer(draft: Draft, item: Item) -> bool:
    """Whether it is a figure that the word only resembles, with others beside it that the word may have meant."""
    if not item.is_number_column or item.sense.literal or item.token.verbal or _is_only_money(draft, item):
        return False
    return sum(field.numeric for field in draft.catalog.by_table[item.table]) > 1


def _is_only_money(draft: Draft, item: Item) -> bool:
    """A table of purchases with one sum of money has no other column that "purchase amount" could mean."""
    if item.text in word_list("incomings") and item.sense.ref == revenue_operand(draft.catalog, item.table):
        return True
    if item.role != "money" or sum(f.role == "money" for f in draft.catalog.by_table[item.table]) > 1:
        return False
    names = [w.text for w in draft.catalog.table_words[item.table]]
    return any(name[:2] in item.text for name in names if not name.isascii()) or (
        item.sense.literal and bool(draft.words.tagged("verb", "money"))
    )
