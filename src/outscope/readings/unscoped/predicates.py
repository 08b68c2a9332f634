"""One predicate with its arguments, prepositional phrases and adverbs."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from outscope.readings.formula import (
    TRUE,
    Atom,
    Const,
    Equals,
    Formula,
    Not,
    Quantifier,
    Term,
    Var,
    conjoin,
)
from outscope.readings.unscoped.draft import SOMEONE, Argument, Draft, is_operator
from outscope.syntax.coordination import conjuncts
from outscope.syntax.nodes import CLAUSES, Node

__all__ = ["Context", "ReadClause", "marker", "modifier", "predicate"]

_SILENT = {"punct", "cc", "preconj", "expl", "case"}
_HELPERS = {"be", "have", "do", "get", "will", "would", "to", "'ll", "'d", "'s", "'ve", "'m", "'re"}
_HELPERS |= {"wo", "ll", "ve", "m", "s", "re", "d", "na", "ta", "ai", "getting", "got", "gets"}
_TIME = re.compile(
    r"\d|\b(?:\w*day|\w*night|time|morning|afternoon|evening|week|weekend|month|quarter|year|hour"
    r"|minute|second|moment|spring|summer|autumn|fall|winter|season|tomorrow|term|shift|way)s?\b"
)
_SILENT_WORDS = {"please", "each", "all", "both", "either"}
_OBJECTS = ("dobj", "dative", "attr", "oprd", "acomp", "ccomp", "xcomp", "pobj")
_PREPOSITIONS = ("prep", "agent", "dative")
_MARKERS = {"when", "whenever", "where", "wherever", "once", "so", "even", "only"}
_EXCEPTING = {"except", "excluding", "except_for", "but", "other_than", "besides", "apart_from"}
_SUBJECT_CONTROL = {"promise", "use", "take", "spend"}
_OBJECT_CONTROL = {"prevent", "stop", "bar", "prohibit", "keep", "thank", "blame", "accuse"}
_TIMES = re.compile(r"(exactly|only|at least|at most|more than) (once|twice)")


@dataclass(frozen=True)
class Context:
    """What a predicate takes from its surroundings."""

    fragment: Callable[[Draft, Node], Formula]
    """Reads a part that stands on its own, such as an aside."""
    subject: Argument | None = None
    passive: bool = False
    main: bool = False
    gap: Term | None = None
    """What a relative clause without a pronoun is about, to fill its missing object."""
    shared: Node | None = None
    """An object that a later verb has."""
    extra: tuple[Node, ...] = ()
    """The modifiers of the *be* that this predicate follows."""

    def inner(self, subject: Argument | None, gap: Term | None = None) -> Context:
        return Context(self.fragment, subject, gap=gap)


ReadClause = Callable[[Draft, Node, Context], Formula]


@dataclass
class _Frame:
    """A predicate's dependents, by what they do."""

    objects: list[Node] = field(default_factory=list)
    clauses: list[Node] = field(default_factory=list)
    modifiers: list[Node] = field(default_factory=list)
    particles: list[str] = field(default_factory=list)
    agent: Node | None = None


def marker(head: Node) -> str:
    """The words that introduce a subordinate clause: `if`, `so_that`, `only_when`."""
    return "_".join(each.word for each in _markers(head)).replace(" ", "_")


def _markers(head: Node) -> list[Node]:
    if head.dep == "conj" and head.parent is not None:  # "when A or when B"
        first = [each.word for each in _markers(head.parent)]
        return [each for each in head.find("mark", "advmod") if each.word in first]
    if head.dep not in ("advcl", "aside"):
        return []
    found: list[Node] = []
    for child in head.children:
        opens = child.dep == "mark" or (child.dep == "advmod" and child.word in _MARKERS)
        if opens and child.start < head.start and not any(e.item for e in child.walk()):
            found.extend(child.walk())
        elif child.dep != "punct":
            break
    named = any(each.word not in ("only", "even", "for") for each in found)
    return sorted(found, key=lambda each: each.start) if named else []


