"""Encode the cases' groups as integers."""

from collections.abc import Hashable, Iterable

import numpy as np

from judgekit.agreement.metrics import Codes


def numbered(groups: Iterable[Hashable | None]) -> Codes:
    """Number the groups by first occurrence. Each case without a group gets a new number."""
    numbers: dict[Hashable, int] = {}
    keys = (object() if group is None else group for group in groups)
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)
