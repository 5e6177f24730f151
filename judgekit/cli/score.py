"""`judgekit score`"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from judgekit._errors import JudgekitError
from judgekit.cli import options
from judgekit.cli.output import SOME_ERRORS, note, progress, show, show_line
from judgekit.results.files import partial_path
from judgekit.results.summary import summarise
from judgekit.results.verdict import Verdict
from judgekit.results.writing import verdict_writer
from judgekit.views.terminal import show_summary, show_verdict

_NOTED_ERRORS = 5


def score(
    source: options.Input,
    rubric: Annotated[str, Option(help=options.RUBRIC_HELP)],
    model: options.Model = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A .jsonl file, or a .csv, .tsv or .xlsx table.")
    ] = None,
    field: options.Fields = None,
    format: options.Format = None,
    param: options.Params = None,
    setting: options.Settings = None,
    concurrency: options.Concurrency = 8,
    as_json: options.Json = False,
    no_cache: options.NoCache = False,
) -> None:
    """Give a verdict for each case."""
    judge = options.make_judge(rubric, model, param, setting, concurrency)
    options.refuse_to_overwrite(output, source)
    listed = not as_json and output is None
    errors = 0

    def run() -> Iterator[Verdict]:
        nonlocal errors
        quiet_stdout = not sys.stdout.isatty() or not (listed or as_json)
        with (
            verdict_writer(output, list(judge.rubric.criteria)) as write,
            progress(None, quiet_stdout) as advance,
        ):
            for verdict in judge.stream(options.reader(field, format)(source)):
                write(verdict)
                if as_json:
                    show_line(verdict.to_json())
                if listed:
                    show([*show_verdict(verdict), ""])
                errors += verdict.error is not None
                if verdict.error and not listed and errors <= _NOTED_ERRORS:
                    note(f"case {verdict.id}: {verdict.error.kind}: {verdict.error.message}")
                advance()
                yield verdict

    try:
        totals = summarise([run()])
    except (JudgekitError, KeyboardInterrupt):
        if output and partial_path(output).is_file():
            note(f"The verdicts so far are in {partial_path(output)}.")
        raise
    if not as_json:
        show(show_summary(totals))
    if errors:
        raise Exit(SOME_ERRORS)
