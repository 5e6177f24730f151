"""The items of a case that a rater may mark, as the labelling page shows them."""

from collections.abc import Iterator
from typing import Any

from judgekit.facts.items import items_of
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Case
from judgekit.views.pages.spans import range_of
from judgekit.views.pages.steps import facts_of
from judgekit.views.pages.tones import criterion_tones


def markable(case: Case, rubric: Rubric) -> Iterator[dict[str, Any]]:
    """Yield each criterion that has items in this case. Their keys are those of the findings."""
    facts = facts_of(case, rubric.params)
    for name, criterion in rubric.criteria.items():
        if not (criterion.each and (items := items_of(facts, criterion.each))):
            continue
        tones = criterion_tones(criterion)
        yield {
            "name": name,
            "kind": criterion.each,
            "question": criterion.wording,
            "best": max(criterion.labels, key=criterion.score),
            "labels": [
                {"name": label, "tone": tones[label], "description": own.description}
                for label, own in criterion.labels.items()
            ],
            "items": [
                {
                    "key": item.key,
                    "index": item.index,
                    "range": range_of(facts, item.kind, item.span),
                    "hint": item.note,
                }
                for item in items
            ],
        }
