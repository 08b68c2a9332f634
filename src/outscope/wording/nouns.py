"""One noun phrase: a particular one or any, and a plural taken together or one by one."""

from __future__ import annotations

import re
from typing import NamedTuple

from outscope.core.choices import Choice
from outscope.core.determiners import Determiner, read_determiner
from outscope.core.items import Item, Span
from outscope.syntax.dictionary import lemma
from outscope.wording.question import Option, Wording
from outscope.wording.words import Edit, Word, Words, insert, need

__all__ = [
    "INDEFINITES",
    "Phrase",
    "attitude",
    "each_of",
    "is_aggregate",
    "phrase_of",
    "plural",
    "together_or_each",
]

INDEFINITES = ("a", "some", "numeral", "exactly", "at_least", "at_most", "more_than", "fewer_than")

_NEAR = 4  # the most words between a plural and a bare "together"
_SHORT = 18  # words and marks
_OCCASIONS = ("after", "before", "during", "since", "until", "upon", "as")
_COLLECTIONS = frozenset(
    """list listing set collection inventory table index union combination group series sequence
    array""".split()  # noqa: SIM905
)
_STATISTICS = frozenset(
    """average mean median maximum minimum max min largest smallest highest lowest large small high
    low percentage""".split()  # noqa: SIM905
)
_TALLIES = frozenset(("number", "count", "many", "sum"))
_MEASURES = frozenset("size amount much length space usage checksum hash md5sum".split())  # noqa: SIM905
_AGGREGATES = _STATISTICS | _TALLIES | _MEASURES | {"total"}
_SETTLED = re.compile(
    r"(?i)\b(?:same|different|separate|unique|distinct|own|single|given|particular|certain"
    r"|specifi(?:c|ed))\b"
)
_UNCOUNTED = re.compile(r"(?i)\b(?:different|various|multiple|several|few|many|and|or)\b")
_SPELT_OUT = re.compile(
    r"(?i)\b(?:together|jointly|combined|collectively|separately|individually|respectively|apiece"
    r"|each other|one another|overall|in total|in (?:the )?aggregate)\b"
)


class Phrase(NamedTuple):
    """An item, with its words apart."""

    id: int
    span: Span
    head: Word
    determiner: Determiner
    nouns: str
    """Without the determiner."""

    @property
    def noun(self) -> str:
        """`nouns`, in the singular."""
        before, space, last = self.nouns.rpartition(" ")
        if not self.head.is_plural or not last.lower().endswith(self.head.word):
            return self.nouns
        if re.fullmatch("[A-Z]{2,}s", last):
            return self.nouns[:-1]
        one = lemma(self.head.word, "NNS")
        stem = last[: len(last) - len(self.head.word)]
        written = last[len(stem) :]
        return (
            before
            + space
            + stem
            + "".join(
                old if old.lower() == new else new
                for old, new in zip(written.ljust(len(one)), one, strict=False)
            )
        )

    @property
    def is_settled(self) -> bool:
        """*The same key*, *a different key*."""
        return bool(_SETTLED.search(self.nouns))

    @property
    def is_subject(self) -> bool:
        return self.head.dep in ("nsubj", "nsubjpass")

    def collects(self, other: Phrase) -> bool:
        """*A list of all the files*."""
        members = (each for each in self.head.find("prep") if each.word == "of")
        return self.head.word in _COLLECTIONS and any(e in other.head.ancestors() for e in members)

    @property
    def is_counted(self) -> bool:
        return bool(self.head.find("nummod", "conj") or self.determiner.number)

    @property
    def is_cases(self) -> bool:
        """*In 2013 or 2016*."""
        heads = [self.head, *self.head.find("conj")]
        are_names = all(head.tag in ("CD", "NNP") for head in heads)
        return len(heads) > 1 and are_names and self.head.dep == "pobj"

    @property
    def one(self) -> str:
        """What to call one of a plural, after *each*."""
        if (
            self.head.find("conj")
            or self.head.word == "others"
            or not self.head.tag.startswith("NN")
        ):
            return "one"
        if self.head.is_plural and self.noun == self.nouns:
            return "one"
        return self.noun if self.is_plain else self.noun.rpartition(" ")[2]

    @property
    def is_plain(self) -> bool:
        """Whether `noun` can follow *each*, as *next 4 day* cannot."""
        counted = self.head.find("nummod") and not self.determiner.number
        return self.nouns.count(" ") < 3 and not counted and not _UNCOUNTED.search(self.nouns)


def phrase_of(words: Words, item: Item) -> Phrase:
    need(item.kind == "np")
    text, head = words.read(item.span), words.head_of(item)
    determiner = read_determiner(text)
    if determiner.partitive or not head.is_noun or head.tag == "CD":
        nouns = [word for word in words.within(item.span) if word.tag.startswith(("NN", "PRP"))]
        head = nouns[-1] if nouns else head
    return Phrase(item.id, item.span, head, determiner, text[determiner.length :].strip())


