"""Whether a sentence is worth a question to its writer. `lint` and `clarification` share this."""

from outscope.ambiguity.asking import Answer, Clarification, clarification, clarifications
from outscope.ambiguity.fitted import THRESHOLD
from outscope.ambiguity.rules import RULES

__all__ = ["RULES", "THRESHOLD", "Answer", "Clarification", "clarification", "clarifications"]
