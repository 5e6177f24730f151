"""Results go to stdout; progress, warnings and errors to stderr."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from rich.console import Console, RenderableType

from judgekit._errors import InputError
from judgekit.results.verdict import ESCALATED, Usage, Verdict
from judgekit.views.blocks import printable
from judgekit.views.terminal import dollars

GATE_FAILED, UNUSABLE, SOME_ERRORS, NOT_YET = 1, 2, 3, 4


class _Output(io.FileIO):
    """Drops what nobody reads any more. Typer and Rich would exit with 1, as a failed gate does."""

    lost = False

    def write(self, data: Any) -> int:
        try:
            return len(data) if self.lost else super().write(data)
        except OSError as error:
            self.lost = True
            if self.fileno() == 1 and not isinstance(error, ConnectionError):  # as on a full disk
                raise InputError(f"cannot write to standard output: {error.strerror}") from None
            return len(data)


def guard_streams() -> None:
    """Let a command finish its files and its gate, although a standard stream is closed."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # in this order, each takes its own descriptor before a file does
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode, closefd=False))
        elif stream in (sys.__stdout__, sys.__stderr__) and not stream.isatty():
            file = io.BufferedWriter(_Output(stream.fileno(), mode, closefd=False))
            text = io.TextIOWrapper(file, stream.encoding, stream.errors, line_buffering=True)
            setattr(sys, name, text)


def stdout_is_closed() -> bool:
    """Whether something was printed after the reader had left, as `head` does."""
    raw = getattr(sys.stdout.buffer, "raw", None)
    return isinstance(raw, _Output) and raw.lost


def show(parts: Iterable[RenderableType]) -> None:
    console = Console(width=None if sys.stdout.isatty() else 120)
    for part in parts:
        console.print(part)


def show_line(line: str) -> None:
    """JSON and Markdown are UTF-8, whatever the terminal's encoding."""
    sys.stdout.buffer.write(f"{line}\n".encode())
    sys.stdout.buffer.flush()


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)


@dataclass
class Totals:
    done: int = 0
    errors: int = 0
    escalated: int = 0
    usage: Usage = field(default_factory=Usage)

    def add(self, verdict: Verdict) -> None:
        self.done += 1
        self.errors += verdict.error is not None
        self.escalated += bool(verdict.measures.get(ESCALATED))
        self.usage += verdict.usage

    def __str__(self) -> str:
        used = self.usage
        counts = f"errors {self.errors:,}, requests {used.requests:,}, cached {used.cached:,}"
        return f"{counts}, cost {dollars(used.cost_usd)}"


@contextmanager
def progress(
    total: Callable[[], int | None] | int | None, visible: bool = True, totals: Totals | None = None
) -> Iterator[Callable[..., None]]:
    """Yield the function to call after each case. It may be given the total."""
    console = Console(stderr=True)
    if not (visible and console.is_terminal):
        yield lambda *_: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    facts = "{task.fields[totals]}" if totals else ""
    columns = (BarColumn(20), MofNCompleteColumn(), facts, TimeRemainingColumn(), "left")
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False)
    task = bar.add_task("", total=total() if callable(total) else total, totals=totals)

    def advance(total: int | None = None) -> None:
        bar.start()  # not sooner: a first run draws the bars of its downloads here
        bar.update(task, advance=1, total=total)

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
