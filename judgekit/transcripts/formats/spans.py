"""Spans, out of OTLP's JSON or the flat records that exporters write."""

import base64
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from judgekit.files.json_rows import json_text
from judgekit.transcripts.formats.content import parts_of
from judgekit.transcripts.message import structure_in

OTLP_KEYS = ("resourceSpans", "resource_spans", "batches")
ENVELOPES = (
    *OTLP_KEYS,
    "scopeSpans",
    "scope_spans",
    "instrumentationLibrarySpans",
    "spans",
    "trace",
)
_TRACE = ("traceId", "trace_id", "context.trace_id")
_SPAN = ("spanId", "span_id", "context.span_id")


@dataclass(frozen=True)
class Span:
    """`start` and `end` are in seconds. `error` is None unless the span failed."""

    trace: str
    id: str
    parent: str
    name: str
    start: float
    end: float
    attributes: Mapping[str, Any]
    error: str | None

    def first(self, *keys: str) -> Any:
        return _first(self.attributes, keys)

    def tree(self, prefix: str) -> list[Any]:
        """The list that attributes such as `prefix.0.role` spell out."""
        own = {key: v for key, v in self.attributes.items() if f"{key}.".startswith(f"{prefix}.")}
        root = _nested({f"list{key.removeprefix(prefix)}": value for key, value in own.items()})
        found = root.get("list")
        return parts_of(_nested(structure_in(found)) if isinstance(found, str) else found)


def _first(fields: Mapping[str, Any], keys: tuple[str, ...]) -> Any:
    return next((fields[key] for key in keys if fields.get(key) is not None), None)


def _nested(value: Any) -> Any:
    """Dotted keys as nested dicts, and dicts that are keyed by numbers as lists."""
    if isinstance(value, list):
        return [_nested(inner) for inner in value]
    if not isinstance(value, Mapping):
        return value
    parts: dict[str, Any] = {}
    for key, inner in value.items():
        head, _, rest = key.partition(".")
        if not rest:
            parts[head] = inner
        elif isinstance(parts.setdefault(head, {}), dict):
            parts[head] = {**parts[head], rest: inner}
    parts = {key: inner if key == "arguments" else _nested(inner) for key, inner in parts.items()}
    numbered = parts and all(map(str.isdecimal, parts))
    return [parts[key] for key in sorted(parts, key=int)] if numbered else parts


def _flat(record: Mapping[str, Any]) -> Mapping[str, Any]:
    context = record.get("context")
    return {**context, **record} if isinstance(context, Mapping) else record


def is_span(record: Any) -> bool:
    if not isinstance(record, Mapping) or "name" not in record:
        return False
    timed = any(str(key).startswith(("start", "attributes")) for key in record)
    return timed and all(_first(_flat(record), keys) for keys in (_TRACE, _SPAN))


def records_in(value: Any, depth: int = 0) -> Iterator[Mapping[str, Any]]:
    """The spans in a span, a list or an envelope; nothing for any other value."""
    if is_span(value):
        yield value
    elif depth < 8 and isinstance(value, Mapping):
        for key in ENVELOPES:
            yield from records_in(value[key], depth + 1) if key in value else ()
    elif depth < 8:
        for inner in parts_of(value):
            yield from records_in(inner, depth + 1)


def read_span(record: Mapping[str, Any]) -> Span:
    record = _flat(record)
    attributes = _attributes(record.get("attributes")) | {
        key.removeprefix("attributes."): value
        for key, value in record.items()
        if key.startswith("attributes.") and value is not None
    }
    for event in parts_of(record.get("events") or record.get("span_events")):
        if str(event.get("name")).endswith("operation.details"):  # content, kept off the span
            attributes |= _attributes(event.get("attributes"))
    for key in attributes:
        if not isinstance(key, str):
            raise ValueError(f"an attribute's key must be text, not {json_text(key)}")
    status = record.get("status") if isinstance(record.get("status"), Mapping) else record
    code = str(_first(status or {}, ("code", "status_code", "status")))
    cause = _first(status or {}, ("message", "description", "status_message"))
    start = _seconds(_first(record, ("startTimeUnixNano", "start_time_unix_nano", "start_time")))
    end = _seconds(_first(record, ("endTimeUnixNano", "end_time_unix_nano", "end_time")))
    return Span(
        trace=_hex(_first(record, _TRACE)),
        id=_hex(_first(record, _SPAN)),
        parent=_hex(_first(record, ("parentSpanId", "parent_span_id", "parent_id"))),
        name=str(record["name"]),
        start=start,
        end=max(start, end),
        attributes=attributes,
        error=str(cause or "error") if code == "2" or "ERROR" in code.upper() else None,
    )


def _attributes(raw: Any) -> dict[str, Any]:
    if isinstance(raw, list):
        return {pair["key"]: _value(pair.get("value")) for pair in raw}
    flat: dict[str, Any] = {}
    for key, value in (structure_in(raw) or {}).items():
        if isinstance(value, Mapping) and "." not in key:  # stores that nest them by their dots
            flat |= _spread(key, value)
        else:
            flat[key] = value
    return flat


def _spread(prefix: str, value: Any) -> dict[str, Any]:
    if not isinstance(value, Mapping) or prefix.endswith((".value", ".arguments", ".result")):
        return {prefix: value}
    return {
        k: v for key, inner in value.items() for k, v in _spread(f"{prefix}.{key}", inner).items()
    }


def _value(typed: Any) -> Any:
    """OTLP wraps each value in an object whose key names its type."""
    kind, value = next(iter((typed or {"": None}).items()))
    if kind.startswith("array"):
        return [_value(inner) for inner in value.get("values", ())]
    if kind.startswith("kvlist"):
        return _attributes(value.get("values", []))
    return int(value) if kind.startswith("int") else value


def _hex(id: Any) -> str:
    text = str(id or "").removeprefix("0x")
    padded = re.fullmatch(r"[\w+/]{11}=|[\w+/]{22}==", text)  # as Protobuf writes bytes
    return base64.b64decode(text).hex() if padded else text


def _seconds(moment: Any) -> float:
    if isinstance(moment, str) and not moment.isdecimal():
        moment = datetime.fromisoformat(moment)
    if isinstance(moment, datetime):
        return moment.timestamp()
    number = float(moment or 0)
    return number / next((unit for unit in (1e9, 1e6, 1e3) if number > 1e8 * unit), 1)
