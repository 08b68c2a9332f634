"""From a sentence and its pair probabilities to its ranked readings.

A reading is a setting of the choices and an order. Its probability is that of the setting, times
that of the order among those that the setting's form allows.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, count, islice
from typing import NamedTuple, Protocol, TypeVar

from outscope.core.choices import Choice
from outscope.core.decoder import decode
from outscope.core.errors import InputError, OutscopeError, ScopeError
from outscope.core.pairs import Pairs
from outscope.core.quantifiers import force
from outscope.core.scoping import Edge, Scoping
from outscope.core.sentence import Sentence
from outscope.core.streams import batches
from outscope.models.neural.model import with_trees
from outscope.readings.confidence import confidence
from outscope.readings.formula import Formula
from outscope.readings.paraphrase import Paraphrase, choice_question, is_live, paraphrase, question
from outscope.readings.reading import Reading
from outscope.readings.solver.dominance import NoReadingError
from outscope.readings.solver.filling import fill
from outscope.readings.solver.merging import PLAUSIBLE
from outscope.readings.solver.rivals import Orders
from outscope.readings.unscoped import UnscopedForm
from outscope.readings.unscoped.build import BATCH, Composer
from outscope.readings.unscoped.lexicon import CUMULATIVE

__all__ = ["MAX_READINGS", "rank_all", "rank_readings"]

MAX_READINGS = 200
"""The most readings that are listed."""

_FEWEST = 3  # readings that are sought whatever `k` is; the first one's question needs the second
_UNMET = 0.25  # the most confidence in a formula that grammar keeps from following its order
_WAYS = 12  # of ordering one group of items, unless all readings are asked for
_WORK = 400_000  # orders gone through, after which no more settings are tried
_DOUBTED = 0.1  # a paraphrase spells out what has a rival this likely
_SAID = 3  # the most choices whose likeliest option a paraphrase spells out
_LEAST = 0.001  # the probability of an option that has no votes, where all readings are asked for

_T = TypeVar("_T")
_Analysis = TypeVar("_Analysis", bound="Scored")


class Scored(Protocol):
    """What ranking needs of an `Analysis`."""

    @property
    def sentence(self) -> Sentence: ...
    @property
    def pairs(self) -> Pairs: ...
    @property
    def require(self) -> tuple[Edge, ...]: ...
    @property
    def abstained(self) -> str | None: ...
    @property
    def error(self) -> str | None: ...


class _Found(NamedTuple):
    probability: float
    form: UnscopedForm
    formula: Formula
    scoping: Scoping
    held: frozenset[Edge]
    """The orders of its formula that matter."""
    unmet: tuple[Edge, ...]
    forced: tuple[Edge, ...]
    """The orders that make it a rival of its setting's first."""
    idle: frozenset[Choice] = frozenset()
    """The choices whose other option gives the same formula."""


class _Source(NamedTuple):
    """One setting's form, and its orders that are still to come, likeliest first."""

    form: UnscopedForm
    orders: Orders
    ways: Iterator[tuple[float, tuple[Edge, ...]]]

    def reading(self, probability: float, forced: tuple[Edge, ...]) -> _Found:
        form, orders = self.form, self.orders
        placement, held = orders.place(forced)
        formula = fill(form.top, form.sites, placement)
        return _Found(
            probability, form, formula, orders.scoping(forced), held, orders.unmet(forced), forced
        )


def rank_readings(
    sentence: Sentence,
    pairs: Pairs,
    *,
    k: int | None = 3,
    require: Iterable[Edge] = (),
    hard_islands: bool = False,
) -> list[Reading]:
    """The `k` likeliest readings, best first; for None, all that the grammar allows.

    There are never more than `MAX_READINGS`. Raises `OutscopeError`, naming the cause, if there
    is none.
    """
    return _rank(with_trees([sentence])[0], pairs, k, tuple(require), hard_islands)


def rank_all(
    analyses: Iterable[_Analysis], *, k: int | None = 3, hard_islands: bool = False
) -> Iterator[tuple[_Analysis, list[Reading] | OutscopeError]]:
    """Each analysis with its readings, or with the reason why it has none."""
    for batch in batches(analyses, BATCH):
        parsed = iter(with_trees([e.sentence for e in batch if e.sentence.scoping is not None]))
        for each in batch:
            found: list[Reading] | OutscopeError = OutscopeError(each.error or each.abstained)
            if each.sentence.scoping is not None:
                try:
                    found = _rank(next(parsed), each.pairs, k, each.require, hard_islands)
                except OutscopeError as error:
                    found = error
            yield each, found


