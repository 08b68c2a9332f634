"""Orders in words, within the user's own sentence: a changed determiner, an aside, or a note."""

from __future__ import annotations

import re
from collections.abc import Sequence

from outscope.readings.paraphrase.bearers import CHOSEN, RANGING, Bearer, Order
from outscope.readings.paraphrase.draft import Draft
from outscope.readings.paraphrase.gloss import cases, order_note, sharing_note
from outscope.readings.paraphrase.telling import is_predicate, is_universal
from outscope.readings.solver.merging import verb_of
from outscope.wording import Edit, Words, word_pair
from outscope.wording.denials import without_negation
from outscope.wording.words import insert

__all__ = ["has_short_form", "say_orders"]

_NONE = {"everyone": "no one", "everybody": "nobody", "everything": "nothing", "all": "nothing"}
_OPERATORS = ("not", "no", "modal")
_COUNTS = ("numeral", "exactly", "at_least", "at_most", "more_than", "fewer_than", "several")


def has_short_form(words: Words, orders: Sequence[Order]) -> bool:
    """Whether *no*, *not every* or *any* says all, which beats *it is not the case that*."""
    if len(orders) != 1 or "not" not in (orders[0][0].sort, orders[0][1].sort):
        return False
    return bool(_operator_edits(words, *orders[0]))


def say_orders(draft: Draft, orders: Sequence[Order], apart: Sequence[Order]) -> None:
    shared: dict[Bearer, list[Bearer]] = {}
    varying: dict[Bearer, list[Bearer]] = {}
    others = []
    for wide, narrow in orders:
        if wide.sort in RANGING and narrow.sort in CHOSEN:
            varying.setdefault(narrow, []).append(wide)
        elif wide.sort in CHOSEN and narrow.sort in RANGING:
            shared.setdefault(wide, []).append(narrow)
        elif wide.sort in RANGING and narrow.sort == "every":
            varying.setdefault(narrow, []).append(wide)
        else:
            others.append((wide, narrow))
    particular = {wide for wide, _ in others if wide.sort in CHOSEN}
    for wide, narrow in others:
        if narrow in particular and wide.sort in _OPERATORS:
            continue  # "a particular key, meaning any key"
        is_late = wide.sort in CHOSEN and narrow.sort in _OPERATORS
        edits = _particular(wide) if is_late else _operator_edits(draft.words, wide, narrow)
        if draft.edit(edits):
            continue
        above = narrow.node.parent
        link = f"{above.word} " if above and narrow.node.dep == "pobj" else ""
        is_partly = (wide.sort, narrow.sort) == ("not", "every") and narrow.plural
        is_partly &= wide.node.start < narrow.node.start and not narrow.node.children
        if is_partly and draft.words.precedes(narrow.item.end, "[.,;]|$"):
            some = "one" if narrow.node.word.startswith("both ") else "some"
            note = order_note(wide, narrow)
            draft.aside(narrow.item.end, f"though perhaps {link}{some}", note)
        else:
            draft.note(order_note(wide, narrow))
    alike = [each for each in varying if each not in shared and each.is_nameable]
    if alike[1:] and all(varying[each] == varying[alike[0]] for each in alike):
        nouns = " or the same ".join(each.nouns for each in alike)
        draft.note(f"not necessarily the same {nouns} {cases(varying[alike[0]], 'each')}")
        varying = {each: own for each, own in varying.items() if each not in alike}
    for each in dict.fromkeys([*shared, *varying]):
        _say_sharing(draft, each, shared.get(each, []), varying.get(each, []))
    for wide, narrow in apart:
        said = "does not depend on" if wide.sort in RANGING else "is outside the reach of"
        draft.note(f"{narrow.quoted} {said} {wide.quoted}")


def _operator_edits(words: Words, wide: Bearer, narrow: Bearer) -> list[Edit]:
    """*May not* as *must not*, *all ... not* as *no*, *not a* as *not any*."""
    if edits := _pronoun_edits(words, wide, narrow) or _subject_edits(words, wide, narrow):
        return edits
    edge = wide.item.id, narrow.item.id
    wording = word_pair(words, *edge)
    if wording is None or edge not in wording.options:
        return []
    edits = wording.options[edge].edits
    if wording.rule == "may-not":
        return edits
    if wording.rule not in ("not-all", "particular-or-any") or wide.sort in CHOSEN:
        return []
    negation, other = (wide, narrow) if wide.sort == "not" else (narrow, wide)
    verb = negation.node.parent
    if other.sort == "every" and _would_lift_duty(negation, other, is_wide=wide is negation):
        return []
    is_plain = other.sort == "every" or other.is_plain
    is_near = verb_of(other.node, strict=True) is verb
    return edits if is_plain and is_near and not any("(" in e.text for e in edits) else []


