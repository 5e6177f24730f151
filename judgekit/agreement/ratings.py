"""Labels as integer codes: one from the judge for each case, and any number from raters."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from judgekit.agreement.metrics import Array, Codes
from judgekit.agreement.tally import Entries, Tally, confusion_prior

GAP = -1


@dataclass(frozen=True)
class Ratings:
    """Ratings in long form: `case`, `rater` and `label` have an entry for each, sorted by case."""

    judge: Codes
    case: Codes
    rater: Codes
    label: Codes
    labels: int
    groups: Codes | None

    @classmethod
    def of(cls, judge: Codes, grid: Codes, labels: int, groups: Codes | None) -> Self:
        """`grid` is cases by raters, with GAP where there is no rating."""
        case, rater = np.nonzero(grid != GAP)
        # At least two labels, so that a draw from the prior can disagree.
        return cls(judge, case, rater, grid[case, rater], max(labels, 2), groups)

    def only(self, kept: NDArray[np.bool_]) -> "Ratings":
        """Return the ratings that are `kept`, and only the cases that have one."""
        cases, case = np.unique(self.case[kept], return_inverse=True)
        rater, label = self.rater[kept], self.label[kept]
        groups = None if self.groups is None else self.groups[cases]
        return Ratings(self.judge[cases], case, rater, label, self.labels, groups)

    @cached_property
    def per_case(self) -> Codes:
        return np.bincount(self.case, minlength=len(self.judge))

    @cached_property
    def pairs(self) -> tuple[Codes, Codes]:
        """The indices of every pair of ratings of the same case, in order."""
        index = np.arange(len(self.case))
        later = self.per_case.cumsum()[self.case] - index - 1
        offsets = index + 1 - (later.cumsum() - later)
        return index.repeat(later), np.arange(later.sum()) + offsets.repeat(later)

    def tables_for(self, owners: Codes, cases: int) -> tuple[Codes, Array]:
        """Return each rating's table, and each table's weight in raters.

        A rater or pair with half of the `cases` gets a table. The rest share one, because the
        mean of many small tables' kappas is biased.
        """
        _, owner, sizes = np.unique(owners, return_inverse=True, return_counts=True)
        key = np.where(sizes >= cases / 2, np.arange(len(sizes)), len(sizes))
        table = np.unique(key, return_inverse=True)[1]
        return table[owner], np.asarray(np.bincount(table, np.minimum(sizes / (cases / 2), 1)))

    @cached_property
    def by_rater(self) -> tuple[Codes, Array]:
        """Each rating's table, and each table's weight."""
        return self.tables_for(self.rater, len(self.judge))

    @property
    def weights(self) -> Array:
        """The weights of the tables that `against` returns for one judge."""
        return self.by_rater[1]

    def against(self, *judges: Codes) -> Tally:
        """Return a confusion matrix for each judge and rater, ordered by judge."""
        table, each = self.by_rater[0], len(self.weights)
        entries = Entries(
            np.tile(self.case, len(judges)),
            np.tile(self.label, len(judges)),
            np.concatenate([judge[self.case] for judge in judges]),
            np.concatenate([table + turn * each for turn in range(len(judges))]),
        )
        return self.tally(entries, each * len(judges))

    def tally(self, entries: Entries, tables: int = 1) -> Tally:
        return Tally.of(entries, confusion_prior(self.labels), self.groups, tables)
