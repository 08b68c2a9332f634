"""Shapes that no English sentence has, and what a parser that gives them has most likely seen."""

from __future__ import annotations

from outscope.syntax.nodes import SUBJECTS, Node

__all__ = ["OPENERS", "following", "repair"]

OPENERS = {"either": "or", "neither": "nor", "both": "and"}
_COMPLEMENTS = ("attr", "acomp")


def repair(nodes: list[Node]) -> None:
    for node in nodes:
        host = node.parent
        if host is None:
            continue
        if node.word in (*OPENERS, "all", "each") and not node.children:
            _floating(node, host)
        if node.tag == "RP" and node.dep == "advmod" and host.is_verb and host.lemma != "be":
            node.dep = "prt"
        if node.dep in ("conj", "prt") and node.find("pobj") and node.start == host.end + 1:
            node.dep = "prep"
        if node.dep == "conj" and node.tag == "JJ" and host.dep == "pobj" and not node.phrase:
            _second_predicate(node, host)
        if node.dep == "conj" and host.parent and host.start < host.parent.start < node.start:
            _crossing_conjunct(node, host.parent)
        if node.dep == "prep" and node.tag == "IN" and not node.find("pobj", "pcomp", "prep"):
            _object_of_preposition(node)
        if node.lemma == "be" and node.dep not in ("aux", "auxpass"):
            _copula(node)
        denies = node.dep == "neg" and host.phrase and host.start < node.start
        if denies and (described := following(node, "prep", "acl", "amod")):
            node.attach(described, "neg")
        if node.dep == "cc" and not host.find("conj") and host.dep != "conj":
            _unjoined(node, host)
        if node.dep == "preconj" and host.dep in _COMPLEMENTS and not host.find("conj"):
            _closing_conjunct(node, host)


def following(node: Node, *deps: str) -> Node | None:
    """Its sister with one of these labels, if that starts right after it."""
    sisters = node.parent.find(*deps) if node.parent else []
    return next((each for each in sisters if 0 < each.extent()[0] - node.end < 3), None)


def _floating(node: Node, verb: Node) -> None:
    """The *both* of *they are both late* is no noun phrase; that of *not both* opens a list."""
    earlier = [each for each in verb.find(*SUBJECTS) if each.start < node.start]
    if verb.is_verb and earlier and node.dep in ("dep", "nsubj", "nsubjpass", "appos"):
        denied = any(each.end + 1 == node.start for each in verb.find("neg"))
        opens = denied and node.start < verb.start and verb.find("conj")
        node.dep, node.phrase = "preconj" if opens else "advmod", None


def _second_predicate(adjective: Node, noun: Node) -> None:
    """In *is fond of cats and shy*, nobody is fond of shy."""
    first = noun.parent.parent if noun.parent else None
    if first and noun.phrase and (first.dep in _COMPLEMENTS or first.find("auxpass")):
        for each in noun.find("cc")[-1:]:
            each.attach(first, "cc")
        adjective.attach(first, "conj")


def _crossing_conjunct(node: Node, verb: Node) -> None:
    """What follows a verb is no conjunct of what comes before that verb."""
    before = [e for e in verb.find("dobj", *_COMPLEMENTS) if verb.start < e.start < node.start]
    if verb.is_verb and (node.is_verb or before):
        node.attach(verb if node.is_verb else before[-1], "conj")


def _object_of_preposition(node: Node) -> None:
    """The noun phrase right after a preposition is its object."""
    own = (each for each in node.children if each.start == node.end + 1)
    governed = next(own, None) or following(node, "pobj", "oprd", "dep")
    if governed and governed.phrase and governed.dep != "conj":
        governed.attach(node, "pobj")


def _copula(verb: Node) -> None:
    """It has a subject before it and a complement after it, and it has no object."""
    sides = [each for each in verb.find("attr") if each.phrase]
    if sides[1:] and sides[0].start < verb.start and not verb.find(*SUBJECTS):
        sides[0].dep = "attr" if sides[0].tag.startswith("W") else "nsubj"
    elif sides and not verb.find(*SUBJECTS) and verb.children[0].word in ("here", "there"):
        sides[0].dep = "nsubj"
    for clause in verb.find("ccomp") if verb.find("expl") and not sides else ():
        for subject in clause.find("nsubj", "nsubjpass")[:1]:  # "there are men digging"
            subject.attach(verb, "attr")
            clause.attach(subject, "acl")
    ends = all(e.start < verb.start or e.dep == "neg" for e in verb.children)
    if ends and (said := following(verb, "acl", "amod", "pcomp", "relcl")):
        said.attach(verb, "acomp")
    links = (link for each in verb.find("acomp") for link in each.find("prep"))
    if stranded := next((each for each in links if not each.children), None):
        for each in verb.find("dobj")[:1]:
            each.attach(stranded, "pobj")


def _unjoined(conjunction: Node, host: Node) -> None:
    """In *is a gift or on loan*, what follows the conjunction is a conjunct."""
    other = following(conjunction, "prep", "acl", "acomp")
    firsts = [host] if host.dep in _COMPLEMENTS else host.find(*_COMPLEMENTS)
    if other and firsts and firsts[0].start < conjunction.start:
        conjunction.attach(firsts[0], "cc")
        other.attach(firsts[0], "conj")


def _closing_conjunct(opener: Node, first: Node) -> None:
    """In *is either a man who sings or is mute*, the list does not lie in the relative clause."""
    for clause in first.find("relcl"):
        joiners = [each for each in clause.walk() if each.word == OPENERS.get(opener.word)]
        others = [each for each in clause.find("conj") if each.start > clause.start]
        if len(joiners) == 1 and others and joiners[0].start < others[-1].start:
            joiners[0].attach(first, "cc")
            others[-1].attach(first, "conj")
            return
    verb = first.parent  # "is neither rich nor does she care"
    if verb and opener.word == "neither" and any(each.word == "nor" for each in verb.find("cc")):
        opener.attach(verb, "preconj")
