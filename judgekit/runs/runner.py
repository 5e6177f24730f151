"""Get a reply to a request: from the cache, or else from the model, paced and retried."""

import asyncio
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakValueDictionary

from judgekit._errors import ModelError
from judgekit.models.protocol import Call, Failure, Model, Reply, T
from judgekit.results.verdict import Usage
from judgekit.runs.budget import Budget, Cost
from judgekit.runs.cache import Cache, key_of
from judgekit.runs.pacer import Pacer

FIRST_WAIT_S = 0.5
FIRST_RATE_LIMIT_WAIT_S = 2.0
LONGEST_WAIT_S = 60.0
NOT_SENT = Failure("held", "the request was noted and not sent", Usage())

Read = Callable[[Any], T | Failure]

_pacers: WeakValueDictionary[tuple[int, int, str], Pacer] = WeakValueDictionary()


@dataclass
class Runner:
    """Sends requests. Dry runs and batches are subclasses that record a request instead."""

    retries: int = 3
    cache: Cache | None = None
    budget: Budget | None = None

    @property
    def cache_only(self) -> bool:
        return bool(self.cache and self.cache.read_only)

    def prepare(self, model: Model) -> None:
        """Raise now if no request could succeed."""
        if self.cache:
            self.cache.open()
        if self.budget and model.cost(Usage()) is None:
            raise ModelError(
                f"the price of {model.info.name} is unknown, so no limit on cost can hold"
            )
        if not (model.info.billed and self.cache_only):
            model.prepare()

    def pacer(self, model: Model, most: int) -> Pacer:
        """Return the pacer that this runner's calls to the model share on the running loop."""
        key = id(self), id(asyncio.get_running_loop()), model.info.name
        if (pacer := _pacers.get(key)) is None or pacer.fault:
            pacer = _pacers[key] = Pacer(most)
        return pacer

    async def ask(
        self, model: Model, request: Any, read: Read[T], pacer: Pacer, sample: int = 0
    ) -> Reply[T] | Failure:
        """Return what `read` makes of the model's output. Only output that it accepts is cached."""
        if isinstance(encoded := model.encode(request), Failure):
            return encoded
        call = encoded.then(read)
        if not self.cache:
            return await self._fetch(model, call, "", pacer)
        key = key_of(model.endpoint, call.body, sample)
        async with pacer.one_for(key):  # an equal request waits, and then finds it cached
            text = self.cache.get(key)
            if text is not None and isinstance(known := call.decode(text), Reply):
                return replace(known, usage=Usage(cached=1, cost_usd=model.cost(Usage())))
            return await self._fetch(model, call, key, pacer)

    async def _fetch(
        self, model: Model, call: Call[T], key: str, pacer: Pacer
    ) -> Reply[T] | Failure:
        """Send with retries. Returns the last result, with the usage of all attempts."""
        if self.cache and self.cache_only:
            lack = "has no reply to this request" if self.cache.path.exists() else "does not exist"
            cause = f"{self.cache.path} {lack}; record the reply with a live run"
            return Failure("not_cached", cause, Usage())
        if self.cache and (paid := self.cache.batched(key)) and not paid.fault:
            cause = f"it is in {paid.batch}; collect it with --batch, or pay again with --no-cache"
            return Failure("batch", cause, Usage())
        if call.fills_prompt_cache:
            pacer.lead_with_one()
        usage, failed_attempts = None, 0
        while True:
            successes = pacer.successes
            async with pacer:
                result = await self._attempt(model, call, key)
                usage = usage + result.usage if usage else result.usage
                if isinstance(result, Reply):
                    pacer.served()
                if isinstance(result, Reply) or not result.transient:
                    return replace(result, usage=usage)
                paused = result.overloaded and await self._slow_down(result, pacer)
            if paused:
                continue
            await pacer.sleep(
                _wait(result, failed_attempts) if failed_attempts < self.retries else 0
            )
            # A rate limit does not use up a retry while other requests succeed.
            failed_attempts += not (
                result.overloaded and self.retries and pacer.successes > successes
            )
            if failed_attempts > self.retries:
                return replace(result, usage=usage)

    async def _slow_down(self, refusal: Failure, pacer: Pacer) -> bool:
        """Slow down. If even lone requests are refused, wait inside the slot and return True."""
        crowded = pacer.limit > 1 or not pacer.stalls
        if pacer.stalls > self.retries:
            pacer.give_up()
            return False
        pacer.refused()
        if crowded or not pacer.successes:
            return False
        await pacer.sleep(_wait(refusal, pacer.stalls - 1))
        return True

    async def _attempt(self, model: Model, call: Call[T], key: str) -> Reply[T] | Failure:
        if not (self.budget and model.info.billed):
            return await self._send(model, call, key)
        cost = estimate = _in_parts(model, call.estimate)
        if not await self.budget.hold(estimate):
            cause = f"not asked, as the run has reached its limit of ${self.budget.limit:g}"
            return Failure("max_cost", cause, Usage())
        try:
            result = await self._send(model, call, key)
            cost = estimate if result.usage.cost_usd is None else _in_parts(model, result.usage)
            return result
        finally:
            self.budget.settle(estimate, cost)

    async def _send(self, model: Model, call: Call[T], key: str) -> Reply[T] | Failure:
        sent = await model.send(call.body)
        result = read_priced(model, call, sent)
        if self.cache and isinstance(sent, str) and isinstance(result, Reply):
            self.cache.put(key, sent)
        return result


def read_priced(
    model: Model, call: Call[T], sent: str | Failure, share: float = 1
) -> Reply[T] | Failure:
    result = sent if isinstance(sent, Failure) else call.decode(sent)
    # A server that reports no tokens has not said what its reply cost.
    counted = result.usage.input_tokens or isinstance(sent, Failure) or not model.info.billed
    cost = model.cost(result.usage) if counted else None
    return replace(
        result, usage=result.usage.model_copy(update={"cost_usd": cost and cost * share})
    )


def _in_parts(model: Model, usage: Usage) -> Cost:
    reading = model.cost(usage.model_copy(update={"output_tokens": 0})) or 0.0
    return Cost(reading, (model.cost(usage) or 0.0) - reading)


def _wait(failure: Failure, attempt: int) -> float:
    first = FIRST_RATE_LIMIT_WAIT_S if failure.overloaded else FIRST_WAIT_S
    backoff = first * 2 ** min(attempt, 10) * random.uniform(0.75, 1.25)
    return min(backoff if failure.retry_after is None else failure.retry_after, LONGEST_WAIT_S)
