"""Stand-off labels: a corpus without its text, which is joined to them from where it is published.

A file has one JSON object a line: a sentence's `source`, its place there (`file`, `start`, `end`),
the `key` that checks its text, the offsets of its `items`, and its `labels` as `.qsd` lines.
An unlabelled sentence has neither of the last two. Where its order was settled between two that
differed, those are its `drafts`.
"""

from __future__ import annotations

import hashlib
import json
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from outscope.core.errors import InputError, OutscopeError
from outscope.core.items import items_from_spans
from outscope.core.scoping import Scoping
from outscope.core.sentence import Sentence
from outscope.formats import jsonl, qsd
from outscope.formats.brackets import bracketed

__all__ = ["VERSION", "Texts", "join", "key_of", "labels_of", "pool_texts", "published_texts"]

VERSION = 1

Record = Mapping[str, Any]
Texts = Callable[[Record], str]
"""Finds the text of a record."""


def key_of(text: str) -> str:
    return hashlib.sha1(text.encode()).hexdigest()[:12]


def labels_of(sentence: Sentence) -> dict[str, Any]:
    """The fields of a record that come from its sentence."""
    _, _, _, *lines = qsd.dumps([replace(sentence, meta={})]).splitlines()
    spans = [list(item.span) for item in sentence.items]
    return {"key": key_of(sentence.text), "items": spans, "labels": lines}


def join(path: Path, texts: Texts, draft: int | None = None) -> Iterator[Sentence]:
    """The labelled sentences of a stand-off file. Raises `InputError` if a text has changed.

    With `draft`, counted from 0, each has the order of that labelling, and no `RAISED` line.
    """
    for number, record in jsonl.read_records(path):
        try:
            sentence = _sentence(record, texts)
            if draft is not None:
                order = record["drafts"][draft] if "drafts" in record else str(sentence.scoping)
                scoping = Scoping.parse(order, len(sentence.items))
                sentence = replace(sentence, scoping=scoping, extra=())
            yield sentence
        except (LookupError, TypeError, ValueError, OutscopeError) as error:
            message = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
            raise InputError(message, str(path), number) from None


def _sentence(record: Record, texts: Texts) -> Sentence:
    if record["version"] != VERSION:
        raise InputError(f"this is version {record['version']}; this Outscope reads {VERSION}")
    text = texts(record)
    if key_of(text) != record["key"]:
        raise InputError(f"{record['file']} does not hold the text that was labelled")
    line = bracketed(Sentence(text, items_from_spans(text, record.get("items", ()))))
    (sentence,) = qsd.loads("\n".join([line, *record.get("labels", ())]))
    meta = {"id": f"{record['source']}-{record['key']}", "domain": record["source"]}
    return replace(sentence, meta=meta | record.get("meta", {}))


def pool_texts(folder: Path) -> Texts:
    """Texts by their `key`, from a folder with a JSON Lines file for each source."""

    @lru_cache(maxsize=1)
    def of_source(source: str) -> dict[str, str]:
        return {key_of(each.text): each.text for each in jsonl.load(folder / f"{source}.jsonl")}

    def text(record: Record) -> str:
        if (found := of_source(record["source"]).get(record["key"])) is None:
            raise InputError(f"the pool in {folder} has no text with the key {record['key']}")
        return found

    return text


def published_texts(sources: Path, clones: Path) -> Texts:
    """Texts by their place in the `repository` and `commit` that `sources` lists for each source.

    Git fetches each commit once, into the folder `clones`. A source may be a Python `package`
    instead, whose wheel pip fetches, and does not install.
    """
    listed = json.loads(sources.read_text(encoding="utf-8"))

    @lru_cache
    def clone(source: str) -> Path:
        folder, commit = clones / source, listed[source]["commit"]
        folder.mkdir(parents=True, exist_ok=True)
        _git(folder, "init", "--bare")
        if not _git(folder, "tag", "--list", f"at-{commit}"):
            wanted = f"{commit}:refs/tags/at-{commit}"
            _git(folder, "fetch", "--depth=1", "--", listed[source]["repository"], wanted)
        return folder

    @lru_cache
    def wheel(source: str) -> ZipFile:
        folder = clones / source
        if not any(folder.glob("*.whl")):
            _download(listed[source]["package"], folder)
        return ZipFile(next(folder.glob("*.whl")))

    @lru_cache(maxsize=1)
    def content(source: str, file: str) -> str:
        if "package" in listed[source]:
            blob = wheel(source).read(file)
        else:
            blob = _git(clone(source), "cat-file", "blob", f"{listed[source]['commit']}:{file}")
        return blob.decode("utf-8", "replace")

    def text(record: Record) -> str:
        whole = content(record["source"], record["file"])
        return " ".join(whole[record["start"] : record["end"]].split())

    return text


def _download(package: str, folder: Path) -> None:
    wanted = ["--no-deps", "--only-binary=:all:", "--python-version=3.11", f"--dest={folder}"]
    command = [sys.executable, "-m", "pip", "download", *wanted, "--", package]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise InputError(f"pip could not fetch {package}: {done.stderr.strip()}")


def _git(folder: Path, *arguments: str) -> bytes:
    try:
        done = subprocess.run(["git", "-C", folder, *arguments], capture_output=True, check=False)
    except FileNotFoundError:
        raise InputError("fetching the texts needs git; install it") from None
    if done.returncode:
        raise InputError(
            f"git {arguments[0]} failed: {done.stderr.decode(errors='replace').strip()}"
        )
    return done.stdout
