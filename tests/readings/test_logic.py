"""Formulas are read back by NLTK and Z3, and their truth conditions checked on small models."""

import io
import itertools
import random
import re
import shutil
import subprocess
from functools import partial

import pytest
import z3
from hypothesis import given
from hypothesis import strategies as st
from nltk.sem import Assignment, Expression, Model, Valuation

from outscope.core.pairs import Pairs
from outscope.formats import qsd
from outscope.readings import logic, rank_readings
from outscope.readings.formula import (
    TRUE,
    Adverb,
    And,
    Atom,
    Const,
    Equals,
    If,
    Iff,
    Modal,
    Not,
    Or,
    Predicate,
    Quantifier,
    Role,
    Var,
)


def atom(name, variables=""):
    return Atom(name, tuple(map(Var, variables)))


def dogs(determiner, number=None, body=None, **options):
    body = body or atom("bark", "x")
    return Quantifier(determiner, "x", atom("dog", "x"), body, number, **options)


def gates(determiner, body):
    return Quantifier(determiner, "y", atom("gate", "y"), body)


def named(name, body):
    return Quantifier("name", "x", Equals(Var("x"), Const(name)), body)


ONE_DOG = dogs("a", body=gates("every", atom("guard", "xy")))
A_DOG_EACH = gates("every", dogs("a", body=atom("guard", "xy")))


def holds(formula, domain, **extensions):
    """Truth by NLTK's model checker. A string is a constant; each letter is an individual."""
    values = [
        (name, value if isinstance(value, str) else {tuple(each) for each in value})
        for name, value in extensions.items()
    ]
    model = Model(set(domain), Valuation(values))
    answer = model.evaluate(logic.to_nltk(formula), Assignment(set(domain)))
    assert answer in (True, False)
    return answer


def holds_in_z3(formula, domain, **extensions):
    individuals = " ".join(f"(one_{each})" for each in domain)
    script = logic.to_smtlib(formula).replace(
        "(declare-sort Entity 0)", f"(declare-datatypes ((Entity 0)) (({individuals})))"
    )
    for name, members in extensions.items():
        for each in domain if f" p_{name} " in script else "":
            script += f"(assert (= (p_{name} one_{each}) {str(each in members).lower()}))"
    solver = z3.Solver()
    solver.from_string(script)
    return {"sat": True, "unsat": False}[str(solver.check())]


COUNTING = [
    (dogs("every"), lambda n, of: n == of),
    (Not(dogs("every")), lambda n, of: n < of),
    (dogs("a"), lambda n, of: n > 0),
    (dogs("bare", plural=True), lambda n, of: n > 0),
    (dogs("the", plural=True), lambda n, of: n == of),
    (dogs("no"), lambda n, of: n == 0),
    (dogs("several"), lambda n, of: n >= 2),
    (dogs("numeral", 2), lambda n, of: n >= 2),
    (dogs("numeral", 0), lambda n, of: n == 0),
    (dogs("exactly", 1), lambda n, of: n == 1),
    (dogs("exactly", 2), lambda n, of: n == 2),
    (dogs("at_least", 0), lambda n, of: True),
    (dogs("at_least", 3), lambda n, of: n >= 3),
    (dogs("at_most", 2), lambda n, of: n <= 2),
    (dogs("more_than", 1), lambda n, of: n > 1),
    (dogs("fewer_than", 2), lambda n, of: n < 2),
    (dogs("fewer_than", 0), lambda n, of: False),
    (dogs("between", 1, upper=2), lambda n, of: 1 <= n <= 2),
    (dogs("all_but", 1), lambda n, of: of - n == 1),
]


@pytest.mark.parametrize("check", [holds, holds_in_z3])
@pytest.mark.parametrize(("formula", "expected"), COUNTING)
def test_truth_conditions(check, formula, expected):
    for of, n in itertools.combinations_with_replacement(range(3, -1, -1), 2):
        model = {"dog": list("abc"[:of]), "bark": [*"abc"[:n], "d"]}
        assert check(formula, "abcd", **model) == expected(n, of), (n, of)


def test_nested_counting():
    formula = gates("every", dogs("exactly", 2, atom("guard", "xy")))
    rng = random.Random(1)
    for _ in range(20):
        guard = [d + g for d in "abc" for g in "gh" if rng.random() < 0.67]
        expected = all(sum(pair[1] == g for pair in guard) == 2 for g in "gh")
        assert holds(formula, "abcgh", dog=list("abc"), gate=list("gh"), guard=guard) == expected


def test_an_indefinite_that_a_consequent_points_back_to():
    formula = dogs("every", body=If(atom("bark", "x"), atom("bite", "x")))
    assert holds(formula, "ab", dog=["a", "b"], bark=["a"], bite=["a"])
    assert not holds(formula, "ab", dog=["a", "b"], bark=["a", "b"], bite=["a"])


