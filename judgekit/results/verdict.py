"""The verdict, which is also its stored format: one JSON object a line."""

import json
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

NOT_APPLICABLE = "n/a"


class Result(BaseModel):
    model_config = ConfigDict(frozen=True)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values. Metadata that JSON cannot hold becomes text, and NaN null."""
        text = json.dumps(self.model_dump(mode="json", fallback=str))
        return dict(json.loads(text, parse_constant=lambda _: None))

    def to_json(self) -> str:
        # Half a surrogate pair is valid in JSON but not in UTF-8, so it stays an escape.
        text = json.dumps(self.to_dict(), ensure_ascii=False)
        return text.encode(errors="backslashreplace").decode()


class Evidence(Result):
    """A quote that code has found at `index` of the case's messages, context or reference."""

    source: Literal["messages", "context", "reference"] = "messages"
    index: int
    quote: str


class CriterionResult(Result):
    """One criterion's answer. With the label `n/a`, `score` and `passed` are None."""

    label: str
    score: float | None = None
    passed: bool | None = None
    by: Literal["code", "model"]
    probabilities: dict[str, float] | None = None
    explanation: str = ""
    evidence: list[Evidence] = Field(default_factory=list)
    dropped_quotes: int = 0


class Usage(Result):
    """What judging used. An unknown cost is None."""

    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = None

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            requests=self.requests + other.requests,
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
        )


class Fault(Result):
    kind: str
    message: str


class CaseInfo(Result):
    set: str | None = None
    group: str | None = None
    known_flake: bool = False
    metadata: dict[str, Any] = Field(default_factory=dict)


class Provenance(Result):
    rubric: str
    rubric_hash: str
    model: str
    judgekit: str


class Verdict(Result):
    """What a judge made of one case. `label` and `score` are None unless `status` is `ok`."""

    format: Literal[1] = 1
    id: str
    status: Literal["ok", "abstained", "error"]
    label: str | None = None
    score: float | None = None
    confidence: float | None = None
    explanation: str = ""
    criteria: dict[str, CriterionResult] = Field(default_factory=dict)
    measures: dict[str, Any] = Field(default_factory=dict)
    usage: Usage = Usage()
    error: Fault | None = None
    warnings: list[str] = Field(default_factory=list)
    parts: list["Verdict"] = Field(default_factory=list)
    case: CaseInfo = CaseInfo()
    provenance: Provenance

    @model_validator(mode="after")
    def _a_failure_is_never_a_label(self) -> Self:
        if self.status == "ok" and self.label is None:
            raise ValueError("a verdict with status ok needs a label")
        if self.status != "ok" and (self.label is not None or self.score is not None):
            raise ValueError(f"a verdict with status {self.status} cannot have a label or score")
        return self
