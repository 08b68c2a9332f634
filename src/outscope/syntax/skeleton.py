"""The tree of a sentence in which each noun phrase is one node.

Items are known before parsing, so the parser is shown a simpler sentence: "the file" for a path
or a long chunk, no asides, and a cue before a verb that has no subject.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from outscope.core.items import normal_word
from outscope.core.sentence import Sentence
from outscope.syntax.dictionary import lemma_of, verb_tags
from outscope.syntax.nodes import EXAMPLE_WORDS, FIXED_PHRASES, Node, nodes_of
from outscope.syntax.parser import Parse, Token, Word, parse_tokens, tokenize
from outscope.syntax.phrases import (
    NounPhrase,
    read_phrase,
)

__all__ = ["skeletons"]

_BRACKETS = {"(": ")", "[": "]"}
_STAND_INS = {"VB": "remove", "VBZ": "removes", "VBG": "removing", "VBD": "removed"}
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
_PLAINER = dict.fromkeys(EXAMPLE_WORDS, "like") | FIXED_PHRASES
_PLAINER |= {"and/or": "or", "&": "and", "w/o": "without", "w/": "with", "vs": "against"}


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
    split = [_segments(nodes_of(s, parse)) for s, parse in zip(sentences, parses, strict=True)]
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
            if len(inside) > 1 and _cues(inside).get(inside[0]) == "please" and inside[1].item:
                anchor = None  # "(use -1 for none)"
            asides.append(_Segment(inside, True, anchor))
            n = close
        elif n == 1 and current and len(nodes) > 4 and _ends_heading(node, nodes[2]):
            asides.append(_Segment([current.pop()], True))  # "Note: ..."
        elif node.text in (";", "\u2022") and not node.item:
            segments.append(_Segment([]))
        elif not node.is_punctuation or (current and node.text in ",:.?!-\u2013\u2014'\u2019--"):
            current.append(node)
        n += 1
    return [part for part in segments + asides if not all(n.is_punctuation for n in part.nodes)]


def _ends_heading(mark: Node, after: Node) -> bool:
    dash = mark.text in ("-", "\u2013", "\u2014") and after.start > mark.end
    return mark.text == ":" or (dash and after.text.startswith(("The ", "A ", "All ", "Each ")))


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
    if _PLAINER.get(nodes[0].word, nodes[0].word) in _FRONTED:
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
    closed |= node.word in _PLAINER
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
        if node.phrase and node.text.endswith((',"', ",\u201d")) and node.text[-3:-2].isalnum():
            tokens.append(Token(node.end, node.end, ","))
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
        if node in segment.stand_ins or (word.tag == "VBG" and node.word.endswith("lling")):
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
        nominal &= node.word not in ("twice", "once", "thrice") and not node.is_contraction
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
