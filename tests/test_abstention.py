import json
import runpy
from pathlib import Path

import pytest
from support import ROOT, write_lines

import judgekit as jk
from judgekit.rubric.max_error import with_max_error

pytestmark = pytest.mark.slow

RUBRIC = "name: verdict\nquestion: Is it fine?\nlabels: {good: 1, bad: 0}\nsignals: []\n"
FIT = ("fit", "set.jsonl", "--rubric", "rubric.yaml", "--model", "openai:m", "-o", "fitted.yaml")


@pytest.fixture
def labelled(cli, provider):
    """The model is right when it says good, and 2 times in 3 when it says bad."""
    Path("rubric.yaml").write_text(RUBRIC)
    provider.answer(lambda prompt: "good" if "Plainly" in prompt else "bad")

    def write(sure, unsure, wrong=0, group=lambda n: None):
        rows = [("Plainly", "bad" if n < wrong else "good") for n in range(sure)]
        rows += [("Perhaps", "bad" if n % 3 else "good") for n in range(unsure)]
        write_lines(
            "set.jsonl",
            [
                {"answer": f"{word} so.", "label": label, "group": group(n)}
                for n, (word, label) in enumerate(rows)
            ],
        )

    return write


def test_the_judge_abstains_where_it_is_often_wrong(cli, labelled):
    labelled(60, 45)
    result = cli(*FIT, "--max-error", "0.1")
    assert result.returncode == 0 and "errs on at most 10%" in " ".join(result.stdout.split())
    judge = jk.Judge("fitted.yaml", "openai:m")
    sure, unsure = judge.map([{"answer": "Plainly so."}, {"answer": "Perhaps so."}])
    assert (sure.status, sure.label) == ("ok", "good")
    assert (unsure.status, unsure.label, unsure.score) == ("abstained", None, None)
    assert unsure.criteria["verdict"].label == "bad" and unsure.confidence < sure.confidence
    assert "leans to bad" in unsure.explanation
    report = jk.validate(judge, "set.jsonl")
    assert (report.judged, report.abstained, report.errors) == (60, 45, 0)
    assert jk.Judge("fitted.yaml", "openai:other")(answer="Perhaps so.").status == "ok"


def test_a_bound_can_be_chosen_after_the_fit(cli, labelled):
    labelled(60, 45)
    stored = json.loads(cli(*FIT, "--json").stdout)["abstention"]
    assert (stored["max_error"], stored["confidence"], stored["cases"]) == (None, 0.95, 105)
    rubric = jk.Rubric.load("fitted.yaml")

    def status(rubric):
        return jk.Judge(rubric, "openai:m")(answer="Perhaps so.").status

    assert status(rubric) == status(with_max_error(rubric, "openai:m", 0.3)) == "ok"
    assert status(with_max_error(rubric, "openai:m", 0.11)) == "abstained"
    for model, error, message in [
        ("openai:m", 0.01, "105 labels .* support no maximum error below 0.05"),
        ("openai:other", 0.1, "no error bounds for openai:other"),
        ("openai:m", 10, "between 0 and 1"),
        ("openai:m", float("nan"), "between 0 and 1"),
    ]:
        with pytest.raises(jk.JudgekitError, match=message):
            with_max_error(rubric, model, error)


def test_too_few_labels_are_refused_before_the_model_is_asked(cli, labelled, provider):
    labelled(30, 28)
    result = cli(*FIT, "--max-error", "0.05")
    assert result.returncode == 2 and "needs at least 59 independent" in result.stderr
    assert not provider.requests and not Path("fitted.yaml").exists()
    assert "at least 90" in cli(*FIT, "--max-error", "0.05", "--confidence", "0.99").stderr


def test_a_group_is_not_many_cases(cli, labelled):
    labelled(60, 45, group=lambda n: n // 5)
    result = cli(*FIT, "--max-error", "0.1")
    assert result.returncode == 2 and "there are 21 groups, with 105 cases" in result.stderr
    labelled(60, 90, group=lambda n: n // 5)
    assert "labelled cases like these" in cli(*FIT, "--max-error", "0.1").stderr


def test_the_labels_that_it_asks_for_are_enough(cli, labelled):
    labelled(40, 30, wrong=1)
    refused = cli(*FIT, "--max-error", "0.08").stderr
    needed = int(refused.split("needs about ")[1].split()[0])
    assert 70 < needed <= 140 and "wrong on 1 of the 40" in refused
    labelled(80, 60, wrong=2)
    assert cli(*FIT, "--max-error", "0.08").returncode == 0


def test_labels_cannot_mend_a_judge_that_errs_too_often(cli, labelled):
    labelled(60, 45, wrong=12)
    result = cli(*FIT, "--max-error", "0.1")
    assert result.returncode == 2 and "more labels would not help" in result.stderr


def test_a_max_error_without_a_bound_is_refused_in_a_file(cli, labelled):
    labelled(60, 45)
    cli(*FIT, "--max-error", "0.1")
    text = Path("fitted.yaml").read_text().replace("max_error: 0.1\n", "max_error: 0.001\n", 1)
    Path("fitted.yaml").write_text(text)
    with pytest.raises(jk.JudgekitError, match="none of the bounds is as low"):
        jk.Rubric.load("fitted.yaml")


@pytest.mark.parametrize(
    "name", ["300 cases", "1,000 cases, few levels of confidence", "150 uneven groups, half alike"]
)
def test_the_bound_holds_in_simulation(name):
    benchmark = runpy.run_path(ROOT / "benchmarks" / "error_bound.py")
    world = next(world for world in benchmark["WORLDS"] if world.name == name)
    granted = benchmark["simulate"](world, 200, population=30_000)
    assert len(granted) > 150
    assert sum(error > world.max_error for error, _ in granted) <= 0.05 * 200
