"""Labels as Python holds them: lists, arrays, dicts by id, Series, verdicts, or files."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from judgekit._errors import InputError
from judgekit.files.row import find_name
from judgekit.labels.columns import IDS, Columns, holds_no_labels
from judgekit.labels.table import (
    GROUP,
    ID,
    LABEL,
    SOURCE,
    Column,
    Exclusions,
    Key,
    Labels,
    checked_source,
)
from judgekit.labels.vocabulary import cell_text, one_of
from judgekit.results.reading import read_verdicts
from judgekit.results.verdict import Verdict
from judgekit.validation.from_files import with_label_files
from judgekit.validation.pairing import (
    CONFIDENCE,
    JUDGE,
    UNNAMED,
    VERDICT,
    JoinedLabels,
    Scheme,
    beside,
)


class Side(NamedTuple):
    """`ids` is None where only the position tells which case is which."""

    name: str
    ids: list[str] | None
    values: Column


def _is_series(source: Any) -> bool:
    return hasattr(source, "iloc") and not hasattr(source, "columns")


def _side(name: str, source: Any, index_is_id: Callable[[list[str]], bool]) -> Side:
    """`index_is_id` decides for a Series whose index is unnamed whole numbers."""
    if isinstance(source, Mapping):
        return Side(name, [cell_text(id) for id in source], list(source.values()))
    unordered = isinstance(source, str | bytes | set) or hasattr(source, "columns")
    if unordered or not isinstance(source, Iterable):
        raise InputError(f"{name} must be a list or a dict by id, not {type(source).__name__}")
    values = source.tolist() if hasattr(source, "tolist") else list(source)
    if _is_series(source):
        index = source.index  # type: ignore[attr-defined]
        ids = [cell_text(id) for id in index]
        if index.name is not None or index.dtype.kind not in "iu" or index_is_id(ids):
            return Side(name, ids, values)
    if values and all(isinstance(value, Verdict) for value in values):
        return Side(name, [verdict.id for verdict in values], values)
    return Side(name, None, values)


def _counting(count: int, start: int) -> list[str]:
    return list(map(str, range(start, start + count)))


def _index_is_id(judge: Side, judge_is_series: bool, index: list[str]) -> bool:
    """Whole numbers may be the cases' ids, or may only count a frame's rows."""
    if judge.ids is None:
        return False
    if judge_is_series or set(index) <= set(judge.ids):
        return True
    counts_rows = index == _counting(len(index), 0) or judge.ids == _counting(len(judge.ids), 1)
    return not counts_rows and not set(index).isdisjoint(judge.ids)


def _by_rater(given: Any) -> Mapping[Any, Any]:
    if hasattr(given, "columns"):
        return {name: given[name] for name in given.columns if not holds_no_labels(str(name))}
    several = isinstance(given, Mapping) and given
    if several and all(isinstance(v, Iterable) and not isinstance(v, str) for v in given.values()):
        return dict(given)
    return {UNNAMED: given}


def _along(judge: Side, other: Side) -> Column:
    """`other`'s values in the order of the judge's."""
    if judge.ids is not None and other.ids not in (None, judge.ids):
        by_id = dict(zip(other.ids or (), other.values, strict=True))
        if by_id.keys().isdisjoint(judge.ids):
            raise InputError(f"{other.name} has none of the ids of {judge.name}")
        return [by_id.get(id) for id in judge.ids]
    if len(other.values) != len(judge.values):
        raise InputError(
            f"{judge.name} has {len(judge.values)} values and {other.name} has "
            f"{len(other.values)}; give None for a missing one, or give both as dicts by id"
        )
    return other.values


def pair_values(
    judge_labels: Any,
    human_labels: Any,
    scheme: Scheme,
    columns: Columns,
    **extras: Any,
) -> JoinedLabels:
    """`extras` are `groups`, `confidence` and `adjudicated`, each None or one value a case.

    `columns` are those of `human_labels`, if that is a sheet.
    """
    if isinstance(judge_labels, str | os.PathLike):
        judge_labels = list(read_verdicts(judge_labels))
    series, exclusions = _is_series(judge_labels), Exclusions()
    judge = _side("judge_labels", judge_labels, lambda _: True)
    if not judge.values:
        raise InputError("judge_labels is empty")
    side = partial(_side, index_is_id=partial(_index_is_id, judge, series))
    sides = {name: side(name, values) for name, values in extras.items() if values is not None}
    said = _said(judge, sides, exclusions)
    named = bool(_side(judge.name, judge_labels, lambda _: False).ids if series else judge.ids)
    heads = list(map(str, getattr(human_labels, "columns", ())))
    is_sheet = isinstance(human_labels, str | os.PathLike) or columns.id
    if is_sheet or any(find_name(id, heads) for id in IDS):
        if not named:
            raise InputError("a sheet is joined by id; give judge_labels as verdicts or by id")
        if "adjudicated" in sides:
            raise InputError("with a sheet, adjudicated is the name of one of its columns")
        return with_label_files(said, human_labels, columns, scheme, exclusions)
    if columns.human or columns.adjudicated:
        raise InputError("only a sheet has columns to name; name its ids too, with id=")
    raters = _by_rater(human_labels)
    for name, own in {**raters, **extras}.items():
        if not named and isinstance(own, Mapping):
            raise InputError(f"{name} is keyed by id, so judge_labels must be too")
    given = {("rater", str(name)): side(str(name), own) for name, own in raters.items()}
    if "adjudicated" in sides:
        given[LABEL] = sides["adjudicated"]
    table = _given(judge, said[ID], given, exclusions)
    stated = set(human_labels["label_source"].dropna()) if "label_source" in heads else set()
    source = _source({columns.source} if columns.source else stated, given.values())
    return JoinedLabels.of(
        beside(said, table.with_columns({SOURCE: [source] * len(table)})), scheme, exclusions
    )


def _labels_of(values: Column) -> Column:
    if Verdict not in set(map(type, values)):
        return values
    return [value.label if isinstance(value, Verdict) else value for value in values]


def _said(judge: Side, sides: Mapping[str, Side], exclusions: Exclusions) -> Labels:
    columns: dict[Key, Column] = {ID: judge.ids or _counting(len(judge.values), 1)}
    columns[JUDGE] = _labels_of(judge.values)
    if columns[JUDGE] is not judge.values:
        verdicts = [value if isinstance(value, Verdict) else None for value in judge.values]
        columns[VERDICT] = verdicts
        columns[GROUP] = [verdict and verdict.case.group for verdict in verdicts]
        columns[CONFIDENCE] = [verdict and verdict.confidence for verdict in verdicts]
    for key, name in ((GROUP, "groups"), (CONFIDENCE, "confidence")):
        if name in sides:
            columns[key] = _along(judge, sides[name])
    if "groups" in sides:
        columns[GROUP] = [cell_text(group) or None for group in columns[GROUP]]
        if 0 < (lacking := columns[GROUP].count(None)) < len(judge.values):
            exclusions.warnings.append(f"cases with no group, each taken as independent: {lacking}")
    return Labels(judge.name, columns)


def _given(
    judge: Side, ids: list[str], sides: Mapping[Key, Side], exclusions: Exclusions
) -> Labels:
    sides = {key: side._replace(values=_labels_of(side.values)) for key, side in sides.items()}
    keyed = {k: s for k, s in sides.items() if judge.ids and s.ids not in (None, judge.ids)}
    placed = {key: _along(judge, side) for key, side in sides.items() if key not in keyed}
    if not keyed:
        exclusions.note_repeats(judge.ids or (), judge.name, "each of their cases counts")
        return Labels(UNNAMED, {ID: ids, **placed})
    rows: dict[str, dict[Key, Any]] = {}
    for key, side in keyed.items():
        exclusions.note_repeats(side.ids or (), side.name, "equal labels count once")
        for id, label in zip(side.ids or (), side.values, strict=True):
            row = rows.setdefault(id, {})
            row[key] = one_of([row[key], label]) if key in row else label
    columns = {key: [row.get(key) for row in rows.values()] for key in keyed}
    found = Labels(UNNAMED, {ID: list(rows), **columns})
    return found.aligned(ids, judge.name, exclusions).with_columns(placed)


def _source(stated: set[str], sides: Iterable[Side]) -> str:
    if sources := {checked_source(str(source)) for source in stated}:
        return sources.pop() if len(sources) == 1 else "mixed"
    return "model" if any(Verdict in set(map(type, side.values)) for side in sides) else "human"
