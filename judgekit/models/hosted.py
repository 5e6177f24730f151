"""What the hosted back ends share: encode, send, decode, and what each HTTP fault means."""

import asyncio
import inspect
import json
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from email.utils import parsedate_to_datetime
from importlib import import_module
from time import time
from types import ModuleType
from typing import Any, ClassVar

from judgekit._errors import ModelError
from judgekit._loop import on_users_loop, run_shared
from judgekit.models import prompt as prompts
from judgekit.models.prompt import Prompt
from judgekit.models.protocol import Failure, Reply, Request
from judgekit.models.reply import BadReply, read_answers
from judgekit.results.verdict import Usage

MAX_OUTPUT_TOKENS = 8192  # thinking counts towards it
TIMEOUT_S = 300

_NO_MONEY = re.compile(
    r"insufficient_quota|credit.balance|spend.limit|usage.limit|billing_error", re.IGNORECASE
)
_FILTERED = re.compile(r"content.(?:filter|policy)|moderation|flagged", re.IGNORECASE)
_TOO_LONG = re.compile(
    r"context_length_exceeded|exceed_context_size|maximum context length|prompt is too long"
    r"|request.too.large",
    re.IGNORECASE,
)
_NO_MODEL = re.compile(
    r"model_not_found|(?:invalid|unknown) model|model .{0,80}not (?:found|exist)"
)


@dataclass(frozen=True)
class Completion:
    """A reply without its provider's envelope. `fault` is a Failure's kind and message."""

    text: str
    usage: Usage
    fault: tuple[str, str] | None = None


