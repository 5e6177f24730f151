"""Find the runs in a row: a list of messages, a request's body, a log, a trajectory or a trace."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from judgekit._errors import InputError, unknown_name
from judgekit.transcripts.formats import atif, inspect_log, openai_responses, spans, traces
from judgekit.transcripts.formats.content import parts_of, plain
from judgekit.transcripts.formats.messages import (
    CHAT,
    READERS,
    RESPONSES,
    format_of,
    read_messages,
    read_system,
    reading,
    replies_in,
)
from judgekit.transcripts.transcript import Transcript

FORMATS = tuple(sorted({*READERS, "atif", *traces.CONVENTIONS}))
_SHORT = {"openai": CHAT, "responses": RESPONSES, "otel": "otel-genai"}
# What a user may add to any document, to make a labelled case of it.
OWN_FIELDS = (
    *("reference", "context", "expected", "rubric_params", "group", "set", "split", "known_flake"),
    *("label", "labels", "criterion_labels", "label_source"),
)

_DOCUMENT_KEYS = {"eval", "steps", "object", "input", "name", *spans.ENVELOPES}  # each has one

Fields = dict[str, Any]
_DOCUMENTS: dict[str, tuple[Callable[[Fields], bool], Callable[[Fields], Iterator[Fields]]]] = {
    "inspect": (inspect_log.is_log, inspect_log.read_log),
    "atif": (atif.is_trajectory, atif.read_trajectory),
    RESPONSES: (openai_responses.is_body, openai_responses.read_body),
}


@dataclass(frozen=True)
class Run:
    """Messages that are found but not yet read, so that one faulty run costs a log no other."""

    messages: Any
    source: str | None = None  # the format of the document that held them
    notes: Sequence[str] = ()
    forced: str | None = None
    reply: Any = None

    def transcript(self, system: Any = None) -> Transcript:
        read, format = read_messages(self.messages, self.forced)
        read += read_messages([self.reply])[0] if self.reply else []
        opening = read_system(system) if read else []
        return Transcript._of([*opening, *read], self.source or format, self.notes)


def known_format(name: str) -> str:
    found = name.lower().replace("_", "-")
    if (found := _SHORT.get(found, found)) not in FORMATS:
        raise InputError(unknown_name("format", name, FORMATS))
    return found


def is_message(row: Any) -> bool:
    if not isinstance(row, Mapping) or "messages" in row or "answer" in row:
        return False
    return format_of(row) is not None


def is_trace(value: Any) -> bool:
    return spans.is_span(value) or spans.is_envelope(value)


def unpack(value: Any, format: str | None = None) -> list[Fields]:
    """The fields of each case in `value`. Where messages were found, `messages` is a Run."""
    value = plain(value)
    if isinstance(value, Transcript | list | tuple):
        value = {"messages": value}
    if not isinstance(value, Mapping):
        kind = type(value).__name__
        raise InputError(f"a case must be an object or a list of messages, not {kind}")
    row = {str(key): cell for key, cell in value.items() if cell is not None}
    if isinstance(row.get("messages"), Transcript | Run):
        return [row]
    request = plain(row.get("request", row.get("body")))
    if isinstance(request, Mapping) and row.keys().isdisjoint(("messages", "answer")):
        rest = {key: cell for key, cell in row.items() if key not in ("request", "body")}
        id = {"id": rest.pop("custom_id")} if "custom_id" in rest else {}
        row = {**id, **request, **rest}  # a log's entry, or a batch's
    return [_with_reply(run) for run in _runs(row, format)]


def _runs(row: Fields, format: str | None) -> list[Fields]:
    held = plain(row.get("messages"))
    if isinstance(held, Mapping) or any(map(is_trace, parts_of(held)[:1])):
        inner = unpack(held if isinstance(held, Mapping) else {"spans": held}, format)
        if all("messages" in run for run in inner):
            own = {key: cell for key, cell in row.items() if key != "messages"}
            return [{**run, **own} for run in inner] if len(inner) == 1 else inner
    if held is None and "answer" in row and not format and _DOCUMENT_KEYS.isdisjoint(row):
        return [row]
    own = {key: row[key] for key in (*OWN_FIELDS, "question", "answer") if key in row}
    named: Fields = {key: row[key] for key in ("id", "metadata") if key in row}
    for name, (recognises, read) in _DOCUMENTS.items():
        possible = held is None or name == "inspect"
        forced = format == name and held is None and "answer" not in row
        if format in (None, name) and possible and (forced or recognises(row)):
            with reading(name):
                own |= named if name == "atif" else {}  # the others' readers keep these
                return [{**_found(run, name), **own} for run in read(row)]
    if held is None and (found := traces.by_trace(spans_in(row))):
        own = {**own, **named} if len(found) == 1 else {}
        return [{**trace_fields(trace, format), **own} for trace in found]
    if held is None and "answer" not in row and (replies_in(row) or is_message(row)):
        return [{**own, **named, "messages": Run([row])}]
    if format and format not in READERS:
        raise InputError(f"not in the format {format}; its keys are {', '.join(row)}")
    return [row if held is None else {**row, "messages": Run(held, forced=format)}]


def _found(run: Fields, source: str) -> Fields:
    notes = run.pop("notes")
    return {**run, "messages": Run(run["messages"], source, notes)}


def _with_reply(row: Fields) -> Fields:
    """A log keeps a response beside its request, or with the request's messages in it."""
    run = row.get("messages")
    if not isinstance(run, Run) or run.reply:
        return row
    for key, reply in (("response", plain(row.get("response"))), ("choices", row)):
        if key in row and (replies_in(reply) or is_message(reply)):
            rest = {name: cell for name, cell in row.items() if name != key}
            return {**rest, "messages": replace(run, reply=reply)}
    return row


def spans_in(value: Any) -> list[spans.Span]:
    with reading("a span"):
        return [spans.read_span(record) for record in spans.records_in(value)]


def trace_fields(trace: list[spans.Span], format: str | None, notes: Sequence[str] = ()) -> Fields:
    with reading(f"trace {trace[0].trace}"):
        run = traces.read_trace(trace, format)
    run["notes"] += notes
    return _found(run, run.pop("format"))
