"""The figures that only items have, and those of a judge that always gives the same answer."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from judgekit.agreement import metrics
from judgekit.agreement.metrics import Codes
from judgekit.agreement.ratings import Ratings
from judgekit.agreement.tally import Entries, Tally, confusion_prior
from judgekit.results.agreement import Figure


def accuracy(ratings: Ratings, answers: Codes | int) -> Figure:
    """Return how often the answers equal the ratings, however many labels there are."""
    if not len(ratings.case):
        return Figure(reason="there is no such case")
    right = ratings.label == np.broadcast_to(answers, ratings.judge.shape)[ratings.case]
    hits = replace(ratings, label=right.astype(np.intp), labels=2)
    return hits.against(np.ones_like(ratings.judge)).figure(metrics.ACCURACY, ratings.weights)


def best_constant(ratings: Ratings) -> int:
    """Return the label with the best accuracy. Each rater weighs as in that figure."""
    table, weights = ratings.by_rater
    return int(np.bincount(ratings.label, (weights / np.bincount(table))[table]).argmax())


def f1(ratings: Ratings, label: int, answers: Codes | int) -> Figure:
    """Return one label's F1, as the mean over the raters."""
    given = replace(ratings, label=(ratings.label == label).astype(np.intp), labels=2)
    judged = np.broadcast_to(answers, ratings.judge.shape) == label
    return given.against(judged.astype(np.intp)).figure(metrics.PER_LABEL[2], ratings.weights)


def on_characters(ratings: Ratings, marked: Sequence[int], flagged: Sequence[int]) -> list[Figure]:
    """Return precision, recall and F1 over all characters, as RAGTruth defines them.

    A set of characters is an integer with a bit for each. The ratings' labels are positions in
    `marked`, and `flagged` has the judge's set for each case.
    """
    pairs = [(marked[x], flagged[n]) for x, n in zip(ratings.label, ratings.case, strict=True)]
    counts = [[both.bit_count() for both in (a & b, a & ~b, b & ~a)] for a, b in pairs]
    table, weights = ratings.by_rater
    # The characters that neither side marked are in no figure, and would only inflate the prior.
    entries = Entries(ratings.case[:, None], [1, 1, 0], [1, 0, 1], table[:, None], counts)
    tally = Tally.of(entries, confusion_prior(2), ratings.groups, len(weights))
    return [tally.figure(metric, weights) for metric in metrics.PER_LABEL]
