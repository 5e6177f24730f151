"""What all of a process's clients share: connections and threads."""

import asyncio
import atexit
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import cache
from types import ModuleType
from typing import Any, TypeVar

from judgekit._imports import load
from judgekit._loop import shared_loop

T = TypeVar("T")
TIMEOUT_S = 300
_MOST_THREADS = 1000  # as many as the SDKs have connections; the pacer is what limits them


def transport(sdk: ModuleType) -> Any:
    """The SDK's aiohttp transport, which takes half the CPU time of its default one."""
    return _transport(sdk, os.getpid())


@cache
def _transport(sdk: ModuleType, process: int) -> Any:
    load("aiohttp")
    client, loop = sdk.DefaultAioHttpClient(), shared_loop()

    @atexit.register
    def close() -> None:
        if os.getpid() == process:
            with suppress(TimeoutError):
                asyncio.run_coroutine_threadsafe(client.aclose(), loop).result(1)

    return client


@cache
def _threads(process: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_MOST_THREADS, thread_name_prefix="judgekit-client")


async def in_thread(call: Callable[[], T]) -> T:
    """asyncio's own pool is as small as the machine, and would cap a blocking client's pace."""
    context = copy_context()
    return await asyncio.wrap_future(_threads(os.getpid()).submit(context.run, call))
