"""A plural that is taken together, or one by one."""

from __future__ import annotations

import re

from outscope.core.choices import Choice
from outscope.core.items import Item, Span
from outscope.syntax.dictionary import lemma
from outscope.wording.conjuncts import is_mass
from outscope.wording.nouns import INDEFINITES, Phrase, phrase_at, phrase_of
from outscope.wording.question import Option, Wording
from outscope.wording.words import Edit, NoWordingError, Word, Words, insert, need

__all__ = ["each_of", "is_aggregate", "plural", "shares_quantity", "together_or_each"]

_NEAR = 4  # the most words between a plural and a bare "together"
_SHORT = 18  # words and marks
_OCCASIONS = ("after", "before", "during", "since", "until", "upon", "as")
_STATISTICS = frozenset(
    """average mean median maximum minimum max min largest smallest highest lowest large small high
    low percentage""".split()  # noqa: SIM905
)
_TALLIES = frozenset(("number", "count", "many", "sum"))
_MEASURES = frozenset("size amount much length space usage checksum hash md5sum".split())  # noqa: SIM905
_AGGREGATES = _STATISTICS | _TALLIES | _MEASURES | {"total"}
_SPELT_OUT = re.compile(
    r"(?i)\b(?:together|jointly|combined|collectively|separately|individually|respectively|apiece"
    r"|each other|one another|overall|in total|in (?:the )?aggregate)\b"
)

_Edits = tuple[list[Edit], list[Edit]]
"""Those for all together, and those for each."""


def plural(words: Words, choice: Choice) -> Wording:
    phrase = phrase_at(words, choice)
    return together_or_each(words, phrase, _counterpart(words, phrase))


def _counterpart(words: Words, many: Phrase) -> Phrase | None:
    """The aggregate, amount or indefinite that a plural is set against."""
    above = list(many.head.ancestors())
    verb = next((each for each in above if each.is_verb), None)
    found = []
    for item in words.sentence.items:
        if item.kind == "np" and item.span != many.span and words.within(item.span):
            phrase = phrase_of(words, item)
            is_near = phrase.head in above or (verb is not None and verb in phrase.head.ancestors())
            is_near &= many.head not in phrase.head.ancestors()
            is_near &= phrase.head.head is None or phrase.head.head.word not in _OCCASIONS
            counts = is_aggregate(words, phrase)
            is_near &= not counts or phrase.head in above or many.is_subject or many.is_cases
            is_open = counts or phrase.determiner.name in INDEFINITES or phrase.is_quantity
            if is_near and is_open and (phrase.nouns or phrase.is_quantity):
                steps = len(set(above) ^ {phrase.head, *phrase.head.ancestors()})
                found.append(((not counts, not phrase.is_quantity, steps), phrase))
    return min(found, key=lambda each: each[0])[1] if found else None


def shares_quantity(words: Words, item: Item) -> bool:
    """Whether it is a plural subject, or a list joined by *and*, that is set against a quantity."""
    try:
        many = phrase_of(words, item)
        is_apt = many.is_subject and many.head.is_plural
        is_apt |= bool(many.head.find("conj")) and (many.is_subject or many.head.dep == "pobj")
        other = _counterpart(words, many) if is_apt and not many.is_quantity else None
    except NoWordingError:
        return False
    return other is not None and other.is_quantity


def is_aggregate(words: Words, phrase: Phrase) -> bool:
    said = {lemma(word.word, word.tag) for word in words.within(phrase.span)}
    return bool(said & _AGGREGATES) and not phrase.is_quantity


