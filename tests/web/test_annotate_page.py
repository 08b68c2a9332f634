import httpx
import pytest

from outscope import formats
from outscope.web.annotate import create_app
from outscope.workbench.annotation.asking import set_aside
from outscope.workbench.annotation.store import Store

selenium = pytest.importorskip("selenium.webdriver")
Keys = selenium.Keys

TWO = "[1/ A guard] stands at [2/ every gate].\n\n[1/ Every <i>lamp</i>] has [2/ a switch].\n"
THREE = "[1/ The desk] sends [2/ each guest] [3/ a key].\n\n" + TWO


@pytest.fixture
def study(start, tmp_path):
    def study(task, text, wanted=1, suggester=None):
        store = Store.create(tmp_path / "study.sqlite", task, wanted)
        store.add((str(n), each) for n, each in enumerate(formats.load(text.splitlines())))
        set_aside(store)
        return store, start(create_app(store, suggester))

    return study


@pytest.fixture
def join(visit):
    def join(address, name, **options):
        page = visit(address, **options)
        page.enter("#name", name)
        page.find("#progress")
        return page

    return join


def answers(store):
    return [(each.annotator, each.key, each.answer) for each in store.study().judgments]


def drawn(page, orders):
    label = "return document.querySelector('#graph svg')?.getAttribute('aria-label')"
    page.until(lambda: page.run(label) == orders, lambda: page.run(label))


def test_a_dag_by_clicking_with_cycles_refused(study, join):
    store, address = study("dag", THREE)
    page = join(address, "Ann")
    page.shows("#asking h2", "Is it the same key for each guest?")
    page.click(".option", "No, it can differ")
    drawn(page, "2 each guest over 3 a key")
    page.click("#graph button", "1: The desk")
    page.find("#graph [aria-pressed=true]")
    page.click("#graph .node")
    whole = "1 The desk over 2 each guest; 1 The desk over 3 a key; 2 each guest over 3 a key"
    drawn(page, whole)
    for words in ("a key", "The desk"):
        page.click("#sentence .item", words)
    page.shows("#message", "circle")
    drawn(page, whole)
    page.press(Keys.ENTER)
    page.shows("#sentence", "A guard")
    assert answers(store) == [("ann", "0", "1>2>3")]
    assert store.study().judgments[0].suggestion is None


def test_a_dag_by_keyboard_with_undo(study, join):
    store, address = study("dag", THREE)
    page = join(address, "ann", width=340)
    page.press("1232")
    drawn(page, "1 The desk over 2 each guest; 3 a key over 2 each guest")
    assert not page.overflows()
    page.press("u")
    drawn(page, "1 The desk over 2 each guest")
    page.press(Keys.ARROW_LEFT, "b", Keys.ENTER)
    page.shows("#sentence", "A guard")
    assert answers(store) == [("ann", "0", "1>2>3")]
    page.press("u")
    page.shows("#sentence", "The desk")
    assert answers(store) == []
    assert page.barriers() == []


def test_the_scale_runs_from_yes_to_no_whichever_item_comes_first(study, join):
    store, address = study("scale", TWO)
    page = join(address, "ann")
    selenium.ActionChains(page.driver).double_click(page.find(".option", "Probably no")).perform()
    page.shows("#sentence", "Every <i>lamp</i>")
    page.click(".option", "Probably no")
    page.shows("#done", "All done")
    assert answers(store) == [("ann", "0", "4"), ("ann", "1", "2")]


def test_a_sentence_on_one_screen_is_not_shown_on_another(study, join):
    store, address = study("scale", TWO)
    store.assign("bob")
    page = join(address, "ann")
    page.shows("#sentence", "lamp")
    page.press("1")
    page.shows("#done", "Other people")


def test_labels_store_what_the_words_say_and_ask_only_what_is_plain(study, visit):
    store, address = study("labels", f"[1/ Ann] met [2/ Bob].\n\n{TWO}")
    page = visit(address, width=340)
    page.shows("#example", "Is it the same nurse for every patient?")
    assert page.barriers() == []
    page.enter("#name", "ann")
    page.shows("#news", "A guard stands at every gate. Is it the same guard for every gate?")
    page.shows("#progress", "2 to go")
    assert page.barriers() == []
    page.click(".option", "Could be either")
    page.shows("#sentence", "lamp")
    page.click(".option", "There is just one switch")
    page.shows("#done", "All done")
    assert answers(store) == [("ann", "1", "either"), ("ann", "2", "second")]


def test_labels_with_suggestions_and_a_correction(study, join, steady):
    store, address = study("labels", TWO, suggester=steady)
    page = join(address, "ann")
    page.shows(".option:has(.badge)", "Yes, the same one")
    page.press("e")
    page.click("[aria-label='Remove A guard']")
    page.shows("dialog :disabled", "Use these")
    page.press(Keys.ARROW_RIGHT, Keys.ENTER, Keys.ENTER)
    page.click("dialog button", "Use these")
    page.shows("#asking", "no plain question")
    page.press("e")
    for word in ("A", "guard"):
        page.click("dialog .word", word)
    page.click("[aria-label='A guard: together']")
    page.click("dialog button", "Use these")
    page.click(".option", "Not connected")
    page.shows("#sentence", "lamp")
    page.press("x")
    page.find("#done")
    first, second = store.study().judgments
    assert (first.answer, first.items[0].marks, second.answer) == ("none", ("COLL",), "invalid")
    assert first.suggestion == "first"


def test_the_api_checks_what_the_page_checks(study):
    store, address = study("dag", TWO)
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
        job = client.post("api/next", json={"annotator": "ann"}).json()
        body = {"annotator": "ann", "key": job["key"], "items": job["items"], "answer": "2>1"}
        for wrong in ({"answer": "1>2>1"}, {"answer": "first"}, {"key": "9"}, {"annotator": " "}):
            assert client.post("api/answer", json=body | wrong).status_code == 422
        foreign = client.post("api/answer", json=body, headers={"origin": "http://other.test"})
    assert foreign.status_code == 403
    assert answers(store) == []


def test_answers_survive_a_killed_server(launch, start, tmp_path):
    (tmp_path / "work.qsd").write_text(TWO)
    process, address = launch("annotate", tmp_path / "work.qsd", "--task", "labels")
    assert address.startswith("http://127.0.0.1:")
    with httpx.Client(timeout=60, trust_env=False) as client:
        job = client.post(f"{address}api/next", json={"annotator": "ann"}).json()
        body = {"annotator": "ann", "key": job["key"], "items": job["items"], "answer": "second"}
        client.post(f"{address}api/answer", json=body).raise_for_status()
        process.kill()
        process.wait()
        store = Store(tmp_path / "work.sqlite")
        assert answers(store) == [("ann", job["key"], "second")]
        resumed = client.post(f"{start(create_app(store))}api/next", json={"annotator": "Ann"})
    assert "lamp" in resumed.json()["text"]
    assert resumed.json()["progress"] == {"made": 1, "wanted": 6, "own": 1, "own_left": 1}
