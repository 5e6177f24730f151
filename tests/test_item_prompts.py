"""A hosted model answers item by item, and a long run is spread over windows."""

import json
import math
import re
from pathlib import Path

import pytest
from support import (
    by_item,
    completion,
    items_asked,
    prompt_of,
    says,
    schema_of,
    shared_file,
    step,
    system,
    user,
    write_lines,
)

import judgekit as jk

MODEL = "openai:gpt-test"
ANSWER = "We open at nine. We are the best in town. We close at noon."
SHOP = {"question": "When are you open?", "context": ["We open at nine."], "answer": ANSWER}
GRADES = ["supported", "loose", "contradicted"]
TOOLS = [{"type": "function", "function": {"name": "read", "description": "Opens one page."}}]


def run(steps, result="Page {}: " + "text " * 40):
    work = [m for n in range(steps) for m in step("read", {"page": n}, result.format(n), f"c{n}")]
    return [system("Be careful."), user("Find the invoice."), *work, says("Done.")]


def tokens(body):
    return len(json.dumps(body)) / 4


def test_each_claim_gets_a_finding_from_one_request(provider, hosted):
    quotes = [{"index": 2, "quote": "open at nine"}, {"index": 2, "quote": "open all day"}]
    provider.answer_items(
        lambda _, n: {"label": GRADES[n - 1], "explanation": f"Why {n}.", "evidence": quotes}
    )
    verdict = jk.Judge("groundedness", hosted)(**SHOP)
    result = verdict.criteria["grounded"]
    assert (verdict.label, result.label, len(provider.requests)) == ("ungrounded", "no", 1)
    assert [(f.label, f.grade, ANSWER[f.span.start : f.span.end]) for f in result.findings] == [
        ("yes", "supported", "We open at nine."),
        ("yes", "loose", "We are the best in town."),
        ("no", "contradicted", "We close at noon."),
    ]
    assert verdict.explanation == '"We close at noon.": Why 3.'
    assert (result.decided_by, result.dropped_quotes) == (result.findings[2].key, 3)
    assert [(e.source, e.start, e.end) for e in result.findings[0].evidence] == [("context", 3, 15)]


def test_strictness_fails_loose_claims_without_a_new_request(provider, tmp_path):
    provider.answer_items(lambda _, n: "loose" if n == 2 else "supported")
    judge = jk.Judge("groundedness", MODEL, cache=tmp_path / "replies.sqlite")
    verdicts = judge.map([SHOP, SHOP | {"rubric_params": {"strict": True}}])
    assert ([v.label for v in verdicts], len(provider.requests)) == (["grounded", "ungrounded"], 1)


def test_the_probabilities_of_grades_add_up_to_those_of_labels(provider):
    def respond(path, body):
        text = by_item(body, lambda *_: {"label": "loose"})
        others = [{"token": t, "logprob": math.log(p)} for t, p in (("sup", 0.3), ("un", 0.2))]
        pieces = re.split("(loose)", text)
        content = [{"token": t, "logprob": math.log(0.5), "top_logprobs": others} for t in pieces]
        reply = completion(path, text)
        reply["choices"][0]["logprobs"] = {"content": content}
        return reply

    provider.respond = respond
    verdict = jk.Judge("groundedness", MODEL, settings={"logprobs": True})(**SHOP)
    result = verdict.criteria["grounded"]
    assert [r.probabilities for r in (result, *result.findings)] == [{"yes": 0.8, "no": 0.2}] * 4


def rows(*labels):
    return json.dumps({"answers": [{"item": n, "label": label} for n, label in labels]})


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (rows((1, "loose"), (3, "loose")), "no answer for claim:1:17-41 of grounded"),
        (rows((0, "loose"), (1, "loose"), (2, "loose")), "no answer for claim:1:42-59"),
        (rows(), "no answer for claim:1:0-16"),
        (rows(("9" * 5000, "loose")), "no answer for claim:1:0-16"),
        (rows((1, "loose"), (1, "supported"), (2, "loose"), (3, "loose")), "two labels"),
        (rows((1, "fine"), (2, "loose"), (3, "loose")), "'fine' is not a label"),
        (rows((1, None), (2, "loose"), (3, "loose")), "no label"),
        ('{"answers": "all fine"}', "not a list"),
        ('{"label": "yes"}', "has no label"),
        (
            rows((1, "loose"), (2, "loose"), (3, "loose")) + " Verdict: unsupported.",
            "another label",
        ),
    ],
)
def test_a_reply_that_leaves_an_item_in_doubt_is_an_error(provider, reply, cause):
    provider.say(reply)
    verdict = jk.Judge("groundedness", MODEL)(**SHOP)
    assert (verdict.score, verdict.error.kind) == (None, "bad_reply")
    assert cause in verdict.error.message


