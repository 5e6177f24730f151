"""`judgekit agree`, `judgekit compare` and `judgekit estimate`: no model runs."""

from typing import Annotated

from typer import Argument, Exit, Option

from judgekit.cli import label_options as labels
from judgekit.cli.groups import with_groups
from judgekit.cli.label_options import LabelOptions
from judgekit.cli.options import Json
from judgekit.cli.output import SOME_ERRORS
from judgekit.cli.results import gate, present
from judgekit.validation.compare import comparison
from judgekit.validation.estimate import estimate_of
from judgekit.validation.from_files import run_from_files
from judgekit.validation.report import EPSILON, report_of

File = Annotated[str, Argument(metavar="FILE", help="A sheet, a file of verdicts, or a named set.")]
_A_JUDGE = "A column of FILE, a file of verdicts, or recorded:NAME."


@with_groups
def agree(
    file: File,
    given: LabelOptions,
    judge: labels.JudgeColumn = None,
    confidence: Annotated[
        str | None, Option(metavar="COLUMN", help="The probability of the judge's label.")
    ] = None,
    order: labels.Order = None,
    rubric: labels.KnownLabels = None,
    split: labels.Split = None,
    epsilon: labels.Epsilon = EPSILON,
    min_kappa: labels.MinKappa = None,
    max_errored: labels.MaxErrored = None,
    as_json: Json = False,
    markdown: labels.Markdown = False,
) -> None:
    """Report the agreement between labels that exist already."""
    scheme = labels.scheme(rubric, order)
    run = run_from_files(file, judge, given.sheets, given.columns(), scheme, confidence)
    report = report_of(run.of_split(split).labelled(), min_kappa, epsilon)
    present(report, as_json, markdown)
    gate(report, min_kappa, max_errored)


@with_groups
def compare(
    file: Annotated[str, Argument(metavar="FILE", help="A sheet, labelled cases, or a named set.")],
    first: Annotated[str, Argument(help=_A_JUDGE)],
    second: Annotated[str, Argument(help=_A_JUDGE)],
    given: LabelOptions,
    order: labels.Order = None,
    rubric: labels.KnownLabels = None,
    split: labels.Split = None,
    as_json: Json = False,
    markdown: labels.Markdown = False,
) -> None:
    """Compare two judges on the same labels: the difference, and the cases that changed."""
    columns = given.columns(first, second)
    scheme = labels.scheme(rubric, order)
    runs = (run_from_files(file, judge, given.sheets, columns, scheme) for judge in (first, second))
    before, after = (report_of(run.of_split(split).labelled()) for run in runs)
    result = comparison(before, after, (first, second))
    present(result, as_json, markdown)
    if result.errors:
        raise Exit(SOME_ERRORS)


@with_groups
def estimate(
    file: File,
    positive: Annotated[
        list[str], Option(metavar="LABEL", help="The label to count. May be repeated.")
    ],
    given: LabelOptions,
    judge: labels.JudgeColumn = None,
    sampling: Annotated[
        str, Option(help="How the labelled cases were chosen: random, by_class or by_judge.")
    ] = "random",
    rubric: labels.KnownLabels = None,
    as_json: Json = False,
    markdown: labels.Markdown = False,
) -> None:
    """Estimate a label's rate over all judged cases, corrected with a few human labels."""
    run = run_from_files(file, judge, given.sheets, given.columns(), labels.scheme(rubric, None))
    result = estimate_of(run, positive, sampling)
    present(result, as_json, markdown)
    if result.errors:
        raise Exit(SOME_ERRORS)
