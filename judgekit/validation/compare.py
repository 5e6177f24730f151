"""Agreement between two sides' labels."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from judgekit.results.report import Agreement


class Pair(NamedTuple):
    given: str
    judged: str
    group: Hashable


def compare(pairs: Sequence[Pair], labels: Sequence[str]) -> Agreement:
    from judgekit.agreement import metrics  # NumPy is slow to import
    from judgekit.agreement.intervals import Table

    table = Table(
        [p.given for p in pairs], [p.judged for p in pairs], labels, [p.group for p in pairs]
    )
    return Agreement(
        judged=len(pairs),
        accuracy=table.figure(metrics.accuracy),
        kappa=table.figure(metrics.kappa, "both sides gave every case the same label"),
        macro_f1=table.figure(lambda matrix: metrics.macro_f1(matrix, table.used)),
        confusion={
            given: {judged: int(count) for judged, count in zip(labels, row, strict=True)}
            for given, row in zip(labels, table.counts, strict=True)
        },
    )
