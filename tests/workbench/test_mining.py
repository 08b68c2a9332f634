import bz2
import gzip
import json
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from outscope.core.errors import InputError
from outscope.formats import qsd
from outscope.workbench.duplicates import near_duplicates
from outscope.workbench.mining import (
    DEFAULT_FILTERS,
    PRESETS,
    Funnel,
    Selection,
    WordLists,
    mine,
)
from outscope.workbench.mining.filters import pairs_of

GUARD = "A guard stands at every gate."
CABIN = "Each cabin has a porthole."


@pytest.fixture
def mined(tmp_path):
    def mined(*sentences, **options):
        path = tmp_path / "dump.txt"
        path.write_text("\n".join(sentences), encoding="utf-8")
        return list(mine(path, **{"lines": True, **options}))

    return mined


def texts(records):
    return [record["text"] for record in records]


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("the-most", "Every judge picked the most colourful float."),
        ("each-other", "They sent each other a postcard."),
        ("both-and", "A clerk phoned both the baker and the vet."),
        ("all-but", "A flood all but ruined the town."),
        ("nearly-all", "Almost all cabins have a porthole."),
        ("idiom", "It was not a holiday at all."),
        ("colon", "Every cabin has this: a porthole."),
        ("semicolon", "Every cabin was full; a queue formed."),
        ("quote", "Every sign said “a bargain”."),
        ("quote", "Every sign said 'a bargain'."),
        ("conjunction", "Every cabin was full and a queue formed."),
        ("dash", "Every cabin was full \u2014 a record."),
        ("dash", "Every cabin was full -- a record."),
        ("parenthesis", "Every cabin (a small one) was full."),
        ("third", "Every cabin has a porthole with two bolts."),
        ("third", "Every cook baked a pie for over 130 guests."),
        ("third", "Every cook gave several guests a pie."),
    ],
)
def test_each_filter_drops_its_own_and_can_be_turned_off(mined, name, sentence):
    funnel, words = Funnel(), PRESETS["first"]
    assert mined(sentence, funnel=funnel, words=words) == []
    assert {stage: n for stage, n in funnel.dropped.items() if n} == {name: 1}
    assert texts(mined(sentence, filters=set(DEFAULT_FILTERS) - {name}, words=words)) == [sentence]


@pytest.mark.parametrize(
    "sentence",
    [
        "Every sailor's well-worn coat, they say, has a hood.",
        "All the sailors' coats have a hood.",
        "Every ferry leaving at 10:30 carries a pilot.",
        "Note: every cabin has a porthole (or so) and is dry.",
        "In 1999 every cabin in block 4 had a porthole.",
        "Each of the two cabins has a porthole.",
        "EVERY CABIN HAS A PORTHOLE.",
    ],
)
def test_what_no_filter_drops(mined, sentence):
    assert texts(mined(sentence)) == [sentence]


@pytest.mark.parametrize(
    "sentence",
    ["Every carrot holds vitamin A today.", "An all-star team won.", "Run ls -a in each folder."],
)
def test_words_that_only_look_like_quantifiers(mined, sentence):
    assert mined(sentence) == []


@pytest.mark.parametrize(
    "phrase",
    [
        "a number of",
        "half a dozen",
        "a few",
        "exactly one of",
        "at least two",
        "over 130",
        "one of",
    ],
)
def test_quantifiers_are_whole(mined, phrase):
    words = WordLists(("every",), ("a", "NUMBER"))
    (record,) = mined(f"İpek showed every guest {phrase} rooms.", words=words)
    assert [(q["text"], q["type"]) for q in record["quantifiers"]] == [
        ("every", "universal"),
        (phrase, "existential"),
    ]
    assert all(record["text"][q["start"] : q["end"]] == q["text"] for q in record["quantifiers"])


def test_presets_and_own_lists(mined):
    sentences = [
        "No cabin has many bunks.",
        "Everyone likes someone.",
        "Whichever key fits certain locks.",
    ]
    assert texts(mined(*sentences, words=PRESETS["first"])) == sentences[:1]
    assert texts(mined(*sentences)) == sentences[1:2]
    assert texts(mined(*sentences, words=WordLists(("Whichever",), ("certain",)))) == sentences[2:]
    with pytest.raises(InputError, match="both universal and existential"):
        WordLists(("any",), ("ANY",))


PARTS = ["Every", "all", "a", "An", "some", "no one", "12", "two", "cat", "é", ",", "-", " ", "  "]


@given(st.lists(st.lists(st.sampled_from(PARTS), max_size=8).map(" ".join), max_size=6))
def test_the_quick_pass_misses_nothing(sentences):
    for words in (*PRESETS.values(), WordLists(("no one", "every"), ("NUMBER",))):
        wanted = {n for n, text in enumerate(sentences) if pairs_of(words.find(text))}
        assert wanted <= set(words.candidates(sentences))


