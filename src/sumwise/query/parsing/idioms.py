"""Turns of phrase in which a word has another job than its usual one. They are settled before anything is read."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.moving import plus_months
from sumwise.query.parsing import idle_words
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.idle_words import IDLE
from sumwise.query.parsing.sentence import EDGE, SOFT, TIGHT, Item

_IN_A_YEAR = {"quarter": 4, "month": 12}
_LARGEST_LIMIT = 1000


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


def _place_as_rank(draft: Draft, item: Item) -> Sense | None:
    """销量第一的 and 销量第二的 rank as 最高 does."""
    words = draft.words
    if item.kind != "number" or not item.sense.data.ordinal or not words.chinese or words.all("most", "least", "sort"):
        return None
    if not (words.before(item).is_number_column or words.before(item).kind in ("count", "aggregate", "metric")):
        return None
    draft.limits[item] = (1, int(item.sense.data.value) - 1)
    return Sense("most")


def _passing_a_mark(draft: Draft, item: Item) -> Sense | None:
    """ "Sales top 20k" and 销售额过了一万 compare."""
    words = draft.words
    number = words.after(item, {"filler"})
    if item.text in word_list("passing") and number.kind == "number" and words.after(number, ()).kind != "after":
        return Sense("compare", argument=">" if item.text not in ("hit", "reached", "reach") else ">=")
    if item.text not in ("top", "过", "上") or number.kind != "number":
        return None
    if number.text in ("百", "千", "万", "百万", "千万", "亿"):
        return Sense("compare", argument=">")
    counted = words.after(number, ()).kind in ("rows", "classifier") and not words.before(item).is_number_column
    large = number.sense.data.value > _LARGEST_LIMIT or number.sense.data.currency
    measured = words.before(item, SOFT | {"running", "aggregate"}).is_number_column
    passes = large if item.text == "top" else measured and not counted
    return Sense("compare", argument=">") if passes and words.before(item).sense.cost < 0.3 else None


def _one_over_another(draft: Draft, item: Item) -> Sense | None:
    """Beside the word "rate", "A over B" and A比B divide."""
    words = draft.words
    selects = words.all("which", "who", "count", "list", "table", "than") or item.text == "比"
    if item.text not in ("over", "比") or (selects and not words.all("metric", "share", "ratio")):
        return None
    left, right = words.before(item), words.after(item, SOFT | {"aggregate"})
    unqualified = words.after(right) is EDGE or words.after(right).kind == "by"
    return Sense("divide") if left.is_number_column and right.is_number_column and unqualified else None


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
    return None


def _the_person(draft: Draft, item: Item) -> Sense | None:
    """花钱最多的人 and 哪位 ask who."""
    words = draft.words
    if item.kind == "which" and words.after(item, ()).text in ("位", "个人", "人"):
        following = words.after(item, {"classifier", "rows"})
        if not following.is_thing and following.kind not in ("absent", "unknown", "value"):
            words.after(item, ()).sense = IDLE
            return Sense("who")
    if item.text in ("people", "persons", "folks") and item.kind == "rows" and words.all("most", "least"):
        picked = words.before(item, {"filler"}).kind in ("number", "which") and not words.all("compare", "after")
        return Sense("who", argument="named") if picked else None
    described = (item.kind == "rows" and item.argument == "people") or item.text == "个人"
    described = (
        described
        and words.before(item, {"number", "classifier", "most", "least"} if item.text == "个人" else ()).kind == "of"
    )
    counted = words.all("count", "share", "part_of") and words.after(item).kind in ("count", "share", "part_of")
    ranked = (
        words.chinese and words.all("most", "least") and words.after(item, SOFT | {"who", "which", "apart"}) is EDGE
    )
    return Sense("who") if described and ranked and not counted else None


def _period_before(draft: Draft, item: Item) -> Sense | None:
    """In 2025年比上一年 the second period counts from the first, not from today."""
    words = draft.words
    others = [other for other in words.all("period") if other.place < item.place]
    if (
        item.kind == "period"
        and item.sense.data.relative
        and words.before(item, {"filler"}).kind in ("than", "versus", "in")
    ):
        # So it does where there is a row for each such period.
        each = [i for i in words.all("grain", "every") if i.argument == item.sense.data.grain]
        compares = words.all("than", "versus", "change") and re.search("上|前|previous|prior", item.text)
        if each and compares and words.before(item, {"filler"}).text not in ("in", "for", "on", "在"):
            return Sense("lag", argument=item.sense.data.grain)
    if (
        item.kind == "period"
        and item.text.endswith("同期")
        and words.all("grain", "every")
        and words.all("than", "versus")
    ):
        return Sense("lag", argument="year")
    if item.kind == "period" and others and item.text.startswith(("上一", "前一", "上年", "the previous", "the prior")):
        return Sense("lag", argument=item.sense.data.grain)
    return None


def _all_through(draft: Draft, item: Item) -> Sense | None:
    """ "Month by month through 2025" stays within that year."""
    year = re.fullmatch(r"(?:through|thru) (\d{4})", item.text)
    if item.kind != "period" or not year or not draft.words.all("running", "every", "grain"):
        return None
    return replace(item.sense, data=replace(item.sense.data, start=date(int(year[1]), 1, 1), grain="year"))


def _the_same_figure(draft: Draft, item: Item) -> Sense | None:
    """In a follow-up, 线上的是多少 asks for the figure of the question before."""
    words = draft.words
    bare = not any(other.is_thing or other.is_number_column or other.kind == "metric" for other in words.items)
    closes = item.text == "多少" and words.before(item, ()).kind == "is" and words.after(item, ()) is EDGE
    return Sense("again") if draft.earlier_table and bare and closes else None


def _average_in_a_word(draft: Draft, item: Item) -> Sense | None:
    """比均价贵 compares with the average."""
    compared = draft.words.before(item).kind in ("than", "compare")
    return Sense("aggregate", argument="avg") if item.kind == "absent" and item.text[0] == "均" and compared else None


def _as_arithmetic(draft: Draft, item: Item) -> Sense | None:
    words = draft.words
    if (
        item.text == "除"
        and words.before(item, ()).is_number_column
        and words.after(item, {"aggregate"}).is_number_column
    ):
        return Sense("divide")
    between = words.before(item, ()).is_number_column and words.after(item, {"filler"}).is_number_column
    if between and item.text in ("times", "x"):
        return Sense("times")
    return Sense("minus") if item.text in ("less", "-") and between and not words.all("than") else None


def _which_kind(draft: Draft, item: Item) -> Sense | None:
    """最多的是哪类 leaves out the noun: it asks for the column of kinds."""
    words, catalog = draft.words, draft.catalog
    if (
        item.text not in ("哪类", "哪种")
        or words.after(item).is_thing
        or words.after(item).kind in ("absent", "unknown")
    ):
        return None
    kinds = [
        f for f in catalog.fields.values() if f.is_kind and catalog.joins.reaches_up(draft.finest_table(), f.ref.table)
    ]
    options = [(0.4 * catalog.joins.distance(draft.finest_table(), f.ref.table), f) for f in kinds]
    if not options or draft.earlier_table or any(other.field in kinds for other in words.all("column")):
        return None
    item.field, item.asks = draft.choices.pick(f"kind:{item.place}", options), True
    return Sense("column", 0.4, item.field.ref)


def _plus(draft: Draft, item: Item) -> Sense | None:
    """Only between two figures does "plus" add them."""
    words = draft.words
    between = words.before(item, {"filler"}).is_number_column and words.after(item, {"filler"}).is_number_column
    if item.text in ("加", "加上", "plus", "+") and between:
        return Sense("plus")
    if item.text in ("plus", "+") and words.before(item, ()).kind in ("value", "column"):
        return Sense("and")
    return Sense("filler", argument="verb") if item.kind == "plus" else None


def _which_month(draft: Draft, item: Item) -> Sense | None:
    """几月份 asks which month, where 几个月 asks how many."""
    return Sense("which") if item.text == "几" and draft.words.after(item, ()).text in ("月", "月份", "季度") else None


def _than_a_number(draft: Draft, item: Item) -> Sense | None:
    """ "Stronger than 7%" compares, with whatever adjective."""
    words = draft.words
    if (
        item.is_superlative
        and words.after(item, ()).text == "than"
        and words.after(words.after(item, ())).kind == "number"
    ):
        words.after(item, ()).sense = IDLE
        concept = item.argument if item.argument[:1] != "@" else ""
        return Sense("compare", argument=(">" if item.kind == "most" else "<") + concept)
    return None


def _number_one(draft: Draft, item: Item) -> Sense | None:
    """ "The #1 seller" is the top one."""
    first = item.kind == "number" and item.sense.data.value == 1 and draft.words.before(item, ()).text == "#"
    return Sense("most", argument="@top") if first and draft.words.after(item, ()).is_thing else None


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


def _all_of_them(draft: Draft, item: Item) -> Sense | None:
    """Who "used all three sites" used at least three."""
    words = draft.words
    number, thing = words.after(item, ()), words.after(words.after(item, ()), ())
    whole = (
        item.kind == "all"
        and number.kind == "number"
        and thing.field
        and thing.field.column.distinct == number.sense.data.value
    )
    deed = words.before(item, {"in", "by"})
    acted = deed.argument == "verb" or deed.kind == "verb" or deed.token.verbal or deed.text.endswith(" by")
    return Sense("compare", argument=">=") if whole and acted and not words.all("howmuch", "aggregate") else None


def _not_even_one(draft: Draft, item: Item) -> Sense | None:
    """一件退货都没有 denies its noun."""
    words = draft.words
    denial = next((other for other in words.onward(item, 1, ()) if other.text.startswith(("都", "也"))), EDGE)
    near = item.text == "一" and denial.argument == "never" and 1 < denial.place - item.place <= 3
    closes = words.after(denial, {"verb", "filler"}).kind in ("of", "edge")
    noun = words.before(denial, ())
    closes = words.after(denial, ()).kind in ("of", "edge") or (closes and noun.is_number_column)
    if near and noun.kind in ("column", "table") and closes:
        denial.sense = IDLE
        return Sense("not", argument="never")
    return IDLE if near else None


def _usual_day(draft: Draft, item: Item) -> Sense | None:
    """平均一个月 is 平均每月."""
    words = draft.words
    unit = words.after(item, ())
    each = item.text == "一" and words.before(item, ()).argument == "avg" and unit.kind in ("grain", "unit")
    grain = next((sense for sense in unit.token.senses if sense.kind == "grain"), None)
    # Where a column is already by the month, the words only name it.
    if (
        each
        and grain
        and not any(f.numeric and f.ref.column[0] == unit.text[-1] for f in draft.catalog.fields.values())
    ):
        unit.sense = grain
        return Sense("by", argument="each")
    figure = words.after(unit, ())
    if item.text == "一" and grain and figure.is_number_column and figure.ref.column[0] == unit.text[-1]:
        unit.sense = IDLE
        return IDLE
    return None


def _more_than_before(draft: Draft, item: Item) -> Sense | None:
    """In 三月比二月多了百分之几 nothing is ranked."""
    words = draft.words
    asks = words.after(item).kind in ("share", "count", "howmuch") and not words.all("which", "who")
    compared = words.before(item).kind == "period" and words.before(words.before(item)).kind == "than"
    return Sense("change") if item.is_superlative and len(item.text) == 1 and asks and compared else None


def _including(draft: Draft, item: Item) -> Sense | None:
    """Bookings that "include breakfast" have it."""
    words = draft.words
    has = words.before(item, {"that"}).kind == "table" and words.after(item).kind == "column"
    return Sense("has") if item.text in ("include", "includes") and has else None


def _a_month(draft: Draft, item: Item) -> Sense | None:
    """ "Visits a month" is visits per month."""
    words = draft.words
    span, before = words.after(item, ()), words.before(item, ())
    grain = next((sense for sense in span.token.senses if sense.kind == "grain"), None)
    if item.text != "a" or not grain or not (before.kind == "table" or before.is_number_column) or words.all("number"):
        return None
    span.sense, span.field = grain, None
    return Sense("by", argument="per")


def _same_months(draft: Draft, item: Item) -> Sense | None:
    """ "The same three months last year" is a year before the period named."""
    words = draft.words
    before = [*words.onward(item, -1, ())][:3]
    same = next((place for place, other in enumerate(before) if other.text.endswith("same")), None)
    if not same or item.kind != "period" or item.sense.data.grain != "year" or len(words.all("period")) < 2:
        return None
    years = {
        other.sense.data.start.year for other in words.all("period") if other is not item and other.sense.data.start
    }
    if not item.sense.data.start or item.sense.data.start.year + 1 not in years:
        return None
    for other in before[: same + 1]:
        other.sense, other.field = IDLE, None
    return Sense("lag", argument="year")


def _month_in_a_list(draft: Draft, item: Item) -> Sense | None:
    """The 11 of 10、11、12月."""
    words = draft.words
    first = words.before(item, {"and"})
    last = words.after(item, {"and", "number"})
    if item.kind != "number" or first.kind != "period" or last.kind != "period" or words.before(item, ()).kind != "and":
        return None
    earlier = first.sense.data
    if earlier.grain != "month" or not earlier.start or not earlier.start.month < item.sense.data.value <= 12:
        return None
    start = earlier.start.replace(month=int(item.sense.data.value))
    return Sense("period", data=replace(earlier, start=start, end=plus_months(start, 1)))


def _at_the_least(draft: Draft, item: Item) -> Sense | None:
    """ "Minimum 20 trips" is a bound, and ranks nothing."""
    number = draft.words.after(item, ())
    counts = number.kind == "number" and draft.words.after(number, ()).kind in ("table", "rows", "column", "unit")
    return Sense("compare", argument=">=") if item.text in ("minimum", "min") and counts else None


def _meeting_a_plan(draft: Draft, item: Item) -> Sense | None:
    """ "Met plan" and 没完成目标 compare with the planned figure."""
    words = draft.words
    plan = words.after(item, {"filler", "or", "compare"})
    if not (plan.field and plan.kind == "column" and plan.field.is_planned):
        return None
    if item.text in word_list("falling_short"):
        return Sense("compare", argument="<")
    if item.text not in word_list("meeting"):
        return None
    for other in words.between(item, plan):
        other.sense = IDLE
    return Sense("compare", argument=">=")


def _per_hour(draft: Draft, item: Item) -> Sense | None:
    """ "Fees per hour" divides by the column of time spent, where no date has a time of day."""
    catalog = draft.catalog
    if item.kind != "grain" or item.argument != "hour" or draft.words.before(item, ()).text not in ("per", "每"):
        return None
    if any("TIME" in field.column.sql_type.upper() for field in catalog.dates(draft.finest_table())):
        return None
    spent = [
        f
        for f in catalog.by_table[draft.finest_table()]
        if f.unit and f.unit.concept == "duration" and f.unit.size <= 3600
    ]
    options = [(0.25 * place + 0.5 * field.is_planned, field) for place, field in enumerate(spent)]
    item.field = draft.choices.pick("hours", options) if options else None
    return Sense("column", 0.3, item.field.ref) if item.field else None


def _to_date_each_month(draft: Draft, item: Item) -> Sense | None:
    """ "Year to date, for each month of 2025" is a running total."""
    words = draft.words
    so_far = item.text.replace("-", " ") in ("year to date", "ytd") and len(words.all("period")) > 1
    return (
        Sense("running")
        if so_far and words.all("grain", "every") and not words.all("than", "versus", "change")
        else None
    )


def _which_ones(draft: Draft, item: Item) -> Sense | None:
    """是哪几家 and 最多的三家 leave out the noun: they ask for the firms that the rows belong to."""
    words, catalog = draft.words, draft.catalog
    picks = words.before(item, ()).kind == "which" or (
        words.before(item, ()).kind == "number" and words.all("most", "least")
    )
    if item.text != "家" or item.kind != "classifier" or not picks or words.after(item, ()) is not EDGE:
        return None
    firms = [to.table for key, to in catalog.joins.parent.items() if key.table == catalog.main_table]
    firms = [
        t for t in dict.fromkeys(firms) if not any(w.concepts & word_list("wares") for w in catalog.table_words[t])
    ]
    described = any(other.is_thing and words.before(other, ()).text == "的" for other in words.items)
    firms = (
        []
        if any(
            f.role == "category" and f.ref.column.endswith(("商", "店", "厂"))
            for f in catalog.by_table[catalog.main_table]
        )
        else firms
    )
    if described or not firms or draft.earlier_table:
        return None
    item.asks = True
    options = [(0.3 * place - 0.5 * (table in draft.tables_in_play()), table) for place, table in enumerate(firms)]
    return Sense("table", argument=draft.choices.pick("firms", options))


def _mainly(draft: Draft, item: Item) -> Sense | None:
    """主要来自哪个渠道 asks for the top one."""
    asks = item.text in ("主要", "mainly", "mostly") and draft.words.all("which")
    if not asks or item.kind not in ("absent", "unknown"):
        return None
    return IDLE if draft.words.all("most", "least") else Sense("most", argument="@count")


def _extreme_first(draft: Draft, item: Item) -> Sense | None:
    """ "Slowest first" sorts, and leaves nothing out."""
    following = draft.words.after(item, ())
    if not item.is_superlative or following.text != "first" or draft.words.after(following, ()) is not EDGE:
        return None
    following.sense = IDLE
    return Sense("direction", argument="descending" if item.kind == "most" else "ascending")


IDIOMS: tuple[Callable[[Draft, Item], Sense | None], ...] = (
    _several_of,
    _place_as_rank,
    _passing_a_mark,
    _one_over_another,
    _preposition,
    idle_words.number_of_as_name,
    _the_person,
    _period_before,
    _all_through,
    idle_words.yearly_figure,
    _the_same_figure,
    _average_in_a_word,
    _as_arithmetic,
    idle_words.word_of_the_trade,
    idle_words.both_of_them,
    _which_kind,
    _plus,
    _which_month,
    _all_of_them,
    _points,
    _named_rate,
    _number_one,
    idle_words.only_count,
    _than_a_number,
    _not_even_one,
    idle_words.kind_of,
    _usual_day,
    idle_words.that_period,
    idle_words.with_a_verb,
    idle_words.each_once,
    idle_words.glossed,
    idle_words.amount_of,
    idle_words.one_of_them,
    idle_words.how_large,
    idle_words.measure_word,
    idle_words.how_long_it_lasts,
    idle_words.number_only,
    idle_words.single_time,
    idle_words.end_of_a_name,
    idle_words.bracketed_sum,
    _more_than_before,
    _including,
    _a_month,
    _same_months,
    _month_in_a_list,
    _at_the_least,
    _meeting_a_plan,
    _per_hour,
    _to_date_each_month,
    _which_ones,
    _mainly,
    _extreme_first,
)


def read_idioms(draft: Draft) -> None:
    for item in draft.words.items:
        if item.field is None and (sense := next(filter(None, (idiom(draft, item) for idiom in IDIOMS)), None)):
            item.sense = sense
