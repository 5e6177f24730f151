"""Checks on any agent's answer."""

from judgekit.checks.registry import CheckResult, builtin
from judgekit.facts.case_facts import CaseFacts


@builtin("Did the assistant give a final answer?")
def answered(facts: CaseFacts) -> CheckResult:
    if facts.answer is None:
        return CheckResult(False, "The assistant gave no final answer.")
    explanation = f"The final answer is in message {facts.answer_index}."
    return CheckResult(True, explanation, facts.answer.evidence)
