"""Read the arguments of `agree` and `estimate`: lists, arrays, dicts, Series, verdicts or files."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from judgekit._errors import InputError
from judgekit.files.row import find_name
from judgekit.labels.columns import IDS, Columns, holds_no_labels
from judgekit.labels.label_files import is_series
from judgekit.labels.table import CaseRows, Column, Exclusions, LabelTable, checked_source, merge
from judgekit.labels.vocabulary import cell_text, cell_texts
from judgekit.results.reading import read_verdicts
from judgekit.results.verdict import Verdict
from judgekit.validation.from_files import with_label_files
from judgekit.validation.join import LabelledRun, Scheme
from judgekit.validation.judge_labels import JudgeLabels

UNNAMED = "human_labels"  # the name of a lone rater who was given without one
_JUDGE = "judge_labels"


def _unpack(
    name: str, source: Any, index_is_id: Callable[[list[str]], bool]
) -> tuple[list[str] | None, Column]:
    """Return a container's ids, or None if it has only positions, and its values.

    `index_is_id` decides for a Series whose index is unnamed whole numbers.
    """
    if isinstance(source, Mapping):
        return list(map(cell_text, source)), list(source.values())
    unordered = isinstance(source, str | bytes | set) or hasattr(source, "columns")
    if unordered or not isinstance(source, Iterable):
        raise InputError(f"{name} must be a list or a dict by id, not {type(source).__name__}")
    values = source.tolist() if hasattr(source, "tolist") else list(source)
    if is_series(source):
        index = source.index  # type: ignore[attr-defined]
        ids = list(map(cell_text, index))
        if index.name is not None or index.dtype.kind not in "iu" or index_is_id(ids):
            return ids, values
    are_verdicts = values and all(isinstance(value, Verdict) for value in values)
    return [verdict.id for verdict in values] if are_verdicts else None, values


def _numbers(count: int, start: int) -> list[str]:
    return [f"{number}" for number in range(start, start + count)]


class _JudgedCases:
    """The judge's cases, to which the other arguments are matched by id or by position."""

    def __init__(self, source: Any) -> None:
        self._ids, values = _unpack(_JUDGE, source, lambda _: True)
        if not values:
            raise InputError(f"{_JUDGE} is empty")
        self._series = is_series(source)
        ids = _unpack(_JUDGE, source, lambda _: False)[0] if self._series else self._ids
        self.has_ids = ids is not None  # an index of whole numbers may only count rows
        self.judge = JudgeLabels.of(_JUDGE, values, self._ids or _numbers(len(values), 1))

    def _index_is_id(self, index: list[str]) -> bool:
        """Whether an index of whole numbers holds the cases' ids, or only counts rows."""
        if (ids := self._ids) is None:
            return False
        counts_rows = index == _numbers(len(index), 0) or ids == _numbers(len(ids), 1)
        overlaps = not counts_rows and not set(index).isdisjoint(ids)
        return self._series or set(index) <= set(ids) or overlaps

    def unpack(self, name: str, source: Any) -> tuple[list[str] | None, Column]:
        """Return ids and values. The ids are None if the values are in the judge's order."""
        if isinstance(source, Mapping) and not self.has_ids:
            raise InputError(f"{name} is keyed by id, so {_JUDGE} must be too")
        ids, values = _unpack(name, source, self._index_is_id)
        if self._ids is not None and ids not in (None, self._ids):
            return ids, values
        if len(values) != len(self.judge.id):
            raise InputError(
                f"{_JUDGE} has {len(self.judge.id)} values and {name} has {len(values)}; "
                "give None for a missing one, or give both as dicts by id"
            )
        return None, values

    def in_order(self, name: str, source: Any) -> Column:
        """Return a value for each of the judge's cases."""
        ids, values = self.unpack(name, source)
        if ids is None:
            return values
        if set(ids).isdisjoint(self.judge.id):
            raise InputError(f"{name} has none of the ids of {_JUDGE}")
        return list(map(dict(zip(ids, values, strict=True)).get, self.judge.id))

    def label_table(
        self, raters: Mapping[str | None, Any], source: str | None, exclusions: Exclusions
    ) -> LabelTable:
        """Return the raters' labels for these cases. Verdicts among them are a model's labels."""
        given = {name: self.unpack(name or "adjudicated", each) for name, each in raters.items()}
        for name, (ids, values) in given.items():
            if Verdict in set(map(type, values)):
                source = source or "model"
                given[name] = ids, [v.label if isinstance(v, Verdict) else v for v in values]
        by_id = []
        for name, (ids, labels) in given.items():
            if ids is not None:
                exclusions.warn_of_duplicates(ids, name or "adjudicated", "equal labels count once")
                by_id.append(LabelTable(UNNAMED, CaseRows.of(ids)))
                by_id[-1].add(labels, name)
        if by_id:
            table = merge(UNNAMED, by_id).for_cases(self.judge.id, _JUDGE, exclusions)
        else:
            exclusions.warn_of_duplicates(self._ids or (), _JUDGE, "each of their cases counts")
            table = LabelTable(UNNAMED, CaseRows.of(self.judge.id))
        for name, (ids, labels) in given.items():
            if ids is None:
                table.add(labels, name)
        return replace(table, source=[source or "human"] * len(table.label))


def run_from_values(
    judge_labels: Any,
    human_labels: Any,
    scheme: Scheme,
    columns: Columns,
    groups: Any = None,
    confidence: Any = None,
    adjudicated: Any = None,
) -> LabelledRun:
    """Return the run that `agree`'s arguments describe. `columns` apply to a sheet of labels."""
    if isinstance(judge_labels, str | os.PathLike):
        judge_labels = list(read_verdicts(judge_labels))
    cases, exclusions = _JudgedCases(judge_labels), Exclusions()
    judge = cases.judge
    if groups is not None:
        judge.group = cell_texts(cases.in_order("groups", groups))
        if 0 < (lacking := judge.group.count(None)) < len(judge.id):
            exclusions.warnings.append(f"cases with no group, each taken as independent: {lacking}")
    if confidence is not None:
        judge.confidence = cases.in_order("confidence", confidence)
    headings = list(map(str, getattr(human_labels, "columns", ())))
    is_sheet = isinstance(human_labels, str | os.PathLike) or columns.id
    if is_sheet or any(find_name(id, headings) for id in IDS):
        if not cases.has_ids:
            raise InputError(f"a sheet is joined by id; give {_JUDGE} as verdicts or by id")
        if adjudicated is not None:
            raise InputError("with a sheet, adjudicated is the name of one of its columns")
        return with_label_files(judge, human_labels, columns, scheme, exclusions)
    if columns.human or columns.adjudicated:
        raise InputError("only a sheet has columns to name; name its ids too, with id=")
    stated = human_labels["label_source"].dropna() if "label_source" in headings else ()
    sources = {checked_source(str(s)) for s in ([columns.source] if columns.source else stated)}
    source = "mixed" if len(sources) > 1 else next(iter(sources), None)
    raters = _by_rater(human_labels) | ({} if adjudicated is None else {None: adjudicated})
    return LabelledRun.of(judge, cases.label_table(raters, source, exclusions), scheme, exclusions)


def _by_rater(given: Any) -> dict[str | None, Any]:
    if hasattr(given, "columns"):
        return {str(name): given[name] for name in given.columns if not holds_no_labels(str(name))}
    several = isinstance(given, Mapping) and given
    if several and all(isinstance(v, Iterable) and not isinstance(v, str) for v in given.values()):
        return {str(name): labels for name, labels in given.items()}
    return {UNNAMED: given}
