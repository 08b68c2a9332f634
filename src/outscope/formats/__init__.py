"""File formats, one a module. `load` and `dump` here pick the module by name or by suffix."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain
from pathlib import Path

from outscope import documents
from outscope.core.errors import InputError
from outscope.core.files import NamedLines, Source, Target, files_below, read_lines, source_name
from outscope.core.sentence import Sentence
from outscope.documents.rows import MissingColumnError
from outscope.formats import dot, jsonl, kamath, qsd, svg, text, tikz, tree

__all__ = ["corpus_files", "dump", "load", "load_labelled", "output_format"]

_READERS: dict[str, Callable[[Source], Iterator[Sentence]]] = {
    "qsd": qsd.load,
    "jsonl": jsonl.load,
    "kamath": kamath.load,
    "text": text.load,
    "lines": text.load_lines,
}
_WRITERS: dict[str, Callable[[Iterable[Sentence], Target], None]] = {
    "qsd": qsd.dump,
    "jsonl": jsonl.dump,
    "text": text.dump,
    "tree": tree.dump,
    "dot": dot.dump,
    "svg": svg.dump,
    "tikz": tikz.dump,
}
_SUFFIXES = {
    ".qsd": "qsd",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "kamath",
    ".tsv": "kamath",
    ".txt": "text",
    ".dot": "dot",
    ".svg": "svg",
    ".tex": "tikz",
    ".tikz": "tikz",
}
_UNWRITTEN = (
    ".csv",
    ".tsv",
    ".xlsx",
    ".png",
    ".jpg",
    ".pdf",
    ".html",
    ".gz",
    ".bz2",
    ".xz",
    ".zip",
)
_QSD_KEY = re.compile(r"#\s*(?:qsd|id)\s*=", re.IGNORECASE)
_JSON = re.compile(r'\{\s*"')


def _by_suffix(place: Source) -> str | None:
    return _SUFFIXES.get(Path(source_name(place)).suffix.lower())


def load(
    source: Source,
    format: str | None = None,
    *,
    default: str = "text",
    column: str | None = None,
    note: Callable[[str], object] = warnings.warn,
    live: bool = False,
) -> Iterator[Sentence]:
    """Stream the sentences of a file, of standard input (`-`), or of a folder's corpus files.

    The format is `format` if given. Else it follows from the suffix (`.qsd`, `.jsonl`, `.csv`) or
    from the first line (a JSON record, or the `.qsd` notation), and failing that is `default`.
    Where that is text, any document will do: `column` is the one to read in a table, and `note`
    is told of the parts that could not be read. With `live`, running text is given at each
    blank line, with no wait to see whether a page break has cut a sentence there.
    """
    if format is not None and format not in _READERS:
        raise InputError(f"cannot read the format {format!r}; use one of {', '.join(_READERS)}")
    return chain.from_iterable(
        _load_file(file, format, default, column, note, live) for file in corpus_files(source)
    )


def corpus_files(source: Source) -> list[Source]:
    """A folder's `.qsd` and `.jsonl` files, but for hidden ones. Other sources stand alone."""
    if not isinstance(source, str | os.PathLike) or source == "-" or not Path(source).is_dir():
        return [source]
    files = [path for path in files_below(source) if _by_suffix(path) in ("qsd", "jsonl")]
    if not files:
        raise InputError("this folder holds no .qsd or .jsonl file", source_name(source))
    return [*files]


def _load_file(
    source: Source,
    format: str | None,
    default: str,
    column: str | None,
    note: Callable[[str], object],
    live: bool,
) -> Iterator[Sentence]:
    is_prose = format is None and default == "text"
    if isinstance(source, str | os.PathLike) and (column or _is_document(source, format, is_prose)):
        kind = "csv" if column and source == "-" else None
        document = documents.read(source, format=kind, column=column, lines=format == "lines")
        return document.sentences(note)
    if format is None and _by_suffix(source) in ("qsd", "jsonl", "kamath"):
        format = _by_suffix(source)
    if format is None:
        first, source = _peek(source)
        format = _by_first_line(first) or default
        name, head = source_name(source), first.encode(errors="replace")
        if format == "text" and documents.format_of(name, head) == "html":
            return documents.parse("\n".join(read_lines(source)), name).sentences(note)
    return text.load(source, live=live) if format == "text" else _READERS[format](source)


def _is_document(path: str | os.PathLike[str], format: str | None, is_prose: bool) -> bool:
    """Whether a file needs more than a reader of lines, and is no corpus."""
    name = source_name(path)
    if format not in (None, "lines") or not documents.is_document(name):
        return False
    if not is_prose:
        return Path(name).suffix.lower() in documents.BINARY_SUFFIXES
    if _by_suffix(path) == "kamath":
        try:
            next(kamath.load(path), None)
        except MissingColumnError:
            return True
        return False
    return documents.format_of(name) != "text"


def _peek(source: Source) -> tuple[str, Source]:
    """The first line past blanks and comments, and the whole source again, as it may be a pipe."""
    lines, seen = read_lines(source), [""]
    for line in lines:
        seen.append(line)
        if _QSD_KEY.match(line.lstrip()) or line.lstrip()[:1] not in ("", "#"):
            break
    return seen[-1].strip(), NamedLines(source_name(source), chain(seen[1:], lines))


def _by_first_line(line: str) -> str | None:
    if _JSON.match(line) and '"text"' in line:
        return "jsonl"
    return "qsd" if _QSD_KEY.match(line) or "[1/ " in line else None


def load_labelled(sources: Iterable[Source]) -> tuple[list[Sentence], int]:
    """The labelled sentences of corpus files or folders, and how many unlabelled ones were left."""
    labelled, unlabelled = [], 0
    for source in sources:
        sentences = list(load(source, default="qsd"))
        found = [sentence for sentence in sentences if sentence.scoping is not None]
        if not found:
            raise InputError("no sentence here is labelled with a scoping", source_name(source))
        labelled += found
        unlabelled += len(sentences) - len(found)
    return labelled, unlabelled


def output_format(target: Target, choices: Collection[str], default: str) -> str:
    """The format of `choices` that a target's suffix names, or `default` if it names none.

    Raises `InputError` for a suffix that promises what none of them is, such as `.png`.
    """
    name = source_name(target)
    suffix = Path(name).suffix.lower()
    format = "jsonl" if suffix == ".json" else _SUFFIXES.get(suffix)
    if format in choices:
        return str(format)
    if suffix in _UNWRITTEN or format not in (None, "text"):
        raise InputError(f"cannot write {suffix} files; the formats are {', '.join(choices)}", name)
    return default


def dump(sentences: Iterable[Sentence], target: Target, format: str | None = None) -> None:
    """Write sentences in `format`, or else as the suffix says, or else as `.qsd`."""
    format = format or output_format(target, _WRITERS, "qsd")
    if format not in _WRITERS:
        raise InputError(f"cannot write the format {format!r}; use one of {', '.join(_WRITERS)}")
    _WRITERS[format](sentences, target)
