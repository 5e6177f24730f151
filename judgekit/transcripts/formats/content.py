"""What the formats share: content as text or typed parts, calls, and turns made of pieces."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import is_dataclass
from typing import Any, NamedTuple

from judgekit.files.json_rows import json_text
from judgekit.transcripts.message import Message, ToolCall, parse_json

_TEXT = {"text": "text", "input_text": "text", "output_text": "text", "refusal": "refusal"}
_MEDIA = {
    **dict.fromkeys(("image", "image_url", "input_image", "computer_screenshot"), "image"),
    **dict.fromkeys(("audio", "audio_url", "input_audio", "output_audio"), "audio"),
    **dict.fromkeys(("video", "video_url"), "video"),
}
_PLAIN = (dict, list, str, Message)
_FILES = {"document", "file", "input_file", "media"}
_FILE_KEYS = {
    "source",
    "file",
    "document",
    "file_id",
    "file_data",
    "file_url",
    "base64",
    "mime_type",
    "url",
}


def plain(value: Any) -> Any:
    """An SDK's object as the dict that it stands for."""
    if value is None or isinstance(value, _PLAIN):
        return value
    if hasattr(value, "get_span_context"):  # OpenTelemetry's span
        return json.loads(value.to_json())
    if hasattr(value, "model_dump"):
        return value.model_dump(exclude_none=True, warnings=False)
    if type(value).__module__.startswith("pydantic_ai.") and is_dataclass(value):
        return vars(value)
    return value


def parts_of(content: Any) -> list[Any]:
    return [plain(part) for part in content] if isinstance(content, list | tuple) else []


def type_of(part: Any) -> str:
    return str(part.get("type", "")) if isinstance(part, Mapping) else ""


def read_content(content: Any) -> dict[str, Any]:
    """The `content` and `attachments` of a Message. Media become a visible placeholder."""
    if content is None or isinstance(content, str):
        return {"content": content or ""}
    parts = [content] if is_part(content) else parts_of(content)
    hidden: list[str] = []
    if content != [] and not any(map(is_part, parts)):  # a result stored as JSON, not as its text
        return {"content": json_text(_without_blobs(content, hidden)), "attachments": hidden}
    texts = [_text_of(part, hidden) for part in parts]
    return {"content": "\n".join(texts), "attachments": hidden}


def _placeholder(part: Mapping[str, Any], hidden: list[str]) -> str:
    stated = str(part.get("mime_type") or part.get("media_type")).partition("/")[0]
    hidden.append(_MEDIA.get(type_of(part)) or _MEDIA.get(stated, "file"))
    return f"[{hidden[-1]} not shown]"


def _without_blobs(value: Any, hidden: list[str]) -> Any:
    if type_of(value) == "base64" and "data" in value:
        return _placeholder(value, hidden)
    if isinstance(value, dict):
        return {key: _without_blobs(inner, hidden) for key, inner in value.items()}
    return [_without_blobs(inner, hidden) for inner in value] if type(value) is list else value


def is_part(part: Any) -> bool:
    """A record that merely has a `type` field is data, not a content part."""
    kind = type_of(part)
    if kind in _TEXT:
        return isinstance(part.get(_TEXT[kind]), str)
    listed = kind == "file" and not part.keys().isdisjoint(("path", "size"))  # of a folder
    return kind in _MEDIA or (not listed and kind in _FILES and not _FILE_KEYS.isdisjoint(part))


def _text_of(part: Any, hidden: list[str]) -> str:
    if not is_part(part):
        return part if isinstance(part, str) else json_text(_without_blobs(part, hidden))
    if part["type"] in _TEXT:
        return str(part[_TEXT[part["type"]]])
    source = part.get("source")
    return str(source.get("data", "")) if type_of(source) == "text" else _placeholder(part, hidden)


def tool_call(name: Any, arguments: Any, id: Any) -> ToolCall:
    if not name:
        raise ValueError("a tool call needs a function name")
    if isinstance(arguments, str):
        arguments = parse_json(arguments) if arguments.strip() else None
    return ToolCall(name=name, arguments={} if arguments is None else arguments, id=id)


def tool_result(content: Any, id: Any, error: Any = False) -> Message:
    """`error` is a flag, or else the text to show if there is no content."""
    if isinstance(error, str) and not content:
        content = error
    return Message(role="tool", tool_call_id=id, is_error=bool(error), **read_content(content))


class Thought(NamedTuple):
    text: str


def turn(role: Any, pieces: Iterable[Any], timestamp: Any = None) -> list[Message]:
    """Messages from content parts, Thoughts, ToolCalls and results; a result stands alone."""
    messages: list[Message] = []
    spoken: list[Any] = []

    def flush() -> None:
        parts = [piece for piece in spoken if not isinstance(piece, Thought | ToolCall)]
        parts = [{"type": "text", "text": p} if isinstance(p, str) else p for p in parts if p != ""]
        thoughts = (piece.text for piece in spoken if isinstance(piece, Thought) and piece.text)
        calls = tuple(piece for piece in spoken if isinstance(piece, ToolCall))
        fields = {"reasoning": "\n".join(thoughts), "tool_calls": calls, **read_content(parts)}
        messages.append(Message(role=role, **fields))
        spoken.clear()

    for piece in pieces:
        if not isinstance(piece, Message):
            spoken.append(piece)
            continue
        if spoken:
            flush()
        messages.append(piece)
    if spoken or not messages:
        flush()
    if not timestamp:
        return messages
    return [Message.model_validate({**dict(m), "timestamp": timestamp}) for m in messages]


def pieces_in(content: Any) -> list[Any]:
    """The parts of a content field, which may also be one text."""
    return parts_of(content) if isinstance(content, list | tuple) else [content or ""]


def extend_turn(messages: list[Message], new: Iterable[Message]) -> None:
    """Append, but join what some formats split: one turn's reasoning, text and calls."""
    for message in new:
        last = messages[-1] if messages else None
        both = last and last.role == message.role == "assistant"
        if not (last and both and not (message.content and (last.content or last.tool_calls))):
            messages.append(message)
            continue
        update = {
            "content": last.content or message.content,
            "reasoning": "\n".join(filter(None, (last.reasoning, message.reasoning))),
            "tool_calls": last.tool_calls + message.tool_calls,
            "attachments": last.attachments + message.attachments,
        }
        messages[-1] = last.model_copy(update=update)
