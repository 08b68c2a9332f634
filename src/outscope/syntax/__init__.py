"""The parser, and what it says about items: their heads and determiners."""
