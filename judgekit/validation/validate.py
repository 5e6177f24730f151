"""Judge a labelled set and report the agreement."""

from collections import Counter
from collections.abc import Sequence

from judgekit.datasets.labelled import LabelledSet, Source, load_set
from judgekit.judging.base import BaseJudge
from judgekit.results.report import Agreement, Disagreement, Report
from judgekit.results.verdict import NOT_APPLICABLE, Verdict
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Case
from judgekit.validation.compare import Pair, compare

Row = tuple[Case, Verdict, str | int]  # the last is the group; a case without one is its own


def validate(
    judge: BaseJudge, cases: Source, *, split: str | None = None, limit: int | None = None
) -> Report:
    """Compare a judge's labels with those of a named set, a file or an iterable of cases.

    `split` keeps one split, and `limit` a seeded random sample. Cases that error are counted
    and stay out of the figures.
    """
    chosen = load_set(cases, judge.rubric, split, limit)
    return report_on(judge, chosen, judge.map(chosen.cases))


def report_on(judge: BaseJudge, chosen: LabelledSet, verdicts: Sequence[Verdict]) -> Report:
    rows: list[Row] = [
        (case, verdict, case.group or position)
        for position, (case, verdict) in enumerate(zip(chosen.cases, verdicts, strict=True))
        if isinstance(case, Case)
    ]
    judged = [(case, v, group) for case, v, group in rows if case.label and v.label]
    pairs = [Pair(str(case.label), str(verdict.label), group) for case, verdict, group in judged]
    statuses = Counter(verdict.status for verdict in verdicts)
    partly = Counter({"with criterion labels only": statuses["ok"] - len(pairs)})
    differing = [_disagreement(case, v) for case, v, _ in judged if case.label != v.label]
    return Report(
        **dict(compare(pairs, list(judge.rubric.labels))),
        n=len(pairs) + statuses["error"] + statuses["abstained"],
        errors=statuses["error"],
        abstained=statuses["abstained"],
        label_source=chosen.label_source,
        left_out=dict(chosen.left_out + partly),
        criteria=_per_criterion(judge.rubric, rows),
        disagreements=sorted(differing, key=lambda found: -(found.confidence or 0)),
        warnings=_warnings(judge, chosen, verdicts),
        provenance=verdicts[0].provenance,
        verdicts=list(verdicts),
    )


def _disagreement(case: Case, verdict: Verdict) -> Disagreement:
    failing_first = sorted(verdict.criteria.values(), key=lambda result: result.passed is not False)
    return Disagreement(
        id=verdict.id,
        given=str(case.label),
        judge=str(verdict.label),
        confidence=verdict.confidence,
        explanation=verdict.explanation,
        evidence=list(
            dict.fromkeys(quote for result in failing_first for quote in result.evidence)
        ),
    )


def _per_criterion(rubric: Rubric, rows: Sequence[Row]) -> dict[str, Agreement]:
    """A criterion that only one side finds applicable is a disagreement."""
    found = {}
    for name, criterion in rubric.criteria.items():
        pairs = [
            Pair(str(case.criterion_labels[name]), verdict.criteria[name].label, group)
            for case, verdict, group in rows
            if name in case.criterion_labels and name in verdict.criteria
        ]
        pairs = [pair for pair in pairs if {pair.given, pair.judged} != {NOT_APPLICABLE}]
        skipped = any(NOT_APPLICABLE in (pair.given, pair.judged) for pair in pairs)
        if any(pair.judged != NOT_APPLICABLE for pair in pairs):  # else it is switched off
            found[name] = compare(pairs, [*criterion.labels, *[NOT_APPLICABLE] * skipped])
    return found


def _warnings(judge: BaseJudge, chosen: LabelledSet, verdicts: Sequence[Verdict]) -> list[str]:
    warnings = []
    fitted = judge.rubric.fitted.get(judge.model)
    if fitted and (seen := [part for part in chosen.parts if part in fitted.sets]):
        warnings.append(f"the rubric was fitted on {', '.join(seen)}, which flatters these figures")
    if twice := [id for id, count in Counter(v.id for v in verdicts).items() if count > 1]:
        warnings.append(f"{len(twice)} ids occur more than once, such as {twice[0]!r}")
    failed = [verdict.error for verdict in verdicts if verdict.error]
    for kind, count in Counter(fault.kind for fault in failed).items():
        first = next(fault.message for fault in failed if fault.kind == kind)
        warnings.append(f"errors of kind {kind}: {count}; the first: {first}")
    return warnings
