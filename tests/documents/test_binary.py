"""Word files, PDFs and workbooks, and that one document reads the same in every format."""

import io
import tracemalloc
import zipfile

import docx
import openpyxl
import pytest
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from fpdf import FPDF
from openpyxl.styles import Font
from PIL import Image

from outscope import documents, formats
from outscope.core.errors import InputError
from outscope.documents import Reason
from outscope.documents.readers import office
from outscope.workbench.mining import mine

RULE = "A technician shall inspect all valves."
TITLE = "Care of valves"
PROSE = ["Each pump shall stop within 5 s.", RULE, "The Owner shall keep a log of every visit."]
ITEMS = ["Staff shall sign each form", "No guest may enter a cell"]
ROW = ["R-1", "Every gate shall have a guard who knows all the rules of the plant."]
ALL = [TITLE, *PROSE, *ITEMS, *ROW]


def saved(thing):
    thing.save(file := io.BytesIO())
    return file.getvalue()


def texts(data, name, **options):
    return [each.text for each in documents.parse(data, name, **options).passages]


def word():
    document = docx.Document()
    document.add_heading(TITLE)
    document.add_paragraph(" ".join(PROSE))
    for item in ITEMS:
        document.add_paragraph(item, style="List Bullet")
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ROW, strict=True):
        cell.text = text
    return saved(document)


class Manual(FPDF):
    def header(self):
        self.set_font("Helvetica", size=9)
        self.cell(text="Plant Manual")
        self.ln(12)

    def footer(self):
        self.set_y(-15)
        self.cell(text=f"Acme - {self.page_no()}")


def pdf(kind=FPDF, height=297):
    pages = kind(format=(90, height))
    pages.add_page()
    for size, text in ((16, TITLE), (11, " ".join(PROSE)), *((11, f"- {item}") for item in ITEMS)):
        pages.set_font("Helvetica", size=size)
        pages.multi_cell(0, 5, text, new_x="LMARGIN", align="L")
    with pages.table(first_row_as_headings=False, line_height=5, text_align="LEFT") as table:
        table.row(ROW)
    return bytes(pages.output())


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def test_one_document_in_every_format():
    prose, listed = " ".join(PROSE), "".join(f"- {item}\n" for item in ITEMS)
    cells = [TITLE, prose, listed, *ROW]
    html = f"<h1>{TITLE}</h1><p>{prose}<ul><li>{'<li>'.join(ITEMS)}</ul><td>{'<td>'.join(ROW)}"
    forms = {
        "a.txt": "\n\n".join(cells),
        "a.md": f"# {TITLE}\n{prose}\n{listed}\n{ROW[0]} | {ROW[1]}\n--|--\n",
        "a.rst": f"{TITLE}\n{'=' * 14}\n{prose}\n\n{listed}\n=== ===\n{' '.join(ROW)}\n=== ===\n",
        "a.html": html,
        "a.csv": "Text\n" + "".join(f'"{cell}"\n' for cell in cells),
        "a.xlsx": saved(workbook(["Text"], *([cell] for cell in cells))),
        "a.docx": word(),
        "a.pdf": pdf(),
    }
    assert {name: texts(data, name) for name, data in forms.items()} == dict.fromkeys(forms, ALL)
    for name in ("a.xlsx", "a.docx", "a.pdf"):
        assert texts(forms[name], "upload") == ALL


@pytest.mark.parametrize("name", ["a.docx", "a.pdf", "a.xlsx", "a.md", "a.html"])
def test_the_other_commands_read_what_lint_reads(tmp_path, name):
    makers = {"a.docx": word, "a.pdf": pdf, "a.xlsx": lambda: saved(workbook(["Text"], [RULE]))}
    data = makers[name]() if name in makers else RULE.replace("all", "<b>all</b>").encode()
    (tmp_path / name).write_bytes(data)
    assert [each.text for each in formats.load(tmp_path / name)] == texts(data, name)
    assert RULE in [record["text"] for record in mine(tmp_path)]


def test_a_csv_is_a_document_unless_it_is_kamaths(tmp_path):
    (tmp_path / "a.csv").write_text(f"Sentence,Note\n{RULE},It is new.\n")
    assert [each.text for each in formats.load(tmp_path / "a.csv")] == [RULE]
    assert [each.text for each in formats.load(tmp_path / "a.csv", column="note")] == ["It is new."]


