import pytest

from outscope.lint import check


def test_a_wrong_type_is_named(nlp):
    with pytest.raises(TypeError, match="not list; for many sentences, use pipe"):
        nlp(["It rains."])
    with pytest.raises(TypeError, match="not float"):
        list(nlp.pipe([float("nan")]))
    with pytest.raises(TypeError, match="a list of pairs"):
        nlp("Each cat has a toy.", require=(2, 1))
    with pytest.raises(TypeError, match="many sentences"):
        list(check("It rains.", nlp))


def test_orders_may_be_written_as_on_the_command_line(nlp):
    assert nlp("Each cat has a toy.", require=["2>1"]).scoping.outscopes(2, 1)


def test_a_cut_emoji_is_refused_and_the_stream_goes_on(nlp):
    errors = [each.error for each in nlp.pipe(["So \ud83d", "It rains."])]
    assert errors == ["the sentence has half of a surrogate pair at offset 3", None]
