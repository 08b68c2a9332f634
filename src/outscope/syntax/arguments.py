"""Giving each verb its subject, its object and its complement, where the parser missed them."""

from __future__ import annotations

from outscope.syntax.dictionary import verb_tags
from outscope.syntax.lexicon import ASKING, FINDING
from outscope.syntax.nodes import SUBJECTS, Node

__all__ = [
    "find_late_object",
    "find_main_clause",
    "find_main_verb",
    "find_object",
    "find_question",
    "find_subject",
    "free_dependents",
]

_LEAVES = {"aux", "auxpass", "cc", "preconj", "mark", "case", "expl", "prt", "punct", "neg"}


def free_dependents(node: Node) -> None:
    """Function words and punctuation head nothing, and a phrase is no function word."""
    parent = node.parent
    if parent is None:
        return
    if node.phrase and node.dep in _LEAVES:
        node.dep = "dep"
    elif node.is_punctuation and node.dep not in ("ROOT", "aside"):
        node.dep = "punct"
    elif node.word == "so" and node.dep == "mark" and parent.dep in ("ROOT", "conj"):
        node.dep = "advmod"
    if node.dep in _LEAVES:
        for child in list(node.children):
            child.attach(parent, child.dep)
    if node.item and node.phrase and node.dep in ("compound", "nmod") and not parent.item:
        grandparent = parent.parent  # "take [a box] home": the item is the argument
        if grandparent is not None and parent.dep in ("dobj", "pobj", "nsubj", "attr"):
            node.attach(grandparent, parent.dep)
            parent.attach(node, "appos")


def find_main_verb(head: Node) -> None:
    """*A botanist named all the ferns* is a clause, and no noun phrase."""
    for verb in [each for each in head.find("conj") if each.is_verb and head.phrase][:1]:
        seconds = [each for each in verb.find("nsubj", "compound") if each.phrase]
        if len(seconds) == 1 and head.find("preconj"):  # "Neither Ann nor Bob swims"
            verb.attach(head.parent, "ROOT")
            seconds[0].attach(head, "conj")
            head.attach(verb, "nsubj")
            return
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


def find_object(node: Node) -> None:
    """*Find all files ending in x* has an object with a participle, and no clause."""
    verb, subjects = node.parent, [each for each in node.find("nsubj") if each.phrase]
    if node.dep != "ccomp" or verb is None or verb.lemma not in FINDING.split() or not subjects:
        return
    if verb.find("dobj") or node.find("mark", "aux", "auxpass") or node.children[0] not in subjects:
        return
    plain = not subjects[0].word.startswith(("wh", "how")) and verb.start < node.start
    if plain and node.tag in ("VB", "VBP") and any(e.word == "then" for e in node.children):
        subjects[0].attach(verb, "dobj")
        node.dep = "conj"
    elif plain and (node.tag in ("VBG", "VBN", "VBD") or node.word == "name"):
        subjects[0].attach(verb, "dobj")
        node.attach(subjects[0], "acl")


def find_subject(verb: Node) -> None:
    """*Where is the key?* and *Each week is a period* have subjects."""
    if verb.is_verb and verb.dep == "ROOT" and verb.tag != "VBG" and not verb.find(*SUBJECTS):
        finite = verb.tag in ("VBZ", "VBD") or verb.find("aux", "auxpass")
        for each in verb.find("npadvmod")[:1]:
            if finite and each.item and each.start < verb.start:
                each.dep = "nsubj"
    if verb.is_verb and verb.tag in ("VB", "VBP") and not verb.find("aux", "auxpass"):
        for word, each in zip(verb.find("mark"), verb.find("nsubj"), strict=False):
            if word.word == "for" and each.is_universal:  # "for each file print the name"
                word.dep = "prep"
                each.attach(word, "pobj")
    asks = any(each.tag == "WRB" for each in verb.find("advmod"))
    if verb.lemma == "be" and asks and not verb.find(*SUBJECTS):
        for each in verb.find("attr")[:1]:
            each.dep = "nsubj"


def find_main_clause(head: Node) -> None:
    """An opening command is no subordinate clause, and an *if* clause is no main one."""
    first = next(iter(head.children), None)
    if first is None or not head.is_verb:
        return
    if any(each.word in ("if", "when") for each in head.find("mark")):
        for main in [each for each in head.find("conj") if each.find(*SUBJECTS)][-1:]:
            main.attach(head.parent, "ROOT")
            head.attach(main, "advcl")
        return
    commands = first.tag == "VB" and first.dep in ("advcl", "ccomp") and head.tag in ("VB", "VBP")
    if commands and first.find("dobj") and not first.find(*SUBJECTS, "mark", "aux"):
        first.attach(head.parent, "ROOT")
        head.attach(first, "conj")


def find_late_object(link: Node) -> None:
    """*Send to each host a list*: a preposition has one object, and the second is the verb's."""
    verb, objects = link.parent, link.find("pobj")
    if verb and verb.is_verb and len(objects) == 2 and not verb.find("dobj", "auxpass"):
        objects[1].attach(verb, "dobj")


def find_question(clause: Node) -> None:
    """The *if* of *check if it runs* is *whether*."""
    verb = clause.parent
    if verb is None or clause.start < verb.start or clause.dep not in ("advcl", "ccomp"):
        return
    if verb.lemma in ASKING.split() and any(each.word == "if" for each in clause.find("mark")):
        things = [each for each in verb.find("dobj") if each.phrase and not each.phrase.pronoun]
        if not things or verb.lemma in ("ask", "tell"):
            clause.dep = "ccomp"
