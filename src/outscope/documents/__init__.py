"""From a document to its sentences, each with its exact place. Nothing is skipped in silence.

document = documents.read("spec.docx")
document.passages, document.skipped
"""

from outscope.documents.document import Document, Passage, Reason, Skip
from outscope.documents.kinds import BINARY_SUFFIXES, FORMATS, format_of, is_document
from outscope.documents.reading import parse, read, sentence_spans

__all__ = [
    "BINARY_SUFFIXES",
    "FORMATS",
    "Document",
    "Passage",
    "Reason",
    "Skip",
    "format_of",
    "is_document",
    "parse",
    "read",
    "sentence_spans",
]
