"""Get a reply to a request: from the cache, or else from the model, paced and retried."""

import random
from dataclasses import dataclass, replace

from judgekit._errors import ModelError
from judgekit.models.protocol import Call, Failure, Model, Reply, Request
from judgekit.results.verdict import Usage
from judgekit.runs.budget import Budget
from judgekit.runs.cache import Cache, key_of
from judgekit.runs.pacer import Pacer

FIRST_WAIT_S = 0.5
FIRST_RATE_LIMIT_WAIT_S = 2.0
LONGEST_WAIT_S = 60.0
HELD = Failure("held", "the request was noted and not sent", Usage())


@dataclass
class Runner:
    """Dry runs and batches are runners that note a request in place of sending it."""

    retries: int = 3
    cache: Cache | None = None
    cache_only: bool = False
    budget: Budget | None = None

    def prepare(self, model: Model) -> None:
        """Raise now what would strike every request."""
        if self.cache:
            self.cache.open()
        if self.budget and model.cost(Usage()) is None:
            raise ModelError(f"the price of {model.name} is unknown, so no limit on cost can hold")
        if model.small or not self.cache_only:
            model.prepare()

    async def ask(
        self, model: Model, request: Request, pacer: Pacer, sample: int = 0
    ) -> Reply | Failure:
        call = model.encode(request)
        if isinstance(call, Failure):
            return call
        key = key_of(model.endpoint, call.body, sample) if self.cache else ""
        text = self.cache.get(key) if self.cache else None
        if text is not None and isinstance(known := call.decode(text), Reply):
            return replace(known, usage=Usage(cached=1, cost_usd=model.cost(Usage())))
        return await self._fetch(model, call, key, pacer)

    async def _fetch(self, model: Model, call: Call, key: str, pacer: Pacer) -> Reply | Failure:
        """The last result, with the usage of all attempts."""
        if self.cache and self.cache_only:
            cause = f"{self.cache.path} has no reply to this request; record one with a live run"
            return Failure("not_cached", cause, Usage())
        if call.fills_prompt_cache:
            pacer.lead_with_one()
        usage, strikes = None, 0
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
            await pacer.sleep(_wait(result, strikes) if strikes < self.retries else 0)
            # While others get through, a refusal is the pace's fault and not this request's.
            strikes += not (result.overloaded and self.retries and pacer.successes > successes)
            if strikes > self.retries:
                return replace(result, usage=usage)

    async def _slow_down(self, refusal: Failure, pacer: Pacer) -> bool:
        """If even lone requests are refused, wait here, in the one slot, so that all wait."""
        crowded = pacer.limit > 1 or not pacer.stalls
        if pacer.stalls > self.retries:
            pacer.give_up()
            return False
        pacer.refused()
        if crowded or not pacer.successes:
            return False
        await pacer.sleep(_wait(refusal, pacer.stalls - 1))
        return True

    async def _attempt(self, model: Model, call: Call, key: str) -> Reply | Failure:
        estimate = (model.cost(call.estimate) or 0.0) if self.budget else 0.0
        budget, cost = self.budget if estimate else None, None
        if budget and not await budget.hold(estimate):
            cause = f"not asked, as the run has reached its limit of ${budget.limit:g}"
            return Failure("max_cost", cause, Usage())
        try:
            sent = await model.send(call.body)
            result = sent if isinstance(sent, Failure) else call.decode(sent)
            if self.cache and isinstance(sent, str) and isinstance(result, Reply):
                self.cache.put(key, sent)
            # A server that reports no tokens has not said what its reply cost.
            counted = result.usage.input_tokens or isinstance(sent, Failure) or model.small
            cost = model.cost(result.usage) if counted else None
            return replace(result, usage=result.usage.model_copy(update={"cost_usd": cost}))
        finally:
            if budget:
                budget.settle(estimate, estimate if cost is None else cost)


def _wait(failure: Failure, attempt: int) -> float:
    first = FIRST_RATE_LIMIT_WAIT_S if failure.overloaded else FIRST_WAIT_S
    backoff = first * 2 ** min(attempt, 10) * random.uniform(0.75, 1.25)
    return min(backoff if failure.retry_after is None else failure.retry_after, LONGEST_WAIT_S)
