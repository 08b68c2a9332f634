"""PDFs that hold text, through PDFium. Their lines are laid out as plain text, and read as that."""

from __future__ import annotations

import re
import threading
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, pairwise
from typing import Any, NamedTuple

import pypdfium2 as pdfium

from outscope.core.errors import InputError
from outscope.documents.blocks import IGNORE, Extract, Gap, Options
from outscope.documents.document import Place, Reason
from outscope.documents.kinds import FORMATS, too_large
from outscope.documents.markers import dangles, is_finished, marker_end
from outscope.documents.readers import text as plain
from outscope.documents.traced import Traced

__all__ = ["MAX_PAGES", "extract"]

MAX_PAGES = 5000

_OCR = "add its text with: ocrmypdf --skip-text FILE OUT.pdf"
_PDFIUM = threading.Lock()  # it is not safe in threads, even on different files
# PDFium joins a word that is hyphenated at a line's end, and marks the hyphen.
_WORD = re.compile("[^\\s\x02\ufffe]+[\x02\ufffe]?")
_HYPHEN = re.compile("[\x02\ufffe]")
# TeX's bitmap fonts give their ligatures by these codes.
_CORK_LIGATURES = str.maketrans("\x1b\x1c\x1d\x1e\x1f", "\ufb00\ufb01\ufb02\ufb03\ufb04")


class _Line(NamedTuple):
    """Words side by side: a line of a paragraph or of a table's cell. Measures are in points."""

    text: str
    left: float
    right: float
    bottom: float
    height: float


def extract(data: bytes, options: Options) -> Extract:
    with _PDFIUM:
        try:
            with closing(pdfium.PdfDocument(data)) as document:
                pages, scans = _pages(document, options.name)
        except pdfium.PdfiumError as error:
            locked = "password" in str(error).lower()
            cause = "it has a password; save a copy with none" if locked else "it is damaged"
            raise InputError(f"cannot read it as a PDF: {cause}", options.name) from None
    if not any(pages):
        raise InputError(f"this PDF holds no text, as a scan does; {_OCR}", options.name)
    pitch = _pitch(pages)
    parts, starts, places, gaps, at = [], [], [], [], 0
    for number, lines in enumerate(pages, 1):
        if number in scans:
            gaps.append(Gap(Reason.SCAN, at, f"this page is a picture with no text; {_OCR}"))
        for row, text in enumerate(_laid_out(lines, pitch), 1):
            parts.append(text)
            starts.append(at)
            places.append((row, number))
            at += len(text)
    source = "".join(parts)

    def locate(offset: int) -> Place:
        index = bisect_right(starts, offset) - 1
        return Place(places[index][0], offset - starts[index] + 1, page=places[index][1])

    return Extract(source, chain(gaps, plain.blocks(Traced(source).blank(IGNORE), options)), locate)


def _pages(document: Any, name: str) -> tuple[list[list[_Line]], set[int]]:
    """The lines of each page, and the numbers of the pages that are pictures."""
    if len(document) > MAX_PAGES:
        raise InputError(f"a PDF may have {MAX_PAGES:,} pages, and this has more; split it", name)
    pages, scans, size = [], set(), 0
    for index in range(len(document)):
        with closing(document[index]) as page, closing(page.get_textpage()) as text:
            if (size := size + text.count_chars()) > FORMATS["text"].limit:
                raise too_large(name, "the text of a PDF", FORMATS["text"].limit)
            pages.append(list(_lines(text, page.get_rotation())))
            if text.count_chars() < 80 and _is_picture(page):  # a scan may have a stamp
                scans.add(index + 1)
    return pages, scans


