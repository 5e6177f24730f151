"""The groups of cases, as numbers."""

from collections.abc import Hashable, Iterable

import numpy as np

from judgekit.agreement.metrics import Codes


def numbered(groups: Iterable[Hashable | None]) -> Codes:
    """In the order in which they first occur. A case without a group is one of its own."""
    numbers: dict[Hashable, int] = {}
    keys = (object() if group is None else group for group in groups)
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)
