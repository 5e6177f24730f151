"""Calibration: whether a judge is right as often as its confidence says."""

from typing import Any

import numpy as np

from judgekit.agreement.metrics import SHARE, Array, Codes, Metric, ratio
from judgekit.agreement.ratings import Ratings
from judgekit.agreement.tally import Entries, Tally
from judgekit.results.agreement import NO_CONFIDENCE, Bin, Figure

BINS = 10
_EVEN = np.full((1, 2), 0.5)


def calibration(ratings: Ratings, confidence: Array) -> dict[str, Any]:
    """Return an Agreement's calibration fields. `confidence` is per case, and NaN if unknown."""
    known = ~np.isnan(confidence[ratings.case])
    if not known.any():
        return dict.fromkeys(("brier", "calibration_error"), Figure(reason=NO_CONFIDENCE))
    case = ratings.case[known]
    stated, right = confidence[case], ratings.label[known] == ratings.judge[case]
    bins = np.minimum((stated * BINS + 1e-9).astype(np.intp), BINS - 1)
    _, bins = np.unique(bins, return_inverse=True)
    sizes = np.bincount(bins)
    means = np.bincount(bins, stated) / sizes
    prior = np.full((len(sizes), 2), 1 / len(sizes))
    tally = Tally.of(Entries(case, bins, ~right), prior, ratings.groups)

    def bin_of(number: int) -> Bin:
        alone = tally.merged(np.arange(len(sizes)) != number, np.arange(2), np.full((2, 2), 0.5))
        return Bin(n=int(sizes[number]), confidence=means[number], accuracy=alone.figure(SHARE))

    return {
        "brier": _brier(case, stated, right, ratings.groups),
        "calibration_error": _calibration_error(tally, means),
        "reliability": [bin_of(number) for number in range(len(sizes))],
    }


def _brier(case: Codes, stated: Array, right: Any, groups: Codes | None) -> Figure:
    """Return the mean squared error of the confidence: with two labels, the Brier score."""
    loss = (stated - right) ** 2
    entries = Entries(case[:, None], 0, [0, 1], amount=np.stack([loss, 1 - loss], axis=1))
    return Tally.of(entries, _EVEN, groups).figure(SHARE)


def _calibration_error(tally: Tally, means: Array) -> Figure:
    """Return the expected calibration error, over bins of equal width."""

    def gaps(tables: Array) -> Array:
        excess = tables[..., 0] - means * tables.sum(-1)
        return ratio(excess, tables.sum((-2, -1))[..., None])

    found = tally.figure(Metric(lambda tables: abs(gaps(tables)).sum(-1)))
    if found.value is None or found.low is None:
        return found
    # Noise only increases a sum of absolute gaps, so the draws would never reach a true zero.
    # By the triangle inequality, the true error is at least the value minus the noise.
    noise = tally.upper_bound(
        lambda tables: abs(gaps(tables) - gaps(tally.tables)).sum(-1),
        like=Metric(lambda tables: gaps(tables).sum(-1)),
    )
    return found.model_copy(update={"low": max(0.0, found.value - noise)})
