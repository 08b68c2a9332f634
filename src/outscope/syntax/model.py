"""Finding, fetching and loading spaCy's English model."""

from __future__ import annotations

import asyncio
import importlib.util
import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from outscope.core.errors import ModelError, import_extra
from outscope.core.files import cache_folder

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = ["fetch_parser", "load_parser"]

_NAME = "en_core_web_md"
_VERSION = "3.8.0"
_PACKAGE = f"spacy-model-{_NAME}"
_SHA256 = bytes.fromhex("7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c")
_TIMEOUT = 300


def fetch_parser() -> Path:
    """The folder of the parser's model, which is downloaded (30 MB) only if it is not here.

    Looks in `OUTSCOPE_PARSER`, then for an installed `en_core_web_md`, then in the cache.
    Raises `ModelError` if it is in none of them and cannot be downloaded.
    """
    import_extra("spacy", "research")
    if given := os.environ.get("OUTSCOPE_PARSER"):
        if found := _model_in(Path(given).expanduser()):
            return found
        raise ModelError(f"OUTSCOPE_PARSER is {given}, which is not the folder of a spaCy model")
    spec = importlib.util.find_spec(_NAME)
    if spec and spec.origin and (found := _model_in(Path(spec.origin).parent)):
        return found
    folder = _cached()
    if not _model_in(folder):
        _install(folder)
    return folder


@cache
def load_parser() -> Language:
    """The spaCy pipeline, without its entity recogniser. The first call takes a few seconds."""
    folder = fetch_parser()
    import spacy

    try:
        return spacy.load(folder, exclude=["ner", "senter"])
    except (OSError, ValueError, KeyError) as error:
        advice = "replace that folder"
        if folder == _cached():
            shutil.rmtree(folder, ignore_errors=True)
            advice = "run `outscope download` to fetch it again"
        raise ModelError(f"cannot load the parser in {folder} ({error}); {advice}") from error


def _cached() -> Path:
    return cache_folder() / f"{_NAME}-{_VERSION}"


def _model_in(folder: Path) -> Path | None:
    """A model's own folder, given that or the folder of the package that holds it."""
    configs = [folder / "config.cfg", *sorted(folder.glob("*/config.cfg"))]
    return next((config.parent for config in configs if config.is_file()), None)


def _install(folder: Path) -> None:
    """Download under a lock and rename into place, so that `folder` is whole or absent."""
    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if _model_in(folder):
                return
            for left in [folder, *folder.parent.glob(f".{folder.name}.*")]:
                shutil.rmtree(left, ignore_errors=True)  # what an interrupted run left behind
            print(f"Downloading the parser {_NAME} {_VERSION} (30 MB), once.", file=sys.stderr)
            with tempfile.TemporaryDirectory(prefix=f".{folder.name}.", dir=folder.parent) as work:
                _download(Path(work))
                os.replace(Path(work, "package", "site-packages", _NAME, folder.name), folder)
    except OSError as error:
        raise ModelError(
            f"cannot write the parser to {folder}: {error}. Set OUTSCOPE_CACHE to another folder"
        ) from error


def _download(work: Path) -> None:
    try:
        # In a thread of its own, since the caller may be inside an event loop, as in a notebook.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, _download_package(work)).result()
    except Exception as error:  # py-rattler's errors share no narrower base
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(
            f"cannot download the parser, {_PACKAGE} from conda-forge ({cause}). Run "
            f"`outscope download` while online, install {_NAME}, "
            "or set OUTSCOPE_PARSER to its folder"
        ) from error


async def _download_package(work: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    client = Client(timeout=_TIMEOUT)
    found = await Gateway(cache_dir=work / "index", client=client).query(
        ["conda-forge"], ["noarch"], [f"{_PACKAGE} =={_VERSION}"], recursive=False
    )
    urls = [record.url for records in found for record in records if record.sha256 == _SHA256]
    if not urls:
        raise ModelError("the channel lists no build with the expected checksum")
    checksum, _ = await download_and_extract(client, urls[0], work / "package", _SHA256)
    if checksum != _SHA256:
        raise ModelError("the download has the wrong checksum")
