"""Put the replies to a case's windows together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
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
    answered = [reply for reply in replies if isinstance(reply, Reply)]
    warnings = [*_unseen(prompts), *(warning for reply in answered for warning in reply.warnings)]
    by_item: dict[tuple[str, str], list[Answer]] = defaultdict(list)
    for name, given in (each for reply in answered for each in reply.value.items()):
        for answer in given:
            by_item[name, answer.item.key if answer.item else ""].append(answer)
    answers = defaultdict(list)
    for (name, key), own in by_item.items():
        rank = partial(_rank, asked.criteria[name])
        answers[name].append(max(own, key=rank))
        if {rank(answer)[:2] for answer in own} >= {(True, False), (False, True)}:
            warnings.append(f"one part of the sources supports {key}, and another contradicts it")
    return Reply(dict(answers), usage, warnings)


def _unseen(prompts: Sequence[Prompt]) -> Iterator[str]:
    if any(prompt.is_part for prompt in prompts):
        yield "the run was judged in parts, so the judge did not see all of it at once"
    if shortened := sorted({number for prompt in prompts for number in prompt.shortened}):
        numbers = first_few(map(str, shortened))
        yield f"the judge did not see all of some messages, as its window is too small ({numbers})"


def _rank(criterion: Criterion, answer: Answer) -> tuple[bool, bool, float, bool]:
    """Order an item's answers from several windows: firm support, a refutation, the best."""
    grade = criterion.grades.get(answer.grade or "")
    firm = criterion.passes(answer.label) and not (grade and grade.unless)
    return firm, bool(grade and grade.refutes), criterion.score(answer.label), bool(answer.evidence)
