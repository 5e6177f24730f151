"""Excel workbooks."""

import re
import warnings
from collections.abc import Collection, Sequence
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any
from xml.parsers.expat.errors import XML_ERROR_NO_MEMORY

from judgekit._errors import InputError, unknown_name
from judgekit.files.archive import open_archive
from judgekit.files.grid import Grid, find_header
from judgekit.files.row import find_name, plain_name


def read_workbook(path: Path, tab: str | None, expected: Collection[str]) -> Grid:
    """Return the named tab, or else the one whose header has the most `expected` names."""
    open_archive(path).close()
    try:
        grids = _tabs(path, hidden=tab is not None)
    except Exception as error:  # openpyxl lets its parsers' many exceptions through
        if _is_out_of_memory(error):
            raise MemoryError from None
        raise InputError(f"{path} is no readable workbook ({error}); save it again") from None
    if tab is not None:
        if (name := find_name(tab, grids)) is None:
            raise InputError(f"{path}: {unknown_name('tab', tab, grids)}")
        return grids[name]
    fits = {name: _fit(grid, expected) for name, grid in grids.items() if grid}
    best = [name for name, fit in fits.items() if fit == max(fits.values())]
    # Cases are recognised by their columns, but any tab with ids may hold labels.
    with_ids = [name for name in fits if _has_ids(grids[name], expected)]
    if len(with_ids) > 1 and "answer" not in expected:
        best = with_ids
    if len(best) > 1:
        raise InputError(
            f"{path} has several tabs that could be meant ({', '.join(best)}); "
            f"name one, as in '{path}#{best[0]}'"
        )
    return grids[best[0]] if best else []


def _is_out_of_memory(error: BaseException) -> bool:
    """The XML parser has its own error for that, and openpyxl wraps errors in others."""
    if isinstance(error, MemoryError) or str(error).startswith(XML_ERROR_NO_MEMORY):
        return True
    return error.__context__ is not None and _is_out_of_memory(error.__context__)


def _fit(grid: Grid, expected: Collection[str]) -> tuple[int, bool]:
    position, known = find_header(grid, expected)
    return known, sum(cell is not None for cell in grid[position][1]) > 1


def _has_ids(grid: Grid, expected: Collection[str]) -> bool:
    position, _ = find_header(grid, expected)
    names = {plain_name(cell) for cell in grid[position][1]} & set(map(plain_name, expected))
    return len(grid) > position + 1 and any(name.split("_")[-1] == "id" for name in names)


def _tabs(path: Path, hidden: bool) -> dict[str, Grid]:
    from openpyxl import load_workbook

    grids: dict[str, Grid] = {}
    with warnings.catch_warnings(action="ignore"), path.open("rb") as file:  # style warnings
        for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
            if hidden or sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs record the wrong size
                filled = [(n, row) for n, row in enumerate(map(_values, sheet.rows), 1) if row]
                width = max((len(row) for _, row in filled), default=0)
                grids[sheet.title] = [(n, row + [None] * (width - len(row))) for n, row in filled]
    return grids


def _values(cells: Sequence[Any]) -> list[Any]:
    """Return a row up to its last value. An empty cell that has a style may lie far beyond it."""
    filled = [cell.column for cell in cells if cell.value is not None and str(cell.value).strip()]
    return [_value(cell) for cell in cells[: max(filled, default=0)]]


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, date | time | timedelta):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, str):  # Excel writes a carriage return as _x000D_
        return value.replace("_x000D_\n", "\n").replace("_x000D_", "\n")
    if type(value) is int and re.fullmatch("00+", cell.number_format or ""):  # shown as 007
        return str(value).zfill(len(cell.number_format))
    return value
