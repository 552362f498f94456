"""Answers an HTTP request with the outcome of a job: at its end, or as server-sent events along the way."""

import asyncio
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import Depends, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from sumwise.server.errors import error_body, json_bytes, json_response, status_of
from sumwise.server.gate import EVENT_STREAM, reportable
from sumwise.server.jobs import Job
from sumwise.server.service import Visit

_SECONDS_BETWEEN_HEARTBEATS = 15


async def _visit_of(request: Request) -> Visit:
    visit: Visit = request.scope["visit"]
    return visit


Visitor = Annotated[Visit, Depends(_visit_of)]


def server_event(name: str, value: Any) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), json_bytes(value))


class Reply(Response):
    """The job gives a JSON object, or a response of its own. It is cancelled if the client leaves."""

    def __init__(self, job: Job) -> None:
        super().__init__()
        self._job = job

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        job = self._job
        watcher = asyncio.create_task(self._stop_when_gone(receive))
        try:
            if scope["visit"].wants_events:
                await self._stream(scope["visit"], send)
                return
            while await job.next_event():
                pass
            if watcher.done():
                return
        finally:
            watcher.cancel()
            job.stop()
        outcome = job.result()
        await (outcome if isinstance(outcome, Response) else json_response(outcome))(scope, receive, send)

    async def _stop_when_gone(self, receive: Receive) -> None:
        try:
            while (await receive())["type"] != "http.disconnect":
                pass
        finally:
            self._job.stop()

    async def _stream(self, visit: Visit, send: Send) -> None:
        async def write(body: bytes, more: bool = True) -> None:
            await send({"type": "http.response.body", "body": body, "more_body": more})

        headers = [(b"content-type", f"{EVENT_STREAM}; charset=utf-8".encode()), (b"x-accel-buffering", b"no")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        while True:
            try:
                async with asyncio.timeout(_SECONDS_BETWEEN_HEARTBEATS):
                    event = await self._job.next_event()
            except TimeoutError:
                await write(b": working\n\n")  # proxies close a connection that stays silent
                continue
            if event is None:
                break
            await write(server_event("stage", asdict(event)))
        try:
            last = server_event("result", self._job.result())
        except Exception as error:
            failure = reportable(error, visit)
            body = error_body(failure, visit.language, visit.request_id)
            last = server_event("error", {**body, "http_status": status_of(failure)})
        await write(last, more=False)
