"""The criteria that code answers, with the items, views and signals of each scenario."""

# Importing these fills the tables.
from judgekit.checks import answer, loops, repeat_signals, repeats, routing
from judgekit.checks.registry import CHECKS, CheckResult, MissingInput, register_check

__all__ = [
    "CHECKS",
    "CheckResult",
    "MissingInput",
    "answer",
    "loops",
    "register_check",
    "repeat_signals",
    "repeats",
    "routing",
]
