"""The inside of a noun phrase: its determiner, modifiers, head noun and names."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from outscope.core.determiners import Determiner, read_determiner
from outscope.core.items import normal_word
from outscope.core.tree import Arc
from outscope.syntax.dictionary import is_proper_adjective, lemma, lemma_of

__all__ = [
    "MNEMONIC",
    "PRONOUNS",
    "Nominal",
    "NounPhrase",
    "describes",
    "is_literal",
    "read_phrase",
    "without_mnemonic",
]

_QUOTED = (
    r"(?<!\w)(?:\"[^\"]{1,300}\"|`[^`]{1,300}`|\u201c[^\u201d]{1,300}\u201d"
    r"|'(?!s\b)[^']{1,300}'|\u2018[^\u2019]{1,300}\u2019)(?!\w)"
)
MNEMONIC = r"(?:[A-Za-z]+\[[A-Za-z]+\][A-Za-z]*|\[[A-Za-z]+\][A-Za-z]+)(?:\[[A-Za-z]+\][A-Za-z]*)*"
_PIECE = re.compile(rf"{_QUOTED}|\([^()]*\)|,|\S+?(?=,?(?:\s|$))")
_PLAIN = re.compile(
    r"[^\W\d_]+(?:[-'\u2019][^\W\d_]+)*|[0-9]+(?:-[^\W\d_]+)+|[0-9]+(?:st|nd|rd|th)"
)
_ACRONYMS = re.compile(r"[A-Z][A-Za-z]*[A-Z]s")
_AMOUNT = re.compile(r"[$\u00a3\u20ac]?[0-9][0-9.,]*")
_YEAR = re.compile(r"(?:19|20)(?!00)[0-9]{2} [^\W\d_]{4}")
_COMPARED = re.compile(r"(?i)\bas (?:many|much) (?!as\b)")
_CURRENCIES = {"$": "dollar", "\u00a3": "pound", "\u20ac": "euro"}
_MONEY = re.compile(rf"([A-Za-z ]+) ([{''.join(_CURRENCIES)}])([0-9,]+)")
_OWNED = {"mine": "my", "yours": "your", "hers": "her", "ours": "our", "theirs": "their"}
_SHORT_NOUNS = ("ID", "URL", "URI", "UID", "PID", "UUID", "IP", "API", "CPU", "PIN", "PDF")
_GOVERNING = ("ed", "en", "ing", "ive", "ble", "ent", "ant", "ific", "ical", "free", "new")
_OBLIGED = re.compile(r" (?:shall|hereby) (?!(?:not )?be )")  # "Licensee shall pay" names a party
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
    "ml gallon dollar euro cent percent degree volt watt baud bps hz khz mhz ghz pixel"
)
_CLOCK = ("am", "pm", "a.m.", "p.m.", "o'clock")
_MONTHS = "january february march april may june july august september october november december"
_DAYS = ("today", "tomorrow", "yesterday", "tonight", "now")
_ORDINALS = {"first", "last", "top", "next", "bottom", "latest", "past", "previous", "final"}
_ORDINALS |= {"same", "other", "following", "remaining"}
_ADJECTIVES = {"JJ", "JJR", "JJS", "VBN", "VBD"}
_JOINERS = {"and", "or", "nor", "and/or", "&", ",", "but"}
_FUNCTION_TAGS = {"IN", "TO", "DT", "WDT", "PRP", "PRP$", "MD"}


@dataclass(frozen=True, slots=True)
class Nominal:
    """One noun with what describes it."""

    noun: str
    """The lemma of the head, after the nouns that form a compound with it."""
    modifiers: tuple[tuple[str, ...], ...] = ()
    """Each adjective, followed by its adverbs."""
    names: tuple[str, ...] = ()
    """Quoted strings, paths and numbers: the *a.txt* of *the file a.txt*."""
    compound: tuple[str, ...] = ()
    """The nouns before the head."""
    opaque: bool = False
    """Whether `noun` holds words that were not analysed."""

    @property
    def head(self) -> str:
        return self.noun[sum(len(word) + 1 for word in self.compound) :]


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
    """Whether its place makes its noun a unit."""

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


class _Piece(NamedTuple):
    text: str
    tag: str
    dep: str
    opens_sentence: bool


@lru_cache(maxsize=4096)
def is_literal(word: str) -> bool:
    """Whether it is a quoted string, a path, a number or the like, and no English word."""
    return not _PLAIN.fullmatch(without_mnemonic(word)) and not all(map(_is_word, word.split("/")))


def without_mnemonic(word: str) -> str:
    """*[l]ist* is *list*."""
    return re.sub(r"[][]", "", word) if "[" in word and re.fullmatch(MNEMONIC, word) else word


def unquote(text: str) -> str:
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text


def read_phrase(sentence: str, start: int, end: int, words: Sequence[Arc]) -> NounPhrase:
    """Analyse `sentence[start:end]`, which has these words, as a flat noun phrase."""
    text = sentence[start:end]
    if len(text) == 1 and text.isalpha() and text not in "aiuI":
        return NounPhrase(text, "name", Determiner(), head=text)
    if owner := _OWNED.get(text.lower()):
        return NounPhrase(text, "common", Determiner("the", len(text), owner=owner))
    if money := _MONEY.fullmatch(text):
        bound = read_determiner(f"{money[1]} {money[3]}")
        if bound.number is not None:
            unit = Nominal(_CURRENCIES[money[2]])
            return NounPhrase(text, "common", replace(bound, length=len(text)), (unit,), "", True)
    if text.lower() in ("only those", "only these"):
        return NounPhrase(text, "common", Determiner("the", len(text), only=True), plural=True)
    if normal_word(text) in PRONOUNS and text not in ("US", "IT"):
        pronoun = PRONOUNS[normal_word(text)]
        plural = pronoun in ("we", "they", "these", "those")
        return NounPhrase(text, "pronoun", Determiner(), (), text, plural, pronoun)
    determiner = read_determiner(text)
    first, _, others = text.partition(" ")
    if first.lower() == "another" and (count := read_determiner(others)).name == "numeral":
        determiner = replace(count, length=len(first) + 1 + count.length)
    if determiner.noun:
        after = tuple((normal_word(word),) for word in text[determiner.length :].split())
        return NounPhrase(text, "common", determiner, (Nominal(determiner.noun, after),))
    if determiner.name == "numeral" and (last := _BOUND_LAST.search(text)):  # "six men or more"
        name = "at_least" if last[0].lower().endswith("more") else "at_most"
        determiner, end = replace(determiner, name=name), start + last.start()
    pieces = _pieces(sentence, start + determiner.length, end, words)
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
    party = len(pieces) == 1 and text.istitle() and _OBLIGED.match(sentence, end)
    if _is_name(determiner, pieces, text) or (
        party and not _is_plural(pieces[0]) and not determiner.length
    ):
        name = text[determiner.length :] if determiner.only else text
        return NounPhrase(text, "name", Determiner(only=determiner.only), head=unquote(name))
    if not pieces or (determiner.length and pieces[-1].text in ("those", "these")):
        plural = determiner.name not in ("a", "no", "wh") and determiner.number != 1
        return NounPhrase(text, "common", determiner, plural=plural)
    if determiner.name == "the" and _is_title(pieces):
        title = "_".join(normal_word(each.text) for each in pieces)
        return NounPhrase(text, "common", determiner, (Nominal(title),), pieces[0].text)
    if _COMPARED.search(text):  # only the rule for its clause can analyse it
        return NounPhrase(text, "common", Determiner(), (Nominal(text, opaque=True),), plural=True)
    groups = _conjuncts(pieces)
    head = _head(groups[-1])
    nominals = tuple(map(_nominal, groups))
    plural = _is_plural(head) and determiner.name != "a" and determiner.number != 1
    if determiner.name == "numeral" and not plural and _YEAR.match(text):  # "2014 final"
        determiner = Determiner("the", determiner.length, total=determiner.number)
    plural = plural or (determiner.number or 0) > 1
    if determiner.total is not None and 1500 <= determiner.total <= 2100:  # "the 2016 attacks"
        year = (str(determiner.total),)
        nominals = tuple(replace(each, names=(*year, *each.names)) for each in nominals)
        determiner = replace(determiner, total=None)
    either = any(piece.text.lower() in ("or", "nor", "and/or") for piece in pieces)
    return NounPhrase(text, "common", determiner, nominals, head.text, plural, either=either)


def _is_word(text: str) -> bool:
    return len(text) > 2 and any(lemma_of(text.lower(), pos) for pos in ("NOUN", "ADJ"))


def _pieces(sentence: str, start: int, end: int, words: Sequence[Arc]) -> list[_Piece]:
    """Its words as a reader sees them, each with the tag of its last token."""
    first = next((n for n, letter in enumerate(sentence) if letter.isalnum()), 0)
    pieces = []
    for match in _PIECE.finditer(sentence[start:end]):
        left, right = start + match.start(), start + match.end()
        if match[0] == "-" and end - start > 1:
            continue
        own = [word for word in words if word.start < right and left < word.end]
        own = [word for word in own if word.tag != "POS"] or own
        tag, dep = (own[-1].tag, own[-1].dep) if own and "[" not in match[0] else ("NN", "")
        written = without_mnemonic(match[0]).removesuffix("(s)") or match[0]
        choices = [written] if is_literal(written) or written in _JOINERS else written.split("/")
        joined = [each for choice in choices for each in ("or", choice)][1:]
        pieces += [_Piece(each, tag, dep, left == first) for each in joined]
    return pieces


def _is_proper(piece: _Piece) -> bool:
    if not piece.text[0].isupper():
        return piece.text.isalpha() and _is_code(piece)
    if piece.opens_sentence and _is_word(piece.text):
        return piece.tag == "NNP" and not _is_plural(piece)
    return True


def describes(word: str, tag: str, dep: str) -> bool:
    """Whether a noun phrase of one word is really an adjective, as in *they are Swedish*."""
    national = dep == "attr" and is_proper_adjective(word)
    return (tag == "JJ" or dep == "acomp" or national) and word.replace("-", "").isalpha()


def _is_name(determiner: Determiner, pieces: Sequence[_Piece], text: str) -> bool:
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
    if len(pieces) == 2 and _AMOUNT.fullmatch(pieces[0].text):  # $3 million, 1.5 seconds
        return True
    named = [is_literal(piece.text) or _is_proper(piece) for piece in pieces]
    linked = [piece.text in ("of", "and", "the", "de") for piece in pieces]
    if len(pieces) > 1 and pieces[0].opens_sentence and pieces[0].text[0].isupper():
        named[0] = named[0] or (named[1] and not is_literal(pieces[1].text))
    whole = all(a or b for a, b in zip(named, linked, strict=True))
    return whole and named[-1] and (pieces[-1].tag != "NNS" or is_literal(pieces[-1].text))


def _is_title(pieces: Sequence[_Piece]) -> bool:
    """*The Strait of Hormuz* and *the United States* each name one thing."""
    words = [each.text for each in pieces]
    named = all(word[0].isupper() or word == "of" for word in words) and len(words) > 1
    return named and ("of" in words[1:-1] or (pieces[-1].tag == "NNP" and _is_plural(pieces[-1])))


def _is_plural(piece: _Piece) -> bool:
    word = normal_word(piece.text)
    if _ACRONYMS.fullmatch(piece.text):
        return True
    if word in ("people", "police", "staff") or word.endswith("days") or len(word) < 3:
        return len(word) > 2
    if word.endswith(("a", "i")) and piece.tag in ("NN", "NNP"):  # "cola" is no plural of "colon"
        return False
    if word.endswith("men") and piece.tag in ("NNS", "NNPS"):
        return True
    if base := lemma_of(word.rpartition("-")[2], "NOUN"):
        return not word.endswith(base) and word not in ("data", "media", "metadata")
    return piece.tag in ("NNS", "NNPS") and word.endswith("s") and not is_literal(piece.text)


def _is_adjective(piece: _Piece) -> bool:
    word = normal_word(piece.text)
    if piece.tag in _ADJECTIVES or (piece.tag == "VBG" and piece.dep == "amod"):
        return True
    if piece.tag == "CD" or word == "another" or (piece.dep == "amod" and "-" in word):
        return True
    return not lemma_of(word, "NOUN") and bool(lemma_of(word, "ADJ") or word.endswith("ed"))


def _conjuncts(pieces: Sequence[_Piece]) -> list[list[_Piece]]:
    """Split at *and* and *or* between nouns; between adjectives, only *or* splits."""
    groups: list[list[_Piece]] = [[]]
    joined = any(piece.text.lower() in _JOINERS for piece in pieces)
    for piece in pieces:
        if joined and piece.text in ("the", "a", "an"):
            groups.append([])
        elif piece.text.lower() not in _JOINERS:
            groups[-1].append(piece)
        elif groups[-1]:
            before = groups[-1][-1]
            if piece.text.endswith("or") or _is_label(before) or not _is_adjective(before):
                groups.append([])
    groups = [group for group in groups if group] or [list(pieces)]
    last = _head(groups[-1])
    for group in groups[:-1]:  # "red or blue cars", "*.c and *.h files"
        attributive = _is_plural(last) and not any(map(_is_plural, group))
        codes = len(group) == 1 and all(_is_code(each[0]) for each in (group, groups[-1]))
        if codes and len(groups[-1]) > 1:  # "a PNG or GIF image file"
            group.extend(groups[-1][1:])
        elif len(groups[-1]) > 1 and (
            attributive or _is_adjective(group[-1]) or all(map(_is_label, group))
        ):
            group.append(last)
    for group in groups[1:]:  # "the files a.txt and b.txt"
        if all(map(_is_label, group)) and not _is_label(first := _head(groups[0])):
            group.insert(0, first)
    return groups


def _is_code(piece: _Piece) -> bool:
    """*PNG*, *JavaScript*."""
    return any(map(str.isupper, piece.text[1:])) or piece.text.isupper()


def _is_label(piece: _Piece) -> bool:
    return is_literal(piece.text) or (len(piece.text) == 1 and not piece.opens_sentence)


def _head(group: Sequence[_Piece]) -> _Piece:
    words = [piece for piece in group if not _is_label(piece)] or list(group)
    if len(words) > 1 and words[-1].dep == "appos" and words[-2].dep != "compound":
        return words[-2]  # "the folder src"
    if words[-1].text.removesuffix("s") in _SHORT_NOUNS:
        return words[-1]
    common = [n for n, piece in enumerate(words) if not _is_proper(piece)]
    if common == [0] and words[0].opens_sentence and _is_plural(words[-1]):
        return words[-1]  # a capital at the start says nothing
    if common and not _is_adjective(words[common[-1]]):
        return words[common[-1]]  # "the user Alice"
    return words[-1]


def _nominal(group: Sequence[_Piece]) -> Nominal:
    head = _head(group)
    place = max(n for n, piece in enumerate(group) if piece == head)
    compound: list[str] = []
    adverbs: list[str] = []
    modifiers: list[tuple[str, ...]] = []
    names = [unquote(piece.text.strip("()")) or piece.text for piece in group[place + 1 :]]
    if len(names) > 1 and not any(_is_label(piece) for piece in group[place + 1 :]):
        names = [" ".join(names)]
    for n, piece in enumerate(group[:place]):
        word = normal_word(piece.text)
        if is_literal(piece.text):
            names.append(unquote(piece.text.strip("()")) or piece.text)
        elif _is_inside_title(group, n):
            compound.append(word)
        elif piece.tag in _FUNCTION_TAGS and word.isalpha() and not _is_word(word) and n:
            return Nominal(" ".join(each.text for each in group), opaque=True)
        elif piece.tag == "CD" and n + 1 < place and not _is_adjective(group[n + 1]):
            compound.append(word)  # "a five second delay"
        elif piece.tag.startswith("RB") and n + 1 < place:
            adverbs.append(word)
        elif (_is_adjective(piece) or piece.tag.startswith("RB")) and not (
            compound and lemma_of(word, "NOUN") and not word.endswith(("ed", "ing", "ive"))
        ):
            origin = any(is_proper_adjective(each.title()) for each in compound)
            if word.endswith(_GOVERNING) and "-" not in word and not origin:  # "tab separated"
                adverbs, compound = [*compound, *adverbs], []
            modifiers.append(("other" if word == "another" else word, *adverbs))
            adverbs = []
        else:
            compound.append(word)
    modifiers.extend((adverb,) for adverb in adverbs)
    noun = unquote(head.text) if is_literal(head.text) else _singular(head)
    return Nominal("_".join([*compound, noun]), tuple(modifiers), tuple(names), tuple(compound))


def _is_inside_title(group: Sequence[_Piece], n: int) -> bool:
    """The *of* of *Bill of Rights cases*, and a *the* after it."""
    start = n - (n > 0 and group[n].text == "the")
    words = [each.text for each in group[max(start - 1, 0) : start + 3] if each.text != "the"]
    return len(words) > 2 and words[1] == "of" and words[0].istitle() and words[2].istitle()


def _singular(head: _Piece) -> str:
    word = normal_word(head.text)
    if word == "people":
        return "person"
    if not _is_plural(head):
        return word
    if _ACRONYMS.fullmatch(head.text):
        return word[:-1]
    front, hyphen, last = word.rpartition("-")
    return front + hyphen + lemma(last, "NNS")
