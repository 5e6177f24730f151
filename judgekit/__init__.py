"""LLM-as-judge scoring with evidence, and agreement with human labels."""

from judgekit._errors import JudgekitError
from judgekit._version import __version__
from judgekit.judging.judge import Judge
from judgekit.results.report import Report
from judgekit.results.verdict import Verdict
from judgekit.rubric.checks import register_check
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Case
from judgekit.transcripts.transcript import Transcript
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
    "register_check",
    "validate",
]
