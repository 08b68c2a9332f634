"""Reading the determiner that opens a noun phrase: its quantifier, its number and its bounds."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import lru_cache

__all__ = ["NUMBER_PATTERN", "NUMBER_WORDS", "QUANTIFIER_PATTERN", "Determiner", "read_determiner"]

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: n for n, word in enumerate(_UNITS.split())} | {
    word: 20 + 10 * n for n, word in enumerate(_TENS.split())
}
_FACTORS = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}

_END = r"(?=\s|$)"
_SMALL = rf"(?:{'|'.join(_VALUES)})"
_FACTOR = rf"(?:{'|'.join(_FACTORS)})"
_NUMBER = (
    rf"(?:half a dozen|(?:[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,4}}|[0-9]{{1,15}}|(?:an? )?{_FACTOR}"
    rf"|(?:{'|'.join(_TENS.split())})[ -]{_SMALL}|{_SMALL})"
    rf"(?: {_FACTOR}(?:(?: and)? {_SMALL}(?:-{_SMALL})?)?){{0,3}})(?: \([0-9]+\))?"
)
_N, _M = rf"(?P<n>{_NUMBER})", rf"(?P<m>{_NUMBER})"
_OR_A = rf"(?P<n>{_NUMBER}|an?)"
_AT_MOST = r"at most|up to|not? more than|a maximum of|no greater than|max(?:imum)?"
_AT_LEAST = r"at least|not? (?:fewer|less) than|a minimum of|min(?:imum)?"
_FRACTION = (
    r"(?:(?:more|less|fewer) than |at (?:least|most) |over |under |about |exactly )?"
    r"(?:half(?! a dozen)|(?:an?|one|two|three)[ -](?:third|quarter|fifth|tenth)s?(?= of )"
    r"|[0-9.]+ ?(?:%|percent|per cent)(?= of ))"
)

_SORT = "one|body|thing|where"
_NOUNS = {"thing": "thing", "where": "place"}

# The first that matches wins. An empty name stands for the words themselves.
_TABLE = [
    ("between", rf"(?:between {_N} and|from (?P<n2>{_NUMBER}) to) {_M}"),
    ("between", rf"at least {_N},? (?:but|and) (?:{_AT_MOST}) {_M}"),
    ("a", r"one and the same"),
    ("all_and_only", r"all and only"),
    ("at_least", rf"{_N}(?: or more|\+)"),
    ("at_most", rf"{_N} or (?:fewer|less)"),
    ("exactly", rf"(?P<n>one) and only one|(?:exactly|precisely|only|just) (?P<n2>{_NUMBER})"),
    ("between", rf"{_N}(?: to | or |(?<=[0-9])[-\u2013]){_M}"),
    ("", _FRACTION),
    ("several", r"at least (?:a few|several)"),
    ("all_but", rf"all (?:but|except) {_N}"),
    ("at_most", rf"(?:{_AT_MOST}) {_OR_A}"),
    ("at_least", rf"(?:{_AT_LEAST}) {_OR_A}"),
    ("more_than", rf"(?:more than|greater than|(?:just |well |a little )?over) {_OR_A}"),
    ("fewer_than", rf"(?:fewer than|less than|(?:just |well |a little )?under) {_OR_A}"),
    ("about", rf"(?:about|around|roughly|approximately|nearly|almost|some(?! one\b)) {_N}"),
    ("not_numeral", rf"no (?!one\b){_N}"),
    ("almost_every", rf"(?:almost|nearly|virtually) (?:all|every(?P<sort>{_SORT})?)"),
    ("almost_no", r"(?:almost|nearly|virtually) (?:no|none)"),
    ("every", rf"every(?P<sort>{_SORT})|(?P<person>whoever)"),
    ("no", r"no(?P<sort>body|thing|where|[ -]one)"),
    ("a", rf"(?:some|any)(?P<sort>{_SORT})"),
    ("wh", r"(?P<person>whom?)"),
    ("every", r"each and every|any and all|(?:each|every)(?: single)? one(?= of |$)|every single"),
    ("every", r"every|each|all|both|per|whichever|whatever"),
    ("no", r"(?:absolutely )?(?:no|none)|neither"),
    ("several", rf"several(?: {_FACTOR})?|a few|multiple|various"),
    ("several", r"a (?:couple|(?:small |limited )?number|handful|variety|bunch)(?= of )"),
    ("some", r"(?:a (?:certain|specific|specified|given|fixed)|any) number(?= of )"),
    ("many", rf"many an?|many {_FACTOR}|quite a few|a (?:great|good) (?:many|deal(?= of ))"),
    ("many", r"(?:so |too |very )?(?:many|much)|(?:a lot|lots|plenty|tons|loads)(?= of )"),
    ("many", rf"numerous|a (?:large|great|huge|good|fair) number(?= of )|{_FACTOR}s(?= of )"),
    ("few", r"(?:very )?few|hardly any"),
    ("most", r"most|(?:the|a) majority(?= of )"),
    ("how_many", r"how (?:many|much)"),
    ("wh", r"which|what"),
    ("numeral", rf"(?:a total of |as many as |any (?!one\b))?{_N}"),
    ("a", r"(?:such )?an?|any(?: one)?|either|(?=another\b)"),
    ("some", r"some"),
]
_PATTERNS = [(name, re.compile(rf"(?:{pattern})(?:{_END}|(?<!\S))")) for name, pattern in _TABLE]

NUMBER_WORDS = (*_VALUES, *_FACTORS)
NUMBER_PATTERN = _NUMBER
QUANTIFIER_PATTERN = "|".join(
    re.sub(r"\(\?P<\w+>", "(?:", each) for name, each in _TABLE if name not in ("wh", "how_many")
)
"""Any quantifier of the table that asks no question, for finding them in lower-case text."""

_DEFINITE = re.compile(
    rf"\s*(?P<of>of )?(?:(?:the|this|that|these|those)(?=\s)|(?P<owner>my|your|his|her|its|our"
    rf"|their|whose)(?:(?: or |/)her)?(?: own)?(?=\s))(?: {_N}(?=\s))?"
)
_ONLY = re.compile(r"(?:only|just|(?:none|nothing|nobody|no one) but) ")
_OF = re.compile(r" of(?=\s)")
_OF_THE = re.compile(r" of (?:the|these|those)(?=\s)")
_TOTAL = re.compile(rf" {_N}(?=\s|$)")


@dataclass(frozen=True, slots=True)
class Determiner:
    """`name` is as in `Quantifier`, or `about`, `not_numeral` or the words themselves."""

    name: str = "bare"
    length: int = 0
    """How many characters of the phrase it takes up."""
    number: int | None = None
    upper: int | None = None
    """The second number of *two to five*."""
    total: int | None = None
    """The size of the whole set: the five of *all five rooms* and *one of the five rooms*."""
    owner: str | None = None
    """A possessive pronoun."""
    partitive: bool = False
    only: bool = False
    noun: str | None = None
    """The noun that it holds itself: `person` for *everyone*."""


@lru_cache(maxsize=4096)
def read_determiner(phrase: str) -> Determiner:
    """The determiner at the start of a noun phrase; `bare` if it has none."""
    text = "".join(" " if c.isspace() else c.lower()[0] for c in phrase)
    found = _quantifier(text)
    if found.name in ("bare", "no") and (only := _ONLY.match(text)):
        rest = read_determiner(phrase[only.end() :])
        return replace(rest, length=rest.length + only.end(), only=True)
    if definite := _DEFINITE.match(text, found.length):
        return replace(
            found,
            name="the" if found.name == "bare" else found.name,
            length=definite.end(),
            total=_value(definite["n"]),
            owner=definite["owner"],
            partitive=found.name != "bare",
        )
    if found.length and (of := _OF.match(text, found.length)):
        found = replace(found, length=of.end(), partitive=True)
    if (found.name == "every" or found.partitive) and (total := _TOTAL.match(text, found.length)):
        found = replace(found, length=total.end(), total=_value(total["n"]))
        if whole := _OF_THE.match(text, found.length):  # "all five of the banks"
            found = replace(found, length=whole.end(), partitive=True)
    return found


def _quantifier(text: str) -> Determiner:
    for name, pattern in _PATTERNS:
        if match := pattern.match(text):
            groups = match.groupdict()
            number, upper = _value(groups.get("n") or groups.get("n2")), _value(groups.get("m"))
            if number is not None and upper is not None and upper < number:  # "2009-10"
                return Determiner()
            words = "_".join(match[0].split())
            sort = groups.get("sort") or groups.get("person")
            noun = _NOUNS.get(sort, "person") if sort else None
            return Determiner(name or words, match.end(), number, upper, noun=noun)
    return Determiner()


def _value(words: str | None) -> int | None:
    if words is None:
        return None
    if words.startswith("half"):
        return 6
    total = current = 0
    for word in re.findall(r"[a-z]+|[0-9]+", words.partition("(")[0].replace(",", "")):
        if word in _FACTORS:
            current = max(current, 1) * _FACTORS[word]
            if _FACTORS[word] >= 1000:
                total, current = total + current, 0
        elif word != "and":
            current += int(word) if word.isdigit() else _VALUES.get(word, 1)
    return total + current
