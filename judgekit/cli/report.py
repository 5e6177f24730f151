"""`judgekit report`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judgekit.cli import label_options as labels
from judgekit.cli import options
from judgekit.cli.output import note
from judgekit.datasets.columns import Columns
from judgekit.rubric.rubric import Rubric
from judgekit.validation.from_runs import Input, save_runs
from judgekit.views.pages.report import check_page_name


def report(
    files: Annotated[
        list[Path], Argument(metavar="VERDICTS...", help="One file for each run, the latest last.")
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="PAGE.html", help="The page.")],
    cases: Annotated[
        list[str] | None,
        Option(
            metavar="INPUT", help="What was judged, or a named set. Once, or once for each run."
        ),
    ] = None,
    rubric: Annotated[
        str | None, Option(help="The rubric's file, for its questions and its order of labels.")
    ] = None,
    field: options.Fields = None,
    format: options.Format = None,
    sheets: labels.Sheets = None,
    id: labels.Id = None,
    human: labels.Human = None,
    adjudicated: labels.Adjudicated = None,
    rater: labels.Rater = None,
    group: labels.Group = None,
    label_source: labels.LabelSource = None,
) -> None:
    """Write one HTML page to read verdicts beside their transcripts. No model is asked."""
    check_page_name(output)
    options.refuse_to_overwrite(output, *map(str, files), *cases or (), *sheets or ())
    loaded = Rubric.load(rubric) if rubric else None
    inputs = [Input.read(source, options.reader(field, format)) for source in cases or ()]
    columns = Columns(id, human or (), adjudicated, rater, group, label_source)
    for warning in save_runs(output, files, inputs, sheets, columns, loaded):
        note(f"warning: {warning}")
    note(f"Wrote {output}." + " Give --cases to put the transcripts in it." * (not cases))
