"""Which of a sentence's pairs to ask about."""

from __future__ import annotations

from itertools import combinations

from outscope.analysis import Analysis
from outscope.core.items import Item
from outscope.core.quantifiers import force, is_contested
from outscope.core.scoping import Edge
from outscope.core.sentence import Sentence
from outscope.core.tree import Tree
from outscope.workbench.annotation.questions import plain_question

__all__ = ["pairs_to_ask", "pick_pair"]

# Kinds that more often hold a real choice come first.
_RANKS = {"every-a": 0, "every-number": 0, "not-every": 1, "may-not": 1, "not-a": 2}
_RANKS |= {"group-a": 3, "every-the": 4, "must-a": 5}
_UNRELATED = 0.15  # the most probability that a picked pair has no order
_VARYING = 0.05  # the least probability that a picked definite varies; below it, nobody would ask
_FAR = 5  # in arcs of the tree
_LOOSE = {"advcl", "conj", "parataxis"}
_CLAUSES = {"relcl", "ccomp", "acl", "pcomp", "csubj"}


def pairs_to_ask(sentence: Sentence) -> list[Edge]:
    """Every pair of items, those that most likely hold a real choice first."""

    def interest(pair: tuple[Item, Item]) -> tuple[bool, bool, int]:
        forces = [force(item) for item in pair]
        ranging = any(each in ("universal", "negative") for each in forces)
        explicit = sum(bool(f) or i.kind != "np" for f, i in zip(forces, pair, strict=True))
        return is_contested(*pair), ranging, explicit

    ranked = sorted(combinations(sentence.items, 2), key=interest, reverse=True)
    return [(a.id, b.id) for a, b in ranked]


def pick_pair(analysis: Analysis) -> Edge | None:
    """The best pair that has a plain question, if that question makes sense of this sentence.

    It does where the two items stand near each other in the tree, and likely have some order.
    """
    sentence, found = analysis.sentence, []
    for a, b, wide, narrow, none in analysis.pairs:
        question = plain_question(sentence, a, b) if none <= _UNRELATED else None
        if question is None or sentence.tree is None:
            continue
        kind = str(question.kind)
        path = _path(sentence.tree, sentence.items[a - 1], sentence.items[b - 1])
        varying = wide if question.yes.answer == "first" else narrow
        between = [item.kind for item in sentence.items[a : b - 1]]
        unfit = [
            len(path) > _FAR or not _LOOSE.isdisjoint(path),
            not kind.startswith("every") and not _CLAUSES.isdisjoint(path),
            kind == "every-the" and varying < _VARYING,
            kind == "group-a" and "nsubj" not in path,
            # Under a negation, an indefinite is "any", and one that comes first states a rule.
            kind in ("every-a", "group-a", "must-a") and "negation" in between,
            kind in ("not-a", "must-a", "group-a") and question.yes.answer == "first",
        ]
        if not any(unfit):
            found.append((_RANKS[kind], len(path), a, b))
    return min(found)[2:] if found else None


def _path(tree: Tree, one: Item, other: Item) -> list[str]:
    """The labels of the arcs between two items."""

    def upwards(item: Item) -> list[int]:
        chains = [[n] for n, arc in enumerate(tree) if item.start <= arc.start < item.end]
        for chain in chains:
            while tree[chain[-1]].head != chain[-1]:
                chain.append(tree[chain[-1]].head)
        return min(chains, key=len, default=[])

    return [tree[word].dep for word in set(upwards(one)) ^ set(upwards(other))]