def _rank(
    sentence: Sentence, pairs: Pairs, k: int | None, require: Sequence[Edge], hard_islands: bool
) -> list[Reading]:
    if k is not None and k < 0:
        raise InputError(f"the number of readings cannot be negative: {k}")
    if pairs.size != len(sentence.items):
        raise ScopeError(f"the pairs have {pairs.size} items, the sentence {len(sentence.items)}")
    required = Scoping(pairs.size, require).closure
    dag = sentence.scoping
    if dag is None or not required <= dag.closure:
        dag = decode(pairs, require).scoping
        sentence = replace(sentence, scoping=dag)
    orders = partial(
        Orders,
        pairs=pairs,
        dag=dag,
        required=required,
        hard_islands=hard_islands,
        exhaustive=k is None,
    )
    wanted = MAX_READINGS if k is None else min(k, MAX_READINGS)
    composer = Composer(sentence, exhaustive=k is None)
    found = _listed(_likeliest(composer, pairs, orders, exhaustive=k is None), dag, wanted)
    readings: list[Reading] = []
    earlier: dict[str, _Found] = {}
    for each in found[:wanted]:
        said = _say(each, earlier, pairs)
        readings.append(_reading(each, found[0] if readings else found[:2][-1], said))
        earlier[said.text] = each
    return readings


def _listed(likeliest: Iterable[_Found], dag: Scoping, wanted: int) -> list[_Found]:
    """At least `wanted` readings that differ, if there are so many, with the graph's first.

    Where a rival comes out ahead of the graph, which the decoder has found best, the two trade
    their probabilities. A whole list shares out what a limit or an impossible setting has cut off.
    """
    found: list[_Found] = []
    is_whole = True
    for each in likeliest:
        twin = next((n for n, other in enumerate(found) if _are_alike(each, other)), None)
        if twin is None:
            found.append(each)
        else:
            kept = each if each.scoping == dag != found[twin].scoping else found[twin]
            differing = each.form.choices.items() ^ found[twin].form.choices.items()
            found[twin] = kept._replace(
                probability=found[twin].probability + each.probability,
                idle=found[twin].idle.union(choice for choice, _ in differing),
            )
        if len(found) >= max(wanted, _FEWEST) and any(own.scoping == dag for own in found):
            is_whole = len(found) >= MAX_READINGS
            break
    found.sort(key=lambda each: -each.probability)
    shares = [each.probability for each in found[:MAX_READINGS]]
    total = sum(shares) if is_whole else 1.0
    found.insert(0, found.pop(next(n for n, each in enumerate(found) if each.scoping == dag)))
    return [each._replace(probability=p / total) for each, p in zip(found, shares, strict=False)]


def _are_alike(one: _Found, other: _Found) -> bool:
    same = one.form is other.form and one.held == other.held
    return same or one.formula == other.formula


def _likeliest(
    composer: Composer, pairs: Pairs, orders: partial[Orders], *, exhaustive: bool
) -> Iterator[_Found]:
    """All readings, best first. A setting's form is built only when it might give the next."""
    first = composer.form()
    shares = {choice: choice.probabilities for choice in first.choices}
    for choice, taken in () if exhaustive else first.choices.items():
        likely = [(e, p) for e, p in shares[choice].items() if e == taken or p >= PLAUSIBLE]
        shares[choice] = {e: p for e, p in likely if e == taken or is_live(first, choice, e)}
    for choice in shares.keys() & composer.distributed.keys():
        each = max(pairs.over(*composer.distributed[choice]), 0.5)
        shares[choice] = {"each": each, "together": 1 - each}
    plurals = [choice for choice in shares if choice.kind == "plural" and exhaustive]
    for choice in plurals if len(plurals) > 1 else ():  # whichever is outer shares itself out
        shares[choice][CUMULATIVE] = 0.0
    settings = _products([_options(own, exhaustive=exhaustive) for own in shares.values()])
    agenda: list[tuple[float, int, tuple[Edge, ...], _Source]] = []
    ticket, upcoming, work = count(), next(settings, None), 0
    base = orders(first.constraints)

    def advance(source: _Source) -> None:
        for probability, forced in islice(source.ways, 1):
            heapq.heappush(agenda, (-probability, next(ticket), forced, source))

    for _ in range(2 * MAX_READINGS):
        while upcoming is not None and (not agenda or upcoming[0] > -agenda[0][0]):
            share, setting = upcoming[0], dict(zip(first.choices, upcoming[1], strict=True))
            form = first if setting == first.choices else composer.form(setting)
            work += 50 * len(form.sites)
            with suppress(NoReadingError):
                own = base if form is first else orders(form.constraints, base=base)
                advance(
                    _Source(form, own, _ways(own, share, MAX_READINGS if exhaustive else _WAYS))
                )
                work += own.work
            upcoming = next(settings, None) if work < _WORK else None
        if not agenda:
            break
        cost, _, forced, source = heapq.heappop(agenda)
        yield source.reading(-cost, forced)
        advance(source)
    yield _Source(first, base, iter(())).reading(0.0, ())  # the graph's, however many came before


