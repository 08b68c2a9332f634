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

_PARAGRAPH = re.compile(r"\S[^\n\f]*+(?:\n[^\S\n\f]*+\S[^\n\f]*+)*+")
_PAGE = re.compile(r"[^\f]+")
_NUMBER = r"(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?"
_PAGE_NUMBER = re.compile(
    rf"^[-\u2013 ]*{_NUMBER}[-\u2013 ]*$|\[page \w+\]$|page \d+ of \d+$", re.I
)
_RUNNING = re.compile(r"\S {3,}\S|\bpage \d+$", re.IGNORECASE)
_SPREAD = re.compile(r"\S {4,}+\S.*\S {4,}+\S")
_DIGITS = re.compile(r"\d+")
_SIDES = r"[*#|\u2502\u2503\u2551]"
_LID = r"[^\S\n]*+[*#+=_|\u2500-\u257f-]{8,}+[^\S\n]*+"
_FRAMED = rf"(?!{_LID}$)[^\S\n]*+{_SIDES}.*{_SIDES}[^\S\n]*+\n"
_BOX = re.compile(rf"(?m)^{_LID}\n(?:{_FRAMED})++{_LID}$")
_EDGE = 3  # a header or footer has at most this many paragraphs, each of as many lines


def blocks(text: Traced, options: Options) -> Iterator[Block | Gap]:
    text = text.sub(_BOX, _without_frame)
    if "\f" not in text.text or options.lines:
        for found in _PARAGRAPH.finditer(text.text):
            yield Block(text.cut(*found.span()))
        return
    pages = [
        [Piece(each[0], *each.span()) for each in _PARAGRAPH.finditer(text.text, *page.span())]
        for page in _PAGE.finditer(text.text)
    ]
    pages = [page for page in pages if page]
    edges = Counter(_key(line) for page in pages for line in set(_edge_lines(text, page)))
    pages = [_with_edges_apart(text, page, edges) for page in pages]
    seen = Counter(key for page in pages for key in set(map(_key, page[:_EDGE] + page[-_EDGE:])))
    held: list[Piece] = []  # the paragraph that may go on, and what has interrupted it
    aside: list[Piece] = []

    def release() -> Iterator[Block | Gap]:
        yield Block(text.made_of(held))
        for each in aside:
            if _is_running(each, seen) and not is_finished(each.text):
                yield Gap(Reason.RUNNING_HEAD, text.span(each.start, each.end)[0])
            else:  # it may be prose after all, so it is read, on its own
                yield Block(text.made_of([each]))
        held.clear()
        aside.clear()

    for page in pages:
        aside += _take_heads(page, seen, held[-1] if held else None)
        feet = _take_feet(page, seen, is_last=page is pages[-1])
        for index, paragraph in enumerate(page):
            if held and not index and _continues(held[-1], paragraph):
                held.append(Piece("\n", held[-1].end, paragraph.start))
            else:
                yield from release()
            held.append(paragraph)
        aside += feet
    yield from release()


def _without_frame(box: re.Match[str]) -> str:
    """A box's text, with spaces for its frame. A table, with lines inside it, is left alone."""
    lid, *lines, base = box[0].split("\n")
    sides = {line.strip()[0] for line in lines}
    if any(side in line.strip()[1:-1] for line in lines for side in sides - {"*", "#"}):
        return box[0]
    inside = [re.sub(r"^(\s*)\S(.*)\S(\s*)$", r"\1 \2 \3", line) for line in lines]
    return "\n".join([" " * len(lid), *inside, " " * len(base)])


def _edge_lines(text: Traced, page: list[Piece]) -> tuple[Piece, Piece]:
    first, last = page[0].text.partition("\n")[0], page[-1].text.rpartition("\n")[2]
    start, end = page[0].start, page[-1].end
    return text.piece(start, start + len(first)), text.piece(end - len(last), end)


def _with_edges_apart(text: Traced, page: list[Piece], edges: Counter[str]) -> list[Piece]:
    """A header or footer is a paragraph of its own, even with no blank line beside it."""

    def is_apart(line: Piece) -> bool:
        is_repeated = edges[_key(line)] > 1 or _SPREAD.search(line.text[:200])
        return bool(_PAGE_NUMBER.search(line.text.strip()) or (is_repeated and _is_stray(line)))

    first, last = _edge_lines(text, page)
    if "\n" in page[-1].text and is_apart(last):
        page[-1:] = text.piece(page[-1].start, last.start - 1), last
    if "\n" in page[0].text and is_apart(first):
        rest = page[0].text.removeprefix(first.text).lstrip()
        page[:1] = first, text.piece(page[0].end - len(rest), page[0].end)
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
    is_repeated = seen[_key(paragraph)] > 1
    if is_finished(text) or _has_modal(text):
        return is_repeated and is_finished(text)
    return is_repeated or ("\n" not in text and bool(_RUNNING.search(text)))


def _has_modal(text: str) -> bool:
    return bool(re.search(r"\b(?:shall|must|should|may|will)\b", text))


def _is_stray(paragraph: Piece) -> bool:
    """A short line that is no part of a sentence."""
    text = paragraph.text.strip()
    plain = not (is_finished(text) or dangles(text) or text[0].islower() or _has_modal(text))
    return plain and len(" ".join(text.split())) < 80 and "\n" not in text


def _is_open(paragraph: Piece) -> bool:
    text = paragraph.text.rstrip()
    is_prose = "\n" in text or len(text.split()) > 8 or _has_modal(text)
    return dangles(text) or text.endswith(("-", "\u00ad")) or (is_prose and not is_finished(text))


def _take_heads(page: list[Piece], seen: Counter[str], before: Piece | None) -> list[Piece]:
    heads: list[Piece] = []
    while page and len(heads) < _EDGE:
        interrupts = before and _is_open(before) and len(page) > 1 and page[1].text[0].islower()
        if not (interrupts and _is_stray(page[0])) and not _is_running(page[0], seen):
            break
        heads.append(page.pop(0))
    return heads


def _take_feet(page: list[Piece], seen: Counter[str], *, is_last: bool) -> list[Piece]:
    feet: list[Piece] = []
    while page and len(feet) < _EDGE:
        interrupts = not is_last and len(page) > 1 and _is_open(page[-2])
        if not (interrupts and _is_stray(page[-1])) and not _is_running(page[-1], seen):
            break
        feet.append(page.pop())
    return feet


def _continues(last: Piece, first: Piece) -> bool:
    if is_finished(last.text):
        return False
    return first.text[0].islower() or (_is_open(last) and not _is_stray(first))
