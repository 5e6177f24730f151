"""Run prompts in batches across cases, oldest first, on several workers."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

Prompt = Sequence[int]


class BatchQueue:
    """Only prompts of one length share a batch: in int8, padding shifts a prompt's logits, and a
    verdict would then depend on the cases beside it.
    """

    def __init__(
        self, run: Callable[[list[Prompt]], Sequence[Any]], workers: int, most_tokens: int
    ) -> None:
        self._run, self._most_tokens = run, most_tokens
        self._workers = ThreadPoolExecutor(workers, thread_name_prefix="judgekit-model")
        self._waiting: dict[int, dict[Future[Any], Prompt]] = {}  # by length
        self._lock = threading.Lock()

    def submit(self, prompt: Prompt) -> Future[Any]:
        future: Future[Any] = Future()
        with self._lock:
            self._waiting.setdefault(len(prompt), {})[future] = prompt
        self._workers.submit(self._work, future, len(prompt))
        return future

    def _work(self, first: Future[Any], length: int) -> None:
        with self._lock:
            alike = self._waiting[length]
            if first not in alike:  # an earlier batch took it along
                return
            most = max(1, self._most_tokens // length)
            taken = {future: alike.pop(future) for future in list(alike)[:most]}
        wanted = [future for future in taken if future.set_running_or_notify_cancel()]
        try:
            results = self._run([taken[future] for future in wanted]) if wanted else ()
        except Exception as error:
            for future in wanted:
                future.set_exception(error)
        else:
            for future, result in zip(wanted, results, strict=True):
                future.set_result(result)
