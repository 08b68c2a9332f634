"""What every order of a form has to keep: its variables bound, and what English fixes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from outscope.readings.formula import Formula, Predicate, Term, Var, children, terms, walk
from outscope.readings.solver.placing import Above
from outscope.readings.solver.rivals import Constraints
from outscope.readings.solver.sites import Binder, Listing, Operator, Scoper, Site
from outscope.readings.unscoped.draft import Draft
from outscope.readings.unscoped.lexicon import NECESSITY
from outscope.syntax.nodes import SUBJECTS

__all__ = ["constraints"]

_Uses = dict[Scoper, list[Site | Scoper]]
_Pair = tuple[Scoper, Scoper]


def constraints(draft: Draft) -> Constraints | None:
    """None if a pronoun points to a phrase that has no quantifier."""
    uses = _uses(draft)
    if uses is None:
        return None
    while any([_widen(draft, binder, places) for binder, places in uses.items()]):  # noqa: C419
        pass
    _attitudes(draft)
    _limits(draft)
    scopers = sorted(draft.scopers, key=_turn)
    for index, each in enumerate(scopers):
        each.index = index
    musts: list[Above] = [*draft.musts, *_fixed_orders(scopers)]
    musts += [(binder, place) for binder, places in uses.items() for place in places]
    preferred = [*_distributing(draft), *_islands(draft), *_habits(scopers), *_denied(scopers)]
    preferred += _asked(draft)
    return Constraints(scopers, musts, preferred, list(_defaults(scopers)))


def _uses(draft: Draft) -> _Uses | None:
    """Where each scoper's variables are used."""
    binders: dict[str, Scoper] = {}
    formulas: list[tuple[Site | Scoper, Formula]] = [(e, e.formula) for e in draft.sites.values()]
    used: list[tuple[Site | Scoper, Term]] = []
    for each in draft.scopers:
        if isinstance(each, Binder):
            binders[each.quantifier.variable] = each
            formulas.append((each, each.quantifier.restriction))
        elif isinstance(each, Listing):
            binders |= dict.fromkeys(each.variables, each)
            used += [(site, term) for site, own in each.members for term in own]
    used += [(at, term) for at, formula in formulas for e in walk(formula) for term in terms(e)]
    uses: _Uses = {}
    for place, term in used:
        if isinstance(term, Var):
            if term.name not in binders:
                return None
            binder = binders[term.name]
            if place is not binder and place not in uses.setdefault(binder, []):
                uses[binder].append(place)
    return uses


def _around(place: Site | Scoper) -> list[Site | Scoper]:
    return list(place.around()) if isinstance(place, Site) else [place, *place.home.around()]


def _widen(draft: Draft, binder: Scoper, places: list[Site | Scoper]) -> bool:
    """Give a phrase the reach that its pronouns need, and say whether it moved.

    An indefinite that leaves a condition, or a universal's description, becomes a universal: *if a
    dog barks, it bites*. *No guest leaves if he is ill* is about every guest.
    """
    if not isinstance(binder, Binder) or all(place is binder.home for place in places):
        return False
    path = list(binder.home.around())
    outside = [own for own in map(_around, places) if binder.home not in own and binder not in own]
    if not outside:
        return False
    top = max(next(n for n, each in enumerate(path) if each in own) for own in outside)
    top += not isinstance(path[top], Site)
    crossed, quantifier = path[:top], binder.quantifier
    if quantifier.determiner == "no":
        if any(not isinstance(each, Site) or each.barrier != "none" for each in crossed):
            return False
        draft.operator(binder.node, binder.home, "negation", "not").item = None
    elif binder.sort in ("some", "every"):
        ruled = any(map(_is_downward, crossed))
        denied = draft.denier(binder.home, binder.node.start) is not None
        allowed = any(e.home is binder.home and e.node.word == "may" for e in draft.scopers)
        if (
            not ruled
            and (denied or allowed or binder.node.dep.startswith("nsubj"))
            and quantifier.determiner == "a"
        ):
            ruled = any(_is_downward(e) for own in outside for e in own[: own.index(path[top])])
        if not ruled:
            hosts = (each for each in crossed if isinstance(each, Binder))
            draft.doubts["lost pronoun"] += any(each.sort == "other" for each in hosts)
            return False
    else:
        return False
    if binder.sort != "every":
        binder.quantifier = replace(quantifier, determiner="every", number=None, collective=False)
        binder.implicit = True
    home = path[top]
    assert isinstance(home, Site)
    binder.home = home
    return True


