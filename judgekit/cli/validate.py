"""`judgekit validate`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judgekit.cli import label_options as labels
from judgekit.cli import options
from judgekit.cli.groups import with_groups
from judgekit.cli.judge_options import CompositeOptions, JudgeOptions, RunOptions
from judgekit.cli.label_options import LabelOptions
from judgekit.cli.results import gate, one_format, present
from judgekit.cli.running import Job
from judgekit.labels.labelled import load_set
from judgekit.validation.report import EPSILON, report_of
from judgekit.validation.validate import run_of


@with_groups
def validate(
    source: Annotated[str, Argument(metavar="SET", help="A named set, or labelled cases.")],
    asking: JudgeOptions,
    composite: CompositeOptions,
    how: RunOptions,
    given: LabelOptions,
    rubric: options.SetRubric = None,
    split: labels.Split = None,
    limit: Annotated[int | None, Option(min=1, help="Use a seeded sample of this size.")] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Also write the verdicts here.")
    ] = None,
    field: options.Fields = None,
    format: options.Format = None,
    epsilon: labels.Epsilon = EPSILON,
    min_kappa: labels.MinKappa = None,
    max_errored: labels.MaxErrored = None,
    as_json: options.Json = False,
    markdown: labels.Markdown = False,
) -> None:
    """Judge a labelled set, and report the agreement with its labels."""
    judge = asking.judge(options.rubric_for(source, rubric), composite)
    one_format(as_json, markdown)
    options.refuse_to_overwrite(output, source, *given.sheets or ())
    chosen = load_set(
        source,
        judge.rubric,
        split,
        limit,
        sheets=given.sheets,
        columns=given.columns(),
        read=options.reader(field, format),
    )
    job = Job(judge, lambda: chosen.cases, lambda: len(chosen.cases), how, as_json)
    verdicts = list(job.verdicts(output))
    report = report_of(run_of(judge, chosen, verdicts), min_kappa, epsilon)
    present(report, as_json, markdown)
    gate(report, min_kappa, max_errored)
