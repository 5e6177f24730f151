"""Checks: the criteria that code answers."""

from judgekit.rubric.checks import calls, routing
from judgekit.rubric.checks.registry import CHECKS, Finding, register_check

__all__ = ["CHECKS", "Finding", "calls", "register_check", "routing"]
