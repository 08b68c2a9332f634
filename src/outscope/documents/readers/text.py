"""Plain text: paragraphs between blank lines, which go on across a page's footer and header."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from outscope.documents.blocks import Block, Gap, Options
from outscope.documents.document import Reason
from outscope.documents.markers import dangles, is_finished, marker_end
from outscope.documents.traced import Piece, Traced

__all__ = ["blocks"]

_Paragraph = list[Piece]

_PARAGRAPH = re.compile(r"\S[^\n\f]*+(?:\n[^\S\n\f]*+\S[^\n\f]*+)*+")
_PAGE = re.compile(r"[^\f]+")
_NUMBER = r"(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?"
_PAGE_NUMBER = re.compile(
    rf"^[-\u2013 ]*{_NUMBER}[-\u2013 ]*$|\[page \w+\]$|page \d+ of \d+$", re.I
)
_RUNNING = re.compile(r"\S {3,}\S|\bpage \d+$", re.IGNORECASE)
_DIGITS = re.compile(r"\d+")
_EDGE = 3  # a header or footer has at most this many paragraphs, each of as many lines


def blocks(text: Traced, options: Options) -> Iterator[Block | Gap]:
    if "\f" not in text.text or options.lines:
        for found in _PARAGRAPH.finditer(text.text):
            yield Block(text.cut(*found.span()))
        return
    pages = [
        [Piece(each[0], *each.span()) for each in _PARAGRAPH.finditer(text.text, *page.span())]
        for page in _PAGE.finditer(text.text)
    ]
    pages = [_with_numbers_apart(text, page) for page in pages if page]
    seen = Counter(key for page in pages for key in set(map(_key, page[:_EDGE] + page[-_EDGE:])))
    held: _Paragraph = []
    for number, page in enumerate(pages):
        heads = _take_heads(page, seen, is_cut=number > 0 and bool(held) and _is_open(held[-1]))
        feet = _take_feet(page, seen)
        for index, paragraph in enumerate(page):
            if held and not index and _continues(held[-1], paragraph):
                held.append(Piece("\n", held[-1].end, paragraph.start))
            elif held:
                yield Block(text.made_of(held))
                held = []
            held.append(paragraph)
        for each in heads + feet:
            if is_finished(each.text):  # it may be a sentence that many pages have
                yield Block(text.made_of([each]))
            else:
                yield Gap(Reason.RUNNING_HEAD, text.span(each.start, each.end)[0])
    if held:
        yield Block(text.made_of(held))


def _with_numbers_apart(text: Traced, page: list[Piece]) -> list[Piece]:
    """A page's number is a paragraph of its own, even with no blank line beside it."""
    rest, end, last = page[-1].text.rpartition("\n")
    if end and _PAGE_NUMBER.search(last.strip()):
        at = page[-1].start + len(rest)
        page[-1:] = text.piece(page[-1].start, at), text.piece(at + 1, page[-1].end)
    first, end, _ = page[0].text.partition("\n")
    if end and _PAGE_NUMBER.search(first.strip()):
        at = page[0].start + len(first)
        page[:1] = text.piece(page[0].start, at), text.piece(at + 1, page[0].end)
    return page


def _key(paragraph: Piece) -> str:
    return _DIGITS.sub("0", " ".join(paragraph.text[:400].split()))


def _is_running(paragraph: Piece, seen: Counter[str]) -> bool:
    text = paragraph.text.strip()
    if text.count("\n") >= _EDGE or len(text) > 300:
        return False
    if _PAGE_NUMBER.search(text):
        return True
    if dangles(text) or marker_end(text) or text[0].islower():
        return False
    if is_finished(text) or "\n" in text:
        return seen[_key(paragraph)] > 1 and (is_finished(text) or len(text) < 120)
    return bool(_RUNNING.search(text)) or (seen[_key(paragraph)] > 1 and not _has_modal(text))


def _has_modal(text: str) -> bool:
    return bool(re.search(r"\b(?:shall|must|should|may|will)\b", text))


def _is_stray(paragraph: Piece) -> bool:
    """A short line that is no part of a sentence."""
    text = paragraph.text.strip()
    plain = not (is_finished(text) or dangles(text) or text[0].islower() or _has_modal(text))
    return plain and len(text) < 80 and "\n" not in text


def _is_open(paragraph: Piece) -> bool:
    text = paragraph.text.rstrip()
    is_prose = "\n" in text or len(text.split()) > 8 or _has_modal(text)
    return dangles(text) or text.endswith(("-", "\u00ad")) or (is_prose and not is_finished(text))


def _take_heads(page: list[Piece], seen: Counter[str], *, is_cut: bool) -> list[Piece]:
    heads: list[Piece] = []
    while page and len(heads) < _EDGE:
        interrupts = is_cut and len(page) > 1 and page[1].text[0].islower() and _is_stray(page[0])
        if not interrupts and not _is_running(page[0], seen):
            break
        heads.append(page.pop(0))
    return heads


def _take_feet(page: list[Piece], seen: Counter[str]) -> list[Piece]:
    feet: list[Piece] = []
    while page and len(feet) < _EDGE:
        if not _is_running(page[-1], seen):
            break
        feet.append(page.pop())
    return feet


def _continues(last: Piece, first: Piece) -> bool:
    if is_finished(last.text):
        return False
    return first.text[0].islower() or (_is_open(last) and not _is_stray(first))
