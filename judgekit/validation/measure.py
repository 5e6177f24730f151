"""Compute a report's figures from a labelled run."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress
from math import isnan

import numpy as np

from judgekit._errors import InputError, first_few
from judgekit.agreement.judge import Order, agreement
from judgekit.agreement.metrics import Array
from judgekit.agreement.raters import votes_on
from judgekit.agreement.ratings import Ratings
from judgekit.labels.vocabulary import as_numbers
from judgekit.results.agreement import Agreement
from judgekit.results.reports import Disagreement, ReportData
from judgekit.results.verdict import NOT_APPLICABLE, Evidence, Usage, Verdict
from judgekit.validation.by_item import by_item
from judgekit.validation.composites import Rows, escalation, orders
from judgekit.validation.from_values import UNNAMED
from judgekit.validation.join import JoinedLabels, LabelledRun, join, ranking
from judgekit.validation.raters import confidences, rater_figures


def measure(run: LabelledRun, epsilon: float) -> ReportData:
    """Return all of a report but its `reading`. `epsilon` is the alternative annotator test's."""
    if not 0 <= epsilon < 1:
        raise InputError(f"epsilon must be at least 0 and under 1, not {epsilon}")
    judge, exclusions, joined = run.judge, run.exclusions, join(run.judge, run.labels)
    errors, unanswered = len(judge.errored()), judge.label.count(None)
    unjoined = by_item_alone = set[int]()
    if len(joined.case) + unanswered < len(judge.id):
        unjoined = set(compress(range(len(judge.id)), judge.label)) - set(joined.case)
        by_item_alone = unjoined & run.labels.cases.with_item_labels()
    others = (judge.id[case] for case in sorted(unjoined - by_item_alone))
    exclusions.leave_out("with criterion labels only", others)
    labels, order = _ordering(run, None, run.vocabularies[None].labels)
    basis, references = joined.references
    ratings, confidence = joined.ratings(labels, references), confidences(joined)
    found = agreement(ratings, labels, order, confidence)
    among, about_raters = rater_figures(joined, ratings, labels, found, epsilon)
    warnings = [
        *judge.error_warnings(" in labelled cases" if exclusions.left_out else ""),
        *_caveats(run, found, confidence),
        *about_raters,
    ]
    names = [name for name, column in joined.given.raters.items() if any(column)]
    items = by_item(run, epsilon) if any(run.labels.cases.items) else {}
    verdicts, source = judge.verdicts, run.labels.overall_source
    rows = _with_given_labels(run) if verdicts else []
    cascade, by_people = escalation(rows), source in ("human", "unstated")
    return ReportData(
        **dict(found),
        n=len(joined.case) + unanswered,
        errors=errors,
        abstained=unanswered - errors,
        **exclusions.fields(*warnings),
        label_source=source,
        basis=basis,
        raters=[name for name in names if name != UNNAMED],
        groups=None if ratings.groups is None else len(np.unique(ratings.groups)),
        humans=among if by_people else None,
        other_raters=None if by_people else among,
        criteria=dict(_per_criterion(run)),
        items=items,
        by_item_alone=len(by_item_alone),
        unused_item_labels=exclusions.unused_items,
        disagreements=_disagreements(joined, ratings, labels, confidence),
        escalated=cascade.sent.value if cascade else None,
        cascade=cascade,
        pairs=orders(rows),
        usage=sum((verdict.usage for verdict in verdicts), Usage()) if verdicts else None,
        provenance=verdicts[0].provenance if verdicts else None,
    )


def _with_given_labels(run: LabelledRun) -> Rows:
    given, judge = run.labels.wide(), run.judge
    return [(v, given.consensus(n), judge.group[n]) for n, v in enumerate(judge.verdict) if v]


