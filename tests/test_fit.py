import json
from pathlib import Path

from support import write_lines

import judgekit as jk

RUBRIC = """\
# Kept by fit.
name: support
question: Is the answer supported?
labels: {yes: 1, no: 0}
sees: [context]
each: claim
signals: [overlap]
"""
CONTEXT = "Owls hunt mice at night. Herons catch fish at dawn."
FIT = ("fit", "set.jsonl", "--rubric", "support.yaml", "--model", "openai:m", "-o", "fitted.yaml")


def cases(split, count=12):
    """The fault is one claim among several, so only the worst claim tells the labels apart."""
    answers = {
        "yes": "Owls hunt mice. Herons catch fish.",
        "no": "Owls hunt mice. Swans sell cars.",
    }
    return [
        {
            "id": f"{split}-{label}-{n}",
            "answer": answer,
            "context": CONTEXT,
            "label": label,
            "split": split,
        }
        for n in range(count)
        for label, answer in answers.items()
    ]


def test_a_fit_mends_a_judge_that_passes_everything(cli, provider):
    Path("support.yaml").write_text(RUBRIC)
    write_lines("set.jsonl", cases("dev") + cases("test", 5))
    result = cli(*FIT, "--json")
    assert json.loads(result.stdout)["examples"] == {"support": {"yes": 12, "no": 12}}
    assert Path("fitted.yaml").read_text().startswith(RUBRIC + "fitted:\n  openai:m:\n")

    def report(model, split):
        return jk.validate(jk.Judge("fitted.yaml", model), "set.jsonl", split=split)

    held_out = report("openai:m", "test")
    assert (held_out.accuracy.value, held_out.warnings) == (1, [])
    assert held_out.verdicts[1].criteria["support"].probabilities["no"] > 0.8
    assert report("openai:other", "test").accuracy.value == 0.5
    assert "fitted on set.jsonl:dev" in report("openai:m", "dev").warnings[0]


def test_fitting_again_replaces_one_models_numbers_only(cli, provider):
    Path("support.yaml").write_text(RUBRIC)
    write_lines("set.jsonl", cases("dev"))
    cli(*FIT)
    cli(
        "fit", "set.jsonl", "--rubric", "fitted.yaml", "--model", "anthropic:m", "-o", "fitted.yaml"
    )
    both = Path("fitted.yaml").read_text()
    cli("fit", "set.jsonl", "--rubric", "fitted.yaml", "--model", "openai:m", "-o", "fitted.yaml")
    assert list(jk.Rubric.load("fitted.yaml").fitted) == ["openai:m", "anthropic:m"]
    assert Path("fitted.yaml").read_text() == both


def test_a_fit_learns_three_labels(cli, provider):
    Path("support.yaml").write_text(
        "name: size\nquestion: How big?\nlabels: {big: 1, mid: 0.5, small: 0}\n"
    )
    off_by_one = {"big": "mid", "mid": "small", "small": "big"}
    provider.answer(
        lambda prompt: next(to for label, to in off_by_one.items() if f"is {label}" in prompt)
    )
    write_lines(
        "set.jsonl", [{"answer": f"It is {label}", "label": label} for label in off_by_one] * 5
    )
    cli(*FIT)
    assert jk.validate(jk.Judge("fitted.yaml", "openai:m"), "set.jsonl").accuracy.value == 1


def test_too_few_labels_write_nothing(cli, provider):
    Path("support.yaml").write_text(RUBRIC)
    write_lines("set.jsonl", cases("dev", 2))
    result = cli(*FIT)
    assert result.returncode == 2 and "needs 3 cases of each label" in result.stderr
    assert not list(Path().glob("fitted*"))
