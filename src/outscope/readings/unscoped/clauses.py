"""The rules for clauses: how they are joined, and what each says of its subject."""

from __future__ import annotations

import re
from functools import partial

from outscope.readings.formula import (
    Atom,
    Const,
    Formula,
    Hole,
    If,
    Iff,
    Not,
    Role,
    Term,
    conjoin,
)
from outscope.readings.solver.filling import connect
from outscope.readings.solver.sites import Barrier, Site
from outscope.readings.unscoped.arguments import Arguments, marker
from outscope.readings.unscoped.comparisons import Comparison, compare, find_comparison, is_compared
from outscope.readings.unscoped.draft import Draft, Frame
from outscope.readings.unscoped.lexicon import (
    CONDITIONS,
    CONTINGENCIES,
    LOOSE,
    REASONS,
    SPEECH,
    TEMPORAL,
)
from outscope.readings.unscoped.nouns import Nouns
from outscope.readings.unscoped.predicates import Predicates
from outscope.syntax.attachments import EXCEPTING
from outscope.syntax.nodes import SUBJECTS, Node
from outscope.syntax.units import Unit

__all__ = ["Clauses", "addressee"]

_RELATION = re.compile(r"[$`].*(?:[=<>]|\\[a-zA-Z]).*")
_OF_A_CLAUSE = (*SUBJECTS, "mark", "aux", "auxpass", "parataxis", "intj")


