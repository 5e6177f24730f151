"""The check `looping`: the agent does again what it just did, and nothing has changed."""

from itertools import pairwise

from judgekit.checks.registry import CheckResult, builtin
from judgekit.checks.repeats import repeat_items
from judgekit.facts.case_facts import CaseFacts


@builtin("Does the agent do again what it just did, when nothing has changed?")
def looping(facts: CaseFacts) -> CheckResult:
    before = {id(later): earlier for earlier, later in pairwise(facts.calls)}
    found = [
        (item, CheckResult(True, item.note, item.subject.evidence))
        for item in repeat_items(facts)
        if before[id(item.origin.again)] is item.origin.first
    ]
    return CheckResult(bool(found), " ".join(item.note for item, _ in found), items=found)
