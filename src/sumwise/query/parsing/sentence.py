"""A question as a row of items, each with one sense, which the parsing steps claim one by one."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from sumwise.query.fields import Field
from sumwise.query.intent import Ref
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense, Token

# Words that two neighbours may have between them.
SOFT = frozenset(
    {"filler", "classifier", "of", "is", "in", "that", "all", "has", "any", "distinct", "overall", "again", "named"}
    | {"verb", "mark"}
)
# Words whose being left over changes nothing.
HARMLESS = SOFT | {"and", "or", "which", "howmuch", "list", "apart", "among", "both", "merge", "rows", "units", "to"}
TIGHT = frozenset({"classifier"})


@dataclass(eq=False)
class Item:
    place: int
    token: Token
    sense: Sense
    field: Field | None
    used: bool = False
    asks: bool = False  # it stands for "who"
    qualifies: "Item | None" = None  # "invoice" in "invoice amount"

    @property
    def kind(self) -> str:
        return self.sense.kind

    @property
    def argument(self) -> str:
        return self.sense.argument

    @property
    def text(self) -> str:
        return self.token.text.lower()

    @property
    def ref(self) -> Ref:
        assert self.sense.ref
        return self.sense.ref

    @property
    def table(self) -> str:
        return self.sense.ref.table if self.sense.ref else self.argument

    @property
    def role(self) -> str:
        return self.field.role if self.field and self.kind == "column" else ""

    @property
    def is_number_column(self) -> bool:
        return self.kind == "column" and bool(self.field and self.field.numeric)

    @property
    def is_thing(self) -> bool:
        """A table or a column that is no figure: something to list, count or group by."""
        return self.kind == "table" or (self.kind == "column" and not self.is_number_column)

    @property
    def names_event(self) -> bool:
        """Whether it is the "pickup" of a pickup date, and so about the rows rather than about their dates."""
        timely = any(word in self.text for word in word_list("date_words"))
        return self.role == "date" and not timely and (self.sense.cost > 0 or self.token.verbal)

    @property
    def is_superlative(self) -> bool:
        return self.kind in ("most", "least")

    @property
    def ends_clause(self) -> bool:
        return self.kind == "mark" and bool(self.argument)


# Stands beyond either end of a clause, so that a neighbour can always be asked what it is.
EDGE = Item(-1, Token(0, 0, "", ()), Sense("edge"), None, used=True)


@dataclass
class Sentence:
    items: list[Item]
    chinese: bool

    def all(self, *kinds: str) -> list[Item]:
        return [item for item in self.items if item.kind in kinds]

    def free(self, *kinds: str) -> Iterator[Item]:
        return (item for item in self.items if item.kind in kinds and not item.used)

    def tagged(self, kind: str, argument: str) -> list[Item]:
        return [item for item in self.all(kind) if item.argument == argument]

    def onward(self, item: Item, step: int, skip: Collection[str] = SOFT) -> Iterator[Item]:
        """The items from beside `item` to the end of its clause."""
        place = item.place + step
        while item is not EDGE and 0 <= place < len(self.items) and not self.items[place].ends_clause:
            if self.items[place].kind not in skip:
                yield self.items[place]
            place += step

    def after(self, item: Item, skip: Collection[str] = SOFT) -> Item:
        return next(self.onward(item, 1, skip), EDGE)

    def before(self, item: Item, skip: Collection[str] = SOFT) -> Item:
        return next(self.onward(item, -1, skip), EDGE)

    def is_asked(self, item: Item) -> bool:
        """Whether it follows "which", or is a "who"."""
        asker = self.before(item)
        acts = any(other.text in ("did", "do", "does", "a", "an") for other in self.between(asker, item))
        return item.asks or (asker.kind == "which" and not acts)

    def between(self, first: Item, last: Item) -> list[Item]:
        low, high = sorted((first.place, last.place))
        return self.items[low + 1 : high]


def claim(*items: Item) -> None:
    for item in items:
        item.used = True