def predicate(
    draft: Draft, head: Node, dependents: Sequence[Node], context: Context, read: ReadClause
) -> Formula:
    """What `head` says of the subject. `read` reads the clauses among its dependents."""
    subject = context.subject or SOMEONE
    if _is_preposition(head):
        return draft.spread(
            [subject],
            lambda term: conjoin(
                _relation(draft, head, term, context, read),
                *(modifier(draft, each, term, context, read) for each in context.extra),
            ),
            once=any(map(_has_slots, [head, *context.extra])),
        )
    frame = _frame(draft, head, [*dependents, *context.extra], context)
    if head.lemma == "be" and not context.passive:
        said = _copula(draft, head, frame, context, read)
        if said is not None:
            return said
    objects = [draft.argument(each) for each in frame.objects]
    for n, each in enumerate(frame.objects):
        if each.word.endswith(("self", "selves")) and not each.item:
            objects[n] = subject
    gap = context.gap
    stranded = any(_is_preposition(each) and not each.children for each in frame.modifiers)
    if gap is not None and not stranded and not any(each.is_verb for each in frame.clauses):
        objects, gap = [*objects, Argument((gap,))], None
    arguments = [subject, *objects]
    if head.find("csubj", "csubjpass"):
        arguments = objects
    if frame.agent is not None:
        arguments.insert(0, draft.argument(frame.agent))
    active = head.is_verb and (frame.agent is not None or not context.passive)
    name = "_".join([(head.lemma or head.word) if active else head.word, *frame.particles])
    name = name.replace(" ", "_")
    if head.item:
        name = "do"  # a modal whose verb is left out
    elif (name in ("have", "be") or head.word == "going") and not objects and head.find("xcomp"):
        name = "going_to" if head.word == "going" else f"{name}_to"
    counts = {each: times for each in frame.modifiers if (times := _times(each))}
    modifiers = [each for each in frame.modifiers if each not in list(counts)[:1]]
    lone = head.is_verb and not frame.particles and not counts and len(modifiers) == 1
    if lone and _is_simple(modifiers[0]) and _joins_verb(modifiers[0]):
        name = f"{name}_{modifiers[0].word}"
        arguments.append(draft.argument(modifiers[0].find("pobj")[0]))
        modifiers = []

    glued = "/" in head.word  # "add/remove"

    def say(*terms: Term) -> Formula:
        chosen = dict(zip(map(id, arguments), terms, strict=True))
        actor = Argument((chosen[id(subject)],)) if id(subject) in chosen else SOMEONE
        controller = actor
        if objects and head.lemma not in _SUBJECT_CONTROL:
            controller = Argument((chosen[id(objects[-1])],))
        clauses = [
            _complement(draft, each, context.inner(controller, gap if each.is_verb else None), read)
            for each in frame.clauses
        ]
        if not modifiers and not counts:
            return Atom(name, (*terms, *clauses), glued)
        event = Var(next(draft.events))
        inner = context.inner(controller if head.lemma in _OBJECT_CONTROL else actor, gap)
        how = conjoin(*(modifier(draft, each, event, inner, read) for each in modifiers))
        bound, number = next(iter(counts.values()), ("some", None))
        happens = Atom(name, (event, *terms, *clauses), glued)
        return Quantifier(bound, event.name, happens, how, number)

    once = bool(frame.clauses) or any(map(_has_slots, modifiers))
    return draft.spread(arguments, say, once=once)


def _times(adverb: Node) -> tuple[str, int] | None:
    """*Exactly once* and *at most twice* count events."""
    if adverb.word not in ("once", "twice") or any(each.item for each in adverb.walk()):
        return None
    words = sorted(adverb.walk(), key=lambda each: each.start)
    if match := _TIMES.fullmatch(" ".join(each.word for each in words)):
        return match[1].replace("only", "exactly").replace(" ", "_"), 1 + (match[2] == "twice")
    return None


def _complement(draft: Draft, head: Node, context: Context, read: ReadClause) -> Formula:
    finite = head.find("nsubj", "nsubjpass", "expl") and not any(
        each.tag == "TO" for each in head.find("aux")
    )
    said = draft.slot(read(draft, head, context), "clause" if finite else "plain")
    asks = any(each.word in ("if", "whether") for each in head.find("mark"))
    return Atom("whether", (said,)) if asks else said


