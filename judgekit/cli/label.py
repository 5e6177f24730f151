"""`judgekit label`"""

import threading
import webbrowser
from pathlib import Path
from typing import Annotated

from typer import Option

from judgekit.cli import options
from judgekit.cli.output import note, show_line
from judgekit.labels.label_store import LabelStore
from judgekit.rubric.rubric import Rubric, with_params
from judgekit.views.pages.labelling import LabellingQueue, in_random_order


def label(
    source: options.Input,
    rubric: Annotated[str, Option(help=options.RUBRIC_HELP)],
    rater: Annotated[str, Option(metavar="NAME", help="Who is labelling.")],
    output: Annotated[
        Path, Option("--output", "-o", help="A .jsonl file to resume, which raters may share.")
    ],
    limit: Annotated[int | None, Option(min=1, help="Label a random sample of this size.")] = None,
    seed: Annotated[int, Option(help="The same seed gives every rater the same order.")] = 0,
    label_source: Annotated[
        str, Option(help="human, or model if a model drives the page.")
    ] = "human",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any that is free.")] = 0,
    browser: Annotated[bool, Option(help="Open the page, besides printing its link.")] = True,
    param: options.Params = None,
    field: options.Fields = None,
    format: options.Format = None,
) -> None:
    """Label cases in the browser, one key each. No verdict is shown."""
    from judgekit.views.pages.server import serve  # no other command needs Starlette

    options.refuse_to_overwrite(output, source)
    loaded = with_params(Rubric.load(rubric), options.pairs("--param", param))
    store = LabelStore(output, loaded, rater, label_source)
    cases, notes = in_random_order(options.reader(field, format)(source), seed)
    for line in notes:
        note(line)
    store.check(cases)
    queue = LabellingQueue(cases[:limit], loaded, store)

    def announce(address: str) -> None:
        done = f"{len(queue.answers()):,} of {len(queue.cases):,} cases are done"
        note(f"{done}. Label at this link, and stop with Ctrl+C:")
        show_line(address)
        if browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(queue, port, announce)
    note(f"Stopped. To go on, run the same command; to use the labels, give --labels {output}.")
