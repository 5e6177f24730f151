"""95% intervals for any metric of tables of counts.

An interval is the middle of the metric's values over Dirichlet draws on the cases plus a small
prior. Unlike a bootstrap it stays open at the edges, so 20 of 20 is not "1.0 to 1.0". Where
cases come in groups, they are first discounted by the metric's design effect and a t correction.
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
_MOST_DRAWS, _FEWEST_DRAWS = 4000, 1000
_CELLS_AT_ONCE = 1_000_000  # bounds memory
_MOST_KINDS = 400
_MADE_UP_GROUP = 0.1


class Entries(NamedTuple):
    """Each entry adds `amount` for a case to one cell of one table."""

    case: Codes
    row: ArrayLike
    column: ArrayLike
    table: ArrayLike = 0
    amount: ArrayLike = 1.0


def confusion_prior(size: int) -> Array:
    """One case of agreement and one of disagreement, each spread over its cells."""
    return np.where(np.eye(size, dtype=bool), 1 / size, 1 / (size * (size - 1)))


def _membership(rows: Codes, columns: Codes) -> csr_array:
    return csr_array((np.ones(len(rows)), (rows, columns)))


class Tally:
    """What each case adds to a stack of tables, each shaped like `prior`.

    A draw weighs whole cases, so tables that share cases vary together, and a mean over raters or
    a difference between judges gets a paired interval. Cases that add the same are one kind, which
    makes the cost of a draw independent of their number.
    """

    def __init__(self, adds: csr_array, members: csr_array, grouped: bool, prior: Array) -> None:
        """`adds` is kinds by cells, and `members` is groups by kinds."""
        fingerprints = adds @ np.random.default_rng(0).random(adds.shape[1])
        _, first, kinds = np.unique(fingerprints, return_index=True, return_inverse=True)
        self._adds = adds[first]
        self._members = members @ _membership(np.arange(len(kinds)), kinds)
        self._counts: Array = self._members.sum(0)
        self._grouped, self._prior = grouped, prior
        self.tables: Array = (self._counts @ self._adds).reshape(-1, *prior.shape)
        # A made-up case weighs in each table about as much as a real one does.
        weights = self.tables.sum((1, 2)) / self._counts.sum()
        self._prior_weights = np.maximum(weights, 1 / len(weights))[:, None, None]

    @classmethod
    def of(cls, entries: Entries, prior: Array, groups: Codes | None, tables: int = 1) -> Self:
        """`groups` has a number for every case. Cases without an entry do not count."""
        case, row, column, table, amount = map(np.ravel, np.broadcast_arrays(*entries))
        present = np.bincount(case) > 0
        case = (present.cumsum() - 1)[case]
        count, cell = int(present.sum()), (table * len(prior) + row) * prior.shape[1] + column
        adds = csr_array((amount.astype(np.float64), (case, cell)), (count, tables * prior.size))
        group = np.zeros(count, np.intp) if groups is None else groups[: len(present)][present]
        grouped = groups is not None and bool(np.bincount(group).max() > 1)
        return cls(adds, _membership(group * grouped, np.arange(count)), grouped, prior)

    def merged(self, rows: Codes, columns: Codes, prior: Array) -> "Tally":
        """All tables added up, with row `r` moved to `rows[r]` and the columns likewise."""
        cells = np.tile(np.add.outer(rows * prior.shape[1], columns).ravel(), len(self.tables))
        moves = csr_array(
            (np.ones(len(cells)), (np.arange(len(cells)), cells)), (len(cells), prior.size)
        )
        return Tally(self._adds @ moves, self._members, self._grouped, prior)

    def figure(
        self, metric: Metric, weights: ArrayLike | None = None, scarce: ArrayLike | None = None
    ) -> Figure:
        """The metric's mean over the tables in which it is defined.

        With `weights` the mean is weighted, and that of the tables with negative ones is
        subtracted. `scarce` marks the cells of the few cases on which the interval rests.
        """
        values = metric.formula(self.tables)
        shares = _shares(np.ones(len(values)) if weights is None else np.asarray(weights), values)
        if shares is None:
            return Figure(reason=metric.undefined)
        used = np.flatnonzero(shares)
        if metric.library:
            values[used] = [metric.library(table) for table in self.tables[used]]
        value = float(np.clip(values[used] @ shares[used], -2, 2).round(12)) + 0.0
        influence = self._influence(metric, shares)
        inflation = self._inflation(influence, scarce)
        if inflation is None:
            return Figure(value=value, reason="its cases are all in one group, so no interval")
        ends = []
        # A prior for each label pulls a mean over labels to the middle, so it may only widen.
        for strength in {1, len(self._prior) / 2 if metric.by_label else 1}:
            draws = self._draws(influence, inflation, strength * self._prior)
            drawn = [metric.formula(tables)[:, used] @ shares[used] for tables in draws]
            ends += [*np.nanquantile(np.concatenate(drawn), TAILS)]
        low, high = min(ends), max(ends)
        return Figure(value=value, low=min(float(low), value), high=max(float(high), value))

    def upper_bound(self, measure: Callable[[Array], Array], like: Metric) -> float:
        """The upper end for `measure` of a lone table, with the design effect of `like`."""
        influence = self._influence(like, np.ones(1))
        draws = self._draws(influence, self._inflation(influence, None) or 1.0, self._prior)
        return float(np.quantile(np.concatenate([measure(tables) for tables in draws]), TAILS[1]))

    def _influence(self, metric: Metric, shares: Array) -> Array:
        """How far one more case of each kind would move the figure. Zero where it is not needed."""
        if not self._grouped and len(self._counts) <= _MOST_KINDS:
            return np.zeros(len(self._counts))
        # With the prior in, cases that all agree still move it a little, and all the same way.
        tables, step = self.tables + self._prior_weights * self._prior, 1e-3
        value, slopes = metric.formula(tables), np.zeros((len(tables), self._prior.size))
        cells = np.flatnonzero(self.tables.any(0))
        for some in np.array_split(cells, 1 + len(cells) * tables.size // _CELLS_AT_ONCE):
            nudges = step * (some[:, None] == np.arange(self._prior.size))
            nudged = tables + nudges.reshape(-1, 1, *self._prior.shape)
            slopes[:, some] = ((metric.formula(nudged) - value) / step).T
        return np.asarray(self._adds @ (np.nan_to_num(slopes) * shares[:, None]).ravel())

    def _inflation(self, influence: Array, scarce: ArrayLike | None) -> float | None:
        """How many of these cases are worth one independent case; None if there is no telling."""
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
        # Kish's effective number, as one large group among small ones is little more than one.
        groups = max(2.0, sizes.sum() ** 2 / (sizes**2).sum())
        widening = (stdtrit(groups - 1, TAILS[1]) / ndtri(TAILS[1])) ** 2
        return float(self._design_effect(influence, sizes) * widening * groups / (groups - 1))

    def _design_effect(self, influence: Array, sizes: Array) -> float:
        """The figure's variance over groups, as a multiple of its variance over cases.

        Where errors gather in rare groups, a sample that lacks the worst of them shows both too
        few errors and too little likeness. So the most influential group counts twice, and a
        fraction of a made-up group is added whose cases all pull one way.
        """
        totals, squares = self._members @ influence, self._members @ influence**2
        size = (sizes**2).sum() / sizes.sum()
        made_up = _MADE_UP_GROUP * size * (self._counts @ influence**4) / squares.sum()
        together = (totals**2).sum() + (totals**2).max() + size * made_up
        if_alike = (self._members @ (influence != 0).astype(np.float64)) @ squares
        return float(np.clip(together / (squares.sum() + made_up), 1, if_alike / squares.sum()))

    def _draws(self, influence: Array, inflation: float, prior: Array) -> Iterator[Array]:
        adds, counts = self._pooled(influence)
        random, size = np.random.default_rng(0), self.tables.size
        total = int(np.clip(_CELLS_AT_ONCE // size, _FEWEST_DRAWS, _MOST_DRAWS))
        at_once = int(np.clip(_CELLS_AT_ONCE // size, 2, total))
        # Each table takes another draw's prior, so that two equal tables may yet differ.
        turns = np.add.outer(np.arange(at_once), np.arange(len(self.tables))) % at_once
        for _ in range(-(-total // at_once)):
            weights = random.gamma(counts / inflation, size=(at_once, len(counts)))
            priors = random.gamma(prior, size=(at_once, *prior.shape))
            yield (weights @ adds).reshape(-1, *self.tables.shape) + (
                self._prior_weights * priors[turns]
            )

    def _pooled(self, influence: Array) -> tuple[csr_array, Array]:
        """Too many kinds are averaged with those that move the figure about as much."""
        count = len(self._counts)
        if count <= _MOST_KINDS:
            return self._adds, self._counts
        order = np.argsort(influence, kind="stable")
        pools = _membership(np.arange(count) * _MOST_KINDS // count, order)
        sizes = pools @ self._counts
        return csr_array(pools * self._counts / sizes[:, None]) @ self._adds, sizes


def _shares(weights: Array, values: Array) -> Array | None:
    """The weights of the defined values, scaled so that those of each sign add up to one."""
    shares = np.where(np.isnan(values), 0.0, weights)
    for side in (weights > 0, weights < 0):
        if side.any():
            if not shares[side].any():
                return None
            shares[side] /= abs(shares[side].sum())
    return shares
