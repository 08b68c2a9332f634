"""Words that stand in for others: an empty *it*, the *what* of *what follows*, a colon for *is*."""

from __future__ import annotations

from outscope.core.determiners import Determiner
from outscope.syntax.nodes import COMPLEMENTS, SUBJECTS, Node
from outscope.syntax.phrases import Nominal, NounPhrase

__all__ = ["fill_placeholders"]

_ASKING = frozenset(
    """ask care check clarify consider decide define describe determine discuss explain figure find
    forget guess identify imagine indicate know learn matter note recall remember see show specify
    state tell understand wonder""".split()  # noqa: SIM905
)
_RELATIVES = ("that", "who", "which", "whom")
_TAKING = ("take", "cost", "make")


def fill_placeholders(nodes: list[Node]) -> None:
    for node in nodes:
        if (host := node.parent) is None:
            continue
        if node.word == "it" and node.dep == "nsubj" and node.item is None:  # it points to nothing
            _ = _cleft(node, host) or _extraposed(node, host)
        elif node.word.split()[-1:] == ["what"] and host.is_verb and not node.children:
            _free_relative(node, host)
        elif node.word == ":" and host.dep == "ROOT" and host.phrase:
            _definition(node, host)


def _drop(node: Node) -> None:
    if node.parent is not None:
        node.parent.children.remove(node)
    node.phrase = None


def _cleft(it: Node, verb: Node) -> bool:
    """*It is Ann who pays* says that Ann pays."""
    focus = next((each for each in verb.find("attr") if each.phrase), None)
    if verb.lemma != "be" or focus is None or verb.parent is None or verb.find("neg", "aux"):
        return False
    for clause in [*focus.find("relcl"), *verb.find("relcl", "ccomp")]:
        for pronoun in (e for e in clause.find("nsubj", "nsubjpass", "dobj") if not e.children):
            if pronoun.word in _RELATIVES and not pronoun.item and clause.start > focus.start:
                clause.attach(verb.parent, verb.dep)
                focus.attach(clause, pronoun.dep)
                for each in (it, pronoun, verb):
                    _drop(each)
                for each in list(verb.children):
                    each.attach(clause, each.dep)
                return True
    return False


def _extraposed(it: Node, verb: Node) -> bool:
    """In *it takes Ann an hour to get home*, her getting home is the subject."""
    if verb.lemma not in _TAKING and not verb.find(*COMPLEMENTS):
        return False
    holders = [verb, *verb.find("dobj", *COMPLEMENTS)]
    if verb.lemma == "seem" or any(each.word == "the case" for each in holders):
        return False
    later = [e for each in holders for e in each.find("xcomp", "advcl", "relcl", "acl", "ccomp")]
    for clause in sorted(later, key=lambda each: each.start):
        opening = [each.word for each in clause.find("aux", "mark", "neg")]
        if clause.start > verb.start and ("to" in opening or _opens(opening)):
            if not verb.find("attr", "dobj", "dative") and clause.dep in ("xcomp", "ccomp"):
                return False  # an adjective takes its clause as it is
            _drop(it)
            clause.attach(verb, "csubj")
            for each in verb.find("dobj"):  # "how long will it take her"
                if each.phrase and each.determiner is None and each.start == verb.end + 1:
                    each.dep = "dative" if each.text[0].isalpha() else each.dep
            return True
    return False


def _opens(words: list[str]) -> bool:
    return bool(words) and words[0] in ("that", "whether", "whether or not")


def _free_relative(what: Node, clause: Node) -> None:
    """*Keep what is left* is to keep the thing that is left."""
    clause = clause.first_conjunct
    host = clause.parent
    if host is None or clause.extent()[0] != what.start or clause.dep in ("ROOT", "parataxis"):
        return
    words = clause.ancestors()[-1].walk()
    before = next((each for each in words if each.end + 1 == what.start and not each.phrase), None)
    if before and before.dep == "prep" and (host is before or not before.children):
        host, dep = before, "pobj"
    elif clause.dep in ("csubj", "csubjpass"):
        dep = clause.dep.replace("c", "n")
    elif host is before and host.is_verb and host.lemma not in _ASKING and not host.find("dobj"):
        dep = "attr" if host.lemma == "be" else "dobj"
    else:
        return
    assert what.parent is not None
    Node(what.start, what.end, what.text, "which", tag="WDT").attach(what.parent, what.dep)
    factor = what.phrase.factor if what.phrase else None  # "twice what he earns"
    thing = Nominal("amount" if factor else "thing")
    what.phrase = NounPhrase(what.text, "common", Determiner("the"), (thing,), factor=factor)
    what.tag = "NN"
    what.attach(host, dep)
    clause.attach(what, "relcl")


def _definition(colon: Node, term: Node) -> None:
    """*Berth: a place to moor* says what a berth is."""
    said = next((e for e in term.find("appos") if 0 < e.start - colon.end < 3), None)
    if said is None or said.determiner not in ("a", "the") or term.parent is None:
        return
    if term.determiner in (None, "bare") and not term.find(*SUBJECTS):
        colon.word, colon.lemma, colon.tag = "is", "be", "VBZ"
        colon.attach(term.parent, "ROOT")
        for each in [each for each in term.children if each.start > said.start]:
            each.attach(said, each.dep)
        term.attach(colon, "nsubj")
        said.attach(colon, "attr")
