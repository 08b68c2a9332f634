"""The `.qsd` notation, version 1. docs/formats.md describes it."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from outscope.core.errors import InputError, ScopeError
from outscope.core.files import Source, Target, open_output, read_lines, source_name
from outscope.core.items import MARKS, items_from_spans
from outscope.core.scoping import Edge, Scoping, parse_edges
from outscope.core.sentence import Sentence
from outscope.core.terminal import escaped, unescaped
from outscope.formats.brackets import bracketed, parse_brackets
from outscope.formats.graded import choice_value, is_graded, parse_choices, parse_votes, votes_value

__all__ = ["VERSION", "dump", "dumps", "load", "loads"]

VERSION = 1

_KEY = re.compile(r"#\s*([^\s=]+)\s*=\s*(.*)")
_LINE = re.compile(r"([A-Za-z][\w-]*)\s*:\s*(.*)")
_PAIR_LINES = {"REF": ("refs", "="), "OPEN": ("open_pairs", "~")}
_KNOWN_LINES = {"QSD", "DG", *MARKS, *_PAIR_LINES}
_KNOWN_KEYS = {"id", "domain", "source", "group", "qsd", "tags"}
_COMMENT = "#"  # the name under which a comment line is kept among the unknown lines
_ESCAPED = "# controls = escaped"

Block = list[tuple[int, str]]


def load(source: Source) -> Iterator[Sentence]:
    """Stream the sentences of a file. Keys of its opening block hold for every sentence.

    Raises `InputError`, with file and line, at the first fault.
    """
    name = source_name(source)
    defaults: dict[str, str] = {}
    opening = True
    numbered = enumerate(read_lines(source), 1)
    for blank, lines in groupby(numbered, key=lambda entry: not entry[1].strip()):
        if blank:
            continue
        block = list(lines)
        if any(line.strip() == _ESCAPED for _, line in block):
            block = [(n, unescaped(line)) for n, line in block if line.strip() != _ESCAPED]
        keys, comments, rest = _read_keys(block, name)
        if rest:
            opening = False
            yield _read_sentence(rest, {**defaults, **keys}, comments, name)
        elif opening:
            defaults.update(keys)
        elif keys:
            raise InputError("these keys have no sentence under them", name, block[0][0])


def loads(text: str) -> list[Sentence]:
    return list(load(io.StringIO(text, newline=None)))


def _read_keys(block: Block, name: str) -> tuple[dict[str, str], list[str], Block]:
    keys: dict[str, str] = {}
    comments: list[str] = []
    for index, (number, line) in enumerate(block):
        if not line.lstrip().startswith("#"):
            return keys, comments, block[index:]
        match = _KEY.fullmatch(line.strip())
        if match is None:
            if "[1/" in line:
                raise InputError("write a sentence's leading # as \\#", name, number)
            comments.append(line.strip()[1:].strip())
            continue
        key = match[1].lower() if match[1].lower() in _KNOWN_KEYS else match[1]
        if key in keys:
            raise InputError(f"the key {key!r} is given twice", name, number)
        if key != "qsd":
            keys[key] = match[2]
        elif match[2] != str(VERSION):
            message = f"this is qsd version {match[2]}, and this Outscope reads version {VERSION}"
            raise InputError(message, name, number)
    return keys, comments, []


def _read_sentence(block: Block, meta: dict[str, str], comments: list[str], name: str) -> Sentence:
    number, line = block[0][0], block[0][1].rstrip()
    if re.fullmatch(rf"\s*(?:{'|'.join(_KNOWN_LINES)}):[\d\s>,;=~(){{}}-]*", line):
        raise InputError("this line has no sentence right above it", name, number)
    try:
        text, spans, tags = parse_brackets(line, tags=meta.pop("tags", "").lower() == "yes")
        extra = tuple((_COMMENT, comment) for comment in comments)
        items = items_from_spans(text, spans)
        sentence = Sentence(text, items, meta=meta, extra=extra, tags=tags, line=number)
        seen: set[str] = set()
        for number, line in block[1:]:  # noqa: B007 - the handlers report `number`
            sentence = replace(sentence, **_read_line(line.strip(), sentence, seen))
    except InputError as error:
        raise InputError(error.message, name, number, text=line, column=error.column) from None
    except ScopeError as error:
        raise InputError(str(error), name, number) from None
    return sentence


def _read_line(line: str, sentence: Sentence, seen: set[str]) -> dict[str, Any]:
    """The fields of `sentence` that one `NAME: value` line sets."""
    if line.startswith("#") and not _KEY.fullmatch(line):
        return {"extra": (*sentence.extra, (_COMMENT, line[1:].strip()))}
    match = _LINE.fullmatch(line)
    if match is None or ("[1/" in line and not match[1].isupper()):
        raise InputError(
            "expected a line like 'QSD: 2>1'; a sentence stands on one line, "
            "and a blank line comes before the next"
        )
    label, value = match[1].upper(), match[2]
    if is_graded(label, value):
        if label == "VOTES":
            return {"votes": sentence.votes + parse_votes(value)}
        return {"choices": (sentence.choices or ()) + parse_choices(value)}
    if label not in _KNOWN_LINES:
        return {"extra": (*sentence.extra, (match[1], value))}
    if label in seen:
        raise InputError(f"a second {label} line; put all its values on one line")
    seen.add(label)
    if label == "QSD":
        if not value:
            raise InputError("the QSD line is empty; write 'QSD: -' if no pair interacts")
        return {"scoping": Scoping.parse(value, len(sentence.items))}
    if label == "DG":
        return {"graph": tuple(parse_edges(value))}
    if label in _PAIR_LINES:
        field, sign = _PAIR_LINES[label]
        return {field: tuple(_values(value, rf"(\d{{1,6}})\s*{sign}\s*(\d{{1,6}})", f"3{sign}1"))}
    marked = {item for (item,) in _values(value, r"(\d{1,6})", "1, 3")}
    if unknown := marked - {item.id for item in sentence.items}:
        raise ScopeError(f"there is no item {min(unknown)}: the sentence has {len(sentence.items)}")
    marks = [(*item.marks, label) if item.id in marked else item.marks for item in sentence.items]
    return {"items": items_from_spans(sentence.text, [item.span for item in sentence.items], marks)}


def _values(value: str, pattern: str, example: str) -> Iterator[tuple[int, ...]]:
    for part in map(str.strip, re.split("[,;]", value)):
        if match := re.fullmatch(pattern, part):
            yield tuple(map(int, match.groups()))
        elif part not in ("", "-"):
            raise InputError(f"cannot read {part[:40]!r}; write values like {example}")


def dump(sentences: Iterable[Sentence], target: Target) -> None:
    """Write sentences as they come. Line breaks become spaces, and blank sentences are left out."""
    with open_output(target) as file:
        file.write(f"# qsd = {VERSION}\n")
        for sentence in sentences:
            if sentence.text.strip():
                block = "\n".join(re.sub("[\r\n]", " ", line) for line in _block(sentence))
                if escaped(block) != block:
                    block = f"{_ESCAPED}\n{escaped(block, reversibly=True)}"
                file.write(f"\n{block}\n")


def dumps(sentences: Iterable[Sentence]) -> str:
    buffer = io.StringIO()
    dump(sentences, buffer)
    return buffer.getvalue()


def _block(sentence: Sentence) -> Iterator[str]:
    for key, value in sentence.meta.items():
        yield f"# {re.sub(r'[ =]', '_', key)} = {value}".rstrip()
    if sentence.tags:
        yield "# tags = yes"
    yield from (f"# {value}" for name, value in sentence.extra if name == _COMMENT)
    yield bracketed(sentence)
    if sentence.scoping is not None:
        yield f"QSD: {sentence.scoping}"
    for mark in MARKS:
        if marked := [str(item.id) for item in sentence.items if mark in item.marks]:
            yield f"{mark}: {', '.join(marked)}"
    for label, (field, sign) in _PAIR_LINES.items():
        if pairs := getattr(sentence, field):
            yield f"{label}: {_joined(pairs, sign, ', ')}"
    if sentence.votes:
        yield f"VOTES: {votes_value(sentence.votes)}"
    if sentence.choices is not None:
        yield from (f"CHOICE: {value}" for value in [*map(choice_value, sentence.choices)] or "-")
    if sentence.graph is not None:
        yield f"DG: {_joined(sentence.graph, '>', '; ') or '-'}"
    yield from (f"{name}: {value}" for name, value in sentence.extra if name != _COMMENT)


def _joined(pairs: Iterable[Edge], sign: str, separator: str) -> str:
    return separator.join(f"{a}{sign}{b}" for a, b in pairs)
