import pytest

from outscope.web.serve import create_app

expect = pytest.importorskip("playwright.sync_api").expect

GUARD = "A guard stands at every gate."


@pytest.fixture
def analyse(start, visit, nlp):
    def analyse(text, **options):
        page = visit(start(create_app(nlp)), **options)
        page.get_by_label("A sentence").fill(text)
        page.keyboard.press("Enter")
        return page

    return analyse


def test_clicking_an_order_pins_it_and_ranks_again(analyse):
    page = analyse(GUARD)
    readings = page.locator("#readings > li")
    expect(readings).to_have_count(2)
    expect(page.locator("#sentence .item")).to_have_text(["1A guard", "2every gate"])
    for order, formula in (
        ("A guard over every gate", "a("),
        ("every gate over A guard", "every("),
    ):
        page.locator("#orders").get_by_role("button", name=order).click()
        expect(page.locator("#pins")).to_contain_text(order)
        expect(page.locator("#graph svg")).to_have_attribute("aria-label", order)
        expect(readings.locator("strong")).to_have_text(["100%"])
        assert readings.locator("code").inner_text().startswith(formula)
    page.reload()
    page.locator("#pins button").click()
    expect(readings).to_have_count(2)


def test_by_keyboard_on_a_narrow_screen(analyse):
    page = analyse(f"{GUARD} Every lamp has a switch.", width=340)
    expect(page.locator("#readings > li")).to_have_count(2)
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#sentence")).to_contain_text("Every lamp")
    for key in ("Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#pins")).to_contain_text("Every lamp over a switch")
    page.keyboard.type("21")
    expect(page.locator("#pins")).to_contain_text("a switch over Every lamp")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_text_stays_text_and_items_can_be_corrected(analyse):
    page = analyse("🙂 Every page shows a <img src=x> tag.")
    expect(page.locator("#sentence .item", has_text="Every page")).to_be_visible()
    assert page.locator("main img").count() == 0
    page.get_by_role("button", name="Correct the items").click()
    for word in ("Every", "shows"):
        page.get_by_role("button", name=word, exact=True).click()
    page.get_by_role("button", name="Use these").click()
    expect(page.locator("#graph")).to_contain_text(": Every page shows")


def test_a_refusal_is_shown(analyse):
    expect(analyse("word " * 300).locator("#message")).to_contain_text("the limit is 200")
