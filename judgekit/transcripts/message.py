"""One message, in the shape that every format is read into."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, field_validator


class ToolCall(BaseModel):
    """A call as the agent made it. `arguments` is parsed JSON, or the text if it is not JSON."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    name: str
    arguments: Any = {}
    id: str | None = None

    def __str__(self) -> str:
        return f"{self.name}({json_text(self.arguments)})"

    def argument(self, name: str) -> Any:
        return self.arguments.get(name) if isinstance(self.arguments, dict) else None


class Message(BaseModel):
    """A turn of the conversation. Each tool result is a message of its own, with role `tool`."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    role: Literal["system", "developer", "user", "assistant", "tool"]
    content: str = ""
    reasoning: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    tool_call_id: str | None = None
    is_error: bool = False
    timestamp: datetime | None = None
    attachments: tuple[str, ...] = ()  # the kinds of the parts that are not text

    @field_validator("timestamp")
    @classmethod
    def _comparable(cls, moment: datetime | None) -> datetime | None:
        return moment.replace(tzinfo=UTC) if moment and moment.tzinfo is None else moment

    def texts(self) -> Iterator[str]:
        """Everything in this message that a quote may come from."""
        yield self.content
        yield self.reasoning
        for call in self.tool_calls:
            yield str(call)
            yield from (value for _, value in leaves(call.arguments) if isinstance(value, str))


def leaves(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each scalar or empty list in a JSON value, with the keys that lead to it."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from leaves(inner, (*path, str(key)))
    elif isinstance(value, list) and value:
        for inner in value:
            yield from leaves(inner, path)
    else:
        yield path, value


def json_text(value: Any) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, default=str)
    except (TypeError, ValueError):  # keys that JSON cannot hold, or a cycle
        return repr(value)


def parse_json(text: str) -> Any:
    """The JSON value that `text` holds, or else the text itself."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
