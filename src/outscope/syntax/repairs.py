"""Mending the attachments that the parser often gets wrong, and making the tree regular."""

from __future__ import annotations

from itertools import pairwise

from outscope.syntax.attachments import (
    attach_action,
    attach_goal,
    attach_higher,
    attach_infinitive,
    attach_means,
    attach_past_name,
    attach_relative,
    attach_to_neighbour,
)
from outscope.syntax.coordination import conjuncts, share_determiners
from outscope.syntax.lexicon import (
    FINDING,
    LOCATING,
    PLACING,
    REPORTING,
    STATES,
)
from outscope.syntax.nodes import SUBJECTS, Node
from outscope.syntax.words import verb_tags

__all__ = ["CLAUSES", "opens_phrase", "repair"]

CLAUSES = ("ccomp", "xcomp", "advcl", "relcl", "acl", "pcomp", "csubj", "csubjpass", "parataxis")

_LEAVES = {"aux", "auxpass", "cc", "preconj", "mark", "case", "expl", "prt", "punct", "neg"}


def repair(root: Node) -> None:
    """Change the tree in place."""
    nodes = [each for each in root.walk() if each is not root and each.dep != "merged"]
    nodes.sort(key=lambda node: node.start)
    for node in nodes:
        _free_dependents(node)
    for head in root.find("ROOT"):
        _find_main_verb(head)
    for node in nodes:
        _find_object(node)
        _find_subject(node)
    for before, node in pairwise(nodes):
        attach_to_neighbour(before, node)
    for before, node in pairwise(each for each in nodes if not each.is_punctuation):
        attach_relative(before, node)
    for node in nodes:
        attach_means(node)
        attach_action(node)
        attach_past_name(node)
        attach_goal(node)
        attach_higher(node)
        attach_infinitive(node)
        _coordinate(node)
    for before, word, node in zip(nodes, nodes[1:], nodes[2:], strict=False):
        _coordinate_neighbours(before, word, node)
    for node, after in zip(nodes, [*nodes[1:], None], strict=False):
        _attach_operator(node, after)
    for node in nodes:
        _read_list(node)
    share_determiners(root)


def opens_phrase(operator: Node, phrase: Node) -> bool:
    """Whether this is the *not* of *not every test*."""
    return (
        operator.word == "not"
        and phrase.phrase is not None
        and phrase.start - operator.end == 1
        and phrase.phrase.determiner.name not in ("the", "bare")
        and phrase.dep in ("nsubj", "nsubjpass", "ROOT")
    )


def _free_dependents(node: Node) -> None:
    """Function words and punctuation head nothing, and a phrase is no function word."""
    parent = node.parent
    if parent is None:
        return
    if node.phrase and node.dep in _LEAVES:
        node.dep = "dep"
    elif node.is_punctuation and node.dep not in ("ROOT", "aside"):
        node.dep = "punct"
    if node.dep in _LEAVES:
        for child in list(node.children):
            child.attach(parent, child.dep)
    if node.item and node.phrase and node.dep in ("compound", "nmod") and not parent.item:
        grandparent = parent.parent  # "take [a box] home": the item is the argument
        if grandparent is not None and parent.dep in ("dobj", "pobj", "nsubj", "attr"):
            node.attach(grandparent, parent.dep)
            parent.attach(node, "appos")


def _find_main_verb(head: Node) -> None:
    """*A botanist named all the ferns* is a clause, and no noun phrase."""
    verbs = [each for each in head.find("acl", "relcl") if each.tag in ("VBN", "VBD", "VBZ")]
    if head.phrase and verbs and not verbs[-1].find(*SUBJECTS, "aux", "auxpass"):
        objects = [each.phrase for each in verbs[-1].find("dobj", "oprd") if each.phrase]
        stop = any(each.text == "." for each in head.find("punct"))
        whole = stop and head.phrase.determiner.name != "bare" and not verbs[-1].find("agent")
        whole &= "VBD" in verb_tags(verbs[-1].word)
        if objects[0].kind != "name" if objects else whole:
            verbs[-1].attach(head.parent, "ROOT")
            verbs[-1].tag = verbs[-1].tag.replace("VBN", "VBD")
            head.attach(verbs[-1], "nsubj")


