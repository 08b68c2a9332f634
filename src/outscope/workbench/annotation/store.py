"""The annotation store: one SQLite file with a task, its sentences and every judgment.

Each method is one transaction, on disk before it returns. Threads and processes may share a store.
"""

from __future__ import annotations

import hashlib
import json
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from outscope.core.errors import InputError
from outscope.core.files import atomic_path
from outscope.core.items import Item, items_from_spans
from outscope.core.sentence import Sentence
from outscope.formats import jsonl
from outscope.workbench.annotation.judgments import Judgment, Study, Submission, Task, reviewed

__all__ = ["Progress", "Store", "is_store", "sentence_key"]

VERSION = 1
HOLD_SECONDS = 15 * 60
"""How long a sentence on someone's screen is kept for them."""

_APPLICATION = int.from_bytes(b"OSCP")
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {VERSION};
CREATE TABLE study (task TEXT NOT NULL, wanted INTEGER NOT NULL);
CREATE TABLE sentences (
    number INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    record TEXT NOT NULL,
    judged INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE judgments (
    number INTEGER PRIMARY KEY,
    key TEXT NOT NULL REFERENCES sentences (key),
    annotator TEXT NOT NULL,
    answer TEXT,  -- NULL if the annotator skipped the sentence
    items TEXT NOT NULL,
    suggestion TEXT,
    time TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    UNIQUE (annotator, key)
);
CREATE TABLE holds (annotator TEXT PRIMARY KEY, key TEXT NOT NULL, until REAL NOT NULL);
CREATE INDEX by_judged ON sentences (judged);
CREATE TRIGGER count_in AFTER INSERT ON judgments WHEN new.answer IS NOT NULL BEGIN
    UPDATE sentences SET judged = judged + 1 WHERE key = new.key;
END;
CREATE TRIGGER count_out AFTER DELETE ON judgments WHEN old.answer IS NOT NULL BEGIN
    UPDATE sentences SET judged = judged - 1 WHERE key = old.key;
END;
"""
# Made by the first import. A store is whole without it, so its version does not count it.
_ASSIGNMENTS = """
CREATE TABLE IF NOT EXISTS assignments (
    annotator TEXT NOT NULL,
    key TEXT NOT NULL,
    id TEXT NOT NULL,
    rejected INTEGER NOT NULL,
    PRIMARY KEY (annotator, key, id)
)
"""
_WITHDRAW = """
DELETE FROM judgments WHERE annotator = ? AND key = ? AND answer = ? AND NOT EXISTS (
    SELECT 1 FROM assignments AS a
    WHERE a.annotator = judgments.annotator AND a.key = judgments.key AND NOT rejected
)
"""
# Sentences that have the most judgments come first, so that a study cut short has whole ones.
_NEXT = """
SELECT key FROM sentences AS s
WHERE judged = :judged
  AND judged + (SELECT count(*) FROM holds WHERE key = s.key) < :wanted
  AND NOT EXISTS (SELECT 1 FROM judgments WHERE annotator = :annotator AND key = s.key)
  AND key NOT IN (SELECT value FROM json_each(:aside))
ORDER BY number LIMIT 1
"""
_ASKED = """
WITH asked AS (
    SELECT key, judged, CASE WHEN key IN (SELECT value FROM json_each(:aside))
        THEN min(judged, wanted) ELSE wanted END AS wanted
    FROM sentences, study
)
"""


class Progress(NamedTuple):
    """Judgments made and wanted in all; one annotator's answers, and how many they may add."""

    made: int
    wanted: int
    own: int
    own_left: int


def is_store(path: str | os.PathLike[str]) -> bool:
    """Whether this is a SQLite file, whatever its name."""
    if not Path(path).is_file():
        return False
    with open(path, "rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def sentence_key(sentence: Sentence) -> str:
    """A name for a sentence and its given items. No spreadsheet takes it for a number."""
    content = json.dumps([sentence.text, [item.span for item in sentence.items]])
    return "s" + hashlib.sha256(content.encode()).hexdigest()[:15]


class Store:
    """An existing store. Raises `InputError` for any other file, or one of a later version."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).resolve()
        self.name = os.fspath(path)
        self.aside: set[str] = set()
        """The keys of sentences for which no more judgments are sought. The file does not say."""
        if not is_store(path):
            reason = "this is not an annotation store" if self.path.exists() else "no such store"
            raise InputError(reason, self.name)
        with self._transaction() as db:
            if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
                raise InputError("this database is not an annotation store", self.name)
            if (version := db.execute("PRAGMA user_version").fetchone()[0]) != VERSION:
                message = f"this store is version {version}; this Outscope reads {VERSION}"
                raise InputError(message, self.name)
            self.task: Task = db.execute("SELECT task FROM study").fetchone()[0]

    @classmethod
    def create(cls, path: str | os.PathLike[str], task: Task, wanted: int) -> Store:
        """An empty store that wants so many judgments of each sentence."""
        try:
            with atomic_path(path) as scratch, closing(sqlite3.connect(scratch)) as db, db:
                db.executescript(f"BEGIN; {_SCHEMA}")
                db.execute("INSERT INTO study VALUES (?, ?)", (task, wanted))
        except sqlite3.Error as error:
            raise InputError(f"cannot make the store: {error}", os.fspath(path)) from error
        return cls(path)

    @contextmanager
    def _transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            connection = sqlite3.connect(f"{self.path.as_uri()}?mode=rw", timeout=30, uri=True)
            with closing(connection) as db, db:
                db.execute("PRAGMA synchronous = FULL")
                db.execute("PRAGMA foreign_keys = ON")
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield db
        except sqlite3.Error as error:
            raise InputError(f"cannot use the store: {error}", self.name) from error

    def _values(self, annotator: str) -> dict[str, object]:
        return {"annotator": annotator, "aside": json.dumps(list(self.aside))}

    def want(self, judgments: int) -> None:
        """Set how many judgments each sentence is to get."""
        with self._transaction(write=True) as db:
            db.execute("UPDATE study SET wanted = ?", (judgments,))

    def missing(self) -> dict[str, int]:
        """How many more judgments each sentence needs, by key, in the order of adding."""
        query = "SELECT key, max(0, wanted - judged) FROM sentences, study ORDER BY number"
        with self._transaction() as db:
            return dict(db.execute(query)) | dict.fromkeys(self.aside, 0)

    def add(self, sentences: Iterable[tuple[str, Sentence]]) -> None:
        """Add sentences under their keys. A key that is there already keeps its sentence."""
        rows = [(key, jsonl.to_line(jsonl.to_record(each))) for key, each in sentences]
        with self._transaction(write=True) as db:
            db.executemany("INSERT OR IGNORE INTO sentences (key, record) VALUES (?, ?)", rows)

    def sentence(self, key: str) -> Sentence:
        with self._transaction() as db:
            return _sentence(db, key)

    def assign(self, annotator: str) -> str | None:
        """The key of the sentence that this annotator should judge now, which is held for them."""
        with self._transaction(write=True) as db:
            db.execute("DELETE FROM holds WHERE until < ?", (time.time(),))
            found = db.execute("SELECT key FROM holds WHERE annotator = ?", (annotator,)).fetchone()
            wanted = db.execute("SELECT wanted FROM study").fetchone()[0]
            for judged in reversed(range(wanted)):
                values = self._values(annotator) | {"judged": judged, "wanted": wanted}
                found = found or db.execute(_NEXT, values).fetchone()
            if found is None:
                return None
            _hold(db, annotator, found[0])
            return str(found[0])

    def record(self, judgments: Iterable[Judgment]) -> None:
        """Keep all of these or none. Each replaces its annotator's earlier one of that sentence."""
        with self._transaction(write=True) as db:
            for each in judgments:
                _answer(db, each.key, each.annotator, each.answer, each.items, each.suggestion)

    def submit(self, submissions: Iterable[Submission]) -> list[Judgment]:
        """Keep all of a sheet's work or none, take back what was rejected, and give what counts."""
        with self._transaction(write=True) as db:
            db.execute(_ASSIGNMENTS)
            earlier = db.execute("SELECT annotator, key, id FROM assignments WHERE rejected")
            kept, rejected = reviewed(submissions, earlier.fetchall())
            rows = [(*each.name, False) for each in kept] + [
                (*each.name, True) for each in rejected
            ]
            db.executemany("REPLACE INTO assignments VALUES (?, ?, ?, ?)", rows)
            for each, _, _ in rejected:
                db.execute(_WITHDRAW, (each.annotator, each.key, each.answer))
            for each, _, _ in kept:
                _answer(db, each.key, each.annotator, each.answer, each.items, each.suggestion)
        return [each.judgment for each in kept]

    def skip(self, key: str, annotator: str) -> None:
        """Leave a sentence to the other annotators."""
        with self._transaction(write=True) as db:
            _answer(db, key, annotator, None, _sentence(db, key).items, None)

    def undo(self, annotator: str) -> Judgment | None:
        """Take back the annotator's last answer or skip, and assign them that sentence again.

        Gives what was taken back; a skip has an empty answer.
        """
        with self._transaction(write=True) as db:
            row = db.execute(
                "SELECT number, key, answer, items, suggestion FROM judgments "
                "WHERE annotator = ? ORDER BY number DESC LIMIT 1",
                (annotator,),
            ).fetchone()
            if row is None:
                return None
            number, key, answer, items, suggestion = row
            db.execute("DELETE FROM judgments WHERE number = ?", (number,))
            _hold(db, annotator, key)
            own = _items(_sentence(db, key), items)
            return Judgment(key, annotator, answer or "", own, suggestion)

    def progress(self, annotator: str = "") -> Progress:
        values = self._values(annotator)
        with self._transaction() as db:
            made, wanted, unfinished = db.execute(
                f"{_ASKED} SELECT total(min(judged, wanted)), total(wanted), "
                "total(judged < wanted) FROM asked",
                values,
            ).fetchone()
            own, seen = db.execute(
                f"{_ASKED} SELECT count(answer), total(judged < wanted) "
                "FROM judgments JOIN asked USING (key) WHERE annotator = :annotator",
                values,
            ).fetchone()
        return Progress(int(made), int(wanted), own, int(unfinished - seen))

    def study(self) -> Study:
        """Every sentence and judgment."""
        with self._transaction() as db:
            rows = db.execute("SELECT key, record FROM sentences ORDER BY number")
            sentences = {key: _from_json(record) for key, record in rows}
            rows = db.execute(
                "SELECT key, annotator, answer, items, suggestion FROM judgments "
                "WHERE answer IS NOT NULL ORDER BY number"
            )
            judgments = [
                Judgment(key, annotator, answer, _items(sentences[key], items), suggestion)
                for key, annotator, answer, items, suggestion in rows
            ]
            wanted = db.execute("SELECT wanted FROM study").fetchone()[0]
        return Study(self.task, sentences, judgments, wanted)


def _from_json(record: str) -> Sentence:
    return replace(jsonl.from_record(json.loads(record)), scoping=None)


def _sentence(db: sqlite3.Connection, key: str) -> Sentence:
    row = db.execute("SELECT record FROM sentences WHERE key = ?", (key,)).fetchone()
    if row is None:
        raise InputError(f"the store has no sentence {key[:40]!r}")
    return _from_json(row[0])


def _items(sentence: Sentence, stored: str) -> tuple[Item, ...]:
    rows = json.loads(stored)
    return items_from_spans(sentence.text, [row[:2] for row in rows], [row[2] for row in rows])


def _hold(db: sqlite3.Connection, annotator: str, key: str) -> None:
    db.execute("REPLACE INTO holds VALUES (?, ?, ?)", (annotator, key, time.time() + HOLD_SECONDS))


def _answer(
    db: sqlite3.Connection,
    key: str,
    annotator: str,
    answer: str | None,
    items: Sequence[Item],
    suggestion: str | None,
) -> None:
    stored = json.dumps([(item.start, item.end, item.marks) for item in items])
    db.execute("DELETE FROM holds WHERE annotator = ? AND key = ?", (annotator, key))
    db.execute("DELETE FROM judgments WHERE annotator = ? AND key = ?", (annotator, key))
    db.execute(
        "INSERT INTO judgments (key, annotator, answer, items, suggestion) VALUES (?, ?, ?, ?, ?)",
        (key, annotator, answer, stored, suggestion),
    )
