"""Files of problems: one JSON object a line, with `premises` and a `conclusion`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from outscope.core.errors import InputError, LimitError
from outscope.core.files import Source, source_name
from outscope.documents import Passage
from outscope.formats.jsonl import read_records
from outscope.proving.claims import Claim
from outscope.proving.deciding import check_size

__all__ = ["Problem", "read_problems"]


class Problem(NamedTuple):
    premises: list[str]
    conclusion: str | None
    """None asks whether the premises can all hold."""
    id: object = None

    @property
    def texts(self) -> list[str]:
        return self.premises if self.conclusion is None else [*self.premises, self.conclusion]

    def claims(self, read: Mapping[str, Claim]) -> tuple[list[Claim], Claim | None]:
        """Its premises and conclusion, from sentences that were read for many problems."""
        premises = [
            replace(read[text], passage=Passage(text, line=line))
            for line, text in enumerate(self.premises, 1)
        ]
        if self.conclusion is None:
            return premises, None
        return premises, replace(read[self.conclusion], asked=True)


def read_problems(source: Source) -> Iterator[Problem]:
    """Keys may be in any letter case. Others than these three are passed over."""
    name = source_name(source)
    for line, record in read_records(source):
        record = {key.strip().casefold(): value for key, value in record.items()}
        premises, conclusion = record.get("premises"), record.get("conclusion", False)
        if not isinstance(premises, list) or not all(isinstance(each, str) for each in premises):
            raise InputError('"premises" must be a list of sentences', name, line)
        if conclusion is not None and not (isinstance(conclusion, str) and conclusion.strip()):
            message = '"conclusion" must be a sentence, or null to look for a clash'
            raise InputError(message, name, line)
        try:
            check_size(premises)
        except LimitError as error:
            raise InputError(str(error), name, line) from None
        yield Problem(premises, conclusion, record.get("id"))
