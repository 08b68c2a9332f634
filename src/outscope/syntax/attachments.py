"""One shape for each construction that trees spell in several ways, and attachments that agree
with the scoping.
"""

from __future__ import annotations

from outscope.core.determiners import Determiner
from outscope.core.scoping import Scoping
from outscope.syntax.conjuncts import pair_up
from outscope.syntax.ellipsis import fill_nouns
from outscope.syntax.idioms import FIXED_PHRASES, place_fixed
from outscope.syntax.nodes import SUBJECTS, Node
from outscope.syntax.phrases import NounPhrase, money
from outscope.syntax.placeholders import fill_placeholders
from outscope.syntax.relatives import mend_relatives
from outscope.syntax.repairs import repair
from outscope.syntax.strays import place_strays

__all__ = ["EXCEPTING", "LETS", "settle"]

EXCEPTING = (
    "except",
    "except for",
    "excepting",
    "excluding",
    "but",
    "other than",
    "apart from",
    "aside from",
    "with the exception of",
)
LETS = ("let's", "let us")
_ASKING = ("ask", "check", "confirm", "decide", "determine", "know", "see", "test", "verify")
_SEARCHING = ("count", "delete", "find", "locate", "list", "print", "display", "show", "remove")
_CAUSING = ("get", "have", "keep", "need", "want")
_LIGHT = ("give", "keep", "lose", "make", "pay", "take")
_RAISING = ("show", "know", "say", "believe", "find", "expect", "think", "assume", "recommend")
_LINKING = ("similarly", "likewise", "accordingly", "well", "say", "though")
_DESCRIBING = ("relcl", "acl", "prep", "amod")
_PLACES = ("in", "inside", "under", "within", "below", "beneath")
_MANNERS = ("order", "format", "form", "mode", "way", "columns")
_TRAILING = ("respectively", "etc", "etc.", "and so on")
_LIKE_PREPOSITIONS = ("using", "excluding", "including", "regarding", "concerning")


def settle(root: Node, scoping: Scoping | None) -> None:
    nodes = list(root.walk())[1:]
    place_strays(nodes)
    mend_relatives(nodes)
    repair(nodes)
    fill_placeholders(nodes)
    nodes = list(root.walk())[1:]
    for node in nodes:
        rate = node.word.startswith("per ") or (node.dep == "npadvmod" and node.is_universal)
        if rate and node.parent and (host := node.parent.first_conjunct).dep == "dobj":
            _rate(node, host)
        if node.phrase and node.word in ("those", "that") and node.find(*_DESCRIBING):
            described = Determiner("the", len(node.text))  # "those who wait"
            node.phrase = NounPhrase(node.text, "common", described, plural=node.word == "those")
        if node.word in ("whoever", "whatever") and node.dep.startswith("nsubj") and node.parent:
            _free_relative(node, node.parent)
        if node.word in LETS:
            _proposal(node)
        if node.word == "not" and node.dep == "conj" and not node.children:  # "whether ... or not"
            node.dep = "preconj"
        if node.word == "." and node.dep == "conj":  # of "etc."
            node.dep, node.phrase = "punct", None
        if node.word in _TRAILING and node.dep in ("conj", "dobj", "appos", "dep"):
            node.phrase = None
            node.dep = "advmod"
        if node.word in ("a little", "a bit") and node.dep == "npadvmod":
            node.dep, node.phrase, node.tag = "advmod", None, "RB"
        if node.first_conjunct.dep == "oprd" and node.determiner == "bare" and " " not in node.text:
            _name(node)
        if node.phrase is not None:
            continue
        if node.word in _LINKING and node.dep == "advmod" and node.parent:
            _linking(node, node.parent)
        if dep := FIXED_PHRASES.get(node.word):
            place_fixed(node, dep)
        if node.word in _LIKE_PREPOSITIONS and node.dep == "advcl" and not node.find(*SUBJECTS):
            _as_preposition(node)
        if node.dep in ("mark", "dep", "advmod") and node.find("pobj", "pcomp"):
            node.dep = "prep"
        if node.word == "if" and node.dep == "mark" and node.parent:
            _embedded_question(node.parent)
        if node.find("nsubj", "nsubjpass")[1:]:
            _second_subject(node)
        if node.is_verb and len(node.children) > 1:
            _arguments(node)
        if node.lemma == "get" and not node.find("dobj") and (done := _right_after(node, "VBN")):
            node.lemma, done.dep = "be", "acomp"  # "get hurt"
        if node.lemma in _LIGHT and node.is_verb:
            _light_verb(node)
        if node.lemma in ("spend", "waste") and node.is_verb:
            _time_spent(node)
        if node.lemma in _CAUSING and node.is_verb:
            _small_clause(node)
        if node.lemma in _SEARCHING and node.is_verb:
            _place_of_what_is_sought(node)
        if node.dep == "advcl" and node.tag in ("VBG", "VBN") and node.parent:
            _participle(node, node.parent)
        if node.dep == "advcl" and node.tag == "VB" and node.parent:
            _raised(node, node.parent)
        if node.dep == "advcl" and node.tag == "VB" and node.parent:
            _earlier_command(node, node.parent)
        if node.word == "such that" and node.parent:
            _such_that(node.parent)
        if node.word in ("instead of", "rather than") and node.parent and node.parent.phrase:
            for other in node.find("pobj"):
                other.attach(node.parent, "conj")
                node.dep = "cc"
        if node.word in EXCEPTING:
            _exception(node)
        if node.dep in ("aux", "auxpass") and node.parent:
            for child in list(node.children):
                child.attach(node.parent, child.dep)
    pair_up(nodes)
    fill_nouns(nodes)
    for node in nodes:
        if node.phrase and node.find("prep", "acl", "relcl"):
            node.phrase = money(node.text) or node.phrase
        if node.word == "not" and node.parent and node.parent.is_verb:
            _first_of_negations(node, node.parent)
        if node.dep in ("relcl", "acl", "prep") and node.word != "of":
            _count_what_is_described(node)
            if scoping is not None:
                _follow_scoping(node, scoping)
                _follow_scoping_down(node, scoping)


