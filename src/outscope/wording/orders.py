"""The two orders of a pair of items."""

from __future__ import annotations

import re

from outscope.core.items import Item, normal_word
from outscope.syntax.dictionary import lemma
from outscope.wording.denials import without_negation
from outscope.wording.nouns import INDEFINITES, Phrase, phrase_of
from outscope.wording.plurals import each_of, is_aggregate, together_or_each
from outscope.wording.question import Key, Option, Wording
from outscope.wording.words import Edit, NoWordingError, Word, Words, insert, need

__all__ = ["pair"]

_STATES = frozenset(
    """be know want wish seem exist need like realize realise understand happen occur work matter
    fit suffice apply have""".split()  # noqa: SIM905
)
_MANNERS = ("manner", "way", "fashion", "basis", "lot", "bit", "minimum", "result")
_NEAR = 4  # the most words between a noun and a note on it
_NOTED = r"\((?:not necessarily|as opposed to|but perhaps|though|but may)"


def pair(words: Words, first: Item, second: Item) -> Wording:
    """`first` comes first in the text."""
    if normal_word(first.text) == "may" and normal_word(second.text).split()[0] in ("not", "no"):
        return _may_not(words, first, second)
    for one, other in ((first, second), (second, first)):
        if normal_word(one.text) in ("not", "n't") and other.kind == "np":
            return _negated(words, one, other)
    is_negative = re.match(r"(?:never|no (?!more|less|fewer|later)\S.*)$", normal_word(first.text))
    if is_negative and second.kind == "np" and words.precedes(second.start, r"(?:all|every|each) "):
        return _negated(words, first, second)
    for many, one in ((first, second), (second, first)):
        ranging, chosen = phrase_of(words, many), phrase_of(words, one)
        is_universal = ranging.determiner.name == "every" and not words.precedes(many.start, "per ")
        is_indefinite = chosen.determiner.name in INDEFINITES
        is_indefinite &= not words.precedes(one.start, r"(?:any|either|another)\b")
        is_limit = is_universal and is_indefinite and ranging.head.is_plural and chosen.is_measure
        if is_universal and is_indefinite and not is_limit:
            return _same_or_not(words, ranging, chosen, (many.id, one.id))
        is_shared = chosen.determiner.name == "the" and chosen.head in ranging.head.ancestors()
        is_shared &= is_aggregate(words, chosen)
        is_several = ranging.head.is_plural and ranging.determiner.name != "bare"
        is_shared = is_limit or (is_universal and is_shared)
        if is_shared or (is_several and ranging.is_subject and is_indefinite):
            found = together_or_each(words, ranging, chosen)
            each, together = found.options["each"], found.options["together"]
            return found._replace(options={(many.id, one.id): each, (one.id, many.id): together})
    raise NoWordingError


def _may_not(words: Words, may: Item, negative: Item) -> Wording:
    verb, said = words.head_of(may).head, normal_word(negative.text)
    need(verb and not words.follows(may.start, "may or"))
    need(not words.precedes(negative.end, r"(?:all|always|necessarily|only|yet)\b"))
    assert verb is not None
    if said == "not":
        need(words.text[may.end : negative.start].isspace())
        end, rest = negative.end, []
    else:  # "may carry no knives"
        need(said.startswith("no ") and words.head_of(negative).head is verb)
        need(not said.startswith(("no more", "no less", "no fewer", "no one")))
        end, rest = may.end, [Edit(negative.start, negative.start + 2, "any")]
    is_state = lemma(verb.word, verb.tag) in _STATES or any(
        e.word == "have" for e in verb.find("aux")
    )
    forbids = "shall not" if re.search(r"(?i)\bshall\b", words.text) else "must not"

    def with_modal(modal: str) -> list[Edit]:
        return [Edit(may.start, end, modal.upper() if may.text.isupper() else modal), *rest]

    other = Option("No, it is optional", with_modal("need not"))
    if is_state:
        other = Option("No, it is just possible that it is not so", with_modal("might not"))
    last = next((each for each in verb.find("acomp", "attr") if each.n > verb.n), verb)
    return Wording(
        "may-not",
        (may.span, negative.span),
        f"Does {words.quote((may.start, max(negative.end, last.end)))} forbid this?",
        {
            (negative.id, may.id): Option("Yes, it is forbidden", with_modal(forbids)),
            (may.id, negative.id): other,
        },
        (negative.id, may.id),
        "state" if is_state else "act",
    )


