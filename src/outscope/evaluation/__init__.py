"""Measuring a model, or a file of predictions, against labelled sentences."""

from outscope.evaluation.predictions import cross_validate, predict, read_predictions
from outscope.evaluation.report import errors, report, total_counts

__all__ = ["cross_validate", "errors", "predict", "read_predictions", "report", "total_counts"]
