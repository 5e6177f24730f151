"""With many raters or labels, intervals come from a linear approximation, and are much the same."""

import numpy as np
import pytest
from support import noisy

import judgekit as jk
from judgekit.agreement import tally

FIGURES = ("accuracy", "kappa", "balanced_accuracy", "macro_f1", "spearman")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("labels", "raters", "grouped"), [(12, 1, False), (12, 1, True), (4, 6, False), (4, 6, True)]
)
def test_the_approximation_gives_the_intervals_of_whole_draws(monkeypatch, labels, raters, grouped):
    random = np.random.default_rng(0)
    truth = random.integers(labels, size=300)
    judge, *given = (noisy(random, truth, 0.7, labels) for _ in range(raters + 1))
    options = {"order": range(labels), "groups": np.arange(300) // 3 if grouped else None}

    def figures():
        report = jk.agree(judge, {f"r{n}": own for n, own in enumerate(given)}, **options)
        people = report.humans
        more = [people.kappa, people.gap, people.krippendorff_alpha] if people else []
        return [*(getattr(report, name) for name in FIGURES), *more]

    drawn = figures()
    monkeypatch.setattr(tally, "_MAX_CELLS", 0)
    approximated = figures()
    assert approximated != drawn
    for whole, near in zip(drawn, approximated, strict=True):
        slack = 0.15 * (whole.high - whole.low)
        assert near.value == whole.value
        assert (near.low, near.high) == pytest.approx((whole.low, whole.high), abs=slack)
