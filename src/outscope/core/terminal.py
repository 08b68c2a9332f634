"""Text that a terminal shows, and does not obey."""

from __future__ import annotations

import io
import re
from typing import TextIO

__all__ = ["EscapingStream", "escaped", "unescaped"]

# All controls but the tab and the line feed; line separators; what reverses the text's direction.
_OBEYED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_ESCAPE = re.compile(r"\\u([0-9a-f]{4})")


def escaped(text: str, *, reversibly: bool = False) -> str:
    r"""Control characters written like `\u001b`. JSON keeps its value.

    With `reversibly`, `unescaped` gives back any text, even one that held such a sequence.
    """
    if reversibly:
        text = _ESCAPE.sub(r"\\u005cu\1", text)
    return _OBEYED.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def unescaped(text: str) -> str:
    def letter(found: re.Match[str]) -> str:
        meant = chr(int(found[1], 16))
        return meant if meant == "\\" or _OBEYED.match(meant) else found[0]

    return _ESCAPE.sub(letter, text)


class EscapingStream(io.TextIOBase):
    """Passes text on to a stream, `escaped`. It is no terminal, so nothing sends it colours."""

    encoding = "utf-8"

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(escaped(text))
        return len(text)

    def flush(self) -> None:
        self._stream.flush()

    def close(self) -> None:
        """The stream is its owner's to flush and close."""

    def fileno(self) -> int:
        return self._stream.fileno()
