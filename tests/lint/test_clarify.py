import io
from pathlib import Path

import pytest

from outscope.lint import answers

BEFORE = (
    b"# Post\r\n\r\nDelete **unread** letters and parcels.\r\n\r\n"
    b"- The gateway shall not log tokens and cookies.\r\n"
)
AFTER = BEFORE.replace(b"and parcels", b"and **unread** parcels").replace(b"log ", b"log both ")
LINE = "clarify a.md --threshold 0"


@pytest.fixture(autouse=True)
def document(call, divided, tmp_path_factory, monkeypatch):
    cache = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr(answers, "cache_folder", lambda: cache)
    Path("a.md").write_bytes(BEFORE)
    return Path("a.md")


def test_it_shows_a_diff_and_then_writes(call, document):
    status, output, _ = call(LINE, "2\nwhat\n2\ny\n")
    assert (status, document.read_bytes()) == (0, AFTER)
    assert "+- The gateway shall not log both tokens and cookies.\n" in output
    assert "Nothing to change" in call(LINE)[2]


def test_no_answer_is_lost(call, document):
    assert call(LINE, "2\n")[0] == 1
    status, _, messages = call(LINE, "2\nn\n")
    assert (status, "unread" in messages, document.read_bytes()) == (0, False, BEFORE)
    document.write_bytes(b"New.\r\n\r\n" + BEFORE)
    assert call(LINE, "y\n")[0] == 0
    assert document.read_bytes() == b"New.\r\n\r\n" + AFTER


def test_restart_keep_and_own_wording(call, document):
    call(LINE, "2\n")
    assert call(f"{LINE} --restart", "k\ne\nThe gateway shall log nothing.\ny\n")[0] == 0
    assert document.read_bytes() == BEFORE.replace(b"not log tokens and cookies", b"log nothing")


def test_a_file_that_changed_meanwhile_is_not_replaced(call, document):
    class Editing(io.StringIO):
        def readline(self):
            document.write_bytes(BEFORE + b"More.")
            return super().readline()

    status, _, messages = call(LINE, Editing("2\n2\ny\n"))
    assert (status, "has changed" in messages) == (2, True)
    assert document.read_bytes() == BEFORE + b"More."


def test_other_formats_get_a_list_of_changes(call):
    table = "id,text\n1,Delete unread letters and parcels.\n"
    Path("a.csv").write_text(table)
    status, output, _ = call("clarify a.csv --threshold 0", "1\n")
    assert (status, Path("a.csv").read_text()) == (0, table)
    assert "- Delete unread letters and parcels.\n+ Delete parcels and unread letters.\n" in output
