"""A sentence's readings as a numbered list, for a notebook or for LaTeX."""

from __future__ import annotations

from outscope.formats.labels import chance
from outscope.formats.latex import escape
from outscope.formats.results import markdown_text
from outscope.readings.reading import Reading
from outscope.readings.relations import Entailments, compare_readings

__all__ = ["Readings"]

_LONGEST = 700  # characters of LaTeX; a count that is spelt out with ∀ and ∃ soon has more


class Readings(list[Reading]):
    """A list like any other, which a notebook shows with its formulas."""

    def entailments(self, *, seconds: float = 10.0) -> Entailments:
        """Which entails which, by Z3. `seconds` is for all pairs together."""
        return compare_readings(self, seconds=seconds)

    def _formulas(self) -> list[str]:
        """With ∀ and ∃ if all are short that way, and else with generalised quantifiers."""
        plain = [each.latex_fol or "" for each in self]
        short = all(0 < len(each) <= _LONGEST for each in plain)
        return plain if short else [each.latex for each in self]

    def latex(self) -> str:
        """An `enumerate` that needs no package: each paraphrase over its formula."""
        items = "".join(
            f"  \\item {escape(_said(reading))}\\\\\n    ${_for_pdflatex(formula)}$\n"
            for reading, formula in zip(self, self._formulas(), strict=True)
        )
        return f"\\begin{{enumerate}}\\raggedright\n{items}\\end{{enumerate}}" if self else ""

    def _repr_markdown_(self) -> str:
        return "\n".join(
            f"{f'{n}.':<4}{markdown_text(_said(reading))} ({chance(reading.probability)})  \n"
            f"    ${formula}$"
            for n, (reading, formula) in enumerate(zip(self, self._formulas(), strict=True), 1)
        )


def _for_pdflatex(formula: str) -> str:
    """A formula has letters beyond ASCII only in its words, which are set as text.

    A line may end at any comma, since a long formula may have no connective to end it at.
    """
    plain = "".join(letter if letter.isascii() else escape(letter) for letter in formula)
    return plain.replace(", ", ",\\allowbreak{} ")


def _said(reading: Reading) -> str:
    return reading.paraphrase + " (The formula is doubtful.)" * reading.doubtful
