"""Mending the attachments that the parser often gets wrong, and making the tree regular."""

from __future__ import annotations

from itertools import pairwise

from outscope.syntax.skeleton import Node

__all__ = ["CLAUSES", "SUBJECTS", "opens_phrase", "repair"]

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
CLAUSES = ("ccomp", "xcomp", "advcl", "relcl", "acl", "pcomp", "csubj", "csubjpass", "parataxis")

_LEAVES = {"aux", "auxpass", "cc", "preconj", "mark", "case", "expl", "prt", "punct", "neg"}
_LOCATING = {"in", "under", "within", "inside", "below", "beneath"}
_PLACING = (
    "put place store save keep write insert install include run execute open record log enter "
    "leave hold set sort wrap enclose arrange live invest result replace use create start hang "
    "plant park seat hide host embed pack split divide spend"
)
_GOALS = {
    "to": "add append apply assign attach bind change compare connect convert copy deliver "
    "download export extract forward give grant limit link map move pass print provide push "
    "redirect rename report reset resize restore return round save send set submit sync "
    "transfer transmit upload write archive output pin",
    "into": "*",
    "onto": "*",
    "by": "sort order group filter multiply divide increase decrease rank",
    "with": "replace compare associate provide fill combine merge prefix surround swap equip",
    "as": "save mark treat use set run store export print display define show output",
    "from": "remove delete extract exclude prevent protect strip copy move",
    "for": "search check scan ask",
}
_REPORTING = (
    "say tell think believe add note report write claim argue ask explain suggest guess suppose "
    "know hope admit warn insist state reply feel mean seem"
)


def repair(root: Node) -> None:
    """Change the tree in place."""
    nodes = sorted(root.walk(), key=lambda node: node.start)[1:]
    for node in nodes:
        _free_dependents(node)
    for head in root.find("ROOT"):
        _find_main_verb(head)
    for before, node in pairwise(nodes):
        _attach_to_neighbour(before, node)
    for node in nodes:
        _attach_goal(node)
        _coordinate(node)
    for node, after in zip(nodes, [*nodes[1:], None], strict=False):
        _attach_operator(node, after)


def opens_phrase(operator: Node, phrase: Node) -> bool:
    """Whether this is the *not* of *not every test*."""
    return (
        operator.word == "not"
        and phrase.phrase is not None
        and phrase.start - operator.end == 1
        and phrase.phrase.determiner.name not in ("the", "bare")
        and phrase.dep in ("nsubj", "nsubjpass", "ROOT")
    )


def _above(node: Node) -> list[Node]:
    found = []
    while node.parent is not None:
        found.append(node := node.parent)
    return found


def _move(node: Node, parent: Node, dep: str) -> None:
    if parent is not node and node not in _above(parent):
        node.attach(parent, dep)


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
        if objects and objects[0].kind != "name":
            verbs[-1].attach(head.parent, "ROOT")
            verbs[-1].tag = verbs[-1].tag.replace("VBN", "VBD")
            head.attach(verbs[-1], "nsubj")


def _attach_to_neighbour(before: Node, node: Node) -> None:
    empty = before.dep == "prep" and before.tag == "IN" and not before.children
    if empty and node.phrase and node.item and not any(e.dep == "relcl" for e in _above(before)):
        _move(node, before, "pobj")
    if not before.phrase or node.parent is None:
        return
    if node.word in ("'s", "'") and not node.item and node.tag == "POS":
        _move(node, before, "case")
    if node.dep != "prep" or node.phrase:
        return
    verb = node.parent
    if node.word == "of" and verb.lemma not in ("inform", "notify", "remind", "accuse", "warn"):
        _move(node, before, "prep")
    elif node.word in _LOCATING and verb.is_verb and verb.lemma not in _PLACING.split():
        wide = before.phrase.plural or before.phrase.determiner.name in ("every", "the")
        places = [each for each in node.find("pobj") if each.phrase and each.item]
        if wide and before.phrase.kind == "common" and places and before.dep in ("dobj", "pobj"):
            if not any(each.word.endswith(("order", "format", "mode")) for each in places):
                _move(node, before, "prep")


