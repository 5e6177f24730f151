"""A judge's labels beside the given ones, as one table and then as numbers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from judgekit._errors import InputError, first_few
from judgekit.labels.labelled import vocabularies
from judgekit.labels.table import GROUP, ID, LABEL, Column, Exclusions, Key, Labels
from judgekit.labels.vocabulary import UnknownLabel, Vocabulary, as_numbers, outside
from judgekit.results.verdict import NOT_APPLICABLE, Verdict
from judgekit.rubric.labels import Label
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Unreadable

if TYPE_CHECKING:
    from judgekit.agreement.metrics import Codes
    from judgekit.agreement.ratings import Ratings

JUDGE, CONFIDENCE, VERDICT, CASE = (("", n) for n in ("judge", "confidence", "verdict", "case"))
UNNAMED = "human_labels"  # a lone rater who was given without a name


@dataclass(frozen=True)
class Scheme:
    """The labels, where they are known beforehand: from a rubric, or from an order."""

    rubric: Rubric | None = None
    order: Sequence[Any] | None = None

    def __post_init__(self) -> None:
        if self.order is None:
            return
        listed = [] if isinstance(self.order, str | set | frozenset) else list(self.order)
        if len(listed) < 2:
            raise InputError(f"order must list two labels or more, in order, not {self.order!r}")
        object.__setattr__(self, "order", listed)

    def vocabulary(self, columns: Iterable[Column]) -> Vocabulary:
        if self.order is not None:
            return Vocabulary(self.order)
        return Vocabulary(self.rubric.labels) if self.rubric else Vocabulary.found_in(columns)


def columns_of(verdicts: Sequence[Verdict]) -> dict[Key, Column]:
    return {
        JUDGE: [verdict.label for verdict in verdicts],
        CONFIDENCE: [verdict.confidence for verdict in verdicts],
        VERDICT: list(verdicts),
    }


def said_by(name: str, verdicts: Sequence[Verdict]) -> Labels:
    ids, groups = [v.id for v in verdicts], [v.case.group for v in verdicts]
    return Labels(name, {ID: ids, GROUP: groups, **columns_of(verdicts)})


def criteria_in(table: Labels, scheme: Scheme) -> list[str]:
    verdicts = filter(None, table[VERDICT])
    found = scheme.rubric.criteria if scheme.rubric else (n for v in verdicts for n in v.criteria)
    return list(dict.fromkeys(found))


def criterion_column(table: Labels, name: str) -> Column:
    return [v.criteria[name].label if v and name in v.criteria else None for v in table[VERDICT]]


def beside(said: Labels, given: Labels, named_group: bool = False) -> Labels:
    """Both sides, which have the same rows. A case's own group comes before a sheet's, unless the
    user named that."""
    first, second = (given, said) if named_group else (said, given)
    groups = first[GROUP]
    if GROUP in second.columns:
        groups = [own or other for own, other in zip(groups, second[GROUP], strict=True)]
    return Labels(given.name, {**said.columns, **given.columns, GROUP: groups})


@dataclass(frozen=True)
class JoinedLabels:
    """Every label in `table` is spelled as in `labels`. The judge's is None if it gave none."""

    table: Labels
    labels: Sequence[str]
    scheme: Scheme
    exclusions: Exclusions
    criteria: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, table: Labels, scheme: Scheme, exclusions: Exclusions) -> "JoinedLabels":
        vocabulary = scheme.vocabulary([table[JUDGE], *table.overall])
        if scheme.rubric:
            criteria = vocabularies(scheme.rubric)[1]
        else:
            criteria = {
                name: Vocabulary.found_in([criterion_column(table, name), column])
                for name, column in table.of_kind("criterion").items()
            }
        table = table.respelled(vocabulary, criteria, exclusions)
        said = vocabulary.read(table[JUDGE])
        if odd := outside(said):
            texts, ids = dict.fromkeys(repr(str(said[row])) for row in odd), table[ID]
            exclusions.warnings.append(
                f"the judge's unknown or conflicting labels count as errors: {len(odd)} "
                f"({first_few(texts)}; cases {first_few(ids[row] for row in odd)})"
            )
            said = [None if type(label) is UnknownLabel else label for label in said]
        if not vocabulary.closed:
            _refuse_strangers(said, table)
        names = {name: own.labels for name, own in criteria.items()}
        return cls(table.with_columns({JUDGE: said}), vocabulary.labels, scheme, exclusions, names)

    def labelled(self) -> "JoinedLabels":
        """Without the cases that have no given label. An unreadable one may have had one."""
        table = self.table
        kept = table.having([*table.overall, *table.of_kind("criterion").values()])
        if not any(kept):
            raise InputError("\n".join(["no case has a usable label.", *self.exclusions.warnings]))
        if CASE in table.columns:
            kept = [has or type(c) is Unreadable for has, c in zip(kept, table[CASE], strict=True)]
        table.leave_out_unlabelled(kept, self.exclusions)
        return replace(self, table=table.where(kept))


