"""Panels, cascades, and probabilities from a provider's tokens."""

import json
import math
import pickle
from itertools import cycle

import pytest
from support import ROW, TONE, completion, prompt_of, write_lines

import judgekit as jk


def vote(provider, **by_model):
    def respond(path, body):
        label = by_model[body["model"]]
        label = label(prompt_of(body)) if callable(label) else label
        return completion(path, json.dumps({"label": label}), input_tokens=100)

    provider.respond = respond


@pytest.mark.parametrize(
    ("votes", "outcome", "confidence"),
    [
        ("rude rude rude", "rude", 1),
        ("cold rude rude", "rude", 0.6667),
        ("broken rude rude", "rude", 0.6667),
        ("cold rude", "abstained", None),
        ("cold rude rude polite", "abstained", None),
        ("broken cold rude", "error", None),
        ("broken cold rude polite", "abstained", None),
        ("broken broken rude", "error", None),
        ("broken rude", "error", None),
    ],
)
def test_a_label_needs_a_majority_of_all_the_votes_asked_for(provider, votes, outcome, confidence):
    named = {f"m{n}": label for n, label in enumerate(votes.split())}
    vote(provider, **named)
    models = [f"{kind}:{name}" for kind, name in zip(cycle(["openai", "anthropic"]), named)]
    verdict = jk.Judge(TONE, models)(ROW)
    assert (verdict.label or verdict.status, verdict.confidence) == (outcome, confidence)
    assert [part.provenance.model for part in verdict.parts] == models
    assert verdict.usage.requests == len(models)
    assert ("votes failed" in verdict.to_json()) == ("broken" in votes)
    assert jk.Verdict(**json.loads(verdict.to_json())) == verdict


def test_each_sample_has_its_own_reply_in_the_cache(cli, provider):
    labels = cycle(["rude", "cold", "rude"])
    vote(provider, m=lambda _: next(labels))
    write_lines("a.jsonl", [ROW])
    options = ["score", "a.jsonl", "--rubric", TONE, "--model", "openai:m", "--samples"]
    assert json.loads(cli(*options, 3, "--json", "--dry-run").stdout)["requests"] == 3
    first, again = (json.loads(cli(*options, 3, "--json").stdout) for _ in range(2))
    assert (first["confidence"], again["confidence"], len(provider.requests)) == (0.6667, 0.6667, 3)
    cli(*options, 5)
    assert len(provider.requests) == 5


def test_a_cascade_sends_on_only_the_abstentions_and_reports_share_and_cost(provider):
    unsure = {"a": "rude", "b": lambda prompt: "cold" if "hard" in prompt else "rude"}
    vote(provider, **unsure, **{"gpt-6-luna": "polite"})
    judge = jk.Judge(TONE, ["openai:a", "openai:b"], escalate="openai:gpt-6-luna")
    rows = [("hard", "polite")] * 2 + [("easy", "rude")] * 5 + [("easy", "cold")]
    report = jk.validate(
        pickle.loads(pickle.dumps(judge)), [{"answer": a, "label": b} for a, b in rows]
    )
    assert (report.escalated, report.cascade.settled, report.accuracy.value) == (0.25, 6, 7 / 8)
    assert report.cascade.error.value == pytest.approx(1 / 6)
    assert report.cascade.later_usage.requests == 2 and report.cascade.later_usage.cost_usd > 0
    assert [part.status for part in report.verdicts[0].parts] == ["abstained", "ok"]
    assert "Escalated: 25.0%" in str(report)


def test_an_error_is_not_escalated_and_a_later_error_is_no_label(provider):
    vote(provider, a="rude", b="cold", broken="x")
    early = jk.Judge(TONE, ["openai:broken"] * 2, escalate="openai:a")(ROW)
    late = jk.Judge(TONE, ["openai:a", "openai:b"], escalate="openai:broken")(ROW)
    assert [(v.status, len(v.parts)) for v in (early, late)] == [("error", 1), ("error", 2)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "openai:a", "escalate": "openai:b"}, "never abstains"),
        ({"model": "openai:a", "max_error": 0.1}, "has no error bounds"),
        ({"samples": 3}, "only a hosted model's samples"),
        ({"model": []}, "at least one model"),
    ],
)
def test_a_judge_that_cannot_do_what_is_asked_is_refused(options, message):
    with pytest.raises(jk.JudgekitError, match=message):
        jk.Judge(TONE, **options)


