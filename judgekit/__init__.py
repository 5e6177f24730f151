"""LLM-as-judge scoring with evidence, and agreement with human labels."""

from importlib import import_module as _load
from typing import TYPE_CHECKING, Any

from judgekit._version import __version__

if TYPE_CHECKING:
    from judgekit._errors import JudgekitError
    from judgekit.agreement.wins import win_rate
    from judgekit.checks import register_check
    from judgekit.judging.judge import Judge
    from judgekit.results.verdict import Verdict
    from judgekit.rubric.rubric import Rubric
    from judgekit.transcripts.case import Case
    from judgekit.transcripts.files import read_cases
    from judgekit.transcripts.transcript import Transcript
    from judgekit.validation.agree import agree
    from judgekit.validation.compare import compare
    from judgekit.validation.estimate import estimate
    from judgekit.validation.probe import probe
    from judgekit.validation.report import Report
    from judgekit.validation.validate import validate

__all__ = [
    "Case",
    "Judge",
    "JudgekitError",
    "Report",
    "Rubric",
    "Transcript",
    "Verdict",
    "__version__",
    "agree",
    "compare",
    "estimate",
    "probe",
    "read_cases",
    "register_check",
    "validate",
    "win_rate",
]

# Each is imported on first use, so that a program that only judges loads no statistics.
_HOMES = {
    "Case": "transcripts.case",
    "Judge": "judging.judge",
    "JudgekitError": "_errors",
    "Report": "validation.report",
    "Rubric": "rubric.rubric",
    "Transcript": "transcripts.transcript",
    "Verdict": "results.verdict",
    "agree": "validation.agree",
    "compare": "validation.compare",
    "estimate": "validation.estimate",
    "probe": "validation.probe",
    "read_cases": "transcripts.files",
    "register_check": "checks",
    "validate": "validation.validate",
    "win_rate": "agreement.wins",
}


def _find(name: str) -> Any:
    if name == "integrations":
        return _load("judgekit.integrations")
    if name not in _HOMES:
        raise AttributeError(f"module 'judgekit' has no attribute {name!r}")
    return globals().setdefault(name, getattr(_load(f"judgekit.{_HOMES[name]}"), name))


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # or a type checker would accept any name
    __getattr__ = _find
