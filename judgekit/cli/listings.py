"""`judgekit rubrics`, `judgekit sets` and `judgekit schema`"""

import json
from typing import Annotated

from typer import Argument

from judgekit.api import listings
from judgekit.cli import options
from judgekit.cli.output import show, show_line
from judgekit.datasets.catalogue import Entry
from judgekit.rubric.rubric import Rubric
from judgekit.views.blocks import printable
from judgekit.views.schemas import SCHEMAS
from judgekit.views.terminal import table


def rubrics(
    name: Annotated[str | None, Argument(help="Check and print this rubric or file.")] = None,
    as_json: options.Json = False,
) -> None:
    """List the built-in rubrics, or print one."""
    if name is not None:
        rubric = Rubric.load(name)
        yaml = printable(rubric.to_yaml()).removesuffix("\n")
        show_line(rubric.model_dump_json() if as_json else yaml)
        return
    listed = [
        {"name": rubric.name, "labels": list(rubric.labels), "description": rubric.description}
        for rubric in listings.rubrics()
    ]
    if as_json:
        show_line(json.dumps(listed))
    else:
        rows = ([r["name"], r["description"], ", ".join(r["labels"])] for r in listed)
        show([table(["rubric", "judges", "labels"], rows)])


def sets(as_json: options.Json = False) -> None:
    """List the labelled sets that go by name."""
    entries = listings.sets()
    if as_json:
        show_line(json.dumps([entry.model_dump() for entry in entries]))
        return
    rows = ([entry.name, entry.rubric, entry.label_source, _about(entry)] for entry in entries)
    show([table(["set", "rubric", "labels", "about"], rows)])


def schema(name: Annotated[str, Argument(help=f"One of: {', '.join(SCHEMAS)}.")]) -> None:
    """Print the JSON Schema of a rubric, a case or a verdict."""
    show_line(json.dumps(listings.schema(name), indent=2))


def _about(entry: Entry) -> str:
    licence = entry.licence and f"Licence: {entry.licence}."
    recorded = entry.recorded and f"Recorded judges: {', '.join(entry.recorded)}."
    others = "".join(f" It has labels for --rubric {name} too." for name in entry.other_rubrics)
    parts = entry.description + others, entry.credit, licence, recorded
    return " ".join(part for part in parts if part)