def modifier(draft: Draft, node: Node, term: Term, context: Context, read: ReadClause) -> Formula:
    """What a prepositional phrase, an adverb or a loose noun phrase says of `term`."""
    if node in draft.terms and node.phrase is None:  # the "where" of a relative clause
        return Atom("at", (term, draft.terms[node]))
    if node.phrase:
        rate = node.dep == "npadvmod" and node.phrase.determiner.name == "a" and node.is_universal
        name = "per" if rate or node.word.startswith("per ") else None
        if name is None and node.dep in ("npadvmod", "advmod"):
            counted = node.phrase.determiner.number is not None and node.phrase.head != "times"
            counted |= node.phrase.has_unit and node.phrase.determiner.name in ("a", "several")
            name = "for" if counted else "at" if _TIME.search(node.word) else None
        if name is None:
            return draft.unanalysed(node, term)
        return draft.spread([draft.argument(node)], lambda other: Atom(name, (term, other)))
    if node.dep in ("dep", "meta", "nmod", "compound", "mark", "aux", "auxpass") or node.tag in (
        "XX",
        "FW",
        "LS",
        "SYM",
    ):
        return draft.unanalysed(node, term)
    if node.is_verb and not _is_preposition(node):
        return draft.slot(read(draft, node, context.inner(context.subject)), "conjunct")
    inner = replace(context.inner(Argument((term,)), context.gap), shared=None)
    if _is_preposition(node):
        if len(conjuncts(node)) == 1 and not any(map(is_operator, node.children)):
            return _relation(draft, node, term, context, read)
        return read(draft, node, inner)
    return read(draft, node, replace(inner, gap=None))


def _frame(draft: Draft, head: Node, dependents: Sequence[Node], context: Context) -> _Frame:
    frame = _Frame()
    subjects = [each for each in head.find("nsubj", "nsubjpass") if each in draft.terms]
    skipped = [*subjects[-1:], *_markers(head)]
    for node in dependents:
        if node in skipped or is_operator(node) or _is_silent(node):
            continue
        if node.dep == "conj" and not node.phrase:
            continue
        if node.dep == "prt" and not frame.particles:
            frame.particles.append(node.word)
        elif node.dep == "agent" and _is_simple(node) and frame.agent is None:
            frame.agent = node.find("pobj")[0]
        elif node in draft.terms and node.dep in _OBJECTS:
            frame.objects.append(node)
        elif not node.phrase and node.dep in (*CLAUSES, "acomp", "oprd", "attr"):
            frame.clauses.append(node)
        else:
            frame.modifiers.append(node)
    if context.shared is not None and not frame.objects:
        frame.objects.append(context.shared)
    return frame


def _is_silent(node: Node) -> bool:
    if node.phrase or node.children:
        return node.dep in ("npadvmod", "appos") and node.word.endswith(("self", "selves"))
    if node.dep == "mark":
        asks = node.parent is not None and node.parent.dep in ("ccomp", "xcomp", "csubj")
        return node.word in ("that", "for", "to") or (asks and node.word in ("if", "whether"))
    if node.dep in ("aux", "auxpass"):
        return node.lemma in _HELPERS or node.word in _HELPERS
    follows_if = node.word == "then" and node.parent and node.parent.find("advcl")
    return node.dep in _SILENT or node.word in _SILENT_WORDS or bool(follows_if)


def _is_preposition(node: Node) -> bool:
    if node.phrase or node.lemma == "be":
        return False
    if node.is_verb:
        return node.dep in _PREPOSITIONS and not node.find("dobj", "nsubj")
    return node.dep in _PREPOSITIONS or node.tag == "IN" or bool(node.find("pobj", "pcomp"))


def _is_simple(node: Node) -> bool:
    """Whether it is one preposition with a noun phrase, and nothing else."""
    rest = [each for each in node.children if each.dep != "punct"]
    plain = _is_preposition(node) and not node.item and not node.is_verb
    return plain and len(rest) == 1 and rest[0].dep == "pobj" and rest[0].phrase is not None


def _joins_verb(link: Node) -> bool:
    return " " not in link.word and link.word != "between"


def _has_slots(node: Node) -> bool:
    """Whether it holds an operator or a clause, which must be read only once."""
    if node.phrase:
        return any(each.find("neg") for each in conjuncts(node))
    return bool(node.operator) or node.is_verb or any(map(_has_slots, node.children))


