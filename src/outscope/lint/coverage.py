"""Reading the files to be checked, and accounting for all that is passed over."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from outscope import documents
from outscope.core.errors import InputError
from outscope.documents import Passage, Reason
from outscope.documents.english import NOT_ENGLISH
from outscope.documents.kinds import UnreadFormatError
from outscope.documents.rows import MissingColumnError
from outscope.lint.settings import Settings
from outscope.lint.sources import files_in, is_excluded

__all__ = ["Coverage"]

_FOREIGN = "sentence{} not in English"
_LONG = "sentence{} too long"
_ABSTAINED = "sentence{} on which the model abstained"
_IGNORED = "ignored sentence{}"
_EXCLUDED = "excluded file{}"
_UNREADABLE = "unreadable file{}"
_OTHER_FORMAT = "file{} in a format that is not read"
_PARTS = {
    Reason.CODE: "code block{}",
    Reason.FRONT_MATTER: "block{} of front matter",
    Reason.RUNNING_HEAD: "page header{0} or footer{0}",
    Reason.NO_COLUMN: "table{} with no such column",
    Reason.OTHER_COLUMN: "other column{} with rules",
    Reason.FORMULA: "formula{} with no stored value",
    Reason.SCAN: "scanned page{}",
}


@dataclass
class Coverage:
    """What one run has read and passed over. `note` is told of each thing that may hold prose."""

    note: Callable[[str], None]
    on_document: Callable[[documents.Document], None] | None = None
    files: list[str] = field(default_factory=list)
    """Those that were read."""
    sentences: int = 0
    """Those that were checked."""
    passed_over: Counter[str] = field(default_factory=Counter)
    messages: list[str] = field(default_factory=list)
    is_whole: bool = True
    """False once a file, or a part of one, could not be read."""
    _foreign: set[str] = field(default_factory=set)

    def passages(self, paths: Iterable[str], settings: Settings) -> Iterator[Passage]:
        """The sentences to check in files and folders. A file that cannot be read stops nothing."""
        for given in map(Path, paths):
            for path in files_in(given) if given.is_dir() else [given]:
                if is_excluded(path, settings.exclude, settings.root):
                    self.passed_over[_EXCLUDED] += 1
                    continue
                try:
                    document = documents.read(path, column=settings.column, lines=settings.lines)
                except InputError as error:
                    self._unread(error, was_named=path == given)
                else:
                    yield from self._counted(document)

    def refuse(self, passage: Passage, why: str) -> None:
        """Count a sentence that the pipeline gave no answer on. For `check`'s `on_refusal`."""
        self.sentences -= 1
        place = passage.place.describe(passage.path)
        if why != NOT_ENGLISH:
            self.passed_over[_LONG if "the limit is" in why else _ABSTAINED] += 1
            self._say(f"{place}: not checked: {why}")
            return
        self.passed_over[_FOREIGN] += 1
        if passage.path not in self._foreign:
            self._foreign.add(passage.path)
            self._say(f"{place}: not checked: {why} (said once a file)")

    def closing_line(self, findings: int, accepted: int = 0) -> str:
        """`accepted` are further findings, which the baseline holds."""
        sentences, files = _count(self.sentences, "sentence{}"), _count(len(self.files), "file{}")
        passed = ", ".join(_count(number, noun) for noun, number in self.passed_over.most_common())
        summary = f"Ambiguous: {findings:,} of {sentences} in {files}"
        summary += f", and {accepted:,} more in the baseline." if accepted else "."
        return f"{summary} Passed over: {passed or 'nothing'}."

    def _counted(self, document: documents.Document) -> Iterator[Passage]:
        self.files.append(document.name)
        if self.on_document:
            self.on_document(document)
        self.passed_over.update(_PARTS[skip.reason] for skip in document.skipped)
        self.is_whole &= not any(skip.is_loss for skip in document.skipped)
        for message in document.notes():
            self._say(message)
        for passage in document.passages:
            if passage.ignored:
                self.passed_over[_IGNORED] += 1
            else:
                self.sentences += 1
                yield passage

    def _unread(self, error: InputError, *, was_named: bool) -> None:
        """A folder may well hold other tables and other formats, so there they are no fault."""
        kinds = {MissingColumnError: _PARTS[Reason.NO_COLUMN], UnreadFormatError: _OTHER_FORMAT}
        kind = kinds.get(type(error), _UNREADABLE)
        is_fault = was_named or kind == _UNREADABLE
        self.passed_over[kind] += 1
        self.is_whole &= not is_fault
        self._say(f"{'outscope:' if is_fault else 'skipped'} {error}")

    def _say(self, message: str) -> None:
        self.messages.append(message)
        self.note(message)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun.format('s' * (number != 1))}"
