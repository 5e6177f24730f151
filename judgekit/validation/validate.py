"""Judge a labelled set and report the agreement."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from judgekit.judging.base import BaseJudge
from judgekit.judging.judge import Judge
from judgekit.labels.columns import Columns
from judgekit.labels.labelled import LabelledSet, load_set
from judgekit.labels.sheet import Source
from judgekit.results.verdict import Verdict
from judgekit.rubric.rubric import Rubric, with_params
from judgekit.transcripts.files import read_cases
from judgekit.validation.join import LabelledRun, Scheme
from judgekit.validation.judge_labels import JudgeLabels
from judgekit.validation.report import EPSILON, Report, report_of
from judgekit.validation.seen import fitted_on


def validate(
    judge: BaseJudge,
    cases: Source,
    *,
    labels: Source | None = None,
    split: str | None = None,
    limit: int | None = None,
    id: str | None = None,
    human: str | Sequence[str] = (),
    adjudicated: str | None = None,
    label_source: str | None = None,
    epsilon: float = EPSILON,
    encoding: str | None = None,
) -> Report:
    """Judge labelled cases, and measure the verdicts against the labels.

    Cases that error are counted and stay out of the figures.

    Args:
        judge: The judge to measure.
        cases: A named set, a file, a DataFrame or an iterable of cases.
        labels: Labels kept apart and joined by id: a sheet's path, several, a DataFrame or a dict.
        split: Use this split alone.
        limit: Use a seeded random sample of this size.
        id: The sheet's column of case ids, where that is not evident.
        human: The raters' columns, where they are not evident.
        adjudicated: The column with the final label, where the raters' were settled.
        label_source: `human`, `model` or `construction`, in place of what the labels say.
        epsilon: The judge's allowance in the alternative annotator test.
        encoding: The encoding of the cases and labels, such as `cp1250`, if it is not UTF-8.
    """
    columns = Columns(id, human, adjudicated, source=label_source, encoding=encoding)
    read = partial(read_cases, encoding=encoding)
    chosen = load_set(cases, judge.rubric, split, limit, sheets=labels, columns=columns, read=read)
    return report_of(run_of(judge, chosen, judge.map(chosen.cases)), epsilon=epsilon)


def run_of(judge: BaseJudge, chosen: LabelledSet, verdicts: Sequence[Verdict]) -> LabelledRun:
    """Return a set's labels with the judge's verdicts on its cases."""
    model_judges = judge._case_judge.model_judges() if isinstance(judge, Judge) else []
    params = judge._config.params if isinstance(judge, Judge) else {}
    for model in dict.fromkeys([judge.model, *(model_judge.model for model_judge in model_judges)]):
        warn_if_fitted(judge.rubric, model, chosen)
    judged = JudgeLabels.of(chosen.labels.name, list(verdicts), chosen.labels.cases.id)
    judged = replace(judged, group=chosen.labels.cases.group, case=list(chosen.cases))
    scheme = Scheme(with_params(judge.rubric, params))
    return LabelledRun.of(judged, chosen.labels, scheme, chosen.exclusions)


def warn_if_fitted(rubric: Rubric, model: str, chosen: LabelledSet) -> None:
    """Put a warning first if the rubric was fitted on any of these cases."""
    if warning := fitted_on(rubric, model, chosen):
        chosen.exclusions.warnings.insert(0, warning)
