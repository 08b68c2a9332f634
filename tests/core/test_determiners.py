import pytest

from outscope.core.determiners import read_determiner


@pytest.mark.parametrize(
    ("phrase", "name", "number", "rest"),
    [
        ("Every gate", "every", None, "gate"),
        ("each one of the gates", "every", None, "gates"),
        ("an owl", "a", None, "owl"),
        ("another owl", "a", None, "another owl"),
        ("answers", "bare", None, "answers"),
        ("their keys", "the", None, "keys"),
        ("twenty-one keys", "numeral", 21, "keys"),
        ("two hundred and five keys", "numeral", 205, "keys"),
        ("1,200 keys", "numeral", 1200, "keys"),
        ("half a dozen keys", "numeral", 6, "keys"),
        ("five (5) days", "numeral", 5, "days"),
        ("exactly one of the judges", "exactly", 1, "judges"),
        ("one and only one key", "exactly", 1, "key"),
        ("no more than two bags", "at_most", 2, "bags"),
        ("more than a hundred bags", "more_than", 100, "bags"),
        ("one or more bags", "at_least", 1, "bags"),
        ("less than 3 bags", "fewer_than", 3, "bags"),
        ("all but one line", "all_but", 1, "line"),
        ("between two and five keys", "between", 2, "keys"),
        ("no two queens", "not_numeral", 2, "queens"),
        ("none of the rooms", "no", None, "rooms"),
        ("a few rooms", "several", None, "rooms"),
        ("few rooms", "few", None, "rooms"),
        ("more than half of the votes", "more_than_half", None, "votes"),
        ("How many rooms", "how_many", None, "rooms"),
        ("64-bit words", "bare", None, "64-bit words"),
    ],
)
def test_determiners(phrase, name, number, rest):
    found = read_determiner(phrase)
    assert (found.name, found.number, phrase[found.length :].strip()) == (name, number, rest)


def test_wholes_owners_and_upper_bounds():
    assert read_determiner("two of the five rooms").total == 5
    assert read_determiner("all six rooms").total == 6
    assert read_determiner("all of its own rooms").owner == "its"
    assert read_determiner("at least one but no more than two of the rooms").upper == 2
