"""Read a message's content, which is text or a list of typed parts."""

import json
from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import Any

from judgekit.files.json_rows import json_text
from judgekit.transcripts.message import Message

_TEXT = {"text": "text", "input_text": "text", "output_text": "text", "refusal": "refusal"}
_MEDIA = {
    **dict.fromkeys(("image", "image_url", "input_image", "computer_screenshot"), "image"),
    **dict.fromkeys(("audio", "audio_url", "input_audio", "output_audio"), "audio"),
    **dict.fromkeys(("video", "video_url"), "video"),
}
_PLAIN = (dict, list, str, Message)
_FILES = {"document", "file", "input_file", "media"}
_FILE_KEYS = {"source", "file", "document", "url", "base64", "mime_type"}
_FILE_KEYS |= {"file_id", "file_data", "file_url"}  # the Responses API's


def plain(value: Any) -> Any:
    """Return an SDK's object as a dict, and any other value unchanged."""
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


def pieces_in(content: Any) -> list[Any]:
    """Return the parts of a content field, which may also be a single text."""
    return parts_of(content) if isinstance(content, list | tuple) else [content or ""]


def type_of(part: Any) -> str:
    return str(part.get("type", "")) if isinstance(part, Mapping) else ""


def read_content(content: Any) -> dict[str, Any]:
    """Return a Message's `content` and `attachments`. Media become a visible placeholder."""
    if content is None or isinstance(content, str):
        return {"content": content or ""}
    parts = [content] if is_part(content) else parts_of(content)
    attachments: list[str] = []
    if content != [] and not any(map(is_part, parts)):  # a result stored as JSON, not as its text
        return {
            "content": json_text(_without_blobs(content, attachments)),
            "attachments": attachments,
        }
    texts = [_text_of(part, attachments) for part in parts]
    return {"content": "\n".join(texts), "attachments": attachments}


def _placeholder(part: Mapping[str, Any], attachments: list[str]) -> str:
    stated = str(part.get("mime_type") or part.get("media_type")).partition("/")[0]
    attachments.append(_MEDIA.get(type_of(part)) or _MEDIA.get(stated, "file"))
    return f"[{attachments[-1]} not shown]"


def _without_blobs(value: Any, attachments: list[str]) -> Any:
    if type_of(value) == "base64" and "data" in value:
        return _placeholder(value, attachments)
    if isinstance(value, dict):
        return {key: _without_blobs(inner, attachments) for key, inner in value.items()}
    return [_without_blobs(inner, attachments) for inner in value] if type(value) is list else value


def is_part(part: Any) -> bool:
    """Whether `part` is a content part, as opposed to data that happens to have a `type`."""
    kind = type_of(part)
    if kind in _TEXT:
        return isinstance(part.get(_TEXT[kind]), str)
    listed = kind == "file" and not part.keys().isdisjoint(("path", "size"))  # a folder listing
    return kind in _MEDIA or (not listed and kind in _FILES and not _FILE_KEYS.isdisjoint(part))


def _text_of(part: Any, attachments: list[str]) -> str:
    if not is_part(part):
        return part if isinstance(part, str) else json_text(_without_blobs(part, attachments))
    if part["type"] in _TEXT:
        return str(part[_TEXT[part["type"]]])
    source = part.get("source")
    return (
        str(source.get("data", ""))
        if type_of(source) == "text"
        else _placeholder(part, attachments)
    )
