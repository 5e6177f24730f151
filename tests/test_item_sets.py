"""The named sets whose labels name steps or spans, against the counts of their authors."""

import json
from collections import Counter, defaultdict

import pytest
from support import read_lines, shared_file

import judgekit as jk

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def data(loopback_only, monkeypatch):
    monkeypatch.setenv("JUDGEKIT_DATA", str(shared_file("data")))


def rows_of(name, rubric=None):
    entry = next(entry for entry in jk.sets() if entry.name == name)
    return list(entry.under(rubric and jk.Rubric.load(rubric)).cases())


def step_of(label):
    return int(label["item"].removeprefix("step:"))


@pytest.mark.parametrize("name", ["ragtruth", "agentrx", "seagents"])
def test_no_source_or_task_is_in_both_splits(name):
    rows, splits = rows_of(name), defaultdict(set)
    for row in rows:
        splits[row["split"]].add(row["group"])
    assert splits.keys() == {"dev", "test"} and splits["dev"].isdisjoint(splits["test"])
    assert len({row["id"] for row in rows}) == len(rows)


def test_ragtruths_spans_lie_in_the_answer():
    rows = rows_of("ragtruth")
    marked = Counter(row["set"] for row in rows if row["label"] == "ungrounded")
    assert (len(rows), marked) == (2617, {"qa": 259, "summary": 241, "data2txt": 579})
    assert sum(len(row["item_labels"]) for row in rows) == 1731
    for row in rows:
        case = jk.Case(**row)
        assert case.transcript.messages[-1].content == row["answer"] and len(case.context) == 1
        assert all(0 <= s["start"] < s["end"] <= len(row["answer"]) for s in row["item_labels"])


def test_agentrx_names_the_critical_message_and_hides_the_expected_actions():
    kinds = Counter()
    for row in rows_of("agentrx"):
        (label,) = row["item_labels"]
        message = jk.Case(**row).transcript.messages[step_of(label)]
        kinds["call" if message.tool_calls else message.role] += 1
        assert label["first"] and "info" not in row
    assert kinds == {"call": 13, "assistant": 7, "user": 9}


def test_seagents_labels_each_action_but_the_first():
    repetitions, labelled = Counter(), 0
    for row in rows_of("seagents"):
        messages = jk.Case(**row).transcript.messages
        actions = [index for index, message in enumerate(messages) if message.tool_calls]
        assert list(map(step_of, row["item_labels"])) == actions[1:]
        assert not any("Next action: " in message.content for message in messages)
        repetitions[row["set"]] += sum(label["label"] == "yes" for label in row["item_labels"])
        labelled += len(actions) - 1
    assert labelled == 1375
    assert repetitions == {"autocoderover": 10, "openhands": 12, "repairagent": 84}


def test_agentprocessbench_has_the_labels_that_suit_the_rubric():
    assert Counter(row["label"] for row in rows_of("agentprocessbench", "task_success")) == {
        "success": 163,
        "failure": 87,
    }
    rows = rows_of("agentprocessbench", "step_quality")
    assert Counter(row["label"] for row in rows) == {"sound": 146, "flawed": 104}
    labels = Counter(label["label"] for row in rows for label in row["item_labels"])
    assert labels == {"right": 499, "neutral": 56, "wrong": 179}
    for row in rows:
        messages = jk.Case(**row).transcript.messages
        steps = [index for index, message in enumerate(messages) if message.role == "assistant"]
        assert list(map(step_of, row["item_labels"])) == steps


def test_a_recorded_judge_gives_a_finding_for_each_step(cli, tmp_path):
    command = "validate agentprocessbench --rubric step_quality --model recorded:gpt-5.2-medium"
    report = json.loads(cli(*command.split(), "--json", "-o", "verdicts.jsonl").stdout)
    assert (report["n"], report["errors"]) == (250, 0)
    verdict = jk.Verdict(**read_lines(tmp_path / "verdicts.jsonl")[1])
    step = verdict.criteria["step"]
    assert (verdict.label, step.label, step.decided_by) == ("flawed", "wrong", "step:6")
    assert [(f.key, f.span.index, f.label, f.score) for f in step.findings] == [
        ("step:2", 2, "right", 1),
        ("step:4", 4, "neutral", 0.5),
        ("step:6", 6, "wrong", 0),
    ]


@pytest.mark.parametrize(
    ("name", "figures", "placed"),
    [
        ("gpt-5.2-medium", (0.7234, 0.4296, 0.732), 44),
        ("qwen3-4b-instruct-2507", (0.6662, 0.1641, 0.592), 15),
        ("qwen3-4b-non-thinking", (0.5858, 0.1117, 0.592), 3),
    ],
)
def test_the_recorded_judges_have_their_reference_figures_by_step(name, figures, placed):
    judge = jk.Judge("step_quality", f"recorded:{name}")
    steps = jk.validate(judge, "agentprocessbench").items["step"]
    found = steps.accuracy.value, steps.kappa.value, steps.first.accuracy.value
    assert found == pytest.approx(figures, abs=0.51e-4)
    assert (steps.judged, steps.first.failed, steps.first.placed) == (734, 104, placed)


def test_looping_beats_the_same_text_as_the_previous_action():
    assert jk.validate(jk.Judge("looping"), "seagents").items["looping"].f1.value > 0.7614
