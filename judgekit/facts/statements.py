"""Sources as statements: the sentences of prose, and the fields of records and tables."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from judgekit.facts.passage import Document, Passage, prose
from judgekit.facts.tables import FLAGS, data_in, markdown_tables
from judgekit.facts.text import sentences, spaced
from judgekit.transcripts.message import leaves

_LONGEST_ROW = 240  # characters; a longer record is stated field by field
_LONGEST_VALUE = 100  # a longer text is prose
_CLOCK = r"([01]?\d|2[0-4]):([0-5]?\d)"
_HOURS = re.compile(rf"{_CLOCK} ?[-\u2013] ?{_CLOCK}")
_WRITTEN = re.compile(r"""["']([^"'\n]{1,80})["']\s*:\s*("[^"]*"|'[^']*'|[^,{}\[\]\n]*)""")
_EMPTY = "The result is empty: nothing was found"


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
    subject: str = ""  # the name of that record


@dataclass(frozen=True)
class FreeText(Passage):
    """A sentence of a record's long text."""


def statements(source: Passage) -> list[Passage]:
    if not isinstance(source, Document):
        return list(source.parts)
    if (data := data_in(source.original)) is None:
        found = list(_prose(source))
    else:
        has_content = any(keys or leaf not in (None, [], "") for keys, leaf in leaves(data))
        found = list(_statements(source, data, (), "")) if has_content else []
    return found or [Passage(_EMPTY, source.evidence)]


def _prose(source: Document) -> Iterator[Passage]:
    """Yield the sentences, and in place of a Markdown table's, its rows."""
    tables = markdown_tables(source.original)
    covered, rows = next(tables, (range(0), []))
    for part in source.parts:
        start = (part.place or (0, 0))[0]
        while covered and start >= covered.stop:
            covered, rows = next(tables, (range(0), []))
        if start not in covered:
            yield part
            continue
        yield from (replace(_row(source, row, ""), heading=part.heading) for row in rows)
        rows = []


def _statements(
    source: Document, value: Any, path: tuple[str, ...], owner: str
) -> Iterator[Passage]:
    """`owner` names the record of a list, so that its fields are not taken for another's."""
    title = f"{owner}{spaced(path[-1])}: " if path else owner
    if isinstance(value, dict) and not path and _is_small(value):
        yield _row(source, value, title)
    elif isinstance(value, list) and (_has_records(value) or len(prose(value)) > _LONGEST_VALUE):
        for entry in value:
            if isinstance(entry, dict) and len(prose(entry)) <= _LONGEST_ROW:
                yield _row(source, entry, title)
            else:
                yield from _statements(source, entry, path, _name_of(entry) or owner)
    elif isinstance(value, dict):
        alike: dict[str, list[str]] = {}  # as in "Monday, Tuesday: closed"
        uses = Counter(key for inner in value.values() if isinstance(inner, dict) for key in inner)
        for key, inner in value.items():
            if isinstance(inner, dict) and any(uses[own] > 1 for own in inner):  # records by name
                yield from _statements(source, [{"": key, **inner}], path, owner)
            elif isinstance(inner, dict | list) or len(str(inner)) > _LONGEST_VALUE:
                yield from _statements(source, inner, (*path, key), owner)
            else:
                alike.setdefault(repr(inner), []).append(key)
        for keys in alike.values():
            yield _shared(source, path, keys, value[keys[0]], owner)
    elif isinstance(value, str) and len(value) > _LONGEST_VALUE:
        yield from (FreeText(said, source.part(said, said).evidence) for said in sentences(value))
    else:
        yield _shared(source, path[:-1], list(path[-1:]), value, owner)


def _is_small(record: dict[str, Any]) -> bool:
    is_flat = all(len(keys) == 1 for keys, _ in leaves(record))
    return is_flat and len(prose(record)) <= _LONGEST_VALUE


def _has_records(values: list[Any]) -> bool:
    return any(isinstance(value, dict) for value in values)


def _name_of(record: Any) -> str:
    first = next(iter(record.values()), None) if isinstance(record, dict) else None
    return f"{first} " if isinstance(first, str) and len(first) <= 40 else ""


def _row(source: Document, row: dict[str, Any], title: str) -> Statement:
    """A small model reads "The plan Team has price 40" far better than "plan: Team; price: 40"."""
    values = [(keys, leaf) for keys, leaf in leaves(row) if keys]
    fields = tuple(field for keys, leaf in values for field in _flag(keys[-1], leaf))
    said = [_phrase(" ".join(map(spaced, keys)), leaf) for keys, leaf in values]
    subject = _name_of(row) if said[1:] and not _flag("", values[0][1]) else ""
    text = f"The {said[0]} has {', '.join(said[1:])}" if subject else ", ".join(said)
    quote = max((str(leaf) for _, leaf in values), key=len, default="")
    evidence = source.part(text, quote).evidence
    return Statement(title + text, evidence, fields=fields, is_row=True, subject=subject)


def _phrase(name: str, value: Any) -> str:
    flag = _flag(name, value) if name else []
    if flag and flag[0].holds is False:  # the model overlooks the "no" in "has wifi: no"
        return f"no {name}"
    colon = ":" if flag or name[-1:].isdigit() else ""
    return f"{name}{colon} {_spoken(value)}".strip()


def _shared(
    source: Document, path: tuple[str, ...], keys: list[str], value: Any, owner: str
) -> Statement:
    title = " ".join([*map(spaced, path[-1:]), ", ".join(map(spaced, keys))]).strip()
    text = f"{owner}{title}: {_spoken(value)}" if title else _spoken(value)
    written = ("".join(keys[:1]), _in_json_spelling(str(value)))
    quote = _fields_as_written(source.original).get(written, str(value))
    fields = tuple(field for key in keys for field in _flag(key, value))
    return Statement(text, source.part(text, quote).evidence, fields=fields)


@lru_cache(maxsize=1)
def _fields_as_written(text: str) -> dict[tuple[str, str], str]:
    return {
        (field[1], _in_json_spelling(field[2].strip("\"' \r"))): field[0]
        for field in reversed(list(_WRITTEN.finditer(text)))
    }


def _in_json_spelling(value: str) -> str:
    """So that Python's `True` and `None` match `true` and `null`."""
    return value.casefold().replace("none", "null")


def _flag(key: str, value: Any) -> list[Field]:
    if value is None:  # in a tool's result, a null error says that there was none
        return [Field(key, False if key.casefold() in ("error", "errors") else None)]
    holds = FLAGS.get(str(value).strip().casefold())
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
