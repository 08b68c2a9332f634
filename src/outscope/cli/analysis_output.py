"""Printing a stream of analyses, with their readings, in each format of `outscope analyze`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from outscope import formats
from outscope.analysis import Analysis
from outscope.cli.options import note
from outscope.core.errors import ModelError, OutscopeError
from outscope.core.files import Target, open_output
from outscope.core.scoping import Scoping
from outscope.core.streams import batches
from outscope.formats import jsonl
from outscope.formats.labels import printable

if TYPE_CHECKING:
    from outscope.readings import Reading

__all__ = ["rendered", "write_analyses"]


def write_analyses(
    analyses: Iterable[Analysis],
    target: Target,
    format: str,
    *,
    k: int,
    hard_islands: bool,
    batch_size: int,
    name: str,
) -> int:
    """Write each batch as it comes. Report refused sentences by `name` and line, and count them."""
    refused = 0

    def reported() -> Iterator[Analysis]:
        nonlocal refused
        for analysis in analyses:
            refused += analysis.error is not None
            if analysis.error is not None:
                note(f"{name}:{analysis.sentence.line}: {analysis.error}")
            elif analysis.abstained is not None and format not in ("tree", "jsonl"):
                note(f"{name}:{analysis.sentence.line}: abstained: {analysis.abstained}")
            yield analysis

    stream = reported()
    if format not in ("tree", "jsonl"):
        formats.dump((analysis.sentence for analysis in stream), target, format)
        return refused
    with open_output(target) as file:
        for batch in batches(stream, batch_size):
            file.writelines(rendered(batch, format, k=k, hard_islands=hard_islands))
            file.flush()
    return refused


def rendered(
    batch: Sequence[Analysis], format: str, *, k: int, hard_islands: bool
) -> Iterator[str]:
    """The text of each analysis as `tree` or `jsonl`, with up to `k` readings."""
    for analysis, readings in zip(batch, _readings(batch, k, hard_islands), strict=True):
        if format == "tree":
            yield _tree(analysis, readings) + "\n\n"
            continue
        record = analysis.to_record()
        if isinstance(readings, OutscopeError):
            record |= {"readings": [], "no_readings": str(readings)}
        elif readings is not None:
            record["readings"] = [reading.to_record() for reading in readings]
        yield jsonl.to_line(record) + "\n"


def _readings(
    batch: Sequence[Analysis], k: int, hard_islands: bool
) -> Iterator[list[Reading] | OutscopeError | None]:
    for analysis in batch:
        try:
            wanted = k and analysis.sentence.scoping is not None
            yield analysis.readings(k, hard_islands=hard_islands) if wanted else None
        except ModelError:
            raise
        except OutscopeError as error:
            yield error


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
    return "\n\n".join(blocks)
