"""New sentences from old ones: some keep their labels, and some need new ones."""

from outscope.workbench.augmentation.kinds import DEFAULT_KINDS, KEEPING, KINDS, augment

__all__ = ["DEFAULT_KINDS", "KEEPING", "KINDS", "augment"]
