"""Read a judge's labels and people's from files: columns of one sheet, or verdicts and sheets."""

from dataclasses import replace
from pathlib import Path

from judgekit._errors import InputError
from judgekit.datasets.catalogue import named_set
from judgekit.judging.base import RECORDED
from judgekit.judging.recorded import recorded_verdicts
from judgekit.labels.columns import Columns
from judgekit.labels.id_column import id_column, ids_in
from judgekit.labels.label_columns import as_wide
from judgekit.labels.label_files import read_label_files
from judgekit.labels.sheet import Sheet, Source, open_sheet
from judgekit.labels.table import Exclusions
from judgekit.labels.vocabulary import Vocabulary
from judgekit.results.reading import as_verdict
from judgekit.rubric.rubric import Rubric, builtin_names
from judgekit.validation.join import LabelledRun, Scheme
from judgekit.validation.judge_labels import JudgeLabels


def run_from_files(
    file: str,
    judge: str | None,
    sheets: Source | None,
    columns: Columns,
    scheme: Scheme,
    confidence: str | None = None,
) -> LabelledRun:
    """Return a judge's labels with the labels in `sheets`, or else with those in `file`.

    `judge` is a column of `file`, a file of verdicts, `recorded:NAME`, or None for its verdicts.
    """
    if (entry := named_set(file)) and not scheme.rubric:
        scheme = replace(scheme, rubric=Rubric.load(entry.rubric))
    sheet = open_sheet(file, [*columns.expected, judge or "judge"], columns.encoding)
    exclusions = Exclusions()
    if judge and sheet.get(judge) is None and (judge.startswith(RECORDED) or Path(judge).is_file()):
        if confidence:
            raise InputError("--confidence goes with a judge's column; verdicts bring their own")
        verdicts = recorded_verdicts(judge.removeprefix(RECORDED), scheme.rubric, entry)
        judge_labels = JudgeLabels.of(judge, verdicts)
        return with_label_files(
            judge_labels, file if sheets is None else sheets, columns, scheme, exclusions
        )
    if sheets is not None:
        id = id_column(sheet, columns.id if sheet.get(columns.id or "") else None)
        judge_labels = _judge_labels(sheet, judge, id, columns.group, confidence)
        if id is None:
            raise InputError(f"{sheet.name} has no ids to join the labels by; name them with --id")
        columns = replace(columns, group=None) if any(judge_labels.group) else columns
        return with_label_files(judge_labels, sheets, columns, scheme, exclusions)
    cells = sheet.get(judge) if judge else None
    vocabulary = scheme.vocabulary(cells or []) if scheme.rubric or scheme.order or cells else None
    sheet, columns = as_wide(sheet, replace(columns, id=id_column(sheet, columns.id)), vocabulary)
    judge_labels = _judge_labels(sheet, judge, columns.id, columns.group, confidence)
    if sheet.holds_verdicts and not columns.human:
        raise InputError(f"{sheet.name} holds verdicts; give the labels with --labels or --human")
    outcome = "each row counts; if they belong together, use --group"
    exclusions.warn_of_duplicates(judge_labels.id, sheet.name, outcome)
    columns = replace(columns, judges=[*columns.judges, judge or "label", confidence or ""])
    labels = scheme.reader(judge_labels, columns, exclusions).read(sheet)
    return LabelledRun.of(judge_labels, labels, scheme, exclusions)


def with_label_files(
    judge: JudgeLabels, sheets: Source, columns: Columns, scheme: Scheme, exclusions: Exclusions
) -> LabelledRun:
    """Return a judge's labels with those in `sheets`, matched by id."""
    reader, verdicts = scheme.reader(judge, columns, exclusions), judge.verdicts
    rubric = verdicts[0].provenance.rubric if verdicts else None
    if not reader.vocabulary.closed and rubric in builtin_names():  # it may have unused labels
        vocabulary = Vocabulary.found_in([judge.label, list(Rubric.load(rubric).labels)])
        reader = replace(reader, vocabulary=vocabulary)
    rows = [{"id": verdict.id, "metadata": verdict.case.metadata} for verdict in verdicts]
    labels = read_label_files(sheets, reader, judge.id, Sheet(judge.name, rows, [None] * len(rows)))
    return LabelledRun.of(judge, labels, scheme, exclusions, bool(columns.group))


def _judge_labels(
    sheet: Sheet, judge: str | None, id: str | None, group: str | None, confidence: str | None
) -> JudgeLabels:
    """Return the sheet's verdicts, one of their criteria, or the column `judge`."""
    rows = zip(sheet.rows, sheet.places, strict=True) if sheet.holds_verdicts else ()
    verdicts = [as_verdict(row, f"{sheet.name}, {place}") for row, place in rows]
    found = JudgeLabels.of(sheet.name, verdicts, ids_in(sheet, id))
    if judge is None and not verdicts:
        names = ", ".join(sheet.names)
        raise InputError(f"name the judge's column with --judge; {sheet.name} has: {names}")
    if judge and not (verdicts and judge == "label"):
        cells = found.for_criterion(judge).label if judge in found.criteria else sheet.column(judge)
        found = JudgeLabels.of(sheet.name, cells, found.id)
    found.group = sheet.texts_if_any(group or "group")
    found.confidence = sheet.column(confidence) if confidence else found.confidence
    return found
