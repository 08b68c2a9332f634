from __future__ import annotations

from typing import Annotated

import typer

from outscope.cli.options import ReportFormat, ReportFormatOption


def command(
    text: Annotated[str, typer.Argument(help="One sentence.")],
    format: ReportFormatOption = ReportFormat.text,
) -> None:
    """Show which preference rules of the model 'rules' fire on a sentence."""
    from outscope import load
    from outscope.formats.brackets import bracketed
    from outscope.formats.jsonl import to_line
    from outscope.formats.labels import printable
    from outscope.models.rules import RuleModel

    model = RuleModel()
    analysis = load(model)(text)
    firings = model.explain(analysis.sentence)
    if format is ReportFormat.jsonl:
        print(to_line(analysis.to_record() | {"rules": [each._asdict() for each in firings]}))
        return
    print(printable(bracketed(analysis.sentence)), f"QSD: {analysis.scoping}", sep="\n")
    for a, b, rule, vote, weight in firings:
        order = {"wide": f"{a}>{b}", "narrow": f"{b}>{a}", "none": f"{a} {b}"}[vote]
        print(f"  {order:<6}{weight:4.1f}  {rule}")
