from __future__ import annotations

from dataclasses import replace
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
    teacher: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FOLDER",
            help="Distil: learn this neural model's probabilities on all of --unlabelled.",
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
        str | None,
        typer.Option(metavar="NAME|FOLDER", help=f"A DeBERTa-v3 or BERT encoder. {_NEURAL}"),
    ] = None,
    trees: Annotated[
        str | None,
        typer.Option(metavar="FILE", help=f"Trees of the sentences, to learn too. {_NEURAL}"),
    ] = None,
    seed: SeedOption = 0,
    force: ForceOption = False,
) -> None:
    """Train a model on a labelled corpus."""
    from outscope import evaluation, formats, load
    from outscope.cli.held_out import read_training_data
    from outscope.cli.neural_training import train_with_progress
    from outscope.core.groups import unrelated
    from outscope.models import load_model, model_files
    from outscope.models.card import foreign_card
    from outscope.models.neural.model import NeuralModel
    from outscope.models.neural.teaching import taught
    from outscope.workbench.self_training import confident_labels

    options = {"epochs": epochs, "rate": rate, "rank": rank, "base": base}
    changes = {name: value for name, value in options.items() if value is not None}
    template = load_model(start or model)
    if not template.trainable:
        raise typer.BadParameter(f"{template.name!r} learns nothing", param_hint="--model")
    if start and (rank or base or model != "default"):
        raise typer.BadParameter("--from fixes the kind of model, its base and its rank")
    if (lines or teacher) and not unlabelled:
        raise typer.BadParameter(f"--{'lines' if lines else 'teacher'} goes with --unlabelled")
    if (changes or start or trees) and not isinstance(template, NeuralModel):
        option = next(iter(changes), "from" if start else "trees")
        raise typer.BadParameter(f"--{option} is for the neural model only")
    inputs = [*corpus, *(validation or ()), *(unlabelled or ())]
    inputs += [trees] if trees else []
    inputs += map(str, model_files(teacher)) if teacher else []
    _check_folder(output, inputs, start, model, force)
    earlier = template.training_hashes if start else ""
    sentences, held_out, reserved = read_training_data(corpus, validation or (), earlier)
    if trees:
        sentences = _with_trees(sentences, trees)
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
        texts = unrelated(texts, reserved)
        if teacher:
            if not isinstance(wiser := load_model(teacher), NeuralModel):
                raise typer.BadParameter("it must be a neural model", param_hint="--teacher")
            added = list(taught(wiser, unrelated(texts, sentences)))
            note(f"The teacher labelled {len(added)} of {len(texts)} unlabelled sentences.")
            sentences += added
        trained = fit(sentences)
        if texts and not teacher:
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


def _with_trees(sentences: Sequence[Sentence], path: str) -> list[Sentence]:
    from outscope.formats import trees

    given = trees.load(path)
    if missing := sum(sentence.text not in given for sentence in sentences):
        if missing == len(sentences):
            raise InputError("it has the tree of no sentence of the corpus", path)
        note(f"{path} has no tree for {missing} of the {len(sentences)} sentences.")
    return [replace(sentence, tree=given.get(sentence.text)) for sentence in sentences]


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
