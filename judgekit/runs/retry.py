"""Ask again after a failure that may pass."""

import asyncio
import random
from dataclasses import replace

from judgekit.models.protocol import Failure, Model, Reply, Request
from judgekit.results.verdict import Usage

FIRST_WAIT_S = 0.5
LONGEST_WAIT_S = 60.0


async def ask(model: Model, request: Request, retries: int) -> Reply | Failure:
    """The last result, with the usage of all attempts."""
    usage, attempt = Usage(), 0
    while True:
        result = await model.answer(request)
        usage += result.usage
        if not isinstance(result, Failure) or not result.transient or attempt == retries:
            return replace(result, usage=usage)
        backoff = FIRST_WAIT_S * 2 ** min(attempt, 10) * random.uniform(0.75, 1.25)
        wait = backoff if result.retry_after is None else result.retry_after
        await asyncio.sleep(min(wait, LONGEST_WAIT_S))
        attempt += 1
