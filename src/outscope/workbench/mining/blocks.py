"""Cutting a dump into blocks of whole lines, and a block into its sentences."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from outscope import documents
from outscope.core.errors import InputError
from outscope.core.files import checked_lines, files_below, source_name
from outscope.core.sentence import Sentence
from outscope.core.streams import batches
from outscope.documents.stream import numbered_sentences
from outscope.formats import jsonl, qsd
from outscope.formats import text as plain_text

__all__ = ["Block", "Sentences", "dump_files", "read_blocks", "sentences_of"]

_OPENERS: dict[str, Callable[..., Any]] = {
    "": open,
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_UNREAD = {".zst": "zstd -dc", ".zip": "unzip -p", ".tar": "tar -xOf", ".tgz": "tar -xOf"}
_FORMATS = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".qsd": "qsd"}
_MARKUP = ("markdown", "mdx", "rst", "html")
_INHERITED = ("domain", "group")
_KEYS = (*_INHERITED, "cell", "page")


@dataclass(frozen=True)
class Block:
    name: str
    first_line: int
    content: str | tuple[Sentence, ...]
    """Lines as they stand in the file, or the sentences of a corpus."""
    is_jsonl: bool = False


class Sentences(NamedTuple):
    """In parallel: texts, which may be blank, their lines, and the keys that they inherit."""

    texts: list[str]
    lines: list[int] | range
    keys: list[dict[str, str]] | None = None


def read_blocks(
    paths: Iterable[str | Path], size: int, *, lines: bool, note: Callable[[str], object]
) -> Iterator[Block]:
    """Blocks of about `size` characters, from files, folders or `-`. No paragraph is cut."""
    for path in dump_files(paths):
        name, suffixes = source_name(path), [suffix.lower() for suffix in Path(path).suffixes]
        if command := next(filter(None, map(_UNREAD.get, suffixes[-2:])), None):
            raise InputError(
                f"cannot unpack this; pipe it in: {command} FILE | outscope mine -", name
            )
        if _is_document(name, lines):
            for batch in batches(
                documents.read(path, lines=lines).sentences(note), size // 100 + 1
            ):
                yield Block(name, 1, tuple(batch))
            continue
        if not lines and path != "-":
            try:
                documents.format_of(name)
            except InputError as error:  # one such file must not stop a run over a whole folder
                note(f"{error} (it is mined as plain text)")
        opener = _OPENERS[suffixes.pop() if suffixes and suffixes[-1] in _OPENERS else ""]
        place, options = (sys.stdin.fileno(), {"closefd": False}) if path == "-" else (path, {})
        try:
            with opener(
                place, "rt", encoding="utf-8-sig", errors="surrogateescape", **options
            ) as file:
                yield from _blocks(file, name, _FORMATS.get("".join(suffixes[-1:])), size, lines)
        except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"cannot read it: {cause}", name) from error


def _is_document(name: str, lines: bool) -> bool:
    """Whether the file has markup to take out. A dump of tab-separated lines is no table."""
    suffix = Path(name).suffix.lower()
    marked_up = any(suffix in documents.FORMATS[each].suffixes for each in _MARKUP)
    return suffix in documents.BINARY_SUFFIXES or (marked_up and not lines)


def dump_files(paths: Iterable[str | Path]) -> list[str | Path]:
    """Listed before any is read, so that a misspelt name shows at once."""
    files: list[str | Path] = []
    for path in paths:
        if path != "-" and not Path(path).exists():
            raise InputError("cannot read it: No such file or directory", source_name(path))
        is_folder = path != "-" and Path(path).is_dir()
        files += files_below(path, skip=["*.shards"]) if is_folder else [path]
    return files


def _blocks(file: TextIO, name: str, format: str | None, size: int, lines: bool) -> Iterator[Block]:
    text = file.read(size) + file.readline()
    opening = text.lstrip().partition("\n")[0]
    if format == "qsd" or opening.replace(" ", "").startswith("#qsd="):
        corpus = chain(text.removesuffix("\n").split("\n"), file)
        try:
            for batch in batches(qsd.load(corpus), max(1, size // 100)):
                yield Block(name, 1, tuple(batch))
        except InputError as error:
            raise _moved(error, name, 1) from None
        return
    is_jsonl = format == "jsonl" or opening.replace(" ", "").startswith('{"')
    number = 1
    while text:
        if not lines and not is_jsonl:
            text += "".join(_rest_of_paragraph(file, size))
        yield Block(name, number, text, is_jsonl)
        number += text.count("\n")
        text = file.read(size) + file.readline()


def _rest_of_paragraph(file: TextIO, size: int) -> Iterator[str]:
    """Up to a blank line. If none comes within `size`, up to a line that ends a sentence."""
    read = 0
    for line in file:
        yield line
        read += len(line)
        ends = read > size and (line.rstrip().endswith((".", "?", "!")) or read > 4 * size)
        if ends or not line.strip():
            return


def _moved(error: InputError, name: str, first_line: int) -> InputError:
    error.path, error.line = name, first_line + (error.line or 1) - 1
    return error


def sentences_of(block: Block, *, lines: bool, field: str) -> Sentences:
    """Raises `InputError`, with file and line, for what is not UTF-8 or not a record with text."""
    if not isinstance(block.content, str):
        return _parallel(block.content)
    rows = block.content.split("\n")
    try:
        if block.is_jsonl:
            return _parallel(_from_records(rows, block.first_line, lines, field))
        if not _is_clean(block.content):
            rows = list(checked_lines(rows, block.name))
        if lines:
            return Sentences(rows, range(block.first_line, block.first_line + len(rows)))
        found = list(numbered_sentences(block.content, block.first_line))
        return Sentences([text for _, text in found], [number for number, _ in found])
    except InputError as error:
        raise _moved(error, block.name, block.first_line) from None


def _is_clean(text: str) -> bool:
    """Whether `checked_lines`, which is far slower, would pass every line unchanged."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return "\0" not in text and "\ufeff" not in text


def _parallel(sentences: Iterable[Sentence]) -> Sentences:
    found = list(sentences)
    return Sentences(
        [each.text for each in found],
        [each.line or 1 for each in found],
        [{key: each.meta[key] for key in _KEYS if key in each.meta} for each in found],
    )


def _from_records(rows: list[str], first_line: int, lines: bool, field: str) -> Iterator[Sentence]:
    """Each record is a document. Its sentences share a group: its own `group`, or its `id`."""
    split = plain_text.load_lines if lines else plain_text.load
    for number, record in jsonl.read_records(rows):
        if field in record and record[field] is None:  # a page with no text
            continue
        if not isinstance(text := record.get(field), str):
            message = f"this record has no string in {field!r}; name the right one with --field"
            raise InputError(message, line=number)
        inner = record["meta"] if isinstance(record.get("meta"), dict) else {}
        given = {"group": record.get("id"), **record, **inner}
        meta = {key: str(given[key]) for key in _INHERITED if given.get(key) is not None}
        # Web dumps hold NULs and halves of surrogate pairs in valid JSON.
        text = text.encode(errors="replace").decode().replace("\0", " ")
        for sentence in split(text.splitlines() if lines else io.StringIO(text, newline=None)):
            yield replace(sentence, meta=meta, line=first_line + number - 1)
