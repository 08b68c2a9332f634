from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from outscope.cli.options import DeviceOption, ModelOption
from outscope.cli.serving import LOOPBACK, PortOption, serve

if TYPE_CHECKING:
    from fastapi import FastAPI


def command(
    model: ModelOption = "default",
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen; by default, only this machine.")
    ] = LOOPBACK,
    port: PortOption = 8000,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A host name under which the server also answers."),
    ] = None,
    device: DeviceOption = "cpu",
) -> None:
    """Serve a page for exploring a sentence's readings, and a JSON API."""

    def build() -> FastAPI:
        from outscope import load
        from outscope.web.serve import create_app

        nlp = load(model, device=device)
        nlp("A guard stands at every gate.")  # a model loads on first use, which may fail
        return create_app(nlp, hosts=[host, *(allow_host or ())])

    serve(build, host, port)
