"""What each *only* limits."""

from __future__ import annotations

from outscope.readings.unscoped.draft import Draft
from outscope.readings.unscoped.lexicon import CONDITIONS
from outscope.syntax.nodes import Node

__all__ = ["find_foci"]

_ONLY = ("only", "solely", "exclusively")


def find_foci(draft: Draft) -> None:
    """An *only* that limits a verb, or anything but a phrase or condition, stays its adverb."""
    words = [node for node in draft.nodes if not node.is_punctuation]
    for n, node in enumerate(words):
        inside = node.phrase is not None and node.phrase.determiner.only
        if not inside and (node.phrase or node.word not in _ONLY):
            continue
        before, after = words[n - 1] if n else None, words[n + 1 : n + 2]
        following = node if inside else after[0] if after else None
        verb = next(
            (each for each in [following, *node.ancestors()] if each and each.is_verb), None
        )
        if verb is not None and verb.dep in ("aux", "auxpass"):
            verb = verb.parent
        later = [each for each in (verb.children if verb else ()) if each.start >= node.start]
        options = {
            "next": following,
            "object": next((each for each in later if each.dep in ("dobj", "attr")), None),
            "adjunct": _adjunct(later) or _adjunct([e for each in later for e in each.children]),
            "previous": before,
        }
        option = draft.setting.option("only", (node.start, node.start + 1))
        if option is None:
            option = "next" if following and following.dep != "cc" else "previous"
            if following and following.is_verb:
                draft.doubts["only"] += 1
                option = "adjunct" if _adjunct(later) else "object"
        focus = _focus(options[option], node) or (node if inside else None)
        if focus is not None and _counts(focus) and not inside:
            draft.silent.add(node)
            draft.exact.add(focus)  # "only has two"
        elif focus is not None and focus.dep == "attr" and not (verb and verb.find("expl")):
            draft.silent.update(
                () if inside else [node]
            )  # "it is only a start" says that it is one
        elif focus is not None:
            draft.focused.add(focus.first_conjunct if focus.start > node.start else focus)
            draft.silent.update(() if inside else [node])


def _counts(node: Node) -> bool:
    name = node.determiner or ""
    return name in ("numeral", "between", "half") or name[:1].isdigit()


def _adjunct(nodes: list[Node]) -> Node | None:
    found = [each for each in nodes if each.dep in ("prep", "agent", "advcl", "npadvmod")]
    conditions = [each for each in found if _is_condition(each)]
    return next(iter(conditions or found), None)


def _is_condition(node: Node) -> bool:
    return any(each.word in CONDITIONS for each in node.find("mark", "advmod"))


def _focus(node: Node | None, only: Node) -> Node | None:
    """The noun phrase or condition that starts with a word."""
    if node is None:
        return None
    if node.phrase:
        return node.parent if node.dep == "poss" and node is not only else node
    if node.word in CONDITIONS and node.dep in ("mark", "advmod"):
        return node.parent
    if _is_condition(node):
        return node
    return next((each for each in node.find("pobj") if each.phrase), None)
