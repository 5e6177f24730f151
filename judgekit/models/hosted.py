"""What the hosted back ends share: encode, send and decode."""

import json
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any, ClassVar

from judgekit._errors import ModelError
from judgekit.models import prompt as prompts
from judgekit.models.faults import message_in
from judgekit.models.logprobs import Tokens, with_probabilities
from judgekit.models.prices import cost_of
from judgekit.models.prompt import Prompt
from judgekit.models.protocol import Call, Failure, Reply, Request
from judgekit.models.reply import BadReply, read_answers
from judgekit.models.transport import Transport
from judgekit.results.verdict import Usage

TIMEOUT_S = 300
MAX_OUTPUT_TOKENS = 8192  # thinking counts towards it
_BYTES_A_TOKEN = 4
_TOKENS_AN_ANSWER = 80
_SHORTEST_CACHED_TOKENS = 512  # no provider caches a shorter prefix


@dataclass(frozen=True)
class Completion:
    """A reply without its provider's envelope. `fault` is a Failure's kind and message."""

    text: str
    usage: Usage
    fault: tuple[str, str] | None = None
    tokens: Tokens = ()


class HostedModel(ABC):
    provider: ClassVar[str]  # also the name of the SDK's module
    key_variable: ClassVar[str]
    client_class: ClassVar[str]
    small = False

    def __init__(self, model: str, client: Any, settings: Mapping[str, Any]) -> None:
        self.model, self.name = model, f"{self.provider}:{model}"
        self._settings = dict(settings)
        self._given_client = client
        self._transports: dict[int, Transport] = {}  # by process: none survives a fork

    def __getstate__(self) -> dict[str, Any]:
        if self._given_client:
            advice = f"set {self.provider.upper()}_BASE_URL and {self.key_variable} instead"
            raise ModelError(f"a judge with `client=` cannot be pickled; {advice}")
        return {**self.__dict__, "_transports": {}}

    @abstractmethod
    def _new_client(self, kind: Any, **options: Any) -> Any | None:
        """A client of this SDK class, or None if there are no credentials."""

    @abstractmethod
    def resource(self, client: Any) -> Any: ...

    @abstractmethod
    def _body(self, prompt: Prompt) -> dict[str, Any]: ...

    @abstractmethod
    def _unwrap(self, envelope: dict[str, Any]) -> Completion: ...

    @property
    def marks_prefix(self) -> bool:
        """Whether the body marks the instructions for the provider's prompt cache."""
        return True

    @property
    def sdk(self) -> ModuleType:
        return import_module(self.provider)

    @property
    def endpoint(self) -> str:
        """Found without the SDK, so that cached replies need no key."""
        url = getattr(self._given_client, "base_url", None)
        url = url or os.environ.get(f"{self.provider.upper()}_BASE_URL", "")
        return f"{self.provider} {str(url).rstrip('/')}"

    def cost(self, usage: Usage) -> float | None:
        return cost_of(self.provider, self.model, usage)

    def prepare(self) -> None:
        if os.getpid() in self._transports:
            return
        if not self._given_client:
            client = self._own_client(f"Async{self.client_class}", max_retries=0)
            self._transports[os.getpid()] = Transport(self, client, from_user=False)
            return
        try:
            # Retries are ours; the SDK's would multiply them.
            self._transports[os.getpid()] = Transport(
                self, self._given_client.with_options(max_retries=0), from_user=True
            )
        except AttributeError:
            kind = type(self._given_client).__name__
            raise ModelError(
                f"{self.name} needs a {self.provider} SDK client, not {kind}"
            ) from None

    def blocking_client(self) -> Any:
        return self._own_client(self.client_class)

    def _own_client(self, kind: str, **options: Any) -> Any:
        try:
            client = self._new_client(getattr(self.sdk, kind), timeout=TIMEOUT_S, **options)
            if client and not (
                client.base_url.scheme in ("http", "https") and client.base_url.host
            ):
                raise ValueError("the base URL must begin with http:// or https:// and a host")
        except Exception as error:  # the SDK's own, or its transport's for a faulty base URL
            advice = f"check {self.provider.upper()}_BASE_URL and the credentials"
            raise ModelError(f"{self.name} cannot start ({error}); {advice}") from None
        if client is None:
            raise ModelError(f"{self.name} needs an API key: set {self.key_variable}")
        return client

    def texts(self, request: Request) -> dict[str, str]:
        prompt = prompts.build(request)
        schema = json.dumps(prompt.schema, ensure_ascii=False)
        return {"system": prompt.instructions, "user": prompt.material, "schema": schema}

    def encode(self, request: Request) -> Call:
        """A setting replaces a field of the body, merges into it, or as None removes it."""
        prompt = prompts.build(request)
        body = self._body(prompt)
        for key, value in self._settings.items():
            if isinstance(value, dict) and isinstance(body.get(key), dict):
                body[key].update(value)
            else:
                body[key] = value
        shared, own = (
            len(text.encode()) // _BYTES_A_TOKEN for text in (prompt.instructions, prompt.material)
        )
        answers = _TOKENS_AN_ANSWER * len(request.form)
        return Call(
            {key: value for key, value in body.items() if value is not None},
            partial(self._decode, request, prompt),
            Usage(requests=1, input_tokens=shared + own, output_tokens=answers),
            fills_prompt_cache=self.marks_prefix and shared >= _SHORTEST_CACHED_TOKENS,
        )

    async def send(self, body: dict[str, Any]) -> str | Failure:
        self.prepare()
        return await self._transports[os.getpid()].send(body)

    def _decode(self, request: Request, prompt: Prompt, text: str) -> Reply | Failure:
        try:
            completion = self._unwrap(json.loads(text))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return Failure("provider", f"HTTP 200, but not a model's reply: {message_in(text)}")
        completion = _checked_for_cuts(completion, prompt)
        if completion.fault:
            return Failure(*completion.fault, completion.usage)
        try:
            answers = read_answers(completion.text, request, prompt)
        except BadReply as error:
            return Failure("bad_reply", str(error), completion.usage)
        if completion.tokens:
            answers = with_probabilities(answers, completion.tokens, request)
        return Reply(answers, completion.usage)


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
