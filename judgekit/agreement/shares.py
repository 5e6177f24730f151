"""The share of cases in which something holds, with its interval."""

from collections.abc import Hashable, Sequence

import numpy as np

from judgekit.agreement.groups import numbered
from judgekit.agreement.metrics import SHARE
from judgekit.agreement.tally import Entries, Tally
from judgekit.results.agreement import Figure

_JEFFREYS = np.array([[0.5, 0.5]])


def share(cases: Sequence[tuple[float, Hashable | None]]) -> Figure:
    """Each case is a value from 0 to 1, so that a tie is a half, and its group if it has one."""
    if not cases:
        return Figure(reason="there is no case")
    codes = numbered(group for _, group in cases)
    held = np.array([value for value, _ in cases], dtype=np.float64)
    entries = Entries(np.arange(len(held))[:, None], 0, [0, 1], 0, np.c_[held, 1 - held])
    return Tally.of(entries, _JEFFREYS, codes).figure(SHARE)
