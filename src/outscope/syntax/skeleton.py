"""The tree of a sentence in which each noun phrase is one node.

Items are known before parsing, so the parser is shown a simpler sentence: "the file" for a path
or a long chunk, no asides, and a cue before a verb that has no subject.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from outscope.core.items import Item, Kind, normal_word
from outscope.core.sentence import Sentence
from outscope.syntax.determiners import read_determiner
from outscope.syntax.parser import Parse, Token, Word, parse_tokens, tokenize
from outscope.syntax.phrases import (
    MNEMONIC,
    QUOTED,
    NounPhrase,
    is_literal,
    read_phrase,
    without_mnemonic,
)
from outscope.syntax.words import lemma_of, verb_tags

__all__ = ["Node", "skeletons"]

_BRACKETS = {"(": ")", "[": "]"}
_STAND_INS = {"VB": "remove", "VBZ": "removes", "VBG": "removing", "VBD": "removed"}
_MODALS = ("must", "shall", "should", "may", "might", "can", "could", "ca", "need", "ought")
_SHOWN_DETERMINERS = {"a", "an", "every", "each", "all", "no", "some", "any", "which", "what"}
_NOT_COMMANDS = {"be", "have", "do", "like", "near", "except", "up", "down", "off", "out", "well"}
_NOT_COMMANDS |= {
    "till",
    "while",
    "even",
    "still",
    "last",
    "back",
    "round",
    "will",
    "can",
    "please",
}
_FRONTED = {"for", "in", "if", "when", "on", "to", "from", "after", "before", "with", "once", "at"}
_FRONTED |= {"given", "using", "whenever", "unless", "within", "under", "starting", "while"}
_PLAINER = dict.fromkeys(("e.g", "e.g.", "i.e", "i.e.", "eg", "ie"), "like")
_PLAINER |= {"and/or": "or", "&": "and", "w/o": "without", "w/": "with", "vs": "against"}
_BOUND = re.compile(r"(?i)\b(?:at least|at most|exactly|only|(?:no )?(?:more|fewer|less) than) $")
_LIST_MARK = re.compile(r"[0-9]{1,2}(?:\.[0-9]{1,2})*[.)]?|[a-z][.)]")


@dataclass(eq=False)
class Node:
    """A word, or a whole noun phrase if it has `phrase`. Children are in the order of the text."""

    start: int
    end: int
    text: str
    item: Item | None = None
    phrase: NounPhrase | None = None
    lemma: str = ""
    tag: str = ""
    dep: str = ""
    parent: Node | None = field(default=None, repr=False)
    children: list[Node] = field(default_factory=list, repr=False)

    @property
    def word(self) -> str:
        return normal_word(without_mnemonic(self.text))

    @property
    def operator(self) -> Kind | None:
        """Its kind, if it is an operator item, or a *not* or a modal that is in no item."""
        if self.item:
            return None if self.phrase else self.item.kind
        if self.dep == "neg" and self.word in ("not", "n't", "nt", "never", "no"):
            return "negation"
        return "modal" if self.dep == "aux" and self.word in _MODALS else None

    @property
    def is_verb(self) -> bool:
        return self.phrase is None and self.tag.startswith(("VB", "MD"))

    @property
    def is_punctuation(self) -> bool:
        return self.item is None and self.text != "&" and not any(map(str.isalnum, self.text))

    def find(self, *deps: str) -> list[Node]:
        return [child for child in self.children if child.dep in deps]

    def walk(self) -> Iterator[Node]:
        """This node and all below it."""
        yield self
        for child in self.children:
            yield from child.walk()

    def attach(self, parent: Node | None, dep: str) -> None:
        """Move it, with all below it, under another node, which must not be one of those."""
        if self.parent is not None:
            self.parent.children.remove(self)
        self.parent, self.dep = parent, dep
        if parent is not None:
            parent.children.append(self)
            parent.children.sort(key=lambda child: child.start)


@dataclass
class _Segment:
    """Nodes that are parsed together: a main clause, or an aside that follows `anchor`."""

    nodes: list[Node]
    aside: bool = False
    anchor: Node | None = None
    stand_ins: dict[Node, str] = field(default_factory=dict)


def skeletons(sentences: Sequence[Sentence]) -> list[Node]:
    """For each sentence, a root without words whose children are the heads of its main parts."""
    parses = parse_tokens([(sentence.text, tokenize(sentence)) for sentence in sentences])
    split = [_segments(_nodes(s, parse)) for s, parse in zip(sentences, parses, strict=True)]
    jobs = [(parse, part) for parse, parts in zip(parses, split, strict=True) for part in parts]
    results = parse_tokens([(parse.text, _shown(part)) for parse, part in jobs])
    again = [n for n, (_, part) in enumerate(jobs) if _choose_stand_ins(part, results[n])]
    retried = parse_tokens([(jobs[n][0].text, _shown(jobs[n][1])) for n in again])
    for n, result in zip(again, retried, strict=True):
        results[n] = result
    heads = iter([_grow(part, result) for (_, part), result in zip(jobs, results, strict=True)])
    roots = []
    for parse, parts in zip(parses, split, strict=True):
        root = Node(0, 0, "")
        for part in parts:
            next(heads).attach(part.anchor or root, "aside" if part.aside else "ROOT")
        _add_missing_phrases(root, parse)
        roots.append(root)
    return roots


def _nodes(sentence: Sentence, parse: Parse) -> list[Node]:
    """One node for each item, quoted string, path, hyphenated word and other token."""
    text = sentence.text
    spans: list[tuple[int, int, Item | None]] = []
    blank = list(text)
    for item in sentence.items:
        start = _with_bound(text, spans[-1][1] if spans else 0, item)
        spans.append((start, item.end, item))
        blank[start : item.end] = "\0" * (item.end - start)
    rest = "".join(blank)
    joined = (
        rf"{QUOTED}|(?<!\w){MNEMONIC}|[$~/*.%-]*\w+(?:[-/_.:=@\\*+]+\w+)+/?|(?<!\S)[$~/*.-]+\w+"
    )
    for match in re.finditer(joined, rest):
        is_speech = len(match[0].split()) > 6 or "\0" in match[0]
        if not is_speech and not re.fullmatch(r"\w+\.{2,}\w+|\w+--\w+", match[0]):
            spans.append((match.start(), match.end(), None))
    taken = {n for start, end, _ in spans for n in range(start, end)}
    for word in parse.words:
        if free := [n for n in range(word.start, word.end) if n not in taken]:
            spans.append((free[0], free[-1] + 1, None))
    nodes: list[Node] = []
    for start, end, own in sorted(spans, key=lambda span: span[0]):
        node = Node(start, end, text[start:end], own)
        if not own and node.text in (".", ",") and nodes and _PLAINER.get(nodes[-1].word) == "like":
            continue
        if own.kind == "np" if own else _is_value(node):
            node.phrase = read_phrase(parse, start, end)
        nodes.append(node)
    if len(nodes) > 2 and not nodes[0].item and _LIST_MARK.fullmatch(text.split()[0]):
        nodes = [n for n in nodes if n.item or n.start >= len(text.split()[0])]
    return nodes


def _with_bound(text: str, free: int, item: Item) -> int:
    """Where a phrase starts if the *at least* or *only* before it was left out of its item."""
    bound = _BOUND.search(text, free, item.start)
    if bound and read_determiner(item.text).name == "numeral":
        return bound.start()
    return item.start


def _is_contraction(node: Node) -> bool:
    return node.word in ("'s", "'re", "'m", "'ve", "'ll", "'d", "n't", "ll", "ve", "nt")


def _is_value(node: Node) -> bool:
    if node.is_punctuation or _is_contraction(node) or node.text == "&":
        return False
    return is_literal(node.text) and not re.fullmatch(r"[a-zA-Z]+(?:[/.][a-zA-Z]+)?\.?", node.text)


def _segments(nodes: list[Node]) -> list[_Segment]:
    """Cut at semicolons, and set bracketed asides apart."""
    segments = [_Segment([])]
    asides = []
    n = 0
    while n < len(nodes):
        node, current = nodes[n], segments[-1].nodes
        close = _closing(nodes, n)
        if node.phrase and re.fullmatch(r"\[\w+\]?", node.text) and current:
            asides.append(_Segment([node], True))  # a tag that was taken for an item
        elif close is not None and (n > 0 or close < len(nodes) - 2):
            anchor = current[-1] if current and current[-1].phrase else None
            inside = [e for e in nodes[n + 1 : close] if e.item or e.text not in "()[]"]
            asides.append(_Segment(inside, True, anchor))
            n = close
        elif node.text in (";", "\u2022") and not node.item:
            segments.append(_Segment([]))
        elif not node.is_punctuation or (current and node.text in ",:.?!-\u2013\u2014'\u2019--"):
            current.append(node)
        n += 1
    return [part for part in segments + asides if not all(n.is_punctuation for n in part.nodes)]


def _closing(nodes: Sequence[Node], n: int) -> int | None:
    """Where the bracket that opens at position n closes."""
    opener, depth = nodes[n].text, 0
    for m in range(n, len(nodes)) if opener in _BRACKETS and not nodes[n].item else ():
        if not nodes[m].item:
            depth += (nodes[m].text == opener) - (nodes[m].text == _BRACKETS[opener])
        if not depth:
            return m
    return None


def _proxy(node: Node, phrase: NounPhrase) -> list[str]:
    """The few plain words that the parser sees in place of a noun phrase."""
    words = node.word.split()
    if phrase.kind == "pronoun" or (len(words) == 1 and not phrase.head and phrase.nominals):
        return ["I" if node.word == "i" else "you" if node.word == "u" else node.word]
    noun = normal_word(phrase.head)
    if phrase.kind == "name" or not noun.isalpha() or not lemma_of(noun, "NOUN"):
        noun = "items" if phrase.plural else "item"
    if phrase.determiner.name == "how_many":
        return ["how", "many", noun]
    if words[0] == "per":
        return ["per", noun]
    return [words[0] if words[0] in _SHOWN_DETERMINERS else "the", noun]


def _cues(nodes: Sequence[Node]) -> dict[Node, str]:
    """The verb that opens a command, or a description like "Prints the date", with its cue."""
    starts = [0]
    if nodes[0].word in _FRONTED:
        starts += [n + 1 for n, node in enumerate(nodes) if node.text == ","]
    for start in starts:
        for node in nodes[start : start + 3]:
            if node.word in ("then", "also", "first", "only", "just") or (
                node.word.endswith("ly") and not node.phrase and not verb_tags(node.word)
            ):
                continue
            if node.item or node.phrase or node.word in _NOT_COMMANDS | _FRONTED:
                break
            tags = verb_tags(node.word)
            after = nodes[nodes.index(node) + 1 :]
            if "VB" in tags or (not tags and after and after[0].phrase and _is_unknown(node)):
                return {nodes[start]: "please"}
            if "VBZ" in tags and node.word not in ("is", "has", "does", "thanks", "regards"):
                return {nodes[start]: "it"}
            break
    return {}


def _is_unknown(node: Node) -> bool:
    """Whether it can only be a verb that the dictionary lacks, like *unzip*."""
    from spacy.lang.en.stop_words import STOP_WORDS

    known = any(lemma_of(node.word, pos) for pos in ("ADJ", "ADV"))
    closed = node.word in STOP_WORDS or node.word in ("despite", "unlike", "hi", "hello", "dear")
    return node.word[0].isalpha() and not known and not closed


def _shown(segment: _Segment) -> list[Token]:
    nodes = segment.nodes
    cues = _cues(nodes)
    tokens = []
    for n, node in enumerate(nodes):
        if node in cues:
            tokens.append(Token(node.start, node.start, cues[node]))
        if node.phrase:
            words = _proxy(node, node.phrase)
            words[-1] = segment.stand_ins.get(node, words[-1])
            owner = nodes[n - 2].phrase if n > 1 and nodes[n - 1].word in ("'s", "'") else None
            if owner and owner.kind != "pronoun" and node.phrase.determiner.name != "a":
                words = words[-1:]
        else:
            words = [segment.stand_ins.get(node) or _PLAINER.get(node.word, node.word)]
        tokens.extend(Token(node.start, node.end, word) for word in words)
    tokens[0] = tokens[0]._replace(shown=tokens[0].shown.capitalize())
    if nodes[-1].text not in ".?!":
        tokens.append(Token(nodes[-1].end, nodes[-1].end, "."))
    return tokens


def _heads(segment: _Segment, parse: Parse) -> dict[Node, Word]:
    """For each node, the one of its tokens that is nearest the root."""
    own: dict[int, list[Word]] = {}
    for word in parse.words:
        own.setdefault(word.start, []).append(word)
    return {
        node: min(reversed(own[node.start]), key=lambda word: len(parse.ancestors(word)))
        for node in segment.nodes
    }


def _choose_stand_ins(segment: _Segment, parse: Parse) -> bool:
    """Nouns lie in items, so a noun outside them is often a verb: show a clear verb instead."""
    heads = _heads(segment, parse)
    cued = next(iter(_cues(segment.nodes)), None)
    for n, node in enumerate(segment.nodes):
        word = heads[node]
        if node.phrase:
            if word.pos == "VERB":
                segment.stand_ins[node] = "items" if node.phrase.plural else "item"
            continue
        if node.item or word.pos in ("VERB", "AUX") or node.word in _NOT_COMMANDS | _FRONTED:
            continue
        before = segment.nodes[n - 1] if n else None
        after = segment.nodes[n + 1] if n + 1 < len(segment.nodes) else None
        is_noun = word.pos in ("NOUN", "PROPN", "X", "INTJ")
        takes_object = after is not None and after.phrase is not None
        follows = before is not None and (before.item or before.word in ("and", "or", ",", "to"))
        opens = node is cued and not node.word.endswith("ly")
        if (opens and (is_noun or verb_tags(node.word))) or (is_noun and (takes_object or follows)):
            tags = verb_tags(node.word) or ({"VB"} if takes_object and _is_unknown(node) else set())
            if stand_in := next((_STAND_INS[tag] for tag in _STAND_INS if tag in tags), None):
                segment.stand_ins[node] = stand_in
        elif word.pos == "ADJ" and takes_object and follows and "VB" in verb_tags(node.word):
            segment.stand_ins[node] = "remove"
    return bool(segment.stand_ins)


def _grow(segment: _Segment, parse: Parse) -> Node:
    """Link the nodes as their tokens are linked, and return the top one."""
    at = {node.start: node for node in segment.nodes}
    top = segment.nodes[0]
    for node, word in _heads(segment, parse).items():
        node.tag, node.lemma = word.tag, normal_word(word.lemma)
        if node in segment.stand_ins:
            node.lemma = lemma_of(node.word, "VERB") or node.word
        if word.head == word.i:
            top = node
        else:
            node.attach(at[parse.words[word.head].start], word.dep)
    return top


def _add_missing_phrases(root: Node, parse: Parse) -> None:
    """Make a phrase of each noun or pronoun that is in no item, with the words before it."""
    for node in list(root.walk()):
        nominal = node.tag.startswith(("NN", "CD", "ADD")) or node.tag == "PRP"
        nominal |= node.tag in ("DT", "WP") and node.dep in (
            "nsubj",
            "nsubjpass",
            "dobj",
            "pobj",
            "attr",
        )
        nominal &= node.word not in ("twice", "once", "thrice") and not _is_contraction(node)
        if node.phrase or node.item or not nominal or node.is_punctuation or node.parent is None:
            continue
        for child in reversed([child for child in node.children if child.start < node.start]):
            below = list(child.walk())
            inside = child.dep in ("det", "amod", "compound", "nummod", "poss", "predet", "nmod")
            adjacent = not parse.text[max(each.end for each in below) : node.start].strip()
            if not inside or not adjacent or any(each.item for each in below):
                break
            node.start = min(each.start for each in below)
            for each in below:
                each.attach(None, "")
        node.text = parse.text[node.start : node.end]
        node.phrase = read_phrase(parse, node.start, node.end)
