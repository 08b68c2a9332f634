"""The rules for the word that a clause turns on: a verb, *be*, an adjective or a preposition."""

from __future__ import annotations

from collections.abc import Callable

from outscope.core.determiners import Determiner, read_determiner
from outscope.readings.formula import (
    TRUE,
    Atom,
    Const,
    Equals,
    Formula,
    Predicate,
    Role,
    Term,
    conjoin,
)
from outscope.readings.solver.sites import Site
from outscope.readings.unscoped.arguments import Arguments
from outscope.readings.unscoped.draft import Draft, Frame
from outscope.readings.unscoped.lexicon import (
    DENIED_STATES,
    IDLE,
    LOCATING,
    MODAL_STATES,
    MODAL_VERBS,
    PLANS,
)
from outscope.readings.unscoped.nominals import adjective, constant, predicate
from outscope.readings.unscoped.nouns import Nouns
from outscope.syntax.nodes import Node
from outscope.syntax.phrases import money
from outscope.syntax.units import Unit

__all__ = ["Predicates"]

_PREPOSITIONAL = ("prep", "agent")


class Predicates:
    def __init__(
        self,
        draft: Draft,
        nouns: Nouns,
        arguments: Arguments,
        clause: Callable[[Unit, Site, Frame], Formula],
    ) -> None:
        self.draft, self._nouns, self._arguments, self._clause = draft, nouns, arguments, clause

    def own(self, unit: Unit) -> list[Unit]:
        """The dependents that `predicate` deals with itself. The others make up its frame."""
        if unit.parts:
            return []
        if _is_preposition(unit):
            return [each for each in unit.dependents if each.dep not in ("nsubj", "mark", "advcl")]
        if verb := _helped(unit):
            return [e for e in unit.dependents if e is verb or verb in e.dependents]
        if not _is_copula(unit):
            return unit.find("prt")
        if unit.find("expl"):
            return unit.find("expl", "attr", "nsubj", "dobj")
        if _is_identity_question(unit) or _counted(unit):
            return unit.find("attr", "nsubj")
        found = unit.first("acomp", "attr", "oprd", "dobj") or unit.first("xcomp", "ccomp")
        later = [each for each in unit.dependents if each.node.start > unit.node.start]
        for each in [*later, *unit.dependents]:
            plain = each.dep == "advmod" and each.node.word not in IDLE and not each.node.operator
            if each.dep in _PREPOSITIONAL or (plain and not unit.find("prep")):
                found = found or each
        if found is None and [each.node.word for each in later] == ["still"]:
            found = later[0]
        return [found, *(e for e in unit.find("ccomp", "xcomp") if e is not found)] if found else []

    def predicate(self, unit: Unit, site: Site, frame: Frame) -> Formula:
        node = unit.node
        self.draft.heard.add(node)
        if _is_preposition(unit) or (node.tag == "IN" and frame.gap):
            return self._relation(unit, site, frame)
        if verb := _helped(unit):
            return self._modal(unit, verb, site, frame)
        if _is_copula(unit):
            return self._copula(unit, site, frame)
        if node.word in LOCATING and frame.passive and _are_places(frame):
            return conjoin(*self.circumstances(frame.subject, frame))
        if not node.is_verb:
            self.draft.doubts["odd part"] += node.tag in ("IN", "TO", "DT", "CC")
            return self._adjective(node.word, frame)
        names = [value for name, value in frame.roles if name == "as" and isinstance(value, Const)]
        naming = node.word in ("named", "called") and len(names) == len(frame.roles) == 1
        if naming and frame.passive and isinstance(x := frame.subject, Term):
            proper = names[0].name.istitle() and names[0].name.replace(" ", "").isalpha()
            return Equals(x, names[0]) if proper else Atom("label", (x, names[0]))
        particles = [each.node.word for each in unit.find("prt")]
        word, modifiers = predicate(" ".join([node.lemma, *particles]), frame.modifiers)
        roles, passive = list(frame.roles), frame.passive and node.tag in ("VBN", "VBD")
        if frame.gap is not None and all(role.name != "object" for role in roles):
            roles.append(Role("in" if passive else "object", frame.gap))
        if frame.subject is not None:
            taken = any(role.name == "object" for role in roles)
            name = "subject" if not passive else "to" if taken else "object"
            roles.insert(0, Role(name, frame.subject))
        objects = [role for role in roles if role.name == "object" and isinstance(role.value, Term)]
        if objects and any(not each.children for each in node.find("prep")):
            governed = [e.value for e in roles if e.name not in ("subject", "object")]
            roles = [e for e in roles if e is not objects[0] or e.value not in governed]
        spelt = word.replace(node.lemma, node.word) if passive else ""
        return Predicate(word, "verb", tuple(roles), modifiers, spelt)

    def circumstances(self, subject: Term | Formula | None, frame: Frame) -> list[Formula]:
        """With no verb or adjective to take them, roles and adverbs are said of the subject."""
        own = () if subject is None else (subject,)
        said: list[Formula] = [Atom(name, (*own, value)) for name, value in frame.roles]
        return said + [Atom(word, own) for word in frame.modifiers]

    def _adjective(self, word: str, frame: Frame) -> Formula:
        subject, roles = frame.subject, frame.roles
        if subject is None and (clauses := [each for each in roles if _is_complement(each)]):
            subject, roles = clauses[0].value, tuple(e for e in roles if e is not clauses[0])
            if word == "true" and not roles and not isinstance(subject, Term):
                return subject
        if subject is None:  # "if necessary"
            self.draft.doubts["no subject"] += 1
            return conjoin(Atom(word), *self.circumstances(None, frame))
        return adjective(word, subject, frame.modifiers, roles)

    def _relation(self, unit: Unit, site: Site, frame: Frame) -> Formula:
        lacks = unit.node.word in ("without", "w/o")
        if lacks:
            self.draft.operator(unit.node, site, "negation", "not")
        name = "with" if lacks else "by" if unit.dep == "agent" else ""
        own = unit.having(unit.dependents)
        own.dep = "prep"
        roles = self._arguments.preposition(own, site, frame._replace(passive=False), name)
        frame = frame._replace(roles=(*roles, *frame.roles))
        return conjoin(*self.circumstances(frame.subject, frame))

    def _modal(self, unit: Unit, verb: Unit, site: Site, frame: Frame) -> Formula:
        """*Have to*, *be able to*, *fail to*: the verb after them is the predicate."""
        draft, node = self.draft, unit.node
        inner = draft.site(site)
        word = "must" if node.lemma == "be" else MODAL_VERBS.get(node.lemma)
        if word := (MODAL_STATES | DENIED_STATES).get(node.word, word):
            modal = draft.operator(node, inner, "modal", word)
            if node.word in DENIED_STATES:
                draft.musts.append((draft.operator(node, inner, "negation", "not"), modal))
        elif node.lemma == "fail":
            draft.operator(node, inner, "negation", "not")
        own = frame._replace(passive=False, main=False)
        inner.formula = draft.nested(inner, "none", lambda at: self._clause(verb, at, own))
        return inner.hole

    def _copula(self, unit: Unit, site: Site, frame: Frame) -> Formula:
        nominal = [each for each in unit.find("attr", "nsubj") if each.node.phrase]
        if unit.find("expl"):
            terms = [self._nouns.term(each, site) for each in unit.find("attr", "nsubj", "dobj")]
            named = [Atom("exist", (each,)) for each in terms if isinstance(each, Const)]
            return conjoin(*named, *self.circumstances(next(iter(terms), None), frame))
        if _is_identity_question(unit):
            (asked,) = [each for each in nominal if not _is_bare_wh(each)]
            term = self._nouns.term(asked, site, Determiner("wh"))
            return conjoin(TRUE, *self.circumstances(term, frame))
        if counted := _counted(unit):
            self.draft.heard.update(each.node for each in unit.dependents)
            term = self._nouns.term(counted[0], site, counted[1])
            return conjoin(TRUE, *self.circumstances(term, frame))
        if not unit.dependents:
            self.draft.doubts["odd part"] += not (frame.roles or frame.gap or frame.modifiers)
            return self._adjective("be", frame)
        complement, *clauses = unit.dependents
        if frame.subject is None and clauses and complement.node.word == "the case":
            self.draft.heard.add(complement.node)
            return self.draft.nested(
                site, "clause", lambda at: self._clause(clauses[0], at, Frame())
            )
        if complement.dep in ("xcomp", "ccomp"):
            frame, rest = self._arguments.frame(unit, site, frame)
            return conjoin(self._adjective("be", frame), *rest)
        if _is_priced(unit.node, complement) and isinstance(frame.subject, Term):
            price = Role("object", self._nouns.term(complement, site))
            roles = Role("subject", frame.subject), price, *frame.roles
            return Predicate("cost", "verb", roles, frame.modifiers)
        complement = complement.having([*complement.dependents, *clauses])
        own = frame._replace(passive=True)
        return self.draft.nested(site, "none", lambda at: self._clause(complement, at, own))


