"""Word files, through python-docx: paragraphs, lists, tables, text boxes and notes."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import Any

from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml
from docx.package import Package

from outscope.core.errors import InputError
from outscope.documents.blocks import IGNORE, Block, Extract, Gap, Options, code_name
from outscope.documents.document import Place, Reason
from outscope.documents.readers.office import opened
from outscope.documents.traced import Traced

__all__ = ["extract"]

_P, _R, _T, _VALUE = qn("w:p"), qn("w:r"), qn("w:t"), qn("w:val")
_SIGNS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# Text that tracked changes remove, and the second copy of a text box, for older programs.
_GONE = (qn("w:del"), qn("w:moveFrom"), "{*}Fallback")
_PARAGRAPH_STYLE, _RUN_STYLE = (f"{qn(f'w:{of}Pr')}/{qn(f'w:{of}Style')}" for of in "pr")
_CODE_STYLE = re.compile(
    r"(?:source|html)?(?:code|preformatted|verbatim)(?:block|char|text)?", re.I
)


def extract(data: bytes, options: Options) -> Extract:
    """As it reads with all tracked changes accepted. Notes follow the body."""
    with opened(data, options.name, "a Word file") as file:
        main = Package.open(file).main_document_part
        roots = [_root(main), *_linked(main, "/footnotes", "/endnotes")]
        if roots[0].tag != qn("w:document"):
            raise ValueError("save it as a Word document, in the usual and not the strict format")
        if next(roots[0].iter(qn("w:altChunk")), None) is not None:
            raise InputError("this holds embedded HTML; open it in Word, and save it", options.name)
        heads = _linked(main, "/header", "/footer")
        running = sum(any(text.strip() for text, _ in _paragraphs(head)) for head in heads)
        paragraphs = [each for root in roots for each in _paragraphs(root)]
    source = "".join(text + "\n" for text, _ in paragraphs)
    starts = [0, *accumulate(len(text) + 1 for text, _ in paragraphs)]

    def blocks() -> Iterator[Block | Gap]:
        yield from [Gap(Reason.RUNNING_HEAD, 0)] * running
        traced, was_code = Traced(source), False
        for (text, is_code), start in zip(paragraphs, starts, strict=False):
            if not is_code:
                yield Block(traced.cut(start, start + len(text)).blank(IGNORE))
            elif not was_code:
                yield Gap(Reason.CODE, start)
            was_code = is_code

    def locate(offset: int) -> Place:
        number = bisect_right(starts, offset)
        return Place(number, offset - starts[number - 1] + 1)

    return Extract(source, blocks(), locate)


def _linked(main: Any, *kinds: str) -> list[Any]:
    return [_root(link.target_part) for link in main.rels.values() if link.reltype.endswith(kinds)]


def _root(part: Any) -> Any:
    return part.element if hasattr(part, "element") else parse_xml(part.blob)


def _paragraphs(root: Any) -> Iterator[tuple[str, bool]]:
    """The text of each, and whether it is code."""
    for gone in list(root.iter(*_GONE)):
        gone.getparent().remove(gone)
    for paragraph in root.iter(_P):
        runs = (run for run in paragraph.iter(_R) if next(run.iterancestors(_P)) is paragraph)
        parts = []
        for is_code, alike in groupby(runs, lambda run: _is_code(run, _RUN_STYLE)):
            text = "".join(_text(child) for run in alike for child in run)
            parts.append(code_name(text, 0, 0).text if is_code else text)
        yield "".join(parts), _is_code(paragraph, _PARAGRAPH_STYLE)


def _text(element: Any) -> str:
    return element.text or "" if element.tag == _T else _SIGNS.get(element.tag, "")


def _is_code(element: Any, path: str) -> bool:
    style = element.find(path)
    return style is not None and bool(_CODE_STYLE.fullmatch(style.get(_VALUE, "")))
