from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from outscope.cli.options import LinesOption, SeedOption, note
from outscope.cli.outputs import ForceOption, check_not_input
from outscope.core.errors import InputError
from outscope.core.files import new_folder

if TYPE_CHECKING:
    from collections.abc import Sequence

    from outscope.core.sentence import Sentence
    from outscope.models import Model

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
    unlabelled: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE", help="Self-train: label this text, and train again with the sure part."
        ),
    ] = None,
    lines: LinesOption = False,
    confidence: Annotated[
        float,
        typer.Option(min=0, max=1, help="How sure self-training must be of each pair it keeps."),
    ] = 0.7,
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
    force: ForceOption = False,
) -> None:
    """Train a model on a labelled corpus."""
    from outscope import evaluation, formats, load
    from outscope.cli.held_out import read_training_data
    from outscope.cli.neural_training import train_with_progress
    from outscope.core.groups import unrelated
    from outscope.models import load_model
    from outscope.models.card import foreign_card
    from outscope.models.neural.model import NeuralModel
    from outscope.workbench.self_training import confident_labels

    options = {"epochs": epochs, "rate": rate, "rank": rank, "base": base}
    changes = {name: value for name, value in options.items() if value is not None}
    template = load_model(start or model)
    if not template.trainable:
        raise typer.BadParameter(f"{template.name!r} learns nothing", param_hint="--model")
    if start and (rank or base or model != "default"):
        raise typer.BadParameter("--from fixes the kind of model, its base and its rank")
    if lines and not unlabelled:
        raise typer.BadParameter("--lines goes with --unlabelled")
    if (changes or start) and not isinstance(template, NeuralModel):
        raise typer.BadParameter(f"--{next(iter(changes), 'from')} is for the neural model only")
    _check_folder(output, [*corpus, *(validation or ()), *(unlabelled or ())], start, model, force)
    sentences, held_out, reserved = read_training_data(corpus, validation or ())
    texts = [
        sentence
        for path in unlabelled or ()
        for sentence in formats.load(path, "lines" if lines else None)
    ]
    if unlabelled and not texts:
        raise typer.BadParameter("it holds no sentence", param_hint="--unlabelled")

    def fit(data: Sequence[Sentence]) -> Model:
        if isinstance(template, NeuralModel):
            settings = changes | {"seed": seed}
            return train_with_progress(template, data, held_out, settings, onward=bool(start))
        return template.fit(data, seed=seed)

    with new_folder(output):  # a wrong path shows now, and not after an hour
        trained = fit(sentences)
        if texts:
            texts = unrelated(texts, reserved)
            added = confident_labels(trained, texts, confidence=confidence, known=sentences)
            note(f"Self-training kept {len(added)} of {len(texts)} unlabelled sentences.")
            if added:
                sentences += added
                trained = fit(sentences)
        if force and (foreign := foreign_card(output)):
            foreign.unlink()
        trained.save(output)
    note(f"Trained on {len(sentences)} sentences. Use it with: --model {output.absolute()}")
    if held_out:
        record = evaluation.report(evaluation.predict(load(output), held_out), resamples=0)
        note(f"On {len(held_out)} held-out sentences: closure F {record['closure']['f'] or 0:.1%}")


def _check_folder(
    output: Path, inputs: list[str], start: str | None, model: str, force: bool
) -> None:
    from outscope.models import SHIPPED, model_files, model_names
    from outscope.models.card import foreign_card

    onward = str(SHIPPED / start) if start and start in model_names() else start
    check_not_input(output / "model.json", [*inputs, *model_files(onward or model)])
    if not force and (foreign := foreign_card(output)):
        message = "this file would be lost, and it is no model card; give another path, or --force"
        raise InputError(message, str(foreign))
