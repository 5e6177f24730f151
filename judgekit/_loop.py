"""Event loops: a private one for each blocking call, and a shared one for SDK clients."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Awaitable, Coroutine, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")
_PATIENCE_S = 1.0

_lock = threading.Lock()
_shared: dict[int, asyncio.AbstractEventLoop] = {}  # by process: a fork inherits no thread
_private: set[asyncio.AbstractEventLoop] = set()


@contextmanager
def private_loop() -> Iterator[asyncio.AbstractEventLoop]:
    loop = asyncio.new_event_loop()
    _private.add(loop)
    try:
        yield loop
    finally:
        finish(loop, _cancel_the_rest())  # Ctrl-C must not leave requests running
        _private.discard(loop)
        loop.close()


async def _cancel_the_rest() -> None:
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)
    await asyncio.get_running_loop().shutdown_asyncgens()


def _loop_is_running() -> bool:
    try:
        return asyncio.get_running_loop().is_running()
    except RuntimeError:
        return False


@contextmanager
def _cancelling_on_interrupt(loop: asyncio.AbstractEventLoop, task: Any) -> Iterator[None]:
    """Make Ctrl-C cancel the task. Raised at a random point, it could corrupt the loop's state."""
    main = threading.main_thread()
    usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if threading.current_thread() is not main or not usual or sys.platform == "win32":
        yield
        return
    again: list[threading.Timer] = []

    def interrupt(*_: object) -> None:
        if again:
            raise KeyboardInterrupt
        loop.call_soon_threadsafe(task.cancel)
        # The loop may be blocked, as on standard input.
        again.append(threading.Timer(_PATIENCE_S, signal.pthread_kill, [main.ident, signal.SIGINT]))
        again[0].start()

    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if again:
            again[0].cancel()
            raise KeyboardInterrupt from None


def finish(loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, T]) -> T:
    """Run `work` in this thread, where the user's iterators belong, unless a loop runs here."""
    task = loop.create_task(work)
    if not _loop_is_running():
        with _cancelling_on_interrupt(loop, task):
            return loop.run_until_complete(task)
    with ThreadPoolExecutor(1) as helper:
        try:
            return helper.submit(loop.run_until_complete, task).result()
        finally:
            loop.call_soon_threadsafe(task.cancel)


def run_blocking(work: Coroutine[Any, Any, T]) -> T:
    with private_loop() as loop:
        return finish(loop, work)


def on_users_loop() -> bool:
    return asyncio.get_running_loop() not in _private


def _shared_loop() -> asyncio.AbstractEventLoop:
    """Return a loop that lives as long as the process, so that connections can be reused."""
    with _lock:
        if os.getpid() not in _shared:
            loop = _shared[os.getpid()] = asyncio.new_event_loop()
            threading.Thread(target=loop.run_forever, name="judgekit", daemon=True).start()
        return _shared[os.getpid()]


async def run_shared(work: Coroutine[Any, Any, T]) -> T:
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, _shared_loop()))


async def all_of(work: Iterable[Awaitable[T]]) -> list[T]:
    """Await all the results. After an exception, nothing is left running."""
    tasks = [asyncio.ensure_future(each) for each in work]
    try:
        return list(await asyncio.gather(*tasks))
    finally:
        for task in tasks:
            task.cancel()
