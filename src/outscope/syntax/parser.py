"""Dependency parses as plain data, with offsets into the text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from outscope.core.items import Item, normal_word
from outscope.core.sentence import Sentence
from outscope.core.streams import batches
from outscope.core.tree import Arc, Tree
from outscope.syntax.dictionary import verb_tags
from outscope.syntax.model import fetch_parser, load_parser

__all__ = [
    "Parse",
    "Token",
    "Word",
    "fetch_parser",
    "load_parser",
    "parse",
    "parse_all",
    "parse_tokens",
    "tokenize",
]

BATCH = 128
_SUBJECTS = {"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"}


class Token(NamedTuple):
    """What the parser is shown for `text[start:end]`. With no width, it is a cue, dropped after."""

    start: int
    end: int
    shown: str


class Word(NamedTuple):
    """A word with spaCy's labels. `head` is a position in the parse; a root is its own head."""

    i: int
    start: int
    end: int
    text: str
    lemma: str
    pos: str
    tag: str
    dep: str
    head: int


@dataclass(frozen=True)
class Parse:
    """The words of one sentence. Each `word.text` is `text[word.start : word.end]`."""

    text: str
    words: tuple[Word, ...]

    @cached_property
    def _children(self) -> list[list[Word]]:
        children: list[list[Word]] = [[] for _ in self.words]
        for word in self.words:
            if word.head != word.i:
                children[word.head].append(word)
        return children

    @property
    def root(self) -> Word | None:
        """The head of the sentence; None if it has no words."""
        return next((word for word in self.words if word.head == word.i), None)

    @property
    def tree(self) -> Tree:
        return tuple(
            Arc(word.start, word.end, word.tag, word.dep, word.head) for word in self.words
        )

    def children(self, word: Word, *deps: str) -> list[Word]:
        """Its dependents from left to right: all, or those with one of the given labels."""
        return [child for child in self._children[word.i] if not deps or child.dep in deps]

    def ancestors(self, word: Word) -> list[Word]:
        """Its head, that word's head, and so on up to the root."""
        found = []
        while word.head != word.i:
            word = self.words[word.head]
            found.append(word)
        return found

    def subtree(self, word: Word) -> list[Word]:
        """The word and all below it, from left to right."""
        found = [word]
        for each in found:
            found.extend(self._children[each.i])
        return sorted(found)

    def within(self, item: Item) -> list[Word]:
        """The words that overlap an item."""
        return [word for word in self.words if word.start < item.end and item.start < word.end]

    def head(self, item: Item) -> Word:
        """The word of an item that is nearest the root; of several, the last."""
        return min(reversed(self.within(item)), key=lambda word: len(self.ancestors(word)))


def parse(sentence: str | Sentence) -> Parse:
    """Parse one sentence. No word crosses the edge of an item, if the sentence has items."""
    return next(parse_all([sentence]))


def parse_all(sentences: Iterable[str | Sentence]) -> Iterator[Parse]:
    """Parse a stream of sentences in batches, which is several times faster than one by one.

    The model reads many imperatives as noun phrases, so it is shown "Please" before them.
    """
    stream = (Sentence(each) if isinstance(each, str) else each for each in sentences)
    for batch in batches(stream, BATCH):
        tokens = [tokenize(sentence) for sentence in batch]
        parses = parse_tokens([(s.text, own) for s, own in zip(batch, tokens, strict=True)])
        again = [n for n, sentence in enumerate(batch) if _missed_command(sentence, parses[n])]
        cued = parse_tokens([(batch[n].text, _with_please(tokens[n])) for n in again])
        for n, better in zip(again, cued, strict=True):
            if better.words[0].pos == "VERB":
                parses[n] = better
        yield from parses


def tokenize(sentence: Sentence) -> list[Token]:
    """spaCy's tokens without white space, cut also at the edges of the items."""
    text = sentence.text
    edges = {edge for item in sentence.items for edge in item.span}
    tokens = []
    for token in load_parser().tokenizer(text):
        if not token.is_space:
            start, end = token.idx, token.idx + len(token)
            for cut in [*(edge for edge in range(start + 1, end) if edge in edges), end]:
                tokens.append(Token(start, cut, text[start:cut].replace("\u2019", "'")))
                start = cut
    return tokens


def parse_tokens(batch: Sequence[tuple[str, Sequence[Token]]]) -> list[Parse]:
    """Parse each text as one sentence, showing the parser the given tokens in place of its own."""
    if not batch:
        return []
    nlp = load_parser()
    from spacy.tokens import Doc

    docs = (
        Doc(
            nlp.vocab,
            words=[token.shown for token in tokens],
            sent_starts=[n == 0 for n in range(len(tokens))],
        )
        for _, tokens in batch
    )
    parses = []
    for (text, tokens), doc in zip(batch, nlp.pipe(docs, batch_size=BATCH), strict=True):
        labels = [(each.lemma_, each.pos_, each.tag_, each.dep_, each.head.i) for each in doc]
        parses.append(Parse(text, _words(text, tokens, labels)))
    return parses


def _words(
    text: str, tokens: Sequence[Token], labels: list[tuple[str, str, str, str, int]]
) -> tuple[Word, ...]:
    """The words without the cues, in one tree."""
    kept = [n for n, token in enumerate(tokens) if token.start < token.end]
    position = {old: new for new, old in enumerate(kept)}
    root = None
    words = []
    for old in kept:
        lemma, pos, tag, dep, head = labels[old]
        while head not in position and labels[head][4] != head:
            head = labels[head][4]
        if head == old or head not in position:
            root = old if root is None else root
            head, dep = root, "ROOT" if root == old else "dep"
        start, end, _ = tokens[old]
        words.append(
            Word(position[old], start, end, text[start:end], lemma, pos, tag, dep, position[head])
        )
    return tuple(words)


def _missed_command(sentence: Sentence, found: Parse) -> bool:
    """Whether it may open with a bare verb that the parser took for something else."""
    if found.root is None:
        return False
    first = found.words[0]
    if first.pos in ("VERB", "AUX") and first == found.root:
        return False
    if first.pos == "AUX" or "VB" not in verb_tags(normal_word(first.text)):
        return False
    if sentence.items:
        return sentence.items[0].start > first.start
    finite = found.root.tag in ("VBZ", "VBD") or found.children(found.root, "aux", "auxpass")
    return not ((finite or found.root.pos == "AUX") and found.children(found.root, *_SUBJECTS))


def _with_please(tokens: Sequence[Token]) -> list[Token]:
    first = tokens[0]
    cue = Token(first.start, first.start, "Please")
    return [cue, first._replace(shown=first.shown.lower()), *tokens[1:]]
