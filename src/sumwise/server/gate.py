"""What every request passes through: an id, the access checks, a size limit, security headers and a log line."""

import re
import time

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sumwise.errors import LimitError, SumwiseError
from sumwise.messages import Language
from sumwise.server.access import Access
from sumwise.server.errors import error_response
from sumwise.server.logs import log, log_bug
from sumwise.server.service import Service, Visit

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
BODY_MB, PASTE_MB = 4, 32
EVENT_STREAM = "text/event-stream"

_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_PUBLIC = re.compile(r"/(health|docs|openapi\.json|static/.*|docs-assets/.*)?")
_UPLOAD = re.compile(r"/api/datasets/(upload|[^/]+/files)")
_CLIENT_LEFT = 499


class BodyTooLarge(HTTPException):
    """FastAPI would report any other exception that is raised while it reads a body as a parsing error."""

    def __init__(self, megabytes: int) -> None:
        super().__init__(413)
        self.error = LimitError("server.too_large", megabytes=megabytes)


class Gate:
    def __init__(self, app: ASGIApp, service: Service, access: Access) -> None:
        self._app, self._service, self._access = app, service, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started, headers, status = time.perf_counter(), Headers(scope=scope), None
        is_public = bool(_PUBLIC.fullmatch(scope["path"]))
        wants_events = scope["method"] == "POST" and EVENT_STREAM in headers.get("accept", "")
        visit = scope["visit"] = Visit(self._service, _language(headers), wants_events=wants_events)

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, outgoing = message["status"], MutableHeaders(scope=message)
                caching = "no-cache" if is_public else "no-store"
                for name, value in {**_HEADERS, "Cache-Control": caching, "X-Request-ID": visit.request_id}.items():
                    outgoing.setdefault(name, value)
            await send(message)

        try:
            self._access.check_site(headers)
            if not is_public:
                visit.owner = self._access.owner(headers)
            await self._app(scope, _limited(receive, headers, self._megabytes(scope["path"])), send_with_headers)
        except Exception as error:
            refusal = reportable(error, visit)
            if status is None:
                await error_response(refusal, visit.language, visit.request_id)(scope, receive, send_with_headers)
        finally:
            log(
                "request",
                request_id=visit.request_id,
                owner=visit.owner,
                method=scope["method"],
                path=scope["path"][:200],
                status=status or _CLIENT_LEFT,
                error=visit.error_code or None,
                ms=round((time.perf_counter() - started) * 1000, 1),
            )

    def _megabytes(self, path: str) -> int:
        most = self._service.options.upload_mb
        return most if _UPLOAD.fullmatch(path) else min(most, PASTE_MB) if path == "/api/datasets/paste" else BODY_MB


def reportable(error: Exception, visit: Visit) -> SumwiseError:
    """The error as the client may see it. A bug is logged, and shows nothing of itself."""
    if not isinstance(error, SumwiseError):
        log_bug(error, visit.request_id)
        error = SumwiseError("server.bug")
    visit.error_code = error.message.key
    return error


def _limited(receive: Receive, headers: Headers, megabytes: int) -> Receive:
    room = megabytes << 20
    if int(headers.get("content-length", 0)) > room:
        raise BodyTooLarge(megabytes).error

    async def receive_within_limit() -> Message:
        nonlocal room
        message = await receive()
        room -= len(message.get("body", b""))
        if room < 0:
            raise BodyTooLarge(megabytes)
        return message

    return receive_within_limit


def _language(headers: Headers) -> Language:
    """Clients list their languages best first."""
    first = re.search(r"(?:^|,)\s*(zh|en)\b", headers.get("accept-language", "").lower())
    return "zh" if first and first[1] == "zh" else "en"