def reply_in_tokens(provider, *tokens):
    """A token is its text, or {text: probability} with the one that was written first."""

    def entry(token):
        chances = {token: 1.0} if isinstance(token, str) else token
        options = [{"token": text, "logprob": math.log(p)} for text, p in chances.items()]
        return {**options[0], "top_logprobs": options}

    def respond(path, _):
        content = [entry(token) for token in tokens]
        reply = completion(path, "".join(token["token"] for token in content))
        reply["choices"][0]["logprobs"] = {"content": content}
        return reply

    provider.respond = respond


def test_probabilities_come_from_the_tokens_of_the_label(provider):
    rubric = jk.Rubric(name="r", question="?", labels={"part_a": 1, "part_b": 0.5, "none": 0})
    opening = '{"explanation": "\\"label\\": \\"none\\"", "confidence": 0.99, "label":'
    first, second = {' "part': 0.8, ' "No': 0.1, ' "x': 0.1}, {"_a": 0.75, "_b": 0.25}
    reply_in_tokens(provider, opening, first, second, '"}')
    verdict = jk.Judge(rubric, "openai:m", settings={"logprobs": True})(ROW)
    expected = {"part_a": 0.6 / 0.9, "part_b": 0.2 / 0.9, "none": 0.1 / 0.9}
    assert verdict.criteria["r"].probabilities == pytest.approx(expected, abs=1e-4)
    assert (verdict.confidence, provider.requests[0]["top_logprobs"]) == (0.6667, 5)


def test_each_question_has_the_probabilities_of_its_own_label(provider):
    criteria = {name: {"question": "?"} for name in "ab"}
    outcome = [{"label": "no", "any": {"a": "no"}}, {"label": "yes"}]
    rubric = jk.Rubric(name="r", labels=["yes", "no"], criteria=criteria, outcome=outcome)
    b, a = {"no": 0.7, "yes": 0.3}, {"yes": 0.9, "no": 0.1}
    reply_in_tokens(provider, '{"b": {"label": "', b, '"}, "a": {"label": "', a, '"}}')
    found = jk.Judge(rubric, "openai:m")(ROW).criteria
    assert (found["a"].probabilities, found["b"].probabilities) == (a, b)


def test_a_models_own_claim_is_no_confidence(provider, hosted):
    provider.say('{"label": "rude", "confidence": 0.99, "probabilities": {"rude": 0.99}}')
    verdict = jk.Judge(TONE, hosted)(ROW)
    assert (verdict.confidence, verdict.criteria["tone"].probabilities) == (None, None)


def test_settings_under_a_models_name_go_to_it_alone(provider):
    settings = {"user": "all", "openai:a": {"logprobs": True}}
    jk.Judge(TONE, ["openai:a", "anthropic:b"], settings=settings)(ROW)
    sent = {body["model"]: (body["user"], "logprobs" in body) for body in provider.requests}
    assert sent == {"a": ("all", True), "b": ("all", False)}


def test_numbers_that_were_fitted_with_probabilities_need_them(cli, provider):
    reply_in_tokens(provider, '{"label": "', {"polite": 0.8, "rude": 0.2}, '"}')
    labels = ["polite", "cold", "rude"] * 5
    write_lines("a.jsonl", [{"answer": str(n), "label": own} for n, own in enumerate(labels)])
    cli("fit", "a.jsonl", "--rubric", TONE, "--model", "openai:m", "-o", "fitted.yaml")
    assert jk.Judge("fitted.yaml", "openai:m")(ROW).status == "ok"
    provider.answer()
    assert "logprobs=true" in jk.Judge("fitted.yaml", "openai:m")(ROW).error.message
