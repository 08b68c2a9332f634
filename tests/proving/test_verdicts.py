import pytest

from outscope.core.errors import InputError
from outscope.proving import Settings
from outscope.proving.report import to_text

WORDS = {
    "follows": [
        "every(x, guest(x), pay(x)); guest(Ann) => pay(Ann)",
        "write(Kim, Code, in_=Ada) => write(Kim, Code)",
        "write(Kim, Code, in_=Ada, in__=Oslo) => write(Kim, in_=Oslo)",
        "security__guard(Max) => guard(Max)",
        "~sing(Ann) => ~loudly__sing(Ann, to=Bob)",
        "a(x, desk(x) & of(x, Ann), True) => a(x, desk(x), have(Ann, x))",
        "non_smoker(Ann) => ~smoker(Ann)",
        "want(Ann, a(x, car(x) & red(x), own(Ann, x))) => want(Ann, a(x, car(x), own(Ann, x)))",
        "refuse(Ann, sing(Ann)) => refuse(Ann, sing(Ann, to=Bob))",
        "regret(Ann, sing(Ann)) => regret(Ann, sing(Ann)) & sing(Ann)",
        "fail(Ann, pay(Ann)) => ~pay(Ann)",
        "always(sing(Ann)) => sing(Ann)",
        "every(x, guest(x), regret(x, sing(x))); guest(Al) => regret(Al, sing(Al))",
        "every(x, thing(x), old(x)) => old(Oslo)",
        "red__car(Herbie) => car(Herbie) & red(Herbie)",
        "car(Herbie) & red(Herbie) => red__car(Herbie)",
    ],
    "unknown": [
        "write(Kim, Code) => write(Kim, Code, in_=Ada)",
        "write(Kim, in_=Ada); write(Kim, Code) => write(Kim, Code, in_=Ada)",
        "former_judge(Max) => judge(Max)",
        "want(Ann, a(x, unicorn(x), own(Ann, x))) => a(x, unicorn(x), True)",
        "refuse(Ann, sing(Ann, to=Bob)) => refuse(Ann, sing(Ann))",
        "regret(Ann, sing(Ann, to=Bob)) => regret(Ann, sing(Ann))",
        "toy__car(Herbie); toy(Rex) => toy(Herbie)",
        "sing('C++') => sing('C#')",
        "every(x, unicorn(x), calm(x)) => a(x, unicorn(x), calm(x))",
    ],
    "contradicts": ["never(sing(Ann)) => sing(Ann, to=Bob)"],
}
AMOUNTS = {
    "follows": [
        "most(x, clerk(x), smoke(x)); most(y, clerk(y), swim(y)) => a(x, smoke(x), swim(x))",
        "most(x, clerk(x), smoke(x, at=Home)) => most(y, clerk(y), smoke(y))",
        "most(x, clerk(x), smoke(x)) => half(y, clerk(y), smoke(y))",
        "few(x, clerk(x), smoke(x)) => few(y, clerk(y), smoke(y, at=Home))",
        "at_least(x, guest(x), dance(x), number=40) => more_than(x, guest(x), True, number=30)",
        "exactly(x, guest(x), dance(x), number=900) => several(x, guest(x), dance(x))",
        "at_most(x, guest(x), True, number=2) => fewer_than(x, guest(x), dance(x), number=90)",
        """every(x, team(x), at_least(y, fan(y), have(x, y), number=60)); team(Ajax)
           => at_least(y, fan(y), have(Ajax, y), number=50)""",
        "almost_every(x, dog(x), bark(x, at=Al)) => almost_every(x, dog(x), bark(x))",
        "almost_no(x, dog(x), bark(x)) => less_than_half(x, dog(x), bark(x, at=Al))",
        "two_thirds(x, dog(x), bark(x)); half(x, dog(x), bite(x)) => a(x, bark(x), bite(x))",
        "~most(x, dog(x), bark(x)); dog(Rex) => at_most_half(x, dog(x), bark(x))",
        """fewer_than(x, dog(x), bark(x) | a(y, cat(y), bite(x, y)), number=5)
           => fewer_than(x, dog(x), a(y, cat(y), bite(x, y)), number=5)""",
        "dog(A); dog(B); dog(C); dog(D); dog(E) => at_least(x, dog(x), True, number=5)",
        "usually(sing(Ann)) => sometimes(sing(Ann))",
        "a(x, day(x) & amount(x, 9), keep(Al, x)) => a(x, day(x) & more_than(x, 8.5), keep(Al, x))",
        "a(x, day(x) & at_most(x, 3), keep(Al, x)) => a(x, day(x) & at_most(x, 7), keep(Al, x))",
        """a(x, day(x) & amount(x, 3), pay(Al, within=x))
           => a(x, day(x) & amount(x, 7), pay(Al, within=x))""",
    ],
    "unknown": [
        "most(x, clerk(x), smoke(x)) => every(x, clerk(x), smoke(x))",
        "most(x, clerk(x), smoke(x)) => most(x, clerk(x) & old(x), smoke(x))",
        "most(x, clerk(x) & old(x), smoke(x)) => most(x, clerk(x), smoke(x))",
        "most(x, dog(x), bark(x)) => almost_every(x, dog(x), bark(x))",
        "~most(x, dog(x), bark(x)); dog(Rex) => less_than_half(x, dog(x), bark(x))",
        "many(x, clerk(x) & old(x), smoke(x)) => many(x, clerk(x), smoke(x))",
        "half(x, clerk(x), smoke(x)); half(y, clerk(y), swim(y)) => a(x, smoke(x), swim(x))",
        "at_least(x, guest(x), dance(x), number=30) => at_least(x, guest(x), dance(x), number=40)",
        """a(x, day(x) & amount(x, 7), pay(Al, within=x))
           => a(x, day(x) & amount(x, 3), pay(Al, within=x))""",
    ],
    "contradicts": [
        "exactly_half(x, dog(x), bark(x)) => most(x, dog(x), bark(x))",
        "most(x, clerk(x), smoke(x)) => most(x, clerk(x), ~smoke(x))",
        "at_most(x, guest(x), dance(x), number=30) => numeral(x, guest(x), dance(x), number=31)",
        "exactly(x, guest(x), dance(x), number=2) => numeral(x, guest(x), dance(x), number=6)",
        "a(x, day(x) & at_most(x, 3), keep(Al, x)) => a(x, day(x) & at_least(x, 7), keep(Al, x))",
    ],
}
MODALS = {
    "follows": [
        "must(every(x, clerk(x), sign(x))); clerk(Bob) => must(sign(Bob))",
        "must(sign(Bob)) => should(sign(Bob)) & may(sign(Bob))",
        "sign(Bob) => can(sign(Bob))",
        "shall If(open(Door), ring(Bell)); open(Door) => must(ring(Bell))",
        "shall open(Door); shall If(open(Door), ring(Bell)) => shall ring(Bell)",
        "must(sign(Bob)) => shall sign(Bob)",
    ],
    "unknown": [
        "must(sign(Bob)) => sign(Bob)",
        "sign(Bob) => may(sign(Bob))",
        "may(sign(Bob)) => must(sign(Bob))",
        "should(sign(Bob)) => must(sign(Bob))",
        "may(sign(Bob)) => may(~sign(Bob))",
    ],
    "contradicts": [
        "no(y, knife(y), may(carry(Ned, y))) => may(a(y, knife(y), carry(Ned, y)))",
        "shall no(x, guest(x), smoke(x)); guest(Al) => can(smoke(Al))",
        "~can(swim(Al)) => swim(Al)",
    ],
}
DISCOURSE = {
    "follows": [
        """every(x, guest(x), the(y, lab(y), enter(x, y))); guest(Al)
           => the(z, lab(z), enter(Al, z))""",
        "a(x, dog(x), own(Nora, x)); bark(it) => a(x, dog(x) & bark(x), own(Nora, x))",
        "a(x, dog(x), own(Nora, x)); sing(she) => sing(Nora)",
        "a(x, dog(x) & big(x), own(Al, x)); the(x, dog(x), bark(x)) => a(x, big(x), bark(x))",
        """several(x, dog(x), own(Al, x), plural=True); bark(they)
           => every(x, dog(x) & own(Al, x), bark(x))""",
        """every(x, guest(x), the(y, coat(y) & of(y, x), wear(x, y))); guest(Al)
           => the(y, coat(y) & of(y, Al), wear(Al, y))""",
        """If(a(x, dog(x), bark(x)), the(y, dog(y), bite(y))); dog(Rex) & bark(Rex) => bite(Rex)""",
        "the(x, file(x) & label(x, 'a.txt'), big(x)) => big('a.txt')",
        "the(x, tenor(x), sing(x), plural=True) => a(x, tenor(x), sing(x))",
        "every(x, guest(x) & ~(x == Al), pay(x)); guest(Bo) => pay(Bo)",
        "sing(Al); sing(Bo) => the(x, (x == Al) | (x == Bo), sing(x), collective=True)",
        """the(x, log(x), read(Al, x, at=Home), collective=True)
           => the(y, log(y), read(Al, y), collective=True)""",
        """~the(x, cover(x) & a(y, book(y), of(x, y)), read(Al, x))
           => ~the(x, cover(x) & a(y, book(y) & red(y), of(x, y)), read(Al, x))""",
        "know(he, Tom, at=Home) => know(he, Tom)",
        "Clark == Kent; Kent == Kal; sing(Clark) => sing(Kal)",
        "every(x, person(x), sleep(x)) => every(x, clerk(x), sleep(x)) & sleep(she)",
    ],
    "unknown": [
        "a(x, dog(x), bark(x)) => the(x, dog(x) & red(x), bark(x))",
        "the(x, lamp(x) & red(x), old(x)) => the(x, lamp(x) & big(x), old(x))",
        "If(sing(Al), the(x, song(x) & sing(Al, x), old(x))) => sing(Al)",
        """every(x, man(x), the(y, wife(y) & of(y, x), know(x, y)))
           => a(y, wife(y) & of(y, Ann), True)""",
        "sing(Clark) => Clark == Kent",
        "a(x, nurse(x), know(Karl, x)); sing(she) => sing(Karl)",
        "the(x, lab(x) & first(x) & old(x), open(x)) => the(x, lab(x) & first(x), open(x))",
        "the(x, lab(x) & biggest(x) & old(x), open(x)) => the(x, lab(x) & biggest(x), open(x))",
        "the(x, (x == Al) | (x == Bo), carry(x, Piano), collective=True) => carry(Al, Piano)",
        "every(x, person(x), sleep(x)); city(Oslo) => sleep(Oslo)",
        "every(x, person(x), sleep(x)); sing(Al, in_=Oslo) => sleep(Oslo)",
        "dog(Rex) & old(Rex) => person(Rex) & old(Rex)",
        "every(x, person(x), old(x)); old(Rex) => person(Rex)",
        "no(x, dog(x), person(x)); dog(Rex) => bark(Rex)",
        "~person(Hal) => sing(Hal)",
        "sing(Al); know(he, Al) => know(Al, Al)",
    ],
    "contradicts": [
        "the(x, dog(x), bark(x)) => the(x, dog(x), ~bark(x))",
        "every(x, ghost(x), ~exist(x)) => ghost(Jojo)",
        "no(x, king(x), True) => the(x, king(x), old(x))",
        "every(x, dog(x), bark(x)) => no(x, dog(x), bark(x))",
    ],
}
CLASHES = {
    "inconsistent": [
        "shall log(System); shall ~log(System)",
        "shall ~export(System); may(export(System, to=Cloud))",
        "must(sign(Bob)); ~sign(Bob)",
        "should(sign(Bob)); should(~sign(Bob))",
        "shall every(x, guest(x), sign(x)); shall no(x, guest(x) & old(x), sign(x))",
        "shall If(open(Door), ring(Bell)); shall If(open(Door), ~ring(Bell))",
        """shall no(x, user(x), export(x)); every(x, admin(x), user(x));
           every(x, admin(x), may(export(x)))""",
        """shall every(x, guest(x), sign(x)); shall every(x, guest(x), sign(x));
           shall no(x, guest(x), sign(x))""",
        "sing(Al); ~sing(Al) => dance(Al)",
        "the(x, king(x), x == Al); the(x, king(x), sing(x)); ~sing(Al)",
        "the(x, dog(x), old(x)); the(x, cat(x), ~old(x)); the(x, dog(x), the(y, cat(y), x == y))",
        """the(x, dog(x), old(x) & pet(x)); the(x, cat(x), ~old(x) & pet(x));
           at_most(x, pet(x), True, number=1)""",
    ],
    "consistent": [
        "may(sign(Bob)); may(~sign(Bob))",
        "shall red(it); shall sing(Al); shall pay(Al); shall log(Al, Bo); shall ~red(it)",
        "every(x, pet(x), ~thing(x)); pet(Rex)",
        "the(x, lake(x), (x == Erie) & (x == Huron), plural=True); old(Erie)",
        "shall every(x, guest(x), sign(x)); shall no(x, clerk(x), sign(x))",
        "shall every(x, smoke(x), pay(x)); shall no(x, True, smoke(x))",
        "shall every(x, fee(x) & late(x), big(x)); shall no(x, fee(x), late(x))",
        "shall If(open(Door), ring(Bell)); shall If(~open(Door), ~ring(Bell))",
        "If(open(Door), ring(Bell)); ~ring(Bell)",
        "shall If(open(Door), ring(Bell)); ~ring(Bell)",
    ],
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (text, verdict)
        for table in (WORDS, AMOUNTS, MODALS, DISCOURSE, CLASHES)
        for verdict, texts in table.items()
        for text in texts
    ],
)
def test_verdict(ask, text, expected):
    found = ask(text)
    assert found.verdict == expected
    assert "seconds" not in (found.why or "")


