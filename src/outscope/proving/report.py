"""A verdict for the terminal."""

from __future__ import annotations

from collections.abc import Iterator

from outscope.formats.labels import chance
from outscope.proving.claims import Claim
from outscope.proving.verdict import Clash, Verdict

__all__ = ["to_text"]

_HEADS = {
    "consistent": "no clash",
    "inconsistent": "these sentences cannot all hold",
}
_INSTEAD = {
    "follows": "It would follow",
    "contradicts": "It would be contradicted",
    "unknown": "It would be unknown",
    "inconsistent": "The sentences would clash",
    "consistent": "This would be no clash",
}


def to_text(verdict: Verdict, *, left_out: bool = True) -> str:
    """Without `left_out`, the premises that were left out are only counted."""
    return "\n".join(_lines(verdict, left_out))


def _shown(claim: Claim) -> str:
    return f"{claim.label}: {' '.join(claim.text.split())}"


def _grounds(clash: Clash) -> Iterator[str]:
    yield from (f"  {_shown(each)}" for each in clash.used)
    yield from (f"  assuming that {each.text} [{each.name}]" for each in clash.assumptions)


def _lines(verdict: Verdict, list_left_out: bool) -> Iterator[str]:
    head = _HEADS.get(verdict.verdict, "whether the sentences can all hold")
    if verdict.verdict == "consistent" and verdict.left_out:
        head += " among the sentences that could be used"
    if verdict.conclusion and verdict.verdict != "inconsistent":
        head = verdict.conclusion.text
    yield f"{verdict.verdict}: {head}"
    if verdict.conclusion and verdict.conclusion.readings and verdict.verdict != "inconsistent":
        yield f"  read as {verdict.conclusion.readings[0].logic}"
    yield from _grounds(Clash(verdict.used, verdict.assumptions))
    if verdict.why:
        yield f"  {verdict.why[0].upper()}{verdict.why[1:]}."
    if verdict.counter_model:
        yield "  It is false, and they are true, if nothing is so but this:"
        yield from (f"    {each}" for each in verdict.counter_model)
    for claim, reading, outcome in verdict.depends_on:
        yield f"  {_INSTEAD[outcome]} if {claim.label} means ({chance(reading.probability)}):"
        yield f"    {reading.paraphrase}"
    if verdict.unchecked:
        labels = ", ".join(each.label for each in verdict.unchecked)
        yield f"  There was no time to try the other readings of {labels}."
    for clash in verdict.other_clashes:
        yield "Nor can these:"
        yield from _grounds(clash)
    for claim, why in verdict.left_out:
        if list_left_out or claim.asked:
            yield f"  Left out, as {why}:"
            yield f"    {_shown(claim)}"
    if not list_left_out and any(not each.claim.asked for each in verdict.left_out):
        yield "  The same sentences were left out."
