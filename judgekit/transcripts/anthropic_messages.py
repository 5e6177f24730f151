"""Reader for Anthropic Messages, whose calls, results and thinking are content blocks."""

from collections.abc import Mapping
from typing import Any

from judgekit.transcripts.content import parts_of, read_content
from judgekit.transcripts.message import Message


def _kind(block: Any) -> str:
    """`call`, `result`, `thinking` or `other`. Server and MCP tools prefix the type."""
    kind = str(block.get("type")) if isinstance(block, Mapping) else ""
    if kind.endswith("tool_use"):
        return "call"
    if kind.endswith("tool_result"):
        return "result"
    return "thinking" if kind in ("thinking", "redacted_thinking") else "other"


def recognises(raw: Mapping[str, Any]) -> bool:
    return any(_kind(block) != "other" for block in parts_of(raw.get("content")))


def read(raw: Mapping[str, Any]) -> list[Message]:
    messages: list[Message] = []
    spoken: list[Any] = []

    def add(**fields: Any) -> None:
        messages.append(
            Message.model_validate({**fields, "timestamp": raw.get("timestamp") or None})
        )

    def flush() -> None:
        if spoken:
            add(role=raw.get("role"), **_fields(spoken))
            spoken.clear()

    for block in parts_of(raw["content"]):
        if _kind(block) != "result":
            spoken.append(block)
            continue
        flush()
        add(
            role="tool",
            tool_call_id=block.get("tool_use_id"),
            is_error=block.get("is_error") or False,
            **read_content(block.get("content")),
        )
    flush()
    return messages


def _fields(blocks: list[Any]) -> dict[str, Any]:
    def of_kind(kind: str) -> list[Any]:
        return [block for block in blocks if _kind(block) == kind]

    return {
        **read_content(of_kind("other")),
        "reasoning": "\n".join(str(block.get("thinking", "")) for block in of_kind("thinking")),
        "tool_calls": [
            {"name": block.get("name"), "arguments": block.get("input", {}), "id": block.get("id")}
            for block in of_kind("call")
        ],
    }
