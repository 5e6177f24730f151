"""The numbers that `fit` writes into a rubric, and how they are applied."""

import math
from collections.abc import Mapping
from typing import Literal, Self

from pydantic import Field, model_validator

from judgekit._math import softmax
from judgekit.rubric.criterion import Criterion
from judgekit.rubric.labels import LabelName, RubricPart

INTERCEPT = "intercept"
Weights = dict[LabelName, dict[str, float]]  # label or group -> feature or intercept -> weight


class Bound(RubricPart):
    """At this confidence or above, the judge errs on at most `max_error` of the cases.

    `answered` is the share of the labelled cases that reached it.
    """

    max_error: float = Field(gt=0, lt=1)
    threshold: float = Field(ge=0, le=1)
    answered: float = Field(ge=0, le=1)


class Abstention(RubricPart):
    """The bounds that `cases` labels support, at `confidence`. `max_error` puts one in force."""

    max_error: float | None = Field(default=None, gt=0, lt=1)
    confidence: float = Field(gt=0, lt=1)
    cases: int = Field(ge=1)
    groups: int = Field(ge=1)
    bounds: tuple[Bound, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _has_a_threshold(self) -> Self:
        if self.max_error is not None and self.within(self.max_error) is None:
            raise ValueError(f"none of the bounds is as low as max_error {self.max_error:g}")
        return self

    def within(self, max_error: float) -> Bound | None:
        """The bound that answers the most cases and keeps to `max_error`."""
        kept = (bound for bound in self.bounds if bound.max_error <= max_error)
        return min(kept, key=lambda bound: bound.threshold, default=None)

    @property
    def in_force(self) -> Bound | None:
        bound = None if self.max_error is None else self.within(self.max_error)
        return bound and bound.model_copy(update={"max_error": self.max_error})


class Fitted(RubricPart):
    """A logistic model for each criterion. It holds for one judging model alone.

    `requires` has what the labelled cases had and the numbers need: a `reference` for a chosen
    signal, and from a hosted model `probabilities`, or `findings` if it answered item by item.
    `seen` has digests of those cases, by which `validate` knows them under another name.
    `warning` says where the numbers did no better than chance; the embedded model repeats it.
    """

    sets: tuple[str, ...] = ()
    requires: tuple[Literal["reference", "probabilities", "findings"], ...] = ()
    criteria: dict[str, Weights] = Field(default_factory=dict)
    abstention: Abstention | None = None
    warning: str = ""
    seen: str = ""


def weighed(weights: Weights) -> list[str]:
    """The features that have a weight."""
    return list(dict.fromkeys(n for own in weights.values() for n in own if n != INTERCEPT))


def logit(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    values = {**features, INTERCEPT: 1.0}
    return sum(weight * values.get(name, 0.0) for name, weight in weights.items())


def open_groups(criterion: Criterion, features: Mapping[str, float]) -> list[str]:
    """The groups of `any_of` whose first feature is present."""
    return [way for way, names in criterion.any_of.items() if features.get(names[0])]


def predict(
    weights: Weights, criterion: Criterion, features: Mapping[str, float]
) -> dict[str, float]:
    """Each label's probability. A label without weights has logit 0, a missing feature value 0."""
    if weights.keys() <= criterion.labels.keys():
        return softmax(
            {label: logit(weights.get(label, {}), features) for label in criterion.labels}
        )
    ways = [way for way in open_groups(criterion, features) if way in weights]
    none = math.prod(softmax({0: 0.0, 1: logit(weights[way], features)})[0] for way in ways)
    return dict(zip(criterion.labels, (1.0 - none, float(none)), strict=True))