class HostedModel(ABC):
    provider: ClassVar[str]  # also the name of the SDK's module
    key_variable: ClassVar[str]
    small = False

    def __init__(self, model: str, client: Any, settings: Mapping[str, Any]) -> None:
        self.model, self.name = model, f"{self.provider}:{model}"
        self._settings = dict(settings)
        self._given_client = client
        self._clients: dict[int, Any] = {}  # by process, as connections do not survive a fork

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_clients": {}}

    @abstractmethod
    def _new_client(self) -> Any | None:
        """The SDK's async client, or None if it finds no credentials."""

    @abstractmethod
    def _endpoint(self, client: Any) -> Any: ...

    @abstractmethod
    def _body(self, prompt: Prompt) -> dict[str, Any]: ...

    @abstractmethod
    def _unwrap(self, envelope: dict[str, Any]) -> Completion: ...

    @property
    def _sdk(self) -> ModuleType:
        return import_module(self.provider)

    def prepare(self) -> None:
        if os.getpid() in self._clients:
            return
        try:
            client = self._given_client or self._new_client()
        except Exception as error:  # the SDK's own, or its transport's for a faulty base URL
            advice = f"check {self.provider.upper()}_BASE_URL and the credentials"
            raise ModelError(f"{self.name} cannot start ({error}); {advice}") from None
        if client is None:
            raise ModelError(f"{self.name} needs an API key: set {self.key_variable}")
        try:
            self._endpoint(client)
            # Retries are ours; the SDK's would multiply them.
            self._clients[os.getpid()] = client.with_options(max_retries=0)
        except AttributeError:
            kind = type(client).__name__
            raise ModelError(
                f"{self.name} needs a {self.provider} SDK client, not {kind}"
            ) from None

    async def answer(self, request: Request) -> Reply | Failure:
        prompt = prompts.build(request)
        sending = self.send(self.encode(prompt))
        # A user's async client belongs to the user's loop.
        sent = await (sending if self._given_client and on_users_loop() else run_shared(sending))
        return sent if isinstance(sent, Failure) else self.decode(sent, request, prompt)

    def texts(self, request: Request) -> dict[str, str]:
        prompt = prompts.build(request)
        schema = json.dumps(prompt.schema, ensure_ascii=False)
        return {"system": prompt.instructions, "user": prompt.material, "schema": schema}

    def encode(self, prompt: Prompt) -> dict[str, Any]:
        """The request's body. A setting replaces a field, merges into it, or as None removes it."""
        body = self._body(prompt)
        for key, value in self._settings.items():
            if isinstance(value, dict) and isinstance(body.get(key), dict):
                body[key].update(value)
            else:
                body[key] = value
        return {key: value for key, value in body.items() if value is not None}

    async def send(self, body: dict[str, Any]) -> str | Failure:
        """The response's text. It is read raw, because a 200 is not always a reply."""
        self.prepare()
        client = self._clients[os.getpid()]
        create = self._endpoint(client).with_raw_response.create
        named: dict[str, Any] = {
            key: body[key] for key in ("model", "messages", "max_tokens") if key in body
        }
        arguments = {**named, "extra_body": {k: v for k, v in body.items() if k not in named}}
        try:
            if inspect.iscoroutinefunction(client.post):
                response = await create(**arguments)
            else:
                response = await asyncio.to_thread(create, **arguments)
        except self._sdk.APITimeoutError:
            return Failure("timeout", "the provider did not answer in time", transient=True)
        except self._sdk.APIConnectionError as error:
            cause = f"no answer from {client.base_url.host}: {error.__cause__ or error}"
            return Failure("connection", cause, transient=True)
        except self._sdk.APIStatusError as error:
            return self._refused(error.status_code, error.response.text, error.response.headers)
        except (TypeError, ValueError) as error:
            raise ModelError(f"{self.name} cannot send this request: {error}") from None
        return str(response.http_response.text)

    def _refused(self, status: int, body: str, headers: Mapping[str, str]) -> Failure:
        cause = f"HTTP {status}: {_message_in(body)}"
        if status in (400, 403) and _FILTERED.search(body):
            return Failure("refusal", cause)
        if status in (401, 403):
            raise ModelError(f"{self.name} refused the key ({cause}); check {self.key_variable}")
        if status == 402 or (status in (400, 429) and _NO_MONEY.search(body)):
            raise ModelError(
                f"{self.name} has no quota left ({cause}); add credit or raise the limit"
            )
        if status == 404 or (status == 400 and _NO_MODEL.search(body.lower())):
            raise ModelError(f"{self.name} was not found ({cause}); check the name and base URL")
        if status == 413 or _TOO_LONG.search(body):
            return Failure("too_long", cause)
        kind = {408: "timeout", 429: "rate_limit"}.get(status, "provider")
        transient = status in (408, 409, 429) or status >= 500
        return Failure(kind, cause, transient=transient, retry_after=_retry_after(headers))

    def decode(self, text: str, request: Request, prompt: Prompt) -> Reply | Failure:
        try:
            completion = self._unwrap(json.loads(text))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return Failure("provider", f"HTTP 200, but not a model's reply: {_message_in(text)}")
        completion = _checked_for_cuts(completion, prompt)
        if completion.fault:
            return Failure(*completion.fault, completion.usage)
        try:
            return Reply(read_answers(completion.text, request, prompt), completion.usage)
        except BadReply as error:
            return Failure("bad_reply", str(error), completion.usage)


def _checked_for_cuts(completion: Completion, prompt: Prompt) -> Completion:
    """Some servers drop what does not fit their window and still answer 200."""
    tokens = completion.usage.input_tokens
    if not 0 < tokens < len(prompt.material) / 5:
        return completion
    words = len(re.findall(r"\w+", prompt.material))
    if words < 2500 or tokens >= 0.7 * words:
        return completion
    cause = f"the server read {tokens} tokens of a prompt of {words} words; raise its context size"
    return replace(completion, fault=("too_long", cause))


def _message_in(body: str) -> str:
    try:
        error = json.loads(body)["error"]
        body = str(error["message"] if isinstance(error, dict) else error)
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    return " ".join(body.split())[:300] or "no body"


def _retry_after(headers: Mapping[str, str]) -> float | None:
    value = headers.get("retry-after", "")
    if re.fullmatch(r"\d+(\.\d+)?", value):
        return float(value)
    try:
        return max(0.0, parsedate_to_datetime(value).timestamp() - time())
    except ValueError:
        return None
