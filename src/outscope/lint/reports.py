"""Findings as text for people, and as SARIF 2.1.0 for code-scanning tools."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from outscope import __version__
from outscope.formats.labels import printable
from outscope.lint.findings import Finding

__all__ = ["to_sarif", "to_text"]

_RULE = "ambiguous-scope"


def _lines(finding: Finding) -> list[str]:
    first, second = finding.phrases
    cell = f" in {finding.passage.cell}" if finding.passage.cell else ""
    return [
        f'"{first}" and "{second}"{cell} can be read in two ways. {finding.question}',
        f"  {finding.passage.text}",
        *(f"  {each.probability:4.0%}  {each.paraphrase}" for each in finding.readings),
    ]


def to_text(finding: Finding) -> str:
    """`path:line:column: message`, then the sentence and a rewrite for each reading."""
    passage, (message, *rest) = finding.passage, _lines(finding)
    lines = [f"{passage.path}:{passage.line}:{passage.column}: {message}", *rest]
    return "\n".join(map(printable, lines))


def to_sarif(findings: Iterable[Finding]) -> dict[str, Any]:
    rule = {
        "id": _RULE,
        "shortDescription": {"text": "The sentence has two plausible readings that differ."},
    }
    run = {
        "tool": {"driver": {"name": "outscope", "version": __version__, "rules": [rule]}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding) for finding in findings],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return {"$schema": schema, "version": "2.1.0", "runs": [run]}


def _result(finding: Finding) -> dict[str, Any]:
    passage = finding.passage
    path = Path(passage.path)
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix())
    region = {"startLine": passage.line, "startColumn": passage.column}
    # In a SARIF message, square brackets make links and braces make placeholders.
    message = re.sub(
        r"[{}]", r"\g<0>\g<0>", re.sub(r"[\[\]]", r"\\\g<0>", "\n".join(_lines(finding)))
    )
    return {
        "ruleId": _RULE,
        "level": "warning",
        "message": {"text": message},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
        "properties": finding.to_record(),
    }
