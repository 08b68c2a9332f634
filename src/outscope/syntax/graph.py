"""Manshadi and Allen's dependency graph, derived from a parse.

Node 0 is the main predicate, and node i is all that describes item i. An edge `(i, j)` says that
item i is an argument of a predicate of node j.
"""

from __future__ import annotations

from outscope.core.items import Item
from outscope.core.quantifiers import first_word, force
from outscope.core.scoping import Edge
from outscope.core.sentence import Sentence
from outscope.syntax.parser import Parse, Word

__all__ = ["dependency_graph"]


def dependency_graph(sentence: Sentence, parse: Parse) -> tuple[Edge, ...]:
    """The graph that the corpus gives for the sentence, or else the one that its parse implies.

    An item points to the nearest item above it in the parse, or to 0. docs/methods.md lists the
    four places where the graph departs from the parse.
    """
    if sentence.graph is not None:
        return sentence.graph
    tree = _Tree(sentence, parse)
    edges = {(item.id, tree.described(item)) for item in sentence.items}
    edges |= tree.shared(dict(edges))
    return tuple(sorted(edges))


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
            return self.described(owner)
        outer, outer_path = self.above(owner)
        if outer and link == "relcl" and _names_a_whole(owner, outer, outer_path):
            return outer.id
        if outer and link == "acl" and outer_path[-1].dep == "relcl":
            return self.described(owner)
        return owner.id

    def shared(self, targets: dict[int, int]) -> set[Edge]:
        """In *A of B and C of D in E*, E describes B as well as D."""
        edges = set()
        for last in self.items:
            first, path = self.above(last)
            if first is None or [word.dep for word in path] != ["conj"]:
                continue
            left, right = self._complements(first), self._complements(last)
            for preposition in left.keys() & right.keys():
                if left[preposition].id not in targets.values():
                    for item in self._complements(right[preposition]).values():
                        edges.add((item.id, left[preposition].id))
        return edges

    def _complements(self, item: Item) -> dict[str, Item]:
        """The items that a preposition attaches to this one."""
        return {
            preposition.lemma: self.owners[word.i]
            for preposition in self.parse.children(self.heads[item.id], "prep")
            for word in self.parse.children(preposition, "pobj")
            if self.owners.get(word.i, item) != item
        }


def _names_a_whole(inner: Item, outer: Item, path: list[Word]) -> bool:
    """As *the file* in *every line of the file that ...*, where the clause picks out lines."""
    attached = [word.dep for word in path] == ["pobj", "prep"]
    return attached and first_word(inner) == "the" and force(outer) is not None
