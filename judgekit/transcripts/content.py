"""The `content` field, which both chat formats share: text, or a list of typed parts."""

import json
from collections.abc import Mapping
from typing import Any


def plain(value: Any) -> Any:
    """An SDK's object as the dict that it stands for."""
    return value.model_dump(exclude_none=True) if hasattr(value, "model_dump") else value


def parts_of(content: Any) -> list[Any]:
    return [plain(part) for part in content] if isinstance(content, list | tuple) else []


def read_content(content: Any) -> dict[str, Any]:
    """The `content` and `attachments` of a Message. Other media become a visible placeholder."""
    if content is None or isinstance(content, str):
        return {"content": content or ""}
    parts = parts_of(content)
    if not isinstance(content, list | tuple) or not all(map(_is_part, parts)):
        # Some pipelines store a tool's result as JSON rather than as its text.
        return {"content": json.dumps(content, ensure_ascii=False, default=str)}
    texts, attachments = [], []
    for part in parts:
        text = _text_of(part)
        if text is None:
            attachments.append(str(part["type"]))
        texts.append(f"[{part['type']} not shown]" if text is None else text)
    return {"content": "\n".join(texts), "attachments": attachments}


_MEDIA = {"image", "image_url", "input_image", "input_audio", "audio", "video_url"}
_HOLDERS = {"text", "refusal", "source", "file", "file_id", "content"}


def _is_part(part: Any) -> bool:
    """A record that merely has a `type` field is data, not a content part."""
    if isinstance(part, Mapping) and isinstance(part.get("type"), str):
        return part["type"] in _MEDIA or not _HOLDERS.isdisjoint(part)
    return isinstance(part, str)


def _text_of(part: Any) -> str | None:
    if isinstance(part, str):
        return part
    source = part.get("source")
    if isinstance(source, Mapping) and source.get("type") == "text":
        return str(source.get("data", ""))
    for key in ("text", "refusal"):
        if isinstance(part.get(key), str):
            return str(part[key])
    return str(read_content(part["content"])["content"]) if "content" in part else None
