"""The page of `outscope serve`, and its API."""

from __future__ import annotations

import threading
from collections.abc import Iterable

from fastapi import FastAPI

from outscope.pipeline import Pipeline
from outscope.web import document_api, proof_api, sentence_api
from outscope.web.server import page_app

__all__ = ["create_app"]


def create_app(nlp: Pipeline, *, hosts: Iterable[str] = ()) -> FastAPI:
    """The ASGI app. `hosts` are the names, besides `localhost`, under which it answers."""
    limits = document_api.BODY_LIMITS | proof_api.BODY_LIMITS
    app = page_app("Outscope", "serve.html", hosts, limits)
    turn = threading.Lock()  # for readings and proofs: threads cannot share Z3
    for api in (sentence_api, document_api, proof_api):
        app.include_router(api.routes(nlp, turn))
    return app
