"""LangChain's messages: as objects, as their dumps, or from `messages_to_dict` or `dumpd`."""

from collections.abc import Mapping
from typing import Any

from judgekit.transcripts.formats import anthropic_messages, openai_chat
from judgekit.transcripts.formats.content import parts_of, pieces_in, type_of
from judgekit.transcripts.formats.turns import Thought, tool_call, tool_result, turn
from judgekit.transcripts.message import Message, ToolCall

_ROLES = {"human": "user", "ai": "assistant", "function": "tool"}


def _unwrapped(raw: Mapping[str, Any]) -> tuple[str, Mapping[str, Any]]:
    kind, fields = raw.get("type", raw.get("role")), raw
    if kind == "constructor" and isinstance(raw.get("kwargs"), Mapping):
        kind, fields = (parts_of(raw.get("id")) or [""])[-1], raw["kwargs"]
    elif isinstance(raw.get("data"), Mapping):
        fields = raw["data"]
    return str(kind).removesuffix("Chunk").removesuffix("Message").lower(), fields


def recognises(raw: Mapping[str, Any]) -> bool:
    if "role" in raw and "additional_kwargs" not in raw:
        return raw["role"] in ("human", "ai")
    kind, fields = _unwrapped(raw)
    return kind in (*_ROLES, "system", "tool", "chat") and "content" in fields


def read(raw: Mapping[str, Any]) -> list[Message]:
    kind, fields = _unwrapped(raw)
    kind = str(fields.get("role")) if kind == "chat" else kind
    role, extra = _ROLES.get(kind, kind), fields.get("additional_kwargs") or {}
    if role == "tool":
        failed = fields.get("status") == "error"
        return [tool_result(fields.get("content"), fields.get("tool_call_id"), failed)]
    pieces = [Thought(str(extra.get("reasoning_content") or ""))]
    pieces += map(_piece, pieces_in(fields.get("content") or extra.get("refusal")))
    listed = [*parts_of(fields.get("tool_calls")), *parts_of(fields.get("invalid_tool_calls"))]
    calls = openai_chat.calls_in({"tool_calls": listed} if listed else extra)
    # The provider's content blocks repeat the calls that LangChain lists.
    ids = {call.id for call in calls}
    pieces = [piece for piece in pieces if not (isinstance(piece, ToolCall) and piece.id in ids)]
    return turn(extra.get("__openai_role__", role), [*pieces, *calls], fields.get("timestamp"))


def _piece(block: Any) -> Any:
    kind = type_of(block)
    if kind in ("tool_call", "server_tool_call", "function_call"):
        arguments = block.get("args", block.get("arguments"))
        return tool_call(block.get("name"), arguments, block.get("call_id") or block.get("id"))
    if kind == "server_tool_result":
        failed = block.get("status") == "error"
        return tool_result(block.get("output"), block.get("tool_call_id"), failed)
    if kind == "reasoning":
        summary = (part["text"] for part in parts_of(block.get("summary")))
        return Thought(block.get("reasoning") or "\n".join(summary))
    return anthropic_messages.piece(block)
