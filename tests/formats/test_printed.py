"""Examples in the layout of Manshadi and Allen's figures 1 and 3."""

import re
from pathlib import Path

import pytest

from outscope import Sentence, formats
from outscope.core.items import items_from_spans
from outscope.formats import qsd

PRINTED = """\
1. Print [1/ every page] of [2/ the report] that has [3/ a chart].

QSD: {2>1, 2>3, 1>3}

2. Underline [1/ the last word] of [2/ each title].

QSD: {2>1}

Figure 1. Two chunked sentences with QSDs
"""
TAGGED = """\
1. Print [1/ every/D page/H] that has [2/ two/CD charts/H/S].

2. Underline [1/ punctuation/H].
"""


@pytest.mark.parametrize(
    "text",
    [
        PRINTED,
        PRINTED.replace("\n\n", "\n"),
        PRINTED.replace("\n\n", "\n").replace(" that ", "\nthat ").replace("each ", "each\n"),
        re.sub(r"(?m)^(\d)\.", r"(\1)", PRINTED),
    ],
    ids=["spaced", "tight", "wrapped", "bracketed"],
)
def test_numbers_are_ids_and_the_caption_is_a_comment(tmp_path, text):
    (tmp_path / "pasted.txt").write_text(text)
    first, second = sentences = list(formats.load(tmp_path / "pasted.txt"))
    assert first.text == "Print every page of the report that has a chart."
    assert [(each.meta["id"], str(each.scoping)) for each in sentences] == [
        ("1", "2>1>3"),
        ("2", "2>1"),
    ]
    assert second.items[1].text == "each title"
    assert second.extra == (("#", "Figure 1. Two chunked sentences with QSDs"),)
    assert qsd.loads(qsd.dumps(sentences)) == sentences


def test_word_tags_need_no_key():
    first, second = qsd.loads(TAGGED)
    assert (first.text, second.text) == (
        "Print every page that has two charts.",
        "Underline punctuation.",
    )
    assert [word.tags for word in first.tags] == [("D",), ("H",), ("CD",), ("H", "S")]


@pytest.mark.parametrize("words", ["the CI/CD job", "the W/H ratio", "the R/D and CI/CD staff"])
def test_a_slash_in_a_word_is_no_tag(words):
    assert qsd.loads(f"Check [1/ {words}].")[0].text == f"Check {words}."


@pytest.mark.parametrize("text", ["1. Go home.", "Figure 1. A map", "every/D line/H"])
def test_text_that_only_looks_printed_reads_back(text):
    spans = [(0, len(text))] * ("/" in text)
    sentences = [Sentence("Stop."), Sentence(text, items_from_spans(text, spans))]
    assert qsd.loads(qsd.dumps(sentences)) == sentences


def test_the_papers_own_figures(shared):
    paper = (shared.parent / "papers" / "manshadi-allen-2011.md").read_text()
    figures = re.findall(r"(?ms)^1\. Print.*?^Figure \d\..*?$", paper)
    labelled, tagged = map(qsd.loads, figures)
    assert [str(each.scoping) for each in labelled] == ["2>1>3,4", "5>2,4; 2>1; 4>3"]
    assert tagged[1].text == labelled[1].text
    assert len(tagged[1].tags) == 10


def test_draw_shows_the_corpus_labels(call):
    Path("pasted.qsd").write_text(PRINTED.replace("{2>1}", "{1>2}"))
    status, shown, _ = call("draw pasted.qsd --id 2 --format dot")
    assert (status, re.findall(r"\d -> \d", shown)) == (0, ["1 -> 2"])
    assert call("draw pasted.qsd --id 3")[0] == 2
