"""`rubrics`, `sets` and `schema`: what comes with judgekit."""

from typing import Any

from judgekit._errors import InputError, unknown_name
from judgekit.datasets.catalogue import Entry, catalogue
from judgekit.rubric.rubric import Rubric, builtin_names
from judgekit.views.schemas import SCHEMAS


def rubrics() -> list[Rubric]:
    """Return the built-in rubrics."""
    return [Rubric.load(name) for name in builtin_names()]


def sets() -> list[Entry]:
    """Return the labelled sets that go by name, each with its rubric, credit and licence."""
    return list(catalogue().values())


def schema(name: str) -> dict[str, Any]:
    """Return the JSON Schema of a `rubric`, a `case` or a `verdict`."""
    if name not in SCHEMAS:
        raise InputError(unknown_name("schema", name, SCHEMAS))
    return SCHEMAS[name]()
