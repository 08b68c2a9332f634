"""Files of MRSs: SimpleMRS, the output of ACE, MRS-JSON, and [incr tsdb()] profiles.

PyDelphin decodes each MRS. This module only finds where each begins and ends, so that a bad one
does not cost the rest.
"""

from __future__ import annotations

import json
import os
import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from delphin import variable
from delphin.codecs import mrsjson, simplemrs
from delphin.exceptions import PyDelphinException
from delphin.mrs import MRS, MRSSyntaxError

from outscope.core.errors import InputError
from outscope.core.files import Source, read_lines, source_name
from outscope.readings.mrs import tsdb

__all__ = ["Entry", "decode", "load"]

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_RESPONSE = re.compile(r"^[ \t]*\(:[\w-]+ \. .*(?:\n[ \t]*[()].*)*", re.MULTILINE)
_BOUNDARY = re.compile(
    rf"^[ \t]*(?P<tag>SENT|SKIP|NOTE|WARNING|ERROR): ?(?P<words>.*)"
    rf"|(?P<response>{_RESPONSE.pattern})"
    rf"|(?P<start>\[\s*+(?:<[^<>\n]*>\s*+)?(?:{_STRING}\s*+)?(?i:L?TOP|INDEX|RELS):)"
    rf"|^[ \t]*[#;].*|{_STRING}",
    re.MULTILINE,
)
_BRACKET = re.compile(rf"{_STRING}|[\[\]]")
_STRAY = re.compile(r"^[ \t]*([^\s#;].*)", re.MULTILINE)
_SPACE = re.compile(r"[^\S\n ]")  # PyDelphin takes a tab or a no-break space for part of a word
_COMMENT = re.compile(r"^(?:#|//).*", re.MULTILINE)
_JSON = re.compile(r'\s*(?:\{|\[\s*(?:\{|\]|"\s*\[))')
_NEXT_VALUE = re.compile(r"\S")
_NEXT_RECORD = re.compile(r"\n(?=[^\s\]}])")

_Found = tuple[int, Any, str | None]
"""An offset in the text, what stands there or the error, and the sentence."""


@dataclass(frozen=True)
class Entry:
    """One MRS of a file, or the `error` that stands in its place."""

    line: int
    mrs: MRS | None = None
    sentence: str | None = None
    error: str | None = None
    source: Mapping[str, str | int] = field(default_factory=dict, hash=False)
    """In a profile, its `i-id` and `result-id`. `line` is then its item's row."""


def decode(value: str | dict[str, Any]) -> MRS:
    """One MRS from SimpleMRS or MRS-JSON. Raises `InputError`."""
    try:
        if isinstance(value, str) and value.lstrip().startswith("{"):
            value = json.loads(value)
        if isinstance(value, dict):
            if not isinstance(value.get("relations"), list):
                raise ValueError("it has no list of 'relations'")
            # Written out and read again, so that a value of the wrong type shows now.
            value = simplemrs.encode(mrsjson.from_dict({"top": None} | value))
        if not isinstance(value, str):
            raise ValueError("it is neither a JSON object nor a string")
        mrs = simplemrs.decode(_SPACE.sub(" ", value))
        for name in mrs.variables:
            variable.split(name)
    except MRSSyntaxError as error:
        near = (error.text or "")[max((error.offset or 0) - 10, 0) :][:40].strip()
        where = f" near {near!r}" if near else ""
        raise InputError(f"cannot read the MRS: {error.message}{where}") from None
    except StopIteration:
        raise InputError("cannot read the MRS: it ends too soon") from None
    except KeyError as error:
        raise InputError(f"cannot read the MRS: {error} is missing") from None
    except (PyDelphinException, ValueError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"cannot read the MRS: {error}") from None
    return mrs


