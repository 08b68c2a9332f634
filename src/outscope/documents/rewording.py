"""Putting new wording into a document's source. Only the words that change are touched."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from outscope.core.errors import InputError
from outscope.documents.document import Document, Passage
from outscope.documents.reading import parse

__all__ = ["EDITABLE", "Reworded", "reword"]

EDITABLE = ("text", "markdown", "mdx", "rst")

_TOKEN = re.compile(r"\w+|\s+|\S")
_OPENING = re.compile(r"[*_`\[~]*$")
_CLOSING = re.compile(r"[*_`~]*")


class Reworded(NamedTuple):
    source: str
    left: list[int]
    """The passages whose new wording could not be put in without harm to their markup."""


class _Token(NamedTuple):
    """A word, mark or space, as the source has it, and with the markup that clings to it."""

    text: str
    written: str
    before: str = ""
    after: str = ""

    def as_source(self, text: str, *, with_markup: bool = True) -> str:
        written = self.written if text == self.text else text
        return self.before + written + self.after if with_markup else written


class _Patch(NamedTuple):
    start: int
    end: int
    text: str


def reword(document: Document, changes: Mapping[int, str], *, lines: bool = False) -> Reworded:
    """`changes` has new wordings, by the passages' positions. `lines` is as for its reading.

    Markup moves with its words. A change is kept only if the source then reads back as it should.
    """
    if document.format not in EDITABLE:
        return Reworded(document.source, sorted(changes))

    def reads_back(patches: Mapping[int, _Patch]) -> bool:
        wanted = (changes[n] if n in patches else e.text for n, e in enumerate(document.passages))
        try:
            read = parse(_patched(document, patches), format=document.format, lines=lines)
        except InputError:
            return False
        return " ".join(wanted).split() == " ".join(each.text for each in read.passages).split()

    ways = {n: list(_patches(document.source, document.passages[n], changes[n])) for n in changes}
    kept = {n: own[0] for n, own in ways.items() if own}
    if not reads_back(kept):
        kept = {}
        for n, own in ways.items():
            if patch := next((each for each in own if reads_back(kept | {n: each})), None):
                kept[n] = patch
    return Reworded(_patched(document, kept), sorted(changes.keys() - kept))


def _patched(document: Document, patches: Mapping[int, _Patch]) -> str:
    parts, at = [], 0
    for start, end, text in sorted(patches.values()):
        parts += [document.source[at:start], text]
        at = end
    return "".join([*parts, document.source[at:]])


def _patches(source: str, passage: Passage, wording: str) -> Iterator[_Patch]:
    """First with the markup of repeated words repeated too, and then without."""
    start, end, old = _tokens(source, passage)
    new = _TOKEN.findall(wording)
    keys, new_keys = [each.text.lower() for each in old], [each.lower() for each in new]
    blocks = SequenceMatcher(None, keys, new_keys, autojunk=False).get_matching_blocks()
    kept = {j + n: i + n for i, j, size in blocks for n in range(size)}
    dropped = [i for i in range(len(old)) if i not in kept.values()]
    for j, key in enumerate(new_keys):  # a word that is dropped here and added there has moved
        if j not in kept and (same := [i for i in dropped if keys[i] == key]):
            kept[j] = same[0]
            dropped.remove(same[0])
    if any(_holds_markup(old[i]) for i in dropped):
        return
    for with_markup in (True, False):
        parts = []
        for j, text in enumerate(new):
            if j in kept:
                parts.append(old[kept[j]].as_source(text))
            elif text.isspace() or (i := _likest(keys, new_keys, j)) is None:
                parts.append(text)
            else:
                parts.append(old[i].as_source(text, with_markup=with_markup))
        yield _Patch(start, end, "".join(parts))


def _holds_markup(token: _Token) -> bool:
    return bool(
        token.before or token.after or (token.text.isspace() and token.written.strip("> \t\r\n"))
    )


def _likest(old: Sequence[str], new: Sequence[str], j: int) -> int | None:
    """The old word that a new one repeats: of several, that with most of the same neighbours."""

    def shared(i: int) -> int:
        steps = [n for n in range(-4, 5) if 0 <= i + n < len(old) and 0 <= j + n < len(new)]
        return sum(old[i + n] == new[j + n] for n in steps)

    return max((i for i, key in enumerate(old) if key == new[j]), key=shared, default=None)


def _tokens(source: str, passage: Passage) -> tuple[int, int, list[_Token]]:
    """A stretch of the source, and the passage's tokens, which make up exactly that stretch."""
    words = [each for each in _TOKEN.finditer(passage.text) if not each[0].isspace()]
    start, at = (passage.source_span()[0],) * 2
    tokens: list[_Token] = []
    for word in words:
        left, right = (max(at, each) for each in passage.source_span(*word.span()))
        gap, before = source[at:left], ""
        if tokens and passage.text[word.start() - 1].isspace():
            parts = re.fullmatch(r"(\S*)(.*?)(\S*)", gap, re.DOTALL)
            assert parts is not None
            tokens[-1] = tokens[-1]._replace(after=parts[1])
            tokens.append(_Token(" ", parts[2]))
            before = parts[3]
        elif tokens and (tokens[-1].text.isalnum() or not word[0].isalnum()):
            tokens[-1] = tokens[-1]._replace(after=gap)
        else:
            before = gap
        tokens.append(_Token(word[0], source[left:right], before))
        at = right
    marked = [each for each in tokens if each.before or each.after]
    if (
        marked
        and not marked[0].before
        and (opening := _OPENING.search(source[max(0, start - 8) : start]))
    ):
        tokens[0] = tokens[0]._replace(before=opening[0])
        start -= len(opening[0])
    if marked and not marked[-1].after and (closing := _CLOSING.match(source, at)):
        tokens[-1] = tokens[-1]._replace(after=closing[0])
        at = closing.end()
    return start, at, tokens
