"""Anthropic Messages, whose calls, results and thinking are content blocks."""

from collections.abc import Mapping
from typing import Any

from judgekit.transcripts.formats.content import parts_of, pieces_in, type_of
from judgekit.transcripts.formats.turns import Thought, tool_call, tool_result, turn
from judgekit.transcripts.message import Message

_BLOCKS = ("tool_use", "tool_result", "thinking")  # server and MCP tools prefix the type


def recognises(raw: Mapping[str, Any]) -> bool:
    blocks = parts_of(raw.get("content"))
    return "role" in raw and any(type_of(block).endswith(_BLOCKS) for block in blocks)


def read(raw: Mapping[str, Any]) -> list[Message]:
    return turn(raw.get("role"), map(piece, pieces_in(raw.get("content"))), raw.get("timestamp"))


def piece(block: Any) -> Any:
    """Return a content block as a piece for `turn`."""
    kind = type_of(block)
    if kind.endswith("tool_use"):
        return tool_call(block.get("name"), block.get("input"), block.get("id"))
    if kind.endswith("tool_result"):
        failed = block.get("is_error") or type_of(block.get("content")).endswith("_error")
        return tool_result(block.get("content"), block.get("tool_use_id"), bool(failed))
    return Thought(str(block.get("thinking", ""))) if kind.endswith("thinking") else block
