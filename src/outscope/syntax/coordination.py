"""Coordination made explicit: how conjuncts are grouped, and which dependents they share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from outscope.core.determiners import Determiner
from outscope.syntax.conjuncts import OPENERS
from outscope.syntax.ellipsis import filled_in, ungapped
from outscope.syntax.nodes import SUBJECTS, Node
from outscope.syntax.phrases import Nominal, NounPhrase
from outscope.syntax.setting import Setting
from outscope.syntax.units import Unit

__all__ = ["units"]

_CONNECTIVES = {"or": "or", "and/or": "or", "and / or": "or", "/": "or", "nor": "nor"}
_CONNECTIVES |= {"but": "but", "yet": "but", "rather than": "not", "instead of": "not"}
_CONNECTIVES |= {"but rather": "but"}
_FINITE = ("MD", "VBZ", "VBD", "VBP", "TO")
_COMPLEMENTS = ("dobj", "ccomp", "xcomp")
_CONTROLLING = ("agree", "want", "try", "intend", "need", "plan", "fail", "refuse", "able", "wish")
_INTRANSITIVE = frozenset(
    """agree appear arise arrive be come complain cough cry dance die erupt exist exit fail fall go
    happen laugh leave lie listen live look occur rest retire rise sing sit sleep smile
    smoke stand stay swim talk travel wait wake walk work""".split()  # noqa: SIM905
)


class _Member(NamedTuple):
    unit: Unit
    joiner: Node | None
    openers: list[Node]
    pause: str
    """A comma or semicolon before it."""


def units(node: Node, text: str, setting: Setting) -> Unit:
    """The tree below a node. Where the sentence has no choice, the tree's attachment holds."""
    return _Builder(text, setting, [e for e in node.walk() if e.dep == "cc"]).unit(node)