def _name(node: Node) -> None:
    """What follows *named* is a name, even in lower case."""
    verb = node.first_conjunct.parent
    if verb is not None and verb.word == "named":
        node.phrase = NounPhrase(node.text, "name", Determiner(), head=node.text)


def _linking(adverb: Node, host: Node) -> None:
    """*Similarly* says nothing before its verb, and says how after it."""
    if adverb.start < host.start or adverb.word == "say" or host.phrase or host.lemma == "be":
        adverb.word = "also" if adverb.word != "well" or host.is_verb else adverb.word


def _rate(rate: Node, first: Node) -> None:
    """It is the verb's, unless each object has its own: *$2 per cup and $3 per mug*."""
    listed = (e for e in first.walk() if e.first_conjunct is first and e is not rate.parent)
    others = [each for each in listed if each.start > rate.start or each.find("prep", "npadvmod")]
    if not any(e.start > rate.start or any(map(_is_per, e.children)) for e in others):
        rate.attach(first.parent or first, "prep")


def _is_per(node: Node) -> bool:
    each = node.word == "for" and any(child.is_universal for child in node.children)
    return each or node.word.startswith("per ")


def _right_after(node: Node, tag: str) -> Node | None:
    return next((e for e in node.children if e.tag == tag and e.start == node.end + 1), None)


def _as_preposition(node: Node) -> None:
    if objects := node.find("dobj"):
        node.dep, objects[0].dep = "prep", "pobj"


def _proposal(node: Node) -> None:
    """*Let's* is the subject of the verb after it."""
    verb = next((each for each in node.children if each.is_verb), None)
    if verb is not None and node.parent is not None:
        verb.attach(node.parent, node.dep)
        node.attach(verb, "nsubj")
        for child in list(node.children):
            child.attach(verb, child.dep)
    node.dep = "nsubj" if node.dep != "ROOT" else node.dep


def _start(node: Node) -> int:
    return node.start


def _embedded_question(clause: Node) -> None:
    """*Check if it is safe* has no condition."""
    verb = clause.parent
    asks = verb is not None and verb.lemma in _ASKING and verb.start < clause.start
    if verb and asks and clause.dep == "advcl" and not verb.find("dobj", "ccomp", "auxpass"):
        clause.dep = "ccomp"


def _arguments(verb: Node) -> None:
    """What precedes a main verb is its subject, and the first of two objects its recipient."""
    objects = [each for each in verb.find("dobj") if each.phrase]
    early = [e for e in objects if e.start < verb.start and not e.tag.startswith("W")]
    finite = verb.dep == "ROOT" or (verb.tag == "VBZ" and bool(verb.find("mark")))
    if early and finite and not verb.find(*SUBJECTS):
        early[-1].dep = "nsubj"
    elif len(objects) == 2 and not early and 0 < objects[1].start - objects[0].end < 2:
        objects[0].dep = "dative"


