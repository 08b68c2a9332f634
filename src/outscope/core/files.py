"""Reading users' text files, writing files atomically, and the cache folder."""

from __future__ import annotations

import io
import os
import re
import shutil
import sys
import uuid
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import TextIO, cast

import platformdirs

from outscope.core.errors import InputError
from outscope.core.terminal import EscapingStream

__all__ = [
    "NamedLines",
    "Source",
    "Target",
    "atomic_path",
    "cache_folder",
    "checked_lines",
    "files_below",
    "new_folder",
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
_ADVICE = {
    **dict.fromkeys((".gz", ".bz2", ".xz", ".zst", ".zip"), "unpack the file first"),
    **dict.fromkeys((".pdf", ".doc", ".docx", ".odt"), "save the document as plain text"),
    **dict.fromkeys((".xls", ".xlsx", ".ods"), "save the sheet as CSV"),
}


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


def files_below(folder: str | os.PathLike[str], *, skip: Iterable[str] = ()) -> list[Path]:
    """A folder's files at any depth, sorted, without hidden names or folders that match `skip`."""
    patterns = (".*", *skip)
    files: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [f for f in folders if not any(fnmatch(f, each) for each in patterns)]
        files += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(filter(Path.is_file, files))


def checked_lines(lines: Iterable[str], name: str) -> Iterator[str]:
    """Strip line ends from lines decoded with `surrogateescape`, refusing what is not UTF-8."""
    for number, line in enumerate(lines, 1):
        if _NOT_TEXT.search(line):
            advice = _ADVICE.get(Path(name).suffix.lower(), "save the file as UTF-8")
            raise InputError(f"this is not UTF-8 text; {advice}", name, number)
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
def new_folder(folder: Path) -> Iterator[None]:
    """Make a folder and those above it. Any that is new and still empty afterwards is removed."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    finally:
        for each in missing:
            with suppress(OSError):
                each.rmdir()


@contextmanager
def atomic_path(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Give a scratch path that replaces `path` once the block ends without an error."""
    target = Path(path)
    if target.exists() and not target.is_file() and not target.is_dir():
        yield target  # a device or a pipe, which must not be replaced
        return
    target = target.resolve()
    scratch = target.with_name(f".{target.name}.{uuid.uuid4().hex[:8]}.part")
    with new_folder(target.parent):
        try:
            yield scratch
            if target.is_file():
                shutil.copymode(target, scratch)
            os.replace(scratch, target)
        finally:
            if scratch.is_dir():
                shutil.rmtree(scratch)
            elif scratch.exists():
                scratch.unlink()


@contextmanager
def open_output(target: Target) -> Iterator[TextIO]:
    """Open a target for UTF-8 text. A file appears whole or not at all."""
    if not isinstance(target, str | os.PathLike):
        yield target
    elif os.fspath(target) == "-":
        yield sys.stdout
    elif Path(target).is_dir() or os.fspath(target).endswith(("/", os.sep)):
        raise InputError("cannot write it: this is a folder; name a file", os.fspath(target) or ".")
    else:
        with ExitStack() as stack:
            try:
                path = stack.enter_context(atomic_path(target))
                file = stack.enter_context(open(path, "w", encoding="utf-8", newline=""))
            except OSError as error:  # which would name the scratch file
                in_file = isinstance(error, FileExistsError)
                cause = f"{error.filename} is not a folder" if in_file else error.strerror
                raise InputError(f"cannot write it: {cause}", os.fspath(target)) from error
            yield cast(TextIO, EscapingStream(file)) if file.isatty() else file


def cache_folder() -> Path:
    """Where fetched and merged models are kept: `OUTSCOPE_CACHE`, or the user's cache folder."""
    return Path(os.environ.get("OUTSCOPE_CACHE") or platformdirs.user_cache_dir("outscope"))
