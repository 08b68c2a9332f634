"""What Outscope found in one sentence."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from outscope.core.errors import OutscopeError
from outscope.core.items import Item
from outscope.core.pairs import Pairs
from outscope.core.scoping import Edge, Scoping
from outscope.core.sentence import Sentence
from outscope.formats import jsonl, svg, tree
from outscope.formats.figure import Figure

if TYPE_CHECKING:
    from outscope.ambiguity import Clarification
    from outscope.readings import Reading, Readings

__all__ = ["Analysis"]


@dataclass(frozen=True)
class Analysis:
    """A sentence's items, the probabilities for each pair, and the best scoping.

    If the model abstained, or a stream went on past a sentence that was refused, `abstained` or
    `error` says why. There are then no pairs, and the scoping orders nothing.
    """

    sentence: Sentence
    """The text with its items and predicted labels, as the formats write it."""
    pairs: Pairs
    exact: bool = True
    """False if the decoder reached its work cap: the scoping is valid, but maybe not the best."""
    require: tuple[Edge, ...] = ()
    abstained: str | None = None
    error: str | None = None

    @property
    def text(self) -> str:
        return self.sentence.text

    @property
    def items(self) -> tuple[Item, ...]:
        return self.sentence.items

    @property
    def scoping(self) -> Scoping:
        return self.sentence.scoping or Scoping(len(self.items))

    def readings(self, k: int | None = 3, *, hard_islands: bool = False) -> Readings:
        """The `k` likeliest readings, best first, each with its logic and its paraphrase.

        The first has the order of `scoping`. With `k=None`, all that the grammar allows, up to 200.
        Raises `OutscopeError`, naming the cause, if there is none.
        """
        from outscope.readings import Readings, rank_readings

        if self.sentence.scoping is None:
            raise OutscopeError(self.error or self.abstained)
        return Readings(
            rank_readings(
                self.sentence, self.pairs, k=k, require=self.require, hard_islands=hard_islands
            )
        )

    def figure(self, reading: Reading | None = None) -> Figure:
        """The graph of its scoping, or of one reading's, for a notebook, SVG or TikZ."""
        return Figure.of(replace(self.sentence, scoping=(reading or self).scoping))

    def clarification(self, *, threshold: float | None = None) -> Clarification | None:
        """One question that is worth asking the sentence's writer, or None if there is none.

        It is the linter's judgment, at a higher bar. A lower `threshold` asks more often.
        """
        from outscope.ambiguity import clarification

        return clarification(self, threshold=threshold)

    def to_record(self) -> dict[str, Any]:
        """The record that `analyze --format jsonl` prints, without readings."""
        record = jsonl.to_record(self.sentence)
        if self.error is not None:
            return record | {"error": self.error}
        if self.abstained is not None:
            return record | {"abstained": self.abstained}
        record["exact"] = self.exact
        record["pairs"] = [
            {"a": a, "b": b, "wide": round(w, 7), "narrow": round(n, 7), "none": round(none, 7)}
            for a, b, w, n, none in self.pairs
        ]
        return record

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Analysis:
        """The analysis that `to_record` or `analyze --format jsonl` wrote."""
        sentence = jsonl.from_record(record, line=record.get("line"))
        pairs = jsonl.pairs_from_record(record, len(sentence.items))
        return cls(
            sentence,
            Pairs.certain(sentence.scoping or Scoping(0)) if pairs is None else pairs,
            exact=record.get("exact", True),
            abstained=record.get("abstained"),
            error=record.get("error"),
        )

    def __str__(self) -> str:
        return tree.draw(self.sentence)

    def _repr_svg_(self) -> str:
        return svg.draw([self.sentence])
