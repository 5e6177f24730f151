"""Load cases with their labels, and choose the ones to judge."""

import os
import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from judgekit._errors import InputError
from judgekit.datasets.catalogue import named_set
from judgekit.files.rows import is_table
from judgekit.labels.belonging import Judged
from judgekit.labels.columns import Columns
from judgekit.labels.headings import Heading, heading_of, words_in
from judgekit.labels.item_criteria import item_criteria
from judgekit.labels.item_labels import FIELD, labels_in
from judgekit.labels.label_columns import LabelReader
from judgekit.labels.label_files import read_label_files
from judgekit.labels.pandas_index import lacks_ids, with_ids
from judgekit.labels.sheet import Sheet, Source
from judgekit.labels.table import UNUSABLE, CaseRows, Exclusions, LabelTable
from judgekit.labels.vocabulary import Vocabulary, as_numbers
from judgekit.results.verdict import NOT_APPLICABLE
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Case, Unreadable
from judgekit.transcripts.files import Reader, read_cases

_NO_COLUMNS = Columns()
_FIELDS = ("label", "labels", "criterion_labels", "label_source", "group", "split")


@dataclass
class LabelledSet:
    """Cases and their label table. Each case's `label` is its raters' consensus."""

    name: str
    cases: list[Case | Unreadable]
    labels: LabelTable
    exclusions: Exclusions

    @property
    def readable(self) -> list[Case]:
        return [case for case in self.cases if isinstance(case, Case)]

    @property
    def parts(self) -> list[str]:
        """The set's splits, as a rubric's `fitted.sets` names them."""
        splits = dict.fromkeys(case.split for case in self.readable)
        return [f"{self.name}:{split}" if split else self.name for split in splits]

    def take(self, rows: list[int]) -> "LabelledSet":
        cases = [self.cases[row] for row in rows]
        return replace(self, cases=cases, labels=self.labels.take_cases(rows))


def vocabularies(rubric: Rubric) -> dict[str | None, Vocabulary]:
    """Return the labels of each criterion and, under None, those of the whole case."""
    each = {name: [*asked.labels, NOT_APPLICABLE] for name, asked in rubric.criteria.items()}
    return {
        None: Vocabulary(rubric.labels),
        **{n: Vocabulary(labels) for n, labels in each.items()},
    }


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
    """Return the labelled cases of one split or of all; with `limit`, a seeded sample of them.

    The labels come from `sheets`, or else from the cases. For `training`, the split `test` is used
    only when it is named.
    """
    if limit is not None and limit < 1:
        raise InputError("limit must be at least 1")

    def wanted(name: str | None) -> bool:
        return name == split if split else not (training and str(name).lower() == "test")

    exclusions = Exclusions()
    name = Path(source).name if isinstance(source, str | os.PathLike) else "the cases"
    rows = list(entry.under(rubric).rows()) if (entry := named_set(source)) else []
    for row in rows:
        if "left_out" in row and wanted(row["split"]):
            exclusions.leave_out(row["left_out"], [row["id"]])
    cases = list(read([row for row in rows if "left_out" not in row] if entry else source))
    items = partial(item_criteria, rubric)
    reader = LabelReader(columns, Vocabulary(rubric.labels), rubric.criteria, exclusions, items)
    if lacks_ids(sheets) and not columns.id:
        sheets = with_ids(sheets, [str(case.id) for case in cases], source)
    table = is_table(source, columns.encoding)
    labels = _read_labels(name, cases, table, sheets, reader, rubric, split)
    labels = labels.with_splits(split) if split else labels
    in_split = [
        row
        for row, (case, found) in enumerate(zip(cases, labels.cases.split, strict=True))
        if wanted(found) or (found is None and isinstance(case, Unreadable))
    ]
    chosen = _only_labelled(LabelledSet(name, cases, labels, exclusions).take(in_split), rubric)
    return chosen.take(sampled(len(chosen.cases), limit))


def sampled(count: int, limit: int | None) -> list[int]:
    """Return the positions of a seeded random sample, in order; without a limit, all of them."""
    if not limit or limit >= count:
        return list(range(count))
    return sorted(random.Random(0).sample(range(count), limit))


def has_labels(case: Case | Unreadable | None) -> bool:
    if not isinstance(case, Case):
        return False
    on_items = (x.is_placed and not x.fault for x in labels_in(case.item_labels))
    return bool(case.label or case.labels or case.criterion_labels or any(on_items))


