"""A scoping as a tree for the terminal, each item over those that it outscopes. Written only."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from outscope.core.files import Target, open_output
from outscope.core.sentence import Sentence
from outscope.formats.brackets import bracketed
from outscope.formats.labels import label, printable

__all__ = ["draw", "dump"]


def draw(sentence: Sentence) -> str:
    """The bracketed sentence, then its tree. Items with the same children share one line."""
    heading = printable(bracketed(sentence))
    if sentence.scoping is None:
        return heading
    if not sentence.scoping.closure:
        return f"{heading}\n\n  ({'no scope interaction' if sentence.items else 'no items'})"
    edges = sorted(sentence.scoping.reduction)
    repeated = Counter(item.text for item in sentence.items)
    names = {i.id: label(i) + f" [{i.id}]" * (repeated[i.text] > 1) for i in sentence.items}
    below = {item: tuple(b for a, b in edges if a == item) for item in names}
    drawn: set[tuple[int, ...]] = set()

    def lines(items: Iterable[int], indent: str | None) -> Iterator[str]:
        rows: dict[tuple[int, ...] | int, list[int]] = {}
        for item in items:
            rows.setdefault(below[item] or item, []).append(item)
        for index, row in enumerate(rows.values(), 1):
            last, children = index == len(rows), below[row[0]]
            branch = "" if indent is None else indent + ("└─ " if last else "├─ ")
            again = children in drawn and any(below[child] for child in children)
            yield branch + " · ".join(names[item] for item in row) + " …" * again
            if not again:
                drawn.add(children)
                yield from lines(
                    children, "" if indent is None else indent + ("   " if last else "│  ")
                )

    outscoped = {narrow for _, narrow in edges}
    body = list(lines((item for item in names if below[item] and item not in outscoped), None))
    if loose := [names[item] for item in names if not below[item] and item not in outscoped]:
        body.append(f"(no interaction: {' · '.join(loose)})")
    return heading + "\n\n" + "\n".join(f"  {line}" for line in body)


def dump(sentences: Iterable[Sentence], target: Target) -> None:
    with open_output(target) as file:
        for index, sentence in enumerate(sentences):
            file.write("\n" * bool(index) + draw(sentence) + "\n")
