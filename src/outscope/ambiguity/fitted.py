"""The numbers that `benchmarks/lint.py --fit` takes from labels."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

__all__ = ["FITTED", "PATH", "THRESHOLD"]

PATH = Path(__file__).with_name("scoring.json")

FITTED: dict[str, Any] = json.loads(PATH.read_text(encoding="utf-8"))
"""The score's `weights`, and the `threshold`."""

THRESHOLD: float = FITTED["threshold"]
"""The least score that is reported by default."""
