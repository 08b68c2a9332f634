"""Which phrases with no universal of their own are about all of their kind."""

from __future__ import annotations

from outscope.readings.solver.sites import Binder, Site
from outscope.readings.unscoped.draft import Draft
from outscope.readings.unscoped.lexicon import MAKING, SWEEPING
from outscope.syntax.nodes import SUBJECTS, Node

__all__ = ["is_generic"]

_RULING = ("must", "shall", "may", "should")
_DESCRIPTIONS = ("relcl", "acl", "prep")


def is_generic(draft: Draft, node: Node, determiner: str, site: Site) -> bool:
    """The bare plurals of one list are all generic, or none is."""
    peers = [node]
    if determiner == "bare" and node.is_plural:
        listed = (each for each in draft.nodes if each.first_conjunct is node.first_conjunct)
        peers += [each for each in listed if each.determiner == "bare" and each.is_plural]
    return any(_is_generic(draft, each, determiner, site) for each in peers)


def _is_generic(draft: Draft, node: Node, determiner: str, site: Site) -> bool:
    """In a condition, under a negative, or in a universal's description, *any* means even one."""
    if determiner not in ("a", "bare", "some", "numeral"):
        return False
    if not node.has_mark("UNIV") and determiner not in ("a", "bare"):
        return False
    if _is_downward(site) or _is_denied(draft, node):
        return False
    place = node.first_conjunct
    if determiner == "a" and _is_identified(place):
        return False
    if node.has_mark("UNIV"):
        return not (node.word.startswith(("a ", "an ")) and _tells_of_the_past(place))
    if place.dep == "ROOT" and determiner == "bare":  # a heading does not say that there are any
        return True
    if place.parent is None or node.has_mark("COLL"):
        return False
    host = site.parent
    owned = isinstance(host, Binder) and host.quantifier.determiner == "the" and host.node
    if owned and node.is_plural and site.barrier == "none" and draft.outscopes(node, owned):
        return True  # "the names of pupils"
    if place.dep in ("nsubj", "nsubjpass"):
        return _states_a_rule(draft, node, place, place.parent)
    return node.is_plural and draft.force in ("command", "question") and _is_sought(draft, node)


def _is_identified(subject: Node) -> bool:
    """*A good example is the owl* is about one example."""
    verb = subject.parent
    if verb is None or verb.lemma != "be" or subject.dep != "nsubj":
        return False
    known = (e for e in verb.find("attr") if e.determiner in ("the", None) or e.find("poss"))
    return any(e.phrase and not (e.is_plural or e.find("prep", "relcl", "acl")) for e in known)


def _tells_of_the_past(subject: Node) -> bool:
    verb = subject.parent
    if verb is None or verb.dep != "ROOT" or not subject.dep.startswith("nsubj"):
        return False
    helpers = verb.find("aux", "auxpass")
    finite = helpers[0] if helpers else verb
    return finite.tag == "VBD" or (finite is not verb and finite.lemma == "have")


def _is_downward(site: Site) -> bool:
    for each in site.around():
        if isinstance(each, Site):
            if each.barrier == "condition":
                return True
        elif isinstance(each, Binder) and each.quantifier.determiner in ("every", "no", "only"):
            return True
    return False


def _is_denied(draft: Draft, node: Node) -> bool:
    negatives = (e for e in draft.nodes if e.operator == "negation" or e.determiner == "no")
    return any(each.start < node.start and draft.outscopes(each, node) for each in negatives)


def _states_a_rule(draft: Draft, node: Node, place: Node, verb: Node) -> bool:
    """*Dogs bark*, *a manager is an employee*, *a driver must stop*."""
    if verb.first_conjunct.dep != "ROOT" or verb.find("expl") or draft.force == "question":
        return False
    if any(each.is_universal and draft.outscopes(each, node) for each in draft.nodes):
        return False
    if node.determiner == "a" and any(each.determiner == "every" for each in verb.find("dobj")):
        return False  # "a judge shall hear every case" may mean one judge, so only a mark decides
    helpers = verb.find("aux", "auxpass")
    if any(each.word in ("all", "each") for each in [*verb.children, *place.children]):
        return node.is_plural
    if any(each.word in _RULING for each in helpers):
        return place.dep == "nsubj" and (node.is_plural or node.determiner == "a")
    if node.is_plural and any(each.operator == "negation" for each in verb.find("neg")):
        return True  # "guests did not complain" is about all
    finite = helpers[0] if helpers else verb
    timeless = finite.tag in ("VBP", "VBZ") or finite.word in ("can", "ca")
    if not timeless or verb.tag == "VBG" or any(each.lemma == "have" for each in helpers):
        return False
    if node.is_plural:
        return True
    if node.determiner == "bare":  # "rust is a risk", "steel can bend"
        placed = verb.find("prep") and not verb.find("attr", "acomp")  # "water is on the floor"
        return (verb.lemma == "be" and not placed) or finite.word in ("can", "ca")
    return verb.lemma == "be" and any(e.determiner in ("a", "bare") for e in verb.find("attr"))


def _is_sought(draft: Draft, node: Node) -> bool:
    """What a command or query goes through: *list jobs that failed*, *the names of pupils*."""
    place = node.first_conjunct
    if node.has_mark("DIST"):
        return not (place.dep == "dobj" and place.parent and place.parent.lemma in MAKING)
    above = place.ancestors()
    if place.dep == "pobj" and above[0].word in ("of", "for") and above[1].is_plural:
        sought = above[1].first_conjunct
        asked = sought.dep in ("dobj", "attr", *SUBJECTS) and sought.parent
        return bool(asked and asked.first_conjunct.dep == "ROOT" and sought.determiner == "the")
    described = any(each.dep in _DESCRIPTIONS and each.word != "of" for each in node.children)
    nominals = node.phrase.nominals if node.phrase else ()
    described |= any(each.names for each in nominals)
    main = above[0].first_conjunct.dep == "ROOT" and above[0].lemma not in MAKING
    main &= described or above[0].lemma in SWEEPING
    return draft.force == "command" and place.dep == "dobj" and main
