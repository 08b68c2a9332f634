"""The ambiguity linter: sentences with two readings that are both plausible and really differ."""

from outscope.lint.findings import THRESHOLD, Finding, Rewrite, check
from outscope.lint.sources import Passage, read_passages

__all__ = ["THRESHOLD", "Finding", "Passage", "Rewrite", "check", "read_passages"]
