"""A limit on what a judge spends."""

import asyncio
import threading
from typing import Any, NamedTuple

_POLL_S = 0.005  # a judge may be called from several loops, which share no condition


class Cost(NamedTuple):
    """Dollars for input and for output, since a prompt's length does not predict its reply's."""

    input: float
    output: float


class Budget:
    """A request starts only if its likely cost fits beside those of the requests in flight."""

    def __init__(self, limit: float) -> None:
        self.limit, self.spent, self.reached = limit, 0.0, False
        self._held: list[tuple[Cost, asyncio.AbstractEventLoop]] = []
        self._worst: Cost | None = None  # the highest ratios of true costs to their estimates
        self._lock = threading.Lock()

    def __reduce__(self) -> Any:
        return Budget, (self.limit,)

    async def hold(self, estimate: Cost) -> bool:
        """Reserve a request's likely cost, and return False if it can never fit."""
        while True:
            with self._lock:
                worst = self._worst or Cost(1, 1)
                costs = [estimate, *(cost for cost, _ in self._held)]
                needed = sum(c.input * worst.input + c.output * worst.output for c in costs)
                # A stream that is paused settles nothing, so it is not waited for.
                settling = any(loop.is_running() for _, loop in self._held)
                if self.reached or (self.spent + needed > self.limit and not settling):
                    self.reached = self.reached or not self._held
                    return False
                known = self._worst or not settling  # the first request shows what replies cost
                if known and self.spent + needed <= self.limit:
                    self._held.append((estimate, asyncio.get_running_loop()))
                    return True
            await asyncio.sleep(_POLL_S)

    def settle(self, estimate: Cost, cost: Cost) -> None:
        with self._lock:
            self._held.remove((estimate, asyncio.get_running_loop()))
            self.spent += sum(cost)
            if any(cost):
                ratios = (true / (own or 1) for true, own in zip(cost, estimate, strict=True))
                self._worst = Cost(*map(max, ratios, self._worst or (0, 0)))