@pytest.mark.parametrize(
    ("name", "text", "otherwise"),
    [
        ("names", "every(x, ~(x == Al), pay(x)) => pay(Bo)", "unknown"),
        ("persons", "every(x, person(x), pay(x)) => pay(Bo)", "unknown"),
        ("definites", "the(x, dog(x), old(x)) => the(x, dog(x), ~old(x))", "unknown"),
        ("pronouns", "sing(Ann); dance(she) => dance(Ann)", "unknown"),
        ("nonempty", "the(x, dog(x), old(x), plural=True) => a(x, dog(x), old(x))", "unknown"),
        ("cases", "every(x, dog(x), old(x)); no(x, dog(x), old(x))", "consistent"),
        ("compliance", "shall sign(Bob); ~sign(Bob)", "consistent"),
    ],
)
def test_each_assumption_is_listed_and_can_be_turned_off(ask, name, text, otherwise):
    found = ask(text)
    assert found.verdict != otherwise
    assert [each.name for each in found.assumptions] == [name]
    assert ask(text, without=[name]).verdict == otherwise


def test_an_unknown_assumption_is_refused():
    with pytest.raises(InputError, match="no assumption is called 'name'"):
        Settings(without=["name"])


def lines(claims):
    return [each.line for each in claims]


def test_only_the_lines_that_it_takes_are_used(ask):
    found = ask("dog(Rex); cat(Tom); every(x, dog(x), bark(x)); old(Rex) => bark(Rex)")
    assert (lines(found.used), found.assumptions) == ([1, 3], ())


