"""Changing words: synonyms, switched quantifiers, and the random operations of Wei and Zou."""

from __future__ import annotations

import random
import re
from dataclasses import replace
from itertools import pairwise

from outscope.core.determiners import read_determiner
from outscope.core.items import Item, normal_word
from outscope.core.quantifiers import force, operator_pair
from outscope.core.sentence import Sentence
from outscope.syntax.dictionary import inflect, lemma_of, verb_tags
from outscope.syntax.parser import Word, load_parser
from outscope.workbench.articles import article
from outscope.workbench.augmentation.phrases import is_time_or_measure
from outscope.workbench.augmentation.rewriting import Draft, Piece, require
from outscope.workbench.augmentation.wordnet import WordNet

__all__ = [
    "delete_word",
    "insert_word",
    "replace_synonyms",
    "swap_words",
    "switch_quantifiers",
]

_SHARE = 0.2  # of the words, at most
_SIMILAR = 0.5  # the cosine of two words' vectors, below which WordNet's pair is not trusted
_TAGS = frozenset(str.split("NN NNS VB VBP VBZ VBD VBN JJ"))
# Words that count or that decide scope, though they are tagged as nouns or adjectives.
_SCOPAL = frozenset(
    str.split(
        "many much few several most more less least single same different separate distinct own "
        "other certain particular specific given respective whole entire total only sole "
        "individual various multiple numerous number lot couple half pair majority dozen rest "
        "kind sort type common unique identical first last next previous following remaining "
        "additional extra someone somebody something"
    )
)
_SINGULAR = re.compile(r"(?:.* )?(?:an?|every|each|one)")


def replace_synonyms(draft: Draft, rng: random.Random, wordnet: WordNet) -> Sentence:
    options = {word.i: found for word in draft.words if (found := _synonyms(draft, word, wordnet))}
    require(options)
    count = min(len(options), max(1, int(_SHARE * len(draft.words))))
    pieces = list(draft.pieces)
    for i in rng.sample(list(options), count):
        pieces[i] = pieces[i]._replace(text=rng.choice(options[i]))
    return draft.rebuilt(_with_articles(draft, pieces))


def _synonyms(draft: Draft, word: Word, wordnet: WordNet) -> list[str]:
    """Inflected as the word is. None for a word that recurs or is part of a set phrase."""
    if word.tag not in _TAGS or word.pos not in ("NOUN", "VERB", "ADJ") or word.dep == "compound":
        return []
    lemma, near = word.lemma, draft.words[max(0, word.i - 1) : word.i + 2]
    spaced = draft.pieces[word.i].space and not any(other.text in "-/_='\"`" for other in near)
    if not (spaced and word.text.isalpha() and word.text.islower()) or lemma in _SCOPAL:
        return []
    if is_time_or_measure(word) or sum(other.lemma == lemma for other in draft.words) > 1:
        return []
    if not _stands_alone(draft, word) or not (found := wordnet.synonyms(lemma, word.pos)):
        return []
    if any(f"{a.lemma} {b.lemma}".lower() in wordnet for a, b in pairwise(near)):
        return []
    vocab, lemmas = load_parser().vocab, {other.lemma for other in draft.words}
    return [
        other if word.tag in ("NN", "JJ", "VB", "VBP") else inflect(other, word.tag)
        for other in found
        if other not in _SCOPAL | lemmas
        and lemma_of(other, word.pos) == other
        and (word.pos != "NOUN" or _is_count_noun(other))
        and vocab[lemma].has_vector
        and vocab[other].has_vector
        and vocab[lemma].similarity(vocab[other]) >= _SIMILAR
    ]


def _is_count_noun(lemma: str) -> bool:
    """lemminflect lists a noun that can be a mass noun among its own plurals."""
    import lemminflect

    return lemma not in lemminflect.getAllInflections(lemma, "NOUN").get("NNS", (lemma,))