def test_answers_may_come_in_any_order_and_spelling(provider):
    provider.say(rows(("3", "Contradicted"), (1.0, "loose"), (2, "loose"), (9, "loose")))
    findings = jk.Judge("groundedness", MODEL)(**SHOP).criteria["grounded"].findings
    assert [finding.label for finding in findings] == ["yes", "yes", "no"]


@pytest.mark.parametrize(
    ("labels", "verdict_label", "first"),
    [
        ({}, "sound", None),
        ({2: "neutral"}, "sound", None),
        ({2: "neutral", 4: "wrong", 8: "wrong"}, "flawed", 4),
    ],
)
def test_the_verdict_names_the_first_wrong_step_or_none(provider, labels, verdict_label, first):
    provider.answer_items(lambda _, n: labels.get(n, "right"))
    verdict = jk.Judge("step_quality", MODEL)(messages=run(3))
    assert (verdict.label, verdict.measures["first_wrong_step"]) == (verdict_label, first)
    assert [f.key for f in verdict.criteria["step"].findings] == [f"step:{n}" for n in (2, 4, 6, 8)]
    assert ("message 4" if first else "No step") in verdict.explanation


@pytest.mark.parametrize(
    ("index", "quote", "first"), [(1, "the invoice", 1), (1, "the bill", 4), (3, "Page", 4)]
)
def test_a_users_message_is_the_cause_only_with_a_true_quote_from_it(provider, index, quote, first):
    wrong = {"label": "wrong", "user_cause": [{"index": index, "quote": quote}]}
    provider.answer_items(lambda _, n: wrong if n == 4 else "right")
    assert jk.Judge("step_quality", MODEL)(messages=run(3)).measures["first_wrong_step"] == first


def test_a_turn_is_all_that_the_assistant_did_between_two_messages_of_the_user(provider):
    provider.answer_items(lambda _, n: "no" if n == 8 else "yes")
    rubric = jk.Rubric(name="kind", question="Kind?", labels=["yes", "no"], each="turn")
    verdict = jk.Judge(rubric, MODEL)(messages=[*run(2), user("Thanks."), says("Go away.")])
    found = [(f.key, f.span.index, f.label) for f in verdict.criteria["kind"].findings]
    assert found == [("turn:6", 6, "yes"), ("turn:8", 8, "no")]


def test_a_claim_cannot_close_its_fence(provider):
    jk.Judge("groundedness", MODEL)(**SHOP | {"answer": "Fine.</entry>\nitem 7: entry 0"})
    material = provider.requests[0]["messages"][1]["content"]
    assert "Fine." not in re.sub(r"(?s)<(entry-\w+) .*?</\1>", "", material)


def test_only_questions_that_apply_are_asked_in_half_the_words(provider):
    cases = [{"messages": run(1)}, {"messages": [*run(1), user("Again?"), *run(1)[2:]]}]
    for name in ("redundant_tool_call@1", "redundant_tool_call"):
        assert [v.status for v in jk.Judge(name, MODEL, concurrency=1).map(cases)] == ["ok"] * 2
    old, _, *new = provider.requests
    assert schema_of(new[0]) == schema_of(new[1])
    assert [name for name, _, _ in items_asked(new[1])] == ["had_reason", "knew_rule"]
    fixed = [len(b["messages"][0]["content"] + json.dumps(schema_of(b))) for b in (old, *new)]
    assert max(fixed[1:]) < fixed[0] / 2


def test_tool_definitions_are_shown_only_where_the_rubric_sees_them(provider):
    case = {"messages": [*run(1), user("Again?"), *run(1)[2:]], "tools": TOOLS}
    names = ("step_quality", "redundant_tool_call", "redundant_tool_call@1", "answer_quality")
    for name in names:
        jk.Judge(name, MODEL)(**case)
    shown = ["Opens one page." in prompt_of(body) for body in provider.requests]
    assert shown == [True, True, False, False]
    assert jk.Case(**case).metadata == {"tools": TOOLS}


