"""Items as a paraphrase needs them: how each takes scope, and what to call it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from outscope.core.determiners import read_determiner
from outscope.core.items import Item
from outscope.readings.formula import Quantifier
from outscope.readings.unscoped import UnscopedForm
from outscope.syntax.dictionary import inflect
from outscope.syntax.nodes import Node
from outscope.syntax.phrases import NounPhrase, without_mnemonic

__all__ = ["CHOSEN", "RANGING", "Bearer", "Order", "bearers"]

Sort = Literal["every", "several", "one", "the", "no", "not", "modal", "adverb", "fixed"]

RANGING = ("every", "several", "adverb")
"""Sorts that have cases to go through."""
CHOSEN = ("one", "several", "the")
"""Sorts that can be picked once, or anew for each case."""

_WHOLE_WORDS = {"n't": "not", "ca": "can", "sha": "shall"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_OBJECTS = {"they": "them", "them": "them", "we": "us", "us": "us", "you": "you"}
_NO_SINGULAR = ("data", "media", "proceeds", "premises", "goods", "earnings", "contents", "thanks")
_MASSES = re.compile(
    r"(?i)advice|data|equipment|evidence|information|material|money|output|property|waste|work"
    r"|\w*(?:ware|ness)"
)
_SAME_PLURAL = ("series", "species", "sheep", "fish", "aircraft")
_WORDS = r"[^\W\d_][\w ,/-]*"
_NO_NOUN = re.compile(
    r"(?i)\b(?:such|only|same|single|different|separate|own|other|particular|certain|given"
    r"|specifi(?:c|ed)|first|last|next|following|more|most|sole|ones?)(?![\w-])|^\d+ "
)
"""Words that cannot follow *the same*, *a particular* or *each*, or that are no noun."""


@dataclass(frozen=True, eq=False)
class Bearer:
    item: Item
    node: Node
    sort: Sort
    quantifier: Quantifier | None = None
    negated: bool = False
    opens: bool = False
    """Whether it opens the sentence, so that its capital says nothing."""
    turn: int = 0
    """Its place, from 1, among items with the same words; 0 if there is no other."""
    others: Sequence[str] = ()
    """The words of the sentence's other items, in lower case."""

    @property
    def phrase(self) -> NounPhrase:
        assert self.node.phrase is not None
        return self.node.phrase

    @property
    def plural(self) -> bool:
        """As it is written: *any keys* is, though its quantifier takes them singly."""
        phrase = self.node.phrase
        if phrase is None or phrase.plural or phrase.determiner.partitive:
            return phrase is not None and phrase.plural
        written = phrase.head.lower()
        return written.endswith("s") and self.head != "one" and self.head.lower() != written

    @property
    def is_many(self) -> bool:
        return self.plural and self.phrase.determiner.number != 1

    @property
    def words(self) -> str:
        """Its text as it would stand within a sentence."""
        text = " ".join(map(without_mnemonic, self.item.text.split(" ")))
        first, _, rest = text.partition(" ")
        if text == "I" or (len(first) > 1 and not first[1:].islower()):
            return text
        if phrase := self.node.phrase:
            is_term = not self.opens or rest[:1].isupper() or phrase.kind == "name"
            if is_term and not phrase.determiner.length and not phrase.pronoun:
                return text
        return text[0].lower() + text[1:]

    @property
    def quoted(self) -> str:
        """Its words in quotation marks, with its place among items that have the same words."""
        words = _WHOLE_WORDS.get(self.node.word, self.words)
        if not re.fullmatch('"[^"]*"|\u201c[^\u201c]*\u201d', words):
            words = '"' + re.sub('["\u201c\u201d]', "'", words) + '"'
        return (
            f"the {_ORDINALS[self.turn - 1]} {words}" if 0 < self.turn <= len(_ORDINALS) else words
        )

    @property
    def is_plain(self) -> bool:
        """Whether *the same* or *a particular* can stand before its nouns."""
        phrase = self.node.phrase
        if phrase is None or phrase.kind != "common" or not phrase.head or not phrase.nominals:
            return False
        if phrase.determiner.partitive or phrase.determiner.only or self.node.find("poss"):
            return False
        rest = self.item.text[phrase.determiner.length :].strip()
        if phrase.has_unit and re.search(r"\d", rest):  # "an extra 30 days"
            return False
        return rest.lower() == self.nouns.lower() and not _NO_NOUN.search(rest)

    @property
    def is_nameable(self) -> bool:
        """Whether `nouns` alone calls it to mind, and nothing else."""
        if self.node.phrase and self.phrase.determiner.noun and not self.phrase.head:
            return self.phrase.determiner.name == "a"
        if not self.is_plain or self.phrase.is_measure or not re.fullmatch(_WORDS, self.nouns):
            return False
        return not any(f" {self.nouns.lower()} " in f" {each} " for each in self.others)

    @property
    def is_countable(self) -> bool:
        """Whether its words show that it is no mass noun."""
        counts = re.match(r"(?:(?:such )?an?|one|each|every|per|either|another) ", self.node.word)
        return self.plural or bool(counts) or self.phrase.determiner.number is not None

    @property
    def is_asked(self) -> bool:
        return self.node.determiner in ("wh", "how_many")

    @property
    def is_period(self) -> bool:
        """*every five minutes*."""
        phrase = self.node.phrase
        counted = phrase is not None and phrase.has_unit and phrase.determiner.total is not None
        return counted and self.node.word.startswith("every ")

    @property
    def nouns(self) -> str:
        """Its words without the determiner: *red cars*."""
        phrase = self.phrase
        rest = self.words[phrase.determiner.length :].strip()
        if not phrase.head:
            noun = phrase.nominals[0].noun if phrase.nominals else "one"
            return inflect(noun, "NNS") if phrase.plural else noun
        rest = re.sub(r"^(\w+) \w+ ", r"\1 ", rest) if _counts_within(phrase, rest) else rest
        return re.sub(r"^(?:(?:single|same|different|separate|own|another) )+", "", rest)

    @property
    def noun(self) -> str:
        """The same in the singular: *red car*."""
        phrase = self.phrase
        if not phrase.head:
            return phrase.nominals[0].noun if phrase.nominals else "one"
        if len(phrase.nominals) > 1:
            return " or ".join(each.noun.replace("_", " ") for each in phrase.nominals)
        if not self.plural and not phrase.determiner.partitive:
            return self.nouns
        return re.sub(
            rf"(?i){re.escape(phrase.head)}(?!.*{re.escape(phrase.head)})",
            lambda _: self.head,
            self.nouns,
        )

    @property
    def head(self) -> str:
        """The head noun alone, in the singular."""
        nominals = self.phrase.nominals
        if not nominals or nominals[-1].opaque:
            return "one"
        head = nominals[-1].noun.rpartition("_")[2] or nominals[-1].noun
        written = self.phrase.head
        capital = written[1:2].isupper() or (written[:1].isupper() and written in self.words)
        if capital and not written.lower().startswith(head):  # "Parties"
            return head.upper() if written.isupper() else head.capitalize()
        return written[: len(head)] if capital else head

    @property
    def is_group(self) -> bool:
        """Whether it is several counted things that act, or are acted on, only together."""
        together = self.quantifier is not None and self.quantifier.collective
        loose = ("bare", "the", "not_numeral")
        return together and self.plural and self.phrase.determiner.name not in loose

    def each(self, word: str) -> str:
        """*every gate*, *each map or chart*, *each of us*, *each of the data*."""
        phrase, last = self.phrase, self.node.word.split()[-1]
        if last in _OBJECTS:
            return f"each of {_OBJECTS[last]}"
        if phrase.determiner.noun and not phrase.head:
            return f"{word} {phrase.determiner.noun}"
        if self.node.word.startswith("every ") and phrase.determiner.total:
            return f"{word} group of {self.words.removeprefix('every ')}"
        is_pointed = self.node.word.startswith(("these ", "those "))
        if self.has_singular and not is_pointed:
            return f"{word} {self._one}"
        if not phrase.head and not phrase.nominals:
            whole = last in ("it", "this", "that")
            return f"each part of {last}" if whole else "each of them"
        rest = re.sub("^(?:(?:any and )?all|both|any|each|every|per|an?) (?:of )?", "", self.words)
        if self.is_mass:
            return f"{word} part of {'the ' * (read_determiner(rest).name == 'bare')}{rest}"
        is_list = bool(phrase.nominals[1:]) and self.node.word.startswith("all ")
        if not self.plural and not phrase.determiner.partitive and not is_list:
            return f"{word} {rest}"
        is_bare = read_determiner(rest).name == "bare" and not phrase.determiner.partitive
        return f"each of {'the ' * is_bare}{rest}"

    @property
    def _one(self) -> str:
        """What to call one of its cases, without the words that cannot follow *each*."""
        nominals = self.phrase.nominals
        if nominals[1:]:
            *rest, last = dict.fromkeys(each.head for each in nominals)
            return f"{', '.join(rest)} or {last}" if rest else last
        noun = re.sub(r"^(?:such|different|various|multiple|.*\ball) (?:or |and )?", "", self.noun)
        is_brief = noun.count(" ") < 4 and re.fullmatch(_WORDS, noun) and not _NO_NOUN.search(noun)
        is_cut = self.phrase.determiner.total and " " in noun  # "the 4 cylinder cars"
        return noun if is_brief and not is_cut else self.head

    @property
    def has_singular(self) -> bool:
        """Whether its nouns can follow *each*."""
        phrase = self.phrase
        heads = [each.head for each in phrase.nominals]
        if not 0 < len(heads) <= 3 or not all(map(str.isalpha, [phrase.head, *heads])):
            return False
        if any(each.opaque for each in phrase.nominals) or _NO_NOUN.search(phrase.head):
            return False
        if self.plural or phrase.determiner.partitive:
            is_regular = self.head.lower() != phrase.head.lower() or self.head in _SAME_PLURAL
            return is_regular and phrase.head.lower() not in _NO_SINGULAR
        return self.is_countable or (
            self.node.word.startswith(("any ", "the ")) and not self.is_mass
        )

    @property
    def is_mass(self) -> bool:
        """Whether it has no members to name: *all output*, *any advice*, *all the silver*."""
        if not self.node.phrase or self.is_countable or not self.phrase.head:
            return False
        if self.phrase.nominals[1:]:
            return False
        return self.node.word.startswith("all ") or bool(_MASSES.fullmatch(self.phrase.head))

    @property
    def is_explicit(self) -> bool:
        """Whether its own words, or a mark, make it a quantifier or an operator."""
        if self.node.phrase is None:
            return True
        marked = bool({"UNIV", "DIST"} & set(self.item.marks))
        return marked or self.phrase.determiner.name not in ("bare", "the")


