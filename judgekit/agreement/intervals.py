"""95% intervals for any metric of a confusion matrix.

The interval is the middle of the metric's values over Dirichlet draws on the counts plus a small
prior. Unlike a bootstrap it stays open at the edges, so 20 of 20 is not "1.0 to 1.0". Where
cases come in groups, the counts are first shrunk by the design effect and a t correction.
"""

from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from judgekit.agreement.metrics import Array, Metric
from judgekit.results.report import Figure

DRAWS = 4000
_TAILS = 0.025, 0.975


class Table:
    """Two sides' labels for the same cases."""

    def __init__(
        self,
        given: Sequence[str],
        judged: Sequence[str],
        labels: Sequence[str],
        groups: Sequence[Hashable] | None = None,
    ) -> None:
        size, position = len(labels), {label: n for n, label in enumerate(labels)}
        pairs = zip(given, judged, strict=True)
        self._cells = np.array([position[a] * size + position[b] for a, b in pairs], dtype=np.intp)
        flat = np.bincount(self._cells, minlength=size * size)
        self.counts: Array = flat.reshape(size, size).astype(np.float64)
        self.used: NDArray[np.bool_] = self.counts.sum(0) + self.counts.sum(1) > 0
        numbers: dict[Hashable, int] = {}
        members = [numbers.setdefault(group, len(numbers)) for group in groups or ()]
        self._groups = np.array(members) if len(numbers) < len(members) else None

    def figure(self, metric: Metric, if_undefined: str = "") -> Figure:
        if not len(self._cells):
            return Figure(reason="no case was judged")
        value = float(metric(self.counts))
        if np.isnan(value):
            return Figure(reason=if_undefined)
        if self._groups is not None and self._groups.max() == 0:
            return Figure(value=value, reason="all cases are in one group, so there is no interval")
        shape = self.counts / self._inflation(metric) + self._prior()
        draws = np.random.default_rng(0).gamma(shape, size=(DRAWS, *shape.shape))
        low, high = np.nanquantile(metric(draws), _TAILS)
        return Figure(value=value, low=min(float(low), value), high=max(float(high), value))

    def _prior(self) -> Array:
        """One case of agreement and one of disagreement, spread over their cells."""
        size = len(self.counts)
        return np.where(np.eye(size, dtype=bool), 1 / size, 1 / (size * (size - 1)))

    def _inflation(self, metric: Metric) -> float:
        """How many grouped cases are worth one independent case."""
        if self._groups is None:
            return 1.0
        from scipy.special import ndtri, stdtrit

        size, step = len(self.counts), 1e-4
        nudged = self.counts + step * np.eye(size * size).reshape(-1, size, size)
        influence = ((metric(nudged) - metric(self.counts)) / step)[self._cells]
        influence -= influence.mean()
        sizes = np.bincount(self._groups)
        count, alone = len(sizes), float((influence**2).sum())
        if alone * len(influence) < 1e-9:
            # With no variation the data cannot show how alike a group's cases are: assume fully.
            return float((sizes**2).sum() / sizes.sum())
        together = float((np.bincount(self._groups, influence) ** 2).sum()) * count / (count - 1)
        widening = float(stdtrit(count - 1, _TAILS[1]) / ndtri(_TAILS[1])) ** 2
        return max(1.0, together / alone) * widening
