"""A conversation, with each tool call paired with its result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pydantic import ValidationError

from judgekit._errors import InputError, describe
from judgekit.transcripts import anthropic_messages, openai_chat
from judgekit.transcripts.content import plain
from judgekit.transcripts.failures import reports_failure
from judgekit.transcripts.message import Message, ToolCall


@dataclass(frozen=True)
class Exchange:
    """A tool call, its result if it got one, and the indices of their messages."""

    index: int
    call: ToolCall
    result_index: int | None = None
    result: Message | None = None

    @cached_property
    def failed(self) -> bool:
        return self.result is not None and reports_failure(self.result)

    @property
    def succeeded(self) -> bool:
        return self.result is not None and not self.failed


@dataclass(frozen=True, init=False)
class Transcript:
    """Messages in order, read from OpenAI chat messages or Anthropic messages.

    Evidence in a verdict points at positions in `messages`.
    """

    messages: tuple[Message, ...]

    def __init__(self, messages: Sequence[Any], system: Any = None) -> None:
        if not isinstance(messages, list | tuple):
            raise InputError(f"messages must be a list, not {type(messages).__name__}")
        if not messages:
            raise InputError("messages is empty")
        read = _read({"role": "system", "content": system}, "system") if system else []
        for position, raw in enumerate(messages):
            read += _read(raw, f"message {position}")
        object.__setattr__(self, "messages", tuple(read))

    @cached_property
    def exchanges(self) -> tuple[Exchange, ...]:
        """Every tool call in order. Ids may repeat: a result goes to the latest open call."""
        exchanges: list[Exchange] = []
        waiting: list[int] = []
        for index, message in enumerate(self.messages):
            if message.tool_calls:
                first = len(exchanges)
                exchanges += [Exchange(index, call) for call in message.tool_calls]
                waiting[:0] = range(first, len(exchanges))
            elif message.role == "tool":
                wanted = message.tool_call_id
                for position in waiting:
                    exchange = exchanges[position]
                    if wanted is None or exchange.call.id in (wanted, None):
                        exchanges[position] = replace(exchange, result_index=index, result=message)
                        waiting.remove(position)
                        break
        return tuple(exchanges)


def _read(raw: Any, where: str) -> list[Message]:
    if isinstance(raw, Message):
        return [raw]
    raw = plain(raw)
    if not isinstance(raw, Mapping) or "role" not in raw:
        raise InputError(f"{where} must be an object with a role")
    if not {"content", "tool_calls", "function_call", "refusal"}.intersection(raw):
        raise InputError(f"{where} has no content; its keys are {', '.join(map(str, raw))}")
    reader = anthropic_messages.read if anthropic_messages.recognises(raw) else openai_chat.read
    try:
        return reader(raw)
    except ValidationError as error:
        raise InputError(f"{where}: {describe(error)}") from None
    except (ValueError, TypeError) as error:
        raise InputError(f"{where}: {error}") from None
