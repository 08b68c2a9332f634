from __future__ import annotations

from outscope.cli.options import ModelOption, note


def command(model: ModelOption = "default") -> None:
    """Fetch the encoder now, and the research extra's parser, for later use with no network."""
    from importlib.util import find_spec

    from outscope.ambiguity.critic import shipped_critic
    from outscope.pipeline import load
    from outscope.syntax.parser import fetch_parser

    for name in dict.fromkeys(["default", model]):  # other models take their trees from the default
        load(name)("Each model has an encoder.")  # first use fetches and merges it
        note(f"The model '{name}' is ready.")
    shipped_critic()
    note("The linter's critic is ready.")
    if find_spec("spacy"):
        note(f"The parser is ready in {fetch_parser()}.")
