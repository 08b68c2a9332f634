"""Each way in which a sentence may be hidden in a file of text."""

import io
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from outscope import documents, formats
from outscope.core.errors import InputError
from outscope.documents import Reason
from outscope.documents.english import is_foreign
from outscope.formats import text as plain_text

RULE = "A technician shall inspect all valves."


def texts(content, name="a.txt", **options):
    return [each.text for each in documents.parse(content, name, **options).passages]


@pytest.mark.parametrize(("lid", "side"), [("*" * 30, "*"), ("+" + "-" * 28 + "+", "|")])
def test_text_in_a_box_is_read_without_its_frame(lid, side):
    lines = ["", "Notice", "", "A technician shall", "inspect all valves.", ""]
    box = "\n".join([lid, *(f"{side}  {line:26}{side}" for line in lines), lid])
    heading, rule = documents.parse(box, "a.txt").passages
    assert (heading.text, rule.text, rule.line, rule.column) == ("Notice", RULE, 5, 4)


def test_a_ruled_table_is_no_box():
    lid = "+" + "-" * 16 + "+"
    table = "\n".join([lid, "| red    | stop  |", "| green  | go    |", lid])
    assert "stop green" not in " ".join(texts(table))


@pytest.mark.parametrize(
    "before",
    [
        "It stops within 5 s.",
        "It stops within 5s.",
        "It runs at 12 V.",
        "It holds at 40 °C.",
        "It moves at 3 m/s.",
        "See Annex B.",
        "Check pumps, tanks, etc.",
        'Use a 5" pipe.',
    ],
)
@pytest.mark.parametrize("after", [RULE, 'Technicians shall inspect all 6" valves.'])
def test_a_unit_may_end_a_sentence(before, after):
    assert texts(f"{before} {after}") == [before, after]


@pytest.mark.parametrize("before", ["It is sold by Acme Inc.", "Work starts at 9 a.m.", "Go (now."])
def test_an_abbreviation_may_end_a_sentence(before):
    assert texts(f"{before} {RULE} Stop.") == [before, RULE, "Stop."]


@pytest.mark.parametrize(
    "sentence",
    [
        "See Fig. A for all valves.",
        "Dr. A. Lee shall inspect approx. 5 valves, e.g. The Hague's.",
        "Each os.Path has a name.",
        'Print "Done. The end." on each line.',
    ],
)
def test_a_stop_may_end_no_sentence(sentence):
    assert texts(sentence) == [sentence]


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.rst"])
@pytest.mark.parametrize(
    "wrapped",
    [
        "A technician from\nThe Company shall inspect all valves.",
        "A technician shall show\nThe Owner all valves.",
        "A technician shall show\nThe Owner all valves",
        "All valves of Party\nA shall be inspected.",
        "A technician shall inspect\nAll valves.",
        "A technician shall inspect all Class\nA valves that are open.",
        "A technician shall inspect all valves named in paragraph\n(b) of this clause.",
    ],
)
def test_a_line_may_wrap_before_any_word(name, wrapped):
    assert texts(wrapped, name) == [wrapped.replace("\n", " ")]


@pytest.mark.parametrize("above", ["Valves", "Care of Valves", "The pump stops", "Valves\n======"])
def test_a_line_with_no_stop_may_stand_alone(above):
    assert texts(f"{above}\n{RULE}") == [above.split("\n")[0], RULE]


@pytest.mark.parametrize(
    "pause",
    [
        "\n\n\nLee & Rao         Standards Track        [Page 4]\n\f\n"
        "RFC 9999      Valves      May 2020\n\n\n",
        "\n\n4\n\fValve Manual    2020\n\n",
        "\nPage 4 of 9\n\f",
        "\n\f",
        "\nLee     Valves     [Page 4]\n\fRFC 9999      Valves      May 2020\n",
    ],
)
@pytest.mark.parametrize("cut", [12, 18, 26])
def test_a_page_may_break_in_a_sentence(pause, cut):
    first = "The plant runs all day, and\nso it needs care."
    content = f"{first} {RULE[:cut]}{pause}   {RULE[cut:]}\n"
    assert texts(content) == [first.replace("\n", " "), RULE]
    assert [each.text for each in plain_text.loads(content)] == texts(content)


