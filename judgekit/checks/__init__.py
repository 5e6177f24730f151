"""The criteria that code answers, with the items, views and signals of each scenario."""

from judgekit.checks import answer, repeat_signals, repeats, routing  # importing fills the tables
from judgekit.checks.registry import CHECKS, CheckResult, MissingInput, register_check

__all__ = [
    "CHECKS",
    "CheckResult",
    "MissingInput",
    "answer",
    "register_check",
    "repeat_signals",
    "repeats",
    "routing",
]
