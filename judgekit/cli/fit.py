"""`judgekit fit`"""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from judgekit.cli import options
from judgekit.cli.groups import with_groups
from judgekit.cli.judge_options import JudgeOptions
from judgekit.cli.label_options import LabelOptions
from judgekit.cli.output import SOME_ERRORS, note, progress, show, show_line
from judgekit.files.replacing import replacing
from judgekit.fitting import fit as fitting
from judgekit.fitting.error_bounds import CONFIDENCE
from judgekit.labels.labelled import load_set
from judgekit.views.reports import left_out_lines
from judgekit.views.terminal import show_blocks


@with_groups
def fit(
    sources: Annotated[list[str], Argument(metavar="SET...", help="Named sets or labelled cases.")],
    output: Annotated[Path, Option("--output", "-o", help="Write the fitted rubric here.")],
    asking: JudgeOptions,
    given: LabelOptions,
    rubric: options.SetRubric = None,
    split: Annotated[str | None, Option(help="Default: every split but test.")] = None,
    max_error: Annotated[
        float | None,
        Option(metavar="E", help="Abstain, so that the error on the other cases stays below E."),
    ] = None,
    confidence: Annotated[float, Option(help="How surely an error bound holds.")] = CONFIDENCE,
    examples: Annotated[
        int, Option(min=0, help="Try this many worked examples. It asks a hosted model twice.")
    ] = 0,
    field: options.Fields = None,
    format: options.Format = None,
    as_json: options.Json = False,
) -> None:
    """Fit a rubric to labelled cases, and report what that gains on held-out ones."""
    judge = asking.judge(options.rubric_for(sources[0], rubric))
    options.refuse_to_overwrite(output, *sources, *given.sheets or ())
    read = options.reader(field, format)
    sets = [
        load_set(
            source,
            judge.rubric,
            split,
            sheets=given.sheets,
            columns=given.columns(),
            training=True,
            read=read,
        )
        for source in sources
    ]
    for chosen in sets:
        ties = (str(c.id) for c in chosen.readable if not (c.label or c.criterion_labels))
        chosen.exclusions.leave_out("on which the raters tie", ties)
        for line in (*left_out_lines(chosen.exclusions.left_out), *chosen.exclusions.warnings):
            note(line)
    asked = sum(len(chosen.readable) for chosen in sets)
    with replacing(output) as file, progress(None if examples else asked) as advance:
        result = fitting.fit(
            judge, sets, advance, max_error=max_error, confidence=confidence, examples=examples
        )
        file.write(result.rubric.to_yaml())
    if as_json:
        show_line(json.dumps(result.to_dict()))
    else:
        advice = f"Wrote {output}. Validate it on other cases than these."
        show(show_blocks([*result.blocks(), "", advice]))
    if result.errors:
        note(f"Cases left out for errors: {len(result.errors)}; the first: {result.errors[0]}")
        raise Exit(SOME_ERRORS)