def test_a_footer_and_header_seen_once_are_read_apart():
    content = "A technician shall\n\nAcme Ltd\n\fValve Manual\n\ninspect all valves."
    assert texts(content) == [RULE, "Acme Ltd", "Valve Manual"]


def test_a_sentence_on_every_page_is_no_header():
    assert texts(f"{RULE}\n\nOne.\n\f{RULE}\n\nTwo.\n").count(RULE) == 2


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("tech-\n  nician", "technician"),
        ("tech\u00adni\u00ad\ncian", "technician"),
        ("TECH-\nNICIAN", "TECHNICIAN"),
        ("safety-\ncritical", "safety-critical"),
        ("RS-\n232", "RS-232"),
        ("short-\nand long-term", "short- and long-term"),
        ("\ufb01tter", "fitter"),
    ],
)
def test_words_are_made_whole(broken, whole):
    assert texts(f"A {broken} checks it.") == [f"A {whole} checks it."]


@pytest.mark.parametrize("bullet", ["\uf0b7\t", "\uf0a7 ", "\x88 ", "o\t", "▪ ", "•", "a.\t", "– "])
@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_pasted_bullets(name, bullet):
    assert texts(f"Rules\n{bullet}Staff shall sign\n{bullet}{RULE}", name) == [
        "Rules",
        "Staff shall sign",
        RULE,
    ]


DEEP = "".join(f"{'  ' * level}- x\n" for level in range(30))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "!!! note\n\n    {}"),
        ("a.md", '???+ tip "Title"\n    One.\n\n\n    {}'),
        ("a.md", '- item\n\n    === "Tab"\n\n        !!! note\n            {}'),
        ("a.md", "```{{note}}\n:class: x\n{}\n```"),
        ("a.md", "```{{note}} {}\n```"),
        ("a.md", "````{{tab-item}} A\n> ```{{tip}}\n> {}\n> ```\n````"),
        ("a.md", "```{{eval-rst}}\n.. note:: {}\n```"),
        ("a.md", ":::{{note}}\n{}\n:::"),
        ("a.md", ":::tip[Title]\n{}\n:::"),
        ("a.md", "/// note | Title\n{}\n///"),
        ("a.md", "> [!NOTE]\n> {}"),
        ("a.md", "---\n{}\n\n---\n"),
        ("a.md", "---\n\nNote: it runs.\n\n{}\n\n---\n"),
        ("a.md", "---\nNote: it runs.\n{}\n\n---\n"),
        ("a.md", DEEP + "\n{}"),
        ("a.md", "<details><summary>More</summary>\n{}\n</details>"),
        ("a.md", "It runs.[^1]\n\n[^1]: One.\n\n    {}"),
        ("a.md", "Term\n: {}"),
        ("a.mdx", "import X from './x'\n\n<Note a={{{{b: 1 > 0}}}}>\n    {}\n</Note>"),
        ("a.rst", ".. note:: {}"),
        ("a.rst", ".. req:: Title\n   :id: R1\n\n   .. only:: html\n\n      {}"),
        ("a.rst", ".. versionadded:: 2.0 {}"),
        ("a.rst", "Title\n==\n\n:Field: {}"),
        ("a.rst", ".. list-table::\n\n   * - One\n     - {}"),
        ("a.rst", '.. csv-table::\n\n   "One", "{}"'),
        ("a.rst", f"+---+{'-' * 40}+\n| A | {{}} |\n+---+{'-' * 40}+"),
        ("a.rst", "-\tOne\n\n\t{}"),
        ("a.html", "<style>p {{ top: 0 }}</style><ul><li>One<li>{}</ul>"),
        ("a.txt", "<!DOCTYPE html><title>T</title><p>{}"),
        ("a.csv", "Text\n{}\nThe text, logo, and title shall be bold\n"),
        ("a.csv", "Requirement,Description\nR-1,{}"),
        ("a.csv", 'ID,"Requirement\ntext"\nR-1,{}'),
        ("a.csv", '"Item\nnumber";"Description\n(shall statement)"\n1;{}'),
        ("a.csv", 'ID,Text\n1,"<p class=""x"">One</p><p>{}</p>"'),
        ("a.csv", 'ID,Text\n1,"One._x000D_\n{}_x000D_"'),
    ],
)
@pytest.mark.parametrize("windows", [False, True])
def test_prose_is_found_and_placed_wherever_it_stands(name, content, windows):
    source = content.format(RULE)
    source = "\ufeff" + source.replace("\n", "\r\n") if windows else source
    document = documents.parse(source.encode(), name)
    (passage,) = [each for each in document.passages if "valves" in each.text]
    assert (passage.text, document.source) == (RULE, source)
    assert source[slice(*passage.source_span())] == RULE
    line = source.removeprefix("\ufeff").splitlines()[passage.line - 1]
    assert line[passage.column - 1 : passage.end_column - 1] == RULE


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", ":::{{code-block}} text\n{}\n:::"),
        ("a.md", "::::{{note}}\n:::{{code-cell}}\n{}\n:::\n::::"),
        ("a.md", "```{{code-block}}\n{}\n```"),
        ("a.md", "!!! note\n    ```\n    {}\n    ```"),
        ("a.md", "<pre>\n{}\n</pre>"),
        ("a.rst", "::\n\n    {}"),
        ("a.rst", ".. code-block:: text\n   :caption: X\n\n   {}"),
        ("a.html", "<pre><code>{}</code></pre>"),
    ],
)
def test_code_is_counted_and_not_read(name, content):
    document = documents.parse(content.format(RULE) + "\n\nIt ends.", name)
    assert [each.text for each in document.passages] == ["It ends."]
    assert [each.reason for each in document.skipped] == [Reason.CODE]


