"""Where a line's end is the end of a sentence, and the bullets and numbers that open a line."""

from __future__ import annotations

import re
from collections.abc import Iterator

from outscope.core.items import Span
from outscope.core.sentence import MAX_CHARACTERS

__all__ = ["LABELS", "OPENER", "dangles", "is_finished", "marker_end", "parts"]

OPENER = (
    r"(?:The|An?|Each|Every|All|No|Any|Some|Both|If|When|It|There|This|These|Those|They|Such|Its"
    r"|Their|We|You|Only|Unless|Where|While|After|Before|Once|Neither|Either|None|Then|However)\b"
)
"""With a capital, these words open a sentence, or else a name."""
LABELS = (
    r"(?i:annex|appendix|article|category|chapter|class|clause|exhibit|figure|grade|group|item|level"
    r"|mode|option|party?|(?:sub)?paragraph|phase|plan|port|schedule|(?:sub)?section|step|table|type"
    r"|series|tier|unit|version|zone)"
)
"""Nouns that take a letter or number after them."""

_OPENS = re.compile(rf"{OPENER}\s")
_OPENS_PLAINLY = re.compile(rf"{OPENER}\s+[a-z]")
_NAME = re.compile(r"The [A-Z][a-z]")
_LABEL = re.compile(rf"\b{LABELS}$")
_ID = r"[A-Z][-_.A-Z]*+\d[-\d.]*+"
# Word and PDFs keep the bullets of symbol fonts as private-use characters.
_BULLET = (
    "[\u00b7\u2022\u2023\u2043\u2219\u25a0-\u25ff\u2605\u2606\u2610-\u2612\u2713-\u27bf"
    "\ue000-\uf8ff\U000f0000-\U0010fffd]"
)
_UNMAPPED = "[\x01-\x08\x0e-\x1a\x80-\x9f\ufffd]"  # or, from a font with no Unicode, as any code
# Bullets, boxes, clause numbers and requirements' ids: "- [x] ", "3.1 ", "(iv) ", "REQ-12: ".
_MARKERS = re.compile(
    rf"\s*+(?:{_BULLET}\s*+|(?:[-*+]|{_UNMAPPED}|"
    r"[\u2013\u2014\u2192\u21d2](?=\s+[A-Z])|[o\u00a7\u00d8\u00fc](?=\t|  )"
    r"|o(?= [A-Z])|\[[ xX]\]|\d+[.)]|\d+(?:\.\d+)+\.?(?=\s+[A-Z])|(?:[a-z]|[ivx]{2,4})\.(?=\s+\w)"
    rf"|\(?(?:[A-Za-z]|[ivx]{{2,4}})\)|\(\d+\)|\[?{_ID}[\]:]+"
    rf"|(?=\w*+[-.]){_ID}(?= +[^\W\d_a-z])"
    rf"|(?:{_ID}|\d[\d.]*+|[A-Z]\.)(?: [-\u2013\u2014])?(?=\t| +{OPENER}\s))\s+)++"
)
_DANGLING = re.compile(
    r"(?:,|\b(?:the|an?|of|to|in|at|by|for|from|with|within|under|between|and|or|that|which|than"
    r"|as|is|are|be|shall|must|may|should|will|not|each|every|any|per|see|if|when|unless))$"
)
_WANTS_NUMBER = re.compile(rf"\b(?:{LABELS}s?|RFC|of|in|to|than|see|under|is|be|least|most)$")
_FINISHED = re.compile(r"[.?!:][\"'\u201d\u2019)\]]*$")
_VERB = re.compile(r"\b(?:shall|must|should|may|will|can|is|are|was|were|has|have)\b", re.I)
_RULE = re.compile(r"([-=~*_#^+])\1{2,}|[-+=|: ]{5,}")


def is_finished(line: str) -> bool:
    return bool(_FINISHED.search(line.rstrip()[-6:]))


def dangles(line: str) -> bool:
    """Whether the line ends with a word that cannot end a sentence."""
    end = line.rstrip()[-12:]
    return not end.endswith(".") and bool(_DANGLING.search(end))


def marker_end(line: str) -> int:
    found = _MARKERS.match(line)
    return found.end() if found else 0


def parts(text: str, *, each_line: bool) -> Iterator[Span]:
    """A block without its markers and rules, cut at each line that plainly starts a sentence."""
    lines = text.split("\n")
    if len(lines) == 1:
        yield (len(text) if _RULE.fullmatch(text.strip()) else marker_end(text)), len(text)
        return
    width = max(map(len, lines))
    last_stop = next((n for n in reversed(range(len(lines))) if is_finished(lines[n])), -1)
    start = offset = opened = 0  # the last is the offset of the line on which the sentence opens
    before, is_first = "", True
    for index, line in enumerate(lines):
        bare = line.strip()
        skip = len(line) if _RULE.fullmatch(bare) else marker_end(line)
        if (
            skip
            and not each_line
            and bare[0] in "(0123456789"
            and _WANTS_NUMBER.search(before[-16:])
        ):
            skip = 0  # "in paragraph / (b) of this clause"
        cut = bool(skip) or each_line or not before
        if not cut and bare[:1].isupper() and not dangles(before):
            is_short = 1.4 * len(before) + len(bare.split(None, 1)[0]) < width
            is_heading = is_first and is_short and _is_title(before)
            so_far = text[max(opened, offset - MAX_CHARACTERS) : offset]
            cut = _starts(bare, before, so_far, is_heading, index <= last_stop)
        if cut:
            yield start, offset
            start = offset + skip
        is_first = cut or is_finished(before)
        before = line[skip:].strip()
        opened = offset + skip if is_first else opened
        offset += len(line) + 1
    yield start, len(text)


def _starts(line: str, before: str, so_far: str, is_heading: bool, punctuated: bool) -> bool:
    """Whether a line with a capital starts a sentence, though the one before has no full stop."""
    if not _OPENS.match(line):
        return is_heading and " " not in before and bool(_VERB.search(line))
    if line.startswith("A ") and (_LABEL.search(before[-16:]) or _VERB.match(line, 2)):
        return False
    if is_heading or before.endswith(":") or (_OPENS_PLAINLY.match(line) and _VERB.search(line)):
        return True
    # A capital in mid-sentence opens a name. And text that has full stops would have one here.
    return not (
        punctuated or (_NAME.match(line) and _VERB.search(so_far) and not _VERB.search(line))
    )


def _is_title(line: str) -> bool:
    is_sentence = is_finished(line) or _OPENS_PLAINLY.match(line) or _VERB.search(line)
    return len(line.split()) <= 8 and not is_sentence
