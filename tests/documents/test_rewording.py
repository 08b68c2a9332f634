import pytest

from outscope import documents
from outscope.documents.rewording import reword

ALL = "Keep unread letters and unread parcels."
NEAR = "Keep parcels and unread letters."


@pytest.mark.parametrize(
    ("name", "source", "wording", "expected"),
    [
        (
            "a.txt",
            "\ufeffNotes\r\n\r\n1. Keep  unread\r\n   letters and parcels.  Go.\r\n",
            ALL,
            "\ufeffNotes\r\n\r\n1. Keep  unread\r\n   letters and unread parcels.  Go.\r\n",
        ),
        (
            "a.md",
            "> Keep **unread** letters and\n> [parcels](p.md).\n",
            ALL,
            "> Keep **unread** letters and\n> **unread** [parcels](p.md).\n",
        ),
        (
            "a.md",
            "Keep **unread letters** and [parcels](p.md).",
            NEAR,
            "Keep [parcels](p.md) and **unread letters**.",
        ),
        (
            "a.md",
            "Keep **unread letters** and parcels.",
            ALL,
            "Keep **unread letters** and unread parcels.",
        ),
        (
            "a.md",
            "*Keep* letters and parcels.",
            "Always keep letters and parcels.",
            "Always *keep* letters and parcels.",
        ),
        ("a.md", "**Keep unread letters and parcels.**", NEAR, f"**{NEAR}**"),
        (
            "a.rst",
            ".. note::\n\n   Keep *unread* letters\n   and parcels.\n",
            ALL,
            ".. note::\n\n   Keep *unread* letters\n   and *unread* parcels.\n",
        ),
    ],
)
def test_only_the_changed_words_are_touched(name, source, wording, expected):
    document = documents.parse(source, name)
    (position,) = (n for n, each in enumerate(document.passages) if "letters" in each.text)
    assert reword(document, {position: wording}) == (expected, [])


@pytest.mark.parametrize(
    ("name", "source", "wording"),
    [
        ("a.md", "Keep letters and [parcels](p.md).", "Keep letters."),
        ("a.md", "Keep letters.", "Keep *all* letters."),
        ("a.html", "<p>Keep letters.</p>", "Keep all letters."),
    ],
)
def test_a_change_that_would_lose_or_make_markup_is_left(name, source, wording):
    assert reword(documents.parse(source, name), {0: wording}) == (source, [0])
