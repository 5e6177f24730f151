"""Which columns of a sheet hold labels, and whose: those that are named, or else evident."""

import re
from collections.abc import Collection
from dataclasses import replace

from judgekit._errors import InputError, first_few, unknown_name
from judgekit.files.row import find_name, plain_name
from judgekit.labels.columns import (
    LABEL_NAMES,
    WHO,
    Columns,
    holds_no_labels,
    is_adjudicated,
    like_a_models,
    like_a_raters,
    names_a_rater,
)
from judgekit.labels.id_column import ids_in
from judgekit.labels.sheet import Sheet
from judgekit.labels.table import (
    GROUP,
    ID,
    LABEL,
    NOTES,
    PLACE,
    SOURCE,
    SPLIT,
    Column,
    Exclusions,
    Key,
    Labels,
    checked_source,
)
from judgekit.labels.vocabulary import (
    UnknownLabel,
    Vocabulary,
    as_numbers,
    cell_text,
    notes_in,
    one_of,
    outside,
    renamed,
)

_FEW_VALUES = 12


def as_wide(
    sheet: Sheet, columns: Columns, vocabulary: Vocabulary | None, criteria: Collection[str] = ()
) -> tuple[Sheet, Columns]:
    """A sheet with a row for each rating gets a column for each rater; any other stays."""
    vocabulary = vocabulary and vocabulary.knowing(columns.aliases)
    rater = columns.rater or sheet.first_of(WHO)
    given = [name for name in columns.human if sheet.get(name) is not None]
    if rater is None or find_name(rater, given) or len(given) > 1:
        return sheet, columns
    others = [name for name in sheet.names if name != rater and not holds_no_labels(name)]
    by_value = [name for name in others if vocabulary and _share(sheet, name, vocabulary) >= 0.75]
    by_value = [name for name in by_value if not like_a_models(name)]
    label = next(iter(given), None) or sheet.first_of(LABEL_NAMES)
    answers = [name for name in sheet.answers if len(criteria) < 2 or not find_name(name, criteria)]
    lone = (names[0] for names in (by_value, answers) if len(names) == 1)
    label = label or next(lone, None)
    beside_a_rater = len(by_value) != 1 or names_a_rater(by_value[0])
    holds_labels = vocabulary and beside_a_rater and _share(sheet, rater, vocabulary) >= 0.75
    ids = sheet.texts(columns.id) if columns.id else []
    wide = len(by_value) > 2 and len(set(ids)) == len(ids)  # the name is a reviewer's of the row
    long = columns.rater or (answers and not wide)
    if not long and (wide or holds_labels or not columns.id or not (label or by_value)):
        return sheet, columns
    if not (label and columns.id):
        missing = "labels with --human" if columns.id else "ids with --id"
        raise InputError(f"{sheet.name} has a row for each rating; name the column of {missing}")
    chosen = () if given else columns.human
    return sheet.widened(columns.id, rater, label), replace(columns, human=chosen)


def labels_in(
    sheet: Sheet,
    columns: Columns,
    vocabulary: Vocabulary,
    criteria: Collection[str],
    exclusions: Exclusions,
) -> Labels:
    """A wide sheet's labels."""
    found: dict[Key, Column] = {ID: ids_in(sheet, columns.id), PLACE: list(sheet.places)}
    for name in sheet.keys_under("criterion_labels"):
        if criteria and not find_name(name, criteria):
            exclusions.warnings.append(f"{sheet.name}: {unknown_name('criterion', name, criteria)}")
    for name in criteria:
        nested = sheet.get(f"criterion_labels.{name}")
        # A column that is named after a rubric's only criterion holds the overall label.
        overall = len(criteria) == 1 or find_name(name, [*columns.human, *columns.judges])
        flat = None if overall else sheet.first_of([name])
        if cells := nested or (flat and sheet.get(flat)):
            found["criterion", name] = cells
    skipped = [
        *columns.judges,
        *(name for kind, name in found if kind),
        columns.id or "",
        columns.group or "",
    ]
    vocabulary = vocabulary.knowing(columns.aliases)
    raters, adjudicated = _raters(sheet, columns, vocabulary, skipped, exclusions)
    overalls = {("rater", name): cells for name, cells in raters.items()}
    overalls |= {LABEL: sheet.column(adjudicated)} if adjudicated else {}
    found |= {key: renamed(cells, columns.aliases) for key, cells in overalls.items()}
    if not adjudicated and not any(kind for kind, _ in found):
        raise InputError(
            f"{sheet.name} has no `label`, and no column that holds the labels "
            f"{', '.join(vocabulary.labels)}; name one with --human, or translate with --map "
            f"(it has: {', '.join(sheet.names)})"
        )
    if columns.group or sheet.get("group"):
        found[GROUP] = sheet.texts(columns.group or "group")
    if sheet.get("split"):
        found[SPLIT] = sheet.texts("split")
    if notes := [sheet.get(name) or [] for name in sheet.notes]:
        found[NOTES] = [one_of(notes_in(*cells)) for cells in zip(*notes, strict=True)]
    return Labels(sheet.name, {**found, SOURCE: _sources(sheet, columns)})


