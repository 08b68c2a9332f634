"""Count, list and rank the scopings of an MRS (Minimal Recursion Semantics)."""

from outscope.core.errors import research_extra

with research_extra():
    from outscope.readings.mrs.reader import Entry, load
    from outscope.readings.mrs.solving import ScopedMRS, best, count, scopings

__all__ = ["Entry", "ScopedMRS", "best", "count", "load", "scopings"]
