"""The stages of mining, from blocks of text to records, and the count of what each drops."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from outscope.core.errors import InputError
from outscope.core.groups import exact_key
from outscope.core.sentence import MAX_CHARACTERS, MAX_WORDS
from outscope.formats import jsonl
from outscope.workbench.duplicates import NearIndex, fingerprint
from outscope.workbench.mining.blocks import Block, read_blocks, sentences_of
from outscope.workbench.mining.filters import (
    DEFAULT_FILTERS,
    FILTERS,
    Pair,
    in_subject_and_object,
    pairs_of,
    screen,
)
from outscope.workbench.mining.words import PRESETS, Quantifier, WordLists
from outscope.workbench.model_choice import ModelChoice
from outscope.workbench.runner import Runner

if TYPE_CHECKING:
    from outscope.analysis import Analysis

__all__ = ["BLOCK_SIZE", "Funnel", "Selection", "mine"]

BLOCK_SIZE = 1_000_000


@dataclass(frozen=True)
class Selection:
    """The model pass. A sentence stays if one of the scores named in `keep` reaches `threshold`.

    `inverse` is the probability that the second quantifier outscopes the first, and `uncertain`
    is the probability that the model's likeliest answer for the two is wrong.
    """

    keep: tuple[str, ...] = ("inverse",)
    threshold: float = 0.3
    model: str = "default"
    device: str = "cpu"

    def __post_init__(self) -> None:
        if not self.keep or not set(self.keep) <= {"inverse", "uncertain"}:
            raise InputError("the model pass keeps 'inverse' or 'uncertain' sentences, or both")


@dataclass
class Funnel:
    """How many sentences were read, and how many each stage dropped, in the stages' order."""

    read: int = 0
    dropped: dict[str, int] = field(default_factory=dict)

    @property
    def kept(self) -> int:
        return self.read - sum(self.dropped.values())

    def __str__(self) -> str:
        left = self.read
        rows = [f"{'stage':<16}{'dropped':>12}{'left':>14}", f"{'sentences read':<28}{left:>14,}"]
        for name, count in self.dropped.items():
            left -= count
            rows.append(f"{name:<16}{count:>12,}{left:>14,}")
        return "\n".join(rows)


class _Candidate(NamedTuple):
    record: dict[str, Any]
    pairs: list[Pair]


@dataclass(frozen=True)
class _Task:
    """All stages but those for duplicates, which need the sentences of every block."""

    words: WordLists
    filters: tuple[str, ...]
    lines: bool
    field: str
    selection: Selection | None
    model: ModelChoice | None

    def __call__(self, block: Block) -> dict[str, Any]:
        dropped: Counter[str] = Counter()
        found = list(self._screened(block, dropped))
        if "subject-object" in self.filters:
            before, found = len(found), list(_with_subject_and_object(found))
            dropped["subject-object"] = before - len(found)
        if self.selection and self.model:
            before, found = len(found), list(_selected(found, self.selection, self.model))
            dropped["model"] = before - len(found)
        exact, near = "duplicate" in self.filters, "near-duplicate" in self.filters
        kept = [
            [record, exact and exact_key(record["text"]), near and fingerprint(record["text"])]
            for record, _ in found
        ]
        return {"dropped": dict(dropped), "kept": kept}

    def _screened(self, block: Block, dropped: Counter[str]) -> Iterator[_Candidate]:
        texts, numbers, keys = sentences_of(block, lines=self.lines, field=self.field)
        dropped["word-lists"] = sum(map(bool, map(str.strip, texts)))
        for position in self.words.candidates(texts):
            text = texts[position].strip()
            if len(text) > MAX_CHARACTERS or (len(text) > 400 and len(text.split()) > MAX_WORDS):
                result: str | tuple[list[Quantifier], list[Pair]] = "too-long"
            elif pairs_of(quantifiers := self.words.find(text)):
                result = screen(text, quantifiers, self.filters)
            else:
                continue
            dropped["word-lists"] -= 1
            if isinstance(result, str):
                dropped[result] += 1
                continue
            record = {
                "version": jsonl.VERSION,
                "text": text,
                "quantifiers": [
                    {"start": q.start, "end": q.end, "text": q.text, "type": q.type}
                    for q in result[0]
                ],
                "source": block.name,
                "line": numbers[position],
                **(keys[position] if keys else {}),
            }
            yield _Candidate(record, result[1])