def test_the_smallest_clash_comes_first_and_others_follow(ask):
    found = ask(
        """dog(Rex); every(x, dog(x), old(x)); every(x, old(x), calm(x)); ~calm(Rex);
        sing(Al); dance(Al); ~sing(Al)"""
    )
    assert lines(found.used) == [5, 7]
    assert [lines(each.used) for each in found.other_clashes] == [[1, 2, 3, 4]]


def test_another_reading_that_changes_the_verdict_is_named(ask):
    each = "every(y, gate(y), a(x, guard(x), keep(x, y)))"
    one = "a(x, guard(x), every(y, gate(y), keep(x, y)))"
    found = ask(f"sing(Al) OR dance(Al); {one} OR {each} => {one}")
    ((claim, reading, verdict),) = found.depends_on
    assert (found.verdict, claim.line, reading.paraphrase, verdict) == (
        "follows",
        2,
        each,
        "unknown",
    )
    assert f"It would be unknown if line 2 means (30%):\n    {each}" in to_text(found)
    assert ask(f"{each} OR {one} => {one}").depends_on[0].verdict == "follows"
    assert ask(f"{each} OR {one}; gate(G) => a(x, guard(x), keep(x, G))").depends_on == ()


def test_no_verdict_rests_on_a_doubtful_formula(ask):
    for text in ("? sing(Al) => sing(Al)", "sing(Al) => ? sing(Al)"):
        found = ask(text)
        assert (found.verdict, len(found.left_out)) == ("unknown", 1)
        assert "doubtful" in found.to_record()["left_out"][0]["why"]
        assert ask(text, doubtful=True).verdict == "follows"
    assert "among the sentences that could be used" in to_text(ask("? sing(Al); ~sing(Al)"))
    assert ask("? sing(Al)").verdict == "unknown"


