"""Two judges on one set."""

from collections import Counter
from collections.abc import Sequence

from judgekit._errors import InputError
from judgekit.labels.table import GROUP, ID, Exclusions, Labels
from judgekit.results.reports import Change, Contrast
from judgekit.validation.pairing import (
    JUDGE,
    JoinedLabels,
    Scheme,
    as_ratings,
    coded,
    errored,
    references,
)
from judgekit.validation.report import Comparison, Report
from judgekit.views import interpretation

_SECOND = ("", "second")


def compare(first: Report, second: Report) -> Comparison:
    """Whether the second judge agrees with the labels more than the first does.

    Both reports come from `validate` or `agree` on the same labels. The differences are paired
    over the cases that both judges labelled, which shows far more than two intervals do.
    """
    if not (isinstance(first, Report) and isinstance(second, Report)):
        raise InputError("compare takes two reports, from validate or agree")
    if first.scale != second.scale:
        raise InputError("one report takes the labels as a scale, and the other does not")
    names = [report.provenance.model if report.provenance else "" for report in (first, second)]
    named = all(names) and names[0] != names[1]
    return comparison(first, second, names if named else ("the first", "the second"))


def comparison(first: Report, second: Report, names: Sequence[str]) -> Comparison:
    import numpy as np

    from judgekit.agreement.judge import contrast
    from judgekit.agreement.raters import votes_on

    exclusions = Exclusions()
    for name, report in zip(names, (first, second), strict=True):
        exclusions.warnings += [f"{name}: {warning}" for warning in report.warnings]
    for reason, ids in first.left_out_ids.items():
        exclusions.leave_out(reason, ids)
    scheme = Scheme(order=list(first.confusion) if first.scale else None)
    one, other = _side_by_side(first._cases(), second._cases(), names, exclusions)
    vocabulary = scheme.vocabulary([one[JUDGE], other[JUDGE], *one.overall, *other.overall])
    spelled = Scheme(order=vocabulary.labels) if len(vocabulary.labels) > 1 else scheme
    one, other = (JoinedLabels.of(side, spelled, exclusions).table for side in (one, other))
    for row, id in enumerate(one[ID]):
        if one.consensus(row) != other.consensus(row):
            raise InputError(f"the reports are not on the same labels: they differ in case {id}")
    both = [bool(a and b) for a, b in zip(one[JUDGE], other[JUDGE], strict=True)]
    groups = [a or b for a, b in zip(one[GROUP], other[GROUP], strict=True)]
    table = one.with_columns({_SECOND: other[JUDGE], GROUP: groups}).where(both)
    table = table.where(table.having(table.overall))
    if not len(table):
        raise InputError("no labelled case has a label from both judges")
    ratings = as_ratings(table, references(table)[1], vocabulary.labels)
    codes, rows = coded(table[_SECOND], vocabulary.labels), np.arange(len(table))
    votes = votes_on(ratings)
    gains = np.sign(votes[rows, codes] - votes[rows, ratings.judge])
    ids, errors = table[ID], _errors(one, other)
    found = Comparison(
        **{
            name: Contrast(first=before, second=after, difference=difference)
            for name, (before, after, difference) in contrast(ratings, codes, first.scale).items()
        },
        **exclusions.fields(),
        names=(names[0], names[1]),
        n=len(table) + both.count(False),
        judged=len(table),
        errors=errors,
        abstained=both.count(False) - errors,
        scale=first.scale,
        label_source=table.source if other.source == one.source else "mixed",
        warnings=exclusions.warnings,
        changed=[
            Change(
                id=ids[row],
                given=table.consensus(row),
                first=table.cell(JUDGE, row),
                second=table.cell(_SECOND, row),
                effect=("neither", "better", "worse")[gains[row]],
            )
            for row in np.flatnonzero(codes != ratings.judge).tolist()
        ],
    )
    return found.model_copy(update={"reading": interpretation.of_comparison(found)})


def _errors(one: Labels, other: Labels) -> int:
    """The cases on which either judge errored."""
    return sum(a or b for a, b in zip(errored(one), errored(other), strict=True))


def _side_by_side(
    one: Labels, other: Labels, names: Sequence[str], exclusions: Exclusions
) -> tuple[Labels, Labels]:
    if one[ID] == other[ID]:
        return one, other
    counts = Counter(one[ID]), Counter(other[ID])
    for name, own, theirs in zip(names, counts, counts[::-1], strict=True):
        exclusions.leave_out(f"judged only by {name}", (id for id in own if id not in theirs))
    shared = [id for id in counts[0] if id in counts[1]]
    single = [id for id in shared if counts[0][id] == counts[1][id] == 1]
    exclusions.leave_out("with a duplicate id", sorted(set(shared) - set(single)))
    if not single:
        raise InputError("the two judges have no case in common")
    rows = ({id: row for row, id in enumerate(side[ID])} for side in (one, other))
    first, second = ([own[id] for id in single] for own in rows)
    return one.take(first), other.take(second)
