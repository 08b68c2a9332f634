"""The numbers that `benchmarks/lint.py --fit` takes from labels."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

__all__ = ["ASKING", "FITTED", "PATH", "THRESHOLD"]

PATH = Path(__file__).with_name("scoring.json")

FITTED: dict[str, Any] = json.loads(PATH.read_text(encoding="utf-8"))
"""The score's `weights`, and the thresholds."""

THRESHOLD: float = FITTED["threshold"]
"""The least score that is reported by default."""
ASKING: float = FITTED["asking"]
"""The same for a question that interrupts a user, which has to be worth it more often."""