def together_or_each(words: Words, many: Phrase, other: Phrase | None) -> Wording:
    """For a plural, and what there is one of for them all, or one of for each."""
    need(many.head.is_plural or many.head.find("conj"))
    need(many.is_cases or all(words.precedes(e.start, "and [^/]") for e in many.head.find("cc")))
    need(
        not _SPELT_OUT.search(words.text) and not words.precedes(many.span[0], r"(?:each|every)\b")
    )
    need(other is None or not (other.is_settled or words.precedes(other.span[0], "another")))
    need(other is None or not (other.collects(many) or _is_amount_of_list(other, many)))
    need(not words.precedes(many.span[0], "whose") or (other and other.is_quantity))
    need(not words.follows(many.span[0], r"\bboth"))
    if other and many.is_subject and other.head.dep != "dobj":  # not "after an upgrade"
        is_marked = other.determiner.name != "a" or many.is_counted
        need(other.is_quantity or (other.head.dep != "npadvmod" and is_marked))
    whole = words.span(words.at(many.span[0]), many.head.below()[-1])
    named = whole if many.head.find("conj") else many.span
    verbs = (each for each in many.head.ancestors() if each.is_verb or not each.n)
    counts = any(lemma(each.word, each.tag) == "count" for each in verbs)
    is_total = counts or (other is not None and is_aggregate(words, other))
    need((other or is_total) and many.determiner.name not in ("wh", "how_many", "no"))
    is_bare = many.determiner.name == "bare" and not many.head.find("conj")
    detail = _figure(words, many, other) if is_total else _sharing(many, other)
    need(not (is_bare and detail == "oblique"))
    is_kind = is_total and is_bare and many.head.tag != "PRP"  # "the average age of pupils"
    need(counts or detail == "measure" or not is_kind)
    need(not is_total or not many.head.find("nummod") or many.determiner.name == "the")
    if other and other.is_quantity:
        need(many.head.dep != "conj" and not re.search(r"(?i)\btotal", words.text[: other.span[1]]))
    is_denied = many.is_subject and many.head.head and many.head.head.find("neg")
    need(not is_denied or (other and other.is_quantity))
    if other and not is_total and (marked := _at_the_other(words, many, other)):
        together, each = marked
    elif many.is_subject and many.head.head:
        together, each = _floated(words, many, many.head.head)
    else:
        together, each = _at_the_plural(words, many, whole, is_total=is_total)
    said = words.quote(named)
    one = "of them" if many.one == "one" else many.one
    answers = "For all of them together", f"For each {one}"
    if words.is_request and is_total:
        question = f"Do you want one overall figure, or one for each {one}?"
        if many.head.tag != "PRP":
            question = question.replace("each of them", f"each of {said}")
        answers = "One overall figure", f"One for each {one}"
    else:
        what = words.quote(other.span) if other else "the count"
        question = f"Is {what} meant for {said} together, or for each {many.one}?"
    return Wording(
        "together-or-each",
        (named, other.span if other else named),
        question,
        {"together": Option(answers[0], together), "each": Option(answers[1], each)},
        shape="figure" if is_total else "subject" if many.is_subject else "",
        detail=detail,
        group=(many.id, other.id if other else None),
        is_moot=_is_remote(words, many, other, is_total=is_total),
    )


def _at_the_other(words: Words, many: Phrase, other: Phrase) -> _Edits | None:
    """*A single room for the talks*, or *two hours in total*.

    None where a word before the verb says it better: *the owners shall each post a bond*.
    """
    verb = many.head.head
    is_object = other.head.head is verb and other.head.dep in ("dobj", "attr")
    is_limit = other.is_quantity and verb is not None and bool(verb.find("neg"))
    is_limit |= other.is_quantity and other.determiner.name not in ("a", "numeral")
    is_open_ended = many.head.below()[-1].dep.endswith(("cl", "comp"))
    if many.is_subject and is_object and not is_limit and not is_open_ended:
        return None
    if other.determiner.name == "a" and not other.is_quantity:
        article = other.span[0], other.span[1] - len(other.nouns)
        each = [Edit(*article, "a separate ")]
        if not many.is_subject:
            each += _each(words, many)
        elif verb:
            each += _floated(words, many, verb)[1]
        return [Edit(*article, "a single ")], each
    if other.span[0] < many.span[0]:
        return None
    end = other.span[1]
    if other.is_measure and words.precedes(end, r"of\b"):  # "a fee of 25 dollars"
        end = max(e.end for e in words.sentence.items if e.start <= words.at(end).end + 1)
    need(not words.precedes(end, r"(?:for )?each\b"))
    is_share = " of " in other.said or words.precedes(end, r"of\b|['\u2019]")
    following = words.within((end, len(words.text)))[:1]
    if many.is_subject and (is_share or any(e.tag in ("JJ", "VBN") for e in following)):
        return None
    need(not is_share)
    one = "of them" if many.one == "one" else many.one
    apiece = " each" if many.is_subject else f" for each {one}"
    return [insert(end, " in total")], [insert(end, apiece)]


def _at_the_plural(words: Words, many: Phrase, whole: Span, *, is_total: bool) -> _Edits:
    need(many.head.dep in ("pobj", "dobj", "dative", "conj"))
    end = whole[1], whole[1]
    together, each = [insert(whole[1], " combined" if is_total else " together")], []
    if is_total and not words.precedes(whole[1], r"[,.;:?!]|$|and\b"):  # its end is unsure
        at = whole[1] if many.head.find("conj") else many.span[1]
        together, each = [insert(at, " (taken together)")], [insert(at, " (taken singly)")]
    elif words.length((many.span[1], whole[1])) > _NEAR or many.head.find("relcl", "acl"):
        together, each = (
            [words.aside(end, "taken together")],
            [words.aside(end, "taken separately")],
        )
    elif words.is_request or many.head.dep == "dobj":
        each = [insert(whole[1], " separately")]
    return together, _each(words, many) + each * (not _are_groups(many))


def _are_groups(many: Phrase) -> bool:
    """*The cooks and the porters*, where *each of* would mean each cook."""
    heads = [many.head, *many.head.find("conj")]
    are_many = any(head.is_plural or is_mass(head) for head in heads)
    return len(heads) == 2 and are_many and bool(many.head.find("cc"))


def _each(words: Words, many: Phrase) -> list[Edit]:
    joiners = many.head.find("cc")
    if _are_groups(many):
        link = many.head.head if many.head.dep == "pobj" else None
        said = f"and, separately, {link.word}" if link else "and, separately,"
        is_shared = many.determiner.name == "the" and words.precedes(many.span[0], r"the\b")
        is_shared &= not many.head.find("conj")[0].find("det", "poss")
        return [Edit(joiners[0].start, joiners[0].end, said + " the" * is_shared)]
    return [each_of(words, many), *(Edit(e.start, e.end, "and") for e in joiners if e.word == "or")]


