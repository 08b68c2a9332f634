"""The rules for noun phrases: as arguments, which give a term, and as predicates."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from outscope.core.determiners import Determiner
from outscope.readings.formula import (
    TRUE,
    Atom,
    Const,
    Equals,
    Formula,
    Not,
    Or,
    Quantifier,
    Term,
    Var,
    conjoin,
)
from outscope.readings.solver.filling import connect
from outscope.readings.solver.sites import Binder, Listing, Scoper, Site
from outscope.readings.unscoped.draft import Draft, Frame
from outscope.readings.unscoped.lexicon import (
    EXAMPLES,
    IDLE,
    KINDS,
    OCCASIONS,
)
from outscope.readings.unscoped.nominals import (
    adjective,
    bounds,
    constant,
    describe,
    noun,
)
from outscope.readings.unscoped.plurals import (
    is_union,
)
from outscope.readings.unscoped.portions import portion
from outscope.readings.unscoped.quantifiers import quantifier_of
from outscope.readings.unscoped.references import given, holder_of, is_given, part_of, referent
from outscope.syntax.attachments import EXCEPTING
from outscope.syntax.nodes import Node
from outscope.syntax.phrases import PRONOUNS, NounPhrase, describes
from outscope.syntax.units import Unit

__all__ = ["Nouns"]

_DESCRIBING = ("a", "bare", "some")
_CLAUSES = ("relcl", "acl", "advcl", "ccomp", "xcomp")


class Nouns:
    """`predicate` composes what a clause, adjective or preposition says of a frame's subject."""

    def __init__(self, draft: Draft, predicate: Callable[[Unit, Site, Frame], Formula]) -> None:
        self.draft, self._predicate = draft, predicate

    def term(self, unit: Unit, site: Site, determiner: Determiner | None = None) -> Term:
        """What a phrase stands for. Its quantifier gets its home at `site`."""
        draft, node = self.draft, unit.node
        draft.heard.add(node)
        if node in draft.focused:
            return self._only(unit, site)
        if unit.parts:
            return self._list(unit, site, determiner)
        if unit.phrase and unit.phrase.factor:
            return self._multiple(unit, unit.phrase, site)
        denials = [draft.operator(each.node, site, "negation") for each in _denials(unit)]
        unit = unit.without(*_denials(unit)) if denials else unit
        copy = draft.binder_of(draft.terms.get(node))
        copied = copy is not None and copy.node is node and copy.sort == "fixed"
        copied = copied and unit.phrase is node.phrase and _is_closed(draft, node)
        term = draft.terms[node] if copied else given(self.draft, unit)
        if term is None:
            binder = self._binder(unit, site, determiner)
            binder.negated |= bool(denials)
            draft.musts += [(each, binder) for each in denials]
            return Var(binder.quantifier.variable)
        draft.terms[node] = term
        if unit.dependents and not copied:
            aside = draft.add(Binder(node=node, home=site, quantifier=_open("name", Var(""))))
            said = self._dependents(unit, term, aside)
            aside.quantifier = replace(aside.quantifier, restriction=said)
        return term

    def predicative(self, unit: Unit, subject: Term, site: Site, *, kind: bool = False) -> Formula:
        """That the subject is this. With `kind`, it is one of them, however they are listed."""
        draft, node, phrase = self.draft, unit.node, unit.phrase
        draft.heard.add(node)
        if unit.parts:
            conjuncts = unit.conjuncts()
            binder = draft.binder_of(subject)  # "the twins are Ann and Bob"
            singles = (e.node for e in conjuncts if not e.node.is_plural)
            named = any(constant(each) or each.determiner == "the" for each in singles)
            named &= unit.connective == "and"
            kind |= named and binder is not None and binder.quantifier.plural
            parts: list[Formula] = [
                self._one_of(conjuncts[n], subject, draft.site(site, "phrase"), kind=kind)
                for n in draft.branches(len(conjuncts))
            ]
            return connect("or" if kind else draft.connective(unit, site), parts)
        if phrase is None:
            return self._predicate(unit, site, Frame(subject, passive=True))
        name = phrase.determiner.name
        counts = phrase.nominals or phrase.determiner.partitive or unit.dependents
        if phrase.determiner.number is not None and name != "numeral" and not counts:
            return conjoin(*bounds(phrase.determiner, subject))
        if name == "bare" and describes(node.text, node.tag, node.first_conjunct.dep):
            return conjoin(adjective(node.word, subject), self._dependents(unit, subject, site))
        is_kind = name in _DESCRIBING or (name, phrase.determiner.number) == ("numeral", 1)
        is_kind |= name == "every" and kind
        is_kind |= phrase.plural and (name == "the" or (kind and name == "numeral"))
        is_kind &= phrase.plural or not unit.find("poss")
        if not is_kind or phrase.is_measure or phrase.factor or is_given(self.draft, unit):
            return Equals(subject, self.term(unit, site))
        for each in _denials(unit):
            draft.operator(each.node, site, "negation")
        draft.terms[node] = subject
        return self._restriction(unit.without(*_denials(unit)), subject, site)

    def _one_of(self, unit: Unit, subject: Term, site: Site, *, kind: bool) -> Formula:
        if unit.denied:
            self.draft.operator(unit.node, site, "negation", "not").item = None
        site.formula = self.predicative(unit, subject, site, kind=kind)
        return site.hole

    def _multiple(self, unit: Unit, phrase: NounPhrase, site: Site) -> Term:
        """*Twice the price* is the price times two, and *half of the cake* is a part of it."""
        draft, x, whole = self.draft, self.draft.fresh(), unit.without()
        whole.phrase = replace(phrase, factor=None)
        binder = draft.add(Binder(node=unit.node, home=site, quantifier=_open("a", x)))
        words, binder.item = phrase.factor or "", None
        multiplied = words.replace(".", "").isdigit()
        name, factor = ("times", Const(words, "number")) if multiplied else ("part", Const(words))
        said = draft.nested(
            binder, "none", lambda at: Atom(name, (x, self.term(whole, at), factor))
        )
        binder.quantifier = replace(binder.quantifier, restriction=said)
        return x

    def _only(self, unit: Unit, site: Site) -> Term:
        """Of a name, *only* also says that it does; of a kind, it does not say that any does."""
        draft, node = self.draft, unit.node
        draft.focused.remove(node)
        named = all(constant(each.node) for each in unit.leaves())
        plain = draft.force == "statement" and not any(each.operator for each in draft.nodes)
        x = draft.fresh(None if unit.parts or node.determiner == "the" else node)
        name = "all_and_only" if named and plain else "only"
        binder = draft.add(Binder(node=node, home=site, quantifier=_open(name, x)))
        said = draft.nested(binder, "none", lambda at: self.predicative(unit, x, at, kind=True))
        binder.quantifier = replace(binder.quantifier, restriction=said, plural=node.is_plural)
        draft.focused.add(node)
        return x

    def _list(self, unit: Unit, site: Site, determiner: Determiner | None) -> Term:
        draft, conjuncts = self.draft, unit.conjuncts()
        x, connective = draft.fresh(), draft.connective(unit, site)
        node = unit.opener if unit.opener and unit.opener.item else unit.node
        listing = draft.add(
            Listing(node=node, home=site, connective=connective, variables=[x.name])
        )
        listing.item = listing.item if node is unit.opener else None
        denier = draft.denier(site, unit.node.start)
        if denier and denier.home is site and (connective != "and" or unit.connective != "and"):
            draft.musts.append((denier, listing))
        if connective == "and":
            option = draft.setting.option("plural", (unit.node.extent()[0], unit.node.end))
            between = unit.node.parent is not None and unit.node.parent.word in ("between", "among")
            marked = all(each.node.has_mark("COLL") and not each.node.is_many for each in conjuncts)
            listing.together = option == "together" if option else between or marked
        for n in draft.branches(len(conjuncts)):
            member = draft.site(listing, "phrase")
            if conjuncts[n].denied:
                draft.operator(conjuncts[n].node, member, "negation", "not").item = None
            listing.members.append((member, [self.term(conjuncts[n], member, determiner)]))
        inner = [each for each in draft.scopers if each.home.parent is listing]
        free = [each for each in inner if isinstance(each, Binder) and each.implicit]
        if connective == "and" and not listing.together and is_union(unit.node, site):
            whole = site.parent.node if isinstance(site.parent, Binder) else node
            risen = (e for e in inner if e.sort != "fixed" and e.item)  # the list rises with it
            outside = any(draft.outscopes(each.node, whole) for each in risen)
            listing.connective = "and" if outside or any(e.sort == "every" for e in inner) else "or"
        if connective == "or" and len(free) == len(conjuncts):  # "any lease or deed"
            listing.connective = "and"
        listing.together &= all(each.sort in ("fixed", "some", "every") for each in inner)
        draft.lists |= {each.node: listing for each in unit.leaves()}
        return x

    def _binder(self, unit: Unit, site: Site, determiner: Determiner | None) -> Binder:
        draft, node = self.draft, unit.node
        draft.terms[node] = x = draft.fresh(node)
        binder = draft.add(Binder(node=node, home=site, quantifier=_open("a", x)))
        if unit.phrase is None:
            draft.doubts["verb as noun"] += 1
            said: Formula = draft.nested(binder, "clause", lambda at: self._as_noun(unit, x, at))
            binder.quantifier = Quantifier("some", x.name, said, TRUE)
            return binder
        binder.quantifier = quantifier_of(draft, unit, binder, determiner or unit.phrase.determiner)
        exceptions = [e for e in unit.dependents if e.node.word in EXCEPTING and e.find("pobj")]
        examples = [e for e in unit.dependents if e.node.word in EXAMPLES and e.find("pobj")]
        examples = examples if binder.sort in ("every", "negative") else []
        said = self._restriction(unit.without(*exceptions, *examples), x, binder)
        if examples:
            said = Or((said, self._among(examples, x, binder)))
        if exceptions:
            left = self._among(exceptions, x, binder)
            plain = draft.force == "statement" and not any(each.operator for each in draft.nodes)
            if plain and binder.quantifier.determiner in ("every", "no"):
                binder.exception = left
            else:
                said = conjoin(said, Not(left))
        binder.quantifier = replace(binder.quantifier, restriction=said)
        return binder

    def _as_noun(self, unit: Unit, x: Term, site: Site) -> Formula:
        """A word in a noun's place: *the elderly*, or a noun that the tree takes for a verb."""
        return conjoin(noun(unit.node.word, x), self._dependents(unit, x, site))

    def _among(self, prepositions: list[Unit], x: Term, holder: Site | Scoper) -> Formula:
        wholes = [each for preposition in prepositions for each in preposition.find("pobj")]
        sites = [(each, self.draft.site(holder, "phrase")) for each in wholes]
        return connect("or", [self._one_of(each, x, site, kind=True) for each, site in sites])

    def _restriction(self, unit: Unit, x: Term, holder: Site | Scoper) -> Formula:
        draft, node, phrase = self.draft, unit.node, unit.phrase
        assert phrase is not None
        parts = [describe(draft, node, phrase, x)]
        if found := portion(unit):
            site = draft.site(holder)
            kind = found.noun is None or found.noun in KINDS
            parts = [self._one_of(found.stuff, x, site, kind=kind), found.own(parts[0])]
            unit = unit.without(found.link)
        if owner := phrase.determiner.owner:
            parts.append(Atom("of", (x, referent(self.draft, node, PRONOUNS.get(owner, owner)))))
        if phrase.pronoun:
            parts.append(part_of(self.draft, node, phrase, x))
        wholes = [e for e in unit.find("prep") if e.node.word == "of" and e.find("pobj")]
        if wholes and not phrase.nominals and not phrase.pronoun:  # "two of Ann's hats"
            parts.append(self._among(wholes, x, holder))
            unit = unit.without(*wholes)
        return conjoin(*parts, self._dependents(unit, x, holder))

    def _dependents(self, unit: Unit, x: Term, holder: Site | Scoper) -> Formula:
        parts = []
        for each in sorted(unit.dependents, key=lambda each: each.node.start):
            node = each.node
            idle = node.word in IDLE or node.word.endswith(("self", "selves")) or node.tag == "LS"
            if (node in self.draft.silent and not node.phrase) or (idle and not each.dependents):
                continue
            site = self.draft.site(holder, "clause" if each.dep in _CLAUSES else "none")
            site.formula = self._dependent(each, x, site)
            parts.append(site.hole)
        return conjoin(*parts)

    def _dependent(self, unit: Unit, x: Term, site: Site) -> Formula:
        draft, node, dep = self.draft, unit.node, unit.dep
        if dep == "poss":
            return Atom("of", (x, self.term(unit, site)))
        if node.phrase is not None:
            return self._apposed(unit, x, site)
        if dep in _CLAUSES:
            return self._relative(unit, x, site)
        if dep in ("prep", "agent", "amod", "advmod", "appos", "nmod", "compound", "acomp"):
            return self._predicate(unit, site, Frame(x, passive=True))
        if dep == "det" and node.word in ("the", "a", "an") and not unit.dependents:
            return TRUE
        if dep == "nummod" and not unit.dependents and not unit.parts:
            return Atom("label", (x, Const(node.text)))
        return draft.unanalysed(node)

    def _apposed(self, unit: Unit, x: Term, site: Site) -> Formula:
        """A noun phrase that hangs on another."""
        draft, node = self.draft, unit.node
        if node.word.startswith("per ") or unit.dep == "npadvmod":
            return Atom("per" if node.word.startswith("per ") else "at", (x, self.term(unit, site)))
        if unit.dep not in ("appos", "compound", "nmod", "nummod", "amod"):
            return draft.unanalysed(node)
        draft.doubts["apposition"] += 1
        host = node.parent
        if unit.connective == "and" and host and host.determiner in ("some", "bare", "numeral"):
            singles = all(e.node.determiner == "a" for e in unit.leaves())
            if singles and not host.is_plural:  # "some food: a bun and a pear"
                return Atom("include", (x, self.term(unit, site)))
        if unit.parts or constant(node) is None:
            return self.predicative(unit, x, site, kind=True)
        name = self.term(unit, site)
        person = node.text.istitle() and draft.sentence.text[: node.start].endswith(", ")
        person &= isinstance(x, Var)  # and not "Paris, France"
        return Equals(x, name) if person or isinstance(name, Var) else Atom("label", (x, name))

    def _relative(self, unit: Unit, x: Term, site: Site) -> Formula:
        """With no relative pronoun, the noun is the missing subject, or else the missing object."""
        draft, node = self.draft, unit.node
        subject, marks = unit.first("nsubj", "nsubjpass", "expl"), unit.find("mark")
        conjunction = marks[0].node.word if marks else None
        active = any(e.word == "to" for e in node.find("aux")) and not node.find("auxpass")
        complete = bool(node.find("dobj", "ccomp")) or unit.dep != "relcl"
        host = node.parent.phrase if node.parent else None
        if occasion := bool(host and host.nominals and host.nominals[-1].head in OCCASIONS):
            complete |= all(each.children for each in node.find("prep"))
        doer = holder_of(self.draft, node.parent) if active and not subject else None
        doer = doer if occasion or not complete or (host and host.is_measure) else None
        whole = bool(subject and node.find("dobj", "nsubjpass", "acomp", "attr"))
        whole &= conjunction == "that" and not node.find("xcomp", "ccomp")
        whole &= all(each.children for each in node.walk() if each.dep == "prep")
        whole &= not any(_is_relative(each) for each in node.children if each.start < node.start)
        stated = conjunction not in (None, "such that") and (unit.dep != "relcl" or whole)
        if (active and complete) or stated:
            # "the right to vote", "the claim that it works"
            said = draft.nested(site, "clause", self._clause(unit, Frame(doer)))
            return Atom("to" if active else (conjunction or "").replace(" ", "_"), (x, said))
        fronted = (each for each in node.walk() if each.start < node.start)
        if conjunction == "such that" or any(map(_is_relative, fronted)):
            frame = Frame()
        else:
            frame = Frame(doer, gap=x) if subject or active else Frame(x, passive=True)
        draft.relatives.append(x)
        formula = self._predicate(unit, site, frame)
        draft.relatives.pop()
        return formula

    def _clause(self, unit: Unit, frame: Frame) -> Callable[[Site], Formula]:
        return lambda site: self._predicate(unit, site, frame)


def _open(determiner: str, x: Var) -> Quantifier:
    return Quantifier(determiner, x.name, TRUE, TRUE)


def _denials(unit: Unit) -> list[Unit]:
    return [e for e in unit.dependents if e.node.word == "not" and e.node.start < unit.node.start]


def _is_relative(node: Node) -> bool:
    words = node.word.split()
    return node.tag.startswith("W") or words[0] == "whose" or words[-1] in ("which", "whom")


def _is_closed(draft: Draft, node: Node) -> bool:
    """Whether nothing in a phrase varies, or points outside it."""
    if node.dep == "conj" or node.find("conj"):
        return False
    return all(e not in draft.links and not e.is_many and not e.operator for e in node.walk())
