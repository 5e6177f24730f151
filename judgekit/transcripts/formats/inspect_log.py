"""Inspect's logs, in which each sample is a run."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from judgekit.transcripts.formats.run import Run

_ATTACHMENT = re.compile(r"(?:attachment|tc)://(\w+)")
_TOKENS = {
    "input_tokens": ("input_tokens", "input_tokens_cache_read", "input_tokens_cache_write"),
    "output_tokens": ("output_tokens",),
}


def recognises(row: Mapping[str, Any]) -> bool:
    """Whether `row` is a whole log or one of its samples."""
    return {"eval", "status"} <= row.keys() or {"epoch", "input", "messages"} <= row.keys()


def read(rows: Sequence[Mapping[str, Any]], _format: str | None) -> Iterator[Run]:
    for row in rows:
        if "messages" not in row and not row.get("samples"):
            raise ValueError("the log holds no samples; was it written with --no-log-samples?")
        yield from map(_run, [row] if "messages" in row else row["samples"])


def _run(sample: Mapping[str, Any]) -> Run:
    stored = sample.get("attachments") or (sample.get("transcript") or {}).get("content") or {}
    id, epoch, used = sample["id"], sample.get("epoch", 1), sample.get("model_usage") or {}
    usage = {
        name: sum(model.get(key) or 0 for model in used.values() for key in keys)
        for name, keys in _TOKENS.items()
        if used
    }
    scores = {name: score.get("value") for name, score in (sample.get("scores") or {}).items()}
    stop = sample.get("error") or sample.get("limit")
    cause = stop and (stop.get("message") or f"its {stop.get('type')} limit")
    messages = _resolved(sample["messages"], stored)
    fields = {
        "id": id if epoch == 1 else f"{id}_epoch_{epoch}",
        "group": id,
        "reference": sample.get("target"),
        "run_usage": {**usage, "latency_s": sample.get("total_time")},
        "metadata": {**(sample.get("metadata") or {}), "epoch": epoch, "scores": scores},
    }
    notes = [f"Inspect stopped this sample early: {str(cause)[:200]}"] if stop else []
    calls = (event for event in sample.get("events") or () if event.get("event") == "model")
    tools = {str(tool): tool for call in calls for tool in call.get("tools") or ()}
    return Run(messages, _resolved(list(tools.values()), stored), fields, notes)


def _resolved(value: Any, stored: Mapping[str, Any]) -> Any:
    """Replace each reference to an attachment with its text, which Inspect stores once."""
    if isinstance(value, str):
        return stored.get(found[1], value) if (found := _ATTACHMENT.fullmatch(value)) else value
    if isinstance(value, Mapping):
        return {key: _resolved(inner, stored) for key, inner in value.items()}
    return [_resolved(inner, stored) for inner in value] if isinstance(value, list) else value
