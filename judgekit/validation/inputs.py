"""Labels as Python holds them: lists, arrays, dicts by id, Series, verdicts, or files."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from judgekit._errors import InputError
from judgekit.datasets.columns import Columns, checked_source
from judgekit.datasets.labels import GROUP, ID, LABEL, SOURCE, Account, Column, Key, Labels
from judgekit.datasets.vocabulary import cell_text, one_of
from judgekit.files.row import find_name
from judgekit.results.files import read_verdicts
from judgekit.results.verdict import Verdict
from judgekit.validation.from_files import with_label_files
from judgekit.validation.pairing import CONFIDENCE, JUDGE, Paired, Scheme, beside, columns_of


class Side(NamedTuple):
    """`ids` is None where only the position tells which case is which."""

    name: str
    ids: list[str] | None
    values: Column


def _is_series(source: Any) -> bool:
    return hasattr(source, "iloc") and not hasattr(source, "columns")


def _side(name: str, source: Any, beside_series: bool) -> Side:
    if isinstance(source, Mapping):
        return Side(name, [cell_text(id) for id in source], list(source.values()))
    unordered = isinstance(source, str | bytes | set) or hasattr(source, "columns")
    if unordered or not isinstance(source, Iterable):
        raise InputError(f"{name} must be a list or a dict by id, not {type(source).__name__}")
    values = source.tolist() if hasattr(source, "tolist") else list(source)
    if _is_series(source):
        # An unnamed index of whole numbers counts rows: 0, 1, 2 are not the ids of cases.
        index = source.index  # type: ignore[attr-defined]
        if beside_series or index.name is not None or index.dtype.kind not in "iu":
            return Side(name, [cell_text(id) for id in index], values)
    if values and all(isinstance(value, Verdict) for value in values):
        return Side(name, [verdict.id for verdict in values], values)
    return Side(name, None, values)


def _by_rater(given: Any) -> Mapping[Any, Any]:
    if hasattr(given, "columns"):
        return {name: given[name] for name in given.columns}
    several = isinstance(given, Mapping) and given
    if several and all(isinstance(v, Iterable) and not isinstance(v, str) for v in given.values()):
        return dict(given)
    return {"human_labels": given}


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
    label_source: str | None,
    **extras: Any,
) -> Paired:
    """`extras` are `groups`, `confidence` and `adjudicated`, each None or one value a case."""
    if isinstance(judge_labels, str | os.PathLike):
        judge_labels = list(read_verdicts(judge_labels))
    series, account = _is_series(judge_labels), Account()
    judge = _side("judge_labels", judge_labels, True)
    if not judge.values:
        raise InputError("judge_labels is empty")
    sides = {n: _side(n, values, series) for n, values in extras.items() if values is not None}
    said = _said(judge, sides)
    named = _side(judge.name, judge_labels, False).ids is not None if series else bool(judge.ids)
    if isinstance(human_labels, str | os.PathLike) or find_name(
        "id", map(str, getattr(human_labels, "columns", ()))
    ):
        if not named or "adjudicated" in sides:
            raise InputError(
                "a sheet is joined by id and names its own adjudicated column; "
                "give judge_labels as verdicts or as a dict by id"
            )
        columns = Columns(source=label_source)
        return with_label_files(said, human_labels, columns, scheme, account)
    raters = _by_rater(human_labels)
    given = {("rater", str(name)): _side(str(name), own, series) for name, own in raters.items()}
    if not named and any(isinstance(own, Mapping) for own in raters.values()):
        raise InputError("human_labels are keyed by id, so judge_labels must be too")
    if "adjudicated" in sides:
        given[LABEL] = sides["adjudicated"]
    table = _given(judge, said[ID], given, account)
    table = table.with_columns({SOURCE: [_source(label_source, given.values())] * len(table)})
    return Paired.of(beside(said, table), scheme, account)


def _labels_of(values: Column) -> Column:
    if Verdict not in set(map(type, values)):
        return values
    return [value.label if isinstance(value, Verdict) else value for value in values]


def _said(judge: Side, sides: Mapping[str, Side]) -> Labels:
    columns: dict[Key, Column] = {ID: judge.ids or list(map(str, range(1, len(judge.values) + 1)))}
    if all(isinstance(value, Verdict) for value in judge.values):
        columns |= {**columns_of(judge.values), GROUP: [v.case.group for v in judge.values]}
    else:
        columns[JUDGE] = _labels_of(judge.values)
    for key, name in ((GROUP, "groups"), (CONFIDENCE, "confidence")):
        if name in sides:
            columns[key] = _along(judge, sides[name])
    if "groups" in sides:
        columns[GROUP] = [cell_text(group) or None for group in columns[GROUP]]
    return Labels(judge.name, columns)


def _given(judge: Side, ids: list[str], sides: Mapping[Key, Side], account: Account) -> Labels:
    sides = {key: side._replace(values=_labels_of(side.values)) for key, side in sides.items()}
    keyed = {k: s for k, s in sides.items() if judge.ids and s.ids not in (None, judge.ids)}
    placed = {key: _along(judge, side) for key, side in sides.items() if key not in keyed}
    if not keyed:
        account.note_repeats(judge.ids or (), judge.name, "each of their cases counts")
        return Labels("human_labels", {ID: ids, **placed})
    rows: dict[str, dict[Key, Any]] = {}
    for key, side in keyed.items():
        account.note_repeats(side.ids or (), side.name, "equal labels count once")
        for id, label in zip(side.ids or (), side.values, strict=True):
            row = rows.setdefault(id, {})
            row[key] = one_of([row[key], label]) if key in row else label
    columns = {key: [row.get(key) for row in rows.values()] for key in keyed}
    found = Labels("human_labels", {ID: list(rows), **columns})
    return found.aligned(ids, judge.name, account).with_columns(placed)


def _source(stated: str | None, sides: Iterable[Side]) -> str:
    if stated is not None:
        return checked_source(stated)
    return "model" if any(isinstance(v, Verdict) for s in sides for v in s.values[:1]) else "human"