def test_duplicates_and_boilerplate(mined):
    funnel = Funnel()
    kept = [
        "Norvik Ltd pays every shareholder a dividend of 12 cents.",
        "Every visitor to the old harbour museum is handed a printed guide.",
        "Every cat has a bowl.",
        "Every dog has a bowl.",
    ]
    dropped = [
        "Halden pays every shareholder a dividend of 7.5 cents.",
        "Every visitor to the old railway museum is handed a printed guide.",
        "every cat  has a bowl",
    ]
    assert texts(mined(*kept, *dropped, funnel=funnel, block_size=30)) == kept
    assert (funnel.dropped["duplicate"], funnel.dropped["near-duplicate"]) == (1, 2)
    assert (funnel.read, funnel.kept) == (7, 4)
    assert list(near_duplicates([*kept, *dropped])) == [(0, 4), (1, 5), (2, 6)]


def test_subject_and_object(mined):
    sentences = ["Every pupil wrote a poem.", "The mayor of every town slept in a tent."]
    assert texts(mined(*sentences, filters=["subject-object"])) == sentences[:1]


@pytest.mark.parametrize(("model", "kept"), [("universal-wide", [GUARD]), ("first-wide", [])])
def test_the_model_pass_keeps_inverse_scope(mined, model, kept):
    funnel = Funnel()
    records = mined(GUARD, CABIN, selection=Selection(threshold=0.5, model=model), funnel=funnel)
    assert (texts(records), funnel.dropped["model"]) == (kept, 2 - len(kept))
    assert all(record["scores"]["inverse"] >= 0.5 for record in records)


@pytest.mark.parametrize("size", [5, 40, 10**6])
def test_running_text_has_the_same_lines_in_any_blocks(mined, size):
    rows = ["It rained. A guard stands", "at every gate.", "", "Hm.", CABIN]
    records = mined(*rows, lines=False, block_size=size)
    assert [(r["text"], r["line"]) for r in records] == [(GUARD, 1), (CABIN, 5)]


@pytest.mark.parametrize(("suffix", "module"), [(".gz", gzip), (".bz2", bz2), (".XZ", lzma)])
def test_compressed_json_lines(tmp_path, suffix, module):
    path = tmp_path / f"dump.jsonl{suffix}"
    rows = [{"body": None}, {"id": 7, "body": f"{GUARD} {CABIN}"}]
    packed = module.compress(("\ufeff" + "\r\n".join(map(json.dumps, rows))).encode())
    path.write_bytes(packed)
    found = [(r["text"], r["line"], r["group"]) for r in mine(tmp_path, field="body")]
    assert found == [(GUARD, 2, "7"), (CABIN, 2, "7")]
    with pytest.raises(InputError, match=r":1: this record has no string in 'text'"):
        list(mine(path))
    path.write_bytes(packed[:-12])
    with pytest.raises(InputError, match="cannot read it"):
        list(mine(path))


@pytest.mark.parametrize("lines", [True, False])
def test_a_bad_byte_is_reported_with_its_line(tmp_path, lines):
    path = tmp_path / "dump.txt"
    path.write_bytes(b"Fine.\n\n" * 20 + b"caf\xe9\n")
    with pytest.raises(InputError, match=r"dump\.txt:41: this is not UTF-8"):
        list(mine(path, lines=lines, block_size=30))


def test_the_command(run, tmp_path):
    report = tmp_path / "funnel.json"
    result = run("mine", "-", "--lines", "--report", report, stdin=f"Hello.\n\n{GUARD}\n{GUARD}\n")
    (record,) = map(json.loads, result.stdout.splitlines())
    assert (record["text"], record["line"]) == (GUARD, 3)
    assert record["quantifiers"][1] == {
        "start": 18,
        "end": 23,
        "text": "every",
        "type": "universal",
    }
    counts = json.loads(report.read_text())
    assert (counts["read"], counts["dropped"]["duplicate"], counts["kept"]) == (3, 1, 1)
    assert "word-lists" in result.stderr


def test_own_words_from_a_file_and_a_corpus_through_a_pipe(run, tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("\ufeff# mine\r\nEach\r\n\r\n", encoding="utf-8")
    corpus = f"# qsd = 1\n\n{GUARD}\n\n# domain = ships\n[1/ Each cabin] has [2/ a porthole].\n"
    result = run("mine", "-", "--universal", f"@{words}", "--format", "qsd", stdin=corpus)
    (sentence,) = qsd.loads(result.stdout)
    assert (sentence.text, sentence.meta["domain"]) == (CABIN, "ships")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["-", "--no-filter", "comma"], "no filter 'comma'"), (["-", "absent.txt"], "absent.txt")],
)
def test_wrong_calls(run, arguments, message):
    result = run("mine", *arguments, stdin=GUARD)
    assert (result.returncode, result.stdout, message in result.stderr) == (2, "", True)
