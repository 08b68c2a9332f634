"""Putting each negation, modal and adverb of frequency under the word that it works on."""

from __future__ import annotations

from outscope.syntax.nodes import Node

__all__ = ["attach_operator", "opens_phrase"]


def opens_phrase(operator: Node, phrase: Node) -> bool:
    """Whether this is the *not* of *not every test*."""
    return (
        operator.word == "not"
        and phrase.phrase is not None
        and phrase.start - operator.end == 1
        and phrase.phrase.determiner.name not in ("the", "bare")
        and phrase.dep in ("nsubj", "nsubjpass", "ROOT")
    )


def attach_operator(node: Node, after: Node | None) -> None:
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
