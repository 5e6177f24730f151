"""The numbers that `fit` writes into a rubric, and how they are applied."""

import math
from collections.abc import Mapping
from typing import TypeVar

from pydantic import Field

from judgekit.rubric.criterion import Criterion
from judgekit.rubric.labels import LabelName, Part

Key = TypeVar("Key")
INTERCEPT = "intercept"
Weights = dict[LabelName, dict[str, float]]  # label or way -> feature or intercept -> weight


class Fitted(Part):
    """A logistic model for each criterion. It holds for one judging model alone."""

    sets: tuple[str, ...] = ()
    criteria: dict[str, Weights] = Field(default_factory=dict)


def softmax(logits: Mapping[Key, float]) -> dict[Key, float]:
    top = max(logits.values())
    odds = {label: math.exp(logit - top) for label, logit in logits.items()}
    return {label: value / sum(odds.values()) for label, value in odds.items()}


def _logit(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    values = {**features, INTERCEPT: 1.0}
    return sum(weight * values.get(name, 0.0) for name, weight in weights.items())


def open_ways(criterion: Criterion, features: Mapping[str, float]) -> list[str]:
    """The ways of `any_of` that have something to go on: their first feature."""
    return [way for way, names in criterion.any_of.items() if features.get(names[0])]


def predict(
    weights: Weights, criterion: Criterion, features: Mapping[str, float]
) -> dict[str, float]:
    """Each label's probability. A label without weights has logit 0, a missing feature value 0."""
    if weights.keys() <= criterion.labels.keys():
        return softmax(
            {label: _logit(weights.get(label, {}), features) for label in criterion.labels}
        )
    ways = [way for way in open_ways(criterion, features) if way in weights]
    none = math.prod(softmax({0: 0.0, 1: _logit(weights[way], features)})[0] for way in ways)
    return dict(zip(criterion.labels, (1.0 - none, float(none)), strict=True))
