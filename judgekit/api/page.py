"""`report`: one HTML page of verdicts beside their transcripts."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from judgekit._errors import InputError
from judgekit.api.options import (
    ColumnOptions,
    FilePath,
    ReadOptions,
    RubricSource,
    columns_of,
    listed,
    reader,
    rubric_of,
)
from judgekit.files.rows import is_table
from judgekit.labels.sheet import Source
from judgekit.outputs import check_output
from judgekit.results.reading import read_verdicts
from judgekit.rubric.rubric import Rubric, builtin_names
from judgekit.transcripts.frames import is_frame
from judgekit.validation.from_runs import Input, save_runs


def report(
    verdicts: FilePath | Sequence[FilePath],
    output: FilePath,
    *,
    cases: FilePath | Sequence[FilePath] = (),
    labels: Source | None = None,
    rubric: RubricSource | None = None,
    params: Mapping[str, Any] | None = None,
    fields: Mapping[str, str] | None = None,
    format: str | None = None,
    encoding: str | None = None,
    **stated: Unpack[ColumnOptions],
) -> list[str]:
    """Write the report page for files of verdicts, and return its warnings. No model is asked.

    Args:
        verdicts: A file of verdicts, or one for each run, the latest last.
        output: The .html file to write.
        cases: The file or named set that was judged, or one for each run.
        rubric: The rubric, with its `params`, for its questions and its order of labels.

    It also takes `labels` and the keywords that describe a sheet or a file, as `validate` does.
    """
    files, sources = listed(verdicts), listed(cases)
    if is_frame(cases) or not (
        files and all(isinstance(p, str | PathLike) for p in files + sources)
    ):
        raise InputError("report takes the paths of files; write verdicts with score(output=...)")
    check_output(output, "page", files, sources, labels, rubric)
    loaded = rubric_of(rubric) if rubric else None
    sheets_only = labels is not None and not any(is_table(source, encoding) for source in sources)
    read = reader(
        ReadOptions(fields=fields, format=format, encoding=None if sheets_only else encoding)
    )
    labelled_for = loaded or _built_in_of(files[-1])  # a named set has labels for each rubric
    inputs = [Input.read(str(source), read, labelled_for) for source in sources]
    columns = columns_of(encoding=encoding, **stated)
    return save_runs(
        Path(output), [*map(Path, files)], inputs, labels, columns, loaded, params or {}
    )


def _built_in_of(file: FilePath) -> Rubric | None:
    first = next(iter(read_verdicts(Path(file))), None) if Path(file).is_file() else None
    name = first.provenance.rubric if first else ""
    return Rubric.load(name) if name in builtin_names() else None
