"""The one path from a file, its bytes or pasted text to a `Document`."""

from __future__ import annotations

import importlib
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from types import ModuleType

from outscope.core.errors import InputError
from outscope.core.files import checked_lines, source_name
from outscope.core.items import Span
from outscope.documents.blocks import IGNORE, Block, Extract, Gap, Options, line_places
from outscope.documents.document import Document, Passage, Skip
from outscope.documents.kinds import FORMATS, format_of, too_large
from outscope.documents.readers import text as plain
from outscope.documents.sentences import sentences
from outscope.documents.traced import Traced

__all__ = ["parse", "plain_sentences", "read", "sentence_spans"]

_HEAD = 2**16
_BOM = re.compile("\ufeff")
_RETURN = re.compile(r"\r\n?")
_MENTION = re.compile("outscope:", re.IGNORECASE)


def read(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    column: str | None = None,
    lines: bool = False,
) -> Document:
    """Read a file, or standard input (`-`), in the format that its suffix or its start shows.

    `column` is the header to read in a table. With `lines`, each line or cell is one sentence.
    Raises `InputError` for a file that cannot be read, or is past its format's limit.
    """
    name, piped = source_name(path), os.fspath(path) == "-"
    if piped and not hasattr(sys.stdin, "buffer"):
        return parse(sys.stdin.read(), name, format=format, column=column, lines=lines)
    try:
        with nullcontext(sys.stdin.buffer) if piped else open(path, "rb") as file:
            data = file.read(_HEAD)
            format = _known(format or format_of(name, data))
            if len(data) == _HEAD:  # else a terminal would wait for a second end
                data += file.read(FORMATS[format].limit)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", name) from error
    return parse(data, name, format=format, column=column, lines=lines)


def parse(
    content: str | bytes,
    name: str = "<text>",
    *,
    format: str | None = None,
    column: str | None = None,
    lines: bool = False,
) -> Document:
    """Like `read`, for pasted text or a file's bytes. It opens no file, whatever the `name`."""
    data = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    format = _known(format or format_of(name, data[:_HEAD]))
    kind, options = FORMATS[format], Options(name, column, lines)
    if len(data) > kind.limit:
        raise too_large(name, kind.title, kind.limit)
    if kind.is_text:
        source = data.decode(errors="surrogateescape")
        for _ in checked_lines(io.StringIO(source, newline=None), name):
            pass
        text = _with_plain_lines(source)
        if format != "csv" and _MENTION.search(source):
            text = text.blank(IGNORE)
        extract = Extract(source, _reader(format).blocks(text, options), line_places(source))
    else:
        extract = _reader(format).extract(data, options)
    return _document(extract, format, options)


def plain_sentences(text: str) -> Iterator[Traced]:
    """The sentences of running text that is no file: it has no limit, and no comments."""
    for block in plain.blocks(_with_plain_lines(text), Options("<text>")):
        if isinstance(block, Block):
            yield from sentences(block.traced)


def sentence_spans(text: str) -> Iterator[Span]:
    """Where each sentence of running text stands in it."""
    return (sentence.span() for sentence in plain_sentences(text))


def _known(format: str) -> str:
    if format not in FORMATS:
        raise InputError(f"cannot read the format {format!r}; use one of {', '.join(FORMATS)}")
    return format


def _reader(format: str) -> ModuleType:
    """Imported only now, with the library behind it."""
    return importlib.import_module(f"outscope.documents.readers.{format}")


def _with_plain_lines(source: str) -> Traced:
    return Traced(source).sub(_BOM, "").sub(_RETURN, "\n")


def _document(extract: Extract, format: str, options: Options) -> Document:
    source, blocks, locate = extract
    passages, skipped = [], []
    comments = _Comments(source, by_line=format not in ("csv", "xlsx"))
    for block in _shallow(blocks, options.name):
        if isinstance(block, Gap):
            skipped.append(Skip(block.reason, locate(block.offset), block.message))
            continue
        for sentence in sentences(block.traced, each_line=options.lines):
            start, end = sentence.span()
            last = locate(end) if FORMATS[format].is_text else None
            passages.append(
                Passage(
                    sentence.text,
                    options.name,
                    *locate(start),
                    end_line=last.line if last else None,
                    end_column=last.column if last else None,
                    ignored=block.ignored or comments.cover(start, end),
                    traced=sentence,
                )
            )
    return Document(options.name, format, source, passages, skipped)


def _shallow(blocks: Iterable[Block | Gap], name: str) -> Iterator[Block | Gap]:
    try:
        yield from blocks
    except RecursionError:
        raise InputError("its lists, quotes or directives are nested too deeply", name) from None


class _Comments:
    """The lines that `outscope: ignore` covers: its own, or if it stands alone, the next."""

    def __init__(self, source: str, *, by_line: bool) -> None:
        self._all, self._lines, pending = False, set[int](), False
        if not _MENTION.search(source):
            return
        self._locate = line_places(source)
        for number, line in enumerate(io.StringIO(source, newline=None), 1):
            comment = IGNORE.search(line)
            rest = IGNORE.sub("", line).strip('\ufeff",; \t\n\f') if comment else line.strip()
            self._all |= bool(comment and comment[1] and not rest)
            if by_line and rest and (comment or pending):
                self._lines.add(number)
            pending = not rest and bool(comment or pending)

    def cover(self, start: int, end: int) -> bool:
        if self._all or not self._lines:
            return self._all
        first, last = self._locate(start).line, self._locate(end).line
        return not self._lines.isdisjoint(range(first, last + 1))
