"""An option of a choice in words: the linter's edit where that is sure to read well, or a note."""

from __future__ import annotations

import re
from contextlib import suppress

from outscope.core.choices import Choice
from outscope.core.determiners import read_determiner
from outscope.core.items import Span
from outscope.readings.paraphrase.conjuncts import brief, joined_by, listed, shared_by, within_item
from outscope.readings.paraphrase.draft import Draft
from outscope.readings.paraphrase.groups import plural_note
from outscope.readings.paraphrase.reach import is_safe_reach, reach_note
from outscope.wording import Wording, Words, word_choice
from outscope.wording.words import SUBJECTS, NoWordingError, Word

__all__ = ["focus_of", "option_note", "say_edit", "say_option"]

_ADJUNCTS = ("prep", "agent", "advcl", "npadvmod")
_DENIALS = ("no", "not", "n't", "never", "without", "none", "nothing", "nobody", "neither", "nor")
_DENIED = 16  # the most words from a negative to a conjunction that an edit leaves it to govern
_MUTUAL = ("share", "meet", "gather", "collide", "intersect", "agree", "differ")


def say_option(draft: Draft, choice: Choice, option: str, *, always: bool = False) -> None:
    """Unless `always`, the likeliest option goes unsaid where the words already favour it."""
    if say_edit(draft, choice, option):
        return
    wording = word_choice(draft.words, choice)
    is_open = wording is not None and option in wording.options
    if choice.kind == "modifier":
        is_open = (
            is_open or (shared_by(draft, choice) or within_item(draft.words, choice)) is not None
        )
    if choice.kind == "negation" and option == "neither":
        is_open &= draft.words.read(choice.span) == "and" and _is_near_denial(draft.words, choice)
    if always or option != choice.best or is_open:
        draft.note(option_note(draft, choice, option))


def say_edit(draft: Draft, choice: Choice, option: str) -> bool:
    """Say an option by an edit, unless an *each* says it. False if no edit reads well."""
    if choice.kind == "plural" and any(_floats(each) for each in draft.words.all):
        return option == "each" == choice.best
    wording = word_choice(draft.words, choice)
    if wording is None or option not in wording.options:
        return False
    return _reads_well(draft, choice, wording, option) and draft.edit(wording.options[option].edits)


def _floats(word: Word) -> bool:
    return word.word == "apiece" or (word.word == "each" and word.dep not in ("det", "pobj"))


def _reads_well(draft: Draft, choice: Choice, wording: Wording, option: str) -> bool:
    words, added = draft.words, " ".join(each.text for each in wording.options[option].edits)
    if choice.kind == "modifier":
        return is_safe_reach(draft, choice, wording, option)
    if choice.kind == "plural":
        if wording.shape == "subject":  # "are together to share"
            at = wording.options[option].edits[0].end
            is_participle = words.at(at).tag == "VBG" and not words.at(at).find("aux")
            is_mutual = option == "each" and words.precedes(at, "|".join(_MUTUAL))
            by_to = words.precedes(at, r"to\b") or (
                option == "together" and words.follows(at, r"\bto")
            )
            return not (is_participle or is_mutual or by_to)
        return _is_plain_plural(words, wording, option)
    if choice.kind == "because":  # "merely because" says something else, but for a rule
        verb = words.at(wording.spans[0][0]).head
        is_main = verb is not None and verb.head is None and not words.is_request
        is_rule = verb is not None and any(e.word in ("shall", "must") for e in verb.children)
        return is_rule if "merely" in added else is_main
    if choice.kind == "only":
        places = [each.start for each in wording.options[option].edits if each.text]
        return not any(e.start < at < e.end for e in words.sentence.items for at in places)
    if choice.kind == "grouping":  # "both make or mend it, and also ..."
        return not any(e.start == 0 and "both" in e.text for e in wording.options[option].edits)
    if choice.kind == "negation" and not _is_near_denial(words, choice):
        return False
    if choice.kind == "negation" and words.precedes(
        wording.options[option].edits[0].end, r"(?:\w+ )?only"
    ):
        return False
    if choice.kind == "negation":  # "not either" is "neither"
        return (
            not words.follows(wording.options[option].edits[0].start, r"\bnot")
            or option != "neither"
        )
    if choice.kind == "attitude":  # an aside after "a box of nails" would be about the nails
        is_near = wording.options[option].edits[0].end <= wording.spans[1][1]
        return is_near and not _is_stuff(words, wording.spans[1])
    return True


def _is_stuff(words: Words, span: Span) -> bool:
    """*Some music*, which is not *one*."""
    is_loose = re.match("(?:some|enough|more) ", words.read(span)) or words.length(span) == 1
    last = words.before(span[1])
    return bool(is_loose) and not last.is_plural and not last.word.startswith("some")


def _is_near_denial(words: Words, choice: Choice) -> bool:
    before = words.within((0, choice.start))[-_DENIED:]
    return any(each.word in _DENIALS or each.dep == "neg" for each in before)


