"""ACE's `--tsdb-stdout` and YY output, and [incr tsdb()] profiles."""

import io
import json

import pytest
from delphin import ace, itsdb, tsdb

from outscope.core.errors import InputError
from outscope.readings import mrs

TEXT = 'A "mouse" ate every fig.'
MRS = """[ LTOP: h0 INDEX: e2 RELS: < [ _a_q<0:1> LBL: h4 ARG0: x3 RSTR: h5 BODY: h6 ]
 [ "_mouse_n_1_rel"<2:9> LBL: h7 ARG0: x3 ] [ _eat_v_1<10:13> LBL: h1 ARG0: e2 ARG1: x3 ARG2: x8 ]
 [ _every_q<14:19> LBL: h9 ARG0: x8 RSTR: h10 BODY: h11 ] [ _fig_n_1<20:24> LBL: h12 ARG0: x8 ]
 > HCONS: < h0 qeq h1 h5 qeq h7 h10 qeq h12 > ]""".replace("\n", "")
WORDS = [
    (0, "A"),
    (2, '"'),
    (3, "mouse"),
    (8, '"'),
    (10, "ate"),
    (14, "every"),
    (20, "fig"),
    (23, "."),
]
YY = " ".join(
    f'({n}, {n}, {n + 1}, <{at}:{at + len(word)}>, 1, {json.dumps(word)}, 0, "null")'
    for n, (at, word) in enumerate(WORDS)
)
RESULT = (
    f'((:result-id . 0) (:derivation . "(1 rule 0.5 0 1)") (:mrs . {json.dumps(MRS)}) '
    "(:flags ((:ascore . 0.5) (:probability . 1.0))))"
)
PARSED = (
    f"(:ninputs . 8) (:p-input . {json.dumps(YY)}) (:results . ({RESULT} {RESULT})) (:total . 3)"
)
FAILED = '(:ninputs . 0) (:results . ()) (:readings . 0) (:error . "ran out of RAM")'
SCHEMA = """\
item:
  i-id :integer :key
  i-input :string

parse:
  parse-id :integer :key
  i-id :integer :key

result:
  parse-id :integer :key
  result-id :integer
  mrs :string
"""


def read(text):
    entries = mrs.load(io.StringIO(text))
    return [(each.sentence, each.error or mrs.count(each.mrs)) for each in entries]


def test_the_sample_is_what_pydelphins_ace_client_reads():
    response = ace._tsdb_response({"results": []}, PARSED)
    assert [result["mrs"] for result in response["results"]] == [MRS, MRS]
    assert response["tokens"]["initial"] == YY


@pytest.mark.parametrize("between", ["\n", "\n\n\n"])
def test_tsdb_stdout(between):
    text = between.join(['NOTE: tsdb run: (:application . "answer")', PARSED, FAILED, PARSED])
    failed = (None, "the parser gave no MRS: ran out of RAM")
    assert read(text) == [(TEXT, 2), (TEXT, 2), failed, (TEXT, 2), (TEXT, 2)]


def test_an_answer_that_is_cut_short_costs_only_itself():
    (_, error), *rest = read(f"{PARSED[:-60]}\n\n{PARSED}")
    assert ("cut short" in error, rest) == (True, [(TEXT, 2)] * 2)


def test_yy_tokens_stand_for_their_sentence():
    assert read(f"SENT: {YY}\n{MRS}\n\nSKIP: {YY}\n") == [
        (TEXT, 2),
        (TEXT, "the parser gave no MRS"),
    ]
    assert read(f'SENT: (1, 0, 1, 1, "A", 0, "null")\n{MRS}') == [(None, 2)]
    with pytest.raises(InputError, match="ace -y"):
        read(YY)


@pytest.mark.parametrize("gzip", [False, True])
def test_a_profile(call, tmp_path, gzip):
    (tmp_path / "relations").write_text(SCHEMA)
    schema = tsdb.read_schema(tmp_path)
    tsdb.initialize_database("gold", schema)
    tables = {
        "item": [(10, "No parse @ all"), (20, TEXT)],
        "parse": [(1, 10), (2, 20)],
        "result": [(2, 0, MRS), (2, 5, "[ LTOP:")],
    }
    for name, rows in tables.items():
        tsdb.write("gold", name, rows, schema[name], gzip=gzip)
    assert len(itsdb.TestSuite("gold")["item"]) == 2
    status, shown, said = call("mrs gold --rules --format jsonl")
    records = list(map(json.loads, shown.splitlines()))
    assert [(r["i-id"], r.get("result-id"), r["text"], r.get("count")) for r in records] == [
        (10, None, "No parse @ all", None),
        (20, 0, TEXT, 2),
        (20, 5, TEXT, None),
    ]
    assert (status, "gold:item 10: the parser gave no MRS" in said) == (1, True)
    tsdb.get_path("gold", "result").write_bytes(b"\xff@")
    assert call("mrs gold")[0] == call("mrs .")[0] == 2
