"""Read files of verdicts."""

import os
from collections.abc import Iterator

from pydantic import ValidationError

from judgekit._errors import InputError, describe
from judgekit.files.rows import is_table, read_rows
from judgekit.results.verdict import Verdict


def as_verdict(row: object, where: str) -> Verdict:
    """Parse a row as a verdict. An error names `where`."""
    if isinstance(row, InputError):
        raise InputError(f"{where}: {row}")
    try:
        return Verdict.model_validate(row)
    except ValidationError as error:
        raise InputError(f"{where}: not a verdict ({describe(error)})") from None


def read_verdicts(path: str | os.PathLike[str]) -> Iterator[Verdict]:
    if is_table(path):
        raise InputError(f"{path}: a table does not hold whole verdicts; score with -o NAME.jsonl")
    empty = True
    for _, place, row in read_rows(os.fspath(path)):
        yield as_verdict(row, f"{path}, {place}")
        empty = False
    if empty:
        raise InputError(f"{path} holds no verdicts")
