"""Turn a grid of cells into rows under its header, wherever that is."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from judgekit._errors import InputError
from judgekit.files.row import Row, plain_name

Grid = Sequence[tuple[int, Sequence[Any]]]  # each row's number in a spreadsheet, and its cells
HEAD_ROWS = 30
FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
_ESCAPED = re.compile(r"^'(?='*[=+\-@\t\r])")


def _clean(cell: Any) -> Any:
    """Strip a text, but keep the indentation of one with several lines. Blank becomes None."""
    if not isinstance(cell, str):
        return cell
    return (cell.rstrip() if "\n" in cell.strip() else cell.strip()) or None


def unescaped(cell: Any) -> Any:
    """Remove the apostrophe that stops a spreadsheet from running a text as a formula."""
    return _ESCAPED.sub("", cell) if isinstance(cell, str) else cell


def find_header(grid: Grid, expected: Collection[str]) -> tuple[int, int]:
    """Return the header's position, below any titles, and how many `expected` names it has."""
    wanted = {plain_name(name) for name in expected}
    head = [[c for c in map(_clean, cells) if c is not None] for _, cells in grid[:HEAD_ROWS]]
    widest = max(map(len, head), default=0)
    known = [len(wanted.intersection(map(plain_name, cells))) for cells in head]
    wide = [n for n, cells in enumerate(head) if cells and len(cells) >= min(widest, 2)]
    if not wide:
        return 0, 0
    if any(known[n] for n in wide):
        best = max(wide, key=lambda n: (known[n], len(head[n]) > widest / 2, len(head[n]), -n))
    else:
        best = next(n for n in wide if len(head[n]) >= widest - 1)
    return best, known[best]


def rows_of(grid: Grid, expected: Collection[str]) -> Iterator[Row]:
    """Yield rows as dicts, with None for an empty cell. Skips empty rows and repeated headers."""
    if not grid:
        return
    position, _ = find_header(grid, expected)
    header = [_clean(cell) for cell in grid[position][1]]
    names, count = _names(header), 0
    for number, raw in grid[position + 1 :]:
        cells = [_clean(cell) for cell in raw]
        if cells == header or all(cell is None for cell in cells):
            continue
        count += 1
        value: Any = dict(zip(names, cells + [None] * len(names), strict=False))
        if any(cell is not None for cell in cells[len(names) :]):
            value = InputError(
                f"{len(cells)} cells under a header of {len(names)}; "
                "put quotes around a text that holds the separator"
            )
        yield Row(count, f"row {number}", value)


def _names(header: Sequence[Any]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for number, cell in enumerate(header, 1):
        name = f"column {number}" if cell is None else " ".join(str(cell).split())
        seen[key := plain_name(name)] += 1
        names.append(name if seen[key] == 1 else f"{name} ({seen[key]})")
    return names
