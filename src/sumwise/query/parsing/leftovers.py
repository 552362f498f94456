"""Words that ask for nothing, and words that ask for something that no step understood."""

from sumwise.language.stems import stem
from sumwise.query.intent import Aggregate, Combined, During, Intent, Measure, find
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.sentence import EDGE, HARMLESS, SOFT, TIGHT, Item, claim

_FIGURE_ROLES = ("money", "quantity", "level")


def read_asides(draft: Draft) -> None:
    """Claims "join A and B", which code does unasked, and marks the tables that only say whose column follows."""
    words = draft.words
    for item in words.free("merge"):
        clause = [*words.onward(item, -1), *words.onward(item, 1)]
        tables = [i for i in clause if i.kind == "table"]
        if len(tables) > 1 and all(i.kind in ("table", "and", "by", "column") for i in clause):
            claim(*clause)
    for item in words.all("table"):
        following = words.after(item, {"of"} if words.chinese or words.after(item, ()).text == "'s" else ())
        following = words.after(following, {"of"}) if following.text in ("所在", "所属") else following
        if following.kind == "column" and following.table == item.table and not following.token.verbal:
            item.qualifies = following
        is_of_its_rows = following.is_number_column and draft.catalog.joins.is_below(following.table, item.table)
        if (
            words.chinese
            and is_of_its_rows
            and words.before(item, ()).text == "的"
            and words.after(item, ()) is following
        ):
            claim(item)  # 司机的订单赔付金额 is the driver's, over all the orders
        if following.text == "spend" and words.before(item, ()).kind == "by":
            claim(item)  # "by workshop spend" has no row for each job
    for item in words.free("number"):
        # 三个班次 only says how many there are.
        named = words.after(item, {"classifier", "distinct"})
        column = named.field
        if (
            column
            and not column.numeric
            and item.sense.data.value == (len(named.sense.data) if named.kind == "value" else column.column.distinct)
            and (named.kind != "value" or item.sense.data.value > 1)
            and not words.all("both")
            and not (words.before(item, ()).kind == "all" and words.all("has"))
            and not words.all("most", "least", "compare")
        ):
            claim(item)
    for item in words.free("not", "beside"):
        # "Sales before refunds" takes nothing off, where the refunds are in a table of their own.
        extra = words.after(item)
        homes = {other.table for other in words.items if other.is_number_column and other is not extra}
        homes |= {draft.catalog.main_table} if words.all("metric") else set()
        untouched = item.text in word_list("leaving_aside") and extra.role == "money"
        names = (f.ref.column.lower() for f in draft.catalog.by_table[extra.table]) if untouched else ()
        is_in_a_total = any(word in name for name in names for word in word_list("bare_totals"))
        opens = words.before(item, ()).kind in ("edge", *["howmuch"] * words.chinese) and item.place > 0
        untouched = untouched or (item.text == "without" and opens and extra.role == "money")
        if untouched and ((homes and extra.table not in homes) or (opens and (homes or not is_in_a_total))):
            item.sense = extra.sense = Sense("filler")
            extra.field = None
    for item in words.free("absent"):
        if item.argument == "name" and (owner := words.after(item, {"of"}).field) and owner.is_person:
            claim(item)  # a column Tenant holds their names
        if item.text in word_list("vague_figures") and words.after(item, {"of"}).kind in ("column", "table"):
            claim(item)
    for item in words.free("filler"):
        beside = (words.before(item, ()), words.after(item, ()))
        # "Bar" beside "chart" may be a value elsewhere, but not here.
        if item.argument == "chart":
            claim(*(i for i in beside if i.kind in ("unknown", "absent")))


def is_nameless(draft: Draft) -> bool:
    """Whether the data is one table whose name, like "export 3", does not say what its rows are."""
    catalog = draft.catalog
    tables = [table for table in catalog.tables if not catalog.is_reshaped(table)]
    return len(tables) == 1 and not any(
        w.concepts and w.text not in word_list("table_noise") for w in catalog.table_words[tables[0]]
    )


def read_row_nouns(draft: Draft) -> None:
    """In a table without a telling name, a thing that is no column is what its rows are."""
    words, table = draft.words, draft.catalog.main_table
    nouns = [i for i in words.free("absent", "unknown") if i.argument in ("", "entity") and not i.token.verbal]
    introduced = [
        i
        for i in nouns
        if words.before(i, {"filler", "again", "of", "number"}).kind in ("which", "count", "most", "least")
    ]
    for noun in (
        [i for i in introduced if words.after(i, ()).kind not in ("absent", "unknown", "column")][:1]
        if is_nameless(draft)
        else ()
    ):
        draft.assume("took_rows", word=noun.token.text)
        for item in nouns:
            if stem(item.text) == stem(noun.text):
                item.sense = Sense("table", argument=table)


