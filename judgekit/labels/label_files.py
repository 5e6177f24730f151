"""Read labels that are kept apart from the cases, in one sheet or several."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from judgekit._errors import InputError
from judgekit.files.row import plain_name
from judgekit.files.rows import file_of
from judgekit.labels.columns import is_adjudicated
from judgekit.labels.id_column import id_column
from judgekit.labels.label_columns import LabelReader, as_wide
from judgekit.labels.sheet import Sheet, Source, open_sheet
from judgekit.labels.table import LabelTable, merge
from judgekit.labels.vocabulary import cell_text, with_author


def is_series(source: Any) -> bool:
    return hasattr(source, "iloc") and not hasattr(source, "columns")


def read_label_files(sources: Any, reader: LabelReader, ids: list[str], cases: Sheet) -> LabelTable:
    """Return the labels for the cases `ids`, from paths, a DataFrame, a Series or a dict.

    `cases` has those cases' other fields, to catch a sheet that names them by one of these.
    """
    known, columns = set(ids), reader.columns
    if is_series(sources):
        sources = sources.dropna().to_dict()
    if isinstance(sources, Mapping):
        sources = _as_rows(sources, known)
    is_list = isinstance(sources, Sequence) and not isinstance(sources, str) and sources
    if not (is_list and all(isinstance(path, str | os.PathLike) for path in sources)):
        sources = [sources]
    parts = []
    for source in sources:
        sheet = open_sheet(source, columns.expected, columns.encoding, known)
        if (id := id_column(sheet, columns.id, known)) is None:
            raise InputError(
                f"{sheet.name} has no column of case ids; name it with --id "
                f"(it has: {', '.join(sheet.names)})"
            )
        field = cases.get(id) if plain_name(id) != "id" else None
        if field and list(map(cell_text, field)) != cases.texts("id"):
            raise InputError(
                f"{sheet.name} names its cases by {id!r}, which in {cases.name} is not their id; "
                f"read the cases with --field id={id}"
            )
        sheet, stated = as_wide(sheet, replace(columns, id=id), reader.vocabulary, reader.criteria)
        table = replace(reader, columns=stated).read(sheet)
        names_raters = sheet.raters or any(map(is_adjudicated, sheet.names))
        parts.append(table if names_raters or len(sources) == 1 else _as_one_rater(table, source))
    if len(parts) > 1:
        for part in parts:
            reader.exclusions.warn_of_duplicates(
                part.cases.id, part.name, "equal labels count once"
            )
        parts = [merge(" and ".join(part.name for part in parts), parts)]
    return parts[0].for_cases(ids, cases.name, reader.exclusions)


def _as_one_rater(table: LabelTable, source: Source) -> LabelTable:
    """If a sheet has just one column of overall labels, name its rater after the file or tab."""
    if len(table.raters) != 1:
        return table
    path, tab = file_of(str(source))
    rater = tab or str(Path(path).with_suffix(""))
    notes = [notes and with_author(notes, Path(rater).name) for notes in table.note]
    names = [None if criterion else rater for criterion in table.criterion]
    return replace(table, raters=(rater,), rater=names, note=notes)


def _as_rows(labels: Mapping[Any, Any], ids: Collection[str]) -> list[dict[str, Any]]:
    """Return the rows of `{id: label}`, `{id: {rater: label}}` or `{rater: {id: label}}`."""
    nested = all(isinstance(given, Mapping) for given in labels.values())
    if nested and not any(cell_text(key) in ids for key in labels):
        return [
            {"id": id, "rater": rater, "label": label}
            for rater, by_id in labels.items()
            for id, label in by_id.items()
        ]
    return [
        {"id": id, "labels" if isinstance(given, Mapping) else "label": given}
        for id, given in labels.items()
    ]