def _would_lift_duty(negation: Bearer, universal: Bearer, *, is_wide: bool) -> bool:
    """*Not every guest shall* and *no guest must* can say that there is no duty."""
    modals = ("must", "shall", "should") if is_wide else ("must",)
    helpers = negation.node.parent.children if negation.node.parent else []
    return universal.item.id < negation.item.id and any(each.word in modals for each in helpers)


def _subject_edits(words: Words, wide: Bearer, narrow: Bearer) -> list[Edit]:
    """*A key is not left* and *every key is not left* as *no key is left*."""
    negation, other = (wide, narrow) if wide.sort == "not" else (narrow, wide)
    verb, node = negation.node.parent, other.node
    opener = re.match("an? " if negation is wide else "(?:every|each) ", node.word)
    if negation.node.word not in ("not", "n't") or verb is None or not opener:
        return []
    if other.sort != ("one" if negation is wide else "every") or not other.is_plain:
        return []
    if node not in verb.find("nsubj", "nsubjpass") or other.item.id > negation.item.id:
        return []
    modals = {each.word for each in verb.children if each.operator == "modal"}
    if verb.find("conj") or node.find("conj") or not modals <= {"should", "shall"}:
        return []
    positive = without_negation(words, words.at(negation.item.start))
    return [Edit(node.start, node.start + opener.end(), "no "), *positive]


def _pronoun_edits(words: Words, wide: Bearer, narrow: Bearer) -> list[Edit]:
    """*Everyone ... not* as *no one* or *not everyone*, and *not ... everyone* as *anyone*."""
    negation, other = (wide, narrow) if wide.sort == "not" else (narrow, wide)
    word, verb, span = other.node.word, negation.node.parent, other.item.span
    is_pronoun = word in _NONE and (word != "all" or other.node.find("relcl"))
    if not is_pronoun or negation.node.word not in ("not", "n't") or other.sort != "every":
        return []
    if verb is None or other.node.parent is None or verb_of(other.node.parent) is not verb:
        return []
    if other.item.id > negation.item.id:
        return [Edit(*span, f"any{word[5:]}")] if wide is other and word != "all" else []
    if other.node.parent is not verb or _would_lift_duty(negation, other, is_wide=wide is negation):
        return []
    positive = without_negation(words, words.at(negation.item.start))
    return [Edit(*span, _NONE[word] if wide is other else f"not {word}"), *positive]


def _particular(bearer: Bearer) -> list[Edit]:
    """*a particular key*, *two specific keys*, *certain keys*."""
    determiner = bearer.phrase.determiner
    if not bearer.is_plain or is_predicate(bearer) or bearer.phrase.is_measure:
        return []
    start, noun = bearer.item.start, bearer.item.end - len(bearer.nouns)
    if re.match("an? ", bearer.node.word) and determiner.name == "a":
        is_shared = any(each.is_universal for each in verb_of(bearer.node).children)
        return [Edit(start, noun, "one particular ") if is_shared else insert(noun, "particular ")]
    if determiner.name in _COUNTS:
        return [insert(noun, "specific ")]
    if determiner.name == "bare" and bearer.plural and bearer.nouns.islower() and noun == start:
        return [] if bearer.node.dep == "conj" else [insert(noun, "certain ")]
    return []


def _say_sharing(
    draft: Draft, bearer: Bearer, shared: Sequence[Bearer], varying: Sequence[Bearer]
) -> None:
    """That a phrase is the same for all cases of some items, and may vary with others."""
    if not varying and len(shared) == 1 and draft.edit(_the_same(draft, bearer, shared[0])):
        return
    note, same = sharing_note(bearer, shared, varying), "the same one" + "s" * bearer.is_many
    ranging = [*shared, *varying]
    if len(ranging) == 1 and _leads_to(draft.words, bearer, ranging[0]):
        draft.aside(bearer.item.end, f"{'not necessarily ' * bool(varying)}{same}", note)
        return
    if (end := _end(draft.words, bearer)) is None:
        draft.note(note)
        return
    if _ends_another(bearer):
        same = f"the same {bearer.phrase.head}"
    parts = [f"{same} {cases(shared, 'every')}"] if shared else []
    if varying:
        parts.append(f"not necessarily {'' if shared else same + ' '}{cases(varying, 'each')}")
    draft.aside(end, ", but ".join(parts), note)


