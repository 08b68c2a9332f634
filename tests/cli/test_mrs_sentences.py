"""`mrs --sentences` ranks an MRS only by its own sentence."""

import json
from pathlib import Path

import pytest
from delphin.codecs import simplemrs

from outscope.readings.mrs.provenance import mismatch

TEXT = "A mouse ate every fig."
MRS = """[ LTOP: h0 INDEX: e2 RELS: < [ _a_q<0:1> LBL: h4 ARG0: x3 RSTR: h5 BODY: h6 ]
 [ _mouse_n_1<2:7> LBL: h7 ARG0: x3 ] [ _eat_v_1<8:11> LBL: h1 ARG0: e2 ARG1: x3 ARG2: x8 ]
 [ _every_q<12:17> LBL: h9 ARG0: x8 RSTR: h10 BODY: h11 ] [ _fig_n_1<18:22> LBL: h12 ARG0: x8 ]
 > HCONS: < h0 qeq h1 h5 qeq h7 h10 qeq h12 > ]
"""


@pytest.mark.parametrize(
    "other",
    [
        "Every fig fed a mouse.",
        "A horse ate every fig.",
        "A mouse ate every nut.",
        "A mouse ate.",
        "A mouse ate every fig that had fallen.",
    ],
)
@pytest.mark.parametrize("heading", ["", f"SENT: {TEXT}\n"])
def test_another_sentence_is_an_error_and_the_run_goes_on(call, heading, other):
    Path("lines.txt").write_text(f"{other}\n{TEXT}\n")
    status, shown, _ = call("mrs - --sentences lines.txt --format jsonl", (heading + MRS) * 2)
    wrong, right = map(json.loads, shown.splitlines())
    assert (status, right["ranked_by"], "readings" in wrong) == (1, "model", False)
    assert "is not this MRS's sentence" in wrong["error"]


def test_the_grammars_own_sentences_pass(shared):
    lines = [line for path in shared.glob("erg/*.jsonl") for line in path.read_text().splitlines()]
    records = map(json.loads, lines[::10])
    assert not any(mismatch(simplemrs.decode(each["mrs"]), each["sentence"]) for each in records)
