"""Turns of phrase in which a word that mostly has a job has none."""

from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.sentence import EDGE, TIGHT, Item

IDLE = Sense("filler")


def yearly_figure(draft: Draft, item: Item) -> Sense | None:
    """年保费 and 月租金 name one figure, and ask for no row for each year or month."""
    words = draft.words
    figure = words.after(item, ())
    opens = words.before(item, TIGHT).kind not in ("by", "which", "period", "aggregate", "number", "count")
    return IDLE if item.text in ("年", "月") and figure.is_number_column and figure.sense.cost > 0 and opens else None


def word_of_the_trade(draft: Draft, item: Item) -> Sense | None:
    """洗 asks for nothing in a table of 洗衣单: it is what happens in every row."""
    if item.kind != "unknown" or item.text.isascii() or len(item.text) > 1:
        return None
    catalog = draft.catalog
    names = catalog.main_table + "".join(field.ref.column for field in catalog.dates(catalog.main_table))
    alone = not {draft.words.before(item, ()).kind, draft.words.after(item, ()).kind} & {"unknown", "absent"}
    names += "".join(other.text for other in draft.words.all("column", "table", "value"))
    names += "".join(value for other in draft.words.all("value") for value in other.sense.data)
    return Sense("filler", argument="verb") if item.text in names and alone else None


def kind_of(draft: Draft, item: Item) -> Sense | None:
    """ "Type of cover" and 治疗项目 are the column beside the word."""
    words = draft.words
    if item.kind != "absent" or item.text not in word_list("empty_endings") | {"项目"}:
        return None
    named = words.after(words.after(item, ()), ()) if words.after(item, ()).text == "of" else words.before(item, ())
    return IDLE if named.role == "category" else None


def that_period(draft: Draft, item: Item) -> Sense | None:
    """ "That year" is the one already named."""
    words = draft.words
    return IDLE if item.kind == "grain" and words.before(item, ()).text == "that" and words.all("period") else None


def with_a_verb(draft: Draft, item: Item) -> Sense | None:
    """The 超 of 平均超了几天 repeats part of a column's name, and compares nothing."""
    words = draft.words
    asks = words.after(item, ()).text == "了" and words.after(words.after(item, ()), ()).kind == "count"
    repeats = any(item.text in other.text for other in words.all("column"))
    return Sense("filler", argument="verb") if len(item.text) == 1 and asks and repeats else None


def end_of_a_name(draft: Draft, item: Item) -> Sense | None:
    """The 票 of 未开票 and the 厂 of 家具厂 finish the value before them."""
    value = draft.words.before(item, ())
    if value.kind != "value" or len(item.text) > 1 or item.kind not in ("rows", "unknown", "units"):
        return None
    return IDLE if item.text in value.ref.column or item.text in word_list("business_endings") else None


def bracketed_sum(draft: Draft, item: Item) -> Sense | None:
    """The brackets of "(price - cost) / price" end no clause."""
    inside = draft.words.items[item.place + 1 : item.place + 6] if item.text == "(" else []
    if [other.text for other in inside[1::2]] not in (["-", ")"], ["+", ")"]) or inside[-1].text not in (
        "/",
        "÷",
        "除以",
    ):
        return None
    inside[3].sense = IDLE
    return IDLE


def how_long_it_lasts(draft: Draft, item: Item) -> Sense | None:
    """In "how long does a hire last" nothing is the latest."""
    words = draft.words
    asks = any(other.text in ("does", "do", "did") for other in words.onward(item, -1, ()))
    return IDLE if item.text == "last" and asks and words.before(item, ()).kind == "table" else None


def how_large(draft: Draft, item: Item) -> Sense | None:
    """After a figure, 多大 asks for that figure and for no age."""
    return IDLE if item.text == "多大" and any(other.is_number_column for other in draft.words.items) else None


def glossed(draft: Draft, item: Item) -> Sense | None:
    """In 品牌(imprint) the header in brackets stands for the unknown word."""
    following = draft.words.items[item.place + 1 : item.place + 4]
    if item.kind not in ("absent", "unknown") or [other.text for other in following[::2]] != ["(", ")"]:
        return None
    if following[1].kind not in ("column", "value"):
        return None
    following[0].sense = following[2].sense = IDLE
    return IDLE


def any_at_all(draft: Draft, item: Item) -> Sense | None:
    """A closing ", any status" asks for no row for each."""
    words = draft.words
    named = words.after(item, {"filler"} if item.text == "whatever" else ())
    closes = words.after(named, {"both", "filler"}) is EDGE or words.after(named, ()).text == "-"
    stands_alone = item.place > 0 and words.before(item, ()) is EDGE and closes
    if item.text not in word_list("regardless") or not stands_alone or named.role not in ("category", "flag"):
        return None
    if draft.earlier_table:
        return None
    named.sense, named.field = IDLE, None
    return IDLE


