"""Training the neural model from the command line, with a progress bar."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from rich.console import Console
from rich.progress import Progress

from outscope.core.sentence import Sentence
from outscope.models.neural.model import NeuralModel
from outscope.models.neural.settings import Settings
from outscope.models.neural.training import train

__all__ = ["train_with_progress"]

_ONWARD_RATE = 0.25  # of the first rate, so that a small corpus does not undo what was learnt
_LOG_LINES = 20


def train_with_progress(
    template: NeuralModel,
    sentences: Sequence[Sentence],
    validation: Sequence[Sentence],
    changes: Mapping[str, Any],
    *,
    onward: bool,
) -> NeuralModel:
    """Train with the settings of `template` and `changes`; with `onward`, from its weights too."""
    settings = dict(template.card["settings"])
    if onward:
        settings["rate"] = Settings().rate * _ONWARD_RATE
    elif template.card.get("started_from"):  # its rate and epochs are those of its last stage only
        settings |= {"rate": Settings().rate, "epochs": Settings().epochs}
    console = Console(stderr=True)
    with Progress(console=console) as bar:
        task = bar.add_task("Training", total=None)
        mean = None

        def advance(done: int, total: int, loss: float) -> None:
            nonlocal mean
            mean = loss if mean is None else 0.98 * mean + 0.02 * loss
            bar.update(task, completed=done, total=total, description=f"Training, loss {mean:.2f}")
            if not console.is_terminal and done % max(1, total // _LOG_LINES) == 0:
                console.print(f"{done / total:4.0%}  loss {mean:.2f}")

        return train(
            sentences,
            Settings(**settings | dict(changes)),
            start=template if onward else None,
            validation=validation,
            progress=advance,
        )
