"""What the score of a doubt is made of: the models' probabilities, and the shape of the words.

All have a spread of about one, but for those that `_TELLING` widens, whose weights are then held
back less in the fit. A feature that is missing counts as zero, which is a middling value.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from outscope.ambiguity.doubts import Doubt
from outscope.core.items import Span
from outscope.core.tree import PredictedTree
from outscope.wording import Words
from outscope.wording.conjuncts import coordinations
from outscope.wording.nouns import phrase_of
from outscope.wording.reach import CONDITIONS, DETERMINERS, Reach, is_closed

__all__ = ["features", "register", "word_features"]

_Features = Iterator[tuple[str, float]]

_TELLING = 2.5
_PLAIN_LENGTH = 18  # the most words and marks in a plain sentence
_FAINTEST = 0.01
_CRITICISMS = ("raised", "sensible", "malformed")
_PLAIN = re.compile(r"(?!.*(?:[A-Z]{2}|[A-Z]\w+ [A-Z]))[\w ,'\u2019$%-]+[.?!]?")
_DUTIES = ("shall", "must", "will", "may", "should")
_EXAMPLES = r"(?:such as|including|e\.g\.|for example|limited to)[ ,\w]{0,10}"
_AFTER = ("prep", "relcl", "acl", "advcl")
_BEFORE = ("amod", "compound", "nmod")
_TIMES = r"(?:within|upon|on|at|before|after|prior|during|without|no later|not later)\b"
_IDLE = frozenset(
    """applicable additional further relevant appropriate necessary respective associated related
    certain similar same specific sole various following above foregoing required""".split()  # noqa: SIM905
)


def register(words: Words) -> str:
    """`plain` for a short, whole sentence with no code or defined term, and else `prose`.

    Little in a plain sentence settles a doubt, so it is judged by other weights.
    """
    is_plain = len(words.all) <= _PLAIN_LENGTH and _PLAIN.fullmatch(words.sentence.text)
    is_whole = any(word.head is None and word.is_verb for word in words.all)
    is_whole &= words.is_request or not words.sentence.text[0].islower()
    return "plain" if is_plain and is_whole else "prose"


def features(doubt: Doubt) -> dict[str, float]:
    choice = doubt.choice
    sort = "choice" if choice else "modal" if doubt.wording.rule == "may-not" else "pair"
    found = word_features(doubt)
    if choice is None or choice.presence != 0:
        found[f"{sort} evenness"] = _odds(min(doubt.shares.values()), 0.2)
    if choice is not None and choice.presence is not None:
        found["presence"] = _odds(choice.presence, 1) / 2
    if doubt.openness is not None:
        found[f"{sort} openness"] = _odds(doubt.openness, 0.2)
    reach, tree = doubt.wording.reach, doubt.words.sentence.tree
    if reach and isinstance(tree, PredictedTree):
        found["misparse"] = _odds(max(tree.doubts[e.n] for e in reach.found.heads), 0.1) / 2
    if verdict := doubt.verdict:
        found |= {f"critic: {name}": getattr(verdict, name) for name in _CRITICISMS}
        found["critic: sureness"] = abs(verdict.yes)
    return found


def _odds(probability: float, middling: float) -> float:
    return math.log(max(probability, _FAINTEST) / middling)


def word_features(doubt: Doubt) -> dict[str, float]:
    """Those that owe nothing to the model's probabilities."""
    return {name: float(value) for name, value in _of_sentence(doubt) if value}


