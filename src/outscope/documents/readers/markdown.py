"""Markdown, through markdown-it-py, with the containers of MyST, MkDocs and Docusaurus."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from outscope.documents.blocks import Block, Gap, Options
from outscope.documents.document import Reason
from outscope.documents.markers import is_finished
from outscope.documents.readers import html
from outscope.documents.readers.directives import OPTION, holds_code, prose_of
from outscope.documents.readers.markdown_inline import inline_prose
from outscope.documents.traced import Piece, Traced

__all__ = ["blocks"]

_DEPTH = 200  # two for each level of a list

# A rule is followed by a blank line or by prose, and front matter by keys.
_YAML = r"(?:[\w\"'$][^\n:]{0,40}:(?:[ \t][^\n]*+)?|[ \t#][^\n]*+|- [^\n]*+|[\]}]|)\n"
_FRONT_MATTER = re.compile(
    rf"\A---[ \t]*+\n(?=(?:#[^\n]*+\n)*+[\w\"'$-]+:|\n++[a-z_]+:)"
    rf"(?:{_YAML})*?(?:---|\.\.\.)[ \t]*+$"
    r"|\A\+\+\+\n(?=[\w\[#]).*?\n\+\+\+$",
    re.MULTILINE | re.DOTALL,
)
# With no key in lower case, "REQ-1: A pump shall run." is prose between two rules.
_ONLY_PROSE = re.compile(r"(?!.*\n[a-z]).*\w\.\n", re.DOTALL)
_INDENTING = re.compile(
    r'(?:!!!|\?\?\?\+?|===[+!]? (?="))(?:[ \w-]*+"(.*)"$| *+[\w-]*+(?:[ a-z-]*+$| *+(.*)))'
)
_FENCE = re.compile(r"(:{3,}|/{3,}(?= |$)) *+\{?\.?([\w:-]*+)\}?[ |\[]*+(.*?)\]?")
_DIRECTIVE = re.compile(r"\{([\w:-]+)\} *+(.*)")
_BAR = re.compile(r"(?<!\\)\|")
_TARGET = re.compile(r"\([\w:. -]+\)=|% .*")


def blocks(text: Traced, options: Options, *, mdx: bool = False) -> Iterator[Block | Gap]:
    if (front := _FRONT_MATTER.match(text.text)) and not _ONLY_PROSE.match(front[0]):
        yield Gap(Reason.FRONT_MATTER, 0)
        text = text.blank(_FRONT_MATTER)
    yield from _Reader(options, mdx).blocks(text)


@cache
def _parser(mdx: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEPTH}).enable("table")
    parser.use(deflist_plugin).use(dollarmath_plugin).use(footnote_plugin, move_to_end=False)
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "container", _container, {"alt": interrupts})
    return parser.disable(["inline", "text_join", *(["code", "html_block"] if mdx else [])])


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _container(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """An admonition with its indented body, or one line of a `:::` fence, or all of one of code."""
    line = _line(state, first)
    opening = _INDENTING.match(line) or _FENCE.fullmatch(line)
    if not opening or state.is_code_block(first):
        return False
    if silent:
        return True
    end, token = first + 1, state.push("container", "", 0)
    if opening.re is _INDENTING:
        indent = state.sCount[first]
        while end < limit and (state.isEmpty(end) or state.sCount[end] > indent):
            end += 1
        inner = min(
            [4, *(state.sCount[n] - indent for n in range(first + 1, end) if _line(state, n))]
        )
        token.info = opening[1] or opening[2] or ""
        token.content = state.getLines(first + 1, end, indent + inner, True)
    elif holds_code(opening[2]) or opening[2] == "eval-rst":
        while end < limit and not _line(state, end).startswith(opening[1]):
            end += 1
        token.type, token.info = "fence", f"{{{opening[2]}}}"
        token.content = state.getLines(first + 1, end, state.sCount[first], True)
        end = min(end + 1, limit)
    else:
        while end < limit and OPTION.match(_line(state, end)):
            end += 1
        token.info = prose_of(opening[2], opening[3])
        if end == first + 1 < limit and _wraps(token.info, _line(state, end)):
            while end < limit and _line(state, end)[:3] not in ("", opening[1][:3]):
                end += 1
            token.content = state.getLines(first + 1, end, state.sCount[first], True)
    token.map, state.line = [first, end], end
    return True


def _wraps(title: str, body: str) -> bool:
    """Whether a directive's first line is the start of a sentence that goes on in its body."""
    return bool(title) and not is_finished(title) and body[:1].islower()