def _with_subject_and_object(found: list[_Candidate]) -> Iterator[_Candidate]:
    from outscope.syntax.parser import parse_all

    parses = parse_all(record["text"] for record, _ in found)
    for (record, pairs), parse in zip(found, parses, strict=True):
        if passing := [pair for pair in pairs if in_subject_and_object(parse, pair)]:
            yield _Candidate(record, passing)


def _selected(
    found: list[_Candidate], selection: Selection, model: ModelChoice
) -> Iterator[_Candidate]:
    analyses = model.load().pipe(record["text"] for record, _ in found)
    for (record, pairs), analysis in zip(found, analyses, strict=True):
        scored = [scores for pair in pairs if (scores := _scores(analysis, pair))]
        for scores in scored:
            if any(scores[name] >= selection.threshold for name in selection.keep):
                yield _Candidate(record | {"scores": scores}, pairs)
                break


def _scores(analysis: Analysis, pair: Pair) -> dict[str, float] | None:
    """None unless the model has scored two items that hold the two quantifiers."""
    a, b = (
        next((item.id for item in analysis.items if item.start < q.end and q.start < item.end), 0)
        for q in pair
    )
    if not 0 < a < b <= analysis.pairs.size:
        return None
    chances = analysis.pairs.over(a, b), analysis.pairs.over(b, a), analysis.pairs.none(a, b)
    return {"inverse": round(chances[1], 4), "uncertain": round(1 - max(chances), 4)}


def mine(
    paths: str | Path | Iterable[str | Path],
    *,
    words: WordLists = PRESETS["later"],
    filters: Collection[str] = DEFAULT_FILTERS,
    lines: bool = False,
    field: str = "text",
    selection: Selection | None = None,
    funnel: Funnel | None = None,
    runner: Runner | None = None,
    block_size: int = BLOCK_SIZE,
    note: Callable[[str], object] = warnings.warn,
) -> Iterator[dict[str, Any]]:
    """Stream a record for each sentence kept, as `outscope mine` prints it.

    `funnel`, if given, is filled in as the stream is read. `note` is told of the parts of a
    document that could not be read.
    """
    if unknown := set(filters) - set(FILTERS):
        raise InputError(f"there is no filter {min(unknown)!r}; they are {', '.join(FILTERS)}")
    active = tuple(name for name in FILTERS if name in filters)
    model = ModelChoice.of(selection.model, selection.device) if selection else None
    task = _Task(words, active, lines, field, selection, model)
    funnel = funnel or Funnel()
    stages = ["word-lists", "too-long", *active, *(["model"] if selection else [])]
    funnel.dropped = dict.fromkeys(sorted(stages, key=lambda name: "duplicate" in name), 0)
    blocks = read_blocks(
        [paths] if isinstance(paths, str | Path) else paths, block_size, lines=lines, note=note
    )
    seen: set[int] = set()
    index = NearIndex()
    for result in (runner or Runner()).map(task, blocks):
        funnel.read += sum(result["dropped"].values()) + len(result["kept"])
        for name, count in result["dropped"].items():
            funnel.dropped[name] += count
        for record, key, hashes in result["kept"]:
            if key in seen:
                funnel.dropped["duplicate"] += 1
                continue
            if key:
                seen.add(key)
            if hashes and index.add(hashes) is not None:
                funnel.dropped["near-duplicate"] += 1
            else:
                yield record
