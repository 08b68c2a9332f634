"""The prose of a file as blocks, in which every character knows its line and column."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.token import Token

__all__ = ["Block", "Cursor", "markdown_blocks", "parts", "text_blocks"]

Place = tuple[int, int]
"""A line and a column, both from 1."""

# With a capital, these words open a sentence, though the line above may lack its full stop.
_OPENER = re.compile(r"(?:The|An?|Each|Every|All|No|Any|Some|Both|If|When|It|There|This|These)\s")
_ID = r"[A-Z][-_.A-Z]*+\d[-\d.]*+"
# Bullets, boxes, clause numbers and requirements' ids: "- [x] ", "3.1 ", "(iv) ", "REQ-12: ".
_MARKERS = re.compile(
    r"\s*+(?:(?:[-*+\u2022\u00b7]|\[[ xX]\]|\d+[.)]|\d+(?:\.\d+)+\.?(?=\s+[A-Z])"
    rf"|\(?(?:[A-Za-z]|[ivx]{{2,4}})\)|\(\d+\)|\[?{_ID}[\]:]+"
    rf"|(?=\w*+[-.]){_ID}(?= +[^\W\d_a-z])"
    rf"|(?:{_ID}|\d[\d.]*+|[A-Z]\.)(?: [-\u2013\u2014])?(?=\t| +{_OPENER.pattern}))\s+)++"
)
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("text_join")


@dataclass
class Block:
    """A paragraph, list item, heading or cell: no sentence runs past its end."""

    _parts: list[str] = field(default_factory=list)
    _starts: list[int] = field(default_factory=list)
    _places: list[Place] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self._parts)

    def add(self, text: str, place: Place) -> None:
        self._starts.append(self._starts[-1] + len(self._parts[-1]) if self._parts else 0)
        self._parts.append(text)
        self._places.append(place)

    def place(self, offset: int) -> Place:
        """Where the character at this offset of `text` stands in the file."""
        index = bisect_right(self._starts, offset) - 1
        line, column = self._places[index]
        return line, column + offset - self._starts[index]


class Cursor:
    """Finds pieces of parsed text in the source again, in order. Parsers give lines at best."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines, self._row, self._column = lines, 0, 0

    def skip_to(self, line: int) -> None:
        if line - 1 > self._row:
            self._row, self._column = line - 1, 0

    def find(self, piece: str, last_line: int) -> Place:
        """The next place of `piece`, up to `last_line`; or the cursor's own, if there is none."""
        for row in range(self._row, min(last_line, len(self._lines))):
            column = self._lines[row].find(piece, self._column if row == self._row else 0)
            if column >= 0:
                self._row, self._column = row, column + len(piece)
                return row + 1, column + 1
        return self._row + 1, self._column + 1


def parts(text: str, *, each_line: bool) -> Iterator[tuple[int, int]]:
    """A block's text without its list markers, cut at each line that plainly starts a sentence."""
    start = offset = 0
    for line in text.split("\n"):
        marker = _MARKERS.match(line)
        if marker or each_line or _OPENER.match(line.lstrip()):
            yield start, offset
            start = offset + (marker.end() if marker else 0)
        offset += len(line) + 1
    yield start, len(text)


def text_blocks(lines: Sequence[str]) -> Iterator[Block]:
    """Paragraphs, between blank lines."""
    block = Block()
    for number, line in enumerate(lines, 1):
        if line.strip():
            block.add(line.strip() + "\n", (number, len(line) - len(line.lstrip()) + 1))
        else:
            yield block
            block = Block()
    yield block


def markdown_blocks(lines: Sequence[str]) -> Iterator[Block]:
    """Markdown's prose, without markup, code blocks, HTML blocks or front matter."""
    body = list(lines)
    if body[:1] == ["---"] and "---" in body[1:]:
        end = body.index("---", 1) + 1
        body[:end] = [""] * end
    cursor = Cursor(body)
    for token in _MARKDOWN.parse("\n".join(body)):
        if token.type == "inline" and token.map:
            cursor.skip_to(token.map[0] + 1)
            block = Block()
            for child in token.children or ():
                _add_inline(block, child, cursor, token.map[1])
            yield block


def _add_inline(block: Block, token: Token, cursor: Cursor, last_line: int) -> None:
    if token.type == "text":
        block.add(token.content, cursor.find(token.content, last_line))
    elif token.type == "text_special":  # an escape or an entity
        block.add(token.content, cursor.find(token.markup, last_line))
    elif token.type == "code_inline":  # a name to the sentence around it, and never prose itself
        name = "\u2026" if " " in token.content else token.content
        block.add(f"`{name}`", cursor.find(token.markup, last_line))
        cursor.find(token.markup, last_line)
    elif token.type in ("softbreak", "hardbreak"):
        line, column = cursor.find("", last_line)
        block.add("\n", (line, column))
        cursor.skip_to(line + 1)
    elif token.type == "html_inline":
        place = cursor.find(token.content, last_line)
        if _BREAK.fullmatch(token.content):
            block.add("\n", place)
