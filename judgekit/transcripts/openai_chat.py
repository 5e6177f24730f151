"""Reader for OpenAI Chat Completions messages."""

from collections.abc import Mapping
from typing import Any

from judgekit.transcripts.content import plain, read_content
from judgekit.transcripts.message import Message, ToolCall, parse_json


def read(raw: Mapping[str, Any]) -> list[Message]:
    calls = raw.get("tool_calls") or ([raw["function_call"]] if raw.get("function_call") else [])
    if not isinstance(calls, list | tuple):
        raise ValueError("tool_calls must be a list")
    role = raw.get("role")
    content = raw.get("content")
    fields = {
        **read_content(raw.get("refusal") if content is None else content),
        "role": "tool" if role == "function" else role,
        "reasoning": raw.get("reasoning") or raw.get("reasoning_content") or "",
        "tool_calls": [_read_call(plain(call)) for call in calls],
        "tool_call_id": raw.get("tool_call_id"),
        "is_error": raw.get("is_error") or False,
        "timestamp": raw.get("timestamp"),
    }
    if raw.get("attachments") and all(isinstance(kind, str) for kind in raw["attachments"]):
        fields["attachments"] = raw["attachments"]  # a Message that was saved as JSON
    return [Message.model_validate(fields)]


def _read_call(raw: Any) -> ToolCall:
    body = (raw.get("function") or raw.get("custom") or raw) if isinstance(raw, Mapping) else None
    if not isinstance(body, Mapping) or not body.get("name"):
        raise ValueError("a tool call needs a function name")
    arguments = next((body[key] for key in ("arguments", "input", "args") if key in body), None)
    if isinstance(arguments, str):
        arguments = parse_json(arguments) if arguments.strip() else None
    arguments = {} if arguments is None else arguments
    return ToolCall(name=body["name"], arguments=arguments, id=raw.get("id"))
