"""Measure the agreement between labels that exist already."""

from collections.abc import Sequence
from typing import Any

from judgekit.labels.columns import Columns
from judgekit.validation.from_values import run_from_values
from judgekit.validation.join import Scheme
from judgekit.validation.report import EPSILON, Report, report_of


def agree(
    judge_labels: Any,
    human_labels: Any,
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
) -> Report:
    """Measure any judge's labels against people's. No model runs.

    Lists and arrays are paired by position; dicts, Series and verdicts by id. None is a gap.

    Args:
        judge_labels: Labels, verdicts, or a file of verdicts. A gap counts as an error.
        human_labels: Labels, `{rater: labels}` for several raters, or a sheet's path.
        groups: For each case, what it shares with cases that are not independent of it.
        order: All the labels of a scale, in order. Kappa then has quadratic weights.
        id: A sheet's column of case ids, where that is not evident.
        human: A sheet's columns of raters, where they are not evident.
        adjudicated: The final labels, where the raters' were settled; of a sheet, their column.
        confidence: For each case, the probability of the label that the judge gave.
        label_source: `model` or `construction`, if the labels are not people's.
        epsilon: The judge's allowance in the alternative annotator test.
        encoding: The encoding of a sheet, such as `cp1250`, if it is not UTF-8.
    """
    column, final = (adjudicated, None) if isinstance(adjudicated, str) else (None, adjudicated)
    columns = Columns(id, human, column, source=label_source, encoding=encoding)
    scheme = Scheme(order=order)
    run = run_from_values(judge_labels, human_labels, scheme, columns, groups, confidence, final)
    return report_of(run.labelled(), epsilon=epsilon)
