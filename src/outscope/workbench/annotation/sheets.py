"""Judgments as CSV: batches for crowd platforms, and the answers that come back."""

from __future__ import annotations

import csv
import html
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from outscope.core.errors import InputError, OutscopeError
from outscope.core.files import Source, Target, open_output, read_lines, source_name
from outscope.core.items import Item, items_from_spans, normal_word
from outscope.core.sentence import Sentence, check_limits
from outscope.documents.rows import column_key, read_rows
from outscope.formats.brackets import bracketed, parse_brackets
from outscope.formats.labels import printable
from outscope.workbench.annotation import crowd
from outscope.workbench.annotation.judgments import (
    Judgment,
    Review,
    Study,
    Submission,
    Task,
    annotator_name,
    checked_answer,
)
from outscope.workbench.annotation.store import sentence_key

__all__ = [
    "Row",
    "for_html",
    "is_blank",
    "judgment_rows",
    "marked_sentence",
    "read_answers",
    "to_submissions",
    "write_sheet",
]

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
_SHOWN = ("sentence", "first", "second", "question", "if_first", "if_second", "marked")
_HTML = re.compile(r"""(?:[^<>&"']|&(?:amp|lt|gt|quot|#x27|#\d{1,7});)*""")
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
        return next((self.cells[name] for name in names if name in self.cells), "")

    @property
    def review(self) -> Review:
        return crowd.review(self.cells)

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


def for_html(row: Mapping[str, str]) -> dict[str, str]:
    """A row for an HTML template. It is ASCII, as Mechanical Turk refuses a file with emoji."""
    return {name: _as_html(cell) if name in _SHOWN else cell for name, cell in row.items()}


def _as_html(text: str) -> str:
    return html.escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode()


def is_blank(source: Source) -> bool:
    """Whether this is a batch in which nothing has been filled in, and no column added."""
    rows = (row for _, row in read_rows(source, ["id", "marked", "needed", "answer"]))
    given = set(map(column_key, (*_SHOWN, "id", "yes_means", "needed")))
    return not any(cell and name not in given for row in rows for name, cell in row.items())


def read_answers(
    source: Source, columns: Mapping[str, str | None] | None = None, annotator: str | None = None
) -> list[Row]:
    """The rows that have an answer, rejected ones included.

    `columns` may name those for `id`, `annotator` and `answer`. `annotator` stands in for a name
    that is missing.
    """
    path, lines = source_name(source), list(read_lines(source))
    named = {role: [name] for role, name in (columns or {}).items() if name}
    names = _COLUMNS | {k: v for k, v in named.items() if column_key(v[0]) != crowd.PACKED}
    header = max(lines[:20], key=lambda line: len(_columns_in(line, names)), default="")
    found = _columns_in(header, names)
    for role, usual in names.items():
        if role not in found and not (role == "annotator" and annotator):
            message = f"found no {role} column ({', '.join(usual)}); name it with --{role}-column"
            raise InputError(message, path)
    text = io.StringIO("\n".join(lines))
    text.name = path
    rows, form, fields = [], crowd.Form(_names_in(header)), crowd.field_keys(names["answer"])
    for line, raw in read_rows(text, list(found.values())):
        cells = {k: "" if cell == "{}" else _GUARD.sub("", cell) for k, cell in raw.items()}
        name = cells.get(found.get("annotator", "")) or annotator or ""
        row = Row(path, line, cells[found["id"]], name, "", cells)
        with row.blamed():
            cells |= form.fields(cells)
        if answer := next((cells[key] for key in fields if key in cells), ""):
            said = (answer.lower(), row.cell("yesmeans").lower())
            rows.append(row._replace(answer=_YES_OR_NO.get(said, answer)))
    if not rows and found["answer"] == crowd.PACKED:
        message = f"no form has the field {names['answer'][0]}; name one with --answer-column"
        raise InputError(message, path)
    return rows


def _names_in(line: str) -> list[str]:
    return next(csv.reader([line.strip()], delimiter=max(",;\t|", key=line.count)), [])


def _columns_in(line: str, names: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """For each role, the first of its names that this line holds."""
    cells = re.split("[,;\t|]", line)
    keys = set(map(column_key, cells))
    held = {role: [n for n in map(column_key, own) if n in keys] for role, own in names.items()}
    held["answer"] += crowd.form_columns(cells, names["answer"])
    return {role: own[0] for role, own in held.items() if own}


def to_submissions(
    rows: Iterable[Row], task: Task, sentences: Mapping[str, Sentence]
) -> Iterator[Submission]:
    """Check rows against their sentences. A rejected row that is wrong never counted."""
    keys = {key.lower(): key for key in sentences}
    for row in rows:
        try:
            with row.blamed():
                if (key := keys.get(row.key.lower())) is None:
                    raise InputError(f"there is no sentence with the id {row.key[:40]!r}")
                items = _corrected(sentences[key], row.cell("corrected"))
                name = annotator_name(row.annotator)
                answer = checked_answer(task, row.answer, len(items))
        except InputError:
            if row.review == "rejected":
                continue
            raise
        judgment = Judgment(key, name, answer, items, row.cell("suggestion") or None)
        yield Submission(judgment, crowd.assignment(row.cells), row.review)


def marked_sentence(row: Row) -> Sentence | None:
    """The sentence in a row's column `marked`, as it was before any `for_html`."""
    if not (marked := row.cell("marked")):
        return None
    given = _with_items(marked)
    # Text can look escaped and not be. Then the id is a hash of it as it stands.
    as_it_stands = row.key.lower() in map(sentence_key, (given, Sentence(given.text)))
    return (
        given if as_it_stands or not _HTML.fullmatch(marked) else _with_items(html.unescape(marked))
    )


def _with_items(marked: str) -> Sentence:
    text, spans, _ = parse_brackets(marked)
    return Sentence(text, items_from_spans(text, spans))


def _corrected(shown: Sentence, marked: str) -> tuple[Item, ...]:
    if not marked:
        return shown.items
    plain = normal_word(printable(shown.text)).translate(_QUOTES)
    for form in (marked, html.unescape(marked)):
        text, spans, _ = parse_brackets(form)
        if normal_word(text).translate(_QUOTES) == plain.strip():
            break
    else:
        raise InputError("the corrected sentence must keep its words, and change only the brackets")
    indent = len(plain) - len(plain.lstrip())
    spans = [(start + indent, end + indent) for start, end in spans]
    marks = {item.span: item.marks for item in shown.items}
    items = items_from_spans(shown.text, spans, [marks.get(span, ()) for span in spans])
    check_limits(Sentence(shown.text, items))
    return items
