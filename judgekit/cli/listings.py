"""`judgekit rubrics` and `judgekit sets`"""

import json
from typing import Annotated

from typer import Argument

from judgekit.cli import options
from judgekit.cli.output import show, show_json
from judgekit.datasets.catalogue import catalogue
from judgekit.rubric.rubric import Rubric, builtin_names
from judgekit.views.terminal import table


def rubrics(
    name: Annotated[str | None, Argument(help="Check and print this rubric or file.")] = None,
    as_json: options.Json = False,
) -> None:
    """List the built-in rubrics, or print one."""
    if name is not None:
        rubric = Rubric.load(name)
        if as_json:
            show_json(rubric.model_dump_json())
        else:
            print(rubric.to_yaml(), end="")
        return
    listed = [
        {"name": rubric.name, "labels": list(rubric.labels), "description": rubric.description}
        for rubric in map(Rubric.load, builtin_names())
    ]
    if as_json:
        show_json(json.dumps(listed))
    else:
        rows = ([r["name"], r["description"], ", ".join(r["labels"])] for r in listed)
        show([table(["rubric", "judges", "labels"], rows)])


def sets(as_json: options.Json = False) -> None:
    """List the labelled sets that go by name."""
    entries = catalogue().values()
    if as_json:
        show_json(json.dumps([entry.model_dump() for entry in entries]))
        return
    rows = (
        [
            e.name,
            e.rubric,
            e.label_source,
            " ".join(filter(None, (e.description, e.credit, e.licence))),
        ]
        for e in entries
    )
    show([table(["set", "rubric", "labels", "about"], rows)])
