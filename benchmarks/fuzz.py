"""Feed mutated files to each parser that the project wrote, for a bounded time.

python benchmarks/fuzz.py [--seconds 10] [--seed 0]

A parser must read its input or raise an `OutscopeError`. Anything else is printed, with status 1.
"""

from __future__ import annotations

import argparse
import io
import random
import re
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path

from outscope import OutscopeError, formats
from outscope.formats import jsonl, qsd
from outscope.lint import read_passages
from outscope.models.constraints.counts import count_phrases
from outscope.models.constraints.table import read_table
from outscope.readings import mrs
from outscope.workbench.annotation.sources import read_study
from outscope.workbench.templates import generate, read_templates, read_words

QSD = """# qsd = 1

# id = a
# tags = yes
[1/ A/D user/H] must[2/ n't] share [3/ their keys] with \\[x\\] [4/ two teams].
QSD: 1>3>2; 3>4
UNIV: 1
REF: 3=1
OPEN: 2~4
DG: {1>0, 3>0}
"""
MRS = """SENT: Every cat naps.
[ TOP: h0 INDEX: e2 RELS: < [ _every_q<0:5> LBL: h4 ARG0: x3 RSTR: h5 BODY: h6 ]
[ _cat_n_1<6:9> LBL: h7 ARG0: x3 ] [ neg<1:2> LBL: h1 ARG0: e9 ARG1: h8 ]
[ _nap_v_1<10:14> LBL: h10 ARG0: e2 ARG1: x3 ] > HCONS: < h0 qeq h1 h5 qeq h7 h8 qeq h10 > ]
"""
ODD = ["\n", "\n\n", '"', "\\", "-1", "0", "9" * 30, "²", "٣", "😀", "\t", "null", "[]", "1e999"]


def corpus(path: Path) -> None:
    sentences = list(formats.load(path))
    for format in ("qsd", "jsonl", "tree", "dot", "svg"):
        formats.dump(sentences, io.StringIO(), format)
    for line in qsd.dumps(sentences).splitlines():
        line.encode()  # what is read can be saved


def scopings(path: Path) -> None:
    for entry in mrs.load(path):
        if entry.mrs is not None:
            for reading in mrs.best(entry.mrs, 3):
                str(reading.logic)


TARGETS: dict[str, tuple[str, Callable[[Path], object]]] = {
    "a.qsd": (QSD, corpus),
    "a.jsonl": (jsonl.to_line(jsonl.to_record(qsd.loads(QSD)[0])), corpus),
    "kamath.csv": (
        'sentence,gold_scope_label,OP1,OP2\n"A cat, too, saw all.",surface,a,all',
        corpus,
    ),
    "a.txt": ("1. It runs.\n  Each one (e.g. this) stops. # outscope: ignore\n\n- Go", corpus),
    "a.md": (
        "---\na: b\n---\n# T\n\n> *It* `runs`.\n> [Go](x) &amp; <b>on</b>.\n\n|a|b|\n|-|-|\n|c|d|",
        lambda path: list(read_passages(path)),
    ),
    "lint.csv": ('id;text\n1;"It ""runs"".\nGo."\n', lambda path: list(read_passages(path))),
    "a.mrs": (MRS, scopings),
    "triples.csv": ("noun1,relation,noun2,m1,m2\nhouse,on,street,many,1\n", read_table),
    "counts.txt": (
        "visited four countries\t12\ntwo cats in 3 homes\n",
        lambda p: count_phrases(str(p)),
    ),
    "templates.txt": (
        "Each [NP1] [AUX] [V:past] [P] a [ADJ] [NP2:plural].\n",
        lambda path: list(generate(3, templates=read_templates(path))),
    ),
    "words.txt": ("NP1: cat, owl\nV: see, pick up\n", read_words),
    "answers.csv": (
        "id,marked,annotator,answer\n1,[1/ A cat] saw [2/ all],a,first\n"
        "1,[1/ A cat] saw [2/ all],b,none\n",
        lambda path: read_study([str(path)]),
    ),
}


def mutated(sample: str, rng: random.Random) -> str:
    pieces = re.findall(r"\w+|\W", sample)
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(pieces) + 1)
        pool = rng.choice([ODD, pieces or ODD])
        pieces[start : start + rng.choice([0, 1, 1, 1, 5])] = rng.choices(pool, k=rng.randint(0, 2))
    return "".join(pieces)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--seconds", type=float, default=10, help="of CPU time, for each parser")
    options.add_argument("--seed", type=int, default=0)
    arguments = options.parse_args()
    faults = set()
    with tempfile.TemporaryDirectory() as folder:
        for name, (sample, read) in TARGETS.items():
            rng, path, tried = random.Random(arguments.seed), Path(folder, name), 0
            path.write_text(sample, encoding="utf-8")
            read(path)
            deadline = time.process_time() + arguments.seconds
            while time.process_time() < deadline:
                path.write_text(text := mutated(sample, rng), encoding="utf-8")
                tried += 1
                try:
                    read(path)
                except OutscopeError:
                    pass
                except Exception as error:
                    frame = traceback.extract_tb(error.__traceback__)[-1]
                    if (place := f"{frame.filename}:{frame.lineno}") not in faults:
                        faults.add(place)
                        print(f"{place}: {error!r} on {text!r}")
            print(f"{name}: {tried} inputs")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
