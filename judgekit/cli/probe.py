"""`judgekit probe`"""

from typing import Annotated

from typer import Argument, Exit, Option

from judgekit.api import validation
from judgekit.cli import label_options as labels
from judgekit.cli import options
from judgekit.cli.groups import with_groups
from judgekit.cli.judge_options import CompositeOptions, JudgeOptions
from judgekit.cli.output import GATE_FAILED, SOME_ERRORS, note, progress
from judgekit.cli.results import one_format, present
from judgekit.validation.probe import CHANGES, TOLERANCE
from judgekit.views.terminal import dollars


@with_groups
def probe(
    source: Annotated[str, Argument(metavar="INPUT", help="Cases, or a named set.")],
    judging: JudgeOptions,
    composite: CompositeOptions,
    reading: options.InputOptions,
    rubric: options.SetRubric = None,
    change: Annotated[
        list[str] | None, Option(help=f"Only this, of: {', '.join(CHANGES)}. May be repeated.")
    ] = None,
    limit: Annotated[int, Option(min=1, help="Use a seeded sample of this size.")] = 200,
    split: labels.Split = None,
    max_flips: Annotated[
        float | None,
        Option(
            metavar="SHARE",
            help=f"Exit with 1 if a change is shown to flip more. Without it, {TOLERANCE} flags.",
        ),
    ] = None,
    as_json: options.Json = False,
    markdown: labels.Markdown = False,
) -> None:
    """Judge again after changes that must not matter, and report how often the label flips."""
    judge = judging.judge(options.rubric_for(source, rubric), composite)
    one_format(as_json, markdown)
    tolerance = TOLERANCE if max_flips is None else max_flips
    with progress(None) as advance:
        found = validation.probe(
            judge,
            source,
            changes=change or CHANGES,
            limit=limit,
            tolerance=tolerance,
            split=split,
            on_case=advance,
            **reading.keywords,
        )
    present(found, as_json, markdown)
    note(f"Requests: {found.usage.requests:,}, cost {dollars(found.usage.cost_usd)}.")
    if found.flagged and max_flips is not None:
        raise Exit(GATE_FAILED)
    if found.errors or any(flips.errors for flips in found.changes.values()):
        raise Exit(SOME_ERRORS)