def _is_priced(verb: Node, complement: Unit) -> bool:
    """Pears that *are $2 each* cost that, where a price *is* $2."""
    if complement.parts or not complement.node.phrase or not money(complement.node.text):
        return False
    return any(each.word == "each" for each in verb.walk() if each.start > complement.node.start)


def _is_complement(role: Role) -> bool:
    return role.name in ("that", "to") and not isinstance(role.value, Term)


def _are_places(frame: Frame) -> bool:
    names = {role.name for role in frame.roles}
    return bool(names) and not (frame.modifiers or frame.gap or names & {"subject", "object"})


def _is_copula(unit: Unit) -> bool:
    return unit.node.lemma == "be" or (unit.node.lemma == "exist" and bool(unit.find("expl")))


def _is_preposition(unit: Unit) -> bool:
    if unit.node.tag in ("IN", "TO") and unit.dependents:
        return True
    return bool(unit.find("pobj")) or (
        unit.node.dep in _PREPOSITIONAL and bool(unit.find("prep", "pcomp"))
    )


def _helped(unit: Unit) -> Unit | None:
    """The verb that a word like *have to* is only a helper of."""
    node = unit.node
    if node.word in DENIED_STATES and not unit.find("dobj", "agent"):  # "prohibited from selling"
        acts = (
            e for each in unit.find("prep") if each.node.word == "from" for e in each.find("pcomp")
        )
        if (act := next(acts, None)) and not (node.is_verb and node.find("nsubj")):
            return act
    verb = unit.first("xcomp")
    if verb is None or unit.find("dobj", "agent") or not verb.node.is_verb:
        return None
    if node.word in MODAL_STATES or node.word in DENIED_STATES:
        return verb if not node.is_verb or node.find("auxpass") else None
    infinitive = any(each.word == "to" for each in verb.node.find("aux"))
    if node.lemma == "be":  # "the fee is to be paid"
        nouns = [e.word.split()[-1].removesuffix("s") for e in node.find("nsubj") if e.phrase]
        alone = not node.find("attr", "acomp", "expl", "prep") and infinitive and nouns
        due = alone and (verb.node.find("auxpass") or PLANS.isdisjoint([*nouns, f"{nouns[0]}s"]))
        return verb if due else None
    return (
        verb
        if infinitive
        and (node.lemma in MODAL_VERBS or node.word == "going" or node.lemma in ("fail", "manage"))
        else None
    )


def _is_bare_wh(unit: Unit) -> bool:
    return unit.node.word in ("what", "who", "which") and not unit.dependents and not unit.parts


def _is_identity_question(unit: Unit) -> bool:
    """*What are the names?* asks for the names."""
    sides = unit.find("attr", "nsubj")
    others = [each for each in sides if not _is_bare_wh(each)]
    if len(sides) != 2 or len(others) != 1 or unit.node.first_conjunct.dep not in ("ROOT", "ccomp"):
        return False
    return others[0].node.determiner in ("the", "bare", "every") and not constant(others[0].node)


def _counted(unit: Unit) -> tuple[Unit, Determiner] | None:
    """*The number of guests is three* says that there are exactly three guests."""
    subject, value = unit.first("nsubj"), unit.first("attr")
    if not subject or not value or subject.node.word != "the number" or subject.parts:
        return None
    things = [each for of in subject.find("prep") for each in of.find("pobj")]
    count = read_determiner(value.node.text)
    if len(subject.dependents) != 1 or len(things) != 1 or value.dependents:
        return None
    if count.number is None or count.length < len(value.node.text):
        return None
    name = "exactly" if count.name == "numeral" else count.name
    return things[0], Determiner(name, 0, count.number, count.upper)
