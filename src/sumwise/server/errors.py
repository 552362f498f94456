"""The one shape of an error reply, and the status that fits each error."""

import json
from collections.abc import Sequence
from typing import Any, Self

from starlette.responses import Response

from sumwise import errors
from sumwise.analyst.caller import NotOwnerError
from sumwise.errors import SumwiseError
from sumwise.messages import Language


class LoginError(SumwiseError):
    """A request without a valid token."""


class ForbiddenError(SumwiseError):
    """A request from another site, or for something that only the operator may do."""


class MethodError(SumwiseError):
    """A route that exists, but not for this method."""


class ConflictError(SumwiseError):
    """A change that cannot be made while other work is running."""


class ShapeError(SumwiseError):
    """A request whose body or parameters are not what the route takes."""

    @classmethod
    def of(cls, problems: Sequence[Any], *within: str) -> Self:
        """From pydantic's list. The input itself is not quoted."""
        places = (".".join(map(str, (*within, *problem["loc"])))[:80] for problem in problems)
        described = (f"{place}: {problem['msg']}" for place, problem in zip(places, problems[:5], strict=False))
        return cls("server.bad_shape", problems="; ".join(described))


class BusyError(SumwiseError):
    """A full queue."""

    def __init__(self, seconds: int) -> None:
        super().__init__("server.busy", seconds=seconds)
        self.seconds = seconds


_STATUSES: dict[type, int] = {
    errors.InputError: 400,
    errors.QueryError: 400,
    LoginError: 401,
    ForbiddenError: 403,
    NotOwnerError: 403,
    errors.NotFoundError: 404,
    MethodError: 405,
    ConflictError: 409,
    ShapeError: 422,
    errors.LimitError: 422,
    errors.StepError: 422,
    BusyError: 429,
    SumwiseError: 500,
    errors.SourceError: 502,
    errors.ModelError: 503,
    errors.CancelledError: 503,  # a client that is still there to read this was cut off by a shutdown
    errors.StorageError: 507,
}
_AREAS_OF_SIZE_LIMITS = ("server.", "reading.", "datasets.")


def status_of(error: SumwiseError) -> int:
    key = error.message.key
    if isinstance(error, errors.LimitError) and key.startswith(_AREAS_OF_SIZE_LIMITS):
        return 413
    if key.startswith("models."):  # a setting that names no usable model is not the client's mistake
        return 503
    return next(_STATUSES[kind] for kind in type(error).__mro__ if kind in _STATUSES)


def error_body(error: SumwiseError, language: Language, request_id: str) -> dict[str, Any]:
    return {
        "status": "failed",
        "detail": error.render(language),
        "error": {"type": type(error).__name__, "code": error.message.key},
        "request_id": request_id,
    }


def error_response(error: SumwiseError, language: Language, request_id: str) -> Response:
    response = json_response(error_body(error, language, request_id), status_of(error))
    if isinstance(error, BusyError):
        response.headers["Retry-After"] = str(error.seconds)
    if isinstance(error, LoginError):
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def json_bytes(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode(errors="replace")


def json_response(value: Any, status: int = 200) -> Response:
    return Response(json_bytes(value), status, media_type="application/json")