def _ordering(run: LabelledRun, level: str | None, labels: list[str]) -> tuple[list[str], Order]:
    """Return one level's labels in their order, and what kind of order that is."""
    if level is None and run.scheme.order is not None:
        return labels, Order.SCALE
    if (rubric := run.scheme.rubric) is None:
        return labels, Order.NONE
    labels, kind = ranking(labels, (rubric.criteria[level] if level else rubric).labels)
    return labels, Order[kind.upper()]


def _caveats(run: LabelledRun, found: Agreement, confidence: Array) -> Iterator[str]:
    """Yield a warning for each thing that makes the figures misleading."""
    labels = found.per_label
    if not run.vocabularies[None].closed:
        judged = {name: label.judged for name, label in labels.items() if not label.given}
        given = {name: label.given for name, label in labels.items() if not label.judged}
        for side, counts in (("only the judge uses", judged), ("the judge never uses", given)):
            if listed := first_few(f"{name!r} ({n})" for name, n in counts.items() if n):
                yield (
                    f"labels that {side}, with how often they were given, each time a "
                    f"disagreement: {listed}"
                )
        if len(as_numbers(labels)) > 3:
            yield "the labels are numbers; if they are a scale, give their order"
    if sum(bool(label.given) for label in labels.values()) == 1:
        yield "every case has the same given label, so kappa tells nothing"
    known = (~np.isnan(confidence)).sum()
    if 0 < known < len(confidence):
        yield f"calibration rests on the {known} cases that have a confidence"
    if len(labels) == 2 and (confidence < 0.5).sum() > known / 10:
        yield "many confidences are under 0.5; each should be that of the judge's own label"
    made = (verdict.provenance for verdict in run.judge.verdicts if verdict.status != "error")
    if len(judges := Counter(f"{one.model} on {one.rubric}" for one in made)) > 1:
        yield f"the verdicts come from several judges: {first_few(judges)}"


def _disagreements(
    joined: JoinedLabels, ratings: Ratings, labels: Sequence[str], confidence: Array
) -> list[Disagreement]:
    """Return the cases where the judge differs from the raters' consensus, most confident first."""
    votes = votes_on(ratings)
    commonest = votes == votes.max(1, keepdims=True)
    codes = np.where(commonest.sum(1) == 1, votes.argmax(1), len(labels))
    rows = np.flatnonzero(codes != ratings.judge)
    rows = rows[np.lexsort((codes[rows] == len(labels), -np.nan_to_num(confidence[rows])))]
    names, judge, given = [*labels, None], joined.judge, joined.given
    raters = given.raters.items() if len(given.raters) > 1 or any(given.final) else ()
    picked = zip(rows.tolist(), codes[rows].tolist(), confidence[rows].tolist(), strict=True)
    return [
        Disagreement(
            judge.id[row],
            names[code],
            judge.label[row],
            {name: column[row] for name, column in raters if column[row]} if raters else {},
            None if isnan(chance) else chance,
            *(_reasons(verdict) if (verdict := judge.verdict[row]) else ()),
        )
        for row, code, chance in picked
    ]


def _reasons(verdict: Verdict) -> tuple[str, tuple[Evidence, ...]]:
    failing_first = sorted(verdict.criteria.values(), key=lambda result: result.passed is not False)
    quotes = dict.fromkeys(quote for result in failing_first for quote in result.evidence)
    return verdict.explanation, tuple(quotes)


def _per_criterion(run: LabelledRun) -> Iterator[tuple[str, Agreement]]:
    """Yield each criterion's figures. One that only one side finds applicable is a disagreement."""
    for name in run.labels.criteria:
        joined = join(run.judge, run.labels, name)
        if set(joined.judge.label) <= {NOT_APPLICABLE}:  # the criterion is switched off
            continue
        used = set(joined.judge.label).union(*joined.references[1])
        labels = [x for x in run.vocabularies[name].labels if x != NOT_APPLICABLE or x in used]
        labels, order = _ordering(run, name, labels)
        yield name, agreement(joined.ratings(labels), labels, order, confidences(joined))
