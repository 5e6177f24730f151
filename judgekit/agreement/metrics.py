"""Agreement metrics on confusion matrices: rows are the given labels, columns the judge's.

Each is a formula for matrices shaped (..., K, K), since an interval needs thousands at a time.
The tests hold their values to scikit-learn's and SciPy's.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Codes = NDArray[np.intp]


@dataclass(frozen=True)
class Metric:
    """A metric: a vectorised `formula`, and its `gradient` with respect to the cells.

    `formula` returns NaN where the metric is undefined, and `undefined` explains why. A metric
    that is `by_label` depends on its rarest label, so each label needs a full prior.
    """

    formula: Callable[[Array], Array]
    undefined: str = ""
    by_label: bool = False
    gradient: Callable[[Array], Array] | None = None  # needed only if a table can be large


def ratio(top: Array, bottom: Array) -> Array:
    return np.asarray(top / np.where(bottom > 1e-12, bottom, np.nan))


def _hits(matrix: Array) -> Array:
    return np.asarray(np.einsum("...ii->...i", matrix))


def _given(matrix: Array) -> Array:
    return np.asarray(np.einsum("...ij->...i", matrix))


def _judged(matrix: Array) -> Array:
    return np.asarray(np.einsum("...ij->...j", matrix))


def _outer_sum(rows: Array, columns: Array) -> Array:
    return rows[..., :, None] + columns[..., None, :]


def _accuracy(matrix: Array) -> Array:
    return ratio(_hits(matrix).sum(-1), _given(matrix).sum(-1))


def _accuracy_gradient(matrix: Array) -> Array:
    excess = np.eye(matrix.shape[-1]) - _accuracy(matrix)[..., None, None]
    return ratio(excess, matrix.sum((-2, -1), keepdims=True))


ACCURACY = Metric(_accuracy, gradient=_accuracy_gradient)


def _distances(size: int, weighted: bool) -> Array:
    steps = np.subtract.outer(np.arange(size), np.arange(size))
    return np.asarray(steps**2 if weighted else steps != 0, dtype=np.float64)


def kappa(weighted: bool = False) -> Metric:
    """Cohen's kappa (1960), or with quadratic weights (1968): agreement beyond chance."""

    def formula(matrix: Array) -> Array:
        distances, given = _distances(matrix.shape[-1], weighted), _given(matrix)
        by_chance = ratio(((given @ distances) * _judged(matrix)).sum(-1), given.sum(-1))
        return 1 - ratio(np.einsum("...ij,ij->...", matrix, distances), by_chance)

    def gradient(matrix: Array) -> Array:
        distances, given = _distances(matrix.shape[-1], weighted), _given(matrix)
        rows, columns = _judged(matrix) @ distances, given @ distances
        total, rest = given.sum(-1, keepdims=True), 1 - formula(matrix)[..., None]
        chance = (given * rows).sum(-1, keepdims=True)
        margins = _outer_sum(rest * (rows / chance - 1 / total), rest * columns / chance)
        return np.asarray(margins - distances * (total / chance)[..., None])

    return Metric(formula, "both sides gave every case the same label", gradient=gradient)


def _f_scores(matrix: Array, precision: float) -> Array:
    """Return each label's harmonic mean of its precision, with this weight, and its recall."""
    return ratio(_hits(matrix), precision * _judged(matrix) + (1 - precision) * _given(matrix))


def _macro(precision: float, seen: Array) -> Metric:
    """Macro-average an F-score over the labels for which it is defined in the `seen` matrices."""
    used = ~np.isnan(_f_scores(seen, precision))

    def formula(matrix: Array) -> Array:
        return ratio(np.where(used, _f_scores(matrix, precision), 0).sum(-1), used.sum(-1))

    def gradient(matrix: Array) -> Array:
        sizes = precision * _judged(matrix) + (1 - precision) * _given(matrix)
        hit = ratio(used, sizes * used.sum(-1, keepdims=True))
        miss = hit * _f_scores(matrix, precision)
        margins = _outer_sum((1 - precision) * miss, precision * miss)
        return np.asarray(hit[..., None] * np.eye(matrix.shape[-1]) - margins)

    return Metric(formula, by_label=True, gradient=gradient)


def balanced_accuracy(seen: Array) -> Metric:
    """The mean recall of the labels that were given."""
    return _macro(0, seen)


def macro_f1(seen: Array) -> Metric:
    """The mean F1 of the labels that either side used."""
    return _macro(0.5, seen)


# A label's precision, recall and F1, as metrics of its one-vs-rest matrix.
PER_LABEL = (
    Metric(lambda m: _f_scores(m, 1)[..., 1], "the judge never gave it"),
    Metric(lambda m: _f_scores(m, 0)[..., 1], "no case has this label"),
    Metric(lambda m: _f_scores(m, 0.5)[..., 1], "neither side used this label"),
)


def _midranks(counts: Array) -> Array:
    """Return each label's mean rank, centred on zero."""
    return np.asarray(counts.cumsum(-1) - counts / 2 - counts.sum(-1, keepdims=True) / 2)


def _spearman(matrix: Array) -> Array:
    given, judged = _given(matrix), _judged(matrix)
    rows, columns = _midranks(given), _midranks(judged)
    spread = np.sqrt((given * rows**2).sum(-1) * (judged * columns**2).sum(-1))
    return ratio(np.einsum("...ij,...i,...j->...", matrix, rows, columns), spread)


def _spearman_gradient(matrix: Array) -> Array:
    def standardised(counts: Array) -> tuple[Array, Array]:
        ranks = _midranks(counts)
        norm = np.sqrt((counts * ranks**2).sum(-1, keepdims=True))
        return ranks / norm, norm

    def margin(cells: Array, own: Array, norm: Array, other: Array) -> Array:
        # One more case also moves the ranks of all the other labels.
        residuals = _given(cells * other[..., None, :]) - value * _given(cells) * own
        return np.asarray(-_midranks(residuals) / norm - value * own**2 / 2)

    value = _spearman(matrix)[..., None]
    (rows, down), (columns, across) = standardised(_given(matrix)), standardised(_judged(matrix))
    margins = margin(matrix, rows, down, columns), margin(matrix.mT, columns, across, rows)
    return rows[..., :, None] * columns[..., None, :] + _outer_sum(*margins)


SPEARMAN = Metric(_spearman, "one side gave every case the same label", gradient=_spearman_gradient)

_UNANIMOUS = "the raters gave every case the same label"

# On a symmetric matrix in which each case's pairs of ratings add up to 1, Cohen's formula is
# Fleiss' kappa (1971), and cases may have any number of ratings.
FLEISS = replace(kappa(), undefined=_UNANIMOUS)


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

    # On a symmetric matrix, alpha is linear in Spearman's rho, or in kappa, with a slope near 1.
    return replace(SPEARMAN if ordinal else FLEISS, formula=formula, undefined=_UNANIMOUS)


# The first column's proportion, in a table of one row.
SHARE = Metric(lambda m: ratio(m[..., 0, 0], m[..., 0, :].sum(-1)))
