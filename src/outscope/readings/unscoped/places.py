"""Where each quantifier belongs: the lowest slot that holds all uses of its variable."""

from __future__ import annotations

from dataclasses import replace

from outscope.readings.formula import (
    TRUE,
    Formula,
    Hole,
    If,
    Var,
    conjoin,
    terms,
    walk,
)
from outscope.readings.unscoped.form import Slot, UnscopedForm
from outscope.syntax.nodes import SUBJECTS, Node

__all__ = ["Places", "bind_donkeys"]

_INDEFINITE = ("a", "some")


class Places:
    """The tree of a form's slots and binders. A place is a slot's name or a binder's variable."""

    def __init__(self, form: UnscopedForm) -> None:
        self.form = form
        self.parent: dict[str, str] = {}
        self.uses: dict[str, list[str]] = {variable: [] for variable in form.binders}
        formulas: dict[str, Formula] = {name: slot.formula for name, slot in form.slots.items()}
        formulas |= {v: conjoin(b.quantifier, b.modifiers) for v, b in form.binders.items()}
        for place, formula in formulas.items():
            for node in walk(formula):
                if isinstance(node, Hole):
                    self.parent[node.name] = place
                for term in terms(node):
                    if isinstance(term, Var) and term.name in self.uses and term.name != place:
                        self.uses[term.name].append(place)
        self._settle()

    def path(self, place: str) -> list[str]:
        """A place and all that hold it, innermost first."""
        found = [place]
        while found[-1] in self.parent:
            found.append(self.parent[found[-1]])
        return found

    def outside_uses(self, variable: str) -> list[str]:
        """The places that use a variable, apart from those in its own restriction."""
        return [place for place in self.uses[variable] if variable not in self.path(place)]

    def _settle(self) -> None:
        top, waiting = self.form.top, list(self.form.binders)
        while waiting:  # hang each under any one use, from the top down
            for variable in waiting:
                if rooted := [use for use in self.uses[variable] if self.path(use)[-1] == top]:
                    self.parent[variable] = self._common(rooted[:1])
                    break
            else:
                self.parent[variable := waiting[0]] = top
            waiting.remove(variable)
        moved = True
        while moved:  # then raise each until it is over all of them
            moved = False
            for variable in self.form.binders:
                home = self._common([self.parent[variable], *self.outside_uses(variable)])
                moved |= home != self.parent[variable]
                self.parent[variable] = home

    def _common(self, places: list[str]) -> str:
        paths = [self.path(place) for place in places]
        shared = (p for p in paths[0] if p in self.form.slots and all(p in each for each in paths))
        return next(shared, self.form.top)


def bind_donkeys(form: UnscopedForm) -> UnscopedForm:
    """Let a phrase in a condition or a relative clause bind a pronoun outside it."""
    places = Places(form)
    for variable, binder in form.binders.items():
        item, determiner = binder.node.item, binder.quantifier.determiner
        indefinite = determiner in _INDEFINITE or (item is not None and "UNIV" in item.marks)
        home = places.path(places.parent[variable])
        paths = [places.path(use) for use in places.outside_uses(variable)]
        crossed = dict.fromkeys(place for path in paths for place in path if place not in home)
        changed = form
        if indefinite and any(
            p in form.slots and form.slots[p].role == "condition" for p in crossed
        ):
            changed = _with(form, variable, "every")
        elif determiner == "a" and _sets_the_case(form, binder.node):
            changed = _with(form, variable, "every") if _in_condition(form, home) else form
        for host in [place for place in crossed if place in form.binders]:
            describes = binder.node in form.binders[host].node.walk()
            depends = determiner == "the" and variable in places.uses[host]
            if describes and (indefinite or depends) and any(host not in each for each in paths):
                changed = _open_restriction(
                    changed, host, places.parent[host], variable, indefinite
                )
                break
        if changed is not form:
            form, places = changed, Places(changed)
    return form


def _sets_the_case(form: UnscopedForm, node: Node) -> bool:
    """*When a disk fails, send an alert*, with an alert for each disk, is about any disk."""
    clause, scoping = node.parent, form.sentence.scoping
    if clause is None or scoping is None or node.item is None or node.dep not in SUBJECTS:
        return False
    if form.force == "statement" and any(each.word == "if" for each in clause.find("mark")):
        return False  # "If a cousin of mine dies, I get a house"
    inside = {each.item.id for each in clause.walk() if each.item}
    return any(a == node.item.id and b not in inside for a, b in scoping.closure)


def _in_condition(form: UnscopedForm, path: list[str]) -> bool:
    """Whether a path leads up to a condition through plain slots alone."""
    for place in path:
        if place not in form.slots or form.slots[place].operators:
            return False
        if form.slots[place].role != "plain":
            return form.slots[place].role == "condition"
    return False


def _with(form: UnscopedForm, variable: str, determiner: str) -> UnscopedForm:
    binder = form.binders[variable]
    changed = replace(binder, quantifier=replace(binder.quantifier, determiner=determiner))
    return replace(form, binders={**form.binders, variable: changed})


def _open_restriction(
    form: UnscopedForm, host: str, home: str, donkey: str, indefinite: bool
) -> UnscopedForm:
    """*Every clerk who opens a case closes it*: for every clerk and case, if opened, closed."""
    binder = form.binders[host]
    name = binder.quantifier.determiner
    universal = name == "every" or (name == "the" and binder.quantifier.plural)
    if binder.modifiers == TRUE or binder.quantifier.collective or name in (*_INDEFINITE, "only"):
        return form
    if name == "the" and not universal:
        return form
    first, rest = Hole(f"{home}-{host}-if"), Hole(f"{home}-{host}-then")
    slots = {
        **form.slots,
        first.name: Slot(binder.modifiers, role="clause"),
        rest.name: replace(form.slots[home], role="conjunct"),
        home: Slot(
            If(first, rest) if universal else conjoin(first, rest), (), form.slots[home].role
        ),
    }
    if name == "most":  # the clause has to stay in the restriction, which "most" counts
        return _with(form, donkey, "every") if indefinite else form
    binders = {**form.binders, host: replace(binder, modifiers=TRUE)}
    form = replace(form, slots=slots, binders=binders)
    return _with(form, donkey, "every" if universal else "a") if indefinite else form
