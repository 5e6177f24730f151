"""Concurrent work with results in input order and bounded memory."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_SLOW_S = 0.05
_BURST = 4  # a longer one holds up the requests that are ready to go
_LOOKAHEAD = 8  # so that one slow item does not hold up the others


async def ordered_map(
    work: Callable[[T], Awaitable[R]], items: Iterable[T], concurrency: int
) -> AsyncGenerator[R, None]:
    """Keep from `concurrency` items to twice as many in progress; a pacer limits their requests.

    Items start in bursts, since preparing many in a row takes half the CPU time of preparing each
    between two requests. After an exception none starts, and the results before it are yielded.
    """
    pending: deque[asyncio.Task[R]] = deque()
    running, failed, one_ended = 0, False, asyncio.Event()

    async def run(item: T) -> R:
        nonlocal running, failed
        try:
            return await work(item)
        except Exception:
            failed = True
            raise
        finally:
            running -= 1
            one_ended.set()

    try:
        iterator, broken, quick = iter(items), None, 0
        while not failed:
            asked = time.monotonic()
            try:
                pending.append(asyncio.create_task(run(next(iterator))))
            except Exception as error:  # if the input broke off, what was read of it is good
                broken = None if isinstance(error, StopIteration) else error
                break
            running, quick = running + 1, 0 if time.monotonic() - asked > _SLOW_S else quick + 1
            if quick <= concurrency:  # the input may be a live stream, so do not wait for more
                await asyncio.sleep(0)
            most = max(concurrency, running - _BURST) if running >= 2 * concurrency else running
            while pending:
                if pending[0].done():
                    yield pending.popleft().result()
                elif running > most or len(pending) >= concurrency * _LOOKAHEAD:
                    one_ended.clear()
                    await one_ended.wait()
                else:
                    break
        while pending:
            # Awaited itself, it would be cancelled before the rest, and one would take its turn.
            await asyncio.wait([pending[0]])
            yield pending.popleft().result()
        if broken:
            raise broken
    finally:
        for task in pending:
            task.cancel()
        await asyncio.gather(*pending, return_exceptions=True)
