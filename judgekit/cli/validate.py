"""`judgekit validate`"""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judgekit.api import validation
from judgekit.api.scoring import check_run, dry_run
from judgekit.api.validation import SheetOptions
from judgekit.cli import label_options as labels
from judgekit.cli import options
from judgekit.cli.groups import with_groups
from judgekit.cli.judge_options import CompositeOptions, JudgeOptions, RunOptions
from judgekit.cli.label_options import LabelOptions
from judgekit.cli.results import gate, one_format, present
from judgekit.cli.running import tell_estimate, tracked
from judgekit.outputs import check_output
from judgekit.validation.report import EPSILON


@with_groups
def validate(
    source: Annotated[str, Argument(metavar="SET", help="A named set, or labelled cases.")],
    judging: JudgeOptions,
    composite: CompositeOptions,
    running: RunOptions,
    sheet: LabelOptions,
    reading: options.InputOptions,
    rubric: options.SetRubric = None,
    split: labels.Split = None,
    limit: Annotated[int | None, Option(min=1, help="Use a seeded sample of this size.")] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Also write the verdicts here.")
    ] = None,
    epsilon: labels.Epsilon = EPSILON,
    min_kappa: labels.MinKappa = None,
    min_item_kappa: labels.MinItemKappa = None,
    max_errored: labels.MaxErrored = None,
    as_json: options.Json = False,
    markdown: labels.Markdown = False,
) -> None:
    """Judge a labelled set, and report the agreement with its labels."""
    judge = judging.judge(options.rubric_for(source, rubric), composite)
    one_format(as_json, markdown)
    stated = SheetOptions(**sheet.keywords, **reading.keywords)
    if running.dry_run:
        check_output(output, "verdicts", source, sheet.sheets, judge.files)
        check_run(judge, running.batch, running.wait, running.ray)
        cases = validation.labelled_cases(judge, source, sheet.sheets, split, limit, **stated).cases
        tell_estimate(judge, dry_run(judge, cases, batch=running.batch), as_json)
        return
    report = validation.validate(
        judge,
        source,
        labels=sheet.sheets,
        split=split,
        limit=limit,
        epsilon=epsilon,
        target=min_kappa,
        progress=partial(tracked, judge, output),
        **stated,
        **running.keywords(output),
    )
    present(report, as_json, markdown)
    gate(report, max_errored, kappa=min_kappa, item_kappa=min_item_kappa)
