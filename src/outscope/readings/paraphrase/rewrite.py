"""Full rewrites, which put the quantifiers of one clause in the order of their scope."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from outscope.core.scoping import Edge
from outscope.readings.paraphrase.bearers import Bearer, Order
from outscope.readings.paraphrase.editing import Edits, extent
from outscope.readings.paraphrase.telling import is_predicate
from outscope.readings.unscoped import UnscopedForm
from outscope.syntax.dictionary import is_person
from outscope.syntax.nodes import Node

__all__ = ["PLURAL_WORDS", "is_movable", "plain_statement", "rewrite"]

_LONGEST = 4
_LINKS = {"nsubj", "nsubjpass", "dobj", "dative", "pobj", "prep", "agent", "attr", "poss", "neg"}
_LINKS |= {"npadvmod", "acomp"}
_SECOND_CLAUSES = ("conj", "ccomp", "parataxis", "aside", "dep", "csubj", "advcl", "intj", "cc")
_UNSAFE_WORDS = {"each", "all", "both", "only", "even", "together", "respectively", "either"}
PLURAL_WORDS = re.compile(r"(?i)\b(?:they|them|their|theirs|themselves|each other|one another)\b")
_INTENSIONAL = {"need", "want", "seek", "require", "owe", "lack", "look", "cost", "take", "get"}
_RELATIVES = ("that", "which", "who", "whose", "whom")
_THERE = ("a", "some", "numeral", "exactly", "at_least", "at_most", "more_than", "fewer_than")


def rewrite(form: UnscopedForm, telling: Sequence[Order], order: Collection[Edge]) -> str | None:
    """None where a rewrite is not safe: in a question, across clauses, or in an odd parse."""
    ids = {each.item.id: each for pair in telling for each in pair}
    moved = [ids[n] for n in sorted(ids, key=lambda n: (sum((m, n) in order for m in ids), n))]
    edits = plain_statement(form, moved) if 2 <= len(moved) <= _LONGEST else None
    if edits is None or (prefix := _prefixed(edits, moved, order)) is None:
        return None
    said = " ".join([*prefix, edits.read(*extent(edits.verb))])
    return f"{said[0].upper()}{said[1:]}."


def plain_statement(form: UnscopedForm, moved: Sequence[Bearer]) -> Edits | None:
    """The clause, begun in lower case, if it states a fact and these items can be moved in it."""
    heads = form.tree.children
    if len(heads) != 1 or form.force == "question":
        return None
    verb, text = heads[0], form.sentence.text
    if form.opaque or not verb.is_verb or not _is_plain_clause(verb, moved):
        return None
    start, end = extent(verb)
    if text[:start].strip() or text[end:].strip(" .!"):
        return None
    edits = Edits(text, verb)
    first = min(verb.walk(), key=lambda each: each.start)
    is_name = first.phrase is not None and first.phrase.kind == "name"
    if not is_name and first.text != "I" and not first.text[1:2].isupper():
        edits.put(start, start + 1, text[start].lower())
    modal = any(each.operator == "modal" for each in verb.children)
    unreal = modal or form.force != "statement" or verb.lemma in _INTENSIONAL
    unreal |= any(each.word in ("will", "would", "'ll") for each in verb.find("aux"))
    if unreal or verb.find("expl") or not verb.find("nsubj", "nsubjpass"):
        return None  # "there is" would claim too much
    return edits


def _is_plain_clause(verb: Node, moved: Sequence[Bearer]) -> bool:
    if verb.find(*_SECOND_CLAUSES) or len(verb.find("nsubj", "nsubjpass")) > 1:
        return False
    if verb.find("oprd") or verb.find("dobj")[1:] or (verb.find("dobj") and verb.find("attr")):
        return False  # "considers it a gift"
    if any(each.word in _UNSAFE_WORDS and not each.item for each in verb.walk()):
        return False
    opening = next(iter(verb.find("nsubj", "nsubjpass", "expl")), verb)
    if any(each.start < opening.start for each in verb.children):
        return False
    for bearer in moved:
        node = bearer.node
        if bearer.negated or bearer.is_group or bearer.sort in ("modal", "adverb", "the", "fixed"):
            return False
        if bearer.sort == "not" and (node.parent is not verb or node.word not in ("not", "n't")):
            return False
        if node.phrase and not is_movable(bearer):
            return False
        while node is not verb:
            if node.dep not in _LINKS or node.parent is None or node.find("conj", "appos"):
                return False
            node = node.parent
    others = [each for each in verb.walk() if each.operator in ("negation", "adverb")]
    others += [each for each in verb.walk() if each.phrase and each.phrase.determiner.name == "no"]
    return all(any(each is bearer.node for bearer in moved) for each in others)


def is_movable(bearer: Bearer) -> bool:
    node, phrase = bearer.node, bearer.phrase
    below = sorted(node.walk(), key=lambda each: each.start)
    if len(phrase.nominals) != 1 or phrase.is_measure or node.find("poss"):
        return False
    if re.match(
        r"(?:per|another|either|neither)\b|.*\b(?:different|same|separate|half)\b", node.word
    ):
        return False
    if is_predicate(bearer) or (node.word.startswith("any") and bearer.sort != "every"):
        return False
    if phrase.has_unit and phrase.determiner.total:
        return False
    return below[0] is node and not any(each.text == "," for each in below)


def _prefixed(edits: Edits, moved: Sequence[Bearer], order: Collection[Edge]) -> list[str] | None:
    prefix = []
    for wide, narrow in pairwise(moved):
        if (wide.item.id, narrow.item.id) not in order and wide.sort != narrow.sort:
            return None
    for n, bearer in enumerate(moved):
        rest = moved[n + 1 :]
        if not rest and not _moves(bearer):
            break
        if bearer.sort == "not":
            edits.drop_negation(bearer.node)
            prefix.append("it is not the case that")
            continue
        if bearer.sort == "every":
            words = _take(edits, bearer, moved, rest)
            if words is None or (len(rest) == 1 and not _moves(rest[0]) and rest[0].sort != "not"):
                return None
            if bearer.node.dep == "npadvmod":
                if extent(bearer.node)[1] < extent(edits.verb)[1]:
                    return None  # what follows may go with it: "every day for a week"
                prefix.append(f"{bearer.words}{words},")
            elif prefix and prefix[-1].startswith("for "):
                prefix[-1] = f"{prefix[-1][:-1]} and {_every(bearer)}{words},"
            else:
                prefix.append(f"for {_every(bearer)}{words},")
            continue
        one_by_one = bearer.sort == "several" and any(each.sort != "every" for each in rest)
        one_by_one &= len(rest) > 1 or (bool(rest) and rest[0].sort != "not")
        if len(rest) == 1 and rest[0].node.start < bearer.node.start:
            one_by_one &= not _can_leave_gap(bearer.node, edits.verb)
        if one_by_one or not _can_follow_there(bearer):
            return None
        shared = any(each.sort in ("every", "several") for each in rest)
        gap = len(rest) <= 1 or all(each.sort == "every" for each in rest)
        gap &= _can_leave_gap(bearer.node, edits.verb)
        if bearer.node.find("relcl") and not bearer.node.dep.startswith("nsubj"):
            return None  # two relative clauses in a row are hard to read
        if edits.verb.lemma == "have" and bearer.node.dep == "dobj":
            return None  # "a tutor that the pupil has"
        is_nested = any(each.word in _RELATIVES for each in edits.verb.walk())
        if not gap and (is_nested or len(moved) == 2):
            return None
        if not gap and bearer.is_many and bearer.sort != "no" and rest:
            return None
        words = _take(edits, bearer, moved, rest, gap=gap)
        if words is None:
            return None
        link = "such that" + "," * (len(rest) > 1 and rest[0].sort == "every")
        if gap:
            person = bearer.node.dep.startswith("nsubj") and is_person(bearer.head)
            link = "who" if person else "that"
        prefix.append(f"{_there_is(bearer, wide=shared, lone=gap)}{words} {link}")
        if gap:
            break
    return prefix


def _moves(narrowest: Bearer) -> bool:
    return narrowest.sort not in ("every", "not") and _can_follow_there(narrowest)


def _can_follow_there(bearer: Bearer) -> bool:
    name = bearer.phrase.determiner.name
    partitive = bearer.phrase.determiner.partitive
    return name in (*_THERE, "between", "several") or (name == "no" and not partitive)


def _can_leave_gap(node: Node, verb: Node) -> bool:
    parent = node.parent
    if parent is verb:
        return node.dep in ("nsubj", "nsubjpass", "dobj")
    if parent is None or parent.word in ("during", "since", "until", "before", "after", "as"):
        return False
    return node.dep == "pobj" and parent.parent is verb and extent(parent)[1] == extent(verb)[1]


def _there_is(bearer: Bearer, *, wide: bool, lone: bool) -> str:
    if bearer.sort == "no":
        return (
            f"there are no {bearer.nouns}"
            if bearer.plural and lone
            else f"there is no {bearer.noun}"
        )
    if not bearer.phrase.head and not bearer.phrase.determiner.partitive:
        return f"there is one {bearer.noun}" if wide else f"there is {bearer.words}"
    if wide and bearer.phrase.determiner.name in ("a", "some") and not bearer.plural:
        return f"there is one {bearer.noun}"
    return f"there {'are' if bearer.plural else 'is'} {bearer.words}"


def _every(bearer: Bearer) -> str:
    determiner = bearer.phrase.determiner
    if determiner.partitive or determiner.total or determiner.name == "the":
        words = re.sub(r"^(?:all|each|both|every one)(?: of)? ", "", bearer.words)
        return f"each of {'the ' * (not determiner.partitive and determiner.name != 'the')}{words}"
    if bearer.node.word.startswith("both "):
        return f"each of the two {bearer.nouns}"
    return f"{'each' if bearer.node.word.startswith('each') else 'every'} {bearer.noun}"


def _take(
    edits: Edits,
    bearer: Bearer,
    moved: Sequence[Bearer],
    narrower: Sequence[Bearer],
    *,
    gap: bool = False,
) -> str | None:
    """Take a phrase out, leave a gap or a word that points back, and return its modifiers."""
    node = bearer.node
    owner = node.dep == "poss"
    start, end = (node.start, node.end) if owner else extent(node)
    if any(start <= each.node.start < end for each in narrower):
        return None
    is_subject = node.dep.startswith("nsubj")
    if bearer.is_many and not gap:
        if PLURAL_WORDS.search(edits.text) or (is_subject and edits.verb.find("attr")):
            return None
        if is_subject:
            edits.make_singular()
    modifiers = edits.read(node.end, end)
    if re.search(r"\b(?:it|its|his|her|their)\b", modifiers) and not is_subject:
        return None
    others = [each for each in moved if each is not bearer and each.node.phrase]
    if any(each.head == bearer.head and each.phrase.head for each in others) and not gap:
        return None
    if gap or (node.dep == "npadvmod" and bearer.sort == "every"):
        pointer = ""
    elif node.dep == "npadvmod":
        return None
    elif is_subject:
        pointer = (
            f"the {bearer.head}" if any(e.node.phrase for e in narrower) else f"that {bearer.head}"
        )
    else:
        lone = len(moved) == 2 and not re.search(r"(?i)\bits?\b", edits.text) and not owner
        lone &= bearer.sort == "every" and node.dep != "dative" and not edits.verb.find("prt")
        lone &= node.parent is not None and node.parent.word != "of"
        pointer = "it" if lone and is_person(bearer.head) is False else f"that {bearer.head}"
    edits.put(start, end, pointer)
    return f" {modifiers}" if modifiers else ""
