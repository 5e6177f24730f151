"""The figures that ../shared/data/README.md gives for the public sets."""

import json
import re

import pytest
from support import read_lines, shared_file

import judgekit as jk

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def data(loopback_only, monkeypatch):
    monkeypatch.setenv("JUDGEKIT_DATA", str(shared_file("data")))


def load(name):
    return json.loads(shared_file(f"data/{name}").read_text())


def near(*values, digits=4):
    return pytest.approx(values, abs=0.51 * 10**-digits)


def headline(report):
    return report.accuracy.value, report.kappa.value


def recorded(name, on="nq301", rubric="answer_correctness"):
    return jk.validate(jk.Judge(rubric, f"recorded:{name}"), on)


@pytest.mark.parametrize(
    ("name", "errors", "figures"),
    [
        ("gpt-4", 2, (0.8481, 0.6953)),
        ("text-davinci-003", 0, (0.8376, 0.6745)),
        ("BEM", 0, (0.8060, 0.6157)),
    ],
)
def test_nq301s_recorded_judges(name, errors, figures):
    report = recorded(name)
    assert (report.n, report.errors, headline(report)) == (1490, errors, near(*figures))


def test_nq301s_raters():
    humans = recorded("bem").humans
    assert (humans.cases, humans.disputed) == (1483, 195)
    assert (humans.kappa.value, humans.fleiss_kappa.value) == near(0.7347, 0.7347)
    rows = recorded("gpt-4").to_rows("cases")
    judge, given, one, two = (
        [row[name] for row in rows]
        for name in ("judge", "given", "labels.annotator1", "labels.annotator2")
    )
    no_blanks = [label or "incorrect" for label in judge]
    assert headline(jk.agree(no_blanks, given)) == near(0.8483, 0.6957)
    third = jk.agree(no_blanks, {"1": one, "2": [label or "blank" for label in two]}).humans
    assert (third.disputed, third.fleiss_kappa.value) == near(202, 0.7276)
    common = jk.agree(judge, {"1": [b and a for a, b in zip(one, two, strict=True)], "2": two})
    each = [rater.kappa.value for rater in common.humans.per_rater.values()]
    assert (common.judged, *each, common.humans.kappa.value) == near(
        1481, 0.679, 0.590, 0.736, digits=3
    )
    assert common.kappa.value == pytest.approx(sum(each) / 2)


@pytest.mark.parametrize(
    ("name", "final", "steps", "neutral"),
    [
        ("gpt-5.2-medium", (0.860, 0.6749), (0.7234, 0.4296), 0),
        ("Qwen3-4B-Instruct-2507", (0.664, 0.1450), (0.6662, 0.1641), 0),
        ("Qwen3-4B-Non-Thinking", (0.664, 0.1125), (0.5858, 0.1117), 8),
    ],
)
def test_agentprocessbench(name, final, steps, neutral):
    report = recorded(name, "agentprocessbench", "task_success")
    assert (report.n, report.groups, report.errors) == (250, 50, neutral)
    rows = report.to_rows("cases")
    as_a_class = jk.agree([row["judge"] or "0" for row in rows], [row["given"] for row in rows])
    assert headline(as_a_class) == near(*final)

    def step_labels(file, key):
        rows = read_lines(shared_file(f"data/agentprocessbench/{file}.jsonl"))
        return {(r[key], step): label for r in rows for step, label in r["step_labels"].items()}

    judge = step_labels(f"judges/hotpotqa__blind_{name}", "index_in_dataset")
    by_step = jk.agree(judge, step_labels("hotpotqa", "total_index"))
    assert (by_step.n, *headline(by_step)) == near(734, *steps)


def test_pandalm():
    rows = load("pandalm/testset-v1.json")
    one, two, three = ({row["idx"]: row[f"annotator{n}"] for row in rows} for n in (1, 2, 3))
    pairs = [jk.agree(a, b).kappa.value for a, b in ((one, two), (one, three), (two, three))]
    assert tuple(pairs) == near(0.8520, 0.8789, 0.8617)
    own = {row["idx"]: row["pandalm_result"] for row in load("pandalm/pandalm-7b-testset-v1.json")}
    report = jk.agree(own, {"1": one, "2": two, "3": three})
    assert (report.humans.ties, report.humans.fleiss_kappa.value) == near(0, 0.8642)
    assert report.humans.kappa.value == pytest.approx(sum(pairs) / 3)
    majority = {row["id"]: row["given"] for row in report.to_rows("cases")}
    against = jk.agree(own, majority)
    assert (*headline(against), against.macro_f1.value) == near(0.6677, 0.4354, 0.5743)

    def gpt(garbage):
        said = {"Tie": 0, "garbage": garbage}
        rows = load("pandalm/gpt-3.5-turbo-testset-v1.json")
        return jk.agree(
            {r["idx"]: said.get(r["gpt_result"], r["gpt_result"]) for r in rows}, majority
        )

    assert (*headline(gpt(0)), gpt(0).macro_f1.value) == near(0.7107, 0.4958, 0.5755)
    assert headline(gpt("garbage")) == near(0.6977, 0.4755)
    assert (gpt(None).errors, *headline(gpt(None))) == near(25, 0.7156, 0.4929)


@pytest.mark.parametrize("column", range(6))
@pytest.mark.parametrize("name", ["wax", "mtbench", "cebab_stars"])
def test_the_alternative_annotator_test(name, column):
    readme = shared_file("data/README.md").read_text()
    model = re.search(r"\| Set, ε \| (.*) \|", readme)[1].split(" | ")[column]
    epsilon, *cells = re.search(rf"\| {name}, (.*) \|", readme)[1].split(" | ")
    winning_rate, _, advantage = map(float, re.findall(r"[\d.]+", cells[column]))
    test = jk.agree(
        load(f"alttest/{name}/llm_annotations.json")[model],
        load(f"alttest/{name}/human_annotations.json"),
        order=range(1, 6) if name == "cebab_stars" else None,
        epsilon=float(epsilon),
    ).humans.alt_test
    assert (test.winning_rate,) == near(winning_rate, digits=2)
    assert (test.advantage.value,) == near(advantage)
    assert test.passed == (winning_rate >= 0.5)
