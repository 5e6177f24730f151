"""Files of verdicts, with their cases and labels, as the runs of a report page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from judgekit._errors import InputError
from judgekit.datasets.catalogue import named_set
from judgekit.files.rows import is_table
from judgekit.labels.columns import Columns
from judgekit.labels.label_columns import labels_in
from judgekit.labels.labelled import LabelledSet
from judgekit.labels.sheet import Sheet, Source
from judgekit.labels.table import ID, Exclusions, Labels
from judgekit.results.reading import read_verdicts
from judgekit.results.verdict import Verdict
from judgekit.rubric.rubric import Rubric, builtin_names, with_params
from judgekit.transcripts.case import Case, Unreadable
from judgekit.transcripts.files import Reader
from judgekit.validation.compare import comparison
from judgekit.validation.entries import entries_of, with_cases
from judgekit.validation.from_files import with_label_files
from judgekit.validation.pairing import (
    CASE,
    JUDGE,
    JoinedLabels,
    Scheme,
    beside,
    criteria_in,
    said_by,
)
from judgekit.validation.report import Report, report_of
from judgekit.validation.validate import warn_if_fitted
from judgekit.views.pages.report import save_report
from judgekit.views.pages.run import JudgedRun

_LABEL_FIELDS = ("label", "labels", "criterion_labels")


@dataclass(frozen=True)
class Input:
    """The cases that a run judged."""

    name: str
    cases: Sequence[Case | Unreadable]

    @classmethod
    def read(cls, source: str, reader: Reader) -> Self:
        entry = named_set(source)
        return cls(source, list(reader(entry.cases() if entry else source)))


def save_runs(
    path: Path,
    files: Sequence[Path],
    inputs: Sequence[Input],
    sheets: Source | None,
    columns: Columns,
    rubric: Rubric | None,
    params: Mapping[str, Any],
) -> list[str]:
    """Write the page, and return its warnings. `inputs` has one for all runs, or one for each."""
    if len(inputs) not in (0, 1, len(files)):
        raise InputError(f"give --cases once, or once for each of the {len(files)} runs")
    if (columns.human or columns.adjudicated) and not (inputs or sheets):
        raise InputError("--human and --adjudicated name columns of --labels or --cases; give one")
    judged = [list(read_verdicts(file)) for file in files]
    if rubric and not _fits(rubric, judged[-1]):
        made = judged[-1][0].provenance.rubric
        raise InputError(
            f"{files[-1]}, from the rubric {made}, has labels or criteria that --rubric lacks"
        )
    rubric = rubric or _built_in([verdict for run in judged for verdict in run])
    if params and not rubric:
        raise InputError("--param needs --rubric")
    scheme = Scheme(rubric and with_params(rubric, params))
    runs = []
    for number, (name, verdicts) in enumerate(zip(_names(files), judged, strict=True)):
        source = inputs[number % len(inputs)] if inputs else None
        runs.append(_run(name, verdicts, source, sheets, columns, scheme))
    before, after = (run.findings for run in [runs[0], *runs][-2:])
    contrasts, warnings = None, []
    if len(runs) > 1 and isinstance(before, Report) and isinstance(after, Report):
        try:
            contrasts = comparison(before, after, [run.name for run in runs[-2:]])
        except InputError as error:  # two runs of an agent may well have different labels
            warnings.append(f"the runs' agreement is not compared: {error}")
    return save_report(path, runs, scheme.rubric, contrasts, warnings)


def _names(files: Sequence[Path]) -> list[str]:
    """The shortest that tell the runs apart. A page is passed on, so no full path is among them."""
    for names in ([f.name for f in files], [f"{f.resolve().parent.name}/{f.name}" for f in files]):
        if len(set(names)) == len(files):
            return names
    return [f"{file.name} (run {number})" for number, file in enumerate(files, 1)]


def _built_in(verdicts: Sequence[Verdict]) -> Rubric | None:
    """The built-in rubric that the verdicts name, unless theirs merely shares its name."""
    name, *others = {verdict.provenance.rubric for verdict in verdicts}
    if others or name not in builtin_names():
        return None
    rubric = Rubric.load(name)
    return rubric if _fits(rubric, verdicts) else None


def _fits(rubric: Rubric, verdicts: Sequence[Verdict]) -> bool:
    return all(
        v.label in (None, *rubric.labels) and v.criteria.keys() <= rubric.criteria.keys()
        for v in verdicts
    )


def _run(
    name: str,
    verdicts: Sequence[Verdict],
    source: Input | None,
    sheets: Source | None,
    columns: Columns,
    scheme: Scheme,
) -> JudgedRun:
    said, exclusions = said_by(name, verdicts), Exclusions()
    if source:
        said = with_cases(said, source.cases, source.name)
    rows = [_labels_of(case) for case in said[CASE]]
    labelled = any(row.get(field) for row in rows for field in _LABEL_FIELDS)
    if sheets:
        paired = with_label_files(said, sheets, columns, scheme, exclusions)
    elif source and (labelled or columns.human or columns.adjudicated):
        paired = _with_own_labels(said, rows, source.name, columns, scheme, exclusions)
    else:
        return JudgedRun(name, entries_of(said))
    paired_only = paired.labelled()
    if source and scheme.rubric:
        table = paired_only.table
        used = LabelledSet(Path(source.name).name, table[CASE], table, exclusions)
        warn_if_fitted(scheme.rubric, verdicts[0].provenance.model, used)
    return JudgedRun(name, entries_of(paired.table), report_of(paired_only))


def _labels_of(case: Case | Unreadable | None) -> dict[str, Any]:
    if not isinstance(case, Case):
        return {}
    fields = {name: getattr(case, name) for name in (*_LABEL_FIELDS, "label_source", "group")}
    return {"metadata": case.metadata} | {name: value for name, value in fields.items() if value}


def _with_own_labels(
    said: Labels,
    rows: Sequence[dict[str, Any]],
    source: str,
    columns: Columns,
    scheme: Scheme,
    exclusions: Exclusions,
) -> JoinedLabels:
    """The labels that the cases carry, which are in the verdicts' order already."""
    rows = [{**row, "id": id} for row, id in zip(rows, said[ID], strict=True)]
    sheet = Sheet(Path(source).name, rows, [None] * len(rows), of_cases=not is_table(source))
    vocabulary, criteria = scheme.vocabulary([said[JUDGE]]), criteria_in(said, scheme)
    given = labels_in(sheet, replace(columns, id="id"), vocabulary, criteria, exclusions)
    return JoinedLabels.of(beside(said, given, bool(columns.group)), scheme, exclusions)
