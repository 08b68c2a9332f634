"""Manshadi and Allen's dependency graph, derived from a parse.

Node 0 is the main predicate, and node i is all that describes item i. An edge `(i, j)` says that
item i is an argument of a predicate of node j.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from outscope.core.determiners import read_determiner
from outscope.core.items import Item
from outscope.core.quantifiers import first_word, force
from outscope.core.scoping import Edge
from outscope.core.sentence import Sentence
from outscope.syntax.parser import Parse, Word

__all__ = ["dependency_graph"]


def dependency_graph(sentence: Sentence, parse: Parse) -> tuple[Edge, ...]:
    """The graph that the corpus gives for the sentence, or else the one that its parse implies.

    An item points to the nearest item above it in the parse, or to 0, and also to each conjunct
    that shares it. docs/methods.md lists where the graph departs from the parse.
    """
    if sentence.graph is not None:
        return sentence.graph
    tree = _Tree(sentence, parse)
    edges = {(item.id, tree.described(item)) for item in sentence.items}
    return tuple(sorted(edges.union(*map(tree.shared, tree.coordinations()))))


class _Tree:
    def __init__(self, sentence: Sentence, parse: Parse) -> None:
        self.items, self.parse = sentence.items, parse
        self.heads = {item.id: parse.head(item) for item in self.items}
        phrases = [item for item in self.items if item.kind == "np"]
        self.owners = {word.i: item for item in phrases for word in parse.within(item)}

    def above(self, item: Item) -> tuple[Item | None, list[Word]]:
        """The nearest item over this one, and the words on the way, from the item's own head."""
        path = [self.heads[item.id]]
        for word in self.parse.ancestors(path[0]):
            owner = self.owners.get(word.i)
            if owner and owner != item:
                return owner, path
            path.append(word)
        return None, path

    def described(self, item: Item) -> int:
        """The node whose description holds the item."""
        owner, path = self.above(item)
        if owner is None:
            return 0
        link = path[-1].dep
        if link in ("conj", "appos"):
            return self.described(self.partner(item) or owner)
        outer, outer_path = self.above(owner)
        if outer and link == "relcl" and _names_a_whole(owner, outer, outer_path):
            return outer.id
        if outer and link == "acl" and outer_path[-1].dep == "relcl":
            return self.described(owner)
        return owner.id

    def partner(self, item: Item) -> Item | None:
        """The conjunct before this one. In *A of B and C of D*, the parser often takes B for A."""
        owner, path = self.above(item)
        if owner is None or [word.dep for word in path] != ["conj"]:
            return None
        outer, outer_path = self.above(owner)
        link = _link(outer_path)
        if outer and outer_path[-1].dep == "prep" and link in self.modifiers[item.id]:
            like_outer, like_owner = (_opens_like(item, other) for other in (outer, owner))
            if like_outer and not like_owner:
                return outer
        return owner

    @cached_property
    def modifiers(self) -> dict[int, dict[str, list[Item]]]:
        """The items that describe each item, by their preposition or their kind of phrase."""
        found: dict[int, dict[str, list[Item]]] = {item.id: {} for item in self.items}
        for item in self.items:
            owner, path = self.above(item)
            while owner and path[-1].dep == "conj" and len(path) == 1:
                owner, path = self.above(owner)
            if owner and path[-1].dep not in ("conj", "appos"):
                found[owner.id].setdefault(_link(path), []).append(item)
        return found

    def coordinations(self) -> list[list[Item]]:
        lists: dict[int, list[Item]] = {}
        for item in sorted(self.items, key=lambda i: len(self.parse.ancestors(self.heads[i.id]))):
            partner = self.partner(item)
            lists[item.id] = lists[partner.id] if partner else []
            lists[item.id].append(item)
        return [
            sorted(own, key=lambda item: item.id)
            for first, own in lists.items()
            if len(own) > 1 and own[0].id == first
        ]

    def shared(self, conjuncts: list[Item]) -> set[Edge]:
        """What stands before or after a whole coordination describes each of its parts."""
        first, *_, last = conjuncts
        edges = set()
        for holder in conjuncts:
            for link, items in self.modifiers[holder.id].items():
                for item in items:
                    if item.start > last.start and holder != last:
                        edges |= {(item.id, other.id) for other in conjuncts}
                    elif link == "poss" and holder == first:
                        edges |= {(item.id, other.id) for other in conjuncts if _is_bare(other)}
        for other in conjuncts[:-1]:
            if _is_bare(last) or _opens_like(other, last):
                edges.update(self._mirrored(other, last, conjuncts))
        return {(a, b) for a, b in edges if a != b}

    def _mirrored(self, left: Item, right: Item, conjuncts: list[Item]) -> Iterator[Edge]:
        """In *A of B and C of D in E*, A has an *of* already, and E describes B as well as D."""
        for link, items in self.modifiers[right.id].items():
            own = [item for item in self.modifiers[left.id].get(link, ()) if item not in conjuncts]
            for item in (item for item in items if item.start > right.start):
                if own:
                    yield from self._mirrored(own[0], item, conjuncts)
                else:
                    yield item.id, left.id


def _link(path: list[Word]) -> str:
    """How a path hangs from the item above it: by which preposition, or else by which label."""
    return path[-1].lemma.lower() if path[-1].dep == "prep" else path[-1].dep


def _is_bare(item: Item) -> bool:
    return read_determiner(item.text).name == "bare"


def _opens_like(item: Item, other: Item) -> bool:
    words = {first_word(item), first_word(other)}
    return len(words) == 1 or words == {"a", "an"} or (_is_bare(item) and _is_bare(other))


def _names_a_whole(inner: Item, outer: Item, path: list[Word]) -> bool:
    """As *the file* in *every line of the file that ...*, where the clause picks out lines."""
    attached = [word.dep for word in path] == ["pobj", "prep"]
    return attached and first_word(inner) == "the" and force(outer) is not None
