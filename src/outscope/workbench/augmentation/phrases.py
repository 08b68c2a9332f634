"""What the transformations ask of a parse before they trust it."""

from __future__ import annotations

import re
from collections.abc import Collection

from outscope.core.items import normal_word
from outscope.syntax.parser import Word
from outscope.workbench.augmentation.rewriting import Draft, require

__all__ = [
    "check_noun_phrase",
    "is_adjunct",
    "is_plural",
    "is_time",
    "is_time_or_measure",
    "main_verb",
    "only_child",
]

_ADJUNCTS = ("prep", "advmod", "npadvmod", "advcl", "punct")
_TIME = frozenset(
    str.split(
        "second minute hour day night week fortnight month year morning afternoon evening noon "
        "midnight weekend decade season spring summer autumn winter term quarter shift today "
        "yesterday tonight tomorrow monday tuesday wednesday thursday friday saturday sunday "
        "deadline dawn dusk millisecond time"
    )
)
_MEASURES = frozenset(
    str.split("percent % factor metre meter mile kilometre pound dollar euro degree")
)
_TEMPORAL = frozenset(str.split("before after during within until when while once"))
_IN_NOUN_PHRASE = frozenset(
    str.split("det predet amod compound nummod poss case advmod quantmod nmod punct prep pobj")
)
_ONE = re.compile(r"(?:(?:exactly|only|just|at least|at most|(?:no )?more than) )?(?:one|1|each)\b")
_COLLECTIVE = re.compile(r"(?:lot|number|couple|majority|half|rest|third|percent|variety|dozen)")


def only_child(draft: Draft, word: Word, dep: str) -> Word:
    children = draft.parse.children(word, dep)
    require(len(children) == 1)
    return children[0]


def main_verb(draft: Draft, *deps: str) -> Word:
    """The root, if it is the verb of a statement with only adjuncts and these parts."""
    verb = draft.parse.root
    require(verb and verb.pos == "VERB" and "?" not in draft.sentence.text)
    assert verb is not None
    require(all(child.dep in (*deps, *_ADJUNCTS) for child in draft.parse.children(verb)))
    return verb


def check_noun_phrase(draft: Draft, head: Word, prepositions: Collection[str] = ("of",)) -> range:
    """The extent of a noun phrase that can be moved, and is no personal pronoun.

    Except in a subject, where the parser cannot misattach them, it has no relative clause and only
    the given prepositions. If the sentence has items, the phrase starts with one.
    """
    places = draft.extent(head)
    require(head.pos in ("NOUN", "PROPN", "NUM", "PRON") and head.tag not in ("PRP", "WP", "WDT"))
    require(head.tag != "DT" or draft.parse.children(head, "prep"))
    is_subject = head.dep in ("nsubj", "nsubjpass")
    for word in (draft.words[i] for i in places if i != head.i):
        require(word.dep not in ("conj", "appos") and (word.dep != "punct" or word.text == "-"))
        require(is_subject or word.dep in _IN_NOUN_PHRASE)
        if word.dep == "prep" and word.text != "of" and not is_subject:
            require(word.text in prepositions and not is_adjunct(draft, word))
    if draft.sentence.items and not draft.sentence.operators_only:
        require(draft.pieces[places[0]].item)
    require(places[0] == 0 or draft.pieces[places[0]].space)
    return places


def is_plural(draft: Draft, head: Word) -> bool:
    """Whether a noun phrase takes a plural verb. Declines where usage varies."""
    text = draft.text(draft.extent(head))
    of = draft.parse.children(head, "prep")
    if head.pos in ("NOUN", "PROPN") or not of:
        require(head.pos != "NUM" and not (of and _COLLECTIVE.fullmatch(normal_word(head.text))))
        require(normal_word(head.text) not in ("staff", "data", "police", "crew", "series"))
        plural = head.tag in ("NNS", "NNPS")
        opens = normal_word(draft.words[draft.extent(head)[0]].text)
        require(not plural or opens not in ("each", "every", "one", "another"))
        require(
            plural
            or not draft.parse.children(head, "nummod")
            or _ONE.search(text)
            or head.pos == "PROPN"
        )
        require(plural or opens not in ("both", "several", "many", "these", "those", "few"))
        return plural
    return not _ONE.match(text) and only_child(draft, of[0], "pobj").tag in ("NNS", "NNPS")


def is_time(noun: Word) -> bool:
    return noun.lemma.lower() in _TIME


def is_time_or_measure(noun: Word) -> bool:
    return is_time(noun) or noun.lemma.lower() in _MEASURES or noun.text[0].isdigit()


def is_adjunct(draft: Draft, word: Word) -> bool:
    """Whether a dependent of the verb says when or how, so that it cannot belong to a noun."""
    opening = normal_word(draft.words[draft.extent(word)[0]].text)
    if word.dep == "prep":
        objects = draft.parse.children(word, "pobj")
        return bool(objects) and (opening in _TEMPORAL or (is_time(objects[0]) and opening != "by"))
    if word.dep == "advcl":
        return opening in _TEMPORAL and bool(draft.parse.children(word, "nsubj", "nsubjpass"))
    if word.dep == "npadvmod":
        return is_time(word)
    return word.dep == "advmod" and opening.endswith("ly")
