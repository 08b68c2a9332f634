"""Coordinated phrases: who the members are, and which nouns a determiner reaches."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from outscope.syntax.nodes import Node
from outscope.syntax.phrases import NounPhrase, share_modifiers

__all__ = ["conjuncts", "is_or", "share_determiners"]

_JOINING = ("punct", "cc", "preconj", "conj", "merged")


def conjuncts(node: Node) -> list[Node]:
    """A node and those of its own kind, phrase or word, that are coordinated with it."""
    found = [node]
    for each in found:
        found.extend(c for c in each.find("conj") if (c.phrase is None) == (node.phrase is None))
    return sorted(found, key=lambda each: (each is not node, each.start))


def is_or(members: Iterable[Node]) -> bool:
    words = [word.lemma or word.word for member in members for word in member.find("cc")]
    return bool(words) and words[-1] in ("or", "nor", "and/or")


def share_determiners(root: Node) -> None:
    """*All files* and *folders* become one phrase; *a name and address* becomes two.

    A phrase that is merged into another stays under it, with the label `merged`.
    """
    for node in list(root.walk()):
        if node.phrase and node.phrase.nominals and node.dep != "merged":
            _merge(node, node.phrase)
            _split(node, node.phrase)


def _merge(node: Node, phrase: NounPhrase) -> None:
    members = conjuncts(node)
    either, name = is_or(members), phrase.determiner.name
    if len(members) < 2 or name == "bare" or not (either or name in ("every", "no", "the")):
        return
    rest = [each.phrase for each in members[1:] if each.phrase]
    if any(
        p.determiner.name != "bare" or not p.nominals or p.plural != phrase.plural for p in rest
    ):
        return
    if any(child.dep not in _JOINING for each in members[:-1] for child in each.children):
        return
    if members[-1].find("neg"):
        return
    nominals = (*phrase.nominals, *(nominal for each in rest for nominal in each.nominals))
    nominals = share_modifiers(nominals, plural=phrase.plural)
    node.phrase = replace(phrase, nominals=nominals, either=either)
    for member in reversed(members[1:]):
        for child in list(member.children):
            child.attach(node, child.dep)
        member.attach(node, "merged")


def _split(node: Node, phrase: NounPhrase) -> None:
    several = len(phrase.nominals) > 1 and not phrase.either and not node.children
    rule = node.item is not None and "UNIV" in node.item.marks
    if several and not rule and phrase.determiner.name in ("a", "some", "bare"):
        node.phrase = replace(phrase, nominals=phrase.nominals[:1])
        for nominal in phrase.nominals[1:]:
            other = replace(phrase, nominals=(nominal,))
            Node(node.start, node.end, node.text, phrase=other).attach(node, "conj")
