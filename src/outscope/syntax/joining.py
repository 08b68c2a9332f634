"""Mending coordination: which words an *and*, an *or* or a comma joins."""

from __future__ import annotations

from collections.abc import Sequence

from outscope.syntax.coordination import conjuncts
from outscope.syntax.lexicon import FINDING, LOCATING, PLACING, REPORTING, STATES
from outscope.syntax.nodes import EXAMPLE_WORDS, SUBJECTS, Node

__all__ = [
    "coordinate",
    "coordinate_neighbours",
    "fill_gap",
    "find_second_subject",
    "join_after_verb",
    "join_alike",
    "read_list",
]


def coordinate_neighbours(before: Node, word: Node, node: Node) -> None:
    """Two names that stand side by side are coordinated, as is a phrase that has no other role."""
    if before.phrase and node.phrase and node.parent and not word.item:
        listed = word.text == "," and bool(node.find("conj")) and not node.find("npadvmod")
        spare = node.dep == "dep" or (node.dep == "npadvmod" and not node.is_time)
        spare |= node.dep == "dobj" and node.parent.find("dobj")[0] is not node
        if spare and (word.dep == "cc" or listed):
            node.move(before, "conj")
            word.move(before, word.dep)
    if word.dep == "cc" and node.dep == "conj" and before.phrase and node.phrase:
        host = node.parent
        alike = before.phrase.kind == node.phrase.kind == "name"
        if (
            alike
            and host
            and host is not before
            and not (host.phrase and host.phrase.kind == "name")
        ):
            node.move(before, "conj")
            word.move(before, "cc")


def read_list(node: Node) -> None:
    """What commas, *and* and *but* mean between noun phrases."""
    parent = node.parent
    if not node.phrase or parent is None:
        return
    if parent.phrase and node.dep == "appos":
        names = node.phrase.kind == parent.phrase.kind == "name"
        longer = parent.dep in ("appos", "conj") or node.find("appos", "conj")
        examples = any(each.word in EXAMPLE_WORDS for each in parent.ancestors()[:1])
        if examples or (names and longer) or (node.is_universal and parent.is_universal):
            node.dep = "conj"
    for word in node.find("cc"):
        others = [each for each in node.find("conj") if each.phrase and not each.find("neg")]
        if word.word == "but" and others and node.is_universal:  # "all files but the logs"
            word.dep = "prep"
            others[0].attach(word, "pobj")
        elif parent.word in LOCATING and parent.parent and parent.parent.is_many:
            for each in (e for member in conjuncts(node) for e in member.find("cc")):
                each.lemma = "or"  # "all files in A and B" are in one or the other


def coordinate(node: Node) -> None:
    """Give conjuncts the label `conj`, under a word of their own kind."""
    parent = node.parent
    if parent is None:
        return
    if node.phrase and parent.phrase and node.dep == "appos" and node.find("cc"):
        listed = [each for each in node.find("conj") if each.item]
        if node.item and listed and not any(c.text in ":-" for c in parent.find("punct")):
            node.dep = "conj"
    if node.phrase and node.dep == "conj" and parent.is_verb:
        objects = parent.find("dobj", "attr") or [
            each for link in parent.find("prep") for each in link.find("pobj")
        ]
        if objects := [each for each in objects if each.phrase and each.start < node.start]:
            _join(node, objects[-1])
    if not node.is_verb:
        return
    if node.dep == "conj" and not node.find(*SUBJECTS) and (main := _main_partner(node)):
        _join(node, main)
        return
    bare = not node.find(*SUBJECTS, "mark", "aux", "auxpass")
    if node.dep == "conj" and bare and node.word in ("are", "were") and not parent.find(*SUBJECTS):
        clauses = [e for e in parent.walk() if e.dep == "relcl" and e.start < node.start]
        if clauses and parent.tag == "VB":  # "find files that hold text, are new and ..."
            _join(node, clauses[-1])
            return
    if node.dep == "conj" and (not parent.is_verb or (bare and _clash(node, parent))):
        verbs = [each for each in node.ancestors() if each.is_verb and each.start < node.start]
        like = [each for each in verbs if not _clash(node, each) or not bare]
        if not like and node.tag == "VBZ":  # "find a file that is new and holds text"
            clauses = [e for e in parent.walk() if e.dep == "relcl" and e.start < node.start]
            like = [each for each in clauses if not _clash(node, each)][-1:]
        if like or (verbs and parent.phrase):
            _join(node, (like or verbs)[0])
    elif node.dep in ("dep", "ccomp", "advcl", "parataxis") and parent.is_verb:
        if (
            bare
            and node.tag in ("VB", "VBP", "VBZ")
            and not _clash(node, parent)
            and parent.lemma not in ("let", "help", "make")
            and node.start > parent.start
        ):
            node.dep = "conj"
        if (
            node.dep == "ccomp"
            and node.start < parent.start
            and parent.lemma not in REPORTING.split()
        ):
            node.dep = "parataxis"


def _join(node: Node, first: Node) -> None:
    """Coordinate it with another node, and take its *and* along."""
    siblings = node.parent.children if node.parent else []
    before = [each for each in siblings if each.start < node.start and each.dep != "punct"]
    if before and before[-1].dep == "cc":
        before[-1].attach(first, "cc")
    node.attach(first, "conj")


