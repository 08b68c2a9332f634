from __future__ import annotations

from typing import Annotated

import typer

from outscope.cli.options import DeviceOption, ReportFormat, ReportFormatOption

_SOURCES = "qc-estimator, qc-table:FILE, qc-counts:FILE, qc-lm:NAME or qc-lm-corrected:NAME"


def command(
    first: Annotated[str, typer.Argument(metavar="NOUN", help="Such as: house")],
    relation: Annotated[str, typer.Argument(help="Such as: on, has, 'lives in'")],
    second: Annotated[str, typer.Argument(metavar="NOUN", help="Such as: street")],
    model: Annotated[
        str, typer.Option("--model", "-m", metavar="NAME|FOLDER", help=f"The source: {_SOURCES}.")
    ] = "qc-estimator",
    format: ReportFormatOption = ReportFormat.text,
    device: DeviceOption = "cpu",
) -> None:
    """Estimate how many of each noun stand in a relation to one of the other."""
    from outscope.formats.jsonl import to_line
    from outscope.formats.labels import printable
    from outscope.models import load_model
    from outscope.models.constraints import ConstraintModel, Triple

    triple = Triple.of(first, relation, second)
    source = load_model(model, device=device)
    if not isinstance(source, ConstraintModel):
        raise typer.BadParameter(f"use {_SOURCES}", param_hint="--model")
    sides = source.constraint(first, relation, second)._asdict()
    if format is ReportFormat.jsonl:
        shares = {
            side: None if many is None else {"one": round(1 - many, 7), "many": round(many, 7)}
            for side, many in sides.items()
        }
        print(to_line({"noun1": first, "relation": relation, "noun2": second} | shares))
        return
    counts = ("?" if many is None else "many" if many > 0.5 else "1" for many in sides.values())
    name = f"QC({triple.relation.removeprefix('be ')}, {triple.first}, {triple.second})"
    print(printable(f"{name} = <{', '.join(counts)}>"))
    for (side, many), step in zip(sides.items(), (1, -1), strict=True):
        counted, held = (triple.first, triple.second)[::step]
        shown = "unknown" if many is None else f"one {1 - many:4.0%}  many {many:4.0%}"
        print(printable(f"  {side}  {shown}  {counted} per {held}"))
