"""The true rate of a label, from many judged cases and a few labelled ones."""

from collections.abc import Iterable, Sequence
from typing import Any

from judgekit._errors import InputError, unknown_name
from judgekit.files.row import plain_name
from judgekit.labels.columns import Columns
from judgekit.labels.vocabulary import UnknownLabel, Vocabulary, cell_text
from judgekit.validation.inputs import pair_values
from judgekit.validation.pairing import (
    JUDGE,
    JoinedLabels,
    Scheme,
    as_ratings,
    error_warnings,
    failures,
    references,
)
from judgekit.validation.report import Estimate
from judgekit.views import interpretation


def estimate(
    judge_labels: Any,
    human_labels: Any,
    positive: Any = "pass",
    sampling: str = "random",
    *,
    groups: Any = None,
    id: str | None = None,
    human: str | Sequence[str] = (),
    adjudicated: str | None = None,
    label_source: str | None = None,
) -> Estimate:
    """The share of cases that people would label `positive`, corrected for the judge's errors.

    Args:
        judge_labels: The judge's label for every case, in any form that `agree` takes.
        human_labels: People's labels for some of them, and None for the rest.
        positive: The label to count, or a list of them.
        sampling: How the labelled cases were chosen: at `random`, `by_class` (so many that are
            truly positive and so many that are not), or `by_judge` (by the judge's label).
        groups: For each case, what it shares with cases that are not independent of it.
        id, human, adjudicated: A sheet's columns, where they are not evident, as for `agree`.
        label_source: `model` or `construction`, if the labels are not people's.
    """
    columns = Columns(id=id, human=human, adjudicated=adjudicated, source=label_source)
    paired = pair_values(judge_labels, human_labels, Scheme(), columns, groups=groups)
    return estimate_of(paired, positive, sampling)


def estimate_of(paired: JoinedLabels, positive: Any, sampling: str) -> Estimate:
    import numpy as np

    from judgekit.agreement.prevalence import METHODS, prevalence

    if (sampling := plain_name(sampling)) not in METHODS:
        raise InputError(unknown_name("sampling", sampling, METHODS))
    whole, labels, counted = paired.table, paired.labels, _positives(positive, paired)
    table = whole.where([label is not None for label in whole[JUDGE]])
    labelled = table.where(has_label := table.having(table.overall))
    if not any(has_label):
        raise InputError("no case has both a label from the judge and a given one")
    ratings = as_ratings(labelled, references(labelled)[1], labels)
    judged = as_ratings(table, [table[JUDGE]], labels)
    counts = np.isin(labels, counted).astype(np.intp)
    given = np.full(len(table), np.nan)
    given[has_label] = np.bincount(ratings.case, counts[ratings.label]) / ratings.per_case
    figures = prevalence(judged.judge, counts, given, judged.groups, sampling)
    warnings = [*paired.exclusions.warnings, *error_warnings(whole), *figures.pop("warnings")]
    warnings += _one_sided(paired, counted)
    if lost := sum(whole.having(whole.overall)) - len(labelled):
        warnings.append(f"labelled cases not used, as the judge gave them no label: {lost}")
    if sampling == "by_class" and len(np.unique(ratings.label)) > 2:
        warnings.append(
            "the sample has more than two labels: unless their mix on each side is that of all "
            "cases, the rate is biased"
        )
    found = Estimate(
        **figures,
        **failures(whole),
        **paired.exclusions.fields(),
        positive=counted,
        sampling=sampling,
        n=len(whole),
        judged=len(table),
        labelled=len(labelled),
        label_source=labelled.source,
        warnings=warnings,
    )
    return found.model_copy(update={"reading": interpretation.of_estimate(found)})


def _positives(positive: Any, paired: JoinedLabels) -> list[str]:
    several = isinstance(positive, Iterable) and not isinstance(positive, str)
    wanted = list(positive) if several else [positive]
    found = Vocabulary(paired.labels).read(wanted)
    for asked, label in zip(wanted or [None], found or [None], strict=True):
        if label is None or type(label) is UnknownLabel:
            raise InputError(f"positive: {unknown_name('label', cell_text(asked), paired.labels)}")
    return list(dict.fromkeys(found))


def _one_sided(paired: JoinedLabels, counted: list[str]) -> list[str]:
    """A slip in a sheet, or other words for the same thing, would be counted as negative."""
    if paired.scheme.rubric or paired.scheme.order:
        return []
    given = {label for column in paired.table.overall for label in set(column)}
    judged = set(paired.table[JUDGE])
    return [
        f"{side} never uses the label {label!r}; it is counted as "
        + ("positive" if label in counted else "negative")
        for side, odd in (("the judge", given - judged), ("the labelled sample", judged - given))
        for label in sorted(odd - {None})
    ]
