"""One event loop in a background thread.

Blocking calls run on it, so they work inside a running loop too, and an SDK client's
connections stay on one loop for the life of the process.
"""

import asyncio
import os
import threading
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

_lock = threading.Lock()
_loops: dict[int, asyncio.AbstractEventLoop] = {}  # by process: a fork inherits no thread


def _shared_loop() -> asyncio.AbstractEventLoop:
    with _lock:
        if os.getpid() not in _loops:
            loop = _loops[os.getpid()] = asyncio.new_event_loop()
            threading.Thread(target=loop.run_forever, name="judgekit", daemon=True).start()
        return _loops[os.getpid()]


def run_blocking(work: Coroutine[Any, Any, T]) -> T:
    future = asyncio.run_coroutine_threadsafe(work, _shared_loop())
    try:
        return future.result()
    finally:
        future.cancel()  # Ctrl-C must not leave requests running


async def run_shared(work: Coroutine[Any, Any, T]) -> T:
    loop = _shared_loop()
    if asyncio.get_running_loop() is loop:
        return await work
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, loop))


def run_detached(work: Coroutine[Any, Any, None]) -> None:
    """Start clean-up without waiting: it may be called as the interpreter shuts down."""
    asyncio.run_coroutine_threadsafe(work, _shared_loop())
