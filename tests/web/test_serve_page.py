"""One sentence on the page of `serve`."""

import json
from urllib.parse import quote

import pytest

from outscope.web.serve import create_app

selenium = pytest.importorskip("selenium.webdriver")
Keys = selenium.Keys

GUARD = "A guard stands at every gate."
NURSES = "Nurses must wear a badge."
DESK = "Every clerk sends each guest a key."
MOTHER = "Every girl thanked her mother."
PINS = "#pins button"


@pytest.fixture
def address(start, steady):
    return start(create_app(steady))


@pytest.fixture
def analyse(address, visit):
    def analyse(text, **options):
        page = visit(address, **options)
        page.enter("#text", text)
        return page

    return analyse


def link(**fields):
    return "#" + quote(json.dumps(fields, separators=",:"))


def ticked(page):
    return page.run(
        "return [...document.querySelectorAll('dialog :checked')].map(e => e.ariaLabel)"
    )


def test_a_pin_ranks_again_and_keeps_the_focus(analyse):
    page = analyse(GUARD)
    page.shows("#readings .share", "60%", "40%")
    page.shows("#news", "2 readings. The likeliest:")
    page.click("#readings .pill", "2 every gate over 1 A guard")
    page.shows("#readings code", "every(")
    page.shows("#readings .share", "One reading is left under your pins")
    page.shows(":focus", "2 every gate over 1 A guard")
    page.press(Keys.ENTER)
    page.shows("#readings .share", "60%", "40%")
    assert page.run("return document.activeElement !== document.body")
    page.press("12")
    page.shows(PINS, "1 A guard over 2 every gate")
    assert page.find("#graph svg").get_attribute("aria-label") == "1 A guard over 2 every gate"


def test_no_marks_is_an_answer_and_marks_cannot_contradict(analyse):
    page = analyse(NURSES)
    page.click("#edit")
    page.shows("dialog dt", "any such", "one by one", "together")
    for name in ("together", "one by one"):
        if f"Nurses: {name}" not in ticked(page):
            page.click(f"[aria-label='Nurses: {name}']")
    assert "Nurses: together" not in ticked(page)
    for name in ticked(page):
        page.click(f"[aria-label='{name}']")
    page.click("dialog button", "Use these")
    page.shows("#corrected .hint", "as you corrected")
    page.click("#edit")
    assert ticked(page) == []


def test_what_was_said_outlives_every_move_and_back_undoes_a_step(analyse):
    text = f"{DESK} {GUARD}"
    page = analyse(text)
    page.click(".passage", "Every clerk")
    page.shows("#orders button", *[""] * 6)
    quickly = (
        "for (const e of arguments) document.querySelector(`#orders [data-focus='${e}']`).click()"
    )
    page.run(quickly, "3>1", "3>2")
    both = "3 a key over 1 Every clerk", "3 a key over 2 each guest"
    page.shows(PINS, *both)
    page.click(".passage", "A guard")
    page.shows(PINS)
    page.click(".passage", "Every clerk")
    page.shows(PINS, *both)
    page.enter("#text", text)
    page.shows(PINS, *both)
    page.driver.refresh()
    page.shows(PINS, *both)
    page.shows("#text", text)
    page.driver.back()
    page.shows("#sentence", "A guard")
    page.driver.back()
    page.shows(PINS, *both)
    page.driver.back()
    page.shows(PINS, both[0])
    page.driver.forward()
    page.shows(PINS, *both)
    bookmark = page.driver.current_url
    page.find("#text").send_keys(" Unsent")
    page.driver.refresh()
    page.shows("#text", "Unsent")
    page.driver.get("about:blank")
    page.driver.get(bookmark)
    page.shows(PINS, *both)
    page.enter("#text", NURSES)
    page.shows("#sentence", "Nurses")
    assert "clerk" not in page.driver.current_url


def test_a_click_survives_a_result_that_comes_while_the_button_is_down(analyse):
    page = analyse(DESK)
    first, second = (page.find(f"#orders [data-focus='3>{n}']") for n in (1, 2))
    page.run("arguments[0].scrollIntoView({ block: 'center' })", second)
    selenium.ActionChains(page.driver, 0).click_and_hold(second).perform()
    page.run("arguments[0].click()", first)
    answered = "return performance.getEntries().filter((e) => e.name.endsWith('analyze')).length"
    page.until(lambda: page.run(answered) == 2)
    selenium.ActionChains(page.driver, 0).release().perform()
    page.shows(PINS, "over 1", "over 2")


def test_each_notation_can_be_copied_or_says_why_not(analyse, steady):
    page = analyse(GUARD)
    reading = steady(GUARD).readings(1)[0]
    for notation in ("fol", "tptp", "smtlib", "latex", "logic"):
        page.choose("#notation", notation)
        page.click("#readings button", "Copy")
        page.has_copied(getattr(reading, notation))
    page.run("navigator.clipboard.writeText = () => Promise.reject()")
    page.click("#readings button", "Copy")
    page.shows("dialog textarea", reading.logic)