def test_a_formula_that_cannot_be_true_is_taken_for_a_misreading(ask):
    found = ask("numeral(x, True, x == Four, number=4); sing(Al) => sing(Al)")
    assert (found.verdict, [each.claim.line for each in found.left_out]) == ("follows", [1])
    assert ask("sing(Al) & ~sing(Al)").verdict == "inconsistent"


def test_out_of_time_is_unknown_and_says_so(ask):
    for text in ("sing(Al) => sing(Al)", "sing(Al); ~sing(Al)"):
        found = ask(text, seconds=1e-9)
        assert (found.verdict, found.counter_model) == ("unknown", ())
        assert "no answer in 1e-09 seconds" in found.why
    assert ask("sing(Al); old(Al); ~sing(Al)", seconds=1e-9).why.endswith("involve line 1, line 3")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "every(x, clerk(x), a(y, badge(y), wear(x, y))); clerk(Bob) => old(Bob)",
            {"Bob is a clerk.", "Thing 1 is a badge.", "Bob wears thing 1."},
        ),
        ("write(Kim, in_=Oslo) => write(Kim, Code)", {"Kim writes in Oslo."}),
        ("may(swim(Al)) => swim(Al)", {"In one permitted case, Al swims."}),
        ("most(x, dog(x), bark(x)) => every(x, dog(x), bark(x))", set()),
    ],
)
def test_a_counter_model_in_plain_words(ask, text, expected):
    assert set(ask(text, counter_model=True).counter_model) == expected


def test_a_clash_among_many_requirements(ask):
    rules = [
        f"shall every(x, kind{n % 40}(x), a(y, item{n}(y), {verb}(x, y, at=Site{n % 7})))"
        for n, verb in enumerate(["log", "sign", "keep", "read"] * 50)
    ]
    rules[150] = "shall no(x, kind2(x), a(y, item42(y), keep(x, y)))"
    assert lines(ask("; ".join(rules)).used) == [43, 151]
