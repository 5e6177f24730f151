"""Render one HTML document with its styles, scripts and data inside."""

import base64
import hashlib
import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from judgekit._version import __version__

_HERE = Path(__file__).parent
_SHARED = ("base.css", "steps.css", "dom.js", "text.js", "steps.js")


def _link(view: str = "cases", **filters: object) -> str:
    """Return a link within the report page, as `route` in report.js reads it."""
    return "&".join(filter(None, (f"#{view}", urlencode(filters, errors="replace"))))


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(link=_link, version=__version__)
    templates.filters.update(
        format=format,
        kind=lambda value: type(value).__name__,
        sentences=re.compile(r"(?<=\.) (?=[A-Z])").split,
    )
    return templates


def _joined(names: Sequence[str], suffix: str) -> str:
    """Concatenate the assets. Scripts form one module, so each sees the names before it."""
    files = (_HERE / "static" / name for name in (*_SHARED, *names) if name.endswith(suffix))
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def _policy_hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def as_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


def render(
    template: str, assets: Sequence[str], data: Any, connect: str = "'none'", **context: Any
) -> str:
    """Return a page. Its scripts get `data`, and may call only the origins in `connect`."""
    style, script = _joined(assets, ".css"), _joined(assets, ".js")
    # A second defence: if text ever escapes as markup, the browser runs and fetches none of it.
    policy = (
        f"default-src 'none'; script-src {_policy_hash(script)}; style-src {_policy_hash(style)}; "
        f"img-src data:; connect-src {connect}; base-uri 'none'; form-action 'none'"
    )
    inert = as_json(data).replace("<", r"\u003c")
    inline = {"style": Markup(style), "script": Markup(script), "data": Markup(inert)}
    page = _templates().get_template(template).render(policy=policy, **inline, **context)
    return page.encode(errors="replace").decode()  # UTF-8 has no half of a surrogate pair
