"""Parse labelled sentences with spaCy's `en_core_web_trf`, for `outscope train --trees`.

    python scripts/teacher_trees.py corpus/train --parser en_core_web_trf -o build/trees.jsonl

The items tell where that parser errs in a regular way, and it is then shown plainer words: a name
for quoted code, "Please" before a command, and a clear verb or noun for one that it mistook.
Sentences that the output already holds are not parsed again.
"""

from __future__ import annotations

import argparse
import json
import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import lemminflect
import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc

from outscope import formats
from outscope.core.items import Item, Span, normal_word
from outscope.core.sentence import Sentence
from outscope.core.streams import batches
from outscope.core.tree import Arc, Tree

_NAME = re.compile(
    r"`+[^`]+`+(?!`)|\"[^\"]+\"|\u201c[^\u201d]+\u201d|(?<!\w)['\u2018][^'\u2019]+['\u2019](?!\w)"
    r"|(?<!\S)(?:[/~.$*]\S*[A-Za-z]|\S*(?:[_*\\=]|\w\.[a-z]{2}|/\S*/))\S*(?<![,;:)])"
)
_VERBS = {"VBZ": ("removes", "exists"), "VB": ("remove", "exist"), "VBG": ("removing", "existing")}
"""A stand-in with an object, and one without."""
_FINITE = ("VB", "VBP", "VBZ")


class Token(NamedTuple):
    """What the parser is shown for `text[start:end]`. With no width, it is a cue, dropped after."""

    start: int
    end: int
    shown: str
    is_name: bool = False


def tokens_of(sentence: Sentence, nlp: Language) -> list[Token]:
    """spaCy's tokens, cut at the edges of items, with each quoted string or path as one."""
    text = sentence.text
    names = {match.span() for item in sentence.items for match in _NAME.finditer(text, *item.span)}
    spans = [(word.idx, word.idx + len(word)) for word in nlp.tokenizer(text)]
    spans += [*names, *(item.span for item in sentence.items)]
    edges = {edge for span in spans for edge in span}
    edges = {edge for edge in edges if not any(start < edge < end for start, end in names)}
    return [
        Token(start, end, "Foo", True)
        if (start, end) in names
        else Token(start, end, text[start:end].replace("\u2019", "'"))
        for start, end in pairwise(sorted(edges))
        if not text[start:end].isspace()
    ]


def parse(batch: Sequence[Sequence[Token]], nlp: Language) -> list[Tree]:
    docs = (
        Doc(
            nlp.vocab,
            words=[token.shown for token in tokens],
            spaces=[_spaced(token, after) for token, after in pairwise(tokens)] + [False],
            sent_starts=[n == 0 for n in range(len(tokens))],
        )
        for tokens in batch
    )
    with torch.autocast("cpu", torch.bfloat16):
        return list(map(_tree, batch, nlp.pipe(docs, batch_size=32)))


def _spaced(token: Token, after: Token) -> bool:
    return after.start > token.end or token.start == token.end


def _tree(tokens: Sequence[Token], doc: Doc) -> Tree:
    """The words without the cues, under one root."""
    kept = [n for n, token in enumerate(tokens) if token.start < token.end]
    position = {old: new for new, old in enumerate(kept)}
    heads = {n: next((up.i for up in doc[n].ancestors if up.i in position), None) for n in kept}
    root = next(n for n in kept if heads[n] is None)
    return tuple(
        Arc(
            tokens[n].start,
            tokens[n].end,
            "NNP" if tokens[n].is_name else doc[n].tag_,
            "ROOT" if n == root else "dep" if heads[n] is None else doc[n].dep_,
            position[root if heads[n] is None else heads[n]],
        )
        for n in kept
    )


def _verb_tag(word: str) -> str | None:
    forms = {
        tag
        for lemma in lemminflect.getAllLemmas(word, "VERB").get("VERB", ())
        for tag, spellings in lemminflect.getAllInflections(lemma, "VERB").items()
        if word in spellings
    }
    return next((tag for tag in _VERBS if tag in forms), None)


def _item_at(sentence: Sentence, span: Span) -> Item | None:
    return next((i for i in sentence.items if i.start <= span[0] and span[1] <= i.end), None)


def plainer(sentence: Sentence, tokens: list[Token], tree: Tree) -> list[Token]:
    """Nouns lie in items, so a noun outside them is mostly a verb, and an item has a noun."""
    shown = []
    items = [_item_at(sentence, (arc.start, arc.end)) for arc in tree]
    for n, (token, arc, item) in enumerate(zip(tokens, tree, items, strict=True)):
        word, before = normal_word(token.shown), tree[n - 1].tag if n else ""
        takes_object = n + 1 < len(tree) and getattr(items[n + 1], "kind", "") == "np"
        opens = n == 0 or (n == 1 and before == "RB")
        if item and item.kind == "np" and arc.end == item.end and arc.tag in _FINITE:
            token = token._replace(shown="items" if word.endswith("s") else "item")
        elif not item and word.isalpha() and before not in ("IN", "DT", "HYPH", "PRP$", "CD"):
            mistaken = arc.tag.startswith("NN") or (opens and takes_object and arc.tag == "JJ")
            near = opens or takes_object or items[n - 1] or before in ("WP", "WDT", "CC")
            tag = _verb_tag(word) or ("VB" if opens and takes_object and mistaken else None)
            heading = sentence.text[arc.end : arc.end + 1] in (":", "-")
            if tag and mistaken and (near or before.startswith(("VB", "RB"))) and not heading:
                token = token._replace(shown=_VERBS[tag][not takes_object and not opens])
                if n == 0 and tag == "VB":
                    shown.append(Token(token.start, token.start, "Please"))
        shown.append(token)
    return shown


def trees(sentences: Sequence[Sentence], nlp: Language) -> list[Tree]:
    tokens = [tokens_of(sentence, nlp) for sentence in sentences]
    found = parse(tokens, nlp)
    again = dict(enumerate(map(plainer, sentences, tokens, found)))
    again = {n: shown for n, shown in again.items() if shown != tokens[n]}
    for n, tree in zip(again, parse(list(again.values()), nlp), strict=True):
        found[n] = tree
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("--parser", default="en_core_web_trf", help="its name or folder")
    parser.add_argument("--longest", type=int, default=10**6, help="in characters; skips the rest")
    parser.add_argument("--output", "-o", type=Path, required=True)
    options = parser.parse_args()
    options.output.parent.mkdir(parents=True, exist_ok=True)
    with options.output.open("a+", encoding="utf-8") as file:
        file.seek(0)
        done = {json.loads(line)["text"] for line in file}
        left = [s for path in options.corpus for s in formats.load(path) if s.text not in done]
        left = [sentence for sentence in left if len(sentence.text) <= options.longest]
        nlp = spacy.load(options.parser, exclude=["ner", "lemmatizer", "attribute_ruler"])
        for batch in batches(sorted(left, key=lambda each: len(each.text)), 256):
            for sentence, tree in zip(batch, trees(batch, nlp), strict=True):
                file.write(json.dumps({"version": 1, "text": sentence.text, "tree": tree}) + "\n")
            file.flush()


if __name__ == "__main__":
    main()