def read_idle_things(draft: Draft) -> None:
    """In "which rigs have never been hired", an unknown noun is the one kind of thing that the hires belong to."""
    words, catalog = draft.words, draft.catalog
    nouns = [i for i in words.free("absent", "unknown") if i.argument in ("", "entity") and not i.token.verbal]
    if len(nouns) != 1 or len(nouns[0].text) < 2 or not words.tagged("not", "never") or draft.earlier_table:
        return
    named = [item.table for item in words.all("table")]
    events = named[0] if len(named) == 1 and catalog.holds_events(named[0]) else ""
    parents = {to.table for key, to in catalog.joins.parent.items() if key.table == events}
    if len(parents) == 1 and (words.before(nouns[0], TIGHT).kind == "which" or words.before(nouns[0], ()).text == "的"):
        nouns[0].sense = Sense("table", argument=parents.pop())
        draft.doubt("guessed_column", word=nouns[0].token.text, column=nouns[0].table)


def left_over(draft: Draft) -> list[Item]:
    left = []
    for item in draft.words.items:
        idle = item.kind in HARMLESS or (item.kind == "by" and not draft.words.after(item).is_thing)
        idle = idle and not (item.text == "分" and draft.words.after(item, ()).kind == "of")
        idle = idle and not _is_half_a_word(draft, item)
        idle = idle and not _is_a_stray_counter(draft, item)
        named = item.kind == "units" and any(s.kind == "column" and s.cost == 0 for s in item.token.senses)
        idle = idle and not (named and draft.words.before(item).kind != "number")
        is_loose = not item.used or (len(item.text) == 1 and _is_a_stray_counter(draft, item))
        if is_loose and not idle and item.kind not in ("who", "where", "whole_rows", "breakdown"):
            left.append(item)
    return left


def _is_a_stray_counter(draft: Draft, item: Item) -> bool:
    """A measure word follows a number or a question word. Anywhere else, as in 车桩, it is a noun that is not known."""
    if item.kind not in ("rows", "units") or item.text in word_list("row_nouns"):
        return False
    before, after = draft.words.before(item, ()), draft.words.after(item, ())
    if item.text.isascii():
        return item.text == "units" and before.kind == "aggregate" and not item.used
    counts = before.kind in ("count", "number", "which", "by", "aggregate", "classifier", "several", "most", "least")
    counts = counts or before.token.has("number") or before.text in ("这", "那", "一", "单")
    names = (*draft.catalog.tables, *(other.ref.column for other in draft.words.all("column", "value")))
    is_known = (
        any(item.text in name for name in names)
        or after.kind == "count"
        or (after.is_superlative and item.text in "趟场票回")
    )
    return len(item.text) == 1 and not counts and not (is_known and before.kind not in ("rows", "units"))


def _is_half_a_word(draft: Draft, item: Item) -> bool:
    """The 场 of 机场 counts nothing: it makes an unknown word with the character before it."""
    before = draft.words.before(item, ())
    return (
        item.kind in ("rows", "units")
        and len(item.text) == len(before.text) == 1
        and before.sense.cost >= 0.5
        and before.kind != "number"
        and item.text not in "次单"
    )


