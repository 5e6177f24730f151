"""How often the 95% intervals cover the truth, and how wide they are. No model runs.

usage: python benchmarks/interval_coverage.py [--runs 2000] [--right 0.9] [--seed 0]

It calls the functions that `agree` and `estimate` call for these figures, without the rest of a
report. A figure that is undefined, or has no interval, counts as a miss.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product

import numpy as np
from scipy.stats import binomtest

from judgekit.agreement import metrics
from judgekit.agreement.prevalence import corrected_rate, tally_of
from judgekit.agreement.raters import in_pairs
from judgekit.agreement.ratings import GAP, Ratings

UNLABELLED = 10_000
LIKENESS = 0.3  # within a group, the correlation of the outcomes and that of the judge's errors
GROUP_SIZES = {"no": lambda n: 1, "of 5": lambda n: 5, "20 in all": lambda n: max(2, n // 20)}


def events(random, chance, count, size):
    if size == 1:
        return random.random(count) < chance
    weight = 1 / LIKENESS - 1
    chances = random.beta(chance * weight, (1 - chance) * weight, -(-count // size))
    return random.random(count) < chances.repeat(size)[:count]


def cases(random, count, failures, right, size=1):
    """The true labels (1 passes), the judge's, and the groups."""
    truth = ~events(random, failures, count, size)
    judge = truth ^ events(random, 1 - right, count, size)
    return truth.astype(int), judge.astype(int), np.arange(count) // size if size > 1 else None


def rate(truth, judge, groups, labelled, sampling):
    given = np.where(np.arange(len(truth)) < labelled, truth, np.nan)
    return corrected_rate(tally_of(judge, given, groups), sampling)


def one_run(random, n, failures, right, size):
    truth, judge, groups = cases(random, n + UNLABELLED, failures, right, size)
    own = None if groups is None else groups[:n]
    tally = Ratings.of(judge[:n], truth[:n, None], 2, own).against(judge[:n])
    by_class = truth.copy()  # half of the labelled cases, or groups, from each class
    by_class[:n] = np.arange(n) // size % 2
    return (
        tally.figure(metrics.kappa()),
        tally.figure(metrics.ACCURACY),
        rate(truth, judge, groups, n, "random"),
        rate(by_class, by_class ^ truth ^ judge, groups, n, "by_class"),
    )


def summary(figures, truth):
    ends = np.array([(figure.low, figure.high) for figure in figures], dtype=float)
    covered = (ends[:, 0] <= truth) & (truth <= ends[:, 1])
    return f"{covered.mean():.1%} / {np.nanmean(ends[:, 1] - ends[:, 0]):.2f}"


def coverage(options, setting):
    grouping, failures, n = setting
    random, right = np.random.default_rng(options.seed), options.right
    size = GROUP_SIZES[grouping](n)
    runs = [one_run(random, n, failures, right, size) for _ in range(options.runs)]
    flagged = failures * right + (1 - failures) * (1 - right)
    chance = failures * flagged + (1 - failures) * (1 - flagged)
    truths = (right - chance) / (1 - chance), right, 1 - failures, 1 - failures
    cells = map(summary, zip(*runs, strict=True), truths)
    return f"| {grouping} | {failures:.0%} | {n:,} | {' | '.join(cells)} |"


def gain(options, failures):
    random, corrected, alone = np.random.default_rng(options.seed), [], []
    for _ in range(options.runs):
        truth, judge, _ = cases(random, 200 + UNLABELLED, failures, options.right)
        corrected.append(rate(truth, judge, None, 200, "random"))
        wilson = binomtest(int(truth[:200].sum()), 200).proportion_ci(method="wilson")
        alone.append(wilson.high - wilson.low)
    ratio = np.mean([figure.high - figure.low for figure in corrected]) / np.mean(alone)
    found = summary(corrected, 1 - failures)
    return f"| {failures:.0%} | {found} | {np.mean(alone):.2f} | {ratio:.2f} |"


def crowd(options, setting):
    """Each case has two of the raters, who like the judge err at random."""
    raters, n = setting
    random, right, runs = np.random.default_rng(options.seed), options.right, []
    for _ in range(options.runs):
        truth, judge, _ = cases(random, n, 0.1, right)
        grid = np.full((raters, n), GAP)
        chosen = random.random((raters, n)).argsort(0)[:2]
        grid[chosen, np.arange(n)] = truth ^ (random.random((2, n)) > right)
        ratings = Ratings.of(judge, grid.T, 2, None)
        tally, sizes = in_pairs(ratings, with_judge=True)
        runs.append(
            (
                ratings.against(judge).figure(metrics.kappa(), ratings.weights),
                tally.figure(metrics.kappa(), np.kron([1, 0, 0], sizes)),
            )
        )
    flagged = 0.1 * right + 0.9 * (1 - right)
    kappa = 1 - right * (1 - right) / (flagged * (1 - flagged))
    cells = (summary(figures, kappa) for figures in zip(*runs, strict=True))
    return f"| {raters} | {n:,} | {' | '.join(cells)} |"


def rare_labels(options, n):
    random, shares, runs = np.random.default_rng(options.seed), [0.8, 0.1, 0.05, 0.05], []
    for _ in range(options.runs):
        truth = random.choice(4, n, p=shares)
        judge = (truth + random.integers(1, 4, n) * (random.random(n) > options.right)) % 4
        tally = Ratings.of(judge, truth[:, None], 4, None).against(judge)
        runs.append(tally.figure(metrics.balanced_accuracy(tally.tables)))
    return f"| {n:,} | {summary(runs, options.right)} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--right", type=float, default=0.9, help="the judge's accuracy by class")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        print("| Groups | Failures | Labels | Kappa | Accuracy | Rate, random | Rate, by class |")
        settings = product(GROUP_SIZES, (0.5, 0.1), (30, 100, 1000))
        for line in pool.map(partial(coverage, options), settings):
            print(line, flush=True)
        print("\n| Failures | Corrected, 200 labels | Width of the labels alone | Ratio |")
        print(*pool.map(partial(gain, options), (0.2, 0.35, 0.5)), sep="\n")
        print("\n| Raters, two a case | Labels | Judge's kappa | Raters' kappa |")
        print(*pool.map(partial(crowd, options), [(3, 100), (10, 100), (10, 1000)]), sep="\n")
        print("\n| Labels, of four kinds | Balanced accuracy |")
        print(*pool.map(partial(rare_labels, options), (30, 100)), sep="\n")
