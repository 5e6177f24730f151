"""One row of any file, and how its fields are found by name."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple


class Row(NamedTuple):
    """`place` is where a person finds it. `value` may be the InputError that reading gave."""

    number: int
    place: str
    value: Any


def plain_name(name: object) -> str:
    """A column's name without its letter case, spaces and separators."""
    return _plain(str(name))


@lru_cache(maxsize=4096)  # each row repeats the names of the last
def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


def find_name(name: str, names: Iterable[str]) -> str | None:
    known, wanted = list(names), plain_name(name)
    return name if name in known else next((n for n in known if plain_name(n) == wanted), None)


def value_at(value: Any, path: str) -> Any:
    """Follow a path such as `output.choices.0.text`. Raises KeyError where it leads nowhere."""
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
