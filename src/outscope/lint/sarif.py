"""Findings as SARIF 2.1.0, with what GitHub's code scanning asks for."""

from __future__ import annotations

import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from outscope import __version__
from outscope.ambiguity import RULES
from outscope.documents import Passage
from outscope.lint.coverage import Coverage
from outscope.lint.findings import Finding
from outscope.lint.reports import in_repository, message_lines

__all__ = ["to_sarif"]

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_ROOT = "%SRCROOT%"
_HELP = (
    "Use the rewrite that says what you mean. If the sentence is right as it is, put the comment "
    "'outscope: ignore' beside it."
)
_RULES = [
    {
        "id": name,
        "name": name.title().replace("-", ""),
        "shortDescription": {"text": rule.title},
        "fullDescription": {"text": rule.summary},
        "help": {"text": _HELP},
        "defaultConfiguration": {"level": "warning"},
    }
    for name, rule in RULES.items()
]


def to_sarif(findings: Iterable[Finding], coverage: Coverage) -> dict[str, Any]:
    """Paths are relative to the repository around the working folder, or else to that folder."""
    seen: Counter[str] = Counter()
    notes = [{"level": "warning", "message": _message(each)} for each in coverage.messages]
    run = {
        "tool": {"driver": {"name": "outscope", "version": __version__, "rules": _RULES}},
        "invocations": [
            {"executionSuccessful": coverage.is_whole, "toolExecutionNotifications": notes}
        ],
        "originalUriBaseIds": {_ROOT: {"description": {"text": "The root of the repository."}}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, seen) for finding in findings],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _result(finding: Finding, seen: Counter[str]) -> dict[str, Any]:
    passage = finding.passage
    artifact = _artifact(passage.path)
    # The same after the sentence moves or is wrapped anew, and with another model.
    key = hashlib.sha256(f"{artifact['uri']}\0{passage.text}".encode()).hexdigest()[:16]
    seen[key] += 1
    return {
        "ruleId": finding.rule,
        "ruleIndex": list(RULES).index(finding.rule),
        "rank": round(100 * finding.score, 1),
        "level": "warning",
        "message": _message("\n".join(message_lines(finding))),
        "locations": [
            {"physicalLocation": {"artifactLocation": artifact, "region": _region(passage)}}
        ],
        # GitHub reads no other name.
        "partialFingerprints": {"primaryLocationLineHash": f"{key}:{seen[key]}"},
        "properties": finding.to_record(),
    }


def _artifact(path: str) -> dict[str, str]:
    """A file outside the root has no relative name that a viewer could follow."""
    if (relative := in_repository(path)) is None:
        return {"uri": Path(path).resolve().as_uri()}
    return {"uri": quote(os.fsencode(relative)), "uriBaseId": _ROOT}


def _region(passage: Passage) -> dict[str, Any]:
    """A binary file has no ends of its own: its sentence counts as one line from its start."""
    return {
        "startLine": passage.line,
        "startColumn": passage.column,
        "endLine": passage.end_line or passage.line,
        "endColumn": passage.end_column or passage.column + len(passage.text),
    }


def _message(text: str) -> dict[str, str]:
    """Square brackets make links, a backslash escapes them, and braces make placeholders."""
    return {"text": re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\\\[\]]", r"\\\g<0>", text))}
