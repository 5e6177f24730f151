"""Where shipped files and downloads live."""

import os
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent


def shipped(folder: str) -> Path:
    """A wheel holds `rubrics` and `calibration` inside the package, a checkout beside it."""
    inside = _PACKAGE / "_shipped" / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def downloads(folder: str) -> Path:
    return Path(os.environ.get("JUDGEKIT_HOME") or user_cache_path("judgekit")) / folder