def _copula(
    draft: Draft, head: Node, frame: _Frame, context: Context, read: ReadClause
) -> Formula | None:
    """*Be* adds no predicate of its own. None where it has to, as in *the plan is to wait*."""
    subject = context.subject or SOMEONE
    rest = [*frame.clauses, *frame.modifiers]

    def describe(term: Term) -> list[Formula]:
        return [modifier(draft, each, term, context, read) for each in rest]

    once = any(map(_has_slots, rest))
    if head.find("expl") and len(frame.objects) == 1:
        pivot = draft.argument(frame.objects[0])
        return draft.spread(
            [pivot], lambda term: conjoin(*describe(term)) if rest else _exists(term), once=once
        )
    if head.find("csubj") or frame.particles or len(frame.objects) > 1:
        return None
    if frame.objects and not frame.clauses:
        pair = [subject, draft.argument(frame.objects[0])]
        return draft.spread(pair, lambda a, b: conjoin(Equals(a, b), *describe(a)), once=once)
    complements = [each for each in frame.clauses if not each.is_verb or each.dep == "acomp"]
    complements += [e for e in frame.modifiers if _is_preposition(e) and e.start > head.start]
    complements += [e for e in frame.modifiers if e.tag == "WRB"]
    complements += [
        e
        for e in frame.modifiers[::-1]
        if not e.phrase and e.start > head.start and e.dep == "advmod"
    ]
    if frame.objects or not complements:
        return None
    extra = tuple(each for each in rest if each is not complements[0])
    return read(draft, complements[0], replace(context.inner(subject, context.gap), extra=extra))


def _exists(term: Term) -> Formula:
    return Atom("exist", (term,)) if isinstance(term, Const) else conjoin(TRUE, Equals(term, term))


def _relation(draft: Draft, node: Node, term: Term, context: Context, read: ReadClause) -> Formula:
    """A preposition as a relation between `term` and its object."""
    words, rest, opening = [node], [], _markers(node)
    for word in words:  # "out of", "according to", "such as"
        for child in word.children:
            if is_operator(child) or child.dep in ("punct", "cc", "preconj") or child in opening:
                continue
            if child.dep == "conj" and not child.phrase and word is node:
                continue
            chained = _is_preposition(child) and not word.find("pobj") and len(words) == 1
            part = (
                child.word in ("such", "due", "rather", "of", "to", "instead")
                and not child.children
            )
            if (chained or part) and not child.item:
                words.append(child)
            else:
                rest.append(child)
    words_in_order = sorted(words, key=lambda each: each.start)
    name = "_".join(each.word for each in words_in_order).replace(" ", "_")
    denial = draft.operators(
        [node, *(e for word in words[1:] for e in word.children if is_operator(e))]
    )
    if node.item and node.word in ("without", "w/o"):
        name = "with"
    elif node.item:
        denial = denial[1:]  # `clause` has taken it
    objects = [each for each in rest if each in draft.terms and each.dep != "npadvmod"][:2]
    parts: list[Formula] = []
    for each in objects:
        parts.append(_related(draft, name, term, draft.argument(each)))
    for each in rest:
        if each.dep in ("pcomp", "pobj", *CLAUSES) and each not in objects:
            if each.is_verb:
                said = draft.slot(read(draft, each, context.inner(context.subject)), "clause")
                parts.append(said if name == "with" else Atom(name, (term, said)))
            elif not each.children and not each.item:
                parts.append(Atom(name, (term, Const(each.word))))  # "in general", "until now"
            else:
                parts.append(
                    Atom(name, (term, draft.slot(modifier(draft, each, term, context, read))))
                )
            objects.append(each)
    if not parts:
        parts.append(Atom(name, (term,) if context.gap is None else (term, context.gap)))
    parts += [modifier(draft, each, term, context, read) for each in rest if each not in objects]
    return draft.under(denial, conjoin(*parts))


def _related(draft: Draft, name: str, term: Term, other: Argument) -> Formula:
    if name in ("between", "among") and len(other.terms) > 1 and not other.denied:
        return Atom(name, (term, *other.terms))
    if name in _EXCEPTING and not term.name.startswith("e") and other.node and other.node.phrase:
        phrase = other.node.phrase
        if phrase.kind == "common" and phrase.determiner.name in ("a", "bare", "some"):
            same = draft.spread([replace(other, either=True)], lambda each: Equals(term, each))
            return Not(draft.slot(same, "closed"))
        return draft.spread([replace(other, either=False)], lambda each: Not(Equals(term, each)))
    return draft.spread([other], lambda each: Atom(name, (term, each)))