class _Builder:
    def __init__(self, text: str, setting: Setting, joiners: list[Node]) -> None:
        self.text, self.setting, self.joiners = text, setting, joiners

    def unit(self, node: Node) -> Unit:
        chain = [node]
        for each in chain:
            chain += each.find("conj")
        if len(chain) == 1:
            return self._leaf(node, node.dep)
        chain.sort(key=lambda each: each.start)
        marks = [child for each in chain for child in each.children if child.dep != "conj"]
        marks.sort(key=lambda each: each.start)
        members = []
        for n, each in enumerate(chain):
            before = [m for m in marks if n and chain[n - 1].start < m.start < each.start]
            joiner = next((m for m in reversed(before) if m.dep == "cc"), None)
            start = each.extent()[0]
            if n and joiner is None:  # it may hang on a word inside the conjunct before
                joiner = next((m for m in self.joiners if 0 < start - m.end < 3), None)
            gap = self.text[: (joiner.start if joiner else start)].rstrip()[-1:]
            openers = [m for m in each.children if m.word in OPENERS and m.dep == "preconj"]
            members.append(
                _Member(self._leaf(each, node.dep), joiner, openers, gap * (gap in ",;"))
            )
        exclusive = chain[-1].word == "both" and bool(chain[-1].find("neg")) and len(chain) > 2
        found = self._group(members[:-1] if exclusive else members)
        found.connective = "xor" if exclusive and found.connective == "or" else found.connective
        return found

    def _leaf(self, node: Node, dep: str) -> Unit:
        dependents = []
        for child in node.children:
            if child.is_punctuation:
                dependents += [
                    self.unit(each) for each in child.children if not each.is_punctuation
                ]
            elif child.dep not in ("conj", "cc", "preconj", "case") or _stands_alone(child):
                dependents.append(self.unit(child))
        unit = Unit(node, dep, dependents, node.phrase)
        if node.is_verb:
            return ungapped(unit)
        return self._within_item(unit) if node.phrase and len(node.phrase.nominals) > 1 else unit

    def _group(self, members: Sequence[_Member]) -> Unit:
        if len(members) == 1:
            return members[0].unit
        kinds = _kinds(members)
        cuts = self._cuts(members, kinds)
        kind, openers = kinds[cuts[-1]], members[0].openers
        opener = openers[0] if openers and OPENERS[openers[0].word] == kind else None
        members = [members[0]._replace(openers=openers[bool(opener) :]), *members[1:]]
        spans = zip([0, *cuts], [*cuts, len(members)], strict=True)
        parts = [self._group(members[start:end]) for start, end in spans]
        parts = [parts[0], *(filled_in(part, before) for before, part in pairwise(parts))]
        for part in parts[1:]:
            part.denied = kind == "not"
        if kind == "nor" and opener is None and not members[0].unit.phrase:
            kind = "and"  # "It did not rain, nor did it snow"
            for part in parts[1:]:
                part.denied = True
        elif kind == "nor" and opener is None:
            kind = "or"
        connective = kind if kind in ("or", "nor") else "and"
        first = parts[0]
        unit = Unit(first.node, first.dep, [], None, parts, connective, members[cuts[-1]].joiner)
        unit.opener = opener
        elided = len(parts) > len({part.node for part in parts}) and not first.phrase
        if not elided:
            self._share_after(unit)
        if members[0].unit.phrase:
            self._share_determiner(unit)
        else:
            loose = kind == "but" or any(members[n].pause == ";" for n in cuts)
            self._share_before(unit, loose=loose)
            for last in parts[1:] if not elided else ():
                _share_object(unit, last)
        if not elided:
            _share_with_stranded(parts)
        return unit

    def _cuts(self, members: Sequence[_Member], kinds: list[str]) -> list[int]:
        """Where the outermost coordination divides."""
        cuts = list(range(1, len(members)))
        for n, member in enumerate(members):
            for opener in member.openers[: bool(n)]:  # "A and either B or C"
                closing = [m for m in cuts if m > n and kinds[m] == OPENERS[opener.word]]
                cuts = [m for m in cuts if m <= n or m not in closing]
        cuts = [n for n in cuts if members[n].unit.find(*SUBJECTS)] or cuts
        cuts = [n for n in cuts if members[n].pause == ";"] or cuts
        if len({kinds[n] for n in cuts}) == 1:
            return cuts
        for opener in members[0].openers[:1]:
            if own := [n for n in cuts if kinds[n] == OPENERS[opener.word]]:
                return own
        last = max(at for at, n in enumerate(cuts) if kinds[n] != kinds[cuts[-1]]) + 1
        later = members[cuts[-1]]
        option = None
        for member in (members[n] for n in cuts[last:]):
            if member.joiner and not option:
                option = self.setting.option("grouping", (member.joiner.start, member.joiner.end))
        on_first = later.unit.node.parent is members[0].unit.node
        if option == "left" or (not option and (later.pause or on_first or kinds[-1] == "but")):
            return cuts[last:]
        return cuts[: min(at for at, n in enumerate(cuts) if kinds[n] != kinds[cuts[0]])]

    def _reach(self, modifier: Unit, *, before: bool) -> str | None:
        """The option at a modifier's edge. An anchor further in belongs to a list inside it."""
        if not self.setting.has("modifier"):
            return None
        start, _ = modifier.node.extent()
        nodes = list(modifier.node.walk())
        opening = next(each for each in nodes if each.start == start)
        if before:
            end = max((each.end for each in nodes if not each.is_punctuation), default=start)
            last = max(start, self.text.rfind(" ", start, end) + 1)
            if (reach := self.setting.option("modifier", (last, end))) or opening.phrase:
                return reach
        return self.setting.option("modifier", (start, opening.end))

    def _share_after(self, unit: Unit) -> None:
        """The modifiers that follow the last conjunct."""
        last, edge = unit.parts[-1], list(unit.leaves())[-1].node.start
        after = [(e, part) for part in unit.parts for e in part.dependents if e.node.start > edge]
        shared = False
        for each, part in sorted(after, key=lambda pair: pair[0].node.start):
            reach = None if each.dep in SUBJECTS else self._reach(each, before=False)
            shared = reach == "all" or (reach is None and (part is not last or shared))
            if shared and each.dep == "xcomp" and part is last:
                shared = all(other.node.lemma in _CONTROLLING for other in unit.parts[:-1])
            if shared and each.dep in ("dobj", "attr", "acomp"):  # no conjunct has two
                others = (p.without(each) for p in unit.parts if p is not last)
                shared = all(_lacks_object(other, last) for other in others)
            part.dependents.remove(each)
            (unit if shared else last).dependents.append(each)

    def _share_before(self, unit: Unit, *, loose: bool) -> None:
        """A verb's subject and auxiliaries, and what is fronted."""
        first, *rest = unit.parts
        own_subjects = any(part.find(*SUBJECTS) for part in rest)
        finite = any(map(_is_finite, rest))
        subject = first.first(*SUBJECTS)
        edge = (subject or first).node.start
        opened = unit.opener.start if unit.opener else len(self.text)
        for each in list(first.dependents):
            node = each.node
            if node.start > first.node.start or (node.start > opened and each is not subject):
                continue
            if each.dep in SUBJECTS:
                shared = not own_subjects
            elif each.dep == "mark" or node.tag in ("WRB", "WDT", "WP"):
                shared = not own_subjects or each.dep != "dobj"
            elif each.dep in ("aux", "auxpass") or node.operator:
                shared = (
                    not own_subjects
                    and not finite
                    and (first.node.is_verb or node.start < opened < len(self.text))
                )
                shared |= node.end + 1 == opened and not own_subjects  # "not both"
                shared &= not (node.operator == "negation" and (loose or _are_denied(rest)))
            elif unit.opener and edge < opened:  # it lies outside the list
                shared = True
            elif reach := self._reach(each, before=True):
                shared = reach == "all"
            else:
                fronted = node.start < edge and each.dep in ("advcl", "prep", "npadvmod")
                fronted &= first.node.is_verb or each.dep != "npadvmod"  # "2 feet tall and thin"
                rivals = (e.node.start < p.node.start for p in rest for e in p.find("advcl"))
                fronted &= not (own_subjects and any(rivals))
                shared = fronted and (not own_subjects or (each.dep == "advcl" and not loose))
            if shared:
                first.dependents.remove(each)
                unit.dependents.append(each)

    def _share_determiner(self, unit: Unit) -> None:
        """*No lease, deed or bill*, *the clerk's name and address*, *unread letters and cards*."""
        first, *rest = unit.parts
        bare = [part for part in rest if part.phrase and _is_bare(part.phrase)]
        bare = [part for part in bare if not part.find("poss")]
        if first.phrase is None or first.phrase.kind != "common" or not bare:
            return
        determiner, span = first.phrase.determiner, (first.node.start, first.node.end)
        choice = self.setting.within("modifier", span)
        reach = self.setting.take(choice) if choice else None
        in_determiner = choice is not None and choice.start < span[0] + determiner.length
        inherits = determiner.name in ("the", "every", "no", "wh") or (
            determiner.name == "a" and not any(part.node.is_plural for part in bare)
        )
        inherits = reach == "all" if in_determiner else inherits
        for part in bare:
            assert part.phrase is not None
            nominals = part.phrase.nominals
            if reach == "all" and not in_determiner and first.phrase.nominals:
                nominals = tuple(_like(first.phrase.nominals[0], each) for each in nominals)
            own = replace(determiner, length=0) if inherits else Determiner()
            part.phrase = replace(part.phrase, determiner=own, nominals=nominals)
        if inherits and len(bare) == len(rest) and determiner.name in ("every", "no"):
            unit.connective = "and"
        for owner in first.find("poss") if len(bare) == len(rest) else ():
            if self._reach(owner, before=True) != "near":
                first.dependents.remove(owner)
                unit.dependents.append(owner)

    def _within_item(self, unit: Unit) -> Unit:
        """Nouns under one determiner. *All files and folders* is one phrase, of either kind, but
        *a name and address* is two.
        """
        node, phrase = unit.node, unit.phrase
        assert phrase is not None
        first, *rest = phrase.nominals
        inner = node.start + phrase.determiner.length, node.end
        if (reach := self.setting.option("modifier", inner)) != "near":
            like = first if reach else replace(first, compound=())
            rest = [_like(like, each, names=phrase.plural) for each in rest]
        unit.phrase = phrase = replace(phrase, nominals=(first, *rest))
        after = [each for each in unit.dependents if each.node.start > node.start]
        near = [each for each in after if self._reach(each, before=False) == "near"]
        name = phrase.determiner.name
        whole = node.is_universal or name == "no" or (name == "the" and phrase.plural)
        if phrase.determiner.number or not (near or not (whole or phrase.either)):
            return unit
        parts = [Unit(node, unit.dep, [], replace(phrase, nominals=(e,))) for e in phrase.nominals]
        parts[-1].dependents = near
        connective = "or" if phrase.either and not whole else "and"
        return Unit(node, unit.dep, unit.without(*near).dependents, None, parts, connective, node)


