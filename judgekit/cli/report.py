"""`judgekit report`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judgekit.cli import options
from judgekit.cli.groups import with_groups
from judgekit.cli.label_options import LabelOptions
from judgekit.cli.output import note
from judgekit.rubric.rubric import Rubric
from judgekit.validation.from_runs import Input, save_runs
from judgekit.views.pages.report import check_page_name


@with_groups
def report(
    files: Annotated[
        list[Path], Argument(metavar="VERDICTS...", help="One file for each run, the latest last.")
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="PAGE.html", help="The page.")],
    given: LabelOptions,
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
    field: options.Fields = None,
    format: options.Format = None,
) -> None:
    """Write one HTML page to read verdicts beside their transcripts. No model is asked."""
    check_page_name(output)
    options.refuse_to_overwrite(output, *map(str, files), *cases or (), *given.sheets or ())
    loaded = Rubric.load(rubric) if rubric else None
    params = options.pairs("--param", param)
    inputs = [Input.read(source, options.reader(field, format)) for source in cases or ()]
    for warning in save_runs(output, files, inputs, given.sheets, given.columns(), loaded, params):
        note(f"warning: {warning}")
    note(f"Wrote {output}." + " Give --cases to put the transcripts in it." * (not cases))
