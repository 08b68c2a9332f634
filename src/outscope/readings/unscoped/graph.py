"""From an unscoped form to the dominance graph that the chart solves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING

from outscope.core.quantifiers import is_contested
from outscope.readings.formula import Formula, Hole, Not, conjoin, map_children
from outscope.readings.solver.dominance import Dominance, Fragment, Graph
from outscope.readings.unscoped.form import Operator, UnscopedForm
from outscope.readings.unscoped.places import Places

if TYPE_CHECKING:
    from outscope.core.pairs import Pairs

__all__ = ["to_graph"]

# A quantifier leaves a slot only to outscope an item with at least this probability: one that
# stands over the slot, the same if the slot is an island, and one in another conjunct or clause.
_OVER, _OVER_ISLAND, _ASIDE = 0.02, 0.1, 0.5

_DOWNWARD = ("no", "at_most", "fewer_than", "few", "only")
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
        self.left: dict[str, set[str]] = {}
        """For each variable, the slots that its quantifier may leave."""
        self.item_paths = {b.item: self.paths[v] for v, b in form.binders.items() if b.item}
        for name in form.slots:
            own = self.form.operators(name)
            self.item_paths |= {each.item: self.places.path(name) for each in own if each.item}

    def graph(self) -> Graph:
        self._fill(self.form.top, [])
        for variable, binder in self.form.binders.items():
            restriction = self._open(conjoin(binder.quantifier.restriction, binder.modifiers))
            formula: Formula = replace(
                binder.quantifier, restriction=restriction, body=Hole(f"body-{variable}")
            )
            formula = Not(formula) if binder.negated else formula
            self.fragments.append(Fragment(variable, formula, binder.item, binder.node.text))
        for variable in sorted(self.paths, key=lambda each: len(self.paths[each])):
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
            label, formula = _label(each), each.over(_body(each))
            self.fragments.append(Fragment(label, formula, each.item, each.node.text))
            self._below(above, label, f"'{each.node.text}' stays in its own clause")
        for first, second in combinations(sorted(operators, key=lambda each: each.node.start), 2):
            if order := _fixed_order(first, second):
                wide, narrow = order
                reason = f"'{wide.word}' outscopes '{narrow.word}' in English"
                self._below([_body(wide)], _label(narrow), reason)
        for variable, binder in self.form.binders.items():
            if binder.quantifier.determiner == "no" and self.paths[variable][0] == name:
                holes = [_body(o) for o in operators if o.word in _NECESSITY]
                self._below(holes, variable, "'no ... must' forbids")
        above = [_body(each) for each in operators] or above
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
        """Keep a quantifier in the first slot that it has no reason to leave."""
        binder = self.form.binders[variable]
        quantifier, item = binder.quantifier, binder.node.item
        path = self.paths[variable]
        roles = {place: self.form.slots[place].role for place in path if place in self.holes}
        left = self.left[variable] = set()
        condition = next((place for place in roles if roles[place] == "condition"), None)
        before = path[: path.index(condition) + 1] if condition else []
        rule = item is not None and "UNIV" in item.marks
        rule |= quantifier.determiner == "every" and not binder.node.is_universal
        rule &= roles.keys() >= set(before)
        if condition and rule and self.places.parent[condition] in roles:
            # "If any seal breaks, the alarm sounds"
            left.update(before)
            self.constraints.append(Dominance(variable, f"core-{self.places.parent[condition]}"))
        denies = binder.negated or quantifier.determiner in _DOWNWARD
        reason = f"'{binder.node.text}' stays in its own clause"
        for place in path:
            if place in self.form.binders:
                left |= self.left[place]  # it goes along with the phrase that it describes
            if place in left or place not in roles:
                continue
            role = roles[place]
            trapped = role == "closed" or (denies and role != "plain")
            trapped |= role == "condition" and quantifier.determiner == "every"
            if trapped or not self._may_leave(variable, place):
                self._below(self.holes[place], variable, reason)
                return
            left.add(place)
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
            near = path[0] in around
            least = _ASIDE if not near else _OVER if is_open else _OVER_ISLAND
            if self.pairs.over(item.id, other) >= least:
                return True
            if near and is_open and is_contested(item, self.form.sentence.items[other - 1]):
                return True
        return False


def _label(operator: Operator) -> str:
    return f"operator-{operator.node.start}"


def _body(operator: Operator) -> Hole:
    return Hole(f"body-{_label(operator)}")


def _fixed_order(first: Operator, second: Operator) -> tuple[Operator, Operator] | None:
    """*Must not* and *cannot* have one order each, *may not* two; others keep the text's."""
    if first.kind == "modal" and second.kind == "negation":
        joined = first.word in ("can", "could") and first.node.end == second.node.start
        if joined or first.word == "need" or second.word == "no":
            return second, first
        return (first, second) if first.word in (*_NECESSITY, "might") else None
    return None if "modal" in (first.kind, second.kind) else (first, second)
