"""Turn rows into cases. Most rows are one; a log is many; spans and bare messages are parts."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from judgekit._errors import InputError
from judgekit.files import limits
from judgekit.files.row import Row
from judgekit.transcripts.case import Case, Unreadable
from judgekit.transcripts.conversations import Conversations
from judgekit.transcripts.fields import by_row, having_fields, with_fields
from judgekit.transcripts.formats.content import plain
from judgekit.transcripts.formats.documents import (
    is_message,
    is_trace,
    spans_in,
    trace_fields,
    unpack,
)
from judgekit.transcripts.formats.spans import Span
from judgekit.transcripts.formats.traces import by_trace


@dataclass(frozen=True)
class RowReader:
    fields: Mapping[str, str]
    format: str | None

    def cases(
        self, rows: Iterable[Row], name: str = "", id_prefix: str = "", table: bool = False
    ) -> Iterator[Case | Unreadable]:
        talk = Conversations()  # of a file whose rows are bare messages
        held: list[Span] = []  # a trace's spans may lie anywhere in a file
        count = broken = traced = others = 0
        rows = having_fields(by_row(rows, self.fields), self.fields, name or "the cases")
        for number, place, raw in rows:
            value, count = self._named(raw, table), count + 1
            # Each of Anthropic's responses is a message too, but a run of its own.
            if is_message(value) and (talk.messages or "stop_reason" not in value):
                if not others:
                    talk.messages.append(value)
                    continue
                value = InputError("a bare message among cases; put it in a case's `messages`")
            elif isinstance(value, InputError) and not others:
                talk.lose(_at(place, str(value)))
                if talk.messages:
                    continue
            elif talk.messages:
                cause = _at(name, "begins with bare messages, not with a case")
                yield Unreadable(f"{id_prefix}1", cause)
                talk.messages.clear()
            others += not isinstance(value, InputError)
            if is_trace(value):
                try:
                    held += spans_in(value)
                    traced = True
                    continue
                except InputError as error:
                    value = error
            broken += isinstance(value, InputError)
            where = f"{name}, {place}" if name else ""
            yield from _cases(partial(self._runs, value), value, id_prefix, str(number), where)
        for row, fault in talk.rows():
            yield from _cases(partial(self._runs, fault or row), row, id_prefix, "1", name)
        notes = [f"spans may be missing, as rows could not be read ({broken})"] * bool(broken)
        for trace in by_trace(held):
            runs = partial(self._trace, trace, notes)
            yield from _cases(runs, {"id": trace[0].trace}, id_prefix, "1", name)
        if traced and not held:
            yield Unreadable(f"{id_prefix}1", _at(name, "an export with no span in it"))
        if name and not count and not id_prefix:
            raise InputError(f"{name} holds no cases")

    def _trace(self, trace: list[Span], notes: list[str]) -> list[Any]:
        return [trace_fields(trace, self.format, notes)]

    def _named(self, raw: Any, table: bool) -> Any:
        value = raw if isinstance(raw, Case) else plain(raw)
        try:
            return with_fields(value, self.fields, table) if isinstance(value, Mapping) else value
        except InputError as error:
            return error

    def _runs(self, value: Any) -> list[Any]:
        if isinstance(value, InputError):
            raise value
        return [value] if isinstance(value, Case | Unreadable) else unpack(value, self.format)


def _at(where: str, cause: str) -> str:
    return f"{where}: {cause}" if where else cause


def _cases(
    find_runs: Callable[[], list[Any]], row: Any, id_prefix: str, number: str, where: str
) -> Iterator[Case | Unreadable]:
    """Never raises for bad data."""

    def unreadable(error: Exception, fields: Any) -> Unreadable:
        cause = limits.TOO_DEEP if isinstance(error, RecursionError) else str(error)
        known = Unreadable(id_prefix + number, cause, fields if isinstance(fields, Mapping) else {})
        return Unreadable(known.text("id") or known.id, _at(where, cause), known.row)

    try:
        runs = find_runs()
    except (InputError, RecursionError) as error:
        yield unreadable(error, row)
        return
    for run in runs:
        try:
            case = run if isinstance(run, Case | Unreadable) else Case(**run)
        except (InputError, RecursionError) as error:
            case = unreadable(error, run)
        # Every one of Inspect's logs numbers its samples from 1.
        if isinstance(case, Case) and (not case.id or case.transcript.format == "inspect"):
            case = case.model_copy(update={"id": id_prefix + (case.id or number)})
        yield case
