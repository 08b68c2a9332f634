"""Labels, citations and ties, which are no part of what a sentence says."""

from __future__ import annotations

import re
from itertools import accumulate

from outscope.core.tree import Arc, Tree
from outscope.syntax.nodes import Node

__all__ = ["drop_labels", "untied", "untied_words"]

_TAG = r"\[[A-Z]+[-_ ]?[0-9][\w.-]*\]"
_LABELS = re.compile(
    rf"^{_TAG}(?=:? [A-Z])|(?:(?<=\bshall )|(?<=\bmust )){_TAG}"  # shall stop
    rf"|(?<=\. )(?:{_TAG}|\((?:[A-Z]|[A-Z]+-?[0-9]+)\))$"  # shall stop. (M)
    r"|^[A-Z][\w-]*(?: [A-Z][\w-]*){0,4} [-\u2013\u2014]"  # a heading before a dash
    r"(?= (?:the|an?|all|each|every|no|[A-Z]\w*) .* shall )"
    r"|^(?:(?:Section |\u00a7 ?)?[0-9]+(?:\.[0-9]+)+\.?|\([a-z0-9]{1,4}\))(?= [\"\u201c]?[A-Z])"
    r"|\([Ss]ee (?:[^()]|\(\w+\))*\)|\[\^\w+\]"  # (see clause 4(a)), and a footnote's mark
)
_TIE = re.compile(r"(?<=[\w,])~(?=[$(\\0-9A-Z])|(?<=\$)~(?=\w)")


def untied(text: str) -> str:
    """With a space for TeX's tie, as in *the set~$A$*."""
    return _TIE.sub(" ", text)


def untied_words(tree: Tree, text: str) -> Tree:
    """No word starts or ends with a tie, and a preposition is cut from what is tied to it."""
    spans = [_spans(text[arc.start : arc.end], arc.tag) for arc in tree]
    places, found = [0, *accumulate(map(len, spans))], []
    for n, (arc, ((start, end), *rest)) in enumerate(zip(tree, spans, strict=True)):
        found.append(Arc(arc.start + start, arc.start + end, arc.tag, arc.dep, places[arc.head]))
        found += [Arc(arc.start + a, arc.start + b, "NNP", "pobj", places[n]) for a, b in rest]
    return tuple(found)


def _spans(word: str, tag: str) -> list[tuple[int, int]]:
    if tag in ("IN", "TO") and (tied := re.fullmatch(r"([a-z]+) (\$.*\S)", word)):
        return [tied.span(1), tied.span(2)]
    inner = re.search(r"\S(?:.*\S)?", word)
    return [inner.span() if inner else (0, len(word))]


def drop_labels(root: Node, text: str) -> None:
    """One that the sentence itself hangs on stays. An item keeps a node, which says nothing."""
    for match in _LABELS.finditer(text):
        start, end = match.span()
        own = [each for each in list(root.walk())[1:] if each.start < end and start < each.end]
        whole = all(start <= each.start and each.end <= end for each in own)
        below = (child for each in own for child in each.children if child not in own)
        if not whole or not all(each.is_punctuation for each in below):
            continue
        for node in own:
            node.phrase, node.word, node.tag, node.dep = None, "", "LS", "preconj"
            if node.parent and not node.item and not node.children:
                node.parent.children.remove(node)