def _is_picture(page: Any) -> bool:
    boxes = (each.get_bounds() for each in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(area > page.get_width() * page.get_height() / 2)


def _lines(page: Any, rotation: int) -> Iterator[_Line]:
    text = page.get_text_range(errors="replace")
    if len(text) != page.count_chars():  # PDFium's indexes are those of its own list
        codes = (pdfium.raw.FPDFText_GetUnicode(page, at) for at in range(page.count_chars()))
        text = "".join(
            chr(c) if 0 < c < 0xD800 or 0xE000 <= c < 0x110000 else "\ufffd" for c in codes
        )
    text = text.translate(_CORK_LIGATURES)
    words: list[_Line] = []
    for found in _WORD.finditer(text):
        left, bottom, _, top = _box(page, found.start(), rotation)
        right = _box(page, found.end() - 1, rotation)[2]
        word = _Line(_HYPHEN.sub("-", found[0]), left, right, bottom, top - bottom)
        if words and not _is_next(words, word):
            yield _joined(words)
            words = []
        words.append(word)
    if words:
        yield _joined(words)


def _is_next(words: list[_Line], word: _Line) -> bool:
    """Whether a word goes on the line. Only after a bullet or number may the space be wide."""
    last = words[-1]
    height, space = max(last.height, word.height), word.left - last.right
    is_near = space < height or (len(words) == 1 and marker_end(f"{last.text}\t") > 0)
    return is_near and space > -height and abs(word.bottom - last.bottom) < 0.6 * height


def _joined(words: list[_Line]) -> _Line:
    """Most words set the line's height, and no bullet, footnote mark or word in another font."""
    usual = sorted(words[1:] or words, key=lambda word: word.height)[(len(words) - 1) // 2]
    text = " ".join([word.text for word in words])
    return _Line(text, words[0].left, words[-1].right, usual.bottom, usual.height)


def _box(page: Any, index: int, rotation: int) -> tuple[float, float, float, float]:
    """Left, bottom, right and top, as the page is shown."""
    left, bottom, right, top = page.get_charbox(index, loose=True)
    for _ in range(rotation // 90):
        left, bottom, right, top = bottom, -right, top, -left
    return left, bottom, right, top


def _pitch(pages: list[list[_Line]]) -> float:
    """The usual step from a line to the next one of its sentence, in heights of a line."""
    steps = Counter(
        round((above.bottom - below.bottom) / above.height, 1)
        for lines in pages
        for above, below in pairwise(lines)
        if above.height and above.bottom > below.bottom and below.text[0].islower()
    )
    return steps.most_common(1)[0][0] if steps else 1.2


def _laid_out(lines: list[_Line], pitch: float) -> Iterator[str]:
    """Each line with its end, which is a blank line after a paragraph, or a form feed."""
    for index, (above, below) in enumerate(pairwise(lines)):
        around = lines[max(0, index - 3) : index + 5]
        edge = max(line.right for line in around if abs(line.left - above.left) <= 4 * above.height)
        yield above.text + ("\n" if _goes_on(above, below, pitch, edge) else "\n\n")
    yield (lines[-1].text if lines else "") + "\n\f"


def _goes_on(above: _Line, below: _Line, pitch: float, edge: float) -> bool:
    """Whether `below` is the next line of the paragraph, whose lines may reach to `edge`."""
    step, height = above.bottom - below.bottom, min(above.height, below.height)
    is_cut = not is_finished(above.text) and (below.text[0].islower() or dangles(above.text))
    if abs(step) < height / 2:  # the next cell, or a wide space in justified text
        return is_cut and below.left - above.right < 3 * height
    if step < 0:  # the next column, or the next cell
        return is_cut and -step > 8 * height
    if step > (pitch + 0.3) * max(above.height, below.height):
        return is_cut and step < 2.2 * pitch * height and below.text[0].islower()
    if is_cut:
        return True
    first_word = (below.right - below.left) * (len(below.text.split()[0]) + 1) / len(below.text)
    had_room = above.right + 1.3 * first_word + height < edge
    is_prose = len(above.text.split()) > 8  # else a change of size ends a heading
    return not had_room and (is_prose or abs(above.height - below.height) < 0.12 * height)