class _Reader:
    def __init__(self, options: Options, mdx: bool) -> None:
        self._options, self._mdx = options, mdx
        self._definitions: dict[str, Any] = {}

    def blocks(self, text: Traced) -> Iterator[Block | Gap]:
        lines = text.lines()
        row, column = -1, 0  # how far a table's row has been read
        for token in _parser(self._mdx).parse(text.text, self._definitions):
            if token.level >= _DEPTH - 1:  # the parser drops what follows
                raise RecursionError
            if token.type == "tr_open" and token.map:
                row, column = token.map[0], 0
            if token.type == "tr_close" and lines[row].text[column:].strip(" \t|>"):
                # The parser drops the cells that the header has no column for.
                rest = text.cut(lines[row].start + column, lines[row].end)
                yield self._prose(rest.sub(_BAR, "\n"))
            if token.map is None:
                continue
            first, last = token.map
            if token.type == "inline" and first == row:
                cell = token.content.replace("|", "\\|")
                at = lines[row].start + max(0, lines[row].text.find(cell, column))
                column = at - lines[row].start + len(cell)
                yield self._prose(text.cut(at, at + len(cell)))
            elif token.type == "inline" and not _TARGET.fullmatch(token.content):
                yield self._prose(_found(token.content, text, lines[first : last + 1]))
            elif token.type == "html_block":
                yield from self._html(_found(token.content, text, lines[first:last]))
            elif token.type in ("fence", "container", "code_block", "math_block"):
                yield from self._enclosed(token, text, lines[first:last])

    def _prose(self, text: Traced) -> Block:
        return Block(inline_prose(text, self._definitions))

    def _html(self, text: Traced) -> Iterator[Block | Gap]:
        """Writers put Markdown straight after a tag such as `<summary>`."""
        for block in html.blocks(text, self._options):
            yield self._prose(block.traced) if isinstance(block, Block) else block

    def _enclosed(self, token: Token, text: Traced, lines: list[Piece]) -> Iterator[Block | Gap]:
        directive = _DIRECTIVE.match(token.info.strip()) if token.type == "fence" else None
        name, title = directive.groups() if directive else ("", token.info)
        if token.type != "container" and (not name or holds_code(name)):
            # A closed fence has two lines more than its code. An open one runs to the file's end.
            is_open = (
                token.type == "fence" and len(lines) < len(re.findall(".*\n|.+", token.content)) + 2
            )
            message = (
                "this code fence is never closed, so all after it is code" if is_open else None
            )
            yield Gap(Reason.CODE, text.span(lines[0].start, lines[0].end)[0], message)
            return
        title = prose_of(name, title) if name else title
        if _wraps(title, token.content):
            body = _found(f"{title}\n{token.content}", text, lines)
        else:
            if title:
                yield self._prose(_found(title, text, lines[:1]))
            body = _found(token.content, text, lines[1:])
        if name == "eval-rst":
            from outscope.documents.readers import rst

            yield from rst.blocks(body, self._options)
        elif body.text:
            yield from self.blocks(_without_options(body) if name else body)


def _found(content: str, text: Traced, lines: Sequence[Piece]) -> Traced:
    """A token's content in the source. Each of its lines is the end of one there, past any `>`."""
    pieces, rest = [], iter(lines)
    for wanted in content.removesuffix("\n").split("\n") if content else ():
        bare = wanted.lstrip()
        line = next(each for each in rest if bare in each.text)
        at = line.start + line.text.rindex(bare)
        indent = wanted[: len(wanted) - len(bare)]
        pieces += [Piece(indent, at, at), text.piece(at, at + len(bare))]
        pieces.append(Piece("\n", line.end, min(line.end + 1, len(text.text))))
    return text.made_of(pieces[:-1])


def _without_options(body: Traced) -> Traced:
    body = body.blank(_FRONT_MATTER)
    start = next((line.start for line in body.lines() if not OPTION.match(line.text)), None)
    return body.cut(len(body.text) if start is None else start, len(body.text))
