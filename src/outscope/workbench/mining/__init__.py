"""Mining raw text for sentences in which a universal and an existential may interact."""

from outscope.workbench.mining.filters import DEFAULT_FILTERS, FILTERS
from outscope.workbench.mining.miner import Funnel, Selection, mine
from outscope.workbench.mining.words import PRESETS, WordLists

__all__ = ["DEFAULT_FILTERS", "FILTERS", "PRESETS", "Funnel", "Selection", "WordLists", "mine"]
