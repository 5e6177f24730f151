"""Inter-rater agreement, and the judge's agreement on the same cases."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import fisher_exact

from judgekit.agreement import metrics
from judgekit.agreement.alt_test import alt_test
from judgekit.agreement.metrics import Array, Codes
from judgekit.agreement.ratings import Ratings
from judgekit.agreement.tally import Entries, Tally
from judgekit.results.agreement import Rater, Raters


def among_raters(
    ratings: Ratings, names: Sequence[str], scale: bool, epsilon: float
) -> Raters | None:
    """Return the figures that compare raters, or None if no case has two ratings."""
    if not len(ratings.pairs[0]):
        return None
    kappa, several = metrics.kappa(scale), ratings.per_case > 1
    pairs, sizes = in_pairs(ratings, len(names))
    raters, judge = np.kron([1, 0, 0], sizes), np.kron([0, 1, 1], sizes)
    count = ratings.per_case[ratings.case[ratings.pairs[0]]]
    alpha = metrics.krippendorff(int(ratings.per_case[several].sum()), scale)
    votes = votes_on(ratings)
    return Raters(
        cases=int(several.sum()),
        disputed=int((votes.max(1) < ratings.per_case).sum()),
        ties=int(((votes == votes.max(1, keepdims=True)).sum(1) > 1)[several].sum()),
        kappa=pairs.figure(kappa, raters),
        accuracy=pairs.figure(metrics.ACCURACY, raters),
        judge_kappa=pairs.figure(kappa, judge),
        judge_accuracy=pairs.figure(metrics.ACCURACY, judge),
        gap=pairs.figure(kappa, judge - raters),
        fleiss_kappa=_coincidences(ratings, 1 / (count * (count - 1))).figure(metrics.FLEISS),
        krippendorff_alpha=_coincidences(ratings, 1 / (count - 1)).figure(alpha),
        per_rater={
            names[number]: _with_rater(ratings, number, scale)
            for number in np.unique(ratings.rater)
        },
        alt_test=alt_test(ratings, names, scale, epsilon),
    )


def votes_on(ratings: Ratings) -> Codes:
    """Return a matrix of cases by labels, with the number of raters who gave each."""
    cells, shape = ratings.case * ratings.labels + ratings.label, (-1, ratings.labels)
    return np.bincount(cells, minlength=len(ratings.judge) * ratings.labels).reshape(shape)


def in_pairs(ratings: Ratings, raters: int) -> tuple[Tally, Codes]:
    """Return confusion matrices on each pair of raters' common cases, and the pairs' sizes.

    The matrices come in three blocks: rater against rater, first rater against judge, and second
    rater against judge.
    """
    first, second = ratings.pairs
    owners = ratings.rater[first] * raters + ratings.rater[second]
    pair, _ = ratings.tables_for(owners, int((ratings.per_case > 1).sum()))
    case, sizes = ratings.case[first], np.bincount(pair)
    one, other, judge = ratings.label[first], ratings.label[second], ratings.judge[case]
    tables = pair + len(sizes) * np.arange(3)[:, None]
    entries = Entries(case, [one, one, other], [other, judge, judge], tables)
    return ratings.tally(entries, 3 * len(sizes)), sizes


def _coincidences(ratings: Ratings, amounts: Array) -> Tally:
    one, other = (ratings.label[places] for places in ratings.pairs)
    case = ratings.case[ratings.pairs[0]]
    return ratings.tally(Entries(case, [one, other], [other, one], amount=amounts))


def _with_rater(ratings: Ratings, number: int, scale: bool) -> Rater:
    rated = ratings.rater == number
    case = ratings.case[rated]
    tally = ratings.tally(Entries(case, ratings.label[rated], ratings.judge[case]))
    return Rater(
        cases=len(case),
        kappa=tally.figure(metrics.kappa(scale)),
        accuracy=tally.figure(metrics.ACCURACY),
    )


def tie_breakers(ratings: Ratings) -> list[int]:
    """Return the raters who mainly labelled disputed cases, which is a biased sample."""
    votes, found = votes_on(ratings), []
    for number in np.unique(ratings.rater):
        rated, others = ratings.rater == number, votes.copy()
        others[ratings.case[rated], ratings.label[rated]] -= 1
        count = others.sum(1)
        took_part, split = (count < ratings.per_case)[count > 1], (others.max(1) < count)[count > 1]
        table = np.bincount(2 * took_part + split, minlength=4).reshape(2, 2)
        mainly = table[1, 1] > table[1, 0] and table[0, 0] > table[0, 1]
        if mainly and fisher_exact(table).pvalue < 0.001:
            found.append(int(number))
    return found
