"""What the dictionary knows about single words.

The dictionary is LemmInflect's. Its tables are read as they lie, because importing the package
imports spaCy, and PyTorch behind it, which takes seconds.
"""

from __future__ import annotations

import gzip
import re
from bisect import bisect_left
from functools import cache, lru_cache

from outscope.core.word_tables import word_table

__all__ = ["inflect", "is_person", "is_proper_adjective", "lemma", "lemma_of", "verb_tags"]

_KEPT = 50_000
_COLUMNS = {
    "noun": ("NNS",),
    "verb": ("VBD", "VBN", "VBG", "VBZ"),
    "adj": ("JJR", "JJS"),
    "adv": ("RBR", "RBS"),
}
_CATEGORIES = {"NN": "noun", "VB": "verb", "JJ": "adj", "RB": "adv"}
_BE = {
    "VB": ("be",),
    "VBD": ("was", "were"),
    "VBG": ("being",),
    "VBN": ("been",),
    "VBP": ("am", "are"),
    "VBZ": ("is",),
}
_CLITICS = {"'s": "be", "'re": "be", "'m": "be", "'ve": "have", "'d": "would", "'ll": "will"}
_IN_MEN = ("abdomen", "omen", "regimen", "specimen", "stamen", "lumen", "ramen")
_PEOPLE = """
    accountant actor administrator adult adviser agent applicant architect assistant athlete
    attendant aunt author baby baker boss boy brother buyer candidate captain chef child citizen
    clerk coach colleague consultant cook cousin customer dancer daughter designer detective
    developer director doctor driver editor employee employer engineer examiner expert farmer
    father friend gardener girl guard guest guide husband inspector instructor judge kid king
    lawyer leader lecturer lifeguard manager mayor mechanic member minister mother neighbor
    neighbour nurse officer owner painter parent passenger patient person philosopher
    photographer pilot player plumber poet president priest professor programmer pupil queen
    referee reporter representative researcher resident reviewer sailor secretary senator singer
    sister soldier son speaker student supervisor surgeon teacher tenant trainee translator tutor
    uncle user vet visitor volunteer voter waiter wife witness worker writer
    man lady gentleman grandma grandpa grandmother grandfather mom dad nephew niece"""
_THINGS = """
    account bag bed bike book bottle box branch bridge building bus cabin car card chair
    chapter city class column country course cup database desk device directory door drawer
    email entry exam field file floor folder form garden gate hill house image island item job
    key lamp letter line list lock log machine meal note order page panel paper paragraph parcel
    photo picture plate problem record report request road room row school seat shelf ship shop
    song street table task test ticket town train tree village wall ward window word"""
_PERSON_ENDINGS = (
    "ician",
    "arian",
    "ologist",
    "alist",
    "ntist",
    "anist",
    "woman",
    "sman",
    "eman",
    "emist",
    "rtist",
    "icist",
    "omist",
    "ovelist",
)
_THING_ENDINGS = ("tion", "sion", "ment", "ure", "ence", "ance")


@cache
def _lines(table: str) -> list[bytes]:
    return sorted(gzip.decompress(word_table(f"{table}_lu.csv.gz").read_bytes()).splitlines())


@cache
def _overrides(table: str) -> dict[tuple[str, str], str]:
    lines = word_table(f"{table}_overrides.csv").read_text(encoding="utf-8").splitlines()
    rows = (line.strip().split(",") for line in lines if not line.startswith("#"))
    return {(row[0], row[1]): row[2] for row in rows if len(row) == 3}


def _row(table: str, word: str, category: str) -> list[tuple[str, ...]] | None:
    """The spellings in each column of a word's row."""
    lines, key = _lines(table), f"{word},{category},".encode(errors="replace")
    at = bisect_left(lines, key)
    if at == len(lines) or not lines[at].startswith(key):
        return None
    columns = lines[at][len(key) :].decode().split(",")
    return [tuple(column.split("/")) if column else () for column in columns]


def _lemmas(word: str, pos: str) -> tuple[str, ...]:
    if given := _overrides("lemma").get((word, pos)):
        return (given,)
    row = _row("lemma", word, pos.lower())
    return row[0] if row else ()


