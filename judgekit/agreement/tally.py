"""95% intervals for any metric of tables of counts.

An interval is the central 95% of the metric over Dirichlet draws on the cases plus a small prior.
Unlike a bootstrap it keeps a width at the extremes, so 20 of 20 is not "1.0 to 1.0". Cases that
come in groups are first discounted by the metric's design effect and a t correction. Large
tables are too slow to draw whole, so their draws are ranked by the metric's linear approximation.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from scipy.special import ndtri, stdtrit

from judgekit.agreement.metrics import Array, Codes, Metric
from judgekit.results.agreement import Figure

TAILS = 0.025, 0.975
_MAX_DRAWS, _MAX_DRAWN_CELLS = 4000, 1_000_000
_MAX_CELLS, _MAX_POOLED_TABLES = 1000, 30  # beyond these, a tally is large
_MAX_PATTERNS = 400
_NEAR = 40  # draws on each side of a quantile
_PSEUDO_GROUP = 0.1


class Entries(NamedTuple):
    """Each entry adds `amount` for a case to one cell of one table."""

    case: Codes
    row: ArrayLike
    column: ArrayLike
    table: ArrayLike = 0
    amount: ArrayLike = 1.0


def confusion_prior(size: int) -> Array:
    """Return a prior of one agreement and one disagreement, each spread over its cells."""
    return np.where(np.eye(size, dtype=bool), 1 / size, 1 / (size * (size - 1)))


def _membership(rows: Codes, columns: Codes) -> csr_array:
    return csr_array((np.ones(len(rows)), (rows, columns)))


class Tally:
    """Each case's contribution to a stack of count tables, each shaped like `prior`.

    A draw reweights whole cases, so tables that share cases vary clustered, and a mean over raters
    or a difference between judges gets a paired interval. Cases with the same contribution share
    one pattern, which makes the cost of a draw independent of the number of cases.
    """

    def __init__(self, adds: csr_array, members: csr_array, grouped: bool, prior: Array) -> None:
        """`adds` is patterns by cells, and `members` is groups by patterns."""
        fingerprints = adds @ np.random.default_rng(0).random(adds.shape[1])
        _, first, patterns = np.unique(fingerprints, return_index=True, return_inverse=True)
        self._adds = adds[first]
        self._members = members @ _membership(np.arange(len(patterns)), patterns)
        self._counts: Array = self._members.sum(0)
        self._grouped, self._prior = grouped, prior
        self.tables: Array = (self._counts @ self._adds).reshape(-1, *prior.shape)
        # A pseudo-case of the prior weighs about as much in each table as a real case.
        weights = self.tables.sum((1, 2)) / self._counts.sum()
        self._prior_weights = np.maximum(weights, 1 / len(weights))[:, None, None]
        self._pools = len(self._counts) > _MAX_PATTERNS
        many = self._pools and len(self.tables) > _MAX_POOLED_TABLES
        self.large = many or self.tables.size > _MAX_CELLS
        self._drawn: dict[tuple[float, float], Array] = {}

    @classmethod
    def of(cls, entries: Entries, prior: Array, groups: Codes | None, tables: int = 1) -> Self:
        """Tally the entries. `groups` has a number for every case; cases with no entry drop out."""
        present, size = np.bincount(np.ravel(entries.case)) > 0, tables * prior.size
        count, case = int(present.sum()), (present.cumsum(dtype=np.int32) - 1)[entries.case]
        row, column, table = (np.asarray(part, np.int32) for part in entries[1:4])
        cell = (table * len(prior) + row) * prior.shape[1] + column
        amount = np.asarray(entries.amount, np.float64)
        case, cell, amount = map(np.ravel, np.broadcast_arrays(case, cell, amount))
        if count * size < len(case):  # most entries share a cell, and counting needs no sort
            sums = np.bincount(case * size + cell, amount, count * size)
            adds = csr_array(sums.reshape(count, size))
        else:
            adds = csr_array((amount, (case, cell)), (count, size))
        group = np.zeros(count, np.intp) if groups is None else groups[: len(present)][present]
        grouped = groups is not None and bool(np.bincount(group).max() > 1)
        return cls(adds, _membership(group * grouped, np.arange(count)), grouped, prior)

    def merged(self, rows: Codes, columns: Codes, prior: Array) -> "Tally":
        """Return the sum of all tables, with row `r` moved to `rows[r]`, and columns likewise."""
        cells = np.tile(np.add.outer(rows * prior.shape[1], columns).ravel(), len(self.tables))
        moves = csr_array(
            (np.ones(len(cells)), (np.arange(len(cells)), cells)), (len(cells), prior.size)
        )
        return Tally(self._adds @ moves, self._members, self._grouped, prior)

    def figure(
        self, metric: Metric, weights: ArrayLike | None = None, scarce: ArrayLike | None = None
    ) -> Figure:
        """Return the metric's mean over the tables in which it is defined, with its interval.

        With `weights` the mean is weighted, and the mean of the tables with negative weights is
        subtracted. `scarce` marks the cells of the few cases on which the interval depends.
        """
        values = metric.formula(self.tables)
        shares = _shares(np.ones(len(values)) if weights is None else np.asarray(weights), values)
        if shares is None:
            return Figure(reason=metric.undefined)
        used = np.flatnonzero(shares)
        value = float(np.clip(values[used] @ shares[used], -2, 2).round(12)) + 0.0
        influence = self._influence(metric, shares)
        inflation = self._inflation(influence, scarce)
        if inflation is None:
            return Figure(value=value, reason="its cases are all in one group, so no interval")
        ends = []
        # The stronger prior biases a macro average, so it is used only to widen the interval.
        for strength in {1, len(self._prior) / 2 if metric.by_label else 1}:
            if self.large:
                tails = self._tails(metric, shares, inflation, strength)
                ends += [metric.formula(tables)[used] @ shares[used] for tables in tails]
            else:
                draws = metric.formula(self._draws(influence, inflation, strength))
                ends += [*np.nanquantile(draws[:, used] @ shares[used], TAILS)]
        low, high = min(ends), max(ends)
        return Figure(value=value, low=min(float(low), value), high=max(float(high), value))

    def upper_bound(self, measure: Callable[[Array], Array], like: Metric) -> float:
        """Return the upper bound of `measure` on one table, with the design effect of `like`."""
        influence = self._influence(like, np.ones(1))
        draws = self._draws(influence, self._inflation(influence, None) or 1.0, 1)
        return float(np.quantile(measure(draws), TAILS[1]))

    def _influence(self, metric: Metric, shares: Array) -> Array:
        """Return how far one more case of each pattern moves the figure; zeros if not needed."""
        if not self._grouped and (self.large or not self._pools):
            return np.zeros(len(self._counts))
        # With the prior added, the influence is not zero even if all cases agree.
        slopes = self._slopes(metric, shares, self.tables + self._prior_weights * self._prior)
        return np.asarray(self._adds @ slopes.ravel())

    def _slopes(self, metric: Metric, shares: Array, tables: Array) -> Array:
        """Return the figure's derivative with respect to each cell of the tables."""
        if self.large and metric.gradient:
            slopes = metric.gradient(tables)
        else:
            step, cells = 1e-3, np.eye(self._prior.size).reshape(-1, 1, *self._prior.shape)
            rises = metric.formula(tables + step * cells) - metric.formula(tables)
            slopes = (rises / step).T.reshape(tables.shape)
        return np.asarray(np.nan_to_num(slopes) * shares[:, None, None])

    def _inflation(self, influence: Array, scarce: ArrayLike | None) -> float | None:
        """Return how many cases are worth one independent case; None if all are in one group."""
        if not self._grouped:
            return 1.0
        if not influence.any():  # nothing shows how alike a group's cases are: assume fully
            influence = np.ones_like(influence)
        counted = influence != 0
        if scarce is not None:
            counted = self._adds @ np.resize(scarce, self.tables.size).astype(np.float64) > 0
        sizes = self._members @ counted.astype(np.float64)
        if np.count_nonzero(sizes) < 2:
            return None if sizes.sum() > 1 else 1.0
        # Kish's effective number of groups, since one large group dominates small ones.
        groups = max(2.0, sizes.sum() ** 2 / (sizes**2).sum())
        widening = (stdtrit(groups - 1, TAILS[1]) / ndtri(TAILS[1])) ** 2
        return float(self._design_effect(influence, sizes) * widening * groups / (groups - 1))

    def _design_effect(self, influence: Array, sizes: Array) -> float:
        """Return the figure's variance over groups, as a multiple of its variance over cases.

        If errors cluster in rare groups, a sample that lacks the worst of them shows both too few
        errors and too little correlation. So the most influential group counts twice, and a
        fraction of a fully correlated pseudo-group is added.
        """
        totals, squares = self._members @ influence, self._members @ influence**2
        size = (sizes**2).sum() / sizes.sum()
        pseudo = _PSEUDO_GROUP * size * (self._counts @ influence**4) / squares.sum()
        clustered = (totals**2).sum() + (totals**2).max() + size * pseudo
        if_equal = (self._members @ (influence != 0).astype(np.float64)) @ squares
        return float(np.clip(clustered / (squares.sum() + pseudo), 1, if_equal / squares.sum()))

    def _draws(self, influence: Array, inflation: float, strength: float) -> Array:
        """Return draws of all the tables. Figures share them, unless the patterns are pooled."""
        if self._pools or (inflation, strength) not in self._drawn:
            adds, counts = self._pooled(influence)
            random = np.random.default_rng(0)
            total = min(_MAX_DRAWN_CELLS // self.tables.size, _MAX_DRAWS)
            weights = random.gamma(counts / inflation, size=(total, len(counts)))
            priors = random.gamma(strength * self._prior, size=(total, *self._prior.shape))
            # Each table takes a different draw of the prior, so that two equal tables can differ.
            turns = np.add.outer(np.arange(total), np.arange(len(self.tables))) % total
            cases = (weights @ adds).reshape(-1, *self.tables.shape)
            self._drawn[inflation, strength] = cases + self._prior_weights * priors[turns]
        return self._drawn[inflation, strength]

    def _tails(
        self, metric: Metric, shares: Array, inflation: float, strength: float
    ) -> Iterator[Array]:
        """Yield the mean tables of the draws near each end of the interval.

        A draw's rank is taken from the figure's linear approximation, which needs only the total
        weight of the cases at each level of influence. So no other tables are ever built.
        """
        prior, side = strength * self._prior, (shares < 0).astype(np.intp)
        slopes = self._slopes(metric, shares, self.tables / inflation + self._prior_weights * prior)
        # Each side of a difference has its own pseudo-cases, so that two equal sides can differ.
        pseudo = np.einsum("st,tij->sij", np.eye(2)[:, side], slopes * self._prior_weights)
        influence = np.r_[pseudo.ravel(), self._adds @ slopes.ravel()]
        counts = np.r_[prior.ravel(), prior.ravel(), self._counts / inflation]
        spread = np.sqrt(np.average(influence**2, weights=counts)) or 1.0
        # The levels are a quarter of a standard deviation apart, and further in the tails.
        _, level = np.unique(np.round(4 * np.arcsinh(influence / spread)), return_inverse=True)
        sizes = np.bincount(level, counts)
        factors = np.random.default_rng(0).gamma(sizes, 1 / sizes, (_MAX_DRAWS, len(sizes)))
        ranked = factors[np.argsort((factors * np.bincount(level, counts * influence)).sum(1))]
        for rank in (round(tail * _MAX_DRAWS) for tail in TAILS):
            weights = counts * ranked[rank - _NEAR : rank + _NEAR].mean(0)[level]
            priors, cases = np.split(weights, [pseudo.size])
            tables = (cases @ self._adds).reshape(self.tables.shape)
            yield tables + self._prior_weights * priors.reshape(pseudo.shape)[side]

    def _pooled(self, influence: Array) -> tuple[csr_array, Array]:
        """Return the patterns and counts. If there are too many, pool them by influence."""
        count = len(self._counts)
        if not self._pools:
            return self._adds, self._counts
        order = np.argsort(influence, kind="stable")
        pools = _membership(np.arange(count) * _MAX_PATTERNS // count, order)
        sizes = pools @ self._counts
        return csr_array(pools * self._counts / sizes[:, None]) @ self._adds, sizes


def _shares(weights: Array, values: Array) -> Array | None:
    """Return the weights of the defined values, normalised to one for each sign."""
    shares = np.where(np.isnan(values), 0.0, weights)
    for side in (weights > 0, weights < 0):
        if side.any():
            if not shares[side].any():
                return None
            shares[side] /= abs(shares[side].sum())
    return shares