Order = tuple[Bearer, Bearer]


def _counts_within(phrase: NounPhrase, nouns: str) -> bool:
    """*first ten lines*."""
    second = " ".join(nouns.split()[1:2])
    return bool(phrase.determiner.total) and read_determiner(second).name == "numeral"


def bearers(form: UnscopedForm) -> dict[int, Bearer]:
    binders = {binder.node: binder for binder in reversed(form.binders)}
    nodes = sorted((each for each in form.tree.walk() if each.item), key=lambda each: each.start)
    found = {}
    for node in nodes:
        item = node.item
        assert item is not None
        twins = [each for each in nodes if each.word == node.word]
        bearer = partial(
            Bearer,
            item,
            node,
            opens=not any(map(str.isalpha, form.sentence.text[: item.start])),
            turn=twins.index(node) + 1 if twins[1:] else 0,
            others=[each.word for each in nodes if each is not node],
        )
        if (binder := binders.get(node)) and _is_common(node) and binder.quantifier.variable:
            found[item.id] = bearer(_sort(binder.quantifier), binder.quantifier, binder.negated)
        elif item.kind == "np":
            found[item.id] = bearer("fixed")
        else:
            found[item.id] = bearer("not" if item.kind == "negation" else item.kind)
    return found


def _is_common(node: Node) -> bool:
    return node.phrase is not None and node.phrase.kind == "common"


def _sort(quantifier: Quantifier) -> Sort:
    name = quantifier.determiner
    if name == "no":
        return "no"
    if name in ("every", "the"):
        ranges = (name == "every" or quantifier.plural) and not quantifier.collective
        return "every" if ranges else "the"
    if name in ("all_but", "only", "almost_all", "almost_every", "nearly_all", "nearly_every"):
        return "several"
    single = not quantifier.plural or quantifier.number == 1 or quantifier.collective
    return "one" if single else "several"
