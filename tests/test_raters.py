"""Several raters, against independent implementations."""

from itertools import combinations

import krippendorff
import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa
from support import noisy

import judgekit as jk
from judgekit.agreement.raters import between_raters, with_the_others
from judgekit.agreement.ratings import GAP, Ratings


def panel(seed, raters=4, gaps=0.0, cases=150, labels=4):
    random = np.random.default_rng(seed)
    truth = random.integers(labels, size=cases)
    grid = np.array([noisy(random, truth, 0.7, labels) for _ in range(raters)], dtype=float)
    grid[random.random(grid.shape) < gaps] = np.nan
    return noisy(random, truth, 0.6, labels), grid


def by_name(grid):
    return {f"r{number}": row for number, row in enumerate(grid)}


def kappa_of(one, other, rows=True):
    both = ~np.isnan(one + other) & rows
    return cohen_kappa_score(one[both], other[both])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_fleiss_kappa_is_statsmodels(seed):
    judge, grid = panel(seed, raters=2 + seed)
    found = jk.agree(judge, by_name(grid)).humans.fleiss_kappa
    assert found.value == pytest.approx(fleiss_kappa(aggregate_raters(grid.T)[0]))
    assert found.low < found.value < found.high


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("level", ["nominal", "ordinal"])
@pytest.mark.slow
def test_alpha_with_gaps_is_the_krippendorff_packages(seed, level):
    judge, grid = panel(seed, gaps=0.4)
    report = jk.agree(judge, by_name(grid), order=range(4) if level == "ordinal" else None)
    alpha = report.humans.krippendorff_alpha
    assert alpha.value == pytest.approx(krippendorff.alpha(grid, level_of_measurement=level))
    assert alpha.value - 0.2 < alpha.low < alpha.value < alpha.high < alpha.value + 0.2


def test_the_headline_is_the_mean_over_raters_and_the_ceiling_shares_its_rows():
    judge, grid = panel(0, gaps=0.2)
    report = jk.agree(judge, by_name(grid))
    each = [kappa_of(judge, row) for row in grid]
    assert [r.kappa.value for r in report.humans.per_rater.values()] == pytest.approx(each)
    assert report.kappa.value == pytest.approx(np.mean(each))
    pairs = [(a, b, ~np.isnan(a + b)) for a, b in combinations(grid, 2)]
    sizes = [rows.sum() for *_, rows in pairs]
    ceiling = np.average([kappa_of(*pair) for pair in pairs], weights=sizes)
    beside = [(kappa_of(judge, a, rows) + kappa_of(judge, b, rows)) / 2 for a, b, rows in pairs]
    assert report.humans.kappa.value == pytest.approx(ceiling)
    assert report.humans.gap.value == pytest.approx(np.average(beside, weights=sizes) - ceiling)


def test_a_second_copy_of_a_rater_adds_no_certainty():
    judge, (one,) = panel(0, raters=1)
    alone, twice = jk.agree(judge, one).kappa, jk.agree(judge, {"a": one, "b": one}).kappa
    assert (twice.low, twice.high) == pytest.approx((alone.low, alone.high), abs=0.01)


ANN, BO, JUDGE = list("aabbab"), list("aabbba"), list("aabbaa")


def test_ties_are_counted_and_stay_in():
    report = jk.agree(JUDGE, {"ann": ANN, "bo": BO})
    assert (report.judged, report.humans.ties, report.left_out) == (6, 2, {})
    assert report.accuracy.value == pytest.approx(5 / 6)
    assert [(d.given, d.labels) for d in report.disagreements] == [
        (None, {"ann": "a", "bo": "b"}),
        (None, {"ann": "b", "bo": "a"}),
    ]


def test_an_adjudicated_label_stands_in_for_the_raters():
    raters = {"ann": ANN, "bo": BO}
    settled = jk.agree(JUDGE, raters, adjudicated=[None] * 4 + ["b", "b"])
    assert (settled.basis, settled.accuracy.value) == ("adjudicated", pytest.approx(4 / 6))
    assert settled.humans.kappa == jk.agree(JUDGE, raters).humans.kappa
    partly = jk.agree(JUDGE, raters, adjudicated=[None] * 4 + ["b", None])
    assert (partly.judged, partly.accuracy.value) == (6, pytest.approx(9 / 12))
    assert "no adjudicated label" in partly.warnings[0]


def test_raters_who_shared_out_the_cases_are_one_column():
    report = jk.agree(JUDGE, {"ann": ANN[:3] + [None] * 3, "bo": [None] * 3 + BO[3:]})
    assert report.humans is None and report.kappa == jk.agree(JUDGE, ANN[:3] + BO[3:]).kappa


