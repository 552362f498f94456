"""Puts the page, the HTTP API and MCP together as one ASGI application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp
from mcp.server.transport_security import TransportSecuritySettings
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Route

from sumwise.analyst import Analyst
from sumwise.errors import InputError, NotFoundError, SumwiseError
from sumwise.server import files
from sumwise.server.access import Access
from sumwise.server.bodies import Failure
from sumwise.server.errors import MethodError, ShapeError, error_response
from sumwise.server.gate import BodyTooLarge, Gate, reportable
from sumwise.server.mcp_tools import create_mcp
from sumwise.server.pages import add_pages
from sumwise.server.routes import conversations, datasets, model, questions, recipes
from sumwise.server.service import Service

_DESCRIPTION = (
    "Questions about spreadsheets and databases. With `Accept: text/event-stream`, a POST replies with `stage` events "
    "and then one `result` or `error` event. Closing the connection cancels the work."
)
_FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Failure, "description": "The request was refused."},
    "5XX": {"model": Failure, "description": "The model, a database or the home folder cannot be used."},
}


def create_app(analyst: Analyst, folder: Path | None = None) -> FastAPI:
    """`folder` is where `POST /analyze` may read."""
    service = Service(analyst, folder and folder.resolve())
    access = Access(service.options.tokens)
    if not access.login_required:
        service.keeper.restore_choice()
    mcp = create_mcp(service)
    # Without sessions, each call is its own request with its own token. The gate checks Host and Origin.
    mcp.streamable_http_app(
        stateless_http=True, transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False)
    )
    sessions = mcp.session_manager

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        files.sweep(service.home)
        service.keeper.start()
        try:
            async with sessions.run():
                yield
        finally:
            await asyncio.to_thread(service.close)

    app = FastAPI(
        title="Sumwise",
        version=version("sumwise"),
        description=_DESCRIPTION,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
        responses=_FAILURES,
        exception_handlers={HTTPException: _refuse, RequestValidationError: _refuse},
    )
    app.state.service = service
    # This only gives /docs its Authorize button. The gate checks the token before any of a body is read.
    bearer = [Depends(HTTPBearer(auto_error=False))] if access.login_required else []
    for routes in (datasets, questions, conversations, recipes, model):
        app.include_router(routes.router, dependencies=bearer)
    app.router.routes += [Route(path, StreamableHTTPASGIApp(sessions)) for path in ("/mcp", "/mcp/")]
    add_pages(app, access.login_required)
    app.add_middleware(Gate, service=service, access=access)
    return app


async def _refuse(request: Request, error: Any) -> Response:
    """Gives the framework's own refusals the one shape."""
    visit = request.scope["visit"]
    response = error_response(reportable(_as_ours(error), visit), visit.language, visit.request_id)
    response.headers.update(getattr(error, "headers", None) or {})
    return response


def _as_ours(error: HTTPException | RequestValidationError) -> SumwiseError:
    if isinstance(error, RequestValidationError):
        return ShapeError.of(error.errors())
    if isinstance(error, BodyTooLarge):
        return error.error
    if error.status_code == 404:
        return NotFoundError("server.no_route")
    if error.status_code == 405:
        return MethodError("server.no_method")
    return InputError("server.bad_request", reason=error.detail)
