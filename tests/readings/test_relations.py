"""Which reading entails which, and readings in LaTeX."""

import json
from pathlib import Path

from outscope.readings.relations import MAX_COMPARED, Entailments

SENTENCE = "[1/ Every student] read [2/ a book]."


def test_verdicts_are_closed_and_equivalents_share_a_box():
    verdicts = {(1, 2): True, (2, 3): True, (3, 2): True, (2, 1): False, (1, 4): False}
    found = Entailments.of(4, verdicts)
    assert found.proved == {(1, 2), (1, 3), (2, 3), (3, 2)}
    assert found.undecided == {
        (4, 1),
        (4, 2),
        (4, 3),
    }  # 3 > 1, 2 > 4 and 3 > 4 would prove too much
    assert str(found).startswith("2 and 3 are equivalent. 1 entails 2. Not decided: whether 4")
    diagram = found.figure().diagram
    assert (diagram.names, str(diagram.order)) == (["1", "2 = 3", "4"], "1>2")
    assert "Not decided" in diagram.title


def test_what_is_not_known_is_never_said_to_fail():
    assert str(Entailments.of(2, {(1, 2): False, (2, 1): False})) == "No reading entails another."
    assert str(Entailments.of(2, {(1, 2): False, (2, 1): None})).startswith("Not decided")
    assert f"first {MAX_COMPARED}" in str(Entailments.of(MAX_COMPARED + 1, {}))


def test_all_readings_come_with_their_entailments(call):
    record = json.loads(call("analyze --readings all --format jsonl", SENTENCE)[1])
    each, one = sorted(record["readings"], key=lambda reading: reading["outscopes"])
    assert (one["entails"], each["entails"], each["undecided"]) == ([each["number"]], [], [])
    assert each["latex_fol"].startswith("\\forall")
    shown = call("analyze --readings all", SENTENCE)[1]
    assert f"{one['number']} entails {each['number']}." in shown


def test_a_tex_file_gets_the_graph_and_on_request_the_readings(call, typeset):
    text = f"{SENTENCE}\n\nCopy [1/ every a_b#1猫 file] to [2/ a $DIR & 5% folder]."
    assert call("analyze -o graph.tex", text)[0] == 0
    assert "enumerate" not in Path("graph.tex").read_text()
    assert call("analyze --readings all -o all.tex", text)[0] == 0
    page = typeset("\\input{graph}\\par\\input{all}", "\\usepackage{tikz}")
    assert "There is one book that every student read." in page
    assert "∀x(student(x)→∃y(book(y)∧read(x,y)))" in "".join(page.split())
    assert "entailed reading" in page
