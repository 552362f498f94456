"""How far along a row is, said without the name of its status: 还在做, 还没批, "still out", "current tenants"."""

from dataclasses import replace

from sumwise.language import vocabulary
from sumwise.query.fields import Field
from sumwise.query.intent import Missing, OneOf
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.draft import Draft, Filter
from sumwise.query.parsing.idle_words import IDLE
from sumwise.query.parsing.persons import people
from sumwise.query.parsing.sentence import EDGE, Item, claim

_MOST_STATUSES = 8
_STAGES = ("dropped", "waiting", "ongoing", "done")
_LONGEST_DEED = 3  # in words


def stage_of(value: str) -> str:
    """One of the stages, or nothing for a value that tells of none."""
    plain = value.lower().replace("_", " ").replace("-", " ")
    for stage in _STAGES:
        marks = word_list(f"stage_{stage}")
        if plain in marks or (stage == "dropped" and any(mark in plain for mark in marks if not mark.isascii())):
            return stage
    if plain.startswith(("待", "未", "awaiting ", "pending ", "waiting ", "not ")):
        return "waiting"
    if len(plain) > 1 and (plain.endswith("中") or plain.startswith(("在", "in ", "under "))):
        return "ongoing"
    return "done" if plain.startswith("已") else ""


def values_at(field: Field, *stages: str) -> tuple[str, ...]:
    return tuple(value for value in field.column.values if stage_of(value) in stages)


def is_unfinished(draft: Draft) -> bool:
    """Whether the question keeps only rows that are still waiting or going on."""
    return any(
        (isinstance(c, Missing) and not c.negated and draft.catalog[c.ref].role == "date")
        or (
            isinstance(c, OneOf)
            and all((stage_of(str(v)) == "done") if c.negated else stage_of(str(v)) in _STAGES[1:3] for v in c.values)
        )
        for c in (found.condition for found in draft.filters)
    )


def read_stages(draft: Draft) -> None:
    for item in draft.words.items:
        if not item.used and not item.field:
            _read_going_on(draft, item)
            _read_not_yet(draft, item)
            _read_done(draft, item)
            _read_paid(draft, item)


def _read_going_on(draft: Draft, item: Item) -> None:
    words = draft.words
    before, after = words.before(item, ()), words.after(item, ())
    if item.text == "正在" or (item.text == "在" and before.text in ("还", "仍", "仍然", "还是")):
        said = [*[before] * (item.text == "在"), item, *_deed_after(draft, item)]
        is_stated = said[-1] is not item or after.kind in ("of", "edge")
    elif (item.text, words.after(after, ()).text) in (("现在", "着"), ("still", "us")) and after.field is None:
        said, is_stated = [item, after, words.after(after, ())], True
    elif item.text == "still":
        said = [item, after]
        is_stated = after.field is None and after.text in word_list("still_going")
        is_stated = is_stated and words.after(after, ()).kind not in ("value", "column")
    else:
        noun = words.after(item, {"value"})
        said = [item]
        is_stated = item.text in word_list("present_ones") and before.kind not in ("table", "who", "that", "value")
        is_stated = (
            is_stated
            and before.text not in word_list("subjects")
            and ((noun.is_thing and noun.role != "date") or noun.argument == "people")
        )
    if not is_stated:
        return
    field = _status(draft, said, "ongoing", "waiting")
    if field:
        _keep(draft, said, field, values_at(field, "ongoing") or values_at(field, "waiting"))
    elif not any(_is_a_status(other.field) for other in words.all("value")):
        _keep_unended(draft, said)


def _read_not_yet(draft: Draft, item: Item) -> None:
    deed = _deed_after(draft, item) if item.text in word_list("not_yet") else []
    if not deed or any("过" in other.text for other in deed) or draft.words.before(item, ()).role == "flag":
        return
    field = _status(draft, deed, "ongoing", "waiting")
    said = "".join(other.text for other in deed)
    flags = [
        f
        for f in draft.catalog.fields.values()
        if f.role == "flag" and f.column.kind == "text" and f.ref.column.startswith(f"是否{said[0]}")
    ]
    if len(flags) == 1:
        _keep(draft, [item, *deed], flags[0], (str(flags[0].flag_values()[1]),))
    elif field and (_speaks_of(field, deed) or (len(said) > 1 and said.endswith(tuple(word_list("finishing"))))):
        _keep(draft, [item, *deed], field, values_at(field, "waiting", "ongoing"))


