"""Examples as papers print them, brought into the blocks of the `.qsd` notation."""

from __future__ import annotations

import re
from collections.abc import Iterator

from outscope.core.errors import InputError
from outscope.formats.brackets import parse_brackets

__all__ = ["Block", "is_caption", "numbered_examples", "tagged_words"]

Block = list[tuple[int, str]]
"""Lines that belong together, each with its number in the file."""

_NUMBER = re.compile(r"\s*\(?(\d{1,6}[a-z]?)[.)]\s+(?=\S)")
_CAPTION = re.compile(r"\s*(?:Figure|Fig\.|Table)\s+\d+[.:]\s(?!.*\[1/)")
_NAMED = re.compile(r"\s*(?:#|[A-Za-z][\w-]*\s*:(?!.*\[\d+/))")


def is_caption(line: str) -> bool:
    return _CAPTION.match(line) is not None


def numbered_examples(block: Block) -> Iterator[tuple[str | None, Block]]:
    """Cut a block where an example's number opens a line, and give each part with its number.

    The lines of a numbered sentence are joined, and a caption below it becomes a comment.
    """
    if not _NUMBER.match(block[0][1]):
        yield None, block
        return
    examples: list[tuple[str, int, list[str], Block]] = []
    for place, line in block:
        if found := _NUMBER.match(line):
            examples.append((found[1], place, [line[found.end() :].strip()], []))
            continue
        _, _, words, below = examples[-1]
        if below or _NAMED.match(line) or is_caption(line):
            below.append((place, f"# {line}" if is_caption(line) else line))
        else:
            words.append(line.strip())
    for number, place, words, below in examples:
        yield number, [(place, " ".join(words)), *below]


def tagged_words(line: str) -> int:
    """How many words in a sentence's items have the paper's tags; 0 unless one is a head."""
    if "/H" not in line:
        return 0
    try:
        _, spans, words = parse_brackets(line, tags=True)
    except InputError:
        return 0
    inside = [word for word in words if any(a <= word.start < b for a, b in spans)]
    return len(inside) if any("H" in word.tags for word in inside) else 0
