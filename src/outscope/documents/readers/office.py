"""What Word files and workbooks share: they are zipped XML."""

from __future__ import annotations

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from outscope.core.errors import InputError
from outscope.documents.kinds import MB, too_large

__all__ = ["MAX_XML", "opened"]

MAX_XML = 200 * MB

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


@contextmanager
def opened(data: bytes, name: str, what: str) -> Iterator[io.BytesIO]:
    """The file, if it unpacks within the limit. A fault in the block is blamed on the file."""
    if data.startswith(_COMPOUND_FILE):
        message = f"this has a password or an old format; save it as {what} with no password"
        raise InputError(message, name)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            parts = archive.infolist()
            xml = sum(part.file_size for part in parts if part.filename.endswith(".xml"))
            if xml > MAX_XML or sum(part.file_size for part in parts) > MAX_XML + 4 * len(data):
                raise too_large(name, f"unpacked, {what}", MAX_XML)
            yield io.BytesIO(data)
    except InputError:
        raise
    except Exception as error:  # the libraries pass on the errors of the zip and XML readers
        raise InputError(f"cannot read it as {what}: {error}", name) from None