def _light_verb(verb: Node) -> None:
    """In *pay attention to Ann*, the noun is the object, and the preposition is the verb's."""
    for each in verb.find("dobj") or verb.find("xcomp"):
        if each.phrase and each.dep == "xcomp" and each.start == verb.end + 1:
            each.dep = "dobj"
        if each.determiner == "bare" and not each.is_plural and each.start == verb.end + 1:
            for link in each.find("prep"):
                if link.word != "of":
                    link.attach(verb, "prep")


def _time_spent(verb: Node) -> None:
    """In *spend an hour reading*, the hour reads nothing."""
    spent = [e for each in verb.find("dobj") for e in each.walk() if e.phrase]
    for each in [*(e for noun in spent for e in noun.find("acl")), *verb.find("xcomp", "ccomp")]:
        if each.tag == "VBG" and not each.find(*SUBJECTS):
            each.attach(verb, "advcl")


def _small_clause(verb: Node) -> None:
    """To *get the van mended* is not to get the van."""
    for thing in verb.find("dobj"):
        for clause in verb.find("ccomp", "xcomp"):
            bare = clause.tag == "VBN" and not clause.find(*SUBJECTS, "aux", "auxpass", "mark")
            if bare and verb.start < thing.start < clause.start:
                thing.attach(clause, "nsubjpass")
                clause.dep = "ccomp"
                return


def _place_of_what_is_sought(verb: Node) -> None:
    """*List all cars in the yard* is not about all the cars that there are."""
    for sought in verb.find("dobj"):
        last = max(sought.walk(), key=_start)
        places = (e for e in verb.find("prep") if e.word in _PLACES and e.start == last.end + 1)
        for place in places if sought.is_many else ():
            shown = verb.lemma in ("print", "display", "show") and place.word == "in"
            if not shown and not any(each.word.endswith(_MANNERS) for each in place.children):
                place.attach(sought, "prep")


def _first_of_negations(negation: Node, verb: Node) -> None:
    """In *is not red and not round*, after *either* and before *but*, *not* denies one conjunct."""
    for first in verb.find("acomp", "attr"):
        later = [e for e in first.find("conj") if e.word != "both"]
        opened = any(each.start < negation.start for each in first.find("preconj"))
        denied = any(each.word == "not" for other in later for each in other.children)
        opposed = any(each.word.startswith("but") for each in first.find("cc"))
        if later and negation.start < first.start and (opened or denied or opposed):
            negation.attach(first, "neg")


def _second_subject(verb: Node) -> None:
    """Of *Sam the butcher*, and of *the sides that each measure a foot*."""
    first, *others = verb.find("nsubj", "nsubjpass")
    for each in others:
        if each.word in ("each", "all", "both"):
            each.dep, each.phrase = "advmod", None
        elif first.start < verb.start < each.start and not verb.find("dobj", "attr"):
            each.dep = "attr" if verb.lemma == "be" else "dobj"
        elif first.word in ("that", "which", "who", "whom"):
            first.dep = "dobj"
        else:
            each.attach(first, "appos" if each.start - first.end < 3 else "dep")


def _free_relative(node: Node, verb: Node) -> None:
    """*Whoever asks* is everyone who asks."""
    places = {"csubj": "nsubj", "csubjpass": "nsubjpass", "pcomp": "pobj"}
    if verb.parent and not verb.parent.find(*SUBJECTS) and verb.start < verb.parent.start:
        places["advcl"] = "nsubj"
    if verb.dep in places and verb.parent:
        node.attach(verb.parent, places[verb.dep])
        verb.attach(node, "relcl")


def _participle(node: Node, verb: Node) -> None:
    """It completes *enjoy singing*, and describes what *there is*."""
    if node.find(*SUBJECTS, "mark") or node.start < verb.start:
        return
    if verb.find("expl") and (described := verb.find("attr")):
        node.attach(described[0], "acl")
    elif node.start == verb.end + 1 and verb.lemma != "spend":
        node.dep = "xcomp"


def _raised(node: Node, verb: Node) -> None:
    """*Is known to leak* and *recommends to wait* give no purpose."""
    if verb.lemma in _RAISING and node.extent()[0] == verb.end + 1 and not node.find("mark"):
        node.dep = "xcomp" if any(each.word == "to" for each in node.find("aux")) else node.dep


