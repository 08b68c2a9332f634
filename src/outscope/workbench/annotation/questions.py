"""The pairs that someone with no logic can be asked about, the questions, and their answers.

A question is made from the two items' words alone, so it stays the same from model to model.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from outscope.core.determiners import read_determiner
from outscope.core.items import Item, normal_word
from outscope.core.sentence import Sentence
from outscope.workbench.annotation.judgments import Task

__all__ = ["Option", "Question", "options", "plain_question", "technical_question"]

_ALIKE = ", even if they turn out alike."
_COUNTING = ("numeral", "exactly", "at_least", "at_most", "more_than", "between", "about")
_SINGLING = re.compile(r"^(?:single|certain|particular|specific|different|same) (?!(?:and|or) )")
_PLURAL = re.compile(r"(?:[^sui']s|people|children|men|\bthem)\W*$")
# Of these, nobody can say whether it is the same one: a span of time, a manner, an amount, a kind.
_NO_THING = re.compile(
    r"\b(?:(?:second|minute|hour|day|night|week|month|year|time)s?|manner|way|fashion|basis)\W*$"
    r"|^an? (?:minimum|maximum|total|average)\b"
)
_BEFORE_A_KIND = re.compile(
    r"\b(?:as|is|are|was|were|be|been|being|becomes?|remains?)(?:n't| not)? $"
)
_AFTER_AN_AMOUNT_OR_OWNER = re.compile(r" of \W?\d|'s\b")


class Option(NamedTuple):
    """An answer as it is stored, and as it is offered."""

    answer: str
    title: str
    detail: str


class Question(NamedTuple):
    kind: str | None
    """Such as `every-a`. None for the question that takes some knowledge of the scheme."""
    text: str
    yes: Option
    no: Option
    neither: Option


class _Words(NamedTuple):
    """A question, and the title and detail of the answers that make an item wide and narrow."""

    kind: str
    text: str
    wide: tuple[str, str]
    narrow: tuple[str, str]


def plain_question(sentence: Sentence, a: int, b: int) -> Question | None:
    """The question about two items, by their ids, if their words allow a plain one."""
    first, second = (sentence.items[number - 1] for number in sorted((a, b)))
    for item, other, wide, narrow in (
        (first, second, "first", "second"),
        (second, first, "second", "first"),
    ):
        if words := _wording(sentence.text, item, other):
            orders = [Option(wide, *words.wide), Option(narrow, *words.narrow)]
            yes, no = sorted(orders, key=lambda option: option.title.startswith("No"))
            apart = f"{_quoted(first)} and {_quoted(second)} have nothing to do with each other."
            return Question(words.kind, words.text, yes, no, Option("none", "Not connected", apart))
    return None


def technical_question(sentence: Sentence, a: int, b: int) -> Question:
    """A question for any pair, for those who order all of a sentence's items."""
    first, second = (sentence.items[number - 1] for number in sorted((a, b)))
    orders = [
        Option(answer, f"{_quoted(wide)} comes first", _depends(wide, narrow))
        for answer, wide, narrow in (("first", first, second), ("second", second, first))
    ]
    text = "Does one of these depend on the other?"
    neither = Option("none", "Neither", "They do not affect each other, or both mean the same.")
    return Question(None, text, orders[0], orders[1], neither)


def options(task: Task, question: Question) -> list[Option]:
    """The answers on offer, from *yes* to *no*."""
    _, _, yes, no, neither = question
    either = "Both ways of taking it are likely, and the sentence does not settle which is meant."
    if task == "dag":
        return [yes, no, neither]
    if task == "labels":
        return [yes, no, neither, Option("either", "Could be either", either)]
    points = "12345" if yes.answer == "first" else "54321"
    return [
        Option(points[0], "Clearly yes", yes.detail),
        Option(points[1], "Probably yes", "As in 1, though 5 is possible too."),
        Option(points[2], "Could be either", either),
        Option(points[3], "Probably no", "As in 5, though 1 is possible too."),
        Option(points[4], "Clearly no", no.detail),
    ]


def _role(text: str, item: Item) -> str | None:
    """What an item can be in a plain question."""
    words = " ".join(normal_word(item.text).split())
    if item.kind != "np":
        return "not" if words in ("not", "n't", "never", "without") else item.kind
    determiner, noun = read_determiner(words), _noun(item)
    if not noun or determiner.name == "no":
        return "no" if noun else None
    if determiner.name == "every":
        if words.startswith(("all", "both")):
            return "every" if _PLURAL.search(noun) else None  # "all the water" has no cases
        return "every" if determiner.partitive or not determiner.total else None  # "every 90 days"
    before, after = normal_word(text[: item.start])[-16:], normal_word(text[item.end :])
    if "UNIV" in item.marks or _NO_THING.search(words):
        return None
    if words.startswith(("a ", "an ", "some")) and determiner.name == "a":
        is_thing = not (_BEFORE_A_KIND.search(before) or _AFTER_AN_AMOUNT_OR_OWNER.match(after))
        return "a" if is_thing else None
    if determiner.name in ("some", "several", "many", "most") and _PLURAL.search(noun):
        return "several"
    if determiner.name in _COUNTING:
        return "number"
    if determiner.name == "the" and not _BEFORE_A_KIND.search(before):
        return "group" if _PLURAL.search(noun) else "the"
    return None


