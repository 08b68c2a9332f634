"""Which files a command may replace. docs/formats.md has the rules.

A command calls `check_output` for each file before it starts work. When it ends, the checksum of
what it wrote is kept in the cache, by which a rerun knows its own untouched output.
"""

from __future__ import annotations

import hashlib
import json
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer

from outscope.core.errors import InputError, OutscopeError
from outscope.core.files import cache_folder, open_output

if TYPE_CHECKING:
    from outscope.core.sentence import Sentence

__all__ = [
    "ForceOption",
    "check_not_input",
    "check_output",
    "has_sentences_of",
    "recording",
    "written_by",
]

VERSION = 1

ForceOption = Annotated[
    bool, typer.Option("--force", help="Replace an output that holds other work; never an input.")
]

_Paths = Iterable[str | Path | None]


@dataclass
class _Run:
    command: str
    outputs: dict[Path, tuple[object, list[str] | None]] = field(default_factory=dict)
    """Each with its state before the run, and the sources of its labels."""


_run: ContextVar[_Run] = ContextVar("run")


def check_output(
    output: str | Path | None,
    inputs: _Paths,
    *,
    force: bool = False,
    labelled: bool = False,
    spare: Callable[[Path], bool] | None = None,
) -> None:
    """Raise `InputError` if writing `output` would destroy an input, or else work without `force`.

    `inputs` are files, corpus folders, or `-`. A `labelled` output carries labels from them, so
    only a rerun replaces it. `spare` says whether a file that is there holds nothing of its own.
    """
    inputs = [each for each in inputs if each]
    check_not_input(output, inputs)
    if output is None or output == "-":
        return
    path, run = Path(output).resolve(), _run.get()
    sources = [os.path.realpath(each) if each != "-" else "-" for each in inputs]
    run.outputs[path] = _state(path), sources if labelled else None
    if force or not path.is_file() or not path.stat().st_size:
        return
    record = _record(path)
    if record is None:
        reason = None if _holds(_only_results, path) else "Outscope has no record of writing it"
    elif record["sha256"] != _checksum(path):
        reason, spare = "it was changed after Outscope wrote it", None  # a deletion is work too
    elif record["sources"] is None:
        reason = None
    elif record["command"] != run.command:
        reason = f"it holds labels from `outscope {record['command']}`"
    else:
        reason = None if set(sources) & set(record["sources"]) else "it holds other files' labels"
    if reason and not (spare and _holds(spare, path)):
        message = f"this file would be lost, and {reason}; give another path, or --force"
        raise InputError(message, os.fspath(output))


def check_not_input(output: str | Path | None, inputs: _Paths) -> None:
    """Refuse to write to a file that the command reads, by any name or through `<` or `>>`."""
    from outscope.formats import corpus_files

    if output is None or (written := _identity(output, sys.stdout)) is None:
        return
    for file in (file for each in inputs if each for file in corpus_files(each)):
        if _identity(str(file), sys.stdin) == written:
            name = "that is piped in" if file == "-" else file
            raise InputError(f"the output would replace the input {name}; give another path")


def has_sentences_of(sentences: Callable[[], Iterable[Sentence]]) -> Callable[[Path], bool]:
    """A `spare` test: all that a file holds is among these, labels and keys included."""
    from outscope import formats
    from outscope.core.sentence import Sentence

    def test(path: Path) -> bool:
        own = {formats.qsd.dumps([each]) for each in formats.load(path, default="lines")}
        return bool(own) and own <= {
            formats.qsd.dumps([form])
            for each in sentences()
            for form in (each, Sentence(each.text))
        }

    return test


def written_by(path: Path) -> str | None:
    """The command that last wrote this file, if that is known."""
    return (_record(path.resolve()) or {}).get("command")


@contextmanager
def recording(command: str) -> Iterator[None]:
    """Around one command: keep a record of each checked output that it writes."""
    run = _Run(command)
    token = _run.set(run)
    try:
        yield
    finally:
        _run.reset(token)
        for path, (before, sources) in run.outputs.items():
            if _state(path) not in (None, before):
                record = {"version": VERSION, "command": command, "sources": sources}
                # Without a cache to write to, a rerun merely asks for --force more often.
                with suppress(OSError, OutscopeError), open_output(_record_path(path)) as file:
                    json.dump(record | {"sha256": _checksum(path)}, file)


def _identity(path: str | Path, standard: TextIO) -> tuple[int, int] | None:
    """What all names of one regular file share. `-` is the `standard` stream, if not empty."""
    try:
        found = os.stat(standard.fileno() if path == "-" else path)
    except (OSError, ValueError):
        return None
    at_stake = stat.S_ISREG(found.st_mode) and (found.st_size or path != "-")
    return (found.st_dev, found.st_ino) if at_stake else None


def _state(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_ino, path.stat().st_mtime_ns) if os.path.isfile(path) else None


def _checksum(path: Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _record_path(path: Path) -> Path:
    return cache_folder() / "written" / f"{hashlib.sha256(bytes(path)).hexdigest()[:32]}.json"


def _record(path: Path) -> dict[str, Any] | None:
    with suppress(OSError, ValueError, KeyError, TypeError):
        record = json.loads(_record_path(path).read_bytes())
        if record["version"] == VERSION:
            return {name: record[name] for name in ("command", "sources", "sha256")}
    return None


def _holds(test: Callable[[Path], bool], path: Path) -> bool:
    """A file that a test cannot read does not pass it."""
    try:
        return test(path)
    except InputError:
        return False


def _only_results(path: Path) -> bool:
    """Whether each line is a record of `analyze`, `mine`, `mine --report` or `export`."""
    from outscope.formats.jsonl import read_records

    return all(
        "version" in record
        and not record.keys() & {"response", "qsd"}  # a system's answers, added to a record
        and (
            record.keys() & {"pairs", "abstained", "error", "dropped", "hypothesis", "passage"}
            or ("quantifiers" in record and "items" not in record)
        )
        for _, record in read_records(path)
    )
