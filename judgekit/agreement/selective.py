"""How sure a judge must be, for its error on the cases that it answers to stay below a bound.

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

_MOST_THRESHOLDS = 50
_NEARLY_LOWEST = 1.1
_MADE_UP_GROUP = 0.5
_MOST_GROWTH = 100


class Step(NamedTuple):
    """The cases at or above a threshold. They are worth `effective` independent ones."""

    threshold: float
    answered: int
    wrong: int
    effective: float

    def bound(self, level: float, growth: float = 1.0) -> float:
        """The upper bound on their error; with `growth`, that of so many times the cases."""
        return _upper_bound(self.wrong / self.answered, self.effective * growth, level)


def _upper_bound(error: float, cases: float, level: float) -> float:
    return float(betaincinv(error * cases + 1, (1 - error) * cases, level)) if error < 1 else 1.0


def steps(
    confidence: Sequence[float], wrong: Sequence[bool], groups: Sequence[Hashable], level: float
) -> list[Step]:
    """The thresholds in the order in which to try them. The labels have no say in that order.

    The strictest ones are left out: they answer too few cases to prove anything, and would end
    the search at once. It starts where the bound would be about lowest if `confidence` were true.
    """
    sure, missed = np.asarray(confidence, np.float64), np.asarray(wrong, np.float64)
    codes = numbered(groups)
    shares = np.arange(_MOST_THRESHOLDS) / _MOST_THRESHOLDS
    thresholds = np.unique(np.quantile(sure, shares, method="lower"))[::-1]
    kept = [sure >= threshold for threshold in thresholds]
    expected = np.array([_upper_bound(1 - sure[k].mean(), k.sum(), level) for k in kept])
    start = np.flatnonzero(expected <= _NEARLY_LOWEST * expected.min())[-1]
    return [
        Step(float(threshold), int(k.sum()), int(missed[k].sum()), _effective(missed[k], codes[k]))
        for threshold, k in zip(thresholds[start:], kept[start:], strict=True)
    ]


def _effective(missed: Array, groups: Codes) -> float:
    """How many independent cases would tell as much about the error.

    Few errors cannot show whether errors gather in groups, so part of a made-up group that is
    wrong throughout is added. With no error, each group then counts as about one case.
    """
    sizes, error = np.bincount(groups), missed.mean()
    size = float(sizes @ sizes / sizes.sum())
    excess = np.bincount(groups, missed) - error * sizes
    together = excess @ excess + _MADE_UP_GROUP * size**2
    apart = len(missed) * error * (1 - error) + _MADE_UP_GROUP * size
    return len(missed) / float(np.clip(together / apart, 1, size))


def laxest(sequence: Sequence[Step], max_error: float, level: float) -> Step | None:
    """The last step before the first whose bound exceeds `max_error`."""
    passed = None
    for step in sequence:
        if step.bound(level) > max_error:
            break
        passed = step
    return passed


def fewest_cases(max_error: float, level: float) -> int:
    """How many independent cases it takes if the judge gets all of them right."""
    return math.ceil(math.log(1 - level) / math.log(1 - max_error))


def growth_needed(step: Step, max_error: float, level: float) -> float | None:
    """How many times the cases it would take at this error rate. None if that is out of reach."""
    growth = 1.0
    while step.bound(level, growth) > max_error:
        growth *= 1.02
        if growth > _MOST_GROWTH:
            return None
    return growth
