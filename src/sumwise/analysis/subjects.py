"""What a question is about once its purpose is set aside: its figures, its groups and its conditions."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from sumwise.analysis.context import Context
from sumwise.analysis.words import asking, attaching, has, ordering, pattern, without
from sumwise.messages import language_of, text
from sumwise.query.catalog import Catalog
from sumwise.query.intent import Aggregate, Bucket, Condition, Dimension, Formula, Intent, Measure, Ref, find
from sumwise.query.linking.tokens import WEAK_LINK
from sumwise.query.parsing.sentence import Item
from sumwise.query.understanding import Understanding, linker_for
from sumwise.query.wording import Wording

NAMING_KINDS = ("column", "table", "value", "period", "metric", "term")
_FIGURE_KINDS = ("metric", "count", "money", "units", "howmuch", "verb", "loss", "term", "average_per")
_COUNTED_KINDS = ("table", "rows", "unit", "classifier", "column", "value")
_CONDITION_KINDS = ("value", "period", "number", "quote", "term")
_CENTRES = ("avg", "median")
_UNJOINED_FIGURES = "oddities.unjoined"  # no doubt here: the word that joined them named the purpose
_MOST_GROUPS_WORTH_SHOWING = 40


@dataclass
class Subject:
    catalog: Catalog
    intent: Intent
    items: list[Item]
    unexplained: list[str]
    is_certain: bool = False
    is_complete: bool = False
    doubts: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    lacking: list[str] = field(default_factory=list)  # words for things that the data does not have
    is_composed: bool = False  # the parser made `intent`, perhaps with words left over

    def has(self, *kinds: str) -> bool:
        return any(item.kind in kinds for item in self.items)

    @property
    def figures(self) -> list[Ref]:
        """The number columns that were named, less those named only to choose rows."""
        columns = [item for item in self.items if item.is_number_column]
        # The "size" of "system size" is part of one name, though another table has a size too.
        halves = [b for a, b in pairwise(columns) if _are_one_name(a, b)]
        named = _unique(item.ref for item in columns if item not in halves)
        chosen_by = set(find(self.intent.filters, Ref)) - set(find(self.intent.measures, Ref))
        return [ref for ref in named if ref not in chosen_by] or named

    @property
    def names_figure(self) -> bool:
        ranks_by_concept = any(
            item.is_superlative and (item.argument[:1] not in ("", "@") or item.argument == "@often")
            for item in self.items
        )
        return bool(self.figures) or any(map(self._is_figure, self.items)) or ranks_by_concept or self._counts_rows

    def asks_how_long(self, measure: Measure) -> bool:
        """Whether its "slowest" names no figure, and this one is a length of time."""
        is_days = any(formula.op == "days" for formula in find(measure, Formula))
        lasts = is_days or any(self.catalog[ref].means("duration") is not None for ref in find(measure, Ref))
        return lasts and not self.figures and any(i.is_superlative and i.argument == "duration" for i in self.items)

    def leaves_room_for(self, measure: Measure) -> bool:
        """ "Who sold the most" may be about money or about pieces."""
        if self.asks_how_long(measure):
            return True
        only_sold = all(item.argument == "sold" for item in self.items if self._is_figure(item)) and self.has("verb")
        is_total = isinstance(measure, Aggregate) and measure.function == "sum"
        if not is_total and any(item.argument == "@sold" for item in self.items):
            return False  # a best seller is so by a total, whatever rate came before
        only_paid = all(item.kind in ("verb", "howmuch", "money") for item in self.items if self._is_figure(item))
        is_dear = any(item.is_superlative and item.argument == "price" for item in self.items) and self.has("grain")
        only_paid = only_paid and (self.has("verb") or is_dear) and self._is_money(measure)
        only_paid = only_paid and (is_dear or self._is_money(self.measure))
        return not self.names_figure or ((only_sold or only_paid) and is_total and not self.figures)

    def _is_money(self, measure: Measure) -> bool:
        """Money that changed hands, which a profit is not."""
        fields = [self.catalog[ref] for ref in find(measure, Ref)]
        return len(fields) == 1 and fields[0].role == "money" and fields[0].means("profit") is None

    def _is_figure(self, item: Item) -> bool:
        """多少 counts only where there is something to count."""
        if item.kind == "count" and item.argument == "weak":
            return any(other.kind in _COUNTED_KINDS and other.place > item.place for other in self.items)
        return item.kind in _FIGURE_KINDS

    @property
    def ranks(self) -> bool:
        """Whether it asks for the top or bottom things, and not just for a highest value."""
        names_things = any(item.is_thing for item in self.items) or self.has("grain", "rows", "who")
        return bool(self.intent.limit) and names_things

    @property
    def ranks_or_splits(self) -> bool:
        return self.has("most", "least", "by", "every") and any(i.is_thing or i.kind == "grain" for i in self.items)

    @property
    def _counts_rows(self) -> bool:
        """As in "the month with the most visits", and "visits by month"."""
        intent = self.intent
        counts = [each for each in find(intent.measures, Aggregate) if each.function in ("count", "distinct")]
        if most := next((item for item in self.items if has(ordering.MOST, item.text)), None):
            # What is counted follows "most" in English, and stands before it in Chinese.
            beside = self.items[most.place + 1 :] if most.text.isascii() else self.items[: most.place][::-1]
            nouns = takewhile(
                lambda item: item.kind not in ("in", "by") and not has(ordering.AFTER_A_VERB, item.text), beside
            )
            return bool(counts) and any(item.kind in ("table", "rows") for item in nouns)
        is_split = self.has("share") or (bool(intent.groups) and not intent.limit and self.has("by", "every"))
        return is_split and any(each.table in self.tables and self.catalog.main_table == each.table for each in counts)

    @property
    def only_counts(self) -> bool:
        """Whether it asks how many without saying of what."""
        others = (item for item in self.items if item.kind == "column" and item.sense.ref not in self.groups)
        names = self.has("table", "value", "period", "metric", "term", "most", "least", "money", "verb", "part_of")
        names = names or self.has("loss") or any(i.kind == "aggregate" and i.argument in _CENTRES for i in self.items)
        names = names or any(a.kind == "count" and b.kind == "column" for a, b in pairwise(self.items))
        # 交了多少 asks for an amount, where 有多少 asks for a count.
        names = names or any(has(asking.DID_HOW_MUCH, a.text + b.text) for a, b in pairwise(self.items[-2:]))
        return self.has("count") and not names and not any(_is_meant(item) for item in others)

    @property
    def tables(self) -> list[str]:
        return list(dict.fromkeys(item.table for item in self.items if item.kind == "table"))

    @property
    def groups(self) -> list[Dimension]:
        """What the figures are split by. A column that only names its table's rows splits nothing."""
        named = (item.ref for item in self.items if item.kind == "column" and not item.is_number_column)
        chosen_by = set(find(self.intent.filters, Ref))
        found = self.intent.groups or [ref for ref in _unique(named) if ref not in chosen_by]
        table = self.intent.table
        return [g for g in found if isinstance(g, Bucket) or g.table != table or not self.catalog[g].column.unique]

    @property
    def measure(self) -> Measure:
        """The one that was named, or else the total of the main figure."""
        if self.names_figure and self.intent.measures:
            return self.intent.measures[0]
        figure = next(iter(self.figures), None) or self.main_figure
        if figure is None:
            return Aggregate("count", self.intent.table)
        return Aggregate("sum" if self.catalog[figure].additive else "avg", figure.table, figure)

    @property
    def numbers(self) -> list[Ref]:
        return [field.ref for field in self.catalog.by_table[self.intent.table] if field.numeric]

    @property
    def main_figure(self) -> Ref | None:
        def weight(ref: Ref) -> tuple[bool, bool, bool]:
            field = self.catalog[ref]
            return field.means("revenue") is not None, field.role == "money", field.additive

        return max(self.numbers, key=weight, default=None)

    @property
    def date(self) -> Ref | None:
        named = [ref for ref in find(self.intent, Ref) if self.catalog[ref].role in ("date", "year")]
        return next(iter(named + [field.ref for table in self._near() for field in self.catalog.dates(table)]), None)

    @property
    def categories(self) -> list[Ref]:
        """The columns that the rows could be split by."""
        fields = [field for table in self._near() for field in self.catalog.by_table[table]]
        fixed = set(find(self.intent.filters, Ref))
        return [
            field.ref
            for field in fields
            if field.role in ("category", "name")
            and field.ref not in fixed
            and 1 < field.column.distinct <= _MOST_GROUPS_WORTH_SHOWING
            and not (field.column.unique and field.ref.table == self.intent.table)
        ]

    def _near(self) -> list[str]:
        table, joins = self.intent.table, self.catalog.joins
        reached = [other for other in self.catalog.tables if joins.reaches_up(table, other)]
        return sorted(reached, key=lambda other: joins.distance(table, other))

    def selecting(self, **parts: object) -> Intent:
        """A query over the same rows."""
        intent = self.intent
        return replace(Intent(intent.table, filters=intent.filters, via=intent.via, words=intent.words), **parts)  # type: ignore[arg-type]

    def wording(self, intent: Intent, context: Context) -> Wording:
        return Wording(intent, self.catalog, context.run.language)


