"""From a tree of words to a tree of nodes: which words go together as one."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace

from outscope.core.determiners import Determiner, read_determiner
from outscope.core.items import Item, Span, normal_word
from outscope.core.sentence import Sentence
from outscope.core.tree import Tree
from outscope.syntax.amounts import PERIODS, determiner_of
from outscope.syntax.dictionary import is_proper_adjective, lemma, lemma_of, verb_tags
from outscope.syntax.idioms import FIXED_PHRASES, ONLY_LOOSE
from outscope.syntax.markup import drop_labels, untied, untied_words
from outscope.syntax.nodes import Node
from outscope.syntax.nominals import MNEMONIC, QUOTED, without_mnemonic
from outscope.syntax.phrases import ALL_OF, NounPhrase, read_phrase

__all__ = ["chunk"]


_FIRST_WORDS: dict[str, list[str]] = {}
for _phrase in sorted(FIXED_PHRASES, key=len, reverse=True):
    _FIRST_WORDS.setdefault(re.split(r"[ ,/']", _phrase)[0], []).append(_phrase)
_FIRST_WORDS["and/or"] = ["and/or"]

_BEFORE_NOUN = ("det", "predet", "amod", "compound", "nummod", "nmod", "quantmod")
_NOUN_TAGS = ("NN", "PRP", "CD", "WP", "WDT", "DT", "FW", "ADD", "XX")
_NOUN_PLACES = ("nsubj", "nsubjpass", "dobj", "pobj", "dative", "attr", "poss", "appos", "conj")
_BOUND_BEFORE = re.compile(
    r"(?i)\b(?:at least|at most|exactly|up to|between|(?:no )?(?:more|fewer|less) than"
    r"|not? (?:later|earlier|sooner) than|all and(?: only)?) $"
)
_BOUND_AFTER = re.compile(r"(?i) or (?:more|fewer|less)\b(?! \w+ than| than)")
_OPENS_LIST = re.compile(r"(?i:neither .*\bnor\b|either (?:an?|the) .*\bor\b)")
_PLURAL_NAME = re.compile(r"[A-Z][a-z]+[^\Wisu]s(?: of(?: [A-Z]\w+)+)?")
_DEADLINE = re.compile(r"(?i)not? (?:later|earlier) than (?![0-9]*\.[0-9])")
_NEITHER = re.compile(r"(?i)neither\b.*\bnor\b")


def chunk(sentence: Sentence, tree: Tree) -> Node:
    """A root with no words, above the sentence's head. Each item lies on one node."""
    root = _Chunker(sentence, tree).root()
    drop_labels(root, sentence.text)
    return root


def _deadline(item: Item) -> int:
    """The length of the preposition in an item like *no later than a week*, which has no number."""
    match = _DEADLINE.match(item.text)
    return match.end() if match and not determiner_of(item.text).number else 0


