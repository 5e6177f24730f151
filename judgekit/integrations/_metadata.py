"""The fields of a case for which a host has no place but its metadata."""

from collections.abc import Mapping
from typing import Any


def case_fields(metadata: object) -> dict[str, Any]:
    own = metadata if isinstance(metadata, Mapping) else {}
    return {key: own[key] for key in ("context", "expected", "rubric_params") if key in own}
