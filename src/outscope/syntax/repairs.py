"""Mending the attachments that the parser often gets wrong, and making the tree regular."""

from __future__ import annotations

from itertools import pairwise, takewhile

from outscope.syntax.coordination import share_determiners
from outscope.syntax.nodes import Node
from outscope.syntax.words import verb_tags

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
_FINDING = (
    "find list show display print delete remove count search copy move locate select get have "
    "return output view kill compress archive"
)
_STATES = ("have", "hold", "include", "start", "use", "run", "live", "return")
_CONTROLLING = (
    "allow enable permit ask tell require force cause want need expect encourage prompt instruct "
    "order invite urge advise remind persuade authorize authorise oblige help teach"
)
_REPORTING = (
    "say tell think believe add note report write claim argue ask explain suggest guess suppose "
    "know hope admit warn insist state reply feel mean seem"
)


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
        _attach_to_neighbour(before, node)
    for before, node in pairwise(each for each in nodes if not each.is_punctuation):
        _attach_relative(before, node)
    for node in nodes:
        _attach_means(node)
        _attach_past_name(node)
        _attach_goal(node)
        _attach_higher(node)
        _attach_infinitive(node)
        _coordinate(node)
    for before, word, node in zip(nodes, nodes[1:], nodes[2:], strict=False):
        _coordinate_neighbours(before, word, node)
    for node, after in zip(nodes, [*nodes[1:], None], strict=False):
        _attach_operator(node, after)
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


def _above(node: Node) -> list[Node]:
    found = []
    while node.parent is not None:
        node = node.parent
        found.append(node)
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
    if node.dep != "ccomp" or verb is None or verb.lemma not in _FINDING.split() or not subjects:
        return
    if verb.find("dobj") or node.find("mark", "aux", "auxpass") or node.children[0] not in subjects:
        return
    plain = not subjects[0].word.startswith(("wh", "how")) and verb.start < node.start
    if plain and (node.tag in ("VBG", "VBN", "VBD") or node.word == "name"):
        subjects[0].attach(verb, "dobj")
        node.attach(subjects[0], "acl")


def _find_subject(verb: Node) -> None:
    """*Where is the key?*"""
    asks = any(each.tag == "WRB" for each in verb.find("advmod"))
    if verb.lemma == "be" and asks and not verb.find(*SUBJECTS):
        for each in verb.find("attr")[:1]:
            each.dep = "nsubj"


def _attach_means(node: Node) -> None:
    """The *using* of *send a file using FTP* is a preposition."""
    host, objects = node.parent, node.find("dobj")
    if node.word != "using" or node.dep not in ("advcl", "acl", "xcomp") or host is None:
        return
    verbs = [each for each in _above(node) if each.is_verb and each.start < node.start]
    if node.dep == "xcomp" and not host.find("dobj"):
        return
    if verbs and objects and not node.find(*SUBJECTS, "mark", "aux", "conj") and not _is_many(host):
        node.attach(verbs[0], "prep")
        objects[0].dep = "pobj"


def _attach_past_name(node: Node) -> None:
    """In *files named x in the folder*, the *in* says nothing of the name."""
    host = node.parent
    if node.dep != "prep" or node.word == "of" or host is None:
        return
    path = _above(node)
    if host.phrase and host.phrase.kind == "name" and host.dep in ("oprd", "dobj"):
        host, path = path[1], path[1:]
    if host.lemma in ("name", "call") and host.dep == "acl" and host.find("oprd", "dobj"):
        node.attach(path[1], "prep")
    elif host.phrase and node.word in _LOCATING and host.dep == "pobj":
        labelled = host.phrase.kind == "name" or any(each.names for each in host.phrase.nominals)
        if labelled and path[1].word == "with":
            node.attach(next((each for each in path[1:] if _is_many(each)), host), "prep")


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
    elif node.word in _LOCATING and verb is before and before.dep == "dobj" and before.parent:
        if before.parent.lemma in _PLACING.split() and not _is_many(before):
            node.attach(before.parent, "prep")
    elif node.word in _LOCATING and verb.phrase and _is_many(before) and before.dep == "pobj":
        _move(node, before, "prep")
    elif node.word in _LOCATING and verb.is_verb and verb.lemma not in _PLACING.split():
        wide = before.phrase.plural or before.phrase.determiner.name in ("every", "the")
        places = [each for each in node.find("pobj") if each.phrase and each.item]
        if (
            wide
            and before.phrase.kind == "common"
            and places
            and before.dep in ("dobj", "pobj")
            and not any(each.word.endswith(("order", "format", "mode")) for each in places)
        ):
            _move(node, before, "prep")


