"""`agree`, `compare` and `estimate`: figures from labels that exist already. No model runs."""

import os
from collections.abc import Sequence
from typing import Any, Unpack

from judgekit._errors import InputError
from judgekit.api.options import MoreColumns, RubricSource, rubric_of
from judgekit.labels.columns import Columns
from judgekit.labels.sheet import Source
from judgekit.validation.compare import comparison
from judgekit.validation.estimate import estimate_of
from judgekit.validation.from_files import run_from_files
from judgekit.validation.from_values import run_from_values
from judgekit.validation.join import LabelledRun, Scheme
from judgekit.validation.raters_alone import raters_report
from judgekit.validation.report import EPSILON, Comparison, Estimate, Report, report_of


def agree(
    judge_labels: Any,
    human_labels: Any = None,
    groups: Any = None,
    order: Sequence[Any] | None = None,
    *,
    id: str | None = None,
    human: str | Sequence[str] = (),
    adjudicated: Any = None,
    confidence: Any = None,
    label_source: str | None = None,
    epsilon: float = EPSILON,
    encoding: str | None = None,
    judge: str | None = None,
    labels: Source | None = None,
    rubric: RubricSource | None = None,
    split: str | None = None,
    target: float | None = None,
    **more: Unpack[MoreColumns],
) -> Any:
    """Measure any judge's labels against people's, and return a Report.

    With no judge, measure the raters against each other: give a sheet, or `{rater: labels}`, alone.

    Lists and arrays are paired by position; dicts, Series and verdicts by id. None is a gap.
    Without `human_labels`, the first argument is read as the command reads its FILE.

    Args:
        judge_labels: Labels, verdicts, or a file of verdicts. A gap counts as an error.
        human_labels: Labels, `{rater: labels}` for several raters, or a sheet's path.
        groups: For each case, what it shares with cases that are not independent of it.
        order: All the labels of a scale, in order. Kappa then has quadratic weights.
        id, human, rater, group: A sheet's columns of case ids, of each rater's labels, of the
            raters' names in the long form, and of groups, where they are not evident.
        item: For a sheet with a row for each item, its column of keys or positions, or its
            columns of characters as `"start,end"`. `"none"` says that the rows are cases.
        adjudicated: The final labels, where the raters' were settled; of a sheet, their column.
        confidence: For each case, the probability of the judge's label; of a FILE, its column.
        label_source: `model` or `construction`, if the labels are not people's.
        aliases: The raters' words for the labels, as in `{"ok": "pass"}`.
        epsilon: The judge's allowance in the alternative annotator test.
        encoding: The encoding of a sheet, such as `cp1250`, if it is not UTF-8.
        judge: With a FILE, the judge's column, a file of verdicts, or `recorded:NAME`.
        judges: Other judges' columns, which are never taken for raters.
        labels: With a FILE, the sheets of labels that are kept apart from it.
        rubric: The rubric whose labels these are.
        split: Use this split alone.
        any_rubric, any_transcript: Use labels although their file records another rubric, or
            other transcripts under the same ids.
        target: The kappa that the report's conclusion measures the judge against.
    """
    column, final = (adjudicated, None) if isinstance(adjudicated, str) else (None, adjudicated)
    columns = Columns(id, human, column, source=label_source, encoding=encoding, **more)
    scheme = Scheme(rubric_of(rubric) if rubric else None, order)
    if human_labels is None and not isinstance(judge_labels, str | os.PathLike):
        judge_labels, human_labels = None, judge_labels
    run = _run(
        judge_labels, human_labels, judge, labels, scheme, columns, groups, confidence, final, split
    )
    is_judged = judge_labels is not None and run.judge.name
    run = run.of_split(split).labelled()
    return report_of(run, target, epsilon) if is_judged else raters_report(run, target)


def compare(first: Report, second: Report, names: Sequence[str] | None = None) -> Comparison:
    """Test whether the second judge agrees with the labels more than the first does.

    Both reports come from `validate` or `agree` on the same labels. The differences are paired
    over the cases that both judges labelled, which is far more precise than two intervals.
    `names` are the two judges' names in the result; by default, their models'.
    """
    if not (isinstance(first, Report) and isinstance(second, Report)):
        raise InputError("compare takes two reports, from validate or agree")
    if names is not None and len(names) != 2:
        raise InputError("`names` takes a name for each of the two judges")
    if first.scale != second.scale:
        raise InputError("one report takes the labels as a scale, and the other does not")
    models = [report.provenance.model if report.provenance else "" for report in (first, second)]
    named = all(models) and models[0] != models[1]
    return comparison(first, second, names or (models if named else ("the first", "the second")))


def estimate(
    judge_labels: Any,
    human_labels: Any = None,
    positive: Any = "pass",
    sampling: str = "random",
    *,
    groups: Any = None,
    id: str | None = None,
    human: str | Sequence[str] = (),
    adjudicated: str | None = None,
    label_source: str | None = None,
    encoding: str | None = None,
    judge: str | None = None,
    labels: Source | None = None,
    rubric: RubricSource | None = None,
    **more: Unpack[MoreColumns],
) -> Estimate:
    """Estimate the share of cases that people would label `positive`.

    Args:
        judge_labels: The judge's label for every case, in any form that `agree` takes.
        human_labels: People's labels for some of them, and None for the rest.
        positive: The label to count, or a list of them.
        sampling: How the labelled cases were chosen: at `random`, `by_class` (so many that are
            truly positive and so many that are not), or `by_judge` (by the judge's label).

    The other arguments are those of `agree`.
    """
    columns = Columns(id, human, adjudicated, source=label_source, encoding=encoding, **more)
    scheme = Scheme(rubric_of(rubric) if rubric else None)
    run = _run(judge_labels, human_labels, judge, labels, scheme, columns, groups)
    if not run.judge.name:
        raise InputError("name the judge's column with --judge")
    return estimate_of(run, positive, sampling)


def _run(
    first: Any,
    second: Any,
    judge: str | None,
    labels: Source | None,
    scheme: Scheme,
    columns: Columns,
    groups: Any,
    confidence: Any = None,
    final: Any = None,
    split: str | None = None,
) -> LabelledRun:
    if second is not None and judge is None and labels is None:
        return run_from_values(first, second, scheme, columns, groups, confidence, final, split)
    values = second is not None or groups is not None or final is not None
    if values or not isinstance(first, str | os.PathLike):
        raise InputError(
            "give the judge's labels and people's; or else one file, with `judge`, `labels` and "
            "the names of its columns"
        )
    return run_from_files(
        os.fspath(first), judge and os.fspath(judge), labels, columns, scheme, confidence, split
    )
