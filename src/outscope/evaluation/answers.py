"""Files of another system's answers: JSON Lines, a JSON array, CSV or `.qsd`.

An answer is found first, and read once its gold sentence is known. So it can take that sentence's
items, and a fault in it costs that sentence alone.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from outscope.core.errors import CyclicError, InputError, OutscopeError
from outscope.core.files import NamedLines, Source, read_lines, source_name
from outscope.core.items import items_from_spans
from outscope.core.pairs import Pairs
from outscope.core.scoping import Scoping
from outscope.core.sentence import Sentence
from outscope.documents.rows import MissingColumnError, read_rows
from outscope.formats import jsonl, qsd
from outscope.formats.brackets import bracketed, parse_brackets

__all__ = ["Answer", "Reply", "read_answers"]

_TEXTS = ("text", "sentence", "passage")
_FREE = ("response", "answer")
_FINAL = re.compile(r"\bQSD[\s*_`]*[:=][\s*_`]*(.*)", re.IGNORECASE)
_PAIRS = re.compile(r"\d+\s*>\s*\d+(?:\s*,\s*\d+\s*>\s*\d+)+")
_YES_NO = re.compile(r"\W*(yes|no)\b|(?s:.*)\banswer(?: is)?\W*(yes|no)\b", re.IGNORECASE)
_SALVAGED = re.compile(r'"(id|text)"\s*:\s*("(?:[^"\\]|\\.)*+"|\d+)')


class Reply(NamedTuple):
    """What an answer says. Its sentence has no scoping if it gives none, and `why_none` is why."""

    sentence: Sentence
    pairs: Pairs | None = None
    why_none: str = "it has no qsd, outscopes, answer or response"


class Answer(NamedTuple):
    place: str
    """Its file and line."""
    id: str | None
    text: str | None
    read: Callable[[Sentence], Reply]
    """Takes the gold sentence, and raises `OutscopeError` if the answer is cyclic or unreadable."""
    is_partial: bool = False
    """Whether it is on one pair, so that others may answer the same sentence."""


def read_answers(source: Source) -> Iterator[Answer]:
    name = source_name(source)
    lines, suffix = list(read_lines(source)), Path(name).suffix.lower()
    opening = "\n".join(lines).lstrip()
    if suffix in (".csv", ".tsv"):
        return _from_table(NamedLines(name, lines))
    if suffix != ".qsd" and re.match(r"\[\s*\{", opening):
        return _from_array(name, lines)
    as_json = suffix != ".qsd" and any(re.match(r'\s*\{\s*["\']', line) for line in lines)
    if as_json or suffix in (".jsonl", ".ndjson"):
        return (_from_line(f"{name}:{n}", line) for n, line in enumerate(lines, 1) if line.strip())
    return map(_from_entry, qsd.entries(NamedLines(name, lines)))


def _from_table(lines: NamedLines) -> Iterator[Answer]:
    for columns in product(("qsd", "outscopes", *_FREE), ("id", *_TEXTS)):
        with suppress(MissingColumnError):
            rows = list(read_rows(lines, columns))
            kept = ("id", "qsd", "outscopes", "order", *_FREE, *_TEXTS)
            records = ((n, {key: row[key] for key in kept if row.get(key)}) for n, row in rows)
            return (_from_record(f"{lines.name}:{n}", record) for n, record in records)
    raise InputError("found no header with id or text, and qsd or answer", lines.name, 1)


def _from_array(name: str, lines: list[str]) -> Iterator[Answer]:
    try:
        records = json.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        message = f"this array is not valid JSON: {getattr(error, 'msg', 'too large')}"
        raise InputError(message, name, getattr(error, "lineno", None)) from None
    return (_from_record(f"{name}, entry {n}", record) for n, record in enumerate(records, 1))


def _from_line(place: str, line: str) -> Answer:
    try:
        return _from_record(place, json.loads(line.rstrip().removesuffix(",")))
    except (ValueError, RecursionError):
        names: dict[str, Any] = {}
        for field, value in _SALVAGED.findall(line):
            with suppress(ValueError):
                names.setdefault(field, json.loads(value))
        return _from_record(place, names)._replace(read=_not_json)


def _not_json(_: Sentence) -> Reply:
    raise InputError("this line is not valid JSON")


def _from_record(place: str, given: object) -> Answer:
    fields = given if isinstance(given, dict) else {}
    record = {name.lower(): value for name, value in fields.items() if value is not None}
    if "order" in record:  # a yes/no question of `export`, whose `answer` is the gold's
        record.pop("answer", None)
    elif "version" in record and fields.keys() & {"qsd", *_FREE}:  # added to a corpus's record
        record |= {"pairs": None}
        record.pop("outscopes", None)
    meta = record.get("meta")
    key = record.get("id", meta.get("id") if isinstance(meta, dict) else None)
    text = next((record[name] for name in _TEXTS if isinstance(record.get(name), str)), None)
    read = partial(_read_record, record, text)
    if text and "[1/" in text and not record.get("items"):
        text = _unbracketed(text)
    return Answer(place, None if key is None else str(key).strip(), text, read, "order" in record)


def _unbracketed(line: str) -> str:
    try:
        return parse_brackets(line)[0]
    except InputError:
        return re.sub(r"\[\d+/\s?|\]", "", line)


def _gold_items(gold: Sentence) -> Sentence:
    return Sentence(gold.text, items_from_spans(gold.text, [item.span for item in gold.items]))


def _read_record(record: Mapping[str, Any], text: str | None, gold: Sentence) -> Reply:
    # `analyze` writes an empty list where it found no items, and that is its answer.
    if record.get("items") or ("items" in record and "version" in record):
        labels = {"text": text or gold.text, "outscopes": None}
        sentence = jsonl.from_record({**record, **labels})
    elif text and "[1/" in text and "[1/" not in gold.text:
        text, spans, _ = parse_brackets(text, tags=bool(gold.tags))
        sentence = Sentence(text, items_from_spans(text, spans))
    else:
        sentence = _gold_items(gold)
    size = len(sentence.items)
    orders = {_order(record[name], size) for name in ("qsd", "outscopes") if name in record}
    if len(orders) > 1:
        raise InputError("its qsd and its outscopes differ")
    free = next((record[name] for name in _FREE if name in record), None)
    if not orders and free is not None:
        orders = {_chosen(record["order"], free, size) if "order" in record else _order(free, size)}
    if orders:
        scored = jsonl.pairs_from_record(record, size)
        return Reply(replace(sentence, scoping=orders.pop()), scored)
    why = record.get("abstained") or record.get("error")
    why = why or ("order" in record and "a yes/no question needs the field response")
    return Reply(sentence, None, *([str(why)] if why else []))


def _order(value: object, size: int) -> Scoping:
    """From a list of pairs, from the notation, or from a reply whose last `QSD:` line has it."""
    if isinstance(value, str) and re.fullmatch(r"\s*\[[][\d\s,]*\]\s*", value):
        value = _decoded(value)
    if isinstance(value, list):
        if not all(isinstance(each, str) or _is_pair(each) for each in value):
            raise InputError("expected pairs of item numbers, like [[2, 1], [2, 3]]")
        value = "; ".join(">".join(map(str, e)) if _is_pair(e) else e for e in value) or "-"
    if not isinstance(value, str):
        raise InputError(f"expected an order like '2>1', and found {json.dumps(value)[:40]}")
    final: str = [value, *_FINAL.findall(value)][-1]
    notation = final.strip(" \t\r\n*_`\"'.$")
    if not notation:
        raise InputError("the answer is empty; '-' says that no pair interacts")
    if _PAIRS.fullmatch(notation):  # 1>2, 3>4 is two pairs, but 1>2,3>4 is a chain if it can be
        with suppress(CyclicError):
            if not re.search(r",\s", notation):
                return Scoping.parse(notation, size)
        notation = f"{{{notation}}}"
    return Scoping.parse("-" if notation.lower() == "none" else notation, size)


def _decoded(value: str) -> object:
    try:
        return json.loads(value)
    except (ValueError, RecursionError):
        raise InputError(f"cannot read {value[:40]!r} as a list of pairs") from None


def _is_pair(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(type(n) is int for n in value)


def _chosen(order: Any, reply: object, size: int) -> Scoping:
    """The answer to a yes/no question, where yes means `order`."""
    order = _decoded(order) if isinstance(order, str) else order
    said = _YES_NO.match(("yes" if reply else "no") if isinstance(reply, bool) else str(reply))
    if not said or not _is_pair(order):
        raise InputError(f"expected yes or no, and a pair in order; found {str(reply)[:40]!r}")
    wide, narrow = order if (said[1] or said[2]).lower() == "yes" else order[::-1]
    return Scoping(size, [(wide, narrow)])


def _from_entry(entry: qsd.Entry) -> Answer:
    number, line = entry.lines[0]
    text = _unbracketed(line) if entry.has_sentence else None
    if text and entry.meta.get("tags", "").lower() == "yes":
        with suppress(InputError):
            text = parse_brackets(line, tags=True)[0]
    read = partial(_read_entry, entry)
    return Answer(f"{entry.source}:{number}", entry.meta.get("id"), text, read)


def _read_entry(entry: qsd.Entry, gold: Sentence) -> Reply:
    number, line = entry.lines[0]
    if "[1/" not in line:
        lines = [(number, bracketed(_gold_items(gold))), *entry.lines[entry.has_sentence :]]
        entry = entry._replace(lines=lines, meta=entry.meta | {"tags": "no"})
    try:
        return Reply(qsd.read_entry(entry), None, "it has no QSD line")
    except InputError as error:
        cause = error.__cause__
        raise cause if isinstance(cause, OutscopeError) else InputError(error.message) from None
