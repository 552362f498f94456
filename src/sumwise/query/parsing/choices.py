"""The places where a question can be read in more than one way, so that each other way can be tried."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from sumwise.query.intent import Ref
from sumwise.query.linking.tokens import Sense

Value = TypeVar("Value")
_FAMILIAR, _NEAR_THE_FAMILIAR = 0.45, 0.15


@dataclass(frozen=True)
class Decision:
    key: str
    costs: tuple[float, ...]  # of its options, cheapest first
    taken: int


@dataclass
class Choices:
    forced: dict[str, int] = field(default_factory=dict)
    familiar: frozenset[Ref] = frozenset()  # what the request speaks of elsewhere; a table has no column
    decisions: dict[str, Decision] = field(default_factory=dict)

    def pick(self, key: str, options: Sequence[tuple[float, Value]]) -> Value:
        """The cheapest option, unless this run was told to try another."""
        ranked = sorted(options, key=lambda option: round(option[0], 6))
        best = ranked[0][1]
        is_spelt = isinstance(best, Sense) and best.literal and best.cost <= 0
        if self.familiar and _named_by(best) and not is_spelt and not key.startswith("date"):
            ranked = sorted(
                ((cost - self._discount(each), each) for cost, each in ranked), key=lambda o: round(o[0], 6)
            )
        taken = min(self.forced.get(key, 0), len(ranked) - 1)
        self.decisions[key] = Decision(key, tuple(cost for cost, _ in ranked), taken)
        return ranked[taken][1]

    @property
    def cost(self) -> float:
        return sum(d.costs[d.taken] - d.costs[0] for d in self.decisions.values())

    def _discount(self, option: object) -> float:
        """A loose word more likely means what was just spoken of, or else something in the same table."""
        if (named := _named_by(option)) is None:
            return 0
        is_near = named.column and any(ref.table == named.table and ref.column for ref in self.familiar)
        return _FAMILIAR if named in self.familiar else _NEAR_THE_FAMILIAR if is_near else 0


def _named_by(option: object) -> Ref | None:
    if isinstance(option, Sense):
        return Ref(option.argument, "") if option.kind == "table" else option.ref if option.kind == "column" else None
    return option if isinstance(option, Ref) else None
