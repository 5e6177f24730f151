"""`judgekit validate`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judgekit.cli import label_options as labels
from judgekit.cli import options
from judgekit.cli.judge_options import CompositeOptions, JudgeOptions, RunOptions, with_groups
from judgekit.cli.running import Job
from judgekit.datasets.columns import Columns
from judgekit.datasets.labelled import load_set
from judgekit.validation.report import EPSILON, report_of
from judgekit.validation.validate import paired_with


@with_groups
def validate(
    source: Annotated[str, Argument(metavar="SET", help="A named set, or labelled cases.")],
    asking: JudgeOptions,
    composite: CompositeOptions,
    how: RunOptions,
    rubric: options.SetRubric = None,
    split: labels.Split = None,
    limit: Annotated[int | None, Option(min=1, help="Use a seeded sample of this size.")] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Also write the verdicts here.")
    ] = None,
    field: options.Fields = None,
    format: options.Format = None,
    sheets: labels.Sheets = None,
    id: labels.Id = None,
    human: labels.Human = None,
    adjudicated: labels.Adjudicated = None,
    rater: labels.Rater = None,
    group: labels.Group = None,
    label_source: labels.LabelSource = None,
    epsilon: labels.Epsilon = EPSILON,
    min_kappa: labels.MinKappa = None,
    max_errored: labels.MaxErrored = None,
    as_json: options.Json = False,
    markdown: labels.Markdown = False,
) -> None:
    """Judge a labelled set, and report the agreement with its labels."""
    judge = asking.judge(options.rubric_for(source, rubric), composite)
    labels.one_format(as_json, markdown)
    options.refuse_to_overwrite(output, source, *sheets or ())
    columns = Columns(id, human or (), adjudicated, rater, group, label_source)
    chosen = load_set(
        source,
        judge.rubric,
        split,
        limit,
        sheets=sheets,
        columns=columns,
        read=options.reader(field, format),
    )
    job = Job(judge, lambda: chosen.cases, lambda: len(chosen.cases), how, as_json)
    verdicts = list(job.verdicts(output))
    report = report_of(paired_with(judge, chosen, verdicts), min_kappa, epsilon)
    labels.present(report, as_json, markdown)
    labels.gate(report, min_kappa, max_errored)
