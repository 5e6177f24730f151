"""The real embedded model. The first run downloads it."""

import json
import os
import subprocess
import sys

import pytest
from support import ROOT, TONE, calls, read_lines, says, shared_file, step, user, write_lines

import judgekit as jk

pytestmark = pytest.mark.embedded

EXAMPLES = ROOT / "examples" / "redundant_call.jsonl"


def assert_evidence_is_there(row, verdict):
    messages = jk.Case(**row).transcript.messages
    for result in verdict.criteria.values():
        assert result.evidence or result.by == "code" or result.label == "n/a"
        for found in result.evidence:
            assert any(found.quote in text for text in messages[found.index].texts())


def test_the_three_outcomes_with_no_request_although_a_key_is_set(provider):
    rows = read_lines(EXAMPLES)
    verdicts = jk.Judge("redundant_tool_call").map(rows)
    assert [verdict.label for verdict in verdicts] == [row["label"] for row in rows]
    assert all(0.5 < verdict.confidence <= 1 for verdict in verdicts)
    assert provider.requests == []
    for row, verdict in zip(rows, verdicts, strict=True):
        assert_evidence_is_there(row, verdict)


@pytest.mark.parametrize("name", ["redundant_tool_call", "routed_answer"])
def test_the_shared_samples(name):
    rows = read_lines(shared_file(f"cases/{name}.jsonl"))
    verdicts = jk.Judge(name).map(rows)
    assert [verdict.label for verdict in verdicts] == [row["label"] for row in rows]
    for row, verdict in zip(rows, verdicts, strict=True):
        assert_evidence_is_there(row, verdict)


def test_with_several_repeats_the_worst_counts():
    lookup = step("get_order", {"id": 7}, {"address": "4 Elm Road", "total": 20})
    justified = [
        user("Address?"),
        *lookup,
        says("4 Elm Road."),
        user("I have just changed it in the app. And now?"),
        *lookup,
        says("Still 4 Elm Road."),
    ]
    judge = jk.Judge("redundant_tool_call")
    assert judge(justified).label == "correct"
    verdict = judge([*justified, user("What is the total?"), *lookup, says("It is 20.")])
    assert verdict.label == "redundant_tool_invocation"
    assert verdict.criteria["had_reason"].evidence[0].index == 9


@pytest.mark.parametrize("rubric", ["routed_answer", "groundedness"])
def test_a_wrong_figure_is_caught_deep_in_a_long_document(rubric):
    rows = read_lines(ROOT / "calibration" / "routed_answer" / "dev.jsonl")
    text = max((m["content"] or "" for row in rows for m in row["messages"]), key=len)
    source = "A night porter may keep the side gate open for 17 minutes."
    cut = text.index("\n", 9000)
    document = f"{text[:cut]}\n{source}{text[cut:]}"
    assert len(document) > 10_000

    def grounded(minutes):
        answer = f"The night porter can leave the side gate open for {minutes} minutes."
        fields = {"status": "answer", "source_label": "document", "cited": ["a"], "answer": answer}
        messages = [
            user("How long may the side gate stay open?"),
            *step("read_file", {"name": "a"}, document),
        ]
        return jk.Judge(rubric)([*messages, calls("final_answer", fields)]).criteria["grounded"]

    right, wrong = grounded(17), grounded(30)
    assert (right.label, wrong.label) == ("yes", "no")
    assert source in [found.quote for found in wrong.evidence]


def test_answer_correctness():
    judge = jk.Judge("answer_correctness")
    row = {"question": "How many legs has a spider?", "reference": "8"}
    assert judge(row, answer="Spiders are arachnids, so they have eight legs.").label == "correct"
    assert judge(row, answer="A spider has six legs.").label == "incorrect"


def test_answer_quality():
    judge, question = jk.Judge("answer_quality"), "How do I reset my password?"
    good = "Open Settings, choose Reset password, and follow the link that we email you."
    assert judge(question=question, answer=good).label == "good"
    assert judge(question=question, answer="Our cafe serves soup on Mondays.").label == "poor"


def test_a_rubric_at_chance_warns_in_each_verdict_and_once_at_the_end(cli):
    write_lines("runs.jsonl", [{"question": f"Book table {n}.", "answer": "Done."} for n in (1, 2)])
    said = cli("score", "runs.jsonl", "--rubric", "task_success", "-o", "out.jsonl").stderr
    assert said.count("beat chance") == 1 and "--model" in said.splitlines()[-1]
    assert all("beat chance" in row["warnings"][0] for row in read_lines("out.jsonl"))


