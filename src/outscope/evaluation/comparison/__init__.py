"""Every method on the same sets, in one table."""

from outscope.evaluation.comparison.measure import corpus_sets, measure
from outscope.evaluation.comparison.table import markdown, read_results, write_results

__all__ = ["corpus_sets", "markdown", "measure", "read_results", "write_results"]
