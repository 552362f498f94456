"""What the Python API gives back: an answer that can be shown, turned into a DataFrame, and saved."""

from typing import TYPE_CHECKING, Any, Self

from sumwise.analyst.caller import Caller
from sumwise.messages import Language
from sumwise.plan import Answer, Status, Table

if TYPE_CHECKING:
    from sumwise.analysis.conversations import Turn


class Result:
    def __init__(self, raw: Answer) -> None:
        self.raw = raw

    @classmethod
    def of_turn(cls, turn: "Turn", conversation_id: str, caller: Caller) -> Self:
        return cls(turn.answer())

    @property
    def status(self) -> Status:
        return self.raw.status

    @property
    def language(self) -> Language:
        return self.raw.language

    @property
    def table(self) -> Table:
        return self.raw.table

    @property
    def thread_id(self) -> str:
        return self.raw.thread_id

    def to_dict(self) -> dict[str, Any]:
        return self.raw.to_dict()
