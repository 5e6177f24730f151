"""Read cases from JSON Lines or JSON: a file, a folder of them, or standard input."""

import codecs
import io
import json
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from judgekit._errors import InputError
from judgekit.transcripts.case import Case, Unreadable, as_case
from judgekit.transcripts.message import without_conflicts

_SUFFIXES = (".jsonl", ".ndjson", ".json")
_NOT_JSON = (".csv", ".tsv", ".xlsx", ".xls", ".parquet", ".yaml", ".yml", ".zip", ".gz")
_UNDECODED = re.compile("[\udc80-\udcff]")


def read_cases(source: str | Path) -> Iterator[Case | Unreadable]:
    """Cases in order, one JSON line at a time. A bad row costs no other."""
    if source == "-":
        return _cases(read_rows(sys.stdin.buffer), "standard input", "")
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
    if path.suffix.lower() in _NOT_JSON:
        raise InputError(f"{path}: cases are read from JSON Lines or JSON, not {path.suffix}")
    return _cases(read_file_rows(path), str(path), id_prefix)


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


def read_file_rows(path: Path) -> Iterator[tuple[int, str, Any]]:
    try:
        with path.open("rb") as file:
            yield from read_rows(file)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def read_rows(file: BinaryIO) -> Iterator[tuple[int, str, Any]]:
    """Each row's number, its place in words, and its value or the InputError that it gave."""
    lines = ((n, line) for n, line in enumerate(_decode(file), 1) if line.strip())
    head = [line for _, line in zip(range(2), lines, strict=False)]
    if not head:
        return
    parsed = [_parse(line) for _, line in head]
    # JSON Lines has a whole value on its first line or, if that one is broken, on the next.
    if len(head) == 1 or isinstance(parsed[0], InputError):
        head += lines if head[0][1].lstrip()[0] == "[" or not isinstance(parsed[-1], dict) else []
        document = _parse("".join(line for _, line in head))
        if not isinstance(document, InputError):
            for number, row in enumerate(document if isinstance(document, list) else [document], 1):
                yield number, f"item {number}", row
            return
        if not any(line[0] == "{" and isinstance(_parse(line), dict) for _, line in head):
            yield 1, "the whole file", document
            return
    for number, line in chain(head, lines):
        yield number, f"line {number}", _parse(line.rstrip())


def _decode(file: BinaryIO) -> Iterator[str]:
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)  # type: ignore[type-var]
    wide = buffered.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    encoding, errors = ("utf-16", "replace") if wide else ("utf-8", "surrogateescape")
    for line in io.TextIOWrapper(buffered, encoding=encoding, errors=errors):
        yield line.lstrip("\ufeff")  # on any line, as files get joined


def _parse(text: str) -> Any:
    if _UNDECODED.search(text):
        return InputError("not UTF-8 text; save the file as UTF-8")
    try:
        return json.loads(text, object_pairs_hook=without_conflicts)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if error.lineno > 1 else ""
        return InputError(f"not valid JSON: {error.msg} ({line}column {error.colno})")
    except RecursionError:
        return InputError("nested too deeply")
    except ValueError as error:
        return InputError(str(error))
