"""Constraints from a table that the user writes."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from outscope.core.errors import InputError, LimitError
from outscope.core.files import Source, source_name
from outscope.documents.rows import read_rows
from outscope.models.constraints.model import ConstraintModel
from outscope.models.constraints.triples import Question, Side, Triple

__all__ = ["TRIPLES", "TableModel", "read_table"]

TRIPLES = Path(__file__).with_name("triples.csv")
"""The project's own table of model-labelled triples."""

_COLUMNS = ("noun1", "relation", "noun2", "m1", "m2")
_SIDES: tuple[Side, Side] = (1, 2)
_ANY = "*"


def read_table(source: Source) -> dict[Question, bool]:
    """Whether the answer is *many*, for each cell that is filled in."""
    name = source_name(source)
    table: dict[Question, bool] = {}
    lines: dict[Question, int] = {}
    for line, row in read_rows(source, _COLUMNS):
        try:
            triple = Triple.of(row["noun1"], row["relation"], row["noun2"])
        except (InputError, LimitError) as error:
            raise InputError(str(error), name, line) from None
        for side in _SIDES:
            cell, question = row[f"m{side}"], Question(triple, side)
            if cell in ("", "?", "-"):
                continue
            many = _is_many(cell.lower())
            if many is None:
                message = f"m{side} is {cell!r}; write one, many or a whole number above 0"
                raise InputError(message, name, line)
            if table.setdefault(question, many) != many:
                raise InputError(f"m{side} contradicts line {lines[question]}", name, line)
            lines[question] = line
    if not table:
        raise InputError("this table holds no constraint", name)
    return table


def _is_many(cell: str) -> bool | None:
    number = cell.removesuffix(".0").lstrip("0")
    if number.isascii() and number.isdecimal():
        return number != "1"
    return {"one": False, "many": True}.get(cell)


class TableModel(ConstraintModel):
    """A noun may be `*`, which stands for any. The most specific row wins."""

    name = "qc-table"

    def __init__(self, source: Source = TRIPLES) -> None:
        self.table = read_table(source)

    def many(self, questions: Sequence[Question]) -> list[float | None]:
        return [self._look_up(question) for question in questions]

    def _look_up(self, question: Question) -> float | None:
        first, relation, second = question.triple
        for one, other in ((first, second), (first, _ANY), (_ANY, second), (_ANY, _ANY)):
            many = self.table.get(Question(Triple(one, relation, other), question.side))
            if many is not None:
                return float(many)
        return None
