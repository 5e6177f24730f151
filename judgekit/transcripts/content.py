"""The `content` field, which both chat formats share: text, or a list of typed parts."""

from collections.abc import Mapping
from typing import Any

from judgekit.transcripts.message import json_text


def plain(value: Any) -> Any:
    """An SDK's object as the dict that it stands for."""
    return value.model_dump(exclude_none=True) if hasattr(value, "model_dump") else value


def parts_of(content: Any) -> list[Any]:
    return [plain(part) for part in content] if isinstance(content, list | tuple) else []


_TEXT = {"text": "text", "input_text": "text", "output_text": "text", "refusal": "refusal"}
_MEDIA = {"image", "image_url", "input_image", "input_audio", "audio", "video_url"}
_FILES = {"document", "file", "input_file"}


def read_content(content: Any) -> dict[str, Any]:
    """The `content` and `attachments` of a Message. Media become a visible placeholder."""
    if content is None or isinstance(content, str):
        return {"content": content or ""}
    parts = parts_of(content)
    if content != [] and not any(map(_is_part, parts)):
        return {"content": json_text(content)}  # a result stored as JSON rather than as its text
    texts = [_text_of(part) for part in parts]
    pairs = list(zip(parts, texts, strict=True))
    shown = (f"[{part['type']} not shown]" if text is None else text for part, text in pairs)
    unseen = [part["type"] for part, text in pairs if text is None]
    return {"content": "\n".join(shown), "attachments": unseen}


def _is_part(part: Any) -> bool:
    """A record that merely has a `type` field is data, not a content part."""
    kind = str(part.get("type")) if isinstance(part, Mapping) else ""
    if kind in _TEXT:
        return isinstance(part.get(_TEXT[kind]), str)
    holds_file = kind in _FILES and not {"source", "file", "file_id", "file_data"}.isdisjoint(part)
    return holds_file or kind in _MEDIA


def _text_of(part: Any) -> str | None:
    if not _is_part(part):
        return part if isinstance(part, str) else json_text(part)
    if part["type"] in _TEXT:
        return str(part[_TEXT[part["type"]]])
    source = part.get("source")
    is_text = isinstance(source, Mapping) and source.get("type") == "text"
    return str(source.get("data", "")) if is_text else None
