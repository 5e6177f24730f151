"""Estimate a label's true rate among judged cases, from a few that people also labelled.

All estimators read one table. Its rows are the judge's negative and positive; its columns are
the given negative, the given positive, and no label.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.stats import fisher_exact

from judgekit.agreement.metrics import Array, Codes, Metric, ratio
from judgekit.agreement.tally import Entries, Tally
from judgekit.results.agreement import Figure

_LABELLED = np.array([True, True, False])


def _share(counts: Array) -> Array:
    return ratio(counts[..., 1], counts.sum(-1))


def _labels_alone(table: Array) -> Array:
    return _share(table[..., :2].sum(-2))


def _judge_rate(table: Array) -> Array:
    return _share(table.sum(-1))


def _sensitivity(table: Array) -> Array:
    return _share(table[..., 1])


def _specificity(table: Array) -> Array:
    return 1 - _share(table[..., 0])


def _prediction_powered(table: Array) -> Array:
    """PPI++ (Angelopoulos, Duchi and Zrnic, 2023), which weights the judge by its usefulness."""
    labelled, total = table[..., :2].sum((-2, -1)), table.sum((-2, -1))
    given, judged = _labels_alone(table), _share(table[..., :2].sum(-1))
    covariance = ratio(table[..., 1, 1], labelled) - given * judged
    variance = _judge_rate(table) * (1 - _judge_rate(table))
    power = np.clip(ratio(covariance * (total - labelled), variance * total), 0, 1)
    return np.asarray(given + np.nan_to_num(power * (_share(table[..., 2]) - judged)))


def _rogan_gladen(table: Array) -> Array:
    """Rogan and Gladen (1978), for the unlabelled cases. Undefined at or below chance."""
    specificity = _specificity(table)
    return ratio(_share(table[..., 2]) + specificity - 1, _sensitivity(table) + specificity - 1)


def _rogan_gladen_or_extreme(table: Array) -> Array:
    """Return Rogan-Gladen, or the extreme that it tends to in a draw with the judge at chance."""
    excess = _share(table[..., 2]) + _specificity(table) - 1
    rate = _rogan_gladen(table)
    return np.asarray(np.where(np.isnan(rate), np.sign(excess), rate))


def _post_stratified(table: Array) -> Array:
    """Return the mean rate over the judge's labels, weighted by their shares of all cases."""
    sizes = table.sum(-1)
    return ratio(np.where(sizes > 0, sizes * _share(table[..., :2]), 0).sum(-1), sizes.sum(-1))


METHODS: dict[str, tuple[str, Callable[[Array], Array]]] = {
    "random": ("prediction-powered", _prediction_powered),
    "by_class": ("Rogan-Gladen", _rogan_gladen_or_extreme),
    "by_judge": ("post-stratified", _post_stratified),
}


def tally_of(judge: Codes, given: Array, groups: Codes | None) -> Tally:
    """Tally the estimators' table. `given` is each case's share of positive ratings, or NaN.

    `judge` is 1 for positive or, for `by_judge`, the number of the case's stratum.
    """
    rows = max(2, int(judge.max()) + 1)
    amounts = np.nan_to_num(np.stack([1 - given, given, np.isnan(given)], axis=1))
    case, column = np.nonzero(amounts)
    entries = Entries(case, judge[case], column, amount=amounts[case, column])
    return Tally.of(entries, np.full((rows, 3), 1 / rows), groups)


def corrected_rate(tally: Tally, sampling: str) -> Figure:
    if reason := _why_undefined(tally.tables[0], sampling):
        return Figure(reason=reason)
    return _clipped(tally.figure(Metric(METHODS[sampling][1]), scarce=_LABELLED))


def prevalence(
    judge: Codes, positive: Codes, given: Array, groups: Codes | None, sampling: str
) -> dict[str, Any]:
    """Return an Estimate's fields. `positive` is 1 for each of the labels that are counted."""
    tally = strata = tally_of(positive[judge], given, groups)
    used, stratum = np.unique(judge, return_inverse=True)
    if sampling == "by_judge" and len(np.unique(stratum[~np.isnan(given)])) == len(used):
        strata = tally_of(stratum, given, groups)
    rate = corrected_rate(strata, sampling)
    group_size = 1 if groups is None else (np.bincount(groups) ** 2).sum() / len(groups)
    warnings = _warnings(tally.tables[0], sampling, rate, group_size)
    if sampling == "by_judge" and strata is tally and rate.value is not None:
        warnings.append(
            "no case is labelled for one of the judge's labels, so it is taken to err alike"
        )

    def figure(formula: Callable[[Array], Array], undefined: str, fair_under: str) -> Figure:
        if sampling not in ("random", fair_under):
            return Figure(reason="the labelled cases are not a random sample")
        return tally.figure(Metric(formula, undefined=undefined))

    return {
        "method": METHODS[sampling][0],
        "rate": rate,
        "judge_rate": tally.figure(Metric(_judge_rate)),
        "labels_alone": figure(_labels_alone, "no judged case has a label", "random"),
        "sensitivity": figure(_sensitivity, "no case is labelled positive", "by_class"),
        "specificity": figure(_specificity, "no case is labelled negative", "by_class"),
        "warnings": warnings,
    }


def _why_undefined(table: Array, sampling: str) -> str | None:
    if not table[:, :2].any():
        return "no judged case has a label"
    if sampling == "by_judge" and np.isnan(_post_stratified(table)):
        return "label some cases that the judge passed and some that it did not"
    if sampling != "by_class":
        return None
    if not table.any(0).all():
        return "this needs labelled cases of both classes, and unlabelled ones"
    if np.isnan(_rogan_gladen(table)):
        return "the judge is no better than chance on the labelled cases"
    return None


def _clipped(figure: Figure) -> Figure:
    ends = {name: getattr(figure, name) for name in ("value", "low", "high")}
    return figure.model_copy(
        update={name: min(max(end, 0.0), 1.0) for name, end in ends.items() if end is not None}
    )


def _warnings(table: Array, sampling: str, rate: Figure, group_size: float) -> list[str]:
    if sampling == "by_class" and rate.value is not None and not 0 <= _rogan_gladen(table) <= 1:
        return [
            f"the estimate was cut off at {rate.value:g}: the judge errs less on the unlabelled "
            "cases than on the labelled ones, by chance or because they differ"
        ]
    sides = np.stack([table[:, :2].sum(1), table[:, 2]])
    independent = (sides / group_size).round().astype(np.intp)
    if sampling == "random" and fisher_exact(independent).pvalue < 0.001:
        labelled, rest = _share(sides)
        return [
            f"the judge passes {labelled:.0%} of the labelled cases and {rest:.0%} of the others, "
            "so they do not look like a random sample; if they are not, say how they were chosen"
        ]
    return []
