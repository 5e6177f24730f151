"""The verdict, which is also its stored format: one JSON object a line."""

import json
import re
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

NOT_APPLICABLE = "n/a"
FIRST, TIE, SECOND = "first", "tie", "second"  # the labels of a pair
ESCALATED, ORDERS_AGREE = "escalated", "orders_agree"  # measures of a cascade and of a pair
Source = Literal["messages", "context", "reference"]
_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")  # valid in JSON, but `splitlines` cuts there


class Result(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values. Metadata that JSON cannot hold becomes text, and NaN null."""
        text = json.dumps(self.model_dump(mode="json", fallback=str))
        return dict(json.loads(text, parse_constant=lambda _: None))

    def to_json(self) -> str:
        try:
            text = self.model_dump_json(fallback=str)
        except ValueError:
            # Half a surrogate pair is valid in JSON but not in UTF-8, so it stays an escape.
            text = json.dumps(self.to_dict(), ensure_ascii=False)
            text = text.encode(errors="backslashreplace").decode()
        return _LINE_BREAKS.sub(lambda found: json.dumps(found[0])[1:-1], text)


class Span(Result):
    """A place in a case: the entry at `index` of its messages, context or reference, from 0.

    `start` and `end` count characters in that entry's text. They are None for a tool call.
    """

    source: Source = "messages"
    index: int
    start: int | None = None
    end: int | None = None


class Evidence(Span):
    """A quote that code has found in the case. Outside an entry's own text, it has no `start`."""

    quote: str


class Finding(Result):
    """The judgement of one item, such as a claim. `key` names the item alike in every run.

    `text` has the words of an item that is a part of a message.
    `grade` is the finer word behind the label, if the criterion has `grades`. `cause` quotes the
    user's message that led to a fault, if the criterion `blames_user` and the judge names one.
    """

    kind: str
    key: str
    span: Span
    text: str = ""
    label: str
    score: float
    passed: bool = True
    grade: str | None = None
    cause: Evidence | None = None
    weight: float = 1.0
    probabilities: dict[str, float] | None = None
    explanation: str = ""
    details: dict[str, float] = Field(default_factory=dict)
    evidence: list[Evidence] = Field(default_factory=list)


class CriterionResult(Result):
    """One criterion's answer. With the label `n/a`, `score` and `passed` are None.

    `decided_by` is the key of the failing finding that gave the label, if there is one.
    `details` has the values of the cues and signals behind the label.
    """

    label: str
    score: float | None = None
    passed: bool | None = None
    by: Literal["code", "model"]
    probabilities: dict[str, float] | None = None
    explanation: str = ""
    details: dict[str, float] = Field(default_factory=dict)
    evidence: list[Evidence] = Field(default_factory=list)
    dropped_quotes: int = 0
    findings: list[Finding] = Field(default_factory=list)
    decided_by: str | None = None


class Usage(Result):
    """What judging used in this run: a reply from the cache counts in `cached` alone.

    `input_tokens` includes those that the provider's prompt cache read and wrote.
    An unknown cost is None.
    """

    requests: int = 0
    cached: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    cost_usd: float | None = None

    def __add__(self, other: "Usage") -> "Usage":
        mine, theirs = self.__dict__, other.__dict__
        counts = {name: mine[name] + theirs[name] for name in mine if name != "cost_usd"}
        known = [part.cost_usd for part in (self, other) if part.cost_usd is not None]
        unknown = any(p.cost_usd is None and (p.requests or p.cached) for p in (self, other))
        return Usage(**counts, cost_usd=sum(known) if known and not unknown else None)


class Fault(Result):
    kind: str
    message: str


class CaseInfo(Result):
    set: str | None = None
    group: str | None = None
    known_flake: bool = False
    metadata: dict[str, Any] = Field(default_factory=dict)
    hash: str | None = None  # of the transcript, which labels record too
    split: str | None = None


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


def has_both_orders(verdict: Verdict) -> bool:
    """Whether the verdict's parts are a pair's two orders, and not the votes of a panel."""
    own = len(verdict.parts) == 2 and not any(part.parts for part in verdict.parts)
    return own and ORDERS_AGREE in verdict.measures
