"""What the judging commands print around a run: progress, totals and estimates."""

from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path

from judgekit._errors import JudgekitError
from judgekit.api.scoring import CostEstimate
from judgekit.cli.output import Totals, note, progress, show_line
from judgekit.files.replacing import partial_path
from judgekit.judging.judge import Judge
from judgekit.results.verdict import Verdict
from judgekit.views.terminal import dollars


def tracked(
    judge: Judge,
    output: Path | None,
    verdicts: Generator[Verdict, None, None],
    total: Callable[[], int | None] | int,
    bar: bool = True,
) -> Generator[Verdict, None, None]:
    """Pass the verdicts on under a progress bar, and print the totals at the end."""
    totals = Totals()
    resume = " Running it again goes on from there." if judge.runner.cache else ""
    try:
        with progress(total, bar, totals) as advance, closing(verdicts):
            for verdict in verdicts:
                totals.add(verdict)
                advance()
                yield verdict
    except (JudgekitError, KeyboardInterrupt):
        if output and partial_path(output).is_file():
            resume = f" The verdicts so far are in {partial_path(output)}.{resume}"
        if totals.done:
            note(f"Stopped after {totals.done:,} cases: {totals}.{resume}")
        raise
    if totals.usage.requests or totals.usage.cached:
        note(f"Judged {totals.done:,} cases: {totals}.")
    if judge.config.escalate and totals.done:
        note(f"Escalated: {totals.escalated:,}, or {totals.escalated / totals.done:.1%}.")
    if (budget := judge.runner.budget) and budget.reached:
        note(f"The limit of ${budget.limit:g} on cost was reached.{resume}")


def tell_estimate(judge: Judge, estimate: CostEstimate, as_json: bool) -> None:
    for warning in estimate.warnings:
        note(f"warning: {warning}")
    if as_json:
        show_line(estimate.to_json())
        return
    cost = f"cost {dollars(estimate.cost_usd)}."
    if judge.config.escalate:
        cost += " What is escalated comes on top."
    if estimate.input_tokens:
        tokens = f"about {estimate.input_tokens:,} tokens in and {estimate.output_tokens:,} out"
        cost = f"{tokens}, {cost} A model that thinks first writes more."
    show_line(
        f"Cases: {estimate.cases:,}, of which {estimate.errors:,} cannot be judged.\n"
        f"Requests to send: {estimate.requests:,}; cached already: {estimate.cached:,}.\n"
        f"Estimate: {cost}"
    )
