"""`judgekit schema`"""

import json
from typing import Annotated

from typer import Argument

from judgekit._errors import InputError, unknown_name
from judgekit.cli.output import show_line
from judgekit.views.schemas import SCHEMAS


def schema(name: Annotated[str, Argument(help=f"One of: {', '.join(SCHEMAS)}.")]) -> None:
    """Print the JSON Schema of a rubric, a case or a verdict."""
    if name not in SCHEMAS:
        raise InputError(unknown_name("schema", name, SCHEMAS))
    show_line(json.dumps(SCHEMAS[name](), indent=2))
