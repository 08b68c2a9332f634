"""Shapes that no English sentence has, and what a parser that gives them has most likely seen."""

from __future__ import annotations

from outscope.syntax.conjuncts import OPENERS, join
from outscope.syntax.nodes import COMPLEMENTS, SUBJECTS, Node

__all__ = ["following", "repair"]

_PARTICLES = ("on", "out", "up", "off")
_NO_PARTICLES = ("to", "from", "with", "at", "for", "of", "into")
_PREDICATIVE = ("attr", "acomp", "acl", "amod", "pcomp", "relcl", "advcl", "punct", "oprd")


def repair(nodes: list[Node]) -> None:
    for node in nodes:
        host = node.parent
        if host is None:
            continue
        if node.word in (*OPENERS, "all", "each") and not node.children:
            _floating(node, host)
        particle = node.word in _PARTICLES and node.start == host.end + 1 and not node.children
        particle |= node.tag == "RP"
        if particle and node.dep == "advmod" and host.is_verb and host.lemma != "be":
            node.dep = "prt"
        if node.lemma == "have" and node.dep.startswith("aux") and host.tag == "VBN":
            _perfect(node, host)
        if node.dep in ("conj", "prt") and node.find("pobj") and node.start == host.end + 1:
            node.dep = "prep"
        if node.operator == "negation" and host.operator and host.parent and node.dep != "conj":
            node.attach(host.parent, node.dep)  # "not always"
        if node.dep == "prep" and node.tag == "IN" and not node.find("pobj", "pcomp", "prep"):
            _object_of_preposition(node)
        if node.lemma == "be" and node.dep not in ("aux", "auxpass"):
            _copula(node)
        denies = node.dep == "neg" and host.phrase and host.start < node.start
        if denies and (described := following(node, "prep", "acl", "amod", "appos")):
            node.attach(described, "neg")
    join(nodes)


def following(node: Node, *deps: str) -> Node | None:
    """Its sister with one of these labels, if that starts right after it."""
    sisters = node.parent.find(*deps) if node.parent else []
    return next((each for each in sisters if 0 < each.extent()[0] - node.end < 3), None)


def _perfect(have: Node, verb: Node) -> None:
    """*Has* alone makes no passive."""
    have.dep = "aux"
    if not verb.find("auxpass") and not any(each.lemma == "be" for each in verb.children):
        for subject in verb.find("nsubjpass"):
            subject.dep = "nsubj"


def _floating(node: Node, verb: Node) -> None:
    """The *both* of *they are both late* is no noun phrase; that of *not both* opens a list."""
    earlier = [each for each in verb.find(*SUBJECTS) if each.start < node.start]
    if verb.is_verb and earlier and node.dep in ("dep", "nsubj", "nsubjpass", "appos", "advmod"):
        denied = any(each.end + 1 == node.start for each in verb.find("neg"))
        opens = denied and node.start < verb.start and verb.find("conj")
        node.dep, node.phrase = "preconj" if opens else "advmod", None


def _object_of_preposition(node: Node) -> None:
    """The noun phrase right after a preposition is its object, as is a *whether* there."""
    own = (each for each in node.children if each.start == node.end + 1)
    governed = next(own, None) or following(node, "pobj", "oprd", "dep")
    if governed is None and node.word in _NO_PARTICLES:
        governed = following(node, "dobj")
    if governed and governed.phrase and governed.dep != "conj":
        governed.attach(node, "pobj")
    elif (asked := following(node, "ccomp")) and any(e.word == "whether" for e in asked.children):
        asked.attach(node, "pcomp")


def _copula(verb: Node) -> None:
    """It has a subject before it and a complement after it, and it has no object."""
    sides = [each for each in verb.find("attr") if each.phrase]
    if sides[1:] and sides[0].start < verb.start and not verb.find(*SUBJECTS):
        sides[0].dep = "attr" if sides[0].tag.startswith("W") else "nsubj"
    elif sides and not verb.find(*SUBJECTS) and sides[0].determiner == "how_many":
        sides[0].dep = "nsubj" if verb.find("prep") else "attr"  # "how many are in the box"
    elif sides and not verb.find(*SUBJECTS) and verb.children[0].word in ("here", "there"):
        sides[0].dep = "nsubj"
    for clause in verb.find("ccomp") if verb.find("expl") and not sides else ():
        for subject in clause.find("nsubj", "nsubjpass")[:1]:  # "there are men digging"
            subject.attach(verb, "attr")
            clause.attach(subject, "acl")
    _complement_of_copula(verb)
    if not verb.find(*SUBJECTS) and verb.tag in ("VBZ", "VBP", "VBD") and verb.dep == "ROOT":
        _subject_of_copula(verb)
    links = (link for each in verb.find("acomp") for link in each.find("prep"))
    if stranded := next((each for each in links if not each.children), None):
        for each in verb.find("dobj")[:1]:
            each.attach(stranded, "pobj")


def _complement_of_copula(verb: Node) -> None:
    """If nothing after it hangs on it, what comes next is its complement."""
    later = [each for each in verb.children if each.start > verb.start and not each.is_punctuation]
    if any(each.dep != "neg" and each.dep != "punct" for each in later) or verb.find("expl"):
        return
    last = next((each for each in reversed(later) if each.dep == "neg"), verb)
    said = min(
        (each for each in verb.ancestors()[-1].walk() if 0 < each.extent()[0] - last.end < 3),
        key=lambda each: len(each.ancestors()),
        default=None,
    )
    if said is None or said.is_punctuation:
        return
    if said.dep == "prep" and said.start == last.end + 1 and verb.find("mark"):
        said.attach(verb, "prep")
    if said.dep not in _PREDICATIVE:
        return
    finite = said.tag in ("VBZ", "VBP") or said.find("mark", "aux")
    if not finite and all(each.start < verb.start for each in said.find(*SUBJECTS)):
        said.attach(verb, "attr" if said.phrase else "acomp")


def _subject_of_copula(verb: Node) -> None:
    """It may have been hung on the complement, or taken for one."""
    complements = [each for each in verb.find(*COMPLEMENTS) if each.start > verb.start]
    for holder in [*complements, verb] if complements else ():
        for each in holder.find(*SUBJECTS, "attr", "nmod"):
            if each.phrase and each.start < verb.start and not each.tag.startswith("W"):
                each.attach(verb, "nsubj")
                return
