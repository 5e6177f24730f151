"""Checks: the criteria that code answers."""

from judgekit.checks import calls, routing
from judgekit.checks.registry import CHECKS, CheckResult, register_check

__all__ = ["CHECKS", "CheckResult", "calls", "register_check", "routing"]
