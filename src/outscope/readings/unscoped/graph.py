"""From an unscoped form to the dominance graph that the chart solves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING

from outscope.core.quantifiers import is_contested
from outscope.readings.dominance import Dominance, Fragment, Graph
from outscope.readings.formula import Formula, Hole, Not, conjoin, map_children
from outscope.readings.unscoped.form import Operator, UnscopedForm
from outscope.readings.unscoped.places import Places

if TYPE_CHECKING:
    from outscope.core.pairs import Pairs

__all__ = ["to_graph"]

ESCAPE = 0.02
"""A quantifier leaves its conjunct or clause only to outscope an item with this probability."""

_NECESSITY = ("must", "shall", "should", "ought")


def to_graph(form: UnscopedForm, pairs: Pairs | None) -> Graph:
    """With `pairs`, quantifiers that have no reason to leave their clause are kept in it."""
    return _Translation(form, pairs).graph()


class _Translation:
    def __init__(self, form: UnscopedForm, pairs: Pairs | None) -> None:
        self.form, self.pairs = form, pairs
        self.places = Places(form)
        self.paths = {variable: self.places.path(variable)[1:] for variable in form.binders}
        self.inhabited = {place for path in self.paths.values() for place in path}
        self.fragments: list[Fragment] = []
        self.constraints: list[Dominance] = []
        self.holes: dict[str, Sequence[Hole]] = {}
        """For each slot, the holes that are directly over it."""
        self.item_paths = {b.item: self.paths[v] for v, b in form.binders.items() if b.item}
        for name in form.slots:
            self.item_paths |= {
                each.item: self.places.path(name) for each in self.form.operators(name)
            }

    def graph(self) -> Graph:
        self._fill(self.form.top, [])
        for variable, binder in self.form.binders.items():
            restriction = self._open(conjoin(binder.quantifier.restriction, binder.modifiers))
            formula: Formula = replace(
                binder.quantifier, restriction=restriction, body=Hole(f"body-{variable}")
            )
            formula = Not(formula) if binder.negated else formula
            self.fragments.append(Fragment(variable, formula, binder.item, binder.node.text))
        for variable in self.form.binders:
            self._confine(variable)
        return Graph(tuple(self.fragments), tuple(self.constraints))

    def _open(self, formula: Formula) -> Formula:
        """Keep the holes in which something takes scope, and write the other slots in place."""
        if not isinstance(formula, Hole):
            return map_children(formula, self._open)
        if formula.name not in self.inhabited and not self.form.operators(formula.name):
            return self._open(self.form.slots[formula.name].formula)
        self._fill(formula.name, [formula])
        return formula

    def _fill(self, name: str, above: Sequence[Hole]) -> None:
        self.holes[name] = above
        operators = self.form.operators(name)
        for each in operators:
            label = f"op{each.item}"
            formula = each.over(Hole(f"body-{label}"))
            self.fragments.append(Fragment(label, formula, each.item, each.node.text))
            self._below(above, label, f"'{each.node.text}' stays in its own clause")
        for first, second in combinations(sorted(operators, key=lambda each: each.item), 2):
            if order := _fixed_order(first, second):
                wide, narrow = order
                reason = f"'{wide.word}' outscopes '{narrow.word}' in English"
                self._below([Hole(f"body-op{wide.item}")], f"op{narrow.item}", reason)
        for variable, binder in self.form.binders.items():
            if binder.quantifier.determiner == "no" and self.paths[variable][0] == name:
                holes = [Hole(f"body-op{o.item}") for o in operators if o.word in _NECESSITY]
                self._below(holes, variable, "'no ... must' forbids")
        above = [Hole(f"body-op{each.item}") for each in operators] or above
        formula = self.form.slots[name].formula
        if isinstance(formula, Hole):
            self._fill(formula.name, above)
        else:
            self.fragments.append(Fragment(f"core-{name}", self._open(formula), words="its clause"))
            self._below(above, f"core-{name}")

    def _below(
        self, holes: Sequence[Hole], label: str, reason: str = "", *, island: bool = False
    ) -> None:
        self.constraints += [Dominance(hole, label, island, reason) for hole in holes]

    def _confine(self, variable: str) -> None:
        binder = self.form.binders[variable]
        path = [place for place in self.paths[variable] if place in self.holes]
        rule = binder.node.item is not None and "UNIV" in binder.node.item.marks
        conditions = [n for n, p in enumerate(path) if self.form.slots[p].role == "condition"]
        if rule and conditions:  # "If any seal breaks, the alarm sounds"
            path = path[conditions[0] + 1 :]
            if cores := [p for p in path if not isinstance(self.form.slots[p].formula, Hole)]:
                self.constraints.append(Dominance(variable, f"core-{cores[0]}"))
        reason = f"'{binder.node.text}' stays in its own clause"
        for place in path:
            role = self.form.slots[place].role
            if role == "closed" or not self._may_leave(variable, place):
                self._below(self.holes[place], variable, reason)
                return
            if role in ("clause", "condition"):
                self._below(self.holes[place], variable, reason, island=True)

    def _may_leave(self, variable: str, place: str) -> bool:
        item = self.form.binders[variable].node.item
        if self.pairs is None:
            return True
        if item is None:
            return False
        is_open = self.form.slots[place].role in ("plain", "conjunct")
        around = self.places.path(place)
        for other, path in self.item_paths.items():
            if place in path or other == item.id:
                continue
            if self.pairs.over(item.id, other) >= ESCAPE:
                return True
            near = is_open and path[0] in around
            if near and is_contested(item, self.form.sentence.items[other - 1]):
                return True
        return False


def _fixed_order(first: Operator, second: Operator) -> tuple[Operator, Operator] | None:
    """*Must not* and *cannot* have one order each, *may not* two; others keep the text's."""
    if first.kind == "modal" and second.kind == "negation":
        if first.word in ("can", "could") and first.node.end == second.node.start:
            return second, first
        return (first, second) if first.word in (*_NECESSITY, "might") else None
    return None if "modal" in (first.kind, second.kind) else (first, second)
