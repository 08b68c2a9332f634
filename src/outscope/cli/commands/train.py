from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from outscope.cli.options import SeedOption, note, read_labelled

_NEURAL = "Neural model only."


def command(
    corpus: Annotated[list[str], typer.Argument(help="Labelled .qsd or .jsonl files, or folders.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", file_okay=False, help="The folder for the model.")
    ],
    model: Annotated[
        str,
        typer.Option("--model", "-m", metavar="NAME|FOLDER", help="The kind of model to train."),
    ] = "default",
    start: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="NAME|FOLDER",
            help=f"Train onward from this model, such as 'default', not from scratch. {_NEURAL}",
        ),
    ] = None,
    validation: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH", help="Held-out sentences, to calibrate and to report on."),
    ] = None,
    epochs: Annotated[int | None, typer.Option(min=1, metavar="N", help=_NEURAL)] = None,
    rate: Annotated[
        float | None, typer.Option(min=1e-7, max=0.1, help=f"Peak learning rate. {_NEURAL}")
    ] = None,
    rank: Annotated[
        int | None, typer.Option(min=1, max=512, metavar="N", help=f"Of the adapters. {_NEURAL}")
    ] = None,
    base: Annotated[
        str | None, typer.Option(metavar="NAME|FOLDER", help=f"A BERT encoder. {_NEURAL}")
    ] = None,
    seed: SeedOption = 0,
) -> None:
    """Train a model on a labelled corpus."""
    from outscope import evaluation, load
    from outscope.cli.neural_training import train_with_progress
    from outscope.models import load_model
    from outscope.models.neural.model import NeuralModel

    options = {"epochs": epochs, "rate": rate, "rank": rank, "base": base}
    changes = {name: value for name, value in options.items() if value is not None}
    template = load_model(start or model)
    if not template.trainable:
        raise typer.BadParameter(f"{template.name!r} learns nothing", param_hint="--model")
    if start and (rank or base or model != "default"):
        raise typer.BadParameter("--from fixes the kind of model, its base and its rank")
    if (changes or start) and not isinstance(template, NeuralModel):
        raise typer.BadParameter(f"--{next(iter(changes), 'from')} is for the neural model only")
    sentences, held_out = read_labelled(corpus), read_labelled(validation or ())
    output.mkdir(parents=True, exist_ok=True)  # fail now, and not after an hour
    if isinstance(template, NeuralModel):
        changes["seed"] = seed
        train_with_progress(template, sentences, held_out, changes, onward=bool(start)).save(output)
    else:
        template.fit(sentences, seed=seed).save(output)
    note(f"Trained on {len(sentences)} sentences. Use it with: --model {output.absolute()}")
    if held_out:
        record = evaluation.report(evaluation.predict(load(output), held_out), resamples=0)
        note(f"On {len(held_out)} held-out sentences: closure F {record['closure']['f'] or 0:.1%}")
