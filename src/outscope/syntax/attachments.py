"""Moving participles, adverbs and clauses to the word that they describe."""

from __future__ import annotations

from itertools import takewhile

from outscope.syntax.lexicon import ACTING, CONTROLLING, FINDING, GOALS, LOCATING, SEEKING
from outscope.syntax.nodes import SUBJECTS, Node

__all__ = [
    "attach_action",
    "attach_adverb",
    "attach_higher",
    "attach_infinitive",
    "attach_means",
    "attach_name",
    "attach_relative",
    "attach_to_object",
]


def attach_means(node: Node) -> None:
    """*Using* and *regarding* are prepositions, and the *by* of *sorted by age* has no agent."""
    host, objects = node.parent, node.find("dobj")
    if node.dep == "prep" and node.is_verb and not node.find(*SUBJECTS, "pobj"):
        for each in objects[:1]:  # "regarding this matter"
            each.dep = "pobj"
    if node.dep == "agent" and host and host.lemma in GOALS["by"].split():
        node.dep = "prep"  # "sorted by age"
    if node.word != "using" or node.dep not in ("advcl", "acl", "xcomp") or host is None:
        return
    verbs = [each for each in node.ancestors() if each.is_verb and each.start < node.start]
    if node.dep == "xcomp" and not host.find("dobj"):
        return
    sought = host.is_many and any(each.lemma in (*SEEKING, "list") for each in verbs[:1])
    sought |= host.is_many and node.dep == "acl" and bool(verbs and verbs[0].find(*SUBJECTS))
    if verbs and objects and not node.find(*SUBJECTS, "mark", "aux", "conj") and not sought:
        node.attach(verbs[0], "prep")
        objects[0].dep = "pobj"


def attach_action(node: Node) -> None:
    """In *list the files, skipping links*, it is not the files that skip."""
    if node.dep == "acl" and node.tag == "VBG" and node.lemma in ACTING.split():
        verb = next((each for each in node.ancestors() if each.is_verb), None)
        if verb and verb.dep in ("ROOT", "conj") and not verb.find(*SUBJECTS) and node.find("dobj"):
            node.attach(verb, "advcl")


def attach_relative(before: Node, node: Node) -> None:
    """A clause that opens with a relative pronoun describes the phrase before it."""
    verb = node.parent
    opens = node.word.split()[:1] in (["whose"], ["who"]) or node.word in ("which", "that")
    if opens and before.dep == "cc" and not node.item and verb and verb.dep == "conj":
        clauses = [each for each in verb.ancestors()[-1].walk() if each.dep == "relcl"]
        for first in [each for each in clauses if each.start < node.start][-1:]:
            verb.move(first, "conj")  # "that is empty and that has no owner"
            before.move(first, "cc")
    if before.word == "of" and node.word in ("which", "whom") and (part := before.parent):
        clause = part.parent  # "a road, the upkeep of which is shared"
        if clause and clause.parent and part.dep in SUBJECTS and clause.dep != "relcl":
            hosts = [e for e in clause.parent.walk() if e.phrase and e.start < part.start]
            if hosts:
                clause.move(max(hosts, key=lambda each: each.start), "relcl")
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
    describes |= node.dep == "amod" and bool(node.find("prep"))  # "older than a week"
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


def attach_adverb(adverb: Node, after: Node) -> None:
    """The *then* of *pack it, then send it* goes with *send*; the *twice* of *twice a day* too."""
    host = adverb.parent
    if adverb.phrase or adverb.item or host is None:
        return
    if adverb.word == "then" and after.is_verb and after.dep in ("conj", "dep", "advcl"):
        adverb.move(after, "advmod")
    elif adverb.word in ("once", "twice") and host is after and after.phrase and after.parent:
        adverb.attach(after.parent, "advmod")


def attach_to_object(node: Node) -> None:
    """In *print the names, sorted by size* and *find files older than it*, the object is meant."""
    verb = node.parent
    if verb is None or not verb.is_verb or node.start <= verb.start or node.phrase:
        return
    objects = [each for each in verb.find("dobj") if each.phrase and each.start < node.start]
    if node.tag in ("JJR", "RBR") and node.dep == "advmod" and node.find("prep"):
        last = max((e for e in verb.walk() if e.start < node.start), key=lambda e: e.start)
        if last.is_universal and last.dep == "pobj":  # "along every belt longer than 5 m"
            node.move(last, "amod")
            return
    if not objects or node.find(*SUBJECTS, "mark", "aux", "auxpass", "dobj"):
        return
    commands = verb.tag in ("VB", "VBZ", "VBP") and not verb.find(*SUBJECTS)
    participle = node.tag in ("VBN", "VBD") and node.dep in ("advcl", "conj", "dep")
    if participle and commands and not any(e.tag == "WRB" for e in node.find("advmod")):
        node.attach(objects[-1], "acl")
    elif node.tag in ("JJR", "RBR") and node.find("prep") and verb.lemma in FINDING.split():
        node.attach(objects[-1], "amod")


def attach_name(before: Node, node: Node) -> None:
    """In *it holds the words "a" and "b"*, the names are no second object."""
    verb = node.parent
    if not before.phrase or not node.phrase or verb is None or node.phrase.kind != "name":
        return
    spare = node.dep == "dobj" and len(verb.find("dobj")) > 1 and node.text[0] in "\"'`\u201c"
    if spare and before.phrase.kind == "common" and verb.lemma not in ("give", "name", "call"):
        node.move(before, "appos")
