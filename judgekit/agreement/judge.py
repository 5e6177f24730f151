"""All the figures for one judge against given labels, and for the difference between two."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import partial

import numpy as np

from judgekit.agreement import metrics
from judgekit.agreement.calibration import calibration
from judgekit.agreement.metrics import Array, Codes
from judgekit.agreement.ratings import Ratings
from judgekit.agreement.tally import Tally, confusion_prior
from judgekit.results.agreement import UNORDERED, Agreement, Figure, LabelFigures


class Order(Enum):
    NONE = auto()
    RANKED = auto()  # the ordinal figures are added
    SCALE = auto()  # as RANKED, and `kappa` is the weighted kappa


def agreement(
    ratings: Ratings, labels: Sequence[str], order: Order, confidence: Array
) -> Agreement:
    """Return the judge's agreement with the ratings.

    With several raters, a figure is the mean of the judge's figure with each. The confusion
    matrix and the figures per label count every rating.
    """
    if not len(ratings.case):
        return _empty_agreement(labels)
    tally = ratings.against(ratings.judge)
    figure = partial(tally.figure, weights=ratings.weights)
    plain = figure(metrics.kappa())
    weighted = spearman = Figure(reason=UNORDERED)
    if order is not Order.NONE:
        weighted, spearman = figure(metrics.kappa(True)), figure(metrics.SPEARMAN)
    counts = tally.tables.sum(0).astype(np.intp).tolist()
    return Agreement(
        judged=len(ratings.judge),
        scale=order is Order.SCALE,
        accuracy=figure(metrics.ACCURACY),
        balanced_accuracy=figure(metrics.balanced_accuracy(tally.tables)),
        kappa=weighted if order is Order.SCALE else plain,
        unweighted_kappa=plain,
        weighted_kappa=weighted,
        spearman=spearman,
        macro_f1=figure(metrics.macro_f1(tally.tables)),
        **calibration(ratings, confidence),
        confusion={
            given: dict(zip(labels, row, strict=False))
            for given, row in zip(labels, counts, strict=False)
        },
        per_label=dict(zip(labels, _per_label(tally), strict=False)),
    )


def _per_label(tally: Tally) -> Iterator[LabelFigures]:
    for code in range(tally.tables.shape[-1]):
        one_vs_rest = (np.arange(tally.tables.shape[-1]) == code).astype(np.intp)
        one = tally.merged(one_vs_rest, one_vs_rest, confusion_prior(2))
        precision, recall, f1 = map(one.figure, metrics.PER_LABEL)
        given, judged = int(one.tables[0, 1].sum()), int(one.tables[0, :, 1].sum())
        yield LabelFigures(given=given, judged=judged, precision=precision, recall=recall, f1=f1)


def _empty_agreement(labels: Sequence[str]) -> Agreement:
    none = Figure(reason="no case was judged")
    names = [name for name, field in Agreement.model_fields.items() if field.annotation is Figure]
    unused = LabelFigures(given=0, judged=0, precision=none, recall=none, f1=none)
    return Agreement.model_validate(
        {
            **dict.fromkeys(names, none),
            "judged": 0,
            "confusion": {given: dict.fromkeys(labels, 0) for given in labels},
            "per_label": dict.fromkeys(labels, unused),
        }
    )


def contrast(ratings: Ratings, other: Codes, scale: bool) -> dict[str, tuple[Figure, ...]]:
    """Return, for each metric, the judge's figure, the other's, and the other's minus it."""
    first, second = ratings.against(ratings.judge), ratings.against(other)
    both = ratings.against(ratings.judge, other)
    signs = np.kron([-1.0, 1.0], ratings.weights)
    makers = {
        "kappa": lambda _: metrics.kappa(scale),
        "accuracy": lambda _: metrics.ACCURACY,
        "balanced_accuracy": metrics.balanced_accuracy,
        "macro_f1": metrics.macro_f1,
    }
    return {
        name: tuple(
            tally.figure(make(tally.tables), weights)
            for tally, weights in (
                (first, ratings.weights),
                (second, ratings.weights),
                (both, signs),
            )
        )
        for name, make in makers.items()
    }
