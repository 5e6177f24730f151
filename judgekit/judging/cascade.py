"""A judge that passes the cases on which it abstains to another."""

from collections.abc import Sequence

from judgekit.judging.base import JudgeOne
from judgekit.judging.composite import Composite
from judgekit.results.verdict import ESCALATED, Verdict
from judgekit.transcripts.case import Case


class Cascade(Composite):
    def _name(self) -> str:
        return ", then ".join(member.model for member in self._members)

    async def _combine(self, case: Case, members: Sequence[JudgeOne]) -> Verdict:
        stages = [await members[0](case)]
        if stages[0].status == "abstained":
            stages.append(await members[1](case))
        measures = {**stages[0].measures, **stages[-1].measures, ESCALATED: len(stages) > 1}
        return self._from(stages[-1], stages, measures=measures)
