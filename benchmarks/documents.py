"""CPU time and memory to read a document of 100 and of 1,000 pages, in each format.

python benchmarks/documents.py [--pages 100 1000] [--formats md pdf]

A page has 40 sentences, 440 words. Each file is read in a process of its own, with no model.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Callable
from pathlib import Path

SENTENCES_A_PAGE = 40

READ = """
import re, sys, time
from outscope import documents
def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1000
documents.read(sys.argv[2])  # a small one, which imports the reader
start, before = time.process_time(), peak()
count = len(documents.read(sys.argv[1]).passages)
print(count, time.process_time() - start, peak() - before)
"""


def paragraphs(pages: int) -> list[str]:
    sentences = [
        f"A technician shall inspect all valves of unit {number} every week."
        for number in range(pages * SENTENCES_A_PAGE)
    ]
    return [" ".join(sentences[at : at + 5]) for at in range(0, len(sentences), 5)]


def wrapped(texts: list[str], path: Path, valves: str = "valves") -> None:
    path.write_text("\n\n".join(textwrap.fill(text.replace("valves", valves)) for text in texts))


def word(texts: list[str], path: Path) -> None:
    import docx

    document = docx.Document()
    last = document.add_paragraph()
    for text in texts:
        last.insert_paragraph_before(text)
    document.save(str(path))


def pdf(texts: list[str], path: Path) -> None:
    from fpdf import FPDF

    pages = FPDF()
    pages.set_font("Helvetica", size=10)
    for at in range(0, len(texts), 8):
        pages.add_page()
        lines = "\n\n".join(textwrap.fill(text, 95) for text in texts[at : at + 8]).splitlines()
        for row, line in enumerate(lines):
            pages.text(20, 20 + 5 * row, line)
    pages.output(str(path))


def workbook(texts: list[str], path: Path) -> None:
    import openpyxl

    book = openpyxl.Workbook()
    for row in [("ID", "Text"), *enumerate(texts)]:
        book.active.append(row)
    book.save(path)


WRITERS: dict[str, Callable[[list[str], Path], object]] = {
    "txt": wrapped,
    "md": lambda texts, path: wrapped(texts, path, "*valves*"),
    "rst": lambda texts, path: wrapped(texts, path, "*valves*"),
    "html": lambda texts, path: wrapped(
        [f"<p>{text}</p>" for text in texts], path, "<i>valves</i>"
    ),
    "docx": word,
    "pdf": pdf,
    "csv": lambda texts, path: path.write_text("\n".join(["Text", *texts])),
    "xlsx": workbook,
}


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--pages", type=int, nargs="+", default=[100, 1000])
    options.add_argument("--formats", nargs="+", choices=WRITERS, default=list(WRITERS))
    arguments = options.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for suffix in arguments.formats:
            small, large = Path(folder, f"small.{suffix}"), Path(folder, f"large.{suffix}")
            WRITERS[suffix](paragraphs(1), small)
            cells = []
            for pages in arguments.pages:
                WRITERS[suffix](paragraphs(pages), large)
                shown = subprocess.check_output([sys.executable, "-c", READ, large, small])
                count, seconds, megabytes = map(float, shown.split())
                if count != pages * SENTENCES_A_PAGE:
                    sys.exit(f"{suffix}: read {count:.0f} sentences of {pages} pages")
                cells.append(f"{seconds:.2f} s, {megabytes:.0f} MB")
            print(f"| `.{suffix}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