def test_collectives_are_groups_with_members():
    model = {"dog": list("abc"), "member": ["ag", "bg", "ah", "bh", "ch"]}
    two = dogs("numeral", 2, plural=True, collective=True)
    the = dogs("the", plural=True, collective=True)
    assert [holds(two, "abcgh", bark=[each], **model) for each in "gha"] == [True, False, False]
    assert [holds(the, "abcgh", bark=[each], **model) for each in "gha"] == [False, True, False]


def test_modals_range_over_worlds():
    model = {"actual": "u", "accessible": ["uv", "uw"], "dog": ["a", "b"]}
    model["bark_w"] = ["av", "bw"]
    assert holds(Modal("must", dogs("a")), "abuvw", **model)
    assert not holds(dogs("a", body=Modal("must", atom("bark", "x"))), "abuvw", **model)
    assert holds(dogs("every", body=Modal("may", atom("bark", "x"))), "abuvw", **model)


def test_a_formula_as_an_argument_gets_a_world():
    formula = Atom("want", (Const("Mara"), dogs("a")))
    assert logic.to_nltk(formula) == (
        "exists p1.(want(Mara,p1) & all w1.(holds(p1,w1) -> exists x.(dog_w(x,w1) & bark_w(x,w1))))"
    )


def test_each_syntax():
    assert logic.to_text(A_DOG_EACH) == "every(y, gate(y), a(x, dog(x), guard(x, y)))"
    assert logic.to_nltk(A_DOG_EACH) == "all y.(gate(y) -> exists x.(dog(x) & guard(x,y)))"
    assert logic.to_tptp(A_DOG_EACH, "question") == (
        "fof(question, conjecture, ! [Y] : (gate(Y) => ? [X] : (dog(X) & guard(X,Y))))."
    )
    assert logic.to_latex(Not(dogs("at_most", 2))) == (
        r"\lnot(\textbf{at\_most\_2}(x,\, \textrm{dog}(x),\, \textrm{bark}(x)))"
    )
    mixed = And((atom("rain"), Or((atom("snow"), atom("so it goes")))))
    assert logic.to_text(mixed, "command") == 'command: rain & (snow | "so it goes")'
    assert logic.to_text(named("Mara", Atom("up to", (Var("x"),), True))) == '?"up to"(Mara)'
    assert logic.to_text(named("x", atom("type", "x"))) == 'type("x")'


@pytest.mark.parametrize(
    ("formula", "why"),
    [
        (dogs("most"), "'most' has no first-order form: it compares the sizes of two sets"),
        (dogs("many"), "depends on the context"),
        (Adverb("usually", atom("rain")), "'usually' has no first-order form"),
        (dogs("exactly", 10**9), "the limit is 20"),
        (atom("bark", "x"), "no quantifier binds the variable x"),
    ],
)
def test_what_has_no_first_order_form_says_why(formula, why):
    for write in (logic.to_nltk, logic.to_tptp, logic.to_smtlib):
        with pytest.raises(logic.NotFirstOrderError, match=why):
            write(formula)


def test_the_largest_number_is_still_read_by_nltk():
    assert not Expression.fromstring(logic.to_nltk(dogs("exactly", 20))).free()


SHALL = Modal("shall", atom("bark", "x"))


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (Modal("shall", dogs("a")), ("requirement", dogs("a"))),
        (dogs("the", body=SHALL), ("requirement", dogs("the"))),
        (dogs("no", body=SHALL), ("requirement", dogs("no"))),
        (If(TRUE, dogs("every", body=SHALL)), ("requirement", If(TRUE, dogs("every")))),
        (dogs("a", body=SHALL), None),
        (Not(dogs("the", body=SHALL)), None),
        (And((dogs("the", body=SHALL), dogs("a"))), None),
        (Modal("may", dogs("a")), None),
    ],
)
def test_an_outermost_shall_is_the_force(formula, expected):
    assert logic.split_force(formula) == (expected or ("statement", formula))


AWKWARD = [
    "all",
    "x",
    "e1",
    "P",
    "some",
    "select",
    "true",
    "3.5",
    "a b",
    "a_b",
    "a-b",
    "",
    "é",
    "中",
]
AWKWARD += ["it's", '"', "\\", ")", "(assert false)", "$x%", "a\nb", "member", "actual", "iota"]


@given(
    st.lists(st.sampled_from(AWKWARD) | st.text(max_size=6), min_size=1, max_size=6, unique=True)
)
def test_any_words_stay_distinct_symbols(words):
    facts = [Atom(word, (Const(word), Var("any name"))) for word in words]
    facts += [Atom(word, (Var("any name"),)) for word in words]
    formula = Quantifier("a", "any name", TRUE, And(tuple(facts)))

    expression = Expression.fromstring(logic.to_nltk(formula))
    assert not expression.free()
    assert len(expression.constants() | expression.predicates()) == 3 * len(words)
    (parsed,) = z3.parse_smt2_string(logic.to_smtlib(formula))
    assert len({each.decl().name() for each in parsed.body().children()}) == 2 * len(words)
    word = r"(?:[a-z]\w*|'\w+')"
    fact = rf"{word}\((?:{word},)?X1\)"
    tptp = rf"fof\(statement, axiom, \? \[X1\] : \({fact}(?: & {fact})+\)\)\."
    assert re.fullmatch(tptp, logic.to_tptp(formula), re.ASCII)
    assert logic.to_text(formula).isprintable()
    escaped = re.sub(r"\\text[a-z]+\{\}|\\[#$%&_{}]", "", logic.to_latex(formula))
    assert not re.search(r"[#$%&_^~\\{}]", re.sub(r"\\(text..\{[^{}]*\}|,|top|land)", "", escaped))


