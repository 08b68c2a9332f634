"""Moving prepositional phrases, participles and clauses to the word that they describe."""

from __future__ import annotations

from itertools import takewhile

from outscope.syntax.lexicon import (
    ACTING,
    CONTROLLING,
    GOALS,
    LOCATING,
    PLACING,
    SEEKING,
    TAKING_TO,
)
from outscope.syntax.nodes import SUBJECTS, Node

__all__ = [
    "attach_action",
    "attach_goal",
    "attach_higher",
    "attach_infinitive",
    "attach_means",
    "attach_past_name",
    "attach_relative",
    "attach_to_neighbour",
]


def attach_means(node: Node) -> None:
    """The *using* of *send a file using FTP* is a preposition."""
    host, objects = node.parent, node.find("dobj")
    if node.word != "using" or node.dep not in ("advcl", "acl", "xcomp") or host is None:
        return
    verbs = [each for each in node.ancestors() if each.is_verb and each.start < node.start]
    if node.dep == "xcomp" and not host.find("dobj"):
        return
    if verbs and objects and not node.find(*SUBJECTS, "mark", "aux", "conj") and not host.is_many:
        node.attach(verbs[0], "prep")
        objects[0].dep = "pobj"


def attach_action(node: Node) -> None:
    """In *list the files, skipping links*, it is not the files that skip."""
    if node.dep == "acl" and node.tag == "VBG" and node.lemma in ACTING.split():
        verb = next((each for each in node.ancestors() if each.is_verb), None)
        if verb and verb.dep in ("ROOT", "conj") and not verb.find(*SUBJECTS) and node.find("dobj"):
            node.attach(verb, "advcl")


def attach_past_name(node: Node) -> None:
    """In *files named x in the folder*, the *in* says nothing of the name."""
    host = node.parent
    if node.dep != "prep" or node.word == "of" or host is None:
        return
    path = node.ancestors()
    if host.phrase and host.phrase.kind == "name" and host.dep in ("oprd", "dobj"):
        host, path = path[1], path[1:]
    if host.lemma in ("name", "call") and host.dep == "acl" and host.find("oprd", "dobj"):
        node.attach(path[1], "prep")
    elif host.phrase and node.word in LOCATING and host.dep == "pobj":
        labelled = host.phrase.kind == "name" or any(each.names for each in host.phrase.nominals)
        if labelled and path[1].word == "with":
            node.attach(next((each for each in path[1:] if each.is_many), host), "prep")


def attach_to_neighbour(before: Node, node: Node) -> None:
    empty = before.dep == "prep" and before.tag == "IN" and not before.children
    if (
        empty
        and node.phrase
        and node.item
        and not any(e.dep == "relcl" for e in before.ancestors())
    ):
        node.move(before, "pobj")
    if not before.phrase or node.parent is None:
        return
    if node.word in ("'s", "'") and not node.item and node.tag == "POS":
        node.move(before, "case")
    if node.dep != "prep" or node.phrase:
        return
    verb = node.parent
    if node.word == "of" and verb.lemma not in ("inform", "notify", "remind", "accuse", "warn"):
        node.move(before, "prep")
    elif node.word == "on" and before.is_universal and before.dep == "pobj" and verb.is_verb:
        if any(e.phrase and e.phrase.determiner.name == "the" for e in node.find("pobj")):
            node.move(before, "prep")
    elif node.word == "with" and verb.lemma in SEEKING and verb.is_verb:
        sought = [each for each in [*before.ancestors(), before] if each.is_many]
        node.move((sought or [verb])[0], "prep")
    elif node.word in LOCATING and before.is_universal and before.ancestors()[0].word == "for":
        node.move(before, "prep")
    elif node.word in LOCATING and verb is before and before.dep == "dobj" and before.parent:
        if before.parent.lemma in PLACING.split() and not before.is_many:
            node.attach(before.parent, "prep")
    elif node.word in LOCATING and verb.phrase and before.is_many and before.dep == "pobj":
        node.move(before, "prep")
    elif node.word in LOCATING and verb.is_verb and verb.lemma not in PLACING.split():
        wide = before.is_many or before.phrase.determiner.name == "the"
        places = [each for each in node.find("pobj") if each.phrase and each.item]
        if (
            wide
            and before.phrase.kind == "common"
            and places
            and before.dep in ("dobj", "pobj")
            and not any(each.word.endswith(("order", "format", "mode")) for each in places)
        ):
            node.move(before, "prep")


