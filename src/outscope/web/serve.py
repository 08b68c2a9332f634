"""The page of `outscope serve`, and its API."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from typing import Annotated, Any

from fastapi import FastAPI
from pydantic import BaseModel, ConfigDict, Field

from outscope import documents
from outscope.core.errors import ModelError, OutscopeError
from outscope.core.sentence import MAX_CHARACTERS, MAX_WORDS, Sentence
from outscope.pipeline import Pipeline
from outscope.web.schema import Body, Edges, GivenItems, Item, picture, to_items
from outscope.web.server import page_app

__all__ = ["create_app"]

MAX_READINGS = 20
MAX_TEXT = 20_000


class Question(Body):
    text: Annotated[
        str,
        Field(
            max_length=MAX_CHARACTERS,
            pattern=r"\S",
            description=f"One sentence, of at most {MAX_WORDS} words.",
            examples=["A guard stands at every gate."],
        ),
    ]
    items: Annotated[GivenItems | None, Field(description="By default, the tagger's.")] = None
    require: Edges = Field(default=[])
    readings: Annotated[int, Field(ge=0, le=MAX_READINGS)] = 3
    svg: Annotated[bool, Field(description="Whether to draw the ordered items.")] = False


class Pair(BaseModel):
    """For ids a < b, the probabilities that a outscopes b, that b outscopes a, or neither."""

    a: int
    b: int
    wide: float
    narrow: float
    none: float


class Reading(BaseModel):
    model_config = ConfigDict(extra="allow")

    probability: float
    outscopes: Edges
    logic: str
    fol: Annotated[str | None, Field(description="First-order logic, in NLTK's syntax.")]
    paraphrase: str | None


class Analysis(BaseModel):
    """The record of `outscope analyze --format jsonl`."""

    model_config = ConfigDict(extra="allow")

    text: str
    items: list[Item] = []
    outscopes: Edges = []
    pairs: list[Pair] = []
    exact: bool = True
    readings: list[Reading] = []
    no_readings: Annotated[str | None, Field(description="Why there is no reading.")] = None
    abstained: Annotated[str | None, Field(description="Why the model gave no answer.")] = None
    svg: str | None = None


class Text(Body):
    text: Annotated[str, Field(max_length=MAX_TEXT)]


class Sentences(BaseModel):
    sentences: list[str]


def create_app(nlp: Pipeline, *, hosts: Iterable[str] = ()) -> FastAPI:
    """The ASGI app. `hosts` are the names, besides `localhost`, under which it answers."""
    app = page_app("Outscope", "serve.html", hosts)
    parsing = threading.Lock()  # spaCy does not promise that threads can share a parser

    @app.post("/api/analyze", response_model=Analysis, response_model_exclude_unset=True)
    def analyze(question: Question) -> dict[str, Any]:
        """A sentence's items, their scope and its readings, under the orders in `require`."""
        sentence = Sentence(question.text)
        if question.items is not None:
            sentence = Sentence(question.text, to_items(question.text, question.items)).settled()
        analysis = nlp(sentence, require=question.require)
        found: dict[str, Any] = {}
        if question.readings and analysis.abstained is None:
            try:
                with parsing:
                    readings = analysis.readings(question.readings)
                analysis = analysis.following(readings)
                found["readings"] = [reading.to_record() for reading in readings]
            except ModelError:
                raise
            except OutscopeError as error:
                found = {"readings": [], "no_readings": str(error)}
        if question.svg:
            found["svg"] = picture(analysis.sentence)
        return analysis.to_record() | found

    @app.post("/api/sentences")
    def sentences(given: Text) -> Sentences:
        """Split running text into sentences."""
        return Sentences(sentences=[each.text for each in documents.parse(given.text).passages])

    return app
