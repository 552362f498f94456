"""Turns of phrase in which a word compares, ranks or calculates, though it mostly does not."""

from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.idle_words import IDLE
from sumwise.query.parsing.sentence import EDGE, SOFT, Item

_LARGEST_LIMIT = 1000


def place_as_rank(draft: Draft, item: Item) -> Sense | None:
    """销量第一的 and 销量第二的 rank as 最高 does."""
    words = draft.words
    if item.kind != "number" or not item.sense.data.ordinal or not words.chinese or words.all("most", "least", "sort"):
        return None
    if not (words.before(item).is_number_column or words.before(item).kind in ("count", "aggregate", "metric")):
        return None
    draft.limits[item] = (1, int(item.sense.data.value) - 1)
    return Sense("most")


def passing_a_mark(draft: Draft, item: Item) -> Sense | None:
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


def one_over_another(draft: Draft, item: Item) -> Sense | None:
    """Beside the word "rate", "A over B" and A比B divide."""
    words = draft.words
    selects = words.all("which", "who", "count", "list", "table", "than") or item.text == "比"
    selects = selects and not words.after(item, ()).argument == words.before(words.before(item), ()).argument == "sum"
    if item.text not in ("over", "比") or (selects and not words.all("metric", "share", "ratio")):
        return None
    left, right = words.before(item), words.after(item, SOFT | {"aggregate"})
    unqualified = words.after(right) is EDGE or words.after(right).kind == "by"
    return Sense("divide") if left.is_number_column and right.is_number_column and unqualified else None


def average_in_a_word(draft: Draft, item: Item) -> Sense | None:
    """比均价贵 compares with the average."""
    compared = draft.words.before(item).kind in ("than", "compare")
    return Sense("aggregate", argument="avg") if item.kind == "absent" and item.text[0] == "均" and compared else None


def as_arithmetic(draft: Draft, item: Item) -> Sense | None:
    words = draft.words
    if (
        item.text == "除"
        and words.before(item, ()).is_number_column
        and words.after(item, {"aggregate"}).is_number_column
    ):
        return Sense("divide")
    between = words.before(item, ()).is_number_column and words.after(item, {"filler"}).is_number_column
    if between and item.text in ("minus the", "less the"):
        return Sense("minus")
    if between and item.text in ("times", "x"):
        return Sense("times")
    return Sense("minus") if item.text in ("less", "-") and between and not words.all("than") else None


def plus(draft: Draft, item: Item) -> Sense | None:
    """Only between two figures does "plus" add them."""
    words = draft.words
    between = words.before(item, {"filler"}).is_number_column and words.after(item, {"filler"}).is_number_column
    if item.text in ("加", "加上", "plus", "+") and between:
        return Sense("plus")
    if item.text in ("plus", "+") and words.before(item, ()).kind in ("value", "column"):
        return Sense("and")
    return Sense("filler", argument="verb") if item.kind == "plus" else None


def than_a_number(draft: Draft, item: Item) -> Sense | None:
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


def number_one(draft: Draft, item: Item) -> Sense | None:
    """ "The #1 seller" is the top one."""
    first = item.kind == "number" and item.sense.data.value == 1 and draft.words.before(item, ()).text == "#"
    return Sense("most", argument="@top") if first and draft.words.after(item, ()).is_thing else None


def all_of_them(draft: Draft, item: Item) -> Sense | None:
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


def at_the_least(draft: Draft, item: Item) -> Sense | None:
    """ "Minimum 20 trips" is a bound, and ranks nothing."""
    number = draft.words.after(item, ())
    counts = number.kind == "number" and draft.words.after(number, ()).kind in ("table", "rows", "column", "unit")
    return Sense("compare", argument=">=") if item.text in ("minimum", "min") and counts else None


def meeting_a_plan(draft: Draft, item: Item) -> Sense | None:
    """ "Met plan" and 没完成目标 compare with the planned figure."""
    words = draft.words
    plan = words.after(item, {"filler", "or", "compare"})
    if not (plan.field and plan.kind == "column" and plan.field.is_planned):
        return None
    if item.kind == "compare" and words.after(plan, {"of"}).kind == "share":
        return IDLE  # 达到计划的百分之几 compares nothing
    if item.text in word_list("overshooting"):
        return Sense("compare", argument=">")
    if item.text in word_list("falling_short"):
        return Sense("compare", argument="<")
    if item.text not in word_list("meeting"):
        return None
    for other in words.between(item, plan):
        other.sense = IDLE
    return Sense("compare", argument=">=")


def extreme_first(draft: Draft, item: Item) -> Sense | None:
    """ "Slowest first" sorts, and leaves nothing out."""
    following = draft.words.after(item, ())
    if not item.is_superlative or following.text != "first" or draft.words.after(following, ()) is not EDGE:
        return None
    following.sense = IDLE
    return Sense("direction", argument="descending" if item.kind == "most" else "ascending")