def _options(shares: dict[str, float], *, exhaustive: bool) -> list[tuple[float, str]]:
    """Those worth a reading, likeliest first, with probabilities that add up to one."""
    kept = [
        (max(p, _LEAST), option) for option, p in shares.items() if exhaustive or p >= PLAUSIBLE
    ]
    total = sum(p for p, _ in kept)
    return sorted(((p / total, option) for p, option in kept), key=lambda each: -each[0])


def _ways(orders: Orders, share: float, limit: int) -> Iterator[tuple[float, tuple[Edge, ...]]]:
    for probability, parts in _products(orders.groups(limit)):
        yield share * probability, tuple(edge for forced in parts for edge in forced)


def _products(factors: Sequence[Sequence[tuple[float, _T]]]) -> Iterator[tuple[float, list[_T]]]:
    """One value from each factor, likeliest first. Each factor is in that order itself."""

    def cost(places: tuple[int, ...]) -> float:
        return -math.prod(factor[n][0] for factor, n in zip(factors, places, strict=True))

    start = (0,) * len(factors)
    heap = [(cost(start), start, 0)]
    while heap:
        least, places, frontier = heapq.heappop(heap)
        yield -least, [factor[n][1] for factor, n in zip(factors, places, strict=True)]
        for at in range(frontier, len(factors)):
            if places[at] + 1 < len(factors[at]):
                later = (*places[:at], places[at] + 1, *places[at + 1 :])
                heapq.heappush(heap, (cost(later), later, at))


def _reading(found: _Found, rival: _Found, said: Paraphrase) -> Reading:
    form, scoping = found.form, found.scoping
    text = answer = None
    others = rival.form.choices
    if differing := [c for c, own in form.choices.items() if others.get(c, own) != own]:
        own = form.choices[differing[0]]
        text, option = choice_question(form, differing[0], own, others[differing[0]])
        answer = option == own
    elif reversed_ := sorted(edge for edge in found.held - rival.held if edge[::-1] in rival.held):
        text, yes = question(form, *min(reversed_, key=partial(_obscurity, form)))
        answer = yes in found.held

    def is_phrase(n: int) -> bool:
        """Two operators have their order by their words, so their formula is not in doubt."""
        return form.sentence.items[n - 1].kind == "np"

    return Reading(
        min(found.probability, 1.0),
        scoping,
        form.force,
        found.formula,
        *said,
        form.opaque,
        text,
        answer,
        form.choices,
        min(confidence(form), _UNMET if any(map(is_phrase, chain(*found.unmet))) else 1.0),
        found.unmet,
    )


def _obscurity(form: UnscopedForm, edge: Edge) -> tuple[int, list[int]]:
    """The best pair to ask about is one of two explicit quantifiers."""
    return sum(force(form.sentence.items[n - 1]) is None for n in edge), sorted(edge)


def _remoteness(form: UnscopedForm, edge: Edge) -> tuple[int, int, Edge]:
    """The best order to spell out is one of two noun phrases that stand close together."""
    operators = sum(form.sentence.items[n - 1].kind != "np" for n in edge)
    return operators, abs(edge[0] - edge[1]), edge


def _say(found: _Found, earlier: Mapping[str, _Found], pairs: Pairs) -> Paraphrase:
    """A paraphrase that says what sets it apart from the first reading, and from any lookalike."""
    form, order = found.form, found.scoping.closure - set(found.unmet)
    doubts = sorted(form.choices.items(), key=lambda e: e[0].probabilities.get(e[1], 0))
    doubts = [(c, own) for c, own in doubts if c.probabilities.get(own, 0) < 1 - _DOUBTED]
    doubts = [(c, own) for c, own in doubts if c not in found.idle and is_live(form, c, own)]
    choices = dict(e for n, e in enumerate(doubts) if n < _SAID or e[1] != e[0].best)
    stress, apart = list(dict.fromkeys(found.forced)), list[Edge]()
    doubted = [(a, b) for a, b in order if pairs.over(b, a) >= _DOUBTED]
    first = next(iter(earlier.values()), found)
    changed, contrasted = found.held - first.held, set[Choice]()
    say = partial(paraphrase, form, order, doubted=doubted, changed=changed, formula=found.formula)
    lookalikes = {form.sentence.text: first, **earlier} if earlier else {}
    while True:
        said = say(choices=choices, contrasted=contrasted, stress=stress, apart=apart)
        if (other := lookalikes.get(said.text)) is None:
            return said
        differing = {c: own for c, own in form.choices.items() if other.form.choices.get(c) != own}
        if differing.keys() - contrasted:
            choices |= differing
            contrasted |= differing.keys()
        elif own := found.held - other.held - set(stress):
            flipped = [edge for edge in own if edge[::-1] in other.held]
            stress.append(min(flipped or own, key=partial(_remoteness, form)))
        elif own := other.held - found.held - set(apart):
            apart.append(min(own))
        else:
            return Paraphrase(f"{said.text} [reading {len(earlier) + 1}]", False)