def _forms(base: str, category: str) -> dict[str, tuple[str, ...]]:
    """A lemma's spellings by Penn tag; none if it is unknown."""
    if (base, category) == ("be", "verb"):
        return _BE
    row = _row("infl", base, category)
    if row is None:
        return {}
    forms = {tag: own for tag, own in zip(_COLUMNS[category], row, strict=False) if own}
    given = _overrides("infl")
    forms |= {tag: (given[base, tag],) for tag in _COLUMNS[category] if (base, tag) in given}
    return forms | ({"VB": (base,), "VBP": (base,)} if category == "verb" else {})


@lru_cache(maxsize=_KEPT)
def lemma_of(word: str, pos: str) -> str | None:
    """The lemma of a word as a `NOUN`, `VERB`, `ADJ` or `ADV`; None if it is not one."""
    found = _lemmas(word.lower(), pos)
    return _cased(found[0], word) if found else None


@lru_cache(maxsize=_KEPT)
def lemma(word: str, tag: str) -> str:
    """The lemma of a lower-case verb or plural noun with a Penn tag. Other words are their own."""
    if tag.startswith(("VB", "MD")) and word in _CLITICS:
        return _CLITICS[word]
    if tag not in ("NNS", "NNPS", "VBD", "VBG", "VBN", "VBP", "VBZ"):
        return word
    front, hyphen, last = word.rpartition("-")
    found = _lemmas(last, "NOUN" if tag[0] == "N" else "VERB")
    if tag == "VBP" and last in found:  # "they found a firm"
        return word
    if tag[0] == "N" and last.endswith("men") and found[:1] in ((), (last,)):
        return word[:-2] + "an" if last not in _IN_MEN else word
    if tag == "NNS" and last.endswith("ves"):  # "leaves"
        found = (*(each for each in found if each.endswith(("f", "fe"))), *found)
    return front + hyphen + (found[0] if found else _stem(last, tag))


def _stem(word: str, tag: str) -> str:
    """By the regular endings, for a word that the dictionary lacks."""
    if tag == "VBP" or len(word) < 4:
        return word
    for prefix in ("re", "un", "de", "pre", "sub", "over", "auto"):
        if tag[0] == "V" and word.startswith(prefix):
            known = _lemmas(word[len(prefix) :], "VERB")
            if known:
                return prefix + known[0]
    if tag[-1] in "SZ":
        return re.sub(r"(?:(?<=ss|ch|sh|.x)es|(?<!s)s)$", "", re.sub("ies$", "y", word))
    stem = re.sub(r"(?:ed|ing)$", "", re.sub("ied$", "y", word))
    if stem != word and re.search(r"(?:[^aeo]at|i[sz]|[^aeiou][aeiou][dm]|[cv]|[^aeioul]l)$", stem):
        return f"{stem}e"
    return re.sub(r"([bdgmnprt])\1$", r"\1", stem)


@lru_cache(maxsize=_KEPT)
def verb_tags(word: str) -> frozenset[str]:
    """The Penn tags that a word can have as a verb; *owned* has only `VBD`."""
    word = word.lower()
    return frozenset(
        tag
        for base in _lemmas(word, "VERB")
        for tag, forms in _forms(base, "verb").items()
        if word in forms
    )


@lru_cache(maxsize=_KEPT)
def inflect(base: str, tag: str) -> str:
    """The form of a lemma that has a Penn tag."""
    word, category = base.lower(), _CATEGORIES.get(tag[:2])
    forms = _forms(word, category) if category else {}
    found = forms.get(tag) or forms.get("VBD" if tag == "VBN" else tag)
    return _cased(found[0] if found else _regular(word, tag), base)


def _regular(word: str, tag: str) -> str:
    if tag == "VBG":
        return re.sub(r"(?<=[^e])e$", "", word) + "ing"
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", word)
    if tag in ("NNS", "NNPS", "VBZ"):
        return stem + ("es" if stem.endswith(("s", "x", "z", "ch", "sh")) else "s")
    return stem.removesuffix("e") + "ed" if tag in ("VBD", "VBN") else word


def _cased(word: str, like: str) -> str:
    return word.upper() if like.isupper() else word.capitalize() if like[:1].isupper() else word


def is_proper_adjective(word: str) -> bool:
    """Whether it is an adjective that is written with a capital, like *Swedish*."""
    return word.istitle() and _row("lemma", word, "adj") is not None


def is_person(noun: str) -> bool | None:
    """Whether a noun names a person, for the choice of *who* and *it*; None if that is unknown."""
    if noun in _PEOPLE.split() or noun.endswith(_PERSON_ENDINGS):
        return True
    return False if noun in _THINGS.split() or noun.endswith(_THING_ENDINGS) else None
