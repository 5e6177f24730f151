"""Figures of agreement, each with its interval."""

from pydantic import Field

from judgekit.results.verdict import Result

# The reasons of figures that do not apply at all. Tables leave these figures out.
UNORDERED = "the labels have no order"
NO_CONFIDENCE = "the judge gave no probabilities"


class Figure(Result):
    """A value with its 95% interval. What is undefined is None, and `reason` says why."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    reason: str | None = None

    def __format__(self, spec: str) -> str:
        spec = spec or ".3f"
        if self.value is None:
            return f"undefined ({self.reason})"
        if self.low is None or self.high is None:
            return f"{self.value:{spec}} ({self.reason})"
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"

    def __str__(self) -> str:
        return format(self)


class LabelFigures(Result):
    """One label's figures. `given` and `judged` count how often each side used it."""

    given: int
    judged: int
    precision: Figure
    recall: Figure
    f1: Figure


class Bin(Result):
    """A bin of the reliability diagram: `n` labels, their mean confidence and their accuracy."""

    n: int
    confidence: float
    accuracy: Figure


class Agreement(Result):
    """Agreement on `judged` cases. `confusion[given][judge's]` counts them.

    `kappa` is `weighted_kappa` if the labels are a `scale`, and else `unweighted_kappa`.
    """

    judged: int
    scale: bool = False
    accuracy: Figure
    balanced_accuracy: Figure
    kappa: Figure
    unweighted_kappa: Figure
    weighted_kappa: Figure
    spearman: Figure
    macro_f1: Figure
    brier: Figure
    calibration_error: Figure
    reliability: list[Bin] = Field(default_factory=list)
    confusion: dict[str, dict[str, int]]
    per_label: dict[str, LabelFigures]


class Rater(Result):
    """One rater against the judge, or against the other raters, on their common cases."""

    cases: int
    kappa: Figure
    accuracy: Figure


class AltTest(Result):
    """The alternative annotator test, which passes at a `winning_rate` of one half.

    That is the share of raters whom the judge could replace, or None if no rater could be tested.
    """

    epsilon: float
    passed: bool | None = None
    winning_rate: float | None = None
    advantage: Figure
    p_values: dict[str, float] = Field(default_factory=dict)
    untested: list[str] = Field(default_factory=list)


class RaterFigures(Result):
    """The raters' agreement with each other, on the `cases` that have several ratings.

    On `disputed` cases the raters differ; `ties` are those among them with no single commonest
    label.
    """

    cases: int
    disputed: int
    ties: int
    kappa: Figure
    accuracy: Figure
    fleiss_kappa: Figure
    krippendorff_alpha: Figure


class Raters(RaterFigures):
    """The raters' agreement and the judge's, on judged cases. `gap` is `judge_kappa - kappa`."""

    judge_kappa: Figure
    judge_accuracy: Figure
    gap: Figure
    per_rater: dict[str, Rater]
    alt_test: AltTest
