"""Find the confidence threshold at which a judge's error rate stays below a bound.

This is Learn then Test (Angelopoulos et al., 2021) with a fixed sequence: thresholds are tried
from strict to lax, each with a one-sided Clopper-Pearson bound, and the first that fails ends
the search. So trying many costs no confidence. Cases in groups are first discounted by their
design effect (Korn and Graubard, 1998), which is an approximation.
"""

import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv

from judgekit.agreement.groups import numbered
from judgekit.agreement.metrics import Array, Codes

_MAX_THRESHOLDS = 50
_NEARLY_LOWEST = 1.1
_PSEUDO_GROUP = 0.5
_MAX_GROWTH = 100


class Step(NamedTuple):
    """The cases at or above a threshold. `effective` is their effective sample size."""

    threshold: float
    answered: int
    wrong: int
    effective: float

    def bound(self, level: float, growth: float = 1.0) -> float:
        """Return the upper bound on the error rate, if there were `growth` times the cases."""
        return _upper_bound(self.wrong / self.answered, self.effective * growth, level)


def _upper_bound(error: float, cases: float, level: float) -> float:
    return float(betaincinv(error * cases + 1, (1 - error) * cases, level)) if error < 1 else 1.0


def steps(
    confidence: Sequence[float], wrong: Sequence[bool], groups: Sequence[Hashable], level: float
) -> list[Step]:
    """Return the thresholds in the order in which to test them, which ignores the labels.

    The strictest are left out: they answer too few cases to prove anything, and would end the
    search at once. It starts where the bound would be about lowest if `confidence` were true.
    """
    stated, missed = np.asarray(confidence, np.float64), np.asarray(wrong, np.float64)
    codes = numbered(groups)
    shares = np.arange(_MAX_THRESHOLDS) / _MAX_THRESHOLDS
    thresholds = np.unique(np.quantile(stated, shares, method="lower"))[::-1]
    kept = [stated >= threshold for threshold in thresholds]
    expected = np.array([_upper_bound(1 - stated[k].mean(), k.sum(), level) for k in kept])
    start = np.flatnonzero(expected <= _NEARLY_LOWEST * expected.min())[-1]
    return [
        Step(
            float(threshold), int(k.sum()), int(missed[k].sum()), _effective_n(missed[k], codes[k])
        )
        for threshold, k in zip(thresholds[start:], kept[start:], strict=True)
    ]


def _effective_n(missed: Array, groups: Codes) -> float:
    """Return the effective sample size for the error rate.

    A few errors cannot show whether errors cluster in groups, so a fraction of an all-wrong
    pseudo-group is added. With no error, each group then counts as about one case.
    """
    sizes, error = np.bincount(groups), missed.mean()
    size = float(sizes @ sizes / sizes.sum())
    excess = np.bincount(groups, missed) - error * sizes
    clustered = excess @ excess + _PSEUDO_GROUP * size**2
    independent = len(missed) * error * (1 - error) + _PSEUDO_GROUP * size
    return len(missed) / float(np.clip(clustered / independent, 1, size))


def laxest(sequence: Sequence[Step], max_error: float, level: float) -> Step | None:
    """Return the last step before the first whose bound exceeds `max_error`."""
    passed = None
    for step in sequence:
        if step.bound(level) > max_error:
            break
        passed = step
    return passed


def fewest_cases(max_error: float, level: float) -> int:
    """Return how many independent cases prove the bound if the judge gets all of them right."""
    return math.ceil(math.log(1 - level) / math.log(1 - max_error))


def growth_needed(step: Step, max_error: float, level: float) -> float | None:
    """Return the factor of cases that would prove the bound, or None if it is out of reach."""
    growth = 1.0
    while step.bound(level, growth) > max_error:
        growth *= 1.02
        if growth > _MAX_GROWTH:
            return None
    return growth
