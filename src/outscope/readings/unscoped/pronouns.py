"""What each pronoun points back to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from outscope.core.sentence import Sentence
from outscope.syntax.nodes import Node
from outscope.syntax.phrases import PRONOUNS
from outscope.syntax.words import is_person

__all__ = ["antecedents"]

_THIRD_PERSON = ("it", "he", "she", "they")


def antecedents(sentence: Sentence, phrases: Sequence[Node]) -> dict[Node, Node]:
    """`REF` decides, unless grammar rules it out. Without it, only a quantifier binds a pronoun."""
    by_id = {node.item.id: node for node in phrases if node.item}
    found = {by_id[a]: by_id[b] for a, b in sentence.refs if a in by_id and b in by_id}
    for number, node in by_id.items():
        word = _pronoun(node)
        given = found.get(node)
        if word not in _THIRD_PERSON or (given and _fits(node, word, given, found)):
            continue
        found.pop(node, None)
        earlier = [
            each
            for other, each in reversed(by_id.items())
            if other < number and each.phrase and each.phrase.kind != "pronoun"
            if _fits(node, word, each, found) and (given or _binds(sentence, each, node, word))
        ]
        if earlier and not _is_empty(node):
            prefers_subject = word != "it" or node.dep.startswith("nsubj")
            subjects = [e for e in earlier if prefers_subject and e.dep.startswith("nsubj")]
            found[node] = (subjects or earlier)[0]
    for node in list(found):  # a circle of pronouns points to nothing
        if found.get(_origin(node, found)) is node:
            del found[node]
    return found


def _pronoun(node: Node) -> str | None:
    phrase = node.phrase
    return (phrase.pronoun or PRONOUNS.get(phrase.determiner.owner or "")) if phrase else None


def _origin(node: Node, found: Mapping[Node, Node]) -> Node:
    """The end of a chain of pronouns."""
    seen = [node]
    while seen[-1] in found and found[seen[-1]] not in seen:
        seen.append(found[seen[-1]])
    return seen[-1]


def _fits(node: Node, word: str, source: Node, found: Mapping[Node, Node]) -> bool:
    """*It* is no person, *she* is no thing, and *the dog bit it* is not about one dog."""
    phrase = source.phrase
    if phrase is None or node.phrase is None:
        return False
    if phrase.kind == "pronoun" and phrase.pronoun != word and phrase.pronoun in _THIRD_PERSON:
        return False
    if phrase.nominals and word != "they":
        person = is_person(phrase.nominals[-1].noun.rpartition("_")[2])
        if person == (word == "it") or (phrase.plural and word != "it"):
            return False
    if node.phrase.kind == "pronoun" and node.dep in ("dobj", "dative") and node.parent:
        subjects = node.parent.find("nsubj", "nsubjpass")
        plain = [each for each in subjects if each.phrase and each.phrase.kind == "pronoun"]
        return source not in [*subjects, *(_origin(each, found) for each in plain)]
    return True


def _binds(sentence: Sentence, source: Node, node: Node, word: str) -> bool:
    """Whether it is a quantifier that would leave the pronoun with nothing else to mean."""
    if source.phrase is None or source.item is None or node.item is None:
        return False
    name, plural = source.phrase.determiner.name, source.phrase.plural
    if plural and word != "they":
        return False
    wide = bool(sentence.scoping and sentence.scoping.outscopes(source.item.id, node.item.id))
    if name in ("every", "no") or "UNIV" in source.item.marks:
        return wide or source.dep.startswith("nsubj") or (plural and word == "they")
    verb = source.parent
    donkey = verb is not None and verb.dep in ("relcl", "advcl") and node not in verb.walk()
    return (plural and wide) or (name == "a" and word != "they" and donkey)


def _is_empty(node: Node) -> bool:
    """The *it* of *it is clear that*."""
    verb = node.parent
    is_subject = node.word == "it" and node.dep.startswith("nsubj")
    return is_subject and verb is not None and bool(verb.find("ccomp", "xcomp"))
