"""The inside of a noun phrase: its kind, its determiner and its nouns."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from outscope.core.determiners import Determiner, read_determiner
from outscope.core.items import normal_word
from outscope.core.tree import Arc
from outscope.syntax.amounts import determiner_of, fraction, multiple, share
from outscope.syntax.dictionary import is_proper_adjective
from outscope.syntax.nominals import (
    Nominal,
    Piece,
    conjuncts,
    head_of,
    is_literal,
    is_plural,
    is_proper,
    read_nominal,
    split_pieces,
    unquote,
    without_mnemonic,
)

__all__ = [
    "ALL_OF",
    "PRONOUNS",
    "Nominal",
    "NounPhrase",
    "describes",
    "money",
    "read_phrase",
    "without_mnemonic",
]

_AMOUNT = re.compile(r"[$\u00a3\u20ac]?[0-9][0-9.,]*")
_YEAR = re.compile(r"(?:19|20)(?!00)[0-9]{2} [^\W\d_]{4}")
_COMPARED = re.compile(r"(?i)\bas (?:many|much)\b(?! as\b)")
_CURRENCIES = {"$": "dollar", "\u00a3": "pound", "\u20ac": "euro"}
_MONEY = re.compile(rf"([A-Za-z ]+ )?([{''.join(_CURRENCIES)}])([0-9,]+)(\.[0-9]+)?(?: worth)?")
_STATED = re.compile(r"that (\$[^$]+\$)")
_DEFINED = re.compile(r"(?:the|an?) (\"[^\"]+\"|\u201c[^\u201d]+\u201d)")  # (the "Buyer")
ALL_OF = re.compile(r"[Tt]he (?:two|three|four|five|six) of (them|us|you)")
_RULE = re.compile(r"\b(?:shall|SHALL|MUST|MAY|SHOULD)\b")
_CITATION = re.compile(r"[0-9]+ [A-Z][A-Z.]+ (?:\S+ )?[0-9]\S*")  # volume, series and page
_FURTHER = re.compile(r"(?i)^(?:an (?:additional|extra) |another |an? $)")
_PERCENT = re.compile(r"([A-Za-z ]+ )([0-9.]+)%")
_OWNED = {"mine": "my", "yours": "your", "hers": "her", "ours": "our", "theirs": "their"}
_OBLIGED = re.compile(
    r" (?:shall|hereby|(?:further )?(?:agrees|acknowledges|warrants)) (?!(?:not )?be )"
)  # "Licensee shall pay" names a party
_BOUND_LAST = re.compile(r"(?i) or (?:more|fewer|less)$")

_PRONOUN_FORMS = (
    "I i me my mine myself",
    "you u your yours yourself yourselves",
    "he him his himself",
    "she her hers herself",
    "it its itself",
    "we us our ours ourselves",
    "they them their theirs themselves",
    "this",
    "that",
    "these",
    "those",
)
PRONOUNS = {form.lower(): row.split()[0] for row in _PRONOUN_FORMS for form in row.split()}
PRONOUNS |= {"let's": "we", "let us": "we"}
PRONOUNS |= dict.fromkeys(["he/she", "he or she", "him/her", "him or her", "s/he"], "he")
"""Each form of a pronoun, with the form that stands for all of them."""
_WHOLES = PRONOUNS | {"which": "which", "whom": "which"}

_UNITS = (
    "second minute hour day week month year decade millisecond microsecond nanosecond ms sec min "
    "byte bit kilobyte megabyte gigabyte terabyte kb mb gb tb kib mib gib metre meter kilometre "
    "kilometer km cm mm m mile foot inch yard gram kilogram kg g pound ounce ton tonne litre liter "
    "ml gallon dollar euro cent percent degree volt watt baud bps hz khz mhz ghz pixel "
    "acre hectare oz lb "
    "mph megabit milliliter mg quart pint teaspoon tablespoon calorie"
)
_CLOCK = ("am", "pm", "a.m.", "p.m.", "o'clock")
_MONTHS = "january february march april may june july august september october november december"
_DAYS = ("today", "tomorrow", "yesterday", "tonight", "now")
_ORDINALS = {"first", "last", "top", "next", "bottom", "latest", "past", "previous", "final"}
_ORDINALS |= {"second", "third", "same", "other", "following", "remaining"}


@dataclass(frozen=True, slots=True)
class NounPhrase:
    """`nominals` has several members for *all files and folders*, and none for *each of them*."""

    text: str
    kind: Literal["common", "name", "pronoun"]
    determiner: Determiner
    nominals: tuple[Nominal, ...] = ()
    head: str = ""
    """The head word as written."""
    plural: bool = False
    pronoun: str | None = None
    """The pronoun that it is, or that it takes a part of."""
    either: bool = False
    """Whether its nominals are joined by *or*."""
    amount: bool = False
    """Whether its place or its number makes its noun a unit."""
    value: str | None = None
    """Its number, if that is not a whole one."""
    factor: str | None = None
    """What *twice the price* or *a third of the price* says. The rest is *the price*."""

    @property
    def is_measure(self) -> bool:
        """Whether it is an amount, like *two seconds*, and does not count things."""
        determiner = self.determiner
        whole = determiner.total if determiner.name == "the" else None  # "the last ten minutes"
        return (determiner.number, whole) != (None, None) and (self.amount or self.has_unit)

    @property
    def has_unit(self) -> bool:
        noun = self.nominals[0].noun if len(self.nominals) == 1 else "none"
        return noun in _UNITS.split() or len(noun) == 1 or is_literal(noun.replace("_", "-"))


def read_phrase(sentence: str, start: int, end: int, words: Sequence[Arc]) -> NounPhrase:
    """Analyse `sentence[start:end]`, which has these words, as a flat noun phrase."""
    text = sentence[start:end]
    if len(text) == 1 and text.isalpha() and text not in "aiuI":
        return NounPhrase(text, "name", Determiner(), head=text)
    if named := _STATED.fullmatch(text) or (
        sentence.endswith("(", 0, start) and _DEFINED.fullmatch(text)
    ):
        return NounPhrase(text, "name", Determiner(), head=unquote(named[1]))
    if owner := _OWNED.get(text.lower()):
        return NounPhrase(text, "common", Determiner("the", len(text), owner=owner))
    if text[:1].isalpha() and (bounded := money(text)):
        return bounded
    if group := ALL_OF.fullmatch(text):
        return NounPhrase(text, "pronoun", Determiner(), (), text, True, PRONOUNS[group[1]])
    if (part := _PERCENT.fullmatch(text)) and (
        bound := determiner_of(f"{_FURTHER.sub('', part[1])}2")
    ).number:
        bound, unit = replace(bound, length=len(text)), Nominal("percent")
        return NounPhrase(text, "common", bound, (unit,), "", True, value=part[2])
    if text.lower() in ("only those", "only these"):
        return NounPhrase(text, "common", Determiner("the", len(text), only=True), plural=True)
    if normal_word(text) in PRONOUNS and text not in ("US", "IT"):
        pronoun = PRONOUNS[normal_word(text)]
        plural = pronoun in ("we", "they", "these", "those")
        return NounPhrase(text, "pronoun", Determiner(), (), text, plural, pronoun)
    if _COMPARED.search(text):  # only the rule for its clause can analyse it
        return NounPhrase(text, "common", Determiner(), (Nominal(text, opaque=True),), plural=True)
    if (times := multiple(text) or share(text)) and start + times[0] < end:
        whole = read_phrase(sentence, start + times[0], end, words)
        determiner = replace(whole.determiner, length=whole.determiner.length + times[0])
        one = whole.kind == "common" and not whole.plural and not whole.pronoun
        if multiple(text) or one or whole.pronoun in ("it", "this", "that"):
            return replace(whole, text=text, determiner=determiner, factor=times[1])
    if found := fraction(text):
        units = split_pieces(sentence, start + found[0].length, end, words)
        unit = read_nominal(units, kind=True)
        return NounPhrase(
            text, "common", found[0], (unit,), units[-1].text, amount=True, value=found[1]
        )
    determiner = determiner_of(text)
    first, _, others = text.partition(" ")
    if first.lower() == "another" and (count := read_determiner(others)).name == "numeral":
        determiner = replace(count, length=len(first) + 1 + count.length)
    if determiner.noun:
        after = tuple((normal_word(word),) for word in text[determiner.length :].split())
        return NounPhrase(text, "common", determiner, (Nominal(determiner.noun, after),))
    if determiner.name == "numeral" and (last := _BOUND_LAST.search(text)):  # "six men or more"
        name = "at_least" if last[0].lower().endswith("more") else "at_most"
        determiner, end = replace(determiner, name=name), start + last.start()
    pieces = split_pieces(sentence, start + determiner.length, end, words)
    if (
        len(pieces) > 2
        and pieces[0].text.lower() in _ORDINALS
        and determiner.number is None
        and (count := read_determiner(pieces[1].text)).name == "numeral"
    ):  # "the first ten lines"
        name = "the" if determiner.name == "bare" else determiner.name
        determiner = replace(determiner, name=name, total=count.number)
        pieces = [pieces[0]._replace(tag="JJ"), *pieces[2:]]
    if len(pieces) == 1 and determiner.partitive and pieces[0].text.lower() in _WHOLES:
        return NounPhrase(text, "common", determiner, pronoun=_WHOLES[pieces[0].text.lower()])
    if pieces and pieces[-1].tag == "NNPS" and _RULE.search(sentence):  # a defined term
        pieces[-1] = pieces[-1]._replace(tag="NNS")
    party = len(pieces) == 1 and text.istitle() and _OBLIGED.match(sentence, end)
    if _is_name(determiner, pieces, text) or (
        party and not is_plural(pieces[0]) and not determiner.length
    ):
        name = text[determiner.length :] if determiner.only else text
        return NounPhrase(text, "name", Determiner(only=determiner.only), head=unquote(name))
    if not pieces or (determiner.length and pieces[-1].text in ("those", "these")):
        plural = determiner.name not in ("a", "no", "wh") and determiner.number != 1
        return NounPhrase(text, "common", determiner, plural=plural)
    if determiner.name == "the" and _is_title(pieces):
        title = "_".join(normal_word(each.text) for each in pieces)
        return NounPhrase(text, "common", determiner, (Nominal(title),), pieces[0].text)
    groups = conjuncts(pieces)
    kind = determiner.name not in ("the", "bare")
    head = head_of(groups[-1], kind=kind)
    nominals = tuple(read_nominal(each, kind=kind) for each in groups)
    plural = is_plural(head) and determiner.name != "a" and determiner.number != 1
    if determiner.name == "numeral" and not plural and _YEAR.match(text):  # "2014 final"
        determiner = Determiner("the", determiner.length, total=determiner.number)
    name_only = determiner.name == "the" and head.text.lower() not in _UNITS.split()
    plural = plural or (determiner.number or 0) > 1
    total = determiner.total or 0
    if 1500 <= total <= 2100 or (total > 1 and name_only and not plural):  # "the 2016 attacks"
        year = (str(determiner.total),)
        nominals = tuple(replace(each, names=(*year, *each.names)) for each in nominals)
        determiner = replace(determiner, total=None)
    either = any(piece.text.lower() in ("or", "nor", "and/or") for piece in pieces)
    return NounPhrase(text, "common", determiner, nominals, head.text, plural, either=either)


def money(text: str) -> NounPhrase | None:
    """A sum as a measure. One with no bound, and nothing that describes it, is better a name."""
    if not (match := _MONEY.fullmatch(text)):
        return None
    bound = read_determiner(f"{_FURTHER.sub('', match[1] or '')}{match[3]}")
    if bound.number is None:
        return None
    value = f"{bound.number}{match[4]}" if match[4] else None
    unit, bound = Nominal(_CURRENCIES[match[2]]), replace(bound, length=len(text))
    return NounPhrase(text, "common", bound, (unit,), "", True, value=value)


def describes(word: str, tag: str, dep: str) -> bool:
    """Whether a noun phrase of one word is really an adjective, as in *they are Swedish*."""
    national = dep == "attr" and is_proper_adjective(word)
    return (tag == "JJ" or dep == "acomp" or national) and word.replace("-", "").isalpha()


def _is_name(determiner: Determiner, pieces: Sequence[Piece], text: str) -> bool:
    if _CITATION.fullmatch(text):
        return True
    if determiner.name == "numeral" and text[0].isdigit():  # 755, 5 pm, 3 May
        return all(each.text.lower() in (*_CLOCK, *_MONTHS.split()) for each in pieces)
    if determiner.name != "bare" or not pieces or text.endswith("days"):
        return False
    if len(pieces) == 1 and describes(text, pieces[0].tag, pieces[0].dep):
        return False
    if pieces[0].tag == "NNPS" and text.endswith("ans") and is_proper_adjective(text[:-1]):
        return False  # Italians
    if text.lower() in _DAYS:
        return True
    if len(pieces) == 2 and _AMOUNT.fullmatch(pieces[0].text):  # $3 million
        return True
    named = [is_literal(piece.text) or is_proper(piece) for piece in pieces]
    linked = [piece.text in ("of", "and", "the", "de") for piece in pieces]
    if len(pieces) > 1 and pieces[0].opens_sentence and pieces[0].text[0].isupper():
        named[0] = named[0] or (named[1] and not is_literal(pieces[1].text))
    whole = all(a or b for a, b in zip(named, linked, strict=True))
    return whole and named[-1] and (pieces[-1].tag != "NNS" or is_literal(pieces[-1].text))


def _is_title(pieces: Sequence[Piece]) -> bool:
    """*The Strait of Hormuz* and *the United States* each name one thing."""
    words = [each.text for each in pieces]
    named = all(word[0].isupper() or word == "of" for word in words) and len(words) > 1
    return named and ("of" in words[1:-1] or (pieces[-1].tag == "NNP" and is_plural(pieces[-1])))
