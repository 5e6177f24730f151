"""Choose the labelled cases of a set, and hold their labels against a rubric's."""

import os
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from judgekit._errors import InputError
from judgekit.datasets.catalogue import named_set
from judgekit.files.rows import is_table
from judgekit.labels.columns import Columns
from judgekit.labels.label_columns import labels_in
from judgekit.labels.label_files import read_label_files
from judgekit.labels.sheet import Sheet, Source
from judgekit.labels.table import GROUP, SPLIT, UNUSABLE, WHY_EMPTY, Exclusions, Labels
from judgekit.labels.vocabulary import Vocabulary
from judgekit.results.verdict import NOT_APPLICABLE
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Case, Unreadable
from judgekit.transcripts.files import Reader, read_cases

_NO_COLUMNS = Columns()


@dataclass
class LabelledSet:
    """Cases, with a row of `labels` for each. A case's own `label` is the raters' consensus."""

    name: str
    cases: list[Case | Unreadable]
    labels: Labels
    exclusions: Exclusions

    @property
    def readable(self) -> list[Case]:
        return [case for case in self.cases if isinstance(case, Case)]

    @property
    def parts(self) -> list[str]:
        """The splits in it, as a rubric's `fitted.sets` names them."""
        splits = dict.fromkeys(case.split for case in self.readable)
        return [f"{self.name}:{split}" if split else self.name for split in splits]

    def only(self, rows: list[int]) -> "LabelledSet":
        return replace(self, cases=[self.cases[row] for row in rows], labels=self.labels.take(rows))


def vocabularies(rubric: Rubric) -> tuple[Vocabulary, dict[str, Vocabulary]]:
    criteria = rubric.criteria.items()
    each = {name: Vocabulary([*criterion.labels, NOT_APPLICABLE]) for name, criterion in criteria}
    return Vocabulary(rubric.labels), each


def load_set(
    source: Source,
    rubric: Rubric,
    split: str | None = None,
    limit: int | None = None,
    *,
    sheets: Source | None = None,
    columns: Columns = _NO_COLUMNS,
    training: bool = False,
    read: Reader = read_cases,
) -> LabelledSet:
    """The labelled cases of one split or of all; with `limit`, a seeded sample of them.

    For `training`, the split `test` is used only when it is named.
    """
    if limit is not None and limit < 1:
        raise InputError("limit must be at least 1")

    def wanted(found: str | None) -> bool:
        return found == split if split else not (training and str(found).lower() == "test")

    exclusions = Exclusions()
    name, cases = _read(source, wanted, exclusions, read)
    labels = _labels_for(cases, name, source, sheets, columns, rubric, exclusions)
    labels = labels.with_splits(split) if split else labels
    chosen = LabelledSet(name, cases, labels, exclusions).only(
        [
            row
            for row, (case, found) in enumerate(zip(cases, labels[SPLIT], strict=True))
            if wanted(found) or (found is None and isinstance(case, Unreadable))
        ]
    )
    chosen = _labelled(chosen, rubric)
    return chosen.only(sampled(len(chosen.cases), limit))


def sampled(count: int, limit: int | None) -> list[int]:
    """The positions of a seeded random sample, in order; without a limit, all."""
    if not limit or limit >= count:
        return list(range(count))
    return sorted(random.Random(0).sample(range(count), limit))


def _read(
    source: Source, wanted: Callable[[str | None], bool], exclusions: Exclusions, read: Reader
) -> tuple[str, list[Case | Unreadable]]:
    if not (entry := named_set(source)):
        name = Path(source).name if isinstance(source, str | os.PathLike) else "the cases"
        return name, list(read(source))
    rows = []
    for row in entry.rows():
        if "left_out" in row:
            exclusions.leave_out(row["left_out"], [row["id"]] * wanted(row["split"]))
        else:
            rows.append(row)
    return entry.name, list(read(rows))


def _fields(case: Case | Unreadable, everything: bool) -> Mapping[str, Any]:
    """A case as a row of a sheet. Its metadata is searched for labels only where it has none."""
    own = ("label", "labels", "criterion_labels", "label_source", "group", "split")
    if isinstance(case, Unreadable):
        return {"id": case.id, "group": case.text("group"), "split": case.text("split")}
    fields = {name: value for name in own if (value := getattr(case, name))}
    extra = case.metadata if everything else {}
    return {**extra, **fields, "id": case.id, "metadata": case.metadata}


def _labels_for(
    cases: list[Case | Unreadable],
    name: str,
    source: Source,
    sheets: Source | None,
    columns: Columns,
    rubric: Rubric,
    exclusions: Exclusions,
) -> Labels:
    readable = [case for case in cases if isinstance(case, Case)]
    if not readable:
        causes = [case.cause for case in cases if isinstance(case, Unreadable)]
        raise InputError(f"{name} has no usable case. {''.join(causes[:1])}".strip())
    bare = not any(case.label or case.labels or case.criterion_labels for case in readable)
    table = is_table(source)
    rows = [_fields(case, bare or table) for case in cases]
    own = Sheet(name, rows, [None] * len(cases), of_cases=not table)
    vocabulary, ids = Vocabulary(rubric.labels), [str(case.id) for case in cases]
    criteria = rubric.criteria
    if sheets is None:
        exclusions.note_repeats(ids, name, "each of their cases counts")
        return labels_in(own, replace(columns, id="id"), vocabulary, criteria, exclusions)
    in_cases = columns.group and own.get(columns.group)
    columns, group = (replace(columns, group=None), columns.group) if in_cases else (columns, None)
    found = read_label_files(sheets, columns, set(ids), vocabulary, criteria, exclusions, own)
    labels = found.aligned(ids, name, exclusions)
    for key, field in ((GROUP, group or "group"), (SPLIT, "split")):
        if own.get(field) and any(own.texts(field)) and not (key == GROUP and columns.group):
            labels = labels.with_columns({key: own.texts(field)})
    return labels


def _labelled(chosen: LabelledSet, rubric: Rubric) -> LabelledSet:
    """Keep the cases that have a label, and the rows that are no case and so may have one."""
    exclusions = chosen.exclusions
    labels = chosen.labels.respelled(*vocabularies(rubric), exclusions)
    criteria = labels.of_kind("criterion")
    usable = labels.having([*labels.overall, *criteria.values()])
    if labels[WHY_EMPTY].count(UNUSABLE) >= max(sum(usable), 1):
        raise InputError(
            f"too many labels are not those of {rubric.name}. {exclusions.warnings[-1]}"
        )
    cases: list[Case | Unreadable] = []
    for row, case in enumerate(chosen.cases):
        if isinstance(case, Case):
            update = {
                "label": labels.consensus(row),
                "criterion_labels": {name: c[row] for name, c in criteria.items() if c[row]},
                "group": labels.cell(GROUP, row),
                "split": labels.cell(SPLIT, row),
            }
            case = case.model_copy(update=update)
        cases.append(case)
    if not any(has and isinstance(case, Case) for has, case in zip(usable, cases, strict=True)):
        raise InputError(f"{chosen.name} has no usable case with a `label`")
    kept = [has or isinstance(case, Unreadable) for has, case in zip(usable, cases, strict=True)]
    labels.leave_out_unlabelled(kept, exclusions)
    return replace(chosen, cases=cases, labels=labels).only([r for r, k in enumerate(kept) if k])
