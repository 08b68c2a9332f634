"""Moving each prepositional phrase to the word that it describes."""

from __future__ import annotations

from outscope.core.scoping import Scoping
from outscope.syntax.lexicon import (
    EVENTS,
    EXCEPTING,
    FINDING,
    GOALS,
    LOCATING,
    MOVING,
    PLACING,
    RELATING,
    SEEKING,
    TAKING_TO,
    TIMING,
)
from outscope.syntax.nodes import Node

__all__ = ["attach", "attach_to_neighbour"]

_FOLDERS = ("directory", "folder", "tree", "system", "filesystem", "directories", "folders")


def attach(link: Node, scoping: Scoping | None) -> None:
    """Move a preposition up from a word that it cannot describe."""
    _attach_past_name(link)
    _attach_place(link)
    _attach_goal(link)
    _attach_past_clause(link)
    verb = next((each for each in link.ancestors() if each.is_verb), None)
    if verb is None or verb.start > link.start or link.word == "of" or link.word in EXCEPTING:
        return
    if _is_adverbial(link, verb) or (scoping and _ranges_over_clause(link, verb, scoping)):
        link.attach(verb, "prep")


def _is_adverbial(link: Node, verb: Node) -> bool:
    """Whether it tells when, or hangs from a word that takes no preposition, such as an amount."""
    host, objects = link.parent, link.find("pobj")
    if host is None or link.phrase:
        return False
    if host.phrase is None:
        return host.dep == "advmod" and host.word in ("once", "twice", "back", "again", "here")
    if host.phrase.head.lower().removesuffix("s") in EVENTS.split() or link.word == "than":
        return False
    if host.phrase.is_measure or host.word.isdigit() or host.word == "zero":
        return link.word in ("in", "under", "on", "at", "for")
    if link.word in ("during", "until", "upon", "via", "instead of") and not host.is_time:
        return verb.lemma not in FINDING.split() or link.word in ("via", "until")
    if link.word in TIMING and objects and objects[0].is_time and not host.is_time:
        time = objects[0].phrase
        lasts = time is not None and (time.is_measure or time.determiner.name in ("a", "several"))
        return lasts or (link.word != "for" and verb.lemma not in (*SEEKING, "be"))
    role = host.parent is not None and host.parent.word == "as" and host.parent.parent is verb
    if role and host.phrase.determiner.name == "bare" and link.word in ("at", "after", "before"):
        return True
    new = host.parent is not None and host.parent.word in ("with", "by") and host.dep == "pobj"
    return new and verb.lemma == "replace" and link.word in LOCATING


def _ranges_over_clause(link: Node, verb: Node, scoping: Scoping) -> bool:
    """*Put a pin on the map for every shop*: the shops outscope the pin, and not the map."""
    host = link.parent
    inner = link if link.phrase else next(iter(link.find("pobj")), link)
    if not host or not host.item or not host.phrase or not inner.item or not inner.phrase:
        return False
    if inner.phrase.determiner.name != "every":
        return False
    below = [e for e in verb.walk() if e.item and scoping.outscopes(inner.item.id, e.item.id)]
    if host in below:  # "a box and a score for every object"
        listed = any(each.dep == "conj" and each.parent in below for each in link.ancestors())
        return listed and link.word == "for"
    if host.is_many or scoping.outscopes(host.item.id, inner.item.id):
        fixed = not host.is_many and host.phrase.determiner.name in ("the", "bare")
        return fixed and link.word in ("for", "in", "on", "at")
    return any(each.parent is verb and each.phrase for each in below)


def _attach_past_clause(link: Node) -> None:
    """*Move the files that changed today to X*: the clause ends before the *to*."""
    verbs = [each for each in link.ancestors() if each.is_verb and each.start < link.start]
    main = next((each for each in verbs if each.dep not in ("relcl", "acl")), None)
    heads = [each.phrase.head for each in link.find("pobj") if each.phrase]
    if main is None or not heads or not main.find("dobj"):
        return
    manner = link.word == "in" and heads[0] == "order"
    goal = link.word in ("to", "into") and main.lemma in MOVING.split() and verbs[0] is not main
    goal &= verbs[0].lemma not in f"{GOALS['to']} {RELATING}".split()
    if manner or (goal and not any(each.word in ("to", "into") for each in main.children)):
        link.attach(main, "prep")


def _attach_place(link: Node) -> None:
    """*Files owned by Ann under /home*: it is the files that are there."""
    host, objects = link.parent, link.find("pobj")
    if link.word not in LOCATING or not objects or objects[0].is_time:
        return
    if host is None or host.parent is None or host.is_universal:
        return
    place = objects[0].phrase
    is_folder = place is not None and ("/" in place.text or place.head in _FOLDERS)
    if host.dep == "acl" and is_folder and host.parent.is_many and host.find("agent"):
        link.attach(host.parent, "prep")
    if host.phrase is None:
        return
    placeless = host.is_time or host.phrase.is_measure or host.parent.word == "than"
    described = host.parent.word == "with" or host.parent.lemma in ("by", "to")
    if placeless or (described and is_folder and not host.is_many):
        link.attach(next((each for each in host.ancestors() if each.is_many), host), "prep")


def _attach_past_name(node: Node) -> None:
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


def _attach_goal(node: Node) -> None:
    """*Copy the files in A to B*: the *to* belongs to the verb."""
    host = node.parent
    if node.dep != "prep" or node.phrase or host is None:
        return
    path = node.ancestors()
    if node.word in EXCEPTING:
        earlier = [each for each in host.walk() if host.is_verb and each.start < node.start]
        objects = [e for each in path for e in each.find("dobj") if e.start < node.start]
        wholes = [each for each in [*earlier, *path, *objects] if each.is_many and each.item]
        wholes = [each for each in wholes if each.phrase and each.phrase.kind == "common"]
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
    placed = any(each.word in ("to", "into", "on", "at") for each in verb.walk())
    if node.word == "in" and placed:
        verbs = ""
    if verbs == "*" or verb.lemma in verbs.split() or role or place:
        node.attach(verb, "prep")
    elif host.phrase.kind != "common" and node.word not in ("of", "in", "on", "under", "from"):
        above = [each for each in path[1 : path.index(verb)] if each.phrase]
        node.attach(above[0] if above and node.word == "with" else verb, "prep")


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
    if (verb.word in EXCEPTING and before.parent is verb) or (
        node.word == "of" and verb.lemma not in ("inform", "notify", "remind", "accuse", "warn")
    ):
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
