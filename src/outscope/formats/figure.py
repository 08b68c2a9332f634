"""A diagram that a notebook draws, and that a paper can take."""

from __future__ import annotations

from dataclasses import dataclass, field

from outscope.core.sentence import Sentence
from outscope.formats import svg, tikz
from outscope.formats.diagram import Diagram, scope_diagram

__all__ = ["Figure"]


@dataclass(frozen=True)
class Figure:
    diagram: Diagram = field(repr=False)

    @classmethod
    def of(cls, sentence: Sentence) -> Figure:
        """The scoping that a sentence has, such as a corpus's own."""
        return cls(scope_diagram(sentence))

    def svg(self) -> str:
        return svg.draw_diagrams([self.diagram])

    _repr_svg_ = svg

    def tikz(self) -> str:
        return tikz.draw_diagram(self.diagram)
