"""Unlabelled sentences from templates and word lists, with agreement and articles put right."""

from __future__ import annotations

import math
import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from outscope.core.determiners import read_determiner
from outscope.core.errors import InputError
from outscope.core.files import Source, read_lines, source_name
from outscope.core.sentence import Sentence
from outscope.syntax.dictionary import inflect
from outscope.workbench.articles import article

__all__ = ["TEMPLATES", "WORDS", "generate", "read_templates", "read_words"]

TEMPLATES = (
    "Each [NP1] [V] a [NP2].",
    "A [NP1] [V] every [NP2].",
    "[UNIVERSAL] [NP1] [V:past] [EXISTENTIAL] [ADJ] [NP2].",
    "[EXISTENTIAL] [NP1] [V] [UNIVERSAL] [NP2].",
    "Each [NP2] [AUX] [V] by exactly one [NP1].",
    "[EXISTENTIAL] [NP2] [AUX] [V2] [P] [UNIVERSAL] [NP3].",
)
WORDS: Mapping[str, Sequence[str]] = {
    name: tuple(words.split(", "))
    for name, words in {
        "UNIVERSAL": "every, each, all, both",
        "EXISTENTIAL": "a, some, exactly one, at least one, two, several",
        "NP1": "inspector, clerk, engineer, heir, volunteer, apprentice, usher, woman, child, chef",
        "NP2": "parcel, box, umbrella, uniform, knife, envelope, battery, lamp, map, instrument",
        "NP3": "office, van, shelf, warehouse, hangar, cellar, kitchen, workshop",
        "ADJ": "old, new, heavy, unusual, useful, expensive, damaged",
        "V": "check, carry, buy, examine, hide, choose, weigh, photograph, pick up, polish",
        "V2": "store, keep, leave, find, hide, unpack",
        "AUX": "is, was, must be, have been, will be",
        "P": "in, near, behind",
    }.items()
}

_SLOT = re.compile(r"\[\s*([A-Za-z][A-Za-z_]*\d*)\s*(?::\s*(\w+)\s*)?\]")
_PIECE = re.compile(r"\[[^\]]*\]?|\]|[\w'’-]+|\s+|.")
_NOUNS, _VERBS = ("NP", "N"), ("V",)
_NOUN_FORMS = {"singular": "NN", "plural": "NNS"}
_VERB_FORMS = {"past": "VBD", "base": "VB", "ing": "VBG", "participle": "VBN"}
# Each auxiliary's singular and plural, and the form of the verb after it.
_AUXILIARIES = {
    word: (singular, plural, tag)
    for words, singular, plural, tag in [
        ("be is are", "is", "are", "VBN"),
        ("was were", "was", "were", "VBN"),
        ("isn't aren't", "isn't", "aren't", "VBN"),
        ("wasn't weren't", "wasn't", "weren't", "VBN"),
        ("have has", "has", "have", "VBN"),
        ("haven't hasn't", "hasn't", "haven't", "VBN"),
        ("do does", "does", "do", "VB"),
        ("don't doesn't", "doesn't", "don't", "VB"),
    ]
    for word in words.split()
} | {
    word: (word, word, tag)
    for words, tag in [
        ("must shall should may might can could will would cannot can't won't did didn't to", "VB"),
        ("been being had hadn't", "VBN"),
    ]
    for word in words.split()
}
_SINGULAR = re.compile(
    r"(?:.* )?(?:an?|every|each|one|1|another|either|neither|this|that|per|single|some|any|no|the)"
)
_SUBJECTS = {"they": True, "we": True, "you": True, "he": False, "she": False, "it": False}
_ONE_OF = re.compile(r"(?:.* )?(?:one|1|each|either|neither) of\b")
_FRONTED = re.compile(r"(?:in|on|at(?! least| most)|from|with|near|for|behind|inside|during)\b")


@dataclass(frozen=True)
class _Slot:
    name: str
    form: str | None
    words: tuple[str, ...]

    @property
    def role(self) -> str:
        return self.name.rstrip("0123456789")


