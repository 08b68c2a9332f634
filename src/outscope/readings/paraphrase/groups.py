"""A note that says how a plural is taken: together, or one by one."""

from __future__ import annotations

import re

from outscope.core.choices import Choice
from outscope.readings.paraphrase.bearers import Bearer, bearers
from outscope.readings.paraphrase.conjuncts import listed
from outscope.readings.paraphrase.draft import Draft
from outscope.readings.unscoped.lexicon import CUMULATIVE
from outscope.wording import Wording
from outscope.wording.conjuncts import coordinations

__all__ = ["SUMS", "plural_note"]

SUMS = re.compile(
    r"(?i)\b(?:count|number|total|sum|average|mean|median|m(?:ax|in)(?:imum)?|size|amount|much"
    r"|many|half|twice|\w{3,}est)s?\b|[$%\u00a3\u20ac]"
)
"""Words for a sum or an amount."""
_LISTED = 3  # the most members of a list that are quoted one by one
_LONGEST = 5  # words of a plural that is named without quotation marks


def plural_note(draft: Draft, choice: Choice, option: str, wording: Wording | None) -> str:
    """*meaning a separate bond for each owner*, *meaning one result for the parcels together*."""
    found = list(bearers(draft.form).values())
    many = next((e for e in found if e.item.start <= choice.start < e.item.end), None)
    group, each = _names(draft, choice, many)
    if option == CUMULATIVE:
        return f"meaning {group} between them, each with some share of the total"
    spans = wording.spans if wording else ()
    other = next((e for e in found if e is not many and e.item.span in spans[1:]), None)
    other = (_host(found, many) if many else None) or other
    thing = _thing(draft, found, many, other, wording)
    amount = other.quoted if other and _is_amount(other) else None
    if option == "together":
        if thing:
            return f"meaning one {thing} for {group} together"
        return f"{amount} is for {group} together" if amount else f"taking {group} together"
    if many and other:
        if other.sort == "one" and (other.item.id, many.item.id) in draft.order:
            return f"taking {each} separately"  # though it is the same one for all
        if thing or amount:
            draft.said.add((many.item.id, other.item.id))
    if thing:
        return f"meaning a separate {thing} for {each}"
    return f"{amount} is for {each} separately" if amount else f"taking {each} separately"


def _is_amount(bearer: Bearer) -> bool:
    return bool(re.search(r"\d", bearer.node.text)) or bearer.node.determiner == "numeral"


def _host(found: list[Bearer], many: Bearer) -> Bearer | None:
    """The sum that is taken of it: *the average age* of the pupils."""
    hosts = many.node.ancestors()[1:2] if many.node.dep == "pobj" else []
    return next((e for e in found if e.node in hosts and SUMS.search(e.node.text)), None)


def _thing(
    draft: Draft,
    found: list[Bearer],
    many: Bearer | None,
    other: Bearer | None,
    wording: Wording | None,
) -> str | None:
    """A noun for what there is one of for the group, or one of for each member."""
    is_summed = other is not None and not _is_amount(other) and bool(SUMS.search(other.node.text))
    if is_summed or (wording and wording.shape.startswith("total") and not other):
        return "figure" if many and many.node.word.endswith("results") else "result"
    if draft.form.force == "question" and any(e.node.determiner == "how_many" for e in found):
        return "answer"
    if many is None or other is None or other.node.determiner != "a" or not other.is_nameable:
        return None
    is_setting = other.node.dep == "pobj" and other.item.id < many.item.id  # "on a fine day, ..."
    return None if is_setting and other.node not in many.node.ancestors() else other.nouns


def _names(draft: Draft, choice: Choice, many: Bearer | None) -> tuple[str, str]:
    """What to call the plural as a group, and its members."""
    words = draft.words
    start, end = many.item.span if many else choice.span
    lists = (e.spans for e in coordinations(words) if start <= e.heads[0].start < end)
    parts = next((spans for spans in lists if spans[-1][1] > end), [])
    if 0 < len(parts) <= _LISTED:
        return listed(words, parts, "and"), f"each of {listed(words, parts, 'and')}"
    quoted = words.quote((start, parts[-1][1] if parts else end))
    if many is None or parts or not many.node.phrase or not many.plural:
        return quoted, f"each of {quoted}"
    is_brief = words.length((start, end)) <= _LONGEST and many.phrase.kind == "common"
    name = many.phrase.determiner.name
    if not is_brief or name not in ("the", "every", "bare", "numeral"):
        return many.quoted, f"each of {many.quoted}" if not many.has_singular else many.each("each")
    return f"{'the ' * (name in ('bare', 'numeral'))}{many.words}", many.each("each")
