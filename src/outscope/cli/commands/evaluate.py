from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from outscope import __version__
from outscope.cli.command import options_in_order
from outscope.cli.options import (
    DeviceOption,
    ReportFormat,
    ReportFormatOption,
    SeedOption,
    note,
    read_labelled,
)

if TYPE_CHECKING:
    from outscope.core.metrics import Comparison


def command(
    context: typer.Context,
    gold: Annotated[
        list[str], typer.Argument(help="Labelled .qsd or .jsonl files, folders, or Kamath's CSV.")
    ],
    model: Annotated[
        list[str] | None,
        typer.Option(
            "--model", "-m", metavar="NAME|FOLDER", help="A model to score; may be repeated."
        ),
    ] = None,
    given_items: Annotated[
        bool, typer.Option("--given-items", help="Give the model the gold items.")
    ] = False,
    folds: Annotated[
        int | None,
        typer.Option(min=2, metavar="N", help="Cross-validate: train the model anew in each fold."),
    ] = None,
    predicted: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Predictions to score; may be repeated."),
    ] = None,
    errors: Annotated[bool, typer.Option("--errors", help="List the wrong sentences.")] = False,
    resamples: Annotated[
        int, typer.Option(min=0, max=100_000, metavar="N", help="For the bootstrap intervals.")
    ] = 1000,
    format: ReportFormatOption = ReportFormat.text,
    seed: SeedOption = 0,
    device: DeviceOption = "cpu",
) -> None:
    """Score models, or files of predictions, against labelled sentences: each in its turn."""
    systems = options_in_order(context, model=model or [], predicted=predicted or [])
    if folds and predicted and not model:
        raise typer.BadParameter("--folds trains a model, and does not go with --predicted alone")
    if [*gold, *(predicted or ())].count("-") > 1:
        raise typer.BadParameter("standard input can be read only once")
    from outscope import evaluation, load
    from outscope.cli.score_table import score_table
    from outscope.formats.jsonl import to_line

    systems = systems or [("model", "default")]
    sentences = read_labelled(gold)
    # A wrong name or file shows before any model runs.
    models = {name: load(name, device=device) for kind, name in systems if kind == "model"}
    files = {name: evaluation.read_predictions(name, sentences) for name in predicted or ()}

    def run(name: str) -> list[Comparison]:
        if not folds:
            return evaluation.predict(models[name], sentences, given_items=given_items)
        return evaluation.cross_validate(
            models[name].model,
            sentences,
            folds,
            given_items=given_items,
            seed=seed,
            on_fold=lambda fold: note(f"Fold {fold} of {folds}"),
        )

    records = []
    for kind, name in systems:
        results = run(name) if kind == "model" else files[name]
        own = {"given_items": given_items, "folds": folds} if kind == "model" else {"folds": None}
        common = {"resamples": resamples, "seed": seed, "outscope": __version__}
        record = evaluation.report(results, resamples=resamples, seed=seed)
        record |= {"system": name, "settings": {"gold": gold, kind: name, **own, **common}}
        if errors:
            record["errors"] = list(evaluation.errors(results))
        records.append(record)
    as_json = format is ReportFormat.jsonl
    print("\n".join(map(to_line, records)) if as_json else score_table(records))
