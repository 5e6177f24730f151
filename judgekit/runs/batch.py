"""Send requests through a provider's Batch API. The cache remembers which batch has which."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO

from judgekit._errors import CacheError, InputError
from judgekit.models.batches import Batches, batches_of
from judgekit.models.protocol import Call, Failure, Model, Reply, T
from judgekit.results.verdict import Usage
from judgekit.runs.cache import Cache
from judgekit.runs.pacer import Pacer
from judgekit.runs.runner import NOT_SENT, Runner, read_priced

PRICE_SHARE = 0.5  # of a live request's, at both providers


@dataclass
class _Draft:
    """A batch that is not yet submitted. Its lines wait on disk."""

    lines: IO[bytes] = field(default_factory=tempfile.TemporaryFile)
    keys: set[str] = field(default_factory=set)


@dataclass
class BatchRunner(Runner):
    """All cases are judged once to learn their requests, and again when the batches have ended."""

    open: dict[str, tuple[str, float]] = field(default_factory=dict)  # model and time, by batch
    submitted: int = 0
    _likely_cost: float = 0.0  # of all that this pass has seen in a batch or in a draft
    _final: bool = False
    _apis: dict[str, Batches] = field(default_factory=dict)
    _drafts: dict[str, _Draft] = field(default_factory=dict)
    _failed: set[str] = field(default_factory=set)

    @property
    def _store(self) -> Cache:
        if self.cache is None:
            remedy = "drop --no-cache, or give the Judge a `cache`"
            raise CacheError(f"--batch keeps track of its batches in the cache; {remedy}")
        return self.cache

    def prepare(self, model: Model) -> None:
        super().prepare(model)
        if model.info.billed and model.info.name not in self._apis:
            self._apis[model.info.name] = batches_of(model)

    def gather(self, judge_all: Callable[[], object]) -> None:
        """Submit what is neither cached nor in a batch, and note the batches that are open."""
        from filelock import FileLock

        self._store.open()
        self.submitted, self._likely_cost = 0, 0.0
        with FileLock(f"{self._store.path}.batch.lock"):  # or two processes would both pay
            try:
                judge_all()
                for name in list(self._drafts):
                    self._submit(name)
            except OSError as error:
                raise CacheError(f"cannot store a batch's requests: {error.strerror}") from None

    def collect(self) -> list[str]:
        """Store the results of the batches that have ended, and describe the others."""
        waiting = []
        for batch, (name, submitted) in list(self.open.items()):
            state = self._apis[name].state(batch, time.time() - submitted)
            if not state.ended:
                waiting.append(f"{batch}: {state.summary}")
                continue
            for key, result in state.results():
                stored = result if isinstance(result, str) else (result.kind, result.message)
                self._store.arrived(batch, key, stored)
            self._store.ended(batch, ("batch", f"no result in {batch} ({state.summary})"))
            del self.open[batch]
        return waiting

    @contextmanager
    def finishing(self) -> Iterator[None]:
        """The last pass: replies enter the cache, and failed requests are left to the next run."""
        self._final = True
        yield
        self._store.forget(self._failed)

    async def _fetch(
        self, model: Model, call: Call[T], key: str, pacer: Pacer
    ) -> Reply[T] | Failure:
        if not model.info.billed:
            return await super()._fetch(model, call, key, pacer)
        known = self._store.batched(key)
        if known and (sent := Failure(*known.fault) if known.fault else known.reply):
            result = read_priced(model, call, sent, PRICE_SHARE)
            self._likely_cost += result.usage.cost_usd or 0
            if self._final and isinstance(result, Reply):
                self._store.put(key, str(sent))
            elif self._final:
                self._failed.add(key)
            return result
        if self._final:
            return Failure("batch", "the request is in no batch that has ended", Usage())
        self._likely_cost += (model.cost(call.estimate) or 0) * PRICE_SHARE
        if not known:
            return self._add(model.info.name, key, call)
        self.open[known.batch] = model.info.name, known.submitted
        return NOT_SENT

    def _add(self, name: str, key: str, call: Call[T]) -> Failure:
        api = self._apis[name]
        line = api.line(key, call.body)
        if len(line) > api.most_bytes:
            return Failure("too_long", "the request is larger than a whole batch may be", Usage())
        if draft := self._drafts.get(name):
            if key in draft.keys:
                return NOT_SENT
            full = len(draft.keys) == api.most_requests
            if full or draft.lines.tell() + len(line) > api.most_bytes:
                self._submit(name)
        draft = self._drafts[name] = self._drafts.get(name) or _Draft()
        draft.lines.write(line)
        draft.keys.add(key)
        return NOT_SENT

    def _submit(self, name: str) -> None:
        if self.budget and self._likely_cost > self.budget.limit:
            cause = f"that would bring the cost to about ${self._likely_cost:.3g}, past --max-cost"
            raise InputError(f"nothing more was submitted: {cause}")
        draft = self._drafts.pop(name)
        with draft.lines as lines:
            lines.seek(0)
            batch = self._apis[name].submit(lines)
        self._store.submitted(batch, draft.keys)
        self.open[batch] = name, time.time()
        self.submitted += len(draft.keys)
