"""Which of a sentence's readings entails which."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

from outscope.core.scoping import Scoping
from outscope.formats.diagram import Diagram
from outscope.formats.figure import Figure
from outscope.readings import logic
from outscope.readings.reading import Reading

__all__ = ["MAX_COMPARED", "Entailments", "compare_readings"]

MAX_COMPARED = 24
"""Only so many readings, the first, are compared with each other."""

_Pair = tuple[int, int]


@dataclass(frozen=True)
class Entailments:
    """Readings are numbered from 1. A pair in neither set has a counter-model."""

    size: int
    proved: frozenset[_Pair]
    """`(a, b)` where reading a entails reading b. It is transitive."""
    undecided: frozenset[_Pair]

    @classmethod
    def of(cls, size: int, verdicts: Mapping[_Pair, bool | None]) -> Entailments:
        """From some verdicts, with what follows from them by transitivity."""
        numbers = range(1, size + 1)
        below = {a: {b for b in numbers if a == b or verdicts.get((a, b))} for a in numbers}
        for middle in numbers:
            for own in below.values():
                if middle in own:
                    own |= below[middle]
        proved = {(a, b) for a in numbers for b in below[a] if a != b}
        refuted = {
            (weaker, stronger)
            for (a, b), verdict in verdicts.items()
            if verdict is False
            for weaker in below[a]
            for stronger in numbers
            if b in below[stronger]
        }
        return cls(
            size, frozenset(proved), frozenset({*permutations(numbers, 2)} - proved - refuted)
        )

    def to_record(self, number: int) -> dict[str, object]:
        """What `analyze --readings all` adds to the record of one reading."""
        return {
            "number": number,
            "entails": sorted(b for a, b in self.proved if a == number),
            "undecided": sorted(b for a, b in self.undecided if a == number),
        }

    def _classes(self) -> tuple[list[list[int]], Scoping]:
        """The compared readings, equivalent ones together, and the order from strong to weak."""
        numbers = range(1, min(self.size, MAX_COMPARED) + 1)
        alike = {
            a: [b for b in numbers if a == b or {(a, b), (b, a)} <= self.proved] for a in numbers
        }
        classes = [own for a, own in alike.items() if own[0] == a]
        pairs = permutations(enumerate(classes, 1), 2)
        edges = [(m, n) for (m, one), (n, other) in pairs if (one[0], other[0]) in self.proved]
        return classes, Scoping(len(classes), edges)

    def caveats(self) -> Iterator[str]:
        """What is not known, in words."""
        unsure = sorted(pair for pair in self.undecided if max(pair) <= MAX_COMPARED)
        if unsure:
            shown = ", ".join(f"{a} entails {b}" for a, b in unsure[:4])
            yield (
                f"Not decided: whether {shown}"
                + f" and {len(unsure) - 4} more" * (len(unsure) > 4)
                + "."
            )
        if self.size > MAX_COMPARED:
            yield f"Only the first {MAX_COMPARED} readings were compared."

    def __str__(self) -> str:
        """In words, without what follows by transitivity."""
        classes, order = self._classes()
        lines = [f"{_listed(own)} are equivalent." for own in classes if len(own) > 1]
        for n, own in enumerate(classes, 1):
            if weaker := sorted(classes[b - 1][0] for a, b in order.reduction if a == n):
                lines.append(f"{own[0]} entails {_listed(weaker)}.")
        return " ".join([*lines, *self.caveats()]) or "No reading entails another."

    def figure(self) -> Figure:
        """A Hasse diagram, with an arrow from each reading down to those that it entails."""
        classes, order = self._classes()
        names = [" = ".join(map(str, own)) for own in classes]
        title = " ".join(["Each arrow leads to an entailed reading.", *self.caveats()])
        return Figure(Diagram(title, names, ["np"] * len(names), order))

    def _repr_svg_(self) -> str:
        return self.figure().svg()


def compare_readings(readings: Sequence[Reading], *, seconds: float = 10.0) -> Entailments:
    """Ask Z3 about each pair of the first `MAX_COMPARED`. `seconds` is for all pairs together."""
    found = logic.entailments([each.formula for each in readings[:MAX_COMPARED]], seconds=seconds)
    return Entailments.of(len(readings), {(a + 1, b + 1): own for (a, b), own in found.items()})


def _listed(numbers: Sequence[int]) -> str:
    *rest, last = map(str, numbers)
    return f"{', '.join(rest)} and {last}" if rest else last
