import numpy as np
import pytest
from ppi_py import ppi_mean_ci, ppi_mean_pointestimate
from support import noisy

import judgekit as jk


def judged(seed, labelled=200, rate=0.7, cases=3000):
    random = np.random.default_rng(seed)
    truth = (random.random(cases) < rate).astype(int)
    given = [*truth[:labelled], *[None] * (cases - labelled)]
    return noisy(random, truth, 0.8, 2), given


@pytest.mark.parametrize(("seed", "labelled"), [(0, 200), (1, 500), (2, 2000)])
def test_a_random_sample_gives_ppi_pythons_estimate(seed, labelled):
    judge, given = judged(seed, labelled)
    found = jk.estimate(judge, given, positive=1)
    arguments = np.array(given[:labelled], float), judge[:labelled] * 1.0, judge[labelled:] * 1.0
    assert found.rate.value == pytest.approx(ppi_mean_pointestimate(*arguments).item(), abs=1e-4)
    theirs = np.ravel(ppi_mean_ci(*arguments, alpha=0.05))
    assert (found.rate.low, found.rate.high) == pytest.approx(theirs, abs=0.01)
    assert (found.n, found.labelled, found.warnings) == (3000, labelled, [])


def test_the_judge_narrows_the_interval():
    found = jk.estimate(*judged(0), positive=1)
    alone = found.labels_alone
    assert found.rate.high - found.rate.low < 0.8 * (alone.high - alone.low)


def table(*cells):
    return zip(
        *((judge, given) for judge, given, count in cells for _ in range(count)), strict=True
    )


BY_CLASS = [("pass", "pass", 45), ("fail", "pass", 5), ("pass", "fail", 10), ("fail", "fail", 40)]


def test_a_sample_by_class_gives_rogan_gladens_with_the_error_of_both_samples():
    def rate(scale):
        cells = *BY_CLASS, ("pass", None, 76 * scale), ("fail", None, 24 * scale)
        return jk.estimate(*table(*cells), sampling="by_class").rate

    few, many = rate(1), rate(100)
    assert few.value == many.value == pytest.approx((0.76 + 0.8 - 1) / (0.9 + 0.8 - 1))
    assert 0.15 < many.high - many.low < 0.8 * (few.high - few.low)


def test_a_sample_by_the_judges_label_is_weighted_back():
    cells = *BY_CLASS, ("pass", None, 845), ("fail", None, 55)
    found = jk.estimate(*table(*cells), sampling="by_judge")
    assert found.rate.value == pytest.approx(0.9 * 45 / 55 + 0.1 * 5 / 45)
    assert found.labels_alone.value is None
    assert "not look like a random sample" in jk.estimate(*table(*cells)).warnings[0]


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ([("pass", "pass", 9), ("pass", "fail", 9), ("fail", None, 9)], "no better than chance"),
        ([("pass", "pass", 9), ("fail", None, 9)], "both classes"),
    ],
)
def test_what_rogan_gladen_cannot_do_is_null(cells, reason):
    rate = jk.estimate(*table(*cells), sampling="by_class").rate
    assert rate.value is None and reason in rate.reason


def test_the_edges():
    perfect = jk.estimate(*table(("pass", "pass", 20), ("pass", None, 500))).rate
    assert (perfect.value, perfect.high) == (1, 1) and perfect.low < 0.9
    everything = jk.estimate(*table(*BY_CLASS))
    assert everything.rate.value == everything.labels_alone.value == 0.5
    beyond = jk.estimate(*table(*BY_CLASS, ("pass", None, 99)), sampling="by_class")
    assert beyond.rate.value == 1 and "cut off" in beyond.warnings[0]


def test_errors_are_counted_and_are_no_failures():
    cells = *BY_CLASS, ("pass", None, 55), ("fail", None, 45)
    found = jk.estimate(*table(*cells, (None, None, 50)))
    assert (found.n, found.errors, found.rate) == (250, 50, jk.estimate(*table(*cells)).rate)


def test_groups_widen_the_interval():
    judge, given = judged(0, 40, cases=400)
    once = jk.estimate(judge, given, 1).rate
    copies = jk.estimate([*judge] * 5, given * 5, 1, groups=[*range(400)] * 5).rate
    assert 1 <= (copies.high - copies.low) / (once.high - once.low) < 1.2


def test_several_labels_may_count_and_raters_share_a_case():
    raters = {"ann": ["a", "b", "c", "c"], "bo": ["a", "c", "c", None]}
    assert jk.estimate(list("abcc"), raters, positive=["A", "b"]).rate.value == 1.5 / 4


@pytest.mark.parametrize(
    ("options", "message"),
    [({"positive": "good"}, "known: fail, pass"), ({"sampling": "any"}, "random, by_class")],
)
def test_unusable_options(options, message):
    with pytest.raises(jk.JudgekitError, match=message):
        jk.estimate(*table(*BY_CLASS), **options)


def test_a_sample_by_three_labels_is_weighted_back_by_each():
    labelled = [("pass", "pass", 20), ("so-so", "pass", 10), ("so-so", "fail", 10)]
    cells = *labelled, ("fail", "fail", 20), ("pass", None, 480), ("fail", None, 460)
    assert jk.estimate(*table(*cells), sampling="by_judge").rate.value == pytest.approx(0.51)


def test_what_the_rate_cannot_use_is_named():
    cells = *BY_CLASS, ("pass", None, 55), ("fail", None, 45), ("garbage", None, 1)
    warnings = "\n".join(jk.estimate(*table(*cells, (None, "fail", 3))).warnings)
    assert "'garbage'; it is counted as negative" in warnings
    assert "as the judge gave them no label: 3" in warnings
