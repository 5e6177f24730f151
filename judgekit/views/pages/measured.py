"""What was measured on a case, and what it expected against what happened."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from judgekit.checks import CHECKS, MissingInput
from judgekit.facts.case_facts import CaseFacts
from judgekit.results.verdict import Verdict
from judgekit.transcripts.case import Case
from judgekit.views.pages.steps import case_params, spelled_out

_TITLES = {"llm_turns": "model turns", "latency_s": "latency"}


def _shown(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(spelled_out, value)) or "none"
    return spelled_out(value)


def listed(values: Mapping[str, Any]) -> list[list[str]]:
    return [[name, _shown(value)] for name, value in values.items()]


def measures_of(verdict: Verdict) -> list[list[str]]:
    return [
        [_TITLES.get(name, name.replace("_", " ")), _amount(value) + " s" * name.endswith("_s")]
        for name, value in verdict.measures.items()
        if value is not None
    ]


def _amount(value: Any) -> str:
    if type(value) is float and abs(value) < 1:
        return f"{value:.3g}"
    return f"{round(value, 2):,}" if type(value) in (int, float) else _shown(value)


def against_actual(case: Case, verdict: Verdict, params: Mapping[str, Any]) -> list[list[Any]]:
    """Each expectation's name, its value, and the actual value if that can be found."""
    params, rows = case_params(case, params), []
    final = CaseFacts(case, params).final_call if case.expected else None
    for name, expected in listed(case.expected):
        if name == "reads":
            actual = _reads(case, verdict, params)
        else:
            actual = final and final.call.argument(str(params.get(f"{name}_field", name)))
        rows.append([name, expected, None if actual is None else _shown(actual)])
    return rows


def _reads(case: Case, verdict: Verdict, params: Mapping[str, Any]) -> Any:
    """A verdict does not hold its parameters, so these count only if they give its measures."""
    routing = CHECKS["routing"].run
    with suppress(ValueError, MissingInput):
        if routing(CaseFacts(case, params)).measures.items() <= verdict.measures.items():
            # With no read expected, every read is an extra one.
            unexpecting = case.model_copy(update={"expected": {"reads": []}})
            return routing(CaseFacts(unexpecting, params)).measures["extra_reads"] or None
    return None
