"""Whether a sentence is the one that an MRS was parsed from."""

from __future__ import annotations

import re

from delphin.mrs import MRS

from outscope.syntax.dictionary import inflect, lemma_of

__all__ = ["mismatch"]

_CONTENT = re.compile(r"_([^_/]+)(?:/\w+?_u|_[nvaq])(?!_modal)(?:_.*)?")
_SPELT_FREELY = ("be", "have", "do", "which")  # as clitics, or as *what*
_UNSAID = 2  # words at the end that may have no predicate, such as a particle
_LETTERS = re.compile(r"[^\W\d_]+")
_TAGS = ("NNS", "VBD", "VBN", "VBG", "VBZ", "JJR", "JJS")


def mismatch(mrs: MRS, text: str) -> str | None:
    """Why `text` is not the MRS's sentence, or None if each word stands where its span says."""
    spanned = [ep for ep in mrs.rels if 0 <= ep.cfrom < ep.cto]
    for ep in spanned:
        content = _CONTENT.fullmatch(ep.predicate)
        lemma = content[1] if content else ep.carg if ep.predicate == "named" else None
        words = text[ep.cfrom : ep.cto]
        if ep.cfrom >= len(text) or (lemma and not _fits(lemma.casefold(), words.casefold())):
            return f"it has {words!r} where the MRS has {ep.predicate}<{ep.cfrom}:{ep.cto}>"
    rest = text[max((ep.cto for ep in spanned), default=len(text)) :]
    if len(_LETTERS.findall(rest)) > _UNSAID:
        return f"the MRS has nothing for its end, {rest.strip()[:40]!r}"
    return None


def _fits(lemma: str, words: str) -> bool:
    """The grammar normalises abbreviations, symbols and spellings, so those pass."""
    parts, found = _LETTERS.findall(lemma), _LETTERS.findall(words)
    if lemma in _SPELT_FREELY or not parts or (words.strip() and not found):
        return True
    letters = "".join(found)
    forms = [*parts, *(inflect(part, tag) for part in parts for tag in _TAGS)]
    if any(form in (letters if len(form) > 3 else letters[: len(form)]) for form in forms):
        return True
    if any(lemma_of(word, pos) in parts for word in found for pos in ("NOUN", "VERB", "ADJ")):
        return True
    if not letters or letters[0] != parts[0][0]:
        return False
    is_word = any(lemma_of(letters, pos) for pos in ("NOUN", "VERB", "ADJ"))
    rest = iter(lemma)
    shortened = all(letter in rest for letter in letters)
    respelt = len(letters) > 3 and abs(len(letters) - len(lemma)) < 2 and letters[-1] == lemma[-1]
    return (shortened and len(letters) < 4) or respelt or not is_word
