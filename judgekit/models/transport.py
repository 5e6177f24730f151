"""Send a body through an SDK's client, and give the text of the response or a Failure."""

import asyncio
import inspect
import json
import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import cache, partial
from typing import Any, Protocol

from judgekit._errors import ModelError
from judgekit._imports import load
from judgekit._loop import on_users_loop, run_shared
from judgekit.models.faults import Keyed, classify_http_error
from judgekit.models.lanes import Lane, Route, route_of, this_lane
from judgekit.models.protocol import Failure

_MOST_THREADS = 1000  # as many as the SDKs have connections; the pacer is what limits them
_FOR_THE_SDK = {401, 403, *range(300, 400)}  # it may renew a credential, and follows redirects


class Provider(Keyed, Protocol):
    @property
    def sdk(self) -> Any: ...

    def resource(self, client: Any) -> Any: ...


class Transport:
    """Responses are read raw, because a 200 is not always a reply."""

    def __init__(self, model: Provider, client: Any) -> None:
        self._model, self._client = model, client

    async def send(self, body: dict[str, Any]) -> str | Failure:
        sdk = self._model.sdk
        try:
            return await self._send(body)
        except (sdk.APITimeoutError, TimeoutError):
            return Failure("timeout", "the provider did not answer in time", transient=True)
        except (sdk.APIConnectionError, ConnectionError) as error:
            cause = f"no answer from {self._client.base_url.host}: {error.__cause__ or error}"
            return Failure("connection", cause, transient=True)
        except sdk.APIStatusError as error:
            response = error.response
            return classify_http_error(
                self._model, error.status_code, response.text, response.headers
            )
        except (TypeError, ValueError) as error:
            raise ModelError(f"{self._model.name} cannot send this request: {error}") from None

    async def _send(self, body: dict[str, Any]) -> str | Failure:
        """A user's client goes through `create`, which their wrappers and tracing expect."""
        create = self._model.resource(self._client).with_raw_response.create
        named: dict[str, Any] = {
            k: body[k] for k in ("model", "messages", "max_tokens") if k in body
        }
        call = partial(create, **named, extra_body={k: body[k] for k in body if k not in named})
        if not inspect.iscoroutinefunction(self._client.post):
            sending = asyncio.wrap_future(_threads(os.getpid()).submit(copy_context().run, call))
            return str((await sending).http_response.text)
        # An async client belongs to the user's loop.
        return str((await (call() if on_users_loop() else run_shared(call()))).http_response.text)


@cache
def _threads(process: int) -> ThreadPoolExecutor:
    """asyncio's own pool is as small as the machine, and would cap a blocking client's pace."""
    return ThreadPoolExecutor(_MOST_THREADS, thread_name_prefix="judgekit-client")


class OwnTransport(Transport):
    """For a client that nobody else holds, so that the quickest way will do."""

    def __init__(self, model: Provider, client: Any, path: str, options: Mapping[str, Any]) -> None:
        super().__init__(model, client)
        self._post = partial(client.post, path, cast_to=load("httpx2").Response, options=options)
        self._routes: list[Route | None] = []  # empty until the SDK has shown one

    async def _send(self, body: dict[str, Any]) -> str | Failure:
        lane, content = this_lane(), json.dumps(body, allow_nan=False).encode()
        try:
            return await self._post_on(lane, content)
        finally:
            lane.ended()

    async def _post_on(self, lane: Lane, content: bytes) -> str | Failure:
        if lane.busy and self._routes and (route := self._routes[0]):
            status, text, headers = await lane.post(route, content)
            if status not in _FOR_THE_SDK:
                return (
                    text
                    if status < 300
                    else classify_http_error(self._model, status, text, headers)
                )
            self._routes = []
        response = await run_shared(self._post(content=content))
        self._routes = self._routes or [route_of(response, self._client.api_key)]
        return str(response.text)
