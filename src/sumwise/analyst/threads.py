"""`Analyst.threads`: the conversations, and how an answer becomes a turn of one."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from sumwise.analyst.caller import Caller
from sumwise.analyst.result import Result

if TYPE_CHECKING:
    from sumwise.analysis.conversations import Thread

Descriptions = list[dict[str, Any]]
Results = list[Result]


class Threads:
    def __init__(self, caller: Caller) -> None:
        self._caller = caller

    def list(self, dataset_id: str | None = None) -> Descriptions:
        """Each conversation's `id`, `title`, `dataset_id`, `owner`, `kept`, `created`, `updated` and `turns`."""
        found = self._caller.workspace.conversations.threads(self._caller.owner, dataset_id)
        return [asdict(thread) for thread in found]

    def get(self, thread: str) -> dict[str, Any]:
        """One entry of `list`."""
        return asdict(self._find(thread))

    def results(self, thread: str) -> Results:
        """A conversation's results, oldest first."""
        found = self._find(thread)
        turns = self._caller.workspace.conversations.turns(found.id)
        return [Result.of_turn(turn, found.id, self._caller) for turn in turns]

    def result(self, thread: str, turn: int | None = None) -> Result:
        """The latest result, or the one whose number is `turn`, counted from 1."""
        found = self._find(thread)
        return Result.of_turn(self._caller.workspace.conversations.turn(found.id, turn), found.id, self._caller)

    def keep(self, thread: str, kept: bool = True) -> None:
        """Hold a conversation until it is deleted. Otherwise only the most recent are held."""
        self._caller.workspace.conversations.keep(self._find(thread).id, kept)

    def delete(self, thread: str) -> None:
        """Delete a conversation, with the checkpoints and charts of its analyses."""
        workspace, found = self._caller.workspace, self._find(thread)
        for analysis_id in workspace.conversations.analyses(found.id):
            from sumwise.analyst.analyses import delete_analysis

            delete_analysis(analysis_id, workspace.settings)
        workspace.conversations.delete(found.id)

    def _find(self, thread: str) -> "Thread":
        return self._caller.workspace.conversations.get(thread, self._caller.owner)
