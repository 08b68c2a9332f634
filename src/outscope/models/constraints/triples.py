"""Triples of a noun, a relation and a noun: their normal form, and how they are put in words."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from outscope.core.errors import InputError, LimitError
from outscope.core.items import normal_word
from outscope.syntax.dictionary import inflect, lemma_of, verb_tags

__all__ = ["PREPOSITIONS", "Question", "Side", "Triple", "plural", "singular"]

Side = Literal[1, 2]

_PREPOSITIONS = (
    "aboard about above across after against along among around at before behind below beneath "
    "beside between by during for from in inside into near of off on onto outside over past per "
    "through throughout to toward towards under upon via with within"
)
PREPOSITIONS = frozenset(_PREPOSITIONS.split())

_MAX_CHARACTERS = 200
_ARTICLE = re.compile(r"^(?:an?|the) ")
_BE = ("be", "is", "are", "was", "were", "been")


def singular(noun: str) -> str:
    *front, last = noun.split()
    return " ".join([*front, "person" if last == "people" else lemma_of(last, "NOUN") or last])


def plural(noun: str) -> str:
    *front, last = noun.split()
    return " ".join([*front, "people" if last == "person" else inflect(last, "NNS")])


class Triple(NamedTuple):
    """Two singular nouns, and a relation that opens with a bare verb: *live in*, *be on*."""

    first: str
    relation: str
    second: str

    @classmethod
    def of(cls, first: str, relation: str, second: str) -> Triple:
        """From words as people write them: `Triple.of("Doctors", "lives_in", "a city")`."""
        parts = [normal_word(part).replace("_", " ").split() for part in (first, relation, second)]
        if not all(parts):
            raise InputError("a constraint needs a noun, a relation and a noun, and one is blank")
        if len(first + relation + second) > _MAX_CHARACTERS:
            raise LimitError(f"the nouns and relation may have {_MAX_CHARACTERS} characters in all")
        one, other = (singular(_ARTICLE.sub("", " ".join(words))) for words in parts[::2])
        return cls(one, _relation(parts[1]), other)

    def clause(self, subject: str, other: str, *, many: bool = False) -> str:
        """The relation between two phrases. With `many`, the subject is plural."""
        verb, *rest = self.relation.split()
        if verb == "be":
            verb = "are" if many else "is"
        elif not many:
            verb = inflect(verb, "VBZ")
        return " ".join([subject, verb, *rest, other])


def _relation(words: list[str]) -> str:
    verb, *rest = words
    if verb in _BE:
        return " ".join(["be", *rest])
    lemma, tags = lemma_of(verb, "VERB"), verb_tags(verb)
    participle = lemma and lemma != verb == inflect(lemma, "VBN")
    passive = participle and PREPOSITIONS.intersection(rest[:1])
    if verb in PREPOSITIONS or passive or (not lemma and (rest or lemma_of(verb, "ADJ"))):
        return " ".join(["be", *words])
    return " ".join([verb if "VB" in tags else lemma or verb, *rest])


class Question(NamedTuple):
    """Are there many of the noun on `side` for one of the other? Side 1 asks for m1."""

    triple: Triple
    side: Side
    context: str = ""
    """The sentence that raised the question."""

    @property
    def counted(self) -> str:
        return self.triple.first if self.side == 1 else self.triple.second

    @property
    def held(self) -> str:
        """The noun of which there is one."""
        return self.triple.second if self.side == 1 else self.triple.first

    def wording(self, held: str, counted: str, *, many: bool) -> str:
        """A clause with these phrases for the two nouns; `many` says that `counted` is plural."""
        if self.side == 1:
            return self.triple.clause(counted, held, many=many)
        return self.triple.clause(held, counted)
