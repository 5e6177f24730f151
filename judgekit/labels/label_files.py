"""Labels that are kept apart from the cases, in one sheet or several."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from judgekit._errors import InputError
from judgekit.files.row import plain_name
from judgekit.files.rows import file_of
from judgekit.labels.columns import Columns, is_adjudicated
from judgekit.labels.id_column import id_column
from judgekit.labels.label_columns import as_wide, labels_in
from judgekit.labels.sheet import Sheet, Source, open_sheet
from judgekit.labels.table import ID, LABEL, NOTES, Exclusions, Labels, joined
from judgekit.labels.vocabulary import Vocabulary, cell_text, signed


def read_label_files(
    sources: Source,
    columns: Columns,
    ids: Collection[str],
    vocabulary: Vocabulary,
    criteria: Collection[str],
    exclusions: Exclusions,
    cases: Sheet | None = None,
) -> Labels:
    """`ids` are the cases', by which the column of ids is known."""
    if hasattr(sources, "iloc") and not hasattr(sources, "columns"):
        sources = sources.dropna().to_dict()  # type: ignore[union-attr]
    if isinstance(sources, Mapping):
        sources = _as_rows(sources, ids)
    paths = isinstance(sources, Sequence) and not isinstance(sources, str) and sources
    several = paths and all(isinstance(path, str | os.PathLike) for path in paths)
    parts = []
    for source in paths if paths and several else [sources]:
        sheet = open_sheet(source, columns.expected, ids)
        if (id := id_column(sheet, columns.id, ids)) is None:
            raise InputError(
                f"{sheet.name} has no column of case ids; name it with --id "
                f"(it has: {', '.join(sheet.names)})"
            )
        theirs = cases.get(id) if cases and plain_name(id) != "id" else None
        if cases and theirs and list(map(cell_text, theirs)) != cases.texts("id"):
            raise InputError(
                f"{sheet.name} names its cases by {id!r}, which in {cases.name} is not their id; "
                f"read the cases with --field id={id}"
            )
        sheet, own = as_wide(sheet, replace(columns, id=id), vocabulary, criteria)
        named = sheet.raters or any(map(is_adjudicated, sheet.names))
        parts.append((labels_in(sheet, own, vocabulary, criteria, exclusions), source, named))
    if len(parts) == 1:
        return parts[0][0]
    for labels, _, _ in parts:
        exclusions.note_repeats(labels[ID], labels.name, "equal labels count once")
    return joined([labels if named else _named_by(labels, path) for labels, path, named in parts])


def _named_by(labels: Labels, source: Source) -> Labels:
    """Among several sheets, one with a lone column of labels is one rater's."""
    lone = [key for key in labels.columns if key == LABEL or key[0] == "rater"]
    if len(lone) != 1:
        return labels
    path, tab = file_of(str(source))
    columns = dict(labels.columns)
    rater = tab or str(Path(path).with_suffix(""))
    columns["rater", rater] = columns.pop(lone[0])
    if NOTES in columns:
        name = Path(rater).name
        columns[NOTES] = [signed(notes, name) for notes in columns[NOTES]]
    return replace(labels, columns=columns)


def _as_rows(labels: Mapping[Any, Any], ids: Collection[str]) -> list[dict[str, Any]]:
    """From `{id: label}`, `{id: {rater: label}}` or `{rater: {id: label}}`."""
    nested = all(isinstance(given, Mapping) for given in labels.values())
    if nested and not any(cell_text(key) in ids for key in labels):
        return [
            {"id": id, "rater": rater, "label": label}
            for rater, own in labels.items()
            for id, label in own.items()
        ]
    return [
        {"id": id, "labels" if isinstance(given, Mapping) else "label": given}
        for id, given in labels.items()
    ]
