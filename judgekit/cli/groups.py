"""Options that several commands share, as one parameter."""

import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Any


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Spread each parameter that is a dataclass into an option for each of its fields."""
    own = inspect.signature(command).parameters
    groups: dict[str, Any] = {n: p.annotation for n, p in own.items() if is_dataclass(p.annotation)}
    spread = [
        part.replace(kind=part.KEYWORD_ONLY)
        for name, whole in own.items()
        for part in (
            inspect.signature(groups[name]).parameters.values() if name in groups else [whole]
        )
    ]

    @wraps(command)
    def gathered(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{field.name: given.pop(field.name) for field in fields(group)})
        command(**given)

    gathered.__signature__ = inspect.Signature(spread)  # type: ignore[attr-defined]
    gathered.__annotations__ = {part.name: part.annotation for part in spread}
    return gathered
