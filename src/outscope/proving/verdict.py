"""What `prove` found."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from outscope.proving.assumptions import Assumption
from outscope.proving.claims import Claim
from outscope.proving.search import Outcome
from outscope.readings.reading import Reading

__all__ = ["VERSION", "Clash", "Dependence", "LeftOut", "Verdict"]

VERSION = 1
"""Of the record."""


class LeftOut(NamedTuple):
    claim: Claim
    why: str


class Dependence(NamedTuple):
    """With this other reading of a sentence, the verdict would be another."""

    claim: Claim
    reading: Reading
    verdict: Outcome


class Clash(NamedTuple):
    """Sentences that cannot all hold, though any fewer of them can."""

    used: tuple[Claim, ...]
    assumptions: tuple[Assumption, ...]


@dataclass(frozen=True)
class Verdict:
    verdict: Outcome
    """`follows`, `contradicts`, `unknown` or `inconsistent`; with no conclusion, `consistent`,
    `inconsistent` or `unknown`."""
    conclusion: Claim | None = None
    used: tuple[Claim, ...] = ()
    """The premises that it rests on. None of them could be dropped."""
    assumptions: tuple[Assumption, ...] = ()
    depends_on: tuple[Dependence, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    why: str | None = None
    """Why it is `unknown`, or how far a search for a clash went."""
    other_clashes: tuple[Clash, ...] = ()
    """More clashes, which share no sentence with `used` or with each other."""
    unchecked: tuple[Claim, ...] = ()
    """Sentences whose other readings were not tried, for lack of time."""
    counter_model: tuple[str, ...] = ()
    """In plain words, a situation in which the premises hold and the conclusion does not."""

    def to_record(self) -> dict[str, Any]:
        """The record that `prove --format jsonl` prints."""
        asked = self.conclusion.readings if self.conclusion else ()
        return {
            "version": VERSION,
            "verdict": self.verdict,
            "conclusion": self.conclusion and self.conclusion.text,
            "logic": asked[0].logic if asked else None,
            **_grounds(Clash(self.used, self.assumptions)),
            "depends_on": [
                claim.to_record()
                | {
                    "verdict": verdict,
                    "probability": round(reading.probability, 4),
                    "paraphrase": reading.paraphrase,
                    "logic": reading.logic,
                }
                for claim, reading, verdict in self.depends_on
            ],
            "left_out": [claim.to_record() | {"why": why} for claim, why in self.left_out],
            "why": self.why,
            "other_clashes": [_grounds(each) for each in self.other_clashes],
            "unchecked": [each.to_record() for each in self.unchecked],
            "counter_model": list(self.counter_model),
        }


def _grounds(clash: Clash) -> dict[str, Any]:
    return {
        "used": [each.to_record() | {"logic": each.readings[0].logic} for each in clash.used],
        "assumptions": [each._asdict() for each in clash.assumptions],
    }
