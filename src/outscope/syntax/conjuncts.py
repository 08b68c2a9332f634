"""Which words a conjunction joins, where the words around it say so more surely than the tree."""

from __future__ import annotations

from outscope.syntax.dictionary import is_person
from outscope.syntax.nodes import COMPLEMENTS, SUBJECTS, Node, head_after

__all__ = ["OPENERS", "join", "pair_up"]

OPENERS = {"either": "or", "neither": "nor", "both": "and"}


def join(nodes: list[Node]) -> None:
    """Give each conjunction its two sides."""
    for node in nodes:
        if (host := node.parent) is None:
            continue
        if node.dep == "conj" and host.parent and host.start < host.parent.start < node.start:
            _crossing(node, host.parent)
        if node.dep == "conj" and node.parent:
            _second_predicate(node, node.parent)
        if node.dep == "cc" and not host.find("conj") and host.dep != "conj":
            _unjoined(node, host)
        if node.dep in ("attr", "dobj", "pobj") and node.text.startswith("$"):
            _series(node)
        if node.dep == "cc":
            _circumstances(node)
            _second_of_a_kind(node)
        elif node.word == "limited" and node.dep == "conj" and host.lemma == "include":
            _not_limited(node, host)


def _link(first: Node, joiner: Node | None, second: Node) -> None:
    if joiner is not None:
        joiner.attach(first, "cc")
    second.attach(first, "conj")


def _joiner(conjunct: Node) -> Node | None:
    around = conjunct.parent.find("cc") if conjunct.parent else []
    return next((each for each in reversed(around) if each.start < conjunct.start), None)


def _crossing(node: Node, verb: Node) -> None:
    """What follows a verb is no conjunct of what comes before that verb."""
    before = [e for e in verb.find("dobj", *COMPLEMENTS) if verb.start < e.start < node.start]
    if verb.is_verb and (node.is_verb or before):
        node.attach(verb if node.is_verb else before[-1], "conj")


def _second_predicate(node: Node, host: Node) -> None:
    """In *is fond of cats and shy*, nobody is fond of shy; in *is new or made here*, it is made."""
    first: Node | None = None
    if node.tag == "VBN" and host.lemma == "be" and host.tag != "VBN":
        bare = not node.find(*SUBJECTS, "aux", "auxpass", "dobj", "ccomp")
        first = next((e for e in host.find(*COMPLEMENTS) if bare and e.start < node.start), None)
    elif node.tag == "JJ" and host.dep == "pobj" and host.phrase and " " not in node.text:
        above = host.parent.parent if host.parent else None
        first = above if above and (above.dep in COMPLEMENTS or above.find("auxpass")) else None
    elif _is_a_person(node) and host.dep in ("pobj", "dobj") and not _names_people(host):
        above = next((each for each in host.ancestors() if each.dep == "attr"), None)
        first = above if above and _is_a_person(above) else None  # "a fan of jazz and a pilot"
    if first is not None:
        _link(first, _joiner(node), node)


def _names_people(node: Node) -> bool:
    if node.phrase is None or not node.phrase.nominals:
        return True
    return node.determiner != "bare" or bool(is_person(node.phrase.nominals[-1].head))


def _is_a_person(node: Node) -> bool:
    nominals = node.phrase.nominals if node.phrase and node.determiner == "a" else ()
    return any(is_person(each.head) for each in nominals)


def _unjoined(conjunction: Node, host: Node) -> None:
    """In *is a gift or on loan*, what follows the conjunction is a conjunct."""
    other = head_after(conjunction)
    if other is None or other.dep not in ("prep", "acl", "acomp", "amod"):
        return
    holder = other.parent if other is host and other.parent else host
    firsts = [holder] if holder.dep in COMPLEMENTS else holder.find(*COMPLEMENTS)
    if firsts and firsts[0].start < conjunction.start:
        _link(firsts[0], conjunction, other)


def _circumstances(joiner: Node) -> None:
    """*Daily or on demand* joins two modifiers, which trees hang side by side on their verb."""
    verb = next((each for each in joiner.ancestors()[:2] if each.is_verb), None)
    if verb is None or verb.lemma == "be" or joiner.start < verb.start:
        return
    own = [each for each in verb.find("advmod", "prep", "conj") if each.start > verb.start]
    own = [each for each in own if each.tag in ("RB", "IN") and not each.phrase]
    edges = {e: [w for w in e.walk() if w is not joiner and not w.is_punctuation] for e in own}
    before = [e for e in own if 0 < joiner.start - max((w.end for w in edges[e]), default=0) < 3]
    after = [e for e in own if 0 < min((w.start for w in edges[e]), default=0) - joiner.end < 3]
    if before and after and before[0].dep != "conj" and before[0] is not after[0]:
        fronts = any(each.is_verb and each.start > joiner.start for each in verb.find("conj"))
        if not fronts:
            _link(before[0], joiner, after[0])


