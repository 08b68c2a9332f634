"""Phrases that work as one word, and the place that each takes in the tree."""

from __future__ import annotations

from outscope.syntax.nodes import Node
from outscope.syntax.repairs import following

__all__ = ["FIXED_PHRASES", "ONLY_LOOSE", "place_fixed"]

FIXED_PHRASES = {
    phrase: dep
    for dep, phrases in {
        "cc": "as well as, and/or, and / or, but also, but rather",
        "preconj": "not only, not just, not merely",
        "mark": "if and only if, when and only when, just in case, if and when, even if, "
        "even though, even when, "
        "as if, as though, provided that, providing that, on condition that, as long as, "
        "so long as, as soon as, in the event that, to the extent that, in case, except if, "
        "except when, except where, except that, so that, such that, in order that, in order to, "
        "so as to, whether or not, now that, unless and until, in the event, in cases where",
        "prep": "for the purpose of, for the purposes of, for purposes of, "
        "other than, apart from, aside from, except for, with the exception of, "
        "instead of, rather than, in lieu of, regardless of, prior to, subsequent to, next to, "
        "in front of, on top of, along with, together with, in accordance with, in addition to, "
        "in conjunction with, in connection with, in compliance with, with respect to, "
        "with regard to, in respect of, in relation to, on behalf of, in response to, by means of, "
        "by reason of, in case of, in the case of, in the event of, in excess of, in terms of, "
        "according to, pursuant to, due to, because of, out of, as of, as to, such as, "
        "including but not limited to, including without limitation, no later than, "
        "not later than, no earlier than, not earlier than, subject to, based on, "
        "compared to, depending on, independently of, as opposed to, on the basis of, by way of, "
        "in place of, in favor of, in favour of, ahead of",
        "acomp": "greater than or equal to, less than or equal to, equal to or greater than, "
        "equal to or less than",
        "advmod": "as well, for example, for instance, in general, of course, in fact, "
        "in addition, in particular, in other words, at all, side by side, one by one, at once, "
        "one at a time, in turn, in total, in all, no longer, and so on, "
        "from time to time, at least once, at most once, exactly once, only once, more than once, "
        "at least twice, at most twice, exactly twice, only twice, more than twice, "
        "that is, on the other hand, on the one hand, in contrast, by contrast, to begin with, "
        "as a result, without loss of generality, in any case, after all, as it turns out, "
        "as follows, as above, as before, as usual, as appropriate, as applicable, as necessary, "
        "as needed, as soon as possible, as soon as practicable, as the case may be, if any, "
        "on average, by default, so far, in whole or in part, in advance, at first, at last, "
        "by the way, to be clear, to summarize, in short, all together, one after another, "
        "for that matter, as such, for now, from now on",
        "": "each other, one another, let's, let us",
    }.items()
    for phrase in phrases.split(", ")
} | dict.fromkeys(["including, but not limited to", "including, without limitation"], "prep")
"""Each with the label that such a word has."""
ONLY_LOOSE = (
    *("in all", "that is", "in contrast", "to begin with", "as a result", "after all", "if any"),
    *("as above", "as before", "as appropriate", "as applicable", "as necessary", "as needed"),
    *("on average", "by default", "in advance", "at first", "at last", "in any case"),
    *("by the way", "to be clear", "to summarize", "in short", "as such", "for now"),
)
"""Those that are fixed only where no word follows at once."""

_OBJECTS = ("conj", "pobj", "dep", "npadvmod")  # what a tree may make of a preposition's object
_CLAUSES = ("conj", "advcl", "pcomp", "ccomp", "acl", "relcl", "xcomp")


def place_fixed(node: Node, dep: str) -> None:
    """Whichever of its words the tree made the head, it takes the place of a single word."""
    parent = node.parent
    after = [each for each in node.children if each.start > node.start and not each.is_punctuation]
    if parent is None or node.dep == "ROOT":
        return
    if dep == "mark":
        if clause := next((each for each in after if each.dep in _CLAUSES), None):
            clause.attach(parent, "advcl")
            node.attach(clause, dep)
        elif parent.start > node.start:
            node.dep = dep
            parent.dep = "advcl" if parent.dep in ("conj", "dep") else parent.dep
        elif clause := following(node, *_CLAUSES, "dep"):
            clause.dep = "advcl"
            node.attach(clause, dep)
        for child in list(node.children if node.dep == dep and node.parent else ()):
            child.attach(node.parent or parent, child.dep)
    elif dep in ("prep", "acomp") and after:
        node.dep = node.dep if node.dep in ("conj", "acomp") else "prep"
        node.tag = "IN"
        if not node.find("pobj", "pcomp", "prep"):
            after[0].dep = "pobj" if after[0].phrase else "pcomp"
    elif dep == "prep" and node.dep != "cc" and (own := following(node, *_OBJECTS)):
        own.attach(node, "pobj" if own.phrase else "pcomp")
        node.dep, node.tag = dep, "IN"
    elif dep in ("cc", "preconj") and not after:
        node.dep = dep
    elif dep == "advmod" and not (after and (node.dep == "conj" or node.find("pobj"))):
        node.dep, node.tag = "conj" if node.dep == "conj" and parent.dep == "advmod" else dep, "RB"
        for child in after:
            child.attach(parent, "advcl" if child.dep == "amod" else child.dep)