@pytest.mark.parametrize("end", ["", "\n"])
def test_a_fence_that_is_never_closed_is_named(end):
    assert documents.parse(f"```\nx\n\n```{end}", "a.md").notes() == []
    (note,) = documents.parse(f"One.\n\n```\nx\n\n{RULE}{end}", "a.md").notes()
    assert note.startswith("a.md:3:1: not read: this code fence is never closed")


def test_rst_opens_no_other_file(tmp_path):
    (tmp_path / "other.rst").write_text(RULE)
    content = (
        f".. include:: {tmp_path}/other.rst\n\n.. csv-table::\n   :file: {tmp_path}/other.rst\n"
    )
    assert RULE not in texts(content, "a.rst")


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", "> A [tech](all 'valves')nician **shall**\r\n> inspect ![all](x) all valves\\."),
        ("a.md", "| x |\n| - |\n| A {term}`technician` shall <b>inspect</b> all valves. |"),
        ("a.rst", "- A `technician <all>`_ **shall**\r\n  inspect :ref:`all <x>` valves\\."),
        ("a.html", "<p>A&nbsp;technician\r\n  shall <a href='all'>inspect</a> <b>all</b> valves."),
        ("a.csv", "Text\n<p>A technician shall inspect <b>all</b> valves.</p>"),
    ],
)
def test_each_word_maps_through_the_markup(name, source):
    (passage,) = [each for each in documents.parse(source, name).passages if each.text != "x"]
    assert passage.text == RULE
    for word in ("shall", "inspect", "valves"):
        start = RULE.index(word)
        at = source.rindex(word)
        assert passage.source_span(start, start + len(word)) == (at, at + len(word))