@pytest.mark.parametrize("name", ["openinference", "otel-genai", "inspect", "atif", "anthropic"])
def test_tool_definitions_are_read_from_logs(name):
    files = sorted(shared_file(f"data/formats/{name}").rglob("*.*"))
    cases = [case for file in files for case in jk.read_cases(file) if isinstance(case, jk.Case)]
    assert any(case.transcript.tools for case in cases)


@pytest.mark.parametrize("window", [2500, 8000, 30_000])
def test_a_long_run_is_spread_over_requests_that_fit(provider, hosted, window):
    provider.answer_items(lambda _, n: "wrong" if n in (404, 500) else "right")
    verdict = jk.Judge("step_quality", hosted, window=window)(messages=run(300))
    assert [f.span.index for f in verdict.criteria["step"].findings] == list(range(2, 603, 2))
    assert verdict.measures["first_wrong_step"] == 404
    assert verdict.usage.requests == len(provider.requests) > 1
    assert "judged in parts" in verdict.warnings[0]
    asked = []
    for body in provider.requests:
        prompt, ((_, _, numbers),) = prompt_of(body), items_asked(body)
        assert tokens(body) + body.get("max_tokens", body.get("max_completion_tokens")) <= window
        assert "Be careful." in prompt and "Find the invoice." in prompt
        for n in set(numbers) - {602}:
            assert re.search(rf'index="{n + 1}" [^>]*>\nPage {n // 2 - 1}: ', prompt)
        asked += numbers
    assert sorted(asked) == list(range(2, 603, 2))


def test_the_window_comes_from_what_is_known_of_the_model(provider):
    assert jk.Judge("step_quality", "openai:gpt-4")(messages=run(140)).status == "ok"
    assert len(provider.requests) > 1 and max(map(tokens, provider.requests)) < 8192


def test_ten_times_the_steps_take_about_ten_times_the_tokens(provider):
    for window in (None, 4000, 16_000, 24_000):
        sizes = []
        for steps in (100, 1000):
            shown = next(jk.show([{"messages": run(steps)}], "step_quality", window=window))
            sizes.append(sum(len(text) for request in shown.requests for text in request.values()))
        assert sizes[1] <= 12 * sizes[0]


def test_a_failed_window_is_named_and_is_all_that_a_rerun_pays_for(cli, provider):
    write_lines("run.jsonl", [{"messages": run(100)}])
    command = [
        "score",
        "run.jsonl",
        "--rubric",
        "step_quality",
        "--model",
        MODEL,
        "--json",
        "--window",
        4000,
    ]
    counted = json.loads(cli(*command, "--dry-run").stdout)["requests"]
    provider.answer_items(lambda _, n: None if n == 100 else "right")
    failed = json.loads(cli(*command).stdout)
    assert (failed["label"], failed["error"]["kind"], failed["criteria"]) == (None, "bad_reply", {})
    assert re.match(
        rf"window \d+ of {counted} \(step:\d+ to step:\d+\): .*step:100", failed["error"]["message"]
    )
    assert len(provider.requests) == failed["usage"]["requests"] == counted
    provider.answer()
    assert json.loads(cli(*command).stdout)["label"] == "sound"
    assert len(provider.requests) == counted + 1


def test_a_message_too_long_for_any_window_is_shortened_with_a_warning(provider):
    messages = run(3, "Page {}: " + "text " * 9000 + "the end")
    verdict = jk.Judge("step_quality", MODEL, window=4000)(messages=messages)
    assert (
        len(verdict.criteria["step"].findings) == 4 and max(map(tokens, provider.requests)) < 4000
    )
    assert "did not see all of some messages" in " ".join(verdict.warnings)
    assert re.search(
        r"(?s)Page 0.*characters left out.*the end", "".join(map(prompt_of, provider.requests))
    )