def _negated(words: Words, negative: Item, item: Item) -> Wording:
    word, phrase = words.head_of(negative), phrase_of(words, item)
    denied = word.head
    if negative.kind == "np":
        denied = next((each for each in word.ancestors() if each.is_verb), None)
    need(denied and denied in phrase.head.ancestors())
    assert denied is not None
    need(denied.is_verb or (denied.tag == "JJ" and negative.start < item.start))
    opening = re.match(r"(?i)(all|every|each|both|an?) ", words.read(item.span))
    need(opening and not phrase.is_settled and not words.precedes(word.end, "(?:be )?limited"))
    assert opening is not None
    start, rest = item.start, item.start + opening.end()
    wide, narrow, spans = (item.id, negative.id), (negative.id, item.id), (negative.span, item.span)
    if phrase.determiner.name == "a":
        need(start > negative.start and phrase.head.dep != "attr")
        options: dict[Key, Option] = {
            wide: Option("Yes, one in particular", [Edit(start, rest, "one particular ")]),
            narrow: Option(f"No, any {phrase.noun} at all", [Edit(start, rest, "any ")]),
        }
        question = f"Does {words.quote(item.span)} mean one particular {phrase.noun}?"
        return Wording("particular-or-any", spans, question, options, wide, "negated")
    of = " of " if phrase.determiner.partitive and not words.precedes(rest, "of ") else " "
    is_two = opening[1].lower() == "both"
    if phrase.head.find("nummod"):  # "none of the five"
        of = " of " if words.precedes(rest, r"(?:the|its|their)\b") else " of the "
    if start < negative.start:
        need(phrase.is_subject and not words.follows(start, "not") and not is_two)
        need(not words.follows(negative.start, r"\b(?:must|may|should)"))  # "no key must leave"
        none = "none" if phrase.determiner.partitive or of != " " else "no"
        positive = without_negation(words, word)
        nothing = [Edit(start, rest, none + of), *positive]
        partly = [Edit(start, rest, f"not {opening[1].replace('each', 'every')} "), *positive]
        need(opening[1] != "each" or not phrase.determiner.partitive)
    else:
        end = words.span(words.at(start), phrase.head.below()[-1])[1]
        need(not re.search(_NOTED, words.text[item.end : end + len(" (as opposed to")]))
        need(not is_two)
        need(not words.follows(negative.start, r"\bneed"))
        need(phrase.head.dep != "npadvmod" and not phrase.is_subject)
        nothing = [Edit(start, rest, f"any{of}")]
        partly = [insert(end, " (as opposed to only some)")]
    said = normal_word(negative.text).split()[0].replace("n't", "not")
    return Wording(
        "not-all",
        spans,
        f'Does "{said}" with {words.quote(item.span)} mean none at all?',
        {
            wide: Option("Yes, none at all", nothing),
            narrow: Option("No, just not all of them", partly),
        },
        wide,
        "" if said == "not" else said,
    )


def _same_or_not(words: Words, many: Phrase, one: Phrase, varies: tuple[int, int]) -> Wording:
    start, end = one.span
    need(not one.is_settled and not words.precedes(start, "one and") and one.nouns)
    need(one.head.dep != "attr" or (one.head.head and one.head.head.find("expl")))
    need(not one.is_measure)
    need(many.head.word != "times")  # "at all times"
    need(one.head.word not in _MANNERS and not words.precedes(end, r"each\b"))
    holds_many = one.head in many.head.ancestors()
    need(not ((one.collects(many) or one.head.word == "total") and words.precedes(end, "of ")))
    if not holds_many:
        whole = words.span(words.at(start), _last_of(one.head))[1]
        end = whole if words.length((end, whole)) <= _NEAR or words.precedes(end, "of ") else end
    need(not words.precedes(end, _NOTED) and not words.precedes(one.span[1], _NOTED))
    name, is_plural = one.determiner.name, one.head.is_plural
    need(is_plural or one.determiner.number in (None, 1))  # "200 ml" is no thing to pick
    is_article = name == "a" or (name == "some" and not is_plural)
    nouns, case = one.span[1] - len(one.nouns), _case(many)
    said = words.read(one.span) if name == "numeral" and is_plural else one.nouns
    if is_article or (name == "numeral" and not is_plural):
        is_first = start < many.span[0]
        fixed = (
            "the same " if not is_first else "one and the same " if one.is_subject else "a single "
        )
        same = [Edit(start, nouns, fixed)]
    elif name == "numeral":
        same = [insert(start, "the same ")]
    else:
        every = "all" if case == "one" else f"every {case}"
        same = [insert(end, f" (the same {'ones' if is_plural else 'one'} for {every})")]
    need(not words.precedes(end, r"\(the same"))
    need(not words.follows(start, "the same"))
    note = f" (not necessarily the same {'ones' if is_plural else 'one'} for each {case})"
    different = Option(
        "No, it may differ from one to the next", [insert(end, note.replace("each one", "each"))]
    )
    is_made = holds_many or (one.head.dep == "dobj" and start < many.span[0])
    if (
        is_article
        and is_made
        and many.head.dep == "pobj"
        and (many.head.is_plural or case != "one")
    ):
        edits = [Edit(start, nouns, "a separate "), each_of(words, many)]
        different = Option("No, a separate one for each", edits)
    cases = f"every {case}"
    if case in ("one", one.noun):
        listing = many.head.below()[-1] if many.head.find("conj") else words.before(many.span[1])
        cases = words.quote(words.span(words.at(many.span[0]), listing))
    return Wording(
        "same-or-different",
        (one.span, many.span),
        f"{'Are they' if is_plural else 'Is it'} the same {said} for {cases}?",
        {
            (varies[1], varies[0]): Option("Yes, the same for all", same),
            varies: different,
        },
        (varies[1], varies[0]),
        "" if is_article and one.head.dep != "pobj" else "oblique",
        detail="inside" if many.head in one.head.ancestors() else "",
    )


def _case(many: Phrase) -> str:
    """What follows *every*, for one of a universal's cases."""
    if many.head.word in ("everyone", "everybody"):
        return "person"
    return many.one if many.nouns else "one"


def _last_of(head: Word) -> Word:
    return head.below(without=("conj", "cc"))[-1]
