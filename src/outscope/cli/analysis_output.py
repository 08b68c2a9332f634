"""Analysing batches of sentences, and printing them in each format of `outscope analyze`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from outscope import formats
from outscope.analysis import Analysis
from outscope.cli.options import note
from outscope.core.errors import OutscopeError
from outscope.core.files import Target, open_output
from outscope.core.scoping import Edge, Scoping
from outscope.core.sentence import Sentence
from outscope.formats import jsonl
from outscope.formats.labels import printable
from outscope.workbench.model_choice import ModelChoice

if TYPE_CHECKING:
    from outscope.readings import Reading

__all__ = ["AnalysisTask", "write_analyses"]

_RENDERED = ("tree", "jsonl")  # the other formats open a file once, so workers send records


@dataclass(frozen=True)
class AnalysisTask:
    """The work on one batch, wherever it is done. It gives plain data, which a shard can hold."""

    model: ModelChoice
    format: str
    require: tuple[Edge, ...]
    k: int | None
    """None for all readings."""
    hard_islands: bool

    def __call__(self, sentences: list[Sentence]) -> dict[str, Any]:
        batch = list(
            self.model.load().pipe(sentences, require=self.require, batch_size=len(sentences))
        )
        notes = []
        for analysis in batch:
            if analysis.error is not None:
                notes.append(f"{analysis.sentence.line}: {analysis.error}")
            elif analysis.abstained is not None and self.format not in _RENDERED:
                notes.append(f"{analysis.sentence.line}: abstained: {analysis.abstained}")
        return {
            "output": list(self._rendered(batch))
            if self.format in _RENDERED
            else [jsonl.to_record(analysis.sentence) for analysis in batch],
            "notes": notes,
            "refused": sum(analysis.error is not None for analysis in batch),
        }

    def _rendered(self, batch: Sequence[Analysis]) -> Iterator[str]:
        for analysis, readings in zip(batch, self._readings(batch), strict=True):
            if isinstance(readings, list):
                analysis = analysis.following(readings)
            if self.format == "tree":
                yield _tree(analysis, readings) + "\n\n"
                continue
            record = analysis.to_record()
            if isinstance(readings, OutscopeError):
                record |= {"readings": [], "no_readings": str(readings)}
            elif readings is not None:
                record["readings"] = [reading.to_record() for reading in readings]
            yield jsonl.to_line(record) + "\n"

    def _readings(self, batch: Sequence[Analysis]) -> list[list[Reading] | OutscopeError | None]:
        if self.k == 0:
            return [None] * len(batch)
        from outscope.readings import rank_all

        ranked = rank_all(batch, k=self.k, hard_islands=self.hard_islands)
        return [None if each.sentence.scoping is None else found for each, found in ranked]


def write_analyses(
    results: Iterable[dict[str, Any]], target: Target, format: str, *, name: str
) -> int:
    """Write each batch as it comes. Report refused sentences by `name` and line, and count them."""
    refused = 0

    def reported() -> Iterator[list[Any]]:
        nonlocal refused
        for result in results:
            refused += result["refused"]
            for message in result["notes"]:
                note(f"{name}:{message}")
            yield result["output"]

    if format not in _RENDERED:
        records = (record for batch in reported() for record in batch)
        formats.dump(map(jsonl.from_record, records), target, format)
        return refused
    with open_output(target) as file:
        for batch in reported():
            file.writelines(batch)
            file.flush()
    return refused


def _tree(analysis: Analysis, readings: list[Reading] | OutscopeError | None) -> str:
    if analysis.error is not None:
        return f"{printable(analysis.text[:200])}\n\n  (refused: {analysis.error})"
    blocks = [str(analysis)]
    if analysis.abstained is not None:
        blocks.append(f"  (the model abstained: {printable(analysis.abstained)})")
    if not analysis.exact:
        blocks.append("  (the search was cut short, so a likelier order may exist)")
    if isinstance(readings, OutscopeError):
        blocks.append(f"  (no readings: {printable(str(readings))})")
    elif readings:
        orders = [str(Scoping(len(analysis.items), reading.outscopes)) for reading in readings]
        width = max(map(len, orders)) if max(map(len, orders)) <= 12 else 0
        lines = []
        for reading, order in zip(readings, orders, strict=True):
            first, *rest = [*filter(None, [reading.paraphrase, reading.logic])]
            if not width:  # a long order has a line to itself
                first, rest = "", [first, *rest]
            lines.append(f" {reading.probability:4.0%}  {order:<{width}}  {first}".rstrip())
            lines += [" " * (9 + width) + line for line in rest]
        blocks.append("\n".join(map(printable, lines)))
        if readings[0].doubtful:
            words = "".join(f'; not analysed: "{each}"' for each in readings[0].opaque)
            sure = f"confidence {readings[0].confidence:.0%}"
            blocks.append(printable(f"  (the formula is doubtful: {sure}{words})"))
    return "\n\n".join(blocks)
