"""From a sentence's skeleton to its unscoped form."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from outscope.core.sentence import Sentence, check_limits
from outscope.core.streams import batches
from outscope.readings.formula import (
    Atom,
    Const,
    Equals,
    Force,
    Formula,
    Quantifier,
    Term,
    Var,
    conjoin,
)
from outscope.readings.unscoped.clauses import clause, is_command
from outscope.readings.unscoped.draft import SOMEONE, Argument, Draft, is_operator
from outscope.readings.unscoped.form import Binder, UnscopedForm
from outscope.readings.unscoped.nouns import modifiers_of, plain_term, quantifier_of
from outscope.readings.unscoped.places import bind_donkeys
from outscope.readings.unscoped.predicates import Context, marker, modifier
from outscope.readings.unscoped.pronouns import antecedents
from outscope.syntax.coordination import conjuncts
from outscope.syntax.nodes import EXAMPLE_WORDS, SUBJECTS, Node
from outscope.syntax.operators import opens_phrase
from outscope.syntax.parser import BATCH
from outscope.syntax.repairs import repair
from outscope.syntax.skeleton import skeletons

__all__ = ["build", "unscoped_form", "unscoped_forms"]

_RELATIVES = {"who", "whom", "which", "that", "whose", "where", "when", "why", "whereby"}
_ABSTRACT = (  # nouns that are no object of the clause after them: "a chance to win"
    "ability attempt capability chance decision effort fact failure mean need opportunity option "
    "permission place plan possibility reason request right time way accusation belief claim "
    "evidence hope idea new proof risk rumor rumour sign"
)


def unscoped_form(sentence: Sentence) -> UnscopedForm:
    """The unscoped form, from a sentence's items, their marks, its `refs` and its parse."""
    return next(unscoped_forms([sentence]))


def unscoped_forms(sentences: Iterable[Sentence]) -> Iterator[UnscopedForm]:
    """The same for a stream of sentences, which are parsed in batches."""
    for batch in batches(sentences, BATCH):
        for sentence in batch:
            check_limits(sentence)
        for sentence, tree in zip(batch, skeletons(batch), strict=True):
            repair(tree, sentence.scoping)
            yield build(sentence, tree)


def build(sentence: Sentence, tree: Node, *, bind_pronouns: bool = True) -> UnscopedForm:
    """The form of a sentence whose skeleton has been repaired."""
    draft = Draft()
    phrases = sorted((node for node in tree.walk() if node.phrase), key=lambda node: node.start)
    relatives = _relative_pronouns(phrases)
    sources = (antecedents(sentence, phrases) if bind_pronouns else {}) | relatives
    plain = {node: plain_term(node, sources) for node in phrases}
    plain |= {node: host for node, host in relatives.items() if not node.item}
    bound = [node for node in phrases if plain[node] is None or modifiers_of(node)]
    draft.terms.update({node: Var(next(draft.variables)) for node in bound})
    draft.terms.update({node: _resolve(draft, plain, node) for node in plain})

    parts = [draft.slot(_fragment(draft, head), "conjunct") for head in tree.children]
    anchors = _anchors(plain)
    binders = {}
    for node in bound:
        same = None if plain[node] is None else _resolve(draft, plain, plain[node])
        quantifier = quantifier_of(draft, node, sources.get(node), same)
        binders[quantifier.variable] = _binder(draft, node, quantifier, relatives)
        anchors |= {
            each.item.id: node.item.id for each in _openers(node) if each.item and node.item
        }
    used = [each.node for slot in draft.slots.values() for each in slot.operators]
    used += [each for node in bound for each in _openers(node)]
    stray = [Atom(n.text, opaque=True) for n in tree.walk() if n.operator and n not in used]
    top = draft.slot(conjoin(*parts, *stray))
    force = _force(sentence.text, tree, draft)
    return bind_donkeys(
        UnscopedForm(sentence, force, tree, top.name, draft.slots, binders, anchors)
    )