_Template = list[str | _Slot]


def generate(
    count: int = 100,
    *,
    templates: Sequence[str] = TEMPLATES,
    words: Mapping[str, Sequence[str]] = WORDS,
    seed: int = 0,
) -> Iterator[Sentence]:
    """Stream `count` different sentences, or all that exist, taking the templates in turn.

    Raises `InputError` for a template that cannot be read or that lacks a word list.
    """
    lists = {name.upper(): tuple(dict.fromkeys(entries)) for name, entries in words.items()}
    rng = random.Random(seed)
    streams = [(text, _fillings(_compiled(text, lists), rng)) for text in templates]

    def sentences() -> Iterator[Sentence]:
        seen: set[str] = set()
        while streams:
            for template, stream in list(streams):
                if len(seen) >= count:
                    return
                if (text := next(stream, None)) is None:
                    streams.remove((template, stream))
                elif text not in seen:
                    seen.add(text)
                    yield Sentence(text, meta={"source": "generated", "template": template})

    return sentences()


def _compiled(template: str, lists: Mapping[str, tuple[str, ...]]) -> _Template:
    pieces: _Template = []
    for piece in _PIECE.findall(template.strip()):
        if piece[0] not in "[]":
            pieces.append(piece)
            continue
        if not (match := _SLOT.fullmatch(piece)):
            raise InputError(
                f"cannot read the slot {piece!r} in {template!r}; write [NP1] or [V:past]"
            )
        name, form = match[1].upper(), match[2] and match[2].lower()
        role = name.rstrip("0123456789")
        if not (entries := lists.get(name) or lists.get(role)):
            raise InputError(f"{template!r} needs a word list {name}; there are {', '.join(lists)}")
        forms = _NOUN_FORMS if role in _NOUNS else _VERB_FORMS if role in _VERBS else {}
        if form and form not in forms:
            allowed = f"its forms are {', '.join(forms)}" if forms else "only NP and V have forms"
            raise InputError(f"{piece} in {template!r} has an unknown form: {allowed}")
        pieces.append(_Slot(name, form, entries))
    if not pieces:
        raise InputError("a template is empty")
    return pieces


def _fillings(template: _Template, rng: random.Random) -> Iterator[str]:
    """All its sentences in random order. A slot that recurs has the same word each time."""
    slots = {piece.name: piece for piece in template if isinstance(piece, _Slot)}
    total = math.prod(len(slot.words) for slot in slots.values())
    moved: dict[int, int] = {}  # a shuffle that stores only what it has touched
    for done in range(total):
        pick = rng.randrange(done, total)
        number, moved[pick] = moved.get(pick, pick), moved.get(done, done)
        chosen = {}
        for name, slot in slots.items():
            number, position = divmod(number, len(slot.words))
            chosen[name] = slot.words[position]
        nouns = [chosen[name] for name, slot in slots.items() if slot.role in _NOUNS]
        if len(set(nouns)) == len(nouns):
            yield _realised(template, chosen)


