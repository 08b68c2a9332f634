import httpx
import pytest

from outscope import formats
from outscope.web.annotate import create_app
from outscope.workbench.annotation.store import Store

expect = pytest.importorskip("playwright.sync_api").expect

TWO = "[1/ A guard] stands at [2/ every gate].\n\n[1/ Every <i>lamp</i>] has [2/ a switch].\n"
THREE = "[1/ The desk] sends [2/ each guest] [3/ a key].\n\n" + TWO


@pytest.fixture
def study(start, tmp_path):
    def study(task, text, wanted=1, suggester=None):
        store = Store.create(tmp_path / "study.sqlite", task, wanted)
        store.add((str(n), each) for n, each in enumerate(formats.load(text.splitlines())))
        return store, start(create_app(store, suggester))

    return study


@pytest.fixture
def join(visit):
    def join(address, name, **options):
        page = visit(address, **options)
        page.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator("#progress")).to_be_visible()
        return page

    return join


def answers(store):
    return [(each.annotator, each.key, each.answer) for each in store.study().judgments]


def shows(page, words):
    expect(page.locator("#sentence")).to_contain_text(words)


def drawn(page, orders):
    expect(page.locator("#graph svg")).to_have_attribute("aria-label", orders)


def test_a_dag_by_clicking_with_cycles_refused(study, join):
    store, address = study("dag", THREE)
    page = join(address, "Ann")
    expect(page.locator("#asking h2")).to_have_text("Is it the same key for every guest?")
    page.get_by_role("button", name="No ").first.click()
    drawn(page, "each guest over a key")
    expect(page.locator("#graph text")).to_have_text(["2: each guest", "3: a key"])
    page.locator("#graph").get_by_role("button", name="1: The desk").click()
    page.locator("#graph .node").first.click()
    whole = "The desk over each guest; The desk over a key; each guest over a key"
    drawn(page, whole)
    for words in ("a key", "The desk"):
        page.locator("#sentence .item", has_text=words).click()
    expect(page.locator("#message")).to_contain_text("circle")
    drawn(page, whole)
    page.keyboard.press("Enter")
    shows(page, "A guard")
    assert answers(store) == [("ann", "0", "1>2>3")]
    assert store.study().judgments[0].suggestion is None


def test_a_dag_by_keyboard_with_undo(study, join):
    store, address = study("dag", THREE)
    page = join(address, "ann", width=340)
    page.keyboard.type("1232")
    drawn(page, "The desk over each guest; a key over each guest")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    page.keyboard.press("u")
    drawn(page, "The desk over each guest")
    for key in ("ArrowLeft", "a", "Enter"):
        page.keyboard.press(key)
    shows(page, "A guard")
    assert answers(store) == [("ann", "0", "1>2>3")]
    page.keyboard.press("u")
    shows(page, "The desk")
    expect(page.locator("#graph g > path")).to_have_count(2)
    assert answers(store) == []


def test_two_people_on_the_scale_at_once(study, join):
    store, address = study("scale", TWO)
    ann, bob = join(address, "ann"), join(address, "bob")
    shows(ann, "A guard")
    shows(bob, "Every <i>lamp</i>")
    ann.get_by_role("button", name="Probably no").dblclick()
    expect(ann.locator("#done")).to_contain_text("Other people")
    bob.keyboard.press("1")
    expect(bob.locator("#progress")).to_contain_text("2 of 2")
    expect(bob.locator("#done")).to_contain_text("All done")
    assert answers(store) == [("ann", "0", "4"), ("bob", "1", "1")]


def test_labels_with_suggestions_and_a_correction(study, join, nlp):
    store, address = study("labels", TWO, suggester=nlp)
    page = join(address, "ann")
    suggested = page.locator(".option", has_text="suggestion").get_attribute("aria-keyshortcuts")
    page.keyboard.press("e")
    page.get_by_role("button", name="Remove A guard").click()
    expect(page.get_by_role("button", name="Use these")).to_be_disabled()
    for key in ("ArrowRight", "Enter", "Enter"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Use these").click()
    expect(page.locator("#sentence .item").first).to_have_text("1guard")
    page.keyboard.press("3")
    shows(page, "lamp")
    page.keyboard.press("x")
    expect(page.locator("#done")).to_be_visible()
    first, second = store.study().judgments
    assert (first.answer, first.items[0].text, second.answer) == ("none", "guard", "invalid")
    assert first.suggestion == {"1": "first", "2": "second", "3": "none"}[suggested]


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
