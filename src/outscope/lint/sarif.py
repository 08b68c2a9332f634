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
from outscope.documents import Passage
from outscope.lint.coverage import Coverage
from outscope.lint.findings import Finding
from outscope.lint.reports import message_lines

__all__ = ["to_sarif"]

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_ROOT = "%SRCROOT%"
_RULE = "ambiguous-scope"
_RULES = [
    {
        "id": _RULE,
        "name": "AmbiguousScope",
        "shortDescription": {"text": "The sentence has two plausible readings that differ."},
        "fullDescription": {
            "text": "Either of two phrases can take scope over the other, both orders are "
            "plausible, and they do not mean the same."
        },
        "help": {
            "text": "Use the rewrite that says what you mean. If the sentence is right as it is, "
            "put the comment 'outscope: ignore' beside it."
        },
        "defaultConfiguration": {"level": "warning"},
    }
]


def to_sarif(findings: Iterable[Finding], coverage: Coverage) -> dict[str, Any]:
    """Paths are relative to the repository around the working folder, or else to that folder."""
    here = Path.cwd()
    root = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    seen: Counter[str] = Counter()
    notes = [{"level": "warning", "message": _message(each)} for each in coverage.messages]
    run = {
        "tool": {"driver": {"name": "outscope", "version": __version__, "rules": _RULES}},
        "invocations": [
            {"executionSuccessful": coverage.is_whole, "toolExecutionNotifications": notes}
        ],
        "originalUriBaseIds": {_ROOT: {"description": {"text": "The root of the repository."}}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, root, seen) for finding in findings],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _result(finding: Finding, root: Path, seen: Counter[str]) -> dict[str, Any]:
    passage = finding.passage
    artifact = _artifact(passage.path, root)
    # The same after the sentence moves or is wrapped anew, and with another model.
    key = hashlib.sha256("\0".join((_RULE, artifact["uri"], passage.text)).encode()).hexdigest()[
        :16
    ]
    seen[key] += 1
    return {
        "ruleId": _RULE,
        "ruleIndex": 0,
        "level": "warning",
        "message": _message("\n".join(message_lines(finding))),
        "locations": [
            {"physicalLocation": {"artifactLocation": artifact, "region": _region(passage)}}
        ],
        # GitHub reads no other name.
        "partialFingerprints": {"primaryLocationLineHash": f"{key}:{seen[key]}"},
        "properties": finding.to_record(),
    }


def _artifact(path: str, root: Path) -> dict[str, str]:
    """A file outside the root has no relative name that a viewer could follow."""
    for absolute in (Path(os.path.abspath(path)), Path(path).resolve()):
        if absolute.is_relative_to(root):
            relative = os.fsencode(absolute.relative_to(root).as_posix())
            return {"uri": quote(relative), "uriBaseId": _ROOT}
    return {"uri": absolute.as_uri()}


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
