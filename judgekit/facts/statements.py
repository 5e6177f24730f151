"""Sources as statements: the sentences of prose, and the fields of records and tables."""

import ast
import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from judgekit.facts.passage import Document, Passage, prose
from judgekit.facts.text import sentences, spaced
from judgekit.transcripts.message import leaves, parse_json

_LONGEST_ROW = 240  # characters; a longer record is stated field by field
_LONGEST_VALUE = 100  # a longer text is prose
_CLOCK = r"([01]?\d|2[0-4]):([0-5]?\d)"
_HOURS = re.compile(rf"{_CLOCK} ?[-\u2013] ?{_CLOCK}")
_RULE = re.compile(r"\s*\|[ :]*-")  # the line under a table's header
_FLAGS = {"yes": True, "true": True, "no": False, "false": False, "none": False}


@dataclass(frozen=True)
class Field:
    """A field that is true, false or, with None, unknown."""

    name: str
    holds: bool | None


@dataclass(frozen=True)
class Statement(Passage):
    """What some fields of a record say."""

    fields: tuple[Field, ...] = ()
    is_row: bool = False  # a whole record, which others like it may stand beside


@dataclass(frozen=True)
class FreeText(Passage):
    """A sentence of a record's long text."""


def statements(source: Passage) -> list[Passage]:
    if not isinstance(source, Document):
        return list(source.parts)
    data = _data_in(source.original)
    return list(_prose(source) if data is None else _statements(source, data, (), ""))


def _prose(source: Document) -> Iterator[Passage]:
    """Yield the sentences, and the rows of Markdown tables with the names of their columns."""
    header: list[str] = []
    for part in source.parts:
        line = source.original[slice(*part.place or (0, 0))]
        cells = [cell.strip(" *`") for cell in line.strip("| ").split("|")]
        if not (line.startswith("|") and cells[1:]):
            header = []
            yield part
        elif len(cells) != len(header):
            header = cells
            if not _RULE.match(source.original, (part.place or (0, 0))[1]):
                yield part
        else:
            row = _row(source, dict(zip(header, cells, strict=True)), ())
            yield replace(row, evidence=part.evidence, heading=part.heading)


def _data_in(text: str) -> Any:
    """Return the value of JSON, of a printed Python dict or list, or of CSV with a header."""
    if isinstance(value := parse_json(text), dict | list):
        return value
    if text.lstrip().startswith(("{'", "[{'")):
        try:
            return ast.literal_eval(text.strip())
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return None
    lines = text.strip().splitlines()
    for separator in "\t,;" if len(lines) > 2 and max(map(len, lines)) < 10_000 else "":
        header, *rows = csv.reader(filter(str.strip, lines), delimiter=separator)
        is_header = all(re.fullmatch(r"[^\W\d][\w ()%$/-]{0,30}", name.strip()) for name in header)
        if is_header and len(set(header)) > 1 and all(len(r) == len(set(header)) for r in rows):
            return [dict(zip(header, row, strict=False)) for row in rows]
    return None


def _statements(
    source: Document, value: Any, path: tuple[str, ...], owner: str
) -> Iterator[Passage]:
    """`owner` names the record of a list, so that its fields are not taken for another's."""
    if isinstance(value, dict) and not path and len(prose(value)) <= _LONGEST_VALUE:
        yield _row(source, value, path)
    elif isinstance(value, list) and (_has_records(value) or len(prose(value)) > _LONGEST_VALUE):
        for entry in value:
            if isinstance(entry, dict) and len(prose(entry)) <= _LONGEST_ROW:
                yield _row(source, entry, path)
            else:
                yield from _statements(source, entry, path, _name_of(entry) or owner)
    elif isinstance(value, dict):
        alike: dict[str, list[str]] = {}  # as in "Monday, Tuesday: closed"
        for key, inner in value.items():
            if isinstance(inner, dict | list) or len(str(inner)) > _LONGEST_VALUE:
                yield from _statements(source, inner, (*path, str(key)), owner)
            else:
                alike.setdefault(repr(inner), []).append(key)
        for keys in alike.values():
            yield _shared(source, path, list(map(str, keys)), value[keys[0]], owner)
    elif isinstance(value, str) and len(value) > _LONGEST_VALUE:
        yield from (FreeText(said, source.part(said, said).evidence) for said in sentences(value))
    else:
        yield _shared(source, path[:-1], list(path[-1:]), value, owner)


def _has_records(values: list[Any]) -> bool:
    return any(isinstance(value, dict) for value in values)


def _name_of(record: Any) -> str:
    first = next(iter(record.values()), None) if isinstance(record, dict) else None
    return f"{first} " if isinstance(first, str) and len(first) <= 40 else ""


def _row(source: Document, row: dict[str, Any], path: tuple[str, ...]) -> Statement:
    """A small model reads "The plan Team has price 40" far better than "plan: Team; price: 40"."""
    values = [(str(keys[-1]), leaf) for keys, leaf in leaves(row) if keys]
    fields = tuple(field for key, leaf in values for field in _flag(key, leaf))
    said = [f"{spaced(key)}{':' * bool(_flag(key, v))} {_spoken(v)}" for key, v in values]
    has_subject = said[1:] and _name_of(row) and not _flag(*values[0])
    text = f"The {said[0]} has {', '.join(said[1:])}" if has_subject else ", ".join(said)
    title = f"{spaced(path[-1])}: " if path else ""
    quote = max((str(leaf) for _, leaf in values), key=len, default="")
    return Statement(title + text, source.part(text, quote).evidence, fields=fields, is_row=True)


def _shared(
    source: Document, path: tuple[str, ...], keys: list[str], value: Any, owner: str
) -> Statement:
    title = " ".join([*map(spaced, path[-1:]), ", ".join(map(spaced, keys))]).strip()
    text = f"{owner}{title}: {_spoken(value)}" if title else _spoken(value)
    key = re.escape(keys[0] if keys else str(value))
    written = re.search(rf"""["']{key}["']\s*:\s*(?:"[^"]*"|'[^']*'|[^,}}\n]*)""", source.original)
    is_own = written and str(value).casefold().replace("none", "null") in written[0].casefold()
    quote = written[0] if written and is_own else str(value)
    fields = tuple(field for key in keys for field in _flag(key, value))
    return Statement(text, source.part(text, quote).evidence, fields=fields)


def _flag(key: str, value: Any) -> list[Field]:
    if value is None:
        return [Field(key, None)]
    holds = _FLAGS.get(str(value).strip().casefold())
    return [] if holds is None else [Field(key, holds)]


def _spoken(value: Any) -> str:
    if value is None:
        return "unknown"
    if hours := _HOURS.fullmatch(str(value)):
        start, stop = (_time(*hours.group(n, n + 1)) for n in (1, 3))
        return f"{value} ({start} to {stop})"
    return prose(value)


def _time(hour: str, minute: str) -> str:
    return f"{(int(hour) - 1) % 12 + 1}:{int(minute):02} {'am' if int(hour) % 24 < 12 else 'pm'}"