def _is_downward(place: Site | Scoper) -> bool:
    if isinstance(place, Site):
        return place.barrier == "condition"
    return isinstance(place, Binder) and place.quantifier.determiner in ("every", "no", "only")


def _attitudes(draft: Draft) -> None:
    """A certain pilot stands outside the hope to marry one, and any pilot stays inside."""
    for binder in draft.scopers if draft.setting.has("attitude") else ():
        choice = draft.setting.within("attitude", (binder.node.start, binder.node.end))
        if choice is None or not isinstance(binder, Binder) or binder.sort not in ("some", "other"):
            continue
        for site in binder.home.around():
            if not isinstance(site, Site) or not isinstance(site.parent, Site):
                break
            if site.barrier in ("phrase", "clause") and _is_argument(site, site.parent.formula):
                if draft.setting.take(choice) == "specific":
                    binder.home = site.parent
                else:
                    binder.pinned = True
                break


def _is_argument(site: Site, formula: Formula) -> bool:
    return any(site.hole in children(e) for e in walk(formula) if isinstance(e, Predicate))


def _turn(scoper: Scoper) -> tuple[int, int]:
    """Definites come first, then what is asked for, then all in the order of the text, but for
    what takes no part in the order: amounts, bare nouns, *once* and *twice*.
    """
    quantifier = scoper.quantifier if isinstance(scoper, Binder) else None
    rank = 0 if scoper.sort == "fixed" else 2
    if quantifier and quantifier.determiner in ("wh", "how_many"):
        rank = 1
    elif quantifier and quantifier.number and not scoper.node.phrase:
        rank = 3
    elif quantifier and scoper.sort == "some" and scoper.node.item and not scoper.item:
        rank = 4
    return rank, scoper.node.start


def _fixed_orders(scopers: list[Scoper]) -> Iterator[_Pair]:
    """*Must not* and *cannot* have one order each, *may not* two; others keep the text's."""
    operators = [each for each in scopers if isinstance(each, Operator)]
    for first, second in combinations(operators, 2):
        if first.home is not second.home or first.node is second.node:
            continue
        if first.kind == "modal" and second.kind == "negation":
            joined = first.word in ("can", "could") and first.node.end == second.node.start
            if joined or first.node.word == "need" or second.node.word == "no longer":
                yield second, first
            elif first.word in NECESSITY:
                yield first, second
        elif "modal" not in (first.kind, second.kind):
            yield first, second
    for operator in operators:
        for each in scopers:
            if isinstance(each, Binder) and each.home is operator.home:
                denies = (
                    each.quantifier.determiner == "no" and each.node.start < operator.node.start
                )
                if denies and operator.word in NECESSITY:  # "no guest must smoke" forbids
                    yield operator, each
                elif each.implicit and operator.kind == "negation":
                    yield from [] if each.negated else [(each, operator)]


def _distributing(draft: Draft) -> Iterator[_Pair]:
    """A plural that is taken as *each* outscopes what it is set against."""
    for choice, option in draft.setting.taken.items():
        if (choice.kind, option) != ("plural", "each"):
            continue
        own = (e for e in draft.scopers if e.node.start <= choice.start < e.node.end)
        for plural in list(own)[:1]:
            hosts: Sequence[Scoper] = [
                each for each in plural.home.around() if isinstance(each, Binder)
            ][:1]
            mates = [
                e for e in draft.scopers if plural.home in e.home.around() and e.sort == "some"
            ]
            for other in hosts or [each for each in mates if each.node.start > plural.node.start]:
                if option != choice.best or not draft.outscopes(other.node, plural.node):
                    yield plural, other


