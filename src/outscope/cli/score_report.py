"""The records of `outscope evaluate`, laid out for the terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from outscope.cli.options import counted
from outscope.core.quantifiers import CELLS
from outscope.evaluation.report import score_of
from outscope.evaluation.tables import score_cell, score_table
from outscope.formats.labels import printable
from outscope.formats.results import Cell, Column, Table, percent

__all__ = ["LISTED", "failure_lines", "score_report"]

LISTED = 20
"""The failed answers that are listed without `--errors`."""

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


def _scores(record: dict[str, Any]) -> Iterator[str]:
    rows: list[list[Cell | str]] = []
    for name, label in _ROWS.items():
        if (value := score_of(record, name)) is None:
            continue
        interval = "–".join(percent(end).text for end in record["intervals"].get(name, ()))
        if name.endswith(".f"):
            parts = score_of(record, name.removesuffix(".f"))
            detail = f"P {percent(parts['precision']).text}  R {percent(parts['recall']).text}"
        else:
            detail = f"of {record['counts'][name]}" if name in record["counts"] else ""
        rows.append([f"  {label}", percent(value), interval, detail])
    yield f"{counted(record['sentences'], 'sentence')}; per cent, with 95% intervals"
    words = Column("", is_text=True)
    yield from str(Table([words, Column(""), words, words], rows)).splitlines()


def _domains(domains: dict[str, dict[str, Any]]) -> list[str]:
    columns = [Column("  domain", is_text=True), Column("sentences")]
    rows: list[list[Cell | str]] = [
        [f"  {name}", str(own["sentences"]), *(score_cell(own, each) for each in _COLUMNS)]
        for name, own in domains.items()
    ]
    return str(Table([*columns, *(Column(_ROWS[each]) for each in _COLUMNS)], rows)).splitlines()


def failure_lines(record: dict[str, Any], *, most: int | None) -> Iterator[str]:
    """The count of a system's missing, cyclic and unreadable answers, and the first `most`."""
    failures = record["failures"]
    if failures:
        kinds = Counter(each["kind"] for each in failures)
        counts = ", ".join(f"{count:,} {kind}" for kind, count in sorted(kinds.items()))
        yield f"{record['system']}: {counted(len(failures), 'answer')} counted as wrong ({counts})"
    for each in failures[:most]:
        yield f"  {each['id']} {each['text'][:40]!r}: {each['kind']}: {each['reason']}"
    if left := len(failures) - len(failures[:most]):
        yield f"  and {left:,} more, which --errors lists"


def _error(error: dict[str, Any]) -> Iterator[str]:
    yield f"{error['id'] or 'line ' + str(error['line'])}: {error['gold']}"
    if error["predicted"] != error["gold"]:
        yield f"  found     {error['predicted']}"
    yield f"  gold      {error['gold_scoping']}"
    yield f"  predicted {error['predicted_scoping'] or '(no answer)'}"
    for kind in ("missing", "spurious"):
        if error[kind]:
            yield f"  {kind:<10}" + "; ".join(" > ".join(edge) for edge in error[kind])


def _settings(record: dict[str, Any]) -> str:
    settings = record["settings"] | {"gold": ",".join(record["settings"]["gold"])}
    return " | ".join(f"{name}:{value}" for name, value in settings.items() if value is not None)


def score_report(records: Sequence[dict[str, Any]], scores: Sequence[str] = ()) -> str:
    """One system's whole report, or one table for several systems or for the named `scores`."""
    blocks: list[Iterable[str]] = []
    for record in records:
        if record.get("errors") and len(records) > 1:
            blocks.append([f"== {record['system']} =="])
        blocks += map(_error, record.get("errors", ()))
    if len(records) > 1 or scores:
        blocks.append(str(score_table(records, scores)).splitlines())
    else:
        blocks.append(_scores(records[0]))
        if len(records[0]["domains"]) > 1:
            blocks.append(_domains(records[0]["domains"]))
    blocks += (
        failure_lines(record, most=None if "errors" in record else LISTED)
        for record in records
        if record["failures"]
    )
    blocks.append(map(_settings, records))
    return "\n\n".join("\n".join(map(printable, block)) for block in blocks)
