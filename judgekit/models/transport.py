"""Send a body through an SDK's client, and give the text of the response or a Failure."""

import asyncio
import inspect
import os
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import cache, partial
from typing import Any, Protocol

from judgekit._errors import ModelError
from judgekit._loop import on_users_loop, run_shared
from judgekit.models.faults import Keyed, classify_http_error
from judgekit.models.protocol import Failure

_MOST_THREADS = 1000  # as many as the SDKs have connections; the pacer is what limits them


class Provider(Keyed, Protocol):
    @property
    def sdk(self) -> Any: ...

    def resource(self, client: Any) -> Any: ...

    def post(self, client: Any, body: dict[str, Any]) -> Coroutine[Any, Any, str]: ...


class Transport:
    """Responses are read raw, because a 200 is not always a reply."""

    def __init__(self, model: Provider, client: Any, from_user: bool) -> None:
        self._model, self._client, self._from_user = model, client, from_user
        self._sdk = model.sdk
        self._create = model.resource(client).with_raw_response.create
        self._is_async = inspect.iscoroutinefunction(client.post)

    async def send(self, body: dict[str, Any]) -> str | Failure:
        sdk = self._sdk
        try:
            if self._from_user:
                return str((await self._through_create(body)).http_response.text)
            # On the shared loop, connections outlive each call.
            return await run_shared(self._model.post(self._client, body))
        except sdk.APITimeoutError:
            return Failure("timeout", "the provider did not answer in time", transient=True)
        except sdk.APIConnectionError as error:
            cause = f"no answer from {self._client.base_url.host}: {error.__cause__ or error}"
            return Failure("connection", cause, transient=True)
        except sdk.APIStatusError as error:
            response = error.response
            return classify_http_error(
                self._model, error.status_code, response.text, response.headers
            )
        except (TypeError, ValueError) as error:
            raise ModelError(f"{self._model.name} cannot send this request: {error}") from None

    async def _through_create(self, body: dict[str, Any]) -> Any:
        """Call `create`, which costs more than `post`, but is what wrappers and tracing watch."""
        # The rest may hold settings that this SDK has no parameter for.
        named = {key: body.get(key, self._sdk.omit) for key in ("model", "messages", "max_tokens")}
        rest = {key: value for key, value in body.items() if key not in named}
        call = partial(self._create, **named, extra_body=rest)
        if not self._is_async:
            return await asyncio.wrap_future(_threads(os.getpid()).submit(copy_context().run, call))
        # A user's async client belongs to the user's loop.
        return await (call() if on_users_loop() else run_shared(call()))


@cache
def _threads(process: int) -> ThreadPoolExecutor:
    """A pool for blocking clients. asyncio's own is too small for a high concurrency."""
    return ThreadPoolExecutor(_MOST_THREADS, thread_name_prefix="judgekit-client")
