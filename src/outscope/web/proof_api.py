"""`/api/prove`: whether something follows from sentences, as the user has settled them."""

from __future__ import annotations

from contextlib import AbstractContextManager
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import Field

from outscope.core.errors import ModelError, OutscopeError
from outscope.documents import Passage
from outscope.pipeline import Pipeline
from outscope.proving import Claim, Settings, decide
from outscope.proving.claims import READINGS
from outscope.web.document_api import MAX_SENTENCES
from outscope.web.said import Said, analysed, check_text
from outscope.web.schema import Body, Reply

__all__ = ["BODY_LIMITS", "routes"]

BODY_LIMITS = {"/api/prove": 10**7}
SECONDS = 10

Outcome = Literal["follows", "contradicts", "unknown", "inconsistent", "consistent"]


class Problem(Body):
    premises: Annotated[list[Said], Field(max_length=MAX_SENTENCES)]
    conclusion: Annotated[
        str | None, Field(description="With none: whether the premises can all hold.")
    ] = None


class Line(Reply):
    line: Annotated[int | None, Field(description="Which premise, from 1; null: the conclusion.")]
    text: str


class Used(Line):
    logic: str


class LeftOut(Line):
    why: str


class Dependence(Used):
    """With this other reading of a sentence, the verdict would be another."""

    verdict: Outcome
    probability: float
    paraphrase: str


class Assumption(Reply):
    name: str
    text: str


class Grounds(Reply):
    used: list[Used]
    assumptions: list[Assumption]


class Verdict(Grounds):
    """The record of `outscope prove --format jsonl`."""

    version: int
    verdict: Outcome
    conclusion: str | None
    logic: Annotated[str | None, Field(description="The conclusion's formula.")]
    depends_on: list[Dependence]
    left_out: list[LeftOut]
    why: str | None
    other_clashes: list[Grounds]
    unchecked: list[Line]
    counter_model: list[str]


def routes(nlp: Pipeline, turn: AbstractContextManager[object]) -> APIRouter:
    router = APIRouter()

    def claim(said: Said, line: int, *, asked: bool = False) -> Claim:
        passage = Passage(said.text, line=line)
        try:
            analysis = analysed(nlp, said)
            with turn:
                return Claim(passage, tuple(analysis.readings(READINGS)), asked=asked)
        except ModelError:
            raise
        except OutscopeError as error:
            return Claim(passage, error=str(error), asked=asked)

    @router.post("/api/prove", response_model=Verdict)
    def prove(problem: Problem) -> dict[str, Any]:
        """Whether the conclusion follows from the premises, under their likeliest readings."""
        conclusion = None
        if problem.conclusion is not None:
            check_text(problem.conclusion)
            conclusion = claim(Said(text=problem.conclusion), 1, asked=True)
        premises = [claim(said, line) for line, said in enumerate(problem.premises, 1)]
        with turn:
            return decide(premises, conclusion, Settings(seconds=SECONDS)).to_record()

    return router
