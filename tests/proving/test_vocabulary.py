"""Sentences that are fitted to the rest of their text, and what is true by the meaning of words."""

from dataclasses import replace

import pytest

from outscope.documents import Passage
from outscope.proving import Settings, decide, to_tptp

RULES = """every(x, tenant(x) & smoke(x), pay(x)); every(x, tenant(x) & pay(x), sign(x));
    no(x, tenant(x) & sing(x), sleep(x)); smoke(Bo)"""
JOB = "a(x, job(x) & a(y, mill(y), at(x, y)), have(Al, x))"
COOKS = "exactly(x, cook(x), leave(x), number=2, plural=True)"
CREW = "numeral(x, cook(x), leave(x), number=3, plural=True, collective=True)"
DOOR = "the(x, door(x), ~enter(Al, x))"

ASSUMED = [
    ("spellings", "big('eBay') => big('EBay')"),
    ("spellings", "pilot('Ann Berg'); sing(Berg) => sing('Ann Berg')"),
    ("spellings", "~read(Al, Dutch) => ~some(x, dutch(x) & old(x), read(Al, x))"),
    ("spellings", "every(x, volvo(x), old(x), plural=True); Herbie == Volvo => old(Herbie)"),
    ("phrasing", f"{JOB} => a(x, job(x), a(y, mill(y), have(Al, x, at=y)))"),
    ("phrasing", "a(x, key(x), have(Al, x)) => a(x, key(x), with_(Al, x))"),
    ("phrasing", "every(x, sea__lion(x), ~lion(x)); sea__lion(Rex) => sea__lion(Rex) & ~lion(Rex)"),
    ("phrasing", f"{COOKS} => ~{CREW}"),
    ("phrasing", "~a(x, car(x), want(Al, x)) => ~want(Al, a(x, car(x) & red(x), have(Al, x)))"),
    ("general", "If(own(A, B), pay(B, A)); own(Al, Bo) => pay(Bo, Al)"),
    (
        "general",
        "the(x, dog(x), If(bark(x), bite(x))); every(x, dog(x), bark(x)); dog(Rex) => bite(Rex)",
    ),
    ("subjects", f"{RULES} => sign(Bo)"),
    ("definites", f"{DOOR} => the(x, door(x) & red(x), ~enter(Al, x))"),
]


@pytest.mark.parametrize(("name", "text"), ASSUMED)
def test_it_follows_only_by_an_assumption_that_is_listed(ask, name, text):
    found = ask(text)
    assert found.verdict == "follows"
    assert name in [each.name for each in found.assumptions]
    assert ask(text, without=[name]).verdict != "follows"


@pytest.mark.parametrize(
    "text",
    [
        "sleep(Al, in_='Baja California') => sleep(Al, in_=California)",
        "pilot('Ann Berg'); pilot('Bo Berg'); sing(Berg) => sing('Ann Berg')",
        "export(Turkey, Tea); some(x, turkey(x), keep(Al, x)) => keep(Al, Turkey)",
        "the(x, bill(x), sign(Bill, x)); the(x, bill(x), old(x)) => old(Bill)",
        "If(own(A, B), pay(B, A)); old(A); own(Al, Bo) => pay(Bo, Al)",
        "If(smoke(you), pay(you)); sing(you); smoke(Bo) => pay(Bo)",
        "the(x, dog(x), If(bark(x), bite(x))); dog(Rex) & bark(Rex) => bite(Rex)",
        "every(x, tenant(x) & smoke(x), pay(x)); smoke(Bo) => pay(Bo)",
        "every(x, cat(x), sing(x)); every(x, cat(x), swim(x)); no(x, cat(x), bark(x)); sing(Bo)"
        " => swim(Bo)",
        f"{RULES} => tenant(Bo)",
        f"{RULES}; cat(Bo) => sign(Bo)",
        f"{RULES}; every(x, guest(x), tenant(x)) => sign(Bo)",
        f"{RULES}; ~pay(Bo) => sign(Bo)",
        "the(x, door(x), enter(Al, x)) => the(x, door(x) & red(x), enter(Al, x))",
        "the(x, dog(x), ~bark(x)) => the(x, dog(x) & red(x), ~bark(x))",
        f"the(x, door(x) & old(x), big(x)) & the(x, door(x) & big(x), old(x)); {DOOR}"
        " => the(x, door(x) & red(x), ~enter(Al, x))",
        f"{DOOR} => the(x, door(x) & first(x), ~enter(Al, x))",
        "many(x, dog(x) & big(x), bark(x)) => many(x, dog(x), bark(x))",
        "older(Al, than=Bo); older(Al, than=Cy) => older(Bo, than=Cy)",
    ],
)
def test_it_is_not_assumed(ask, text):
    assert ask(text).verdict == "unknown"


@pytest.mark.parametrize(
    "text",
    [
        "If(smoke(you), pay(you)); smoke(Bo) => pay(Bo)",
        "older(Al, than=Bo); older(Bo, than=Cy) => older(Al, than=Cy) & ~older(Cy, than=Al)",
        "live(Al, in_=Oslo); in_(Oslo, Norway); in_(Norway, Europe) => live(Al, in_=Europe)",
        "every(x, day(x), swim(Al, at=x)) => swim(Al)",
        "unsafe(Rex) => ~safe(Rex)",
        "own(Al, Rex) => have(Al, Rex)",
        "ice_cream(Treat) => ice__cream(Treat)",
        "the(x, key(x) & only(x), old(x)); key(Spare) => old(Spare)",
        "a_lot(x, dog(x) & big(x), bark(x)) => a_lot(x, dog(x), bark(x))",
        "a_lot(x, dog(x), bark(x)) => many(x, dog(x), bark(x))",
        "old(Al, too_much_to=swim(Al)) => ~swim(Al, in_=Oslo)",
    ],
)
def test_it_follows(ask, text):
    assert ask(text).verdict == "follows"


def verdict(problem, text, *sentences):
    premises, conclusion = problem(text)
    claims = zip([*premises, conclusion], sentences, strict=True)
    *premises, conclusion = (replace(each, passage=Passage(words)) for each, words in claims)
    return decide(premises, conclusion, Settings(counter_model=False)).verdict


def test_the_words_as_written_decide(problem):
    title = "the(x, port__board(x), pay(x)) => pay('Port Board')"
    assert verdict(problem, title, "The Port Board pays.", "Port Board pays.") == "follows"
    assert verdict(problem, title, "The port board pays.", "Port Board pays.") == "unknown"
    files = "big('notes') => big('Notes')"
    assert verdict(problem, files, '"notes" is big.', '"Notes" is big.') == "unknown"
    crew = f"{COOKS} => {CREW}"
    assert verdict(problem, crew, "Just two cooks left.", "Three left together.") == "unknown"
    hobby = "calm(Al, at=read(Al)) => some(x, reading(x), calm(Al, at=x))"
    assert verdict(problem, hobby, *["Al is calm at reading."] * 2) == "follows"


def test_an_export_has_no_guess_that_the_premises_rule_out(problem):
    assert "Bo is a tenant" in to_tptp(*problem(f"{RULES} => sign(Bo)"))
    assert "Bo is a tenant" not in to_tptp(*problem(f"{RULES}; ~pay(Bo) => sign(Bo)"))
