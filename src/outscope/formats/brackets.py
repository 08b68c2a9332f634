"""The sentence line of the `.qsd` notation: `[1/ A guard] stands at [2/ every gate].`"""

from __future__ import annotations

import re

from outscope.core.errors import InputError
from outscope.core.items import Span
from outscope.core.sentence import Sentence, WordTags

__all__ = ["bracketed", "parse_brackets"]

_TOKEN = re.compile(
    r"\\(?P<escaped>[\[\]\\#/])|\[(?P<open>\d{1,6})/\s?|(?P<close>\])|(?P<literal>\[)"
    r"|(?<=\S)(?P<tags>(?:/(?:PD|POS|CD|D|H|S))+)(?![\w/])"
)


def parse_brackets(
    line: str, *, tags: bool = False
) -> tuple[str, list[Span], tuple[WordTags, ...]]:
    """The plain text, the items' spans and, if `tags` is set, the paper's word tags.

    A `[` that opens no item is literal, and so is the `]` that closes it.
    """
    text, position, length = [], 0, 0
    indent = len(line) - len(line.lstrip())
    spans: list[Span] = []
    found: list[WordTags] = []
    opened: tuple[int, int] | None = None  # the item's offset in the text, and in the line
    literals = [0]  # unclosed literal brackets outside items, then inside the open one

    for token in _TOKEN.finditer(line):
        text.append(line[position : token.start()])
        length += token.start() - position
        position, column, kept = token.end(), token.start() + 1, ""
        if token["open"]:
            if opened:
                message = f"item {len(spans) + 1} is not closed before the next one opens"
                raise InputError(message, column=column)
            if int(token["open"]) != len(spans) + 1:
                message = f"items count from 1, left to right: this should be {len(spans) + 1}"
                raise InputError(message, column=column)
            opened = (length, column)
            literals.append(0)
        elif token["close"] and literals[-1] and (not opened or _closes_later(line, position)):
            literals[-1] -= 1
            kept = "]"
        elif token["close"]:
            if not opened:
                raise InputError("this ] closes no item; write a literal one as \\]", column=column)
            if not line[opened[1] : token.start()].partition("/")[2].strip():
                raise InputError(f"item {len(spans) + 1} is empty", column=column)
            spans.append((opened[0], length))
            opened = None
            literals.pop()
        elif token["literal"]:
            literals[-1] += 1
            kept = "["
        elif token["tags"] and tags:
            start = max("".join(text).rfind(" ") + 1, opened[0] if opened else 0)
            found.append(WordTags(start, length, tuple(token["tags"][1:].split("/"))))
        else:
            escapable = "[]\\" + "/" * tags + "#" * (token.start() == indent)
            kept = token["escaped"] if token["escaped"] in set(escapable) else token[0]
        text.append(kept)
        length += len(kept)
    if opened:
        raise InputError(f"item {len(spans) + 1} is never closed", column=opened[1])
    return "".join(text) + line[position:], spans, tuple(found)


_NEXT_BRACKET = re.compile(r"(?:\\.|(?!\[\d+/)[^\]\\])*+\]")


def _closes_later(line: str, position: int) -> bool:
    """Whether another `]` comes before the next item opens."""
    return _NEXT_BRACKET.match(line, position) is not None


def bracketed(sentence: Sentence) -> str:
    """The line that `parse_brackets` reads back, with the word tags if the sentence has any."""
    special = "[]\\/" if sentence.tags else "[]\\"
    pieces = ["\\" + letter if letter in special else letter for letter in sentence.text]
    for word in sentence.tags:
        pieces[word.end - 1] += "".join(f"/{tag}" for tag in word.tags)
    for item in sentence.items:
        pieces[item.start] = f"[{item.id}/ {pieces[item.start]}"
        pieces[item.end - 1] += "]"
    return re.sub(r"^(\s*)#", r"\1\\#", "".join(pieces))
