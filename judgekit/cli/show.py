"""`judgekit show`"""

from typing import Annotated

from typer import Exit, Option

from judgekit.api import preview
from judgekit.cli import options
from judgekit.cli.groups import with_groups
from judgekit.cli.output import SOME_ERRORS, show_line, stdout_is_closed
from judgekit.transcripts.case import Unreadable
from judgekit.views.blocks import printable


@with_groups
def show(
    source: options.Input,
    reading: options.InputOptions,
    rubric: Annotated[str | None, Option(help="Also print this rubric's exact prompt.")] = None,
    model: Annotated[
        str | None, Option(help="Whose prompt to print. Default: the one that hosted models get.")
    ] = None,
    id: Annotated[list[str] | None, Option(help="Only this case. May be repeated.")] = None,
    limit: Annotated[int | None, Option(min=1, help="Only the first cases.")] = None,
    param: options.Params = None,
    window: options.Window = None,
    as_json: options.Json = False,
) -> None:
    """Print how each case is read. No model is asked."""
    params, unreadable = options.pairs("--param", param), False
    for case in preview.show(
        source,
        rubric,
        model=model,
        params=params,
        ids=id or (),
        limit=limit,
        window=window,
        **reading.keywords,
    ):
        unreadable |= isinstance(case.case, Unreadable)
        show_line(case.to_json() if as_json else printable(case))
        if stdout_is_closed():
            break
    if unreadable:
        raise Exit(SOME_ERRORS)
