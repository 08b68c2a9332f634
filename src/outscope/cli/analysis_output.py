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
from outscope.formats import jsonl, latex, tikz
from outscope.formats.labels import chance, printable
from outscope.workbench.model_choice import ModelChoice

if TYPE_CHECKING:
    from outscope.readings import Readings
    from outscope.readings.relations import Entailments

__all__ = ["AnalysisTask", "write_analyses"]

_RENDERED = ("tree", "jsonl", "latex")  # the others open a file once, so workers send records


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
            entailments = None
            if isinstance(readings, list):
                entailments = readings.entailments() if self.k is None else None
            if self.format != "jsonl":
                shown = _tree if self.format == "tree" else _latex
                yield shown(analysis, readings, entailments) + "\n\n"
                continue
            record = analysis.to_record()
            if isinstance(readings, OutscopeError):
                record |= {"readings": [], "no_readings": str(readings)}
            elif readings is not None:
                record["readings"] = [reading.to_record() for reading in readings]
            if entailments:
                for number, own in enumerate(record["readings"], 1):
                    own |= entailments.to_record(number)
            yield jsonl.to_line(record) + "\n"

    def _readings(self, batch: Sequence[Analysis]) -> list[Readings | OutscopeError | None]:
        if self.k == 0:
            return [None] * len(batch)
        from outscope.readings import Readings, rank_all

        ranked = rank_all(batch, k=self.k, hard_islands=self.hard_islands)
        return [
            None
            if each.sentence.scoping is None
            else Readings(own)
            if isinstance(own, list)
            else own
            for each, own in ranked
        ]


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
        file.write(tikz.HEADING * (format == "latex"))
        for batch in reported():
            file.writelines(batch)
            file.flush()
    return refused


def _latex(
    analysis: Analysis, readings: Readings | OutscopeError | None, entailments: Entailments | None
) -> str:
    """The scoping in TikZ, the readings and, if they are all there, the entailment diagram."""
    if why := analysis.error or analysis.abstained:
        return latex.escape(f"{analysis.text[:200]} (no scoping: {why})")
    blocks = [f"\\noindent\n{analysis.figure().tikz()}"]
    if isinstance(readings, OutscopeError):
        blocks.append(latex.escape(f"(no readings: {readings})"))
    elif readings:
        blocks.append(readings.latex())
    if entailments and entailments.proved:
        blocks.append(f"\\noindent\n{entailments.figure().tikz()}")
    elif entailments and entailments.size > 1:
        blocks.append(f"\\noindent {latex.escape(str(entailments))}")
    return "\n\n".join([*blocks, "\\bigskip"])


def _tree(
    analysis: Analysis, readings: Readings | OutscopeError | None, entailments: Entailments | None
) -> str:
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
        for number, (reading, order) in enumerate(zip(readings, orders, strict=True), 1):
            name = f"{number:>3}." if entailments else ""
            first, *rest = [*filter(None, [reading.paraphrase, reading.logic])]
            if not width:  # a long order has a line to itself
                first, rest = "", [first, *rest]
            share = chance(reading.probability)
            lines.append(f"{name} {share:>4}  {order:<{width}}  {first}".rstrip())
            lines += [" " * (9 + len(name) + width) + line for line in rest]
        blocks.append("\n".join(map(printable, lines)))
        if entailments and len(readings) > 1:
            blocks.append(f"  {entailments}")
        if unmet := ", ".join(f"{wide}>{narrow}" for wide, narrow in readings[0].unmet):
            blocks.append(f"  (grammar keeps {unmet} out of the first formula)")
        if readings[0].doubtful:
            words = "".join(f'; not analysed: "{each}"' for each in readings[0].opaque)
            sure = f"confidence {readings[0].confidence:.0%}"
            blocks.append(printable(f"  (the formula is doubtful: {sure}{words})"))
    return "\n\n".join(blocks)
