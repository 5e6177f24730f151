"""The arguments that several functions share."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict

from judgekit._errors import InputError
from judgekit.files.rows import file_of
from judgekit.labels.columns import Columns
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.files import JSON_SUFFIXES, FileCases, Reader, read_cases

FilePath = str | PathLike[str]
RubricSource = str | Path | Rubric
OnNote = Callable[[str], None]


class ReadOptions(TypedDict, total=False):
    """The keywords of `read_cases`."""

    fields: Mapping[str, str] | None
    format: str | None
    encoding: str | None


class MoreColumns(TypedDict, total=False):
    rater: str | None
    group: str | None
    aliases: Mapping[str, str]
    judges: Sequence[str]


class ColumnOptions(MoreColumns, total=False):
    """What is stated about a sheet of labels, as `agree` describes."""

    id: str | None
    human: str | Sequence[str]
    adjudicated: str | None
    label_source: str | None


def columns_of(*, label_source: str | None = None, **stated: Any) -> Columns:
    return Columns(source=label_source, **stated)


def reader(options: ReadOptions) -> Reader:
    return partial(read_cases, **options)


def listed(given: Any) -> list[Any]:
    """One name or path, or several, as a list."""
    return [given] if isinstance(given, str | int | PathLike) else list(given)


def ignore(*_: object) -> None:
    """The default for a callback."""


def rubric_of(source: RubricSource) -> Rubric:
    return source if isinstance(source, Rubric) else Rubric.load(source)


def refuse_to_overwrite(output: FilePath | None, *sources: object) -> None:
    """Raise if `output` is one of the sources, or would be read as part of one that is a folder."""
    flat = (each for s in sources for each in (s if isinstance(s, list | tuple) else [s]))
    paths = (each.path if isinstance(each, FileCases) else each for each in flat)
    for source in (file_of(Path(each))[0] for each in paths if isinstance(each, str | PathLike)):
        if output and Path(output).resolve().is_relative_to(source.resolve()):
            is_input = source.is_file() or Path(output).suffix.lower() in JSON_SUFFIXES
            if is_input and source.exists():
                raise InputError(f"{output} is part of the input; write to another place")
