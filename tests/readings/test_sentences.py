"""Whole sentences: their formulas, and what those mean to NLTK and Z3."""

import random
import re
import subprocess
import sys
from dataclasses import replace
from itertools import product

import pytest
from nltk.sem import Assignment, Expression, Model, Valuation

from outscope.analysis import Analysis
from outscope.core.decoder import decode
from outscope.core.errors import LimitError, OutscopeError
from outscope.core.items import items_from_spans
from outscope.core.pairs import Pairs
from outscope.core.sentence import Sentence
from outscope.core.tree import Arc
from outscope.formats import qsd
from outscope.readings import rank_all, rank_readings, unscoped_form
from outscope.readings.formula import free_variables
from outscope.readings.listing import Readings


def count(things):
    return sum(map(bool, things))


# Each condition takes the dogs, the cats, and the pairs that `chase` and `bite` hold of.
CONDITIONS = {
    "[1/ No dog] chases [2/ a cat]. | 1>2": lambda d, c, r, s: (
        not any(p in r for p in product(d, c))
    ),
    "[1/ Exactly two dogs] chase [2/ every cat]. | 1>2": lambda d, c, r, s: (
        count(all((x, y) in r for y in c) for x in d) == 2
    ),
    "[1/ Exactly two dogs] chase [2/ every cat]. | 2>1": lambda d, c, r, s: all(
        count((x, y) in r for x in d) == 2 for y in c
    ),
    "[1/ Every dog] chases [2/ at most one cat]. | 1>2": lambda d, c, r, s: all(
        count((x, y) in r for y in c) <= 1 for x in d
    ),
    "[1/ Not] [2/ every dog] chases [3/ a cat]. | 1>2>3": lambda d, c, r, s: (
        not all(any((x, y) in r for y in c) for x in d)
    ),
    "[1/ Every dog] does [2/ not] chase [3/ a cat]. | 3>1>2": lambda d, c, r, s: any(
        all((x, y) not in r for x in d) for y in c
    ),
    "[1/ Only dogs] chase [2/ a cat]. | 1>2": lambda d, c, r, s: all(
        x in d for x, y in r if y in c
    ),
    "If [1/ a dog] chases [2/ a cat], [3/ it] bites [4/ it]. | - | REF: 3=1, 4=2": (
        lambda d, c, r, s: all(p in s for p in product(d, c) if p in r)
    ),
    "[1/ Every dog] that chases [2/ a cat] bites [3/ it]. | 1>2,3 | REF: 3=2": (
        lambda d, c, r, s: all(p in s for p in product(d, c) if p in r)
    ),
    "[1/ No dog] that chases [2/ a cat] bites [3/ it]. | 1>2,3 | REF: 3=2": (
        lambda d, c, r, s: not any(p in s for p in product(d, c) if p in r)
    ),
    "[1/ Every dog] bites [2/ a cat] unless [3/ it] chases [4/ a cat]. | 1>2,3,4 | REF: 3=1": (
        lambda d, c, r, s: all(any((x, y) in r | s for y in c) for x in d)
    ),
}


@pytest.mark.parametrize("block", CONDITIONS)
def test_truth_conditions(block, ranked, labelled):
    top = ranked(block)[0]
    assert labelled(block).scoping.closure <= set(top.outscopes)
    formula = Expression.fromstring(top.fol)
    chance, domain, outcomes = random.Random(0), "abcd", set()
    for _ in range(120):
        dogs, cats = (set(chance.sample(domain, chance.randint(1, 3))) for _ in range(2))
        chase, bite = (
            {pair for pair in product(domain, repeat=2) if chance.random() < density}
            for density in (chance.random(), chance.random())
        )
        names = {"dog": dogs, "cat": cats, "chase": chase, "bite": bite}
        model = Model(set(domain), Valuation([]))
        model.valuation.update(
            {name: {e if isinstance(e, tuple) else (e,) for e in v} for name, v in names.items()}
        )
        expected = CONDITIONS[block](dogs, cats, chase, bite)
        assert model.satisfy(formula, Assignment(set(domain))) == expected, names
        outcomes.add(expected)
    assert outcomes == {True, False}