def _attach_goal(node: Node) -> None:
    """*Copy the files in A to B*: the *to* belongs to the verb."""
    host = node.parent
    if node.dep != "prep" or node.phrase or host is None:
        return
    path = _above(node)
    if node.word in ("except", "excluding"):
        earlier = [each for each in host.walk() if host.is_verb and each.start < node.start]
        wholes = [each for each in [*earlier, *path] if _is_many(each) and each.item]
        universal = [each for each in wholes if _is_universal(each)]
        _move(node, (universal or wholes or [host])[0], "prep")
    if not host.phrase or node.parent is not host:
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


def _attach_relative(before: Node, node: Node) -> None:
    """A clause that opens with a relative pronoun describes the phrase before it."""
    verb = node.parent
    opens = node.word.split()[:1] in (["whose"], ["who"]) or node.word in ("which", "that")
    if (
        opens
        and before.phrase
        and verb
        and verb.is_verb
        and node.dep.startswith("nsubj")
        and verb.dep in ("ccomp", "advcl", "conj", "dep", "xcomp")
    ):
        _move(verb, before, "relcl")


def _attach_higher(node: Node) -> None:
    """In *all files in the folder that are empty*, the clause is about the files."""
    host = node.parent
    describes = node.dep in ("relcl", "acl") or (node.dep == "prep" and node.word == "with")
    if not describes or host is None or not host.phrase or host.phrase.plural:
        return
    path = takewhile(lambda each: each.dep in ("prep", "pobj", "acl", "agent"), _above(node))
    wholes = [each.parent for each in path if each.parent and _is_many(each.parent)]
    if not wholes or host.dep != "pobj":
        return
    finite = next(iter(node.find("aux", "auxpass")), node)
    own = any(each.word in ("that", "which", "who") for each in node.find(*SUBJECTS))
    if own and (finite.tag == "VBZ" or finite.word == "was") and not _is_singular(wholes[0]):
        return
    plural = own and (finite.tag == "VBP" or finite.word == "were")
    fixed = host.phrase.kind == "name" or host.phrase.determiner.name in ("the", "bare")
    located = host.parent is not None and host.parent.word in (*_LOCATING, "from", "on")
    if plural or (fixed and located and node.lemma not in ("name", "call")):
        node.attach(wholes[0], node.dep)


def _attach_infinitive(node: Node) -> None:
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
    if verb.lemma in _CONTROLLING.split():
        node.attach(verb, "xcomp")
    elif verb.lemma == "use" and (between or verb.find("auxpass")):
        node.attach(verb, "advcl")
    elif node.dep == "xcomp" and between and verb.lemma not in ("be", "have", "take"):
        node.dep = "advcl"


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
            _move(node, before, "conj")
            _move(word, before, "cc")


def _is_singular(node: Node) -> bool:
    return node.phrase is not None and not node.phrase.plural


def _is_many(node: Node) -> bool:
    return node.phrase is not None and (node.phrase.plural or _is_universal(node))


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
        verbs = [each for each in _above(node) if each.is_verb and each.start < node.start]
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
            and parent.lemma not in _REPORTING.split()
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
    *path, main, _ = [verb, *_above(verb)]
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
    acts = verb.lemma in f"{_FINDING} {_PLACING}".split() and not verb.find("aux", "auxpass")
    return main if commands and relative and acts and verb.lemma not in _STATES else None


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
        _move(node, after.parent, "neg")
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
        _move(node, after, "neg")
        return
    for parent in _above(node):
        predicate = parent.dep in ("prep", "conj", "amod", "acl", "advcl")
        if (
            parent.is_verb or (predicate and not parent.phrase) or parent.dep in ("ROOT", "aside")
        ) and parent.dep not in ("aux", "auxpass"):
            node.attach(parent, "aux" if node.operator == "modal" else "neg")
            return
