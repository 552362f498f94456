"""Conditions on whether a row has something: yes-or-no columns, "with a discount", "has no email"."""

from sumwise.query.intent import AnyOf, Compare, Condition, Missing, OneOf
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.conditions import denial_of
from sumwise.query.parsing.draft import Draft, Filter, Group
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim


def read_presence(draft: Draft) -> None:
    """Yes-or-no columns, and "with a discount" or "has no email"."""
    words = draft.words
    for item in words.free("column"):
        assert item.field
        before = words.before(item, {"filler", "classifier"})
        following = words.after(item)
        agent = (
            item.role == "flag"
            and "verb"
            in (words.before(words.before(item, ()), ()).argument, words.before(words.before(item, ()), ()).kind)
            and bool(words.all("count", "share"))
        )
        agent = agent or (
            item.role == "flag" and (following.argument == "rate" or (item.token.verbal and words.chinese))
        )
        agent = agent or (
            item.role == "flag" and words.after(item, ()).kind == "table" and words.before(item).kind == "which"
        )
        if (words.before(item).kind in ("by", "which") and not agent) or (
            following.argument == "after" and following.kind == "by"
        ):
            continue
        if item.role == "flag":
            if words.before(item).kind == "and" and words.before(words.before(item)).kind == "column":
                continue
            if item.used or _read_both_sides(draft, item):
                continue
            denial = denial_of(draft, item) or _closing_denial(draft, item)
            answer = next((i for i in words.onward(item, 1, {"is", "compare"})), EDGE)
            refused = answer.text in ("否", "no", "false", "0") and words.after(item, ()).kind in ("is", "compare")
            claim(item, *([answer] if refused or answer.text in ("yes", "true", "1") else []))
            value = item.field.flag_values()[bool(denial) or refused]
            draft.filters = [f for f in draft.filters if getattr(f.condition, "ref", None) != item.ref]
            draft.filters.append(Filter(item, OneOf(item.ref, (value,)), None))
            continue
        denial = words.before(item) if words.before(item).argument == "never" and not words.before(item).used else None
        stated = before.kind in ("any", "has") or (item.token.verbal and item.is_number_column and following.is_thing)
        stated = stated or (item.token.verbal and words.before(item, {"is"}).text == "ever")
        article = words.before(item, ())
        stated = stated and not (article.text == "with" and words.before(article, ()) is EDGE and article.place > 2)
        stated = stated or (
            article.text in ("a", "an") and words.before(article, ()).argument == "verb" and item.is_thing
        )
        stated = stated or (
            article.text.endswith(("了", "过"))
            and bool(
                _values_for_nothing(item)
                or (
                    item.is_number_column
                    and words.after(item, ()).text == "的"
                    and not words.all("aggregate", "most", "least")
                )
                or (
                    article.text in ("用了", "用过", "使用了")
                    and item.role == "money"
                    and item.sense.cost > 0
                    and words.after(item, ()).kind in ("edge", "and")
                )
                or (item.field.column.nulls and words.after(item, ()).kind == "of" and item.is_thing)
            )
        )
        is_counted = words.before(article, ()).kind == "rows" and following is EDGE and item.is_number_column
        stated = stated or (article.text.endswith("了") and is_counted)
        stated = stated and not (item.token.verbal and words.all("howmuch") and words.before(item, ()).text == "we")
        stated = stated or (item.is_number_column and words.after(item, ()).text == "at least once")
        compared = following.kind in ("compare", "number", "most", "least", "sign", "blank", "quote")
        compared = compared or (
            following.kind == "count"
            and following.text != "how many"
            and not (denial and words.after(item, ()).text == "的")
        )
        compared = compared or (following.kind == "value" and not item.is_number_column)
        # "How many were renewed", "the share that got a fine" and 续借过的 pick the rows that have any.
        picks = item.token.verbal or words.before(item, ()).text in ("a", "an")
        # "The share of stays that took fuel" and 享受过优惠的记录.
        doer = words.before(item)
        acted = any(
            i.argument == "verb" or i.text == "过" for i in words.between(doer, item) or words.items[: item.place]
        )
        picks = picks or (acted and (doer.kind == "table" or words.after(item, ()).kind == "of"))
        asks = (words.all("count", "share", "part_of") and words.all("table")) or words.after(
            item, {"filler"}
        ).kind == "of"
        if (
            item.is_number_column
            and picks
            and asks
            and not words.all("aggregate", "most", "least", "compare", "howmuch")
        ):
            stated = stated or words.before(item).kind != "count"
        # In 逾期笔数 the first word is only part of a column's name, and says which rows count.
        counted = words.after(item, {"of"})
        if (
            item.is_number_column
            and item.sense.cost > (0.25 if words.chinese else 0)
            and (counted.kind == "table" or counted.argument == "rows")
        ):
            stated, compared = stated or words.chinese or words.before(item, ()).text in ("the", "of", "many"), False
        if _says_that_it_happened(draft, item) and not denial:
            draft.filters.append(Filter(item, Compare(item.ref, ">", 0)))
            others = [i for i in words.items if i.is_number_column and i is not item]
            item.used = bool(others) or not words.all("aggregate", "howmuch", "most", "least")
            continue
        condition = _presence(draft, item, bool(denial))
        mentioned = {other.table for other in words.all("table")} - {item.table}
        belongs = any(draft.catalog.joins.is_below(item.table, table) for table in mentioned)
        happened = stated or (article.text.endswith("过") and words.after(item, ()).kind == "of")
        happened = happened or (article.text in ("a", "an") and words.before(article, ()).text == "got")
        if (
            condition is None
            and happened
            and belongs
            and item.role == "money"
            and not compared
            and not denial
            and _is_only_had(draft, item)
        ):
            # An order "with a refund" has a row in the table of refunds.
            item.sense, item.field = Sense("table", argument=item.table), None
            continue
        if condition and not compared and (denial or stated) and following.kind != "period":
            claim(item, *([denial] if denial else []))
            # "Staff who never worked overtime" have no row with any, rather than some row with none.
            on_any = any(other.text == "any" for other in words.onward(item, 1, ()))
            of_parent = denial and item.is_number_column and (on_any or asks_of_parent(draft, item.table))
            draft.filters.append(
                Filter(item, Compare(item.ref, ">", 0), denial) if of_parent else Filter(item, condition)
            )


