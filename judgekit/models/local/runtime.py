"""Run a converted T5 model: one decoding step gives the logit of every label."""

import os
import re
import threading
import unicodedata
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from judgekit._errors import ModelError
from judgekit.models.local.weights import converted, version_of

_BRACES = str.maketrans("{}", "()")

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
        import ctranslate2
        from tokenizers import Tokenizer

        try:
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
            self._translator = ctranslate2.Translator(
                str(folder), compute_type="int8", inter_threads=_cores(), intra_threads=1
            )
        except (RuntimeError, ValueError, OSError) as error:
            raise ModelError(f"{folder} is damaged ({error}); delete it and run again") from None
        self.version = version_of(folder)
        self._alphabet = frozenset("".join(self._tokenizer.get_vocab()))
        self.openings = cache(self._openings)  # every prompt asks about the same few replies
        self.workers = ThreadPoolExecutor(_cores(), thread_name_prefix="judgekit-model")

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

    def logits(self, prompt: Sequence[int], wanted: Sequence[int]) -> dict[int, float]:
        import numpy as np

        # One prompt at a time: in int8, padding would let a neighbour shift the result.
        (result,) = self._translator.translate_batch(
            [[self._tokenizer.id_to_token(token) for token in prompt]],
            beam_size=1,
            max_input_length=0,
            min_decoding_length=1,
            max_decoding_length=1,
            return_logits_vocab=True,
        )
        logits = np.asarray(result.logits[0][0])
        return {token: float(logits[token]) for token in wanted}