def read_subject(about: str, context: Context) -> Subject:
    """It calls no model."""
    if about not in context.subjects:
        context.subjects[about] = _read(about, context)
    subject: Subject = context.subjects[about]
    return subject


def plainly(about: str, context: Context) -> str:
    """A question without the words that only tie it to the request, unless the data has a meaning for them."""
    subject = read_subject(about, context)
    if subject.is_certain:
        return about
    plain = about
    for source, shorter in attaching.IDLE:
        plain = pattern(source).sub(shorter, plain)
    tried = read_subject(plain := without(plain), context)
    loses_a_link = {item.sense.ref for item in subject.items} - {item.sense.ref for item in tried.items} - {None}
    is_clearer = tried.is_certain or len(tried.unexplained) < len(subject.unexplained)
    return plain if plain and is_clearer and not loses_a_link else about


def _read(about: str, context: Context) -> Subject:
    if not any(character.isalnum() for character in about):
        catalog = linker_for(context.vocabulary.schema).catalog
        return Subject(catalog, Intent(catalog.main_table), [], [])
    understanding = Understanding(about, context.vocabulary, context.run, familiar=context.familiar)
    best, catalog, language = understanding.best, understanding.catalog, context.run.language
    items, left = list(best.words.items), list(best.left_over)
    intent = best.intent
    if intent is None:
        left += [item for item in items if item.kind in _CONDITION_KINDS and item not in left]
        tables = [item.table for item in items if item.is_number_column or item.kind == "table"]
        table = tables[0] if tables else catalog.main_table
        intent = Intent(table, filters=tuple(understanding.default_filters(table, set())))
    return Subject(
        catalog,
        intent,
        items,
        [item.token.text for item in left],
        best.is_certain and not understanding.readings.rivals,
        best.is_complete,
        # A doubt without values is about the shape of a query, which the purpose replaces.
        tuple(doubt.render(language) for doubt in best.doubts if doubt.values and doubt.key != _UNJOINED_FIGURES),
        tuple(assumption.render(language) for assumption in best.assumptions if "word" in assumption.values),
        list(best.missing),
        best.intent is not None,
    )


def conditions_in(clause: str, context: Context) -> tuple[Condition, ...]:
    """Those of a clause that does nothing but choose rows, and can be read in only one way. Otherwise none."""
    subject = read_subject(clause, context)
    if not subject.is_composed:  # "the online channel" asks for nothing, and its rows do
        subject = read_subject(text("analysis.rows_of", language_of(clause), scope=clause), context)
    intent = subject.intent
    is_split = set(intent.groups) - set(find(intent.filters, Ref)) or subject.has("by")
    return intent.filters if subject.is_certain and not (intent.tests or intent.limit or is_split) else ()


def _is_meant(column: Item) -> bool:
    """Whether it is more than a verb or a guess."""
    return column.sense.cost <= 0 or (
        column.role == "money" and column.sense.cost < WEAK_LINK and not column.token.verbal
    )


def _are_one_name(first: Item, second: Item) -> bool:
    is_next = second.place == first.place + 1 and second.token.start - first.token.end < 2
    return is_next and first.table != second.table


def _unique(refs: Iterable[Ref]) -> list[Ref]:
    return list(dict.fromkeys(refs))
