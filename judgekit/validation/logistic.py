"""Fit one criterion's weights, where a case's label is that of its worst item."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from judgekit.rubric.criterion import Criterion
from judgekit.rubric.fitted import INTERCEPT, Weights, predict

Features = Mapping[str, float]

_INVERSE_PENALTY = 10.0  # features run from 0 to 1
_ROUNDS = 8


@dataclass(frozen=True)
class Example:
    items: Sequence[Features]
    label: str


def worst(weights: Weights, criterion: Criterion, items: Sequence[Features]) -> Features:
    def expected_score(item: Features) -> float:
        chances = predict(weights, criterion.labels, item)
        return sum(criterion.score(label) * chance for label, chance in chances.items())

    return min(items, key=expected_score)


def fit_weights(criterion: Criterion, examples: Sequence[Example]) -> Weights:
    """No label says which item was the worst, so fit, pick the worst by that fit, and repeat."""
    rows = [(item, e.label, 1 / len(e.items)) for e in examples for item in e.items]
    weights = _regress(criterion, rows)
    for _ in range(_ROUNDS):
        picked = [(worst(weights, criterion, e.items), e.label, 1.0) for e in examples]
        if picked == rows:
            break
        rows, weights = picked, _regress(criterion, picked)
    return weights


def _regress(criterion: Criterion, rows: Sequence[tuple[Features, str, float]]) -> Weights:
    from sklearn.linear_model import LogisticRegression

    names = [name for name in criterion.features if any(name in item for item, _, _ in rows)]
    labels = list(criterion.labels)[::-1]  # with two labels, the weights are the first one's
    model = LogisticRegression(C=_INVERSE_PENALTY, max_iter=2000, tol=1e-8).fit(
        [[item.get(name, 0.0) for name in names] for item, _, _ in rows],
        [labels.index(label) for _, label, _ in rows],
        sample_weight=[weight for _, _, weight in rows],
    )
    fitted = zip(labels[-len(model.coef_) :], model.intercept_, model.coef_, strict=True)
    return {
        label: {
            name: round(float(weight), 3)
            for name, weight in zip([INTERCEPT, *names], [intercept, *row], strict=True)
        }
        for label, intercept, row in reversed(list(fitted))
    }