def _second_of_a_kind(joiner: Node) -> None:
    """Of two objects with *and* between them, the second is a conjunct."""
    second = head_after(joiner)
    if second and second.parent and second.phrase and second.dep in ("dobj", "pobj"):
        firsts = [e for e in second.parent.find(second.dep) if e.start < joiner.start and e.phrase]
        if firsts and firsts[-1].start > second.parent.start:
            _link(firsts[-1], joiner, second)


def _series(first: Node) -> None:
    """*$1$, $2$, $3$* is a list, though it has no conjunction."""
    later = [each for each in first.walk() if each.dep == "appos"]
    if len(later) > 1 and all(each.text.startswith("$") for each in later):
        for each in later:
            each.attach(first, "conj")


def _not_limited(limited: Node, include: Node) -> None:
    """What a list *includes, but is not limited to*, it includes."""
    if not limited.find("neg"):
        return
    links = [each for each in limited.find("prep") if each.word == "to"]
    for each in [e for holder in [limited, *links] for e in holder.find("dobj", "pobj")]:
        each.attach(include, "dobj")
    said = [each for each in limited.find("aux", "auxpass", "neg") if not each.children]
    for each in [*said, *links, *include.find("cc"), limited]:
        for child in [child for child in each.children if child not in [*said, *links]]:
            child.attach(include, child.dep)
        each.word, each.tag, each.lemma = "", "LS", ""
        each.attach(include, "preconj")


def pair_up(nodes: list[Node]) -> None:
    """*Either*, *neither* and *both* go with the first conjunct after them."""
    joiners = sorted((each for each in nodes if each.dep == "cc"), key=lambda each: each.start)
    free = list(joiners)
    for opener in sorted((e for e in nodes if e.word in OPENERS), key=lambda each: -each.start):
        own = [e for e in joiners if e.start > opener.start and e.word == OPENERS[opener.word]]
        if not _predicates(opener, [each for each in own if each in free], free):
            _nearest(opener, next(iter(own), None))


def _predicates(opener: Node, joiners: list[Node], free: list[Node]) -> bool:
    """In *is either a man who sings or is mute*, the list does not lie in the relative clause."""
    first = head_after(opener)
    if first is None or opener.children or (opener.word == "both" and opener.dep != "preconj"):
        return False
    top = first.first_conjunct
    copula = top.parent if top.parent and top.parent.lemma == "be" else None
    if not (copula and copula.start < opener.start) and not first.is_verb:
        return False
    end = max(each.extent()[1] for each in (copula or top, top))
    closer = _closer([each for each in joiners if each.start < end])
    second = head_after(closer) if closer else None
    if closer is None or second is None or second in first.ancestors() or second is first:
        return False
    free.remove(closer)
    if second.find(*SUBJECTS) or not _can_follow(first, second):
        return False
    for each in copula.find("conj", "cc") if copula and not top.is_verb else ():
        if first.start < each.start < closer.start:
            each.attach(first, each.dep)
    opener.attach(first, "preconj")
    _link(first, closer, second)
    return True


def _closer(joiners: list[Node]) -> Node | None:
    """The first *nor*, the only *or*, or the one before *neither*."""
    if len(joiners) == 1 or (joiners and joiners[0].word == "nor"):
        return joiners[0]
    heads = ((each, head_after(each)) for each in joiners)
    denied = (e for e, head in heads if head and any(c.word == "neither" for c in head.children))
    return next(denied, None)


def _can_follow(first: Node, second: Node) -> bool:
    """People also write *either made in Oslo or in Rome* and *either a friend of Ann or Bob*."""
    host = second.parent
    if second.first_conjunct is first.first_conjunct:
        return True
    if first.is_verb and first.dep not in COMPLEMENTS:
        return second.is_verb and (second.tag == first.tag or second.tag in ("VBZ", "VBD"))
    if second.phrase:
        alike = host is not None and host.determiner == "a" and first.determiner != "a"
        return second.determiner == "a" and not alike
    if host and second.dep == "conj" and host.tag == second.tag == "IN":
        return first.tag == "JJ" and host.word != second.word
    return True


def _nearest(opener: Node, joiner: Node | None) -> None:
    opens = opener.dep == "preconj" or (opener.word != "both" and joiner is not None)
    host = opener.parent
    if opens and host and host.start > opener.start and host.find("conj"):
        opener.dep = "preconj"
        return
    verb = host.parent if host and host.dep in COMPLEMENTS else None
    if opener.word == "neither" and verb and joiner and joiner.parent is verb:
        opener.attach(verb, "preconj")  # "is neither rich nor does she care"
        return
    first = joiner.parent if joiner and opens else None
    while first and first.dep == "conj" and first.parent and first.parent.start > opener.start:
        first = first.parent
    if first and first.start > opener.start and not opener.children:
        opener.attach(first, "preconj")
