"""Decode a file into lines of text."""

import codecs
import io
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from judgekit._errors import InputError
from judgekit.files import limits

SAVE_AS_UTF8 = "save the file as UTF-8"
GIVE_ENCODING = f"give its encoding with encoding= or --encoding, or {SAVE_AS_UTF8}"
_UNDECODED = re.compile("[\udc80-\udcff]+")
_LONGEST_ACCENTED_RUN = 3  # a longer run is another script, which Windows-1252 would garble


def check_encoding(encoding: str | None) -> None:
    """Raise `InputError` if `encoding` is given and is not the name of a text codec."""
    try:
        "a".encode("utf-8" if encoding is None else encoding)
    except (LookupError, ValueError):
        raise InputError(f"unknown encoding {encoding!r}; give a name such as cp1250") from None


def read_lines(
    file: BinaryIO, name: str = "", encoding: str | None = None, advice: str = GIVE_ENCODING
) -> Iterator[str | InputError]:
    """Yield each line with its ending, or the error that says why it cannot be read.

    Without an `encoding`, the file is UTF-8, or UTF-16 with a byte-order mark. Other lines are
    read as Windows-1252, with one warning if the file's `name` is given.
    """
    warned = not name
    for line in _raw_lines(file, name, encoding):
        if isinstance(line, InputError) or _is_decoded(line):
            yield line
        elif encoding:
            yield InputError(f"not {encoding} text; check the encoding that you gave")
        elif (western := _as_windows_1252(line)) is None:
            yield InputError(f"not UTF-8, UTF-16 or Windows-1252 text; {advice}")
        else:
            if not warned:
                guess = f"{name} is not UTF-8 and was read as Windows-1252"
                warnings.warn(f"{guess}; if that is wrong, {advice}", stacklevel=1)
                warned = True
            yield western


def all_lines(
    path: Path, where: str = "", encoding: str | None = None, advice: str = SAVE_AS_UTF8
) -> list[str]:
    """Return a file's lines. Raises for the first unreadable one, with `where` as a prefix."""
    lines = []
    with path.open("rb") as file:
        for number, line in enumerate(read_lines(file, str(path), encoding, advice), 1):
            if isinstance(line, InputError):
                raise InputError(f"{where}line {number}: {line}")
            lines.append(line)
    return lines


def _raw_lines(file: BinaryIO, name: str, encoding: str | None) -> Iterator[str | InputError]:
    """Yield the lines with undecodable bytes as surrogates, so one bad line spoils no other."""
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)  # type: ignore[type-var]
    start, errors = buffered.peek(3), "surrogateescape"
    if start.startswith(codecs.BOM_UTF8):  # the file's own statement wins over the option
        encoding = "utf-8"
    elif not encoding and start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding, errors = "utf-16", "replace"
    text = io.TextIOWrapper(buffered, encoding=encoding or "utf-8", errors=errors)
    try:
        while line := text.readline(limits.LINE_CHARACTERS + 1):
            if len(line) > limits.LINE_CHARACTERS:
                while line and not line.endswith("\n"):
                    line = text.readline(2**20)
                yield InputError(f"longer than the limit of {limits.LINE_CHARACTERS:,} characters")
            else:
                yield line.lstrip("\ufeff")  # on any line, since files get concatenated
    except UnicodeError as error:  # such as UTF-16 that is cut in the middle of a character
        raise InputError(f"{name or 'the file'} is not {encoding} text ({error})") from None


def _is_decoded(line: str) -> bool:
    return "\0" not in line and (line.isascii() or not _UNDECODED.search(line))


def _as_windows_1252(line: str) -> str | None:
    if "\0" in line or max(map(len, _UNDECODED.findall(line))) > _LONGEST_ACCENTED_RUN:
        return None
    try:
        return line.encode(errors="surrogateescape").decode("cp1252")
    except UnicodeDecodeError:
        return None
