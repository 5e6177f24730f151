"""Pair a labelled set with a judge's verdicts on its cases."""

from collections.abc import Sequence
from dataclasses import replace

from judgekit.judging.judge import Judge
from judgekit.labels.labelled import LabelledSet
from judgekit.results.verdict import Verdict
from judgekit.rubric.rubric import Rubric, with_params
from judgekit.validation.join import LabelledRun, Scheme
from judgekit.validation.judge_labels import JudgeLabels
from judgekit.validation.seen import fitted_on


def run_of(judge: Judge, chosen: LabelledSet, verdicts: Sequence[Verdict]) -> LabelledRun:
    """Return a set's labels with the judge's verdicts on its cases."""
    model_judges = judge.model_judges()
    for model in dict.fromkeys([judge.model, *(model_judge.model for model_judge in model_judges)]):
        warn_if_fitted(judge.rubric, model, chosen)
    judged = JudgeLabels.of(chosen.labels.name, list(verdicts), chosen.labels.cases.id)
    judged = replace(judged, group=chosen.labels.cases.group, case=list(chosen.cases))
    scheme = Scheme(with_params(judge.rubric, judge.config.params))
    return LabelledRun.of(judged, chosen.labels, scheme, chosen.exclusions)


def warn_if_fitted(rubric: Rubric, model: str, chosen: LabelledSet) -> None:
    """Put a warning first if the rubric was fitted on any of these cases."""
    if warning := fitted_on(rubric, model, chosen):
        chosen.exclusions.warnings.insert(0, warning)
