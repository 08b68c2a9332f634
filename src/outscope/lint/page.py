"""Findings as one HTML page, in the text of their documents. It has no script and loads nothing."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from html import escape
from pathlib import Path

from outscope.ambiguity import RULES
from outscope.core.terminal import escaped
from outscope.documents import FORMATS, Document, Passage
from outscope.lint.findings import Finding

__all__ = ["to_html"]

_STYLE = Path(__file__).with_name("page.css")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_LIKELY = 0.3  # the score from which about half of the findings are arguable
_LESS_LIKELY = (
    '<h2>Less likely to matter</h2><p class="soft">Most readers will take these in one way. '
    "A glance will tell whether it is yours.</p>"
)
_PARAGRAPH = re.compile(r"\n\s*\n|\n\s*(?:[-*+|#\u2022]|\(?\w{1,3}[.)] )")


def to_html(
    findings: Sequence[Finding], documents: Iterable[Document], summary: str, notes: Sequence[str]
) -> str:
    """The findings are numbered as they are given. Documents with none are left out."""
    numbers = {id(each.passage): (n, each) for n, each in enumerate(findings, 1)}
    shown = [each for each in documents if any(id(one) in numbers for one in each.passages)]
    title = "Wording to check" + (f" in {Path(shown[0].name).name}" if len(shown) == 1 else "")
    parts = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_text(title)}</title>\n<style>\n{_STYLE.read_text(encoding='utf-8')}</style>",
        f'<main>\n<h1>{_text(title)}</h1>\n<p class="soft">{_text(summary)}</p>',
    ]
    if findings:
        parts += [
            "<p>Each of these sentences can be read in two ways. Answer the question, and use the "
            "wording under your answer. If both mean the same to you, leave the sentence as it is.",
        ]
    for is_likely, heading in ((True, ""), (False, _LESS_LIKELY)):
        if own := [e for e in numbers.values() if (e[1].score >= _LIKELY) == is_likely]:
            entries = (_entry(*each, with_path=len(shown) > 1) for each in own)
            parts += [f'{heading}<ol class="index">', *entries, "</ol>"]
    if notes:
        parts += ["<h2>Not checked</h2><ul>", *(f"<li>{_text(each)}" for each in notes), "</ul>"]
    for document in shown:
        parts.append(f"<h2>{_text(document.name)}</h2>")
        parts += [_paragraph(each, numbers) for each in _paragraphs(document)]
    return "\n".join([*parts, "</main>\n</html>"])


def _text(text: str) -> str:
    return escape(escaped(text))


def _place(passage: Passage) -> str:
    if passage.cell or passage.page:
        return passage.cell or f"page {passage.page}"
    return f"{'line' if passage.end_line else 'paragraph'} {passage.line}"


def _entry(number: int, finding: Finding, *, with_path: bool) -> str:
    place = f"{finding.passage.path}, " * with_path + _place(finding.passage)
    return (
        f'<li id="entry-{number}" value="{number}">'
        f'<a href="#finding-{number}">{_text(finding.question)}</a> '
        f'<span class="soft">{_text(place)}</span>'
    )


def _paragraphs(document: Document) -> Iterator[list[Passage]]:
    paragraph: list[Passage] = []
    for passage in document.passages:
        if paragraph and _are_apart(document, paragraph[-1], passage):
            yield paragraph
            paragraph = []
        paragraph.append(passage)
    yield paragraph


def _are_apart(document: Document, first: Passage, second: Passage) -> bool:
    if not FORMATS[document.format].is_text or document.format == "csv":
        return (first.line, first.cell, first.page) != (second.line, second.cell, second.page)
    gap = document.source[first.source_span()[1] : second.source_span()[0]]
    return bool(_PARAGRAPH.search(gap)) or (document.format == "html" and "<" in gap)


def _paragraph(passages: Sequence[Passage], numbers: Mapping[int, tuple[int, Finding]]) -> str:
    found = [numbers[id(each)] for each in passages if id(each) in numbers]
    said = (_marked(*numbers[id(e)]) if id(e) in numbers else _text(e.text) for e in passages)
    return f"<p>{' '.join(said)}</p>" + "".join(_card(*each) for each in found)


def _marked(number: int, finding: Finding) -> str:
    text, at, parts = finding.passage.text, 0, []
    for start, end in finding.spans:
        start, end = max(start, at), max(end, at)
        parts += [_text(text[at:start]), f"<b>{_text(text[start:end])}</b>"]
        at = end
    return f'<mark id="finding-{number}">{"".join(parts)}{_text(text[at:])}</mark>'


def _card(number: int, finding: Finding) -> str:
    rule = RULES[finding.rule]
    answers = "".join(
        f"<dt>{_text(each.answer)}<dd>{_changed(finding.passage.text, each.paraphrase)}"
        for each in finding.readings
    )
    further = "".join(f"<p>Also open: {_text(each)}</p>" for each in finding.further)
    remark = " Less likely to matter." * (finding.score < _LIKELY)
    return (
        f"\n<aside><h3>{number}. {_text(finding.question)}</h3><dl>{answers}</dl>{further}"
        f'<p class="soft">{_text(rule.title)} ({finding.rule}), {_text(_place(finding.passage))}.'
        f"{remark} "
        f'<a href="#entry-{number}">Back to the list</a></p></aside>'
    )


def _changed(old: str, new: str) -> str:
    """The new wording, with what is new in it marked."""
    before, after = (re.findall(r"\w+|\W", each) for each in (old, new))
    parts = []
    for change, _, _, start, end in SequenceMatcher(None, before, after, False).get_opcodes():
        said = _text("".join(after[start:end]))
        parts.append(said if change == "equal" or not said.strip() else f"<ins>{said}</ins>")
    return "".join(parts)
