"""`judgekit report`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judgekit.api import page
from judgekit.cli import options
from judgekit.cli.groups import with_groups
from judgekit.cli.label_options import LabelOptions
from judgekit.cli.output import note


@with_groups
def report(
    files: Annotated[
        list[Path], Argument(metavar="VERDICTS...", help="One file for each run, the latest last.")
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="PAGE.html", help="The page.")],
    sheet: LabelOptions,
    reading: options.InputOptions,
    cases: Annotated[
        list[str] | None,
        Option(
            metavar="INPUT", help="What was judged, or a named set. Once, or once for each run."
        ),
    ] = None,
    rubric: Annotated[
        str | None, Option(help="The rubric's file, for its questions and its order of labels.")
    ] = None,
    param: options.Params = None,
) -> None:
    """Write one HTML page to read verdicts beside their transcripts. No model is asked."""
    params = options.pairs("--param", param)
    for warning in page.report(
        files,
        output,
        cases=cases or (),
        labels=sheet.sheets,
        rubric=rubric,
        params=params,
        **sheet.keywords,
        **reading.keywords,
    ):
        note(f"warning: {warning}")
    note(f"Wrote {output}." + " Give --cases to put the transcripts in it." * (not cases))
