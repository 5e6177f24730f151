"""A sheet: rows with named columns, from a file, a named set or a DataFrame."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from judgekit._errors import InputError, unknown_name
from judgekit.datasets.catalogue import named_set
from judgekit.files.grid import unescaped
from judgekit.files.row import Row, find_name, plain_name, value_at
from judgekit.files.rows import is_table, read_rows
from judgekit.labels import label_studio
from judgekit.labels.columns import NOTE_NAMES
from judgekit.labels.vocabulary import cell_text, one_of, signed
from judgekit.transcripts.frames import records

Source = str | os.PathLike[str] | Iterable[Any]

# Where a column may also sit: in a case, in a verdict, or in a Label Studio task.
_NESTS = ("labels", "metadata", "case", "case.metadata", "data")


@dataclass(frozen=True)
class Sheet:
    """`raters` is set once it is known which columns are raters' own."""

    name: str
    rows: Sequence[Mapping[str, Any]]
    places: Sequence[str | None]
    raters: Sequence[str] = ()
    of_cases: bool = False  # in JSON, where the source of labels must be stated
    answers: Sequence[str] = ()  # the columns of labels, where the format has a row a rating

    @cached_property
    def names(self) -> list[str]:
        return list(dict.fromkeys(key for row in self.rows for key in row))

    @cached_property
    def notes(self) -> list[str]:
        return [name for name in self.names if plain_name(name) in NOTE_NAMES]

    @property
    def holds_verdicts(self) -> bool:
        return {"provenance", "status"} <= set(self.names)

    def keys_under(self, name: str) -> list[str]:
        cells = (row.get(name) for row in self.rows) if name in self.names else ()
        return list(dict.fromkeys(k for cell in cells if isinstance(cell, Mapping) for k in cell))

    def first_of(self, names: Iterable[str]) -> str | None:
        return next(filter(None, (find_name(name, self.names) for name in names)), None)

    def get(self, name: str) -> list[Any] | None:
        """A column by its name or dotted path, whatever the letter case."""
        if key := find_name(name, self.names):
            return [row.get(key) for row in self.rows]
        for path in (name, *(f"{nest}.{name}" for nest in _NESTS)):
            if find_name(path.replace("[", ".").split(".")[0], self.names):
                cells = [_at(row, path) for row in self.rows]
                if any(cell is not KeyError for cell in cells):
                    return [None if cell is KeyError else cell for cell in cells]
        return None

    def column(self, name: str) -> list[Any]:
        """A column that the user named, which must be there, and only once."""
        if (cells := self.get(name)) is None:
            raise InputError(f"{self.name}: {unknown_name('column', name, self.names)}")
        if find_name(f"{name} (2)", self.names):
            raise InputError(f"{self.name}: two columns are named {name!r}; rename one")
        return cells

    def texts(self, name: str) -> list[str | None]:
        return [cell_text(cell) or None for cell in self.column(name)]

    def widened(self, id: str, rater: str, label: str) -> "Sheet":
        """From a row for each rating to a row for each id, with a column for each rater."""
        by_id: dict[str, list[dict[str, Any]]] = {}
        places, raters = [], dict[str, str]()
        cells = zip(self.texts(id), self.texts(rater), self.column(label), strict=True)
        for row, place, (item, who, given) in zip(self.rows, self.places, cells, strict=True):
            if cell_text(given) and not (item and who):
                raise InputError(f"{self.name}, {place}: a label with no {rater if item else id}")
            if item:
                places += [place] * (item not in by_id)
                own = {raters.setdefault(plain_name(who), who): given} if who else {}
                shared = {key: cell for key, cell in row.items() if key not in (rater, label)}
                shared |= {name: signed(row.get(name), who) for name in self.notes if who}
                by_id.setdefault(item, []).append({**shared, "labels": own})
        rows = [_as_one(rows) for rows in by_id.values()]
        return replace(self, rows=rows, places=places, raters=list(raters.values()), answers=())


def _at(row: Mapping[str, Any], path: str) -> Any:
    try:
        return value_at(row, path)
    except KeyError:
        return KeyError


def _as_one(rows: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    merged = {}
    for key in dict.fromkeys(key for row in rows for key in row):
        cells = [row[key] for row in rows if key in row]
        nested = all(isinstance(cell, Mapping) for cell in cells)
        merged[key] = _as_one(cells) if nested else one_of(cells)
    return merged


def open_sheet(source: Source, expected: Collection[str], ids: Collection[str] = ()) -> Sheet:
    """`ids` are the cases', where they are known already."""
    rows: Iterable[Row]
    if entry := named_set(source):
        name, rows = entry.name, _numbered(entry.cases())
    elif isinstance(source, str | os.PathLike):
        name = "standard input" if source == "-" else Path(source).name
        rows = read_rows(os.fspath(source), expected)
    else:
        name, rows = "the labels", _numbered(records(source))
    is_file = isinstance(source, str | os.PathLike)
    table, kept, exported = is_table(source), [], False
    for _, place, row in rows:
        if not isinstance(row, Mapping):
            cause = row if isinstance(row, InputError) else "not an object with named fields"
            raise InputError(f"{name}, {place}: {cause}")
        try:
            cells = {key: unescaped(cell) for key, cell in row.items()} if table else row
            exported = label_studio.is_task(row)
            own = label_studio.annotations_of(row) if exported else [cells]
            kept += [(found, place) for found in own]
        except (AttributeError, KeyError, TypeError):
            raise InputError(f"{name}, {place}: not a Label Studio task as exported") from None
    if not kept:
        raise InputError(f"{name} has no rows")
    if len(kept) == 1 and not table and (unpacked := _unpacked(kept[0][0], ids)):
        kept = unpacked
    sheet = Sheet(name, [row for row, _ in kept], [place for _, place in kept])
    if exported:
        return replace(sheet, answers=label_studio.answer_names(sheet.rows))
    json = is_file and not table
    return replace(sheet, of_cases=json and bool({"messages", "answer"} & set(sheet.names)))


def _unpacked(whole: Mapping[str, Any], ids: Collection[str]) -> list[tuple[Any, str]]:
    """The rows of one object: `{id: label}`, `{id: {column: cell}}` or `{column: {id: cell}}`."""
    outer, key = sum(name in ids for name in whole), "id"
    if not all(isinstance(value, Mapping | None) for value in whole.values()):
        rows = {id: {"label": label} for id, label in whole.items() if outer}
    else:
        rows = {name: dict(own or {}) for name, own in whole.items()}
        inner = list(dict.fromkeys(name for own in rows.values() for name in own))
        if (sum(name in ids for name in inner), len(inner)) >= (outer, len(rows)):
            rows = {id: {name: own.get(id) for name, own in rows.items()} for id in inner}
            # Keys that count from 0 may only number a DataFrame's rows.
            key = "index" if inner == list(map(str, range(len(inner)))) else key
    return [({key: id, **row}, f"key {id!r}") for id, row in rows.items()]


def _numbered(rows: Iterable[Any]) -> Iterable[Row]:
    return (Row(number, f"row {number}", row) for number, row in enumerate(rows, 1))