class Clauses:
    """Each rule takes a unit, the site that it fills, and the frame that it is said in."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._nouns = Nouns(draft, self.clause)
        self._arguments = Arguments(draft, self._nouns, self.clause)
        self._predicates = Predicates(draft, self._nouns, self._arguments, self.clause)
        self._last: Unit | None = None
        """The last condition, which *otherwise* denies."""
        self._subjects: dict[Node, Term | Formula | None] = {}

    def clause(self, unit: Unit, site: Site, frame: Frame) -> Formula:
        if unit.node.phrase is not None:
            return self._nominal(unit, site, frame)
        if unit.parts and not unit.node.is_verb and unit.find("pobj", "pcomp"):
            unit = _pushed_down(unit)
        for each in unit.dependents:
            if self._is_aside(unit, each):
                return self._aside(unit, each, site, frame)
        for each in unit.dependents:
            if kind := _condition(unit, each):
                return self._conditional(unit, each, kind, site, frame)
            opens = each.node.start < _opening(unit) and (unit.find(*SUBJECTS) or not frame.passive)
            if each.node.word == "otherwise" and self._last and opens and frame.main:
                return self._conditional(unit.without(each), self._last, "unless", site, frame)
        if found := find_comparison(self.draft, unit):
            return self._comparison(found, site, frame)
        own = self._predicates.own(unit)
        split = [e for e in unit.dependents if e not in own and _is_split(e)]
        frame, rest = self._arguments.frame(unit.without(*own, *split), site, frame)
        self._subjects[unit.node] = frame.subject
        unit = unit.having([*own, *split])
        if split:
            return conjoin(self._alternatives(unit, split[0], site, frame), *rest)
        if unit.parts:
            return conjoin(self._coordination(unit, site, frame), *rest)
        return conjoin(self._predicates.predicate(unit, site, frame), *rest)

    def _nested(self, unit: Unit, site: Site, barrier: Barrier, frame: Frame) -> Hole:
        return self.draft.nested(site, barrier, lambda inner: self.clause(unit, inner, frame))

    def _nominal(self, unit: Unit, site: Site, frame: Frame) -> Formula:
        """A noun phrase as a predicate, or with nothing said of it."""
        outer = [e for e in unit.dependents if e.dep in _OF_A_CLAUSE or _condition(unit, e)]
        if asides := [e for e in outer if e.dep == "parataxis"]:
            return self._aside(unit, asides[0], site, frame)
        for each in outer:
            if kind := _condition(unit, each):
                return self._conditional(unit, each, kind, site, frame)
        frame, rest = self._arguments.frame(unit.having(outer), site, frame)
        unit, subject = unit.without(*outer), frame.subject
        if isinstance(subject, Term):
            said = self._nouns.predicative(unit, subject, site)
        elif subject is None:
            self.draft.doubts["no verb"] += 1
            stated = unit.dep != "ROOT" and _RELATION.fullmatch(unit.node.text)  # "if $a < b$"
            subject = self._nouns.term(unit, site)
            said = Atom("hold" if stated else "mention", (subject,))
        else:  # "that it works is a surprise"
            said = Atom("be", (subject, self._nouns.term(unit, site)))
        return conjoin(said, *self._predicates.circumstances(subject, frame), *rest)

    def _comparison(self, found: Comparison, site: Site, frame: Frame) -> Formula:
        verb = found.rest.having(found.rest.find("prt"))
        frame, rest = self._arguments.frame(found.rest.without(*verb.dependents), site, frame)
        self._subjects[verb.node] = frame.subject
        self.draft.heard.add(verb.node)

        def say(other: Unit | None, x: Term, at: Site, own: Frame) -> Formula:
            if verb.node.find("expl"):
                return conjoin(*self._predicates.circumstances(x, own))
            own = own._replace(roles=(Role("object", x), *own.roles))
            return self._predicates.predicate(other or verb, at, own)

        return conjoin(
            compare(self.draft, self._nouns, self._arguments, found, site, frame, say), *rest
        )

    def _coordination(self, unit: Unit, site: Site, frame: Frame) -> Formula:
        connective, parts = self.draft.connective(unit, site), list[Formula]()
        if connective == "nor" and unit.opener:  # a shared object is under it too
            self.draft.operator(unit.opener, site, "negation", "not")
            connective = "or"
        for part in unit.parts:
            hole = self._nested(part, site, "phrase", frame)
            parts.append(Not(hole) if part.denied else hole)
        return connect(connective, parts)

    def _alternatives(self, unit: Unit, split: Unit, site: Site, frame: Frame) -> Formula:
        """The predicate once for each of *by bus or by train*, or twice for *without a pass*."""
        draft, rest = self.draft, unit.without(split)
        if split.parts:
            options = split.conjuncts()
            for each in options if split.dep in ("prep", "advmod") else ():  # "now or on demand"
                each.dep = "prep" if each.find("pobj", "pcomp", "prep") else split.dep
                each.dep = "advmod" if each.node.tag == "RB" and not each.find("pobj") else each.dep
            said: list[Formula] = []
            for n in draft.branches(len(options)):
                own = rest.having([*rest.dependents, options[n]])
                hole = self._nested(own, site, "phrase", frame)
                said.append(Not(hole) if options[n].denied else hole)
            return connect(draft.connective(split, site), said)
        said = []
        for n in draft.branches(2):
            inner = draft.site(site, "phrase")
            if n == 0:
                inner.formula = self.clause(rest, inner, frame)
            elif split.node.word == "with":
                roles = self._arguments.preposition(split, inner, frame)
                own_frame = frame._replace(roles=(*frame.roles, *roles))
                inner.formula = self._nested(rest, inner, "none", own_frame)
            else:
                draft.operator(split.node, inner, "negation", "not")
                inner.formula = self._lacking(rest, split, inner, frame)
            said.append(inner.hole)
        return conjoin(*said)

    def _lacking(self, unit: Unit, split: Unit, site: Site, frame: Frame) -> Formula:
        """What *without* or *except* denies."""
        if (clause := split.first("pcomp")) and clause.node.is_verb:
            doer = None if frame.passive else frame.subject
            return self._nested(clause, site, "none", Frame(doer))
        if split.node.word not in EXCEPTING:
            roles = self._arguments.preposition(split, site, frame, name="with")
            return self._nested(unit, site, "none", frame._replace(roles=(*frame.roles, *roles)))
        inner = [each.having(each.dependents) for each in split.dependents]
        for each in inner:
            each.dep = "prep"
        return self._nested(unit.having([*unit.dependents, *inner]), site, "none", frame)

    def _is_aside(self, unit: Unit, other: Unit) -> bool:
        """Whether a clause stands beside this one, outside the reach of its operators."""
        node = other.node
        if other.dep == "parataxis" or (other.dep == "dep" and node.is_verb):
            return True
        text, (start, end) = self.draft.sentence.text, node.extent()
        broken = text.endswith(("(", "; "), 0, start)
        broken |= end < unit.node.start and text.startswith((":", ";"), end)
        broken |= text.endswith(": ", 0, start) and bool(unit.find("dobj"))
        if other.dep == "ccomp" and broken and (node.start < unit.node.start or not marker(other)):
            return True
        if other.dep == "ccomp" and node.start < unit.node.start:
            return unit.node.lemma not in SPEECH or bool(unit.find("dobj", "ccomp")[1:])
        if other.dep != "advcl":
            return False
        word = marker(other)
        if _is_reason(unit, other):
            if unit.node.lemma == "be" and node.extent()[0] == unit.node.end + 1:
                return False  # "this is because"
            mark = other.find("mark")[0].node if other.find("mark") else node
            denied = self.draft.setting.option("because", (mark.start, mark.end)) == "denied"
            return not denied and not any(e.node.determiner == "no" for e in unit.find(*SUBJECTS))
        finite = bool(node.find(*SUBJECTS)) and not _is_inverted(node)
        tensed = (node.find("aux", "auxpass") or [node])[0].tag in ("MD", "VBZ", "VBP", "VBD")
        set_off = text.endswith(", ", 0, start)
        concedes = (
            word == "while"
            and not _condition(unit, other)
            and (node.start < unit.node.start or node.lemma == unit.node.lemma or set_off)
            and node.tag != "VBG"
        )
        return finite and tensed and (word in LOOSE or not word or concedes)

    def _aside(self, unit: Unit, other: Unit, site: Site, frame: Frame) -> Formula:
        draft = self.draft
        draft.doubts["loose clause"] += other.dep != "advcl" or not marker(other)
        first = other.node.start < unit.node.start
        reason = _is_reason(unit, other)
        own = Frame(
            (frame.subject or addressee(other.node)) if frame.main else None,
            passive=True,
            main=frame.main and not reason,
        )
        before = [self._nested(other, site, "clause", own)] if first else []
        main = self._nested(unit.without(other), site, "phrase", frame)
        subject = self._subjects.get(unit.node)
        binder = draft.binder_of(subject)
        if isinstance(subject, Term) and (binder is None or binder.leaves("phrase")):
            own = own._replace(subject=subject)
        (aside,) = before or [self._nested(other, site, "clause", own)]
        said = Atom("because", (aside,)) if reason else aside
        return conjoin(said, main) if first and not reason else conjoin(main, said)

    def _conditional(self, unit: Unit, other: Unit, kind: str, site: Site, frame: Frame) -> Formula:
        draft, rest = self.draft, unit.without(other)
        only = other.node in draft.focused and kind == "if"
        said: dict[bool, Hole] = {}
        first = other.node.start < unit.node.start and bool(other.node.find(*SUBJECTS))
        for is_condition in (first, not first):
            if not is_condition:
                said[False] = self._nested(rest, site, "condition" if only else "none", frame)
                continue
            if other.node.word in CONTINGENCIES:
                said[True] = draft.nested(site, "condition", partial(self._occurs, other))
                continue
            subject = self._subjects.get(unit.node)
            shares = isinstance(subject, Term) and other.node.tag in ("VBG", "VBN")
            acts = unit.node.lemma != "be" and not unit.node.find("auxpass")
            shares &= acts if other.node.tag == "VBG" else subject != Const("you", "speaker")
            own = Frame(subject if shares else None, passive=True)
            if _is_inverted(other.node):
                draft.silent.add(other.node.find("aux", "auxpass")[0])
            draft.silent.update(other.node.find("mark"))
            said[True] = self._nested(other, site, "clause" if only else "condition", own)
        condition, body = said[True], said[False]
        self._last = other if kind == "if" and not only else None
        if only:
            return If(body, condition)
        if kind == "iff":
            return Iff(body, condition)
        return If(Not(condition) if kind == "unless" else condition, body)

    def _occurs(self, preposition: Unit, site: Site) -> Formula:
        """*In case of fire* is if there is one."""
        terms = [self._nouns.term(each, site) for each in preposition.find("pobj")]
        return conjoin(*(Atom("exist", (each,)) for each in terms if isinstance(each, Const)))


def _opening(unit: Unit) -> int:
    """Where a clause's subject or first verb starts."""
    return (unit.first(*SUBJECTS, "aux") or unit).node.start