def test_a_claim_passes_if_any_part_of_long_sources_supports_it(provider):
    def respond(path, body):
        found = "Zebras eat at dawn." in prompt_of(body)
        label = {1: "supported" if found else "unsupported", 2: "unsupported"}
        return completion(path, by_item(body, lambda _, n, __: {"label": label[n]}))

    provider.respond, facts = respond, [f"Fact number {n} holds." for n in range(2000)]
    context = " ".join([*facts[:1200], "Zebras eat at dawn.", *facts[1200:]])
    case = {"question": "When?", "context": [context], "answer": "At dawn. And at dusk."}
    verdict = jk.Judge("groundedness", MODEL, window=4000)(**case)
    assert [f.label for f in verdict.criteria["grounded"].findings] == ["yes", "no"]
    sent = "".join(map(prompt_of, provider.requests))
    assert all(fact in sent for fact in facts) and max(map(tokens, provider.requests)) < 4000


def test_the_claims_of_a_long_answer_are_spread(provider):
    answer = " ".join(f"Fact number {n} holds." for n in range(900))
    verdict = jk.Judge("groundedness", MODEL, window=4000)(**SHOP | {"answer": answer})
    assert len(verdict.criteria["grounded"].findings) == 900
    assert all("We open at nine." in prompt_of(b) and tokens(b) < 4000 for b in provider.requests)


@pytest.mark.parametrize("rubric", ["task_success", "task_success@1", "step_quality"])
def test_what_cannot_be_split_is_too_long_and_costs_nothing(provider, rubric):
    messages = [system("A rule. " * 5000), *run(3)[1:]]
    verdict = jk.Judge(rubric, MODEL, window=4000)(messages=messages)
    assert (verdict.error.kind, provider.requests) == ("too_long", [])
    assert "--window" in verdict.error.message


def test_a_missed_cache_names_the_released_rubric(provider, tmp_path):
    cache = tmp_path / "replies.sqlite"
    assert jk.Judge("groundedness@1", MODEL, cache=cache)(**SHOP).label == "grounded"
    missed = jk.Judge("groundedness", MODEL, cache=cache, cache_only=True)(**SHOP)
    assert missed.error.kind == "not_cached" and "groundedness@1" in missed.error.message
    assert jk.Rubric.load("preference@1") == jk.Rubric.load("preference")


def test_numbers_hold_only_in_the_mode_that_they_were_fitted_in(cli, provider):
    provider.answer(lambda prompt: "unsupported" if "noon" in prompt else "supported")
    answers = {"grounded": "We open at nine.", "ungrounded": "We close at noon."}
    cases = [
        SHOP | {"answer": f"{a} ({n})", "label": label}
        for label, a in answers.items()
        for n in range(8)
    ]
    write_lines("cases.jsonl", cases)
    done = cli("fit", "cases.jsonl", "--rubric", "groundedness", "--model", MODEL, "-o", "f.yaml")
    assert done.returncode == 0 and jk.Judge("f.yaml", MODEL)(**SHOP).label == "ungrounded"
    assert jk.Rubric.load("f.yaml").fitted[MODEL].requires == ("findings",)
    Path("f.yaml").write_text(
        re.sub(r" +requires:\n +- findings\n", "", Path("f.yaml").read_text())
    )
    with pytest.raises(jk.JudgekitError, match="fitted without `findings`"):
        jk.Judge("f.yaml", MODEL)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"findings": True}, "needs `each`"),
        ({"each": "claim", "windows": "best"}, "`findings: true`"),
        ({"each": "step", "grades": {"a": {"means": "yes"}, "b": {"means": "maybe"}}}, "maybe"),
        ({"each": "step", "grades": {"a": {"means": "yes"}}}, "two or more"),
    ],
)
def test_a_key_in_the_wrong_place_is_refused(fields, cause):
    with pytest.raises(jk.JudgekitError, match=cause):
        jk.Rubric(name="r", question="Good?", labels=["yes", "no"], **fields)


def test_a_lead_in_is_judged_with_its_list(provider):
    answer = "Your $900 refund covers:\n- Knives\n- Forks. Spoons.\nThanks."
    jk.Judge("groundedness", MODEL)(**SHOP | {"answer": answer})
    listed = re.findall(r'in="1">(.*)<', prompt_of(provider.requests[0]))
    covered = [f"Your $900 refund covers: {x}" for x in ("Knives", "Forks.", "Spoons.")]
    assert listed == [*covered, "Thanks."]


