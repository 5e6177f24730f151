"""The `judgekit` command. It parses the arguments, calls `api/`, prints, and sets the status."""

import sys
import warnings
from importlib import import_module

import typer

from judgekit._errors import BatchPending, JudgekitError
from judgekit._version import __version__

_MODULES = {  # of each command, in the order of the help
    "score": "score",
    "show": "show",
    "summary": "summary",
    "report": "report",
    "sample": "sample",
    "label": "label",
    "validate": "validate",
    "agree": "agree",
    "compare": "agree",
    "estimate": "agree",
    "fit": "fit",
    "probe": "probe",
    "rubrics": "listings",
    "sets": "listings",
    "schema": "listings",
}


def _options(version: bool = typer.Option(False, "--version", help="Print the version.")) -> None:
    if version:
        print(f"judgekit {__version__}")
        raise typer.Exit


def make_app(arguments: list[str]) -> typer.Typer:
    """Build the app. If the arguments name a command, the others are not loaded."""
    app = typer.Typer(
        help="Judge transcripts against a rubric, and measure the judge against labels.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback(invoke_without_command=True)(_options)
    for name in [name for name in arguments[:1] if name in _MODULES] or _MODULES:
        app.command()(getattr(import_module(f"judgekit.cli.{_MODULES[name]}"), name))
    return app


def main() -> None:
    app = make_app(sys.argv[1:])
    from judgekit.cli.output import NOT_YET, UNUSABLE, note

    warnings.showwarning = lambda message, *_, **__: note(f"warning: {message}")
    try:
        app(prog_name="judgekit")
    except BatchPending as pending:
        note(f"{pending}\nRun the same command again to collect the verdicts.")
        sys.exit(NOT_YET)
    except JudgekitError as error:
        note(f"error: {error}")
        sys.exit(UNUSABLE)
