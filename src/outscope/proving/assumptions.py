"""What is taken for granted beyond the sentences themselves."""

from __future__ import annotations

from typing import NamedTuple

__all__ = ["ASSUMPTIONS", "Assumption"]

ASSUMPTIONS = {
    "names": "different names are different things, unless a sentence equates them",
    "spellings": "a name is the same in other capitals, with 'the', as a noun, or as a surname",
    "phrasing": "the same words mean the same in each sentence, and 'with' is 'has'",
    "general": "a condition on 'you', on letters, or on 'the' one of a kind holds of any",
    "subjects": "a named thing with no noun is of the kind that the rules which fit it are about",
    "persons": "'everyone' and 'people' cover those with a name, and clerks, guests and the like",
    "definites": "a phrase with 'the' means the thing that was described so before",
    "pronouns": "a pronoun means the nearest thing before it that fits, if just one does",
    "nonempty": "what a plural with 'the' speaks of exists",
    "cases": "the case that a rule speaks of can arise, unless other sentences rule it out",
    "compliance": "what is required is done",
}
"""Each name that can be turned off, and what it assumes."""


class Assumption(NamedTuple):
    name: str
    """One of `ASSUMPTIONS`."""
    text: str
    """What was assumed here."""
