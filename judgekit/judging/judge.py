"""The judge: one rubric and one model."""

import asyncio
import warnings
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from pathlib import Path
from typing import Any

from judgekit._errors import InputError
from judgekit._version import __version__
from judgekit.judging.base import BaseJudge, Cases, numbered_cases
from judgekit.judging.decide import decide
from judgekit.judging.plan import Plan, make_plan
from judgekit.models import open_model
from judgekit.models.protocol import Failure, Reply
from judgekit.results.verdict import CaseInfo, Fault, Provenance, Verdict
from judgekit.rubric.params import with_overrides
from judgekit.rubric.rubric import Rubric, fingerprint
from judgekit.runs.ordered import ordered_map
from judgekit.runs.retry import ask
from judgekit.transcripts.case import Case, Unreadable

Answered = tuple[Plan, list[Reply | Failure]]


class Judge(BaseJudge):
    """Judges cases against a rubric.

    Args:
        rubric: A built-in rubric's name, the path of a YAML file, or a Rubric.
        model: `openai:NAME`, `anthropic:NAME` or `local:HUB_ID_OR_FOLDER`. Without one the
            embedded model runs, even if an API key is set.
        params: Values for the rubric's parameters.
        client: Your own SDK client, sync or async, for Azure, Bedrock or a proxy.
        settings: Fields to add to each hosted request, such as `{"reasoning_effort": "low"}`.
        concurrency: How many cases are judged at once.
        retries: How often a request is sent again after a rate limit or a server's fault.

    A case that cannot be judged gives a verdict with status `error`. Only what would strike
    every case, such as a missing key, raises a JudgekitError.
    """

    def __init__(
        self,
        rubric: str | Path | Rubric,
        model: str | None = None,
        *,
        params: Mapping[str, Any] | None = None,
        client: Any = None,
        settings: Mapping[str, Any] | None = None,
        concurrency: int = 8,
        retries: int = 3,
    ) -> None:
        if concurrency < 1 or retries < 0:
            raise InputError("concurrency must be at least 1, and retries at least 0")
        self.rubric = rubric if isinstance(rubric, Rubric) else Rubric.load(rubric)
        self._params = with_overrides(self.rubric.params, params or {})
        self._backend = open_model(model, client, settings or {})
        self.model = self._backend.name
        self._concurrency, self._retries = concurrency, retries
        self._warned = False
        self._provenance = Provenance(
            rubric=self.rubric.name,
            rubric_hash=fingerprint(self.rubric, self._params, self.model),
            model=self.model,
            judgekit=__version__,
        )

    def __repr__(self) -> str:
        return f"Judge({self.rubric.name!r}, model={self.model!r})"

    async def astream(self, cases: Cases) -> AsyncGenerator[Verdict, None]:
        read = numbered_cases(cases)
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
        fields: dict[str, Any]
        if isinstance(case, Unreadable):
            info = CaseInfo(set=case.text("set"), group=case.text("group"))
            fault = Fault(kind="invalid_input", message=case.cause)
            fields = {"status": "error", "error": fault}
        else:
            info = CaseInfo(**{name: getattr(case, name) for name in CaseInfo.model_fields})
            try:
                fields = decide(self.rubric, self.model, *await self._answer(case))
            except RecursionError:
                fault = Fault(kind="invalid_input", message="the case is nested too deeply")
                fields = {"status": "error", "error": fault}
        return Verdict(id=str(case.id), case=info, provenance=self._provenance, **fields)

    async def _answer_all(self, cases: list[Case]) -> AsyncGenerator[Answered, None]:
        """The model's answers before any decision, which is what `fit` learns from."""
        await self._prepare()
        async with aclosing(ordered_map(self._answer, cases, self._concurrency)) as answers:
            async for answered in answers:
                yield answered
