"""Decide what the index of a Series or a DataFrame of labels stands for: ids, or rows."""

from typing import Any

from judgekit._errors import InputError
from judgekit.files.row import find_name
from judgekit.labels.headings import IDS
from judgekit.labels.table import counts_from
from judgekit.labels.vocabulary import cell_text


def is_series(source: Any) -> bool:
    return hasattr(source, "iloc") and not hasattr(source, "columns")


def lacks_ids(source: Any) -> bool:
    """Whether `source` is a Series, or a pandas frame with no column that is named like ids."""
    names = [str(name) for name in getattr(source, "columns", ())]
    return hasattr(source, "iloc") and not any(find_name(id, names) for id in IDS)


def ids_of_rows(labels: Any, ids: list[str], cases: Any, stated: bool = False) -> list[str] | None:
    """Return the case id of each row of `labels`, or None if they are in the cases' order.

    `cases` is what the cases came in. Unless `stated`, their `ids` may be mere positions.
    """
    index = list(map(cell_text, labels.index))
    rows = list(map(cell_text, cases.index)) if hasattr(cases, "iloc") else []
    numbered = counts_from(1, ids) and not stated
    if len(rows) == len(ids) and index == rows:
        return None
    is_number = labels.index.name is None and labels.index.dtype.kind in "iu"
    if (
        len(set(rows)) == len(ids)
        and set(index) <= set(rows)
        and (numbered or not set(index) <= set(ids))
    ):
        return list(map(dict(zip(rows, ids, strict=True)).__getitem__, index))
    if not is_number or (set(index) <= set(ids) and not numbered):
        return index
    from_zero = counts_from(0, index) or counts_from(1, ids)
    if not from_zero and not set(index).isdisjoint(ids):
        return index
    if len(index) == len(ids) and (index == ids or not set(index) <= set(ids)):
        return None
    if not numbered and not set(index) <= set(ids):
        raise InputError(f"there are {len(ids)} cases and {len(index)} labels; give None for a gap")
    raise InputError(
        "the labels' index may count rows from 0 or be the cases' ids, which count from 1; give "
        "a label or None for every case, in order, or name an index of ids: .rename_axis('id')"
    )


def with_ids(labels: Any, ids: list[str], cases: Any, stated: bool = False) -> Any:
    """Return a Series or a DataFrame as a frame with a column of the cases' ids."""
    found = ids_of_rows(labels, ids, cases, stated) or ids
    frame = labels.to_frame("label") if is_series(labels) else labels
    return frame.reset_index(drop=True).assign(id=found)
