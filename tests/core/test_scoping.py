import pytest
from hypothesis import given
from hypothesis import strategies as st

from outscope import Scoping
from outscope.core.errors import InputError, ScopeError
from outscope.core.items import items_from_spans


@st.composite
def scopings(draw):
    size = draw(st.integers(0, 8))
    order = draw(st.permutations(range(1, size + 1)))
    edges = [(a, b) for i, a in enumerate(order) for b in order[i + 1 :] if draw(st.booleans())]
    return Scoping(size, edges)


@pytest.mark.parametrize(
    ("notation", "closure"),
    [
        ("-", set()),
        ("2>1>3", {(2, 1), (1, 3), (2, 3)}),
        ("1>3,4; 2 > 4;", {(1, 3), (1, 4), (2, 4)}),
        ("1>2,3>4", {(1, 2), (1, 3), (1, 4), (2, 4), (3, 4)}),
        ("{2>1, 2>3}", {(2, 1), (2, 3)}),
        ("{2>1,4>3}", {(2, 1), (4, 3)}),
        ("(5>2>1; 5>4>3)", {(5, 2), (5, 1), (2, 1), (5, 4), (5, 3), (4, 3)}),
    ],
)
def test_notation(notation, closure):
    assert Scoping.parse(notation, 5).closure == closure


@pytest.mark.parametrize(
    ("notation", "message"),
    [
        ("1>2>3; 3>1", "cycle"),
        ("2>2", "cycle: 2>2"),
        ("1>9", "no item 9"),
        ("0>1", "no item 0"),
        ("1>", "cannot read"),
        ("1<2", "cannot read"),
        ("1>2, 3>4", "separate pairs or one chain"),
    ],
)
def test_bad_notation(notation, message):
    with pytest.raises(ScopeError, match=message):
        Scoping.parse(notation, 5)


def test_relations():
    scoping = Scoping(3, [(2, 1)])
    assert [scoping.relation(*p) for p in [(2, 1), (1, 2), (1, 3)]] == ["wide", "narrow", "none"]
    with pytest.raises(AttributeError):
        scoping.size = 4


@given(scopings())
def test_reduction_is_the_least_with_the_same_closure(scoping):
    assert Scoping(scoping.size, scoping.reduction) == scoping
    for edge in scoping.reduction:
        assert Scoping(scoping.size, scoping.reduction - {edge}) != scoping


@given(scopings())
def test_text_reads_back(scoping):
    assert Scoping.parse(str(scoping), scoping.size) == scoping


@pytest.mark.parametrize(
    ("text", "span", "kind"),
    [
        ("It doesn’t", (7, 10), "negation"),
        ("It can't", (3, 5), "modal"),
        ("IT CAN'T", (3, 5), "modal"),
        ("Offices in CA", (11, 13), "np"),
        ("Due in May", (7, 10), "np"),
        ("May we go?", (0, 3), "modal"),
        ("Usually so", (0, 7), "adverb"),
        ("Open a can", (5, 10), "np"),
    ],
)
def test_kind_follows_from_the_words(text, span, kind):
    assert items_from_spans(text, [span])[0].kind == kind


@pytest.mark.parametrize("spans", [[(0, 9)], [(2, 2)], [(1, 2)], [(0, 3), (2, 4)], [(-1, 1)]])
def test_bad_spans(spans):
    with pytest.raises(InputError):
        items_from_spans("a dog", spans)
