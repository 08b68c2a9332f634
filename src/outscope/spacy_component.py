"""`nlp.add_pipe("outscope")`. spaCy finds this module through its entry point.

The Doc keeps plain records in `doc._.outscope`, so they survive `to_bytes`, `DocBin` (with
`store_user_data=True`) and worker processes. `doc._.scopes` and `span._.scope` make them analyses.
"""

from __future__ import annotations

import json
import shutil
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from outscope.core.errors import ModelError
from outscope.core.files import atomic_path, open_output
from outscope.core.streams import batches

if TYPE_CHECKING:
    from outscope.analysis import Analysis
    from outscope.pipeline import Pipeline

__all__ = ["ScopeComponent", "make_component"]

VERSION = 1

_SAVED = "component.json"


class ScopeComponent:
    """Analyses each sentence: the Doc's own if it has boundaries, or else Outscope's."""

    def __init__(self, model: str, device: str) -> None:
        from outscope.models import absolute_name

        self.model, self.device = absolute_name(model), device

    @cached_property
    def _pipeline(self) -> Pipeline:
        from outscope.pipeline import load

        return load(self.model, device=self.device)

    def __reduce__(self) -> tuple[type[ScopeComponent], tuple[str, str]]:
        return ScopeComponent, (self.model, self.device)  # a worker process loads its own model

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """A model of the user's own is copied in, so the saved pipeline works wherever it goes."""
        from outscope.models import model_files, model_path

        folder, saved = Path(path), {"version": VERSION, "name": self.model}
        if found := model_path(self.model):
            maker, source = found
            copy = Path("model", source.name) if source.is_file() else Path("model")
            for file in model_files(self.model):
                with atomic_path(folder / copy / file.relative_to(source)) as scratch:
                    shutil.copyfile(file, scratch)
            saved |= {"name": maker, "copy": copy.as_posix()}
        else:
            self._pipeline  # noqa: B018 - a model that has gone missing must not be saved as a name
        with open_output(folder / _SAVED) as settings:
            json.dump(saved, settings)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> ScopeComponent:
        """Where nothing was saved, the pipeline's config names the model."""
        if (settings := Path(path, _SAVED)).is_file():
            saved = json.loads(settings.read_bytes())
            if saved["version"] != VERSION:
                raise ModelError(f"{settings} is version {saved['version']}, not {VERSION}")
            copy = Path(path, saved["copy"]).absolute() if "copy" in saved else ""
            self.model = f"{saved['name']}{copy}"
            vars(self).pop("_pipeline", None)
        return self

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        for batch in batches(docs, batch_size):
            found = [list(_sentences(doc)) for doc in batch]
            analyses = self._pipeline.pipe(text for own in found for _, text in own)
            for doc, own in zip(batch, found, strict=True):
                doc._.outscope = [next(analyses).to_record() | {"offset": at} for at, _ in own]
                yield doc


def _sentences(doc: Doc) -> Iterator[tuple[int, str]]:
    from outscope.documents import sentence_spans

    if len(doc) and doc.has_annotation("SENT_START"):
        yield from ((span.start_char, span.text) for span in doc.sents if span.text.strip())
    else:
        text = doc.text
        yield from ((start, text[start:end]) for start, end in sentence_spans(text))


def _analyses(records: Iterable[dict[str, Any]]) -> list[Analysis]:
    from outscope.analysis import Analysis

    return [Analysis.from_record(_with_lists(record)) for record in records]


def _with_lists(value: Any) -> Any:
    """spaCy's serialisation gives lists back as tuples."""
    if isinstance(value, dict):
        return {key: _with_lists(each) for key, each in value.items()}
    return [_with_lists(each) for each in value] if isinstance(value, list | tuple) else value


def _scope_of(span: Span) -> Analysis | None:
    """The analysis of the sentence in which the span starts."""
    records = span.doc._.outscope or ()
    last = bisect_right(records, span.start_char, key=lambda record: record["offset"]) - 1
    if last < 0 or span.start_char >= records[last]["offset"] + len(records[last]["text"]):
        return None
    return _analyses([records[last]])[0]


Doc.set_extension("outscope", default=None, force=True)
Doc.set_extension("scopes", getter=lambda doc: _analyses(doc._.outscope or ()), force=True)
Span.set_extension("scope", getter=_scope_of, force=True)


@Language.factory(
    "outscope", default_config={"model": "default", "device": "cpu"}, assigns=["doc._.outscope"]
)
def make_component(nlp: Language, name: str, model: str, device: str) -> ScopeComponent:
    return ScopeComponent(model, device)
