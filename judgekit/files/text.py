"""Bytes as lines of text: UTF-8, UTF-16 with its byte-order mark, or Windows-1252."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from judgekit._errors import InputError
from judgekit.files import limits

_UNDECODED = re.compile("[\udc80-\udcff]+")
_LONGEST_ACCENTED_RUN = 3  # a longer one is another script, which Windows-1252 would garble
_NOT_TEXT = "not UTF-8, UTF-16 or Windows-1252 text; save the file as UTF-8"


def read_lines(file: BinaryIO) -> Iterator[str | InputError]:
    """Each line with its end, or the reason why it cannot be read."""
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)  # type: ignore[type-var]
    wide = buffered.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    encoding, errors = ("utf-16", "replace") if wide else ("utf-8", "surrogateescape")
    text = io.TextIOWrapper(buffered, encoding=encoding, errors=errors)
    while line := text.readline(limits.LINE_CHARACTERS + 1):
        if len(line) > limits.LINE_CHARACTERS:
            while line and not line.endswith("\n"):
                line = text.readline(2**20)
            yield InputError(f"longer than the limit of {limits.LINE_CHARACTERS:,} characters")
        else:
            yield _decoded(line.lstrip("\ufeff"))  # on any line, as files get joined


def all_lines(path: Path, where: str = "") -> list[str]:
    """Raises for the first line that cannot be read, with `where` before its number."""
    lines = []
    with path.open("rb") as file:
        for number, line in enumerate(read_lines(file), 1):
            if isinstance(line, InputError):
                raise InputError(f"{where}line {number}: {line}")
            lines.append(line)
    return lines


def _decoded(line: str) -> str | InputError:
    if "\0" in line:
        return InputError(_NOT_TEXT)
    if line.isascii() or not (runs := _UNDECODED.findall(line)):
        return line
    if max(map(len, runs)) > _LONGEST_ACCENTED_RUN:
        return InputError(_NOT_TEXT)
    try:
        return line.encode(errors="surrogateescape").decode("cp1252")
    except UnicodeDecodeError:
        return InputError(_NOT_TEXT)
