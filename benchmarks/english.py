"""How often English is refused as foreign, and how often foreign text is taken for English.

python benchmarks/english.py ENGLISH... [--foreign FILE] [--show]

Each file is JSON Lines, a corpus, or one sentence a line.
"""

from __future__ import annotations

import argparse
import time
from pathlib import Path

from outscope import formats
from outscope.documents.english import is_foreign


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("english", nargs="+")
    options.add_argument("--foreign", default=Path(__file__).with_name("not_english.txt"))
    options.add_argument("--show", action="store_true", help="print each error")
    arguments = options.parse_args()
    for paths, foreign in ((arguments.english, False), ([arguments.foreign], True)):
        texts = [each.text for path in paths for each in formats.load(path, default="lines")]
        start = time.process_time()
        wrong = [text for text in texts if is_foreign(text) != foreign]
        each = (time.process_time() - start) / len(texts)
        print(
            f"{'foreign passed' if foreign else 'English refused'}: {len(wrong)} of {len(texts):,} "
            f"({len(wrong) / len(texts):.2%}); {each * 1e6:.0f} µs a sentence, with loading"
        )
        if arguments.show:
            print(*wrong, sep="\n")


if __name__ == "__main__":
    main()
