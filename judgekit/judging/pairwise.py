"""A judge of pairs. Each is judged in both orders, as models favour a position."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from judgekit._loop import all_of
from judgekit.judging.base import JudgeOne, failed, info_of
from judgekit.judging.composite import Changes, Composite, abstained
from judgekit.results.verdict import (
    FIRST,
    ORDERS_AGREE,
    SECOND,
    CriterionResult,
    Finding,
    Span,
    Verdict,
)
from judgekit.transcripts.case import Case
from judgekit.transcripts.pairs import unswapped

S = TypeVar("S", bound=Span)
R = TypeVar("R", CriterionResult, Finding)
_OTHER = {FIRST: SECOND, SECOND: FIRST}


def both_orders(orders: Sequence[Verdict]) -> tuple[Verdict, Changes]:
    """Return the order that speaks for both, and the fields in which the pair's verdict differs."""
    labels = [order.label for order in orders]
    lead = next((order for order in orders if order.error), orders[0])
    fields = Changes(measures={**lead.measures, ORDERS_AGREE: len(set(labels)) == 1})
    if lead.error:
        return lead, fields
    if len(set(labels)) > 1 or None in labels:
        said = " and ".join(order.label or order.status for order in orders)
        return lead, fields | abstained(f"The two orders give {said}.")
    sure = [order.confidence for order in orders if order.confidence is not None]
    return lead, fields | Changes(confidence=round(sum(sure) / 2, 4) if len(sure) == 2 else None)


class Pairwise(Composite):
    def _name(self) -> str:
        return self._members[0].model

    async def _combine(self, case: Case, members: Sequence[JudgeOne]) -> Verdict:
        if not case.candidates:
            cause = f"{self.rubric.name} compares two `candidates`, and this case has none"
            return failed(case, "missing_input", cause, self.provenance)
        given, swapped = await all_of(map(members[0], (case, case._with(case.candidates[::-1]))))
        orders = [given, self._restated(swapped, case)]
        lead, fields = both_orders(orders)
        return self._from(lead, orders, **fields)

    def _restated(self, swapped: Verdict, case: Case) -> Verdict:
        """Restate the swapped order's labels and places in terms of the pair as it was given."""

        def moved(span: S) -> S:
            index = unswapped(span.index, case.candidates)
            return span.model_copy(update={"index": index}) if span.source == "messages" else span

        def turned(result: R, name: str) -> R:
            criterion = self.rubric.criteria[name]
            update: dict[str, Any] = {"evidence": list(map(moved, result.evidence))}
            if isinstance(result, Finding):
                span = update["span"] = moved(result.span)
                update["key"] = result.key.replace(f":{result.span.index}", f":{span.index}", 1)
            else:
                update["findings"] = [turned(finding, name) for finding in result.findings]
            if _OTHER.keys() <= criterion.labels.keys() and result.label in criterion.labels:
                label = update["label"] = _OTHER.get(result.label, result.label)
                update["probabilities"] = _exchanged(result.probabilities)
                update["score"] = criterion.score(label)
                if isinstance(result, CriterionResult):
                    update["passed"] = criterion.passes(label)
            return result.model_copy(update=update)

        label = _OTHER.get(swapped.label or "", swapped.label)
        update = {
            "case": info_of(case),
            "label": label,
            "score": self.rubric.labels[label].score if label else None,
            "explanation": f"With the candidates swapped: {swapped.explanation}",
            "criteria": {name: turned(result, name) for name, result in swapped.criteria.items()},
        }
        return swapped.model_copy(update=update)


def _exchanged(chances: Mapping[str, float] | None) -> dict[str, float] | None:
    return {label: chances[_OTHER.get(label, label)] for label in chances} if chances else None