def sheet_of_cases(
    name: str, cases: Sequence[Case | Unreadable | None], ids: Sequence[Any], table: bool
) -> Sheet:
    """Return cases as a sheet. Keys of their metadata that may rival `label` are columns too."""
    readable = [case for case in cases if isinstance(case, Case)]
    keys = {key for case in readable for key in case.metadata}
    if not table and any(map(has_labels, readable)):
        keys = {key for key in keys if _may_rival_label(key, readable)}
    rows = [{**_row(case, keys), "id": id} for case, id in zip(cases, ids, strict=True)]
    return Sheet(name, rows, [None] * len(rows), not table)


def _may_rival_label(key: str, cases: Sequence[Case]) -> bool:
    """Whether a key is named like people's labels, or like a person and holds the same words."""
    words = words_in(key)
    if "human" in words or all(case.label_source for case in cases if case.label):
        return "human" in words
    if (heading := heading_of(key)) in (Heading.PERSON, Heading.NUMBERED):
        labels = {x.lower() for case in cases if (x := case.label) and not as_numbers([x])}
        return any(str(case.metadata.get(key)).lower() in labels for case in cases)
    return heading in (Heading.ROLE, Heading.FINAL) or "truth" in words


def _row(case: Case | Unreadable | None, keys: Collection[str]) -> Mapping[str, Any]:
    if not isinstance(case, Case):
        return {name: case and case.text(name) for name in ("id", "group", "split")}
    fields = {name: value for name in _FIELDS if (value := getattr(case, name))}
    fields |= {} if case.item_labels is None else {FIELD: case.item_labels}
    extra = {key: value for key, value in case.metadata.items() if key in keys}
    return {**extra, **fields, "id": case.id, "metadata": case.metadata}


def _read_labels(
    name: str,
    cases: Sequence[Case | Unreadable],
    table: bool,
    sheets: Any,
    reader: LabelReader,
    rubric: Rubric,
    split: str | None,
) -> LabelTable:
    """Return the cases' labels. Their own groups and splits take precedence over a sheet's."""
    if not any(isinstance(case, Case) for case in cases):
        causes = [case.cause for case in cases if isinstance(case, Unreadable)]
        raise InputError(f"{name} has no usable case. {''.join(causes[:1])}".strip())
    ids = [str(case.id) for case in cases]
    sheet = sheet_of_cases(name, cases, ids, table)
    columns = reader.columns
    if sheets is None:
        reader.exclusions.warn_of_duplicates(ids, name, "each of their cases counts")
        return replace(reader, columns=replace(columns, id="id")).read(sheet)
    if columns.group and sheet.get(columns.group):
        reader = replace(reader, columns=replace(columns, group=None))
    judged = Judged(rubric.name, {str(case.id): case for case in cases if isinstance(case, Case)})
    labels = read_label_files(sheets, reader, sheet, judged)
    own = CaseRows.of(ids, *map(sheet.texts_if_any, (columns.group or "group", "split")))
    labels = labels.for_cases(own, name, reader.exclusions, split)
    if any(own.group):
        labels.cases.group = own.group
    if any(own.split):
        labels.cases.split = own.split
    return labels


def _only_labelled(chosen: LabelledSet, rubric: Rubric) -> LabelledSet:
    """Return the labelled cases, each with its labels, group and split, and the unreadable ones."""
    exclusions, cases = chosen.exclusions, list(chosen.cases)
    labels = chosen.labels.respelled(vocabularies(rubric), exclusions)
    labelled, overall = labels.labelled(), labels.wide()
    unusable = labels.cases.why_unlabelled.count(UNUSABLE)
    if unusable >= max(len(labelled), 1) and not labels.cases.with_item_labels():
        cause = exclusions.warnings[-1]
        raise InputError(f"too many labels are not those of {rubric.name}. {cause}")
    unreadable = {row for row, case in enumerate(cases) if isinstance(case, Unreadable)}
    if labelled <= unreadable:
        causes = exclusions.warnings if exclusions.unused_items else []
        raise InputError("\n".join([f"{chosen.name} has no usable case with a `label`", *causes]))
    criteria = {name: labels.wide(name).final for name in labels.criteria}
    for row in labelled:
        if isinstance(case := cases[row], Case):
            update = {
                "label": overall.consensus(row),
                "criterion_labels": {name: c[row] for name, c in criteria.items() if c[row]},
                "group": labels.cases.group[row],
                "split": labels.cases.split[row],
            }
            cases[row] = case.model_copy(update=update)
    kept = labels.cases_to_keep(unreadable, exclusions)
    return replace(chosen, cases=cases, labels=labels).take(kept)
