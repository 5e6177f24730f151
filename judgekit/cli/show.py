"""`judgekit show`"""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from typing import Annotated, Any

from typer import Exit, Option

from judgekit._errors import InputError, first_few
from judgekit.cli import options
from judgekit.cli.output import SOME_ERRORS, show_line
from judgekit.files.json_rows import json_text
from judgekit.judging.preview import Preview, Previewer
from judgekit.results.verdict import Result
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Case, Unreadable
from judgekit.transcripts.text import transcript_text
from judgekit.views.terminal import text

_LONGEST_FIELD = 300


def show(
    source: options.Input,
    rubric: Annotated[str | None, Option(help="Also print this rubric's exact prompt.")] = None,
    model: Annotated[
        str | None, Option(help="Whose prompt to print. Default: the one that hosted models get.")
    ] = None,
    id: Annotated[list[str] | None, Option(help="Only this case. May be repeated.")] = None,
    limit: Annotated[int | None, Option(min=1, help="Only the first cases.")] = None,
    field: options.Fields = None,
    format: options.Format = None,
    param: options.Params = None,
    as_json: options.Json = False,
) -> None:
    """Print how each case is read. No model is asked."""
    if (model or param) and not rubric:
        raise InputError("--model and --param need --rubric")
    values = options.pairs("--param", param)
    previewer = Previewer(Rubric.load(rubric), model, values) if rubric else None
    cases = (case for case in options.reader(field, format)(source) if not id or case.id in id)
    unseen, unreadable = set(id or ()), False
    for case in islice(cases, limit):
        unseen.discard(str(case.id))
        unreadable |= isinstance(case, Unreadable)
        preview = previewer(case) if previewer and isinstance(case, Case) else None
        if as_json:
            show_line(_Plain(**_facts(case, preview)).to_json())
        else:
            show_line(text("\n".join(_lines(case, preview, model or "a hosted model"))).plain)
    if unseen and not limit:
        raise InputError(f"{source} has no case with the id {first_few(sorted(unseen))}")
    if unreadable:
        raise Exit(SOME_ERRORS)


class _Plain(Result, extra="allow"):
    pass


def _facts(case: Case | Unreadable, preview: Preview | None) -> dict[str, Any]:
    if isinstance(case, Unreadable):
        return {"id": case.id, "error": case.cause}
    read = {"format": case.transcript.format, "notes": case.transcript.notes}
    return {
        **case.model_dump(exclude_defaults=True),
        **read,
        **(asdict(preview) if preview else {}),
    }


def _lines(case: Case | Unreadable, preview: Preview | None, model: str) -> Iterator[str]:
    if isinstance(case, Unreadable):
        yield f"=== case {case.id} cannot be read\n{case.cause}\n"
        return
    read, calls = case.transcript, case.transcript.exchanges
    counts = f"messages {len(read.messages)}, tool calls {len(calls)}"
    counts += f", with a result {sum(bool(call.result) for call in calls)}" * bool(calls)
    yield f"=== case {case.id} ({read.format}; {counts})"
    for name, value in case.model_dump(exclude_defaults=True, exclude={"id", "messages"}).items():
        shown = json_text(value)
        rest = len(shown) - _LONGEST_FIELD
        yield f"{name}: {shown[:_LONGEST_FIELD]}{f' ... and {rest:,} characters' * (rest > 0)}"
    yield from (f"warning: {note}" for note in read.notes)
    yield f"\n{transcript_text(read)}\n"
    for number, request in enumerate(preview.requests if preview else (), 1):
        for title, prompt in request.items():
            yield f"--- request {number} to {model}: {title}\n{prompt}\n"
    if preview and preview.unasked:
        yield f"--- no request: {preview.unasked}\n"
