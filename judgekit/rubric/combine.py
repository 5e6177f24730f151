"""Combine rules: which of a criterion's items gives the criterion its label."""

from collections.abc import Callable, Sequence
from typing import Protocol


class Judged(Protocol):
    @property
    def passed(self) -> bool: ...

    @property
    def sort_key(self) -> tuple[float, float]: ...


def worst(items: Sequence[Judged]) -> int:
    return min(range(len(items)), key=lambda position: items[position].sort_key)


def first(items: Sequence[Judged]) -> int:
    """The earliest item with the lowest score. If none fails, the one that came nearest to it."""
    lowest = min(range(len(items)), key=lambda position: items[position].sort_key[0])
    return worst(items) if items[lowest].passed else lowest


# Each returns the position of the item that decides.
COMBINE_RULES: dict[str, Callable[[Sequence[Judged]], int]] = {"worst": worst, "first": first}
