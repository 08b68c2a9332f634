"""From a raw text dump to a balanced, labelled corpus."""
