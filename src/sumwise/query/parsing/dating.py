"""Which date column a period or a time group is about."""

from dataclasses import replace

from sumwise.query.catalog import Catalog
from sumwise.query.fields import Field
from sumwise.query.intent import Aggregate, During, Intent, Ref, find
from sumwise.query.lexicon import word_list
from sumwise.query.parsing.acts import table_acted_on
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.sentence import EDGE, Item, claim
from sumwise.query.parsing.stages import stage_of
from sumwise.query.parsing.states import is_a_deadline

_BETWEEN_PERIODS = ("and", "or", "versus", "than", "to", "in", "filler", "mark", "not", "both", "period")


def date_column(draft: Draft, item: Item, home: str) -> Ref | None:
    catalog, words = draft.catalog, draft.words
    named = [i for i in words.all("column") if i.role in ("date", "year")]
    beside = _events_beside(draft, item)
    if bought := _date_of_purchase(draft, item):
        return bought
    named = [i for i in named if not _is_anothers(draft, i, item)]
    named = [i for i in named if not beside or i.table == beside or abs(i.place - item.place) < 3]
    grouped = [group.item for group in draft.groups]
    # "Which year" asks for the column; it does not say that a period is about it.
    if named:
        nearest = min(named, key=lambda i: (i in grouped, abs(i.place - item.place)))
        asked = words.is_asked(nearest) or words.before(nearest).kind == "and" or words.after(nearest).kind == "and"
        if not asked and nearest not in grouped:
            claim(nearest)
        return nearest.ref
    tables = [i for i in words.all("table") if i.table != home and catalog.joins.is_below(i.table, home)]
    below = {i.table for i in (*tables, *words.all("value", "column")) if catalog.joins.is_below(i.table, home)}
    below |= {figure.table for figure in draft.figures if catalog.joins.is_below(figure.table, home)}
    own_dates = [f for f in catalog.dates(home) if f.means("purchase_date") is not None]
    denied = any(
        words.after(i, ()).argument == "verb"
        for i in words.tagged("not", "never")
        if i.place < item.place or words.chinese
    )
    if (
        (
            denied
            or words.all("verb", "rows")
            or any(i.argument == "verb" and i.text.endswith("过") for i in words.items)
            or _acts_in_tables_name(draft)
            or any(i.text in word_list("attending") for i in words.items)
        )
        and not (own_dates and words.tagged("verb", "bought"))
        and not below
        and home != catalog.main_table
        and not (catalog.holds_events(home) and any(figure.table == home for figure in draft.outputs()) and not denied)
        and catalog.joins.is_below(draft.event_table(home), home)
    ):
        below = {draft.event_table(home)}
    is_new = any(i.text == "新" and words.after(i, ()).table == home for i in words.items)
    below = set() if is_new else below
    acted_on = table_acted_on(catalog, (i.text for i in words.items if i.kind == "verb"))
    below = {acted_on} if acted_on and not below and catalog.joins.is_below(acted_on, home) else below
    deeds = {i.text[0] for i in words.items if i.token.verbal and not i.text.isascii()} - word_list("vague_verbs")
    sells = any(i.text.startswith(tuple(word_list("selling"))) or i.argument == "sold" for i in words.items)
    is_paid = any(i.text in word_list("money_moving") for i in words.items) and not words.all("not")
    outcomes = [i for i in words.all("value") if any(str(v).lower() in word_list("conclusions") for v in i.sense.data)]
    outcomes += [
        i
        for i in words.all("value")
        if i.token.verbal and words.chinese and i.sense.data and stage_of(str(i.sense.data[0])) == "done"
    ]
    named_as = {i.text[:5] for i in words.all("value") if i.text.isascii() and 0 < i.sense.cost < 0.2}
    concluded = {item.table for item in outcomes}
    goes_out = any(item.argument == "verb" and item.text.endswith(" out") for item in words.items)
    options = []
    for table in catalog.tables:
        distance = catalog.joins.distance(home, table)
        cost = -1.2 if table == beside else -0.5 if table in below else 0 if table == home else 0.3 * distance + 0.2
        for place, field in enumerate(catalog.dates(table) if distance < 4 else ()):
            own = {w.stem for w in catalog.table_words[table]} | word_list("first_dates")
            usual = (
                len(field.words) == 1
                or (table == home and place == 0 and catalog.holds_events(home) and not field.column.nulls)
                or (table == home and len(catalog.dates(table)) == 1)
                or any(w.stem in own or w.text in own for w in field.words)
            )
            coarse = (field.role == "year") * (0.2 if table == home else 1)
            sparse = field.column.nulls > 0.02 * catalog.tables[table].rows
            is_done = field.ref.column[0] in deeds and table == home and len(catalog.dates(table)) > 1
            coarse += -1.5 * is_done + 1.0 * _lies_ahead_of(item, field, draft)
            coarse -= 1.7 * (is_paid and table == home and _dates_the_payment(field))
            coarse += 0.3 * (place > 0 and is_a_deadline(field.ref.column))
            is_last = place > 0 and sparse and field is catalog.dates(table)[-1]
            coarse -= 1.45 * (is_last and table in concluded) + 0.45 * (is_last and table in concluded) * (place - 1)
            coarse -= 1.7 * (goes_out and table == home and field.words[-1].text == "out")
            # "Discharges in May" go by the Discharge Date, and not only by the status.
            coarse -= 1.7 * (place > 0 and table == home and field.words[0].text[:5] in named_as)
            is_sale = sells and any(name in field.ref.column.lower() for name in word_list("selling"))
            options.append(
                (cost + (-0.1 if is_sale else 0.45 * place + 0.4 * (not usual) + 0.5 * sparse) + coarse, field.ref)
            )
    if not options:
        return None
    ref = draft.choices.pick(f"date of {beside}", options)
    if len(options) > 1:
        draft.assume("took_date", column=ref.column)
    return ref


