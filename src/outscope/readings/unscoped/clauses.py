"""Clauses: coordination, operators and subordinate clauses around each predicate."""

from __future__ import annotations

from dataclasses import replace

from outscope.readings.formula import Atom, Const, Formula, If, Not, conjoin
from outscope.readings.unscoped.draft import (
    SOMEONE,
    Argument,
    Draft,
    is_operator,
    join,
)
from outscope.readings.unscoped.predicates import Context, marker, predicate
from outscope.syntax.coordination import conjuncts, is_or
from outscope.syntax.nodes import SUBJECTS, Node

__all__ = ["clause", "is_command"]

_CONDITIONS = {"if", "when", "whenever", "once", "where", "wherever", "provided", "provided_that"}
_CONDITIONS |= {"providing", "as_long_as", "so_long_as", "in_case", "assuming", "as_soon_as"}
_LOOSE = {"because", "although", "though", "so", "since", "as", "whereas", "even_though", "even_if"}
_OUTSIDE = ("advcl", "parataxis", "aside")
_NO_OBJECT = "be come go sit stand wait arrive wave smile laugh try look listen work live fail exit"


def is_command(head: Node) -> bool:
    helpers = {each.word for each in head.find("aux")} - {"do"}
    bare = head.tag in ("VB", "VBP") or any(each.word == "be" for each in head.find("auxpass"))
    bare &= head.lemma not in ("thank", "hope", "wish", "love", "appreciate")
    return head.is_verb and bare and not helpers and not head.find(*SUBJECTS)


def clause(draft: Draft, head: Node, context: Context) -> Formula:
    """What a verb, adjective or preposition says, with those that are coordinated with it."""
    members = conjuncts(head)
    fronted = [each for each in head.find("advcl") if each.start < head.start and len(members) > 1]
    groups: list[list[tuple[Node, Context]]] = []
    for member in members:
        context = _context(draft, member, context, first=member is head)
        if groups and _shares_operators(member, groups[-1][0][0]):
            groups[-1].append((member, context))
        else:
            groups.append([(member, context)])
    either = is_or(members)
    parts = [_group(draft, group, either, fronted, members) for group in groups]
    if len(parts) > 1:
        denied = any(each.word == "nor" for member in members for each in member.find("cc"))
        parts = [draft.slot(part, "conjunct") for part in parts]
        if denied:
            neither = any(each.word == "neither" for each in head.find("preconj"))
            parts = [Not(part) if n or neither else part for n, part in enumerate(parts)]
        either = either and not denied
    formula = join(parts, either)
    for each in reversed(fronted):
        formula = _subordinate(draft, each, formula, groups[0][0][1])
    return formula


def _context(draft: Draft, head: Node, outer: Context, *, first: bool) -> Context:
    """The subject and voice of a predicate: its own, or those that it inherits."""
    own = [each for each in head.find("nsubj", "nsubjpass") if each in draft.terms]
    participle = head.tag in ("VBN", "VBD")
    passive = participle and bool(head.find("auxpass", "nsubjpass", "agent"))
    if participle and not head.find("aux", *SUBJECTS):
        passive |= (head.tag == "VBN" or head.dep == "acl") if first else outer.passive
    subject = outer.subject
    if own and own[-1].word.endswith(("self", "selves")) and subject:
        pass
    elif own:
        subject = draft.argument(own[-1])
    elif outer.main and is_command(head) and (first or subject is None or _is_urged(head)):
        subject = Argument((Const("you"),))
    elif subject is None:
        subject = SOMEONE if head.tag in ("VB", "VBD", "VBP") else Argument((Const("it"),))
    return replace(outer, subject=subject, passive=passive, extra=outer.extra if first else ())


def _is_urged(verb: Node) -> bool:
    """*We are late, so hurry*: a command after a statement."""
    return verb.tag == "VB" and any(each.word in ("so", "please") for each in verb.children)