def _stands_alone(node: Node) -> bool:
    """Whether a conjunction has words below it, which must not be lost with it."""
    return node.dep == "cc" and any(not each.is_punctuation for each in node.children)


def _kinds(members: Sequence[_Member]) -> list[str]:
    """The connective before each member. A comma stands for the next conjunction."""
    kinds, kind = [], "and"
    for member in reversed(members):
        if member.joiner is not None:
            kind = _CONNECTIVES.get(member.joiner.word, "and")
        kinds.append(kind if member.joiner or kind in ("or", "nor") else "and")
    return kinds[::-1]


def _is_finite(unit: Unit) -> bool:
    return (unit.first("aux", "auxpass") or unit).node.tag in _FINITE


def _are_denied(parts: Sequence[Unit]) -> bool:
    return any(part.denied or part.find("neg") for part in parts)


def _is_bare(phrase: NounPhrase) -> bool:
    return phrase.kind == "common" and phrase.determiner.name == "bare"


def _like(first: Nominal, other: Nominal, *, names: bool = False) -> Nominal:
    """A later conjunct with what describes the first."""
    if other.opaque:
        return other
    modifiers = other.modifiers or first.modifiers
    if other.noun == first.noun and len(other.modifiers) == 1:  # "empty red or blue boxes"
        modifiers = (*first.modifiers[:-1], *other.modifiers)
    compound = other.compound or first.compound
    own = other.names or (first.names if names else ())
    return Nominal("_".join([*compound, other.head]), modifiers, own, compound)


