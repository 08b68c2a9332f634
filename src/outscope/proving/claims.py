"""Sentences with their places and their readings, as a theory takes them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from outscope.core.errors import OutscopeError
from outscope.documents import Passage
from outscope.readings.formula import Quantifier, walk
from outscope.readings.logic import NotFirstOrderError
from outscope.readings.logic.first_order import first_order
from outscope.readings.reading import Reading

if TYPE_CHECKING:
    from outscope.pipeline import Pipeline

__all__ = ["READINGS", "Claim", "read_claims"]

READINGS = 3
"""How many readings of a sentence are looked at."""


@dataclass(frozen=True, eq=False)
class Claim:
    """One sentence of a problem."""

    passage: Passage
    readings: tuple[Reading, ...] = ()
    """The likeliest first."""
    error: str | None = None
    """Why it has no reading."""
    asked: bool = False
    """Whether it is a conclusion."""

    @property
    def text(self) -> str:
        return self.passage.text

    @property
    def line(self) -> int | None:
        """Its line in a file, or its place in a list from 1. None for a conclusion."""
        return None if self.asked else self.passage.line

    @property
    def label(self) -> str:
        if self.asked:
            return "the conclusion"
        cell, page = self.passage.cell, self.passage.page
        return cell or f"line {self.line}" + (f" of page {page}" if page else "")

    def fault(self, reading: int = 0, *, doubtful: bool = False) -> str | None:
        """Why a reading cannot be used. With `doubtful`, low confidence is no reason."""
        if not self.readings:
            return f"it has no reading: {self.error}"
        chosen = self.readings[reading]
        if chosen.force == "question" and not self.asked:
            return "it is a question"
        binders = (each for each in walk(chosen.formula) if isinstance(each, Quantifier))
        if chosen.force == "question" and any(e.determiner in ("wh", "how_many") for e in binders):
            return "it asks for more than yes or no"
        if chosen.doubtful and not doubtful:
            words = ", ".join(f"'{each}'" for each in chosen.opaque)
            return "its formula is doubtful" + (f"; not analysed: {words}" if words else "")
        try:
            first_order(chosen.formula)
        except NotFirstOrderError as error:
            return str(error)
        return None

    def to_record(self) -> dict[str, Any]:
        places = {"cell": self.passage.cell, "page": self.passage.page}
        return {"line": self.line, "text": self.text} | {k: v for k, v in places.items() if v}


def read_claims(
    sentences: Iterable[str | Passage], nlp: Pipeline, *, asked: bool = False
) -> list[Claim]:
    """Analyse sentences. A plain string gets its place in the list as its line."""
    from outscope.readings import rank_all

    if isinstance(sentences, str):
        raise TypeError("this takes many sentences; put a single one in a list")
    passages = [
        Passage(each, line=line) if isinstance(each, str) else each
        for line, each in enumerate(sentences, 1)
    ]
    texts = list(dict.fromkeys(each.text for each in passages))
    ranked = (found for _, found in rank_all(nlp.pipe(texts), k=READINGS))
    readings = dict(zip(texts, ranked, strict=True))
    return [
        Claim(each, error=str(found), asked=asked)
        if isinstance(found := readings[each.text], OutscopeError)
        else Claim(each, tuple(found), asked=asked)
        for each in passages
    ]
