"""One thin module for each host. Import the one that you need: no host is a dependency."""

from typing import Any

from judgekit._imports import load as _load

__all__ = ["inspect", "pydantic_evals", "pytest", "ray"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _load(f"{__name__}.{name}")
