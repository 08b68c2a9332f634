"""The shapes of the JSON that the servers read and write, for checking and for the OpenAPI spec."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from outscope.core.errors import InputError
from outscope.core.items import Item as CoreItem
from outscope.core.items import Kind, items_from_spans
from outscope.core.scoping import Scoping
from outscope.core.sentence import MAX_ITEMS, Sentence
from outscope.formats import svg

__all__ = [
    "Body",
    "Edges",
    "GivenItems",
    "Item",
    "Reply",
    "is_contradictory",
    "picture",
    "to_items",
]

_NUMBER = re.compile(r"(?<=>)\d+(?=: )")  # that opens a node's label

Mark = Literal["UNIV", "DIST", "COLL"]
Edges = Annotated[
    list[tuple[int, int]],
    Field(max_length=MAX_ITEMS**2, description="Orders, each as [wide, narrow] item ids."),
]


class Body(BaseModel):
    """A request. A misspelt field is an error, not a silent default."""

    model_config = ConfigDict(extra="forbid")


class Reply(BaseModel):
    """One of the library's own records. It keeps every field, whether the spec has it or not."""

    model_config = ConfigDict(extra="allow")


class GivenItem(BaseModel):
    """An item, by offsets in Unicode code points. Other fields are ignored."""

    start: int
    end: int
    marks: Annotated[
        list[Mark], Field(description="If no item has this field, the model predicts the marks.")
    ] = []


GivenItems = Annotated[list[GivenItem], Field(max_length=MAX_ITEMS)]


class Item(GivenItem):
    """A noun phrase or operator. Ids count from 1, left to right."""

    id: int
    text: str
    kind: Kind


def to_items(text: str, given: GivenItems) -> tuple[CoreItem, ...]:
    items = items_from_spans(text, [(i.start, i.end) for i in given], [i.marks for i in given])
    for item in items:
        if is_contradictory(item):
            raise InputError(
                f"“{item.text}” cannot be taken both one by one (DIST) and only together (COLL)"
            )
    return items


def is_contradictory(item: CoreItem) -> bool:
    return {"DIST", "COLL"} <= set(item.marks)


def picture(sentence: Sentence) -> str:
    """The DAG without the sentence, and without unordered items, which would make it very wide."""
    edges = sentence.scoping.reduction if sentence.scoping else frozenset()
    ids = sorted({item for edge in edges for item in edge})
    places = {item: place for place, item in enumerate(ids, 1)}
    items = tuple(replace(sentence.items[item - 1], id=places[item]) for item in ids)
    scoping = Scoping(len(ids), [(places[wide], places[narrow]) for wide, narrow in edges])
    drawn = svg.draw([Sentence("", items, scoping)])
    return _NUMBER.sub(lambda place: str(ids[int(place[0]) - 1]), drawn)
