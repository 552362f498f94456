"""Routes about the session and the model."""

import asyncio
from collections.abc import AsyncIterator

from fastapi import APIRouter
from starlette.responses import StreamingResponse

from sumwise.analyst import Analyst
from sumwise.server import bodies
from sumwise.server.errors import ForbiddenError
from sumwise.server.gate import EVENT_STREAM
from sumwise.server.replies import Reply, Visitor, server_event
from sumwise.server.service import Visit
from sumwise.server.views import Json

router = APIRouter(prefix="/api", tags=["The server and its model"])

_SECONDS_BETWEEN_LOOKS = 0.25


@router.get("/session")
async def session(visit: Visitor) -> Json:
    """Who you are, and the server's limits."""
    options, longest = visit.service.options, visit.service.analyst.workspace.options.max_question_length
    limits = {"upload_mb": options.upload_mb, "upload_files": options.upload_files, "question_length": longest}
    return {"owner": visit.owner, "limits": limits}


@router.get("/model")
async def model(visit: Visitor) -> Reply:
    """Which model answers, whether it is ready, and whether data leaves the machine."""
    return Reply(visit.start(visit.service.lookups, lambda _: _settled_status(visit)))


@router.get("/model/events", response_class=StreamingResponse, responses={200: {"content": {EVENT_STREAM: {}}}})
async def model_events(visit: Visitor) -> StreamingResponse:
    """The same as `model` events, until the model is ready or has failed."""

    async def changes() -> AsyncIterator[bytes]:
        told, status = None, await asyncio.to_thread(_settled_status, visit)
        while True:
            if status != told:
                yield server_event("model", told := status)
            if status["state"] != "preparing" or visit.service.keeper.is_stopped:
                return
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            status = _status(visit)

    return StreamingResponse(changes(), media_type=EVENT_STREAM, headers={"X-Accel-Buffering": "no"})


@router.post("/model/prepare")
async def prepare_model(visit: Visitor) -> Reply:
    """Try again after a failure."""

    def work(_: Analyst) -> Json:
        visit.service.keeper.try_again()
        return _settled_status(visit)

    return Reply(visit.start(visit.service.lookups, work))


@router.get("/model/choices")
async def model_choices(visit: Visitor) -> Reply:
    """The models that can be chosen. Only on a server without tokens."""
    _require_operator(visit)
    keeper = visit.service.keeper
    return Reply(visit.start(visit.service.lookups, lambda analyst: {"choices": keeper.choices(analyst.new_run())}))


@router.put("/model")
async def choose_model(visit: Visitor, body: bodies.ModelChoice) -> Reply:
    """Use another model, now and after a restart. Only on a server without tokens."""
    _require_operator(visit)

    def work(analyst: Analyst) -> Json:
        with visit.service.questions.held_empty():
            visit.service.keeper.choose(body.model.strip(), analyst.new_run())
        return _settled_status(visit)

    return Reply(visit.start(visit.service.lookups, work, "choose_model", model=body.model))


def _require_operator(visit: Visit) -> None:
    if visit.owner is not None:
        raise ForbiddenError("server.operator_only")


def _status(visit: Visit) -> Json:
    return {**visit.service.keeper.status(visit.language), "can_choose": visit.owner is None}


def _settled_status(visit: Visit) -> Json:
    visit.service.keeper.wait_until_named()
    return _status(visit)
