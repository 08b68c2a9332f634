"""Whole problems are given to E and to cvc5, as they are."""

import re
import shutil
import subprocess

import pytest

from outscope.core.errors import OutscopeError
from outscope.proving import to_smtlib, to_tptp

PROBLEMS = [
    ("every(x, guest(x), pay(x, in_='€')); guest('Zoë') => pay('Zoë')", True),
    ("sing('C++') => sing('C#')", False),
    ("own(Al, 5) => own(Al, '-5')", False),
    ("sing('a\\'\\n). (assert false) |') => ~sing(Al)", False),
    ("every(x, ~(x == Al), pay(x)) => pay(Bo)", True),
    ("most(x, dog(x), bark(x)); most(x, dog(x), bite(x)) => a(x, bark(x), bite(x))", True),
    ("at_least(x, dog(x), old(x), number=40) => at_least(x, dog(x), True, number=30)", True),
    ("sing(Al) => True", True),
    (
        """every(x, guest(x), the(y, coat(y) & of(y, x), must(wear(x, y)))); guest(Al);
        ? sing(Al) => the(y, coat(y) & of(y, Al), may(wear(Al, y)))""",
        True,
    ),
    ("shall ~export(System); may(export(System, to=Cloud))", True),
    ("shall every(x, guest(x), sign(x)); shall no(x, guest(x), sign(x))", True),
    ("shall If(open(Door), ring(Bell)); shall If(open(Door), ~ring(Bell))", True),
    ("shall every(x, fee(x) & late(x), big(x)); shall no(x, fee(x), late(x))", False),
    ("may(sign(Bob)); may(~sign(Bob))", False),
]


def run(command, text):
    if not shutil.which(command[0]):
        pytest.skip(f"needs {command[0]}")
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=120)
    assert not done.stderr
    return done.stdout


@pytest.mark.parametrize(("text", "proved"), PROBLEMS)
def test_e(problem, text, proved):
    premises, conclusion = problem(text)
    said = run(["eprover", "--auto", "--silent", "--cpu-limit=20"], to_tptp(premises, conclusion))
    status = re.search(r"SZS status (\w+)", said)[1]
    both = ("CounterSatisfiable", "Theorem") if conclusion else ("Satisfiable", "Unsatisfiable")
    assert status == both[proved]


@pytest.mark.parametrize(("text", "proved"), PROBLEMS)
def test_cvc5(problem, text, proved):
    command = ["cvc5", "--lang=smt2", "--strict-parsing", "--finite-model-find"]
    assert run(command, to_smtlib(*problem(text))).strip() == ("unsat" if proved else "sat")


def test_what_is_left_out_is_named(problem):
    assert "% Left out, as its formula is doubtful. line 1" in to_tptp(
        *problem("? sing(Al); old(Al)")
    )
    with pytest.raises(OutscopeError, match="the conclusion cannot be used"):
        to_smtlib(*problem("sing(Al) => ? sing(Al)"))
