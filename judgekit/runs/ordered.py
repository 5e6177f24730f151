"""Concurrent work with results in input order and bounded memory."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_LOOKAHEAD = 8  # so that one slow item does not idle the other slots


async def ordered_map(
    work: Callable[[T], Awaitable[R]], items: Iterable[T], concurrency: int
) -> AsyncGenerator[R, None]:
    """After an exception no new work starts; the results before it are still yielded."""
    slots = asyncio.Semaphore(concurrency)
    pending: deque[asyncio.Task[R]] = deque()
    errors: list[Exception] = []

    async def run(item: T) -> R:
        async with slots:
            if errors:
                raise errors[0]
            try:
                return await work(item)
            except Exception as error:
                errors.append(error)
                raise

    async def oldest() -> R:
        # Awaited itself, it would be cancelled before the rest, one of which would take its slot.
        if not pending[0].done():
            await asyncio.wait([pending[0]])
        return pending.popleft().result()

    try:
        iterator = iter(items)
        while not errors:
            try:
                pending.append(asyncio.create_task(run(next(iterator))))
            except StopIteration:
                break
            except Exception:
                while pending:  # the input broke off, but what was read of it is good
                    yield await oldest()
                raise
            if not slots.locked():
                await asyncio.sleep(0)  # start it now, as the next item may be slow to come
            while pending and (pending[0].done() or len(pending) >= concurrency * _LOOKAHEAD):
                yield await oldest()
        while pending:
            yield await oldest()
    finally:
        for task in pending:
            task.cancel()
        await asyncio.gather(*pending, return_exceptions=True)
