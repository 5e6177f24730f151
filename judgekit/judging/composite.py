"""The base of judges that are made of other judges: panels, cascades and pairs."""

import hashlib
from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Any, Literal, TypedDict, Unpack

from judgekit.judging.base import CaseJudge, JudgeOne
from judgekit.results.verdict import CriterionResult, Fault, Usage, Verdict
from judgekit.runs.runner import NOT_SENT
from judgekit.transcripts.case import Case


class Changes(TypedDict, total=False):
    """The fields in which a composite's verdict may differ from that of its leading part."""

    status: Literal["abstained"]
    label: None
    score: None
    confidence: float | None
    explanation: str
    criteria: dict[str, CriterionResult]
    measures: dict[str, Any]
    error: Fault


def abstained(why: str) -> Changes:
    return Changes(status="abstained", label=None, score=None, confidence=None, explanation=why)


def is_not_sent(verdict: Verdict) -> bool:
    return verdict.error is not None and verdict.error.kind == NOT_SENT.kind


class Composite(CaseJudge):
    def __init__(self, members: Sequence[CaseJudge]) -> None:
        self._members, self.rubric = members, members[0].rubric
        self.model, self.depth = self._name(), max(member.depth for member in members)
        hashes = dict.fromkeys(member.provenance.rubric_hash for member in members)
        own = members[0].provenance.rubric_hash
        if len(hashes) > 1:
            own = hashlib.sha256(" ".join(hashes).encode()).hexdigest()[: len(own)]
        update = {"model": self.model, "rubric_hash": own}
        self.provenance = members[0].provenance.model_copy(update=update)

    @abstractmethod
    def _name(self) -> str: ...

    @abstractmethod
    async def _combine(self, case: Case, members: Sequence[JudgeOne]) -> Verdict: ...

    def model_judges(self) -> list[Any]:
        return [model_judge for member in self._members for model_judge in member.model_judges()]

    async def open(self) -> JudgeOne:
        return partial(self._combine, members=[await each.open() for each in self._members])

    def _from(
        self,
        lead: Verdict,
        parts: Sequence[Verdict],
        warning: str | None = None,
        **fields: Unpack[Changes],
    ) -> Verdict:
        """Return a verdict made of `parts`, with the criteria and evidence of `lead`."""
        warnings = [*(text for part in parts for text in part.warnings), warning]
        whole = {
            "parts": list(parts),
            "usage": sum((part.usage for part in parts), Usage()),
            "warnings": list(dict.fromkeys(filter(None, warnings))),
            "provenance": self.provenance,
        }
        return lead.model_copy(update={**whole, **fields})
