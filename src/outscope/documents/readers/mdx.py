"""MDX: Markdown with JavaScript's imports, comments and components, and no indented code."""

from __future__ import annotations

import re
from collections.abc import Iterator

from outscope.documents.blocks import Block, Gap, Options
from outscope.documents.readers import markdown
from outscope.documents.traced import Traced

__all__ = ["blocks"]

_BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_SCRIPT = re.compile(
    r"^(?:import (?=[\w{*][^\n]*(?:from ['\"]|\{$)|['\"])|export (?=const|default|function|let|\{))"
    r"[^\n]*+(?:\n(?!```)[^\n]++)*+"
    r"|\{/\*(?:[^*]|\*(?!/))*+\*/\}|<!--(?:[^-<]|-(?!->))*+-->"
    rf"|(?<!`)</?[A-Z][\w.]*+(?:[^<>{{\"]|\"[^\"]*+\"|{_BRACED})*+>",
    re.MULTILINE,
)


def blocks(text: Traced, options: Options) -> Iterator[Block | Gap]:
    return markdown.blocks(text.blank(_SCRIPT), options, mdx=True)
