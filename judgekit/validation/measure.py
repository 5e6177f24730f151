"""From paired labels to a report's figures."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from judgekit._errors import InputError, first_few
from judgekit.agreement.judge import Order, agreement
from judgekit.agreement.metrics import Array
from judgekit.agreement.raters import among_raters, tie_breakers, votes_on
from judgekit.agreement.ratings import Ratings
from judgekit.labels.table import ID, LABEL, Column, Labels
from judgekit.labels.vocabulary import as_numbers, cell_text
from judgekit.results.agreement import Agreement
from judgekit.results.reports import Disagreement
from judgekit.results.verdict import NOT_APPLICABLE, Evidence, Verdict
from judgekit.validation.composites import composite_findings
from judgekit.validation.pairing import (
    CONFIDENCE,
    JUDGE,
    UNNAMED,
    VERDICT,
    JoinedLabels,
    as_ratings,
    criterion_column,
    error_warnings,
    failures,
    ranking,
    references,
)


def ordering(paired: JoinedLabels) -> tuple[Sequence[str], Order]:
    rubric = paired.scheme.rubric
    if paired.scheme.order is not None or rubric is None:
        return paired.labels, Order.NONE if paired.scheme.order is None else Order.SCALE
    labels, kind = ranking(paired.labels, rubric.labels)
    return labels, Order[kind.upper()]


def measure(paired: JoinedLabels, epsilon: float) -> dict[str, Any]:
    """A Report's fields, but for its reading."""
    if not 0 <= epsilon < 1:
        raise InputError(f"epsilon must be at least 0 and under 1, not {epsilon}")
    whole, exclusions = paired.table, paired.exclusions
    answered = whole.where([label is not None for label in whole[JUDGE]])
    overall = answered.having(answered.overall)
    partly = (id for id, has in zip(answered[ID], overall, strict=True) if not has)
    exclusions.leave_out("with criterion labels only", partly)
    table, (labels, order) = answered.where(overall), ordering(paired)
    basis, columns = references(table)
    ratings, confidence = as_ratings(table, columns, labels), confidences(table)
    found, failed = agreement(ratings, labels, order, confidence), failures(whole)
    raters, source = {n: c for n, c in table.of_kind("rater").items() if any(c)}, whole.source
    errors = error_warnings(whole, " in labelled cases" * bool(exclusions.left_out))
    warnings = [*exclusions.warnings, *errors, *_doubts(paired, found, confidence)]
    among = None
    if len(raters) > 1 and len(table):
        same = basis == "each rater" and not any(table[LABEL]) and len(columns) == len(raters)
        each = ratings if same else as_ratings(table, list(raters.values()), labels)
        among = among_raters(each, list(raters), order is Order.SCALE, epsilon)
        warnings += [
            f"{list(raters)[number]} labelled mainly where the others disagree, which drags the "
            "raters' figures down; give a tie-breaker's labels as the adjudicated ones"
            for number in (tie_breakers(each) if len(raters) > 2 else ())
        ]
    if among and basis == "each rater" and found.kappa.value is not None:
        flat = [name for name, rater in among.per_rater.items() if rater.kappa.value is None]
        warnings += [f"the mean kappa lacks {first_few(flat)}, with whom it is undefined"] * bool(
            flat
        )
    if basis == "each rater" and any(table[LABEL]):
        warnings.append("some disputed cases have no adjudicated label, so each rater's counts")
    verdicts = list(filter(None, whole[VERDICT]))
    return {
        **dict(found),
        **failed,
        **exclusions.fields(),
        **composite_findings(whole),
        "n": len(table) + sum(failed.values()),
        "label_source": source,
        "basis": basis,
        "raters": [name for name in raters if name != UNNAMED],
        "groups": None if ratings.groups is None else len(np.unique(ratings.groups)),
        "humans" if source in ("human", "unstated") else "other_raters": among,
        "criteria": _per_criterion(paired),
        "disagreements": _disagreements(table, ratings, labels, confidence),
        "warnings": warnings,
        "provenance": verdicts[0].provenance if verdicts else None,
        "verdicts": verdicts,
    }


def confidences(table: Labels) -> Array:
    cells = table[CONFIDENCE]
    if CONFIDENCE not in table.columns:
        return np.full(len(table), np.nan)
    try:
        numbers = np.array(cells, dtype=np.float64)
    except (TypeError, ValueError):
        numbers = np.array([_number(cell) for cell in cells])
    if numbers.ndim > 1:
        raise InputError("confidence takes one number a case: the probability of the judge's label")
    for row in np.flatnonzero((numbers < 0) | (numbers > 1)):
        raise InputError(f"case {table[ID][row]}: confidence {cells[row]!r} is not from 0 to 1")
    return numbers


