"""Findings as text for people."""

from __future__ import annotations

from outscope.formats.labels import printable
from outscope.lint.findings import Finding

__all__ = ["message_lines", "to_text"]


def message_lines(finding: Finding) -> list[str]:
    (first, second), passage = finding.phrases, finding.passage
    where = (
        f" in {passage.cell}" if passage.cell else f" on page {passage.page}" * bool(passage.page)
    )
    return [
        f'"{first}" and "{second}"{where} can be read in two ways. {finding.question}',
        f"  {passage.text}",
        *(f"  {each.probability:4.0%}  {each.paraphrase}" for each in finding.readings),
    ]


def to_text(finding: Finding) -> str:
    """`path:line:column: message`, then the sentence and a rewrite for each reading."""
    passage, (message, *rest) = finding.passage, message_lines(finding)
    lines = [f"{passage.path}:{passage.line}:{passage.column}: {message}", *rest]
    return "\n".join(map(printable, lines))