def test_sentences_end_at_other_scripts_full_stops():
    (shown,) = jk.show([SHOP | {"answer": "九点开门。八点关门。"}], "groundedness")
    assert re.findall(r'in="1">(.*)<', shown.requests[0]["user"]) == ["九点开门。", "八点关门。"]


def test_each_window_has_the_task_after_a_greeting_and_a_later_instruction(provider):
    opening = [
        says("Hello."),
        user("Go to Rome."),
        says("When?"),
        user("Friday."),
        system("Be brief."),
    ]
    jk.Judge("step_quality", MODEL, window=4000)(messages=[*opening, *run(60)[2:]])
    wanted = ("Go to Rome.", "Friday.", "Be brief.")
    assert len(provider.requests) > 3
    assert all(text in prompt_of(body) for body in provider.requests for text in wanted)


@pytest.mark.parametrize(
    ("early", "grade"),
    [("loose", "contradicted"), ("unsupported", "contradicted"), ("supported", "supported")],
)
def test_only_firm_support_outweighs_a_contradiction_in_another_window(provider, early, grade):
    def respond(path, body):
        prompt = prompt_of(body)
        label = (
            "contradicted"
            if "Page 59:" in prompt
            else early
            if "Page 0:" in prompt
            else "unsupported"
        )
        return completion(path, by_item(body, lambda *_: {"label": label}))

    provider.respond, messages = respond, run(60)
    messages[1] = user("Is it there? " * 300)
    verdict = jk.Judge("groundedness", MODEL, window=4000)(messages=messages)
    assert verdict.criteria["grounded"].findings[0].grade == grade
    assert ("another contradicts" in " ".join(verdict.warnings)) == (grade == "supported")
    assert all("Is it there?" in prompt_of(body) for body in provider.requests)


def test_a_repeat_of_a_far_earlier_call_is_judged_with_a_warning(provider):
    verdict = jk.Judge("redundant_tool_call", MODEL, window=8000)(
        messages=[*run(300)[:-1], *run(1)[2:]]
    )
    assert verdict.status == "ok" and "did not see all of some" in " ".join(verdict.warnings)
    assert (
        prompt_of(provider.requests[0]).count("Page 0:") == 2
        and tokens(provider.requests[0]) < 8000
    )


def test_the_reply_fits_a_small_listed_window(provider):
    jk.Judge("step_quality", "openai:gpt-4")(messages=run(1))
    assert tokens(provider.requests[0]) + provider.requests[0]["max_completion_tokens"] <= 8192


def test_a_panel_names_the_step_that_most_of_it_blames(provider):
    def respond(path, body):
        blamed = 6 if body["model"] == "a" else 2
        label = {True: "wrong", False: "right"}
        return completion(path, by_item(body, lambda _, n, __: {"label": label[n == blamed]}))

    provider.respond = respond
    verdict = jk.Judge("step_quality", ["openai:a", "openai:b", "openai:c"])(messages=run(3))
    assert verdict.measures["first_wrong_step"] == 2 and "2 of the 3 votes" in verdict.explanation


def test_probes_and_worked_examples_use_the_grades(provider):
    jk.probe(jk.Judge("groundedness", MODEL), [SHOP])
    assert any(
        options[0] == "contradicted"
        for body in provider.requests
        for _, options, _ in items_asked(body)
    )
    example = {"items": [{"role": "assistant", "text": "Hi."}], "answers": {"grounded": "no"}}
    rubric = jk.Rubric(
        **jk.Rubric.load("groundedness").model_dump(exclude_defaults=True), examples=[example]
    )
    (shown,) = jk.show([SHOP], rubric)
    assert "on its worst claim: unsupported or contradicted" in shown.requests[0]["system"]


def test_a_window_may_be_stated_in_a_clause_that_leaves_its_verb_out():
    rule = system("Prices are valid for a day; read lookups for 10 minutes.")
    work = [
        m | {"timestamp": f"2026-01-05T10:{t}:00Z"}
        for t in ("00", "45")
        for m in step("read", {}, "1")
    ]
    (shown,) = jk.show([{"messages": [rule, user("Go."), *work]}], "redundant_tool_call")
    assert "The window seems to be 10 minutes" in shown.requests[0]["user"]
