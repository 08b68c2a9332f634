import pytest

from outscope.models.embedding import embed
from outscope.models.features import GROUPS, views
from outscope.models.features.paper import word_tags
from outscope.models.features.structure import c_commands
from outscope.syntax.graph import dependency_graph
from outscope.syntax.parser import parse

FIRST = (
    "Print [1/ every line] of [2/ the file] that starts with [3/ two digits] "
    "followed by [4/ punctuation]."
)
SECOND = (
    "Delete [1/ the first character] of [2/ every word] and [3/ the first word] "
    "of [4/ every line] in [5/ the file]."
)


@pytest.mark.parametrize(
    ("line", "edges"),
    [
        (FIRST, {(1, 0), (2, 1), (3, 1), (4, 1)}),  # the paper's figure 4a
        (SECOND, {(1, 0), (3, 0), (2, 1), (4, 3), (5, 2), (5, 4)}),  # and 4b
        ("[1/ The server] sends [2/ each client] [3/ a token].", {(1, 0), (2, 0), (3, 0)}),
        ("[1/ We] reset [2/ each user]'s [3/ password].", {(1, 0), (2, 3), (3, 0)}),
        (
            "Print [1/ the size] and [2/ the owner] of [3/ each file].",
            {(1, 0), (2, 0), (3, 1), (3, 2)},
        ),
        (
            "Show [1/ the title] of [2/ each song] and [3/ the year] of [4/ each album] "
            "in [5/ the library].",
            {(1, 0), (3, 0), (2, 1), (4, 3), (5, 1), (5, 3)},  # the parser hangs 5 from 3
        ),
        (
            "[1/ We] store [2/ each user]'s [3/ name] and [4/ address].",
            {(1, 0), (3, 0), (4, 0), (2, 3), (2, 4)},
        ),
        (
            "Delete [1/ the cache] and [2/ every file] that has [3/ a lock].",
            {(1, 0), (2, 0), (3, 2)},
        ),
        ("[1/ Guests] do [2/ not] own [3/ a key].", {(1, 0), (2, 0), (3, 0)}),
    ],
)
def test_dependency_graph(read, line, edges):
    sentence = read(line)
    assert set(dependency_graph(sentence, parse(sentence))) == edges


def features(sentence, group, a, b):
    (view,) = views([sentence])
    return set(GROUPS[group](view, sentence.items[a - 1], sentence.items[b - 1]))


def test_graph_features_of_the_papers_second_sentence(read):
    sentence = read(SECOND)
    assert features(sentence, "graph", 2, 4) == {"siblings"}
    assert features(sentence, "graph", 1, 5) == {
        "a immediately dominates 0",
        "b dominates the other",
    }
    assert features(sentence, "graph", 1, 3) == {
        "a immediately dominates 0",
        "b immediately dominates 0",
        "share a child",
    }


def test_a_number_gives_its_tag_but_not_its_word(read):
    sentence = read(FIRST)
    assert features(sentence, "determiner", 1, 3) == {"a.D", "a.D=every", "b.CD"}
    assert features(sentence, "head", 1, 3) == {"a.H=line", "b.H=digits", "b.S"}


def test_predeterminers_and_possessives(read):
    sentence = read("[1/ Most users] saved [2/ all their files].")
    (view,) = views([sentence])
    assert ("D", "most") in word_tags(view, sentence.items[0])
    assert features(sentence, "determiner", 1, 2) >= {"b.POS=their"}


def test_the_corpus_tags_and_graph_win_over_the_parser(read):
    line = "Print [1/ every/PD line/H/S] of [2/ the/H file]."
    sentence = read("# tags = yes", line, "QSD: 2>1", "DG: 1>2; 2>0")
    assert features(sentence, "determiner", 1, 2) == {"a.PD", "a.PD=every"}
    assert features(sentence, "head", 1, 2) == {"a.H=line", "a.S", "b.H=the"}
    assert "a immediately dominates the other" in features(sentence, "graph", 1, 2)


def test_c_command(read):
    sentence = read("[1/ The owner] of [2/ every shop] sold [3/ a lamp].")
    (view,) = views([sentence])
    found = {
        (a.id, b.id)
        for a in sentence.items
        for b in sentence.items
        if a != b and c_commands(view, a, b)
    }
    assert found == {(1, 2), (1, 3)}


def test_embeddings_are_those_of_the_published_encoder():
    dog, puppy, form, long = embed(["a dog", "a puppy", "the tax form", "?" * 3000])
    assert (dog @ puppy, dog @ form) == pytest.approx((0.788, 0.045), abs=0.04)  # from PyTorch
    assert long @ long == pytest.approx(1)
