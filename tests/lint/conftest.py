import re
from dataclasses import replace

import pytest

import outscope
from outscope.core.choices import Choice
from outscope.core.pairs import Pairs
from outscope.pipeline import Pipeline

ANCHORS = {
    "modifier": (r"\bunread\b", (1, 1)),
    "negation": (r"(?<=tokens )and", (13, 7)),
    "plural": (r"(?<=weight of )all", (1, 1)),
}


class Divided(Pipeline):
    """The model's items and trees, with doubts that are fixed here."""

    def pipe(self, sentences, **options):
        for analysis in super().pipe(sentences, **options):
            choices = tuple(
                Choice(kind, *found.span(), votes)
                for kind, (pattern, votes) in ANCHORS.items()
                for found in re.finditer(pattern, analysis.text)
            )
            votes = (5, 4, 1) if "supervisor" in analysis.text else (0, 0, 1)
            pairs = Pairs.build(len(analysis.items), lambda a, b, votes=votes: votes)
            sentence = replace(analysis.sentence, choices=choices, faint_choices=())
            yield replace(analysis, sentence=sentence, pairs=pairs)


@pytest.fixture
def divided(nlp, monkeypatch):
    """A pipeline with fixed doubts, which the command loads too."""
    pipeline = Divided(nlp.model)
    monkeypatch.setattr(outscope, "load", lambda *_, **__: pipeline)
    return pipeline