def _the_same(draft: Draft, bearer: Bearer, ranging: Bearer) -> list[Edit]:
    """Only where *the same* can be heard with no other plural."""
    verb, name = verb_of(bearer.node), bearer.phrase.determiner.name
    if not bearer.is_plain or is_predicate(bearer) or not ranging.node.phrase:
        return []
    is_near = verb_of(ranging.node, strict=True) is verb_of(bearer.node, strict=True)
    is_shared = ranging.node.dep.startswith("nsubj") and verb_of(ranging.node) is verb
    if not (is_near or is_shared) or not (ranging.is_countable or ranging.phrase.determiner.noun):
        return []
    if ranging.node.word == "all":
        return []
    rivals = [e for e in verb.walk() if e.is_many and e not in (bearer.node, ranging.node)]
    rivals = [e for e in rivals if e.is_universal or e.dep.startswith("nsubj")]
    is_subject = ranging.node.dep.startswith("nsubj")
    if rivals or not (is_universal(ranging) or (is_subject and draft.is_short)):
        return []
    start, noun = bearer.item.start, bearer.item.end - len(bearer.nouns)
    if re.match("(?:an?|one|some) ", bearer.node.word) and name in ("a", "numeral", "some"):
        if bearer.plural or not bearer.is_countable or verb.find("expl"):
            return []
        if bearer.node in ranging.node.walk():  # "every agent of the same firm" compares them
            return [Edit(start, noun, "one particular ")]
        stands_first = bearer.node.dep.startswith("nsubj") or ranging.node in bearer.node.walk()
        is_stressed = stands_first or name == "numeral"
        return [Edit(start, noun, "one and the same " if is_stressed else "the same ")]
    is_counted = (
        name == "numeral" and bearer.node.word[0].isalnum() and not bearer.phrase.is_measure
    )
    return [insert(start, "the same ")] if is_counted and not verb.find("expl") else []


def _leads_to(words: Words, bearer: Bearer, ranging: Bearer) -> bool:
    """*a tag to each bag*, where an aside after the first phrase need not name the second."""
    between = words.text[bearer.item.end : ranging.item.start].split()
    if len(between) != 1 or ranging.node.dep != "pobj" or between[0] == "of":
        return False
    is_each = ranging.node.word.startswith(("each ", "every ")) and not is_universal(bearer)
    is_thing = bearer.is_countable and bearer.is_plain and not bearer.phrase.is_measure
    return is_each and is_thing and not _ends_another(bearer) and not bearer.is_asked


def _ends_another(bearer: Bearer) -> bool:
    """Whether *the same one* after it could be about a phrase that it describes."""
    hosts = bearer.node.ancestors()[1:2] if bearer.node.dep == "pobj" else []
    return any(each.phrase and each.is_plural == bearer.is_many for each in hosts)


def _end(words: Words, bearer: Bearer) -> int | None:
    """Where an aside can follow a phrase; None if it would seem to be about other words."""
    node, end = bearer.node, bearer.item.end
    if node.dep in ("poss", "conj", "compound", "nmod", "npadvmod") or bearer.phrase.is_measure:
        return None
    is_thing = bearer.is_countable or (bearer.sort == "the" and bearer.node.word.startswith("the "))
    if not is_thing or not bearer.phrase.head or is_universal(bearer) or bearer.is_asked:
        return None
    if _ends_another(bearer) and (bearer.phrase.nominals[1:] or not bearer.phrase.head.isalpha()):
        return None
    if any(each.start >= end and not each.is_punctuation for each in node.children):
        return None
    before = words.text[:end]
    if before.count("(") > before.count(")") or before.endswith(")") or before.count('"') % 2:
        return None
    return (
        end
        if re.match(r" (?!\(|of\b|and\b|or\b|each\b)|[,.;:?!]( |$)|$", words.text[end:])
        else None
    )
