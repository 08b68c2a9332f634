"""Judgments as CSV: batches for crowd platforms, and the answers that come back."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from outscope.core.errors import InputError, OutscopeError
from outscope.core.files import Source, Target, open_output, read_lines, source_name
from outscope.core.items import Item, items_from_spans, normal_word
from outscope.core.sentence import Sentence, check_limits
from outscope.formats.brackets import bracketed, parse_brackets
from outscope.formats.labels import printable
from outscope.formats.table import column_key, read_rows
from outscope.workbench.annotation.judgments import (
    Judgment,
    Study,
    Task,
    annotator_name,
    checked_answer,
)

__all__ = ["Row", "judgment_rows", "read_answers", "to_judgments", "write_sheet"]

_COLUMNS: dict[str, Sequence[str]] = {
    "id": ("Input.id", "id", "idx"),
    "annotator": ("WorkerId", "annotator", "Participant id", "worker"),
    "answer": ("Answer.answer", "answer", "response", "label"),
}
_YES_OR_NO = {  # by the answer, and what the row says that yes means
    ("yes", "first"): "first",
    ("no", "first"): "second",
    ("yes", "second"): "second",
    ("no", "second"): "first",
}
_QUOTES = str.maketrans("\u201c\u201d", '""')
_FORMULA = re.compile(r"(?=['\s]*[=+\-@＝＋－＠])")
_GUARD = re.compile(r"^'" + _FORMULA.pattern)


class Row(NamedTuple):
    """One answer in a sheet, as it was typed."""

    path: str
    line: int
    key: str
    annotator: str
    answer: str
    cells: Mapping[str, str]

    def cell(self, column: str) -> str:
        """An optional column, under its own name or as Mechanical Turk renames it."""
        names = (f"answer{column}", column, f"input{column}")
        value = next((self.cells[name] for name in names if name in self.cells), "")
        return "" if value == "{}" else value  # that platform's empty field

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Give errors the place of this row."""
        try:
            yield
        except OutscopeError as error:
            raise InputError(str(error), self.path, self.line) from None


def write_sheet(rows: Iterable[Mapping[str, str]], target: Target) -> None:
    """Write CSV. A cell that a spreadsheet would run as a formula gets a leading apostrophe."""
    with open_output(target) as file:
        writer = csv.writer(file, lineterminator="\n")
        for number, row in enumerate(rows):
            if not number:
                writer.writerow(row)
            cells = map(printable, row.values())
            writer.writerow("'" + cell if _FORMULA.match(cell) else cell for cell in cells)


def judgment_rows(study: Study) -> Iterator[dict[str, str]]:
    """Judgments as rows that `read_answers` reads back."""
    for each in study.judgments:
        shown = study.sentences[each.key]
        changed = [item.span for item in each.items] != [item.span for item in shown.items]
        yield {
            "id": each.key,
            "marked": bracketed(Sentence(shown.text, shown.items)),
            "annotator": each.annotator,
            "answer": "none" if each.answer == "-" else each.answer,
            "corrected": bracketed(Sentence(shown.text, each.items)) if changed else "",
            "suggestion": each.suggestion or "",
        }


def read_answers(
    source: Source, columns: Mapping[str, str | None] | None = None, annotator: str | None = None
) -> list[Row]:
    """The rows that have an answer, but for work that the platform lists as rejected.

    `columns` may name those for `id`, `annotator` and `answer`. `annotator` stands in for a name
    that is missing.
    """
    path, lines = source_name(source), list(read_lines(source))
    names = _COLUMNS | {role: [name] for role, name in (columns or {}).items() if name}
    found = max((_columns_in(line, names) for line in lines[:20]), key=len, default={})
    for role, usual in names.items():
        if role not in found and not (role == "annotator" and annotator):
            message = f"found no {role} column ({', '.join(usual)}); name it with --{role}-column"
            raise InputError(message, path)
    text = io.StringIO("\n".join(lines))
    text.name = path
    rows = []
    for line, raw in read_rows(text, list(found.values())):
        cells = {column: _GUARD.sub("", cell) for column, cell in raw.items()}
        own = {role: cells[column] for role, column in found.items()}
        if own["answer"] and cells.get("assignmentstatus", "").lower() != "rejected":
            name = own.get("annotator") or annotator or ""
            row = Row(path, line, own["id"], name, own["answer"], cells)
            said = (row.answer.lower(), row.cell("yesmeans").lower())
            rows.append(row._replace(answer=_YES_OR_NO.get(said, row.answer)))
    return rows


def _columns_in(line: str, names: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """For each role, the first of its names that this line holds."""
    keys = {column_key(cell) for cell in re.split("[,;\t|]", line)}
    held = {role: [n for n in map(column_key, own) if n in keys] for role, own in names.items()}
    return {role: own[0] for role, own in held.items() if own}


def to_judgments(
    rows: Iterable[Row], task: Task, sentences: Mapping[str, Sentence]
) -> list[Judgment]:
    """Check rows against their sentences. Of one person's rows for a sentence, the last holds."""
    keys = {key.lower(): key for key in sentences}
    judgments = {}
    for row in rows:
        with row.blamed():
            if (key := keys.get(row.key.lower())) is None:
                raise InputError(f"there is no sentence with the id {row.key[:40]!r}")
            items = _corrected(sentences[key], row.cell("corrected"))
            name, answer = (
                annotator_name(row.annotator),
                checked_answer(task, row.answer, len(items)),
            )
        judgments[key, name] = Judgment(key, name, answer, items, row.cell("suggestion") or None)
    return list(judgments.values())


def _corrected(shown: Sentence, marked: str) -> tuple[Item, ...]:
    if not marked:
        return shown.items
    text, spans, _ = parse_brackets(marked)
    plain = normal_word(printable(shown.text)).translate(_QUOTES)
    if normal_word(text).translate(_QUOTES) != plain.strip():
        raise InputError("the corrected sentence must keep its words, and change only the brackets")
    indent = len(plain) - len(plain.lstrip())
    spans = [(start + indent, end + indent) for start, end in spans]
    marks = {item.span: item.marks for item in shown.items}
    items = items_from_spans(shown.text, spans, [marks.get(span, ()) for span in spans])
    check_limits(Sentence(shown.text, items))
    return items
