"""Routes that list and delete conversations, and that build on one of their turns."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from starlette.responses import FileResponse, Response
from starlette.types import Receive, Scope, Send

from sumwise.analyst import Analyst, Result
from sumwise.server import behind, bodies, files
from sumwise.server.jobs import Lane
from sumwise.server.replies import Reply, Visitor
from sumwise.server.service import Visit
from sumwise.server.views import Json

router = APIRouter(prefix="/api/conversations", tags=["Conversations"])

Format = Literal["xlsx", "csv", "png", "svg", "html", "md", "ipynb", "json"]

_TURN = "/{conversation_id}/turns/{turn}"
_MEDIA_TYPES: dict[Format, str] = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
    "png": "image/png",
    "svg": "image/svg+xml",
    "html": "text/html",
    "md": "text/markdown",
    "ipynb": "application/x-ipynb+json",
    "json": "application/json",
}
_LONGEST_TITLE = 60


@router.get("")
async def list_conversations(visit: Visitor, dataset_id: str | None = None, kept: bool = False) -> Reply:
    """Your conversations, newest first."""

    def work(analyst: Analyst) -> Json:
        return {"conversations": [each for each in analyst.threads.list(dataset_id) if each["kept"] or not kept]}

    return Reply(visit.start(visit.service.lookups, work))


@router.get("/{conversation_id}")
async def conversation(visit: Visitor, conversation_id: str) -> Reply:
    """A conversation with its results, oldest first."""

    def work(analyst: Analyst) -> Json:
        results = [result.to_dict() for result in analyst.threads.results(conversation_id)]
        return {**analyst.threads.get(conversation_id), "results": results}

    return Reply(visit.start(visit.service.lookups, work))


@router.delete("/{conversation_id}")
async def delete_conversation(visit: Visitor, conversation_id: str) -> Reply:
    """Delete a conversation, with the checkpoints and charts of its analyses."""

    def work(analyst: Analyst) -> Json:
        analyst.threads.delete(conversation_id)
        return {"deleted": conversation_id}

    return Reply(visit.start(visit.service.queries, work, "delete_conversation", thread_id=conversation_id))


@router.post(f"{_TURN}/revise")
async def revise(visit: Visitor, conversation_id: str, turn: int, body: bodies.Revision) -> Reply:
    """Change one part of how the question was understood; a `value` of null removes it."""

    def work(analyst: Analyst, result: Result) -> Result:
        return analyst.revise(result, body.facet_id, body.value)

    return _on_turn(visit, visit.service.queries, conversation_id, turn, work, "revise")


@router.post(f"{_TURN}/rows")
async def rows_behind(visit: Visitor, conversation_id: str, turn: int, body: bodies.Point) -> Reply:
    """The rows behind one bar or point."""

    def work(analyst: Analyst, result: Result) -> Result:
        return behind.rows_behind(analyst, result, body.point, body.step)

    return _on_turn(visit, visit.service.queries, conversation_id, turn, work, "rows")


@router.post(f"{_TURN}/confirm")
async def confirm(visit: Visitor, conversation_id: str, turn: int) -> Reply:
    """Remember that the answer is right."""

    def work(analyst: Analyst, result: Result) -> Json:
        analyst.confirm(result)
        return {"confirmed": True}

    return _on_turn(visit, visit.service.queries, conversation_id, turn, work, "confirm")


@router.get(f"{_TURN}/download")
async def download(
    visit: Visitor,
    conversation_id: str,
    turn: int,
    format: Format = "xlsx",
    step: Annotated[int | None, Query(ge=1)] = None,
) -> Reply:
    """The complete table, the chart, the report, a notebook or a recipe."""

    def work(_: Analyst, result: Result) -> Response:
        with ExitStack() as cleanup:
            folder = cleanup.enter_context(files.scratch_folder(visit.service.home))
            path = result.save(folder / f"download.{format}", step=step)
            name = files.safe_name(result.raw.question[:_LONGEST_TITLE].rstrip("?？。") or "sumwise", path.suffix)
            response = _Download(path, media_type=_MEDIA_TYPES[format], filename=name)
            response.cleanup = cleanup.pop_all()
            return response

    return _on_turn(visit, visit.service.files, conversation_id, turn, work, "download", format=format)


class _Download(FileResponse):
    cleanup: ExitStack

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self.cleanup:
            await super().__call__(scope, receive, send)


def _on_turn(
    visit: Visit,
    lane: Lane,
    conversation_id: str,
    turn: int,
    work: Callable[[Analyst, Result], Any],
    action: str,
    **audited: Any,
) -> Reply:
    def on_result(analyst: Analyst) -> Any:
        return work(analyst, analyst.threads.result(conversation_id, turn))

    return Reply(visit.start(lane, on_result, action, thread_id=conversation_id, turn=turn, **audited))