def _dates_the_payment(field: Field) -> bool:
    name = field.ref.column.lower()
    return any(word in name for word in word_list("payment_dates")) and not is_a_deadline(name)


def _date_of_purchase(draft: Draft, period: Item) -> Ref | None:
    """2020年买的机器 goes by the machines' own date, whatever else is asked of them."""
    verb, _, thing = [*draft.words.onward(period, 1, ()), EDGE, EDGE, EDGE][:3]
    if verb.argument != "bought" or thing.kind != "table" or draft.catalog.holds_events(thing.table):
        return None
    return next(
        (f.ref for f in draft.catalog.dates(thing.table) if f.ref.column.startswith(("购", "买", "采购"))), None
    )


def _lies_ahead_of(period: Item, dates: Field, draft: Draft) -> bool:
    """Next month is asked of a date that looks ahead, such as that of a wedding, and not of its signing."""
    start = period.sense.data.start if period.kind == "period" else None
    return bool(start and start > draft.today and dates.role == "date" and str(dates.column.maximum) < str(start))


def _acts_in_tables_name(draft: Draft) -> bool:
    """ "Gave" is what happens in a table of gifts."""
    events = draft.catalog.main_table
    return any(i.kind == "filler" and any(s.argument == events for s in i.token.senses) for i in draft.words.items)


def _is_anothers(draft: Draft, column: Item, item: Item) -> bool:
    """In "2025 sales of model year 2022" the named column belongs to the period beside it, and to no other."""
    words = draft.words
    owner = min(words.all("period"), key=lambda period: abs(period.place - column.place), default=item)
    apart = any(other.kind not in _BETWEEN_PERIODS and other is not column for other in words.between(owner, item))
    adjacent = all(other.kind in ("in", "filler", "is") for other in words.between(owner, column))
    return item.kind == "period" and owner is not item and adjacent and apart and not words.all("change", "than")


def _events_of(catalog: Catalog, table: str) -> str:
    """The table that dates a table's rows: its own, or that of the orders which its lines make up."""
    above = [table, *(to.table for key, to in catalog.joins.parent.items() if key.table == table)]
    return next((each for each in above if catalog.holds_events(each)), "")


def _events_beside(draft: Draft, item: Item) -> str:
    """Where the question speaks of several kinds of events, the one that a period stands beside."""
    words = draft.words
    kinds = {
        other: events
        for other in words.all("table", "column", "value")
        if (events := _events_of(draft.catalog, other.table))
    }
    kinds |= {f.first: events for f in draft.figures if (events := _events_of(draft.catalog, f.table))}
    if len(set(kinds.values())) < 2:
        return ""
    ahead, behind = ([other for other in words.onward(item, step, ()) if other in kinds][:1] for step in (1, -1))
    leads = words.chinese or (ahead and all(other.kind == "value" for other in words.between(item, ahead[0])))
    return next((kinds[other] for other in (ahead + behind if leads else behind + ahead)), "")


def with_own_dates(intent: Intent, catalog: Catalog) -> Intent:
    """In "sales and repair costs in 2025" each figure goes by the date of its own table."""
    tables = dict.fromkeys(each.table for each in find((intent.measures, intent.tests), Aggregate))
    periods = [c for c in intent.filters if isinstance(c, During) and catalog.holds_events(c.ref.table)]
    undated = [
        table
        for table in tables
        if catalog.holds_events(table) and not any(catalog.joins.reaches_up(table, p.ref.table) for p in periods)
    ]
    if len(undated) == len(tables):
        return intent
    own = (replace(period, ref=catalog.dates(table)[0].ref) for table in undated for period in periods)
    return replace(intent, filters=tuple(dict.fromkeys((*intent.filters, *own))))
