"""A form while it is being composed: what the rules share, and what they hand down."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import NamedTuple, TypeVar

from outscope.core.errors import LimitError
from outscope.core.scoping import Scoping
from outscope.core.sentence import Sentence
from outscope.readings.formula import Atom, Force, Formula, Hole, Role, Term, Var
from outscope.readings.solver.sites import Barrier, Binder, Listing, Operator, Scoper, Site
from outscope.readings.unscoped.lexicon import FULL_WORDS
from outscope.syntax.nodes import Node
from outscope.syntax.setting import Setting
from outscope.syntax.units import Unit

__all__ = ["MAX_SITES", "Draft", "Frame"]

MAX_SITES = 1000

_Scoper = TypeVar("_Scoper", bound=Scoper)


class Frame(NamedTuple):
    """What a predicate gets from outside its own words."""

    subject: Term | Formula | None = None
    roles: tuple[Role, ...] = ()
    modifiers: tuple[str, ...] = ()
    passive: bool = False
    """Whether a past participle has its subject as its object."""
    gap: Term | None = None
    """What a relative clause with no pronoun is about."""
    main: bool = False


class Draft:
    def __init__(
        self,
        sentence: Sentence,
        nodes: list[Node],
        force: Force,
        setting: Setting,
        links: Mapping[Node, Node],
    ) -> None:
        self.sentence, self.nodes, self.force = sentence, nodes, force
        self.setting, self.links = setting, links
        self.scoping = sentence.scoping or Scoping(len(sentence.items))
        self.sites: dict[str, Site] = {}
        self.scopers: list[Scoper] = []
        self.musts: list[tuple[Scoper, Scoper]] = []
        self.opaque: list[str] = []
        self.doubts: Counter[str] = Counter()
        self.terms: dict[Node, Term] = {}
        """What each noun phrase stands for."""
        self.lists: dict[Node, Listing] = {}
        """The outermost list that each conjunct is in."""
        self.focused: set[Node] = set()
        """What an *only* limits."""
        self.exact: set[Node] = set()
        """Numerals that an *only* stands apart from."""
        self.silent: set[Node] = set()
        """Words whose meaning another rule has taken care of."""
        self.heard: set[Node] = set()
        """The noun phrases and verbs that some rule has taken in."""
        self.relatives: list[Term] = []
        """What the relative clauses that are being composed are about."""
        self.branch: tuple[tuple[int, int], ...] = ()
        self._names: Iterator[str] = (f"{c}{n or ''}" for n in count() for c in "xyzuv")
        self._variables = {node: next(self._names) for node in nodes if _binds(node, links)}
        self._used: set[Node] = set()

    def variable(self, node: Node) -> Var:
        """The variable that a phrase has, or is going to get."""
        if node not in self._variables:
            self._variables[node] = next(self._names)
        return Var(self._variables[node])

    def fresh(self, node: Node | None = None) -> Var:
        """A variable to bind. A phrase gets its own, and another each time it is copied."""
        if node is None or node in self._used:
            return Var(next(self._names))
        self._used.add(node)
        return self.variable(node)

    def site(self, parent: Site | Scoper | None, barrier: Barrier = "none") -> Site:
        if len(self.sites) >= MAX_SITES:
            raise LimitError(f"its coordinations multiply to over {MAX_SITES:,} clauses")
        site = Site(f"h{len(self.sites)}", parent, barrier)
        self.sites[site.name] = site
        return site

    def nested(
        self, parent: Site | Scoper, barrier: Barrier, compose: Callable[[Site], Formula]
    ) -> Hole:
        site = self.site(parent, barrier)
        site.formula = compose(site)
        return site.hole

    def add(self, scoper: _Scoper) -> _Scoper:
        scoper.branch = self.branch
        if scoper.item is None and scoper.node.item:
            scoper.item = scoper.node.item.id
        self.scopers.append(scoper)
        return scoper

    def operator(self, node: Node, site: Site, kind: str, word: str = "") -> Operator:
        word = word or FULL_WORDS.get(node.word, node.word)
        return self.add(Operator(node=node, home=site, kind=kind, word=word))

    def branches(self, count: int) -> Iterator[int]:
        """Go through the conjuncts of a coordination, and mark what is composed in each."""
        outer, key = self.branch, len(self.sites)
        for n in range(count):
            self.branch = (*outer, (key, n))
            yield n
        self.branch = outer

    def unanalysed(self, node: Node) -> Atom:
        start, end = node.extent()
        self.heard.update(node.walk())
        words = " ".join(self.sentence.text[start:end].split())
        self.opaque += [words] * (words not in self.opaque)
        return Atom(words, opaque=True)

    def outscopes(self, wide: Node, narrow: Node) -> bool:
        return bool(
            wide.item and narrow.item and self.scoping.outscopes(wide.item.id, narrow.item.id)
        )

    def denier(self, site: Site, before: int) -> Scoper | None:
        """The last negative that stands before a place in the text, and has it in its reach."""
        around = set()
        for each in site.around():
            around.add(each)
            if isinstance(each, Site) and each.barrier == "condition":
                break
        found = (e for e in reversed(self.scopers) if e.home in around and e not in around)
        return next((e for e in found if e.sort == "negative" and e.node.start < before), None)

    def connective(self, unit: Unit, site: Site) -> str:
        """Under a negative, *neither* is a disjunction and *not both* a conjunction."""
        joiner = unit.joiner
        self.heard.update(filter(None, [unit.opener]))
        if joiner and unit.connective in ("and", "or") and self.denier(site, joiner.start):
            option = self.setting.option("negation", (joiner.start, joiner.end))
            return {"neither": "or", "not-both": "and", None: unit.connective}[option]
        return unit.connective

    def binder_of(self, term: Term | Formula | None) -> Binder | None:
        binders = (each for each in self.scopers if isinstance(each, Binder))
        return next((e for e in binders if Var(e.quantifier.variable) == term), None)


def _binds(node: Node, links: Mapping[Node, Node]) -> bool:
    """Whether it is likely to need a variable, so that those run in the order of the text."""
    if node.phrase is None or node.determiner is None or node.item is None:
        return False
    described = node.dep == "attr" and node.determiner in ("a", "bare")
    described &= node.parent is not None and not node.parent.find("expl")
    return not described and (node not in links or node.phrase.determiner.owner is not None)
