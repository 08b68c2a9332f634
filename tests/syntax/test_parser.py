from concurrent.futures import ThreadPoolExecutor

import pytest

from outscope.core.errors import ModelError
from outscope.core.items import items_from_spans
from outscope.core.sentence import Sentence
from outscope.syntax import model
from outscope.syntax.parser import parse, parse_all


def test_offsets_point_into_the_text():
    texts = ["List  the café\u2019s files.", "", " ", "One. Two!", "Print a\tb"]
    for text, found in zip(texts, parse_all(texts), strict=True):
        assert [text[word.start : word.end] for word in found.words] == [
            word.text for word in found.words
        ]
        assert "".join(word.text for word in found.words) == "".join(text.split())
        assert sum(word.head == word.i for word in found.words) == bool(text.strip())


@pytest.mark.parametrize("verb", ["List", "Display", "Print", "Count"])
def test_an_imperative_is_a_verb(verb):
    found = parse(f"{verb} files in every folder.")
    assert (found.root.text, found.root.pos) == (verb, "VERB")


def test_a_noun_that_opens_a_statement_stays_one():
    assert parse("Access control is enabled.").root.text == "enabled"


def test_items_have_heads_and_whole_words():
    text = "Copy every red/blue file."
    sentence = Sentence(text, items_from_spans(text, [(5, 24)]))
    assert parse(sentence).head(sentence.items[0]).text == "file"
    cut = Sentence("Read all.txt", items_from_spans("Read all.txt", [(5, 8)]))
    assert [word.text for word in parse(cut).within(cut.items[0])] == ["all"]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.delenv("OUTSCOPE_PARSER", raising=False)
    monkeypatch.setenv("OUTSCOPE_CACHE", str(tmp_path))
    monkeypatch.setattr(model.importlib.util, "find_spec", lambda name: None)
    return tmp_path


def serve(monkeypatch, error=None):
    """Stand in for the download, and count its calls."""
    calls = []

    async def download(work):
        calls.append(work)
        folder = work / "package/site-packages/en_core_web_md/en_core_web_md-3.8.0"
        folder.mkdir(parents=True)
        (folder / "config.cfg").touch()
        if error:
            raise error

    monkeypatch.setattr(model, "_download_package", download)
    return calls


def test_two_runs_at_once_download_once(cache, monkeypatch):
    calls = serve(monkeypatch)
    (cache / ".en_core_web_md-3.8.0.interrupted").mkdir()
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(lambda _: model.fetch_parser(), range(2))
    assert first == second == model.fetch_parser()
    assert (first / "config.cfg").is_file()
    assert len(calls) == 1
    assert [path for path in cache.iterdir() if path.is_dir()] == [first]


def test_a_failed_download_says_what_to_do_and_leaves_nothing(cache, monkeypatch):
    serve(monkeypatch, RuntimeError("no route"))
    with pytest.raises(ModelError, match=r"no route.*outscope download.*OUTSCOPE_PARSER"):
        model.fetch_parser()
    assert not [path for path in cache.iterdir() if path.is_dir()]


def test_a_damaged_parser_names_the_command_that_mends_it(cache, monkeypatch):
    serve(monkeypatch)
    config = model.fetch_parser() / "config.cfg"
    config.write_text("cut off")
    with pytest.raises(ModelError, match="outscope download"):
        model.load_parser.__wrapped__()
    assert (model.fetch_parser() / "config.cfg").read_text() != "cut off"


def test_a_given_folder_is_used_or_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("OUTSCOPE_PARSER", str(tmp_path))
    with pytest.raises(ModelError, match="not the folder of a spaCy model"):
        model.fetch_parser()
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "config.cfg").touch()
    assert model.fetch_parser() == tmp_path / "model"