def attach_goal(node: Node) -> None:
    """*Copy the files in A to B*: the *to* belongs to the verb."""
    host = node.parent
    if node.dep != "prep" or node.phrase or host is None:
        return
    path = node.ancestors()
    if node.word in ("except", "excluding"):
        earlier = [each for each in host.walk() if host.is_verb and each.start < node.start]
        wholes = [each for each in [*earlier, *path] if each.is_many and each.item]
        universal = [each for each in wholes if each.is_universal]
        node.move((universal or wholes or [host])[0], "prep")
    if not host.phrase or node.parent is not host:
        return
    verb = next((each for each in path if each.is_verb), None)
    if verb is None or verb.start > node.start or any(c.word == node.word for c in verb.children):
        return
    verbs = GOALS.get(node.word, "")
    if node.word == "to" and host.phrase.head.lower().removesuffix("s") in TAKING_TO.split():
        return
    role = node.word == "as" and not node.find("amod", "advmod") and "same" not in host.word
    labelled = host.phrase.kind != "common" or any(each.names for each in host.phrase.nominals)
    place = labelled and node.word == "on" and verb.lemma in ("run", "execute")
    if verbs == "*" or verb.lemma in verbs.split() or role or place:
        node.attach(verb, "prep")
    elif host.phrase.kind != "common" and node.word not in ("of", "in", "on", "under", "from"):
        above = [each for each in path[1 : path.index(verb)] if each.phrase]
        node.attach(above[0] if above and node.word == "with" else verb, "prep")


def attach_relative(before: Node, node: Node) -> None:
    """A clause that opens with a relative pronoun describes the phrase before it."""
    verb = node.parent
    opens = node.word.split()[:1] in (["whose"], ["who"]) or node.word in ("which", "that")
    if opens and before.dep == "cc" and not node.item and verb and verb.dep == "conj":
        clauses = [each for each in verb.ancestors()[-1].walk() if each.dep == "relcl"]
        for first in [each for each in clauses if each.start < node.start][-1:]:
            verb.move(first, "conj")  # "that is empty and that has no owner"
            before.move(first, "cc")
    if (
        opens
        and before.phrase
        and verb
        and verb.is_verb
        and node.dep.startswith("nsubj")
        and verb.dep in ("ccomp", "advcl", "conj", "dep", "xcomp")
    ):
        verb.move(before, "relcl")


def attach_higher(node: Node) -> None:
    """In *all files in the folder that are empty*, the clause is about the files."""
    host = node.parent
    describes = node.dep in ("relcl", "acl") or (node.dep == "prep" and node.word == "with")
    if not describes or host is None or not host.phrase or host.phrase.plural:
        return
    path = takewhile(lambda each: each.dep in ("prep", "pobj", "acl", "agent"), node.ancestors())
    wholes = [each.parent for each in path if each.parent and each.parent.is_many]
    if not wholes or host.dep != "pobj":
        return
    finite = next(iter(node.find("aux", "auxpass")), node)
    own = any(each.word in ("that", "which", "who") for each in node.find(*SUBJECTS))
    if own and (finite.tag == "VBZ" or finite.word == "was") and wholes[0].is_plural:
        return
    plural = own and (finite.tag == "VBP" or finite.word == "were")
    fixed = host.phrase.kind == "name" or host.phrase.determiner.name in ("the", "bare")
    located = host.parent is not None and host.parent.word in (*LOCATING, "from", "on")
    if plural or (fixed and located and node.lemma not in ("name", "call")):
        node.attach(wholes[0], node.dep)


def attach_infinitive(node: Node) -> None:
    """*Allow A to go* has a complement; *use A to go* has a purpose."""
    parent = node.parent
    if parent is None or not any(each.tag == "TO" for each in node.find("aux")):
        return
    verb = parent.parent if parent.phrase and parent.dep in ("dobj", "nsubjpass") else parent
    if verb is None or not verb.is_verb or node.dep not in ("xcomp", "advcl", "relcl", "acl"):
        return
    if node.start < verb.start or node.find(*SUBJECTS, "mark"):
        return
    between = [e for e in verb.find("dobj", "prep") if verb.start < e.start < node.start]
    if verb.lemma in CONTROLLING.split():
        node.attach(verb, "xcomp")
    elif verb.lemma == "use" and (between or verb.find("auxpass")):
        node.attach(verb, "advcl")
    elif node.dep == "xcomp" and between and verb.lemma not in ("be", "have", "take"):
        node.dep = "advcl"
