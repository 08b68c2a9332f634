"""Plain text of any length, read a stretch at a time."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from outscope.core.sentence import MAX_CHARACTERS, Sentence
from outscope.documents.blocks import line_starts
from outscope.documents.kinds import FORMATS, too_large
from outscope.documents.markers import is_finished
from outscope.documents.reading import plain_sentences

__all__ = ["numbered_sentences", "stream"]

_STRETCH = 50_000  # enough pages to tell a running header by its return


def numbered_sentences(text: str, first_line: int = 1) -> Iterator[tuple[int, str]]:
    """Each sentence of running text, after the line on which it starts."""
    starts = line_starts(text)[1:]
    for sentence in plain_sentences(text):
        yield first_line + bisect_right(starts, sentence.start()), sentence.text


def stream(lines: Iterable[str], name: str, *, live: bool = False) -> Iterator[Sentence]:
    """With `live`, someone waits for an answer, so each paragraph is given at once."""
    held: list[str] = []
    first, size, last = 1, 0, ""
    for number, line in enumerate(lines, 1):
        if len(line) > FORMATS["text"].limit:
            raise too_large(f"{name}:{number}", "a line", FORMATS["text"].limit)
        held.append(line)
        size += len(line) + 1
        live &= "\f" not in line
        if line.strip():
            last = line
        if not line.strip() and (live or (size > _STRETCH and is_finished(last))):
            rest = ""
        elif size > 2 * _STRETCH:
            rest = _last_sentence("\n".join(held))
        else:
            continue
        yield from _sentences("\n".join(held).removesuffix(rest), first)
        held, size = [rest] if rest else [], len(rest)
        first = number - rest.count("\n") if rest else number + 1
    yield from _sentences("\n".join(held), first)


def _last_sentence(text: str) -> str:
    """The end of the text, from the start of the sentence that may go on in the next line."""
    tail = text[-2 * MAX_CHARACTERS :]
    start = max((sentence.start() for sentence in plain_sentences(tail)), default=0)
    return tail[start:] if start >= MAX_CHARACTERS else ""


def _sentences(text: str, first_line: int) -> Iterator[Sentence]:
    return (Sentence(each, line=line) for line, each in numbered_sentences(text, first_line))
