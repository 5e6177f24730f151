"""Results go to stdout; progress, warnings and errors to stderr."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rich.console import Console, RenderableType
from rich.progress import MofNCompleteColumn, Progress

from judgekit.views.terminal import text

GATE_FAILED, UNUSABLE, SOME_ERRORS = 1, 2, 3


def show(parts: Iterable[RenderableType]) -> None:
    console = Console(width=None if sys.stdout.isatty() else 120)
    for part in parts:
        console.print(part)


def show_line(line: str) -> None:
    """JSON and Markdown are UTF-8, whatever the terminal's encoding."""
    sys.stdout.buffer.write(f"{line}\n".encode())
    sys.stdout.buffer.flush()


def note(message: str) -> None:
    print(text(message).plain, file=sys.stderr)


@contextmanager
def progress(total: int | None, visible: bool = True) -> Iterator[Callable[[], None]]:
    """Yields the function to call after each case."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    hidden = not (visible and console.is_terminal)
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False, disable=hidden)
    task = bar.add_task("Judging", total=total)

    def advance() -> None:
        bar.start()  # not sooner: a first run draws the bars of its downloads here
        bar.advance(task)

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
