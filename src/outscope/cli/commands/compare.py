from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from outscope.cli.options import (
    DeviceOption,
    OutputOption,
    note,
    read_labelled,
)
from outscope.cli.outputs import ForceOption, check_not_input, check_output
from outscope.cli.table_output import TableFormat, rendered, table_format

_START, _END = "<!-- comparison -->\n", "<!-- end of comparison -->"
_SKIPPED = ("first-wide", "qc-counts")  # another name for left-to-right; one that needs a file


def command(
    natural: Annotated[
        str | None, typer.Option(metavar="PATH", help="Labelled sentences of any kind.")
    ] = None,
    kamath: Annotated[str | None, typer.Option(metavar="FILE", help="Kamath's CSV.")] = None,
    corpus: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH", help="Gives the balanced set and the contrast pairs."),
    ] = None,
    models: Annotated[
        list[str] | None,
        typer.Option("--model", "-m", metavar="NAME|FOLDER", help="Only these; 'all' is all."),
    ] = None,
    results: Annotated[
        Path | None,
        typer.Option(dir_okay=False, help="A JSON file that keeps the rows between runs."),
    ] = None,
    per_cell: Annotated[
        int, typer.Option(min=1, metavar="N", help="The most sentences in a balanced cell.")
    ] = 25,
    output: OutputOption = "-",
    format: Annotated[
        TableFormat | None,
        typer.Option(
            case_sensitive=False, help="By default markdown, or what --output's suffix says."
        ),
    ] = None,
    device: DeviceOption = "cpu",
    force: ForceOption = False,
) -> None:
    """Run the methods side by side, on several sets at once."""
    from outscope.cli.held_out import scorable
    from outscope.core.errors import ModelError
    from outscope.core.files import open_output
    from outscope.evaluation import comparison
    from outscope.formats.jsonl import to_line
    from outscope.models import load_model, model_files, model_names
    from outscope.models.card import corpus_hash

    given = {"natural": natural, "kamath": kamath}
    sets = {name: read_labelled([path]) for name, path in given.items() if path}
    if corpus:
        sets |= comparison.corpus_sets(read_labelled(corpus), per_cell)
        for name in sorted({"balanced", "contrast"} - set(sets)):
            note(f"The corpus gives no {name} set.")
    if not sets:
        raise typer.BadParameter("give sentences with --natural, --kamath or --corpus")
    every = [name for name in model_names() if name not in _SKIPPED]
    names = [name for each in models or ["all"] for name in (every if each == "all" else [each])]
    read = [natural, kamath, *(corpus or ()), *(f for name in names for f in model_files(name))]
    for target in (results, output):
        check_not_input(target, read)
    if results and results.resolve() == Path(output).resolve():
        raise typer.BadParameter("--results would replace the output; give another path")
    format = format or table_format(output, TableFormat.markdown)
    format = TableFormat.markdown if format is TableFormat.text else format
    in_page = format is TableFormat.markdown and _around_table(Path(output)) is not None
    check_output(output, read, force=force or in_page)
    rows = comparison.read_results(results) if results else {}
    failed = False
    for name in dict.fromkeys(names):
        note(f"Measuring {name}")
        try:
            model = load_model(name, device=device)
            unseen = {
                key: [own[each] for each in kept]
                for key, own in sets.items()
                if (kept := scorable(own, {name: model.training_hashes}))
            }
            row = comparison.measure(model, unseen, device=device)
        except ModelError as error:
            note(f"{name} did not run: {error}")
            failed = True
            rows.setdefault(name, {"error": str(error)})
            continue
        rows[name] = row | {"sets": rows.get(name, {}).get("sets", {}) | row["sets"]}
        if results:
            comparison.write_results(results, {k: v for k, v in rows.items() if "error" not in v})
    if format is TableFormat.jsonl:
        text = "".join(to_line({"model": name} | row) + "\n" for name, row in rows.items())
    else:
        hashes = {name: corpus_hash(own) for name, own in sets.items()}
        before, after = (_around_table(Path(output)) if in_page else None) or ("", "")
        text = f"{before}{rendered(comparison.table(rows, hashes), format)}\n{after}"
    with open_output(output) as file:
        file.write(text)
    raise typer.Exit(int(failed))


def _around_table(path: Path) -> tuple[str, str] | None:
    """A page that has the two marker lines keeps all that is outside them."""
    from outscope.core.errors import InputError
    from outscope.core.files import read_lines

    try:
        page = "".join(f"{line}\n" for line in read_lines(path)) if path.is_file() else ""
    except InputError:
        return None
    before, _, rest = page.partition(_START)
    _, found, after = rest.partition(_END)
    return (before + _START, _END + after) if found else None
