"""Agreement metrics on confusion matrices: rows are the given labels, columns the judge's.

Each takes any number of matrices at once, shaped (..., K, K), because an interval needs
thousands; scikit-learn's take one set of labels at a time. An undefined value is NaN.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Metric = Callable[[Array], Array]


def _ratio(top: Array, bottom: Array) -> Array:
    return np.asarray(top / np.where(bottom > 1e-12, bottom, np.nan))


def _hits(matrix: Array) -> Array:
    return np.asarray(np.diagonal(matrix, axis1=-2, axis2=-1))


def accuracy(matrix: Array) -> Array:
    """The share of cases on which both sides give the same label."""
    return _ratio(_hits(matrix).sum(-1), matrix.sum((-2, -1)))


def kappa(matrix: Array) -> Array:
    """Cohen's kappa (1960): agreement beyond chance. Undefined if only one label is ever used."""
    chance = _ratio((matrix.sum(-1) * matrix.sum(-2)).sum(-1), matrix.sum((-2, -1)) ** 2)
    return _ratio(accuracy(matrix) - chance, 1 - chance)


def macro_f1(matrix: Array, used: NDArray[np.bool_]) -> Array:
    """The mean F1 of the `used` labels: those that either side gave, as in scikit-learn."""
    f1 = _ratio(2 * _hits(matrix), matrix.sum(-1) + matrix.sum(-2))
    return np.asarray(f1[..., used].mean(-1))
