"""`Analyst.threads`: the conversations, and the checkpoints of their analyses."""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from sumwise.analyst.caller import Caller
from sumwise.analyst.result import Origin, Result
from sumwise.analyst.workspace import Workspace
from sumwise.errors import NotFoundError
from sumwise.messages import shows_its_language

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
        return [Result._of_turn(turn, found.id, self._caller) for turn in turns]

    def result(self, thread: str, turn: int | None = None) -> Result:
        """The latest result, or the one whose number is `turn`, counted from 1."""
        found = self._find(thread)
        return Result._of_turn(self._caller.workspace.conversations.turn(found.id, turn), found.id, self._caller)

    def keep(self, thread: str, kept: bool = True) -> None:
        """Hold a conversation until it is deleted. Otherwise only the most recent are held."""
        self._caller.workspace.conversations.keep(self._find(thread).id, kept)

    def delete(self, thread: str) -> None:
        """Delete a conversation, with the checkpoints and charts of its analyses."""
        erase_thread(self._caller.workspace, self._find(thread).id)

    def state(self, analysis: str) -> dict[str, Any]:
        """The latest checkpoint of an analysis, or of a conversation's latest analysis."""
        from sumwise.analysis import service

        return service.state(find_analysis(self._caller, analysis)[0], self._caller.workspace.settings)

    def history(self, analysis: str) -> Descriptions:
        """The checkpoints of an analysis: at most 50, newest first."""
        from sumwise.analysis import service

        return service.history(find_analysis(self._caller, analysis)[0], self._caller.workspace.settings)

    def _find(self, thread: str) -> "Thread":
        return self._caller.workspace.conversations.get(thread, self._caller.owner)


def find_analysis(caller: Caller, analysis: str) -> tuple[str, Origin]:
    """An analysis by its own id, or the latest one of a conversation."""
    conversations = caller.workspace.conversations
    analyses = conversations.analyses(conversations.get(analysis, caller.owner).id)
    if not analyses:
        raise NotFoundError("analyst.no_analysis", id=analysis)
    analysis_id = analysis if analysis in analyses else next(reversed(analyses))
    return analysis_id, Origin(**analyses[analysis_id])


def as_reply(caller: Caller, thread: str, said: str) -> tuple[str, Caller]:
    """A number picks a choice of the open question back. A mere name or period keeps the thread's language."""
    if shows_its_language(said):
        return said, caller
    latest, number = Threads(caller).result(thread), said.rstrip(".。")
    if number.isdecimal() and len(number) <= 2 and 1 <= int(number) <= len(latest.choices):
        said = said if said in latest.choices else latest.choices[int(number) - 1]
    return said, replace(caller, language=latest.language) if caller.language == "auto" else caller


def erase_thread(workspace: Workspace, thread_id: str) -> None:
    for analysis_id in workspace.conversations.analyses(thread_id):
        from sumwise.analysis import service

        service.delete(analysis_id, workspace.settings)
    workspace.conversations.delete(thread_id)
