import io
import json

import pytest
from delphin.codecs import mrsjson, simplemrs

from outscope.analysis import Analysis
from outscope.core.errors import InputError, LimitError, OutscopeError
from outscope.core.items import items_from_spans
from outscope.core.pairs import Pairs
from outscope.core.scoping import Scoping
from outscope.core.sentence import Sentence
from outscope.readings import mrs
from outscope.readings.formula import free_variables

TEXT = "A guard watches every gate."
GUARD = """[ LTOP: h0 INDEX: e2 [ e SF: prop TENSE: pres ] RELS: <
 [ _a_q<0:1> LBL: h4 ARG0: x3 RSTR: h5 BODY: h6 ] [ _guard_n_1<2:7> LBL: h7 ARG0: x3 ]
 [ _watch_v_1<8:15> LBL: h1 ARG0: e2 ARG1: x3 ARG2: x8 ]
 [ _every_q<16:21> LBL: h9 ARG0: x8 RSTR: h10 BODY: h11 ] [ _gate_n_1<22:27> LBL: h12 ARG0: x8 ]
 > HCONS: < h0 qeq h1 h5 qeq h7 h10 qeq h12 > ICONS: < > ]""".replace("\n", "")
INDENTED = simplemrs.encode(simplemrs.decode(GUARD), indent=True)
AS_JSON = mrsjson.encode(simplemrs.decode(GUARD))
ONE = "a(x3, _guard_n_1(x3), every(x8, _gate_n_1(x8), _watch_v_1(x3, x8)))"
EACH = "every(x8, _gate_n_1(x8), a(x3, _guard_n_1(x3), _watch_v_1(x3, x8)))"


def adding(predications, constraints="", base=GUARD):
    return base.replace("> HCONS: <", f"{predications} > HCONS: < {constraints}")


def entries(text):
    return list(mrs.load(io.StringIO(text)))


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_rules_prefer_the_order_of_the_text_unless_each_follows():
    assert mrs.count(GUARD) == 2
    assert [each.logic for each in mrs.best(GUARD)] == [ONE, EACH]
    assert mrs.best(GUARD.replace("_every_q", "_each_q"))[0].logic == EACH


def test_a_scoped_mrs_has_labels_for_holes():
    scoped = simplemrs.decode(simplemrs.encode(mrs.best(GUARD)[1].mrs))
    holes = [(ep.args["RSTR"], ep.args["BODY"]) for ep in scoped.rels if ep.is_quantifier()]
    assert (scoped.top, holes, scoped.hcons) == ("h9", [("h7", "h1"), ("h12", "h4")], [])
    assert scoped.variables["e2"] == {"SF": "prop", "TENSE": "pres"}
    assert [each.logic for each in mrs.scopings(scoped)] == [EACH]


def test_an_analysis_ranks_through_character_spans():
    items = items_from_spans(TEXT, [(0, 7), (16, 26)])
    sentence = Sentence(TEXT, items, scoping=Scoping.parse("2>1", 2))
    first, _ = mrs.best(GUARD, analysis=Analysis(sentence, Pairs([[0, 0.1], [0.9, 0]])))
    assert (first.logic, first.ranked_by) == (EACH, "model")
    assert first.probability == pytest.approx(0.9, abs=0.01)
    other = Analysis(Sentence("Stop.", (), scoping=Scoping(0)), Pairs.certain(Scoping(0)))
    with pytest.raises(InputError, match="past the end of the sentence"):
        mrs.best(GUARD, analysis=other)


def test_equivalents_are_counted_and_listed_but_ranked_as_one():
    text = GUARD.replace("_every_q", "_some_q")
    assert (mrs.count(text), len(list(mrs.scopings(text))), len(mrs.best(text))) == (2, 2, 1)


