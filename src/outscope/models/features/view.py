"""A sentence with its parse, and what several feature groups ask of the two."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from threading import Lock

from outscope.core.determiners import read_determiner
from outscope.core.items import Item, Span, normal_word
from outscope.core.quantifiers import first_word, force, operator_pair
from outscope.core.sentence import Sentence
from outscope.syntax.graph import dependency_graph
from outscope.syntax.parser import Parse, Word, parse_all
from outscope.syntax.phrases import NounPhrase, read_phrase

__all__ = [
    "View",
    "forget_parses",
    "is_clause",
    "is_quantifier",
    "is_verb",
    "quantifier_pair",
    "views",
]

_CLAUSES = ("relcl", "acl", "advcl", "ccomp", "csubj", "pcomp", "parataxis", "conj", "ROOT")
_FUNCTIONS = {
    "nsubj": "subject",
    "nsubjpass": "passive subject",
    "dobj": "object",
    "dative": "indirect object",
    "attr": "predicate",
    "poss": "possessor",
    "npadvmod": "adjunct",
}
_CLASSES = {
    "every": "universal",
    "no": "negative",
    "a": "indefinite",
    "some": "indefinite",
    "wh": "indefinite",
    "the": "definite",
    "bare": "bare",
}

# Folds, ablations and self-training go over the same sentences many times.
_KEPT = 40_000
_parses: dict[tuple[str, tuple[Span, ...]], Parse] = {}
_lock = Lock()


def views(sentences: Sequence[Sentence]) -> list[View]:
    """Parse, in batches, those sentences that were not parsed lately."""
    keys = [(each.text, tuple(item.span for item in each.items)) for each in sentences]
    with _lock:
        new = {key: each for key, each in zip(keys, sentences, strict=True) if key not in _parses}
        _parses.update(zip(new, parse_all(new.values()), strict=True))
        found = [View(each, _parses[key]) for key, each in zip(keys, sentences, strict=True)]
        for key in list(islice(_parses, max(0, len(_parses) - _KEPT))):
            del _parses[key]
    return found


def forget_parses() -> None:
    """Empty the store of recent parses, as a fair timing needs."""
    with _lock:
        _parses.clear()


def is_quantifier(item: Item) -> bool:
    """Whether it has a `force`, or another quantifying determiner such as *most* or *few*."""
    return bool(force(item)) or read_determiner(item.text).name not in ("the", "bare")


def quantifier_pair(sentence: Sentence) -> tuple[Item, Item] | None:
    """The `operator_pair`, or else the only two items of which `is_quantifier` holds."""
    found = list(filter(is_quantifier, sentence.items))
    return operator_pair(sentence) or ((found[0], found[1]) if len(found) == 2 else None)


class View:
    """Each list here has one entry an item, at `item.id - 1`."""

    def __init__(self, sentence: Sentence, parse: Parse) -> None:
        self.sentence, self.parse = sentence, parse

    @cached_property
    def words(self) -> list[list[Word]]:
        return [self.parse.within(item) for item in self.sentence.items]

    @cached_property
    def phrases(self) -> list[NounPhrase]:
        tree = self.parse.tree
        return [read_phrase(self.parse.text, *item.span, tree) for item in self.sentence.items]

    @cached_property
    def chains(self) -> list[list[Word]]:
        """An item's syntactic head, then that word's ancestors."""
        heads = map(self.parse.head, self.sentence.items)
        return [[head, *self.parse.ancestors(head)] for head in heads]

    @cached_property
    def targets(self) -> list[set[int]]:
        """The nodes of the dependency graph that an item immediately dominates."""
        edges = dependency_graph(self.sentence, self.parse)
        return [{b for a, b in edges if a == item.id} for item in self.sentence.items]

    @cached_property
    def reached(self) -> list[set[int]]:
        """The nodes that an item dominates."""
        reached = [set(own) for own in self.targets]
        for middle, beyond in enumerate(reached, 1):
            for own in reached:
                if middle in own:
                    own |= beyond
        return reached

    def quantifier(self, item: Item) -> str:
        """The words that quantify: *each*, *at least N*, *the*, *must*; else the kind of phrase."""
        if item.kind != "np":
            return normal_word(item.text)
        phrase = self.phrases[item.id - 1]
        name, number = phrase.determiner.name, phrase.determiner.number
        if number is not None:
            return f"{name} {'one' if number == 1 else 'N'}"
        if name in ("every", "no", "a", "some"):
            return "a" if first_word(item) == "an" else first_word(item)
        return (
            "own" if phrase.determiner.owner else name if phrase.kind == "common" else phrase.kind
        )

    def quantifier_class(self, item: Item) -> str:
        """Universal, negative, indefinite, counted, definite or bare; or an operator's kind."""
        if item.kind != "np":
            return "negative" if item.kind == "negation" else item.kind
        phrase = self.phrases[item.id - 1]
        if phrase.kind != "common":
            return "definite"
        if phrase.determiner.number == 1:
            return "indefinite"
        return _CLASSES.get(phrase.determiner.name, "counted")

    def function(self, item: Item) -> str:
        """The grammatical function, which a conjunct shares with the first conjunct."""
        if item.kind != "np":
            return "operator"
        chain = self.chains[item.id - 1]
        word = next(word for word in chain if word.dep not in ("conj", "appos"))
        if word.dep != "pobj":
            return _FUNCTIONS.get(word.dep, "other")
        preposition = self.parse.words[word.head]
        if preposition.dep == "agent":
            return "agent"
        return "oblique" if is_verb(self.parse.words[preposition.head]) else "modifier"

    def preposition(self, item: Item) -> str:
        """The preposition whose object the item is, or nothing."""
        head = self.chains[item.id - 1][0]
        return normal_word(self.parse.words[head.head].text) if head.dep == "pobj" else ""

    def clause(self, item: Item) -> Word:
        """The verb of the smallest clause that holds the item."""
        chain = self.chains[item.id - 1]
        return next((word for word in chain if is_clause(word)), chain[-1])

    def route(self, a: Item, b: Item) -> tuple[list[Word], Word, list[Word]]:
        """The words from a up to the lowest word over both, that word, and those from b up."""
        one, other = self.chains[a.id - 1], self.chains[b.id - 1]
        top = next(word for word in one if word in other)
        return one[: one.index(top)], top, other[: other.index(top)]


def is_verb(word: Word) -> bool:
    return word.pos in ("VERB", "AUX")


def is_clause(word: Word) -> bool:
    return word.dep in _CLAUSES and is_verb(word)
