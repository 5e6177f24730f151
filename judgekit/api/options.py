"""The arguments that several functions share."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict

from judgekit.labels.columns import Columns
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.files import Reader, read_cases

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
    item: str | None
    aliases: Mapping[str, str]
    judges: Sequence[str]
    any_rubric: bool
    any_transcript: bool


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
