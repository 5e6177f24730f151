"""The figures that only a cascade or a judge of pairs has."""

from collections.abc import Sequence

from judgekit.agreement.shares import share
from judgekit.agreement.wins import win_rate
from judgekit.results.reports import Escalation, Orders
from judgekit.results.verdict import ESCALATED, ORDERS_AGREE, Usage, Verdict, has_both_orders

Rows = Sequence[tuple[Verdict, str | None, str | None]]  # a verdict, the given label, the group


def escalation(rows: Rows) -> Escalation | None:
    """Return how often a cascade escalates, and errs when it does not. None for other judges."""
    if not (staged := [row for row in rows if ESCALATED in row[0].measures]):
        return None
    kept = [row for row in staged if row[0].label and not row[0].measures[ESCALATED]]
    return Escalation(
        sent=share([(v.measures[ESCALATED], group) for v, _, group in staged]),
        settled=len(kept),
        error=share([(v.label != given, group) for v, given, group in kept if given]),
        later_usage=sum((v.parts[-1].usage for v, *_ in staged if v.measures[ESCALATED]), Usage()),
    )


def orders(rows: Rows) -> Orders | None:
    """Return the figures over both orders of each pair. None unless the judge compares pairs."""
    if not (verdicts := [v for v, _, _ in rows if ORDERS_AGREE in v.measures]):
        return None
    pairs = [row for row in rows if _was_asked_twice(row[0])]
    right = [(sum(o.label == given for o in v.parts) / 2, g) for v, given, g in pairs if given]
    return Orders(
        n=len(pairs),
        accuracy=share(right),
        positional_agreement=share([(v.measures[ORDERS_AGREE], group) for v, _, group in pairs]),
        win_rate=win_rate(verdicts),
    )


def _was_asked_twice(verdict: Verdict) -> bool:
    """Whether both orders got a reply. As in LLMBar, a reply that names no winner counts."""
    replied = all(not part.error or part.error.kind == "bad_reply" for part in verdict.parts)
    return has_both_orders(verdict) and replied
