"""Run a T5 model. One decoding step gives the logit of each reply's first token."""

import asyncio
import json
import os
import re
import unicodedata
import warnings
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from judgekit._errors import ModelError
from judgekit._math import softmax
from judgekit.models.local.queue import BatchQueue, Prompt
from judgekit.models.local.t5_convert import convert
from judgekit.models.local.weights import version_of
from judgekit.models.protocol import Call, Choice, Classified, Classify, Failure, ModelInfo, Reply
from judgekit.results.verdict import Usage

__all__ = ["Classifier", "convert"]

_BRACES = str.maketrans("{}", "()")
_CPU_BATCH_TOKENS, _GPU_BATCH_TOKENS = 1024, 8192


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Classifier:
    def __init__(self, folder: Path) -> None:
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
            self._start(folder)
        except (RuntimeError, ValueError, OSError) as error:
            raise ModelError(f"{folder} is damaged ({error}); delete it and run again") from None
        self.version = version_of(folder)
        self._alphabet = frozenset("".join(self._tokenizer.get_vocab()))
        self._openings = cache(self._first_tokens)  # every prompt asks about the same few replies

    def _start(self, folder: Path) -> None:
        if gpus := ctranslate2.get_cuda_device_count():
            try:
                self._translator = ctranslate2.Translator(
                    str(folder), "cuda", device_index=list(range(gpus)), compute_type="int8_float32"
                )
                self._run([self._tokens("yes")])  # CUDA's libraries load only now
                self._queue = BatchQueue(self._run, gpus, _GPU_BATCH_TOKENS)
                return
            except (RuntimeError, ValueError) as error:
                warnings.warn(f"the GPU cannot be used ({error}), so the CPU is", stacklevel=1)
        self._translator = ctranslate2.Translator(
            str(folder), compute_type="int8", inter_threads=_cores(), intra_threads=1
        )
        self._queue = BatchQueue(self._run, _cores(), _CPU_BATCH_TOKENS)

    def prompt_for(self, choice: Choice) -> str:
        return self._with_options(choice).prompt

    def encode(self, request: Classify, info: ModelInfo) -> Call[Classified] | Failure:
        """The body has each prompt once, as tokens, with the tokens whose logits are wanted."""
        inputs = [(c, self._reply_tokens(c)) for c in map(self._with_options, request.inputs)]
        runs: dict[str, tuple[list[int], list[int]]] = {}
        for choice, replies in inputs:
            tokens, wanted = runs.get(choice.prompt) or (self._tokens(choice.prompt), [])
            if info.window and len(tokens) > info.window:
                cause = (
                    f"{choice.title} needs {len(tokens)} tokens and {info.name} reads at most "
                    f"{info.window}; use a hosted model (openai:NAME or anthropic:NAME) or narrow "
                    "`sees`"
                )
                return Failure("too_long", cause, Usage())
            runs[choice.prompt] = tokens, sorted({*wanted, *chain(*replies.values())})
        usage = Usage(requests=1, input_tokens=sum(len(tokens) for tokens, _ in runs.values()))

        def decode(text: str) -> Reply[Classified]:
            pairs = zip(runs.items(), json.loads(text), strict=True)
            logits = {p: dict(zip(wanted, found, strict=True)) for (p, (_, wanted)), found in pairs}
            found = [_probabilities(logits[choice.prompt], replies) for choice, replies in inputs]
            lacking = self._unreadable("".join(runs))[:12]
            warning = f"{info.name} cannot read some characters ({lacking}); it is made for English"
            return Reply(found, usage, [warning] if lacking else [])

        return Call({"prompts": list(runs.values())}, decode, usage)

    async def send(self, body: dict[str, Any]) -> str:
        return json.dumps(await asyncio.gather(*(self._logits(*run) for run in body["prompts"])))

    def _with_options(self, choice: Choice) -> Choice:
        """List a choice's options in its prompt, lettered if their first tokens are alike."""
        if not choice.options:
            return choice
        if len(choice.options) > (most := len(ascii_uppercase)):
            raise ModelError(f"the embedded model takes {most} labels at most; use a hosted one")
        replies, lines = choice.replies, [f"- {option}" for option in choice.options.values()]
        if not self._tells_apart(choice):
            letters = dict(zip(choice.options, ascii_uppercase, strict=False))
            replies = {label: (letter,) for label, letter in letters.items()}
            lines = [f"{letters[label]}. {option}" for label, option in choice.options.items()]
        return Choice(choice.title, "\n".join([choice.prompt, "OPTIONS:", *lines]), replies)

    def _tells_apart(self, choice: Choice) -> bool:
        openings = [self._openings(reply) for reply in chain(*choice.replies.values())]
        return all(openings) and len(set(chain(*openings))) == sum(map(len, openings))

    def _reply_tokens(self, choice: Choice) -> dict[str, list[int]]:
        """The tokens that open each label's replies."""
        if not self._tells_apart(choice):
            replies = list(chain(*choice.replies.values()))
            raise ModelError(
                f"the model cannot tell the replies {replies} apart by their first token"
            )
        return {label: [*chain(*map(self._openings, own))] for label, own in choice.replies.items()}

    def _tokens(self, text: str) -> list[int]:
        # The vocabulary has no braces and no "<", and a literal </s> would end the input.
        text = re.sub(r"<(?=[/\w!])(?!\d)", "(", text.translate(_BRACES)).replace(
            "<", " less than "
        )
        text = " ".join(text.encode(errors="replace").decode().split())
        return list(self._tokenizer.encode(text, truncation=None, padding=None).ids)

    def _first_tokens(self, reply: str) -> list[int]:
        """The tokens that `reply` may begin with, capitalised or not. A bare space is none."""
        first = dict.fromkeys(self._tokens(text)[0] for text in (reply, reply.capitalize()))
        pieces = {token: str(self._tokenizer.id_to_token(token)) for token in first}
        return [token for token, piece in pieces.items() if piece[0] == "▁" and piece[1:]]

    def _unreadable(self, text: str) -> str:
        """The letters and digits of `text` that the vocabulary lacks."""
        letters = dict.fromkeys(unicodedata.normalize("NFKC", text))
        return "".join(c for c in letters if c.isalnum() and c not in self._alphabet)

    async def _logits(self, prompt: Prompt, wanted: Sequence[int]) -> list[float]:
        """The logits of the `wanted` tokens as the first of a reply."""
        found = await asyncio.wrap_future(self._queue.submit(prompt))
        return [float(found[token]) for token in wanted]

    def _run(self, prompts: list[Prompt]) -> list[Any]:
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


def _probabilities(
    logits: Mapping[int, float], replies: Mapping[str, list[int]]
) -> dict[str, float]:
    each = softmax({token: logits[token] for token in chain(*replies.values())})
    return {label: sum(each[token] for token in tokens) for label, tokens in replies.items()}
