"""Inter-rater agreement, and the judge's agreement on the same cases."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from judgekit.agreement import metrics
from judgekit.agreement.alt_test import alt_test
from judgekit.agreement.metrics import Array, Codes
from judgekit.agreement.ratings import GAP, Ratings
from judgekit.agreement.tally import Entries, Tally
from judgekit.results.agreement import Rater, RaterFigures, Raters


def between_raters(ratings: Ratings, scale: bool) -> RaterFigures | None:
    """Return the figures that need no judge, or None if no case has two ratings."""
    if ratings.per_case.max(initial=0) < 2:
        return None
    return _rater_figures(ratings, scale, *in_pairs(ratings, with_judge=False))


def among_raters(
    ratings: Ratings, names: Sequence[str], scale: bool, epsilon: float
) -> Raters | None:
    """Return the raters' figures and the judge's beside them; None if no case has two ratings."""
    if ratings.per_case.max(initial=0) < 2:
        return None
    kappa, (pairs, sizes) = metrics.kappa(scale), in_pairs(ratings, with_judge=True)
    raters, judge = np.kron([1, 0, 0], sizes), np.kron([0, 1, 1], sizes)
    return Raters(
        **dict(_rater_figures(ratings, scale, pairs, raters)),
        judge_kappa=pairs.figure(kappa, judge),
        judge_accuracy=pairs.figure(metrics.ACCURACY, judge),
        gap=pairs.figure(kappa, judge - raters),
        per_rater={
            names[number]: _against(ratings.only(ratings.rater == number), scale)
            for number in np.unique(ratings.rater)
        },
        alt_test=alt_test(ratings, names, scale, epsilon),
    )


def with_the_others(ratings: Ratings, names: Sequence[str], scale: bool) -> dict[str, Rater]:
    """Return each rater's figures as the judge of the others, if they share a case with any."""
    found = {}
    for number in np.unique(ratings.rater[ratings.per_case[ratings.case] > 1]):
        own, labels = ratings.rater == number, np.full(len(ratings.judge), GAP)
        labels[ratings.case[own]] = ratings.label[own]
        others = replace(ratings, judge=labels).only(~own & (labels[ratings.case] != GAP))
        found[names[number]] = _against(others, scale)
    return found


def _against(ratings: Ratings, scale: bool) -> Rater:
    tally = ratings.against(ratings.judge)
    tally.large |= len(tally.tables) > 4  # there is one such tally for each rater
    return Rater(
        cases=len(ratings.judge),
        kappa=tally.figure(metrics.kappa(scale), ratings.weights),
        accuracy=tally.figure(metrics.ACCURACY, ratings.weights),
    )


def _rater_figures(ratings: Ratings, scale: bool, pairs: Tally, weights: Codes) -> RaterFigures:
    several, votes = ratings.per_case > 1, votes_on(ratings)
    count = ratings.per_case[ratings.case[ratings.pairs[0]]]
    alpha = metrics.krippendorff(int(ratings.per_case[several].sum()), scale)
    return RaterFigures(
        cases=int(several.sum()),
        disputed=int((votes.max(1) < ratings.per_case).sum()),
        ties=int(((votes == votes.max(1, keepdims=True)).sum(1) > 1)[several].sum()),
        kappa=pairs.figure(metrics.kappa(scale), weights),
        accuracy=pairs.figure(metrics.ACCURACY, weights),
        fleiss_kappa=_coincidences(ratings, 1 / (count * (count - 1))).figure(metrics.FLEISS),
        krippendorff_alpha=_coincidences(ratings, 1 / (count - 1)).figure(alpha),
    )


def votes_on(ratings: Ratings) -> Codes:
    """Return a matrix of cases by labels, with the number of raters who gave each."""
    cells, shape = ratings.case * ratings.labels + ratings.label, (-1, ratings.labels)
    return np.bincount(cells, minlength=len(ratings.judge) * ratings.labels).reshape(shape)


def in_pairs(ratings: Ratings, with_judge: bool) -> tuple[Tally, Codes]:
    """Return confusion matrices on each pair of raters' common cases, and the pairs' sizes.

    With the judge, two more blocks of matrices follow: the first rater against the judge, and the
    second rater against the judge.
    """
    first, second = ratings.pairs
    owners = ratings.rater[first] * (ratings.rater.max() + 1) + ratings.rater[second]
    pair, _ = ratings.tables_for(owners, int((ratings.per_case > 1).sum()))
    case, sizes, blocks = ratings.case[first], np.bincount(pair), 3 if with_judge else 1
    one, other, judge = ratings.label[first], ratings.label[second], ratings.judge[case]
    tables = pair + len(sizes) * np.arange(blocks)[:, None]
    entries = Entries(case, [one, one, other][:blocks], [other, judge, judge][:blocks], tables)
    return ratings.tally(entries, blocks * len(sizes)), sizes


def _coincidences(ratings: Ratings, amounts: Array) -> Tally:
    one, other = (ratings.label[places] for places in ratings.pairs)
    case = ratings.case[ratings.pairs[0]]
    return ratings.tally(Entries(case, [one, other], [other, one], amount=amounts))


def tie_breakers(ratings: Ratings) -> list[int]:
    """Return the raters who mainly labelled disputed cases, which is a biased sample."""
    from scipy.stats import fisher_exact  # slow to import, and one rater needs none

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
