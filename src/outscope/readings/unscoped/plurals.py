"""Which plurals are taken as one, and which one by one, where the words settle it."""

from __future__ import annotations

from outscope.readings.solver.sites import Binder, Site
from outscope.readings.unscoped.draft import Draft
from outscope.readings.unscoped.lexicon import AGGREGATES, MEASURES, SOURCES, SUMMING, TALLYING
from outscope.syntax.nodes import Node

__all__ = [
    "has_a_figure",
    "is_a_lot",
    "is_a_whole",
    "is_cumulative",
    "is_distributed",
    "is_summed",
    "is_tallied",
    "is_union",
]


def is_distributed(node: Node, name: str) -> bool:
    """*Most guests* and *the guests all* count members, unless they are marked as a group."""
    if node.has_mark("COLL"):
        return False
    verb = node.parent if node.dep.startswith("nsubj") else None
    floats = [*node.find("appos", "advmod"), *verb.find("advmod")] if verb else []
    words = {each.word for each in floats if not each.children}
    floated = bool(words & {"each", "both"}) or ("all" in words and node.has_mark("DIST"))
    return floated or name in ("most", "many", "few")


def is_a_lot(node: Node) -> bool:
    """*A lot of owls* and *there are many owls* are amounts. *Many owls hoot* may be a share."""
    verb = node.parent
    if verb and (verb.find("expl") or (verb.lemma == "have" and node.dep == "dobj")):
        return " of " not in node.word or "lot" in node.word
    return not {"lot", "lots", "plenty", "much"}.isdisjoint(node.word.split()[:2])


def is_summed(draft: Draft, node: Node) -> bool:
    """*The number of guests*, *the average age of all pupils*, *add up the fees of all pupils*."""
    link = node.first_conjunct.parent
    host = link.parent if link and link.word in ("of", "for", "across", "among") else None
    if host is None or host.phrase is None:
        return False
    if host.is_plural:  # a count may as well be one for each
        verb = host.first_conjunct.parent
        return is_tallied(host) and node.is_plural and verb is not None and verb.lemma != "count"
    summing = host.phrase.head.lower() in AGGREGATES or not SUMMING.isdisjoint(host.word.split())
    return summing and not (not node.is_plural and draft.outscopes(node, host))


def is_tallied(node: Node) -> bool:
    """*Count the pages*, *add up the fees*: no single one is counted."""
    verb = node.first_conjunct.parent
    if verb is None or node.first_conjunct.dep != "dobj":
        return False
    adds_up = verb.lemma == "add" and any(each.word == "up" for each in verb.children)
    return verb.lemma in TALLYING or adds_up


def has_a_figure(node: Node) -> bool:
    """*The size of all files*, *count the pages in all books*: one figure, or one for each."""
    place = node.first_conjunct
    host = place.parent.parent if place.dep == "pobj" and place.parent else None
    if host is None or host.phrase is None:
        return host is not None and any(map(is_tallied, host.children))
    return is_tallied(host) or any(each.head in MEASURES for each in host.phrase.nominals)


def is_a_whole(draft: Draft, node: Node) -> bool:
    """After a preposition, *the rules* are taken as one, unless something varies with each."""
    place = node.first_conjunct
    oblique = place.dep == "pobj" and place.parent is not None and place.parent.dep != "agent"
    if not oblique or node.has_mark("DIST") or node in draft.links.values():
        return False
    chosen = (each for each in draft.nodes if each.determiner and not each.is_universal)
    return not any(draft.outscopes(node, each) for each in chosen)


def is_union(node: Node, site: Site) -> bool:
    """Whether a list with *and* says where a universal's cases may come from."""
    host, link = site.parent, node.parent
    ranges = isinstance(host, Binder) and host.sort in ("every", "negative")
    ranges &= isinstance(host, Binder) and (host.node.is_many or not host.implicit)
    return ranges and link is not None and link.word in SOURCES and site.barrier == "none"


def is_cumulative(draft: Draft, binder: Binder, name: str) -> bool:
    """*The winners of the matches*, as one group, have each won some match."""
    host, node = binder.home.parent, binder.node
    if not isinstance(host, Binder) or binder.home.barrier != "none" or not node.is_plural:
        return False
    if host.quantifier.collective:
        apart = is_tallied(host.node) and draft.outscopes(node, host.node)
        return name in ("the", "every") and not apart
    return name == "the" and host.node.is_many and draft.outscopes(host.node, node)
