"""Sphinx's directives and roles, as both MyST and reStructuredText write them."""

from __future__ import annotations

import re

from outscope.documents.blocks import code_name
from outscope.documents.markers import is_finished
from outscope.documents.traced import Piece, Traced

__all__ = ["OPTION", "holds_code", "prose_of", "role_text"]

OPTION = re.compile(r"\s*:[\w-]+:(?:\s|$)")

# The body of any other directive is read: better a false finding than a rule that nobody checked.
_CODE = re.compile(
    r"code(?:-block|-cell)?|sourcecode|(?:literal)?include|parsed-literal|raw|math|doctest|toctree"
    r"|test(?:code|output|setup|cleanup)|mermaid|graphviz|(?:di)?graph|(?:plant)?uml|plot|ipython"
    r"|productionlist|autosummary|highlight|index|meta|prompt|console|jupyter-execute|python|r|julia"
    r"|bash|sh|sql|o?js|dot"
)
_PROSE = re.compile(
    r"admonition|attention|caution|danger|error|hint|important|info|note|seealso|tip|warning"
    r"|todo|topic|sidebar|rubric|dropdown|details|card|req"
)
_WORDS = re.compile(r"ref|doc|term|abbr|dfn|emphasis|strong|guilabel|menuselection|sub|sup")
_TITLED = re.compile(r"`++([^`<]*?)\s*(<[^<>]*>)?`")


def holds_code(directive: str) -> bool:
    return bool(_CODE.fullmatch(directive.lower()))


def prose_of(directive: str, argument: str) -> str:
    """The end of a directive's first line that is prose, and no path, version or signature."""
    if re.match("version|deprecated", directive):
        return argument.partition(" ")[2]
    is_sentence = is_finished(argument) and len(argument.split()) > 3
    return argument if is_sentence or _PROSE.fullmatch(directive.lower()) else ""


def role_text(role: str, text: Traced, start: int, end: int) -> Piece:
    """What the role in this span shows: the words of a reference, or else a name."""
    found = _TITLED.search(text.text, start, end)
    if found and (found[2] or _WORDS.fullmatch(role)):
        return text.piece(*found.span(1))
    return code_name(found[1] if found else "", start, end)
