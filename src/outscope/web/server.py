"""What both pages stand on: the app with its guard, errors and static files, and the server."""

from __future__ import annotations

import socket
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from outscope import __version__
from outscope.core.errors import LimitError, ModelError, OutscopeError
from outscope.web.guard import Guard

__all__ = ["address", "listen", "page_app", "run"]

_STATIC = Path(__file__).parent / "static"
_FAULTS = {
    "missing": "is missing",
    "extra_forbidden": "is no field of this request",
    "string_too_long": "may have {max_length} characters at most",
    "too_long": "may have {max_length} entries at most",
    "string_unicode": "is not Unicode text",
}


class Failure(BaseModel):
    error: str


def page_app(
    title: str, page: str, hosts: Iterable[str] = (), limits: Mapping[str, int] | None = None
) -> FastAPI:
    """An app that serves one static page at `/`, and gives every error as `{"error": ...}`."""
    refusals = {
        403: "The request came from another origin, or under an unknown host name.",
        413: "The body, the document or the sentence is past a limit.",
        422: "The request is malformed, or asks for an order that cannot hold.",
    }
    app = FastAPI(
        title=title,
        version=__version__,
        docs_url=None,  # both viewers load their scripts from elsewhere
        redoc_url=None,
        responses={code: {"model": Failure, "description": why} for code, why in refusals.items()},
        generate_unique_id_function=lambda route: route.name,
    )
    app.add_middleware(Guard, hosts=hosts, limits=limits or {})
    app.mount("/static", StaticFiles(directory=_STATIC))

    @app.get("/", include_in_schema=False)
    async def index() -> FileResponse:
        return FileResponse(_STATIC / page)

    @app.exception_handler(OutscopeError)
    async def refused(_: Request, error: OutscopeError) -> JSONResponse:
        status = (
            413 if isinstance(error, LimitError) else 503 if isinstance(error, ModelError) else 422
        )
        return JSONResponse({"error": str(error)}, status)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        return JSONResponse({"error": _plainly(first)}, 413 if "too_long" in first["type"] else 422)

    @app.exception_handler(HTTPException)
    async def failed(_: Request, error: HTTPException) -> JSONResponse:
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)

    return app


def _plainly(fault: Mapping[str, Any]) -> str:
    """One of Pydantic's errors as a sentence about the field."""
    field = ".".join(map(str, fault["loc"][1:]))
    if not field or fault["type"] == "json_invalid":
        return "the body must be a JSON object, sent as application/json"
    if fault["type"] in _FAULTS:
        return f"{field[:60]!a} {_FAULTS[fault['type']].format_map(fault.get('ctx', {}))}"
    return f"{field[:60]!a} {fault['msg'].removeprefix('Input ')}"


def listen(host: str, port: int) -> socket.socket:
    """Take the port before any slow loading, so that a clash shows at once. 0 is any free one."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise OutscopeError(
            f"cannot listen on {host}, port {port}: {reason}. --port 0 takes any free port"
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # its connections inherit this
    return listener


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def run(app: FastAPI, listener: socket.socket) -> None:
    """Serve until interrupted."""
    config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=5)
    uvicorn.Server(config).run([listener])
