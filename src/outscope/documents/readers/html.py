"""HTML, through the standard library's parser, which gives the place of all that it finds."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from html.parser import HTMLParser

from outscope.documents.blocks import Block, Gap, Options, code_name
from outscope.documents.document import Reason
from outscope.documents.traced import Piece, Traced

__all__ = ["HAS_TAGS", "NOTE_MARK", "blocks", "unescaped"]

_BLOCKS = (
    "address|article|aside|blockquote|body|button|caption|center|dd|details|dialog|div|dl|dt"
    "|fieldset|figcaption|figure|footer|form|h[1-6]|head|header|hr|html|legend|li|main|nav|ol|option"
    "|p|pre|section|summary|table|tbody|td|tfoot|th|thead|title|tr|ul"
)
_BLOCK = re.compile(_BLOCKS)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]\w{1,31});|&nbsp\b")
HAS_TAGS = re.compile(
    rf"</(?:{_BLOCKS}|a|b|i|u|em|strong|span|font|code)>|<(?:br|p|li) ?/?>|<(?:p|div|span) \w+=",
    re.I,
)
"""Tells HTML from a text with angle brackets, such as `<name>`."""
NOTE_MARK = re.compile(r"(?<=[.?!,;:])<sup\b[^<>]*+>(?:<[^<>]*+>|[^<>]){1,20}?</sup>")
"""What is raised after punctuation points to a footnote, and is no exponent."""

_UNSHOWN = ("script", "style", "template", "svg", "math", "textarea", "xml")
_STRUCK = ("del", "s", "strike")
_CODE = ("code", "kbd", "samp", "tt")
_SPACE = re.compile(r"[\n\f]")
_NOTE_MARKS = re.compile("\u00b6")  # of a link to a heading


def blocks(text: Traced, options: Options) -> Iterator[Block | Gap]:
    text = text.sub(NOTE_MARK, "")
    parser = _Parser(text)
    # Entities are hidden from the parser, so that what it finds is as long as its source.
    parser.feed(text.text.replace("&", "?").replace("<![", "<!?"))
    parser.close()
    yield from parser.found


def unescaped(text: Traced) -> Traced:
    return text.sub(_ENTITY, lambda found: html.unescape(found[0]))


class _Parser(HTMLParser):
    def __init__(self, text: Traced) -> None:
        super().__init__()
        self.found: list[Block | Gap] = []
        self._text, self._lines = text, [line.start for line in text.lines()]
        self._pieces: list[Piece] = []
        self._hidden: list[str] = []
        self._hidden_from = 0
        lowered = text.text.lower()
        self._unshown = {*_UNSHOWN, *(tag for tag in _STRUCK if f"</{tag}>" in lowered)}
        self._listing: int | None = None  # where the open <pre> starts
        self._code: tuple[int, int] | None = None  # where inline code starts, and its first piece

    @property
    def _offset(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        end = self._offset + len(self.get_starttag_text() or "")
        if tag in self._unshown:
            self._hidden_from = self._hidden_from if self._hidden else self._offset
            self._hidden.append(tag)
        elif tag == "br":
            self._pieces.append(Piece("\n", self._offset, end))
        elif tag in _CODE and self._code is None:
            self._code = self._offset, len(self._pieces)
        elif _BLOCK.fullmatch(tag) and self._listing is None:
            self._flush()
            self._listing = self._offset if tag == "pre" else None

    def handle_endtag(self, tag: str) -> None:
        if tag in self._hidden:
            del self._hidden[self._hidden.index(tag) :]
        elif tag in _CODE and self._code and self._listing is None:
            (start, first), self._code = self._code, None
            code = "".join(piece.text for piece in self._pieces[first:])
            self._pieces[first:] = [code_name(code, start, self._offset + len(f"</{tag}>"))]
        elif _BLOCK.fullmatch(tag) and (self._listing is None or tag == "pre"):
            self._flush()

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            text, start, end = self._text.piece(self._offset, self._offset + len(data))
            is_raw = self._listing is not None
            self._pieces.append(Piece(text if is_raw else _SPACE.sub(" ", text), start, end))

    def close(self) -> None:
        super().close()
        if self._listing is not None:
            self._hidden, self._hidden_from, self._listing = ["pre"], self._listing, None
            self._pieces = []
        self._flush()
        if self._hidden:
            message = f"this <{self._hidden[0]}> is never closed, so nothing after it is prose"
            start = self._text.span(self._hidden_from, self._hidden_from + 1)[0]
            self.found.append(Gap(Reason.CODE, start, message))

    def _flush(self) -> None:
        if self._listing is not None:
            self.found.append(
                Gap(Reason.CODE, self._text.span(self._listing, self._listing + 1)[0])
            )
        elif any(piece.text.strip() for piece in self._pieces):
            prose = self._text.made_of(self._pieces).sub(_NOTE_MARKS, "")
            self.found.append(Block(unescaped(prose)))
        self._pieces, self._listing, self._code = [], None, None
