"""The CSV of Kamath et al., *Scope Ambiguities in Large Language Models* (TACL 2024).

It names two operators a sentence, so each sentence's items are just those words, and its key
`items` is `operators`. Rows that repeat a sentence with the options swapped are read once.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from outscope.core.errors import InputError
from outscope.core.files import Source, source_name
from outscope.core.items import Span, items_from_spans
from outscope.core.scoping import Scoping
from outscope.core.sentence import Sentence
from outscope.documents.rows import MissingColumnError, read_rows

__all__ = ["load"]

_COLUMNS = ("sentence", "gold_scope_label", "OP1", "OP2")
# The operator columns are loose: each word may stand for others of its kind.
_STANDS_FOR = (
    "a|an",
    "every|all|each|any|both|per|every(?:one|body|thing)",
    "no|neither|none|not|n['\u2019]t|never|no(?:body|thing)",
    "some|some(?:one|body|thing)",
)


def load(source: Source) -> Iterator[Sentence]:
    name = source_name(source)
    seen = set()
    for number, row in _rows(source):
        text, label = row["sentence"], row["goldscopelabel"].lower()
        operators = row["op1"].lower(), row["op2"].lower()
        if label not in ("surface", "inverse"):
            raise InputError(f"gold_scope_label is {label!r}, not surface or inverse", name, number)
        if (key := (row.get("idx"), text, label, operators)) in seen:
            continue
        seen.add(key)
        places = [(a, b) for a in _find(text, operators[0]) for b in _find(text, operators[1])]
        in_order = [(a, b) for a, b in places if a[1] <= b[0]]
        reverse = [(a, b) for a, b in places if b[1] <= a[0]]
        if not in_order + reverse:
            message = f"the sentence does not hold both {operators[0]!r} and {operators[1]!r}"
            raise InputError(message, name, number)
        spans = (in_order + reverse)[0]
        edge = (1, 2) if (label == "surface") == bool(in_order) else (2, 1)
        types = row.get("op1type", ""), row.get("op2type", "")
        marks = [["UNIV"] if kind.lower() == "universal" else [] for kind in types]
        meta = {"id": row.get("idx"), "domain": "-".join(filter(None, types)).lower()}
        yield Sentence(
            text,
            items_from_spans(text, spans, marks),
            Scoping(2, [edge]),
            meta={key: value for key, value in meta.items() if value} | {"items": "operators"},
            line=number,
        )


def _rows(source: Source) -> Iterator[tuple[int, dict[str, str]]]:
    try:
        yield from read_rows(source, _COLUMNS)
    except MissingColumnError as error:
        error.message += (
            "; CSV is read as Kamath et al.'s data, so save other sentences as text, one a line"
        )
        raise


def _find(text: str, operator: str) -> list[Span]:
    """Where the operator stands, or else the words that it may stand for. At most eight places."""
    if not operator:
        return []
    own = "an?" if operator == "a" else r"\s+".join(map(re.escape, operator.split()))
    for pattern in (own, *(kind for kind in _STANDS_FOR if operator in kind.split("|"))):
        found = [each.span() for each in re.finditer(rf"(?:\b|(?=n.t))(?:{pattern})\b", text, re.I)]
        if found:  # a capital A inside a sentence is a name
            return sorted(found, key=lambda span: span[0] > 0 and text[slice(*span)] == "A")[:8]
    return []
