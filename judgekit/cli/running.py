"""Run a judge for a command: live, as a dry run, in batches or on Ray."""

import json
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from typer import Exit

from judgekit._errors import InputError, JudgekitError
from judgekit.cli.judge_options import RunOptions
from judgekit.cli.output import NOT_YET, Totals, dollars, note, progress, show_line
from judgekit.files.replacing import partial_path
from judgekit.integrations import ray
from judgekit.judging.composite import is_not_sent
from judgekit.judging.judge import Judge
from judgekit.results.verdict import Usage, Verdict
from judgekit.results.writing import verdict_writer
from judgekit.runs.batch import BatchRunner
from judgekit.runs.dry_run import DryRun

_LONGEST_POLL_S = 60.0


@dataclass
class Job:
    """`cases` reads the input anew at each call. `count` is asked only to draw a bar."""

    judge: Judge
    cases: Callable[[], Iterable[Any]]
    count: Callable[[], int | None]
    how: RunOptions
    as_json: bool

    def verdicts(self, output: Path | None, bar: bool = True) -> Generator[Verdict, None, None]:
        """Exits after a dry run, and while a batch is open."""
        self._check()
        if self.how.dry_run:
            self._tell_estimate(*self._estimate())
            raise Exit
        batch = self._collected() if self.how.batch else None
        totals = Totals()
        try:
            with (
                batch.finishing() if batch else nullcontext(),
                verdict_writer(output, list(self.judge.rubric.criteria)) as write,
                progress(self.count, bar, totals) as advance,
                closing(self._stream()) as verdicts,
            ):
                for verdict in verdicts:
                    write(verdict)
                    totals.add(verdict)
                    advance()
                    yield verdict
        except (JudgekitError, KeyboardInterrupt):
            if totals.done:
                note(f"Stopped after {totals.done:,} cases: {totals}.{self._what_is_kept(output)}")
            raise
        if totals.usage.requests or totals.usage.cached:
            note(f"Judged {totals.done:,} cases: {totals}.")
        if self.judge._config.escalate and totals.done:
            note(f"Escalated: {totals.escalated:,}, or {totals.escalated / totals.done:.1%}.")
        if (budget := self.judge._runner.budget) and budget.reached:
            note(f"The limit of ${budget.limit:g} on cost was reached.{self._what_is_kept(None)}")

    def _check(self) -> None:
        how, runner = self.how, self.judge._runner
        if how.wait and not how.batch:
            raise InputError("--wait goes with --batch")
        if how.ray and (how.batch or runner.budget):
            raise InputError("--ray goes with neither --batch nor --max-cost")
        hosted = any(
            model_judge.backend.info.billed for model_judge in self.judge._case_judge.model_judges()
        )
        if how.batch and (runner.cache_only or not hosted):
            raise InputError("--batch needs an openai: or anthropic: model that may be asked")

    def _stream(self) -> Any:
        if not self.how.ray:
            return self.judge.stream(self.cases())
        return ray._stream(self.judge, self.cases(), self.how.ray, self.judge._config.concurrency)

    def _what_is_kept(self, output: Path | None) -> str:
        kept = ""
        if output and partial_path(output).is_file():
            kept = f" The verdicts so far are in {partial_path(output)}."
        return kept + " Running it again goes on from there." * bool(self.judge._runner.cache)

    def _estimate(self) -> tuple[Totals, Usage]:
        live, totals, told = self.judge._runner, Totals(), set[str]()
        self.judge._run_with(dry := DryRun(cache=live.cache, batch=self.how.batch))
        for verdict in self.judge.stream(self.cases()):
            totals.add(verdict)
            totals.errors -= (held := is_not_sent(verdict))
            if verdict.error and not held and verdict.error.kind not in told:
                told.add(verdict.error.kind)
                note(f"warning: case {verdict.id}, {verdict.error.kind}: {verdict.error.message}")
        self.judge._run_with(live)
        return totals, dry.estimate

    def _tell_estimate(self, totals: Totals, usage: Usage) -> None:
        if self.as_json:
            known = {"cases": totals.done, "errors": totals.errors, "cached": totals.usage.cached}
            own = {"requests", "input_tokens", "output_tokens", "cost_usd"}
            show_line(json.dumps({**known, **usage.model_dump(include=own)}))
            return
        tokens = f"about {usage.input_tokens:,} tokens in and {usage.output_tokens:,} out, "
        show_line(
            f"Cases: {totals.done:,}, of which {totals.errors:,} cannot be judged.\n"
            f"Requests to send: {usage.requests:,}; cached already: {totals.usage.cached:,}.\n"
            f"Estimate: {tokens * bool(usage.input_tokens)}cost {dollars(usage.cost_usd)}."
            + " What is escalated comes on top." * bool(self.judge._config.escalate)
            + " A model that thinks first writes more." * bool(usage.input_tokens)
        )

    def _collected(self) -> BatchRunner:
        live = self.judge._runner
        if live.budget and (
            (cost := self._estimate()[1].cost_usd) is None or cost > live.budget.limit
        ):
            raise InputError(
                f"nothing was submitted: its cost, {dollars(cost)}, may pass --max-cost"
            )
        self.judge._run_with(batch := BatchRunner(live.retries, live.cache, budget=live.budget))
        while True:  # a cascade's later stage is known only when the earlier one has ended
            batch.gather(lambda: deque(self.judge.stream(self.cases()), maxlen=0))
            if batch.submitted:
                note(f"Submitted {batch.submitted:,} requests.")
            if not batch.open:
                return batch
            pause = 1.0
            while (waiting := batch.collect()) and self.how.wait:
                time.sleep(pause := min(pause * 1.5, _LONGEST_POLL_S))
            if waiting:
                note("\n".join([*waiting, "Run the same command again to collect the verdicts."]))
                raise Exit(NOT_YET)
