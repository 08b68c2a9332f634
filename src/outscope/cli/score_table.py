"""The record of `outscope evaluate`, laid out for the terminal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from outscope.cli.options import counted
from outscope.core.quantifiers import CELLS
from outscope.formats.labels import printable

__all__ = ["score_table"]

_ROWS = {
    "sigma": "σ",
    "closure.f": "closure F",
    "reduction.f": "reduction F",
    "acc": "Acc",
    "acc_ez": "Acc-EZ",
    "items.f": "item F1",
    "contested": "contested",
    "forced_choice": "forced choice",
    **{f"forced_choice_by.{name}": f"  {name}" for name in ("surface", "inverse", *CELLS)},
    "contrast_pairs": "contrast pairs",
    "marks.DIST.f": "DIST F1",
    "marks.COLL.f": "COLL F1",
    "calibration_error": "calibration error",
    "coverage": "coverage",
}
_DOMAIN_COLUMNS = ("closure.f", "reduction.f", "acc", "items.f", "contested", "forced_choice")


def _get(record: dict[str, Any], name: str) -> Any:
    for part in name.split("."):
        record = record[part]
    return record


def _percent(value: float | None) -> str:
    return "-" if value is None else f"{100 * value:.1f}"


def _scores(record: dict[str, Any]) -> Iterator[str]:
    yield f"{counted(record['sentences'], 'sentence')}; per cent, with 95% intervals"
    for name, label in _ROWS.items():
        if (value := _get(record, name)) is None:
            continue
        interval = "–".join(map(_percent, record["intervals"].get(name, ())))
        if name.endswith(".f"):
            parts = _get(record, name.removesuffix(".f"))
            detail = f"P {_percent(parts['precision'])}  R {_percent(parts['recall'])}"
        else:
            detail = f"of {record['counts'][name]}" if name in record["counts"] else ""
        yield f"  {label:<22}{_percent(value):>6}  {interval:<13}{detail}".rstrip()


def _domains(domains: dict[str, Any]) -> Iterator[str]:
    width = max(map(len, ["domain", *domains]))
    yield f"  {'domain':<{width}}  sentences" + "".join(f"  {_ROWS[c]:>5}" for c in _DOMAIN_COLUMNS)
    for name, own in domains.items():
        cells = (f"  {_percent(_get(own, c)):>{max(5, len(_ROWS[c]))}}" for c in _DOMAIN_COLUMNS)
        yield f"  {name:<{width}}  {own['sentences']:>9}" + "".join(cells)


def _error(error: dict[str, Any]) -> Iterator[str]:
    yield f"{error['id'] or 'line ' + str(error['line'])}: {error['gold']}"
    if error["predicted"] != error["gold"]:
        yield f"  found     {error['predicted']}"
    yield f"  gold      {error['gold_scoping']}"
    yield f"  predicted {error['predicted_scoping'] or '(no answer)'}"
    for kind in ("missing", "spurious"):
        if error[kind]:
            yield f"  {kind:<10}" + "; ".join(" > ".join(edge) for edge in error[kind])


def score_table(record: dict[str, Any]) -> str:
    settings = record["settings"] | {"gold": ",".join(record["settings"]["gold"])}
    blocks = [*map(_error, record.get("errors", ())), _scores(record)]
    if len(record["domains"]) > 1:
        blocks.append(_domains(record["domains"]))
    blocks.append(iter([" | ".join(f"{k}:{v}" for k, v in settings.items() if v is not None)]))
    return "\n\n".join("\n".join(map(printable, block)) for block in blocks)
