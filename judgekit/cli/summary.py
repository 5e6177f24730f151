"""`judgekit summary`, and the end of `score`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judgekit.api import summary as api
from judgekit.cli import options
from judgekit.cli.output import note, show, show_line
from judgekit.views.terminal import show_summary, text


def summary(
    files: Annotated[list[Path], Argument(metavar="VERDICTS...", help="One file for each run.")],
    by: Annotated[
        str, Option(help="set, group, label, status, rubric, model, or a key of the metadata.")
    ] = "set",
    as_json: options.Json = False,
) -> None:
    """Show the table per set; over several runs, ranges and the cases that flip."""
    tell_summary(api.summary(*files, by=by), as_json)


def tell_summary(totals: api.SummaryOfRuns, as_json: bool = False) -> None:
    if as_json:
        show_line(totals.to_json())
    else:
        wins = (text(f"Win rate of the first candidate: {rate:.1%}") for rate in totals.win_rates)
        show([*show_summary(totals), *wins])
    if any(run.usage.cached for own in totals.sets.values() for run in own.runs[1:]):
        note("warning: a later run used cached replies, which hides flips; give it --no-cache")