def _quoted(item: Item) -> str:
    words = " ".join(item.text.split())
    whole = {"n't": "not", "ca": "can", "sha": "shall"}
    return f"“{whole.get(normal_word(words), words)}”"


def _noun(item: Item) -> str:
    determiner = read_determiner(item.text)
    return determiner.noun or _SINGLING.sub("", " ".join(item.text[determiner.length :].split()))


def _all(item: Item) -> str:
    """*every gate* or *all the gates*, to stand after *for*."""
    first, *rest = item.text.split()
    return " ".join(["each" if first.lower() == "per" else first.lower(), *rest])


def _each(item: Item) -> str:
    """*each gate* or *each of the gates*."""
    determiner, noun = read_determiner(item.text), _noun(item)
    if not determiner.partitive and normal_word(item.text).startswith(("every", "each", "per")):
        return f"each {noun}"
    return "each of them" if noun == "them" else f"each of {determiner.owner or 'the'} {noun}"


def _wording(text: str, item: Item, other: Item) -> _Words | None:
    """How to ask whether `item` outscopes `other`, if they are of a kind, and this way round."""
    phrase, noun = _quoted(item), _noun(item)
    denial = _quoted(other) if other.kind != "np" else f"“{other.text.split()[0].lower()}”"
    match _role(text, item), _role(text, other):
        case "the", "every":
            return _Words(
                "every-the",
                f"Is {phrase} meant for {_each(other)} separately?",
                ("No, there is just one", f"There is just one {noun} here, and it stays the same."),
                (
                    "Yes, one for each",
                    f"It means the {noun} for each{_ALIKE}",
                ),
            )
        case "several", "every":
            return _Words(
                "every-a",
                f"Are they the same {noun} for {_all(other)}?",
                ("Yes, the same ones", f"There is one set of {noun} here, and it stays the same."),
                ("No, they can differ", f"There can be different {noun} for {_each(other)}."),
            )
        case "a", "every":
            return _Words(
                "every-a",
                f"Is it the same {noun} for {_all(other)}?",
                ("Yes, the same one", f"There is just one {noun} here, and it stays the same."),
                ("No, it can differ", f"There can be a separate {noun} for {_each(other)}{_ALIKE}"),
            )
        case "number", "every":
            return _Words(
                "every-number",
                f"Is {phrase} counted again for {_each(other)}?",
                ("No, just once", f"{phrase} is counted once in all, and stays the very same."),
                ("Yes, again for each", f"{phrase} goes for {_each(other)} separately."),
            )
        case "a", "number" | "several" | "group" if _PLURAL.search(other.text):
            return _Words(
                "group-a",
                f"Is it one {noun} for {_quoted(other)} together?",
                ("Yes, one between them", f"There is just one {noun} here, for all of them."),
                ("No, one each", f"There can be a different {noun} for {_each(other)}."),
            )
        case "a", "not" | "no":
            return _Words(
                "not-a",
                f"Is one particular {noun} meant?",
                ("Yes, a particular one", f"The {denial} is about a certain {noun}, and no other."),
                ("No, any at all", f"It does not matter which: the {denial} goes for any {noun}."),
            )
        case "a", "modal":
            return _Words(
                "must-a",
                f"Is one particular {noun} meant?",
                ("Yes, a particular one", "It already exists, and the writer could say which."),
                ("No, no particular one", "Any that fits will do, or it is yet to be made."),
            )
        case "every", "not" | "no":
            return _Words(
                "not-every",
                f"Does the {denial} go for {_each(item)}, without exception?",
                ("Yes, none at all", "What is denied is denied for every single one."),
                ("No, just not all", f"It is not so for {_all(item)}, but it may be for some."),
            )
        case "not", "modal" if normal_word(text[other.start : item.end]).split() == ["may", "not"]:
            return _Words(
                "may-not",
                "Does “may not” forbid something here?",
                ("Yes, it is forbidden", "It means “is not allowed to”."),
                ("No, it is left open", "It means “might not”, or “does not have to”."),
            )
    return None


def _depends(wide: Item, narrow: Item) -> str:
    above, below = _quoted(wide), _quoted(narrow)
    if wide.kind == "negation" or read_determiner(wide.text).name == "no":
        return f"{below} is part of what {above} denies."
    if wide.kind == "modal":
        return f"{below} is part of what {above} asks for, allows or leaves possible."
    if narrow.kind != "np" or read_determiner(narrow.text).name == "no":
        return f"{above} is given beforehand, and {below} says something about it."
    return f"{above} is settled first, and {below} may change with it."