def _shares_operators(verb: Node, first: Node) -> bool:
    """*shall log and report*, but not *did not come and was missed*."""
    operators = [each for each in first.children if is_operator(each)]
    if not operators or verb.find(*SUBJECTS) or verb.find("aux"):
        return False
    own = [each.operator for each in verb.children]
    if "modal" in own or (verb.tag in ("VBZ", "VBD", "VBP") and verb.tag != first.tag):
        return False
    if any(each.tag in ("VBZ", "VBD", "VBP") for each in verb.find("auxpass")):
        return False
    denies = any(each.operator != "modal" for each in operators)
    contrast = any(each.word == "but" for each in first.find("cc")) or "negation" in own
    return not (denies and (contrast or (is_command(first) and not is_or([first]))))


def _group(
    draft: Draft,
    group: list[tuple[Node, Context]],
    either: bool,
    done: list[Node],
    members: list[Node],
) -> Formula:
    """Predicates that lie under the operators of the first of them."""
    parts = []
    for n, (head, context) in enumerate(group):
        later = members[members.index(head) + 1 :]
        context = replace(context, shared=_shared_object(head, later))
        own = [each for each in head.children if each.dep not in _OUTSIDE or is_operator(each)]
        part = predicate(draft, head, own, context, clause)
        outer = [e for e in head.find(*_OUTSIDE) if e not in done and e not in own]
        for each in [each for each in outer if not _is_outside(each, head)]:
            part = _subordinate(draft, each, part, context)
        words = [head] if head.word not in ("without", "w/o") else []
        words += [each for each in head.children if is_operator(each)]
        operators = draft.operators(words, main=context.main)
        outside = [each for each in reversed(outer) if _is_outside(each, head)]
        if n == 0:
            top, last = operators, outside
        else:
            part = draft.under(operators, part)
            for each in outside:
                part = _subordinate(draft, each, part, context)
        parts.append(draft.slot(part, "conjunct") if len(group) > 1 else part)
    formula = draft.under(top, join(parts, either))
    for each in last:
        formula = _subordinate(draft, each, formula, group[0][1])
    return formula


def _shared_object(verb: Node, later: list[Node]) -> Node | None:
    """The object of *find and delete all files* belongs to both verbs."""
    if verb.lemma in _NO_OBJECT.split():
        return None
    for other in [verb, *later]:
        if other is not verb and (objects := [e for e in other.find("dobj") if e.phrase]):
            return objects[0]
        after = [each for each in other.children if each.start > other.start]
        if not other.is_verb or any(e.dep not in ("cc", "conj", "punct", "prt") for e in after):
            break
    return None


def _is_outside(node: Node, head: Node) -> bool:
    """Whether a subordinate clause is out of the reach of the main clause's operators."""
    word = marker(node).removeprefix("only_")
    loose = word in _CONDITIONS | _LOOSE or word == "unless"
    return node.dep != "advcl" or node.start < head.start or loose


def _subordinate(draft: Draft, node: Node, main: Formula, context: Context) -> Formula:
    if node.dep == "aside":
        return conjoin(main, context.fragment(draft, node))
    if node.phrase:
        return conjoin(main, draft.unanalysed(node))
    word = marker(node)
    inner = Context(context.fragment, context.subject, main=node.dep == "parataxis")
    said = clause(draft, node, inner)
    inverted = not word and any(e.word == "should" and e.start == 0 for e in node.children)
    if word == "unless":
        return If(Not(draft.slot(said, "condition")), draft.slot(main, "conjunct"))
    if word in ("only_if", "only_when"):
        return If(draft.slot(main, "conjunct"), draft.slot(said, "clause"))
    if inverted or (word in _CONDITIONS and (word == "if" or node.tag != "VBD")):
        return If(draft.slot(said, "condition"), draft.slot(main, "conjunct"))
    if not word and any(each.tag == "TO" for each in node.find("aux")):
        word = "in_order_to"
    other = Atom(word, (draft.slot(said, "clause"),)) if word else draft.slot(said, "conjunct")
    parts = [draft.slot(main, "conjunct"), other]
    return conjoin(*(parts if word or node.start > (node.parent or node).start else parts[::-1]))
