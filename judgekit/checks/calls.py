"""Checks on any agent's calls and answer."""

from judgekit.checks.registry import CheckResult, builtin
from judgekit.facts.case_facts import CaseFacts
from judgekit.facts.passage import call_evidence
from judgekit.transcripts.exchange import Exchange
from judgekit.transcripts.message import leaves, parse_json


@builtin("Did the assistant give a final answer?")
def answered(scene: CaseFacts) -> CheckResult:
    if scene.answer is None:
        return CheckResult(False, "The assistant gave no final answer.")
    explanation = f"The final answer is in message {scene.answer_index}."
    return CheckResult(True, explanation, scene.answer.evidence)


@builtin("Does a call repeat an earlier one, with the same tool and equal arguments?")
def repeated(scene: CaseFacts) -> CheckResult:
    if not scene.repeats:
        return CheckResult(False, f"No call repeats an earlier one (calls: {len(scene.watched)}).")
    explanation = " ".join(
        f"{str(r.again.call)[:200]} in message {r.again.index} repeats message {r.first.index}."
        for r in scene.repeats
    )
    calls = [exchange for repeat in scene.repeats for exchange in (repeat.again, repeat.first)]
    return CheckResult(True, explanation, call_evidence(*calls))


@builtin("Did a different call return nothing but values that one earlier result held?")
def already_known(scene: CaseFacts) -> CheckResult:
    repeats = {id(repeat.again) for repeat in scene.repeats}
    distinct = [e for e in scene.watched if e.succeeded and id(e) not in repeats]
    if len(distinct) < 2:
        return CheckResult(None, "There are no two different calls with results.")
    held = [
        (e, _values(e), {str(v).casefold() for _, v in leaves(e.call.arguments)}) for e in distinct
    ]
    for later, values, asked in held:
        new = values - asked
        for earlier, known, asked_then in held if new else ():
            # The earlier result must be about the same thing, not merely have an equal value.
            if (
                new <= known
                and (earlier.result_index or 0) < later.index
                and asked & (known | asked_then)
            ):
                explanation = (
                    f"The call in message {later.index} fetched only what message "
                    f"{earlier.result_index} held already."
                )
                return CheckResult(True, explanation, call_evidence(later, earlier))
    return CheckResult(False, "Each different call brought something new.")


def _values(exchange: Exchange) -> set[str]:
    result = parse_json(exchange.result.content) if exchange.result else None
    values = (value for _, value in leaves(result) if not isinstance(value, bool))
    return {str(value).casefold() for value in values if value not in (None, "", [])}
