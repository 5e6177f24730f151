"""Checks on any agent's answer."""

from judgekit._errors import first_few
from judgekit.checks.registry import CheckResult, MissingInput, builtin
from judgekit.facts.case_facts import CaseFacts

_FINAL_FIELDS = ("status", "source_label", "cited", "answer")


def check_final_call(facts: CaseFacts, field: str) -> None:
    """Raise if the final call, or the `field` that it lacks, may go by another name."""
    if not (tool := facts.params.get("final_tool")):
        return
    if facts.final_call is None:
        guessing = {key: value for key, value in facts.params.items() if key != "final_tool"}
        if guess := CaseFacts(facts.case, guessing).final_call:
            raise MissingInput(
                f"{tool} is never called; if {guess.call.name} hands in the answer, "
                "set parameter final_tool"
            )
        return
    names = {own: facts.params.get(f"{own}_field", own) for own in _FINAL_FIELDS}
    given = facts.final_call.call.arguments
    others = [key for key in given if key not in names.values()] if isinstance(given, dict) else []
    if others and names[field] not in given and f"{field}_field" in facts.params:
        raise MissingInput(
            f"{tool} has no {names[field]!r}, but {first_few(map(str, others))}; "
            f"set parameter {field}_field"
        )


@builtin("Did the assistant give a final answer?")
def answered(facts: CaseFacts) -> CheckResult:
    if facts.answer is None or facts.final_call is None:
        check_final_call(facts, "answer")
    if facts.answer is not None:
        explanation = f"The final answer is in message {facts.answer_index}."
        return CheckResult(True, explanation, facts.answer.evidence)
    for note in facts.case.transcript.notes:
        if "--field answer=" in note:  # the row has a field that may be the answer
            raise MissingInput(f"the messages hold no answer, and {note}")
    return CheckResult(False, "The assistant gave no final answer.")
