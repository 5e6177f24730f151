"""Run a converted T5 model: one decoding step gives the logit of every label."""

import asyncio
import os
import re
import threading
import unicodedata
import warnings
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from judgekit._errors import ModelError
from judgekit.models.local.queue import BatchQueue, Prompt
from judgekit.models.local.weights import converted, version_of

_BRACES = str.maketrans("{}", "()")
_CPU_BATCH_TOKENS, _GPU_BATCH_TOKENS = 1024, 8192

_lock = threading.Lock()
_loaded: dict[tuple[str, int], "Runtime"] = {}


def load(name: str) -> "Runtime":
    """One copy of a model serves all the judges in a process."""
    with _lock:
        key = name, os.getpid()
        if key not in _loaded:
            _loaded[key] = Runtime(converted(name))
        return _loaded[key]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Runtime:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        try:
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
            self._start(folder)
        except (RuntimeError, ValueError, OSError) as error:
            raise ModelError(f"{folder} is damaged ({error}); delete it and run again") from None
        self.version = version_of(folder)
        self._alphabet = frozenset("".join(self._tokenizer.get_vocab()))
        self.openings = cache(self._openings)  # every prompt asks about the same few replies

    def _start(self, folder: Path) -> None:
        import ctranslate2

        if gpus := ctranslate2.get_cuda_device_count():
            try:
                self._translator = ctranslate2.Translator(
                    str(folder), "cuda", device_index=list(range(gpus)), compute_type="int8_float32"
                )
                self._run([self.encode("yes")])  # CUDA's libraries load only now
                self._queue = BatchQueue(self._run, gpus, _GPU_BATCH_TOKENS)
                return
            except (RuntimeError, ValueError) as error:
                warnings.warn(f"the GPU cannot be used ({error}), so the CPU is", stacklevel=1)
        self._translator = ctranslate2.Translator(
            str(folder), compute_type="int8", inter_threads=_cores(), intra_threads=1
        )
        self._queue = BatchQueue(self._run, _cores(), _CPU_BATCH_TOKENS)

    def encode(self, text: str) -> list[int]:
        # The vocabulary has no braces and no "<", and a literal </s> would end the input.
        text = re.sub(r"<(?=[/\w!])(?!\d)", "(", text.translate(_BRACES)).replace(
            "<", " less than "
        )
        text = " ".join(text.encode(errors="replace").decode().split())
        return list(self._tokenizer.encode(text, truncation=None, padding=None).ids)

    def _openings(self, reply: str) -> list[int]:
        """The tokens that `reply` may begin with, capitalised or not. A bare space is none."""
        first = dict.fromkeys(self.encode(text)[0] for text in (reply, reply.capitalize()))
        pieces = {token: str(self._tokenizer.id_to_token(token)) for token in first}
        return [token for token, piece in pieces.items() if piece[0] == "▁" and piece[1:]]

    def unreadable(self, text: str) -> str:
        """The letters and digits of `text` that the vocabulary lacks."""
        letters = dict.fromkeys(unicodedata.normalize("NFKC", text))
        return "".join(c for c in letters if c.isalnum() and c not in self._alphabet)

    async def logits(self, prompt: Prompt, wanted: Sequence[int]) -> list[float]:
        """Of these tokens, as the first of a reply."""
        found = await asyncio.wrap_future(self._queue.submit(prompt))
        return [float(found[token]) for token in wanted]

    def _run(self, prompts: list[Prompt]) -> list[Any]:
        import ctranslate2
        import numpy as np

        results = self._translator.translate_batch(
            [[self._tokenizer.id_to_token(token) for token in prompt] for prompt in prompts],
            beam_size=1,
            max_input_length=0,
            min_decoding_length=1,
            max_decoding_length=1,
            return_logits_vocab=True,
        )
        logits = (result.logits[0][0] for result in results)
        cpu = ctranslate2.Device.cpu
        return [np.array(own if own.device == "cpu" else own.to_device(cpu)) for own in logits]
