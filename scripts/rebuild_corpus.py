"""Join the labels in `labels/` to their text, and write the real sentences as `.qsd` files.

    python scripts/rebuild_corpus.py [--pool FOLDER] [--output build/real]

The text comes from a local pool where that has its source, and else from `labels/sources.json`.
The reviews and graded doubts stay JSON Lines. `draft-1` and `draft-2` have the orders of each
labelling alone.
"""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path

from outscope import formats
from outscope.core.errors import OutscopeError
from outscope.core.files import cache_folder, open_output
from outscope.formats import jsonl
from outscope.workbench.standoff import Texts, join, pool_texts, published_texts

LABELS = Path(__file__).parent.parent / "labels"
SPLITS = ("train", "validation", "test", "unseen")


def write_records(path: Path, texts: Texts, target: Path) -> None:
    """The same records, each with its `text`."""
    with open_output(target) as file:
        for (_, record), sentence in zip(jsonl.read_records(path), join(path, texts), strict=True):
            print(json.dumps({**record, "text": sentence.text}), file=file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pool", type=Path, help="a folder with SOURCE.jsonl for each source")
    parser.add_argument("--output", "-o", type=Path, default=Path("build/real"))
    options = parser.parse_args()
    if options.pool and not options.pool.is_dir():
        parser.error(f"there is no folder {options.pool}")
    published = published_texts(LABELS / "sources.json", cache_folder() / "sources")
    for path in sorted(LABELS.rglob("*.jsonl")):
        place = path.relative_to(LABELS)
        target = options.output / place
        is_pooled = options.pool and (options.pool / path.name).exists()
        texts = pool_texts(options.pool) if is_pooled else published
        if place.parts[0] in ("reviews", "doubts"):
            write_records(path, texts, target)
        else:
            formats.dump(join(path, texts), target.with_suffix(".qsd"))
        if place.parts[0] in SPLITS:
            for draft in range(2):
                target = options.output / f"draft-{draft + 1}" / place.with_suffix(".qsd")
                formats.dump(join(path, texts, draft), target)
    print(f"The sentences are in {options.output}.")


if __name__ == "__main__":
    try:
        main()
    except OutscopeError as error:
        sys.exit(str(error))
