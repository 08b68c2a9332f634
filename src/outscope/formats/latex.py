"""Any text as LaTeX that prints it, with no package."""

from __future__ import annotations

import re
import unicodedata

from outscope.formats.labels import printable

__all__ = ["escape"]

_MATHS = {"σ": "sigma", "κ": "kappa", "α": "alpha", "∀": "forall", "∃": "exists", "¬": "lnot"}
_MATHS |= {"≤": "leq", "≥": "geq", "≠": "neq", "≈": "approx", "≡": "equiv", "→": "rightarrow"}
_WRITTEN = {
    **{letter: f"\\{letter}" for letter in "#$%&_{}"},
    **{letter: f"\\ensuremath{{\\{name}}}" for letter, name in _MATHS.items()},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "`": r"\`{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "[": "{[}",  # after a line break, it would open an argument
    "]": "{]}",
    "*": "{*}",
    "\u2212": r"\ensuremath{-}",
}
_KNOWN = re.compile(
    r"[ -~\xa0-\xff\u2010-\u2015\u2018\u2019\u201c\u201d\u2020-\u2022\u2026€™œŒłŁı]"
)
_NEEDS_FONTS = "«»ÐðÞþ"
_ACCENTED = "ĀāĂăĆćĈĉĊċČčĎďĒēĔĕĖėĚěĜĝĞğĠġĤĥĪīİĹĺĽľŃńŇňŌōŎŏŐőŔŕŘřŚśŞşŠšŢţŤťŪūŬŭŮůŰűŴŵŶŷŸŹźŻżŽžȘșȚț"


def escape(text: str) -> str:
    """A character that pdfLaTeX's own fonts lack is written like `[U+732B]`."""
    written = "".join(map(_letter, unicodedata.normalize("NFC", printable(text))))
    return re.sub("-(?=-)", "-{}", written)  # --force is no dash


def _letter(letter: str) -> str:
    if letter in _WRITTEN:
        return _WRITTEN[letter]
    if letter in _ACCENTED or (_KNOWN.match(letter) and letter not in _NEEDS_FONTS):
        return letter
    return " " if letter.isspace() else f"{{[}}U+{ord(letter):04X}{{]}}"
