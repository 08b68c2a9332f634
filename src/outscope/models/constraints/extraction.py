"""Reading from a sentence the question of counts that decides a pair's scope."""

from __future__ import annotations

from outscope.core.items import Item
from outscope.models.constraints.triples import PREPOSITIONS, Question, Triple
from outscope.models.features import View
from outscope.models.features.view import is_clause, is_verb
from outscope.syntax.dictionary import inflect, verb_tags
from outscope.syntax.parser import Word

__all__ = ["question_for", "ranging_and_shared"]

_SUBJECTS = ("nsubj", "nsubjpass")
_MAX_LINKS = 5
_MAX_CHARACTERS = 60


def ranging_and_shared(view: View, a: Item, b: Item) -> tuple[Item, Item] | None:
    """The item that ranges over cases, and the indefinite that those cases may or may not share."""
    for ranging_class in ("universal", "counted"):
        for ranging, shared in ((a, b), (b, a)):
            ranges = view.quantifier_class(ranging) == ranging_class
            if ranges and view.quantifier_class(shared) in ("indefinite", "counted"):
                return ranging, shared
    return None


def question_for(view: View, ranging: Item, shared: Item) -> Question | None:
    """Can one of `shared` go with many of `ranging`? None if no simple relation links them."""
    nouns = {item: _noun(view, item) for item in (ranging, shared)}
    if not all(nouns.values()):
        return None
    earlier, later = sorted(nouns, key=lambda item: item.id)
    for first, second, words in (
        (ranging, shared, _relation(view, ranging, shared)),
        (shared, ranging, _relation(view, shared, ranging)),
        (earlier, later, _between(view, earlier, later)),
    ):
        if words and len(relation := " ".join(words)) <= _MAX_CHARACTERS and relation.strip("_ "):
            triple = Triple.of(nouns[first], relation, nouns[second])
            return Question(triple, 1 if first == ranging else 2, view.sentence.text)
    return None


def _noun(view: View, item: Item) -> str:
    nominals = view.phrases[item.id - 1].nominals
    noun = nominals[-1].noun.replace("_", " ").strip() if nominals else ""
    return noun if len(noun) <= _MAX_CHARACTERS else ""


def _between(view: View, earlier: Item, later: Item) -> list[str] | None:
    """Where the parse gives no relation: a verb and its prepositions, or a double object."""
    words = view.sentence.text[earlier.end : later.start].lower().split()
    if not words:
        return ["get"]
    simple = verb_tags(words[0]) and PREPOSITIONS.issuperset(words[1:])
    return words if simple and earlier.start == 0 else None


def _relation(view: View, first: Item, second: Item) -> list[str] | None:
    """The words that lead from `first`, taken as the subject, to `second`."""
    up, top, down = view.route(first, second)
    own = {word.i for item in (first, second) for word in view.words[item.id - 1]}
    up = [word for word in up[:1] if word.i in own] + [word for word in up if word.i not in own]
    links = [word for word in reversed(down) if word.i not in own]
    if not down or len(links) > _MAX_LINKS or (links and down[-1].dep == "conj" and not up):
        return None
    if any(word.dep == "conj" for word in links[1:]):
        return None
    if not up or top.i in own:  # "a lamp on every desk", "every clerk who opens a case"
        if not links:
            return ["belong", "to"] if down[-1].dep == "poss" else None
        return _words(view, links)
    if len(up) > 1 or not is_verb(top) or any(w.dep != "conj" and is_clause(w) for w in links):
        return None
    if up[0].dep in _SUBJECTS:
        if links and links[0].dep == "conj" and view.parse.children(links[0], *_SUBJECTS):
            return None
        return _words(view, links if links and links[0].dep == "conj" else [top, *links])
    if down[-1].dep in _SUBJECTS:
        return None
    if up[0].dep == "dative":
        return ["get"] if not links else None
    if up[0].dep in ("dobj", "attr"):  # "put a stamp on every letter"
        attached = links and links[0].pos == "ADP"
        return _words(view, [top, *links], passive=True) if attached else None
    return None


def _words(view: View, links: list[Word], *, passive: bool = False) -> list[str]:
    """A chain of heads as a verb phrase that opens with a bare verb."""
    head, *rest = links
    reduced = head.tag == "VBN" and head.dep == "acl"
    if not is_verb(head):
        words = ["be", head.text]
    elif head.lemma != "be" and (passive or reduced or view.parse.children(head, "auxpass")):
        words = ["be", inflect(head.lemma.lower(), "VBN")]
    else:
        words = [head.lemma]
    words += [particle.text for particle in view.parse.children(head, "prt")]
    for word in rest:
        words += [each.text for each in view.parse.children(word, "det", "aux")] + [word.text]
    return words
