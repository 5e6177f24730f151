"""`judgekit summary`, and the end of `score`"""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judgekit.cli import options
from judgekit.cli.output import note, show, show_line
from judgekit.results.reading import read_verdicts
from judgekit.results.summary import summarise
from judgekit.results.verdict import ORDERS_AGREE, Verdict
from judgekit.views.terminal import show_summary, text


def summary(
    files: Annotated[list[Path], Argument(metavar="VERDICTS...", help="One file for each run.")],
    by: Annotated[
        str, Option(help="set, group, label, status, rubric, model, or a key of the metadata.")
    ] = "set",
    as_json: options.Json = False,
) -> None:
    """Show the table per set; over several runs, ranges and the cases that flip."""
    tell_summary([read_verdicts(file) for file in files], by, as_json)


def tell_summary(runs: Sequence[Iterable[Verdict]], by: str = "set", as_json: bool = False) -> None:
    pairs: list[list[Verdict]] = [[] for _ in runs]
    totals = summarise(list(map(_keeping_pairs, runs, pairs)), by)
    rates = []
    if any(pairs):
        from judgekit.agreement.wins import win_rate

        rates = [win_rate(run) for run in pairs]
    if as_json:
        wins = {"win_rates": [rate.to_dict() for rate in rates]} if rates else {}
        show_line(json.dumps({**totals.to_dict(), **wins}))
    else:
        wins_told = (text(f"Win rate of the first candidate: {rate:.1%}") for rate in rates)
        show([*show_summary(totals), *wins_told])
    if any(run.usage.cached for own in totals.sets.values() for run in own.runs[1:]):
        note("warning: a later run used cached replies, which hides flips; give it --no-cache")


def _keeping_pairs(verdicts: Iterable[Verdict], kept: list[Verdict]) -> Iterator[Verdict]:
    for verdict in verdicts:
        if ORDERS_AGREE in verdict.measures:
            kept.append(verdict.model_copy(update={"parts": [], "criteria": {}}))
        yield verdict
