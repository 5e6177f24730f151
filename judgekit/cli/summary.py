"""`judgekit summary`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judgekit.cli import options
from judgekit.cli.output import show, show_line
from judgekit.results.files import read_verdicts
from judgekit.results.summary import summarise
from judgekit.views.terminal import show_summary


def summary(
    files: Annotated[list[Path], Argument(metavar="VERDICTS...", help="One file for each run.")],
    by: Annotated[
        str, Option(help="set, group, label, status, rubric, model, or a key of the metadata.")
    ] = "set",
    as_json: options.Json = False,
) -> None:
    """Show the table per set; over several runs, ranges and the cases that flip."""
    totals = summarise([read_verdicts(file) for file in files], by)
    if as_json:
        show_line(totals.to_json())
    else:
        show(show_summary(totals))
