"""JSON Lines, version 1: one sentence a line. docs/formats.md lists the fields."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from typing import Any, TypeVar

from outscope.core.choices import Choice, Votes
from outscope.core.errors import InputError, OutscopeError
from outscope.core.files import Source, Target, open_output, read_lines, source_name
from outscope.core.items import items_from_spans
from outscope.core.pairs import Pairs
from outscope.core.scoping import Edge, Scoping
from outscope.core.sentence import Sentence, WordTags
from outscope.core.terminal import escaped

__all__ = [
    "VERSION",
    "dump",
    "from_record",
    "load",
    "load_scored",
    "pairs_from_record",
    "read_records",
    "to_line",
    "to_record",
]

VERSION = 1

_T = TypeVar("_T")
_META_KEYS = ("id", "domain", "source", "group")  # also read from the top level of a record
_TYPE_NAMES = {
    str: "a string",
    list: "a list",
    dict: "an object",
    int: "a whole number",
    float: "a number",
}
_RELATIONS = ("wide", "narrow", "none")


def read_records(source: Source) -> Iterator[tuple[int, dict[str, Any]]]:
    """Stream each JSON object with its line number."""
    name = source_name(source)
    for number, line in enumerate(read_lines(source), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            message = f"not a JSON object on one line: {getattr(error, 'msg', 'too large')}"
            column = getattr(error, "colno", None)
            raise InputError(message, name, number, text=line, column=column) from None
        if not isinstance(record, dict):
            raise InputError('expected one object a line, like {"text": "..."}', name, number)
        yield number, record


def load(source: Source) -> Iterator[Sentence]:
    """Stream the sentences of a file, such as the output of `analyze` or `mine`."""
    return (sentence for sentence, _ in load_scored(source))


def load_scored(source: Source) -> Iterator[tuple[Sentence, Pairs | None]]:
    """Stream each sentence with its pair probabilities, where its record has them."""
    for number, record in read_records(source):
        try:
            sentence = from_record(record, line=number)
            yield sentence, pairs_from_record(record, len(sentence.items))
        except OutscopeError as error:
            raise InputError(str(error), source_name(source), number) from None


def from_record(record: Mapping[str, Any], *, line: int | None = None) -> Sentence:
    """The sentence in one record. Only `text` is needed, and unknown fields are ignored."""
    if record.get("version", VERSION) != VERSION:
        raise InputError(f"this is version {record['version']}; this Outscope reads {VERSION}")
    text = _typed(record.get("text"), str, "text")
    if not text.isascii() and any("\ud800" <= letter <= "\udfff" for letter in text):
        raise InputError("'text' holds half of a surrogate pair")
    given = [_typed(item, dict, "items") for item in _list(record, "items")]
    spans = [
        (_typed(i.get("start"), int, "start"), _typed(i.get("end"), int, "end")) for i in given
    ]
    if spans != sorted(spans) or any(item.get("id", n) != n for n, item in enumerate(given, 1)):
        raise InputError("items must run from left to right, with ids that count from 1")
    marks = [[_typed(mark, str, "marks") for mark in _list(item, "marks")] for item in given]
    items = items_from_spans(text, spans, marks)
    for item, own in zip(items, given, strict=True):
        if own.get("text", item.text) != item.text:
            raise InputError(
                f"item {item.id} is {own['text']!r}, but its offsets give {item.text!r}"
            )
    meta = {key: record[key] for key in _META_KEYS if record.get(key) is not None}
    meta.update(_typed(record.get("meta") or {}, dict, "meta"))
    labelled = record.get("outscopes") is not None
    choices = _own(record, "choices", "kind")
    return Sentence(
        text,
        items,
        Scoping(len(items), _edges(record, "outscopes")) if labelled else None,
        refs=_edges(record, "refs"),
        open_pairs=_edges(record, "open"),
        meta={key: str(value) for key, value in meta.items()},
        extra=tuple((name, value) for name, value in _rows(record, "extra", str, str)),
        tags=tuple(_word_tags(text, *row) for row in _rows(record, "tags", int, int, list)),
        graph=None if record.get("graph") is None else _edges(record, "graph"),
        line=line,
        votes=tuple(map(_votes, _own(record, "votes", "wide") or ())),
        choices=None if choices is None else tuple(map(_choice, choices)),
    )


def pairs_from_record(record: Mapping[str, Any], size: int) -> Pairs | None:
    """The pair probabilities of a record with `size` items, if it has any."""
    if not record.get("pairs"):
        return None
    try:
        rows = {(p["a"], p["b"]): (p["wide"], p["narrow"], p["none"]) for p in record["pairs"]}
        if not all(0 <= value <= 1 for row in rows.values() for value in row):
            raise ValueError
        return Pairs.build(size, lambda a, b: rows[a, b])
    except (KeyError, TypeError, ValueError, ZeroDivisionError):
        message = "'pairs' needs the probabilities wide, narrow and none for every a < b"
        raise InputError(message) from None


def _typed(value: object, kind: type[_T], field: str) -> _T:
    if type(value) is not kind:
        found = "nothing" if value is None else json.dumps(value)[:40]
        raise InputError(f"expected {_TYPE_NAMES[kind]} in {field!r}, and found {found}")
    return value


def _list(record: Mapping[str, Any], field: str) -> list[Any]:
    return [] if record.get(field) is None else _typed(record[field], list, field)


def _rows(record: Mapping[str, Any], field: str, *kinds: type) -> Iterator[list[Any]]:
    for row in _list(record, field):
        if len(_typed(row, list, field)) != len(kinds):
            raise InputError(f"each entry of {field!r} must have {len(kinds)} values")
        yield [_typed(value, kind, field) for value, kind in zip(row, kinds, strict=True)]


def _edges(record: Mapping[str, Any], field: str) -> tuple[Edge, ...]:
    return tuple((a, b) for a, b in _rows(record, field, int, int))


def _own(record: Mapping[str, Any], field: str, key: str) -> list[dict[str, Any]] | None:
    """The field's objects if they have `key`. Records of version 1 may use the name otherwise."""
    rows = record.get(field)
    ours = isinstance(rows, list) and all(isinstance(row, dict) and key in row for row in rows)
    return rows if ours else None


