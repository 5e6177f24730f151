"""A limit on what a judge spends."""

import asyncio
import threading
from typing import Any

_POLL_S = 0.005  # a judge may be called from several loops, which share no condition


class Budget:
    """A request starts only if its likely cost fits beside those of the requests in flight."""

    def __init__(self, limit: float) -> None:
        self.limit, self.spent, self.reached = limit, 0.0, False
        self._held: list[float] = []
        self._worst: float | None = None  # the highest ratio of a true cost to its estimate
        self._lock = threading.Lock()

    def __reduce__(self) -> Any:
        return Budget, (self.limit,)

    async def hold(self, estimate: float) -> bool:
        while True:
            with self._lock:
                needed = (sum(self._held) + estimate) * (self._worst or 1)
                fits = self.spent + needed <= self.limit
                self.reached = self.reached or not (fits or self._held)
                if self.reached:
                    return False
                if fits and (self._worst or not self._held):  # the first shows what replies cost
                    self._held.append(estimate)
                    return True
            await asyncio.sleep(_POLL_S)

    def settle(self, estimate: float, cost: float) -> None:
        with self._lock:
            self._held.remove(estimate)
            self.spent += cost
            if cost and estimate:
                self._worst = max(self._worst or 0, cost / estimate)