def _main_partner(verb: Node) -> Node | None:
    """The main verb, for *and shall log it* or *and save it* after a subordinate clause."""
    *path, main, _ = [verb, *verb.ancestors()]
    if not any(each.dep in ("relcl", "acl", "advcl", "xcomp") for each in path) or not main.is_verb:
        return None
    modals = [{e.word for e in each.find("aux")} & {"shall", "must"} for each in (verb, main)]
    if (
        modals[0]
        and modals[0] == modals[1]
        and not any(e.word in modals[0] for each in path[1:] for e in each.find("aux"))
    ):
        return main
    commands = main.tag == "VB" and not main.find(*SUBJECTS) and verb.tag in ("VB", "VBP")
    relative = any(each.dep == "relcl" and each.find(*SUBJECTS) for each in path)
    acts = verb.lemma in f"{FINDING} {PLACING}".split() and not verb.find("aux", "auxpass")
    return main if commands and relative and acts and verb.lemma not in STATES else None


def _clash(verb: Node, other: Node) -> bool:
    """Whether two verbs differ too much in form to share a subject."""
    forms = {verb.tag, other.tag}
    if other.find("aux", "auxpass") and verb.tag != "VB":
        return False
    return len(forms) > 1 and not forms <= {"VB", "VBP"} and not forms <= {"VBD", "VBN", "VBZ"}


def find_second_subject(verb: Node, nodes: Sequence[Node]) -> None:
    """In *it has a lid and the lid fits*, the phrase after *and* is the subject of *fits*."""
    loose = verb.dep in ("conj", "dep", "advcl", "ccomp")
    if not loose or not verb.is_verb or verb.find(*SUBJECTS) or verb.parent is None:
        return
    if next(iter(verb.find("aux", "auxpass")), verb).tag not in ("VBZ", "VBD", "VBP", "MD"):
        return
    start = min(each.start for each in verb.walk())
    earlier = [each for each in nodes if each.start < start]
    if not earlier or earlier[-1].is_punctuation:
        return
    for phrase in [earlier[-1], *earlier[-1].ancestors()]:
        if phrase.phrase and phrase.dep == "conj" and verb not in phrase.walk():
            words = [each for each in earlier if each.start < phrase.start][-1:]
            if words and words[0].dep == "cc":
                words[0].move(verb.parent, "cc")
                verb.dep = "conj"
                phrase.attach(verb, "nsubjpass" if verb.find("auxpass") else "nsubj")
            return


def join_after_verb(node: Node, nodes: Sequence[Node]) -> None:
    """A phrase after the verb is not joined to the subject: it goes on a list, or is the object."""
    subject = node.parent
    if not node.phrase or node.dep not in ("conj", "appos") or subject is None:
        return
    verb = subject.parent
    if subject.dep not in SUBJECTS or verb is None or not subject.start < verb.start < node.start:
        return
    earlier = [each for each in nodes if verb.start < each.start < node.start]
    phrases = [each for each in earlier if each.phrase]
    if any(each.text == ":" for each in earlier) or not phrases:
        return
    if node.dep == "conj":
        node.move(phrases[-1], "conj")
    elif earlier[0].text == "," and not verb.find("dobj", "attr", "auxpass"):
        node.attach(verb, "dobj")


def join_alike(node: Node) -> None:
    """*Every pin with a wire and every net*: a phrase goes with the one that it is most like."""
    host = node.parent
    if node.dep != "conj" or host is None or host.dep != "pobj" or not host.phrase:
        return
    phrase = node.phrase
    if not phrase or phrase.determiner.owner or phrase.head.startswith("sub"):
        return
    above = [each for each in host.ancestors() if each.phrase]
    above += [
        e for verb in host.ancestors()[1:2] for e in verb.find("dobj") if e.start < host.start
    ]
    best = max([host, *above], key=lambda each: _likeness(node, each))
    if best is not host:
        if host.parent and host.parent.parent is best.parent:
            host.parent.attach(best, "prep")
        _join(node, best)


def _likeness(node: Node, other: Node) -> int:
    one, two = node.phrase, other.phrase
    if one is None or two is None or one.kind != "common":
        return 0
    name = one.determiner.name
    if two.kind != "common":
        return -(name in ("no", "every"))
    same_noun = bool(one.head) and one.head.lower() == two.head.lower()
    return 2 * same_noun + (name == two.determiner.name and name in ("every", "no"))


def fill_gap(link: Node) -> None:
    """*Set A to B and C to D* is *set A to B and set C to D*."""
    verb = link.parent
    if link.dep not in ("prep", "dative") or link.phrase or verb is None or not verb.is_verb:
        return
    first = verb.find("dobj") or verb.find("nsubjpass")
    goals = link.find("pobj")
    if not first or not goals or link.start < max(verb.start, first[0].start):
        return
    seconds = [e for host in (goals[0], first[0]) for e in host.find("conj") if e.phrase]
    for second in [each for each in seconds if each.start > link.start][:1]:
        alike = {link.word}
        if verb.lemma in PLACING.split() and link.word in ("in", "on"):
            alike = {"in", "on"}
        later = [e for e in second.find("prep") + verb.find("prep") if e.start > second.start]
        if others := [each for each in later if each.word in alike]:
            again = Node(second.start, second.start, verb.text, lemma=verb.lemma, tag=verb.tag)
            again.attach(second.parent, "conj")
            second.attach(again, first[0].dep)
            others[0].attach(again, "prep")
            _join(again, verb)
