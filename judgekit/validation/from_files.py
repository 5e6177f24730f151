"""Read a judge's labels and people's from files: columns of one sheet, or verdicts and sheets."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from judgekit._errors import InputError
from judgekit.datasets.catalogue import Entry, named_set
from judgekit.judging.base import RECORDED
from judgekit.judging.recorded import recorded_verdicts
from judgekit.labels.belonging import Judged, hashes_in
from judgekit.labels.columns import Columns
from judgekit.labels.headings import Heading
from judgekit.labels.id_column import id_column, ids_in
from judgekit.labels.label_columns import LabelReader
from judgekit.labels.label_files import read_label_files
from judgekit.labels.pandas_index import lacks_ids, with_ids
from judgekit.labels.sheet import Sheet, Source, open_sheet
from judgekit.labels.table import Exclusions
from judgekit.labels.vocabulary import Vocabulary
from judgekit.results.reading import as_verdict
from judgekit.results.writing import is_verdict_table
from judgekit.rubric.rubric import Rubric, builtin_names
from judgekit.transcripts.case import Case
from judgekit.transcripts.files import read_cases
from judgekit.validation.join import LabelledRun, Scheme
from judgekit.validation.judge_labels import JudgeLabels


def run_from_files(
    file: str,
    judge: str | None,
    sheets: Source | None,
    columns: Columns,
    scheme: Scheme,
    confidence: str | None = None,
    split: str | None = None,
) -> LabelledRun:
    """Return a judge's labels with the labels in `sheets`, or else with those in `file`.

    `judge` is a column of `file`, a file of verdicts, `recorded:NAME`, or None for its verdicts.
    If it has none, the run has no judge, and `file` is one more sheet of labels.
    """
    stated = scheme.rubric
    if (entry := named_set(file)) and not stated:
        scheme = replace(scheme, rubric=Rubric.load(entry.rubric))
    own = entry.under(scheme.rubric) if entry else file
    sheet = open_sheet(own, [*columns.expected, judge or "judge"], columns.encoding)
    exclusions = Exclusions()
    if judge is None and not sheet.holds_verdicts:
        if not (columns.human or entry) and any(
            sheet.heading(name) is Heading.MODEL for name in sheet.answers or sheet.names
        ):
            names = ", ".join(sheet.names)
            raise InputError(
                f"name the judge's column with --judge; {sheet.name} has: {names}. With no judge, "
                "name each rater's column with --human"
            )
        more = [] if sheets is None else sheets if isinstance(sheets, list | tuple) else [sheets]
        return of_raters([file, *more], columns, scheme)
    if judge and sheet.get(judge) is None and (judge.startswith(RECORDED) or Path(judge).is_file()):
        if confidence:
            raise InputError("--confidence goes with a judge's column; verdicts bring their own")
        verdicts = recorded_verdicts(judge.removeprefix(RECORDED), scheme.rubric, entry)
        judge_labels = JudgeLabels.of(judge, verdicts)
        if entry and not stated and judge_labels.rubric in entry.other_rubrics:
            scheme = replace(scheme, rubric=Rubric.load(judge_labels.rubric))
        return with_label_files(
            judge_labels, file if sheets is None else sheets, columns, scheme, exclusions, split
        )
    if sheets is not None:
        id = id_column(sheet, columns.id if sheet.get(columns.id or "") else None)
        judge_labels = _judge_labels(sheet, judge, id, columns.group, confidence, exclusions)
        if id is None:
            raise InputError(f"{sheet.name} has no ids to join the labels by; name them with --id")
        columns = replace(columns, group=None) if any(judge_labels.group) else columns
        return with_label_files(judge_labels, sheets, columns, scheme, exclusions, split)
    judges = [*columns.judges, judge or "label", confidence or ""]
    columns = replace(columns, id=id_column(sheet, columns.id), judges=judges)
    Judged(scheme.name).check(sheet, columns, exclusions)
    vocabulary = scheme.vocabulary(sheet.get(judge or "label") or [])
    sheet, columns = LabelReader(columns, vocabulary, (), exclusions).as_wide(sheet)
    judge_labels = _judge_labels(sheet, judge, columns.id, columns.group, confidence, exclusions)
    if sheet.holds_verdicts and not columns.human:
        raise InputError(f"{sheet.name} holds verdicts; give the labels with --labels or --human")
    outcome = "each row counts; if they belong together, use --group"
    exclusions.warn_of_duplicates(judge_labels.id, sheet.name, outcome)
    labels = scheme.reader(judge_labels, columns, exclusions).read(sheet)
    return LabelledRun.of(judge_labels, labels, scheme, exclusions)


def of_raters(sheets: Any, columns: Columns, scheme: Scheme) -> LabelledRun:
    """Return the labels in `sheets` as a run with no judge."""
    exclusions, rubric = Exclusions(), scheme.rubric
    reader = LabelReader(
        columns, scheme.vocabulary(), rubric.criteria if rubric else (), exclusions
    )
    labels = read_label_files(sheets, reader, Sheet("", [], []), Judged(scheme.name))
    ids = labels.cases.id
    exclusions.warn_of_duplicates(ids, labels.name, "each row counts")
    return LabelledRun.of(JudgeLabels.of("", [None] * len(ids), ids), labels, scheme, exclusions)


def with_label_files(
    judge: JudgeLabels,
    sheets: Source,
    columns: Columns,
    scheme: Scheme,
    exclusions: Exclusions,
    split: str | None = None,
) -> LabelledRun:
    """Return a judge's labels with those in `sheets`, matched by id."""
    if lacks_ids(sheets) and not columns.id:
        sheets = with_ids(sheets, judge.id, None)
    reader, rubric = scheme.reader(judge, columns, exclusions), judge.rubric
    used = scheme.rubric or (Rubric.load(rubric) if rubric in builtin_names() else None)
    if used and not reader.vocabulary.closed:  # it may have unused labels
        reader = replace(reader, vocabulary=Vocabulary.found_in([judge.label, list(used.labels)]))
    if entry := named_set(_only(sheets)):
        sheets = entry.under(used)
    each = list(zip(judge.id, judge.verdict, judge.case, judge.hash, strict=True))
    rows = [{"id": id, "metadata": v.case.metadata if v else {}} for id, v, _, _ in each]
    cases = {
        id: known
        for id, _, case, hash in each
        if (known := case if isinstance(case, Case) else hash)
    }
    judged = Judged(rubric or scheme.name, cases)
    labels = read_label_files(sheets, reader, Sheet(judge.name, rows, [None] * len(rows)), judged)
    labels = labels.for_cases(judge.rows, judge.name, exclusions, split)
    if any(labels.cases.items) and not any(judge.case):
        judge = _with_transcripts(judge, sheets)
    return LabelledRun.of(judge, labels, scheme, exclusions, bool(columns.group))


