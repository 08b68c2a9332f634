"""One noun phrase, and whether it means a particular one or any."""

from __future__ import annotations

import re
from typing import NamedTuple

from outscope.core.choices import Choice
from outscope.core.determiners import Determiner, read_determiner
from outscope.core.items import Item, Span
from outscope.syntax.dictionary import lemma
from outscope.wording.question import Option, Wording
from outscope.wording.words import Word, Words, insert, need

__all__ = ["INDEFINITES", "Phrase", "attitude", "phrase_at", "phrase_of"]

INDEFINITES = ("a", "some", "numeral", "exactly", "at_least", "at_most", "more_than", "fewer_than")

_LIMITS = ("exactly", "at_least", "at_most", "more_than", "fewer_than")
_COLLECTIONS = frozenset(
    """list listing set collection inventory table index union combination group series sequence
    array""".split()  # noqa: SIM905
)
_SUM = re.compile(r"[$\u00a3\u20ac] ?\d|\d ?(?:%|per ?cent\b)")
_SETTLED = re.compile(
    r"(?i)\b(?:same|different|separate|unique|distinct|own|single|given|particular|certain"
    r"|specifi(?:c|ed))\b"
)
_UNCOUNTED = re.compile(r"(?i)\b(?:different|various|multiple|several|few|many|and|or)\b")


class Phrase(NamedTuple):
    """An item, with its words apart."""

    id: int
    span: Span
    head: Word
    determiner: Determiner
    nouns: str
    """Without the determiner."""
    said: str

    @property
    def noun(self) -> str:
        """`nouns`, in the singular."""
        before, space, last = self.nouns.rpartition(" ")
        if not self.head.is_plural or not last.lower().endswith(self.head.word):
            return self.nouns
        if re.fullmatch("[A-Z]{2,}s", last):
            return self.nouns[:-1]
        one = lemma(self.head.word, "NNS")
        stem = last[: len(last) - len(self.head.word)]
        written = last[len(stem) :]
        return (
            before
            + space
            + stem
            + "".join(
                old if old.lower() == new else new
                for old, new in zip(written.ljust(len(one)), one, strict=False)
            )
        )

    @property
    def is_settled(self) -> bool:
        """*The same key*, *a different key*."""
        return bool(_SETTLED.search(self.nouns))

    @property
    def is_subject(self) -> bool:
        return self.head.dep in ("nsubj", "nsubjpass")

    def collects(self, other: Phrase) -> bool:
        """*A list of all the files*."""
        members = (each for each in self.head.find("prep") if each.word == "of")
        return self.head.word in _COLLECTIONS and any(e in other.head.ancestors() for e in members)

    @property
    def is_counted(self) -> bool:
        return bool(self.head.find("nummod", "conj") or self.determiner.number)

    @property
    def is_measure(self) -> bool:
        """*At most 35 kW*, or *a load of 150 kg*: a quantity, and no thing to pick."""
        links = (each for each in self.head.find("prep") if each.word == "of")
        units = [unit for link in links for unit in link.find("pobj")]
        if any(
            unit.tag == "CD" or any(e.n < unit.n for e in unit.find("nummod")) for unit in units
        ):
            return not any(unit.find("det") for unit in units)
        return self.determiner.name in _LIMITS and self.determiner.number not in (None, 1)

    @property
    def is_quantity(self) -> bool:
        """*800 MB*, *up to $500* or *5% of the price*: one that several things could add up to."""
        is_counted = self.determiner.name in ("numeral", *_LIMITS) and self.determiner.number != 1
        is_counted &= bool(self.nouns)  # unlike a year
        return is_counted or self.is_measure or bool(_SUM.search(self.said))

    @property
    def is_cases(self) -> bool:
        """*In 2013 or 2016*."""
        heads = [self.head, *self.head.find("conj")]
        are_names = all(head.tag in ("CD", "NNP") for head in heads)
        return len(heads) > 1 and are_names and self.head.dep == "pobj"

    @property
    def one(self) -> str:
        """What to call one of a plural, after *each*."""
        if (
            self.head.find("conj")
            or self.head.word == "others"
            or not self.head.tag.startswith("NN")
        ):
            return "one"
        if self.head.is_plural and self.noun == self.nouns:
            return "one"
        return self.noun if self.is_plain else self.noun.rpartition(" ")[2]

    @property
    def is_plain(self) -> bool:
        """Whether `noun` can follow *each*, as *next 4 day* cannot."""
        counted = self.head.find("nummod") and not self.determiner.number
        return self.nouns.count(" ") < 3 and not counted and not _UNCOUNTED.search(self.nouns)


def phrase_of(words: Words, item: Item) -> Phrase:
    need(item.kind == "np")
    text, head = words.read(item.span), words.head_of(item)
    determiner = read_determiner(text)
    if determiner.partitive or not head.is_noun or head.tag == "CD":
        nouns = [word for word in words.within(item.span) if word.tag.startswith(("NN", "PRP"))]
        head = nouns[-1] if nouns else head
    return Phrase(item.id, item.span, head, determiner, text[determiner.length :].strip(), text)


def phrase_at(words: Words, choice: Choice) -> Phrase:
    items = [item for item in words.sentence.items if item.start <= choice.start < item.end]
    need(items)
    return phrase_of(words, items[0])


def attitude(words: Words, choice: Choice) -> Wording:
    phrase = phrase_at(words, choice)
    start, end = phrase.span
    whole = words.span(words.at(start), phrase.head.below(without=("conj", "cc"))[-1])
    noted = whole[1] if words.precedes(end, "of ") else end
    need(not phrase.is_settled and not words.precedes(noted, r"\(no particular|in particular"))
    need(not phrase.determiner.partitive)
    many, said = phrase.head.is_plural, words.quote(phrase.span)
    if re.fullmatch("some(?:one|body|thing)", words.read(phrase.span)):
        specific = insert(end, " in particular")
    else:
        need(phrase.determiner.name in ("bare", *INDEFINITES) and phrase.nouns)
        need(many or phrase.determiner.length)
        need(not words.precedes(start, r"any\b"))
        specific = insert(end - len(phrase.nouns), "particular ")
    verbs = [each for each in phrase.head.ancestors() if each.is_verb] or [phrase.head]
    verb = verbs[0].head if verbs[0].dep in ("xcomp", "ccomp") and verbs[0].head else verbs[0]
    ones = "ones" if many else "one"
    return Wording(
        "particular-or-any",
        ((verb.start, verb.end), phrase.span),
        f"Does {said} mean {'particular ones' if many else 'a particular one'}?",
        {
            "specific": Option(
                f"Yes, {'particular ones' if many else 'a particular one'}", [specific]
            ),
            "any": Option("No, any would do", [insert(noted, f" (no particular {ones})")]),
        },
        "specific",
    )
