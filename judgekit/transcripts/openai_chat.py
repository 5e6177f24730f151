"""Reader for OpenAI Chat Completions messages."""

import re
from collections.abc import Mapping
from typing import Any

from judgekit.transcripts.content import parts_of, plain, read_content
from judgekit.transcripts.message import Message, ToolCall, parse_json

_CALL_WORD = re.compile(r"(?:tool|function)[-_]?(?:call|use|invocation)s?", re.IGNORECASE)


def read(raw: Mapping[str, Any]) -> list[Message]:
    calls = raw.get("tool_calls") or ([raw["function_call"]] if raw.get("function_call") else [])
    if not isinstance(calls, list | tuple):
        raise ValueError("tool_calls must be a list")
    if not calls and (shape := _foreign_call(raw)):
        raise ValueError(
            f"{shape!r} looks like a tool call, in neither OpenAI's nor Anthropic's form"
        )
    role = raw.get("role")
    content = raw.get("content")
    fields = {
        **read_content(raw.get("refusal") if content is None else content),
        "role": "tool" if role == "function" else role,
        "reasoning": read_content(raw.get("reasoning") or raw.get("reasoning_content"))["content"],
        "tool_calls": [_read_call(plain(call)) for call in calls],
        "tool_call_id": raw.get("tool_call_id"),
        "is_error": raw.get("is_error") or False,
        "timestamp": raw.get("timestamp") or None,
    }
    if raw.get("attachments") and all(isinstance(kind, str) for kind in raw["attachments"]):
        fields["attachments"] = raw["attachments"]  # a Message that was saved as JSON
    return [Message.model_validate(fields)]


def _foreign_call(raw: Mapping[str, Any]) -> str | None:
    """Passing over a call would make the agent look as if it had made none."""
    names = [key for key, value in raw.items() if value and isinstance(value, list | Mapping)]
    for part in parts_of(raw.get("content")) + parts_of(raw.get("parts")):
        names += [part.get("type", ""), *part] if isinstance(part, Mapping) else []
    calls = (str(name) for name in names if _CALL_WORD.fullmatch(str(name)))
    return next(calls, None) if raw.get("role") == "assistant" else None


def _read_call(raw: Any) -> ToolCall:
    body = (raw.get("function") or raw.get("custom") or raw) if isinstance(raw, Mapping) else None
    if not isinstance(body, Mapping) or not body.get("name"):
        raise ValueError("a tool call needs a function name")
    arguments = next((body[key] for key in ("arguments", "input", "args") if key in body), None)
    if isinstance(arguments, str):
        arguments = parse_json(arguments) if arguments.strip() else None
    arguments = {} if arguments is None else arguments
    return ToolCall(name=body["name"], arguments=arguments, id=raw.get("id"))
