"""The records of `outscope evaluate`, laid out for the terminal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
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
_COLUMNS = ("closure.f", "reduction.f", "acc", "items.f", "contested", "forced_choice")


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


def _table(title: str, rows: Sequence[tuple[str, dict[str, Any]]]) -> Iterator[str]:
    width = max(len(name) for name in (title, *dict(rows)))
    yield f"  {title:<{width}}  sentences" + "".join(f"  {_ROWS[c]:>5}" for c in _COLUMNS)
    for name, own in rows:
        cells = (f"  {_percent(_get(own, c)):>{max(5, len(_ROWS[c]))}}" for c in _COLUMNS)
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


def _blocks(record: dict[str, Any]) -> Iterator[Iterable[str]]:
    settings = record["settings"] | {"gold": ",".join(record["settings"]["gold"])}
    yield from map(_error, record.get("errors", ()))
    yield _scores(record)
    if len(record["domains"]) > 1:
        yield _table("domain", list(record["domains"].items()))
    yield [" | ".join(f"{k}:{v}" for k, v in settings.items() if v is not None)]


def score_table(records: Sequence[dict[str, Any]]) -> str:
    """One system's report. Several get one each, and then a table with a row for each."""
    blocks: list[Iterable[str]] = []
    for record in records:
        blocks += [[f"== {record['system']} =="]] * (len(records) > 1) + list(_blocks(record))
    if len(records) > 1:
        blocks.append(_table("system", [(record["system"], record) for record in records]))
    return "\n\n".join("\n".join(map(printable, block)) for block in blocks)