@pytest.mark.parametrize("height", [63, 68])
def test_a_pdf_goes_on_past_its_footer_and_header(height):
    document = documents.parse(pdf(Manual, height), "a.pdf")
    assert [each.text for each in document.passages] == ALL
    assert {each.reason for each in document.skipped} == {Reason.RUNNING_HEAD}
    assert document.passages[0].place == (2, 1, None, 1)
    assert document.passages[-1].page > 1


def test_a_pdf_with_a_hyphen_at_a_lines_end():
    pages = FPDF()
    pages.add_page()
    pages.set_font("Helvetica")
    pages.multi_cell(0, 5, RULE.replace("inspect", "in-\nspect"))
    assert texts(bytes(pages.output()), "a.pdf") == [RULE]


def test_a_scan_is_named():
    pages = FPDF()
    pages.add_page()
    pages.image(Image.new("L", (8, 8)), 0, 0, 210, 290)
    with pytest.raises(InputError, match="ocrmypdf"):
        documents.parse(bytes(pages.output()), "a.pdf")

    pages = Manual()
    pages.add_page()
    pages.cell(text=RULE)
    pages.add_page()
    pages.image(Image.new("L", (8, 8)), 0, 0, 210, 290)
    (note,) = documents.parse(bytes(pages.output()), "a.pdf").notes()
    assert "(page 2): not read: this page is a picture" in note


def test_word_reads_as_with_all_changes_accepted():
    document = docx.Document()
    document.add_paragraph("One.")
    document.element.body.insert(
        1,
        parse_xml(
            f"""<w:sdt {nsdecls("w")}><w:sdtContent><w:p>
            <w:r><w:t xml:space="preserve">Go. A tech</w:t><w:softHyphen/><w:t>nician </w:t></w:r>
            <w:del><w:r><w:delText>may</w:delText></w:r></w:del>
            <w:ins><w:r><w:t>shall</w:t></w:r></w:ins>
            <w:r><w:instrText>REF x</w:instrText></w:r>
            <w:r><w:pict><w:txbxContent><w:p><w:r><w:t>Box.</w:t></w:r></w:p></w:txbxContent></w:pict></w:r>
            <w:hyperlink><w:r><w:tab/><w:t>inspect all valves.</w:t></w:r></w:hyperlink>
            </w:p></w:sdtContent></w:sdt>"""
        ),
    )
    found = [
        (p.line, p.column, p.text) for p in documents.parse(saved(document), "a.docx").passages
    ]
    assert found == [(1, 1, "One."), (2, 1, "Go."), (2, 5, RULE), (3, 1, "Box.")]


def test_a_file_that_unpacks_too_far(monkeypatch):
    monkeypatch.setattr(office, "MAX_XML", 10**6)
    with zipfile.ZipFile(file := io.BytesIO(word()), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/more.xml", " " * 10**6)
    with pytest.raises(InputError, match="unpacked, a Word file may have 1 MB"):
        documents.parse(file.getvalue(), "a.docx")


@pytest.mark.parametrize(
    "rows",
    [
        [["Requirement", "Description"], ["R-1", RULE]],
        [["Requirements"], [], ["Requirement\nID", "Requirement\ntext"], ["R 1", RULE]],
        [["Text"], ["<p>A technician shall inspect <b>all</b> valves.</p>"]],
        [["Text"], ["A technician shall_x000D_\ninspect all valves._x000D_"]],
    ],
)
def test_the_prose_of_a_sheet_is_found(rows):
    assert texts(saved(workbook(*rows)), "a.xlsx") == [RULE]


def test_a_formula_with_no_value_is_a_loss():
    book = workbook(["Part", "Text"], ["valves", '="Inspect all "&A2'], ["x", RULE])
    document = documents.parse(saved(book), "a.xlsx")
    assert [(each.place.cell, each.is_loss) for each in document.skipped] == [("Sheet!B2", True)]
    assert [each.text for each in document.passages] == [RULE]


def test_memory_follows_the_content():
    book = workbook(["Text"], *([RULE] for _ in range(500)))
    for row in range(1, 502):
        book.active.cell(row, 16384).font = Font(bold=True)
    data = saved(book)
    tracemalloc.start()
    found, peak = texts(data, "a.xlsx"), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == [RULE] * 500
    assert peak < 20e6  # whole rows would take 65 MB
