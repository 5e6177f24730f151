"""The table of message formats, and reading a list of messages through it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from judgekit._errors import InputError, describe
from judgekit.transcripts.formats import (
    anthropic_messages,
    inspect_messages,
    langchain,
    openai_chat,
    openai_responses,
    otel_genai,
    pydantic_ai,
)
from judgekit.transcripts.formats.content import parts_of, plain
from judgekit.transcripts.formats.turns import extend_turn
from judgekit.transcripts.message import Message

CHAT, RESPONSES = "openai-chat", "openai-responses"
MESSAGE_FORMATS = {  # the first format that recognises a message reads it
    "langchain": langchain,
    RESPONSES: openai_responses,
    "otel-genai": otel_genai,
    "pydantic-ai": pydantic_ai,
    "inspect": inspect_messages,
    "anthropic": anthropic_messages,
    CHAT: openai_chat,
}
_CALL_WORD = re.compile(r"(?:tool|function)[-_]?(?:call|use|invocation)s?", re.IGNORECASE)


@contextmanager
def reading(where: str) -> Iterator[None]:
    """Turn the exceptions that malformed data causes into an `InputError` that names `where`.

    Readers run inside this, so they need not check the type of each field.
    """
    try:
        yield
    except ValidationError as error:
        raise InputError(f"{where}: {describe(error)}") from None
    except KeyError as error:
        raise InputError(f"{where}: the field {error} is missing") from None
    except (ValueError, OverflowError) as error:
        raise InputError(f"{where}: {error}") from None
    except (TypeError, AttributeError, IndexError) as error:
        raise InputError(f"{where}: a field has the wrong type ({error})") from None


def _format_of(raw: Mapping[str, Any]) -> str | None:
    return next((name for name, reader in MESSAGE_FORMATS.items() if reader.recognises(raw)), None)


def is_message(row: Any) -> bool:
    """Whether `row` is a single message, as opposed to a case."""
    if not isinstance(row, Mapping) or "messages" in row or "answer" in row:
        return False
    return _format_of(row) is not None


def replies_in(raw: Any) -> list[Any] | None:
    """Return the messages of a Chat Completions or Responses response, or None if it is not one."""
    if not isinstance(raw, Mapping) or "role" in raw:
        return None
    if raw.get("object") == "response":
        return parts_of(raw.get("output"))
    first = next(iter(parts_of(raw.get("choices"))), None)
    return [first["message"]] if isinstance(first, Mapping) and "message" in first else None


def read_messages(raws: Sequence[Any], format: str | None = None) -> tuple[list[Message], str]:
    """Return the messages and their format's name, which is `openai-chat` for plain ones."""
    if not isinstance(raws, list | tuple):
        raise InputError(f"messages must be a list, not {type(raws).__name__}")
    messages: list[Message] = []
    found, split_turn = format or CHAT, False
    for position, entry in enumerate(map(plain, raws)):
        if isinstance(entry, Message):
            messages.append(entry)
            continue
        with reading(f"message {position}"):
            replies = replies_in(entry)
            for raw in map(_as_object, [entry] if replies is None else replies):
                name = _reader_for(raw, format)
                read = _check_no_call_lost(raw, MESSAGE_FORMATS[name].read(raw))
                tool = raw.get("name", raw.get("tool_name"))
                if tool and read and read[0].role == "tool":
                    read[0] = _matched_by_name(read[0], tool, messages)
                if name == RESPONSES or split_turn:
                    extend_turn(messages, read)
                else:
                    messages += read
                found, split_turn = found if name == CHAT else name, name == RESPONSES
    return messages, found


def _matched_by_name(result: Message, tool: Any, earlier: list[Message]) -> Message:
    """Give a result that has no id the id of the latest turn's open call to that tool."""
    turns = (n for n in reversed(range(len(earlier))) if earlier[n].role != "tool")
    if result.tool_call_id or (turn := next(turns, None)) is None:
        return result
    if len(calls := earlier[turn].tool_calls) < 2:
        return result
    calls = tuple(c.model_copy(update={"id": c.id or f"call_{n}"}) for n, c in enumerate(calls))
    earlier[turn] = earlier[turn].model_copy(update={"tool_calls": calls})
    answered = {message.tool_call_id for message in earlier[turn:]}
    ids = (call.id for call in calls if call.name == tool and call.id not in answered)
    return result.model_copy(update={"tool_call_id": next(ids, None)})


def read_system(prompt: Any) -> list[Message]:
    """Return a system prompt that was logged outside the messages, as a message."""
    with reading("system"):
        return openai_chat.read({"role": "system", "content": prompt}) if prompt else []


def _as_object(raw: Any) -> Mapping[str, Any]:
    if isinstance(raw, list | tuple) and len(raw) == 2 and isinstance(raw[0], str):
        return {"role": raw[0], "content": raw[1]}  # LangChain's short form
    if not isinstance(raw := plain(raw), Mapping):
        raise ValueError(f"must be an object with a role, not {type(raw).__name__}")
    return raw


def _reader_for(raw: Mapping[str, Any], format: str | None) -> str:
    name = _format_of(raw)
    if format in MESSAGE_FORMATS and (name or "role" in raw or "type" in raw):
        return CHAT if name == CHAT and format == "otel-genai" else str(format)
    if name is None:
        lacking = "has no content" if "role" in raw else "must be an object with a role"
        raise ValueError(f"{lacking}; its keys are {', '.join(map(str, raw))}")
    return name


def _check_no_call_lost(raw: Mapping[str, Any], read: list[Message]) -> list[Message]:
    """Return `read`, or raise if it lost a tool call: the agent would seem to have made none."""
    if any(m.tool_calls for m in read) or not any(m.role == "assistant" for m in read):
        return read
    names = [key for key, value in raw.items() if value and isinstance(value, list | Mapping)]
    for part in parts_of(raw.get("content")) + parts_of(raw.get("parts")):
        names += [part.get("type", ""), *part] if isinstance(part, Mapping) else []
    for name in map(str, names):
        if _CALL_WORD.fullmatch(name):
            raise ValueError(f"{name!r} looks like a tool call, in a form that is not read")
    return read
