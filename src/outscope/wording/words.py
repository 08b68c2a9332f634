"""A sentence's words as a tree, and edits to its text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from outscope.core.items import Item, Span, normal_word
from outscope.core.sentence import Sentence

__all__ = [
    "SUBJECTS",
    "Edit",
    "NoWordingError",
    "Word",
    "Words",
    "article",
    "insert",
    "need",
    "overlap",
]

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")

_BREAKS = " \t\n\u00a0\u2014"
_STOPS = ",.;:?!"
_BRACKETS = ("()", "[]", "{}", "\u201c\u201d")
_QUOTED = 12  # words of a phrase, in a question
_HEADING = 10  # words
_ARTICLE = re.compile(r"(?<![\w(-])(a|(?<![a-z] )A)n? $")  # not that of "Exhibit A"
_VOWEL = re.compile(
    r"(?i:(?!uni[^nm]|us[eau]|ut[ie]|eu|one\b)[aeiou]|hour|hon[eo])|[FHLMNRSX](?![a-z])"
)


class NoWordingError(Exception):
    """The words settle the matter, or the tree is not as an edit needs it."""


def need(condition: object) -> None:
    if not condition:
        raise NoWordingError


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def insert(at: int, text: str) -> Edit:
    return Edit(at, at, text)


def article(following: str) -> str:
    return "an" if _VOWEL.match(following) else "a"


def overlap(some: Iterable[Edit], others: Iterable[Edit]) -> bool:
    """Whether the two sets of edits cannot both be made."""
    others = list(others)
    return any(a.start <= b.end and b.start <= a.end for a in some for b in others)


@dataclass(eq=False, slots=True)
class Word:
    n: int
    start: int
    end: int
    word: str
    """In lower case."""
    tag: str
    dep: str
    head: Word | None = field(default=None, repr=False)
    children: list[Word] = field(default_factory=list, repr=False)

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith(("VB", "MD"))

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith(("NN", "PRP", "CD"))

    @property
    def is_plural(self) -> bool:
        return self.tag in ("NNS", "NNPS") or self.word in ("they", "them", "we", "us")

    @property
    def is_mark(self) -> bool:
        return not any(map(str.isalnum, self.word))

    def find(self, *deps: str) -> list[Word]:
        return [child for child in self.children if child.dep in deps]

    def ancestors(self) -> Iterator[Word]:
        word = self.head
        while word is not None:
            yield word
            word = word.head

    def below(self, *, without: tuple[str, ...] = ()) -> list[Word]:
        """Itself and the words under it, in order, less punctuation and its children `without`."""
        found = [child for child in self.children if child.dep not in without]
        for word in found:
            found += word.children
        return sorted([self, *(word for word in found if not word.is_mark)], key=lambda w: w.n)


class Words:
    """`text` starts with a small letter, unless with a name, so that any part can be moved."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence, text, tree = sentence, sentence.text, sentence.tree or ()
        self.all = [
            Word(n, arc.start, arc.end, normal_word(text[arc.start : arc.end]), arc.tag, arc.dep)
            for n, arc in enumerate(tree)
        ]
        for word, arc in zip(self.all, tree, strict=True):
            if arc.head != word.n:
                word.head = self.all[arc.head]
                word.head.children.append(word)
        opening = text[: tree[0].end] if tree else ""
        is_common = re.fullmatch("[A-HJ-Z]|[A-Z][a-z]+", opening) and tree[0].tag[:3] != "NNP"
        self.text = text[0].lower() + text[1:] if is_common else text

    @property
    def is_request(self) -> bool:
        """Whether it is a question or a command, whose writer is the one who wants something."""
        root = next((word for word in self.all if word.head is None), None)
        commands = root is not None and root.is_verb and not root.find(*SUBJECTS, "aux", "auxpass")
        return commands or self.text.rstrip().endswith("?")

    @property
    def is_heading(self) -> bool:
        """Whether it is short, in title case or a gerund, and ends as no sentence or item does."""
        said = self.sentence.text.split()
        long = [word for word in said if len(word) > 4]
        is_title = len(long) > 1 and all(word.istitle() for word in long)
        is_title |= any(word.head is None and word.tag == "VBG" for word in self.all[:1])
        is_bare = self.text[-1:].isalnum() and said[-1] not in ("and", "or")
        return is_title and is_bare and len(said) <= _HEADING

    def at(self, offset: int) -> Word:
        """The word there, or else the next."""
        for word in self.all:
            if word.end > offset:
                return word
        raise NoWordingError

    def before(self, offset: int) -> Word:
        """The last word that ends by there, and is no punctuation."""
        for word in reversed(self.all):
            if word.end <= offset and not word.is_mark:
                return word
        raise NoWordingError

    def within(self, span: Span) -> list[Word]:
        return [w for w in self.all if span[0] <= w.start < span[1] and not w.is_mark]

    def head_of(self, item: Item) -> Word:
        inside = self.within(item.span)
        tops = [word for word in inside if word.head not in inside] or inside
        need(tops)
        return tops[-1]

    def span(self, first: Word, last: Word) -> Span:
        """From one word to another, with what is glued to them, and with brackets in pairs."""
        text, start, end = self.text, first.start, last.end
        need(start < end)
        while start and text[start - 1] not in _BREAKS:
            start -= 1
        while end < len(text) and text[end] not in _BREAKS:
            end += 1
        if end == len(text) and re.search(r" [A-Z]\.$", text):  # "columns D and E."
            end, last = end - 1, replace(last, end=min(last.end, end - 1))
        while end > last.end and (text[end - 1] in _STOPS or self._is_odd(end - 1, start, end)):
            end -= 1
        while start < first.start and self._is_odd(start, start, end):
            start += 1
        need(
            not any(text.count(e[0], start, end) != text.count(e[1], start, end) for e in _BRACKETS)
        )
        need(not any(text.count(mark, start, end) % 2 for mark in '"`'))
        return start, end

    def _is_odd(self, at: int, start: int, end: int) -> bool:
        """Whether there is a bracket or quotation mark whose partner is outside the span."""
        mark, part = self.text[at], self.text[start:end]
        for pair in _BRACKETS:
            if mark in pair:
                return part.count(mark) > part.count(pair.replace(mark, ""))
        return mark in '"`' and part.count(mark) % 2 == 1

    def extent(self, word: Word, *, without: tuple[str, ...] = ()) -> Span:
        below = word.below(without=without)
        return self.span(below[0], below[-1])

    def read(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    def length(self, span: Span) -> int:
        return len(self.read(span).split())

    def quote(self, span: Span) -> str:
        """In quotation marks, and without the end of a long phrase."""
        said = " ".join(self.read(span).split())
        if self.length(span) > _QUOTED:
            said = " ".join([*self.read((span[0], self._break(span))).split(), "..."])
        return said if re.fullmatch('"[^"]*"', said) else '"' + said.replace('"', "'") + '"'

    def _break(self, span: Span) -> int:
        """Where to stop quoting: after a noun that ends a phrase, outside brackets, if possible."""
        start, ends = span[0], [found.end() for found in re.finditer(r"\S+", self.read(span))]

        def fitness(end: int) -> tuple[bool, bool, bool, int]:
            said, last = self.text[start:end], [w for w in self.all if w.start < end][-1]
            is_paired = all(said.count(e[0]) == said.count(e[1]) for e in _BRACKETS)
            is_last = last.is_noun and last.dep not in ("compound", "nmod", "nummod", "poss")
            return is_paired and not said.count('"') % 2, is_last, last.tag[0] in "NVJR", end

        places = (len(self.text[: start + end].rstrip(_STOPS)) for end in ends[2 : _QUOTED - 2])
        return max(places, key=fitness)

    def follows(self, offset: int, pattern: str) -> bool:
        """Whether the text up to there ends with a pattern."""
        return bool(re.search(rf"(?i)(?:{pattern})\s*$", self.text[max(0, offset - 40) : offset]))

    def precedes(self, offset: int, pattern: str) -> bool:
        return bool(re.match(rf"(?i)\s*(?:{pattern})", self.text[offset:]))

    def aside(self, span: Span, text: str) -> Edit:
        """Put words between commas, in place of a span and of the space or comma before it."""
        start = len(self.text[: span[0]].rstrip(" ,"))
        closed = self.precedes(span[1], r"[,.;:?!)]|$")
        opening = "" if self.follows(start, ";") else ","
        return Edit(start, span[1], f"{opening} {text}{'' if closed else ','}")

    def aside_before(self, start: int, text: str) -> Edit:
        """Put words between commas, before the word that starts there."""
        edit = self.aside((start, start), text)
        return edit._replace(text=f"{edit.text} ")

    def remove(self, word: Word) -> Edit:
        if self.text[word.end : word.end + 1] == " ":
            return Edit(word.start, word.end + 1, "")
        return Edit(len(self.text[: word.start].rstrip()), word.end, "")

    def edited(self, edits: Iterable[Edit]) -> str:
        """The sentence with these edits, with *a* or *an* before each, and its capital."""
        said, at = "", 0
        for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
            said += self.text[at:start]
            if (text or self.text[end:])[:1].isalpha():
                article = r"\1n " if _VOWEL.match(text or self.text[end:]) else r"\1 "
                said = _ARTICLE.sub(article, said)
            said, at = said + text, end
        said += self.text[at:]
        if self.sentence.text.isupper():
            return said.upper()
        if not self.sentence.text[:1].isupper() or re.match("[a-z]+[A-Z]", said):  # "iPhones"
            return said
        return said[:1].upper() + said[1:]