def addressee(head: Node) -> Term | None:
    """The subject that goes without saying in *Print the date* and *Prints the date*."""
    finite = (head.find("aux", "auxpass") or [head])[0]
    present = finite.tag in ("VB", "VBP", "VBZ") and finite.word not in ("am", "are")
    if not head.is_verb or head.find(*SUBJECTS) or not present:
        return None
    return (
        Const("it", "pronoun")
        if finite.tag == "VBZ" and finite.word != "do"
        else Const("you", "speaker")
    )


def _condition(unit: Unit, other: Unit) -> str | None:
    """`if`, `unless` or `iff`, if it is a condition on the unit."""
    if other.node.word in CONTINGENCIES and other.find("pobj") and not unit.node.phrase:
        cases = {each.node.determiner for each in other.find("pobj")}
        return "if" if cases == {"a"} or other.node.word != "in the case of" else None
    if other.dep != "advcl":
        return None
    word, node = marker(other), other.node
    if word == "while":  # "while the door is open, the motor shall not run"
        finite = (node.find("aux", "auxpass") or [node])[0].tag in ("VBZ", "VBP")
        ruled = any(each.word in ("shall", "must") for each in unit.node.find("aux"))
        return "if" if finite and (ruled or addressee(unit.node)) else None
    if word in TEMPORAL and (node.find("aux", "auxpass") or [node])[0].tag == "VBD":
        return None
    return CONDITIONS.get(word) or ("if" if not word and _is_inverted(node) else None)


