"""CSV and TSV."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from judgekit._errors import InputError
from judgekit.files import limits
from judgekit.files.grid import HEAD_ROWS, Grid, find_header
from judgekit.files.text import all_lines

_SEPARATORS = ",;\t|"


def read_delimited(path: Path, expected: Collection[str], encoding: str | None) -> Grid:
    if path.stat().st_size > limits.DOCUMENT_BYTES:
        raise InputError(limits.too_large(f"{path} holds"))
    lines = all_lines(path, f"{path}, ", encoding)
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    if stated := re.fullmatch(r'"?sep=(.)"?\n', "".join(lines[:1])):  # Excel's hint
        separator, lines = stated[1], lines[1:]
    else:
        separator = max(_SEPARATORS, key=lambda option: _fit(lines, option, expected))
    grid: list[tuple[int, list[str]]] = []
    try:
        grid.extend(enumerate(_reader(lines, separator, strict=True), 1))
    except csv.Error:
        if repaired := _with_padded_quotes(lines, separator) or _unquoted(lines, separator):
            return repaired
        raise InputError(
            f"{path}, row {len(grid) + 1}: a quotation mark opens a cell and does not close it; "
            "close it, and double any that belong to the text"
        ) from None
    if any("\n" in cell for _, cells in grid for cell in cells):
        # If every line is a whole row, the quotation marks that seemed to join some are text.
        return _unquoted(lines, separator, narrowest=1) or grid
    return grid


def _reader(lines: list[str], separator: str, **options: Any) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, **options)


def _fit(lines: list[str], separator: str, expected: Collection[str]) -> tuple[int, int, int]:
    """Score a separator: by known names in the header, then by rows as wide as the header."""
    grid = list(enumerate(islice(_reader(lines, separator), HEAD_ROWS)))
    if not grid:
        return 0, 0, 0
    position, known = find_header(grid, expected)
    width = len(grid[position][1])
    return known, (width > 1) * Counter(len(cells) for _, cells in grid)[width], width


def _with_padded_quotes(lines: list[str], separator: str) -> Grid:
    """Parse again, ignoring spaces after a closing quotation mark."""
    tidied = [re.sub(rf'" +(?={re.escape(separator)}|$)', '"', line) for line in lines]
    return _if_even(_reader(tidied, separator, strict=True), 2)


def _unquoted(lines: list[str], separator: str, narrowest: int = 2) -> Grid:
    """Parse TSV with no quoting at all, as many programs write it."""
    reader = _reader(lines, separator, quoting=csv.QUOTE_NONE)
    return _if_even(reader, narrowest) if separator == "\t" else []


def _if_even(reader: Iterator[list[str]], narrowest: int) -> Grid:
    """Return the rows if all with at least `narrowest` cells are equally wide, else none."""
    try:
        rows = list(reader)
    except csv.Error:
        return []
    widths = {len(cells) for cells in rows if len(cells) >= narrowest}
    return list(enumerate(rows, 1)) if len(widths) == 1 else []
