"""Words that hang where they can have no role, put where the order of the words shows one."""

from __future__ import annotations

from itertools import pairwise

from outscope.syntax.nodes import SUBJECTS, Node

__all__ = ["place_strays"]

_NO_ROLE = ("punct", "dep", "det", "meta", "intj", "mark", "aux", "quantmod", "predet", "case")
_NOT_UNDER_NOUNS = ("dobj", "pobj", "attr", "dative", "oprd")
_ADVERBIAL = ("because", "since", "although", "though", "while", "whereas")
_MANNERS = ("order", "format", "form", "columns")


def place_strays(nodes: list[Node]) -> None:
    words = sorted((each for each in nodes if not each.is_punctuation), key=lambda e: e.start)
    for before, node in pairwise(words):
        if node.phrase and node.start - before.end < 2:
            _after(before, node)
    for node in nodes:
        if (host := node.parent) is None:
            continue
        if node.dep == "mark" and host.dep in SUBJECTS and host.phrase and host.parent:
            node.attach(host.parent, "mark")
        elif node.dep == "advcl" and host.phrase:
            _adverbial(node, host)
        elif node.dep == "relcl" and host.phrase:
            _agreeing(node, host)
        elif node.phrase and host.is_verb and host.dep in ("xcomp", "ccomp"):
            _argument(node, host)
        elif node.word == "than" and node.dep == "prep":
            _standard(node, words)
        elif node.word == "in" and node.dep == "prep" and host.dep in ("acl", "relcl"):
            _manner(node, host)
        if node.dep == "conj" and node.is_verb and host.is_verb:
            _fronted(node, host)


def _after(before: Node, node: Node) -> None:
    """A noun phrase with no role belongs to the word before it."""
    host = node.parent
    if host is None or node in before.ancestors():
        return
    stray = node.dep in _NO_ROLE or (bool(host.phrase) and node.dep in _NOT_UNDER_NOUNS)
    if before.dep == "prep" and not before.phrase and not before.find("pobj", "pcomp", "prep"):
        twice = node.dep in ("dobj", "nsubj") and len(host.find(node.dep)) > 1
        if stray or (twice and host.start < before.start) or (twice and node.dep == "nsubj"):
            node.attach(before, "pobj")
    elif stray and before.is_verb and before.lemma != "be" and not before.find("dobj"):
        node.attach(before, "dobj")
    elif stray and before.phrase:
        node.attach(before, "appos")


def _adverbial(clause: Node, host: Node) -> None:
    """A reason or a condition describes no noun."""
    verb = next((each for each in host.ancestors() if each.is_verb), None)
    listed = host.dep == "conj" or host.find("conj")  # "the fee, or nothing if it is waived"
    words = _ADVERBIAL if listed else (*_ADVERBIAL, "if", "unless")
    if verb and clause.find(*SUBJECTS) and any(e.word in words for e in clause.find("mark")):
        clause.attach(verb, "advcl")


def _agreeing(clause: Node, host: Node) -> None:
    """In *a box of tools that is heavy*, the box is."""
    pronouns = [e for e in clause.find("nsubj", "nsubjpass") if e.word in ("that", "which", "who")]
    finite = (clause.find("aux", "auxpass") or [clause])[0]
    plural = finite.tag == "VBP" or finite.word == "were"
    if not pronouns or not (plural or finite.tag == "VBZ" or finite.word == "was"):
        return
    if host.is_plural == plural or host.dep != "pobj" or host.find("conj"):
        return
    outer: Node | None = host
    while outer and outer.dep == "pobj" and outer.parent:
        outer = outer.parent.parent
        if outer and outer.determiner and outer.is_plural == plural:
            clause.attach(outer, "relcl")
            return


def _argument(node: Node, verb: Node) -> None:
    """What stands before an infinitive's *to* is its subject, unless it was asked about."""
    above, to = verb.parent, [each for each in verb.find("aux") if each.word == "to"]
    if above is None:
        return
    if node.dep == "dobj" and to and above.start < node.start < to[0].start:
        asked = node.phrase is not None and node.phrase.determiner.name in ("wh", "how_many")
        node.dep = "dobj" if asked or verb.find(*SUBJECTS) else "nsubj"
    elif node.start < above.start and verb.tag == "VBG" and above.lemma == "spend":
        node.attach(above, "dobj")


def _standard(than: Node, words: list[Node]) -> None:
    """*Than* goes with the comparative before it."""
    if than.parent is None or not than.parent.phrase or _compares(than.parent):
        return
    earlier = [each for each in words if each.start < than.start and _compares(each)]
    if earlier and earlier[-1].phrase:
        than.attach(earlier[-1], "prep")


def _compares(node: Node) -> bool:
    words = node.word.split()
    return any(each in ("more", "less") or each.endswith("er") for each in words[:-1] or words)


def _manner(link: Node, host: Node) -> None:
    """*List the jobs that failed in reverse order* says how to list them."""
    verb = host.ancestors()[-2]
    told = verb.lemma in ("list", "print", "display", "show", "output", "sort")
    if told and host.tag != "VBN" and any(e.word.endswith(_MANNERS) for e in link.find("pobj")):
        link.attach(verb, "prep")


def _fronted(second: Node, first: Node) -> None:
    """What stands between *and* and the second verb belongs to that verb."""
    joiners = [each for each in first.find("cc") if first.start < each.start < second.start]
    for each in first.find("advcl", "prep", "npadvmod") if joiners else ():
        if joiners[-1].end < each.extent()[0] < joiners[-1].end + 3 and each.start < second.start:
            each.attach(second, each.dep)
