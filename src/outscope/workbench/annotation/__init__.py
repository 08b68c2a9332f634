"""Collecting people's judgments of scope, measuring their agreement, and merging them by vote."""

from outscope.workbench.annotation.agreement import agreement
from outscope.workbench.annotation.judgments import Judgment, Study
from outscope.workbench.annotation.sources import read_study
from outscope.workbench.annotation.voting import Verdict, merge

__all__ = ["Judgment", "Study", "Verdict", "agreement", "merge", "read_study"]
