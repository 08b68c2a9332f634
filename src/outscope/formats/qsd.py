"""The `.qsd` notation, version 1. docs/formats.md describes it."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from outscope.core.errors import InputError, ScopeError
from outscope.core.files import Source, Target, open_output, read_lines, source_name
from outscope.core.items import MARKS, items_from_spans
from outscope.core.scoping import Edge, Scoping, parse_edges
from outscope.core.sentence import Sentence
from outscope.core.terminal import escaped, unescaped
from outscope.formats.brackets import bracketed, parse_brackets
from outscope.formats.graded import choice_value, is_graded, parse_choices, parse_votes, votes_value
from outscope.formats.printed import Block, is_caption, numbered_examples, tagged_words

__all__ = ["VERSION", "Entry", "dump", "dumps", "entries", "load", "loads", "read_entry"]

VERSION = 1

_KEY = re.compile(r"#\s*([^\s=]+)\s*=\s*(.*)")
_LINE = re.compile(r"([A-Za-z][\w-]*)\s*:\s*(.*)")
_PAIR_LINES = {"REF": ("refs", "="), "OPEN": ("open_pairs", "~")}
_KNOWN_LINES = {"QSD", "DG", *MARKS, *_PAIR_LINES}
_KNOWN_KEYS = {"id", "domain", "source", "group", "qsd", "tags"}
_COMMENT = "#"  # the name under which a comment line is kept among the unknown lines
_ESCAPED = "# controls = escaped"

_LABELS = re.compile(
    rf"\s*(?:{'|'.join(_KNOWN_LINES)}):[\d\s>,;=~(){{}}-]*"
    r"|\s*(?i:QSD)\s*:[\s({]*(?:\d+\s*>[^\[]*|-\s*)"
)


class Entry(NamedTuple):
    """One sentence's lines, before they are read."""

    source: str
    meta: dict[str, str]
    comments: list[str]
    lines: Block
    """The sentence, then its `NAME:` lines."""

    @property
    def has_sentence(self) -> bool:
        return not _LABELS.fullmatch(self.lines[0][1])


def load(source: Source) -> Iterator[Sentence]:
    """Stream the sentences of a file. Keys of its opening block hold for every sentence.

    Raises `InputError`, with file and line, at the first fault.
    """
    return map(read_entry, entries(source))


def entries(source: Source) -> Iterator[Entry]:
    """Each sentence's lines, for a reader that goes on past a faulty one.

    A file that names no version may have been pasted from a paper, with numbers and captions.
    """
    name = source_name(source)
    defaults: dict[str, str] = {}
    held: Entry | None = None  # labels or a caption may still follow it
    versioned, tags_needed = False, 2
    for block in _blocks(source):
        keys, comments, rest = _read_keys(block, name)
        versioned |= keys.pop("qsd", None) is not None
        if not rest:
            if held is None:
                defaults.update(keys)
            elif keys:
                raise InputError("these keys have no sentence under them", name, block[0][0])
            continue
        for number, lines in [(None, rest)] if versioned else numbered_examples(rest):
            entry = Entry(
                name, ({"id": number} if number else {}) | defaults | keys, comments, lines
            )
            if held and not keys and not entry.has_sentence:
                held.lines.extend(lines)
            elif (
                held and not keys and not versioned and len(lines) == 1 and is_caption(lines[0][1])
            ):
                held.comments.append(lines[0][1].strip())
            else:
                if "tags" not in entry.meta and tagged_words(lines[0][1]) >= tags_needed:
                    entry.meta["tags"], tags_needed = "yes", 1
                if held:
                    yield held
                held = entry
            keys, comments = {}, []
    if held:
        yield held


def _blocks(source: Source) -> Iterator[Block]:
    numbered = enumerate(read_lines(source), 1)
    for blank, lines in groupby(numbered, key=lambda entry: not entry[1].strip()):
        block = [] if blank else list(lines)
        if any(line.strip() == _ESCAPED for _, line in block):
            block = [(n, unescaped(line)) for n, line in block if line.strip() != _ESCAPED]
        if block:
            yield block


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
        keys[key] = match[2]
        if key == "qsd" and match[2] != str(VERSION):
            message = f"this is qsd version {match[2]}, and this Outscope reads version {VERSION}"
            raise InputError(message, name, number)
    return keys, comments, []


def read_entry(entry: Entry) -> Sentence:
    """Raises `InputError`, with file and line. One that an order causes has it as `__cause__`."""
    name, meta, comments, block = entry._replace(meta=dict(entry.meta))
    number, line = block[0][0], block[0][1].rstrip()
    if not entry.has_sentence:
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
        raise InputError(str(error), name, number) from error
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
    elif tagged_words(bracketed(sentence)) > 1:
        yield "# tags = no"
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
