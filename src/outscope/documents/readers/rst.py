"""reStructuredText, through docutils. No directive is run that would open a file or a URL."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain

from docutils import nodes
from docutils.frontend import get_default_settings
from docutils.parsers.rst import Parser
from docutils.utils import new_document

from outscope.documents.blocks import Block, Gap, Options, code_name
from outscope.documents.document import Reason
from outscope.documents.readers.directives import OPTION, holds_code, prose_of, role_text
from outscope.documents.traced import Piece, Traced

__all__ = ["blocks"]

_SETTINGS = {
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "report_level": 5,
    "halt_level": 5,
    "syntax_highlight": "none",
    "line_length_limit": 10**9,
}
_PROSE = (nodes.paragraph, nodes.title, nodes.term, nodes.line, nodes.caption, nodes.rubric)
_CODE = (nodes.literal_block, nodes.doctest_block, nodes.math_block)
_UNSHOWN = (nodes.comment, nodes.substitution_definition, nodes.target)
_NOTE_MARKS = (nodes.footnote_reference, nodes.image)
_DIRECTIVE = re.compile(r"\s*\.\. +([\w:.+-]+?) ?::(?: +|$)", re.MULTILINE)
_ROLE = re.compile(r":([\w:.+-]+):`")
_ESCAPE = re.compile(r"\\\s|\\(?=\S)")
_ODD_SPACE = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")  # docutils takes some for line ends
_TAB = re.compile(r"\t")
_BORDERS = re.compile(r"^[ ]*[-+=][-+= ]{3,}$|\|", re.MULTILINE)


def blocks(text: Traced, options: Options) -> Iterator[Block | Gap]:
    text = _without_tabs(text.sub(_ODD_SPACE, " "))
    settings = get_default_settings(Parser)
    vars(settings).update(_SETTINGS)
    document = new_document(options.name, settings)
    Parser().parse(text.text, document)
    yield from _Reader(text, options).walk(document)


def _without_tabs(text: Traced) -> Traced:
    """As docutils expands them, so that what it gives can be found again."""
    last = 0

    def spaces(tab: re.Match[str]) -> str:
        nonlocal last
        start = max(last, tab.string.rfind("\n", last, tab.start()) + 1)
        last = tab.end()
        return " " * (8 - (tab.start() - start) % 8)

    return text.sub(_TAB, spaces)


class _Reader:
    """Docutils gives each node's own source, but its line only roughly, and no column."""

    def __init__(self, text: Traced, options: Options) -> None:
        self._text, self._lines, self._options = text, text.lines(), options
        self._row, self._used = 0, [0] * len(self._lines)

    def walk(self, node: nodes.Element) -> Iterator[Block | Gap]:
        if isinstance(node, nodes.system_message):
            for child in node.children:
                if isinstance(child, nodes.literal_block) and node["level"] > 2:
                    yield from self._unparsed(self._find(child.astext(), node.get("line")))
        elif isinstance(node, _CODE):
            self._find(node.astext(), node.line)
            line = self._lines[self._row]
            yield Gap(Reason.CODE, self._text.span(line.start, line.end)[0])
        elif isinstance(node, _PROSE):
            raw = self._find(str(node.rawsource) or node.astext(), node.line)
            yield Block(raw.made_of(_inline(node, raw)).sub(_ESCAPE, ""))
        elif not isinstance(node, _UNSHOWN):
            for child in node.children:
                if isinstance(child, nodes.Element):
                    yield from self.walk(child)

    def _unparsed(self, raw: Traced) -> Iterator[Block | Gap]:
        """A directive that only Sphinx knows, or a table or title with a fault."""
        directive = _DIRECTIVE.match(raw.text)
        if not directive:
            yield Block(raw.blank(_BORDERS))
            return
        if holds_code(directive[1]):
            yield Gap(Reason.CODE, raw.span()[0])
            return
        first, *rest = raw.lines()
        while rest and OPTION.match(rest[0].text):
            del rest[0]
        indent = min(
            (len(x.text) - len(x.text.lstrip()) for x in rest if x.text.strip()), default=0
        )
        body = [raw.piece(min(line.start + indent, line.end), line.end + 1) for line in rest]
        argument = raw.piece(directive.end(), first.end + 1)
        if prose := prose_of(directive[1], argument.text):
            body.insert(0, raw.piece(argument.start + argument.text.rindex(prose), argument.end))
        pieces = (Piece(text, start, start + len(text)) for text, start, _ in body)
        yield from blocks(raw.made_of(pieces), self._options)

    def _find(self, raw: str, near: int | None) -> Traced:
        """The lines of `raw`, one under another, in the unread part of the source."""
        wanted, pieces = raw.split("\n"), []
        hint = self._row if near is None else near - 1
        nearby = (hint - 1, hint, hint - 2, hint + 1) if near else ()
        ahead = range(self._row, min(self._row + 200, len(self._lines)))
        behind = range(self._row - 1, max(-1, self._row - 200), -1)
        fits = (row for row in chain(nearby, ahead, behind) if self._fits(wanted, row))
        first = next(fits, None)
        if first is None:  # as in a CSV table, whose quotes are doubled: the place is its line
            line = self._lines[max(0, min(hint, len(self._lines) - 1))]
            return self._text.made_of([Piece(raw, line.start, line.end)])
        for row, part in enumerate(wanted, first):
            line = self._lines[row]
            at = line.start + line.text.index(part, self._used[row])
            self._used[row] = at + len(part) - line.start
            pieces += [self._text.piece(at, at + len(part)), Piece("\n", line.end, line.end + 1)]
        self._row = first + len(wanted) - 1
        return self._text.made_of(pieces[:-1])

    def _fits(self, wanted: list[str], first: int) -> bool:
        return 0 <= first <= len(self._lines) - len(wanted) and all(
            self._lines[row].text.find(part, self._used[row]) >= 0
            for row, part in enumerate(wanted, first)
        )


def _inline(node: nodes.Element, raw: Traced) -> Iterator[Piece]:
    at = 0
    for child in node.children:
        is_text = not isinstance(child, nodes.Element)
        source = str(child).replace("\0", "\\") if is_text else str(getattr(child, "rawsource", ""))
        start = raw.text.find(source, at)
        if isinstance(child, nodes.target) and not child.astext():
            continue
        if start < 0 or not source:
            yield Piece(child.astext(), at, at)
            continue
        at = start + len(source)
        if isinstance(child, nodes.literal | nodes.math):
            yield code_name(child.astext(), start, at)
        elif role := _ROLE.match(source):
            yield role_text(role[1], raw, start, at)
        elif isinstance(child, nodes.title_reference):
            yield code_name(child.astext(), start, at)
        elif isinstance(child, nodes.substitution_reference) and node.document:
            yield Piece(
                node.document.substitution_defs.get(child["refname"], child).astext(), start, at
            )
        elif not isinstance(child, _NOTE_MARKS):
            shown = source if is_text else child.astext()
            inner = source.find(shown)
            span = (start + inner, start + inner + len(shown)) if inner >= 0 else (start, at)
            yield Piece(shown, *span)
