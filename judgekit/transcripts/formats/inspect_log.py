"""Inspect's logs, in which each sample is a case, and its messages."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from judgekit._errors import InputError
from judgekit.files.archive import json_members
from judgekit.files.row import Row
from judgekit.transcripts.formats import openai_chat
from judgekit.transcripts.formats.content import (
    Thought,
    parts_of,
    pieces_in,
    read_content,
    tool_call,
    tool_result,
    turn,
    type_of,
)
from judgekit.transcripts.message import Message

_ATTACHED = re.compile(r"(?:attachment|tc)://(\w+)")


def recognises(raw: Mapping[str, Any]) -> bool:
    if raw.get("role") == "tool":
        return isinstance(raw.get("error"), Mapping)
    calls, parts = parts_of(raw.get("tool_calls")), parts_of(raw.get("content"))
    return "role" in raw and (
        any(isinstance(call, Mapping) and isinstance(call.get("function"), str) for call in calls)
        or any(
            type_of(p) in ("reasoning", "data") or (type_of(p) and "tool_type" in p) for p in parts
        )
    )


def read(raw: Mapping[str, Any]) -> list[Message]:
    if raw.get("role") == "tool" and raw.get("error"):
        said = read_content(raw.get("content"))["content"], raw["error"].get("message")
        text = "\n".join(dict.fromkeys(filter(None, said)))
        return [tool_result(text, raw.get("tool_call_id"), True)]
    if raw.get("role") == "tool":
        return openai_chat.read(raw)
    calls = [
        tool_call(call.get("function"), call.get("arguments"), call.get("id"))
        for call in parts_of(raw.get("tool_calls"))
    ]
    pieces = [piece for part in pieces_in(raw.get("content")) for piece in _pieces(part)]
    return turn(raw.get("role"), [*pieces, *calls])


def _pieces(part: Any) -> list[Any]:
    kind = type_of(part)
    if kind == "reasoning":
        return [Thought(str(part.get("summary" if part.get("redacted") else "reasoning") or ""))]
    if kind == "tool_use":  # a tool that the provider ran
        call = tool_call(part.get("name"), part.get("arguments"), part.get("id"))
        return [call, tool_result(part.get("result"), call.id, part.get("error"))]
    return [] if kind == "data" else [part]  # `data` is a provider's opaque state


def is_log(row: Mapping[str, Any]) -> bool:
    return {"eval", "status"} <= row.keys() or {"epoch", "input", "messages"} <= row.keys()


def read_log(row: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    if "messages" not in row and not row.get("samples"):
        raise ValueError("the log holds no samples; was it written with --no-log-samples?")
    for sample in [row] if "messages" in row else row["samples"]:
        yield _case(sample)


def _case(sample: Mapping[str, Any]) -> dict[str, Any]:
    stored = sample.get("attachments") or (sample.get("transcript") or {}).get("content") or {}
    id, epoch, used = sample["id"], sample.get("epoch", 1), sample.get("model_usage") or {}
    tokens = {
        "input_tokens": ("input_tokens", "input_tokens_cache_read", "input_tokens_cache_write"),
        "output_tokens": ("output_tokens",),
    }
    usage = {
        name: sum(model.get(key) or 0 for model in used.values() for key in keys)
        for name, keys in tokens.items()
        if used
    }
    scores = {name: score.get("value") for name, score in (sample.get("scores") or {}).items()}
    stop = sample.get("error") or sample.get("limit")
    cause = stop and (stop.get("message") or f"its {stop.get('type')} limit")
    return {
        "id": id if epoch == 1 else f"{id}_epoch_{epoch}",
        "group": id,
        "messages": _resolved(sample["messages"], stored),
        "reference": sample.get("target"),
        "run_usage": {**usage, "latency_s": sample.get("total_time")},
        "metadata": {**(sample.get("metadata") or {}), "epoch": epoch, "scores": scores},
        "notes": [f"Inspect stopped this sample early: {str(cause)[:200]}"] if stop else [],
    }


def _resolved(value: Any, stored: Mapping[str, Any]) -> Any:
    """Inspect stores a long text once, and refers to it."""
    if isinstance(value, str):
        return stored.get(found[1], value) if (found := _ATTACHED.fullmatch(value)) else value
    if isinstance(value, Mapping):
        return {key: _resolved(inner, stored) for key, inner in value.items()}
    return [_resolved(inner, stored) for inner in value] if isinstance(value, list) else value


def archive_rows(path: Path) -> Iterator[Row]:
    """The samples of an .eval file, one at a time, by epoch and then by id as in a JSON log."""

    def order(name: str) -> tuple[str, ...]:
        id, _, epoch = name.removeprefix("samples/").removesuffix(".json").rpartition("_epoch_")
        return epoch.zfill(20), id.zfill(20) if id.isdigit() else id

    number = 0
    for number, (name, sample) in enumerate(json_members(path, "samples/", order), 1):
        yield Row(number, name, sample)
    if not number:
        raise InputError(f"{path} holds no samples; was it written with --no-log-samples?")
