"""Control characters in users' text and file names never reach a terminal."""

import json
import os
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from outscope import Sentence, formats
from outscope.core.terminal import escaped, unescaped

CONTROLS = "\x1b]0;x\x07\x9b2J\x7f\x08\u202e"
RAW = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]")
TEXT = f"Each cat {CONTROLS} has a toy."
NAME = f"a{CONTROLS}"


@pytest.mark.parametrize(
    "line",
    [
        *(f"analyze -f {NAME}.txt --readings 0 --format {f}" for f in ("tree", "qsd", "jsonl")),
        *(f"mine {NAME}.txt --no-filter all --format {f}" for f in ("text", "qsd", "jsonl")),
        f"analyze -f {NAME}.missing",
        f"analyze Go. -o {NAME}.txt",
        f"lint {NAME}.missing",
        f"stats {NAME}.txt --format jsonl",
        f"stats {NAME}.qsd",
        f"mine {NAME}.txt --filter {NAME}",
        f"mine --{NAME}",
        f"download {NAME}",
        NAME,
    ],
    ids=ascii,
)
def test_nothing_raw_is_printed(call, line):
    Path(f"{NAME}.txt").write_text(TEXT, encoding="utf-8")
    Path(f"{NAME}.qsd").write_text(f"[1/ Each {CONTROLS}", encoding="utf-8")
    _, shown, said = call(line)
    assert "2J" in (shown + said).upper()
    assert not RAW.search(shown + said)


def test_printed_corpora_keep_their_text(call):
    Path("a.txt").write_text(TEXT + r" \u001b", encoding="utf-8")
    for format in ("qsd", "jsonl"):
        shown = call(f"analyze -f a.txt --lines --format {format}")[1]
        assert [each.text for each in formats.load(shown.split("\n"))] == [TEXT + r" \u001b"]


def test_a_terminal_named_as_the_output():
    screen, device = os.openpty()
    formats.dump([Sentence(TEXT)], os.ttyname(device), "text")
    assert os.read(screen, 1000).decode().strip() == escaped(TEXT)
    os.close(screen)
    os.close(device)


@given(st.lists(st.sampled_from(["\\", "u", "001b", "005c", "0041", "\x1b", "\x9b", '"'])))
def test_escapes_lose_nothing(pieces):
    text = "".join(pieces)
    assert unescaped(escaped(text, reversibly=True)) == text
    assert json.loads(escaped(json.dumps(text, ensure_ascii=False))) == text
