"""Write CSV, TSV and xlsx so that a spreadsheet shows text as text, and never runs it."""

import csv
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TextIO

from judgekit.files.grid import FORMULA_START

SUFFIXES = (".csv", ".tsv", ".xlsx")
CELL_CHARACTERS = 16_000  # Excel holds 32,767 UTF-16 units, of which a character may take two
_CUT = " [cut: too long for a cell]"
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Write = Callable[[Sequence[Any]], None]


@dataclass(frozen=True)
class Layout:
    """Options that apply only to xlsx: wide columns, drop-down lists, and a tab of help."""

    wide: Sequence[str] = ()
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    guide: Sequence[Sequence[str]] = ()


_PLAIN = Layout()


@contextmanager
def table_writer(
    file: TextIO, suffix: str, header: Sequence[str], layout: Layout = _PLAIN
) -> Iterator[Write]:
    """Write the header, and yield a function that writes one row."""
    if suffix.lower() == ".xlsx":
        with _workbook(file, header, layout) as write:
            yield write
        return
    file.write("\ufeff")  # or Excel takes it for Windows-1252
    writer = csv.writer(file, delimiter="\t" if suffix.lower() == ".tsv" else ",")
    writer.writerow(map(_escaped, header))
    yield lambda row: writer.writerow(map(_escaped, row))


def _escaped(cell: Any) -> Any:
    """Put an apostrophe before a text that looks like a formula. `unescaped` removes it."""
    if not isinstance(cell, str):
        return cell
    cell = _UNWRITABLE.sub("\ufffd", cell)
    return f"'{cell}" if cell.lstrip(" '\n").startswith(FORMULA_START) else cell


@contextmanager
def _workbook(file: TextIO, header: Sequence[str], layout: Layout) -> Iterator[Write]:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook(write_only=True)
    sheet = book.create_sheet("cases")
    sheet.freeze_panes = "B2"
    wrapped, bold = Alignment(wrap_text=bool(layout.wide), vertical="top"), Font(bold=True)
    for number, name in enumerate(header, 1):
        letter = get_column_letter(number)
        sheet.column_dimensions[letter].width = 80 if name in layout.wide else 22
        options = layout.choices.get(name, ())
        listed = ",".join(options)
        if 0 < len(listed) < 255 and not re.search('[,"]', "".join(options)):  # Excel's limits
            cells = f"{letter}2:{letter}1048576"
            sheet.data_validations.append(DataValidation("list", f'"{listed}"', sqref=cells))

    def cell(value: Any, font: Any = None) -> Any:
        made = WriteOnlyCell(sheet, _truncated(value) if isinstance(value, str) else value)
        if isinstance(value, str):
            made.data_type, made.quotePrefix = "s", value.startswith(FORMULA_START)
        made.alignment = wrapped
        if font:
            made.font = font
        return made

    sheet.append([cell(name, bold) for name in header])
    if layout.guide:
        guide = book.create_sheet("guide")
        guide.column_dimensions["A"].width, guide.column_dimensions["B"].width = 28, 100
        for line in layout.guide:
            guide.append([cell(value) for value in line])
    try:
        yield lambda row: sheet.append([cell(value) for value in row])
    finally:
        book.save(file.buffer)


def _truncated(text: str) -> str:
    text = _UNWRITABLE.sub("\ufffd", text)
    return text if len(text) <= CELL_CHARACTERS else text[:CELL_CHARACTERS] + _CUT
