"""The dialogue of `clarify`. Only the diff or the list of changes goes to standard output."""

from __future__ import annotations

import difflib
import io
import sys
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from outscope.cli.options import note
from outscope.core.errors import InputError
from outscope.core.files import open_output
from outscope.documents import Document
from outscope.documents.rewording import EDITABLE, reword
from outscope.formats.labels import printable
from outscope.lint import Finding, check
from outscope.lint.answers import Answers, Wording
from outscope.lint.coverage import Coverage
from outscope.lint.settings import Settings

if TYPE_CHECKING:
    from outscope.pipeline import Pipeline

__all__ = ["conclude", "interview"]

_MENU = "1 or 2, (k)eep as it is, (e)nter your own wording, (s)kip, or (d)one"


def interview(document: Document, answers: Answers, nlp: Pipeline, settings: Settings) -> None:
    """Ask about each finding that has no answer yet. A rewrite is checked in its turn."""
    find = partial(
        check,
        nlp=nlp,
        threshold=settings.threshold,
        select=settings.select,
        ignore=settings.ignore,
        on_refusal=Coverage(note).refuse,
    )
    given = answers.given()
    if given:
        note(f"Answers kept from the last run: {len(given)}. To forget them, give --restart.")
    passages = {
        n: replace(each, text=given[n].text) if n in given else each
        for n, each in enumerate(document.passages)
        if not each.ignored and not (n in given and given[n].is_final)
    }
    positions = {id(each): n for n, each in passages.items()}
    findings = list(find(passages.values()))
    for number, first in enumerate(findings, 1):
        finding: Finding | None = first
        while finding is not None:
            reply = _ask(finding, f"{number} of {len(findings)}")
            if reply == "d":
                return
            if reply == "s":
                break
            wording = _wording(finding, reply)
            answers.record(positions[id(first.passage)], wording)
            again = [] if wording.is_final else [replace(first.passage, text=wording.text)]
            finding = next(find(again), None)


def _ask(finding: Finding, count: str) -> str:
    passage = finding.passage
    lines = ["", f"{passage.place.describe(passage.path)} ({count})", f"  {passage.text}", ""]
    lines.append(finding.question)
    for number, each in enumerate(finding.readings, 1):
        lines += [f"  {number}. {each.answer}:", f"     {each.paraphrase}"]
    note("\n".join(map(printable, lines)))
    return _reply(_MENU, ("1", "2", "keep", "enter", "skip", "done"))


def _wording(finding: Finding, reply: str) -> Wording:
    if reply.isdigit():
        return Wording(finding.readings[int(reply) - 1].paraphrase)
    own = " ".join(_line("The new sentence").split()) if reply == "e" else ""
    return Wording(own or finding.passage.text, is_final=True)


def _line(prompt: str) -> str:
    print(f"{prompt}: ", end="", file=sys.stderr, flush=True)
    if not (line := sys.stdin.readline()):
        raise EOFError
    return line.strip()


def _reply(prompt: str, allowed: Collection[str]) -> str:
    """The first letter of one of the allowed words. It asks until it gets one."""
    while True:
        typed = _line(prompt).lower()
        if typed and any(word.startswith(typed) for word in allowed):
            return typed[0]


def conclude(document: Document, answers: Answers, *, lines: bool) -> None:
    """Show the changes, and write those that can be written. The others' answers stay saved."""
    given = answers.given().items()
    changes = {n: each.text for n, each in given if each.text != document.passages[n].text}
    if not changes:
        answers.keep_only([])
        note("Nothing to change.")
        return
    source, left = reword(document, changes, lines=lines)
    if left:
        why = "markup is in the way" if document.format in EDITABLE else "it is not plain text"
        note(f"\nMake these changes in {document.name} yourself, as {why}:")
    for n in left:
        passage = document.passages[n]
        said = passage.place.describe(passage.path), f"- {passage.text}", f"+ {changes[n]}", ""
        print("\n".join(map(printable, said)))
    if source == document.source:
        return
    note("")
    print("\n".join(_diff(document, source)), flush=True)
    if _reply(f"Write this to {printable(document.name)}? (y)es or (n)o", ("yes", "no")) == "n":
        note("The file is unchanged. Your answers are kept for the next run.")
        return
    if Path(document.name).read_bytes() != document.source.encode():
        message = "it has changed since it was read. Your answers are kept: run this again"
        raise InputError(message, document.name)
    with open_output(document.name) as file:
        file.write(source)
    answers.keep_only(left)
    note(f"Sentences reworded in {document.name}: {len(changes) - len(left)}.")


def _diff(document: Document, source: str) -> Iterator[str]:
    old, new = (
        [line.rstrip("\n") for line in io.StringIO(each, newline=None)]
        for each in (document.source, source)
    )
    return difflib.unified_diff(old, new, document.name, document.name, n=1, lineterm="")
