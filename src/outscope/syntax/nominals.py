"""The words of a noun phrase after its determiner: its head noun, modifiers and names."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from outscope.core.items import normal_word
from outscope.core.tree import Arc
from outscope.syntax.dictionary import is_proper_adjective, lemma, lemma_of

__all__ = [
    "MNEMONIC",
    "QUOTED",
    "Nominal",
    "Piece",
    "conjuncts",
    "head_of",
    "is_literal",
    "is_plural",
    "is_proper",
    "read_nominal",
    "split_pieces",
    "unquote",
    "without_mnemonic",
]

QUOTED = (
    r"(?<!\w)(?:``[^`]{1,300}?''|\$(?![\s(])[^$]{0,300}[^$\s/]\$|\"[^\"]{1,300}\"|`[^`]{1,300}`|\u201c[^\u201d]{1,300}\u201d"
    r"|'(?!s\b)[^']{1,300}'|\u2018[^\u2019]{1,300}\u2019)(?!\w)"
)
MNEMONIC = r"(?:[A-Za-z]+\[[A-Za-z]+\][A-Za-z]*|\[[A-Za-z]+\][A-Za-z]+)(?:\[[A-Za-z]+\][A-Za-z]*)*"
_PIECE = re.compile(rf"{QUOTED}(?!-\w)|(?:\([^()]*\))+|,|\S+?(?=,?(?:\s|$))")
_PLAIN = re.compile(
    r"[^\W\d_]+(?:[-'\u2019][^\W\d_]+)*|[0-9]+(?:-[^\W\d_]+)+|[0-9]+(?:st|nd|rd|th)"
)
_RATE = re.compile(r"(?<=[a-z]{2})/(second|minute|hour|day|week|month|year)$")
_ACRONYMS = re.compile(r"[A-Z][A-Za-z]*[A-Z]s")
_SHORT_NOUNS = ("ID", "URL", "URI", "UID", "PID", "UUID", "IP", "API", "CPU", "PIN", "PDF", "TV")
_NAMED = ("file", "folder", "directory", "user", "group", "variable", "host", "branch", "column")
_GOVERNING = ("ed", "en", "ing", "ive", "ble", "ent", "ant", "ific", "ical", "free", "new")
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


class Piece(NamedTuple):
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
    """TeX's formulas keep their dollars. A comma or stop before a closing quote is no part."""
    if text[:1] == "$" or not re.fullmatch(QUOTED, text):
        return text
    inner = text[2:-2] if text.startswith("``") else text[1:-1]
    return (
        re.sub(r"(?<=[a-z]{2})[,.]$", "", inner) if text[0] in "\u201c" or text[1] == "`" else inner
    )


def _is_word(text: str) -> bool:
    return len(text) > 2 and any(lemma_of(text.lower(), pos) for pos in ("NOUN", "ADJ"))


def split_pieces(sentence: str, start: int, end: int, words: Sequence[Arc]) -> list[Piece]:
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
        if re.fullmatch(r"\([a-z]{4,}\)|``[a-z-]+''", written) and match.end() < end - start:
            written = written.strip("()`'")  # "a (partial) map"
        written = _RATE.sub(r"_per_\1", written)
        choices = [written] if is_literal(written) or written in _JOINERS else written.split("/")
        joined = [each for choice in choices for each in ("or", choice)][1:]
        dep = "slash" if len(choices) > 1 and tag == "NN" else dep
        pieces += [Piece(each, tag, dep, left == first) for each in joined]
    return pieces


def is_proper(piece: Piece) -> bool:
    if not piece.text[0].isupper():
        return piece.text.isalpha() and _is_code(piece)
    if piece.opens_sentence and _is_word(piece.text):
        return piece.tag == "NNP" and not is_plural(piece)
    return True


def is_plural(piece: Piece) -> bool:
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


def _is_adjective(piece: Piece) -> bool:
    word = normal_word(piece.text)
    if piece.tag in _ADJECTIVES or (piece.tag == "VBG" and piece.dep == "amod"):
        return True
    if re.fullmatch(r"[0-9]+(?:st|nd|rd|th)", word):
        return True
    if piece.tag == "CD" or word == "another" or (piece.dep == "amod" and "-" in word):
        return True
    return not lemma_of(word, "NOUN") and bool(lemma_of(word, "ADJ") or word.endswith("ed"))


