"""JSON Lines, which streams, and JSON documents."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from judgekit._errors import InputError
from judgekit.files import limits
from judgekit.files.row import Row

Line = tuple[int, str | InputError]


def read_json_rows(text: Iterable[str | InputError]) -> Iterator[Row]:
    """Yield the lines of JSON Lines, the items of a JSON list, or a single JSON value."""
    lines = ((n, line) for n, line in enumerate(text, 1) if str(line).strip())
    head = list(islice(lines, 2))
    if not head:
        return
    values = [parse(line) for _, line in head]
    # JSON Lines has a whole value on its first line or, if that one is broken, on the next.
    if len(head) == 1 or isinstance(values[0], InputError):
        if str(head[0][1]).lstrip()[0] == "[" or not isinstance(values[-1], dict):
            head = list(_within_limit(chain(head, lines)))
        document = values[0] if len(head) == 1 else _parse_all(head)
        if not isinstance(document, InputError):
            for number, row in enumerate(document if isinstance(document, list) else [document], 1):
                yield Row(number, f"item {number}", row)
            return
        if not any(str(line)[0] == "{" and isinstance(parse(line), dict) for _, line in head):
            yield Row(1, f"line {head[0][0]}" if len(head) == 1 else "the whole file", document)
            return
    for number, line in chain(head, lines):
        fits = len(str(line)) <= limits.LINE_CHARACTERS
        yield Row(number, f"line {number}", parse(line) if fits else InputError(limits.too_long()))


def _within_limit(lines: Iterable[Line]) -> Iterator[Line]:
    size = 0
    for number, line in lines:
        if (size := size + len(str(line))) > limits.DOCUMENT_BYTES:
            raise InputError(limits.too_large("one JSON document of"))
        yield number, line


def _parse_all(lines: list[Line]) -> Any:
    texts, previous = [], 0
    for number, line in lines:
        if isinstance(line, InputError):
            return InputError(f"line {number} is {line}")
        texts.append("\n" * (number - previous - 1) + line)  # so that errors name the true line
        previous = number
    return parse("".join(texts))


def parse(text: str | InputError) -> Any:
    """Return the JSON value in `text`, or an `InputError` that says why it is invalid."""
    if isinstance(text, InputError):
        return text
    try:
        value = json.loads(text.rstrip(), object_pairs_hook=without_conflicts)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if error.lineno > 1 else ""
        return InputError(f"not valid JSON: {error.msg} ({line}column {error.colno})")
    except RecursionError:
        return InputError(limits.TOO_DEEP)
    except ValueError as error:
        return InputError(str(error))
    deep = text.count("[") + text.count("{") > limits.NESTING and limits.too_deep(value)
    return InputError(limits.TOO_DEEP) if deep else value


def without_conflicts(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An `object_pairs_hook` that refuses a key with two values; `json` would keep the last."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for key, value in pairs:
            if fields[key] != value:
                raise ValueError(f"the key {key!r} has two values")
    return fields


def json_text(value: Any) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, default=str)
    except (TypeError, ValueError):  # keys that JSON cannot hold, or a cycle
        return repr(value)
