"""Fit one criterion's weights, where a case's label is that of its worst item."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from judgekit.rubric.criterion import LEANING, Criterion
from judgekit.rubric.fitted import INTERCEPT, Weights, logit, open_groups, predict

Features = Mapping[str, float]
Rows = Sequence[tuple[Features, str, float]]  # with the label, and the weight of the row

_INVERSE_PENALTY = 30.0  # features run from 0 to 1
_ROUNDS = 8
_MOST_CHOSEN = 4


@dataclass(frozen=True)
class Example:
    """A case's items. `marks` has each item's own label or None, if raters marked any."""

    items: Sequence[Features]
    label: str
    marks: Sequence[str | None] = ()
    weight: float = 1.0

    @property
    def rows(self) -> Rows:
        """The marked items, which together weigh as much as the case."""
        pairs = zip(self.items, self.marks, strict=False)
        return [(item, mark, self.weight / len(self.items)) for item, mark in pairs if mark]

    @property
    def suspects(self) -> Sequence[Features]:
        """The items that may have given the case its label."""
        return [item for item, mark, _ in self.rows if mark == self.label] or self.items


def worst(weights: Weights, criterion: Criterion, items: Sequence[Features]) -> Features:
    if len(items) == 1:
        return items[0]
    return min(items, key=lambda item: criterion.expected_score(predict(weights, criterion, item)))


def fit_weights(
    criterion: Criterion, examples: Sequence[Example], features: Sequence[str] | None = None
) -> Weights:
    """Where no mark says which item was the worst, fit, pick the worst by that fit, and repeat."""
    marked = [row for e in examples for row in e.rows]
    rows = [(item, e.label, e.weight / len(e.suspects)) for e in examples for item in e.suspects]
    # A hosted model answers no cues, so there are no ways to tell apart.
    by_cues = any(name in criterion.cues for item, _, _ in rows for name in item)
    plain = partial(_regress_with_signs, features=features or criterion.features)
    regress = _regress_ways if criterion.any_of and by_cues else plain
    weights = regress(criterion, rows + marked)
    for _ in range(_ROUNDS):
        picked = [(worst(weights, criterion, e.suspects), e.label, e.weight) for e in examples]
        if picked == rows:
            break
        rows, weights = picked, regress(criterion, picked + marked)
    is_binary = len(criterion.labels) == 2 and regress is plain
    return _calibrated(weights, criterion, examples) if marked and is_binary else weights


def _calibrated(weights: Weights, criterion: Criterion, examples: Sequence[Example]) -> Weights:
    """Scale and shift weights that were learnt from items, so that the worst item fits its case."""
    ((label, own),) = weights.items()
    rows = [
        ({"logit": logit(own, worst(weights, criterion, e.items))}, e.label, e.weight)
        for e in examples
    ]
    line = _regress(criterion, rows, ["logit"])[label]
    if line["logit"] <= 0:
        return weights
    scaled = {n: w * line["logit"] + line[INTERCEPT] * (n == INTERCEPT) for n, w in own.items()}
    return {label: {name: round(weight, 3) for name, weight in scaled.items()}}


def _regress_with_signs(criterion: Criterion, rows: Rows, features: Sequence[str]) -> Weights:
    """Drop the feature that goes furthest against its sign, until none does."""
    weights = _regress(criterion, rows, features)
    label, own = next(iter(weights.items()))
    against = {
        name: abs(own[name])
        for name, sign in criterion.signs.items()
        if own.get(name) and (own[name] > 0) != (criterion.passes(label) == (sign == "helps"))
    }
    if not against:
        return weights
    dropped = max(against, key=against.__getitem__)
    return _regress_with_signs(criterion, rows, [name for name in features if name != dropped])


def learn_weights(criterion: Criterion, examples: Sequence[Example]) -> Weights:
    """Weigh the cues and signals that the rubric names, or else choose what to weigh.

    The choice starts from thresholds on the model's leaning, or from its probabilities, and adds
    one signal at a time while that lowers the extended BIC (Chen and Chen, 2008).
    """
    if criterion.cues or criterion.signals:
        return fit_weights(criterion, examples)
    items = [item for example in examples for item in example.items]
    varying = [name for name in criterion.open_signals if len({item[name] for item in items}) > 1]

    def attempt(features: list[str]) -> tuple[float, list[str], Weights]:
        weights = fit_weights(criterion, examples, features)
        signals = sum(name in varying for name in features)
        # The probabilities add up to one, so one of them is free.
        terms = len(features) - (LEANING not in features)
        cost = terms * (len(criterion.labels) - 1) * math.log(len(examples))
        cost += signals * math.log(len(varying) or 1)
        return _deviance(weights, criterion, examples) + cost, features, weights

    best = min(attempt([LEANING]), attempt(list(criterion.features)))
    for _ in range(_MOST_CHOSEN):
        wider = min((attempt([*best[1], n]) for n in varying if n not in best[1]), default=best)
        if wider[0] >= best[0]:
            break
        best = wider
    return best[2]


def _deviance(weights: Weights, criterion: Criterion, examples: Sequence[Example]) -> float:
    """Twice the negative log-likelihood of the labels."""
    chances = (
        predict(weights, criterion, worst(weights, criterion, e.items))[e.label] for e in examples
    )
    return -2 * sum(math.log(max(chance, 1e-12)) for chance in chances)


def _regress(criterion: Criterion, rows: Rows, features: Sequence[str]) -> Weights:
    from sklearn.linear_model import LogisticRegression

    names = [name for name in features if any(name in item for item, _, _ in rows)]
    labels = list(criterion.labels)[::-1]  # with two labels, the weights are the first one's
    model = LogisticRegression(C=_INVERSE_PENALTY, max_iter=2000, tol=1e-8).fit(
        [[item.get(name, 0.0) for name in names] or [0.0] for item, _, _ in rows],
        [labels.index(label) for _, label, _ in rows],
        sample_weight=[weight for _, _, weight in rows],
    )
    fitted = zip(labels[-len(model.coef_) :], model.intercept_, model.coef_, strict=True)
    return {
        label: {
            name: round(float(weight), 3)
            for name, weight in zip([INTERCEPT, *names], [intercept, *row], strict=False)
        }
        for label, intercept, row in reversed(list(fitted))
    }


def _regress_ways(criterion: Criterion, rows: Rows) -> Weights:
    """A noisy-OR: each way is a logistic model, and the first label holds if any way says so."""
    import numpy as np
    from scipy.optimize import minimize

    ways = criterion.any_of
    terms = [(way, name) for way, names in ways.items() for name in (INTERCEPT, *names)]
    member = np.array([[way == other for other in ways] for way, _ in terms], dtype=float)
    slopes = np.array([name != INTERCEPT for _, name in terms])
    values = np.array(
        [[{**item, INTERCEPT: 1}.get(n, 0.0) for _, n in terms] for item, _, _ in rows]
    )
    is_open = np.array(
        [[way in open_groups(criterion, item) for way in ways] for item, _, _ in rows]
    )
    positive = np.array([label == next(iter(criterion.labels)) for _, label, _ in rows])
    share = np.array([weight for _, _, weight in rows])

    def loss(weights: Any) -> float:
        against = (np.logaddexp(0, (values * weights) @ member) * is_open).sum(1)  # -log P(none)
        misses = np.where(positive, -np.log(1e-4 - np.expm1(-against)), against)
        return float(share @ misses + (weights[slopes] ** 2).sum() / (2 * _INVERSE_PENALTY))

    best = minimize(loss, np.where(slopes, 0.0, -1.0), method="BFGS").x
    fitted: Weights = {way: {} for way in ways}
    for (way, name), weight in zip(terms, best, strict=True):
        fitted[way][name] = round(float(weight), 3)
    return fitted
