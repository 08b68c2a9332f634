from __future__ import annotations

from outscope.cli.options import note


def command() -> None:
    """Fetch the encoder now, and the research extra's parser, for later use with no network."""
    from importlib.util import find_spec

    from outscope.models import SHIPPED, load_model
    from outscope.models.card import read_card
    from outscope.pipeline import Pipeline
    from outscope.syntax.parser import fetch_parser

    for folder in sorted(card.parent for card in SHIPPED.glob("*/model.json")):
        if read_card(folder)["kind"] == "neural":
            Pipeline(load_model(folder))("")  # first use fetches and merges the encoder
            note(f"The model '{folder.name}' is ready.")
    if find_spec("spacy"):
        note(f"The parser is ready in {fetch_parser()}.")