def _number(cell: Any) -> float:
    text = cell_text(cell).replace(",", ".") or "nan"
    found = as_numbers([text.removesuffix("%")])
    return float(found[0] / (100 if text.endswith("%") else 1)) if found else np.inf


def _doubts(paired: JoinedLabels, found: Agreement, confidence: Array) -> list[str]:
    """What makes the figures mean something else than they seem to."""
    doubts, labels = [], found.per_label
    if paired.scheme.order is None and paired.scheme.rubric is None:
        judged = {name: label.judged for name, label in labels.items() if not label.given}
        given = {name: label.given for name, label in labels.items() if not label.judged}
        doubts += [
            f"labels that {side}, with how often they were given, each time a disagreement: "
            f"{first_few(f'{name!r} ({count})' for name, count in counts.items() if count)}"
            for side, counts in (("only the judge uses", judged), ("the judge never uses", given))
            if any(counts.values())
        ]
        if len(as_numbers(labels)) > 3:
            doubts.append("the labels are numbers; if they are a scale, give their order")
    if sum(bool(label.given) for label in labels.values()) == 1:
        doubts.append("every case has the same given label, so kappa tells nothing")
    known = ~np.isnan(confidence)
    if 0 < known.sum() < len(known):
        doubts.append(f"calibration rests on the {known.sum()} cases that have a confidence")
    if len(labels) == 2 and (confidence < 0.5).sum() > known.sum() / 10:
        doubts.append(
            "many confidences are under 0.5; each should be that of the judge's own label"
        )
    made = (v.provenance for v in paired.table[VERDICT] if v and v.status != "error")
    makers = Counter((one.model, one.rubric) for one in made)
    if len(makers) > 1:
        doubts.append(
            f"the verdicts come from several judges: {first_few(map(' on '.join, makers))}"
        )
    return doubts


def _disagreements(
    table: Labels, ratings: Ratings, labels: Sequence[str], confidence: Array
) -> list[Disagreement]:
    """The cases in which the judge's label is not the single commonest, most confident first."""
    votes = votes_on(ratings)
    commonest = votes == votes.max(1, keepdims=True)
    given = np.where(commonest.sum(1) == 1, votes.argmax(1), len(labels))
    rows = np.flatnonzero(given != ratings.judge)
    rows = rows[np.lexsort((given[rows] == len(labels), -np.nan_to_num(confidence[rows])))]
    names, ids, said, verdicts = [*labels, None], table[ID], table[JUDGE], table[VERDICT]
    raters = table.of_kind("rater")
    raters = raters if len(raters) > 1 or any(table[LABEL]) else {}
    found = []
    for row, code, sure in zip(
        *(a.tolist() for a in (rows, given[rows], confidence[rows])), strict=True
    ):
        own = (
            {name: column[row] for name, column in raters.items() if column[row]} if raters else {}
        )
        reasons = _reasons(verdicts[row]) if verdicts[row] else ()
        sure = None if math.isnan(sure) else sure
        found.append(Disagreement(ids[row], names[code], said[row], own, sure, *reasons))
    return found


def _reasons(verdict: Verdict) -> tuple[str, tuple[Evidence, ...]]:
    failing_first = sorted(verdict.criteria.values(), key=lambda result: result.passed is not False)
    quotes = dict.fromkeys(quote for result in failing_first for quote in result.evidence)
    return verdict.explanation, tuple(quotes)


def _per_criterion(paired: JoinedLabels) -> dict[str, Agreement]:
    """A criterion that only one side finds applicable is a disagreement."""
    found, rubric = {}, paired.scheme.rubric
    for name, given in paired.table.of_kind("criterion").items():
        said = criterion_column(paired.table, name)
        kept = [
            None not in pair and {*pair} != {NOT_APPLICABLE}
            for pair in zip(given, said, strict=True)
        ]
        table = paired.table.with_columns({JUDGE: said, LABEL: given}).where(kept)
        if set(table[JUDGE]) <= {NOT_APPLICABLE}:  # it is switched off
            continue
        skipped = NOT_APPLICABLE in table[JUDGE] or NOT_APPLICABLE in table[LABEL]
        labels = [label for label in paired.criteria[name] if label != NOT_APPLICABLE or skipped]
        labels, kind = ranking(labels, rubric.criteria[name].labels) if rubric else (labels, "none")
        ratings = as_ratings(table, [table[LABEL]], labels)
        found[name] = agreement(
            ratings, labels, Order[kind.upper()], _chances(table[VERDICT], name)
        )
    return found


def _chances(verdicts: Column, name: str) -> Array:
    results = (verdict.criteria[name] for verdict in verdicts)
    return np.array([(r.probabilities or {}).get(r.label) for r in results], dtype=np.float64)
