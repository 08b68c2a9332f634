"""Findings as text for people, and as GitHub's annotations."""

from __future__ import annotations

import os
from pathlib import Path
from urllib.parse import quote

from outscope.formats.labels import chance, printable
from outscope.lint.findings import Finding

__all__ = ["in_repository", "message_lines", "to_github", "to_text"]


def message_lines(finding: Finding) -> list[str]:
    """The question, the sentence, each answer with its rewrite, and any further question."""
    passage = finding.passage
    where = passage.cell or (passage.page and f"page {passage.page}")
    lines = [finding.question + f" ({where})" * bool(where), f"  {passage.text}"]
    for each in finding.readings:
        lines += [f"  {each.answer} ({chance(each.probability)}):", f"    {each.paraphrase}"]
    return lines + [f"  Also open: {each}" for each in finding.further]


def to_text(finding: Finding) -> str:
    """`path:line:column: question [rule]`, and then the rest of its message."""
    passage, (question, *rest) = finding.passage, message_lines(finding)
    lines = [f"{passage.path}:{passage.line}:{passage.column}: {question} [{finding.rule}]", *rest]
    return "\n".join(map(printable, lines))


def to_github(finding: Finding) -> str:
    """A workflow command. GitHub takes columns only within one line."""
    passage = finding.passage
    relative = in_repository(passage.path)
    last = passage.end_line or passage.line
    fields = {"file": relative or passage.path, "line": passage.line, "endLine": last}
    if passage.end_column and last == passage.line:
        fields |= {"col": passage.column, "endColumn": passage.end_column}
    fields["title"] = f"outscope: {finding.rule}"
    said = ",".join(f"{name}={_escaped(str(value), ':,')}" for name, value in fields.items())
    message = _escaped("\n".join(map(printable, message_lines(finding))))
    return f"::warning {said}::{message}"


def _escaped(text: str, also: str = "") -> str:
    return text.translate({ord(mark): quote(mark) for mark in f"%\r\n{also}"})


def in_repository(path: str) -> str | None:
    """The path from the repository around the working folder, or else from that folder."""
    here = Path.cwd()
    root = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    for absolute in (Path(os.path.abspath(path)), Path(path).resolve()):
        if absolute.is_relative_to(root):
            return absolute.relative_to(root).as_posix()
    return None