def _share_object(unit: Unit, last: Unit) -> None:
    """*Find and delete the logs*, *to and from the port*: `last` has the object."""
    place = unit.parts.index(last)
    earlier = unit.parts[:place]
    objects = last.find(*_COMPLEMENTS, "pobj", "agent")
    if not objects or last.find(*SUBJECTS):
        return
    if objects[0].dep == "xcomp" and not any(e.node.lemma in _CONTROLLING for e in earlier[-1:]):
        return
    start = objects[0].node.start
    set_off = any(e.word == "," and last.node.start < e.start < start for e in last.node.children)
    lacking = list(takewhile(lambda part: _lacks_object(part, last), reversed(earlier)))
    if not lacking or (last.find("aux") and not set_off):
        return
    shared = [each for each in last.dependents if each.node.start >= start and each.dep != "prt"]
    last.dependents = last.without(*shared).dependents
    if len(lacking) == len(unit.parts) - 1:
        unit.dependents += shared
        return
    parts = unit.parts[place - len(lacking) : place + 1]
    connective = "and" if unit.connective == "and" else "or"
    together = Unit(parts[0].node, unit.dep, shared, None, parts, connective)
    unit.parts[place - len(lacking) : place + 1] = [together]


def _share_with_stranded(parts: Sequence[Unit]) -> None:
    """In *equal to or better than five*, the first preposition has the last one's object."""
    links = [*parts[-1].find("prep", "agent"), parts[-1]]
    objects = [each for link in links for each in link.find("pobj", "dobj") if each.node.phrase]
    for part in parts[:-1] if objects else ():
        edge = part
        while later := [each for each in edge.dependents if each.node.start > edge.node.start]:
            edge = max(later, key=lambda each: each.node.start)
        relative = any(each.dep == "relcl" for each in edge.node.ancestors())
        if edge is not part and edge.dep == "prep" and not edge.phrase and not relative:
            shared = objects[0].having(objects[0].dependents)
            shared.dep = "pobj"
            edge.dependents.append(shared)


def _lacks_object(part: Unit, last: Unit) -> bool:
    if part.node.tag == "RB" and part.node.word not in ("before", "above", "below", "inside"):
        return False
    if part.parts or part.node.lemma in _INTRANSITIVE or part.node.is_verb != last.node.is_verb:
        return False
    return not any(e.node.start > part.node.start and e.dep != "prt" for e in part.dependents)
