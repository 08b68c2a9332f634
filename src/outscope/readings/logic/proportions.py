"""What a word such as *most*, *few* or *less than a third* says of the things that it counts."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import NamedTuple, TypeAlias

__all__ = ["MOST", "Kind", "Share", "claims_of"]


class Share(NamedTuple):
    """There are some, and at least this part of them do; if `strict`, more."""

    part: Fraction
    strict: bool


Kind: TypeAlias = int | Share | str
"""At least so many, a share, or a word: `many`, `a_lot`, `few`, `almost_every`, or any other."""

MOST = Share(Fraction(1, 2), True)

_WORDS: dict[str, Kind] = {
    **dict.fromkeys(["most", "usually", "mostly", "typically", "normally", "generally"], MOST),
    **dict.fromkeys(["many", "much", "often", "frequently", "regularly", "commonly"], "many"),
    **dict.fromkeys(["few", "little", "rarely", "seldom", "infrequently"], "few"),
    **dict.fromkeys(["hardly", "scarcely"], "few"),
}
_PARTS = {"third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3}
_FRACTION = re.compile(
    r"(?:(?P<bound>(?:more|less|fewer)_than|at_least|at_most|over|under|exactly)_)?"
    rf"(?:half|(?P<count>{'|'.join(_COUNTS)})[_-](?P<part>{'|'.join(_PARTS)})s?"
    r"|(?P<percent>\d{1,3}(?:\.\d{1,9})?)_?(?:%|per_?cent))"
)


def claims_of(word: str) -> list[tuple[Kind, bool]]:
    """Each with whether it is about those that do, or about those that do not.

    Like a plain numeral, plain *half* means at least half.
    """
    if word == "almost_no":
        return [("almost_every", False)]
    if not (match := _FRACTION.fullmatch(word)):
        return [(_WORDS.get(word, word), True)]
    if match["percent"]:
        part = Fraction(match["percent"]) / 100
    else:
        part = Fraction(_COUNTS.get(match["count"], 1), _PARTS.get(match["part"], 2))
    bound = match["bound"] or "at_least"
    strict = not bound.startswith(("at_", "exactly"))
    lower, upper = (Share(part, strict), True), (Share(1 - part, strict), False)
    if bound == "exactly":
        return [lower, upper]
    return [lower if bound in ("at_least", "more_than", "over") else upper]
