from __future__ import annotations

from typing import Annotated

import typer

from outscope import __version__
from outscope.cli.options import (
    DeviceOption,
    ModelOption,
    ReportFormat,
    ReportFormatOption,
    SeedOption,
    note,
    read_labelled,
)


def command(
    gold: Annotated[
        list[str], typer.Argument(help="Labelled .qsd or .jsonl files, folders, or Kamath's CSV.")
    ],
    model: ModelOption = "default",
    given_items: Annotated[
        bool, typer.Option("--given-items", help="Give the model the gold items.")
    ] = False,
    folds: Annotated[
        int | None,
        typer.Option(min=2, metavar="N", help="Cross-validate: train the model anew in each fold."),
    ] = None,
    predicted: Annotated[
        str | None, typer.Option(metavar="FILE", help="Score these predictions, not a model.")
    ] = None,
    errors: Annotated[bool, typer.Option("--errors", help="List the wrong sentences.")] = False,
    resamples: Annotated[
        int, typer.Option(min=0, max=100_000, metavar="N", help="For the bootstrap intervals.")
    ] = 1000,
    format: ReportFormatOption = ReportFormat.text,
    seed: SeedOption = 0,
    device: DeviceOption = "cpu",
) -> None:
    """Score a model, or a file of predictions, against labelled sentences."""
    if predicted and (folds or model != "default"):
        raise typer.BadParameter("--predicted goes with neither --model nor --folds")
    from outscope import evaluation, load
    from outscope.cli.score_table import score_table
    from outscope.formats.jsonl import to_line

    sentences = read_labelled(gold)
    if predicted:
        results = evaluation.read_predictions(predicted, sentences)
    elif folds:
        results = evaluation.cross_validate(
            load(model, device=device).model,
            sentences,
            folds,
            given_items=given_items,
            seed=seed,
            on_fold=lambda fold: note(f"Fold {fold} of {folds}"),
        )
    else:
        results = evaluation.predict(load(model, device=device), sentences, given_items=given_items)
    record = evaluation.report(results, resamples=resamples, seed=seed)
    source = {"predicted": predicted} if predicted else {"model": model, "given_items": given_items}
    common = {"folds": folds, "resamples": resamples, "seed": seed, "outscope": __version__}
    record["settings"] = {"gold": gold, **source, **common}
    if errors:
        record["errors"] = list(evaluation.errors(results))
    print(to_line(record) if format is ReportFormat.jsonl else score_table(record))
