"""Join the labels in `labels/` to their text, and write the real sentences as `.qsd` files.

    python scripts/rebuild_corpus.py [--pool FOLDER] [--output build/real]

The text comes from the public repositories in `labels/sources.json`, or from a local pool.
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from outscope import formats
from outscope.core.errors import OutscopeError
from outscope.core.files import cache_folder
from outscope.workbench.standoff import join, pool_texts, published_texts

LABELS = Path(__file__).parent.parent / "labels"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pool", type=Path, help="a folder with SOURCE.jsonl for each source")
    parser.add_argument("--output", "-o", type=Path, default=Path("build/real"))
    options = parser.parse_args()
    if options.pool:
        texts = pool_texts(options.pool)
    else:
        texts = published_texts(LABELS / "sources.json", cache_folder() / "sources")
    for path in sorted(LABELS.rglob("*.jsonl")):
        target = options.output / path.relative_to(LABELS).with_suffix(".qsd")
        formats.dump(join(path, texts), target)
    print(f"The sentences are in {options.output}.")


if __name__ == "__main__":
    try:
        main()
    except OutscopeError as error:
        sys.exit(str(error))
