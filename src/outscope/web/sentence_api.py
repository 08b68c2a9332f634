"""`/api/analyze`: one sentence, under what the user said about it."""

from __future__ import annotations

from contextlib import AbstractContextManager
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from outscope.analysis import Analysis as CoreAnalysis
from outscope.core.errors import ModelError, OutscopeError
from outscope.pipeline import Pipeline
from outscope.web.pins import PinError, impossible_orders, pinned_readings
from outscope.web.said import ChosenOption, Said, analysed
from outscope.web.schema import Edges, Item, Reply, picture

__all__ = ["routes"]

MAX_READINGS = 20


class Question(Said):
    readings: Annotated[int, Field(ge=0, le=MAX_READINGS)] = 3
    svg: Annotated[bool, Field(description="Whether to draw the ordered items.")] = False
    explain: Annotated[bool, Field(description="Whether to add `impossible` and `unmarked`.")] = (
        False
    )


class Pair(BaseModel):
    """For ids a < b, the probabilities that a outscopes b, that b outscopes a, or neither."""

    a: int
    b: int
    wide: float
    narrow: float
    none: float


class Choice(BaseModel):
    """An ambiguity at one word that is no order of items, with each option's probability."""

    kind: str
    start: int
    end: int
    text: str
    votes: dict[str, float]


class TakenOption(ChosenOption):
    end: int


class Reading(Reply):
    probability: float
    outscopes: Edges
    choices: list[TakenOption]
    paraphrase: str
    rewritten: Annotated[bool, Field(description="False for the sentence with a gloss.")]
    question: Annotated[str | None, Field(description="What tells it from its rival.")]
    answer: bool | None
    force: Literal["statement", "requirement", "command", "question"]
    logic: Annotated[str, Field(description="With generalised quantifiers.")]
    latex: str
    fol: Annotated[str | None, Field(description="First-order logic, in NLTK's syntax.")]
    tptp: str | None
    smtlib: str | None
    latex_fol: str | None
    no_fol: Annotated[str | None, Field(description="Why the first-order notations are null.")]
    confidence: Annotated[float, Field(description="How likely the formula is free of faults.")]
    opaque: Annotated[list[str], Field(description="The words that were not analysed.")]
    unmet: Annotated[Edges, Field(description="Its orders that the formula cannot keep.")]


class Analysis(Reply):
    """The record of `outscope analyze --format jsonl`."""

    version: int
    text: str
    items: list[Item] = []
    outscopes: Edges = []
    refs: Annotated[list[tuple[int, int]], Field(description="[pronoun, antecedent] ids.")] = []
    choices: list[Choice] = []
    pairs: list[Pair] = []
    exact: bool = True
    readings: list[Reading] = []
    no_readings: Annotated[str | None, Field(description="Why there is no reading.")] = None
    abstained: Annotated[str | None, Field(description="Why the model gave no answer.")] = None
    svg: str | None = None
    impossible: Annotated[Edges, Field(description="Orders that cannot be required.")] = []
    unmarked: Annotated[
        list[str], Field(description="The tagger's items that the given `items` leave out.")
    ] = []


def routes(nlp: Pipeline, turn: AbstractContextManager[object]) -> APIRouter:
    router = APIRouter()

    @router.post("/api/analyze", response_model=Analysis, response_model_exclude_unset=True)
    def analyze(question: Question) -> dict[str, Any]:
        """A sentence's items, their scope and its readings, under the orders in `require`."""
        analysis = analysed(nlp, question)
        found: dict[str, Any] = {}
        if question.readings and analysis.abstained is None:
            with turn:
                found = _readings(analysis, question)
        if question.svg:
            found["svg"] = picture(analysis.sentence)
        if question.explain and question.items is not None:
            found["unmarked"] = [
                item.text
                for item in nlp(question.text).items
                if not any(own.start < item.end and item.start < own.end for own in question.items)
            ]
        return analysis.to_record() | found

    return router


def _readings(analysis: CoreAnalysis, question: Question) -> dict[str, Any]:
    try:
        readings = pinned_readings(analysis, question.readings)
    except (ModelError, PinError):
        raise
    except OutscopeError as error:
        return {"readings": [], "no_readings": str(error)}
    found: dict[str, Any] = {"readings": [reading.to_record() for reading in readings]}
    if question.explain:
        found["impossible"] = impossible_orders(analysis, readings)
    return found