def missing_things(draft: Draft, left: list[Item], intent: Intent | None) -> list[str]:
    """The words for things that the data does not have, where the question cannot do without them."""
    words, missing = draft.words, list(draft.missing)
    named_figure = any(not f.implied and (f.operand or not _only_counts(f.built)) for f in draft.figures)
    named_figure = named_figure or (bool(draft.thresholds) and any(item.used for item in words.all("unit")))
    unsplit = not draft.groups and any(i.argument == "each" or i.kind == "apart" for i in words.free("by", "apart"))
    if is_nameless(draft):
        left = [
            item for item in left if item.argument in ("money", "level") and item.text not in word_list("vague_figures")
        ]
    for item in left:
        if item.kind == "unit" and words.before(item).kind == "count" and not is_nameless(draft) and not named_figure:
            missing.append(item.token.text)
        if item.kind != "absent" or item.token.verbal:
            continue
        before, after = words.before(item, SOFT - {"is", "of", "in"}), words.after(item, ())
        asked = before.kind == "which" and (not after.is_thing or (item.argument == "category" and not words.chinese))
        asked = asked or (
            words.chinese and words.after(item).kind in ("which", "who") and words.after(words.after(item)) is EDGE
        )
        ranked = draft.rank and draft.rank.figure and draft.rank.figure.first is draft.rank.item
        asked = asked or bool(
            ranked and item.argument == "entity" and draft.rank and words.after(item, {"absent"}) is draft.rank.item
        )
        guessed = any(figure.implied and figure.operand for figure in draft.figures) and item.argument != "other"
        measured = (item.argument in _FIGURE_ROLES or guessed) and not named_figure and not after.is_number_column
        contrasted = item.argument == "value" and sum(other.argument == "value" for other in left) > 1
        measured = (measured and item.text not in word_list("vague_figures")) or contrasted
        # "The supplier with the highest revenue" has nothing left to pick out.
        sought = words.all("most", "least") and not (draft.shown or draft.groups) and item.argument == "entity"
        measured = measured or bool(sought and words.after(item, ()).kind == "has" and not words.chinese)
        measured = measured or (unsplit and item.argument == "category")
        measured = measured or (item.argument == "date" and _looks_ahead(draft))
        if (
            measured
            or (asked and item.argument != "other")
            or (item.argument == "value" and item.token.text[0].isupper())
        ):
            missing.append(item.token.text)
    return list(dict.fromkeys(missing or _all_that_is_asked(draft, left, intent) or _what_it_turns_on(draft, left)))


def _only_counts(measure: Measure | None) -> bool:
    is_share = (
        isinstance(measure, Combined) and not measure.name and not any(a.operand for a in find(measure, Aggregate))
    )
    return isinstance(measure, Aggregate) or is_share


def _what_it_turns_on(draft: Draft, left: list[Item]) -> list[str]:
    """Unknown nouns, where so much is lost with them that the rest answers another question."""
    words = draft.words
    loose = [i for i in left if i.kind in ("absent", "unknown") and i.argument != "other"]
    loose = [i for i in loose if not i.token.verbal or words.before(i, ()).text == "on"]
    nouns = [i for i in loose if len(i.text) > 1 and not i.text[0].isdigit()]
    known = [item for item in nouns if item.kind == "absent"]
    if not nouns or is_nameless(draft) or draft.earlier_table or any(item.ends_clause for item in words.items[:-1]):
        return []
    stranded = any(item.kind in ("share", "most", "least") or item.argument in ("per", "after") for item in left)
    stranded = stranded or (bool(known) and any(item.kind == "part_of" for item in left))
    parts = [c for f in draft.figures for each in find(f.built, Aggregate) for c in each.where]
    stranded = stranded or bool(
        words.all("share") and len(parts) == 1 and isinstance(parts[0], During) and len(nouns) > 1
    )
    stranded = stranded or (bool(known) and words.after(known[0], ()).argument == "per")
    linked = any(item.sense.cost < 0.45 and item.role != "name" for item in words.all("column", "value"))
    guessed = any(figure.implied and figure.operand for figure in draft.figures) or not draft.figures
    bought = bool(words.tagged("verb", "money")) and guessed and not draft.filters
    bought = bought and (words.chinese or any(words.before(item, ()).text in ("on", "for") for item in nouns))
    asked = any(
        words.before(i, TIGHT).kind == "which" and words.after(i, ()).kind != "of" and not _opens_a_name(draft, i)
        for i in nouns
    )
    return [item.token.text for item in nouns] if stranded or bought or asked or (len(known) > 1 and not linked) else []


def _opens_a_name(draft: Draft, item: Item) -> bool:
    following = draft.words.after(item, ())
    return following.is_thing and len(following.text) > 1


def _looks_ahead(draft: Draft) -> bool:
    return any(item.sense.data.start and item.sense.data.start > draft.today for item in draft.words.all("period"))


def _all_that_is_asked(draft: Draft, left: list[Item], intent: Intent | None) -> list[str]:
    """The unknown words of a question that asks nothing without them: "which suppliers are certified"."""
    loose = [item for item in left if item.kind in ("absent", "unknown")]
    nouns = [item for item in loose if item.kind == "absent" and item.argument not in ("other", "value")]
    if not nouns or is_nameless(draft):
        return []
    listed = intent is not None and not (intent.measures or intent.order)
    bare = intent is None or (listed and (not intent.filters or len(nouns) > 1))
    named = any(item.kind == "column" for item in draft.shown) or draft.outputs()
    return [item.token.text for item in nouns] if bare and not named else []
