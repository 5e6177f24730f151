"""Put the replies to a case's windows together."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import add

from judgekit._errors import first_few
from judgekit.models.protocol import Failure, Reply
from judgekit.prompts.questions import Answer, Answers, Prompt, Questionnaire
from judgekit.results.verdict import Usage
from judgekit.rubric.criterion import Criterion
from judgekit.runs.runner import NOT_SENT


def merged(
    asked: Questionnaire, prompts: Sequence[Prompt], replies: Sequence[Reply[Answers] | Failure]
) -> Reply[Answers] | Failure:
    """Return one reply with every item's answer, or a failure that names the failed windows."""
    used = [reply.usage for reply in replies if reply.usage.requests or reply.usage.cached]
    usage = reduce(add, used) if used else Usage()
    failed = {n: reply for n, reply in enumerate(replies) if isinstance(reply, Failure)}
    faults = {n: fault for n, fault in failed.items() if fault is not NOT_SENT}
    if faults and len(replies) > 1:
        (number, fault), *others = faults.items()
        shows = prompts[number].shows or "the whole run"
        cause = f"window {number + 1} of {len(replies)} ({shows}): {fault.message}"
        if others:
            cause += f"; these windows failed too: {first_few(str(n + 1) for n, _ in others)}"
        return replace(fault, message=cause, usage=usage)
    if failed:
        return replace(next(iter(failed.values())), usage=usage)
    answers: dict[str, dict[str | None, Answer]] = {}
    warnings = [warning for prompt in prompts for warning in prompt.warnings]
    for reply in (reply for reply in replies if isinstance(reply, Reply)):
        warnings += reply.warnings
        for name, given in reply.value.items():
            by_key = answers.setdefault(name, {})
            for answer in given:
                key = answer.item.key if answer.item else None
                by_key[key] = _best(asked.criteria[name], by_key.get(key, answer), answer)
    return Reply({name: list(own.values()) for name, own in answers.items()}, usage, warnings)


def _best(criterion: Criterion, *answers: Answer) -> Answer:
    """Of an item's answers with different sources, one that passes wins, or one with evidence."""
    return max(answers, key=lambda answer: (criterion.score(answer.label), bool(answer.evidence)))
