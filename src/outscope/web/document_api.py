"""The routes for a whole document: reading it, linting it, and putting rewrites into it."""

from __future__ import annotations

from contextlib import AbstractContextManager
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from outscope import documents, lint
from outscope.core.errors import InputError, LimitError, OutscopeError
from outscope.core.sentence import MAX_CHARACTERS
from outscope.documents.rewording import EDITABLE, reword
from outscope.pipeline import Pipeline
from outscope.web.said import check_text
from outscope.web.schema import Body, Reply

__all__ = ["BODY_LIMITS", "MAX_SENTENCES", "routes"]

MAX_TEXT = 20_000
MAX_SENTENCES = 2000
MAX_SOURCE = 1_000_000
MAX_LINTED = 50

BODY_LIMITS = {"/api/document": 20 * 10**6, "/api/lint": 10**6, "/api/clarified": 10**7}

_BYTES = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_Name = Annotated[str, Field(max_length=255)]


class Text(Body):
    text: Annotated[str, Field(max_length=MAX_TEXT)]


class Sentences(BaseModel):
    sentences: list[str]


class HowToRead(Body):
    name: Annotated[_Name, Field(description="Its suffix gives the format.")] = "text"
    format: Annotated[_Name | None, Field(description=", ".join(documents.FORMATS))] = None
    column: Annotated[_Name | None, Field(description="The header to read in a table.")] = None
    lines: Annotated[bool, Field(description="Whether each line is one sentence.")] = False


class Passage(BaseModel):
    text: str
    place: Annotated[str, Field(examples=["line 3", "page 2", "cell B4"])]
    ignored: Annotated[bool, Field(description="Whether an `outscope: ignore` covers it.")]
    refused: Annotated[str | None, Field(description="Why it cannot be analysed.")]


class Document(BaseModel):
    name: str
    format: str
    sentences: list[Passage]
    notes: Annotated[list[str], Field(description="What may hold prose, and was not read.")]
    source: Annotated[str | None, Field(description="Its text, if it can take rewrites.")]


class ToLint(Body):
    sentences: Annotated[list[str], Field(max_length=MAX_LINTED)]


class Rewrite(Reply):
    probability: float
    answer: Annotated[str, Field(description="To the finding's question.")]
    paraphrase: Annotated[str, Field(description="The sentence, reworded to mean only this.")]
    rewritten: bool
    logic: str | None
    outscopes: list[tuple[int, int]]


class Finding(Reply):
    """As `outscope lint --format jsonl` prints it, without its place."""

    rule: str
    phrases: list[str]
    spans: Annotated[list[tuple[int, int]], Field(description="The phrases' offsets.")]
    score: float
    question: str
    readings: list[Rewrite]
    further: Annotated[list[str], Field(description="Other questions that the rewrites leave.")]


class Linted(BaseModel):
    findings: list[Finding]
    refused: Annotated[str | None, Field(description="Why it was not checked.")]


class Report(BaseModel):
    sentences: list[Linted]


class Rewritten(Body):
    source: Annotated[str, Field(max_length=MAX_SOURCE)]
    format: _Name = "text"
    lines: bool = False
    rewrites: Annotated[
        dict[int, Annotated[str, Field(max_length=2 * MAX_CHARACTERS)]],
        Field(description="The new wording of sentences, by their number from 1."),
    ]


class Clarified(BaseModel):
    text: str
    left: Annotated[list[int], Field(description="Sentences whose markup a rewrite would harm.")]


def routes(nlp: Pipeline, turn: AbstractContextManager[object]) -> APIRouter:
    router = APIRouter()

    @router.post("/api/sentences")
    def sentences(given: Text) -> Sentences:
        """Split running text into sentences."""
        return Sentences(sentences=[each.text for each in documents.parse(given.text).passages])

    @router.post("/api/document", openapi_extra={"requestBody": {"content": _BYTES}})
    async def document(request: Request, how: Annotated[HowToRead, Query()]) -> Document:
        """The sentences of a document, whose bytes are the body."""
        return await run_in_threadpool(_read, await request.body(), how)

    @router.post("/api/lint", response_model=Report)
    def check(given: ToLint) -> dict[str, Any]:
        """The linter's findings, for each sentence in order."""
        results: list[dict[str, Any]] = [
            {"findings": [], "refused": _refusal(text)} for text in given.sentences
        ]
        passages = [
            documents.Passage(text, line=line)
            for line, text in enumerate(given.sentences)
            if not results[line]["refused"]
        ]

        def refuse(passage: documents.Passage, why: str) -> None:
            results[passage.line]["refused"] = why

        with turn:
            for finding in lint.check(passages, nlp, on_refusal=refuse):
                place = finding.passage.to_record()
                record = {k: value for k, value in finding.to_record().items() if k not in place}
                results[finding.passage.line]["findings"].append(record)
        return {"sentences": results}

    @router.post("/api/clarified")
    def clarified(given: Rewritten) -> Clarified:
        """The source with some sentences reworded, and all else as it was."""
        if given.format not in EDITABLE:
            raise InputError(f"rewrites can be put into these formats: {', '.join(EDITABLE)}")
        read = documents.parse(given.source, format=given.format, lines=given.lines)
        size = len(read.passages)
        if unknown := [number for number in given.rewrites if not 0 < number <= size]:
            raise InputError(f"there is no sentence {unknown[0]}: the text has {size}")
        changes = {number - 1: rewrite for number, rewrite in given.rewrites.items()}
        text, left = reword(read, changes, lines=given.lines)
        return Clarified(text=text, left=[index + 1 for index in left])

    return router


def _read(content: bytes, how: HowToRead) -> Document:
    read = documents.parse(content, **how.model_dump())
    if len(read.passages) > MAX_SENTENCES:
        raise LimitError(
            f"the document has {len(read.passages):,} sentences, and the limit here is "
            f"{MAX_SENTENCES:,}; split it, or use outscope lint"
        )
    if sum(len(each.text) for each in read.passages) > MAX_SOURCE:
        raise LimitError(f"the document's text has over {MAX_SOURCE:,} characters; split it")
    editable = read.format in EDITABLE and len(read.source) <= MAX_SOURCE
    return Document(
        name=read.name,
        format=read.format,
        sentences=[
            Passage(
                text=each.text,
                place=_place(each, read.format),
                ignored=each.ignored,
                refused=_refusal(each.text),
            )
            for each in read.passages
        ],
        notes=read.notes(),
        source=read.source if editable else None,
    )


def _place(passage: documents.Passage, format: str) -> str:
    if passage.cell or passage.page:
        return f"cell {passage.cell}" if passage.cell else f"page {passage.page}"
    return f"{'paragraph' if format == 'docx' else 'line'} {passage.line}"


def _refusal(text: str) -> str | None:
    try:
        check_text(text)
    except OutscopeError as error:
        return str(error)
    return None
