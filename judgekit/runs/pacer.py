"""Limit the requests in flight, and lower the limit when the provider refuses some."""

import asyncio
from collections import deque
from contextlib import suppress
from weakref import WeakValueDictionary

_MOST_PATIENCE = 64


class Pacer:
    """A rate limit lowers `limit` to what the provider is serving, and successes raise it by one.

    The next raise comes sooner if the last one held, and later if it met a rate limit.
    """

    def __init__(self, most: int) -> None:
        self.limit = self._most = most
        self.cases = asyncio.Semaphore(most)  # a case holds it through its requests and retries
        self.successes = 0
        self.stalls = 0  # rate limits in a row, with nothing else in flight
        self._flying = 0
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._patience, self._streak, self._probing = 0, 0, False
        self._alone = self._begun = False
        self.fault: Exception | None = None
        self._stopped = asyncio.Event()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def one_for(self, key: str) -> asyncio.Lock:
        return self._turns.setdefault(key, asyncio.Lock())

    def lead_with_one(self) -> None:
        """Hold the others back until the first request has ended."""
        self._alone = self._alone or not self._begun

    async def __aenter__(self) -> None:
        self._begun = True
        turn = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        self._admit()
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._leave()
            raise
        if self.fault:
            self._leave()
            raise self.fault

    async def __aexit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, Exception):  # the others would fail too, so send none of them
            self.fault = error
            self._stopped.set()
        self._leave()

    async def sleep(self, seconds: float) -> None:
        """Sleep, but end early if the run stops."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopped.wait(), seconds)

    def _leave(self) -> None:
        self._flying -= 1
        self._alone = False
        self._admit()

    def _admit(self) -> None:
        while self._waiting and self._flying < (1 if self._alone else self.limit):
            if not (turn := self._waiting.popleft()).done():
                self._flying += 1
                turn.set_result(None)

    def served(self) -> None:
        self.successes, self.stalls, self._streak = self.successes + 1, 0, self._streak + 1
        if self.limit < self._most and self._streak > self._patience:
            self._patience //= 2 if self._probing else 1
            self.limit, self._streak, self._probing = self.limit + 1, 0, True

    def refused(self) -> None:
        """Record a rate limit. Call this before the request leaves its slot."""
        others = self._flying - 1
        self.limit = max(1, min(self.limit, others))
        self.stalls += not others
        later = self._patience * (2 if self._probing else 1)
        self._patience = max(self.limit, min(later, _MOST_PATIENCE))
        self._streak, self._probing = 0, False

    def give_up(self) -> None:
        """Restore the full limit: waiting has not helped, so each request uses up its retries."""
        self.limit = self._most
