"""Decide which columns of a sheet hold labels, and whose, and read them as a LabelTable."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from judgekit._errors import InputError, first_few, unknown_name
from judgekit.files.row import find_name, plain_name
from judgekit.labels.columns import (
    LABEL_NAMES,
    RATER_COLUMNS,
    Columns,
    has_rater_prefix,
    holds_no_labels,
    is_adjudicated,
    is_generic_rater,
    looks_like_model,
    may_be_person,
)
from judgekit.labels.id_column import ids_in
from judgekit.labels.sheet import Sheet
from judgekit.labels.table import CaseRows, Column, Exclusions, LabelTable, checked_source
from judgekit.labels.vocabulary import (
    Vocabulary,
    apply_aliases,
    as_numbers,
    cell_text,
    merge_cells,
    notes_in,
    unknown_rows,
)

_MOSTLY, _PARTLY = 0.75, 0.4  # shares of a column's filled cells that are labels
_FEW_VALUES = 12


def as_wide(
    sheet: Sheet, columns: Columns, vocabulary: Vocabulary | None, criteria: Collection[str] = ()
) -> tuple[Sheet, Columns]:
    """Turn a long sheet, with a row for each rating, into a wide one. Any other is unchanged."""
    vocabulary = vocabulary and vocabulary.with_aliases(columns.aliases)
    rater = columns.rater or sheet.first_of(RATER_COLUMNS)
    named = [name for name in columns.human if sheet.get(name) is not None]
    if rater is None or find_name(rater, named) or len(named) > 1:
        return sheet, columns
    others = [name for name in sheet.names if name != rater and not holds_no_labels(name)]
    filled = [name for name in others if vocabulary and _share(sheet, name, vocabulary) >= _MOSTLY]
    filled = [name for name in filled if not _is_model_column(sheet, name, columns)]
    answers = [name for name in sheet.answers if len(criteria) < 2 or not find_name(name, criteria)]
    lone = (names[0] for names in (filled, answers) if len(names) == 1)
    label = next(iter(named), None) or sheet.first_of(LABEL_NAMES) or next(lone, None)
    beside_a_rater = len(filled) != 1 or has_rater_prefix(filled[0])
    holds_labels = vocabulary and beside_a_rater and _share(sheet, rater, vocabulary) >= _MOSTLY
    ids = sheet.texts(columns.id) if columns.id else []
    wide = len(filled) > 2 and len(set(ids)) == len(ids)  # `rater` names who checked the row
    long = columns.rater or (answers and not wide)
    if not long and (wide or holds_labels or not columns.id or not (label or filled)):
        return sheet, columns
    if not (label and columns.id):
        missing = "labels with --human" if columns.id else "ids with --id"
        raise InputError(f"{sheet.name} has a row for each rating; name the column of {missing}")
    chosen = () if named else columns.human
    return sheet.widened(columns.id, rater, label), replace(columns, human=chosen)


@dataclass(frozen=True)
class LabelReader:
    """Reads wide sheets, given what the user stated and which labels and criteria to look for."""

    columns: Columns
    vocabulary: Vocabulary
    criteria: Collection[str]
    exclusions: Exclusions

    def read(self, sheet: Sheet) -> LabelTable:
        """Return the sheet's labels, with a case for each of its rows."""
        columns, ids = self.columns, ids_in(sheet, self.columns.id)
        by_criterion = self._criterion_columns(sheet)
        reader = replace(self, vocabulary=self.vocabulary.with_aliases(columns.aliases))
        taken = [*columns.judges, *by_criterion, columns.id or "", columns.group or ""]
        raters, adjudicated = reader._rater_columns(sheet, taken)
        if not (adjudicated or raters or by_criterion):
            raise InputError(
                f"{sheet.name} has no `label`, and no column that holds the labels "
                f"{', '.join(self.vocabulary.labels)}; name one with --human, or translate with "
                f"--map (it has: {', '.join(sheet.names)})"
            )
        groups = sheet.texts(columns.group) if columns.group else sheet.texts_if_any("group")
        table = LabelTable(sheet.name, CaseRows.of(ids, groups, sheet.texts_if_any("split")))
        note_cells = zip(*(sheet.get(name) or [] for name in sheet.notes), strict=True)
        shared = {"note": [merge_cells(notes_in(*c)) for c in note_cells], "place": sheet.places}
        for name, cells in by_criterion.items():
            table.add(cells, None, name, source=self._sources(sheet), **shared)
        final = [(None, sheet.column(adjudicated))] if adjudicated else []
        for rater, cells in [*raters.items(), *final]:
            labels = apply_aliases(cells, columns.aliases)
            table.add(labels, rater, None, source=self._sources(sheet, rater), **shared)
        return table

    def _warn(self, sheet: Sheet, text: str) -> None:
        self.exclusions.warnings.append(f"{sheet.name}: {text}")

    def _criterion_columns(self, sheet: Sheet) -> dict[str, Column]:
        for name in sheet.keys_under("criterion_labels"):
            if self.criteria and not find_name(name, self.criteria):
                self._warn(sheet, unknown_name("criterion", name, self.criteria))
        found, named = {}, [*self.columns.human, *self.columns.judges]
        for name in self.criteria:
            # A column that is named after a rubric's only criterion holds the overall label.
            overall = len(self.criteria) == 1 or find_name(name, named)
            flat = None if overall else sheet.first_of([name])
            if cells := sheet.get(f"criterion_labels.{name}") or (flat and sheet.get(flat)):
                found[name] = cells
        return found

    def _rater_columns(
        self, sheet: Sheet, taken: list[str]
    ) -> tuple[dict[str, Column], str | None]:
        """Return the raters' columns, and the name of the adjudicated one."""
        human, adjudicated = self.columns.human, self.columns.adjudicated
        if len({plain_name(name) for name in human}) < len(human):
            raise InputError(f"a rater is named twice in: {', '.join(human)}")
        for name in filter(None, (*human, adjudicated)):
            if find_name(name, self.columns.judges):
                raise InputError(f"the column {name!r} cannot be both the judge's and a rater's")
        if human:
            if not adjudicated and len(human) > 1 and not find_name("adjudicated", human):
                adjudicated = sheet.first_of(["adjudicated"])
            return {name: sheet.column(name) for name in human}, adjudicated
        taken = [*taken, adjudicated or ""]
        names = [n for n in sheet.raters or sheet.keys_under("labels") if not find_name(n, taken)]
        names = self._without_models(sheet, names) if sheet.raters else names
        if names or sheet.holds_verdicts:
            raters = {n: [(row.get("labels") or {}).get(n) for row in sheet.rows] for n in names}
        else:
            names = [name for name in sheet.answers or sheet.names if not find_name(name, taken)]
            names = [name for name in names if self._holds_ratings(sheet, name)]
            raters = {name: sheet.get(name) or [] for name in self._without_odd_names(sheet, names)}
        others = [n for n in sheet.names if sheet.raters and is_adjudicated(n)]
        final = list(filter(is_adjudicated, raters))
        final += [name for name in others if _share(sheet, name, self.vocabulary) >= _MOSTLY]
        numbered = any(plain_name(n).startswith("label") for n in raters if n.lower() != "label")
        if (label := sheet.first_of(["label"])) and not (numbered or find_name(label, taken)):
            final.append(label)
        adjudicated = adjudicated or next(iter(final), None)
        return {name: cells for name, cells in raters.items() if name != adjudicated}, adjudicated

    def _is_model(self, sheet: Sheet, rater: str) -> bool:
        """Whether a long sheet's rater is a model: as its rows state, or else by its name."""
        stated = {str(source).lower() for source in sheet.raters[rater]}
        if "human" in stated or "construction" in stated:
            return False
        person = may_be_person(rater) and str(self.columns.source).lower() != "model"
        return "model" in stated or (looks_like_model(rater) and not person)

    def _without_models(self, sheet: Sheet, raters: list[str]) -> list[str]:
        """Return a long sheet's raters. Models are left out, unless all of them are models."""
        people = [name for name in raters if not self._is_model(sheet, name)]
        for name in raters if people else ():
            stated = any(sheet.raters[name])
            if name not in people:
                self._warn(sheet, _model_warning(name, stated and not looks_like_model(name)))
            elif looks_like_model(name) and not (stated or self.columns.source):
                advice = "if it is a model, give --label-source model, or name the people with"
                self._warn(sheet, f"the rater {name!r} is taken for a person; {advice} --human")
        return people or raters

    def _without_odd_names(self, sheet: Sheet, names: list[str]) -> list[str]:
        """Where most columns are named like raters, drop the rest: they may be other judges'."""
        usual = list(filter(has_rater_prefix, names))
        odd = [n for n in names if not (n in usual or is_generic_rater(n) or is_adjudicated(n))]
        if len(odd) >= len(usual):
            return names
        for name in odd:
            self._warn(
                sheet,
                f"{name!r} holds labels but, unlike {first_few(usual, 3)}, is not named like a "
                "rater, and is not used; if it is a rater's, name them all with --human",
            )
        return [name for name in names if name not in odd]

    def _holds_ratings(self, sheet: Sheet, name: str) -> bool:
        """Whether a column of a wide sheet is a rater's. Raises if that is unclear."""
        nameless = re.fullmatch(r"column_(?!1$)\d+", plain_name(name))
        if holds_no_labels(name) and not nameless:
            return False
        share = _share(sheet, name, self.vocabulary)
        if nameless and share >= _MOSTLY:
            raise InputError(
                f"{sheet.name}: {name} holds labels and has no name; give it a heading"
            )
        if nameless or not (share or self._is_on_the_scale(sheet, name)):
            return False
        if is_generic_rater(name):
            return True
        if share >= _MOSTLY:
            if model := _is_model_column(sheet, name, self.columns):
                self._warn(sheet, _model_warning(name))
            return not model
        if share >= _PARTLY:
            labels = self.vocabulary.read(sheet.column(name))
            row = unknown_rows(labels)[0]
            raise InputError(
                f"{sheet.name}, {sheet.places[row]}: the column {name!r} has {labels[row][:40]!r} "
                "among labels, so it may or may not be a rater's; name the raters with --human, "
                "or all the labels with --rubric"
            )
        if len(set(map(cell_text, sheet.column(name)))) <= _FEW_VALUES:
            self._warn(
                sheet,
                f"the column {name!r} has few of the labels {', '.join(self.vocabulary.labels)} "
                "and is not used; if it is a rater's, name it with --human",
            )
        return False

    def _is_on_the_scale(self, sheet: Sheet, name: str) -> bool:
        """Whether a column may be a rater's although it has none of the labels the judge used."""
        if self.vocabulary.closed:
            return False
        cells = [cell for cell in sheet.get(name) or () if cell is not None]
        texts = {cell_text(cell) for cell in cells} - {""}
        numbers = as_numbers(self.vocabulary.labels) and as_numbers(texts)
        return bool(texts and ((numbers and len(texts) < len(cells)) or is_generic_rater(name)))

    def _sources(self, sheet: Sheet, rater: str | None = None) -> Column:
        """Return each row's source. A sheet's is `human` by default; cases must state theirs."""
        human = self.columns.human
        if self.columns.source:
            return [checked_source(self.columns.source)] * len(sheet.rows)
        if any(sheet.sources):
            by_rater = sheet.raters.get(find_name(rater or "", sheet.raters) or "", sheet.sources)
            return [
                (source := one or other) and checked_source(source, f"{sheet.name}, {place}")
                for one, other, place in zip(by_rater, sheet.sources, sheet.places, strict=True)
            ]
        models = sheet.raters and not human and all(self._is_model(sheet, r) for r in sheet.raters)
        if models or (sheet.holds_verdicts and (not human or find_name("label", human))):
            return ["model"] * len(sheet.rows)
        return [None if sheet.of_cases and not human else "human"] * len(sheet.rows)


def _share(sheet: Sheet, name: str, vocabulary: Vocabulary) -> float:
    """Return the share of a column's filled cells that are labels."""
    try:
        labels = [label for label in vocabulary.read(sheet.get(name) or []) if label]
    except InputError:  # lists or objects
        return 0.0
    return (len(labels) - len(unknown_rows(labels))) / max(len(labels), 1)


def _is_model_column(sheet: Sheet, name: str, columns: Columns) -> bool:
    """Whether a heading is a model's. `Claude` is one, unless the labels are stated to be human."""
    sources = [columns.source] if columns.source else sheet.sources
    human = (str(source).lower() == "human" for source in sources)
    return looks_like_model(name) and not (may_be_person(name) and any(human))


def _model_warning(name: str, stated: bool = False) -> str:
    why = "has the label source model" if stated else "looks like a model's name"
    return f"{name!r} {why}, and its labels are not used; if it is a rater's, name it with --human"
