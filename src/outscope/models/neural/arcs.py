"""A dependency tree as labels on words, and the best tree under a head's scores.

The encoder's words are cut at every mark, so a tree's word (*100,000*, a quoted command) may be
several of them. Its first has its tag, head and label, and the others have the tag `+`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from outscope.core.items import Span
from outscope.core.tree import Arc, PredictedTree, Tree
from outscope.models.neural.tags import IGNORED
from outscope.models.neural.words import Encoded

__all__ = ["LABELS", "WORD_TAGS", "best_heads", "best_tree", "cut_at", "tree_labels"]

WORD_TAGS = str.split(
    "+ XX $ '' , -LRB- -RRB- . : ADD AFX CC CD DT EX FW HYPH IN JJ JJR JJS LS MD NFP NN NNP NNPS "
    "NNS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB ``"
)
LABELS = str.split(
    "ROOT dep acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound "
    "conj csubj csubjpass dative det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass "
    "nummod oprd parataxis pcomp pobj poss preconj predet prep prt punct quantmod relcl xcomp"
)

_TAG_IDS = {tag: index for index, tag in enumerate(WORD_TAGS)}
_LABEL_IDS = {label: index for index, label in enumerate(LABELS)}
_OTHER = 1  # XX and dep

Scores = NDArray[np.float32]


def tree_labels(tree: Tree | None, encoded: Encoded) -> dict[str, NDArray[np.int64]]:
    """A row for the start mark, which is the root's head, and for each word."""
    tags, heads, labels = np.full((3, 1 + len(encoded.words)), IGNORED)
    governs = np.zeros_like(tags)
    governs[0] = 1
    ranges = encoded.word_ranges((arc.start, arc.end) for arc in tree or ())
    for index, (arc, (first, end)) in enumerate(zip(tree or (), ranges, strict=True)):
        row, head = 1 + first, 0 if arc.head == index else 1 + ranges[arc.head][0]
        # Of two in one word, as in 10kg, the higher counts. Noise may have cut a last full stop.
        if first < end and row != head and head < len(tags):
            tags[row], tags[row + 1 : 1 + end] = _TAG_IDS.get(arc.tag, _OTHER), 0
            heads[row], labels[row] = head, _LABEL_IDS.get(arc.dep, _OTHER)
            governs[[row, head]] = 1
    return {"word_tags": tags, "heads": heads, "labels": labels, "governs": governs}


def best_tree(
    tags: Scores,
    arcs: Scores,
    label_scores: Callable[[NDArray[np.int64], NDArray[np.int64]], Scores],
    words: Sequence[Span],
    items: Sequence[Span],
    item_scores: Scores | None,
) -> PredictedTree:
    """From scores with a row for the start mark. `items` are ranges of `words`.

    `label_scores` scores the labels of some rows, given the rows of their heads. `item_scores`
    are the tagger's for each word, or None where the items were given.
    """
    if not words:
        return PredictedTree.of((), ())
    edges = {0, *(edge for item in items for edge in item)}
    inside = {word for first, end in items for word in range(first, end)}
    joins = (tags[1:].argmax(-1) == 0).tolist()
    firsts = [
        n
        for n, (start, _) in enumerate(words)
        if n in edges or not joins[n] or (start > words[n - 1][1] and n not in inside)
    ]
    rows = np.array([0, *(1 + first for first in firsts)])
    scores = arcs[np.ix_(rows, rows)].astype(np.float64)
    scores -= np.logaddexp.reduce(scores, axis=-1, keepdims=True)
    heads = best_heads(scores)[1:]
    best_tags = 1 + tags[rows[1:], 1:].argmax(-1)
    labels = label_scores(rows[1:], rows[heads])[:, 1:]
    best_labels = 1 + labels.argmax(-1)
    sure = np.exp(scores[np.arange(1, len(rows)), heads])
    sure *= np.where(heads, _top_probability(labels), 1)
    if item_scores is not None:
        sure *= np.multiply.reduceat(_top_probability(item_scores), firsts)
    ends = [*firsts[1:], len(words)]
    found = (
        Arc(
            words[firsts[n]][0],
            words[ends[n] - 1][1],
            WORD_TAGS[best_tags[n]],
            LABELS[best_labels[n]] if head else "ROOT",
            head - 1 if head else n,
        )
        for n, head in enumerate(heads)
    )
    return PredictedTree.of(found, (1 - sure).tolist())


def _top_probability(scores: Scores) -> Scores:
    total: Scores = np.exp(scores - scores.max(-1, keepdims=True)).sum(-1)
    return np.reciprocal(total)


def cut_at(tree: PredictedTree, edges: Collection[int]) -> PredictedTree:
    """The tree with its words cut at these offsets. A word's later parts hang from its first."""
    cuts = [
        [arc.start, *sorted(e for e in edges if arc.start < e < arc.end), arc.end] for arc in tree
    ]
    moved = [0, *accumulate(len(own) - 1 for own in cuts)]
    if moved[-1] == len(tree):
        return tree
    parts = (
        Arc(start, end, arc.tag, "dep", moved[n])
        if start > arc.start
        else Arc(start, end, arc.tag, arc.dep, moved[arc.head])
        for n, arc in enumerate(tree)
        for start, end in pairwise(cuts[n])
    )
    doubts = dict(zip(moved, tree.doubts, strict=False))
    return PredictedTree.of(parts, (doubts.get(n, 0.0) for n in range(moved[-1])))


def best_heads(scores: NDArray[np.float64]) -> list[int]:
    """The spanning tree under node 0, with one child of it, whose `[node, head]` sum highest."""
    scores = scores.copy()
    np.fill_diagonal(scores, -np.inf)
    heads = _arborescence(scores)
    if heads[1:].count(0) == 1:
        return heads
    finite = scores[np.isfinite(scores)]
    scores[:, 0] -= len(scores) * (1 + np.ptp(finite))  # so that a second root never pays
    return _arborescence(scores)


def _cycle(heads: Sequence[int]) -> list[int]:
    seen = {0: 0}
    for start in range(1, len(heads)):
        node, path = start, []
        while node not in seen:
            seen[node] = start
            path.append(node)
            node = heads[node]
        if seen[node] == start:
            return path[path.index(node) :]
    return []


def _arborescence(scores: NDArray[np.float64]) -> list[int]:
    """Chu, Liu and Edmonds: make a cycle of best heads one node, solve, and open it again."""
    heads: list[int] = [0, *scores[1:].argmax(-1).tolist()]
    cycle = _cycle(heads)
    if not cycle:
        return heads
    rest = [node for node in range(len(heads)) if node not in cycle]
    kept = scores[cycle, [heads[node] for node in cycle]]
    upward, downward = scores[cycle][:, rest] - kept[:, None], scores[rest][:, cycle]
    smaller = np.full((len(rest) + 1,) * 2, -np.inf)
    smaller[:-1, :-1] = scores[rest][:, rest]
    smaller[-1, :-1], smaller[:-1, -1] = upward.max(0), downward.max(1)
    *solved, above = _arborescence(smaller)
    for n, head in enumerate(solved):
        heads[rest[n]] = rest[head] if head < len(rest) else cycle[downward[n].argmax()]
    heads[cycle[upward[:, above].argmax()]] = rest[above]
    return heads
