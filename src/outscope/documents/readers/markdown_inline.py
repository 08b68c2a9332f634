"""The words of one Markdown paragraph, each traced to its exact place among the markup."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline

from outscope.documents.blocks import code_name
from outscope.documents.readers.directives import role_text
from outscope.documents.readers.html import NOTE_MARK
from outscope.documents.traced import Piece, Traced

__all__ = ["inline_prose"]

_Rule = Callable[[StateInline, bool], bool]

_MARKUP = re.compile(r"[*_`\[<\\&~]")
_UNSAID = re.compile(
    rf"(?P<code>`[^`]++`)|{NOTE_MARK.pattern}|(?<![~\\])~~(?=\S)[^~]++~~"
    r"|<(?P<tag>del|s|strike)>[^<]*+</(?P=tag)>"
)
_BREAK = re.compile(r"</?(?:br|p|li|div|td)\b", re.IGNORECASE)
_ROLE = re.compile(r"\{([\w:-]+)\}$")
# A GitHub alert's label, footnote marks, and attributes such as {#id}.
_LABELS = re.compile(r"\A\[![A-Za-z]+\]|\[\^[^\]\s]++\]:?| ?\{:? ?[#.][\w-][^{}\n]*+\}")


def _stamped(rule: _Rule) -> _Rule:
    """The parser keeps no offsets, so the last token of each construct is given its span."""

    def stamped(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        matched = rule(state, silent)
        if matched and len(state.tokens) > count:
            state.tokens[-1].meta["span"] = start, state.pos
        return matched

    return stamped


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("strikethrough")
    for name in ("escape", "link", "image", "autolink", "html_inline", "entity"):
        parser.inline.ruler.at(name, _stamped(getattr(rules_inline, name)))
    parser.inline.ruler.at("backticks", _stamped(rules_inline.backtick))
    return parser


def inline_prose(text: Traced, definitions: dict[str, Any]) -> Traced:
    """`definitions` are the link references of the whole file."""
    if _MARKUP.search(text.text):
        text = text.sub(_UNSAID, lambda found: found["code"] or "")
        text = text.made_of(_pieces(text, definitions))
    return text.sub(_LABELS, "")


def _pieces(text: Traced, definitions: dict[str, Any]) -> Iterator[Piece]:
    parser, source, at = _parser(), text.text, 0
    tokens = parser.inline.parse(source, parser, definitions, [])
    role = ""
    for index, token in enumerate(tokens):
        start, end = token.meta.get("span", (at, at))
        if token.type == "text" and token.content:
            start = source.find(token.content, at)
            if start < 0:  # an autolink, whose text the parser decodes
                yield Piece(token.content, at, at + 1)
                continue
            end = start + len(token.content)
            before_code = index + 1 < len(tokens) and tokens[index + 1].type == "code_inline"
            named = _ROLE.search(token.content[-40:]) if before_code else None
            role = named[1] if named else ""
            yield text.piece(start, end - (len(named[0]) if named else 0))
        elif token.type == "text_special":  # an escape or an entity
            yield Piece(token.content, start, end)
        elif token.type == "code_inline":
            yield (
                role_text(role, text, start, end) if role else code_name(token.content, start, end)
            )
            role = ""
        elif token.type in ("softbreak", "hardbreak"):
            end = source.index("\n", at) + 1
            yield Piece("\n", end - 1, end)
        elif token.type == "html_inline" and _BREAK.match(token.content):
            yield Piece("\n", start, end)
        elif token.type == "link_open":
            end = at + 1
        elif token.nesting and "span" not in token.meta:  # emphasis
            end = source.index(token.markup, at) + len(token.markup)
        at = end
