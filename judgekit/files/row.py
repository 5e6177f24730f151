"""One row of any file, and looking up its fields by name."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple


class Row(NamedTuple):
    """A row's `value`, or the `InputError` from reading it, and its `place`, such as `line 3`."""

    number: int
    place: str
    value: Any


def plain_name(name: object) -> str:
    """Return a column's name in lower case, with `_` for spaces and hyphens."""
    return _plain(str(name))


@lru_cache(maxsize=4096)  # every row has the same names
def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


def find_name(name: str, names: Iterable[str]) -> str | None:
    known, wanted = list(names), plain_name(name)
    return name if name in known else next((n for n in known if plain_name(n) == wanted), None)


def value_at(value: Any, path: str) -> Any:
    """Follow a path such as `output.choices.0.text`. Raises `KeyError` if it is missing."""
    steps = (re.sub(r"\[(-?\d+)\]", r".\1", path) if "[" in path else path).split(".")
    if isinstance(value, list | tuple) and re.fullmatch(r"-?\d+", steps[0]):
        if not -len(value) <= int(steps[0]) < len(value):
            raise KeyError(path)
        inner = value[int(steps[0])]
        return value_at(inner, ".".join(steps[1:])) if steps[1:] else inner
    cuts = range(len(steps), 0, -1) if isinstance(value, Mapping) else ()
    for cut in cuts:  # a key may hold dots
        if (key := find_name(".".join(steps[:cut]), value)) is not None:
            return value_at(value[key], ".".join(steps[cut:])) if steps[cut:] else value[key]
    raise KeyError(path)