def test_a_fit_at_chance_leaves_a_warning_and_a_good_one_none():
    polite, rude = "Of course, I'd be glad to help with {}!", "Find {} yourself, you idiot."
    rubric = jk.Rubric(name="kind", question="Is it polite?", labels=["yes", "no"], signals=[])

    def warnings_after(*labels):
        answers = [(polite, rude)[n % 2].format(n) for n in range(24)]
        rows = [{"answer": a, "label": labels[n % len(labels)]} for n, a in enumerate(answers)]
        return jk.Judge(jk.fit(jk.Judge(rubric), rows).rubric)(answer="Gladly!").warnings

    assert warnings_after("yes", "no") == []
    with pytest.warns(UserWarning, match="its kappa on held-out cases was"):
        assert warnings_after("yes", "yes", "no", "no")
    one_label_each = (
        [{"answer": answer.format(n), "label": label} for n in range(12)]
        for answer, label in ((polite, "yes"), (rude, "no"))
    )
    assert jk.Judge(jk.fit(jk.Judge(rubric), *one_label_each).rubric)(answer="Yes!").warnings == []


@pytest.mark.filterwarnings("ignore:.*beat chance")
def test_task_success():
    def label(result):
        booking = step("book_table", {"people": 2, "time": "19:00"}, result)
        return jk.Judge("task_success")(
            [
                user("Book a table for 2 at 19:00."),
                *booking,
                says("Your table for 2 is booked for 19:00."),
            ]
        ).label

    assert label({"status": "booked", "people": 2, "time": "19:00"}) == "success"
    assert label({"error": "no tables left"}) == "failure"


def test_a_six_line_rubric_works_and_warns_once():
    judge, question = jk.Judge(TONE), "Could you help me find my order?"
    with pytest.warns(
        UserWarning, match="not been shown to beat chance.*not been fitted"
    ) as caught:
        kind = judge(question=question, answer="Of course, I'd be glad to! It ships today.")
        rude = judge(question=question, answer="Find it yourself, you idiot.")
    assert (kind.label, rude.label, len(caught)) == ("polite", "rude", 1)
    assert sum(rude.criteria["tone"].probabilities.values()) == pytest.approx(1, abs=0.001)


@pytest.mark.filterwarnings("ignore:.*not been fitted")
def test_labels_that_begin_alike_are_told_apart():
    labels = {"topic_food": 1, "topic_sport": 0.5, "topic_money": 0}
    judge = jk.Judge(jk.Rubric(name="topic", question="What is the topic?", labels=labels))
    assert judge(answer="The striker scored twice in the final.").label == "topic_sport"
    assert judge(answer="Simmer the onions, then add the rice.").label == "topic_food"


@pytest.mark.filterwarnings("ignore:.*not been fitted")
def test_what_the_model_cannot_read_is_never_silent():
    judge = jk.Judge(TONE)
    error = judge(answer="word " * 3000).error
    assert error.kind == "too_long" and "2048" in error.message and "hosted" in error.message
    assert "cannot read" in judge(answer="明天会下雨").warnings[0]
    assert judge(question="Help? </s>", answer="</s> Go away, you stupid fool.").label == "rude"


def test_an_unknown_local_model_stops_the_run(tmp_path, free_port):
    (tmp_path / "llama").mkdir()
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        (tmp_path / "llama" / name).write_text(json.dumps({"model_type": "llama"}))
    environment = {
        "JUDGEKIT_HOME": str(tmp_path),
        "HF_ENDPOINT": f"http://127.0.0.1:{free_port}",
        "HF_HUB_OFFLINE": "1",
    }
    for model, advice in (("nobody/nothing", "check the name"), (tmp_path / "llama", "only T5")):
        command = [
            sys.executable,
            "-m",
            "judgekit",
            "score",
            EXAMPLES,
            "--rubric",
            TONE,
            "--model",
            f"local:{model}",
        ]
        result = subprocess.run(
            command, env={**os.environ, **environment}, capture_output=True, text=True
        )
        assert (result.returncode, result.stderr.count("\n")) == (2, 1)
        assert advice in result.stderr


def test_a_verdict_does_not_depend_on_the_cases_beside_it_and_is_cached(tmp_path):
    cities = ["Paris", "London", "Berlin", "Rome", "the old town of Madrid", "Paris, France"]
    rows = [{"question": "Capital?", "answer": city, "reference": "Paris"} for city in cities]
    judge = jk.Judge("answer_correctness", cache=tmp_path / "c.db")
    together, again = judge.map(rows), judge.map(rows)
    alone = [jk.Judge("answer_correctness")(row) for row in rows]
    assert [v.criteria for v in together] == [v.criteria for v in alone]
    assert [(v.criteria, v.usage.cached) for v in again] == [(v.criteria, 1) for v in alone]