@pytest.mark.parametrize("words", [("5", "-5"), ("C++", "C#"), ("a b", "a_b"), ("é", "e")])
def test_words_stay_apart_in_separate_formulas(words):
    for write in (logic.to_nltk, logic.to_tptp, logic.to_smtlib):
        assert len({write(Atom("see", (Const(word),))) for word in words}) == 2
        assert len({write(Atom(word, (Const("Al"),))) for word in words}) == 2


READS = Predicate("read", "verb", (Role("subject", Var("x")), Role("object", Var("y"))))


def test_first_order_latex():
    formula = dogs("every", body=gates("a", READS))
    start = r"\forall x\, (\textrm{dog}(x) \rightarrow \exists y\, (\textrm{gate}(y) \land "
    assert logic.to_latex_fol(formula) == start + r"\textrm{read}(x,\, y)))"
    assert logic.to_latex_fol(formula, events=True) == start + (
        r"\exists e_{1}\, (\textrm{read}(e_{1}) \land \textrm{subject}(e_{1},\, x)"
        r" \land \textrm{object}(e_{1},\, y))))"
    )


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_latex_compiles(tmp_path):
    odd = Atom("50% of a_b", (Const("C# & $x^2$ {~} \\"),))
    formulas = [dogs("exactly", 2, gates("no", READS)), Modal("may", Iff(odd, Not(dogs("a"))))]
    writers = [logic.to_latex, logic.to_latex_fol, partial(logic.to_latex_fol, events=True)]
    body = "\n\n".join(f"${write(each)}$" for each in formulas for write in writers)
    source = rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "formulas.tex").write_text(source)
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "formulas.tex"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "formulas.pdf").stat().st_size


def test_entailment_between_readings():
    assert logic.entailments([ONE_DOG, A_DOG_EACH, dogs("most")], seconds=60) == {
        (0, 1): True,
        (1, 0): False,
        **dict.fromkeys([(0, 2), (2, 0), (1, 2), (2, 1)]),
    }


@pytest.mark.parametrize(
    ("premise", "conclusion", "expected"),
    [
        (dogs("exactly", 3), dogs("at_least", 2), True),
        (dogs("at_least", 3), dogs("at_most", 3), False),
        (dogs("no"), dogs("every", body=Not(atom("bark", "x"))), True),
        (Not(Modal("can", dogs("a"))), Modal("must", dogs("no")), True),
        (Modal("can", dogs("a")), dogs("a"), False),
    ],
)
def test_entails(premise, conclusion, expected):
    assert logic.entails(premise, conclusion, seconds=60) is expected


def test_out_of_time_is_no_answer():
    assert logic.entails(ONE_DOG, A_DOG_EACH, seconds=0) is None


def test_nltk_and_z3_read_the_same_nesting():
    rng = random.Random(7)

    def build(depth):
        if not depth:
            return atom(rng.choice(["dog", "bark"]), "x")
        left, right = build(depth - 1), build(rng.randrange(depth))
        determiner = rng.choice(["a", "every", "no"])
        return rng.choice(
            [
                Not(left),
                And((left, right)),
                Or((left, right)),
                If(left, right),
                Quantifier(determiner, "x", TRUE, left),
                Quantifier(determiner, "x", right, left),
            ]
        )

    model = {"dog": ["a", "b"], "bark": ["b", "c"]}
    for _ in range(60):
        formula = dogs("exactly", 1, build(4))
        assert holds(formula, "abcd", **model) == holds_in_z3(formula, "abcd", **model)


@pytest.mark.parametrize(
    ("labelled", "true_if_these_bark", "false_if_these_bark"),
    [
        ("[1/ No dog] barks.\nQSD: -", "d", "a"),
        ("[1/ Exactly two dogs] bark.\nQSD: -", "abd", "abc"),
        ("[1/ At most two dogs] bark.\nQSD: -", "d", "abc"),
        ("[1/ Not] [2/ every dog] barks.\nQSD: 1>2", "ab", "abc"),
        ("If [1/ a dog] barks, [2/ it] bites.\nQSD: -\nUNIV: 1\nREF: 2=1", "ad", "ab"),
    ],
)
def test_truth_conditions_of_sentences(
    labelled, true_if_these_bark, false_if_these_bark, with_tree
):
    (sentence,) = map(with_tree, qsd.load(io.StringIO(labelled)))
    formula = rank_readings(sentence, Pairs.certain(sentence.scoping))[0].formula
    model = {"dog": list("abc"), "bite": ["a"]}
    assert holds(formula, "abcd", bark=list(true_if_these_bark), **model)
    assert not holds(formula, "abcd", bark=list(false_if_these_bark), **model)
