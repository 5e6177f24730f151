"""`judgekit fit`"""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from judgekit.cli import label_options as labels
from judgekit.cli import options
from judgekit.cli.output import SOME_ERRORS, note, progress, show, show_line
from judgekit.datasets.columns import Columns
from judgekit.datasets.labelled import load_set
from judgekit.results.files import replacing
from judgekit.validation import fit as fitting
from judgekit.views.findings import left_out_lines
from judgekit.views.terminal import table, text


def fit(
    sources: Annotated[list[str], Argument(metavar="SET...", help="Named sets or labelled cases.")],
    output: Annotated[Path, Option("--output", "-o", help="Write the fitted rubric here.")],
    rubric: options.SetRubric = None,
    model: options.Model = None,
    split: Annotated[str | None, Option(help="Default: every split but test.")] = None,
    param: options.Params = None,
    setting: options.Settings = None,
    concurrency: options.Concurrency = 8,
    sheets: labels.Sheets = None,
    id: labels.Id = None,
    human: labels.Human = None,
    adjudicated: labels.Adjudicated = None,
    rater: labels.Rater = None,
    as_json: options.Json = False,
    no_cache: options.NoCache = False,
) -> None:
    """Write the rubric again, with a logistic fit of each question to the labels."""
    name = options.rubric_for(sources[0], rubric)
    judge = options.make_judge(name, model, param, setting, concurrency)
    options.refuse_to_overwrite(output, *sources, *sheets or ())
    columns = Columns(id, human or (), adjudicated, rater)
    sets = [
        load_set(source, judge.rubric, split, sheets=sheets, columns=columns, training=True)
        for source in sources
    ]
    for chosen in sets:
        ties = (str(c.id) for c in chosen.readable if not (c.label or c.criterion_labels))
        chosen.account.leave_out("on which the raters tie", ties)
        for line in (*left_out_lines(chosen.account.left_out), *chosen.account.warnings):
            note(line)
    with replacing(output) as file, progress(sum(len(s.readable) for s in sets)) as advance:
        result = fitting.fit(judge, sets, advance)
        file.write(result.rubric.to_yaml())
    if as_json:
        facts = {"examples": result.examples, "skipped": result.skipped, "errors": result.errors}
        show_line(json.dumps({"model": judge.model, **facts}))
    else:
        too_few = f"no: needs {fitting.FEWEST_EXAMPLES} of each label"
        rows = [
            [
                question,
                ", ".join(f"{count} {label}" for label, count in counts.items()),
                too_few if question in result.skipped else "yes",
            ]
            for question, counts in result.examples.items()
        ]
        advice = f"Wrote {output} for {judge.model}. Validate it on other cases than these."
        show([table(["question", "cases", "fitted"], rows), "", text(advice)])
    if result.errors:
        note(f"Cases left out for errors: {len(result.errors)}; the first: {result.errors[0]}")
        raise Exit(SOME_ERRORS)
