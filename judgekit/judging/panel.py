"""A judge that puts each case to several, and takes the majority."""

from collections import Counter
from collections.abc import Sequence

from judgekit.judging.base import JudgeOne
from judgekit.judging.composite import ABSTAINED, Composite, all_of, is_held
from judgekit.results.verdict import Fault, Verdict
from judgekit.transcripts.case import Case


class Panel(Composite):
    """A label needs more than half of all the votes asked for, those that failed among them."""

    def _name(self) -> str:
        counts = Counter(member.model for member in self._members)
        return f"panel of {', '.join(m if n == 1 else f'{m} x{n}' for m, n in counts.items())}"

    async def _combine(self, case: Case, members: Sequence[JudgeOne]) -> Verdict:
        votes = await all_of(member(case) for member in members)
        counts = Counter(vote.label for vote in votes if vote.label)
        told = Counter(vote.label or vote.status for vote in votes).most_common()
        tally = f"Votes: {', '.join(f'{count} {outcome}' for outcome, count in told)}."
        if waiting := next(filter(is_held, votes), None):
            return self._from(waiting, votes)
        for label, count in counts.items():
            if count > len(votes) / 2:
                lead = next(vote for vote in votes if vote.label == label)
                share, why = round(count / len(votes), 4), f"{tally} {lead.explanation}".strip()
                return self._from(lead, votes, confidence=share, explanation=why)
        failed = [vote for vote in votes if vote.error]
        if len(failed) >= len(votes) / 2 and (fault := failed[0].error):
            cause = f"{len(failed)} of {len(votes)} votes failed; the first: {fault.message}"
            return self._from(failed[0], votes, error=Fault(kind=fault.kind, message=cause))
        lead = next(vote for vote in votes if not vote.error)
        by_code = {name: result for name, result in lead.criteria.items() if result.by == "code"}
        why = f"No label has a majority. {tally}"
        return self._from(lead, votes, **ABSTAINED, explanation=why, criteria=by_code)