@pytest.mark.parametrize(
    ("text", "count", "part"),
    [
        (adding("[ neg<8:15> LBL: h20 ARG0: e21 ARG1: h22 ]", "h22 qeq h1"), 6, "not(every("),
        (adding("[ _can_v_modal<8:9> LBL: h20 ARG0: e21 ARG1: h22 ]", "h22 qeq h1"), 6, "can("),
        (adding("[ _not_x_deg<16:21> LBL: h9 ARG0: e21 ARG1: u22 ]"), 2, "not(every(x8"),
        (adding("[ _almost_x_deg<16:21> LBL: h9 ARG0: e21 ]"), 2, "almost_every(x8"),
        (adding("[ _close_a_to LBL: h1 ARG0: e21 ARG1: e2 ]"), 2, "some(e2, true, _watch_v_1(e2"),
        (adding("[ _seem_v_1 LBL: h20 ARG0: e21 ARG1: h1 ]"), 2, "_seem_v_1(_watch_v_1("),
        (
            adding(
                '[ card LBL: h7 ARG0: e21 ARG1: x3 CARG: "2" ]'
                "[ _at+most_x_deg LBL: h7 ARG0: e22 ARG1: e21 ]",
                base=GUARD.replace("_a_q", "udef_q"),
            ),
            2,
            "at_most_2(x3, _guard_n_1(x3), ",
        ),
        (
            GUARD.replace("_a_q", "proper_q").replace(
                "_guard_n_1<2:7> LBL: h7", 'named LBL: h7 CARG: "Mara Li"'
            ),
            2,
            '_watch_v_1("Mara Li", x8)',
        ),
    ],
)
def test_constructions(text, count, part):
    found = list(mrs.scopings(text))
    assert mrs.count(text) == len(found) == count
    assert part in found[0].logic
    assert not any(free_variables(each.formula) for each in found)


def test_force():
    assert mrs.best(GUARD.replace("SF: prop", "SF: ques"))[0].force == "question"


def test_a_relative_clause_is_an_island():
    relative = adding(
        "[ _sleep_v_1 LBL: h20 ARG0: e21 ARG1: x3 ]",
        base=GUARD.replace("_guard_n_1<2:7> LBL: h7", "_guard_n_1<2:7> LBL: h1")
        .replace("h0 qeq h1 ", "h0 qeq h20 ")
        .replace("h5 qeq h7", "h5 qeq h1"),
    )
    assert (len(mrs.best(relative)), len(mrs.best(relative, hard_islands=True))) == (2, 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GUARD.replace("h5 qeq h7", "h5 qeq h77"), "no predication has the label h77"),
        (GUARD.replace("h5 qeq h7", "h5 qeq h4"), "h5 qeq h4"),
        (GUARD.replace("ARG0: x8 RSTR", "ARG0: x3 RSTR"), "more than one quantifier binds .* x3"),
        (GUARD.replace(" BODY: h6", ""), "lacks its ARG0 or its BODY"),
        (GUARD.replace("BODY: h11", "BODY: h6"), "also used elsewhere"),
        (adding("[ _rain_v_1 LBL: h30 ARG0: e31 ]"), "no hole is left .*for 'h30:_rain_v_1'"),
        ("[ TOP: h0 RELS: < > ]", "nothing to scope"),
        (GUARD[:100], "cannot read the MRS"),
        ('{"relations": [{"label": 3}]}', "'predicate' is missing"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(OutscopeError, match=message):
        mrs.count(text)


def test_a_huge_mrs_is_refused():
    with pytest.raises(LimitError, match="the limit is 400"):
        mrs.count(adding("[ _red_a_1 LBL: h7 ARG1: x3 ]" * 400))


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (f"{GUARD}\n{GUARD}\n", None),
        (f"{GUARD} {GUARD}", None),
        (f"\ufeff# two of them\r\n{INDENTED}\r\n\r\n{INDENTED.replace('  ', chr(9))}", None),
        (f'SENT: {TEXT}\n{GUARD} ;  (1 rule [x] ("a"))\n{INDENTED}\nNOTE: 2 readings\n\n', TEXT),
        (GUARD.replace("[ LTOP", f'[ <0:27> "{TEXT}" TOP') * 2, TEXT),
        (f"{GUARD}\n{GUARD}".replace(" ", "\u00a0"), None),
        (f"// two of them\n{AS_JSON}\n\n{AS_JSON}\n", None),
        (json.dumps([json.loads(AS_JSON)] * 2, indent=2), None),
        (json.dumps(json.loads(AS_JSON), indent=2) * 2, None),
        (json.dumps([GUARD, GUARD]), None),
        ((json.dumps({"mrs": GUARD, "sentence": TEXT}) + "\n") * 2, TEXT),
        (json.dumps([{"mrs": json.loads(AS_JSON), "sentence": TEXT}] * 2), TEXT),
    ],
)
def test_files_as_users_have_them(text, sentence):
    found = entries(text)
    assert [(each.error, each.sentence) for each in found] == [(None, sentence)] * 2
    assert [mrs.best(each.mrs)[0].logic for each in found] == [ONE, ONE]


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (GUARD, GUARD[:-40]),
        (GUARD, GUARD.replace("LBL: h1 ", "] ")),
        (GUARD, GUARD.replace("x8", "eight")),
        (GUARD, "no parse"),
        (GUARD, "[ broken"),
        (GUARD, "SKIP: Gate every the."),
        (AS_JSON, AS_JSON[:-40]),
        (AS_JSON, '{"mrs": null}'),
        (AS_JSON, '{"relations": [[]], "variables": 3}'),
        (AS_JSON, "[" * 100_000),
    ],
    ids=range(10),
)
def test_a_bad_mrs_costs_only_itself(good, bad):
    found = entries(f"{good}\n{bad}\n{good}\n")
    assert [(each.line, each.mrs is None) for each in found] == [(1, False), (2, True), (3, False)]
    assert found[1].error


