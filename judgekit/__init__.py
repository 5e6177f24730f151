"""LLM-as-judge scoring with evidence, and agreement with human labels."""

from judgekit._errors import JudgekitError
from judgekit._version import __version__
from judgekit.judging.judge import Judge
from judgekit.results.verdict import Verdict
from judgekit.rubric.checks import register_check
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Case
from judgekit.transcripts.files import read_cases
from judgekit.transcripts.transcript import Transcript
from judgekit.validation.agree import agree
from judgekit.validation.compare import compare
from judgekit.validation.estimate import estimate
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
    "read_cases",
    "register_check",
    "validate",
]
