"""The options of the commands that read labels, and how such a command ends."""

from typing import Annotated

from typer import Exit, Option

from judgekit._errors import GateError, InputError
from judgekit.cli.output import GATE_FAILED, SOME_ERRORS, note, show, show_line
from judgekit.rubric.rubric import Rubric
from judgekit.validation.pairing import Scheme
from judgekit.validation.probe import Probe
from judgekit.validation.report import MAX_ERRORED, Comparison, Estimate, Report
from judgekit.views.terminal import show_blocks


def _column(flag: str, help: str) -> object:
    return Option(flag, metavar="COLUMN", help=help, rich_help_panel="Labels")


Sheets = Annotated[
    list[str] | None,
    Option(
        "--labels",
        metavar="SHEET",
        help="Labels in a file of their own, joined by id. May be repeated.",
        rich_help_panel="Labels",
    ),
]
Id = Annotated[str | None, _column("--id", "The case ids.")]
Human = Annotated[list[str] | None, _column("--human", "A rater's labels. Repeat it for each.")]
Adjudicated = Annotated[str | None, _column("--adjudicated", "The final label of disputed cases.")]
Rater = Annotated[str | None, _column("--rater", "The raters' names, with a row for each rating.")]
Group = Annotated[str | None, _column("--group", "Shared by cases that are not independent.")]
LabelSource = Annotated[
    str | None,
    Option(help="human, model or construction: who gave the labels.", rich_help_panel="Labels"),
]
JudgeColumn = Annotated[
    str | None,
    Option(
        "--judge",
        metavar="COLUMN",
        help="The judge's labels: a column, a file of verdicts, or recorded:NAME. "
        "Not needed if FILE holds verdicts.",
    ),
]
Order = Annotated[
    str | None, Option(metavar="A,B,C", help="All labels of a scale, in order. Kappa is weighted.")
]
KnownLabels = Annotated[
    str | None, Option("--rubric", help="The rubric whose labels these are; any other is named.")
]
Split = Annotated[str | None, Option(help="Use this split alone, such as test.")]
Epsilon = Annotated[
    float, Option(min=0, max=0.99, help="The judge's allowance in the alternative annotator test.")
]
MinKappa = Annotated[
    float | None,
    Option(min=-1, max=1, metavar="K", help="Exit with 1 unless kappa's lower bound reaches this."),
]
MaxErrored = Annotated[
    float | None,
    Option(
        min=0,
        max=1,
        metavar="SHARE",
        help="Exit with 1 if more of the cases errored, and never with 3. "
        f"Without it, --min-kappa allows {MAX_ERRORED}.",
    ),
]
Markdown = Annotated[bool, Option("--markdown", help="Put Markdown on stdout.")]


def scheme(rubric: str | None, order: str | None) -> Scheme:
    return Scheme(Rubric.load(rubric) if rubric else None, order.split(",") if order else None)


def one_format(as_json: bool, markdown: bool) -> None:
    if as_json and markdown:
        raise InputError("give --json or --markdown, not both")


def present(result: Report | Comparison | Estimate | Probe, as_json: bool, markdown: bool) -> None:
    one_format(as_json, markdown)
    if as_json:
        show_line(result.to_json())
    elif markdown:
        show_line(result.to_markdown().rstrip())
    else:
        show(show_blocks(result._blocks()))


def gate(report: Report, min_kappa: float | None, max_errored: float | None) -> None:
    if min_kappa is not None or max_errored is not None:
        figures = {} if min_kappa is None else {"kappa": min_kappa}
        try:
            report.require(
                **figures, max_errored=MAX_ERRORED if max_errored is None else max_errored
            )
        except GateError as error:
            note(f"gate failed: {error}")
            raise Exit(GATE_FAILED) from None
        note("gate passed")
    if report.errors and max_errored is None:
        raise Exit(SOME_ERRORS)
