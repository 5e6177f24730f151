"""Read labels that are kept apart from the cases, in one sheet or several."""

import os
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from judgekit._errors import InputError
from judgekit.files.row import plain_name
from judgekit.files.rows import file_of
from judgekit.labels.belonging import Judged
from judgekit.labels.headings import Heading, heading_of
from judgekit.labels.id_column import id_column
from judgekit.labels.item_labels import with_raters
from judgekit.labels.item_sheets import (
    name_raters_after_files,
    read_item_rows,
    rows_with_item_labels,
)
from judgekit.labels.label_columns import LabelReader
from judgekit.labels.sheet import Sheet, Source, open_sheet
from judgekit.labels.table import LabelTable, merge
from judgekit.labels.vocabulary import cell_text, rater_key, with_author


def read_label_files(sources: Any, reader: LabelReader, cases: Sheet, judged: Judged) -> LabelTable:
    """Return the labels in paths, a DataFrame or a dict, with a case for each id that they have.

    `cases` has the judged cases' ids and other fields, to catch a sheet that names them by a field.
    """
    known, columns = set(filter(None, cases.texts_if_any("id"))), reader.columns
    if isinstance(sources, Mapping):
        sources = rows_with_item_labels(sources, known) or _as_rows(sources, known)
    is_list = isinstance(sources, Sequence) and not isinstance(sources, str) and sources
    if is_list and all(isinstance(path, str | os.PathLike) for path in sources):
        sources = list({Path(path).resolve(): path for path in sources}.values())
    else:
        sources = [sources]
    parts, named = [], []
    for source in sources:
        sheet = open_sheet(source, columns.expected, columns.encoding, known)
        if (id := id_column(sheet, columns.id, known)) is None and (known or len(sources) > 1):
            raise InputError(
                f"{sheet.name} has no column of case ids; name it with --id "
                f"(it has: {', '.join(sheet.names)})"
            )
        field = cases.get(id) if id and plain_name(id) != "id" else None
        if field and list(map(cell_text, field)) != cases.texts("id"):
            raise InputError(
                f"{sheet.name} names its cases by {id!r}, which in {cases.name} is not their id; "
                f"read the cases with --field id={id}"
            )
        judged.check(sheet, stated := replace(columns, id=id), reader.exclusions)
        if not (table := read_item_rows(sheet, replace(reader, columns=stated), len(sources))):
            stated = replace(stated, item=None) if reader.items else stated
            sheet, stated = replace(reader, columns=stated).as_wide(with_raters(sheet, stated))
        parts.append(table or replace(reader, columns=stated).read(sheet))
        named.append(sheet.raters or any(sheet.heading(n) is Heading.FINAL for n in sheet.names))
    if len(parts) == 1:
        return parts[0]
    name_raters_after_files(parts, sources)
    files_of = Counter(rater_key(rater) for part in parts for rater in part.raters if rater)
    for number, part in enumerate(parts):
        reader.exclusions.warn_of_duplicates(part.cases.id, part.name, "equal labels count once")
        rater, *others = [name or "" for name in part.raters] or ["", ""]
        is_known = files_of[rater_key(rater)] > 1 and heading_of(rater) is Heading.PERSON
        if not (named[number] or others or is_known):
            parts[number] = _named_after(sources[number], part)
    return merge(" and ".join(part.name for part in parts), parts)


def _named_after(source: Source, table: LabelTable) -> LabelTable:
    """Name the rater of a sheet's one column of overall labels after the file or tab."""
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
