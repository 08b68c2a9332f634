"""The findings that a project has accepted, so that only new ones fail."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from outscope.core.errors import InputError
from outscope.core.files import open_output, read_lines
from outscope.lint.findings import Finding

__all__ = ["Baseline"]

VERSION = 1
_FORMAT = "outscope-lint-baseline"


class _Entry(NamedTuple):
    path: str
    rule: str
    text: str


class Baseline:
    """A finding is known by its file and its sentence, so moving or rewrapping it changes nothing.

    Paths are relative to the baseline's folder.
    """

    def __init__(self, path: Path, *, may_be_new: bool = False) -> None:
        """Raises `InputError` for a file that is no baseline."""
        self.path = path
        is_new = may_be_new and not (path.exists() and path.stat().st_size)
        self._entries = [] if is_new else _read(path)

    def new(self, findings: Iterable[Finding]) -> list[Finding]:
        """Those that it does not hold. One more copy of an accepted sentence is new."""
        left = Counter((entry.path, entry.text) for entry in self._entries)
        found = []
        for finding in findings:
            key = self._name(finding.passage.path), finding.passage.text
            left[key] -= 1
            if left[key] < 0:
                found.append(finding)
        return found

    def write(
        self, findings: Iterable[Finding], files: Iterable[str], rules: Collection[str]
    ) -> None:
        """Accept the findings of a run. What is held for other files and rules stays."""
        checked = set(map(self._name, files))
        found = [_Entry(self._name(e.passage.path), e.rule, e.passage.text) for e in findings]
        again = {(each.path, each.text) for each in found}
        kept = [
            each
            for each in self._entries
            if (each.path not in checked or each.rule not in rules)
            and (each.path, each.text) not in again
        ]
        self._entries = sorted(kept + found)
        entries = [each._asdict() for each in self._entries]
        with open_output(self.path) as file:
            json.dump({"format": _FORMAT, "version": VERSION, "findings": entries}, file, indent=1)
            file.write("\n")

    def _name(self, path: str) -> str:
        if path == "<stdin>":
            return path
        return Path(os.path.relpath(Path(path).resolve(), self.path.resolve().parent)).as_posix()


def _read(path: Path) -> list[_Entry]:
    if not path.exists():
        raise InputError("there is no such baseline; make it with --write-baseline", str(path))
    try:
        record = json.loads("\n".join(read_lines(path)))
    except (json.JSONDecodeError, RecursionError) as error:
        message = f"this is not a baseline: {getattr(error, 'msg', 'it is nested too deeply')}"
        raise InputError(message, str(path), getattr(error, "lineno", None)) from None
    if not isinstance(record, dict) or record.get("format") != _FORMAT:
        raise InputError("this is not a baseline that `outscope lint` wrote", str(path))
    if record.get("version") != VERSION:
        message = (
            f"this baseline has version {record.get('version')!r}; upgrade Outscope to read it"
        )
        raise InputError(message, str(path))
    try:
        entries = [_Entry(*(each[name] for name in _Entry._fields)) for each in record["findings"]]
        if all(isinstance(value, str) for entry in entries for value in entry):
            return entries
    except (KeyError, TypeError):
        pass
    raise InputError("each of its findings needs a path, a rule and a text", str(path))
