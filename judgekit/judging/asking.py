"""The judge that asks one model."""

import asyncio
import warnings
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from typing import Any

from judgekit.files.limits import TOO_DEEP
from judgekit.judging.base import BaseJudge, failed, info_of, provenance
from judgekit.judging.decide import decide
from judgekit.judging.plan import Plan, make_plan
from judgekit.models.protocol import Failure, Model, Reply
from judgekit.results.verdict import Verdict
from judgekit.rubric.rubric import Rubric
from judgekit.runs.ordered import ordered_map
from judgekit.runs.retry import ask
from judgekit.transcripts.case import Case, Unreadable
from judgekit.transcripts.files import Cases, read_cases

Answered = tuple[Plan, list[Reply | Failure]]


class Asking(BaseJudge):
    def __init__(
        self,
        rubric: Rubric,
        params: Mapping[str, Any],
        backend: Model,
        concurrency: int,
        retries: int,
    ) -> None:
        self.rubric, self.model = rubric, backend.name
        self._params, self._backend = params, backend
        self._concurrency, self._retries = concurrency, retries
        self._warned = False
        self._provenance = provenance(rubric, params, self.model)

    async def astream(self, cases: Cases) -> AsyncGenerator[Verdict, None]:
        read = read_cases(cases)
        await self._prepare()
        self._warn_if_unfitted()
        async with aclosing(ordered_map(self._judge, read, self._concurrency)) as verdicts:
            async for verdict in verdicts:
                yield verdict

    async def _prepare(self) -> None:
        if self.rubric.questions:
            await asyncio.to_thread(self._backend.prepare)

    def _warn_if_unfitted(self) -> None:
        unfitted = self.rubric.questions and self.model not in self.rubric.fitted
        if self._backend.small and unfitted and not self._warned:
            self._warned = True
            warnings.warn(
                f"{self.model} is small and has not been fitted or measured on the rubric "
                f"{self.rubric.name!r}: check it with `validate`, or name a hosted model",
                stacklevel=1,
            )

    async def _answer(self, case: Case) -> Answered:
        plan = make_plan(self.rubric, self._params, case)
        replies: list[Reply | Failure] = []
        for request in plan.requests:
            replies.append(await ask(self._backend, request, self._retries))
            if isinstance(replies[-1], Failure):
                break
        return plan, replies

    async def _judge(self, case: Case | Unreadable) -> Verdict:
        if isinstance(case, Unreadable):
            return failed(case, "invalid_input", case.cause, self._provenance)
        try:
            fields = decide(self.rubric, self.model, *await self._answer(case))
        except RecursionError:
            return failed(case, "invalid_input", TOO_DEEP, self._provenance)
        fields["warnings"] += case.transcript.notes
        return Verdict(id=str(case.id), case=info_of(case), provenance=self._provenance, **fields)

    async def answer_all(self, cases: list[Case]) -> AsyncGenerator[Answered, None]:
        """The model's answers before any decision, which is what `fit` learns from."""
        await self._prepare()
        async with aclosing(ordered_map(self._answer, cases, self._concurrency)) as answers:
            async for answered in answers:
                yield answered
