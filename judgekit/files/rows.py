"""Open a file of rows, by its type."""

import os
import sys
from collections.abc import Collection, Iterator
from pathlib import Path

from judgekit._errors import InputError
from judgekit.files.archive import read_eval
from judgekit.files.delimited import read_delimited
from judgekit.files.grid import rows_of
from judgekit.files.json_rows import read_json_rows
from judgekit.files.row import Row
from judgekit.files.text import check_encoding, read_lines
from judgekit.files.workbook import read_workbook

_WORKBOOKS = (".xlsx", ".xlsm")
_UNREAD = (".xls", ".ods", ".numbers", ".parquet", ".yaml", ".yml", ".zip", ".gz", ".pdf", ".docx")


def file_of(source: str | Path) -> tuple[Path, str | None]:
    """Return the file, and the tab if `source` is written as `book.xlsx#Tab`."""
    path = Path(source)
    book, _, tab = str(source).rpartition("#")
    named = book.lower().endswith(_WORKBOOKS) and not path.exists()
    return (Path(book), tab) if named else (path, None)


def is_table(source: object, encoding: str | None = None) -> bool:
    """Whether `source` names a file of cells under a header, rather than of JSON values."""
    if not isinstance(source, str | os.PathLike):
        return False
    path, _ = file_of(os.fspath(source))
    if path.suffix.lower() in (".txt", "") and path.is_file():
        with path.open("rb") as file:
            lines = read_lines(file, str(path), encoding, warn=False, document=True)
            first = next((line for line in lines if str(line).strip()), "{")
        return str(first).lstrip()[0] not in "[{"
    return path.suffix.lower() in (".csv", ".tsv", ".tab", *_WORKBOOKS)


def read_rows(
    source: str | Path, expected: Collection[str] = (), encoding: str | None = None
) -> Iterator[Row]:
    """Yield the rows of a file, or of `-`. `expected` names help to find a table's header."""
    check_encoding(encoding)
    path, tab = file_of(source)
    suffix = path.suffix.lower()
    if suffix in _UNREAD:
        raise InputError(f"{path}: {suffix} is not read; save it as JSON Lines, JSON, CSV or xlsx")
    try:
        if source == "-":
            lines = read_lines(sys.stdin.buffer, "standard input", encoding, document=True)
            yield from read_json_rows(lines)
        elif suffix == ".eval":
            yield from read_eval(path)
        elif suffix in _WORKBOOKS:
            yield from rows_of(read_workbook(path, tab, expected), expected)
        elif is_table(path, encoding):
            yield from rows_of(read_delimited(path, expected, encoding), expected)
        else:
            with path.open("rb") as file:
                document = suffix not in (".jsonl", ".ndjson")
                yield from read_json_rows(read_lines(file, str(path), encoding, document=document))
    except MemoryError:
        raise InputError(f"{path}: there is not enough memory to read it") from None
    except OSError as error:
        raise InputError(f"{path}: {(error.strerror or str(error)).lower()}") from None
