"""Words that hang where they can have no role, put where the order of the words shows one."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from outscope.syntax.amounts import degree, multiple
from outscope.syntax.nodes import SUBJECTS, Node

__all__ = ["place_strays"]

_NO_ROLE = ("punct", "dep", "det", "meta", "intj", "mark", "aux", "quantmod", "predet", "case")
_NOT_UNDER_NOUNS = ("dobj", "pobj", "attr", "dative", "oprd")
_ADVERBIAL = ("because", "since", "although", "though", "while", "whereas")
_EXTENTS = frozenset(
    """tall wide long old deep high thick more less older younger taller shorter longer heavier
    lighter faster slower cheaper higher lower wider""".split()  # noqa: SIM905
)
_SUM = re.compile(r"[$\u00a3\u20ac][0-9.,]+|[0-9.]+%")
_MANNERS = ("order", "format", "form", "columns")


def place_strays(nodes: list[Node]) -> None:
    said = (each for each in nodes if not each.is_punctuation and each.dep != "case")
    words = sorted(said, key=lambda each: each.start)
    for before, node in pairwise(words):
        if node.phrase and node.start - before.end < 2:
            _after(before, node)
        if before.phrase and node.dep == "appos" and node.parent and not node.parent.phrase:
            if node.phrase and node.start - before.end < 4:
                node.attach(before, "appos")
        elif node.determiner == "the" and node.start == before.end + 1:
            _multiplied(before, node)
        if before.dep == "aux" and node.dep == "nsubj" and node.parent:
            _inverted(node, node.parent)
        elif before.dep == "prep" and node.dep in SUBJECTS and not before.children:
            _absolute(before, node)
        if node.phrase and any(
            e.dep == "case" and e.end + 1 == node.start for e in before.children
        ):
            _owner(before, node)
        elif before.phrase and node.start == before.end + 1:
            _extent(before, node)
    for node in nodes:
        if (host := node.parent) is None:
            continue
        if node.word in ("than", "as") and node.dep in ("prep", "mark"):
            _standard(node, words)
        elif node.word in ("each", "all") and node.children:
            _floated(node, host)
        elif node.word in ("left", "remaining", "combined") and not node.phrase:
            _left(node)
        elif node.word in ("provided", "providing", "assuming") and node.dep in ("prep", "advcl"):
            _proviso(node, host)
        elif node.dep == "ccomp" and node.is_verb and not node.find(*SUBJECTS):
            _subject_of_complement(node, host)
        elif node.dep == "cc" and node.find("pobj"):  # "as well as"
            node.find("pobj")[0].attach(host, "conj")
        elif node.dep == "pcomp" and node.tag in ("VBG", "VBN") and not node.find(*SUBJECTS):
            for each in host.find("pobj"):  # "despite the doctor saying no"
                if each.start < node.start and each.extent()[1] + 1 == node.extent()[0]:
                    each.attach(node, "nsubj")
        elif node.dep == "mark" and host.dep in SUBJECTS and host.phrase and host.parent:
            node.attach(host.parent, "mark")
        elif node.dep == "advcl" and host.phrase:
            _adverbial(node, host)
        elif node.dep == "parataxis" and host.phrase and node.is_verb:  # a clause in brackets
            node.attach(next((e for e in host.ancestors() if e.is_verb), host), "parataxis")
        elif node.dep == "nsubj" and host.dep == "acomp" and node.end + 1 == host.start:
            _classifier(node, host)
        elif node.dep == "conj" and node.determiner and host.is_verb and host.lemma != "be":
            _second_object(node, host)
        elif node.phrase and host.is_verb and host.dep in ("xcomp", "ccomp"):
            _argument(node, host)
        elif node.word == "in" and node.dep == "prep" and host.dep in ("acl", "relcl"):
            _manner(node, host)
        for each in list(node.children) if node.tag == "LS" else ():  # nothing hangs on a "b."
            each.attach(host, "conj" if host.phrase and each.phrase else each.dep)
        if node.dep == "xcomp" and host.find("expl") and (things := host.find("attr")):
            node.attach(things[0], "relcl" if node.find("aux") else "acl")  # "there are two left"
        if node.dep == "dep" and node.phrase and host.phrase and host.start < node.start:
            listed = any(0 < node.start - each.end < 2 for each in host.find("cc"))
            node.dep = "conj" if listed else "dep" if node.phrase.pronoun else "appos"
        if node.dep == "conj" and node.is_verb and host.is_verb:
            _fronted(node, host)


def _after(before: Node, node: Node) -> None:
    """A noun phrase with no role belongs to the word before it."""
    host = node.parent
    if host is None or node.phrase is None or node in before.ancestors():
        return
    stray = node.dep in _NO_ROLE or (bool(host.phrase) and node.dep in _NOT_UNDER_NOUNS)
    if before.dep == "prep" and not before.phrase and not before.find("pobj", "pcomp", "prep"):
        twice = node.dep in ("dobj", "nsubj", "pobj") and len(host.find(node.dep)) > 1
        if stray or (twice and (host.start < before.start or node.dep != "dobj")):
            node.attach(before, "pobj")
    elif stray and before.is_verb and before.lemma != "be" and not before.find("dobj"):
        node.attach(before, "dobj")
    elif stray and node.phrase.is_measure and before.word.startswith("per "):
        node.attach(next((e for e in host.ancestors() if e.is_verb), host), "npadvmod")
    elif stray and before.phrase and not node.phrase.pronoun:
        node.attach(before, "appos")


def _adverbial(clause: Node, host: Node) -> None:
    """A reason or a condition describes no noun."""
    verb = next((each for each in host.ancestors() if each.is_verb), None)
    listed = host.dep == "conj" or host.find("conj")  # "the fee, or nothing if it is waived"
    words = _ADVERBIAL if listed else (*_ADVERBIAL, "if", "unless")
    if verb and clause.find(*SUBJECTS) and any(e.word in words for e in clause.find("mark")):
        clause.attach(verb, "advcl")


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


def _standard(word: Node, words: list[Node]) -> None:
    """*Than* and the second *as* go with the comparative before them."""
    link = word.parent if word.dep == "mark" else word
    earlier = [each for each in words if each.start < word.start and _compares(each, word.word)]
    if link and link.dep != "ROOT" and earlier and earlier[-1].phrase:
        between = (each for each in words if earlier[-1].start < each.start < word.start)
        if link.start >= word.start and all(each.word != word.word for each in between):
            link.attach(earlier[-1], "prep" if link is word else "advcl")


def _compares(node: Node, word: str) -> bool:
    if word == "as":
        return (found := degree(node.text)) is not None and found.relation.startswith("as")
    words = node.word.split()
    return node.tag in ("JJR", "RBR") or not {"more", "less", "fewer"}.isdisjoint(words)


def _extent(amount: Node, word: Node) -> None:
    """In *is two metres tall* and *costs $5 more*, the amount is how tall, or how much more."""
    verb, phrase = amount.parent, amount.phrase
    measures = phrase is not None and (phrase.is_measure or _SUM.fullmatch(amount.text))
    if verb is None or not measures or word.find("pobj") or word.word not in _EXTENTS:
        return
    if word.parent is amount and amount.dep in ("attr", "dobj", "conj"):
        word.attach(verb, "acomp" if amount.dep != "conj" else "conj")
    elif amount.dep in ("attr", "dobj", "conj") and word.dep != "conj" and word.parent is verb:
        word.dep = "acomp"
    elif word.dep == "dobj" and amount.parent is word and word.parent:
        word.dep = "acomp" if word.parent.lemma in ("cost", "weigh", "be") else word.dep
    elif not (amount.dep == word.dep == "conj"):
        return
    if word.dep != "dobj":
        word.phrase, word.tag = None, "JJ"
        amount.attach(word, "npadvmod")
        for each in amount.find("prep", "conj", "cc"):
            if each.start > word.start:
                each.attach(word, each.dep)


def _owner(owner: Node, owned: Node) -> None:
    """What follows an *'s* is owned, and has the owner's place."""
    if owner.parent and owned not in owner.ancestors() and owner.dep not in ("poss", "conj"):
        owned.attach(owner.parent, owner.dep)
        owner.attach(owned, "poss")


def _floated(each: Node, host: Node) -> None:
    """*Four boxes, each with a lid* are boxes with a lid."""
    if each.dep in ("nsubj", "appos") and host.is_plural and not _has_of(each):
        for child in list(each.children):
            child.attach(host, child.dep)
        each.dep, each.phrase = "advmod", None


def _has_of(node: Node) -> bool:
    return any(each.word == "of" for each in node.children)


def _multiplied(times: Node, node: Node) -> None:
    """*Twice* may lie outside the item that it multiplies."""
    found = multiple(f"{times.text} {node.text}")
    if found and node.phrase and times.parent is node and not times.children:
        node.phrase = replace(node.phrase, factor=found[1])
        times.word, times.phrase, times.tag, times.dep = "", None, "LS", "preconj"


def _subject_of_complement(clause: Node, verb: Node) -> None:
    """In *suppose the door is shut*, nobody supposes the door."""
    finite = (clause.find("aux", "auxpass") or [clause])[0]
    if finite.tag in ("VBZ", "VBP", "MD") and not clause.find("mark"):
        for each in verb.find("dobj"):
            if verb.start < each.start and each.extent()[1] + 1 == clause.extent()[0]:
                each.attach(clause, "nsubjpass" if clause.find("auxpass") else "nsubj")


def _inverted(subject: Node, verb: Node) -> None:
    """What is asked for before *does Ann* is no subject."""
    for each in verb.find("nsubj"):
        asked = any(e.determiner in ("wh", "how_many") for e in [each, *each.find("poss")])
        if each.start < subject.start and asked and verb.lemma != "be":
            each.dep = "dobj"


def _absolute(link: Node, subject: Node) -> None:
    """*With each box holding ten*."""
    clause = subject.parent
    if link.word == "with" and clause and clause.tag in ("VBG", "VBN") and not clause.find("aux"):
        clause.attach(link, "pcomp")


def _proviso(word: Node, verb: Node) -> None:
    """*Provided* is a conjunction, with or without its *that*."""
    clauses = [each for each in word.find("pcomp", "ccomp") if each.find(*SUBJECTS)]
    if clauses and not word.find(*SUBJECTS, "aux", "auxpass"):
        clauses[0].attach(verb, "advcl")
        for each in list(word.children):
            each.attach(clauses[0], each.dep)
        word.tag = "IN"
        word.attach(clauses[0], "mark")


def _classifier(name: Node, adjective: Node) -> None:
    """*It is Turing complete* has one subject."""
    if name.determiner is None and adjective.parent and adjective.parent.find(*SUBJECTS):
        name.dep, name.phrase = "advmod", None


def _second_object(node: Node, verb: Node) -> None:
    """A noun phrase that is joined to a verb is joined to its object."""
    objects = [each for each in verb.find("dobj") if verb.start < each.start < node.start]
    if objects and not node.find(*SUBJECTS) and not node.word.split()[0].endswith("ing"):
        for each in verb.find("cc"):
            if objects[-1].start < each.start < node.start and node.start - each.end < 3:
                each.attach(objects[-1], "cc")
        node.attach(objects[-1], "conj")


def _left(left: Node) -> None:
    """Who *does have* two *left* has not left them."""
    helpers, verb = left.find("aux"), left.parent
    if verb and verb.lemma == "have" and left.dep in ("xcomp", "ccomp", "advcl") and not helpers:
        for each in verb.find("dobj")[:1] if not left.find(*SUBJECTS, "dobj") else ():
            left.attach(each, "acl")
    elif left.parent and [each.lemma for each in helpers] in (["do", "have"], ["will", "have"]):
        have = helpers[-1]
        have.attach(left.parent, left.dep)
        for each in [each for each in left.children if each.word != "over"]:
            each.attach(have, each.dep)
        left.attach(next(iter(have.find("dobj")), have), "acl" if have.find("dobj") else "advmod")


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
