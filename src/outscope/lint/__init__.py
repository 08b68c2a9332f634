"""The ambiguity linter: sentences with two readings that are both plausible and really differ."""

from outscope.ambiguity import RULES, THRESHOLD
from outscope.documents import Passage
from outscope.lint.findings import Finding, Rewrite, check
from outscope.lint.sources import read_passages

__all__ = ["RULES", "THRESHOLD", "Finding", "Passage", "Rewrite", "check", "read_passages"]