def _resolve(
    draft: Draft, plain: Mapping[Node, Node | Const | None], target: Node | Const | None
) -> Term:
    """Follow pronouns back to a variable or a constant."""
    for _ in range(len(plain) + 1):
        if not isinstance(target, Node):
            break
        if target in draft.terms:
            return draft.terms[target]
        target = plain[target]
    return target if isinstance(target, Const) else Const("it")


def _openers(node: Node) -> list[Node]:
    return [each for each in node.find("neg") if opens_phrase(each, node)]


def _binder(
    draft: Draft, node: Node, quantifier: Quantifier, relatives: Mapping[Node, Node]
) -> Binder:
    owners = [each for each in node.find("poss") if each in draft.terms]
    owned = [Atom("of", (draft.terms[node], draft.terms[e])) for e in owners + _shared_of(node)]
    openers = _openers(node)
    described = [each for each in modifiers_of(node) if each not in owners + openers]
    no_two = node.phrase is not None and node.phrase.determiner.name == "not_numeral"
    return Binder(
        node,
        replace(quantifier, restriction=conjoin(quantifier.restriction, *owned)),
        conjoin(*(_describe(draft, node, each, relatives) for each in described)),
        negated=bool(openers) or no_two,
    )


def _shared_of(node: Node) -> list[Node]:
    """*The name and the size of each file*: the name is that of the file too."""
    members = conjuncts(node)
    while members[0].dep == "conj" and (before := members[0].parent) and before.phrase:
        members = conjuncts(before)
    alike = {each.phrase.determiner.name for each in members if each.phrase} <= {"the", "bare"}
    if node is members[-1] or not alike or any(map(modifiers_of, members[:-1])):
        return []
    links = [each for each in members[-1].find("prep") if each.word == "of"]
    return [each for link in links[:1] for each in link.find("pobj") if each.phrase][:1]


def _anchors(plain: Mapping[Node, Node | Const | None]) -> dict[int, int]:
    return {
        node.item.id: source.item.id
        for node, source in plain.items()
        if node.item and isinstance(source, Node) and source.item
    }


def _relative_pronouns(phrases: list[Node]) -> dict[Node, Node]:
    """Each relative pronoun, and phrase like *whose name*, with the phrase that it stands for."""
    found = {}
    for host in phrases:
        for verb in (each for first in host.find("relcl", "acl") for each in conjuncts(first)):
            before = [
                node
                for node in verb.walk()
                if node.start < verb.start and node.dep != "mark" and node not in found
            ]
            for node in sorted(before, key=lambda node: node.start):
                words = node.word.split()
                if node.word in _RELATIVES or words[0] == "whose" or words[-1] in ("which", "whom"):
                    found[node] = host
                    break
    return found


def _fragment(draft: Draft, head: Node) -> Formula:
    """A main clause, a heading or an aside."""
    noun = head.phrase is not None and head.phrase.kind == "common" and not head.children
    if head.dep == "aside" and not noun and not any(each.item for each in head.walk()):
        return _note(draft, head)
    if head.phrase and head.dep == "aside" and head.phrase.kind == "name" and not head.children:
        return Atom("label", (Const(head.text.strip("[]")),))
    if head.phrase:
        return draft.spread([draft.argument(head)], lambda term: Atom("mention", (term,)))
    if head.is_punctuation:
        return conjoin(*(_fragment(draft, e) for e in head.children if not _is_blank(e)))
    if is_operator(head):
        return draft.under(draft.operators([head]), Atom("so"))
    said = clause(draft, head, Context(_fragment, main=head.dep == "ROOT"))
    return Atom(marker(head), (draft.slot(said, "clause"),)) if marker(head) else said


def _is_blank(node: Node) -> bool:
    return all(each.is_punctuation for each in node.walk())


def _note(draft: Draft, head: Node, *about: Term) -> Formula:
    """An aside of one word or code, such as *(optional)* or *[R-12]*, is a label."""
    words = [each for each in head.walk() if not each.is_punctuation]
    if len(words) == 1 and " " not in words[0].text:
        return Atom("label", (*about, Const(words[0].text)))
    return draft.unanalysed(head, *about)