def _is_plain_plural(words: Words, wording: Wording, option: str) -> bool:
    """*Each of my wife and son* is no English, and a *together* must not stray to other words."""
    span, last = wording.spans[0], wording.options[option].edits[-1]
    is_added = last.text.endswith(("together", "combined", "separately"))
    if "taken" in last.text or (
        is_added and not words.precedes(last.end, r"[,.;:?!]|$|(?:and|or) ")
    ):
        return False
    if not wording.shape:
        in_subject = any(each.dep in SUBJECTS for each in words.at(span[0]).ancestors())
        if in_subject or (option == "together" and words.follows(span[0], r"\bof")):
            return False
    is_listed = any(each.dep in ("cc", "conj") for each in words.within(span))
    name = read_determiner(words.read(span)).name
    is_described = any(each.find("relcl", "acl") for each in words.within(span))
    is_whole = name in ("the", "every", "numeral")
    is_whole |= name == "bare" and option == "each" and not is_described and bool(wording.shape)
    is_summed = words.precedes(span[1], r"(?:in )?(?:total|all|altogether)\b")
    return is_whole and not is_listed and not is_summed


def option_note(draft: Draft, choice: Choice, option: str) -> str:
    """It quotes the phrases that the option is about."""
    words = draft.words
    wording, said = word_choice(words, choice), words.quote(choice.span)
    if choice.kind == "modifier":
        return reach_note(draft, choice, option, wording)
    if choice.kind == "only":
        focus = focus_of(words, choice, option) or _lone_focus(words, choice, option)
        return f"{said} applies to {focus}"
    if choice.kind == "negation":
        return _denial_note(words, joined_by(draft, choice, option), option)
    if choice.kind == "grouping":
        return _grouping_note(words, choice, joined_by(draft, choice, option), option)
    if choice.kind == "plural":
        return plural_note(draft, choice, option, wording)
    if choice.kind == "attitude":
        span = next((e.span for e in words.sentence.items if e.start <= choice.start < e.end), None)
        is_many = span is not None and words.before(span[1]).is_plural
        if span and _is_stuff(words, span):
            what = "something" if option == "specific" else "nothing"
            return f"{words.quote(span)} means {what} in particular"
        means = "means" if option == "specific" else "does not mean"
        ones = "particular ones" if is_many else "a particular one"
        return f"{words.quote(span or choice.span)} {means} {ones}"
    with suppress(NoWordingError):
        anchor = words.at(choice.start)
        clause = anchor.head if anchor.dep == "mark" and anchor.head else anchor
        said = brief(words, words.span(anchor, clause.below()[-1]))
    if option == "reason":
        return f"{said} is the reason why not"
    return f"what is denied is only the reason, {said}"


def _denial_note(words: Words, parts: list[Span], option: str) -> str:
    if option == "neither":
        if len(parts) == 2:
            return f"meaning neither {listed(words, parts, 'nor')}"
        return f"meaning none of {listed(words, parts, 'and') if len(parts) == 3 else 'these'}"
    if len(parts) == 2:
        return f"meaning not both {listed(words, parts, 'and')}, though perhaps one"
    return "meaning not all of these, though perhaps some"


def _grouping_note(words: Words, choice: Choice, parts: list[Span], option: str) -> str:
    if len(parts) < 2:
        reach = "the two parts beside it" if option == "right" else "all before it to the next part"
        return f"{words.quote(choice.span)} joins {reach}"
    first, last = (parts[0][0], parts[-2][1]), parts[-1]
    if option == "left":
        return f"{words.quote(first)} is one unit, and {brief(words, last)} is the other"
    return f"{words.quote((first[0], last[1]))} is one unit"


def _verb(words: Words, anchor: Word) -> Word:
    following = words.at(anchor.end)
    verb = next((e for e in (following, *anchor.ancestors()) if e.is_verb), following)
    return verb.head if verb.dep in ("aux", "auxpass") and verb.head else verb


def _lone_focus(words: Words, choice: Choice, option: str) -> str:
    """Where the sentence has no phrase for an option, *only* limits one word."""
    with suppress(NoWordingError):
        if option == "previous":
            last = words.before(choice.start)
            return words.quote((last.start, last.end))
        verb = _verb(words, words.at(choice.start))
        said = next(iter(verb.find("acomp", "attr")), verb)
        return words.quote((said.start, said.end))
    return "what comes before it"


def focus_of(words: Words, choice: Choice, option: str) -> str | None:
    """The phrase that an *only* limits, if the sentence has one of that kind."""
    with suppress(NoWordingError):
        anchor = words.at(choice.start)
        if option == "previous":
            last = words.before(anchor.start)
            whole = words.span(last.below()[0], last) if last.is_noun else None
            return brief(words, whole) if whole else None
        following = words.at(anchor.end)
        later = [each for each in _verb(words, anchor).children if each.n > anchor.n]
        inner = [each for child in later for each in child.children if each.n > anchor.n]
        inner.sort(key=lambda each: each.word == "of")
        if option == "object" and (found := [e for e in later if e.dep in ("dobj", "attr")]):
            return brief(words, words.span(found[0].below()[0], found[0]))
        if option == "adjunct" and (found := [e for e in later + inner if e.dep in _ADJUNCTS]):
            conditions = [each for each in found if each.dep == "advcl" and each.find("mark")]
            return brief(words, words.extent((conditions or found)[0]))
        if option == "next" and following.is_verb and following.dep != "amod":
            verb = _verb(words, anchor)
            said = next(iter(verb.find("acomp")), verb) if verb.word == "be" else verb
            return f"the word {words.quote((said.start, said.end))}"
        if option == "next" and not following.is_mark:
            own = (e.end for e in words.sentence.items if e.start <= following.start < e.end)
            end = following.below()[-1].end if following.tag == "IN" else following.end
            return brief(words, (following.start, next(own, end)))
    return None
