"""A faster way for a busy event loop to send what the SDK would send.

The SDK works out a request's address and headers anew each time, which takes longer than all of
judging. So its first requests show what they are, and later ones go straight through aiohttp.
"""

import asyncio
import atexit
import os
import time
import urllib.request
from collections import deque
from collections.abc import AsyncGenerator, Mapping
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from judgekit._imports import load

TIMEOUT_S = 300
_BUSY_REQUESTS, _BUSY_S = 16, 2.0
_TRANSPORTS_OWN = ("host", "content-length", "connection", "accept-encoding", "cookie")


class Route(NamedTuple):
    url: str
    headers: dict[str, str]


class Response(NamedTuple):
    status: int
    text: str
    headers: Mapping[str, str]


def route_of(response: Any, key: object) -> Route | None:
    """None unless it holds for every request: a plain key, no redirect and no proxy."""
    request = response.request
    headers = {name: text for name, text in request.headers.items() if name not in _TRANSPORTS_OWN}
    plain = {key, f"Bearer {key}"} & set(headers.values()) and "idempotency-key" not in headers
    proxies = urllib.request.getproxies().keys() & {request.url.scheme, "all"}
    proxied = proxies and not urllib.request.proxy_bypass(request.url.host)
    return Route(str(request.url), headers) if plain and not (response.history or proxied) else None


class Lane:
    """One loop's connections. A quiet loop does without: aiohttp is slow to import, and a loop
    that waits for its input would hold up the requests in flight.
    """

    def __init__(self) -> None:
        self.process = os.getpid()
        self._ends: deque[float] = deque(maxlen=_BUSY_REQUESTS)
        self._session: Any = None
        self._lifetime = self._until_shutdown()

    @property
    def busy(self) -> bool:
        return len(self._ends) == _BUSY_REQUESTS and self._ends[0] > time.monotonic() - _BUSY_S

    def ended(self) -> None:
        self._ends.append(time.monotonic())

    async def post(self, route: Route, content: bytes) -> Response:
        """Raises TimeoutError or ConnectionError."""
        aiohttp = load("aiohttp")
        if self._session is None:
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=0, ssl=load("httpx2").create_ssl_context()),
                timeout=aiohttp.ClientTimeout(sock_connect=TIMEOUT_S, sock_read=TIMEOUT_S),
                cookie_jar=aiohttp.DummyCookieJar(),
            )
            await anext(self._lifetime)
        options = {"data": content, "headers": route.headers, "allow_redirects": False}
        try:
            async with self._session.post(route.url, **options) as response:
                text = (await response.read()).decode(errors="replace")
                return Response(response.status, text, response.headers)
        except TimeoutError:
            raise
        except (aiohttp.ClientError, aiohttp.http.HttpProcessingError) as error:
            raise ConnectionError(str(error)[:200] or type(error).__name__) from None

    async def close(self) -> None:
        await self._lifetime.aclose()

    async def _until_shutdown(self) -> AsyncGenerator[None, None]:
        """A loop that ends closes its generators, which is the only notice that it gives."""
        try:
            yield
        finally:
            _lanes.pop(asyncio.get_running_loop(), None)
            await self._session.close()


_lanes: WeakKeyDictionary[asyncio.AbstractEventLoop, Lane] = WeakKeyDictionary()


def this_lane() -> Lane:
    loop = asyncio.get_running_loop()
    return _lanes.get(loop) or _lanes.setdefault(loop, Lane())


@atexit.register
def _close_lanes() -> None:
    """Of the loops that their owners have left open, about which aiohttp would complain."""
    for loop, lane in list(_lanes.items()):
        if lane.process == os.getpid() and not (loop.is_closed() or loop.is_running()):
            loop.run_until_complete(lane.close())
