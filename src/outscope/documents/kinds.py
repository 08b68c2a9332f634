"""The formats that are read, with their limits, and how to convert those that are not."""

from __future__ import annotations

import re
from pathlib import PurePath
from typing import NamedTuple

from outscope.core.errors import InputError

__all__ = [
    "BINARY_SUFFIXES",
    "FORMATS",
    "MB",
    "Format",
    "UnreadFormatError",
    "format_of",
    "is_document",
    "too_large",
]

MB = 10**6


class Format(NamedTuple):
    title: str
    suffixes: tuple[str, ...]
    limit: int
    """In bytes."""
    is_text: bool = True


FORMATS = {
    "text": Format("a text file", (".txt", ".text"), 20 * MB),
    "markdown": Format("a Markdown file", (".md", ".markdown", ".mkd", ".qmd", ".rmd"), 10 * MB),
    "mdx": Format("an MDX file", (".mdx",), 10 * MB),
    "rst": Format("a reStructuredText file", (".rst", ".rest"), 10 * MB),
    "html": Format("an HTML file", (".html", ".htm", ".xhtml"), 40 * MB),
    "csv": Format("a CSV file", (".csv", ".tsv"), 40 * MB),
    "xlsx": Format("a workbook", (".xlsx", ".xlsm"), 100 * MB, is_text=False),
    "docx": Format("a Word file", (".docx", ".docm", ".dotx"), 200 * MB, is_text=False),
    "pdf": Format("a PDF", (".pdf",), 200 * MB, is_text=False),
}
_BY_SUFFIX = {suffix: name for name, each in FORMATS.items() for suffix in each.suffixes}
BINARY_SUFFIXES = frozenset(key for key, name in _BY_SUFFIX.items() if not FORMATS[name].is_text)

_PANDOC = "convert it with: pandoc FILE -o FILE.md"
_TO_WORD = "save it as .docx, or run: soffice --convert-to docx FILE"
_TO_EXCEL = "save it as .xlsx, or run: soffice --convert-to xlsx FILE"
_UNREAD = {
    **dict.fromkeys((".adoc", ".asciidoc"), ("AsciiDoc", "make HTML of it with: asciidoctor FILE")),
    **dict.fromkeys((".tex", ".latex"), ("LaTeX", _PANDOC)),
    **dict.fromkeys((".org", ".textile", ".wiki", ".typ"), ("this markup", _PANDOC)),
    **dict.fromkeys((".epub", ".ipynb"), ("this format", _PANDOC)),
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), ("this format", _TO_WORD)),
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers"), ("this format", _TO_EXCEL)),
    **dict.fromkeys((".ppt", ".pptx", ".odp"), ("this format", "export the slides as a PDF")),
    **dict.fromkeys((".reqif", ".reqifz"), ("ReqIF", "export the module as .xlsx, CSV or .docx")),
    **dict.fromkeys(
        (".dita", ".dbk", ".docbook", ".texi", ".pod", ".mht", ".mhtml"),
        ("this markup", "make HTML or a PDF of it with its own tools"),
    ),
}
_HTML = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+(?:<\?xml[^>]*+>\s*+|<!--.*?-->\s*+)*+"
    rb"<(?:!doctype html|html|head|body)\b",
    re.I | re.S,
)
_OTHER = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?:(<\?xml)|\{\\rtf)")


class UnreadFormatError(InputError):
    """A document in a format that has no reader. The message says how to convert it."""


def is_document(name: str) -> bool:
    """Whether the suffix is that of a document, in a format that is read or not."""
    suffix = PurePath(name).suffix.lower()
    return suffix in _BY_SUFFIX or suffix in _UNREAD


def format_of(name: str, head: bytes = b"") -> str:
    """The format that the suffix names. For plain text or no known suffix, the first bytes say.

    Raises `InputError` for a format that is known and not read.
    """
    suffix = PurePath(name).suffix.lower()
    if (named := _BY_SUFFIX.get(suffix, "text")) != "text":
        return named
    if suffix in _UNREAD:
        raise UnreadFormatError("{} is not read; {}".format(*_UNREAD[suffix]), name)
    if head.startswith(b"%PDF-"):
        return "pdf"
    if head.startswith(b"PK\x03\x04") and (b"word/" in head or b"xl/" in head):
        return "docx" if b"word/" in head else "xlsx"
    if _HTML.match(head):
        return "html"
    if other := _OTHER.match(head):
        xml = "XML is not read; make HTML or text of it with its own tools"
        raise UnreadFormatError(xml if other[1] else f"RTF is not read; {_TO_WORD}", name)
    return "text"


def too_large(name: str, what: str, limit: int) -> InputError:
    return InputError(f"{what} may have {limit // MB} MB, and this has more; split it", name)