def conjuncts(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """Split at *and* and *or* between nouns; between adjectives, only *or* splits."""
    groups: list[list[Piece]] = [[]]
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
    last = head_of(groups[-1])
    for group in groups[:-1]:  # "red or blue cars", "*.c and *.h files"
        attributive = is_plural(last) and not any(map(is_plural, group))
        attributive |= (
            group[-1].dep == "slash" and groups[-1][0].dep == "slash"
        )  # "date/time field"
        codes = len(group) == 1 and all(_is_code(each[0]) for each in (group, groups[-1]))
        if codes and len(groups[-1]) > 1:  # "a PNG or GIF image file"
            group.extend(groups[-1][1:])
        elif len(groups[-1]) > 1 and (
            attributive or _is_adjective(group[-1]) or all(map(_is_label, group))
        ):
            group.append(last)
    for group in groups[1:]:  # "the files a.txt and b.txt"
        if all(map(_is_label, group)) and not _is_label(first := head_of(groups[0])):
            group.insert(0, first)
    return groups


def _is_coined(word: str) -> bool:
    return word.islower() and not (_is_word(word) or word.endswith(("s", "name", "path", "system")))


def _is_code(piece: Piece) -> bool:
    """*PNG*, *JavaScript*."""
    return any(map(str.isupper, piece.text[1:])) or piece.text.isupper()


def _is_label(piece: Piece) -> bool:
    return is_literal(piece.text) or (len(piece.text) == 1 and not piece.opens_sentence)


def head_of(group: Sequence[Piece], *, kind: bool = False) -> Piece:
    """With `kind`, the phrase names no one thing, so *a spare Unit* is a unit."""
    words = [piece for piece in group if not _is_label(piece)] or list(group)
    if len(words) < len(group) and all(map(_is_adjective, words)) and _is_label(group[-1]):
        return group[-1]  # "the same `key`"
    if len(words) > 1 and words[-1].dep == "appos" and words[-2].dep not in ("compound", "amod"):
        return words[-2]  # "the folder src"
    if len(words) > 1 and words[-2].text in _NAMED and _is_coined(words[-1].text):
        return words[-2]  # "the folder old-logs"
    if words[-1].text.removesuffix("s") in _SHORT_NOUNS or _ACRONYMS.fullmatch(words[-1].text):
        return words[-1]
    common = [n for n, piece in enumerate(words) if not is_proper(piece)]
    if common == [0] and words[0].opens_sentence and is_plural(words[-1]):
        return words[-1]  # a capital at the start says nothing
    kind = kind and bool(common) and not is_plural(words[common[-1]])
    if common and words[common[-1]].dep in ("amod", "nmod") and words[-1].tag != "NNP":
        return words[-1]
    if common and not _is_adjective(words[common[-1]]) and not (kind and _is_word(words[-1].text)):
        return words[common[-1]]  # "the user Alice"
    return words[-1]


def read_nominal(group: Sequence[Piece], *, kind: bool) -> Nominal:
    head = head_of(group, kind=kind)
    place = max(n for n, piece in enumerate(group) if piece == head)
    compound: list[str] = []
    adverbs: list[str] = []
    modifiers: list[tuple[str, ...]] = []
    names = [_name(piece) for piece in group[place + 1 :]]
    if len(names) > 1 and not any(_is_label(piece) for piece in group[place + 1 :]):
        names = [" ".join(names)]
    for n, piece in enumerate(group[:place]):
        word = normal_word(piece.text)
        if piece.text.isdigit() and n + 1 < place and _is_period(group[n + 1]):
            compound.append(word)  # "a 5 year loan"
        elif is_literal(piece.text):
            names.append(_name(piece))
        elif _is_inside_title(group, n):
            compound.append(word)
        elif piece.tag in _FUNCTION_TAGS and word.isalpha() and not _is_word(word) and n:
            return Nominal(" ".join(each.text for each in group), opaque=True)
        elif piece.tag == "CD" and n + 1 < place and not _is_adjective(group[n + 1]):
            compound.append(word)  # "a five second delay"
        elif (piece.tag.startswith("RB") or piece.dep == "advmod") and n + 1 < place:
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


def _is_period(piece: Piece) -> bool:
    return piece.text.removesuffix("s") in (
        "second",
        "minute",
        "hour",
        "day",
        "week",
        "month",
        "year",
    )


def _name(piece: Piece) -> str:
    text = piece.text[1:-1] if re.fullmatch(r"\([^()]+\)", piece.text) else piece.text
    return unquote(text)


def _is_inside_title(group: Sequence[Piece], n: int) -> bool:
    """The *of* of *Bill of Rights cases*, a *the* after it, and the *United* of *United Rail*."""
    word = group[n].text
    if word.istitle() and group[n + 1].text.istitle() and not group[n].opens_sentence:
        return not is_proper_adjective(word) and not is_proper_adjective(group[n + 1].text)
    start = n - (n > 0 and group[n].text == "the")
    words = [each.text for each in group[max(start - 1, 0) : start + 3] if each.text != "the"]
    return len(words) > 2 and words[1] == "of" and words[0].istitle() and words[2].istitle()


def _singular(head: Piece) -> str:
    word = normal_word(head.text)
    if word in ("people", "calories"):
        return "person" if word == "people" else "calorie"
    if not is_plural(head):
        return word
    if _ACRONYMS.fullmatch(head.text):
        return word[:-1]
    front, hyphen, last = word.rpartition("-")
    return front + hyphen + lemma(last, "NNS")