def _only(sheets: Any) -> Any:
    return sheets[0] if isinstance(sheets, list | tuple) and len(sheets) == 1 else sheets


def _with_transcripts(judge: JudgeLabels, sheets: Any) -> JudgeLabels:
    """Attach the cases if the labels came in them, so that item labels are held to their texts."""
    with suppress(InputError):  # a plain sheet has no cases
        if isinstance(source := _only(sheets), Entry | str | os.PathLike) and source != "-":
            read = read_cases(source.cases() if isinstance(source, Entry) else source)
            return judge.with_cases((c for c in read if isinstance(c, Case)), "the cases", [])
    return judge


def _judge_labels(
    sheet: Sheet,
    judge: str | None,
    id: str | None,
    group: str | None,
    confidence: str | None,
    exclusions: Exclusions,
) -> JudgeLabels:
    """Return the sheet's verdicts, one of their criteria, or the column `judge`."""
    rows = zip(sheet.rows, sheet.places, strict=True) if sheet.holds_verdicts else ()
    verdicts = [as_verdict(row, f"{sheet.name}, {place}") for row, place in rows]
    found = JudgeLabels.of(sheet.name, verdicts or [None] * len(sheet.rows), ids_in(sheet, id))
    if judge and not (verdicts and judge == "label"):
        cells = found.for_criterion(judge).label if judge in found.criteria else sheet.column(judge)
        found = JudgeLabels.of(sheet.name, cells, found.id)
        exclusions.read_as(sheet.name, "ids", [id])
        exclusions.read_as(sheet.name, "the judge's labels", [judge])
    found.hash, found.split = hashes_in(sheet), sheet.texts_if_any("split")
    if judge == "label" and is_verdict_table(sheet.names):
        found.rubric = sheet.texts("rubric")[0]
    found.group = sheet.texts_if_any(group or "group")
    found.confidence = sheet.column(confidence) if confidence else found.confidence
    return found