def _of_sentence(doubt: Doubt) -> _Features:
    words, wording = doubt.words, doubt.wording
    rule, start = wording.rule, wording.spans[0][0]
    yield "bias", 2 * _TELLING
    yield rule, _TELLING
    yield from ((f"{rule}: {e}", 1.5 * _TELLING) for e in (wording.shape, wording.detail) if e)
    yield f"{rule}: in a request", _TELLING * words.is_request
    if wording.group and wording.group[1]:
        other = phrase_of(words, words.sentence.items[wording.group[1] - 1])
        yield "shared quantity", _TELLING * other.is_quantity
    yield "question", words.text.endswith("?")
    yield "length", math.log(len(words.all) / 25)
    yield "duty", any(word.word in _DUTIES for word in words.all)
    yield "lists", math.log1p(len(coordinations(words)))
    yield "capitals", math.log1p(sum(words.text[w.start].isupper() for w in words.all[1:])) / 2
    yield "compounds", math.log1p(sum(word.dep == "compound" for word in words.all)) * 2
    yield "prepositions", math.log1p(sum(word.dep == "prep" for word in words.all)) * 2
    yield "word length", len(words.text) / len(words.all) - 5
    yield "no stop", words.text[-1] not in ".?!"
    yield "no verb", _TELLING * (not any(word.is_verb for word in words.all))
    yield "code", "`" in words.text
    yield "bracketed", words.text.count("(", 0, start) > words.text.count(")", 0, start)
    if wording.reach:
        yield from _of_list(words, wording.reach)
        side, own = ("before", _of_leading) if wording.reach.is_leading else ("after", _of_trailing)
        yield from ((f"{side}: {name}", value) for name, value in own(words, wording.reach))


def _of_list(words: Words, reach: Reach) -> _Features:
    _, top, found, near, far = reach
    beside, other = (found.heads[0], found.heads[-1])[:: 1 if reach.is_leading else -1]
    farthest = far[-1] if reach.is_leading else far[0]
    yield "list with or", found.joiner.word == "or"
    yield "list of three", len(far) > 1
    yield "list of modifiers", found.heads[0].dep in _BEFORE
    yield "list of examples", words.follows(found.spans[0][0], _EXAMPLES)
    yield "list after the", words.precedes(found.spans[0][0], r"the\b")
    yield "list in a list", sum(map(bool, found.joiners)) > 1
    yield "list as subject", found.heads[0].dep.startswith("nsubj")
    yield "near length", math.log(words.length(near))
    yield "far length", math.log(words.length(farthest))
    yield "doublet", len(far) == 1 and found.heads[-1].n == found.heads[0].n + 2
    yield "shared word", bool(_content(words, near) & _content(words, farthest))
    yield "same number", beside.is_plural == other.is_plural
    yield "near is a term", words.text[beside.start].isupper()
    yield "far is a term", words.text[other.start].isupper()
    yield "near has a modifier", any(each is not top for each in beside.find(*_BEFORE))
    yield "far has a modifier", bool(other.find(*_BEFORE))
    yield "far has a determiner", bool(other.find(*DETERMINERS))
    yield "far has a phrase", any(other.end < e.start < farthest[1] for e in other.find(*_AFTER))
    yield "hangs on near", top.head is beside
    yield "hangs on far", top.head is other


def _of_leading(words: Words, reach: Reach) -> _Features:
    top = reach.top
    yield "verbs" if reach.found.is_verbal else "nouns", 1
    yield top.dep if top.dep in ("amod", "compound", "nummod", "advmod") else "other", 1
    yield "owner", _TELLING * (top.dep == "poss")
    yield "participle", top.tag in ("VBN", "VBD")
    yield "idle", top.word in _IDLE
    yield "or", reach.found.joiner.word == "or"
    yield "length", math.log(words.length(reach.own))


def _of_trailing(words: Words, reach: Reach) -> _Features:
    own, top, found, near, far = reach
    yield "verbs" if found.is_verbal else "nouns", 1
    yield top.dep if top.dep in _AFTER else "other", 1
    yield "complement", _TELLING * words.precedes(own[0], r"(?:of|to|by|from)\b(?! the extent)")
    yield "purpose", words.precedes(own[0], r"(?:in order|for|with|as)\b")
    yield "condition", words.precedes(own[0], CONDITIONS)
    yield "time", words.precedes(own[0], _TIMES)
    yield "length", math.log(words.length(own)) / 2
    yield "comma", words.follows(own[0], ",")
    yield "closed", is_closed(words, own)
    yield "catch-all", words.precedes(near[0], r"(?:\w+ )?other|any\b|all\b")
    yield "bare verb", found.is_verbal and words.before(far[-1][1]) is found.heads[-2]


def _content(words: Words, span: Span) -> set[str]:
    return {word.word for word in words.within(span) if word.tag[0] in "NVJ"}
