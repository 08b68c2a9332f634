"""Determiners that hold more than a whole number: shares, fractions and multiples."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from outscope.core.determiners import NUMBER_PATTERN, Determiner, read_determiner

__all__ = ["PERIODS", "Degree", "degree", "determiner_of", "fraction", "multiple", "share"]

PERIODS = ("second", "minute", "hour", "day", "week", "month", "year")

_PART = r"(?:third|quarter|fourth|fifth|sixth|seventh|eighth|ninth|tenth)s?"
_BOUND = r"(?:not? )?(?:more|less|fewer) than|at (?:least|most)|up to|over|under|about|exactly|only"
_SHARE = re.compile(
    rf"(?i)(?:(?:{_BOUND}) )?(?:[0-9]+/[0-9]+(?:rds?|ths?)?|(?:an?|{NUMBER_PATTERN})[ -]{_PART}"
    rf"|(?:one[ -])?half|(?:[0-9.]+|{NUMBER_PATTERN}) ?(?:%|percent|per cent))(?= of | the )"
)
_FRACTION = re.compile(
    rf"(?i)(?<![\w$./-])(?:(?P<whole>{NUMBER_PATTERN}) and (?:a|one)[ -]half"
    r"|(?P<half>half an?|an? half|one[ -]half)"
    r"|(?:[0-9]+ )?[0-9]+/[0-9]+|[0-9]*\.[0-9]+)(?= [a-z])"
)
_MULTIPLE = re.compile(
    rf"(?i)(?:(?P<word>twice|double|thrice|triple)|(?P<n>[0-9]*\.[0-9]+|{NUMBER_PATTERN}) times) "
    r"(?=(?:the|that|this|his|her|its|their|my|our|your) |what$)"
)
_LIMIT = re.compile(
    r"(?i)not? (?:(?P<low>shorter|smaller|lower|slower|earlier|sooner)"
    r"|longer|greater|larger|higher|faster|later) than (?!an? )"
)
_DEGREE = re.compile(
    r"(?i)(?:(?:exactly|just) (?=as )|(?:much|many|far|even) (?=more |less |fewer ))?"
    rf"(?:(?P<by>twice|thrice|half|how many|how much|(?:[0-9.]+|{NUMBER_PATTERN}) ?(?:%|percent)"
    rf"|[0-9]+/[0-9]+|[0-9]*\.[0-9]+|(?:an?|one|two|three)[ -]{_PART}|{NUMBER_PATTERN})"
    r"(?P<times> times)? )?"
    r"(?P<relation>as many|as much|more|fewer|less)(?: (?!than\b|of\b|or\b|and\b|as\b)|$)"
)
_FACTORS = {"twice": "2", "double": "2", "thrice": "3", "triple": "3", "half": "0.5"}


class Degree(NamedTuple):
    relation: str
    by: str
    """The difference or factor: a number in digits, other words, or nothing."""
    length: int


def degree(text: str) -> Degree | None:
    """How a phrase like *twice as many pears* or *three more pears* compares."""
    if not (match := _DEGREE.match(text)):
        return None
    by = (match["by"] or "").lower()
    by = str(read_determiner(by).number) if re.fullmatch(NUMBER_PATTERN, by) else by
    relation = match["relation"].lower()
    relation = "as many" if match["times"] and relation == "more" else relation
    return Degree(relation, _FACTORS.get(by, by), match.end())


def determiner_of(text: str) -> Determiner:
    """Any share is read as *half* is, and is named by its own words."""
    if part := _SHARE.match(text):
        found = read_determiner(f"half{text[part.end() :]}")
        if whole := re.match(r" of all(?: (?:of )?the)?(?= )", text[part.end() :]):
            found = replace(found, length=len("half") + whole.end())
        name = "_".join(part[0].lower().removeprefix("only ").split())
        return replace(found, name=name, length=found.length + part.end() - len("half"))
    if (bound := _LIMIT.match(text)) and (
        found := read_determiner(
            f"{'at least' if bound['low'] else 'at most'} {text[bound.end() :]}"
        )
    ).number:
        return replace(found, length=found.length + bound.end() - (9 if bound["low"] else 8))
    if many := re.match(r"(?i)((?:in)?finitely|(?:un)?countably) many", text):
        found = read_determiner(text[many.end(1) + 1 :])
        name = f"{many[1].lower()}_many"
        return replace(found, name=name, length=found.length + many.end(1) + 1)
    if aged := re.match(
        r"(?i)(the|this|my|your|his|her|our|their) \w+ (?:year|month|day) \w", text
    ):
        return read_determiner(f"{aged[1]} x")  # "our 3 year plan"
    if stressed := re.match(r"(?i)(?:exactly|precisely) (?=the )", text):
        found = read_determiner(text[stressed.end() :])
        return replace(found, length=found.length + stressed.end())
    return read_determiner(text)


def fraction(text: str) -> tuple[Determiner, str] | None:
    """*At least 1.5 hours*: the determiner that a whole number would have there, and the value."""
    if not (match := _FRACTION.search(text)) or text.startswith(" of ", match.end()):
        return None
    found = determiner_of(f"{text[: match.start()]}2{text[match.end() :]}")
    if found.number != 2 or found.upper or found.length != match.start() + 1:
        return None
    value = f"{read_determiner(match['whole']).number}.5" if match["whole"] else match[0]
    value = "0.5" if match["half"] else f"0{value}" if value[0] == "." else value
    return replace(found, length=match.end()), value


def multiple(text: str) -> tuple[int, str] | None:
    """*Twice the price*: where the phrase that is multiplied starts, and the factor."""
    if not (match := _MULTIPLE.match(text)):
        return None
    if match["word"]:
        return match.end(), _FACTORS[match["word"].lower()]
    return match.end(), match["n"] if "." in match["n"] else str(read_determiner(match["n"]).number)


def share(text: str) -> tuple[int, str] | None:
    """*A third of the cake*: where the whole starts, and the words for the part."""
    if not (match := _SHARE.match(text)):
        return None
    return match.end() + (4 if text.startswith(" of ", match.end()) else 1), match[0].lower()
