import gzip
import json
import math

import pytest

import outscope
from outscope.core.errors import InputError, OutscopeError
from outscope.models import load_model
from outscope.models.constraints import Triple
from outscope.models.constraints.counts import count_phrases
from outscope.models.constraints.model import labelled_questions

DOCTOR = "[1/ A doctor] lives in [2/ every city]."
SPY = "[1/ A spy] visited [2/ every city]."
TABLE = "noun1,relation,noun2,m1,m2\ndoctor,lives in,city,many,1\n*,visit,city,?,many\n"
NGRAMS = (
    "doctor lives in one city\t900\nlives in two cities\t10\nhundreds of doctors live in\t500\n"
    "spy visited four cities\t700\nvisited one city\t20\n"
)


@pytest.mark.parametrize(
    ("words", "normal"),
    [
        (("Houses", "on", "a street"), ("house", "be on", "street")),
        (("house", "is on", "streets"), ("house", "be on", "street")),
        (("people", "lives_in", "the city"), ("person", "live in", "city")),
        (("car", "owned by", "taxi drivers"), ("car", "be owned by", "taxi driver")),
        (("dog", "has", "tail"), ("dog", "have", "tail")),
        (("spy", "visited", "city"), ("spy", "visit", "city")),
        (("guard", "responsible for", "gate"), ("guard", "be responsible for", "gate")),
        (("house", "next to", "park"), ("house", "be next to", "park")),
    ],
)
def test_triples_have_one_normal_form(words, normal):
    assert Triple.of(*words) == normal == Triple.of(*normal)


@pytest.mark.parametrize(
    ("line", "triple", "side"),
    [
        (DOCTOR, ("doctor", "live in", "city"), 2),
        ("[1/ Every cake] was topped with [2/ a plum].", ("cake", "be topped with", "plum"), 1),
        ("There is [1/ a lamp] on [2/ every desk].", ("lamp", "be on", "desk"), 2),
        ("Send [1/ each client] [2/ a token].", ("client", "get", "token"), 1),
        ("In [1/ every town], [2/ a baker] works.", ("baker", "work in", "town"), 2),
        ("[1/ Ten sailors] rowed [2/ a boat].", ("sailor", "row", "boat"), 1),
    ],
)
def test_the_question_comes_from_the_sentence(read, line, triple, side):
    ((question, _),) = labelled_questions([read(line, "QSD: 1>2")])
    assert question[:2] == (triple, side)


def test_a_table_decides_scope_or_abstains(read, tmp_path):
    (tmp_path / "t.csv").write_text(TABLE)
    nlp = outscope.load(f"qc-table:{tmp_path / 't.csv'}")
    assert [str(nlp(read(line)).scoping) for line in (DOCTOR, SPY)] == ["2>1", "1>2"]
    assert "cook stirs pot" in nlp(read("[1/ A cook] stirs [2/ every pot].")).abstained
    assert "needs a universal" in nlp(read("[1/ Mara] met [2/ Ivo].")).abstained
    assert nlp.model.constraint("spy", "visits", "city") == (None, 1)
    with pytest.raises(OutscopeError, match="knows nothing"):
        nlp.model.constraint("cook", "stirs", "pot")


def test_a_table_as_a_spreadsheet_saves_it(tmp_path):
    text = "\ufeffMy table\r\nNoun 1;Relation;Noun 2;M1;M2\r\n\r\nDoctors;Lives in;City;12;One\r\n"
    (tmp_path / "t.csv").write_bytes(text.encode())
    model = load_model(f"qc-table:{tmp_path / 't.csv'}")
    assert model.constraint("doctor", "live in", "city") == (1, 0)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("cat,has,tail,few,1", ":4: m1 is 'few'"),
        ("cat,has,tail,1,0", ":4: m2 is '0'"),
        ("cat,,tail,1,1", ":4: .* blank"),
        ("doctors,live in,cities,many,many", ":4: m2 contradicts line 2"),
    ],
)
def test_faults_in_a_table_have_their_line(tmp_path, row, message):
    (tmp_path / "t.csv").write_text(TABLE + row)
    with pytest.raises(InputError, match=message):
        load_model(f"qc-table:{tmp_path / 't.csv'}")


def test_counts_from_text(tmp_path):
    text = "In 1990 people left. She visited twenty five small countries. Two hundred cats sleep.\n"
    (tmp_path / "text.txt").write_text(text + "He visited one country.\n")
    counts = count_phrases(str(tmp_path / "text.txt"))
    assert counts["2|visit|country"] == [1, 1, pytest.approx(math.log(25))]
    assert counts["1|sleep|cat"] == [0, 1, pytest.approx(math.log(200))]
    assert "person" not in counts


def test_ngram_files_plain_packed_and_by_year(tmp_path):
    (tmp_path / "a.tsv").write_text("visited four cities\t7\n")
    with gzip.open(tmp_path / "b.gz", "wt") as file:
        file.write("visited four cities_NOUN\t1999\t3\t2\nvisited four cities\t2000\t4\t1\n")
    for name in ("a.tsv", "b.gz"):
        assert count_phrases(str(tmp_path / name))["2|visit|city"][:2] == [0, 7]
    (tmp_path / "c.gz").write_text("not packed")
    (tmp_path / "d.txt").write_text("No numbers here.")
    for name, message in (("c.gz", "cannot read"), ("d.txt", "no phrase")):
        with pytest.raises(InputError, match=message):
            count_phrases(str(tmp_path / name))


def test_counts_decide_scope_and_can_be_trained(read, tmp_path):
    (tmp_path / "grams.tsv").write_text(NGRAMS)
    model = load_model(f"qc-counts:{tmp_path / 'grams.tsv'}")
    m1, m2 = model.constraint("doctor", "lives in", "city")
    assert m1 > 0.9 > 0.1 > m2
    model.fit([read(DOCTOR, "QSD: 2>1"), read(SPY, "QSD: 1>2")]).save(tmp_path / "model")
    for nlp in (outscope.load(model), outscope.load(tmp_path / "model")):
        assert [str(nlp(read(line)).scoping) for line in (DOCTOR, SPY)] == ["2>1", "1>2"]
        assert nlp(read("[1/ A cook] stirs [2/ every pot].")).abstained


def test_the_estimator_follows_its_table(read, tmp_path):
    from outscope.models.constraints.table import read_table

    (tmp_path / "t.csv").write_text("noun1,relation,noun2,m1,m2\nhouse,on,street,one,many\n")
    load_model("qc-estimator").fit([], table=read_table(tmp_path / "t.csv")).save(tmp_path / "m")
    m1, m2 = load_model(tmp_path / "m").constraint("house", "on", "street")
    assert m1 < 0.5 < m2


def test_constraint_command(command):
    status, out, _ = command("constraint", "house", "on", "street", "--format", "jsonl")
    record = json.loads(out)
    assert status == 0
    assert record["m1"]["many"] > 0.5 < record["m2"]["one"]
    assert sum(record["m1"].values()) == pytest.approx(1)
    assert "QC(on, house, street) = <many, 1>" in command("constraint", "house", "on", "street")[1]


@pytest.mark.parametrize(
    "arguments", [("a", " ", "b"), ("a" * 300, "on", "b"), ("a", "on", "b", "-m", "svm")]
)
def test_wrong_calls_of_constraint(command, arguments):
    assert command("constraint", *arguments)[:2] == (2, "")