def _stands_alone(draft: Draft, word: Word) -> bool:
    """Whether no neighbour was chosen by this very word, as a preposition or a compound is."""
    deps = {child.dep for child in draft.parse.children(word)}
    if word.pos == "VERB":
        plain = "dobj" in deps and deps.isdisjoint({"prt", "dative", "xcomp", "ccomp", "oprd"})
        return plain and word.tag in verb_tags(word.text)
    if word.pos == "ADJ":
        return word.dep == "amod" and not deps
    return deps.isdisjoint({"compound", "acl"}) and (word.tag == "NNS" or "det" in deps)


def _with_articles(draft: Draft, pieces: list[Piece]) -> list[Piece]:
    """*a* or *an* put right wherever it has a new neighbour."""
    old = {(a.text, b.text) for a, b in pairwise(draft.pieces)}
    fixed = list(pieces)
    for i, (piece, following) in enumerate(pairwise(pieces)):
        is_article = piece.text in ("a", "an") or (i == 0 and piece.text in ("A", "An"))
        if is_article and (piece.text, following.text) not in old:
            fixed[i] = piece._replace(text=piece.text[0] + article(following.text)[1:])
    return fixed


def switch_quantifiers(draft: Draft) -> Sentence:
    """Exchange the two quantifiers, if both take the same number, so that all still agrees."""
    pair = operator_pair(draft.sentence)
    require(pair and all(map(force, pair)))
    assert pair is not None
    first, second = (_determiner(draft, item) for item in pair)
    texts = draft.text(first), draft.text(second)
    require(len({"a" if text == "an" else text for text in texts}) == 2)
    require(len({bool(_SINGULAR.fullmatch(text)) for text in texts}) == 1)

    def moved(source: range, place: range) -> list[Piece]:
        here = draft.pieces[place.start]
        opening, *others = (piece._replace(item=here.item) for piece in draft.take(source))
        return [opening._replace(space=here.space), *others]

    pieces = [
        *draft.pieces[: first.start],
        *moved(second, first),
        *draft.pieces[first.stop : second.start],
        *moved(first, second),
        *draft.pieces[second.stop :],
    ]
    new = draft.rebuilt(_with_articles(draft, pieces))
    return Sentence(new.text, tuple(replace(item, marks=()) for item in new.items))


def _determiner(draft: Draft, item: Item) -> range:
    found, words = read_determiner(item.text), draft.parse.within(item)
    own = [word.i for word in words if word.end <= item.start + found.length]
    require(own and len(own) < len(words) and not found.partitive and found.total is None)
    require(normal_word(words[0].text) != "per" and found.name not in ("the", "bare"))
    places = range(own[0], own[-1] + 1)
    require(words[-1].tag == ("NN" if _SINGULAR.fullmatch(draft.text(places)) else "NNS"))
    return places


def delete_word(draft: Draft, rng: random.Random) -> Sentence:
    (i,) = _content_words(draft, rng, 1)
    return _plain(draft, [*draft.pieces[:i], *draft.pieces[i + 1 :]])


def swap_words(draft: Draft, rng: random.Random) -> Sentence:
    i, j = _content_words(draft, rng, 2)
    pieces = list(draft.pieces)
    pieces[i], pieces[j] = pieces[j], pieces[i]
    return _plain(draft, pieces)


def insert_word(draft: Draft, rng: random.Random, wordnet: WordNet) -> Sentence:
    """Put a synonym of one word at a random place."""
    options = [new for word in draft.words for new in _synonyms(draft, word, wordnet)]
    require(options)
    (i,) = _content_words(draft, rng, 1)
    return _plain(draft, [*draft.pieces[:i], Piece(rng.choice(options)), *draft.pieces[i:]])


def _content_words(draft: Draft, rng: random.Random, count: int) -> list[int]:
    """Positions of whole words that are no quantifier or operator."""
    places = [
        word.i
        for word in draft.words
        if word.pos in ("NOUN", "VERB", "ADJ")
        and word.text.isalpha()
        and word.lemma not in _SCOPAL
        and draft.pieces[word.i].space
    ]
    require(len(places) >= 2)
    return rng.sample(places, count)


def _plain(draft: Draft, pieces: list[Piece]) -> Sentence:
    """Without items, which a random change may have broken."""
    return Sentence("".join(p.space + p.text for p in _with_articles(draft, pieces)).strip())