@pytest.mark.slow
def test_a_crowd_with_few_cases_each_is_pooled():
    judge, grid = panel(0, raters=3, cases=300)
    crowd = {
        f"w{turn}-{start}": {case: grid[turn, case] for case in range(start, start + 3)}
        for turn in range(3)
        for start in range(0, 300, 3)
    }
    pooled, whole = jk.agree(dict(enumerate(judge)), crowd), jk.agree(judge, by_name(grid))
    assert pooled.kappa.value == pytest.approx(whole.kappa.value, abs=0.01)
    assert pooled.humans.kappa.value == pytest.approx(whole.humans.kappa.value, abs=0.01)
    assert pooled.humans.alt_test.winning_rate is None


def test_a_tie_breaker_is_pointed_out():
    judge, grid = panel(0, raters=3)
    assert jk.agree(judge, by_name(grid)).warnings == [
        "the labels are numbers; if they are a scale, give their order"
    ]
    grid[2, grid[0] == grid[1]] = np.nan
    assert "r2 labelled mainly where" in jk.agree(judge, by_name(grid)).warnings[-1]


@pytest.mark.slow
def test_groups_make_the_alt_test_harder_to_pass():
    judge, grid = panel(1, raters=3, cases=40)
    copies = np.tile(judge, 20), by_name(np.tile(grid, 20))
    free = jk.agree(*copies, epsilon=0.2).humans.alt_test
    grouped = jk.agree(*copies, groups=[*range(40)] * 20, epsilon=0.2).humans.alt_test
    once = jk.agree(judge, by_name(grid), epsilon=0.2).humans.alt_test
    assert grouped.p_values == pytest.approx(once.p_values)
    assert free.winning_rate > grouped.winning_rate


def test_a_spot_checker_weighs_by_their_cases():
    judge, (main,) = panel(0, raters=1, cases=1000)
    spot = [*((main[:12] + 1) % 4), *[None] * 988]
    both, alone = jk.agree(judge, {"main": main, "spot": spot}), jk.agree(judge, main)
    assert both.kappa.value == pytest.approx(alone.kappa.value, abs=0.025)


def test_many_small_pairs_do_not_lower_the_ceiling():
    random = np.random.default_rng(0)
    truth = random.random(600) < 0.1
    ratings = truth ^ (random.random((2, 600)) < 0.04)
    grid = np.full((10, 600), np.nan)
    grid[random.random((10, 600)).argsort(0)[:2], np.arange(600)] = ratings
    found = jk.agree(truth * 1, by_name(grid)).humans.kappa
    assert found.value == pytest.approx(cohen_kappa_score(*ratings), abs=0.005)


def test_a_rater_with_no_labels_is_not_counted():
    assert jk.agree(JUDGE, {"ann": ANN, "bo": BO, "cy": [None] * 6}).raters == ["ann", "bo"]


def without_a_judge(grid):
    codes = np.nan_to_num(grid, nan=GAP).astype(int).T
    return Ratings.of(np.zeros(len(codes), int), codes, 4, None)


@pytest.mark.parametrize("scale", [False, True])
def test_the_raters_figures_need_no_judge(scale):
    judge, grid = panel(0, gaps=0.3)
    beside = jk.agree(judge, by_name(grid), order=range(4) if scale else None).humans
    for name, found in between_raters(without_a_judge(grid), scale):
        expected = getattr(beside, name)
        if isinstance(found, int):
            assert found == expected
        else:
            assert found.value == expected.value
            assert (found.low, found.high) == pytest.approx((expected.low, expected.high), abs=0.01)
    assert between_raters(without_a_judge(grid[:1]), scale) is None


def test_a_rater_who_stands_apart_shows_against_the_others():
    _, grid = panel(0, gaps=0.1)
    grid[3] = np.roll(grid[3], 1)
    found = with_the_others(without_a_judge(grid), list("abcd"), scale=False)
    assert found["d"].kappa.high < min(found[name].kappa.low for name in "abc")
    assert found["a"].kappa.value == pytest.approx(
        np.mean([kappa_of(grid[0], r) for r in grid[1:]])
    )
    assert found["a"].cases == (~np.isnan(grid[0]) & ~np.isnan(grid[1:]).all(0)).sum()


def test_copies_of_the_other_rater_add_no_certainty_and_a_lone_rater_has_no_figures():
    _, grid = panel(0, raters=3)
    grid[:2, :10] = grid[2, 10:] = np.nan
    once = with_the_others(without_a_judge(grid), list("abc"), scale=False)
    assert list(once) == ["a", "b"]
    one = once["a"].kappa
    many = with_the_others(without_a_judge(grid[[0, 1, 1, 1]]), list("abcd"), False)["a"].kappa
    assert (many.low, many.high) == pytest.approx((one.low, one.high), abs=0.01)