def _is_amount_of_list(amount: Phrase, many: Phrase) -> bool:
    """*Three copies of A and B* is a matter of how far the amount reaches."""
    link = many.head.head
    is_own = link is not None and link.word == "of" and link.head is amount.head
    return is_own and bool(many.head.find("conj")) and bool(amount.head.find("nummod"))


def _is_remote(words: Words, many: Phrase, other: Phrase | None, *, is_total: bool) -> bool:
    """In a long statement, a plural is in doubt only as a subject, or after *of* or *for*."""
    if len(words.all) <= _SHORT or (is_total and words.is_request):
        return False
    if many.is_subject:
        return is_total
    if other and other.is_quantity and many.head.find("conj"):
        return False
    link = many.head.head
    if other is None or link is None:
        return True
    if link.word == "for":
        is_next = words.before(link.start) is other.head and other.head.dep != "attr"
        return not is_next or (many.determiner.name == "bare" and not many.head.find("conj"))
    return not (is_total and link.word == "of" and link.head is other.head)


def _sharing(many: Phrase, other: Phrase | None) -> str:
    """A subject of a known size, as *the two owners* or *Ann and Bo*, may well act as one."""
    if not many.is_subject:
        return "made of" if other and other.head in many.head.ancestors() else "oblique"
    if many.is_counted:
        return "counted"
    return many.determiner.name if many.determiner.name in ("bare", "every") else ""


def _figure(words: Words, many: Phrase, other: Phrase | None) -> str:
    """What sort of figure is asked for. A measure is one that each member has by itself."""
    start = other.span[0] if other else 0
    before = words.within((start, max(many.span[0], other.span[1] if other else 0)))
    said = {lemma(each.word, each.tag) for each in before}
    above = many.head.head
    owner = above.head if above and many.head.dep == "pobj" else None
    if not (many.is_subject or many.is_cases):  # "count the files" has no figure for each file
        need(owner and above and (owner.word not in _TALLIES or _says_what(owner, above)))
    if said & _STATISTICS:
        return "statistic"
    if said & {"total", "distinct", "different"}:
        return "total"
    if other and other.head.is_plural and not words.precedes(start, "how many"):
        return "figures"  # "the sizes of all files"
    if many.is_cases:
        return "cases"
    return "measure of all" if many.determiner.name == "every" else "measure"


def _says_what(tally: Word, link: Word) -> bool:
    """Whether what is counted comes before a preposition: *the number of lines in*."""
    return any(each.n < link.n for each in tally.find("compound", "nmod", "prep", "dobj"))


def _floated(words: Words, many: Phrase, verb: Word) -> _Edits:
    """*The owners shall together post*, and *shall each post*."""
    helper = next(iter(verb.find("aux", "auxpass")), verb)
    need(not any(child.word == "each" for child in verb.children))
    need(verb.n > many.head.n and lemma(verb.word, verb.tag) not in ("share", "differ"))
    if denied := verb.find("neg"):  # "shall not together exceed"
        need(denied[0].n < verb.n)
        return [insert(denied[0].end, " together")], [insert(denied[0].end, " individually")]
    is_after = helper.n > many.head.n and (helper is not verb or lemma(verb.word, verb.tag) == "be")
    adverbs = [each for each in verb.find("advmod") if each.n == verb.n - 1]
    at = helper.end + 1 if is_after else (adverbs or [verb])[0].start
    need(not words.follows(at, r"\beach") and not words.precedes(at, r"(?:each|both|all)\b"))
    each = "individually " if many.determiner.name == "every" else "each "
    return [insert(at, "together ")], [insert(at, each)]


def each_of(words: Words, many: Phrase) -> Edit:
    """A plural or universal that is no subject, with *each* for its determiner."""
    text, (start, end) = words.read(many.span), many.span
    if found := re.match(r"(?i)(?:every|each) ", text):
        return Edit(start, start + found.end(), "each ")
    need(many.head.is_plural or many.head.find("conj"))
    if many.determiner.partitive and (found := re.match(r"(?i)(?:all|both) (?:of )?", text)):
        return Edit(start, start + found.end(), "each of ")
    found = re.match(r"(?i)(all|both) ", text)
    if not found and (many.determiner.name != "bare" or many.head.tag != "NNS"):
        need(many.determiner.name not in ("no", "wh", "how_many", "a"))
        return insert(start, "each of ")
    rest = start + (found.end() if found else 0)
    has_clause = many.head.find("relcl") or any(e.tag == "WDT" for e in words.all[many.head.n :])
    is_plain = many.one == many.noun and not (has_clause or many.head.find("poss"))
    is_plain &= not many.determiner.total
    is_determined = many.head.find("poss") or words.precedes(rest, r"such\b")
    if is_plain and not (found and found[1].lower() == "both"):
        return Edit(start, end, f"each {many.noun}")
    return Edit(start, rest, "each of " if is_determined else "each of the ")
