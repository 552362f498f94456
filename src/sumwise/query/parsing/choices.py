"""The places where a question can be read in more than one way, so that each other way can be tried."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

Value = TypeVar("Value")


@dataclass(frozen=True)
class Decision:
    key: str
    costs: tuple[float, ...]  # of its options, cheapest first
    taken: int


@dataclass
class Choices:
    forced: dict[str, int] = field(default_factory=dict)
    decisions: dict[str, Decision] = field(default_factory=dict)

    def pick(self, key: str, options: Sequence[tuple[float, Value]]) -> Value:
        """The cheapest option, unless this run was told to try another."""
        ranked = sorted(options, key=lambda option: round(option[0], 6))
        taken = min(self.forced.get(key, 0), len(ranked) - 1)
        self.decisions[key] = Decision(key, tuple(cost for cost, _ in ranked), taken)
        return ranked[taken][1]

    @property
    def cost(self) -> float:
        return sum(d.costs[d.taken] - d.costs[0] for d in self.decisions.values())
