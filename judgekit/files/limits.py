"""Bounds on input, far above real use, so that a faulty file is refused before it fills memory."""

from typing import Any

LINE_CHARACTERS = 64 * 2**20
DOCUMENT_BYTES = 2**30  # a file that is read whole, or all that an archive unpacks to
NESTING = 100
YAML_NODES = 100_000  # with aliases expanded

TOO_DEEP = f"nested more than {NESTING} levels deep"


def too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(NESTING + 1):
        # By identity, as a Python value may hold one part many times, or itself.
        parts = {id(part): part for part in level if isinstance(part, dict | list | tuple)}
        if not parts:
            return False
        level = [
            inner
            for part in parts.values()
            for inner in (part.values() if isinstance(part, dict) else part)
        ]
    return True


def too_long() -> str:
    return f"longer than the limit of {LINE_CHARACTERS:,} characters"


def too_large(what: str) -> str:
    return f"{what} more than {DOCUMENT_BYTES / 2**20:,.0f} MiB, which is the limit; split it"