def _count(value: object) -> float:
    return value if type(value) is int else _typed(value, float, "votes")


def _votes(row: dict[str, Any]) -> Votes:
    a, b = (_typed(row.get(key), int, key) for key in "ab")
    return Votes(a, b, *(_count(row.get(key, 0)) for key in _RELATIONS))


def _choice(row: dict[str, Any]) -> Choice:
    start, end = (_typed(row.get(key), int, key) for key in ("start", "end"))
    votes = {key: _count(count) for key, count in _typed(row.get("votes"), dict, "votes").items()}
    return Choice.of(_typed(row["kind"], str, "kind"), start, end, votes)


def _word_tags(text: str, start: int, end: int, tags: list[Any]) -> WordTags:
    if not 0 <= start < end <= len(text):
        raise InputError(f"the tagged word at ({start}, {end}) lies outside the text")
    return WordTags(start, end, tuple(_typed(tag, str, "tags") for tag in tags))


def to_record(sentence: Sentence) -> dict[str, Any]:
    """The fields of a sentence, as plain JSON values. Empty optional fields are left out."""
    record: dict[str, Any] = {"version": VERSION, "text": sentence.text}
    if sentence.line is not None:
        record["line"] = sentence.line
    if sentence.has_items:
        record["items"] = [
            {
                "id": item.id,
                "start": item.start,
                "end": item.end,
                "text": item.text,
                "kind": item.kind,
                "marks": list(item.marks),
            }
            for item in sentence.items
        ]
    if sentence.scoping is not None:
        record["outscopes"] = [list(edge) for edge in sorted(sentence.scoping.closure)]
    if sentence.graph is not None:
        record["graph"] = [list(edge) for edge in sentence.graph]
    if sentence.choices is not None:
        record["choices"] = [
            {
                "kind": choice.kind,
                "start": choice.start,
                "end": choice.end,
                "text": sentence.text[choice.start : choice.end],
                "votes": dict(zip(choice.options, choice.votes, strict=True)),
            }
            for choice in sentence.choices
        ]
    optional = {
        "votes": [asdict(each) for each in sentence.votes],
        "refs": [list(pair) for pair in sentence.refs],
        "open": [list(pair) for pair in sentence.open_pairs],
        "meta": dict(sentence.meta),
        "extra": [list(entry) for entry in sentence.extra],
        "tags": [[word.start, word.end, list(word.tags)] for word in sentence.tags],
    }
    return record | {field: value for field, value in optional.items() if value}


def to_line(record: Mapping[str, Any]) -> str:
    """One line of JSON, without its line end."""
    return escaped(json.dumps(record, ensure_ascii=False))


def dump(sentences: Iterable[Sentence], target: Target) -> None:
    with open_output(target) as file:
        for sentence in sentences:
            file.write(to_line(to_record(sentence)) + "\n")
