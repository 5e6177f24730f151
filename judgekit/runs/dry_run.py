"""Count what a run would send, and send nothing."""

from dataclasses import dataclass, field
from typing import Any

from judgekit.models.protocol import Call, Failure, Model, Reply, T
from judgekit.results.verdict import Usage
from judgekit.runs.batch import PRICE_SHARE
from judgekit.runs.pacer import Pacer
from judgekit.runs.runner import NOT_SENT, Read, Runner


@dataclass
class DryRun(Runner):
    batch: bool = False
    estimate: Usage = field(default_factory=lambda: Usage(cost_usd=0.0))

    def prepare(self, model: Model) -> None:
        """A dry run needs no key and no weights."""

    async def ask(
        self, model: Model, request: Any, read: Read[T], pacer: Pacer, sample: int = 0
    ) -> Reply[T] | Failure:
        if model.info.billed:
            return await super().ask(model, request, read, pacer, sample)
        self.estimate += Usage(requests=1, cost_usd=0.0)
        return NOT_SENT

    async def _fetch(
        self, model: Model, call: Call[T], key: str, pacer: Pacer
    ) -> Reply[T] | Failure:
        tokens, window = call.estimate.input_tokens, model.info.window
        if window and tokens > window:
            cause = f"about {tokens:,} tokens, and {model.info.name} reads at most {window:,}"
            return Failure("too_long", cause, Usage())
        if not (self.batch and self.cache and self.cache.batched(key)):
            cost = model.cost(call.estimate)
            cost = cost and cost * (PRICE_SHARE if self.batch else 1)
            self.estimate += call.estimate.model_copy(update={"cost_usd": cost})
        return NOT_SENT
