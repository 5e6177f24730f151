"""What a model would be sent about a case. Nothing is sent."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from judgekit.judging.plan import make_plan
from judgekit.models import open_model
from judgekit.prompts import prompts_for
from judgekit.rubric.params import with_overrides
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Case

_ANY_HOSTED = "openai:any"  # the hosted back ends share one prompt


@dataclass(frozen=True)
class Preview:
    """Each request's texts by title; or else why there is no request."""

    requests: list[dict[str, str]]
    unasked: str | None


class Previewer:
    def __init__(self, rubric: Rubric, model: str | None, params: Mapping[str, Any]) -> None:
        self._rubric, self._params = rubric, with_overrides(rubric.params, params)
        self._backend = open_model(model or _ANY_HOSTED, None, {})
        self._prompt = prompts_for(self._backend.info)

    def __call__(self, case: Case) -> Preview:
        plan = make_plan(self._rubric, self._params, case)
        requests = [self._backend.texts(self._prompt(asked).request) for asked in plan.requests]
        why = plan.fault.message if plan.fault else "code answers all that applies"
        return Preview(requests, None if requests else why)
