"""`judgekit label`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from judgekit.api import labelling
from judgekit.cli import options
from judgekit.cli.groups import with_groups
from judgekit.cli.output import note, show_line


@with_groups
def label(
    source: options.Input,
    rubric: Annotated[str, Option(help=options.RUBRIC_HELP)],
    rater: Annotated[str, Option(metavar="NAME", help="Who is labelling.")],
    output: Annotated[
        Path, Option("--output", "-o", help="A .jsonl file to resume, which raters may share.")
    ],
    reading: options.InputOptions,
    limit: Annotated[int | None, Option(min=1, help="Label a random sample of this size.")] = None,
    seed: Annotated[int, Option(help="The same seed gives every rater the same order.")] = 0,
    label_source: Annotated[
        str, Option(help="human, or model if a model drives the page.")
    ] = "human",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any that is free.")] = 0,
    browser: Annotated[bool, Option(help="Open the page, besides printing its link.")] = True,
    param: options.Params = None,
) -> None:
    """Label cases in the browser, one key each. No verdict is shown."""
    labelling.label(
        source,
        rubric,
        rater,
        output,
        limit=limit,
        seed=seed,
        label_source=label_source,
        params=options.pairs("--param", param),
        port=port,
        browser=browser,
        on_note=note,
        on_address=show_line,
        **reading.keywords,
    )
    note(f"Stopped. To go on, run the same command; to use the labels, give --labels {output}.")
