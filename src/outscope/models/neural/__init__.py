"""The default model: one small encoder with an item tagger and a pair scorer."""
