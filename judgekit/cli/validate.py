"""`judgekit validate`"""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from judgekit.cli import options
from judgekit.cli.output import SOME_ERRORS, progress, show, show_json
from judgekit.datasets.labelled import load_set
from judgekit.results.files import replacing
from judgekit.validation.validate import report_on
from judgekit.views.terminal import show_report


def validate(
    source: Annotated[str, Argument(metavar="SET", help="A named set, or labelled cases.")],
    rubric: options.SetRubric = None,
    model: options.Model = None,
    split: Annotated[str | None, Option(help="Use this split alone, such as test.")] = None,
    limit: Annotated[int | None, Option(min=1, help="Use a seeded sample of this size.")] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Also write the verdicts here.")
    ] = None,
    param: options.Params = None,
    setting: options.Settings = None,
    concurrency: options.Concurrency = 8,
    as_json: options.Json = False,
    no_cache: options.NoCache = False,
) -> None:
    """Judge a labelled set, and report the agreement with its labels."""
    judge = options.make_judge(
        options.rubric_for(source, rubric), model, param, setting, concurrency
    )
    options.refuse_to_overwrite(output, source)
    chosen = load_set(source, judge.rubric, split, limit)
    verdicts = []
    with (
        replacing(output) if output else nullcontext() as file,
        progress(len(chosen.cases)) as advance,
    ):
        for verdict in judge.stream(chosen.cases):
            verdicts.append(verdict)
            if file:
                print(verdict.to_json(), file=file)
            advance()
    report = report_on(judge, chosen, verdicts)
    if as_json:
        show_json(report.to_json())
    else:
        show(show_report(report))
    if report.errors:
        raise Exit(SOME_ERRORS)
