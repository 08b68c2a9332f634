"""The sentences to check in files and folders, less those to be ignored."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path

from outscope import documents
from outscope.core.files import files_below
from outscope.documents import Passage

__all__ = ["files_in", "is_excluded", "read_passages"]

_NOT_OURS = ("node_modules", "venv", "site-packages")


def is_excluded(path: Path, patterns: Iterable[str], root: Path) -> bool:
    """Whether a pattern matches the path from `root`, a folder on that path, or a name in it."""
    relative = Path(os.path.relpath(path.absolute(), root))
    names = [each.as_posix() for each in (relative, *relative.parents[:-1])] + list(relative.parts)
    return any(
        fnmatch(name, each.removeprefix("./").rstrip("/")) for name in names for each in patterns
    )


def files_in(folder: Path) -> Iterator[Path]:
    """The documents below a folder, without hidden or installed ones, or Office's lock files."""
    for path in files_below(folder, skip=_NOT_OURS):
        if documents.is_document(path.name) and not path.name.startswith("~$"):
            yield path


def read_passages(
    path: str | os.PathLike[str], *, column: str | None = None, lines: bool = False
) -> Iterator[Passage]:
    """The passages of `documents.read` that are not ignored. It warns of any unread part."""
    document = documents.read(path, column=column, lines=lines)
    for message in document.notes():
        warnings.warn(message, stacklevel=2)
    return (passage for passage in document.passages if not passage.ignored)
