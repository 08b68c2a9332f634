"""Reading users' text files, writing files atomically, and the cache folder."""

from __future__ import annotations

import io
import os
import re
import shutil
import sys
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

import platformdirs

from outscope.core.errors import InputError

__all__ = [
    "NamedLines",
    "Source",
    "Target",
    "atomic_path",
    "cache_folder",
    "checked_lines",
    "open_output",
    "read_lines",
    "source_name",
]

Source = str | os.PathLike[str] | Iterable[str]
"""A path, `-` for standard input, or lines, such as an open text file."""
Target = str | os.PathLike[str] | TextIO
"""A path, `-` for standard output, or an open text stream."""

# Bytes that are not UTF-8 arrive as lone surrogates; UTF-16 and binary files hold NULs.
_NOT_TEXT = re.compile("[\x00\udc80-\udcff]")


@dataclass(frozen=True)
class NamedLines:
    """Lines already read, as a source that still names their file in messages."""

    name: str
    lines: Iterable[str]

    def __iter__(self) -> Iterator[str]:
        return iter(self.lines)


def source_name(source: Source) -> str:
    """What to call a source in messages."""
    if isinstance(source, str | os.PathLike):
        return "<stdin>" if os.fspath(source) == "-" else os.fspath(source)
    return str(getattr(source, "name", "<text>"))


def checked_lines(lines: Iterable[str], name: str) -> Iterator[str]:
    """Strip line ends from lines decoded with `surrogateescape`, refusing what is not UTF-8."""
    for number, line in enumerate(lines, 1):
        if _NOT_TEXT.search(line):
            raise InputError("this is not UTF-8 text; save the file as UTF-8", name, number)
        yield line.rstrip("\r\n").removeprefix("\ufeff")


def read_lines(source: Source) -> Iterator[str]:
    """Stream the lines of UTF-8 text, without their line ends or a byte order mark."""
    name = source_name(source)
    if not isinstance(source, str | os.PathLike):
        yield from checked_lines(source, name)
    elif os.fspath(source) == "-":
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8", errors="surrogateescape", newline=None)
        yield from checked_lines(sys.stdin, name)
    else:
        try:
            with open(source, encoding="utf-8", errors="surrogateescape") as file:
                yield from checked_lines(file, name)
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}", name) from error


@contextmanager
def atomic_path(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Give a scratch path that replaces `path` once the block ends without an error."""
    target = Path(path)
    if target.exists() and not target.is_file() and not target.is_dir():
        yield target  # a device or a pipe, which must not be replaced
        return
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".{target.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        yield scratch
        if target.is_file():
            shutil.copymode(target, scratch)
        os.replace(scratch, target)
    finally:
        if scratch.is_dir():
            shutil.rmtree(scratch)
        scratch.unlink(missing_ok=True)


@contextmanager
def open_output(target: Target) -> Iterator[TextIO]:
    """Open a target for UTF-8 text. A file appears whole or not at all."""
    if not isinstance(target, str | os.PathLike):
        yield target
    elif os.fspath(target) == "-":
        yield sys.stdout
    else:
        with atomic_path(target) as path, open(path, "w", encoding="utf-8", newline="") as file:
            yield file


def cache_folder() -> Path:
    """Where fetched and merged models are kept: `OUTSCOPE_CACHE`, or the user's cache folder."""
    return Path(os.environ.get("OUTSCOPE_CACHE") or platformdirs.user_cache_dir("outscope"))
