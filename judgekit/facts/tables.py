"""Find the records in a source's text: JSON, a printed Python value, CSV or a Markdown table."""

import ast
import csv
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from judgekit.transcripts.message import parse_json

FLAGS = {"yes": True, "true": True, "no": False, "false": False, "none": False}
_MARKDOWN = re.compile(r"(?m)^(?=.*\|)(.*)\n(?=.*\|)[ |:]*-[ |:\r-]*\n((?:.*\|.*\n?)+)")
_COLUMN = re.compile(r"(?:\w[\w ()%$/-]{0,30})?")


def data_in(text: str) -> Any:
    """Return the value that the whole text holds, or None for prose."""
    text = text.removeprefix("\ufeff").strip("\r\n ")
    if isinstance(value := parse_json(text), dict | list):
        return value
    with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError, csv.Error):
        if text.startswith(("{'", "[{'")):
            return json.loads(json.dumps(ast.literal_eval(text), default=str))
        for separator in "\t,;" if "\n" in text else "":
            header, *rows = csv.reader(filter(str.strip, text.splitlines()), delimiter=separator)
            if rows and all(len(row) == len(header) for row in rows) and _is_header(header, rows):
                return _records(header, rows)
    return None


def _is_header(cells: list[str], rows: list[list[str]]) -> bool:
    """Prose has commas too: with a space after them, or inside a number."""
    if any(cell.startswith(" ") for cell in cells) and (
        len(rows) < 2 or any(len(cell.split()) > 2 for cell in cells)
    ):
        return False
    named = all(_COLUMN.fullmatch(cell.strip()) for cell in cells)
    return named and len(set(cells)) > 1 and not re.search(r"\d,\d{3}\b", ",".join(cells))


def markdown_tables(text: str) -> Iterator[tuple[range, list[dict[str, str]]]]:
    """Yield the characters that each table covers, and its records."""
    for table in _MARKDOWN.finditer(text):
        header, *rows = (
            [cell.strip(" *`") for cell in re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))]
            for line in (table[1].strip().removesuffix("|"), *table[2].splitlines())
        )
        if all(len(row) <= len(header) or not any(row[len(header) :]) for row in rows):
            cells = [[*row, *[""] * len(header)][: len(header)] for row in rows]
            yield range(*table.span()), _records(header, cells)


def _records(header: list[str], rows: list[list[str]]) -> list[dict[str, str]]:
    """A row of yes and no beside a row of neither shows that the columns are the records."""
    flags = [{cell.strip().casefold() in FLAGS for cell in row[1:]} for row in rows]
    if header[2:] and {True} in flags and {False} in flags:
        header, *rows = map(list, zip(["", *header[1:]], *rows, strict=True))
    names = [name + " " * header[:n].count(name) for n, name in enumerate(header)]  # all distinct
    return [dict(zip(names, row, strict=True)) for row in rows]
