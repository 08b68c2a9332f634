"""A whole document on the page of `serve`."""

import pytest
from openpyxl import Workbook

from outscope.web.serve import create_app

VAGUE = "Archive unread letters and parcels."
LIST = "1. The door is red\nR1. Archive unread letters and parcels\n(a) The lamp is lit\n\n???"


@pytest.fixture
def page(start, steady, visit):
    return visit(start(create_app(steady)), width=360)


def open_file(page, path):
    page.driver.find_element("id", "file").send_keys(str(path))


def rewrite(page):
    """Choose the second rewrite of the one finding, and give its words."""
    page.click(".finding .option + .option")
    page.shows(".finding .badge", "Rewritten")
    return page.texts(".passage ins")[0]


def test_a_pasted_list_is_linted_and_its_rewrites_can_be_taken_away(page):
    page.enter("#text", LIST)
    page.shows("#summary", "4 sentences, 1 ambiguous, 1 not checked")
    assert page.texts(".passage .text")[:3] == ["The door is red", VAGUE[:-1], "The lamp is lit"]
    assert "unread" in page.texts(".passage mark")[0]
    page.shows(".finding .rule", "modifier-reach")
    page.shows("#news", "1 ambiguous")
    page.click("#flagged")
    page.shows(".passage", "Archive")
    chosen = rewrite(page)
    page.driver.refresh()
    page.click("#copy-text")
    page.has_copied(LIST.replace(VAGUE[:-1], chosen))
    page.click(".passage", "Archive")
    page.find("#sentence")
    assert not page.overflows()


def test_a_file_comes_back_with_all_other_bytes_as_they_were(page, tmp_path):
    source = f"\ufeff# Rules 🙂\r\n\r\nThe *door* is red. {VAGUE}\r\n"
    (tmp_path / "rules.md").write_bytes(source.encode())
    open_file(page, tmp_path / "rules.md")
    chosen = rewrite(page)
    page.driver.refresh()
    page.click("#save-text")
    saved = page.downloads / "rules-clarified.md"
    page.until(lambda: saved.exists() and saved.stat().st_size)
    assert saved.read_bytes() == source.replace(VAGUE, chosen).encode()


def test_a_workbook_gives_a_list_of_changes_and_an_unread_format_a_reason(page, tmp_path):
    book = Workbook()
    for row in (["ID", "Requirement"], ["R1", "The door is red."], ["R2", VAGUE]):
        book.active.append(row)
    book.save(tmp_path / "spec.xlsx")
    open_file(page, tmp_path / "spec.xlsx")
    chosen = rewrite(page)
    page.click("#copy-text", "list of changes")
    page.has_copied(f"cell Sheet!B3\n- {VAGUE}\n+ {chosen}\n")
    (tmp_path / "old.doc").write_bytes(b"\0")
    open_file(page, tmp_path / "old.doc")
    page.shows("#message", "save it as .docx")
    page.shows(".passage")
    page.driver.back()
    page.shows(".passage ins", chosen)


def test_a_verdict_follows_what_the_user_pins(page):
    page.enter("#text", "Every guest owns a key. Ann is a guest.")
    page.enter("#conclusion", "Ann owns a key.")
    page.shows("#verdict strong", "Yes, it follows")
    page.shows("#verdict li:has(button)", "sentence 1", "sentence 2")
    page.enter("#conclusion", "There is a key that every guest owns.")
    page.shows("#verdict", "It would follow if sentence 1 means")
    page.click("#verdict button", "sentence 1")
    page.click("#orders button", "2 a key over 1 Every guest")
    page.shows("#verdict strong", "Yes, it follows")
    page.enter("#text", "No guest sleeps. Ann is a guest. Ann sleeps.")
    page.click("#clash")
    page.shows("#verdict strong", "cannot all hold")