def _attach_goal(node: Node) -> None:
    """*Copy the files in A to B*: the *to* belongs to the verb."""
    host = node.parent
    if node.dep != "prep" or node.phrase or host is None or not host.phrase:
        return
    path = _above(node)
    if node.word in ("except", "excluding"):
        wholes = [e for e in path if e.phrase and (e.phrase.plural or _is_universal(e))]
        node.attach((wholes or [host])[0], "prep")
        return
    verb = next((each for each in path if each.is_verb), None)
    if verb is None or verb.start > node.start or any(c.word == node.word for c in verb.children):
        return
    verbs = _GOALS.get(node.word, "")
    if verbs == "*" or verb.lemma in verbs.split():
        node.attach(verb, "prep")
    elif host.phrase.kind != "common" and node.word not in ("of", "in", "on", "under", "from"):
        above = [each for each in path[1 : path.index(verb)] if each.phrase]
        node.attach(above[0] if above and node.word == "with" else verb, "prep")


def _is_universal(node: Node) -> bool:
    return node.phrase is not None and node.phrase.determiner.name == "every"


def _coordinate(node: Node) -> None:
    """Give conjuncts the label `conj`, under a word of their own kind."""
    parent = node.parent
    if parent is None:
        return
    if node.phrase and parent.phrase and node.dep == "appos" and node.find("cc"):
        listed = [each for each in node.find("conj") if each.item]
        if node.item and listed and not any(c.text in ":-" for c in parent.find("punct")):
            node.dep = "conj"
    if not node.is_verb:
        return
    bare = not node.find(*SUBJECTS, "mark", "aux", "auxpass")
    if node.dep == "conj" and (not parent.is_verb or (bare and _clash(node, parent))):
        verbs = [each for each in _above(node) if each.is_verb and each.start < node.start]
        like = [each for each in verbs if not _clash(node, each) or not bare]
        if like or (verbs and parent.phrase):
            target = (like or verbs)[0]
            for word in parent.find("cc")[-1:]:
                if not any(word.start < each.start < node.start for each in parent.find("conj")):
                    word.attach(target, "cc")
            node.attach(target, "conj")
    elif node.dep in ("dep", "ccomp", "advcl", "parataxis") and parent.is_verb:
        if bare and node.tag in ("VB", "VBP", "VBZ") and not _clash(node, parent):
            if parent.lemma not in ("let", "help", "make") and node.start > parent.start:
                node.dep = "conj"
        if node.dep == "ccomp" and node.start < parent.start:
            if parent.lemma not in _REPORTING.split():
                node.dep = "parataxis"


def _clash(verb: Node, other: Node) -> bool:
    """Whether two verbs differ too much in form to share a subject."""
    forms = {verb.tag, other.tag}
    if other.find("aux", "auxpass") and verb.tag != "VB":
        return False
    return len(forms) > 1 and not forms <= {"VB", "VBP"} and not forms <= {"VBD", "VBN", "VBZ"}


def _attach_operator(node: Node, after: Node | None) -> None:
    """An operator goes with a verb, an adjective or a preposition, or opens a noun phrase."""
    if node.item is None or node.phrase or node.parent is None or node.word in ("without", "w/o"):
        return
    if node.children:
        return
    if after is not None and node.word == "not" and after.phrase:
        if opens_phrase(node, after) or after.dep in ("conj", "appos"):
            _move(node, after, "neg")
            return
    for parent in _above(node):
        predicate = parent.dep in ("prep", "conj", "amod", "acl", "ROOT", "aside")
        if parent.is_verb or (predicate and not parent.phrase) or parent.dep in ("ROOT", "aside"):
            if parent.dep not in ("aux", "auxpass"):
                node.attach(parent, "aux" if node.item.kind == "modal" else "neg")
                return
