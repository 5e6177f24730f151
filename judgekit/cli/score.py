"""`judgekit score`"""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from judgekit._errors import InputError
from judgekit.cli import options
from judgekit.cli.groups import with_groups
from judgekit.cli.judge_options import CompositeOptions, JudgeOptions, RunOptions
from judgekit.cli.output import SOME_ERRORS, note, show, show_line
from judgekit.cli.running import Job
from judgekit.cli.summary import tell_summary
from judgekit.results.verdict import Verdict
from judgekit.views.terminal import show_verdict

_NOTED_ERRORS = 5
_PARSED_BYTES = 2**23


@with_groups
def score(
    source: options.Input,
    rubric: Annotated[str, Option(help=options.RUBRIC_HELP)],
    asking: JudgeOptions,
    composite: CompositeOptions,
    how: RunOptions,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A .jsonl file, or a .csv, .tsv or .xlsx table.")
    ] = None,
    field: options.Fields = None,
    format: options.Format = None,
    as_json: options.Json = False,
) -> None:
    """Give a verdict for each case."""
    judge = asking.judge(rubric, composite)
    options.refuse_to_overwrite(output, source)
    if how.batch and not (Path(source).is_file() or Path(source).is_dir()):
        raise InputError(f"--batch reads its input again to collect, and {source} is no file")
    cases = partial(options.reader(field, format), source)
    job = Job(judge, cases, partial(_count, source, cases), how, as_json)
    listed = not as_json and output is None
    errors = 0

    def shown() -> Iterator[Verdict]:
        nonlocal errors
        quiet_stdout = not sys.stdout.isatty() or not (listed or as_json)
        with closing(job.verdicts(output, quiet_stdout)) as verdicts:
            for verdict in verdicts:
                if as_json:
                    show_line(verdict.to_json())
                if listed:
                    show([*show_verdict(verdict), ""])
                errors += verdict.error is not None
                if verdict.error and not listed and errors <= _NOTED_ERRORS:
                    note(f"case {verdict.id}: {verdict.error.kind}: {verdict.error.message}")
                yield verdict

    if as_json:
        deque(shown(), maxlen=0)
    else:
        tell_summary([shown()])
    if errors:
        raise Exit(SOME_ERRORS)


def _count(source: str, cases: Callable[[], Iterable[object]]) -> int | None:
    """For the progress bar. Parsing a long JSON Lines file first would hold up the start."""
    path = Path(source)
    if path.is_file() and path.suffix == ".jsonl" and path.stat().st_size > _PARSED_BYTES:
        with path.open("rb") as file:
            return sum(not line.isspace() for line in file)
    return sum(1 for _ in cases()) if path.is_file() or path.is_dir() else None
