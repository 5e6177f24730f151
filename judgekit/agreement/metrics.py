"""Agreement metrics on confusion matrices: rows are the given labels, columns the judge's.

Each is a formula for matrices shaped (..., K, K), since an interval needs thousands at a time.
The tests hold their values to scikit-learn's and SciPy's.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Codes = NDArray[np.intp]


@dataclass(frozen=True)
class Metric:
    """A metric: a vectorised `formula`.

    `formula` returns NaN where the metric is undefined, and `undefined` explains why. A metric
    that is `by_label` depends on its rarest label, so each label needs a full prior.
    """

    formula: Callable[[Array], Array]
    undefined: str = ""
    by_label: bool = False


def ratio(top: Array, bottom: Array) -> Array:
    return np.asarray(top / np.where(bottom > 1e-12, bottom, np.nan))


def _hits(matrix: Array) -> Array:
    return np.asarray(np.einsum("...ii->...i", matrix))


def _given(matrix: Array) -> Array:
    return np.asarray(np.einsum("...ij->...i", matrix))


def _judged(matrix: Array) -> Array:
    return np.asarray(np.einsum("...ij->...j", matrix))


ACCURACY = Metric(lambda m: ratio(_hits(m).sum(-1), _given(m).sum(-1)))


def _distances(size: int, weighted: bool) -> Array:
    steps = np.subtract.outer(np.arange(size), np.arange(size))
    return np.asarray(steps**2 if weighted else steps != 0, dtype=np.float64)


def kappa(weighted: bool = False) -> Metric:
    """Cohen's kappa (1960), or with quadratic weights (1968): agreement beyond chance."""

    def formula(matrix: Array) -> Array:
        distances, given = _distances(matrix.shape[-1], weighted), _given(matrix)
        by_chance = ratio(((given @ distances) * _judged(matrix)).sum(-1), given.sum(-1))
        return 1 - ratio(np.einsum("...ij,ij->...", matrix, distances), by_chance)

    return Metric(formula, "both sides gave every case the same label")


def _recalls(matrix: Array) -> Array:
    return ratio(_hits(matrix), _given(matrix))


def _f1s(matrix: Array) -> Array:
    return ratio(2 * _hits(matrix), _given(matrix) + _judged(matrix))


def _macro(each: Callable[[Array], Array], seen: Array) -> Metric:
    """Macro-average `each` over the labels for which it is defined in the `seen` matrices."""
    used = ~np.isnan(each(seen))

    def formula(matrix: Array) -> Array:
        return ratio(np.where(used, each(matrix), 0).sum(-1), used.sum(-1))

    return Metric(formula, by_label=True)


def balanced_accuracy(seen: Array) -> Metric:
    """The mean recall of the labels that were given."""
    return _macro(_recalls, seen)


def macro_f1(seen: Array) -> Metric:
    """The mean F1 of the labels that either side used."""
    return _macro(_f1s, seen)


# A label's precision, recall and F1, as metrics of its one-vs-rest matrix.
PER_LABEL = (
    Metric(lambda m: ratio(_hits(m), _judged(m))[..., 1], "the judge never gave it"),
    Metric(lambda m: _recalls(m)[..., 1], "no case has this label"),
    Metric(lambda m: _f1s(m)[..., 1], "neither side used this label"),
)


def _midranks(counts: Array) -> Array:
    """Return each label's mean rank, centred on zero."""
    return np.asarray(counts.cumsum(-1) - counts / 2 - counts.sum(-1, keepdims=True) / 2)


def _spearman(matrix: Array) -> Array:
    given, judged = _given(matrix), _judged(matrix)
    rows, columns = _midranks(given), _midranks(judged)
    spread = np.sqrt((given * rows**2).sum(-1) * (judged * columns**2).sum(-1))
    return ratio(np.einsum("...ij,...i,...j->...", matrix, rows, columns), spread)


SPEARMAN = Metric(_spearman, "one side gave every case the same label")

_UNANIMOUS = "the raters gave every case the same label"

# On a symmetric matrix in which each case's pairs of ratings add up to 1, Cohen's formula is
# Fleiss' kappa (1971), and cases may have any number of ratings.
FLEISS = Metric(kappa().formula, undefined=_UNANIMOUS)


def krippendorff(ratings: int, ordinal: bool) -> Metric:
    """Krippendorff's alpha, on a coincidence matrix that was made from `ratings` ratings."""

    def formula(matrix: Array) -> Array:
        counts = _given(matrix)
        ranks = _midranks(counts)
        squares = (ranks[..., :, None] - ranks[..., None, :]) ** 2
        distances = squares if ordinal else _distances(matrix.shape[-1], False)
        products = (counts[..., :, None] * counts[..., None, :] * distances).sum((-2, -1))
        observed = (matrix * distances).sum((-2, -1)) * (ratings - 1) / ratings
        return 1 - ratio(observed, ratio(products, counts.sum(-1)))

    return Metric(formula, undefined=_UNANIMOUS)


# The first column's proportion, in a table of one row.
SHARE = Metric(lambda m: ratio(m[..., 0, 0], m[..., 0, :].sum(-1)))