def test_the_command_goes_on_past_a_bad_mrs(run):
    result = run("mrs", "-", "--format", "jsonl", "-k", 5, stdin=f"{GUARD[:90]}\n{GUARD}\n")
    bad, good = records(result)
    assert (result.returncode, "<stdin>:1: " in result.stderr) == (1, True)
    assert "error" in bad
    assert (good["count"], good["ranked_by"]) == (2, "rules")
    assert [each["logic"] for each in good["readings"]] == [ONE, EACH]
    assert simplemrs.decode(good["readings"][0]["mrs"]).top == "h4"


def test_the_command_with_sentences(run, tmp_path):
    (path := tmp_path / "sentences.txt").write_text(f"{TEXT}\n")
    result = run("mrs", "-", "--sentences", path, stdin=GUARD)
    assert result.stdout.startswith(f"{TEXT}\n  2 scopings, ranked by the model\n")
    assert ONE in result.stdout
    assert EACH in result.stdout
    result = run("mrs", "-", "--sentences", path, stdin=GUARD * 2)
    assert (result.returncode, "is not the number of MRSs (2)" in result.stderr) == (2, True)


def test_another_kind_of_file_is_refused(run):
    result = run("mrs", "-", stdin="Just some words.\n")
    assert (result.returncode, "neither SimpleMRS nor MRS-JSON" in result.stderr) == (2, True)


def test_counts_match_utool(shared):
    for path in sorted((shared / "erg").glob("*.jsonl")):
        for line in path.read_text(encoding="utf-8").splitlines():
            record = json.loads(line)
            if record["readings"] is not None:
                assert mrs.count(record["mrs"]) == record["readings"], (path.name, record["id"])


def test_the_graph_does_not_force_a_tie():
    items = items_from_spans(TEXT, [(0, 7), (16, 26)])
    sentence = Sentence(TEXT, items, scoping=Scoping.parse("1>2", 2))
    found = mrs.best(GUARD, analysis=Analysis(sentence, Pairs([[0, 0.3], [0.7, 0]])))
    assert [each.probability for each in found] == pytest.approx([0.7, 0.3], abs=0.01)
