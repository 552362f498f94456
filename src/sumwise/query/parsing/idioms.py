"""Turns of phrase in which a word has another job than its usual one. They are settled before anything is read."""

from collections.abc import Callable

from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing import idle_numbers, idle_words
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.idle_words import IDLE
from sumwise.query.parsing.number_idioms import (
    all_of_them,
    as_arithmetic,
    at_the_least,
    average_in_a_word,
    extreme_first,
    meeting_a_plan,
    number_one,
    one_over_another,
    passing_a_mark,
    place_as_rank,
    plus,
    than_a_number,
)
from sumwise.query.parsing.sentence import EDGE, TIGHT, Item
from sumwise.query.parsing.time_idioms import (
    a_month,
    after_a_date,
    all_through,
    month_in_a_list,
    more_than_before,
    per_hour,
    period_before,
    same_months,
    to_date_each_month,
    usual_day,
    which_month,
)
from sumwise.query.parsing.unsaid_nouns import (
    age_by_birth,
    counter_as_noun,
    its_number,
    size_as_amount,
    the_person,
    which_kind,
    which_ones,
)

_IN_A_YEAR = {"quarter": 4, "month": 12}


def _several_of(draft: Draft, item: Item) -> Sense | None:
    """几个班各有多少人 and 四个季度 do not ask how many there are."""
    words = draft.words
    thing = words.after(item, TIGHT)
    if item.text == "几" and thing.is_thing and words.after(thing, TIGHT).argument == "each":
        return IDLE
    figured = words.after(thing, ()).text == "的" and words.after(thing, {"of", "aggregate"}).kind in (
        "column",
        "metric",
    )
    figured = figured and words.before(item, {"filler", "again"}).kind == "edge"
    if item.text == "几" and thing.is_thing and (figured or words.after(thing, TIGHT).kind == "apart"):
        return Sense("by", argument="each")
    whole_year = (
        item.kind == "number" and thing.kind == "grain" and _IN_A_YEAR.get(thing.argument) == item.sense.data.value
    )
    return Sense("by", argument="each") if whole_year and not words.all("most", "least", "compare", "both") else None


def _preposition(draft: Draft, item: Item) -> Sense | None:
    """ "Over the past year" compares nothing, and the hyphen in "above-average" is no range."""
    words = draft.words
    before, after = words.before(item, ()), words.after(item, ())
    subtracts = before.is_number_column and after.is_number_column
    if item.text == "-" and before.kind == "number" and (after.is_number_column or after.kind == "unit"):
        return IDLE
    if item.text == "-" and not {before.kind, after.kind} & {"number", "period"} and not subtracts:
        return Sense("mark")
    if item.text == "over" and after.text == "the" and words.after(after, ()).text in ("phone", "counter", "web"):
        return Sense("in")
    if item.text in ("over", "within") and words.after(item).kind in ("period", "by") and not words.all("change"):
        return Sense("in")
    if item.text == "over" and after.text == "all time":
        return Sense("in")
    return None


def _the_same_figure(draft: Draft, item: Item) -> Sense | None:
    """In a follow-up, 线上的是多少 asks for the figure of the question before."""
    words = draft.words
    bare = not any(other.is_thing or other.is_number_column or other.kind == "metric" for other in words.items)
    closes = item.text == "多少" and words.before(item, ()).kind == "is" and words.after(item, ()) is EDGE
    return Sense("again") if draft.earlier_table and bare and closes else None


def _named_rate(draft: Draft, item: Item) -> Sense | None:
    """In "trolley usage rate" the middle word adds nothing to the column before it."""
    before = draft.words.before(item, ())
    rates = item.kind == "absent" and item.text in word_list("plain_rates")
    return Sense("share", argument="rate") if rates and (before.role == "flag" or before.kind == "value") else None


def _points(draft: Draft, item: Item) -> Sense | None:
    """The 分 of 平均分 is a score, and divides nothing."""
    scored = (
        item.text == "分"
        and item.kind == "by"
        and (
            draft.words.before(item, ()).kind in ("aggregate", "most", "least", "number")
            or draft.words.after(item, ()).is_superlative
        )
    )
    return Sense("unit", argument="score") if scored and not draft.words.after(item, ()).is_thing else None


