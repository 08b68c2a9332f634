"""One vocabulary for many sentences: what each definite and pronoun stands for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from outscope.proving.assumptions import Assumption
from outscope.proving.descriptions import (
    IT,
    conjuncts,
    fits,
    has_verb,
    in_words,
    is_weak,
    plainly,
    sets_apart,
    uniqueness,
)
from outscope.proving.names import is_name
from outscope.proving.polarity import GIVEN, accommodated, is_denied_of
from outscope.proving.wording import nouns
from outscope.readings.formula import (
    TRUE,
    And,
    Atom,
    Const,
    Equals,
    Formula,
    If,
    Iff,
    Predicate,
    Quantifier,
    Term,
    Var,
    conjoin,
    free_variables,
    map_children,
    terms,
    walk,
)
from outscope.readings.logic.measures import measure
from outscope.readings.logic.terms import Thing, abstracted, put, variables_in
from outscope.syntax.dictionary import is_person

__all__ = ["Discourse", "Resolved"]

_INDEFINITE = ("a", "some", "bare")
_ANAPHORS = ("he", "she", "it", "they")
_POINTERS = ("this", "that", "these", "those")  # too free to mean more than the last of their kind
_REACH = 3  # how many sentences back a pronoun looks


class Resolved(NamedTuple):
    asserted: Formula
    goal: Formula
    """What must be shown to prove it: the same, less what its definites take for granted."""
    presupposed: Formula
    nonempty: list[tuple[Formula, Assumption]]
    links: list[Assumption]
    things: dict[Term, str]
    """What its definites stand for, each with its words."""


@dataclass
class _Referent:
    term: Term | None
    """None for a plural, which is all that fit the description."""
    description: Formula
    words: str
    sentence: int
    label: str
    subject: bool = False
    pronoun: str | None = None


@dataclass
class _Sentence:
    label: str
    facts: bool
    """Whether it reports what there is, so that its indefinites name things for later ones."""
    asked: bool = False
    presupposed: list[Formula] = field(default_factory=list)
    nonempty: list[tuple[Formula, Assumption]] = field(default_factory=list)
    links: list[Assumption] = field(default_factory=list)
    things: dict[Term, str] = field(default_factory=dict)
    referents: list[_Referent] = field(default_factory=list)


class Discourse:
    """Give it the sentences in order. `assume` holds `definites` and `pronouns`, or not."""

    def __init__(self, assume: Collection[str]) -> None:
        self._assume = assume
        self._referents: list[_Referent] = []
        self._functions: dict[Formula, str] = {}
        self._names: Counter[str] = Counter()
        self._count = 0
        self._now = _Sentence("", False)

    def resolve(self, formula: Formula, label: str, *, facts: bool, asked: bool) -> Resolved:
        self._count += 1
        self._now = now = _Sentence(label, facts, asked)
        resolved = self._walk(self._with_pronouns(formula), (), True)
        self._remember(resolved)
        return Resolved(
            accommodated(resolved, True),
            accommodated(resolved, False),
            conjoin(*(accommodated(each, True) for each in now.presupposed)),
            now.nonempty,
            now.links,
            now.things,
        )

    def _new_name(self, words: str) -> str:
        self._names[words] += 1
        return words if self._names[words] == 1 else f"{words} {self._names[words]}"

    def _mention(self, term: Term | None, description: Formula, words: str) -> _Referent:
        self._now.referents.append(
            _Referent(term, description, words, self._count, self._now.label)
        )
        return self._now.referents[-1]

    def _remember(self, formula: Formula) -> None:
        subjects = set()
        for node in walk(formula):
            if isinstance(node, Predicate) and node.category != "noun":
                subjects |= {value for name, value in node.roles if name == "subject"}
        known = {each.term for each in self._now.referents}
        for term in dict.fromkeys(term for node in walk(formula) for term in terms(node)):
            if is_name(term) and term not in known:
                self._mention(term, TRUE, term.name)
        for each in self._now.referents:
            each.subject = each.term in subjects
        self._referents += self._now.referents

    def _with_pronouns(self, formula: Formula) -> Formula:
        found = dict.fromkeys(term for node in walk(formula) for term in terms(node))
        for term in found:
            if not isinstance(term, Const) or term.kind != "pronoun":
                continue
            if (word := term.name.casefold()) not in (*_ANAPHORS, *_POINTERS):
                continue
            if "pronouns" not in self._assume:
                formula = put(formula, term, Thing(self._new_name(word)))
                continue
            meant = self._antecedent(word, found)
            if meant is None:
                meant = _Referent(Thing(self._new_name(word)), TRUE, f"'{word}'", 0, "")
            self._mention(meant.term, meant.description, meant.words).pronoun = word
            if meant.label:
                said = f"'{word}' in {self._now.label} is {meant.words} in {meant.label}"
                self._now.links.append(Assumption("pronouns", said))
            if meant.term is None:
                x = Var(f"they{self._count}")
                members = put(meant.description, IT, x)
                formula = Quantifier("every", x.name, members, put(formula, term, x), plural=True)
            else:
                formula = put(formula, term, meant.term)
        return formula

    def _antecedent(self, word: str, present: Collection[Term]) -> _Referent | None:
        """In the nearest sentence with any that fits: one called so before, or the only one.

        *He* and *she* take a name or a known person first, and *it* a noun before a name.
        """
        person = word in ("he", "she")
        recent = [each for each in self._referents if each.sentence >= self._count - _REACH]
        taken = {each.term for each in recent if each.term and each.pronoun not in (None, word)}
        fitting = [
            each
            for each in recent
            if each.pronoun == word
            or (
                word in _ANAPHORS
                and (each.term is None) == (word == "they")
                and each.term not in taken
                and each.term not in present
                and (word == "they" or _agrees(each, person))
            )
        ]

        def prominence(each: _Referent) -> tuple[int, bool, bool]:
            human = is_name(each.term) or True in _personhood(each)
            return each.sentence, each.pronoun == word, human == person

        top = max(map(prominence, fitting), default=None)
        best = {each.term or each.description: each for each in fitting if prominence(each) == top}
        return next(iter(best.values())) if len(best) == 1 else None

    def _walk(self, node: Formula, scope: tuple[_Referent, ...], top: bool) -> Formula:
        """`top` says that the sentence asserts this part. `scope` has the bound variables."""
        match node:
            case And():
                return map_children(node, lambda part: self._walk(part, scope, top))
            case If(Quantifier() as first, body) if _is_single_indefinite(first) and (
                first.variable not in free_variables(body)
                and any(_refers(each, first) for each in walk(body))
            ):
                inner = If(first.body, body)  # the same, and now the body can refer to it
                return self._walk(replace(first, determiner="every", body=inner), scope, False)
            case Quantifier():
                node = replace(node, body=plainly(node))
                if is_weak(node):
                    node = replace(node, determiner="a")
                if node.determiner == "the" and (node.collective or not node.plural):
                    return self._definite(node, scope, top)
                return self._quantifier(node, scope, top)
        return map_children(node, lambda part: self._walk(part, scope, False))

    def _quantifier(self, node: Quantifier, scope: tuple[_Referent, ...], top: bool) -> Formula:
        x = Var(node.variable)
        named = top and self._now.facts and _is_single_indefinite(node)
        restriction = self._walk(node.restriction, scope, named)
        description = put(restriction, x, IT)
        words = in_words(description)
        if named:
            thing = Thing(self._new_name(f"a certain {words}"))
            self._mention(thing, description, f"the {words}")
            body = self._walk(put(node.body, x, thing), scope, top)
            return conjoin(put(restriction, x, thing), body)
        bound = _Referent(x, description, words, self._count, self._now.label)
        body = self._walk(node.body, scope if node.collective else (*scope, bound), False)
        if top and node.determiner == "the" and self._now.facts:
            self._exists(node.variable, restriction, words)
        if top and (node.plural or node.determiner == "every"):
            if node.determiner not in ("every", "the", "no", "only") and not node.collective:
                description = conjoin(description, put(body, x, IT))
            self._mention(None, accommodated(description, False), f"each {words}")
        return replace(node, restriction=restriction, body=body)

    def _exists(self, variable: str, restriction: Formula, words: str) -> None:
        exists = Quantifier("a", variable, accommodated(restriction, True), TRUE)
        said = f"there is at least one {words} ({self._now.label})"
        self._now.nonempty.append((exists, Assumption("nonempty", said)))

    def _definite(self, node: Quantifier, scope: tuple[_Referent, ...], top: bool) -> Formula:
        x = Var(node.variable)
        description = put(self._walk(node.restriction, scope, False), x, IT)
        if "definites" not in self._assume:
            body = self._walk(node.body, scope, False)
            return replace(node, restriction=put(description, IT, x), body=body)
        if node.collective:
            members = Iff(Atom("member", (x, IT)), put(description, IT, x))
            words = f"the group of each {in_words(description)}"
            thing = self._described(Quantifier("every", x.name, TRUE, members), words)
            fact = put(Quantifier("every", x.name, TRUE, members), IT, thing)
            if self._now.facts and top:
                self._exists(node.variable, put(description, IT, x), in_words(description))
        else:
            words = f"the {in_words(description)}"
            known = self._known(description, scope)
            if known is None and self._now.asked and is_denied_of(node.body, x):
                known = self._sole(description)
            thing = known or self._described(description, None)
            fact = conjoin(put(description, IT, thing), *uniqueness(description, thing))
        closed = not any(variables_in(thing))
        if closed and not node.collective:
            self._mention(thing, description, words)
        elif closed:
            self._mention(None, description, f"each {in_words(description)}")
        if closed and isinstance(thing, Thing):
            self._now.things[thing] = words
        body = self._walk(put(node.body, x, thing), scope, top)
        if closed and (top or not has_verb(description)):
            self._now.presupposed.append(fact)
            return body
        return Quantifier(GIVEN, "", fact, body)

    def _known(self, description: Formula, scope: tuple[_Referent, ...]) -> Term | None:
        """The thing that a definite names outright, or that it takes up again."""
        for part in conjuncts(description):
            match part:
                case Atom("label", (one, Const() as name)) | Equals(one, Const() as name):
                    if one == IT and (name.kind != "number" or isinstance(part, Equals)):
                        return name
        for each in reversed(scope):
            if fits(description, each.description):
                return each.term
        fitting = [e for e in self._referents if e.term and fits(description, e.description)]
        exact = [each for each in fitting if fits(each.description, description)]
        if not exact and len({each.term for each in fitting}) != 1:
            return None
        meant = (exact or fitting)[-1]
        if not exact:
            said = f"the {in_words(description)} in {self._now.label} is {meant.words} in "
            self._now.links.append(Assumption("definites", said + meant.label))
        return meant.term

    def _sole(self, description: Formula) -> Term | None:
        """The text's only thing of this kind, which a conclusion describes at more length.

        Who did not open *the door* did not open *the red door*, be it red or not.
        """
        heads = {e.word for e in nouns(description) if IT in terms(e)}
        alike = [
            each
            for each in self._referents
            if any(noun.word in heads and IT in terms(noun) for noun in nouns(each.description))
        ]
        if len({each.term for each in alike}) != 1 or sets_apart(description):
            return None
        meant = alike[-1]
        if meant.term is None or not fits(meant.description, description):
            return None
        said = f"the {in_words(description)} in {self._now.label} is {meant.words} in {meant.label}"
        self._now.links.append(Assumption("definites", said))
        return meant.term

    def _described(self, description: Formula, words: str | None) -> Term:
        pattern, arguments = abstracted(description, [IT])
        if pattern not in self._functions:
            self._functions[pattern] = self._new_name(words or f"the {in_words(pattern)}")
        return Thing(self._functions[pattern], arguments=arguments)


def _personhood(referent: _Referent) -> set[bool | None]:
    """What the dictionary knows of its nouns."""
    nouns = (each for each in conjuncts(referent.description) if isinstance(each, Predicate))
    return {is_person(each.word) for each in nouns if each.category == "noun"} - {None}


def _agrees(referent: _Referent, person: bool) -> bool:
    """Where it is unknown whether a noun names a person, *he* and *she* take only a subject."""
    if known := _personhood(referent):
        return person in known
    return not person or referent.subject or is_name(referent.term)


def _is_single_indefinite(node: Quantifier) -> bool:
    if any(measure(each) is not None for each in conjuncts(node.restriction)):
        return False
    return node.determiner in _INDEFINITE and not (node.plural or node.collective or node.number)


def _refers(node: Formula, earlier: Quantifier) -> bool:
    if not isinstance(node, Quantifier) or node.determiner != "the" or node.plural:
        return False
    short, full = (put(each.restriction, Var(each.variable), IT) for each in (node, earlier))
    return fits(short, full)
