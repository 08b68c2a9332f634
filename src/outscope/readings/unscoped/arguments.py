"""The rules for what hangs on a verb or adjective: its operators, roles and modifiers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from outscope.core.determiners import read_determiner
from outscope.readings.formula import TRUE, Atom, Formula, Predicate, Quantifier, Role, Term, Var
from outscope.readings.solver.sites import Barrier, Binder, Site
from outscope.readings.unscoped.draft import Draft, Frame
from outscope.readings.unscoped.lexicon import (
    ASKING_ADVERBS,
    CAUSING,
    CONDITIONS,
    DISTANCES,
    HINDERING,
    IDLE,
    IMPERSONAL,
    JUDGING,
    RELATIVE_ADVERBS,
    SEEKING,
    TIMES,
)
from outscope.readings.unscoped.nominals import constant, noun
from outscope.readings.unscoped.nouns import Nouns
from outscope.readings.unscoped.reciprocals import RECIPROCALS, reciprocal
from outscope.syntax.dictionary import is_person
from outscope.syntax.nodes import SUBJECTS, Node
from outscope.syntax.units import Unit

__all__ = ["Arguments", "marker"]

_TURNS = {"nsubj": 0, "nsubjpass": 0, "csubj": 0, "csubjpass": 0, "aux": 1, "auxpass": 1, "neg": 1}
_IDLE_LABELS = ("mark", "expl", "intj", "meta", "predet", "det", "cc", "punct")
_ADVERBS = ("advmod", "neg", "prt", "amod", "compound")
_ASKING = ("whether", "if", "whether or not")
_EXTENTS = {"long": "duration", "far": "distance"}
_PURPOSES = ("", "in order to", "so as to", "for")


def marker(unit: Unit) -> str:
    """The conjunction that opens a clause; empty if it has none."""
    edge = max(each.node.start for each in [unit, *unit.find(*SUBJECTS)])  # "if he does"
    for each in unit.dependents:
        opens = each.dep == "mark" or (each.dep == "advmod" and each.node.word in CONDITIONS)
        if opens and each.node.start < edge:
            return each.node.word
    return "so" if any(e.node.word == "so" for e in unit.find("advmod")) else ""


def _is_idle(unit: Unit) -> bool:
    argument = unit.dep in ("dobj", "dative", "attr", "acomp", "prt")
    alone = all(each.node.word in ("at", *IDLE) for each in unit.dependents)
    return unit.node.word in IDLE and alone and not argument


def _describes(node: Node) -> bool:
    """Whether it is the object of a preposition that hangs on a noun."""
    above = node.ancestors()
    return node.dep == "pobj" and len(above) > 1 and above[1].phrase is not None


def _is_excessive(node: Node) -> bool:
    """Who is *too tired to read* does not read."""
    described = [node, *node.find("acomp", "advmod")]
    return any(e.word == "too" and e.end + 1 == d.start for d in described for e in d.children)


class Arguments:
    def __init__(
        self, draft: Draft, nouns: Nouns, clause: Callable[[Unit, Site, Frame], Formula]
    ) -> None:
        self.draft, self._nouns, self._clause = draft, nouns, clause

    def frame(self, unit: Unit, site: Site, frame: Frame) -> tuple[Frame, list[Formula]]:
        """The frame with all that a unit's dependents add, and those that fit no rule."""
        draft, rest = self.draft, list[Formula]()
        if unit.find(*SUBJECTS, "aux"):  # "with the door closed" has no auxiliary
            small = unit.dep in ("ccomp", "advcl", "pcomp") and not unit.find("aux", "dobj")
            frame = frame._replace(passive=small and unit.node.tag == "VBN")
        if unit.find("agent") and not unit.find("dobj"):  # "is new or made by Ann"
            frame = frame._replace(passive=True)
        for each in sorted(unit.dependents, key=lambda e: (_TURNS.get(e.dep, 2), e.node.start)):
            node, dep = each.node, each.dep
            if node in draft.silent and node.phrase is None:
                continue
            dated = dep == "advmod" and constant(node) is not None  # "today"
            if node.operator and not each.find("pobj", "pcomp"):
                self.operator(node, site, frame)
            elif dep in ("nsubj", "nsubjpass", "csubj", "csubjpass"):
                passive = frame.passive or dep.endswith("pass")
                frame = frame._replace(subject=self._subject(each, unit, site), passive=passive)
            elif dep in ("aux", "auxpass"):
                draft.heard.add(node)
                frame = frame._replace(passive=frame.passive or dep == "auxpass")
            elif dep in _IDLE_LABELS or _is_idle(each):
                continue
            elif (dep in _ADVERBS and not each.parts and not dated) or self._lacks_object(
                each, frame
            ):
                frame = self._adverb(each, unit, site, frame)
            elif (roles := self._roles(each, unit, site, frame)) is not None:
                filled = dep in ("xcomp", "ccomp") or any(e.value == frame.gap for e in roles)
                gap = None if filled else frame.gap
                frame = frame._replace(roles=(*frame.roles, *roles), gap=gap)
            else:
                rest.append(draft.unanalysed(node))
        return frame, rest

    def _lacks_object(self, unit: Unit, frame: Frame) -> bool:
        """Whether it is a preposition with nothing to govern, which makes it an adverb."""
        if unit.dep != "prep" or unit.dependents or unit.parts or unit.node.phrase:
            return False
        stranded = bool(frame.gap or frame.passive or self.draft.relatives)
        return not (stranded and unit.node.word.isalpha())

    def operator(self, node: Node, site: Site, frame: Frame) -> None:
        """The *shall* of a main clause is the sentence's force, and takes no scope."""
        assert node.operator is not None
        if node.word in ("shall", "sha") and frame.main and self.draft.force == "requirement":
            return
        self.draft.operator(node, site, node.operator, "not" if node.operator == "negation" else "")

    def value(self, unit: Unit, site: Site, frame: Frame) -> Term | Formula:
        """A noun phrase's term, or a clause's formula."""
        if unit.node.word in RECIPROCALS:
            return reciprocal(self.draft, unit.node, site, frame.subject)
        own = unit.node.word.endswith(("self", "selves")) and not unit.parts
        if own and isinstance(frame.subject, Term) and not _describes(unit.node):
            return frame.subject
        if unit.node.is_verb and (unit.dep != "pobj" or unit.dependents):
            doer = None if frame.passive or not isinstance(frame.subject, Term) else frame.subject
            return self._embedded(unit, site, Frame(doer))
        return self._nouns.term(unit, site)

    def _subject(self, subject: Unit, unit: Unit, site: Site) -> Term | Formula | None:
        node = subject.node
        if node.word == "it" and node not in self.draft.links:
            described = [unit.node, *unit.node.find("acomp", "attr")]
            later = [e for each in described for e in each.find("ccomp", "xcomp")]
            if later and (unit.node.lemma in IMPERSONAL or unit.find("auxpass")):
                return None
        if subject.dep == "csubj" and unit.node.lemma in ("take", "cost"):
            payers = [e for e in unit.node.find("dative", "dobj") if e.start > unit.node.start]
            if payers and payers[0].determiner is None and payers[0].phrase:  # "takes Ann a day to"
                payer = self._nouns.term(Unit(payers[0], "dative", [], payers[0].phrase), site)
                return self.value(subject, site, Frame(payer))
        return self.value(subject, site, Frame())

    def _embedded(self, unit: Unit, site: Site, frame: Frame) -> Formula:
        barrier: Barrier = "clause" if unit.node.find(*SUBJECTS) else "phrase"
        hole = self.draft.nested(site, barrier, lambda inner: self._clause(unit, inner, frame))
        asks = unit.dep != "advcl" and marker(unit) in _ASKING
        return Atom("whether", (hole,)) if asks else hole

    def _roles(self, each: Unit, unit: Unit, site: Site, frame: Frame) -> list[Role] | None:
        node, dep = each.node, each.dep
        if node.word.endswith(("self", "selves")) and dep in ("npadvmod", "appos"):
            return []
        if (bound := self._bound_variable(each, unit)) is not None:
            self._nouns.term(bound, site)
            return []
        has_object = (frame.passive and unit.node.tag in ("VBN", "VBD")) or any(
            role.name == "object" for role in frame.roles
        )
        if node.phrase and (dep in ("npadvmod", "advmod", "prep") or node.word.startswith("per ")):
            name = "per" if node.word.startswith("per ") else "at" if unit.node.is_verb else "by"
            return [Role(name, self._nouns.term(each, site))]
        if dep in ("prep", "agent") or (dep == "dative" and not node.phrase):
            return self.preposition(each, site, frame)
        if dep == "dobj" and frame.passive and unit.node.lemma in JUDGING:
            dep = "oprd"
        if dep in ("dobj", "dative", "pobj"):
            return [
                Role("to" if dep == "dative" else "object", self._object(each, unit, site, frame))
            ]
        if dep in ("ccomp", "xcomp", "pcomp"):
            bare = (
                not node.is_verb or node.tag in ("VBN", "VBG") or (has_object and node.tag == "VB")
            )
            own = Frame(
                self._controller(frame) if dep == "xcomp" or bare else None,
                passive=True,
            )
            own = own._replace(gap=frame.gap)
            infinitive = any(e.word == "to" for e in node.find("aux"))
            if employs := infinitive and self._employs(unit, frame):
                doer = frame.subject if isinstance(frame.subject, Term) else None
                own = own._replace(subject=None if frame.passive else doer)
            elif unit.node.lemma == "be" and dep == "xcomp":  # "the aim is to win"
                own = own._replace(subject=None)
            said = self._embedded(each, site, own)
            if employs and has_object and unit.node.lemma not in ("use", "need", "take", "have"):
                return [Role("in_order_to", said)]
            if _is_excessive(unit.node):
                return [Role("too_much_to", said)]
            if unit.node.is_verb and not has_object:
                return [Role("object", said)]
            return [Role("to" if dep == "xcomp" else "that" if node.is_verb else "as", said)]
        if dep in ("acomp", "attr", "oprd"):
            if constant(node) or (node.phrase and node.phrase.is_measure):
                return [Role("as", self._nouns.term(each, site))]
            own = Frame(self._controller(frame), passive=True)
            return [Role("as", self._embedded(each, site, own))]
        if dep in ("advcl", "acl", "relcl"):
            return [self._circumstance(each, site, frame)]
        return None

    def _bound_variable(self, each: Unit, unit: Unit) -> Unit | None:
        """In *for every lock there is a key*, *for* only brings in the quantifier."""
        bound = each.first("pobj")
        if each.node.word != "for" or each.node.start > unit.node.start or bound is None:
            return None
        used = unit.node.find("expl") or bound.node in self.draft.links.values()
        return bound if used and bound.node.is_universal and len(each.dependents) == 1 else None

    def _object(self, each: Unit, unit: Unit, site: Site, frame: Frame) -> Term | Formula:
        """To seek a certain pilot is a relation to a pilot; to seek any is to seek to have one."""
        draft, node = self.draft, each.node
        subject, span = frame.subject, (node.start, node.end)
        if unit.node.lemma not in SEEKING or not isinstance(subject, Term):
            return self.value(each, site, frame)
        if draft.setting.option("attitude", span) == "any":
            inner = draft.site(site, "closed")
            roles = Role("subject", subject), Role("object", self._nouns.term(each, inner))
            inner.formula = Predicate("have", "verb", roles)
            return inner.hole
        return self.value(each, site, frame)

    def _employs(self, unit: Unit, frame: Frame) -> bool:
        """Whether a verb acts on a thing that does not itself do what an infinitive says."""
        verb = unit.node
        if verb.lemma in CAUSING or (frame.passive and verb.lemma not in ("use", "need")):
            return False
        phrases = [each.phrase for each in verb.find("dobj", "nsubjpass")]
        if verb.lemma == "use":
            return bool(phrases)
        nouns = [each.nominals[-1].head if each and each.nominals else "" for each in phrases]
        return bool(nouns) and all(each and not is_person(each) for each in nouns)

    def _controller(self, frame: Frame) -> Term | None:
        """Who does what an infinitive says: the object if there is one, or else the subject."""
        objects = [value for name, value in frame.roles if name == "object"]
        return next((e for e in [*objects, frame.subject] if isinstance(e, Term)), None)

    def _circumstance(self, unit: Unit, site: Site, frame: Frame) -> Role:
        """A clause of purpose, time or manner."""
        word, node = marker(unit), unit.node
        infinitive = any(each.word == "to" for each in node.find("aux")) or word.endswith(" to")
        name = "in_order_to" if infinitive and word in _PURPOSES else word or "while"
        if name == "in_order_to" and node.parent and _is_excessive(node.parent):
            name = "too_much_to"
        subject = frame.subject if isinstance(frame.subject, Term) else None
        if node.tag == "VBN" and not node.find("aux"):
            subject = self._controller(frame)
        elif frame.passive and not node.find("auxpass") and (infinitive or word):
            subject = None
        self.draft.doubts["participle"] += name == "while"
        return Role(
            name.replace(" ", "_"), self._embedded(unit, site, Frame(subject, passive=True))
        )

    def preposition(self, unit: Unit, site: Site, frame: Frame, name: str = "") -> list[Role]:
        """Its role, and those of the prepositions that hang on it: *from A to B*."""
        draft, node = self.draft, unit.node
        draft.heard.add(node)
        words, values, roles = [name or node.word], list[Term | Formula](), list[Role]()
        has_object = bool(unit.find("pobj", "pcomp", "dobj"))
        for each in unit.dependents:
            word = each.node.word
            if each.node.operator and not each.dependents:
                self.operator(each.node, site, frame)
            elif not each.node.phrase and (each.node in draft.silent or word in IDLE):
                continue
            elif (
                each.dep in ("prep", "pcomp", "agent") and each.node.tag == "IN" and not each.parts
            ):
                inner = self.preposition(each, site, frame)
                if not values and (not has_object or each.dep == "pcomp"):
                    words.append("by" if each.dep == "agent" else inner[0].name)
                    values.append(inner.pop(0).value)
                roles += inner
            elif each.dep in ("pobj", "pcomp", "dobj", "advcl", "ccomp", "xcomp"):
                hinders = node.parent is not None and node.parent.lemma in HINDERING
                caused = node.word == "into" or (node.word == "from" and hinders)
                kept = Frame(self._controller(frame)) if caused else frame
                kept = Frame() if node.parent and node.parent.phrase else kept
                if node.parent and node.parent.tag == "JJ":  # "capable of flying"
                    kept = Frame(frame.subject)
                values.append(self.value(each, site, kept if each.node.is_verb else frame))
            elif each.dep == "npadvmod" and each.node.phrase:
                roles.append(Role("by", self._nouns.term(each, site)))
            elif each.dep in ("amod", "acomp") and not has_object:
                values.append(self._embedded(each, site, Frame(self._controller(frame))))
            elif each.dep == "advmod" and not each.dependents:
                words.insert(0 if each.node.start < node.start else len(words), word)
            else:
                values.append(draft.unanalysed(each.node))
        if not values:
            stranded = frame.subject if frame.passive else None  # "it is relied on"
            stranded = frame.gap or next(reversed(draft.relatives), stranded)
            values.append(stranded or draft.unanalysed(node))
        name = "subject" if unit.dep == "agent" and node.word == "by" else "_".join(words)
        return [*(Role(name.replace(",", "").replace(" ", "_"), e) for e in values), *roles]

    def _adverb(self, each: Unit, unit: Unit, site: Site, frame: Frame) -> Frame:
        draft, node = self.draft, each.node
        word, fronted = node.word, node.start < unit.node.start
        role = None
        if each.dep != "prt" and fronted and word in CONDITIONS and unit.dep == "advcl":
            return frame
        if (
            word in RELATIVE_ADVERBS
            and fronted
            and draft.relatives
            and unit.dep in ("relcl", "acl")
        ):
            role = Role(RELATIVE_ADVERBS[word], draft.relatives[-1])
        elif word in DISTANCES and (span := each.first("npadvmod")) and span.node.phrase:
            role, each = Role(word, self._nouns.term(span, site)), each.without(span)
        elif word in _EXTENTS and (how := each.first("advmod")) and how.node.word == "how":
            name = "object" if unit.node.lemma in ("take", "last") else "for"
            asked = self._bound(how.node, site, Quantifier("wh", "", TRUE, TRUE), _EXTENTS[word])
            role, each = Role(name, asked), each.without(how)
        elif word in ASKING_ADVERBS and fronted:
            name, kind = ASKING_ADVERBS[word] if unit.node.is_verb else ("by", "degree")
            role = Role(name, self._bound(node, site, Quantifier("wh", "", TRUE, TRUE), kind))
        elif word.split()[-1] in TIMES and not fronted:
            role = Role("at", self._times(each, unit, site))
            each = each.having(e for e in each.dependents if e.dep != "advmod")
        if node.phrase and (node.determiner == "bare" or word == "a lot"):  # "works full-time"
            draft.heard.add(node)
        words = [] if role or word in IDLE else [word.replace(" ", "_")]
        plain = [e for e in each.find("advmod", "amod", "det") if not e.dependents]
        plain = [e for e in plain if not e.node.operator and e.node.word not in ASKING_ADVERBS]
        degrees = (e.node for e in plain if e.node not in draft.silent)
        words[:0] = [e.word for e in degrees if e.word not in IDLE]
        if each.dependents:
            frame, rest = self.frame(each.without(*plain), site, frame)
            frame = frame._replace(roles=(*frame.roles, *(Role("with", e) for e in rest)))
        modifiers = (*frame.modifiers, "_".join(words)) if words else frame.modifiers
        return frame._replace(modifiers=modifiers, roles=(*frame.roles, *filter(None, [role])))

    def _times(self, each: Unit, unit: Unit, site: Site) -> Var:
        """*Twice* is two times. Where a modal allows, *only once* allows never too."""
        words = " ".join([*(e.node.word for e in each.find("advmod")), each.node.word]).split()
        counted = read_determiner(" ".join([*words[:-1], TIMES[words[-1]]]))
        name = counted.name if counted.number else "numeral"
        if words[0] == "only" and any(e.operator == "modal" for e in unit.node.children):
            name = "at_most"
        number = int(TIMES[words[-1]])
        return self._bound(each.node, site, Quantifier(name, "", TRUE, TRUE, number, True), "time")

    def _bound(self, node: Node, site: Site, quantifier: Quantifier, kind: str) -> Var:
        x = self.draft.fresh()
        quantifier = replace(quantifier, variable=x.name, restriction=noun(kind, x))
        self.draft.add(Binder(node=node, home=site, quantifier=quantifier))
        return x