def _not_even_one(draft: Draft, item: Item) -> Sense | None:
    """一件退货都没有 denies its noun."""
    words = draft.words
    denial = next((other for other in words.onward(item, 1, ()) if other.text.startswith(("都", "也"))), EDGE)
    near = item.text == "一" and denial.argument == "never" and 1 < denial.place - item.place <= 3
    closes = words.after(denial, {"verb", "filler"}).kind in ("of", "edge")
    noun = words.before(denial, ())
    closes = words.after(denial, ()).kind in ("of", "edge") or (closes and noun.is_number_column)
    if near and noun.text == "天":
        noun.sense, noun.field = IDLE, None
    if near and noun.kind in ("column", "table") and closes:
        denial.sense = IDLE
        return Sense("not", argument="never")
    return IDLE if near else None


def _including(draft: Draft, item: Item) -> Sense | None:
    """Bookings that "include breakfast" have it."""
    words = draft.words
    has = words.before(item, {"that"}).kind == "table" and words.after(item).kind == "column"
    return Sense("has") if item.text in ("include", "includes") and has else None


def _periods_counted(draft: Draft, item: Item) -> Sense | None:
    """欠了两期 counts bills."""
    return (
        Sense("rows")
        if item.text == "期" and item.kind in ("filler", "unknown") and draft.words.before(item, ()).kind == "number"
        else None
    )


def _counter_of_goods(draft: Draft, item: Item) -> Sense | None:
    """Between 多少 and a product, 把 counts pieces."""
    words = draft.words
    return Sense("units") if item.text == "把" and words.before(item, ()).kind == "count" else None


def _mainly(draft: Draft, item: Item) -> Sense | None:
    """主要来自哪个渠道 asks for the top one."""
    asks = item.text in ("主要", "mainly", "mostly") and draft.words.all("which")
    if not asks or item.kind not in ("absent", "unknown"):
        return None
    return IDLE if draft.words.all("most", "least") else Sense("most", argument="@count")


IDIOMS: tuple[Callable[[Draft, Item], Sense | None], ...] = (
    _several_of,
    _periods_counted,
    place_as_rank,
    passing_a_mark,
    one_over_another,
    _preposition,
    idle_numbers.number_of_as_name,
    the_person,
    after_a_date,
    period_before,
    all_through,
    idle_words.yearly_figure,
    _the_same_figure,
    average_in_a_word,
    as_arithmetic,
    idle_words.word_of_the_trade,
    idle_numbers.both_of_them,
    which_kind,
    plus,
    which_month,
    all_of_them,
    _points,
    _named_rate,
    number_one,
    idle_numbers.only_count,
    than_a_number,
    _not_even_one,
    idle_words.kind_of,
    usual_day,
    idle_words.that_period,
    idle_words.with_a_verb,
    idle_numbers.each_once,
    idle_words.glossed,
    idle_words.amount_of,
    idle_words.any_at_all,
    idle_words.percent_sign,
    idle_numbers.one_of_them,
    idle_words.how_large,
    idle_numbers.measure_word,
    idle_words.how_long_it_lasts,
    idle_numbers.number_only,
    idle_numbers.single_time,
    idle_words.end_of_a_name,
    idle_words.bracketed_sum,
    more_than_before,
    _including,
    a_month,
    same_months,
    month_in_a_list,
    at_the_least,
    meeting_a_plan,
    per_hour,
    to_date_each_month,
    which_ones,
    counter_as_noun,
    _mainly,
    idle_words.a_move,
    idle_words.newly,
    idle_words.whole_week,
    idle_numbers.code_number,
    idle_words.its_own_period,
    _counter_of_goods,
    idle_words.still_so,
    idle_words.in_the_end,
    idle_numbers.of_the_total,
    idle_words.each_month_of_it,
    idle_numbers.with_the_counts,
    idle_words.given_to,
    age_by_birth,
    its_number,
    idle_numbers.never_once,
    idle_words.since_then,
    idle_numbers.how_many_points,
    size_as_amount,
    idle_words.still_unpaid,
    extreme_first,
)


def read_idioms(draft: Draft) -> None:
    for item in draft.words.items:
        if item.field is None and (sense := next(filter(None, (idiom(draft, item) for idiom in IDIOMS)), None)):
            item.sense = sense