def a_move(draft: Draft, item: Item) -> Sense | None:
    """In "the price of a move" nothing changes."""
    return IDLE if item.text == "move" and draft.words.before(item, ()).text in ("a", "per", "each") else None


def percent_sign(draft: Draft, item: Item) -> Sense | None:
    """The "discount %" is the column, and no share of it."""
    before = draft.words.before(item, ())
    is_its_unit = item.text in ("%", "percent", "pct", "percentage") and before.field and before.field.is_percentage
    return IDLE if is_its_unit and draft.words.after(item, ()).kind != "of" else None


def amount_of(draft: Draft, item: Item) -> Sense | None:
    """The "amount awarded" is the column Awarded."""
    return IDLE if item.text == "amount" and draft.words.after(item, ()).is_number_column else None


def still_unpaid(draft: Draft, item: Item) -> Sense | None:
    """The end of 还欠多少钱没付 repeats its start."""
    words = draft.words
    verb = words.after(item, ())
    is_owed = any(other.text in word_list("owing") for other in words.onward(item, -1, ()))
    closes = verb.text in ("付", "给", "结", "交", "还") and words.after(verb, ()) is EDGE
    if item.argument != "never" or not (is_owed and closes):
        return None
    verb.sense, verb.field = IDLE, None
    return IDLE


def since_then(draft: Draft, item: Item) -> Sense | None:
    """ "Have since cancelled" names no date."""
    return IDLE if item.text == "since" and draft.words.before(item, ()).kind == "has" else None


def still_so(draft: Draft, item: Item) -> Sense | None:
    """Before a lone value, 还是 is "still", and offers no choice."""
    value = draft.words.after(item, ())
    is_alone = value.kind == "value" and sum(other.ref == value.ref for other in draft.words.all("value")) == 1
    return IDLE if item.text == "还是" and is_alone and not draft.words.all("most", "least") else None


def in_the_end(draft: Draft, item: Item) -> Sense | None:
    """最后赢了 ranks nothing."""
    return (
        IDLE
        if item.text == "最后" and draft.words.after(item, ()).kind == "value" and draft.words.all("count")
        else None
    )


def each_month_of_it(draft: Draft, item: Item) -> Sense | None:
    """一个月多少 asks for a monthly figure that has been named."""
    words = draft.words
    is_monthly = any(other.is_number_column and "月" in other.ref.column for other in words.items)
    is_asked = words.before(item, ()).text == "一" and words.after(item, ()).kind in ("count", "howmuch")
    return IDLE if item.text == "个月" and is_monthly and is_asked else None


def given_to(draft: Draft, item: Item) -> Sense | None:
    """还没分 is "not yet given out", and splits nothing."""
    return (
        Sense("filler", argument="verb")
        if item.text == "分" and draft.words.before(item, ()).argument == "never"
        else None
    )


def whole_week(draft: Draft, item: Item) -> Sense | None:
    """ "Mon-Sun" after a week only says where it starts."""
    words = draft.words
    joiner = words.after(item, ())
    last = words.after(joiner, ())
    if (
        item.text not in ("周一", "星期一", "mon", "monday")
        or joiner.text not in ("到", "至", "-", "to")
        or last.text not in ("周日", "周天", "星期天", "星期日", "sun", "sunday")
    ):
        return None
    joiner.sense = last.sense = IDLE
    return IDLE


def its_own_period(draft: Draft, item: Item) -> Sense | None:
    """The 周 of 平均周租金 is in the figure's name, and asks for no row for each week."""
    figure = draft.words.after(item, ())
    is_named = item.kind == "grain" and figure.is_number_column and f"{item.argument}ly" in figure.ref.column.lower()
    return IDLE if is_named and draft.words.before(item, TIGHT).kind != "by" else None


def newly(draft: Draft, item: Item) -> Sense | None:
    """The 新 of 上月新入住 says no more than the period does."""
    following = draft.words.after(item, ())
    is_dated = following.role == "date" or (following.kind == "table" and draft.catalog.dates(following.table))
    is_dated = is_dated or (following.argument == "verb" and following.token.verbal and draft.words.chinese)
    is_loose = item.kind in ("unknown", "absent")
    return (
        IDLE
        if item.text in ("新", "new")
        and is_loose
        and not _has_newcomers(draft, following)
        and is_dated
        and draft.words.all("period")
        else None
    )


def _has_newcomers(draft: Draft, noun: Item) -> bool:
    """New customers may be those whose first order it is, and not those who were entered then."""
    return not draft.words.chinese and noun.kind == "table" and not draft.catalog.holds_events(noun.table)
