import io
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from outscope import formats
from outscope.core.errors import InputError
from outscope.formats import dot, jsonl, kamath, qsd, svg, text, tree


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "not a JSON object"),
        ("[1]", "one object a line"),
        ('{"sentence": "a"}', "a string in 'text'"),
        ('{"text": "a", "version": 2}', "version 2"),
        ('{"text": "\\ud800"}', "surrogate"),
        ('{"text": "a", "items": [{"start": 0, "end": 5}]}', "outside the text"),
        ('{"text": "a b", "items": [{"start": 0, "end": 1, "text": "b"}]}', "offsets give 'a'"),
        ('{"text": "a", "items": [{"start": 0, "end": 1}], "outscopes": [[1, 1]]}', "cycle"),
        ('{"text": "a", "outscopes": [[1]]}', "2 values"),
    ],
)
def test_json_lines_faults(line, message):
    with pytest.raises(InputError, match=f":2: .*{message}"):
        list(jsonl.load(['{"text": "fine"}', line]))


def test_running_text_keeps_lines():
    found = text.loads("Title\n\nDr. Lee saw every\nroom. Each had a lamp.\n\n\nNo é 😀 fell.")
    assert [(each.line, each.text) for each in found] == [
        (1, "Title"),
        (3, "Dr. Lee saw every room."),
        (4, "Each had a lamp."),
        (7, "No é 😀 fell."),
    ]


@pytest.mark.parametrize("separator", [" ", "\n"])
def test_a_huge_paragraph_is_split_like_a_small_one(separator):
    sentences = [f"Room {number} has a lamp." for number in range(3000)]
    found = text.loads(separator.join(sentences))
    assert [each.text for each in found] == sentences
    assert found[-1].line == (3000 if separator == "\n" else 1)


@given(st.text('aB .?!"()\n\t。😀'))
def test_splitting_loses_nothing(source):
    assert "".join("".join(s.text.split()) for s in text.loads(source)) == "".join(source.split())


@pytest.mark.parametrize(
    ("first", "items"),
    [("[1/ A cat] sat.", 1), ('{"text": "A cat sat."}', 0), ("A cat sat.", 0)],
)
def test_a_stream_shows_its_format(first, items):
    (sentence,) = formats.load(io.StringIO(f"\n{first}\n"))
    assert (sentence.text, len(sentence.items), sentence.line) == ("A cat sat.", items, 2)


ROWS = [
    ["idx", "sentence", "gold_scope_label", "OP1", "OP2"],
    ["1", "An owl watches all barns.", "inverse", "a", "every"],
    ["1", "An owl watches all barns.", "inverse", "a", "every"],
    ["2", "Two owls watch each barn.", "Surface", "each", "two"],
]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("title", ["", "My owls\n\n"])
def test_kamath(separator, title):
    table = title + "\n".join(separator.join(row) for row in ROWS).replace("idx", "IDX")
    found = list(kamath.load([*table.splitlines(), separator * 4]))
    assert [[item.text for item in each.items] for each in found] == [
        ["An", "all"],
        ["Two", "each"],
    ]
    assert [(str(each.scoping), each.meta["id"]) for each in found] == [("2>1", "1"), ("2>1", "2")]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("3,An owl.,wide,a,a", "not surface or inverse"),
        ("3,An owl.,surface,a,two", "does not hold both"),
        ("3,An owl, or two.,surface,a,two", "more cells"),
        ('3,"An owl.,surface,a,two', "unpaired quote"),
    ],
)
def test_kamath_faults(row, message):
    with pytest.raises(InputError, match=f":2: .*{message}"):
        list(kamath.load([",".join(ROWS[0]), row]))


def test_kamaths_own_file(shared):
    found = list(formats.load(shared / "kamath" / "exp1b_dev.csv"))
    assert len(found) == 293


def test_tree():
    (sentence,) = qsd.loads(
        "[1/ Ana] gave [2/ the boys] in [3/ town] [4/ a pen], [5/ a cap] and [6/ hope]\n"
        "QSD: 1,3>2>4,5\nDIST: 2"
    )
    assert tree.draw(sentence).splitlines()[2:] == [
        "  Ana · town",
        "  └─ the boys (one by one)",
        "     ├─ a pen",
        "     └─ a cap",
        "  (no interaction: hope)",
    ]


def test_users_text_stays_text_in_pictures():
    (sentence,) = qsd.loads('[1/ <b>&lt;"\\\\N] \x1b hid [2/ it] by [3/ me]\nQSD: 1>2>3')
    picture = ElementTree.fromstring(svg.draw([sentence]))
    assert '1: <b>&lt;"\\N' in [each.text for each in picture.findall(".//{*}text")]
    assert len(picture.findall(".//{*}path[@marker-end]")) == 2
    assert '1 [label="1: <b>&amp;lt;\\"\\\\N"];' in dot.draw(sentence)
    assert "\x1b" not in dot.draw(sentence) + tree.draw(sentence)
