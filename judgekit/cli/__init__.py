"""The `judgekit` command: arguments only."""

import sys
import warnings

import typer

from judgekit._errors import JudgekitError
from judgekit._version import __version__
from judgekit.cli import agree, fit, label, listings, report, sample, score, show, summary, validate
from judgekit.cli.output import UNUSABLE, note

app = typer.Typer(
    help="Judge transcripts against a rubric, and measure the judge against labels.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    score.score,
    show.show,
    summary.summary,
    report.report,
    label.label,
    sample.sample,
    validate.validate,
    agree.agree,
    agree.compare,
    agree.estimate,
    fit.fit,
    listings.rubrics,
    listings.sets,
):
    app.command()(command)


@app.callback(invoke_without_command=True)
def _options(version: bool = typer.Option(False, "--version", help="Print the version.")) -> None:
    if version:
        print(f"judgekit {__version__}")
        raise typer.Exit


def main() -> None:
    warnings.showwarning = lambda message, *_, **__: note(f"warning: {message}")
    try:
        app(prog_name="judgekit")
    except JudgekitError as error:
        note(f"error: {error}")
        sys.exit(UNUSABLE)
