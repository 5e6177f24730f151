"""The figures that only a cascade or a judge of pairs has."""

from typing import Any

from judgekit.agreement.shares import share
from judgekit.agreement.wins import win_rate
from judgekit.labels.table import GROUP, Labels
from judgekit.results.reports import Escalation, Orders
from judgekit.results.verdict import ESCALATED, ORDERS_AGREE, Usage, Verdict, has_both_orders
from judgekit.validation.pairing import VERDICT


def composite_findings(table: Labels) -> dict[str, Any]:
    rows = [
        (verdict, table.consensus(row), table.cell(GROUP, row))
        for row, verdict in enumerate(table[VERDICT])
        if verdict
    ]
    found: dict[str, Any] = {"usage": sum((v.usage for v, _, _ in rows), Usage()) if rows else None}
    if staged := [row for row in rows if ESCALATED in row[0].measures]:
        sent = share([(v.measures[ESCALATED], group) for v, _, group in staged])
        kept = [row for row in staged if row[0].label and not row[0].measures[ESCALATED]]
        wrong = share([(v.label != given, group) for v, given, group in kept if given])
        later = sum((v.parts[-1].usage for v, _, _ in staged if v.measures[ESCALATED]), Usage())
        found["escalated"] = sent.value
        found["cascade"] = Escalation(sent=sent, settled=len(kept), error=wrong, later_usage=later)
    if every := [v for v, _, _ in rows if ORDERS_AGREE in v.measures]:
        pairs = [row for row in rows if _was_asked_twice(row[0])]
        right = [
            (sum(order.label == given for order in v.parts) / 2, group)
            for v, given, group in pairs
            if given
        ]
        agree = [(v.measures[ORDERS_AGREE], group) for v, _, group in pairs]
        wins = win_rate(every)
        found["pairs"] = Orders(
            n=len(pairs), accuracy=share(right), positional_agreement=share(agree), win_rate=wins
        )
    return found


def _was_asked_twice(verdict: Verdict) -> bool:
    """As in LLMBar, a reply that names no winner counts; a request that failed does not."""
    replied = all(not part.error or part.error.kind == "bad_reply" for part in verdict.parts)
    return has_both_orders(verdict) and replied
