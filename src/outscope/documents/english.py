"""Which words are English, and whether a sentence plainly is not."""

from __future__ import annotations

import gzip
import re
from functools import cache
from typing import Any

from outscope.core.word_tables import word_table

__all__ = ["NOT_ENGLISH", "is_foreign", "is_word"]

NOT_ENGLISH = "the sentence is not English"

# The closed classes, which the dictionary lacks. The first are rare in other languages.
_OWN = frozenset(
    re.findall(
        r"\w+",
        """the and of that with from this these those which each every shall must should would
        are were been not any it its they their them you your there than into when what who how
        if or such does cannot some both either neither only between without about where""",
    )
)
_SHARED = frozenset(
    re.findall(
        r"\w+",
        """a an i he she we me my him his her us our all no in on at to for by as is was be so but
        nor per via up out off over under after before until unless while whose whom why upon
        onto within through during against among because whether none many much more most""",
    )
)
# What is quoted or is code may be in any language, and so may a name that has more than letters.
_QUOTED = re.compile(r'`[^`]*+`|"[^"]*+"|\u201c[^\u201d]*+\u201d|(?<!\w)\'[^\']*+\'(?!\w)')
_CODE = re.compile(r"[\d_/\\=@$<>{}|*#%~+]|\w[.:(\[]\w|^[-.]", re.ASCII)
_WORD = re.compile(r"[^\W\d_]+")
_LATIN = "\u024f"
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")


@cache
def _dictionary() -> frozenset[str]:
    table = word_table("lemma_lu.csv.gz").read_bytes()
    return frozenset(re.findall(r"(?m)^[a-z-]+(?=,)", gzip.decompress(table).decode()))


def is_word(word: str) -> bool:
    word = word.lower()
    return word in _OWN or word in _SHARED or word in _dictionary()


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def is_foreign(text: str) -> bool:
    """Whether a sentence is plainly not English. Names, code and a word or two get the benefit.

    The cheapest evidence comes first, so English seldom loads the dictionary, and hardly ever
    the language identifier.
    """
    tokens = text.split()
    if 8 * sum(token.lower() in _OWN for token in tokens) > len(tokens):
        return False
    unquoted = _QUOTED.sub(" ", text)
    unquoted = unquoted if _WORD.search(unquoted) else text.replace("`", "_")
    if len(_UNSPACED.findall(unquoted)) >= max(4, 2 * len(tokens)):
        return True
    prose = " ".join(token for token in unquoted.split() if not _CODE.search(token))
    words = _WORD.findall(prose)
    if 2 * sum(word[0] > _LATIN for word in words) > len(words) > 1:
        return True
    # Past the first word, a capital marks a name, which is evidence for neither side.
    common = words[:1] + [word for word in words[1:] if word.islower()]
    unknown = sum(not is_word(word) for word in common)
    if len(words) < 3 or unknown < 2 or 3 * unknown < len(common):
        return False
    return bool(dict(_identifier().rank(prose))["en"] < 0.01)
