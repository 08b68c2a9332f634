"""What DELPH-IN's tools write around an MRS: profiles, ACE's `--tsdb-stdout`, and YY tokens."""

from __future__ import annotations

import os
import re
import zlib
from collections.abc import Iterator
from typing import Any

from delphin import tsdb, util
from delphin.exceptions import PyDelphinException
from delphin.tokens import YYTokenLattice

from outscope.core.errors import InputError
from outscope.core.sentence import MAX_CHARACTERS

__all__ = ["is_yy", "plain", "profile_results", "response_results"]

_Result = str | InputError
"""An MRS as text, or why there is none."""

_YY = re.compile(r"\s*\(\s*\d+\s*,\s*\d+\s*,\s*\d+\s*,")
_PENN = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")"}


def is_yy(text: str) -> bool:
    return _YY.match(text) is not None


def plain(sentence: str | None) -> str | None:
    """A sentence as it is, or the text that its YY tokens spell, each at its character span.

    None if they have no spans, since the MRS's own could then not be tied to the words.
    """
    if sentence is None or not is_yy(sentence):
        return sentence
    try:
        tokens = YYTokenLattice.from_string(sentence).tokens
    except ValueError:
        return None
    spans = [token.lnk.data if token.lnk else (-1, -1) for token in tokens]
    if not spans or not all(0 <= start <= end <= MAX_CHARACTERS for start, end in spans):
        return None
    letters = [" "] * max(end for _, end in spans)
    # Of two that cover the same characters, the first stays.
    for token, (start, end) in zip(tokens[::-1], spans[::-1], strict=True):
        word = re.sub(r"\\(.)", r"\1", token.surface or token.form)
        size = end - start
        word = _PENN.get(word, word) if len(word) > size else word
        letters[start:end] = word[:size].ljust(size)
    return "".join(letters).rstrip()


def response_results(text: str) -> Iterator[tuple[_Result, str | None]]:
    """Each MRS of a run of `(:key . value)` pairs, with the tokens of its sentence."""
    fields: dict[str, Any] = {}
    text += "\n"
    try:
        while text.strip():
            (key, value), text = util.SExpr.parse(text)
            if not text:  # PyDelphin reads on to the end, in silence, if a list is never closed
                raise ValueError
            if key == next(
                iter(fields), None
            ):  # the next sentence's, with no blank line before them
                yield from _results(fields)
                fields = {}
            fields[str(key)] = value
        yield from _results(fields)
    except (IndexError, ValueError, TypeError, AssertionError):
        yield InputError("ACE's answer is cut short or damaged"), None


def _results(fields: dict[str, Any]) -> Iterator[tuple[_Result, str | None]]:
    tokens = fields.get(":p-input")
    sentence = tokens if isinstance(tokens, str) and is_yy(tokens) else None
    found = [dict(result).get(":mrs") for result in fields.get(":results") or ()]
    for mrs in found or [None]:
        yield mrs or _no_mrs(fields.get(":error")), sentence


def _no_mrs(why: object) -> InputError:
    return InputError("the parser gave no MRS" + (f": {why}" if why else ""))


def profile_results(
    folder: str | os.PathLike[str],
) -> Iterator[tuple[int, _Result, str | None, dict[str, str | int]]]:
    """Each result of each item: the item's row, the MRS, the sentence, and the two ids."""
    name = os.fspath(folder)
    if not tsdb.is_database_directory(name):
        raise InputError(
            "this folder is no [incr tsdb()] profile: it has no file 'relations'", name
        )
    try:
        items = _rows(name, "item", "i-id", "i-input")
        owners = dict(_rows(name, "parse", "parse-id", "i-id"))
        results: dict[int, list[tuple[int, str]]] = {}
        for parse, result, mrs in _rows(name, "result", "parse-id", "result-id", "mrs"):
            results.setdefault(owners[parse], []).append((result, mrs))
    except KeyError as error:
        raise InputError(f"cannot read the profile: {error} is missing", name) from None
    except (PyDelphinException, ValueError, IndexError, EOFError, zlib.error) as error:
        raise InputError(f"cannot read the profile: {error}", name) from None
    for row, (item, sentence) in enumerate(items, 1):
        if item not in results:
            yield row, _no_mrs(None), sentence, {"i-id": item}
        for result, mrs in results.get(item, ()):
            yield row, mrs or _no_mrs(None), sentence, {"i-id": item, "result-id": result}


def _rows(folder: str, table: str, *columns: str) -> list[Any]:
    return list(tsdb.Database(folder).select_from(table, columns, cast=True))
