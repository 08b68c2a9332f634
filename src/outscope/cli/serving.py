"""Starting a web server from the command line."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from outscope.cli.options import note
from outscope.core.errors import import_extra

if TYPE_CHECKING:
    from fastapi import FastAPI

__all__ = ["LOOPBACK", "PortOption", "serve"]

LOOPBACK = "127.0.0.1"

PortOption = Annotated[
    int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
]


def serve(build: Callable[[], FastAPI], host: str, port: int) -> None:
    """Take the port, build the app, say where it is, and serve until Ctrl-C."""
    import ipaddress

    import_extra("fastapi", "web")
    import_extra("uvicorn", "web")
    from outscope.web import server

    with server.listen(host, port) as listener:
        app = build()  # last, as it may make a store
        if not ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
            note("Warning: there is no login, so anyone who can reach this address can use it.")
        note(f"Open {server.address(listener)} in a browser. Ctrl-C stops the server.")
        server.run(app, listener)
