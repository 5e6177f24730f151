import json
from pathlib import Path

import pytest
from support import TONE, prompt_of, says, shared_file, step, user, write_lines

import judgekit as jk

PAIR = {"question": "Capital of Peru?", "candidates": ["Quito.", "Lima."]}


def prefers_lima(prompt):
    return "first" if prompt.index("Lima.") < prompt.index("Quito.") else "second"


def test_the_winner_of_both_orders_wins_and_evidence_points_into_the_pair_as_given(
    provider, hosted
):
    provider.answer(prefers_lima, evidence=[{"index": n, "quote": "Lima"} for n in range(9)])
    run = [user("Capital of Peru?"), *step("search", {}, "Found"), says("Quito.")]
    case = jk.Case(candidates=[run, [run[0], says("Lima.")]])
    verdict = jk.Judge("preference", hosted)(case)
    assert (verdict.label, verdict.score, len(provider.requests)) == ("second", 0, 2)
    for order in verdict.parts:
        (quote,) = order.criteria["preference"].evidence
        assert (order.label, order.criteria["preference"].label) == ("second", "second")
        assert case.transcript.messages[quote.index].content == "Lima."
    assert prompt_of(provider.requests[0]).count("Capital of Peru?") == 1


@pytest.mark.parametrize(
    ("choose", "outcome"),
    [
        (lambda _: "tie", "tie"),
        (lambda _: "first", "abstained"),
        (lambda prompt: prefers_lima(prompt).replace("first", "tie"), "abstained"),
        (lambda prompt: prefers_lima(prompt).replace("first", "?"), "error"),
    ],
)
def test_orders_that_disagree_give_no_winner(provider, choose, outcome):
    provider.answer(choose)
    verdict = jk.Judge("preference", "openai:m")(PAIR)
    assert (verdict.label or verdict.status) == outcome


@pytest.mark.parametrize(
    "row",
    [
        {"messages": [user("Capital of Peru?")], "candidates": [says("Quito."), [says("Lima.")]]},
        {"question": "Capital of Peru?", "candidates": {"a": {"answer": "Quito."}, "b": "Lima."}},
        {
            "candidates": [
                {"messages": [user("Capital of Peru?"), says(a)]} for a in PAIR["candidates"]
            ]
        },
        json.loads(jk.Case(**PAIR).model_dump_json()),
    ],
)
def test_a_pair_may_be_written_in_several_ways(row):
    assert jk.Case(**row).candidates == jk.Case(**PAIR).candidates
    assert jk.Case(**row).transcript == jk.Case(**PAIR).transcript


def test_a_pair_and_its_rubric_must_go_together(provider):
    single = jk.Judge("preference", "openai:m")(question="Q", answer="A", candidates=["x", "y"])
    assert "two `candidates`" in single.error.message
    assert "try preference" in jk.Judge(TONE, "openai:m")(PAIR).error.message
    assert "not 3" in jk.Judge("preference", "openai:m")(candidates=[*"abc"]).error.message
    assert provider.requests == []


def test_the_win_rate_counts_ties_and_abstentions_as_half(cli, provider):
    provider.answer(lambda prompt: "first" if "Cusco" in prompt else prefers_lima(prompt))
    Path("a.csv").write_text("a,b\n" + "Lima.,Quito.\n" * 7 + "Quito.,Lima.\n" + "Cusco,Puno\n" * 2)
    fields = ["--field", "candidates.1=a", "--field", "candidates.2=b"]
    options = ["--rubric", "preference", "--model", "openai:m", "-o", "v.jsonl"]
    shown = cli("score", "a.csv", *fields, *options).stdout
    rate = jk.win_rate(
        map(jk.Verdict.model_validate_json, Path("v.jsonl").read_text().splitlines())
    )
    assert 0.45 < rate.low < rate.value == 0.8 < rate.high < 1
    assert f"{rate:.1%}" in shown and f"{rate:.1%}" in cli("summary", "v.jsonl").stdout


def test_a_pair_whose_orders_disagree_can_be_escalated(cli, provider):
    provider.answer(lambda _: "first")
    write_lines("a.jsonl", [PAIR])
    options = ["--rubric", "preference", "--model", "openai:a", "--escalate", "openai:b"]
    assert "Escalated: 1, or 100.0%" in cli("score", "a.jsonl", *options).stderr
    assert sorted(body["model"] for body in provider.requests) == [*"aabb"]


@pytest.fixture
def data(monkeypatch):
    monkeypatch.setenv("JUDGEKIT_DATA", str(shared_file("data")))


# Accuracy and positional agreement on Natural and on all, without and with the rules.
LLMBAR = {
    "gpt-4": (93.5, 97, 76.5, 91.2, 95.5, 95, 84.5, 92.8),
    "chatgpt": (79.0, 68, 40.0, 61.1, 81.5, 71, 40.0, 65.9),
    "chatgpt-0301": (82.5, 75, 46.9, 55.4, 84.0, 78, 48.1, 57.8),
    "llama2": (77.0, 74, 39.5, 77.1, 80.5, 79, 44.2, 74.9),
    "palm2": (82.0, 84, 64.4, 76.4, 83.0, 80, 69.8, 72.6),
    "falcon": (76.0, 60, 53.5, 44.2, 74.0, 52, 56.4, 41.5),
}


@pytest.mark.parametrize("name", LLMBAR)
@pytest.mark.slow
def test_llmbars_figures_are_reproduced(data, name):
    found = []
    for model in (name, f"{name}+rules"):
        for split in ("natural", None):
            pairs = jk.validate(
                jk.Judge("preference", f"recorded:{model}"), "llmbar", split=split
            ).pairs
            found += [100 * pairs.accuracy.value, 100 * pairs.positional_agreement.value]
    assert found == pytest.approx(LLMBAR[name], abs=0.051)


@pytest.mark.parametrize(
    ("name", "figures"),
    [("gpt-3.5-turbo", (974, 0.7156, 0.4929)), ("pandalm-7b", (999, 0.6677, 0.4354))],
)
@pytest.mark.slow
def test_pandalms_figures_are_reproduced(data, name, figures):
    report = jk.validate(jk.Judge("preference", f"recorded:{name}"), "pandalm")
    found = report.judged, report.accuracy.value, report.kappa.value
    assert found == pytest.approx(figures, abs=1e-4)
