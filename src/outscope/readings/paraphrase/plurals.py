"""Counted and definite plurals, said as a formula takes them: together, one by one, or shared."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import permutations

from outscope.core.choices import Choice
from outscope.readings.formula import Formula, Not, Quantifier, walk
from outscope.readings.paraphrase.bearers import RANGING, Bearer, Order
from outscope.readings.paraphrase.draft import Draft
from outscope.readings.paraphrase.editing import Edits, extent
from outscope.readings.paraphrase.options import say_edit
from outscope.readings.paraphrase.rewrite import PLURAL_WORDS, is_movable, plain_statement
from outscope.readings.paraphrase.telling import is_predicate
from outscope.readings.solver.merging import verb_of
from outscope.readings.unscoped import UnscopedForm
from outscope.syntax.dictionary import is_person
from outscope.syntax.nodes import Node

__all__ = ["Taken", "plural_orders", "plural_rewrite", "plurals_taken", "say_plurals"]

_PLAIN = ("a", "numeral", "the")
_COUNTS = ("numeral", "exactly", "at_least", "at_most", "more_than", "fewer_than", "several")


@dataclass(frozen=True, eq=False)
class Taken:
    """A noun phrase, with its quantifier as it stands in one reading's formula."""

    bearer: Bearer
    quantifier: Quantifier
    cumulative: bool

    @property
    def is_definite(self) -> bool:
        return self.quantifier.determiner == "the"

    @property
    def is_group(self) -> bool:
        return self.bearer.is_many and self.quantifier.collective

    @property
    def is_each(self) -> bool:
        return self.bearer.is_many and not self.quantifier.collective

    def is_in(self, formula: Formula) -> bool:
        return any(each is self.quantifier for each in walk(formula))

    def is_over(self, other: Taken) -> bool:
        return other.is_in(self.quantifier.body)

    def shares(self, other: Taken) -> bool:
        """Whether the members of the two groups are matched up, as in a cumulative reading."""
        return self.cumulative and other.is_group and self.quantifier.body is other.quantifier

    def has(self, choice: Choice) -> bool:
        node = self.bearer.node
        return choice.kind == "plural" and node.start <= choice.start < node.end


def plurals_taken(form: UnscopedForm, found: Mapping[int, Bearer], formula: Formula) -> list[Taken]:
    """The plurals and indefinites that are set against each other, if a plural has a choice
    or is a counted group.
    """
    bound = {each.variable: each for each in walk(formula) if isinstance(each, Quantifier)}
    cumulative = {each.node for each in form.binders if each.cumulative}
    taken = [
        Taken(each, bound[each.quantifier.variable], each.node in cumulative)
        for _, each in sorted(found.items())
        if each.quantifier and each.quantifier.variable in bound and _takes_part(each)
    ]
    opposed = [a for a in taken if any(a.is_over(b) or b.is_over(a) for b in taken)]
    chosen = [each for each in taken if any(map(each.has, form.choices)) or each.bearer.is_group]
    if set(opposed).isdisjoint(chosen) or any(each.bearer.node.find("conj") for each in chosen):
        return []  # a list's choice is about its members, and not about its first noun
    return [each for each in taken if each in opposed or each in chosen]


def _takes_part(bearer: Bearer) -> bool:
    if bearer.negated or bearer.phrase.is_measure or is_predicate(bearer):
        return False
    verb = verb_of(bearer.node)
    is_subject = bearer.node.dep.startswith("nsubj") and not verb.find("attr")
    if not is_subject and not (_follows(bearer.node, verb) and bearer.node.start > verb.start):
        return False
    name = bearer.phrase.determiner.name
    if name == "the":
        return bearer.plural
    return bearer.sort in ("one", "several") and name in ("a", *_COUNTS)


def say_plurals(draft: Draft, taken: Collection[Taken], choices: Mapping[Choice, str]) -> None:
    """How each plural is taken. Any but a subject is taken one by one, unless that is in doubt."""
    shared = [(a, b) for a, b in permutations(taken, 2) if a.shares(b)]
    for a, b in shared:
        draft.note(f"{a.bearer.words} between them, and {b.bearer.words} in all")
    many = [each for each in taken if each.bearer.is_many and not any(each in e for e in shared)]
    named = {wide if wide.sort in RANGING else narrow for wide, narrow in plural_orders(taken)}
    for each in many:
        choice = next(filter(each.has, choices), None)
        option = "together" if each.is_group else "each"
        is_subject = each.bearer.node.dep.startswith("nsubj")
        if choice and (is_subject or len(many) == 1) and say_edit(draft, choice, option):
            continue
        if each.is_group:
            draft.note(f"taking {each.bearer.quoted} together, as one group")
        elif each.bearer in named:
            continue
        elif is_subject or (choice and choice.probabilities["each"] < 1):
            draft.note(f"taking {each.bearer.each('each')} separately")