def _describe(draft: Draft, host: Node, node: Node, relatives: Mapping[Node, Node]) -> Formula:
    """What one dependent of a noun phrase says about it."""
    term = draft.terms[host]
    itself = Argument((term,))
    context = Context(_fragment, itself)
    if is_operator(node):
        return draft.under(draft.operators([node]), Atom("so", (term,)))
    examples = node.word in EXAMPLE_WORDS and node.find("pobj")
    if node.dep == "aside" and not examples and not any(each.item for each in node.walk()):
        return _note(draft, node, term)
    if node.phrase and node.dep in ("appos", "aside"):
        denial = draft.operators(node.find("neg"))
        other = draft.argument(node)
        single = host.phrase and not host.phrase.plural and len(other.terms) == 1
        if denial:
            return draft.under(denial, draft.spread([other], lambda each: Equals(term, each)))
        if single and node.dep == "appos":
            return draft.slot(draft.spread([other], lambda each: Equals(term, each)))
        other = replace(other, either=True)
        return draft.slot(draft.spread([other], lambda each: Atom("namely", (term, each))))
    if node.phrase and node.dep in ("compound", "nmod", "nummod", "amod"):
        return draft.slot(draft.spread([draft.argument(node)], lambda e: Atom("of", (term, e))))
    if node.phrase or not (node.is_verb or node.dep == "relcl") or node.dep in ("prep", "dep"):
        return draft.slot(modifier(draft, node, term, context, clause))
    if node.dep == "aside" and marker(node):
        return Atom(marker(node), (term, draft.slot(clause(draft, node, context), "clause")))
    if any(relatives.get(each) is host for each in node.walk()):
        return draft.slot(clause(draft, node, context), "clause")
    has_subject = bool(node.find(*SUBJECTS))
    infinitive = any(each.tag == "TO" for each in node.find("aux"))
    if not has_subject and not infinitive:
        return draft.slot(clause(draft, node, context))
    if node.dep == "aside":
        return draft.slot(clause(draft, node, context), "clause")
    gap = _has_gap(node, host)
    if gap:
        said = clause(draft, node, Context(_fragment, SOMEONE, gap=term))
    else:
        said = clause(draft, node, context if node.find("auxpass") else context.inner(SOMEONE))
    if has_subject and gap:
        return draft.slot(said, "clause")
    return Atom("to" if infinitive else "that", (term, draft.slot(said, "clause")))


def _has_gap(verb: Node, host: Node) -> bool:
    """Whether a clause lacks an object, as in *the book I want to read*."""
    if any(not each.children and not each.phrase for each in verb.find("prep")):
        return True
    if host.phrase and host.phrase.head.lower().removesuffix("s") in _ABSTRACT.split():
        return False
    if inner := [each for each in verb.find("xcomp", "ccomp") if each.is_verb]:
        return _has_gap(inner[0], host)
    return not verb.find("dobj", "attr", "acomp", "auxpass") and verb.lemma != "be"


def _force(text: str, tree: Node, draft: Draft) -> Force:
    heads = tree.find("ROOT")
    if not heads:
        return "statement"
    first = min((e for e in tree.walk() if e.text), key=lambda each: each.start)
    asks = first.phrase is not None and first.phrase.determiner.name in ("wh", "how_many")
    subjects = heads[0].find("nsubj", "nsubjpass", "expl")
    asks |= first.dep in ("aux", "auxpass") and bool(subjects) and first.parent is heads[0]
    last = max(tree.walk(), key=lambda each: each.end)
    quoted = last.phrase is not None and "?" in last.text and last.end >= len(text.rstrip())
    if (text.rstrip("\"')\u201d ").endswith("?") and not quoted) or (
        asks and text.rstrip()[-1] not in ".!"
    ):
        return "question"
    operators = [each for slot in draft.slots.values() for each in slot.operators]
    if any(each.main and each.word == "shall" for each in operators):
        return "requirement"
    return "command" if is_command(heads[0]) else "statement"
