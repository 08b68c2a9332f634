"""Cutting a block of prose into sentences, each on one line and with its words whole."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

import sentencex

from outscope.core.items import Span
from outscope.core.sentence import MAX_CHARACTERS
from outscope.documents.english import is_word
from outscope.documents.markers import LABELS, OPENER, marker_end, parts
from outscope.documents.traced import Traced

__all__ = ["sentences"]

_WINDOW = 4 * MAX_CHARACTERS  # sentencex is given this much at a time

_INVISIBLE = re.compile(
    "\u00ad[ \t]*+\n\\s*+|[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]"
)
_NOTE_MARK = re.compile(
    rf"\.(?:(?<=[^\W\d].)[\u00b9\u00b2\u00b3\u2070\u2074-\u2079]++(?!\S)"
    rf"|(?<=[a-z]{{5}}.)\d\d?(?=\s{OPENER}\s[a-z]))"
)
_BEFORE_BULLET = re.compile(" (?=[\u2022\ue000-\uf8ff]\t)")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_LINE_HYPHEN = re.compile(r"[-\u2010\u2011](?<=\w.)[ \t]*+\n\s*+(?=(\w+))")
_SPACES = re.compile(r"\s{2,}|[^\S ]")
_LAST_WORD = re.compile(r"\w+$")

# A quotation or aside within a sentence is kept whole. Other opening marks are hidden from
# sentencex, which would cut nothing up to the next mark: from 5" pipes to 6" valves.
# Each pattern starts with the mark, which the search finds far faster than what stands before it.
_OPENING = re.compile(r'["\u201c(\[`]')
_REST = (
    r'(?<=[\w,:] .)(?:(?<=")[^"]{1,300}+"|(?<=\u201c)[^\u201d]{1,300}+\u201d'
    r"|(?<=\()[^()]{1,300}+\))|(?<=`)[^`]{1,300}+`"
)
_ENCLOSED = re.compile(rf"{_OPENING.pattern}(?:{_REST})")
_MARK = re.compile(rf"{_OPENING.pattern}(?:{_REST}|(?<![.?!].)(?<!`)(?P<alone>))")
_END_MARK = re.compile(r"[.?!]")
_STOP = re.compile(r"[.?!\u2026][\"'\u201d\u2019)\]]*+(?= [\"\u201c(\[]?[A-Z])")
_OPENS = re.compile(rf" [\"\u201c(\[]?{OPENER}[ ,]")
_NEVER_LAST = re.compile(r"\b(?:e\.g|i\.e|cf|vs|viz|Mrs?|Ms|Dr|Prof)\.$")
_BEFORE_LETTER = re.compile(r"\b(?:Figs?|App|Sec|No|Vol|Ch|Art|Rev|Tab|Ref|Eq)\.$", re.IGNORECASE)
_MEASURE = re.compile(rf"(?:\d ?[^\W\d_]{{1,4}}|\u00b0 ?[CF]|\w/\w+|\b{LABELS} [A-Z]|\betc)\.$")
_SHORTENED = re.compile(
    r"\b(?:approx|max|min|incl|excl|resp|etc|ca|para|sec|nos?|ref|rev|ver|qty|[a-z]\.[a-z])\.$",
    re.I,
)


def sentences(block: Traced, *, each_line: bool = False) -> Iterator[Traced]:
    """Without list markers, footnote marks, soft hyphens, ligatures and runs of white space."""
    if not block.text.isascii():
        block = block.sub(_INVISIBLE, "")
        block = block.sub(_LIGATURE, lambda found: unicodedata.normalize("NFKC", found[0]))
        block = block if each_line else block.sub(_BEFORE_BULLET, "\n")
    block = block.sub(_NOTE_MARK, ".")
    for first, last in parts(block.text, each_line=each_line):
        if not block.text[first:last].strip():
            continue
        part = block.cut(first, last)
        if "\n" in part.text:
            part = part.sub(_LINE_HYPHEN, _joint).on_one_line()
        if "  " in part.text or not part.text.isprintable():
            part = part.sub(_SPACES, " ")
        for start, end in [(0, len(part.text))] if each_line else _spans(part.text):
            text = part.text[start:end]
            lead = marker_end(text) if start else 0
            lead = lead or len(text) - len(text.lstrip())
            if kept := text[lead:].rstrip():
                yield part.cut(start + lead, start + lead + len(kept))


def _joint(hyphen: re.Match[str]) -> str:
    """What a hyphen at a line's end stands for: nothing, itself, or itself and a space."""
    word = _LAST_WORD.search(hyphen.string[max(0, hyphen.start() - 40) : hyphen.start()])
    left, right = word[0] if word else "", hyphen[1]
    if not (left + right).isalpha() or (right[0].isupper() and not (left + right).isupper()):
        return "-"
    if is_word(left + right):
        return ""
    if right in ("and", "or", "to") and not left.endswith("up"):
        return "- "
    is_prefix = left.lower() in ("non", "self", "multi", "cross", "anti", "semi", "pre", "post")
    return "-" if is_word(right) and (is_prefix or is_word(left) or left.isupper()) else ""


def _spans(text: str) -> Iterator[Span]:
    """Spans that cover the text. A run with no end stays one, however long."""
    start = at = 0
    while at < len(text):
        ends = _ends(text[at : at + _WINDOW])
        for end in ends:
            yield start, at + end
            start = at + end
        if at + _WINDOW >= len(text):
            break
        at = at + ends[-1] if ends else at + _WINDOW - 100
    yield start, len(text)


def _ends(text: str) -> list[int]:
    """sentencex's boundaries, with those after units and abbreviations put right."""
    size = len(text.rstrip())
    if text.isascii() and not _END_MARK.search(text, 0, size - 1):
        return []
    masked, enclosed = text, set[int]()
    if _OPENING.search(text):
        masked = _MARK.sub(lambda found: found[0] if found["alone"] is None else "X", text)
        enclosed = {at for each in _ENCLOSED.finditer(text) for at in range(*each.span())}
    found = sentencex.get_sentence_boundaries("en", masked)
    ends = {each["start_index"] + len(each["text"].rstrip()) for each in found}
    for stop in _STOP.finditer(text):
        end = stop.end()
        if end in ends or end in enclosed:
            continue
        before = text[max(0, end - 24) : end]
        is_label = text.startswith(" A ", end) and _BEFORE_LETTER.search(before)
        if _MEASURE.search(before) or (_OPENS.match(text, end) and not is_label):
            ends.add(end)
    return sorted(end for end in ends if 0 < end < size and not _goes_on(text, end))


def _goes_on(text: str, end: int) -> bool:
    before, after = text[max(0, end - 12) : end], text[end : end + 2]
    if after[0] != " ":  # "os.Path", unless a space was forgotten
        return before[-1].isascii() and not _OPENS.match(" " + text[end : end + 10])
    if _NEVER_LAST.search(before):
        return True
    return not after[-1].isupper() and bool(_SHORTENED.search(before))
