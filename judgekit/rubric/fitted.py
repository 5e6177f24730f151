"""The numbers that `fit` writes into a rubric, and how they are applied."""

import math
from collections.abc import Iterable, Mapping
from typing import TypeVar

from pydantic import Field

from judgekit.rubric.labels import LabelName, Part

Key = TypeVar("Key")
INTERCEPT = "intercept"
Weights = dict[LabelName, dict[str, float]]  # label -> feature or intercept -> weight


class Fitted(Part):
    """A logistic model for each criterion. It holds for one judging model alone."""

    sets: tuple[str, ...] = ()
    criteria: dict[str, Weights] = Field(default_factory=dict)


def softmax(logits: Mapping[Key, float]) -> dict[Key, float]:
    top = max(logits.values())
    odds = {label: math.exp(logit - top) for label, logit in logits.items()}
    return {label: value / sum(odds.values()) for label, value in odds.items()}


def predict(
    weights: Weights, labels: Iterable[str], features: Mapping[str, float]
) -> dict[str, float]:
    """Each label's probability. A label without weights has logit 0, a missing feature value 0."""
    values = {**features, INTERCEPT: 1.0}
    return softmax(
        {
            label: sum(w * values.get(name, 0.0) for name, w in weights.get(label, {}).items())
            for label in labels
        }
    )