def _is_reason(unit: Unit, other: Unit) -> bool:
    """*As* gives one where it opens a sentence about a state: *as Ann is ill, she rests*."""
    node, word = other.node, marker(other)
    state = node.lemma in ("be", "have") or bool(node.find("auxpass", "neg"))
    fronted = node.start < unit.node.start and bool(node.find(*SUBJECTS))
    return other.dep == "advcl" and (word in REASONS or (word == "as" and state and fronted))


def _is_inverted(node: Node) -> bool:
    """*Should it rain*."""
    helpers, subjects = node.find("aux", "auxpass"), node.find(*SUBJECTS)
    return bool(helpers and subjects) and helpers[0].start < subjects[0].start


def _is_split(unit: Unit) -> bool:
    """Whether it makes the predicate be said more than once."""
    if unit.dep == "dobj" and unit.parts:
        return any(map(is_compared, unit.parts))
    if unit.node.phrase is not None or unit.dep not in ("prep", "advmod", "agent", "dative"):
        return False
    word = unit.node.word
    if word == "with" and unit.node.parent and unit.node.parent.find("dobj"):
        return bool(unit.parts) or any(e.node.determiner == "no" for e in unit.find("pobj"))
    excepts = word in EXCEPTING and not unit.find("pobj") and bool(unit.find("prep", "pcomp"))
    return bool(unit.parts) or excepts or (word in ("without", "w/o") and bool(unit.dependents))


def _pushed_down(unit: Unit) -> Unit:
    """*To and from the port*, with the object in each conjunct."""
    whole = unit.having([])
    whole.parts = unit.conjuncts()
    return whole