def _earlier_command(node: Node, verb: Node) -> None:
    """*Stop the job, retry if need be* is two commands."""
    others = (e for e in node.find(*SUBJECTS, "mark", "aux", "auxpass", "advmod") if e.word != "do")
    if node.start < verb.start and not any(others):
        node.dep = "parataxis"


def _such_that(clause: Node) -> None:
    """It describes what there is said to be."""
    verb = clause.parent
    if verb is not None and verb.find("expl") and (described := verb.find("attr", "dobj")):
        clause.attach(described[0], "relcl")


def _count_what_is_described(modifier: Node) -> None:
    """In *the number of steps that it takes*, it takes the steps."""
    host = modifier.parent
    if host is not None and host.phrase and host.phrase.head.lower() in ("number", "amount"):
        links = [each for each in host.find("prep") if each.word == "of"]
        counted = [each for link in links for each in link.find("pobj") if each.phrase]
        ranges = any(each.is_universal for each in modifier.children)
        if (
            counted
            and counted[0].start < modifier.start
            and not (ranges and modifier.dep == "prep")
        ):
            modifier.attach(counted[0], modifier.dep)


def _exception(node: Node) -> None:
    """It goes with the phrase that it takes something out of."""
    host = node.parent
    if host is None:
        return
    if node.dep == "cc":  # "all but Boris"
        other = next((each for each in host.find("conj") if each.start > node.start), None)
        named = other is not None and other.phrase and other.determiner in (None, "the", "bare")
        if host.determiner in ("every", "no") and other and named and not other.find("neg"):
            node.dep = "prep"
            other.attach(node, "pobj")
        return
    if not node.find("pobj"):
        return
    around = [host, *host.ancestors()]
    verb = next((n for n, each in enumerate(around) if each.is_verb), len(around) - 1)
    wholes = [each for each in around[:verb] if each.phrase]
    if not wholes and host.is_verb:
        phrases = [each for each in host.walk() if each.phrase and node not in each.ancestors()]
        wholes = [each for each in phrases if each.start < node.start][::-1] or phrases
    elif not any(each.is_many or each.determiner == "no" for each in wholes):
        wholes += around[verb].find("dobj", "nsubj", "nsubjpass")[::-1]
    whole = next((e for e in wholes if e.is_universal or e.determiner == "no"), None)
    if whole := whole or next((each for each in wholes if each.is_plural), None):
        node.attach(whole.first_conjunct, "prep")


def _follow_scoping(modifier: Node, scoping: Scoping) -> None:
    """What varies with another phrase cannot describe one that stays the same.

    In *every line of the file that starts with a digit*, the lines outscope the digit and not the
    file. In *draw a dot on the chart for every sale*, the sales outscope the dot and not the chart.
    """
    host = modifier.parent
    link = host.parent if host and host.dep == "pobj" else None
    outer = link.parent if link else None
    if host is None or host.item is None or outer is None or host.is_many:
        return
    if host.determiner not in ("the", None) and not scoping.outscopes(host.item.id, _id(outer)):
        return
    inside = [each for each in modifier.walk() if each.item]
    if outer.is_many and not scoping.outscopes(_id(outer), host.item.id):
        varying = [each for each in inside if each.determiner != "the" and not each.is_universal]
        if any(scoping.outscopes(_id(outer), _id(each)) for each in varying):
            modifier.attach(outer, modifier.dep)
    elif modifier.dep == "prep":
        others = [outer] if outer.phrase else outer.find("dobj", "nsubj", "nsubjpass")
        for each in inside[:1]:
            wide = any(scoping.outscopes(_id(each), _id(other)) for other in others)
            if wide and each.is_universal and not scoping.outscopes(_id(each), host.item.id):
                modifier.attach(outer, "prep")


def _follow_scoping_down(modifier: Node, scoping: Scoping) -> None:
    """In *the names of halls with no stage*, the halls outscope the stage, and the names do not."""
    host = modifier.parent
    if host is None or host.item is None:
        return
    links = [each for each in host.find("prep") if each.word == "of"]
    owners = [e for link in links for e in link.find("pobj") if e.start < modifier.start]
    inside = [_id(each) for each in modifier.walk() if each.item]
    for owner in owners[:1] if inside else ():
        varies = any(scoping.outscopes(_id(owner), each) for each in inside)
        if owner.is_many and varies and not any(scoping.outscopes(_id(host), e) for e in inside):
            modifier.attach(owner, modifier.dep)


def _id(node: Node) -> int:
    return node.item.id if node.item else 0
