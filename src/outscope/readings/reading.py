"""One reading of a sentence."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from outscope.core.choices import Choice
from outscope.core.scoping import Edge, Scoping
from outscope.formats.results import markdown_text
from outscope.readings import logic as printers
from outscope.readings.formula import Force, Formula

__all__ = ["DOUBTFUL", "Reading"]

DOUBTFUL = 0.5
"""A formula whose confidence is below this is doubtful."""


@dataclass(frozen=True)
class Reading:
    """One way to take a sentence. `fol` leaves out its `force`; the other formulas name it."""

    probability: float
    scoping: Scoping
    force: Force
    """`statement`, `requirement` (a main clause's *shall*), `command` or `question`."""
    formula: Formula = field(repr=False)
    paraphrase: str
    rewritten: bool
    """False if `paraphrase` is the sentence itself, or has a note for want of a safe edit."""
    opaque: tuple[str, ...] = ()
    """The words that were not analysed, each of which stands in the formula as `?"words"`."""
    question: str | None = None
    """A yes/no question that tells it from the first reading, or the first from the second."""
    answer: bool | None = None
    """The answer to `question` on this reading."""
    choices: Mapping[Choice, str] = field(default_factory=dict, hash=False)
    """The option that it takes at each of the sentence's choices that bears on its formula."""
    confidence: float = 1.0
    """How likely its formula is free of faults, apart from its scope."""
    unmet: tuple[Edge, ...] = ()
    """The orders of `scoping` that its formula reverses, because grammar allows no other."""

    @property
    def doubtful(self) -> bool:
        """Whether its formula is more likely faulty than not."""
        return self.confidence < DOUBTFUL

    @property
    def outscopes(self) -> tuple[Edge, ...]:
        """The closure of `scoping`, as sorted `(wide, narrow)` item ids."""
        return tuple(sorted(self.scoping.closure))

    @property
    def logic(self) -> str:
        """The formula with generalised quantifiers."""
        return printers.to_text(self.formula, self.force)

    @property
    def latex(self) -> str:
        return printers.to_latex(self.formula, self.force)

    @cached_property
    def latex_fol(self) -> str | None:
        """With ∀ and ∃, and verbs as plain relations; None if it has no first-order form."""
        try:
            text = printers.to_latex_fol(self.formula)
        except printers.NotFirstOrderError:
            return None
        return text if self.force == "statement" else rf"\textbf{{{self.force}:}}\; {text}"

    def _repr_markdown_(self) -> str:
        return f"{markdown_text(self.paraphrase)}  \n${self.latex}$"

    @property
    def fol(self) -> str | None:
        """First-order logic in NLTK's syntax; None if it has no such form."""
        return self._first_order[0]

    @property
    def no_fol(self) -> str | None:
        """Why it has no first-order form; None if it has one."""
        return self._first_order[1]

    @property
    def tptp(self) -> str | None:
        return None if self.no_fol else printers.to_tptp(self.formula, self.force)

    @property
    def smtlib(self) -> str | None:
        return None if self.no_fol else printers.to_smtlib(self.formula, self.force)

    @cached_property
    def _first_order(self) -> tuple[str | None, str | None]:
        try:
            return printers.to_nltk(self.formula), None
        except printers.NotFirstOrderError as error:
            return None, str(error)

    def entails(self, other: Reading, *, seconds: float = 2.0) -> bool | None:
        """Whether this reading entails another, by Z3; None if that is not settled in time."""
        return printers.entails(self.formula, other.formula, seconds=seconds)

    def to_record(self) -> dict[str, Any]:
        """The record that `analyze --format jsonl --readings K` prints."""
        names = "logic fol paraphrase rewritten question answer force no_fol tptp smtlib latex"
        return {
            "probability": round(self.probability, 7),
            "outscopes": [list(edge) for edge in self.outscopes],
            **{name: getattr(self, name) for name in [*names.split(), "latex_fol"]},
            "choices": [
                {"kind": choice.kind, "start": choice.start, "end": choice.end, "option": option}
                for choice, option in self.choices.items()
            ],
            "confidence": round(self.confidence, 3),
            "opaque": list(self.opaque),
            "unmet": [list(edge) for edge in self.unmet],
        }
