"""`judgekit fit`"""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from judgekit.cli import options
from judgekit.cli.output import SOME_ERRORS, note, progress, show, show_json
from judgekit.datasets.labelled import load_training_set
from judgekit.results.files import replacing
from judgekit.validation import fit as fitting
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
    as_json: options.Json = False,
    no_cache: options.NoCache = False,
) -> None:
    """Write the rubric again, with a logistic fit of each question to the labels."""
    name = options.rubric_for(sources[0], rubric)
    judge = options.make_judge(name, model, param, setting, concurrency)
    options.refuse_to_overwrite(output, *sources)
    sets = [load_training_set(source, judge.rubric, split) for source in sources]
    with replacing(output) as file, progress(sum(len(s.readable) for s in sets)) as advance:
        result = fitting.fit(judge, sets, advance)
        file.write(result.rubric.to_yaml())
    if as_json:
        facts = {"examples": result.examples, "skipped": result.skipped, "errors": result.errors}
        show_json(json.dumps({"model": judge.model, **facts}))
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
