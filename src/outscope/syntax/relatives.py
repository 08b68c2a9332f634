"""Relative clauses and questions: what each describes, and where its fronted word belongs."""

from __future__ import annotations

from outscope.syntax.nodes import SUBJECTS, Node

__all__ = ["mend_relatives"]

_CIRCUMSTANCES = {"way": "whereby", "reason": "why"} | dict.fromkeys(
    ["time", "moment", "minute", "hour", "day", "date", "week", "month", "year", "period"], "when"
)
_TRANSPARENT = ("need", "want", "have", "plan", "intend", "wish", "like", "try", "decide", "hope")


def mend_relatives(nodes: list[Node]) -> None:
    for node in nodes:
        if (host := node.parent) is None:
            continue
        if node.dep in ("advcl", "ccomp") and host.is_verb and _after_preposition(node, nodes):
            continue
        if node.dep in ("advcl", "parataxis") and host.is_verb:
            _displaced(node)
            _to_be_done(node, host)
        elif node.dep == "relcl" and host.phrase:
            _agreeing(node, host)
            _circumstance(node)
        elif node.dep == "prep" and not node.children and not node.phrase and host.is_verb:
            _stranded(node, host)
            _embedded(node, nodes)
        elif node.dep == "xcomp" and node.is_verb:
            _extracted(node, host)
            if host.dep == "relcl":
                _purpose(node, host)
        elif node.word == "that" and host.dep == "conj" and host.first_conjunct.dep == "relcl":
            node.word = "which" if node.dep.startswith("nsubj") else node.word


def _displaced(clause: Node) -> None:
    """*Faults came up that nobody knew of* describes the faults."""
    opening = min(clause.walk(), key=lambda each: (each.is_punctuation, each.start))
    if opening.word != "that" or opening.tag != "WDT" or opening.item or clause.parent is None:
        return
    own = (each for each in clause.parent.find("dobj", *SUBJECTS) if each.start < opening.start)
    hosts = [each for each in own if each.determiner]
    if hosts and opening.parent is clause:
        clause.attach(hosts[-1], "relcl")


def _after_preposition(clause: Node, nodes: list[Node]) -> bool:
    """A clause that opens with *in which* or *where* describes the noun before it."""
    start = clause.extent()[0]
    links = (each for each in clause.walk() if each.start == start and each.dep == "prep")
    placed = (
        clause.dep == "ccomp" and clause.children[0].word == "where" if clause.children else False
    )
    if not placed and not any(e.word in ("which", "whom") for link in links for e in link.children):
        return False
    hosts = [each for each in nodes if each.phrase and 0 < start - each.end < 3]
    hosts = [each for each in hosts if not placed or each.determiner in ("a", "bare", "every")]
    if hosts:
        clause.attach(hosts[0], "relcl")
    return bool(hosts)


def _to_be_done(clause: Node, verb: Node) -> None:
    """*Sets the fee to be paid* is about the fee."""
    if [each.word for each in clause.find("aux", "auxpass")] == ["to", "be"]:
        for each in verb.find("dobj"):
            if each.determiner == "the" and each.end + 1 == clause.extent()[0]:
                clause.attach(each, "relcl")


def _circumstance(clause: Node) -> None:
    """*The day that he sold the van* is the day when he did."""
    phrase = clause.parent.phrase if clause.parent else None
    word = _CIRCUMSTANCES.get(phrase.nominals[-1].head) if phrase and phrase.nominals else None
    word = None if word == "whereby" and phrase and phrase.determiner.name == "no" else word
    start = clause.extent()[0]
    fronted = [e for e in clause.walk() if e.start < clause.start and e.tag.startswith("W")]
    fronted += [each for each in clause.find("mark") if each.word == "that"]
    objects = [e for e in clause.find("dobj", "nsubjpass", "ccomp", "acomp") if e not in fronted]
    subjects = [each for each in clause.find(*SUBJECTS) if each not in fronted]
    if not (word and objects and subjects) or any(each.word != "that" for each in fronted):
        return
    taken = clause.lemma in ("take", "spend", "give") and objects[0].determiner is None
    if not taken and not clause.find("xcomp"):  # "the time that it takes Ann"
        adverb = fronted[0] if fronted else Node(start - 1, start, word)
        adverb.word, adverb.tag, adverb.phrase, adverb.lemma = word, "WRB", None, word
        adverb.attach(clause, "advmod")


def _embedded(link: Node, nodes: list[Node]) -> None:
    """The question in *depends on who asks* is the preposition's."""
    asked = next((e for e in nodes if e.start == link.end + 1 and e.tag.startswith("W")), None)
    clause = next((each for each in asked.ancestors() if each.is_verb), None) if asked else None
    if clause and clause.dep in ("advcl", "ccomp") and clause.start > link.start:
        clause.attach(link, "pcomp")


def _extracted(verb: Node, above: Node) -> None:
    """*How much does she need to bring?* asks what she brings."""
    if above.lemma in _TRANSPARENT and not verb.find("dobj", "attr", "ccomp", "xcomp", "auxpass"):
        for each in above.find("dobj"):
            if each.start < above.start and verb.extent()[0] == above.end + 1:
                stranded = [link for link in verb.find("prep") if not link.children]
                each.attach(*((stranded[0], "pobj") if stranded else (verb, "dobj")))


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


def _stranded(link: Node, verb: Node) -> None:
    """*How much did she sell the van for?*"""
    objects = verb.find("dobj", "npadvmod")
    if len(objects) > 1 and objects[0].determiner in ("wh", "how_many"):
        objects[0].attach(link, "pobj")


def _purpose(node: Node, verb: Node) -> None:
    """*A book that she borrowed from Bob to read* is what she borrowed."""
    if any(verb.start < each.start < node.start for each in verb.find("prep", "xcomp")):
        node.dep = "advcl" if verb.find("nsubj") and not verb.find("dobj") else node.dep
