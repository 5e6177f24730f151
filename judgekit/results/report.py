"""What `validate` finds."""

from pydantic import Field

from judgekit.results.verdict import Evidence, Provenance, Result, Verdict


class Figure(Result):
    """A value with its 95% interval. What is undefined is None, and `reason` says why."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    reason: str | None = None

    def __str__(self) -> str:
        if self.value is None:
            return f"undefined ({self.reason})"
        if self.low is None or self.high is None:
            return f"{self.value:.3f} ({self.reason})"
        return f"{self.value:.3f} ({self.low:.3f} to {self.high:.3f})"


class Agreement(Result):
    """Agreement on `judged` cases. `confusion[given][judge's]` counts them."""

    judged: int
    accuracy: Figure
    kappa: Figure
    macro_f1: Figure
    confusion: dict[str, dict[str, int]]


class Disagreement(Result):
    id: str
    given: str
    judge: str
    confidence: float | None = None
    explanation: str = ""
    evidence: list[Evidence] = Field(default_factory=list)


class Report(Agreement):
    """How a judge's labels compare with a set's. `n` is `judged` + `errors` + `abstained`."""

    n: int
    errors: int
    abstained: int
    label_source: str
    left_out: dict[str, int] = Field(default_factory=dict)
    criteria: dict[str, Agreement] = Field(default_factory=dict)
    disagreements: list[Disagreement] = Field(default_factory=list)
    warnings: list[str] = Field(default_factory=list)
    provenance: Provenance | None = None
    verdicts: list[Verdict] = Field(default_factory=list, exclude=True, repr=False)
