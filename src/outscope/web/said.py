"""A sentence with all that the user said about it, and the analysis that keeps to that."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, Field

from outscope.analysis import Analysis
from outscope.core.choices import Choice
from outscope.core.errors import InputError
from outscope.core.sentence import MAX_CHARACTERS, MAX_ITEMS, MAX_WORDS, Sentence, check_limits
from outscope.pipeline import Pipeline
from outscope.web.schema import Body, Edges, GivenItems, to_items

__all__ = ["ChosenOption", "Said", "analysed", "check_text"]


class ChosenOption(BaseModel):
    """An option of the choice of this kind whose anchor starts at `start`."""

    kind: Annotated[str, Field(max_length=40)]
    start: int
    option: Annotated[str, Field(max_length=40)]


class Said(Body):
    text: Annotated[
        str,
        Field(
            description=f"One sentence, of at most {MAX_WORDS} words.",
            examples=["A guard stands at every gate."],
            max_length=10**6,  # `check_text` holds it to the real limit, and gives the count
            json_schema_extra={"maxLength": MAX_CHARACTERS},
        ),
    ]
    items: Annotated[GivenItems | None, Field(description="By default, the tagger's.")] = None
    require: Edges = Field(default=[])
    choose: Annotated[
        list[ChosenOption], Field(max_length=MAX_ITEMS, description="Options that must hold.")
    ] = []


def check_text(text: str) -> None:
    """Raise `InputError` or `LimitError` for what cannot be a sentence to analyse."""
    if not text.strip():
        raise InputError("the text is empty; give a sentence")
    check_limits(Sentence(text))
    if not any(letter.isalpha() for letter in text):
        raise InputError("there are no words here; give an English sentence")


def analysed(nlp: Pipeline, said: Said) -> Analysis:
    check_text(said.text)
    given = Sentence(said.text)
    if said.items is not None:
        given = Sentence(said.text, to_items(said.text, said.items)).settled()
    analysis = nlp(given, require=said.require)
    sentence = analysis.sentence
    if any("marks" in item.model_fields_set for item in said.items or ()):
        sentence = replace(sentence, items=given.items)  # no marks is an answer too
    for chosen in said.choose:
        sentence = _settled(sentence, chosen)
    return replace(analysis, sentence=sentence)


def _settled(sentence: Sentence, chosen: ChosenOption) -> Sentence:
    choices = list(sentence.choices or ())
    for place, choice in enumerate(choices):
        if (choice.kind, choice.start) == (chosen.kind, chosen.start):
            choices[place] = Choice.of(choice.kind, *choice.span, {chosen.option: 1})
            return replace(sentence, choices=tuple(choices))
    raise InputError(f"the sentence has no {chosen.kind!r} choice at offset {chosen.start}")
