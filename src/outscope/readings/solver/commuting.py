"""Which fragments can trade places without changing what a formula says.

Hole h of P commutes with hole g of F if `P(h: F(g: X))` and `F(g: P(h: X))` mean the same. As
usual in English, restrictions are taken to be non-empty.
"""

from __future__ import annotations

from enum import Enum, auto
from itertools import permutations

from outscope.core.pairs import Pairs
from outscope.readings.formula import And, Formula, Hole, If, Or, Quantifier
from outscope.readings.solver.skeleton import Skeleton, bits

__all__ = ["Commuting"]

NO_INTERACTION = 0.9
"""From this probability of having no order, a pair offers no choice and keeps the text's order."""
VARYING_DEFINITE = 0.1
"""From this probability of being outscoped, a definite may vary: *the winner* of every race."""


class _Role(Enum):
    NAME = auto()  # the body of a name or pronoun
    THE = auto()
    SOME = auto()
    WH = auto()
    EVERY = auto()
    SOME_RESTRICTION = auto()
    JUNCT = auto()  # a conjunct, a disjunct or a consequent
    OTHER = auto()


_FIXED = (_Role.NAME, _Role.THE)
_BODIES = {
    "name": _Role.NAME,
    "pronoun": _Role.NAME,
    "the": _Role.THE,
    "a": _Role.SOME,
    "some": _Role.SOME,
    "bare": _Role.SOME,
    "wh": _Role.WH,
    "every": _Role.EVERY,
}
_PARTNERS = {
    _Role.NAME: tuple(_Role),
    _Role.THE: tuple(_Role),
    _Role.SOME: (*_FIXED, _Role.SOME, _Role.WH, _Role.SOME_RESTRICTION, _Role.JUNCT),
    _Role.WH: (*_FIXED, _Role.SOME, _Role.WH),
    _Role.EVERY: (*_FIXED, _Role.EVERY, _Role.JUNCT),
    _Role.SOME_RESTRICTION: (*_FIXED, _Role.SOME),
    _Role.JUNCT: (*_FIXED, _Role.SOME, _Role.EVERY),
    _Role.OTHER: _FIXED,
}


def _direct_holes(formula: Formula) -> list[str]:
    if isinstance(formula, And):
        return [name for part in formula.parts for name in _direct_holes(part)]
    return [formula.name] if isinstance(formula, Hole) else []


def _roles(formula: Formula) -> dict[str, _Role]:
    match formula:
        case Quantifier(body=Hole(name)):
            role = _BODIES.get(formula.determiner, _Role.OTHER)
            if formula.collective:  # one group, which is given or chosen
                role = _Role.THE if role in (_Role.THE, _Role.EVERY) else role
                counted = formula.determiner in ("numeral", "several", "at_least", "more_than")
                return {name: _Role.SOME if counted else role}
            if role is _Role.THE and formula.plural:
                role = _Role.EVERY
            inner = _direct_holes(formula.restriction) if role in (_Role.SOME, _Role.THE) else []
            return dict.fromkeys(inner, _Role.SOME_RESTRICTION) | {name: role}
        case And(parts) | Or(parts):
            return {name: _Role.JUNCT for part in parts for name in _direct_holes(part)}
        case If(body=body):
            return dict.fromkeys(_direct_holes(body), _Role.JUNCT)
    return {}


class Commuting:
    """The commuting holes of one graph.

    Holes are numbered here: a fragment's last hole has the fragment's own number.
    """

    def __init__(self, skeleton: Skeleton, pairs: Pairs | None) -> None:
        self._owners = list(range(skeleton.size))
        self.holes: list[list[int]] = []
        roles: dict[int, _Role] = {}
        for i, names in enumerate(skeleton.holes):
            first = len(self._owners)
            self._owners += [i] * (len(names) - 1)
            self.holes.append([*range(first, len(self._owners)), i] if names else [])
            own = _roles(skeleton.fragments[i].formula)
            for hole, name in zip(self.holes[i], names, strict=True):
                roles[hole] = own.get(name, _Role.OTHER)

        having = dict.fromkeys(_Role, 0)
        for hole, role in roles.items():
            having[role] |= 1 << hole
        partners = {role: sum(having[each] for each in _PARTNERS[role]) for role in _Role}
        self.partners = {hole: partners[role] for hole, role in roles.items()}
        """For each hole, the mask of the holes that it commutes with."""
        if pairs is not None:
            self._follow(skeleton, pairs, roles, partners[_Role.SOME])

        def rank(i: int) -> tuple[int, int]:
            kind = 0 if roles[i] in _FIXED else 1 if roles[i] is _Role.JUNCT else 2
            return kind, skeleton.fragments[i].item or 0

        self.order = sorted(bits(skeleton.with_holes), key=rank)
        """Of two fragments that commute, the earlier in this list is kept on top."""
        self.blockers = self._blockers(skeleton)
        """For each hole, the fragments that might lie in it or above its owner, with a change of
        meaning."""

    def _follow(
        self, skeleton: Skeleton, pairs: Pairs, roles: dict[int, _Role], existential: int
    ) -> None:
        over = pairs.matrix.tolist()
        items = [
            (i, item - 1)
            for i in roles
            if i < skeleton.size and (item := skeleton.fragments[i].item)
        ]
        for (i, a), (j, b) in permutations(items, 2):
            if 1 - over[a][b] - over[b][a] >= NO_INTERACTION:
                self.partners[i] |= 1 << j
            elif roles[j] is _Role.THE and over[a][b] >= VARYING_DEFINITE:
                for hole in self.holes[i]:
                    if not existential >> hole & 1:
                        self.partners[hole] &= ~(1 << j)
                        self.partners[j] &= ~(1 << hole)

    def _blockers(self, skeleton: Skeleton) -> dict[int, int]:
        may_hold = [skeleton.with_holes] * skeleton.size  # the holes that each might lie in
        for i in self.order:
            others = skeleton.everything & ~(1 << i | skeleton.parents[i])
            for hole, wanted in zip(self.holes[i][:-1], skeleton.wanted[i], strict=False):
                region = skeleton.connected(wanted, others) if wanted else others
                for j in bits(region & skeleton.with_holes):
                    may_hold[j] |= 1 << hole
        blockers = {}
        for i in self.order:
            for hole in self.holes[i]:
                clashing = may_hold[i] & ~self.partners[hole]
                blockers[hole] = sum(
                    1 << j
                    for j in {self._owners[each] for each in bits(clashing)}
                    if j != i and may_hold[j] >> hole & 1
                )
        return blockers

    def matters(self, i: int) -> int:
        """The fragments whose order with this one can change the meaning."""
        mask = 0
        for hole in self.holes[i]:
            mask |= self.blockers[hole]
        return mask

    def swaps(self, upper: int, hole: int, lower: int, parts: tuple[int, ...]) -> bool:
        """Whether `lower`, whose split has these parts, can be lifted out of `upper`'s hole."""
        for own, part in zip(self.holes[lower], parts, strict=True):
            if part >> upper & 1:
                return bool(self.partners[own] >> self.holes[upper][hole] & 1)
        return False