def test_a_doubtful_formula_is_marked_and_a_missing_one_explained(analyse, monkeypatch):
    from outscope.readings.reading import Reading

    real = Reading.to_record
    faults = {"confidence": 0.2, "opaque": ["at <b>"], "tptp": None, "no_fol": "it is too odd"}
    monkeypatch.setattr(Reading, "to_record", lambda self: real(self) | faults)
    page = analyse(GUARD)
    page.shows(
        ".doubt", *["Doubtful formula Its chance of being right is 20%. Not analysed: “at <b>”"] * 2
    )
    page.choose("#notation", "tptp")
    page.shows("#readings li", *["no form in TPTP: it is too odd"] * 2)


def test_readings_that_differ_only_in_a_choice_say_how(analyse):
    page = analyse("Archive unread letters and parcels.")
    page.shows("#readings .pill", "“unread” goes with every part", "the nearest part only")
    page.click("#readings .pill", "nearest")
    page.shows(PINS, "nearest")
    assert page.texts("#readings code")[0].count("unread") == 1


def test_nonsense_gets_no_reading_and_no_stale_result(analyse):
    page = analyse(GUARD)
    for text, reason in [
        ("Jeder Schüler liest ein Buch über die Geschichte.", "not English"),
        ("Каждый студент читает книгу.", "not English"),
        ("???", "no words"),
        ("🙂", "no words"),
        ("word " * 900, "; split it"),
    ]:
        page.enter("#text", text)
        page.shows("#refusal", reason)
        page.shows("#news", reason)
        page.shows("#readings")
    page.enter("#text", GUARD)
    page.find("#readings")
    page.enter("#text", " ")
    page.shows("#message[role=alert]", "Type a sentence")
    page.shows("#readings")


def test_tags_are_no_items_and_text_stays_text(analyse):
    page = analyse("<p>Every page has <b>a title</b>.</p>")
    page.shows("#sentence .item", "1 Every page", "2 a title")
    page.shows("#notes", "read as HTML")
    page.enter("#text", "🙂 Every page shows a <img src=x> tag.")
    page.shows("#sentence", "<img")
    page.click("#edit")
    for word in ("Every", "shows"):
        page.click("dialog .word", word)
    page.click("dialog button", "Use these")
    page.shows("#graph", ": Every page shows")
    assert not page.run("return document.querySelector('main img')")


def test_a_removed_item_is_noted_and_no_certainty_shown(analyse):
    page = analyse(GUARD)
    page.click("#edit")
    page.click("[aria-label='Remove A guard']")
    page.click("dialog button", "Use these")
    page.shows("#corrected .hint", "No longer an item: “A guard”")
    assert "100%" not in page.texts("#result")[0]
    page.click("#corrected button")
    page.shows("#sentence .item", "A guard", "every gate")


def test_a_pin_that_cannot_hold_is_not_offered_or_drawn(analyse, address):
    page = analyse(MOTHER)
    page.shows("#orders .barred", "2 her mother over 1 Every girl cannot hold")
    page.click("#sentence .item", "her mother")
    page.shows("#sentence :disabled", "Every girl")
    page.press("1")
    page.shows("#message", "“her mother” cannot be put over “Every girl”")
    page.shows(PINS)
    page.driver.get(address + link(text=MOTHER, require=[[2, 1]], readings=4))
    page.shows("#message", "The pins no longer fit")
    assert page.find("#graph svg").get_attribute("aria-label") == "1 Every girl over 2 her mother"


def test_links_of_the_first_release_open_and_damaged_ones_say_so(address, visit):
    items = [{"start": 2, "end": 7, "marks": []}, {"start": 18, "end": 28, "marks": []}]
    whole = link(text=GUARD, items=items, require=[[2, 1]], readings=4)
    page = visit(address + whole)
    page.shows(PINS, "2 every gate over 1 guard")
    page.enter("#text", GUARD)
    page.shows(PINS, "2 every gate over 1 guard")
    page.driver.get(address + whole[: whole.index("every") - 1])
    page.shows("#message", "cut off")
    page.shows("#text", "A guard stands at")
    page.shows("#examples", "Try:")


def test_items_with_the_same_words_can_be_told_apart_on_a_phone(analyse):
    page = analyse("A guard saw a dog, and a guard fed a dog.", width=340)
    page.click("#all")
    orders = page.texts("#orders .order")
    assert len({order.lower() for order in orders}) == len(orders) == 12
    assert not page.overflows()


def test_nothing_bars_a_screen_reader(address, visit):
    page = visit(address)
    assert page.barriers() == []
    page.enter("#text", f"{GUARD} {MOTHER} Archive unread letters and parcels.")
    page.click(".passage", "A guard")
    page.click("#orders button")
    page.click(".finding .option")
    page.enter("#conclusion", "A guard stands.")
    page.find("#verdict strong")
    assert page.barriers() == []
    page.click("#edit")
    assert page.barriers() == []