class _Clause:
    """What the words so far ask of the next noun and the next verb."""

    def __init__(self) -> None:
        self.words: list[str] = []  # since the last noun or verb
        self.subject_is_plural: bool | None = None
        self.verb_tag: str | None = None
        self.has_verb = self.in_modifier = False

    def word(self, word: str) -> str:
        lower = word.lower().replace("\u2019", "'")
        if lower in _AUXILIARIES:
            singular, plural, tag = _AUXILIARIES[lower]
            if self.subject_is_plural is not None and not self.verb_tag and not self.has_verb:
                word = plural if self.subject_is_plural else singular
            self.verb_tag, self.words = tag, []
            return word
        if lower in ("if", "when", "while", "because", "before", "after") or (
            self.has_verb and lower in (",", "that")
        ):
            self.subject_is_plural, self.verb_tag, self.has_verb = None, None, False
        if self.subject_is_plural is None and lower in _SUBJECTS:
            self.subject_is_plural = _SUBJECTS[lower]
        elif self.subject_is_plural is None and re.fullmatch(r"\w+(?:one|body|thing)", lower):
            self.subject_is_plural = False
        elif lower == "and" and not self.has_verb and self.subject_is_plural is not None:
            self.subject_is_plural = True
        elif lower in ("who", "which", "that") and self.subject_is_plural is not None:
            self.in_modifier = True
        self.words.append(lower)
        return word

    def noun(self, lemma: str, form: str | None) -> str:
        plural, agrees = _number(self.words)
        if form:
            plural = agrees = form == "plural"
        fronted = _FRONTED.match(" ".join(self.words))
        if self.subject_is_plural is None and not fronted:
            self.subject_is_plural = agrees
        self.words, self.verb_tag = [], None
        head, of, rest = lemma.partition(" of ")
        *before, last = head.split()
        return " ".join([*before, inflect(last, "NNS") if plural else last]) + of + rest

    def verb(self, lemma: str, form: str | None) -> str:
        present = "VBZ" if self.subject_is_plural is False else "VBP"
        tag = _VERB_FORMS[form] if form else self.verb_tag or present
        self.words, self.verb_tag = [], None
        self.has_verb, self.in_modifier = not self.in_modifier, False
        first, *rest = lemma.split()
        if first == "be" and tag in ("VBP", "VBD"):
            pair = ("is", "are") if tag == "VBP" else ("was", "were")
            return " ".join([pair[self.subject_is_plural is not False], *rest])
        return " ".join([first if tag == "VB" else inflect(first, tag), *rest])


def _number(words: list[str]) -> tuple[bool, bool]:
    """Whether a noun after these words is plural, and whether its verb is."""
    for start in range(len(words)):
        phrase = " ".join(words[start:])
        found = read_determiner(f"{phrase} x")
        determiner = phrase[: found.length].strip() or words[start]
        if found.length or determiner == "another":
            if found.partitive:
                return True, not _ONE_OF.match(determiner)
            plural = not _SINGULAR.fullmatch(determiner) or bool(found.upper)
            return plural, plural
    return False, False


def _realised(template: _Template, chosen: Mapping[str, str]) -> str:
    clause = _Clause()
    out: list[str] = []
    for piece in template:
        if isinstance(piece, _Slot) and piece.role in _NOUNS:
            out.append(clause.noun(chosen[piece.name], piece.form))
        elif isinstance(piece, _Slot) and piece.role in _VERBS:
            out.append(clause.verb(chosen[piece.name], piece.form))
        else:
            parts = _PIECE.findall(chosen[piece.name]) if isinstance(piece, _Slot) else [piece]
            out += [part if part.isspace() else clause.word(part) for part in parts]
    text = re.sub(
        r"(?:^(?i:an?)|(?<=\s)an?)(?=\s+(\S+))", lambda match: article(match[1]), "".join(out)
    )
    return text[0].upper() + text[1:]


def _entries(source: Source) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(read_lines(source), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            yield number, line.strip()


def read_templates(source: Source) -> list[str]:
    """One template a line. Lines that start with `#` are comments."""
    if templates := [line for _, line in _entries(source)]:
        return templates
    raise InputError("this file holds no template", source_name(source))


def read_words(source: Source) -> dict[str, list[str]]:
    """Lines such as `NP1: guard, night nurse`. A name may recur, to add more words."""
    lists: dict[str, list[str]] = {}
    for number, line in _entries(source):
        match = re.fullmatch(r"\[?([A-Za-z][A-Za-z_]*\d*)\]?\s*[:=]\s*(.*\w.*)", line)
        if not match:
            raise InputError(
                "expected a line like 'NP1: guard, nurse'", source_name(source), number
            )
        entries = (" ".join(entry.split()) for entry in re.split("[,;\t]", match[2]))
        lists.setdefault(match[1].upper(), []).extend(filter(None, entries))
    return lists