def _find_object(node: Node) -> None:
    """*Find all files ending in x* has an object with a participle, and no clause."""
    verb, subjects = node.parent, [each for each in node.find("nsubj") if each.phrase]
    if node.dep != "ccomp" or verb is None or verb.lemma not in FINDING.split() or not subjects:
        return
    if verb.find("dobj") or node.find("mark", "aux", "auxpass") or node.children[0] not in subjects:
        return
    plain = not subjects[0].word.startswith(("wh", "how")) and verb.start < node.start
    if plain and (node.tag in ("VBG", "VBN", "VBD") or node.word == "name"):
        subjects[0].attach(verb, "dobj")
        node.attach(subjects[0], "acl")


def _find_subject(verb: Node) -> None:
    """*Where is the key?* and *Each week is a period* have subjects."""
    if verb.is_verb and verb.dep == "ROOT" and verb.tag != "VBG" and not verb.find(*SUBJECTS):
        finite = verb.tag in ("VBZ", "VBD") or verb.find("aux", "auxpass")
        for each in verb.find("npadvmod")[:1]:
            if finite and each.item and each.start < verb.start:
                each.dep = "nsubj"
    asks = any(each.tag == "WRB" for each in verb.find("advmod"))
    if verb.lemma == "be" and asks and not verb.find(*SUBJECTS):
        for each in verb.find("attr")[:1]:
            each.dep = "nsubj"


def _coordinate_neighbours(before: Node, word: Node, node: Node) -> None:
    """*The size of A and B*: two names that stand side by side are coordinated."""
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


def _read_list(node: Node) -> None:
    """What commas, *and* and *but* mean between noun phrases."""
    parent = node.parent
    if not node.phrase or parent is None:
        return
    if parent.phrase and node.dep == "appos":
        names = node.phrase.kind == parent.phrase.kind == "name"
        longer = parent.dep in ("appos", "conj") or node.find("appos", "conj")
        if (names and longer) or (node.is_universal and parent.is_universal):
            node.dep = "conj"
    for word in node.find("cc"):
        others = [each for each in node.find("conj") if each.phrase and not each.find("neg")]
        if word.word == "but" and others and node.is_universal:  # "all files but the logs"
            word.dep = "prep"
            others[0].attach(word, "pobj")
        elif parent.word in LOCATING and parent.parent and parent.parent.is_many:
            for each in (e for member in conjuncts(node) for e in member.find("cc")):
                each.lemma = "or"  # "all files in A and B" are in one or the other


def _coordinate(node: Node) -> None:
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
    if node.dep == "conj" and (not parent.is_verb or (bare and _clash(node, parent))):
        verbs = [each for each in node.ancestors() if each.is_verb and each.start < node.start]
        like = [each for each in verbs if not _clash(node, each) or not bare]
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


def _attach_operator(node: Node, after: Node | None) -> None:
    """An operator goes with a verb, an adjective or a preposition, or opens a noun phrase."""
    if node.word == "not" and after and after.word == "only" and not node.children:
        node.dep = "preconj"
    if node.word == "no" and not node.item and after and after.word == "longer" and after.parent:
        node.move(after.parent, "neg")
    elif node.word == "no" and node.dep == "neg":
        node.dep = "advmod"
    if not node.operator or node.parent is None or node.word in ("without", "w/o"):
        return
    if node.children:
        return
    if (
        after is not None
        and node.word == "not"
        and after.phrase
        and (opens_phrase(node, after) or after.dep in ("conj", "appos"))
    ):
        node.move(after, "neg")
        return
    for parent in node.ancestors():
        predicate = parent.dep in ("prep", "conj", "amod", "acl", "advcl")
        if (
            parent.is_verb or (predicate and not parent.phrase) or parent.dep in ("ROOT", "aside")
        ) and parent.dep not in ("aux", "auxpass"):
            node.attach(parent, "aux" if node.operator == "modal" else "neg")
            return
