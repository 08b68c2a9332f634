import csv
import io
from pathlib import Path

from markdown_it import MarkdownIt

from outscope.formats.latex import escape
from outscope.formats.results import Cell, Column, Table, percent

NAMES = ["=1+1", r"a_b & 5% \input{x}", "[bold]<b>|*x*$y$", "\x1b[2J é 猫 σ"]
TABLE = Table(
    [Column("name", is_text=True), Column("F", "closure")],
    [[name, Cell("1.5", "<.001", {"": 1.5, "p": 0.0001})] for name in NAMES]
    + [["none", percent(None)]],
    "100% of #1",
)


def test_csv_has_figures_and_no_formula():
    header, first, *_, last = csv.reader(io.StringIO(TABLE.csv()))
    assert header == ["name", "closure F", "closure F p"]
    assert (first, last) == (["'=1+1", "1.5", "0.0001"], ["none", "", ""])


def test_markdown_and_the_terminal_keep_text_as_text():
    page = MarkdownIt().enable("table").render(TABLE.markdown())
    assert "<td>[bold]&lt;b&gt;|*x*$y$</td>" in page
    assert page.count("<tr>") == 6
    assert NAMES[2] in str(TABLE)
    assert "\x1b" not in str(TABLE)


def test_latex_compiles_and_prints_its_text(typeset):
    page = typeset(TABLE.latex())
    for words in ("& 5% \\input{x}", "[bold]<b>|*x*$y$", "[U+732B]", "(<.001)", "100% of #1"):
        assert words in page


def test_no_character_stops_latex(typeset):
    letters = [*range(1, 0x400), *range(0x2000, 0x2300), 0x1F600]
    assert "U+1F600" in typeset("\\raggedright " + escape(" ".join(map(chr, letters))))


def test_a_graph_in_tikz(call, typeset):
    many = " and ".join(f"[{n}/ the long report]" for n in range(2, 7))
    Path("a.qsd").write_text(
        "[1/ 5% of a_b] is [2/ not] on [3/ each \\\\end{x}] of [4/ it].\nQSD: 4>3>2>1\n\n"
        f"[1/ A clerk] read {many}.\nQSD: 2>3>1; 4,5,6>1"
    )
    assert call("draw a.qsd -o fig.tex")[0] == 0
    assert "(n4.south) -- (n3.north)" in Path("fig.tex").read_text()
    page = typeset("\\input{fig}", "\\usepackage{tikz}")
    assert "3: each \\end{x}" in page
