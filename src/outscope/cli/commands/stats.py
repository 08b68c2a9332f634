from __future__ import annotations

from outscope.cli.corpus_options import CorpusArgument, read_corpus
from outscope.cli.options import ReportFormat, ReportFormatOption


def command(corpus: CorpusArgument, format: ReportFormatOption = ReportFormat.text) -> None:
    """Count sentences, items, pairs, marks, domains and the four cells: a column a corpus."""
    from outscope.cli.stats_table import stats_table
    from outscope.formats.jsonl import to_line
    from outscope.workbench.stats import describe

    records = [{"corpus": path, **describe(read_corpus([path]))} for path in corpus]
    print(
        "\n".join(map(to_line, records)) if format is ReportFormat.jsonl else stats_table(records)
    )