PIECES = [
    *'*`[]()>-|#\\\n\t\f\r&"_:,\u00a0\u00ad',
    *("\n\n", " ", "    ", "Go on. ", "<b>", "<p>", "!!! ", ":::", "```", "{note}", ".. note::"),
    *("&amp;", "[^1]", "<a@b.c>", "$$", "\n---\n", "<code>", "</code>", "<![", "| - |\n", "1. "),
]


@pytest.mark.parametrize("format", ["text", "markdown", "mdx", "rst", "html", "csv"])
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_text_has_its_words_at_their_places(format, pieces):
    source = "Text\n" * (format == "csv") + "".join(pieces)
    try:
        passages = documents.parse(source, format=format).passages
    except InputError:
        assert format == "csv"
        return
    for passage in passages:
        if (at := passage.text.find("Go on")) >= 0 and "`" not in passage.text:
            assert source[slice(*passage.source_span(at, at + 5))] == "Go on"


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.adoc", b"= Title", "asciidoctor FILE"),
        ("a.odt", b"PK", "save it as .docx"),
        ("a.txt", b"{\\rtf1 x}", "RTF is not read"),
        ("a.md", b"One.\nTw\xf6.", "a.md:2: this is not UTF-8"),
        ("a.md", b"> " * 300 + b"x", "nested too deeply"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "password"),
        ("a.docx", b"x", "cannot read it as a Word file"),
        ("a.pdf", b"x", "cannot read it as a PDF"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_says_what_to_do(name, content, advice):
    with pytest.raises(InputError, match=advice):
        documents.parse(content, name)


def test_a_file_past_the_limit_is_one_message(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"word " * 5_000_000)
    with pytest.raises(InputError, match="a text file may have 20 MB"):
        documents.read(tmp_path / "a.txt")
    with pytest.raises(InputError, match=r"a\.txt:1: a line may have 20 MB"):
        list(plain_text.load(tmp_path / "a.txt"))


def test_a_run_with_no_end_is_one_sentence():
    assert [len(each) for each in texts("word " * 20_000 + "ends. It stops.")] == [100_005, 9]


def test_a_long_stream_is_cut_like_a_file():
    content = "".join(f"Room {number} has\na lamp. " for number in range(9000))
    streamed = [(each.line, each.text) for each in plain_text.loads(content)]
    assert streamed == [(each.line, each.text) for each in documents.parse(content).passages]


def test_plain_english_loads_no_reader_and_no_identifier():
    heavy = {"docx", "docutils", "pypdfium2", "openpyxl", "markdown_it", "py3langid"}
    code = (
        "import sys; from outscope import documents, formats;"
        "documents.english.is_foreign(documents.parse('Untar foo.tgz quietly').passages[0].text);"
        f"print(sorted({heavy} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


@pytest.mark.parametrize(
    ("text", "foreign"),
    [
        ("Jeder Gast bekommt ein Handtuch.", True),
        ("Un technicien doit inspecter toutes les vannes.", True),
        ("Каждый студент прочитал книгу.", True),
        ("每个学生都读了一本书。", True),
        ("Gunzip all *.gz files under /var/tmp", False),
        ('Print "Jeder Gast bekommt ein Handtuch" twice', False),
        ("Kill nginx, rsync dotfiles, rerun `tox -e py311`", False),
        ("José Álvarez visited São Paulo.", False),
        ("Replace α by β", False),
        ("", False),
    ],
)
def test_what_is_plainly_not_english(text, foreign):
    assert is_foreign(text) == foreign


def test_piped_text_is_cut_like_a_file(monkeypatch):
    content = f"{RULE[:18]}\n\nLee     Valves     [Page 1]\n\f\n{RULE[19:]}\n"
    monkeypatch.setattr(sys, "stdin", io.StringIO(content))
    assert [each.text for each in formats.load("-")] == [RULE]


def test_live_text_is_given_at_each_blank_line():
    lines = iter(["No full stop", "", "unread"])
    assert next(formats.load(lines, live=True)).text == "No full stop"
    assert next(lines) == "unread"
