"""The kinds of ambiguity that are asked about. Their names are stable."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from outscope.core.errors import InputError

__all__ = ["RULES", "Rule", "chosen_rules"]


class Rule(NamedTuple):
    title: str
    summary: str


RULES = {
    "modifier-reach": Rule(
        "One item of a list, or all",
        "Words before or after a list may describe only the item beside them, or every item.",
    ),
    "and-or": Rule(
        '"And" with "or"', 'A list with both "and" and "or" can be grouped in two ways.'
    ),
    "negated-list": Rule(
        '"Not" before a list',
        "A negative may rule out each item of a list, or only all of them together.",
    ),
    "not-because": Rule(
        '"Not" with "because"',
        '"Because" may give the reason for not doing something, or a reason that is ruled out.',
    ),
    "not-all": Rule('"Not" with "all"', '"Not" with "all" may mean none, or just not every one.'),
    "only": Rule('What "only" limits', '"Only" could limit either of two phrases.'),
    "may-not": Rule('"May not"', '"May not" can forbid something, or leave it open.'),
    "particular-or-any": Rule(
        "A particular one, or any", "A phrase may mean one particular thing, or any that will do."
    ),
    "together-or-each": Rule(
        "Together, or each", "An amount or a duty may be for a group together, or for each member."
    ),
    "same-or-different": Rule(
        "The same one, or one each", "One thing may serve all cases, or each may have its own."
    ),
}
"""The critic knows a rule by its place here, so a new one goes last, and needs `make critic`."""


def chosen_rules(select: Iterable[str] = (), ignore: Iterable[str] = ()) -> frozenset[str]:
    """Those of `select`, or else all, less `ignore`. Raises `InputError` for an unknown name."""
    select, ignore = set(select), set(ignore)
    if unknown := (select | ignore) - RULES.keys():
        raise InputError(f"there is no rule {min(unknown)!r}; the rules are {', '.join(RULES)}")
    return frozenset((select or RULES.keys()) - ignore)