class _Chunker:
    def __init__(self, sentence: Sentence, tree: Tree) -> None:
        self.text, self.items = untied(sentence.text), sentence.items
        self.tree = tree = untied_words(tree, self.text) if "~" in sentence.text else tree
        self.starts = [arc.start for arc in tree]
        self.words = [normal_word(self.text[arc.start : arc.end]) for arc in tree]
        self.depths = [0] * len(tree)
        for n in range(len(tree)):
            at = n
            while tree[at].head != at:
                at = tree[at].head
                self.depths[n] += 1
        self.nodes: list[Node | None] = [None] * len(tree)
        self.heads: dict[Node, int] = {}
        self.owned: dict[Node, Node] = {}

    def root(self) -> Node:
        for n, word in enumerate(self.words):
            if word in _FIRST_WORDS and self.nodes[n] is None:
                self._take_fixed(n)
        for match in re.finditer(MNEMONIC, self.text) if "[" in self.text else ():
            own = self._between(*match.span())
            inside = any(e.start < match.end() and match.start() < e.end for e in self.items)
            if own and not inside and self._is_free(own):
                self._take(own, is_noun=False)
        for match in re.finditer(QUOTED, self.text) if re.search("[`$]", self.text) else ():
            if match[0][0] in "`$":
                self._take_literal(*match.span())
        spans = {item: self._with_bounds(item) for item in self.items}
        for item in sorted(self.items, key=lambda each: spans[each] == each.span):
            tries = (spans[item], item.span, (item.start + _deadline(item), item.end))
            for own in (self._between(*span) for span in tries):
                if own and self._is_free(own):
                    self._take_item(item, own)
                    break
        for n in sorted(
            range(len(self.tree)), key=lambda n: (self.words[n] == "-", self.depths[n])
        ):
            if self.nodes[n] is None:
                own = self._joined(range(n, n + 1))
                is_noun = self._is_noun(n)
                self._take(self._with_modifiers(own, n) if is_noun else own, is_noun=is_noun)
        root = Node(0, 0, "")
        for node in sorted(self.heads, key=lambda each: each.start):
            at = self.heads[node]
            above = self.tree[at].head
            node.parent = root if above == at else self.nodes[above] or root
            node.parent.children.append(node)
        for owner, node in self.owned.items():
            owner.attach(node, "poss")
        placed = {node.item for node in self.heads}
        for item in (each for each in self.items if each not in placed):
            holder = self.nodes[max(bisect_right(self.starts, item.start) - 1, 0)] or root
            Node(*item.span, item.text, item=item).attach(holder, "preconj")
        return root

    def _between(self, start: int, end: int) -> range:
        return range(bisect_left(self.starts, start), bisect_left(self.starts, end))

    def _is_free(self, own: range) -> bool:
        inside = own.start >= 0 and own.stop <= len(self.tree)
        return inside and not any(self.nodes[n] for n in own)

    def _take(self, own: range, *, is_noun: bool, item: Item | None = None) -> Node:
        head = min(reversed(own), key=lambda n: (self.depths[n], self.tree[n].dep == "punct"))
        arcs, arc = self.tree[own.start : own.stop], self.tree[head]
        start, end = arcs[0].start, arcs[-1].end
        text = self.text[start:end]
        word = " ".join(normal_word(without_mnemonic(text)).split())
        word = word if is_noun else word.strip("*_") or word  # Markdown's emphasis
        node = Node(start, end, text, word, word, arc.tag, arc.dep, item)
        if is_noun:
            if start == 0 and word.endswith("s") and self._agreement(head) == "VBP":
                arcs = (*arcs[:-1], arcs[-1]._replace(tag="NNS"))
            node.phrase = read_phrase(self.text, start, end, arcs)
            if start == 0 and _PLURAL_NAME.fullmatch(text) and self._agreement(head) == "VBZ":
                named = NounPhrase(text, "name", Determiner(), head=text)
                node.phrase = named if node.determiner == "bare" else node.phrase
            if (
                arc.dep == "attr"
                and self.words[arc.head] in ("are", "were")
                and (arc.tag == "NNPS" or (word.endswith("s") and is_proper_adjective(text[:-1])))
            ):
                plural = (*arcs[:-1], arcs[-1]._replace(tag="NNS"))  # "they are Italians"
                node.phrase = read_phrase(self.text, start, end, plural)
            if arc.dep == "npadvmod" and self.tree[arc.head].tag.startswith("JJ"):  # "8 lines long"
                node.phrase = replace(node.phrase, amount=True)
        else:
            if arc.tag == "VB" and (tags := verb_tags(word)) and "VB" not in tags:  # "has paid"
                node.tag = "VBN" if tags & {"VBN", "VBD"} else min(tags)
            node.lemma = lemma(word, node.tag)
        self.heads[node] = head
        self.nodes[own.start : own.stop] = [node] * len(own)
        return node

    def _take_literal(self, start: int, end: int) -> None:
        """Code or a formula is one phrase, even if items cut it up."""
        cut = [e for e in self.items if e.start < end and start < e.end]
        inside = any(each.start <= start and end <= each.end for each in cut)
        own = self._between(
            min([start, *(e.start for e in cut)]), max([end, *(e.end for e in cut)])
        )
        if not inside and len(own) > 1 and self._is_free(own):
            self._take(own, is_noun=True, item=next((e for e in cut if e.kind == "np"), None))

    def _with_bounds(self, item: Item) -> Span:
        """With an *at least* before it or an *or more* after it, even if those are items too."""
        start, end = item.span
        if item.kind == "np" and (
            bound := _BOUND_BEFORE.search(self.text, max(0, start - 20), start)
        ):
            found = determiner_of(self.text[bound.start() : end])
            counts = found.name not in ("bare", "every", "no")
            start = bound.start() if counts and bound.start() + found.length < end else start
        bound = _BOUND_AFTER.match(self.text, end)
        counts = bound is not None and read_determiner(item.text).name == "numeral"
        return start, bound.end() if bound and counts else end

    def _agreement(self, n: int) -> str | None:
        """The tag of the verb whose one subject this is. *Are* rules out a name, *is* a plural."""
        verb = self.tree[n].head
        helpers = (arc for arc in self.tree if arc.head == verb and arc.dep.startswith("aux"))
        alone = not any(arc.head == n and arc.dep == "conj" for arc in self.tree)
        return next(helpers, self.tree[verb]).tag if alone and "subj" in self.tree[n].dep else None

    def _take_item(self, item: Item, own: range) -> None:
        if item.kind != "np":
            self._take(own, is_noun=False, item=item)
        elif _NEITHER.match(item.text):  # the tree has its conjuncts
            self._take(own[:1], is_noun=False, item=item).dep = "preconj"
        else:
            core = own if ALL_OF.fullmatch(item.text) else self._core(item, own)
            node = self._take(self._widened(core), is_noun=True, item=item)
            if core.start - own.start > 1 and self.tree[core.start - 1].tag == "POS":
                owner = self._take(range(own.start, core.start - 1), is_noun=True)
                self.owned[owner] = node

    def _core(self, item: Item, own: range) -> range:
        """Without a list's *either*, a possessor before its noun, or a preposition after it."""
        tree, first = self.tree, own.start
        first += len(own) > 1 and _OPENS_LIST.match(self.text, item.start) is not None
        start = tree[first].start
        opened = start + determiner_of(self.text[start : item.end]).length
        for n in range(first + 1, own.stop - 1):
            if tree[n].tag == "POS" and tree[n].dep == "case":
                first = n + 1
            elif tree[n].dep == "prep" and self._is_spaced(n) and self._is_spaced(n + 1):
                in_name = all(self.text[tree[m].start].isupper() for m in (n - 1, n + 1))
                listed = any(arc.dep == "conj" and arc.head == n + 1 for arc in tree[own.stop :])
                owned = any(arc.tag == "POS" for arc in tree[n : own.stop])  # "one of Ann's hats"
                after = tree[n].start > opened or (listed and n + 2 == own.stop)
                if (after and not in_name) or (owned and not (after and in_name)):
                    return range(first, n)
        return range(first, own.stop)

    def _widened(self, own: range) -> range:
        """With the words of its chunk that the item leaves out."""
        tree = self.tree
        later = [item.start for item in self.items if item.start >= tree[own[-1]].end]
        limit = bisect_left(self.starts, later[0]) if later else len(tree)
        top = tree[min(own, key=self.depths.__getitem__)]
        if top.dep in _BEFORE_NOUN and own.stop <= top.head < limit and self._is_noun(top.head):
            wider = range(own.start, top.head + 1)
            own = wider if self._is_free(wider) else own
        if own.stop < limit and not self.nodes[own.stop] and self._is_spaced(own.stop):
            word, arc = self.words[own.stop], tree[own.stop]
            letter = len(word) == 1 and word.isalpha() and word not in ("a", "i")
            if arc.head in own and (letter or (arc.dep == "nummod" and word[0].isdigit())):
                return range(own.start, own.stop + 1)
        return own

    def _take_fixed(self, n: int) -> None:
        start = self.tree[n].start
        for phrase in _FIRST_WORDS.get(self.words[n], ()):
            end = start + len(phrase)
            own = self._between(start, end)
            found = normal_word(self.text[start:end]) == phrase and self.tree[own[-1]].end == end
            touched = [item for item in self.items if item.start < end and start < item.end]
            touched = [item for item in touched if not _deadline(item)]
            whole = all(start <= item.start and item.end <= end for item in touched)
            ends = not self.text[end:].lstrip()[:1].isalnum() or phrase not in ONLY_LOOSE
            if phrase in ("subject to", "based on", "compared to", "depending on"):  # no predicate
                helped = any(e.head == n and e.dep.startswith(("aux", "nsubj")) for e in self.tree)
                ends = self.tree[n].dep in ("advcl", "prep") and not helped
            elif phrase in ("in the event", "so far"):
                ends = not self.text.startswith((" of ", " as ", " from ", " away"), end)
            elif phrase.endswith("er than"):  # a bound, in "no later than ten days after the sale"
                ends = not self._bounds_an_amount(start, end)
            if found and whole and ends and len(touched) < 2 and self._is_free(own):
                item = next(iter(touched), None)
                self._take(own, is_noun=not FIXED_PHRASES[phrase], item=item)
                return

    def _bounds_an_amount(self, start: int, end: int) -> bool:
        item = next((each for each in self.items if each.start == end + 1), None)
        if item is None or self._with_bounds(item)[0] != start:
            return False
        own = self._between(start, item.end)
        phrase = read_phrase(self.text, start, item.end, self.tree[own.start : own.stop])
        return self.tree[self._between(start, end)[-1]].dep == "quantmod" and bool(
            phrase.determiner.number and phrase.head.lower().removesuffix("s") in PERIODS
        )

    def _is_spaced(self, n: int) -> bool:
        return self.tree[n - 1].end < self.tree[n].start

    def _is_noun(self, n: int) -> bool:
        arc = self.tree[n]
        if not any(map(str.isalnum, self.words[n])):
            return arc.dep in _NOUN_PLACES and self.words[n] not in ".,;:-()"
        if arc.tag.startswith(("NN", "PRP")) or arc.dep == "npadvmod":
            return self.words[n] != "respectively"
        if arc.dep == "dobj" and arc.tag in ("VB", "VBP"):  # "lose face"
            own = (each.dep for each in self.tree if each.head == n)
            return all(dep == "prep" for dep in own) and bool(lemma_of(self.words[n], "NOUN"))
        if arc.dep in ("pobj", "dobj", "nsubj", "nsubjpass"):
            return not arc.tag.startswith(("VB", "IN", "RB"))
        return arc.tag.startswith(_NOUN_TAGS) and arc.dep in _NOUN_PLACES

    def _joined(self, own: range) -> range:
        """With all that hyphens join to it."""
        if not self.words[own.start][0].isalnum():
            return own
        start, stop = own.start, own.stop
        while self._is_free(range(start - 2, start)) and self._is_hyphen(start - 1):
            start -= 2
        while self._is_free(range(stop, stop + 2)) and self._is_hyphen(stop):
            stop += 2
        return range(start, stop)

    def _is_hyphen(self, n: int) -> bool:
        return self.words[n] == "-" and not self._is_spaced(n) and not self._is_spaced(n + 1)

    def _with_modifiers(self, own: range, head: int) -> range:
        start = own.start
        while self._is_free(range(start - 1, start)):
            path = [self.tree[n] for n in self._path(start - 1, head)]
            if not path or not (path[-1].dep in _BEFORE_NOUN or path[-1].tag in ("PRP$", "WP$")):
                break
            start -= 1
        return range(start, own.stop)

    def _path(self, n: int, head: int) -> list[int]:
        """The words from this one up to just below `head`; none if it is not below it."""
        path = []
        while self.depths[n] > self.depths[head]:
            path.append(n)
            n = self.tree[n].head
        return path if n == head else []