def _raters(
    sheet: Sheet,
    columns: Columns,
    vocabulary: Vocabulary,
    skipped: list[str],
    exclusions: Exclusions,
) -> tuple[dict[str, Column], str | None]:
    """The raters' columns, and the name of the adjudicated one."""
    if len({plain_name(name) for name in columns.human}) < len(columns.human):
        raise InputError(f"a rater is named twice in: {', '.join(columns.human)}")
    for name in filter(None, (*columns.human, columns.adjudicated)):
        if find_name(name, columns.judges):
            raise InputError(f"the column {name!r} cannot be both the judge's and a rater's")
    if columns.human:
        named = {name: sheet.column(name) for name in columns.human}
        evident = None if len(named) < 2 else sheet.first_of(["adjudicated"])
        return named, columns.adjudicated or (None if find_name("adjudicated", named) else evident)
    skipped.append(columns.adjudicated or "")
    own = [
        name for name in sheet.raters or sheet.keys_under("labels") if not find_name(name, skipped)
    ]
    if sheet.raters and not all(map(like_a_models, own)):
        own = [name for name in own if not _refused_as_a_models(sheet, name, exclusions)]
    if own or sheet.holds_verdicts:
        raters = {name: [(row.get("labels") or {}).get(name) for row in sheet.rows] for name in own}
    else:
        names = [name for name in sheet.answers or sheet.names if not find_name(name, skipped)]
        names = [name for name in names if _holds_ratings(sheet, name, vocabulary, exclusions)]
        raters = {name: sheet.get(name) or [] for name in _evident(sheet, names, exclusions)}
    beside = [n for n in sheet.names if sheet.raters and _share(sheet, n, vocabulary) >= 0.75]
    final = [name for name in (*raters, *beside) if is_adjudicated(name)]
    numbered = any(
        plain_name(name).startswith("label") for name in raters if name.lower() != "label"
    )
    if (label := sheet.first_of(["label"])) and not (numbered or find_name(label, skipped)):
        final.append(label)
    adjudicated = columns.adjudicated or next(iter(final), None)
    return {name: cells for name, cells in raters.items() if name != adjudicated}, adjudicated


def _evident(sheet: Sheet, names: list[str], exclusions: Exclusions) -> list[str]:
    """Where most headings say that they are raters', an odd one may be a second judge's."""
    said = list(filter(names_a_rater, names))
    others = [n for n in names if n not in said and not (like_a_raters(n) or is_adjudicated(n))]
    if len(others) >= len(said):
        return names
    exclusions.warnings += [
        f"{sheet.name}: {name!r} holds labels but, unlike {first_few(said, 3)}, is not named "
        "like a rater, and is not used; if it is a rater's, name them all with --human"
        for name in others
    ]
    return [name for name in names if name not in others]


def _share(sheet: Sheet, name: str, vocabulary: Vocabulary) -> float:
    """The share of a column's filled cells that are labels."""
    try:
        labels = [label for label in vocabulary.read(sheet.get(name) or []) if label]
    except InputError:  # lists or objects
        return 0.0
    return sum(type(label) is not UnknownLabel for label in labels) / max(len(labels), 1)


def _holds_ratings(sheet: Sheet, name: str, vocabulary: Vocabulary, exclusions: Exclusions) -> bool:
    nameless = re.fullmatch(r"column_(?!1$)\d+", plain_name(name))
    if holds_no_labels(name) and not nameless:
        return False
    share = _share(sheet, name, vocabulary)
    if nameless and share >= 0.75:
        raise InputError(f"{sheet.name}: {name} holds labels and has no name; give it a heading")
    if nameless or not (share or _on_the_same_scale(sheet, name, vocabulary)):
        return False
    if like_a_raters(name):
        return True
    if share >= 0.75 and _refused_as_a_models(sheet, name, exclusions):
        return False
    if 0.4 <= share < 0.75:
        labels = vocabulary.read(sheet.column(name))
        row = outside(labels)[0]
        raise InputError(
            f"{sheet.name}, {sheet.places[row]}: the column {name!r} has {labels[row][:40]!r} "
            "among labels, so it may or may not be a rater's; name the raters with --human, "
            "or all the labels with --rubric"
        )
    if share < 0.4 and len(set(map(cell_text, sheet.column(name)))) <= _FEW_VALUES:
        exclusions.warnings.append(
            f"{sheet.name}: the column {name!r} has few of the labels "
            f"{', '.join(vocabulary.labels)} and is not used; "
            "if it is a rater's, name it with --human"
        )
    return share >= 0.75


def _on_the_same_scale(sheet: Sheet, name: str, vocabulary: Vocabulary) -> bool:
    """Where the labels are only the judge's, a rater may have used none of them."""
    cells = [] if vocabulary.closed else [c for c in sheet.get(name) or () if c is not None]
    texts = {cell_text(cell) for cell in cells} - {""}
    numbers = as_numbers(vocabulary.labels) and as_numbers(texts) and len(texts) < len(cells)
    return bool(texts and (numbers or like_a_raters(name)))


def _refused_as_a_models(sheet: Sheet, name: str, exclusions: Exclusions) -> bool:
    if refused := like_a_models(name):
        exclusions.warnings.append(
            f"{sheet.name}: {name!r} looks like a model's name, and its labels are not used; "
            "if it is a rater's, name it with --human"
        )
    return refused


def _sources(sheet: Sheet, columns: Columns) -> Column:
    """A sheet's labels are people's unless it says otherwise. Cases must say whose they are."""
    if columns.source:
        return [checked_source(columns.source)] * len(sheet.rows)
    default: str | None = "human"
    if (sheet.holds_verdicts and (not columns.human or find_name("label", columns.human))) or (
        not columns.human and sheet.raters and all(map(like_a_models, sheet.raters))
    ):
        default = "model"
    elif not columns.human and sheet.of_cases:
        default = None
    stated = sheet.texts("label_source") if sheet.first_of(["label_source"]) else []
    if not any(stated):
        return [default] * len(sheet.rows)
    return [
        source and checked_source(source, f"{sheet.name}, {place}")
        for source, place in zip(stated, sheet.places, strict=True)
    ]
