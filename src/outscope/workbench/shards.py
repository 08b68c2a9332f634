"""A folder of finished chunks' results, from which an interrupted run resumes."""

from __future__ import annotations

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from outscope import __version__
from outscope.core.errors import InputError
from outscope.core.files import open_output

__all__ = ["Shards"]

VERSION = 1

_PATTERN = "shard-" + "[0-9]" * 8 + ".json"
_OPENING = b'{"version": '


class Shards:
    """One JSON file a chunk, which appears whole or not at all.

    A shard holds a hash of its task and its input. If either has changed, it is not used.
    """

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder)
        self.reused = 0

    @staticmethod
    def key(task: object, chunk: object) -> str:
        return hashlib.sha256(ascii((__version__, task, chunk)).encode()).hexdigest()

    def read(self, number: int, key: str) -> Any | None:
        """The stored result, or None if it has to be computed."""
        try:
            shard = json.loads(self._path(number).read_bytes())
            if (shard["version"], shard["key"]) != (VERSION, key):
                return None
            result = shard["result"]
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None
        self.reused += 1
        return result

    def write(self, number: int, key: str, result: Any) -> None:
        if _is_foreign(path := self._path(number)):
            raise InputError("this file is no shard; keep the shards in another folder", str(path))
        with open_output(path) as file:
            file.write(json.dumps({"version": VERSION, "key": key, "result": result}))

    def remove(self) -> None:
        """Delete the shards, and the folder if it holds nothing else."""
        for pattern in (_PATTERN, f".{_PATTERN}.*.part"):
            for path in self.folder.glob(pattern):
                if not _is_foreign(path):
                    path.unlink()
        with suppress(OSError):
            self.folder.rmdir()

    def _path(self, number: int) -> Path:
        return self.folder / f"shard-{number:08}.json"


def _is_foreign(path: Path) -> bool:
    """Whether another program's file is here. A shard that was cut short still starts like one."""
    with suppress(FileNotFoundError), open(path, "rb") as file:
        return not _OPENING.startswith(file.read(len(_OPENING)))
    return False
