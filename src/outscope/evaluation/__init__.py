"""Measuring models, or files of answers, against labelled sentences and against each other."""

from outscope.evaluation.outside import prompt_records, read_predictions
from outscope.evaluation.predictions import cross_validate, predict
from outscope.evaluation.report import errors, report, reports, sentence_results
from outscope.evaluation.resampling import paired_test, total_counts
from outscope.evaluation.tables import score_table

__all__ = [
    "cross_validate",
    "errors",
    "paired_test",
    "predict",
    "prompt_records",
    "read_predictions",
    "report",
    "reports",
    "score_table",
    "sentence_results",
    "total_counts",
]
