"""Every method on the same sets, in one table."""

from outscope.evaluation.comparison.measure import corpus_sets, measure
from outscope.evaluation.comparison.rows import read_results, table, write_results

__all__ = ["corpus_sets", "measure", "read_results", "table", "write_results"]
