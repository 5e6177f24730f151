"""Labels as files hold them: in columns of one sheet, or as verdicts and a sheet apart."""

from dataclasses import replace
from pathlib import Path

from judgekit._errors import InputError
from judgekit.datasets.catalogue import named_set
from judgekit.judging.base import RECORDED
from judgekit.judging.recorded import recorded_verdicts
from judgekit.labels.columns import Columns
from judgekit.labels.id_column import id_column, ids_in
from judgekit.labels.label_columns import as_wide, labels_in
from judgekit.labels.label_files import read_label_files
from judgekit.labels.sheet import Sheet, Source, open_sheet
from judgekit.labels.table import GROUP, ID, SPLIT, Column, Exclusions, Key, Labels
from judgekit.labels.vocabulary import Vocabulary
from judgekit.results.reading import as_verdict
from judgekit.results.verdict import Verdict
from judgekit.rubric.rubric import Rubric, builtin_names
from judgekit.validation.pairing import (
    CONFIDENCE,
    JUDGE,
    VERDICT,
    JoinedLabels,
    Scheme,
    beside,
    columns_of,
    criteria_in,
    criterion_column,
    said_by,
)


def pair_files(
    file: str,
    judge: str | None,
    sheets: Source | None,
    columns: Columns,
    scheme: Scheme,
    confidence: str | None = None,
    split: str | None = None,
) -> JoinedLabels:
    """`judge` is a column of `file`, a file of verdicts, `recorded:NAME`, or None for verdicts."""
    if (entry := named_set(file)) and not scheme.rubric:
        scheme = replace(scheme, rubric=Rubric.load(entry.rubric))
    sheet, exclusions = open_sheet(file, [*columns.expected, judge or "judge"]), Exclusions()
    if judge and sheet.get(judge) is None and (judge.startswith(RECORDED) or Path(judge).is_file()):
        if confidence:
            raise InputError("--confidence goes with a judge's column; verdicts bring their own")
        verdicts = recorded_verdicts(judge.removeprefix(RECORDED), scheme.rubric, entry)
        said = said_by(judge, verdicts)
        return _of_split(with_label_files(said, sheets or file, columns, scheme, exclusions), split)
    own_id = columns.id if not sheets or sheet.get(columns.id or "") else None
    own = replace(columns, id=id_column(sheet, own_id))
    if not sheets:
        known = scheme.rubric or scheme.order or (judge and sheet.get(judge))
        vocabulary = scheme.vocabulary([sheet.get(judge or "") or []]) if known else None
        sheet, own = as_wide(sheet, own, vocabulary)
    said = _said_in(sheet, judge, own, confidence, required_group=not sheets)
    if sheets:
        if own.id is None:
            raise InputError(f"{sheet.name} has no ids to join the labels by; name them with --id")
        rest = (
            replace(columns, group=None)
            if any(said[GROUP]) and sheet.get(own.group or "")
            else columns
        )
        return _of_split(with_label_files(said, sheets, rest, scheme, exclusions), split)
    if sheet.holds_verdicts and not own.human:
        raise InputError(f"{sheet.name} holds verdicts; give the labels with --labels or --human")
    exclusions.note_repeats(
        said[ID], sheet.name, "each row counts; if they belong together, use --group"
    )
    own = replace(own, judges=[*own.judges, judge or "label", confidence or ""])
    vocabulary = scheme.vocabulary([said[JUDGE]])
    given = labels_in(sheet, own, vocabulary, criteria_in(said, scheme), exclusions)
    return _of_split(JoinedLabels.of(beside(said, given), scheme, exclusions), split)


def with_label_files(
    said: Labels, sheets: Source, columns: Columns, scheme: Scheme, exclusions: Exclusions
) -> JoinedLabels:
    vocabulary, criteria = scheme.vocabulary([said[JUDGE]]), criteria_in(said, scheme)
    verdicts: list[Verdict] = list(filter(None, said[VERDICT]))
    rubric = verdicts[0].provenance.rubric if verdicts else None
    if not vocabulary.closed and rubric in builtin_names():  # the judge may not use every label
        vocabulary = Vocabulary.found_in([said[JUDGE], list(Rubric.load(rubric).labels)])
    rows = [{"id": verdict.id, "metadata": verdict.case.metadata} for verdict in verdicts]
    cases = Sheet(said.name, rows, [None] * len(rows))
    given = read_label_files(
        sheets, columns, set(said[ID]), vocabulary, criteria, exclusions, cases
    )
    given = given.aligned(said[ID], said.name, exclusions)
    return JoinedLabels.of(beside(said, given, bool(columns.group)), scheme, exclusions)


def _said_in(
    sheet: Sheet, judge: str | None, columns: Columns, confidence: str | None, required_group: bool
) -> Labels:
    found: dict[Key, Column] = {ID: ids_in(sheet, columns.id)}
    group = columns.group or "group"
    if sheet.get(group) or (columns.group and required_group):
        found[GROUP] = sheet.texts(group)
    if sheet.holds_verdicts:
        rows = zip(sheet.rows, sheet.places, strict=True)
        verdicts = [as_verdict(row, f"{sheet.name}, {place}") for row, place in rows]
        whole = Labels(sheet.name, {**found, **columns_of(verdicts)})
        if judge in (None, "label"):
            found = dict(whole.columns)
        elif judge in criteria_in(whole, Scheme()):
            found[JUDGE] = criterion_column(whole, str(judge))
    if JUDGE not in found:
        if judge is None:
            names = ", ".join(sheet.names)
            raise InputError(f"name the judge's column with --judge; {sheet.name} has: {names}")
        found[JUDGE] = sheet.column(judge)
    if confidence:
        found[CONFIDENCE] = sheet.column(confidence)
    return Labels(sheet.name, found)


def _of_split(paired: JoinedLabels, split: str | None) -> JoinedLabels:
    if split is None:
        return paired
    table = paired.table.with_splits(split)
    return replace(paired, table=table.where([found == split for found in table[SPLIT]]))
