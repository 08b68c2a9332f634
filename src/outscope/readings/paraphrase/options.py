"""An option of a choice in words: the linter's edit where that is sure to read well, or a note."""

from __future__ import annotations

from contextlib import suppress

from outscope.core.choices import Choice
from outscope.core.determiners import read_determiner
from outscope.core.items import Span
from outscope.readings.paraphrase.draft import Draft
from outscope.readings.paraphrase.reach import brief, is_safe_reach, reach_note
from outscope.wording import Wording, Words, word_choice
from outscope.wording.conjuncts import coordinations
from outscope.wording.words import SUBJECTS, NoWordingError, Word

__all__ = ["option_note", "say_edit", "say_option"]

_ADJUNCTS = ("prep", "agent", "advcl", "npadvmod")
_NOTES = {
    "left": "{} joins what follows it to all that comes before, taken as one",
    "right": "{} joins only the two parts beside it",
    "neither": "the denial applies to each of {} on its own",
    "not-both": "the denial applies only to {} together, not to each on its own",
    "reason": "{} is the reason why not",
    "denied": "only the reason, {}, is denied, and the rest holds",
    "specific": "{} refers to something in particular",
    "any": "{} refers to nothing in particular: any would do",
    "together": "taking {} together, as one group",
    "each": "taking {} one by one",
    "cumulative": "taking {} between them, each with some share of the total",
}


def say_option(draft: Draft, choice: Choice, option: str) -> None:
    """The likeliest option goes unsaid where the sentence's words already favour it."""
    if say_edit(draft, choice, option):
        return
    wording = word_choice(draft.words, choice)
    if option != choice.best or (wording and option in wording.options):
        draft.note(option_note(draft.words, choice, option))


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
        return wording.shape == "subject" or _is_plain_plural(words, wording, option)
    if choice.kind == "because":  # "merely because" says something else, but for a rule
        verb = words.at(wording.spans[0][0]).head
        is_main = verb is not None and verb.head is None and not words.is_request
        is_rule = verb is not None and any(e.word in ("shall", "must") for e in verb.children)
        return is_rule if "merely" in added else is_main
    if choice.kind == "negation":  # "not either" is "neither"
        return (
            not words.follows(wording.options[option].edits[0].start, r"\bnot")
            or option != "neither"
        )
    return choice.kind != "attitude" or not words.precedes(choice.start, "any")


def _is_plain_plural(words: Words, wording: Wording, option: str) -> bool:
    """*Each of my wife and son* is no English, and a *together* must not stray to other words."""
    span, last = wording.spans[0], wording.options[option].edits[-1]
    if "taken" in last.text and not words.precedes(last.end, r"[.?!]*$"):
        return False
    if not wording.shape:
        in_subject = any(each.dep in SUBJECTS for each in words.at(span[0]).ancestors())
        if in_subject or (option == "together" and words.follows(span[0], r"\bof")):
            return False
    is_listed = any(each.dep in ("cc", "conj") for each in words.within(span))
    name = read_determiner(words.read(span)).name
    is_described = any(each.find("relcl", "acl") for each in words.within(span))
    is_whole = name in ("the", "every", "numeral") or (name == "bare" and not is_described)
    is_summed = words.precedes(span[1], r"(?:in )?(?:total|all|altogether)\b")
    return is_whole and not is_listed and not is_summed


def option_note(words: Words, choice: Choice, option: str) -> str:
    """It quotes the phrases that the option is about."""
    wording, said = word_choice(words, choice), words.quote(choice.span)
    if choice.kind == "modifier":
        return reach_note(words, choice, option, wording)
    if choice.kind == "only":
        return f"{said} applies to {_focus(words, choice, option)}"
    if choice.kind == "negation":
        return _NOTES[option].format(_joined(words, choice))
    if choice.kind == "because":
        anchor = words.at(choice.start)
        with suppress(NoWordingError):
            clause = anchor.head if anchor.dep == "mark" and anchor.head else anchor
            said = brief(words, words.span(anchor, clause.below()[-1]))
    elif choice.kind in ("attitude", "plural"):
        own = (e.span for e in words.sentence.items if e.start <= choice.start < e.end)
        span = next(own, choice.span)
        said = words.quote(_with_conjuncts(words, span) if choice.kind == "plural" else span)
        is_first = not words.follows(span[0], r"\b(?:and|or)")
        is_set = wording is not None and wording.spans[1] != wording.spans[0] and is_first
        if wording and is_set and option in ("together", "each"):
            manner = "together" if option == "together" else "one by one"
            return f"{words.quote(wording.spans[1])} is meant for {said} taken {manner}"
    return _NOTES[option].format(said)


def _with_conjuncts(words: Words, span: Span) -> Span:
    """A noun phrase, or the list that it opens."""
    lists = (e.spans for e in coordinations(words) if span[0] <= e.heads[0].start < span[1])
    return span[0], max(span[1], next((spans[-1][1] for spans in lists), 0))


def _joined(words: Words, choice: Choice) -> str:
    """The conjuncts of a conjunction."""
    for each in coordinations(words):
        if any(joiner and joiner.start == choice.start for joiner in each.joiners):
            *rest, last = (brief(words, span) for span in each.spans)
            if len(rest) < 3:
                return f"{', '.join(rest)} and {last}"
    return f"the parts joined by {words.quote(choice.span)}"


def _focus(words: Words, choice: Choice, option: str) -> str:
    """What an *only* limits. Where the sentence has no such phrase, that is the verb."""
    anchor = words.at(choice.start)
    with suppress(NoWordingError):
        if option == "previous":
            last = words.before(anchor.start)
            return brief(words, words.span(last.below()[0] if last.is_noun else last, last))
        following = words.at(anchor.end)
        verb = next((e for e in (following, *anchor.ancestors()) if e.is_verb), following)
        verb = verb.head if verb.dep in ("aux", "auxpass") and verb.head else verb
        later = [each for each in verb.children if each.n > anchor.n]
        inner = [each for child in later for each in child.children if each.n > anchor.n]
        inner = [each for each in inner if each.word != "of"]
        if option == "object" and (found := [e for e in later if e.dep in ("dobj", "attr")]):
            return brief(words, words.span(found[0].below()[0], found[0]))
        if option == "adjunct" and (found := [e for e in later + inner if e.dep in _ADJUNCTS]):
            conditions = [each for each in found if each.dep == "advcl" and each.find("mark")]
            return brief(words, words.extent((conditions or found)[0]))
        if option != "next":
            return f"the verb {words.quote((verb.start, verb.end))}"
        own = (e.end for e in words.sentence.items if e.start <= following.start < e.end)
        end = following.below()[-1].end if following.tag == "IN" else following.end
        return brief(words, (following.start, next(own, end)))
    return "what comes " + ("before it" if option == "previous" else "after it")