def _refuse_strangers(said: Column, table: Labels) -> None:
    """Two sets of words with none in common are two languages, and not total disagreement."""
    judged, given = set(said) - {None}, set().union(*table.overall) - {None}
    if min(len(judged), len(given)) > 1 and not (judged & given or as_numbers(judged | given)):
        raise InputError(
            f"the judge's labels ({first_few(sorted(judged))}) and those of {table.name} "
            f"({first_few(sorted(given))}) have none in common; spell them alike or give --map, "
            "or if they do differ so, list them all with --rubric or an order"
        )


def errored(table: Labels) -> list[bool]:
    rows = zip(table[JUDGE], table[VERDICT], strict=True)
    return [label is None and not (v and v.status == "abstained") for label, v in rows]


def failures(table: Labels) -> dict[str, int]:
    errors = sum(errored(table))
    return {"errors": errors, "abstained": table[JUDGE].count(None) - errors}


def error_warnings(table: Labels, among: str = "") -> list[str]:
    by_kind: dict[str, list[tuple[str, str]]] = {}
    failed = table.where(errored(table))
    for id, verdict in zip(failed[ID], failed[VERDICT], strict=True):
        fault = verdict and verdict.error
        by_kind.setdefault(fault.kind if fault else "", []).append((id, fault and fault.message))
    return [
        f"errors of kind {kind}{among}: {len(found)}; the first: {found[0][1]}"
        if kind
        else f"cases with no label from the judge: {len(found)} "
        f"({first_few(id for id, _ in found)})"
        for kind, found in by_kind.items()
    ]


def references(table: Labels) -> tuple[str, list[Column]]:
    """What to hold the judge against: one column if each case has one label, else each rater's.

    An adjudicated label always stands in for its raters'. No tie is dropped or broken.
    """
    final, raters = table[LABEL], list(table.of_kind("rater").values())
    if not raters or (not any(final) and len(raters) == 1):
        return "labels", raters or [final]
    rows = zip(*raters, strict=True)
    if not any(final) and any(len(row) - row.count(None) > 1 for row in rows):
        return "each rater", raters
    votes = (
        {label} if label else set(row) - {None} for label, *row in zip(final, *raters, strict=True)
    )
    settled = [found.pop() if len(found) == 1 else None for found in votes]
    if all(settled):
        return "adjudicated" if any(final) else "labels", [settled]
    return "each rater", [[a or b for a, b in zip(final, own, strict=True)] for own in raters]


def coded(column: Column, labels: Sequence[str]) -> "Codes":
    import numpy as np

    from judgekit.agreement.ratings import GAP

    codes = {None: GAP} | {label: code for code, label in enumerate(labels)}
    return np.fromiter(map(codes.__getitem__, column), np.intp, len(column))


def as_ratings(table: Labels, columns: Sequence[Column], labels: Sequence[str]) -> "Ratings":
    import numpy as np

    from judgekit.agreement.groups import numbered
    from judgekit.agreement.ratings import Ratings

    grid = np.stack([coded(column, labels) for column in columns], axis=1)
    groups = numbered(group or None for group in table[GROUP]) if any(table[GROUP]) else None
    return Ratings.of(coded(table[JUDGE], labels), grid, len(labels), groups)


def ranking(labels: Sequence[str], scores: Mapping[str, Label]) -> tuple[list[str], str]:
    """A rubric's labels, and whether they are a `scale`, `ranked` by their scores, or neither."""
    if len(labels) < 3 or NOT_APPLICABLE in labels:
        return list(labels), "none"
    if as_numbers(labels):
        return sorted(labels, key=float), "scale"
    if len({scores[label].score for label in labels}) < len(labels):
        return list(labels), "none"
    falling = scores[labels[0]].score > scores[labels[-1]].score
    return sorted(labels, key=lambda label: scores[label].score, reverse=falling), "ranked"