def plural_orders(taken: Collection[Taken]) -> Iterator[Order]:
    """What varies with a plural's members, and what is the same for all of them."""
    for outer, inner in permutations(taken, 2):
        denials = (each for each in walk(outer.quantifier.body) if isinstance(each, Not))
        if outer.is_over(inner) and not any(map(inner.is_in, denials)):
            varies = outer.is_each and not inner.is_definite
            is_shared = inner.is_each and not outer.is_each and not outer.is_definite
            verbs = {verb_of(each.bearer.node, strict=True) for each in (outer, inner)}
            if varies or (is_shared and len(verbs) == 1):
                yield outer.bearer, inner.bearer


def plural_rewrite(
    form: UnscopedForm, found: Mapping[int, Bearer], taken: Collection[Taken]
) -> str | None:
    """For a plain statement about a subject and one other phrase; None for any other."""
    edits, own = plain_statement(form, ()), [each.bearer for each in taken]
    if edits is None or len(taken) != 2 or PLURAL_WORDS.search(edits.text):
        return None
    if any(each not in own and each.sort not in ("fixed", "the") for each in found.values()):
        return None
    subject, other = taken
    first, verb = subject.bearer.node, edits.verb
    if first not in verb.find("nsubj", "nsubjpass") or first.start != extent(verb)[0]:
        return None
    if verb.find("attr") or not _follows(other.bearer.node, verb) or not all(map(_is_plain, own)):
        return None
    said = _said(edits, subject, other)
    return f"{said[0].upper()}{said[1:]}."


def _follows(node: Node, verb: Node) -> bool:
    """Whether it is the verb's object, or that of one of its prepositions."""
    if node.dep == "pobj" and node.parent is not None:
        return node.parent.parent is verb and node.parent.word not in ("between", "among", "as")
    return node.parent is verb and node.dep in ("dobj", "dative")


def _is_plain(bearer: Bearer) -> bool:
    determiner = bearer.phrase.determiner
    if determiner.name not in _PLAIN or determiner.partitive or not bearer.phrase.head:
        return False
    if determiner.name == "the" and not bearer.words.startswith("the "):
        return False
    return is_movable(bearer) and not bearer.node.find("relcl", "acl", "conj", "appos")


def _said(edits: Edits, subject: Taken, other: Taken) -> str:
    """The subject's words are put before the rest of the clause, in which `other` is edited."""
    own, span, end = extent(subject.bearer.node), extent(other.bearer.node), extent(edits.verb)[1]
    who, what = edits.read(*own), edits.read(*span)
    if subject.shares(other) or other.shares(subject):
        return f"{edits.read(own[0], end)} between them"
    manner = " together" if subject.is_group else ""
    which = "who" if is_person(subject.bearer.head) else "that"
    there = f"there {'are' if subject.bearer.is_many else 'is'} {who} {which}"
    if other.is_each and other.is_over(subject) and not (subject.is_definite and subject.is_each):
        edits.put(*span, f"that {other.bearer.head}")
        doer = who if subject.is_definite else there
        lead = f"for each of {what}, {doer}{' each' if subject.is_each else manner}"
    elif subject.is_each:
        edits.make_singular()
        edits.put(*span, _for_each(subject, other, what, is_last=span[1] == end))
        lead = f"each of {who}"
    else:
        edits.put(*span, f"each of {what}" if other.is_each else _whole(other, what))
        lead = (there if other.is_each and not subject.is_definite else who) + manner
    return f"{lead} {edits.read(own[1], end)}"


def _whole(taken: Taken, words: str) -> str:
    if not taken.is_group:
        return words
    return f"the whole group of {words[4:]}" if taken.is_definite else f"a group of {words}"


def _for_each(subject: Taken, other: Taken, words: str, *, is_last: bool) -> str:
    """What each member of the subject acts on: the same for all, or not necessarily."""
    whole = _whole(other, words)
    if other.is_definite and other.is_each:
        return f"each of {words}"
    if other.is_over(subject):
        if other.is_each:
            return f"each of the same {words}"
        return f"the same {whole.split(' ', 1)[1].removeprefix('whole ')}"
    if other.is_definite:
        return whole
    same = "ones" if other.is_each else "group" if other.is_group else "one"
    aside = f"not necessarily the same {same}"
    return f"{whole}, {aside}" if is_last else f"{whole} ({aside})"