def _is_only_had(draft: Draft, item: Item) -> bool:
    words = draft.words
    closes = words.after(item, ()).text == "的" if words.chinese else words.before(item, ()).text in ("a", "an", "any")
    return closes and item.table != draft.catalog.main_table and words.after(item, ()).text != "of"


def _says_that_it_happened(draft: Draft, item: Item) -> bool:
    """In 逾期的 and 逾期率 the start of a figure's name picks the rows where it is not nought."""
    words, column = draft.words, draft.catalog[item.ref].column
    mostly_none = item.is_number_column and column.minimum == 0 and (column.quartiles or (1,))[0] == 0
    following = words.after(item, {"filler"})
    if (
        item.token.verbal
        and item.is_number_column
        and item.sense.literal
        and column.minimum == 0
        and words.chinese
        and len(item.text) > 1
    ):
        counter = words.after(following, ())
        if (
            following.kind == "count"
            and counter.kind == "rows"
            and counter.text not in column.name
            and item.role != "money"
        ):
            return True
    if not mostly_none or item.sense.cost == 0 or words.before(item).kind in ("aggregate", "most", "least", "by"):
        return False
    if following.kind == "table" and following.table == item.table and item.text in column.name.lower():
        return True
    if not (words.chinese and column.name.startswith(item.text)):
        return False
    if following.argument == "rate":
        return not draft.catalog[item.ref].additive or "次" in column.name
    beyond = words.after(following, {"filler"})
    return following.kind == "of" and (
        beyond.kind in ("table", "edge", "count", "rows", "aggregate", "has", "share", "part_of")
    )


def _closing_denial(draft: Draft, flag: Item) -> Item | None:
    """ "Where insurance wasn't taken"."""
    denial = draft.words.after(flag)
    if denial.kind != "not" or denial.used or draft.words.after(denial) is not EDGE:
        return None
    claim(denial)
    return denial


def _read_both_sides(draft: Draft, flag: Item) -> bool:
    """ "Members vs non-members" and "with insurance and without" have a row for yes and one for no."""
    words = draft.words
    joiner = words.after(flag, SOFT | {"table"})
    denial = words.after(joiner)
    if joiner.kind not in ("versus", "and", "or", "not"):
        return False
    denial = joiner if joiner.kind == "not" else denial
    again = words.after(denial)
    repeated = again.sense.ref == flag.ref
    unsaid = joiner is not denial and (joiner.kind == "versus" or again is EDGE) and again.kind != "value"
    if denial.kind != "not" or not (repeated or unsaid):
        return False
    claim(flag, joiner, denial, *([again] if repeated else []), *words.free("versus", "than"))
    draft.groups.append(Group(joiner, flag, (flag.ref,)))
    return True


def asks_of_parent(draft: Draft, child: str) -> bool:
    tables = {table.table for table in draft.words.all("table")}
    return child not in tables and any(draft.catalog.joins.is_below(child, table) for table in tables)


def _presence(draft: Draft, item: Item, denied: bool) -> Condition | None:
    assert item.field
    column = item.field.column
    if item.field.numeric and column.minimum is not None and column.minimum <= 0:
        none: Condition = Compare(item.ref, "=", 0)
        return (AnyOf((none, Missing(item.ref))) if column.nulls else none) if denied else Compare(item.ref, ">", 0)
    if nothing := _values_for_nothing(item):
        return OneOf(item.ref, nothing, not denied) if not column.nulls or denied else None
    asked = denied and item.table == draft.finest_table() and not item.token.verbal
    asked = asked and not column.unique and not item.is_number_column and not asks_of_parent(draft, item.table)
    adjacent = draft.words.before(item, ()).text != "的" and (
        item.role != "date" or (not item.names_event and not draft.words.all("period"))
    )
    asked = asked and adjacent
    return Missing(item.ref, not denied) if column.nulls or asked else None


def _values_for_nothing(item: Item) -> tuple[str, ...]:
    """ "None", or the 未开 of a column that holds only that and 已开."""
    values = item.field.column.values if item.field else ()
    paired = len(values) == 2 and {value[:1] for value in values} == {"已", "未"}
    return tuple(value for value in values if value.lower() in word_list("nothing") or (paired and value[0] == "未"))
