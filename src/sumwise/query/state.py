"""What an answer leaves behind for follow-ups and confirmation. Threads and confirmed answers store it."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from sumwise.errors import InputError
from sumwise.query.catalog import Catalog
from sumwise.query.intent import Intent, Ref, decode, encode, find

VERSION = 1


@dataclass(frozen=True)
class State:
    question: str  # of a follow-up: after the questions that it builds on
    today: date
    sql: str = ""
    intent: Intent | None = None
    offered: tuple[tuple[str, Intent], ...] = ()  # the choices of a question back
    doubts: tuple[str, ...] = ()  # about its reading, which a follow-up builds on

    def to_dict(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "question": self.question,
            "today": self.today.isoformat(),
            "sql": self.sql,
            "intent": encode(self.intent),
            "offered": encode(self.offered),
            "doubts": list(self.doubts),
        }

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "State":
        if stored["version"] > VERSION:
            raise InputError("query.newer_state")
        today = date.fromisoformat(stored["today"])
        intent, offered, doubts = decode([stored["intent"], stored["offered"], stored.get("doubts", [])])
        return cls(stored["question"], today, stored["sql"], intent, offered, doubts)

    def fits(self, catalog: Catalog) -> bool:
        """Whether the data still has every table and column that it names."""
        parts = (self.intent, self.offered)
        known = all(intent.table in catalog.tables for intent in find(parts, Intent))
        return known and all(ref in catalog.fields for ref in find(parts, Ref))

    def followed_by(self, question: str) -> str:
        return f"{self.question} → {question}"[-2000:]
