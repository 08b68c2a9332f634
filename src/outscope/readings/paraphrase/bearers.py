"""Items as a paraphrase needs them: how each takes scope, and what to call it."""

from __future__ import annotations

import re
from dataclasses import dataclass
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


@dataclass(frozen=True, eq=False)
class Bearer:
    item: Item
    node: Node
    sort: Sort
    quantifier: Quantifier | None = None
    negated: bool = False

    @property
    def phrase(self) -> NounPhrase:
        assert self.node.phrase is not None
        return self.node.phrase

    @property
    def plural(self) -> bool:
        return self.node.phrase is not None and self.phrase.plural

    @property
    def words(self) -> str:
        """Its text as it would stand within a sentence."""
        text = " ".join(map(without_mnemonic, self.item.text.split(" ")))
        keep = self.node.phrase is not None and self.phrase.kind == "name"
        return text if keep or text == "I" or text[1:2].isupper() else text[0].lower() + text[1:]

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
        if not phrase.plural and not phrase.determiner.partitive:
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
        return written[: len(head)] if capital and written.lower().startswith(head) else head

    @property
    def is_group(self) -> bool:
        """Whether it is several things that act, or are acted on, only together."""
        together = self.quantifier is not None and self.quantifier.collective
        return (
            together
            and self.plural
            and self.phrase.determiner.name not in ("bare", "the", "not_numeral")
        )

    def each(self, word: str) -> str:
        """*every gate*, *each of us*."""
        phrase = self.phrase
        if phrase.pronoun or (not phrase.nominals and not phrase.head):
            last = self.words.split()[-1] if phrase.determiner.partitive else "them"
            return f"each of {last if phrase.determiner.name == 'every' else 'those'}"
        if phrase.has_unit and phrase.determiner.total and self.node.word.startswith("every "):
            return self.words
        return f"{word} {self.noun}"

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
    found = {}
    for node in form.tree.walk():
        if item := node.item:
            if (binder := binders.get(node)) and _is_common(node) and binder.quantifier.variable:
                sort = _sort(binder.quantifier)
                found[item.id] = Bearer(item, node, sort, binder.quantifier, binder.negated)
            elif item.kind == "np":
                found[item.id] = Bearer(item, node, "fixed")
            else:
                found[item.id] = Bearer(item, node, "not" if item.kind == "negation" else item.kind)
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
