"""Features of the parse: grammatical functions, phrase structure, prepositions and paths."""

from __future__ import annotations

from collections.abc import Iterator

from outscope.core.items import Item, normal_word
from outscope.models.features.view import View, is_clause, is_verb
from outscope.syntax.parser import Word

__all__ = ["c_commands", "function", "path", "phrase_structure", "preposition"]

_CATEGORIES = {"ADP": "PP", "ADJ": "ADJP", "ADV": "ADVP", "SCONJ": "PP"}
_SUBORDINATE = ("relcl", "advcl", "ccomp", "csubj")


def function(view: View, a: Item, b: Item) -> Iterator[str]:
    yield f"a.function={view.function(a)}"
    yield f"b.function={view.function(b)}"


def preposition(view: View, a: Item, b: Item) -> Iterator[str]:
    yield f"a.preposition={view.preposition(a)}"
    yield f"b.preposition={view.preposition(b)}"


def c_commands(view: View, a: Item, b: Item) -> bool:
    """Whether a's phrase is a sister of a phrase that holds b, had the parse been a phrase tree.

    Dependents after their head are its sisters. One before its head is the sister of all that
    follows it in the head's phrase, as a subject is of the verb phrase.
    """
    up, top, down = view.route(a, b)
    if not up:  # b is inside what modifies a
        return a.start < b.start
    if len(up) > 1 or not down:
        return False
    return up[0].i < down[-1].i if up[0].i < top.i else down[-1].i > top.i


def _category(word: Word) -> str:
    if is_verb(word):
        return "SBAR" if word.dep in _SUBORDINATE else "S" if is_clause(word) else "VP"
    return _CATEGORIES.get(word.pos, "NP")


def phrase_structure(view: View, a: Item, b: Item) -> Iterator[str]:
    """C-command, the node that joins the two, and the nodes that intervene on each side."""
    up, top, down = view.route(a, b)
    yield f"joined at={_category(top)}"
    for side, own, other, words in (("a", a, b, up), ("b", b, a, down)):
        if c_commands(view, own, other):
            yield f"{side} c-commands"
        yield from (f"{side}.under={_category(word)}" for word in words[1:])
        if any(word.dep == "conj" for word in words):
            yield f"{side}.under=CC"


def path(view: View, a: Item, b: Item) -> Iterator[str]:
    """How the two are linked in the parse, alone and crossed with what kind of items they are."""
    up, top, down = view.route(a, b)
    ends = [" ".join(word.dep for word in words[-1:]) for words in (up, down)]
    links = [
        "path=" + "|".join(" ".join(word.dep for word in words) for words in (up, down)),
        f"fork={ends[0]}|{ends[1]}",
        f"clauses={sum(map(is_clause, up))}|{sum(map(is_clause, down))}",
        f"prepositions={view.preposition(a)}|{view.preposition(b)}",
        f"top={top.lemma.lower()}",
    ]
    one, other = (
        f"{view.quantifier_class(item)} {view.phrases[item.id - 1].plural:d}" for item in (a, b)
    )
    first, second = view.quantifier(a), view.quantifier(b)
    yield f"quantifiers={first}|{second}"
    for link in links:
        yield from (link, f"{link}&a={one}", f"{link}&b={other}", f"{link}&{one}|{other}")
    for side, item, own, facing in (("a", a, first, other), ("b", b, second, one)):
        yield f"{side}={own}&{facing}"
        yield f"{side}={own} {view.function(item)}&{facing}"
        for word in view.words[item.id - 1]:
            yield f"{side}.word={normal_word(word.text)}&{facing}"