def load(source: Source) -> Iterator[Entry]:
    """The MRSs of a file, a profile's folder, `-` or a stream, with any sentences given there.

    Raises `InputError` only if the file cannot be read, or is some other kind of file.
    """
    if isinstance(source, str | os.PathLike) and source != "-" and os.path.isdir(source):
        for row, value, sentence, ids in tsdb.profile_results(source):
            yield replace(_entry(row, value, sentence), source=ids)
        return
    text = _COMMENT.sub("", "\n".join(read_lines(source)))
    is_json = _JSON.match(text)
    marked = _BOUNDARY.match(text) or _RESPONSE.search(text)
    if not is_json and "[" not in text and _STRAY.search(text) and not marked:
        if tsdb.is_yy(text):
            raise InputError("these are YY tokens; parse them with ace -y", source_name(source))
        raise InputError("this is neither SimpleMRS nor MRS-JSON", source_name(source))
    ends = [match.end() for match in re.finditer("\n", text)]
    for offset, value, sentence in _json(text) if is_json else _simple(text):
        yield _entry(bisect_right(ends, offset) + 1, value, sentence)


def _entry(line: int, value: Any, sentence: str | None) -> Entry:
    if not isinstance(value, MRS | InputError):
        value = _attempt(value)
    if isinstance(value, InputError):
        return Entry(line, None, tsdb.plain(sentence), value.message)
    return Entry(line, value, tsdb.plain(sentence or value.surface))


def _attempt(value: Any) -> MRS | InputError:
    try:
        return decode(value)
    except InputError as error:
        return error


def _json(text: str) -> Iterator[_Found]:
    decoder, position = json.JSONDecoder(), 0
    while start := _NEXT_VALUE.search(text, position):
        # A record ends before the next line that is not indented, unless it goes on past it.
        following = _NEXT_RECORD.search(text, start.start())
        end = following.start() if following else len(text)
        try:
            value, position = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            reason = getattr(error, "msg", "it is nested too deeply or has too long a number")
            yield start.start(), InputError(f"this is not valid JSON: {reason}"), None
            position = end
            continue
        for record in value if isinstance(value, list) else [value]:
            fields = record if isinstance(record, dict) else {}
            sentence = fields.get("sentence")
            yield (
                start.start(),
                fields.get("mrs", record),
                sentence if isinstance(sentence, str) else None,
            )


def _simple(text: str) -> Iterator[_Found]:
    marks = [match for match in _BOUNDARY.finditer(text) if match.lastgroup]
    starts = [*(mark.start() for mark in marks), len(text)]
    yield from _strays(text, 0, starts[0])
    sentence, skipped = None, False
    for mark, end in zip(marks, starts[1:], strict=True):
        rest = mark.end()
        if mark["tag"] == "SENT":
            sentence, skipped = mark["words"], False
        elif mark["tag"] == "SKIP":
            sentence, skipped = None, True
            yield mark.start(), InputError("the parser gave no MRS"), mark["words"]
        elif mark["response"]:
            for value, own in tsdb.response_results(mark["response"]):
                if not (skipped and isinstance(value, InputError)):  # its SKIP line said so
                    yield mark.start(), value, sentence or own
            sentence, skipped = None, False
        elif mark["start"]:
            rest = _closing(text, mark.start(), end)
            value = _attempt(text[mark.start() : rest])
            yield mark.start(), value, sentence
            if isinstance(value, InputError):
                continue  # what follows is most likely the rest of it
        yield from _strays(text, rest, end)


def _closing(text: str, start: int, end: int) -> int:
    depth = 0
    for match in _BRACKET.finditer(text, start, end):
        depth += {"[": 1, "]": -1}.get(match[0], 0)
        if not depth:
            return match.end()
    return end


def _strays(text: str, start: int, end: int) -> Iterator[_Found]:
    """Lines that are neither an MRS nor a comment. ACE's derivation follows a semicolon."""
    for match in _STRAY.finditer(text[start:end]):
        yield start + match.start(1), InputError(f"this is not an MRS: {match[1][:40]!r}"), None