def _phrase_at(words: Words, choice: Choice) -> Phrase:
    items = [item for item in words.sentence.items if item.start <= choice.start < item.end]
    need(items)
    return phrase_of(words, items[0])


def attitude(words: Words, choice: Choice) -> Wording:
    phrase = _phrase_at(words, choice)
    start, end = phrase.span
    whole = words.span(words.at(start), phrase.head.below(without=("conj", "cc"))[-1])
    noted = whole[1] if words.precedes(end, "of ") else end
    need(not phrase.is_settled and not words.precedes(noted, r"\(no particular|in particular"))
    need(not phrase.determiner.partitive)
    many, said = phrase.head.is_plural, words.quote(phrase.span)
    if re.fullmatch("some(?:one|body|thing)", words.read(phrase.span)):
        specific = insert(end, " in particular")
    else:
        need(phrase.determiner.name in ("bare", *INDEFINITES) and phrase.nouns)
        need(many or phrase.determiner.length)
        need(not words.precedes(start, r"any\b"))
        specific = insert(end - len(phrase.nouns), "particular ")
    verbs = [each for each in phrase.head.ancestors() if each.is_verb] or [phrase.head]
    verb = verbs[0].head if verbs[0].dep in ("xcomp", "ccomp") and verbs[0].head else verbs[0]
    ones = "ones" if many else "one"
    return Wording(
        "particular-or-any",
        ((verb.start, verb.end), phrase.span),
        f"Does {said} mean {'particular ones' if many else 'a particular one'}?",
        {
            "specific": Option(
                f"Yes, {'particular ones' if many else 'a particular one'}", [specific]
            ),
            "any": Option("No, any would do", [insert(noted, f" (no particular {ones})")]),
        },
        "specific",
    )


def plural(words: Words, choice: Choice) -> Wording:
    phrase = _phrase_at(words, choice)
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
            if is_near and phrase.nouns and (counts or phrase.determiner.name in INDEFINITES):
                steps = len(set(above) ^ {phrase.head, *phrase.head.ancestors()})
                found.append((not counts, steps, phrase))
    return min(found, key=lambda each: each[:2])[2] if found else None


def is_aggregate(words: Words, phrase: Phrase) -> bool:
    return any(lemma(word.word, word.tag) in _AGGREGATES for word in words.within(phrase.span))


def together_or_each(words: Words, many: Phrase, other: Phrase | None) -> Wording:
    """For a plural, and what there is one of for them all, or one of for each."""
    need(many.head.is_plural or many.head.find("conj"))
    need(many.is_cases or all(words.precedes(e.start, "and [^/]") for e in many.head.find("cc")))
    need(
        not _SPELT_OUT.search(words.text) and not words.precedes(many.span[0], r"(?:each|every)\b")
    )
    need(other is None or not (other.is_settled or words.precedes(other.span[0], "another")))
    need(other is None or not (other.collects(many) or _is_amount_of_list(other, many)))
    need(not words.precedes(many.span[0], "whose") and not words.follows(many.span[0], r"\bboth"))
    if other and many.is_subject and other.head.dep != "dobj":  # not "after an upgrade"
        need(other.head.dep != "npadvmod" and (other.determiner.name != "a" or many.is_counted))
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
    if many.is_subject and many.head.head:
        together, each = _floated(words, many, many.head.head)
    else:
        need(many.head.dep in ("pobj", "dobj", "dative", "conj"))
        together = [insert(whole[1], " combined" if is_total else " together")]
        each, end = [each_of(words, many)], (whole[1], whole[1])
        if is_total and not words.precedes(whole[1], r"[,.;:?!]|$|and\b"):  # its end is unsure
            at = named[1]
            together, each[1:] = [insert(at, " (taken together)")], [insert(at, " (taken singly)")]
        elif words.length((many.span[1], whole[1])) > _NEAR or many.head.find("relcl", "acl"):
            together = [words.aside(end, "taken together")]
            each.append(words.aside(end, "taken separately"))
        elif words.is_request or many.head.dep == "dobj":
            each.append(insert(whole[1], " separately"))
        each += [Edit(e.start, e.end, "and") for e in many.head.find("cc") if e.word == "or"]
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


def _floated(words: Words, many: Phrase, verb: Word) -> tuple[list[Edit], list[Edit]]:
    """*The owners shall together post*, and *shall each post*."""
    helper = next(iter(verb.find("aux", "auxpass")), verb)
    need(not verb.find("neg") and not any(child.word == "each" for child in verb.children))
    need(verb.n > many.head.n and lemma(verb.word, verb.tag) not in ("share", "differ"))
    is_after = helper.n > many.head.n and (helper is not verb or lemma(verb.word, verb.tag) == "be")
    at = helper.end + 1 if is_after else verb.start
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
