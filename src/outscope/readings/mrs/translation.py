"""From an MRS to a dominance graph.

Predications that share a label form one fragment, and a label used as an argument joins its
fragment to the parent. Each `qeq` is a dominance constraint. `ICONS` is ignored.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from delphin.mrs import EP, MRS
from delphin.sembase import role_priority

from outscope.core.errors import LimitError
from outscope.core.items import Kind
from outscope.readings.formula import (
    Adverb,
    And,
    Atom,
    Const,
    Equals,
    Formula,
    Hole,
    If,
    Modal,
    Not,
    Or,
    Quantifier,
    Term,
    Var,
    conjoin,
)
from outscope.readings.mrs import lexicon
from outscope.readings.solver.dominance import Dominance, Fragment, Graph, NoReadingError

__all__ = ["MAX_PREDICATIONS", "Operator", "Translation"]

MAX_PREDICATIONS = 400
_MAX_NESTING = 40


class Operator(NamedTuple):
    """A fragment that is an item: its predication, the noun it binds, and its determiner."""

    kind: Kind
    ep: EP
    head: EP
    determiner: str = ""
    modifier: bool = False
    """Whether it is part of a compound or a measure, as *garden* is in *garden dog*."""


def _arguments(ep: EP) -> list[tuple[str, str]]:
    return [(r, ep.args[r]) for r in sorted(ep.args, key=role_priority) if r != "CARG"]


def _is_quantifier(ep: EP) -> bool:
    return "RSTR" in ep.args and "BODY" in ep.args and "ARG0" in ep.args


class Translation:
    """`graph`, and its `operators`, of which the first is item 1.

    A variable that no quantifier binds (an event, say) is a constant in the graph; `unbound` lists
    them. Raises `NoReadingError` or `LimitError`.
    """

    def __init__(self, mrs: MRS) -> None:
        if len(mrs.rels) > MAX_PREDICATIONS:
            raise LimitError(
                f"the MRS has {len(mrs.rels)} predications; the limit is {MAX_PREDICATIONS}"
            )
        self._mrs = mrs
        self._groups: dict[str, list[EP]] = {}
        for ep in mrs.rels:
            self._groups.setdefault(ep.label, []).append(ep)
            if "RSTR" in ep.args and not _is_quantifier(ep):
                raise NoReadingError(f"the quantifier {ep.predicate} lacks its ARG0 or its BODY")
        self._binders = {ep.args["ARG0"]: ep for ep in mrs.rels if _is_quantifier(ep)}
        self._below = {hc.hi: hc.lo for hc in mrs.hcons}
        self._uses = Counter(value for ep in mrs.rels for _, value in _arguments(ep))
        self._absorbed: set[int] = set()
        self._determiners = {x: self._determiner(ep) for x, ep in self._binders.items()}
        self.unbound: set[str] = set()

        self._home: dict[str, str] = {}  # for each label, the fragment that holds it
        self._holes: dict[str, EP] = {}
        formulas = {}
        for label in sorted(self._groups, key=lambda label: label in self._uses):
            if label not in self._home:
                formulas[label] = self._group(label, label, 0)

        found = {label: self._operator(label, formula) for label, formula in formulas.items()}
        items = sorted(
            ((label, each) for label, each in found.items() if each),
            key=lambda pair: (pair[1].ep.cfrom, pair[1].head.cfrom),
        )
        self.operators = [operator for _, operator in items]
        ids = {label: number for number, (label, _) in enumerate(items, 1)}
        fragments = tuple(
            Fragment(label, formula, ids.get(label), f"{label}:{self._groups[label][0].predicate}")
            for label, formula in formulas.items()
        )
        self.graph = Graph(fragments, (*self._constraints(), *self._islands()))

    def _determiner(self, quantifier: EP) -> tuple[str, int | None]:
        """Take a numeral or a word such as *many* out of a bare noun phrase's restriction."""
        name, x = lexicon.determiner(quantifier.predicate), quantifier.args["ARG0"]
        group = self._groups.get(self._below.get(quantifier.args["RSTR"], ""), [])
        for ep in group if name == "bare" else ():
            if ep.args.get("ARG1") != x or len(_arguments(ep)) != 2 or ep.iv is None:
                continue
            bounds = [
                b for b in group if b.predicate in lexicon.BOUNDS and b.args.get("ARG1") == ep.iv
            ]
            if self._uses[ep.iv] != 1 + len(bounds) or len(bounds) > 1:
                continue
            if ep.predicate == "card" and (ep.carg or "").isdecimal() and len(ep.carg) < 16:
                self._absorbed.update(map(id, (ep, *bounds)))
                return lexicon.BOUNDS[bounds[0].predicate] if bounds else "numeral", int(ep.carg)
            if ep.predicate in lexicon.QUANTITIES and not bounds:
                self._absorbed.add(id(ep))
                return lexicon.QUANTITIES[ep.predicate], None
        return name, None

    def _group(self, label: str, home: str, depth: int) -> Formula:
        if depth > _MAX_NESTING:
            raise LimitError(f"labels are nested as arguments more than {_MAX_NESTING} deep")
        self._home[label] = home
        group = [ep for ep in self._groups[label] if id(ep) not in self._absorbed]
        quantifiers = [ep for ep in group if _is_quantifier(ep)]
        if len(quantifiers) != 1:
            return conjoin(*(self._predication(ep, home, depth) for ep in group))

        # What shares a quantifier's label modifies it, as in "not every" and "almost all".
        formula = self._predication(quantifiers[0], home, depth)
        assert isinstance(formula, Quantifier)
        negated = False
        for ep in group:
            if ep is quantifiers[0]:
                continue
            if any(v in self._binders or v.startswith("h") for _, v in _arguments(ep)):
                modifier = self._predication(ep, home, depth)
                formula = replace(formula, restriction=conjoin(modifier, formula.restriction))
            elif (word := lexicon.lemma(ep.predicate)) == "not":
                negated = True
            else:
                formula = replace(formula, determiner=f"{word}_{formula.determiner}")
        return Not(formula) if negated else formula

    def _argument(self, ep: EP, role: str, home: str, depth: int) -> Term | Formula:
        value = ep.args[role]
        if value in self._groups:
            if value not in self._home:
                return self._group(value, home, depth + 1)
        elif (value in self._below or role in ("RSTR", "BODY")) and value not in self._holes:
            self._holes[value] = ep
            return Hole(value)
        if value in self._binders:
            return Var(value)
        self.unbound.add(value)
        return Const(value)

    def _predication(self, ep: EP, home: str, depth: int) -> Formula:
        values = {role: self._argument(ep, role, home, depth) for role, _ in _arguments(ep)}
        clauses = [value for value in values.values() if not isinstance(value, Term)]
        name, x = ep.predicate, ep.args.get("ARG0", "")
        if _is_quantifier(ep):
            restriction, body = values["RSTR"], values["BODY"]
            if isinstance(restriction, Term) or isinstance(body, Term):
                raise NoReadingError(f"the RSTR or BODY of {name} ({x}) is also used elsewhere")
            determiner, number = self._determiners[x]
            return Quantifier(determiner, x, restriction, body, number)
        proper = name == "named" and self._determiners.get(x) == ("name", None)
        if proper and len(values) == 1 and ep.carg and ep.carg not in self._uses:
            return Equals(Var(x), Const(ep.carg))

        def idle(role: str) -> bool:
            return isinstance(values[role], Const) and self._uses[ep.args[role]] == 1

        connective = _connective(name, clauses)
        if connective and not any(isinstance(value, Var) for value in values.values()):
            return connective
        roles = [role for role in values if role != "ARG0" or not idle(role)]
        while roles and idle(roles[-1]):
            roles.pop()
        constant = () if ep.carg is None else (Const(ep.carg),)
        return Atom(name, (*(values[role] for role in roles), *constant))

    def _operator(self, label: str, formula: Formula) -> Operator | None:
        group = self._groups[label]
        for ep in filter(_is_quantifier, group):
            x = ep.args["ARG0"]
            nouns = (n for n in self._mrs.rels if n.iv == x and not _is_quantifier(n))
            modifier = any(
                each.predicate in lexicon.MODIFIERS and each.args.get("ARG2") == x
                for each in self._mrs.rels
            )
            return Operator("np", ep, next(nouns, ep), self._determiners[x][0], modifier)
        kinds: dict[type, Kind] = {Not: "negation", Modal: "modal", Adverb: "adverb"}
        for ep in group:
            kind = kinds.get(type(_connective(ep.predicate, [formula])))
            if kind and ep.args.get("ARG1") in self._holes:
                return Operator(kind, ep, ep)
        return None

    def _constraints(self) -> list[Dominance]:
        found = []
        for hc in self._mrs.hcons:
            if hc.hi in self._holes:  # the top is no hole
                written = f"{hc.hi} {hc.relation} {hc.lo}"
                if hc.lo not in self._home:
                    raise NoReadingError(f"in {written}, no predication has the label {hc.lo}")
                found.append(Dominance(Hole(hc.hi), self._home[hc.lo], reason=written))
        return found

    def _islands(self) -> list[Dominance]:
        """A quantifier tends to stay in the relative or subordinate clause of its variable."""
        places: dict[str, set[str]] = {x: set() for x in self._binders}
        for ep in self._mrs.rels:
            for _, value in _arguments(ep):
                if value in places and not _is_quantifier(ep):
                    places[value].add(ep.label)
        found = []
        for hole, owner in self._holes.items():
            clause = self._below.get(hole, "")
            tenses = (
                self._mrs.variables.get(ep.iv, {}).get("TENSE", "untensed")
                for ep in self._groups.get(clause, [])
            )
            if set(tenses) <= {"untensed"} or _connective(owner.predicate, [Hole(hole)]):
                continue
            for x, quantifier in self._binders.items():
                used = places[x] - {self._below.get(quantifier.args["RSTR"])}
                fixed = self._determiners[x][0] in ("the", "name", "pronoun")
                if used == {clause} and not fixed and quantifier is not owner:
                    found.append(Dominance(Hole(hole), self._home[quantifier.label], island=True))
        return found


def _connective(predicate: str, clauses: list[Formula]) -> Formula | None:
    word = lexicon.lemma(predicate)
    match clauses:
        case [body] if predicate in lexicon.NEGATIONS:
            return Not(body)
        case [body] if predicate.endswith("_v_modal"):
            return Modal(word, body)
        case [body] if word in lexicon.ADVERBS:
            return Adverb("usually" if word == "usual" else word, body)
        case [body, condition] if predicate in lexicon.CONDITIONALS:
            return If(condition, body)
        case [_, _] if predicate in ("_and_c", "_but_c"):
            return And(tuple(clauses))
        case [_, _] if predicate == "_or_c":
            return Or(tuple(clauses))
    return None
