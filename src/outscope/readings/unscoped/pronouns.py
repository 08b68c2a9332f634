"""What each pronoun points back to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from outscope.core.sentence import Sentence
from outscope.syntax.dictionary import is_person
from outscope.syntax.nodes import SUBJECTS, Node
from outscope.syntax.phrases import PRONOUNS

__all__ = ["antecedents"]

_THIRD_PERSON = ("it", "he", "she", "they")


def antecedents(sentence: Sentence, phrases: Sequence[Node]) -> dict[Node, Node]:
    """`REF` decides, unless grammar settles the matter or rules it out."""
    by_id = {node.item.id: node for node in phrases if node.item}
    found = {by_id[a]: by_id[b] for a, b in sentence.refs if a in by_id and b in by_id}
    for node in phrases:
        word, given = _pronoun(node), found.pop(node, None)
        if word not in _THIRD_PERSON:
            if source := _repeated(node, given, phrases):
                found[node] = source
            continue
        earlier = [
            each
            for each in reversed(phrases)
            if each.start < node.start and each.phrase and each.phrase.kind != "pronoun"
            if _fits(node, word, each, found)
        ]
        agreeing = [each for each in earlier if each.is_plural == (word == "they")]
        source = next((each for each in _by_grammar(node, given) if each in agreeing), None)
        if source is None and given and _fits(node, word, given, found):
            lone = word == "they" and not given.is_many and not _is_negative(given)
            source = agreeing[0] if lone and agreeing else given
        if source is None and not _is_empty(node):
            options = [each for each in earlier if _binds(sentence, each, node, word)]
            options += filter(_is_supposed, agreeing if node.dep.startswith("nsubj") else [])
            options = options or [each for each in agreeing if _stands_out(each, word, given)]
            if not options and word == "they" and node.dep not in ("dobj", "dative"):
                options = [each for each in earlier if _is_supposed(each) and not each.determiner]
            prefers_subject = word != "it" or node.dep.startswith("nsubj")
            subjects = [e for e in options if prefers_subject and e.dep.startswith("nsubj")]
            source = next(iter(subjects or options), None)
        if source is not None:
            found[node] = source
    for node in list(found):  # a circle of pronouns points to nothing
        if found.get(_origin(node, found)) is node:
            del found[node]
    return found


def _repeated(node: Node, given: Node | None, phrases: Sequence[Node]) -> Node | None:
    """*A vertex v ... v*, and *if a user asks, the user ...*, where the noun is the same."""
    phrase = node.phrase
    if phrase is None:
        return None
    if phrase.kind == "pronoun" and node.text != "u":
        return given if phrase.pronoun in ("this", "these", "that") else None
    earlier = [each for each in reversed(phrases) if each.start < node.start and each.determiner]
    if phrase.kind == "name" or len(node.text) == 1:
        named = (e for e in earlier if e.phrase and e.phrase.nominals and not e.is_plural)
        letter = len(node.text) == 1 and node.text.isalpha()
        letter |= node.text[0] == node.text[-1] == "$"
        return next((e for e in named if letter and e.text.endswith(f" {node.text}")), None)
    if not phrase.nominals:  # "each"
        many = given is not None and given.is_many and given.determiner is not None
        return given if many and node.word in ("each", "each one") else None
    if _is_topic(node):  # "if rust spreads, rust is a risk"
        topics = (each for each in earlier if each.word == node.word and _is_supposed(each))
        return next(topics, None)
    definite = phrase.determiner.name == "the" and not phrase.determiner.owner
    own = phrase.nominals[0]
    if node.word in ("this week", "this month", "this year"):
        return None
    words = {each for each in own.modifiers if each not in (("such",), ("said",), ("same",))}
    if not (definite or ("such",) in own.modifiers) or len(phrase.nominals) > 1 or own.names:
        return None
    if (node.find("prep", "relcl", "acl", "poss") and not given) or (
        ("same",) in own.modifiers and not given
    ):
        return None
    for each in [given, *earlier] if given else earlier:
        other = each.phrase.nominals if each.phrase else ()
        if len(other) == 1 and other[0].head == own.head and words <= set(other[0].modifiers):
            alike = set(own.compound) <= set(other[0].compound) and (
                each.is_plural == node.is_plural or each.has_mark("UNIV")
            )
            new = each is given or (
                each.determiner in ("a", "every", "bare") and each.dep != "attr"
            )
            if alike and new and each.determiner != "no" and node not in each.ancestors():
                return each
    return None


def _is_topic(node: Node) -> bool:
    alone = node.determiner == "bare" and not node.is_plural and not node.children
    return alone and node.dep.startswith("nsubj") and not node.word.startswith("such ")


def _by_grammar(node: Node, given: Node | None) -> list[Node]:
    """*Hurt themselves*, *a folder and its files*, *open a file and read it*."""
    verbs = [each for each in node.ancestors() if each.is_verb]
    if node.word.endswith(("self", "selves")):
        return [e for verb in verbs for e in verb.find("nsubj", "nsubjpass")][:1]
    owned = node.phrase is not None and node.phrase.determiner.owner is not None
    if owned and given is None and node.dep != "conj":  # "the firm sold its shares"
        return [e for verb in verbs for e in verb.find("nsubj", "nsubjpass")][:1]
    if node.dep == "conj" and node.parent and node.phrase and node.phrase.determiner.owner:
        goal = any(each.is_verb for each in node.parent.ancestors()[1:2])
        return [] if given and goal and node.parent.dep == "pobj" else [node.parent]
    if node.dep != "dobj" or len(verbs) < 2 or node.word not in ("it", "them"):
        return []
    if verbs[0].dep not in ("conj", "advcl") or verbs[0].find(*SUBJECTS):
        return []
    inside = given is None or (given.dep == "pobj" and verbs[1] in given.ancestors())
    return verbs[1].find("dobj") if inside else []


def _stands_out(source: Node, word: str, given: Node | None) -> bool:
    """Whether a subject or an object is likely enough to be meant, with no `REF` to say so."""
    phrase = source.phrase
    if phrase is None or _is_negative(source):
        return False
    if word in ("he", "she"):
        named = phrase.kind == "name" and source.dep.startswith("nsubj")
        return named or any(is_person(each.noun.rpartition("_")[2]) for each in phrase.nominals)
    return source.dep in ("nsubj", "nsubjpass", "dobj") and (given is not None or word == "they")


def _is_supposed(node: Node) -> bool:
    """Whether it is what a condition is about: *if Kim is late, they run*."""
    marks = node.parent.find("mark") if node.parent else []
    return node.dep.startswith("nsubj") and any(each.word == "if" for each in marks)


def _is_negative(node: Node) -> bool:
    return node.phrase is not None and node.phrase.determiner.name == "no"


def _pronoun(node: Node) -> str | None:
    phrase = node.phrase
    return (phrase.pronoun or PRONOUNS.get(phrase.determiner.owner or "")) if phrase else None


def _origin(node: Node, found: Mapping[Node, Node]) -> Node:
    """The end of a chain of pronouns."""
    seen = [node]
    while seen[-1] in found and found[seen[-1]] not in seen:
        seen.append(found[seen[-1]])
    return seen[-1]


def _fits(node: Node, word: str, source: Node, found: Mapping[Node, Node]) -> bool:
    """*It* is no person, *she* is no thing, and *the dog bit it* is not about one dog."""
    phrase = source.phrase
    if phrase is None or node.phrase is None:
        return False
    if phrase.kind == "pronoun" and phrase.pronoun not in (word, "this", "that", "these", "those"):
        return False
    if PRONOUNS.get(phrase.determiner.owner or "") == word != "they" and not is_person(phrase.head):
        return False  # "his pay is low, so he"
    if word in ("he", "she") and phrase.kind == "name" and not phrase.head[:1].isalpha():
        return False
    if _is_too_near(node, source) or (phrase.is_measure and word in ("he", "she")):
        return False
    if word == "they" and phrase.is_measure and node.dep.startswith("nsubj"):
        return False
    if word == "it" and phrase.plural and phrase.determiner.name in ("the", "bare"):
        return False
    if phrase.nominals and word != "they":
        person = is_person(phrase.nominals[-1].noun.rpartition("_")[2])
        if person == (word == "it") or (phrase.plural and word != "it"):
            return False
        if word != "it" and not person and (_is_confined(source) or not _may_be_a_person(source)):
            return False
    if node.phrase.kind == "pronoun" and node.dep in ("dobj", "dative") and node.parent:
        verb = node.parent
        while verb.dep == "xcomp" and verb.parent and not verb.parent.find("dobj"):
            verb = verb.parent
        subjects = verb.find("nsubj", "nsubjpass")
        plain = [each for each in subjects if each.phrase and each.phrase.kind == "pronoun"]
        return source not in [*subjects, *(_origin(each, found) for each in plain)]
    return True


def _is_too_near(node: Node, source: Node) -> bool:
    """*How many did they sell*, *each tile that she lays*, *half of them*: not the same things."""
    host = node.parent
    if host is None or node.determiner or node.word.endswith(("self", "selves")):
        return False
    if host.word == "of":
        return host.parent is source
    if node.dep not in ("nsubj", "nsubjpass", "dobj"):
        return False
    verb = host.first_conjunct
    if verb.dep in ("relcl", "acl") and verb.parent is source:
        return True
    asked = source.determiner in ("wh", "how_many") and source.dep not in SUBJECTS
    return asked or (node.dep != "dobj" and source.parent is host and source.dep == "dobj")


def _is_confined(source: Node) -> bool:
    """*If each plant bears five, she has twenty* is not about each plant."""
    return source.determiner == "every" and _is_supposed(source)


def _may_be_a_person(node: Node) -> bool:
    """The list of persons is short, but their nouns have few endings."""
    endings = (
        "er",
        "or",
        "ist",
        "ant",
        "ent",
        "ee",
        "man",
        "an",
        "ate",
        "ive",
        "al",
        "one",
        "body",
    )
    named = node.phrase is not None and any(each.names for each in node.phrase.nominals)
    return named or node.text.split()[-1].istitle() or node.word.endswith(endings) or _acts(node)


def _acts(node: Node) -> bool:
    return node.determiner in ("the", "a") and node.dep == "nsubj" and not node.find("poss")


def _binds(sentence: Sentence, source: Node, node: Node, word: str) -> bool:
    """Whether it is a quantifier that would leave the pronoun with nothing else to mean."""
    if source.phrase is None or source.item is None or node.item is None:
        return False
    name, plural = source.phrase.determiner.name, source.phrase.plural
    if plural and word != "they":
        return False
    wide = bool(sentence.scoping and sentence.scoping.outscopes(source.item.id, node.item.id))
    if name == "no" and source.dep == "attr":  # "there are no gaps, so they cannot get in"
        return node in source.walk()
    if name in ("every", "no") or "UNIV" in source.item.marks:
        return wide or source.dep.startswith("nsubj") or (plural and word == "they")
    verb = source.parent
    donkey = verb is not None and verb.dep in ("relcl", "advcl") and node not in verb.walk()
    return (plural and wide) or (name in ("a", "bare") and (plural or word != "they") and donkey)


def _is_empty(node: Node) -> bool:
    """The *it* of *it is clear that*."""
    verb = node.parent
    is_subject = node.word == "it" and node.dep.startswith("nsubj")
    return is_subject and verb is not None and bool(verb.find("ccomp", "xcomp"))
