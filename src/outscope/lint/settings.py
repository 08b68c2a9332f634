"""The `[tool.outscope.lint]` table of the nearest `pyproject.toml`."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from outscope.ambiguity import THRESHOLD
from outscope.ambiguity.rules import chosen_rules
from outscope.core.errors import InputError
from outscope.core.files import read_lines

__all__ = ["Settings", "read_settings"]

_EXPECTED = {
    "threshold": "a number from 0 to 1",
    "column": "a string",
    "lines": "true or false",
    "model": "a string",
    "exclude": "a list of strings",
    "select": "a list of strings",
    "ignore": "a list of strings",
    "baseline": "a string",
}


@dataclass(frozen=True)
class Settings:
    root: Path
    """The folder of the settings, from which `exclude` and a model's folder are read."""
    threshold: float = THRESHOLD
    column: str | None = None
    lines: bool = False
    model: str = "default"
    exclude: list[str] = field(default_factory=list)
    select: list[str] = field(default_factory=list)
    ignore: list[str] = field(default_factory=list)
    baseline: Path | None = None

    @property
    def rules(self) -> frozenset[str]:
        return chosen_rules(self.select, self.ignore)

    def with_options(
        self,
        *,
        select: Iterable[str] | None = None,
        ignore: Iterable[str] | None = None,
        exclude: Iterable[str] | None = None,
        **others: Any,
    ) -> Settings:
        """With the command's options, None for those not given. Rules may have commas between.

        A rule that the command selects is checked, even if the settings ignore it.
        """
        chosen, left_out = (
            [name.strip() for each in names or () for name in each.split(",")]
            for names in (select, ignore)
        )
        chosen_rules(chosen, left_out)
        return replace(
            self,
            select=chosen or self.select,
            ignore=[*(each for each in self.ignore if each not in chosen), *left_out],
            exclude=[*self.exclude, *(exclude or ())],
            **{name: value for name, value in others.items() if value is not None},
        )


def read_settings(folder: Path) -> Settings:
    """From `folder` or the nearest one above it that has the table; else the defaults."""
    for root in (folder.absolute(), *folder.absolute().parents):
        path = root / "pyproject.toml"
        if path.is_file() and (table := _table(path)) is not None:
            for key, value in table.items():
                if key not in _EXPECTED:
                    known = ", ".join(_EXPECTED)
                    raise InputError(f"unknown lint setting {key!r}; there are {known}", str(path))
                if not _is_valid(key, value):
                    raise InputError(
                        f"the lint setting {key!r} must be {_EXPECTED[key]}", str(path)
                    )
            if "model" in table and (root / table["model"] / "model.json").is_file():
                table["model"] = str(root / table["model"])
            if "baseline" in table:
                table["baseline"] = root / table["baseline"]
            try:
                chosen_rules(table.get("select", ()), table.get("ignore", ()))
            except InputError as error:
                raise InputError(str(error), str(path)) from None
            return Settings(root, **table)
    return Settings(folder.absolute())


def _table(path: Path) -> dict[str, Any] | None:
    try:
        table = tomllib.loads("\n".join(read_lines(path))).get("tool", {})
        table = table.get("outscope", {}).get("lint")
        return None if table is None else dict(table.items())
    except tomllib.TOMLDecodeError as error:
        raise InputError(str(error), str(path)) from None
    except AttributeError:
        raise InputError("tool.outscope.lint must be a table", str(path)) from None


def _is_valid(key: str, value: Any) -> bool:
    if key == "threshold":
        return type(value) in (int, float) and 0 <= value <= 1
    if key in ("exclude", "select", "ignore"):
        return isinstance(value, list) and all(isinstance(each, str) for each in value)
    return isinstance(value, bool if key == "lines" else str)