def test_one_guard_for_all_entails_a_guard_for_each(ranked):
    each, one = ranked("[1/ A guard] watches [2/ every gate]. | 2>1")
    assert (each.outscopes, one.outscopes) == (((2, 1),), ((1, 2),))
    assert each.probability > one.probability
    assert each.probability + one.probability == pytest.approx(1)
    assert (one.entails(each, seconds=30), each.entails(one, seconds=30)) == (True, False)


def test_a_modal_and_a_universal_offer_no_choice(labelled):
    sentence = labelled("[1/ Every guest] [2/ must] leave. | 1>2")
    (only,) = rank_readings(sentence, Pairs([[0, 0.5], [0.3, 0]]))
    assert only.logic == "every(x, guest(x), must(leave(x)))"


def test_woods_notation(labelled):
    form = unscoped_form(labelled("[1/ Every line] ends with [2/ a digit]. | 1>2"))
    assert str(form) == "<Every x Line> <A y Digit> End-with(x, y)"


def test_what_is_not_analysed_stays_visible_and_is_doubted(labelled):
    sentence = labelled("Restart [1/ every node] willy nilly | -")
    words = [(0, 7, "VB", "ROOT", 0), (8, 13, "DT", "det", 2), (14, 18, "NN", "dobj", 0)]
    words += [(19, 24, "RB", "advmod", 4), (25, 30, "RB", "dep", 0)]
    sentence = replace(sentence, tree=tuple(Arc(*each) for each in words))
    (top,) = rank_readings(sentence, Pairs.certain(sentence.scoping))
    assert top.logic == 'command: every(x, node(x), restart(you, x) & ?"willy nilly")'
    assert top.opaque == ("willy nilly",)
    assert top.doubtful


def test_probabilities_are_the_models(labelled):
    sentence = labelled("[1/ A guard] stands at [2/ every gate]. | 2>1")
    found = rank_readings(sentence, Pairs([[0, 0.3], [0.6, 0]]))
    assert [each.probability for each in found] == pytest.approx([0.7, 0.3])
    assert rank_readings(sentence, Pairs([[0, 0.3], [0.6, 0]]), k=1) == found[:1]


def test_all_readings_include_those_that_the_model_rules_out(labelled):
    sentence = labelled("[1/ The king] of [2/ France] is [3/ not] bald. | 1,2>3")
    pairs = Pairs.certain(sentence.scoping)
    assert len(rank_readings(sentence, pairs, k=9)) == 1
    assert [each.logic for each in rank_readings(sentence, pairs, k=None)] == [
        "the(x, king(x) & of(x, France), not(bald(x)))",
        "not(the(x, king(x) & of(x, France), bald(x)))",
    ]


def test_most_says_why_it_has_no_first_order_form(ranked):
    record = ranked("[1/ Most dogs] bark. | -")[0].to_record()
    assert record["fol"] is record["tptp"] is record["smtlib"] is None
    assert "most" in record["no_fol"]
    assert {"probability", "outscopes", "logic", "paraphrase", "force"} <= record.keys()


def test_all_readings_include_the_distributive_and_the_cumulative(ranked):
    found = ranked("[1/ Two examiners] marked [2/ six scripts]. | - | COLL: 1, 2", k=None)
    assert sum(each.probability for each in found) == pytest.approx(1)
    assert {
        "some_2_group(x, examiner(x), some_6_group(y, script(y), mark(x, y)))",
        "some_2(x, examiner(x), some_6(y, script(y), mark(x, y)))",
        "some_6(y, script(y), some_2(x, examiner(x), mark(x, y)))",
        "some_2_group(x, examiner(x), some_6_group(y, script(y), "
        "every(m, member(m, x), some(n, member(n, y), mark(m, n))) & "
        "every(n, member(n, y), some(m, member(m, x), mark(m, n)))))",
    } <= {each.logic for each in found}


def test_required_orders_and_islands(ranked):
    block = "[1/ A critic] who read [2/ every novel] resigned. | 1>2"
    assert [each.outscopes for each in ranked(block, require=[(2, 1)])] == [((2, 1),)]
    with pytest.raises(OutscopeError, match=r"2>1|own clause"):
        ranked(block, require=[(2, 1)], hard_islands=True)
    with pytest.raises(OutscopeError, match=r"2>1|variable"):
        ranked("[1/ Every boy] lost [2/ his hat]. | 1>2 | REF: 2=1", require=[(2, 1)])


