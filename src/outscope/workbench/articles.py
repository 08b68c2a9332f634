"""Choosing between *a* and *an*, by how English spelling usually sounds."""

from __future__ import annotations

import re

__all__ = ["article"]

_AN = re.compile(
    r"(?i:hour|honest|honou?r|heir|x-|8|1[18](?:,?\d{3})*(?!\d))"
    r"|[AEFHILMNORSX](?:[A-Z]{0,2}|[B-DF-HJ-NP-TV-Z]*)\b|(?!U[A-Z]*\b)"
    r"(?i:(?!eu|ewe|once|one\b|uni(?![mnd])|unanim|u[bfkrstv][aeiou])[aeiou])"
)


def article(word: str) -> str:
    """*an hour*, *a unit*, *an SSH key*. Up to three capitals are read as letters."""
    return "an" if _AN.match(word.lstrip("\"'“‘([")) else "a"
