"""The guard on every file that judgekit writes. Nothing is asked of a model before it passes."""

import re
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from os import PathLike
from os.path import realpath
from pathlib import Path
from typing import Any, Literal

from judgekit._errors import InputError, JudgekitError
from judgekit.files import tables
from judgekit.files.replacing import partial_path
from judgekit.files.rows import file_of, is_table, read_rows
from judgekit.labels.sample import is_unfilled
from judgekit.results.writing import corrections_finder, is_verdict_row
from judgekit.rubric.rubric import Rubric
from judgekit.runs.cache import Cache
from judgekit.transcripts.files import JSON_SUFFIXES, FileCases

Output = Literal["verdicts", "page", "sample", "labels", "rubric"]

_PAGES = (".html", ".htm")
_SUFFIXES = {"page": _PAGES, "sample": tables.SUFFIXES, "labels": (".jsonl",)}
_LARGEST_RUBRIC_BYTES = 2**20
_ONE_PLAIN_LINE = re.compile(rb"\s*[\w .]{0,200}\s*")


def check_output(
    output: str | PathLike[str] | None, kind: Output, *inputs: object, rubric: str | None = None
) -> None:
    """Raise unless a file of this kind can be written to `output` with nothing lost.

    `inputs` are what the run reads: paths, lists of them, or a Cache. Other values are ignored.
    `rubric` is the name of the rubric that is written, whose earlier copy may be replaced.
    """
    if not output or ((path := Path(output)).exists() and not (path.is_file() or path.is_dir())):
        return  # a pipe or a device
    suffix = path.suffix.lower()
    path = Path(realpath(path))  # `new/../x` is x, once the writer has made the folder
    for source, role in _files_of((*inputs, Cache(None))):
        if _overlaps(path, source) or _overlaps(partial_path(path), source):
            raise InputError(f"{output} is {role}; write to another place")
    if kind in _SUFFIXES and suffix not in _SUFFIXES[kind]:
        raise InputError(
            f"{output}: end the name of the {kind} with {' or '.join(_SUFFIXES[kind])}"
        )
    if kind != "page" and suffix in _PAGES:
        advice = "write the verdicts to a .jsonl file, and give that to `judgekit report`"
        raise InputError(f"{output} would hold the {kind}, not a page; for a page, {advice}")
    # The labelling page resumes its file, and itself refuses rows that it did not write.
    if kind != "labels" and path.is_file() and (loss := _loss(path, kind, rubric)):
        raise InputError(f"{output} {loss}; write to another file, or delete this one first")


def _files_of(inputs: Any) -> Iterator[tuple[Path, str]]:
    for each in inputs:
        each = each.path if isinstance(each, FileCases) else each
        if isinstance(each, Cache):
            for ending in ("", "-wal", "-shm", "-journal"):  # SQLite's own files
                yield Path(f"{each.path}{ending}"), "the cache of replies"
        elif isinstance(each, list | tuple):
            yield from _files_of(each)
        elif isinstance(each, str | PathLike) and (path := file_of(Path(each))[0]).exists():
            yield path, "part of the input"


def _overlaps(output: Path, source: Path) -> bool:
    """Whether `output` is `source` by any spelling, or would be read as a part of that folder."""
    if source.is_dir():
        within = output.resolve().is_relative_to(source.resolve())
        return within and output.suffix.lower() in JSON_SUFFIXES
    if output.exists() and source.exists():
        return output.samefile(source)
    return output.resolve() == source.resolve()


def _loss(path: Path, kind: Output, rubric: str | None) -> str | None:
    """Say what replacing a file would lose. Earlier results, or a few words, count as nothing.

    Labels can have any shape, so all that judgekit did not write is kept safe.
    """
    if name := _rubric_in(path):
        return None if name == rubric else f"is the rubric {name}"
    try:
        with path.open("rb") as file:
            head = file.read(1000)
        if head.startswith(b"SQLite"):
            return "is a database, such as the cache of replies"
        if _ONE_PLAIN_LINE.fullmatch(head) or (kind == "page" and head.lstrip().startswith(b"<")):
            return None
        if path.suffix.lower() == ".xlsx" and _has_other_tabs(path):
            return "is a workbook that judgekit did not write"
        return _loss_of_rows(path, kind)
    except (InputError, OSError):
        return "may hold labels or other data, and cannot be checked"


def _loss_of_rows(path: Path, kind: Output) -> str | None:
    is_earlier = is_unfilled if kind == "sample" else is_verdict_row
    table, is_corrected = is_table(path), corrections_finder()
    for count, (_, place, row) in enumerate(read_rows(path, ("id", "status", "label"))):
        if isinstance(row, InputError) and count and not table:
            continue  # a verdict that was cut short
        if not (isinstance(row, Mapping) and is_earlier(row)):
            return f"has been filled in with labels or other data ({place})"
        if table and kind != "sample" and is_corrected(row):
            return f"has labels that were changed by hand, as they do not fit the scores ({place})"
    return None


def _rubric_in(path: Path) -> str | None:
    small = path.stat().st_size < _LARGEST_RUBRIC_BYTES
    if small and path.suffix.lower() not in (*tables.SUFFIXES, ".jsonl", *_PAGES):
        with suppress(JudgekitError):
            return Rubric.load(path).name
    return None


def _has_other_tabs(path: Path) -> bool:
    from openpyxl import load_workbook

    with suppress(Exception), closing(load_workbook(path, read_only=True)) as book:
        return not set(book.sheetnames) <= {"cases", "guide"}
    return False  # reading its rows will say what is wrong
