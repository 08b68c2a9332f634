import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from outscope import OutscopeError, Scoping, Sentence, formats
from outscope.core.errors import InputError
from outscope.core.items import items_from_spans
from outscope.formats import jsonl, qsd

FULL = """\
# qsd = 1

# id = a-1
# colour = green
# a remark
[1/ A user] must[2/ n't] share [3/ their keys] with [4/ two teams].
QSD: 1>3>2>4
UNIV: 1
DIST: 3, 4
REF: 3=1
OPEN: 2~4
DG: 1>0; 3>0
Note: see the list

# tags = yes
Sort [1/ every/D row/H] of [2/ two/CD CI\\/CD logs/H/S].

Hello there.
QSD: -
"""


def test_everything_is_read_and_written_back():
    first, tagged, empty = sentences = qsd.loads(FULL)
    assert first.text == "A user mustn't share their keys with two teams."
    assert [item.marks for item in first.items] == [("UNIV",), (), ("DIST",), ("DIST",)]
    assert (first.refs, first.open_pairs, first.line) == (((3, 1),), ((2, 4),), 6)
    assert (tagged.text, tagged.scoping) == ("Sort every row of two CI/CD logs.", None)
    words = [(tagged.text[word.start : word.end], word.tags) for word in tagged.tags]
    assert words == [("every", ("D",)), ("row", ("H",)), ("two", ("CD",)), ("logs", ("H", "S"))]
    assert empty.has_items and not empty.items
    assert qsd.dumps(sentences) == FULL


def test_json_lines_keeps_everything():
    buffer = io.StringIO()
    jsonl.dump(qsd.loads(FULL), buffer)
    assert qsd.dumps(jsonl.load(buffer.getvalue().splitlines())) == FULL


@pytest.mark.parametrize(
    ("line", "text", "items"),
    [
        ("Run [1/ the CI/CD job]", "Run the CI/CD job", ["the CI/CD job"]),
        ("See [RFC 1] for [1/ a[0]]", "See [RFC 1] for a[0]", ["a[0]"]),
        ("Type [1/ a [ sign] in [2/ it]", "Type a [ sign in it", ["a [ sign", "it"]),
        (r"\# [1/ C:\temp\\] \[2/ x\]", "# C:\\temp\\ [2/ x]", ["C:\\temp\\"]),
    ],
)
def test_literal_text(line, text, items):
    (sentence,) = qsd.loads(line)
    assert (sentence.text, [item.text for item in sentence.items]) == (text, items)


def test_as_typed_and_saved(tmp_path):
    path = tmp_path / "typed.QSD"
    typed = "\ufeff# My corpus\r\n\r\n \r\n#ID=7\r\n[1/A cat] saw [2/\xa0us] \r\n"
    typed += "  qsd : 1 > 2 \r\ndist: 2;\r\n"
    path.write_bytes(typed.encode())
    clean = "# id = 7\n[1/ A cat] saw [2/ us]\nQSD: 1>2\nDIST: 2"
    assert list(formats.load(path)) == qsd.loads(clean)


def test_opening_keys_hold_for_every_sentence():
    (sentence,) = qsd.loads("# qsd = 1\n# tags = yes\n# domain = law\n\n[1/ it/H]")
    assert (sentence.text, sentence.meta) == ("it", {"domain": "law"})


@pytest.mark.parametrize(
    ("block", "line", "message"),
    [
        ("[1/ a] [2/ b]\nQSD: 1>2; 2>1", 4, "cycle"),
        ("[1/ a] [2/ b]\nQSD: 1>3", 4, "no item 3"),
        ("[1/ a] [2/ b]\nQSD: -\nREF: 2=5", 5, "no item 5"),
        ("[1/ a] [2/ b]\nDIST: 3", 4, "no item 3"),
        ("[1/ a] [2/ b]\nOPEN: 1-2", 4, "cannot read '1-2'"),
        ("[1/ a] [2/ b]\nQSD:", 4, "empty"),
        ("[1/ a] [2/ b]\nQSD: -\nQSD: 1>2", 5, "a second QSD"),
        ("[1/ a [2/ b]", 3, "not closed"),
        ("[1/ a] [2/ b", 3, "never closed"),
        ("[1/ a] b]", 3, "closes no item"),
        ("[1/ a] [3/ b]", 3, "should be 2"),
        ("[1/ ] b", 3, "is empty"),
        ("[1/ a]\nQSD: -\n[1/ b]", 5, "blank line"),
        ("[1/ a]\nQSD: -\nWarning: [1/ b]", 5, "blank line"),
        ("[1/ a]\nQSD: -\n\nQSD: -", 6, "a second QSD"),
        ("# id = 1\nQSD: -", 4, "no sentence"),
        ("# id = 1\n\n[1/ a]", 3, "no sentence"),
        ("# qsd = 2", 3, "version 2"),
    ],
)
def test_faults_name_file_and_line(tmp_path, block, line, message):
    path = tmp_path / "bad.qsd"
    path.write_text(f"[1/ Fine]\n\n{block}\n")
    with pytest.raises(InputError, match=f"bad.qsd:{line}: .*{message}"):
        list(qsd.load(path))


@settings(max_examples=300)
@given(st.lists(st.text("ab[]\\#/1 D:=>é😀", min_size=1), min_size=1, max_size=5), st.booleans())
def test_any_text_reads_back(parts, labelled):
    parts[-1] = parts[-1].rstrip() or "."
    text = "".join(parts)
    ends = [len("".join(parts[: index + 1])) for index in range(len(parts))]
    spans = [(end - len(p), end) for p, end in zip(parts, ends, strict=True) if p.strip()][1::2]
    items = items_from_spans(text, spans)
    sentence = Sentence(text, items, Scoping(len(items)) if labelled else None)
    assert qsd.loads(qsd.dumps([sentence])) == ([sentence] if text.strip() else [])


PIECES = [
    "[1/ ",
    "[2/ ",
    "]",
    "[",
    "a",
    " ",
    "\n",
    "\n\n",
    "QSD: ",
    "1>2",
    ",",
    ";",
    "REF: ",
    "2=1",
]
PIECES += ["# ", "tags = yes", "/D", "\\", "DG: ", "0", "{", "}", "DIST: ", "²", "٣", "OPEN: ", "~"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join))
def test_any_input_is_read_or_refused(text):
    with suppress(OutscopeError):
        sentences = qsd.loads(text)
        assert qsd.loads(qsd.dumps(sentences)) == sentences
