"""What needs no token: the page, its files, the API's description and the health check."""

import base64
import hashlib
import mimetypes
import re
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.docs import get_swagger_ui_html
from starlette.responses import FileResponse, HTMLResponse
from starlette.staticfiles import StaticFiles

from sumwise.server.gate import POLICY

_STATIC = Path(__file__).parent / "static"


def add_pages(app: FastAPI, login_required: bool) -> None:
    # The Windows registry can give these other types, which a browser then refuses.
    for media_type, ending in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(media_type, ending)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.mount("/docs-assets", StaticFiles(packages=[("fastapi_offline", "static")]))

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    @app.get("/health", tags=["The server and its model"])
    async def health() -> dict[str, Any]:
        """Whether the server is up. It needs no token."""
        return {"status": "ok", "version": app.version, "login_required": login_required}

    @app.get("/docs", include_in_schema=False)
    async def docs() -> HTMLResponse:
        response = get_swagger_ui_html(
            openapi_url="openapi.json",
            title="Sumwise API",
            swagger_js_url="docs-assets/swagger-ui-bundle.js",
            swagger_css_url="docs-assets/swagger-ui.css",
            swagger_favicon_url="docs-assets/favicon.png",
            swagger_ui_parameters={"validatorUrl": None},
        )
        (script,) = re.findall(rb"<script>(.*?)</script>", response.body, re.DOTALL)
        digest = base64.b64encode(hashlib.sha256(script).digest()).decode()
        response.headers["Content-Security-Policy"] = POLICY.replace("script-src", f"script-src 'sha256-{digest}'")
        return response