def _islands(draft: Draft) -> Iterator[_Pair]:
    """In a rule about *all who own a van*, any van will do. A command may mean a given one."""
    for each in draft.scopers if draft.force != "command" else ():
        around = list(each.home.around()) if each.sort == "some" else []
        for site, host in pairwise(around):
            if isinstance(site, Site) and site.barrier == "clause" and isinstance(host, Binder):
                yield from [(host, each)] * _is_downward(host)


def _asked(draft: Draft) -> Iterator[_Pair]:
    """*How many must she buy?* asks about the duty, and there is no duty to ask."""
    modals = [e for e in draft.scopers if isinstance(e, Operator) and e.kind == "modal"]
    for each in draft.scopers if draft.force == "question" else ():
        if isinstance(each, Binder) and each.quantifier.determiner in ("wh", "how_many"):
            later = (e for e in modals if e.node.start > each.node.start)
            yield from ((each, modal) for modal in later if _is_within(each, modal.home))


def _habits(scopers: list[Scoper]) -> Iterator[_Pair]:
    """*Owls often hoot* says what each does, and not how often all do so at once."""
    adverbs = [each for each in scopers if isinstance(each, Operator) and each.kind == "adverb"]
    for each in scopers:
        if each.sort == "every" and each.node.dep.startswith("nsubj"):
            later = (e for e in adverbs if e.home is each.home and e.node.start > each.node.start)
            yield from ((each, adverb) for adverb in later)


def _denied(scopers: list[Scoper]) -> Iterator[_Pair]:
    """*Does not read a lot of books* denies the amount, and *Bob does not*, what it leaves out."""
    denials = [each for each in scopers if isinstance(each, Operator) and each.kind == "negation"]
    for each in scopers:
        amount = isinstance(each, Binder) and each.quantifier.determiner == "a_lot"
        for denial in (e for e in denials if e.home is each.home and e is not each):
            verb = denial.node.parent
            if denial.node.start < each.node.start:
                yield from [(denial, each)] * amount
            elif verb and verb.is_verb and verb.find(*SUBJECTS) and each.sort != "fixed":
                yield from [(denial, each)] * (verb not in each.node.ancestors())


def _limits(draft: Draft) -> None:
    """*May take at most two* and *may take none* set a limit, which must be kept."""
    for modal in draft.scopers:
        verb = modal.node.parent
        if not isinstance(modal, Operator) or modal.word not in ("may", "can") or verb is None:
            continue
        inside = [e for e in draft.scopers if e is not modal and _is_within(e, modal.home)]
        negatives = [each for each in inside if each.sort == "negative"]
        for each in inside:
            if not isinstance(each, Binder):
                continue
            name = each.quantifier.determiner
            forbids = name == "no" and verb.lemma not in ("be", "have", "contain")
            forbids &= each.node.start > modal.node.start and not draft.outscopes(
                each.node, modal.node
            )
            if (forbids or name == "at_most") and negatives in ([], [each]):
                modal.word, modal.item = "must", None
                draft.musts.append((modal, each))


def _is_within(scoper: Scoper, site: Site) -> bool:
    """Whether it lies under a site, in the same clause, and describes no noun there."""
    for each in scoper.home.around():
        if each is site or isinstance(each, Binder):
            return each is site
        if isinstance(each, Site) and each.barrier == "clause":
            break
    return False


def _defaults(scopers: list[Scoper]) -> Iterator[_Pair]:
    """*The names of all pupils* are those of each. *May not* and *may only* forbid."""
    allowing = [e for e in scopers if isinstance(e, Operator) and e.word in ("may", "can", "could")]
    for each in scopers:
        host = each.home.parent
        if each.sort == "every" and isinstance(host, Binder) and each.home.barrier == "none":
            ranges = host.quantifier.plural or host.sort == "every" or each.node.is_universal
            yield from [(each, host)] * ranges
        limits = isinstance(each, Binder) and each.quantifier.determiner == "only"
        if limits or each.sort == "negative":
            yield from ((each, modal) for modal in allowing if modal.home is each.home)
