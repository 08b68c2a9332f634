from __future__ import annotations

from outscope.cli.options import note


def command() -> None:
    """Fetch the encoders and the parser now, for later use with no network."""
    from outscope.models import SHIPPED, load_model
    from outscope.models.card import read_card
    from outscope.pipeline import Pipeline
    from outscope.syntax.parser import fetch_parser

    for folder in sorted(card.parent for card in SHIPPED.glob("*/model.json")):
        if read_card(folder)["kind"] == "neural":
            Pipeline(load_model(folder))("")  # first use fetches and merges the encoder
            note(f"The model '{folder.name}' is ready.")
    note(f"The parser is ready in {fetch_parser()}.")
