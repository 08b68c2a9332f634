import pytest

from outscope.core.choices import Choice, Votes
from outscope.core.errors import InputError
from outscope.formats import jsonl, qsd

LINE = "Archive [1/ unread letters] and [2/ parcels] in [3/ a box].\nQSD: 3>1,2\n"


def read(lines):
    return qsd.loads(LINE + lines)[0]


def test_votes_and_choices_are_read():
    sentence = read("VOTES: 1~3=1,3,1; 2~3=0,.5,.5\nCHOICE: modifier 8-14 near=1 all=4")
    assert sentence.votes == (Votes(1, 3, 1, 3, 1), Votes(2, 3, 0, 0.5, 0.5))
    assert sentence.votes[0].shares == (0.2, 0.6, 0.2)
    assert sentence.choices == (Choice("modifier", 8, 14, (1, 4)),)
    assert sentence.choices[0].probabilities == {"near": 0.2, "all": 0.8}
    assert sentence.choices[0].best == "all"


def test_no_line_says_nothing_and_a_dash_says_none():
    assert read("").choices is None
    assert read("CHOICE: -").choices == ()


@pytest.mark.parametrize(
    "lines",
    [
        "CHOICE: -",
        "votes: 1 ~ 3 = 1, 3, 1e-05",
        "CHOICE: Modifier 8-14 ALL=4; modifier 35-37 near=0.25, all=0.75\nCHOICE: only 0-7 next=1",
    ],
)
def test_both_formats_keep_them(lines):
    sentence = read(lines)
    assert not sentence.extra
    assert qsd.loads(qsd.dumps([sentence])) == [sentence]
    assert jsonl.from_record(jsonl.to_record(sentence)) == sentence


def test_a_users_own_fields_of_these_names_stay_theirs():
    assert read("VOTES: 3 for\nCHOICE: B").extra == (("VOTES", "3 for"), ("CHOICE", "B"))
    sentence = jsonl.from_record({"text": "Hi.", "votes": 12, "choices": ["A", "B"]})
    assert (sentence.votes, sentence.choices) == ((), None)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("VOTES: 1~2=3,1", "write values like"),
        ("VOTES: 1~4=3,1,0", "no item 4"),
        ("VOTES: 1~2=0,0,0", "above zero"),
        ("VOTES: 1~2=1,0,0; 2~1=1,0,0", "twice"),
        ("CHOICE: modifer 8-14 near=1", "unknown kind"),
        ("CHOICE: modifier 8-14 far=1", "no option 'far'"),
        ("CHOICE: modifier 8-14 all=1 all=2", "twice"),
        ("CHOICE: modifier 8-140 all=1", "outside the text"),
    ],
)
def test_faults_are_named_with_their_line(lines, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(lines)
    assert caught.value.line == 3