def _read_done(draft: Draft, item: Item) -> None:
    """租出去的 is the status 出租, and 已经招到人 is whichever status means that it is done."""
    words = draft.words
    is_already = item.text in ("已经", "已")
    deed = _deed_after(draft, item if is_already else words.items[item.place - 1]) if item.place or is_already else []
    ends = [place for place, other in enumerate(deed) if other.text.endswith(tuple(word_list("finishing")))]
    if not ends or words.before(deed[0], ()).kind == "not" or words.after(deed[-1], ()).kind not in ("of", "and"):
        return
    verb = deed[0].text[0]
    for field in draft.catalog.fields.values():
        few = field.role == "category" and field.column.distinct <= _MOST_STATUSES and not _is_named(draft, field)
        named = tuple(v for v in field.column.values if verb in v and stage_of(v) != "waiting") if few else ()
        if len(named) == 1 and len(named[0]) <= 3 and (_is_a_status(field) or field.ref.column.endswith("情况")):
            _keep(draft, deed, field, named)
            return
    if is_already and (status := _status(draft, deed, "done")):
        _keep(draft, [item, *deed], status, values_at(status, "done"))


def _read_paid(draft: Draft, item: Item) -> None:
    """What was 付 is not what is still 待付."""
    if (
        item.text != "付"
        or item.kind != "verb"
        or draft.words.all("not")
        or draft.words.before(item, ()).text in ("要", "该", "应")
    ):
        return
    for field in draft.catalog.by_table[draft.catalog.main_table]:
        paid = tuple(value for value in field.column.values if value.startswith("已付"))
        if paid and _is_a_status(field) and not _is_named(draft, field):
            draft.filters.append(Filter(item, OneOf(field.ref, paid)))


def _deed_after(draft: Draft, item: Item) -> list[Item]:
    """The few words of a Chinese verb that names nothing in the data."""
    deed: list[Item] = []
    for other in draft.words.onward(item, 1, ()):
        is_loose = other.kind in ("unknown", "verb") or (other.kind == "filler" and other.text not in ("了", "的"))
        is_loose = is_loose or (len(other.text) == 1 and other.kind in ("rows", "classifier", "to"))
        if not is_loose or other.text.isascii() or len(deed) == _LONGEST_DEED:
            is_open = other.kind in ("column", "table", "value", "absent", "period") and not other.token.verbal
            return [] if is_open else deed
        deed.append(other)
    return deed


def _is_a_status(field: Field | None) -> bool:
    if field is None or field.role != "category" or not 1 < field.column.distinct <= _MOST_STATUSES:
        return False
    staged = len(values_at(field, *_STAGES))
    return staged > 0 and (field.means("status") is not None or 2 * staged > field.column.distinct)


def _is_named(draft: Draft, field: Field) -> bool:
    return any(item.field is field for item in draft.words.all("value", "column"))


def _speaks_of(field: Field, deed: list[Item]) -> bool:
    done = values_at(field, "done")
    names = "".join((field.ref.column, *field.column.values, *(n for v in done for n in vocabulary.value_synonyms(v))))
    paying = "交缴付" if deed[0].text[0] in "交缴付" else deed[0].text[0]
    return any(character in names for character in paying)


def _status(draft: Draft, said: list[Item], *stages: str) -> Field | None:
    """The nearest status that has such a stage, unless the question gives one of its values."""
    catalog, joins = draft.catalog, draft.catalog.joins
    beside = draft.words.after(said[-1], {"of", "value", "filler"})
    beside = beside if beside.is_thing else draft.words.before(said[0])
    if draft.words.after(said[-1], ()).argument == "people":
        beside = next(iter(people(draft, said[-1])), EDGE)
    table = beside.table if beside.is_thing else draft.finest_table()
    fields = [f for f in catalog.fields.values() if _is_a_status(f) and values_at(f, *stages)]
    options = [
        (0.5 * joins.distance(table, f.ref.table) + 0.4 * (f.means("status") is None) - 1.2 * is_spoken, f)
        for f in fields
        if (is_spoken := _speaks_of(f, said[-1:] if said[0].text[:1] in "还仍正" else said))
        or f.ref.table == table
        or (beside is EDGE or not beside.is_thing)
    ]
    field = draft.choices.pick(f"status:{said[0].place}", options) if options else None
    return None if field is None or _is_named(draft, field) else field


def _keep(draft: Draft, said: list[Item], field: Field, values: tuple[str, ...]) -> None:
    *opening, last = said
    for item in opening:
        item.sense = IDLE
    last.sense, last.field = Sense("value", 0.4, field.ref, data=values), field
    joined = ("" if draft.words.chinese else " ").join(item.token.text for item in said)
    last.token = replace(last.token, text=joined, verbal=False)
    if len(values_at(field, *_STAGES)) < field.column.distinct and stage_of(values[0]) in _STAGES[1:3]:
        draft.doubt("guessed_value", word=joined, values=list(values))  # one of the others may be unfinished too


def _keep_unended(draft: Draft, said: list[Item]) -> None:
    """With no status, a row goes on until its last date is filled in."""
    beside = draft.words.after(said[-1], {"of", "value"})
    later = draft.catalog.dates(beside.table if beside.is_thing else draft.finest_table())[1:]
    ends = [field for field in later if field.column.nulls]
    if len(ends) == 1:
        claim(*said)
        draft.filters.append(Filter(said[0], Missing(ends[0].ref)))
