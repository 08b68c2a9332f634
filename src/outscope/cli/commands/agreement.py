from __future__ import annotations

from collections import Counter
from typing import Annotated

import typer

from outscope.cli.annotation import AnnotatorColumn, AnswerColumn, IdColumn, TaskName
from outscope.cli.options import ReportFormat, ReportFormatOption, counted, note
from outscope.cli.outputs import ForceOption, check_not_input, check_output, has_sentences_of

_STATUSES = ("unanimous", "majority", "undecided", "invalid")


def command(
    files: Annotated[
        list[str],
        typer.Argument(help="Stores, CSV sheets of answers, or one labelled file an annotator."),
    ],
    merged: Annotated[
        str | None,
        typer.Option(
            "--merged", "-o", metavar="PATH", help="Write the voted corpus; - is standard output."
        ),
    ] = None,
    disputes: Annotated[
        bool, typer.Option("--disputes", help="List the sentences that were not unanimous.")
    ] = False,
    break_ties: Annotated[
        bool, typer.Option("--break-ties", help="Give undecided sentences a scoping too.")
    ] = False,
    min_judgments: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="Vote only on sentences with so many: by default, all wanted."
        ),
    ] = None,
    sentences: Annotated[
        str | None, typer.Option(metavar="FILE", help="The sentences that a sheet's ids name.")
    ] = None,
    task: Annotated[
        TaskName | None,
        typer.Option(case_sensitive=False, help="A sheet's task; by default its answers show it."),
    ] = None,
    id_column: IdColumn = None,
    annotator_column: AnnotatorColumn = None,
    answer_column: AnswerColumn = None,
    format: ReportFormatOption = ReportFormat.text,
    force: ForceOption = False,
) -> None:
    """Measure how far annotators agree, merge their judgments by vote, and list the disputes."""
    from outscope import formats
    from outscope.cli.agreement_table import agreement_table
    from outscope.workbench.annotation import agreement, merge, read_study

    check_not_input(merged, [*files, sentences])
    study = read_study(
        files,
        sentences=None if sentences is None else formats.load(sentences, default="qsd"),
        task=task.value if task else None,
        columns={"id": id_column, "annotator": annotator_column, "answer": answer_column},
    )
    if merged and any(each.meta.get("text") == "unknown" for each in study.sentences.values()):
        raise typer.BadParameter("the sheet holds no sentences, so --merged needs --sentences")
    verdicts = list(merge(study, break_ties=break_ties, min_judgments=min_judgments))
    decided = [each.sentence for each in verdicts if each.sentence.scoping is not None]
    spare = has_sentences_of(lambda: decided)
    check_output(merged, [*files, sentences], force=force, labelled=True, spare=spare)
    record = agreement(study)
    votes = Counter(each.status for each in verdicts)
    votes["unfinished"] = record["sentences"] - len(verdicts)
    record["votes"] = dict.fromkeys(_STATUSES, 0) | +votes
    if disputes:
        record["disputes"] = [each.to_record() for each in verdicts if each.disputes]
    report = (
        formats.jsonl.to_line(record) if format is ReportFormat.jsonl else agreement_table(record)
    )
    (note if merged == "-" else print)(report)
    if merged:
        formats.dump(decided, merged)
        left = record["sentences"] - len(decided)
        note(f"Wrote {counted(len(decided), 'sentence')}, and left out {left}.")
        if votes["unfinished"] and min_judgments is None:
            unfinished = f"{votes['unfinished']} with fewer than {study.quorum()} judgments"
            note(f"That includes {unfinished}; to vote on those too, lower --min-judgments.")