def test_a_batch_gives_what_single_calls_give(labelled):
    sentences = [labelled(block) for block in list(CONDITIONS)[:6]]
    analyses = [Analysis(each, Pairs.certain(each.scoping)) for each in sentences]
    analyses.insert(2, Analysis(Sentence("x"), Pairs([[0]]), abstained="no opinion"))
    for analysis, found in rank_all(analyses):
        if analysis.abstained:
            assert str(found) == "no opinion"
        else:
            assert found == analysis.readings()


def test_any_items_marks_and_references_give_closed_formulas(root):
    chance = random.Random(0)
    texts = [each.text for each in qsd.load(root / "corpus" / "validation" / "everyday.qsd")][:40]
    analyses = []
    for text in ["", "...", "( ) ;", "not not", "((a) b", "of " * 150, "go and " * 90, *texts]:
        words = [match.span() for match in re.finditer(r"\w+(?: \w+)?|\S", text)]
        spans = [span for span in words if chance.random() < 0.4][:8]
        marks = [chance.sample(["UNIV", "DIST", "COLL"], chance.randint(0, 1)) for _ in spans]
        ids = range(1, len(spans) + 1)
        refs = tuple((a, b) for a in ids if (b := chance.choice(ids)) != a)
        pairs = Pairs.build(len(spans), lambda a, b: [chance.random() for _ in range(3)])
        items = items_from_spans(text, spans, marks)
        analyses.append(Analysis(Sentence(text, items, decode(pairs).scoping, refs), pairs))
    for _, found in rank_all(analyses):
        assert not any(free_variables(each.formula) for each in found)
        assert len({each.formula for each in found}) == len(found) > 0
        probabilities = [each.probability for each in found]
        assert probabilities == sorted(probabilities, reverse=True)
        assert sum(probabilities) <= 1 + 1e-9


def test_an_overlong_sentence_is_refused():
    with pytest.raises(LimitError):
        rank_readings(Sentence("go " * 201), Pairs.build(0, max))


def test_the_package_is_light_to_import():
    code = "import sys, outscope.readings; print({'spacy', 'numpy', 'z3'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_readings_import_no_other_toolkit():
    heavy = "{'spacy', 'torch', 'nltk', 'scipy', 'sklearn', 'lemminflect', 'z3'}"
    code = (
        "import sys, outscope; "
        "(top, *_) = outscope.load()('Every guard watched two gates.').readings(); "
        f"print(bool(top.to_record()), {heavy} & set(sys.modules))"
    )
    found = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert found.strip() == "True set()"


def test_nltk_reads_the_largest_count(ranked):
    top = ranked("[1/ Exactly 20 dogs] bark. | -")[0]
    assert not Expression.fromstring(top.fol).free()


def test_an_adverb_stays_below_a_universal_subject(ranked):
    first = ranked("[1/ All owls] [2/ often] hoot. | -")[0]
    assert first.logic == "every(x, owl(x), often(hoot(x)))"


def test_a_comparison_that_fits_no_rule_is_doubtful(ranked):
    first = ranked("[1/ Ann] paid for [2/ twice as many stamps]. | -")[0]
    assert (first.opaque, first.doubtful) == (("twice as many stamps",), True)


def test_a_reading_is_never_shown_as_impossible(ranked):
    rare = replace(ranked("[1/ Every dog] barks. | -")[0], probability=0.001)
    assert "(<1%)" in Readings([rare])._repr_markdown_()


def test_a_neither_that_opens_no_list_is_not_dropped(labelled):
    sentence = labelled("[1/ Kim] neither sings. | -")
    tree = (
        Arc(0, 3, "NNP", "nsubj", 2),
        Arc(4, 11, "CC", "preconj", 2),
        Arc(12, 17, "VBZ", "ROOT", 2),
        Arc(17, 18, ".", "punct", 2),
    )
    assert unscoped_form(replace(sentence, tree=tree)).opaque == ("neither",)
