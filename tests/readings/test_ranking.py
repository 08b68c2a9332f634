"""The graph and the first reading are one answer, and a whole list of readings adds up to 1."""

import random
from dataclasses import replace

import pytest

from outscope.analysis import Analysis
from outscope.core.choices import Choice
from outscope.core.decoder import decode
from outscope.core.pairs import Pairs
from outscope.formats import qsd
from outscope.models.neural.model import with_trees
from outscope.readings import ranking
from outscope.readings.formula import Quantifier, walk
from outscope.readings.paraphrase.bearers import bearers
from outscope.readings.unscoped import unscoped_form


@pytest.fixture(scope="module")
def sentences(root):
    found = [e for e in qsd.load(root / "corpus" / "validation" / "everyday.qsd") if e.items[1:]]
    return with_trees([each for each in found if len(each.items) <= 5][:40])


def at_random(sentence, chance):
    """Any probabilities at all, for its pairs and for a choice at each of its plurals."""
    pairs = Pairs.build(len(sentence.items), lambda a, b: [chance.random() ** 3 for _ in range(3)])
    choices = tuple(
        Choice("plural", item.start, item.start + 1, (chance.random(), chance.random()))
        for item in sentence.items
        if item.kind == "np" and item.text.endswith("s")
    )
    return Analysis(replace(sentence, scoping=decode(pairs).scoping, choices=choices), pairs)


@pytest.mark.parametrize("seed", range(3))
def test_the_first_reading_is_the_graphs_and_a_whole_list_adds_up(seed, sentences):
    chance = random.Random(seed)
    for sentence in sentences:
        analysis = at_random(sentence, chance)
        for k in (1, 200, None):
            found = analysis.readings(k)
            shares = [each.probability for each in found]
            assert found[0].scoping == analysis.scoping, sentence.text
            assert shares == sorted(shares, reverse=True)
            assert k == 1 or sum(shares) == pytest.approx(1), sentence.text
            assert len({each.paraphrase for each in found}) == len(found), sentence.text


def test_the_first_formula_has_the_graphs_order_or_names_it_as_unmet(sentences):
    chance, checked = random.Random(0), 0
    for sentence in sentences * 3:
        analysis = at_random(sentence, chance)
        (first,) = analysis.readings(1)
        form = unscoped_form(analysis.sentence)
        if first.choices != form.choices:
            continue
        items = {e.quantifier.variable: e for e in bearers(form).values() if e.quantifier}
        amounts = {e.quantifier.variable for e in form.binders if e.item is None}  # narrowest
        items = {variable: e for variable, e in items.items() if variable not in amounts}
        bound = [e for e in walk(first.formula) if isinstance(e, Quantifier)]
        bound = [e for e in bound if e.variable in items and e.determiner in ("a", "every", "no")]
        nested = {
            (items[outer.variable].item.id, items[inner.variable].item.id)
            for outer in bound
            for inner in bound
            if outer.determiner != inner.determiner and inner in walk(outer.body)
        }
        for wide, narrow in nested - {edge[::-1] for edge in nested}:
            checked += 1
            assert analysis.scoping.outscopes(narrow, wide) == ((narrow, wide) in first.unmet)
    assert checked > 20


def test_the_graph_overrules_what_is_only_usual(ranked):
    first = ranked("[1/ All owls] [2/ often] hoot. | 2>1")[0]
    assert (first.logic, first.unmet) == ("often(every(x, owl(x), hoot(x)))", ())


def test_an_order_that_the_words_rule_out_is_named(ranked):
    (only,) = ranked("[1/ Mara] [2/ must] [3/ not] swim. | 1>3>2")
    assert (only.logic, str(only.scoping)) == ("must(not(swim(Mara)))", "1>3>2")
    assert (only.to_record()["unmet"], only.doubtful) == ([[3, 2]], False)


def test_a_formula_that_cannot_follow_the_graph_is_doubtful(ranked):
    first = ranked("[1/ A critic] who read [2/ no novel] resigned. | 2>1")[0]
    assert (first.outscopes, first.unmet, first.doubtful) == (((2, 1),), ((2, 1),), True)


def test_a_list_that_is_cut_at_the_limit_adds_up(ranked, monkeypatch):
    monkeypatch.setattr(ranking, "MAX_READINGS", 4)
    found = ranked("[1/ Two examiners] marked [2/ six scripts]. | -", k=None)
    assert len(found) == 4
    assert sum(each.probability for each in found) == pytest.approx(1)
