"""From a sentence's tree and a setting of its choices to its unscoped form."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from outscope.core.choices import Choice
from outscope.core.scoping import Edge
from outscope.core.sentence import Sentence, check_limits
from outscope.core.streams import batches
from outscope.models.neural.model import with_trees
from outscope.readings.formula import Force, conjoin
from outscope.readings.solver.placing import Placer
from outscope.readings.solver.rivals import Constraints
from outscope.readings.unscoped.binding import constraints
from outscope.readings.unscoped.clauses import Clauses, addressee
from outscope.readings.unscoped.draft import Draft, Frame
from outscope.readings.unscoped.focus import find_foci
from outscope.readings.unscoped.form import UnscopedForm
from outscope.readings.unscoped.lexicon import IDLE
from outscope.readings.unscoped.pronouns import antecedents
from outscope.readings.unscoped.reciprocals import pair_lists, share_the_same, the_same
from outscope.syntax.attachments import LETS, settle
from outscope.syntax.chunks import chunk
from outscope.syntax.coordination import units
from outscope.syntax.nodes import Node
from outscope.syntax.setting import Setting

__all__ = ["BATCH", "Composer", "unscoped_form", "unscoped_forms"]

BATCH = 128
_DEEPEST = 40  # words, one below another
_RETRIES = 4  # pronouns that are set free one at a time, before all are


def unscoped_form(sentence: Sentence) -> UnscopedForm:
    """The form of a sentence with its items, each of its choices taking its likeliest option."""
    return next(unscoped_forms([sentence]))


def unscoped_forms(sentences: Iterable[Sentence]) -> Iterator[UnscopedForm]:
    """The same for a stream. Those that have no tree get theirs in batches."""
    for batch in batches(sentences, BATCH):
        yield from (Composer(each).form() for each in with_trees(batch))


class Composer:
    """The forms of a sentence that has a tree. Raises `LimitError` for one past the limits."""

    def __init__(self, sentence: Sentence, *, exhaustive: bool = False) -> None:
        """With `exhaustive`, each counted or definite plural is a choice."""
        check_limits(sentence)
        assert sentence.tree is not None
        self.sentence, self._root = sentence, chunk(sentence, sentence.tree)
        settle(self._root, sentence.scoping)
        self._nodes = sorted(list(self._root.walk())[1:], key=lambda each: each.start)
        self._links = antecedents(sentence, [each for each in self._nodes if each.phrase])
        self._force = _force(sentence.text, self._root)
        if exhaustive:
            added = _plurals(sentence, self._nodes)
            self.sentence = sentence = replace(
                sentence, choices=(*(sentence.choices or ()), *added)
            )
        self.distributed = dict(_distributed(sentence, self._nodes))
        """The `plural` choices that the scoping settles as `each`, with the order that does."""

    def form(self, options: Mapping[Choice, str] | None = None) -> UnscopedForm:
        """A pronoun that cannot be bound is left free. If nothing helps, all is one opaque part."""
        links, options = self._links, dict.fromkeys(self.distributed, "each") | dict(options or {})
        tries = [{a: b for a, b in links.items() if a is not each} for each in reversed(links)]
        shallow = all(len(each.ancestors()) <= _DEEPEST for each in self._nodes[_DEEPEST:])
        for kept in [links, *tries[:_RETRIES], *([{}] if links else [])] if shallow else []:
            draft = self._draft(options, kept)
            self._compose(draft)
            found = constraints(draft)
            if found is not None and Placer(found.scopers, found.musts).place() is not None:
                draft.doubts["lost pronoun"] += len(links) - len(kept)
                return self._finished(draft, found)
        draft = self._draft({}, {})
        draft.site(None).formula = conjoin(*map(draft.unanalysed, self._root.children))
        return self._finished(draft, Constraints((), ()))

    def _draft(self, options: Mapping[Choice, str], links: Mapping[Node, Node]) -> Draft:
        setting = Setting(self.sentence.choices or (), options)
        return Draft(self.sentence, self._nodes, self._force, setting, links)

    def _compose(self, draft: Draft) -> None:
        top, shared = draft.site(None), the_same(draft)
        draft.silent.update(shared)
        find_foci(draft)
        clauses, said = Clauses(draft), []
        for head in self._root.children:
            if not head.is_punctuation or head.children:
                unit = units(head, self.sentence.text, draft.setting)
                said.append(clauses.clause(unit, top, Frame(addressee(head), main=True)))
        left = (each for each in self._root.walk() if _is_lost(each, draft))
        top.formula = conjoin(*said, *map(draft.unanalysed, left))
        share_the_same(draft, shared)
        pair_lists(draft)

    def _finished(self, draft: Draft, found: Constraints) -> UnscopedForm:
        taken = dict(sorted(draft.setting.taken.items(), key=lambda pair: pair[0].start))
        top = next(iter(draft.sites.values()))
        return UnscopedForm(
            self.sentence,
            self._force,
            tuple(draft.opaque),
            taken,
            self._root,
            top,
            draft.sites,
            found,
            +draft.doubts,
        )


def _plurals(sentence: Sentence, nodes: list[Node]) -> Iterator[Choice]:
    """A choice for each plural that has none, if the sentence has something to set against it."""
    counted = [each for each in nodes if each.determiner in ("a", "numeral", "exactly", "several")]
    anchors = [each.start for each in sentence.choices or () if each.kind == "plural"]
    for node in nodes:
        plural = node.is_plural and (node in counted or node.determiner == "the")
        chosen = any(node.start <= anchor < node.end for anchor in anchors)
        if plural and not chosen and any(each is not node for each in counted):
            option = "together" if node.has_mark("COLL") else "each"
            yield Choice.of(
                "plural", node.start, node.start + len(node.text.split()[0]), {option: 1}
            )


def _is_lost(node: Node, draft: Draft) -> bool:
    """Whether it has content, and no rule took it in."""
    if node in draft.heard or node in draft.silent or node.word in IDLE:
        return False
    if node.phrase:
        return bool(node.phrase.nominals and node.phrase.head) or node.phrase.kind == "name"
    return node.word == "neither" or (
        node.is_verb
        and not node.operator
        and node.dep not in ("aux", "auxpass", "mark", "prep", "advmod", "intj")
    )


def _distributed(sentence: Sentence, nodes: list[Node]) -> Iterator[tuple[Choice, Edge]]:
    """Where an indefinite varies with a plural's members, those are taken one by one."""
    closure = sentence.scoping.closure if sentence.scoping else frozenset()
    singles = [e.item.id for e in nodes if e.item and e.determiner in ("a", "numeral")]
    for choice in sentence.choices or ():
        for item in sentence.items if choice.kind == "plural" and choice.best != "each" else ():
            if item.start <= choice.start < item.end and "COLL" not in item.marks:
                yield from ((choice, (item.id, n)) for n in singles if (item.id, n) in closure)


def _force(text: str, root: Node) -> Force:
    heads = list(root.children)
    for head in heads:
        heads += head.find("conj", "parataxis", "ccomp" if ";" in text else "")
    opening = min(root.walk(), key=lambda each: (each is root, each.start))
    asks = opening.determiner in ("wh", "how_many") and not text.rstrip().endswith(".")
    if text.rstrip(" \"'\u201d)").endswith("?") or asks:
        return "question"
    if heads and (addressee(heads[0]) or any(e.word in LETS for e in heads[0].children)):
        return "command"
    helpers = (each.word for head in heads for each in head.find("aux"))
    return "requirement" if {"shall", "sha"}.intersection(helpers) else "statement"
