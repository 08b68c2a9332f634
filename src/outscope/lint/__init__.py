"""The ambiguity linter: sentences with two readings that are both plausible and really differ."""

from outscope.documents import Passage
from outscope.lint.findings import THRESHOLD, Finding, Rewrite, check
from outscope.lint.sources import read_passages

__all__ = ["THRESHOLD", "Finding", "Passage", "Rewrite", "check", "read_passages"]
