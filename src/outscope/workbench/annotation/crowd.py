"""What crowd platforms add to a sheet: the state of each piece of work, and a form's fields.

Cells are keyed by `column_key`.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from outscope.core.errors import InputError
from outscope.documents.rows import column_key
from outscope.workbench.annotation.judgments import Review

__all__ = ["PACKED", "Form", "assignment", "field_keys", "form_columns", "review"]

PACKED = "answertaskanswers"
"""The column in which Mechanical Turk puts a whole form, as JSON."""

_STATES: dict[str, Review] = {
    **dict.fromkeys(("rejected", "returned", "timedout", "screenedout"), "rejected"),
    **dict.fromkeys(("submitted", "awaitingreview", "active"), "pending"),
}
_UNTICKED = ("", "false", "no", "n", "0")
_OPTION = re.compile(r"\W*answer\.([^.]+)\.(.+)", re.IGNORECASE)


def review(cells: Mapping[str, str]) -> Review:
    """By Mechanical Turk's `AssignmentStatus` and `Reject`, or Prolific's `Status`."""
    names = ("assignmentstatus", "status", "submissionstatus")
    state = column_key(next((cells[name] for name in names if name in cells), ""))
    if cells.get("reject", "").lower() not in _UNTICKED:
        return "rejected"
    if cells.get("approve", "").lower() not in _UNTICKED and state != "rejected":
        return "accepted"
    return _STATES.get(state, "accepted")


def assignment(cells: Mapping[str, str]) -> str:
    """The platform's id for a piece of work, if it gives one."""
    return cells.get("assignmentid") or cells.get("submissionid", "")


def field_keys(names: Iterable[str]) -> list[str]:
    """The keys under which a field may stand: as it is named, or with `Answer.` before that."""
    return [each for key in map(column_key, names) for each in (key, f"answer{key}")]


def form_columns(header: Iterable[str], fields: Iterable[str]) -> list[str]:
    """The keys of the columns that may hold one of a form's `fields`."""
    wanted = field_keys(fields)
    return [
        column_key(name)
        for name in header
        if column_key(name) in (PACKED, *wanted)
        or ((option := _OPTION.fullmatch(name)) and column_key(f"answer{option[1]}") in wanted)
    ]


class Form:
    """Reads fields that are packed as JSON, or spread over a column for each option."""

    def __init__(self, header: Iterable[str]) -> None:
        self._options = [found for name in header if (found := _OPTION.fullmatch(name.strip()))]

    def fields(self, cells: Mapping[str, str]) -> dict[str, str]:
        """Each field's value, as if it had a column `Answer.NAME`."""
        fields: dict[str, Any] = {}
        for option in self._options:
            value = cells.get(column_key(option[0]), "")
            if column_key(option[2]) == "label":  # of a crowd-classifier
                fields[option[1]] = value
            elif isinstance(own := fields.setdefault(option[1], {}), dict):
                own[option[2]] = value.lower() not in _UNTICKED
        for form in _unpacked(cells.get(PACKED) or "[]"):
            fields |= form
        values = {column_key(f"answer{name}"): _value(each) for name, each in fields.items()}
        return {key: value or cells.get(key, "") for key, value in values.items()}


def _unpacked(cell: str) -> list[dict[str, Any]]:
    try:
        forms = json.loads(cell)
    except (ValueError, RecursionError):
        forms = None
    forms = forms if isinstance(forms, list) else [forms]
    if not all(isinstance(form, dict) for form in forms):
        raise InputError(f"Answer.taskAnswers should be a JSON list of forms, not {cell[:40]!r}")
    return list(forms)


def _value(field: Any) -> str:
    """Several ticked options are joined, and so make no answer in a task that takes one."""
    if not isinstance(field, dict):
        return "" if field is None else str(field).strip()
    if isinstance(label := field.get("label"), str):
        return label.strip()
    return "; ".join(option for option, ticked in field.items() if ticked in (True, "true"))
