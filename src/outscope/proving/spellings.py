"""One name for a thing that a text spells in several ways, or also takes for a noun."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from outscope.proving.descriptions import conjuncts
from outscope.proving.names import is_name
from outscope.proving.wording import Worded, kinds_of, nouns
from outscope.readings.formula import (
    Atom,
    Const,
    Equals,
    Formula,
    Or,
    Predicate,
    Quantifier,
    Role,
    Term,
    Var,
    conjoin,
    substitute,
    terms,
    walk,
)
from outscope.syntax.dictionary import is_person, lemma, lemma_of

__all__ = ["respell"]

_WORDS = re.compile(r"[^\W_]+(?:[ '-][^\W_]+)*")
_COUNTING = r"(?i)\b(?:an?|every|each|no|all|any) "


def respell(sentences: Sequence[Worded]) -> None:
    for old, new in _variants(sentences).items():
        for each in sentences:
            said = substitute(each.formula, {Const(old): Const(new)})
            each.replace(said, "spellings", f"{old} is {new}")
    names = {_key(name): name for name in _names(sentences) if _WORDS.fullmatch(name)}
    for each in sentences:
        for name in (e for e in names.values() if f"the {e}" in each.text.replace("The ", "the ")):
            each.rewrite(partial(_titled, name), "spellings", f"'the {name}' is {name}")
    users = defaultdict(list)
    for each in sentences:
        for noun in nouns(each.formula):
            users[_key(*noun.modifiers, noun.word)].append((each, noun))
    for key, name in names.items():
        singular = (*key[:-1], lemma(key[-1], "NNS"))
        if uses := users.get(key) or users.get(singular):
            _noun_and_name(sentences, name, uses)


def _key(*words: str) -> tuple[str, ...]:
    return tuple(re.split(r"[-_ ]", " ".join(words).casefold()))


def _names(sentences: Sequence[Worded]) -> list[str]:
    found = (term for each in sentences for node in walk(each.formula) for term in terms(node))
    return list(dict.fromkeys(term.name for term in found if is_name(term)))


def _variants(sentences: Sequence[Worded]) -> dict[str, str]:
    """*EBay* is *eBay*, and *Curie* is *Marie Curie* if that is a person and no other name ends so.

    What is in quotation marks is spelt as it is meant.
    """
    quoted = {
        name for e in sentences for name in re.findall(r"[\"`\u201c](.*?)[\"`\u201d]", e.text)
    }
    names = [e for e in _names(sentences) if _WORDS.fullmatch(e) and len(e) > 3 and e not in quoted]
    first: dict[str, str] = {}
    found = {name: first.setdefault(name.casefold(), name) for name in names}
    full: dict[str, list[str]] = defaultdict(list)
    for name in first.values():
        full[name.split()[-1]] += [name] * (" " in name)
    said = (noun for each in sentences for noun in nouns(each.formula) if is_person(noun.word))
    people = {term.name for noun in said for term in terms(noun)}
    for last, (name, *others) in ((last, own) for last, own in full.items() if own):
        if last in found and name in people and not others:
            found[last] = name
    return {old: new for old, new in found.items() if old != new}


def _titled(name: str, node: Formula) -> Formula:
    """*The Port Authority* is what another sentence calls *Port Authority*."""
    if not isinstance(node, Quantifier) or node.determiner != "the" or node.plural:
        return node
    words: list[str] = []
    for part in conjuncts(node.restriction):
        match part:
            case Predicate(word, "noun" | "adjective", (_,), modifiers):
                words += [*modifiers, word]
            case Atom("label", (_, Const(label))):
                words.append(label)
            case _:
                return node
    if sorted(_key(*words)) != sorted(_key(name)):
        return node
    named = Equals(Var(node.variable), Const(name))
    return replace(node, restriction=conjoin(named, node.restriction))


def _noun_and_name(
    sentences: Sequence[Worded], name: str, uses: list[tuple[Worded, Predicate]]
) -> None:
    """If the noun is ever counted, to be *Volvo* is to be a Volvo. If not, *proper Dutch* is Dutch.

    *China makes china* has two words, and so has a text in which *Hope* acts and there is *hope*.
    """
    noun = uses[0][1]
    named = [each for each in sentences if name in _names([each])]
    acts = any(_acts(name, each) for each in named)
    counted = any(_is_counted(*use) for use in uses)
    for each in sentences if counted else ():
        each.rewrite(partial(_as_kind, name, noun), "spellings", f"{name} is a kind")
    for each, own in uses:
        if each in named or _is_described(each, own) or _is_counted(each, own):
            continue
        if name in each.text:
            same = acts or not counted
        else:
            same = not counted and not (acts and lemma_of(noun.word, "NOUN"))
        if same:
            each.rewrite(partial(_as_name, name, own), "spellings", f"'{own.word}' is {name}")


def _binder(sentence: Worded, noun: Predicate) -> Quantifier | None:
    binders = (each for each in walk(sentence.formula) if isinstance(each, Quantifier))
    return next((each for each in binders if noun in kinds_of(each)), None)


def _is_counted(sentence: Worded, noun: Predicate) -> bool:
    binder = _binder(sentence, noun)
    if binder is None or binder.plural or binder.determiner not in ("some", "every", "the"):
        return True
    words = "[- ]".join(map(re.escape, _key(*noun.modifiers, noun.word)))
    return re.search(_COUNTING + words, sentence.text) is not None


def _is_described(sentence: Worded, noun: Predicate) -> bool:
    binder = _binder(sentence, noun)
    return binder is None or binder.determiner == "the"


def _acts(name: str, sentence: Worded) -> bool:
    verbs = (e for e in walk(sentence.formula) if isinstance(e, Predicate) and e.category == "verb")
    return any(Role("subject", Const(name)) in each.roles for each in verbs)


def _as_name(name: str, noun: Predicate, node: Formula) -> Formula:
    return Equals(terms(noun)[0], Const(name)) if node == noun else node


def _as_kind(name: str, noun: Predicate, node: Formula) -> Formula:
    """The names that it is listed with are kinds too."""

    def of_kind(x: Term, word: str, modifiers: tuple[str, ...] = ()) -> Predicate:
        return Predicate(word, "noun", (Role("subject", x),), modifiers)

    match node:
        case Equals(x, other) if other == Const(name) and x != other:
            return of_kind(x, noun.word, noun.modifiers)
        case Or(parts):
            kinds = [e for e in parts if isinstance(e, Predicate) and e.word == noun.word]
            subjects = {x for each in kinds for x in terms(each)}
            return Or(
                tuple(
                    of_kind(each.left, "_".join(_key(each.right.name)))
                    if isinstance(each, Equals) and each.left in subjects and is_name(each.right)
                    else each
                    for each in parts
                )
            )
    return node
