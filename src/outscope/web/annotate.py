"""The page of `outscope annotate`, and its API."""

from __future__ import annotations

from dataclasses import asdict, replace
from typing import Annotated, Any

from fastapi import FastAPI
from pydantic import Field

from outscope.core.scoping import Scoping, parse_edges
from outscope.core.sentence import Sentence
from outscope.pipeline import Pipeline
from outscope.web.schema import Body, Edges, GivenItems, is_contradictory, picture, to_items
from outscope.web.server import page_app
from outscope.workbench.annotation.asking import suggest
from outscope.workbench.annotation.judgments import (
    INVALID,
    Judgment,
    annotator_name,
    checked_answer,
)
from outscope.workbench.annotation.picking import pairs_to_ask
from outscope.workbench.annotation.questions import options, plain_question, technical_question
from outscope.workbench.annotation.store import Store

__all__ = ["create_app"]

_Short = Annotated[str, Field(max_length=200)]
_Order = Annotated[str, Field(max_length=8000)]


class Person(Body):
    annotator: _Short


class Marked(Body):
    """A sentence of the store, with the items as the annotator has them."""

    key: _Short
    items: GivenItems


class Answer(Person, Marked):
    answer: Annotated[_Order | None, Field(description="null skips the sentence.")]
    suggestion: Annotated[_Order | None, Field(description="The one that was shown.")] = None


class Draft(Marked):
    outscopes: Edges


class Pair(Marked):
    a: int
    b: int


def create_app(store: Store, suggester: Pipeline | None = None) -> FastAPI:
    """The ASGI app. With a `suggester`, its answers are shown and recorded."""
    app = page_app("Outscope annotation", "annotate.html")

    def marked(given: Marked) -> Sentence:
        shown = store.sentence(given.key)
        items = to_items(shown.text, given.items)
        if [item.span for item in items] == [item.span for item in shown.items]:
            return replace(shown, items=items)
        return Sentence(shown.text, items)

    def assignment(annotator: str, undone: Judgment | None = None) -> dict[str, Any]:
        key = store.assign(annotator)
        record = {"task": store.task, "annotator": annotator, "key": key}
        progress = {"progress": store.progress(annotator)._asdict()}
        if key is None:
            return record | progress
        shown = store.sentence(key)
        suggestion = suggest(suggester, store.task, shown) if suggester else None
        if undone:
            shown, suggestion = Sentence(shown.text, undone.items), undone.suggestion
        start = undone.answer if undone else suggestion
        drawn = store.task == "dag" and start not in (None, INVALID)
        return {
            **record,
            **progress,
            "text": shown.text,
            "items": [
                asdict(replace(item, marks=()) if is_contradictory(item) else item)
                for item in shown.items
            ],
            "suggestion": suggestion,
            "undone": undone.answer if undone else None,
            "outscopes": parse_edges(start or "") if drawn else [],
        }

    @app.post("/api/next")
    def next_sentence(person: Person) -> dict[str, Any]:
        """The sentence that this annotator should judge now. `key` is null if there is none."""
        return assignment(annotator_name(person.annotator))

    @app.post("/api/answer")
    def answer(given: Answer) -> dict[str, Any]:
        """Put an answer on disk, and then give the next sentence."""
        annotator, items = annotator_name(given.annotator), marked(given).items
        if given.answer is None:
            store.skip(given.key, annotator)
        else:
            said = checked_answer(store.task, given.answer, len(items))
            store.record([Judgment(given.key, annotator, said, items, given.suggestion)])
        return assignment(annotator)

    @app.post("/api/undo")
    def undo(person: Person) -> dict[str, Any]:
        """Take back the last answer, and give its sentence again. `undone` is that answer."""
        annotator = annotator_name(person.annotator)
        return assignment(annotator, store.undo(annotator))

    @app.post("/api/draw")
    def draw(draft: Draft) -> dict[str, Any]:
        """Check and draw an order. One with a cycle is refused."""
        sentence = marked(draft)
        scoping = Scoping(len(sentence.items), draft.outscopes)
        return {
            "items": [asdict(item) for item in sentence.items],
            "order": str(scoping),
            "outscopes": sorted(scoping.closure),
            "pairs": pairs_to_ask(sentence),
            "svg": picture(replace(sentence, scoping=scoping)),
        }

    @app.post("/api/question")
    def question(pair: Pair) -> dict[str, Any] | None:
        """The question about a pair, and its answers. Only a DAG asks one that is not plain."""
        sentence = marked(pair)
        a, b = sorted((pair.a, pair.b))
        Scoping(len(sentence.items), [(a, b)])  # refuses an unknown item
        asked = plain_question(sentence, a, b)
        if asked is None and store.task != "dag":
            return None
        asked = asked or technical_question(sentence, a, b)
        offered = [option._asdict() for option in options(store.task, asked)]
        return {"a": a, "b": b, "question": asked.text, "options": offered}

    return app
