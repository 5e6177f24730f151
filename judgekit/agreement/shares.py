"""A proportion of cases, with its interval."""

from collections.abc import Hashable, Sequence

import numpy as np

from judgekit.agreement.groups import numbered
from judgekit.agreement.metrics import SHARE
from judgekit.agreement.tally import Entries, Tally
from judgekit.results.agreement import Figure

_JEFFREYS = np.array([[0.5, 0.5]])


def share(cases: Sequence[tuple[float, Hashable | None]]) -> Figure:
    """Return the mean of (value, group) pairs. A value is from 0 to 1, so a tie can be 0.5."""
    if not cases:
        return Figure(reason="there is no case")
    codes = numbered(group for _, group in cases)
    values = np.array([value for value, _ in cases], dtype=np.float64)
    entries = Entries(np.arange(len(values))[:, None], 0, [0, 1], 0, np.c_[values, 1 - values])
    return Tally.of(entries, _JEFFREYS, codes).figure(SHARE)
