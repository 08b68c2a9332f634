"""Language models from the hub or a folder, run in batches. They need the `lm` extra."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from threading import Lock
from typing import Any

from outscope.core.errors import ModelError, import_extra
from outscope.models.neural.encoder import thread_count

__all__ = ["LanguageModel", "Texts"]

Texts = tuple[str, str]

_BATCH_TOKENS = 512
_MAX_TOKENS = 512


class LanguageModel:
    """Loaded on first use. Only safetensors weights are read, and no code of the model's is run.

    Text past 512 tokens, or the model's own limit, loses the start of its prompt or premise.
    """

    def __init__(self, name: str, *, classifier: bool = False, device: str = "cpu") -> None:
        self.name, self.classifier, self.device = name, classifier, device
        self._torch = import_extra("torch", "lm")
        self._lock = Lock()  # tokenizers may not be shared between threads
        if device not in ("cpu", "cuda"):
            raise ModelError(f"unknown device {device!r}; use cpu or cuda")
        if device == "cuda" and not self._torch.cuda.is_available():
            raise ModelError("PyTorch finds no GPU: install its CUDA build, or use --device cpu")

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy loads its own network."""
        return partial(type(self), classifier=self.classifier, device=self.device), (self.name,)

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        library = import_extra("transformers", "lm")
        library.logging.set_verbosity_error()
        library.logging.disable_progress_bar()
        self._torch.set_num_threads(thread_count())
        try:
            config = library.AutoConfig.from_pretrained(self.name, trust_remote_code=False)
            kind = "Seq2SeqLM" if config.is_encoder_decoder else "CausalLM"
            kind = "SequenceClassification" if self.classifier else kind
            if any("MaskedLM" in name for name in config.architectures or ()):
                raise ValueError("it is a masked language model")
            network, found = getattr(library, f"AutoModelFor{kind}").from_pretrained(
                self.name, use_safetensors=True, trust_remote_code=False, output_loading_info=True
            )
            if found["missing_keys"]:
                raise ValueError(f"it has no trained weights for {kind}")
            tokenizer = library.AutoTokenizer.from_pretrained(self.name, trust_remote_code=False)
        except Exception as error:  # the hub's client passes on its HTTP library's errors too
            cause = str(error).strip().partition("\n")[0]
            raise ModelError(
                f"cannot load the language model {self.name} ({cause}). "
                "Give a name on the model hub, or a folder with safetensors weights"
            ) from error
        tokenizer.truncation_side = "left"
        network = network.float() if self.device == "cpu" else network
        return tokenizer, network.to(self.device).eval()

    @property
    def _limit(self) -> int:
        return min(_MAX_TOKENS, getattr(self._loaded[1].config, "max_position_embeddings", 10**6))

    def _batched(
        self, inputs: Sequence[Texts], run: Callable[[list[Texts]], list[Any]]
    ) -> list[Any]:
        """Run each distinct input once, in batches of like length."""
        results: dict[Texts, Any] = {}
        waiting = sorted(dict.fromkeys(inputs), key=lambda texts: len("".join(texts)))
        with self._lock, self._torch.inference_mode():
            while waiting:
                size = max(1, _BATCH_TOKENS // (len("".join(waiting[-1])) // 4 + 2))
                batch = waiting[-size:]
                del waiting[-size:]
                results.update(zip(batch, run(batch), strict=True))
        return [results[texts] for texts in inputs]

    def _padded(self, rows: Sequence[list[int]], filler: int = 0) -> Any:
        width = max(map(len, rows))
        padded = [row + [filler] * (width - len(row)) for row in rows]
        return self._torch.tensor(padded, device=self.device)

    def log_probabilities(self, inputs: Sequence[Texts]) -> list[tuple[float, int]]:
        """For each prompt and continuation, the latter's log probability and count of tokens."""
        return self._batched(inputs, self._continuations)

    def _continuations(self, batch: list[Texts]) -> list[tuple[float, int]]:
        tokenizer, network = self._loaded
        seq2seq, half = network.config.is_encoder_decoder, self._limit // 2
        endings = [tokenizer.encode(text, add_special_tokens=False)[:half] for _, text in batch]
        prompts = [tokenizer.encode(text, add_special_tokens=seq2seq) for text, _ in batch]
        if seq2seq:
            logits = self._decoded([prompt[-self._limit :] for prompt in prompts], endings)
        else:
            first = tokenizer.bos_token_id
            start = [tokenizer.eos_token_id if first is None else first]
            prompts = [own if own[:1] == start else start + own for own in prompts]
            both = list(zip(prompts, endings, strict=True))
            rows = [(prompt + ending)[-self._limit : -1] for prompt, ending in both]
            whole = network(self._padded(rows), use_cache=False).logits  # padding comes last
            logits = [whole[n, len(row) - len(endings[n]) : len(row)] for n, row in enumerate(rows)]
        return [
            (float(own.float().log_softmax(-1)[range(len(ending)), ending].sum()), len(ending))
            for own, ending in zip(logits, endings, strict=True)
        ]

    def _decoded(self, prompts: list[list[int]], endings: list[list[int]]) -> Any:
        """An encoder and decoder's logits. Endings that need the same input share one pass."""
        _, network = self._loaded
        start = network.config.decoder_start_token_id
        keys = [(tuple(p), (start, *e[:-1])) for p, e in zip(prompts, endings, strict=True)]
        places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
        logits = network(
            input_ids=self._padded([list(prompt) for prompt, _ in places]),
            attention_mask=self._padded([[1] * len(prompt) for prompt, _ in places]),
            decoder_input_ids=self._padded([list(shown) for _, shown in places]),
            use_cache=False,
        ).logits
        return [logits[places[key]] for key in keys]

    def answers(self, request: str) -> list[Texts]:
        """A request as this model expects it, continued with *yes* and with *no*."""
        tokenizer, network = self._loaded
        if network.config.is_encoder_decoder:
            return [(request, "yes"), (request, "no")]
        if not tokenizer.chat_template:
            return [(f"{request}\nAnswer:", word) for word in (" Yes", " No")]
        turns = [{"role": "user", "content": request}]
        prompt = tokenizer.apply_chat_template(turns, tokenize=False, add_generation_prompt=True)
        return [(prompt, "Yes"), (prompt, "No")]

    def entailment(self, inputs: Sequence[Texts]) -> list[float]:
        """For each premise and hypothesis, a classifier's log odds of entailment."""
        return self._batched(inputs, self._entailment)

    def _entailment(self, batch: list[Texts]) -> list[float]:
        tokenizer, network = self._loaded
        labels = network.config.id2label
        own = [index for index, label in labels.items() if label.lower().startswith("entail")]
        if len(own) != 1:
            raise ModelError(f"{self.name} is not an NLI model: it has no label 'entailment'")
        premises, hypotheses = map(list, zip(*batch, strict=True))
        options = {"padding": True, "truncation": True, "max_length": self._limit}
        encoded = tokenizer(premises, hypotheses, return_tensors="pt", **options)
        logits = network(**encoded.to(self.device)).logits.float()
        others = [index for index in labels if index not in own]
        return list((logits[:, own[0]] - logits[:, others].logsumexp(-1)).tolist())
