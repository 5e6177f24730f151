"""Read cases from JSON Lines or JSON: a file, a folder of them, or standard input."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from judgekit._errors import InputError
from judgekit.files.rows import read_rows
from judgekit.transcripts.case import Case, Unreadable, as_case

_SUFFIXES = (".jsonl", ".ndjson", ".json")


def read_cases(source: str | Path) -> Iterator[Case | Unreadable]:
    """Cases in order, one JSON line at a time. A bad row costs no other."""
    if source == "-":
        return _cases(read_rows("-"), "standard input", "")
    path = Path(source)
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    if not path.is_dir():
        return _read_file(path, "")
    files = sorted(
        file
        for file in path.rglob("*")
        if file.suffix.lower() in _SUFFIXES
        and file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    )
    if not files:
        raise InputError(f"{path}: the folder holds no .jsonl or .json file")
    return chain.from_iterable(_read_file(f, f"{f.relative_to(path).as_posix()}:") for f in files)


def _read_file(path: Path, id_prefix: str) -> Iterator[Case | Unreadable]:
    return _cases(read_rows(path, Case.model_fields), str(path), id_prefix)


def _cases(
    rows: Iterable[tuple[int, str, Any]], name: str, id_prefix: str
) -> Iterator[Case | Unreadable]:
    conversation: list[Any] = []  # a file whose rows are bare messages is one transcript
    count = 0
    for count, (number, place, row) in enumerate(rows, 1):
        where, default_id = f"{name}, {place}", f"{id_prefix}{number}"
        if _is_message(row) and len(conversation) == count - 1:
            conversation.append(row)
            continue
        if conversation:
            yield Unreadable(f"{id_prefix}1", f"{name}: begins with bare messages, not with a case")
            conversation.clear()
        if isinstance(row, InputError):
            yield Unreadable(default_id, f"{where}: {row}")
        else:
            yield as_case(row, default_id, where)
    if conversation:
        yield as_case(conversation, f"{id_prefix}1", name)
    elif not count and not id_prefix:
        raise InputError(f"{name} holds no cases")


def _is_message(row: Any) -> bool:
    return isinstance(row, dict) and "role" in row and bool({"content", "tool_calls"} & row.keys())
