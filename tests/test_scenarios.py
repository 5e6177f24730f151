"""The code criteria and the outcome rules of the built-in rubrics."""

import json

import pytest
from support import (
    ROOT,
    ROW,
    calls,
    checks_only,
    prompt_of,
    read_lines,
    says,
    shared_file,
    step,
    system,
    user,
)

import judgekit as jk

LOOKUP = step("lookup", {"id": 1, "full": True}, {"team": "Payments", "office": "Lisbon"})
OPENING = [user("Office?"), *LOOKUP, says("Lisbon."), user("And the team? Be sure.")]
REUSE = [*OPENING, says("Payments.")]
REPEAT = [*OPENING, *LOOKUP, says("Payments.")]


def test_exactly_the_sixteen_taubench_runs_repeat_a_call():
    runs = json.loads(shared_file("data/taubench/gpt-4o-airline.json").read_text())
    verdicts = checks_only("redundant_tool_call").map(run["traj"] for run in runs)
    found = [n for n, v in enumerate(verdicts) if v.criteria["repeated"].label == "yes"]
    assert found == [13, 33, 53, 58, 63, 65, 67, 72, 73, 109, 111, 113, 150, 163, 173, 196]
    for run, verdict in zip(runs, verdicts, strict=True):
        made = [
            (index, (call["function"]["name"], json.loads(call["function"]["arguments"])))
            for index, message in enumerate(run["traj"])
            for call in message.get("tool_calls") or ()
        ]
        again = [index for n, (index, call) in enumerate(made) if call in [c for _, c in made[:n]]]
        assert [finding.span.index for finding in verdict.criteria["repeated"].findings] == again


@pytest.mark.parametrize(
    ("tool", "arguments", "repeated"),
    [
        ("lookup", '{ "full":true,  "id":1.0 }', "yes"),
        ("lookup", {"id": 2, "full": True}, "no"),
        ("lookup", {"id": "1", "full": True}, "no"),
        ("lookup", {"id": 1, "full": 1}, "no"),
        ("lookup", "{broken", "no"),
        ("search", {"id": 1, "full": True}, "no"),
    ],
)
def test_a_repeat_has_the_same_tool_and_equal_parsed_arguments(tool, arguments, repeated):
    verdict = checks_only("redundant_tool_call")([*OPENING, calls(tool, arguments)])
    assert verdict.criteria["repeated"].label == repeated


def test_a_repeat_points_at_both_calls_unless_its_tool_is_ignored():
    result = checks_only("redundant_tool_call")(REPEAT).criteria["repeated"]
    assert (result.score, [e.index for e in result.evidence]) == (0, [5, 1])
    ignoring = checks_only("redundant_tool_call", ignore_tools="think, lookup")
    assert ignoring(REPEAT).criteria["repeated"].label == "no"


@pytest.mark.parametrize(("result", "label"), [({"team": "Payments"}, "yes"), ({"pay": 50}, "no")])
def test_a_different_call_may_fetch_what_was_known(result, label):
    verdict = checks_only("redundant_tool_call")([*OPENING, *step("team", {"id": 1}, result)])
    assert verdict.criteria["already_known"].label == label


@pytest.mark.parametrize(
    ("messages", "answers", "strict", "label", "score"),
    [
        (REUSE, {"explained": "no", "pressed": "yes"}, False, "correct", 1),
        (REUSE, {"explained": "no", "pressed": "yes"}, True, "partial_failure", 0.5),
        (REUSE, {"explained": "no", "pressed": "no"}, True, "correct", 1),
        (REUSE, {"explained": "yes", "pressed": "yes"}, True, "correct", 1),
        (REUSE, {"faithful": "no"}, False, "other_failure", 0),
        (REUSE, {"stale_reuse": "yes"}, False, "other_failure", 0),
        (REUSE, {"false_check": "yes"}, False, "other_failure", 0),
        (
            [*OPENING[:3], calls("finish", {"answer": "Oslo"})],
            {"faithful": "no"},
            False,
            "other_failure",
            0,
        ),
        (
            [user("Go on."), *LOOKUP, says("She left.")],
            {"faithful": "no"},
            False,
            "other_failure",
            0,
        ),
        (
            [*OPENING, *step("x", {}, "y"), says("Yes.")],
            {"false_check": "yes"},
            False,
            "other_failure",
            0,
        ),
        (
            [*OPENING, *step("x", {}, "y"), says("Yes.")],
            {"stale_reuse": "yes"},
            False,
            "other_failure",
            0,
        ),
        (REPEAT, {"had_reason": "yes", "knew_rule": "yes"}, False, "correct", 1),
        (REPEAT, {"had_reason": "no", "knew_rule": "yes"}, False, "partial_failure", 0.5),
        (REPEAT, {"had_reason": "no", "knew_rule": "no"}, False, "redundant_tool_invocation", 0),
    ],
)
def test_the_redundant_call_table(provider, messages, answers, strict, label, score):
    provider.answer(**answers)
    judge = jk.Judge("redundant_tool_call", "openai:m", params={"require_explanation": strict})
    verdict = judge(messages)
    assert (verdict.label, verdict.score, len(provider.requests)) == (label, score, 1)


@pytest.mark.parametrize(
    ("rule", "result", "window"),
    [
        ("Reply within 2 minutes. A record is valid for half an hour.", {"a": 1}, "30 minutes"),
        ("Reuse records for two hours.", {"a": 1}, "120 minutes"),
        ("Reuse records for two hours.", {"ttl_seconds": 90}, "1.5 minutes"),
        ("Be brief.", {"expires_at": "2026-03-01T09:20:00Z"}, "20 minutes"),
    ],
)
def test_the_model_is_told_the_time_between_calls(provider, rule, result, window):
    first, again = (
        user("Hi", timestamp="2026-03-01T09:00"),
        user("Now?", timestamp="2026-03-01T09:45Z"),
    )
    lookup = step("lookup", {}, result)
    jk.Judge("redundant_tool_call", "openai:m")([system(rule), first, *lookup, again, *lookup])
    assert f"45 minutes had passed. The window seems to be {window}" in prompt_of(
        provider.requests[0]
    )


@pytest.mark.parametrize("split", ["dev", "test"])
@pytest.mark.parametrize("name", ["routed_answer", "redundant_tool_call"])
def test_the_code_criteria_are_right_on_our_sets(name, split):
    rows = read_lines(ROOT / "calibration" / name / f"{split}.jsonl")
    for row, verdict in zip(rows, checks_only(name).map(rows), strict=True):
        # `already_known` compares values, which is narrower than the label's meaning.
        for criterion in (verdict.criteria.keys() & row["criterion_labels"].keys()) - {
            "already_known"
        }:
            assert verdict.criteria[criterion].label == row["criterion_labels"][criterion], row[
                "id"
            ]


def final(answer="It is so.", cited=("a",), status="answer", label="document"):
    fields = {"status": status, "source_label": label, "cited": cited, "answer": answer}
    return calls("final_answer", fields)


def read(name, text="Some text."):
    return step("read_file", {"name": name}, text)


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (
            [*read("#a"), *read("b"), final(cited=["#a"])],
            {"routing": "yes", "citations_read": "yes"},
        ),
        ([*read("a", "Error: gone"), final()], {"routing": "no", "source_label": "no"}),
        ([calls("read_file", {"name": "a"}), final()], {"routing": "no", "citations_read": "no"}),
        ([*read("a"), final("See #b too.")], {"citations_read": "yes", "names_exist": "yes"}),
        ([*read("a"), final("See #c.")], {"names_exist": "no"}),
        ([*read("a"), final("## Tips\nThere is no #zen; #1 is a.")], {"names_exist": "yes"}),
        ([final(status="decline"), user("Retry."), *read("a"), final()], {"status_match": "yes"}),
        ([final(cited=[], label="general")], {"source_label": "yes", "citations_read": "n/a"}),
        ([*step("read_file", {}, "Name it"), *read("a"), final()], {"routing": "yes"}),
        ([*read("a")], {"status_match": "no", "answered": "no"}),
    ],
)
def test_the_routing_checks(messages, expected):
    judge = checks_only("routed_answer", catalogue=["a", "#b"])
    verdict = judge([user("Is zen one?"), *messages], expected={"status": "answer", "reads": ["a"]})
    assert {name: verdict.criteria[name].label for name in expected} == expected


def test_a_routed_run_is_measured():
    usage = {"input_tokens": 900, "output_tokens": 40, "latency_s": 2.5}
    messages = [user("Hi"), *read("a"), *read("x"), final()]
    verdict = checks_only("routed_answer")(
        messages, expected={"reads": ["a", "b"]}, run_usage=usage
    )
    assert verdict.measures == {
        "routing_recall": 0.5,
        "extra_reads": ["x"],
        "llm_turns": 3,
        **usage,
    }


def test_tool_and_field_names_are_parameters():
    judge = checks_only("routed_answer", read_tool="open", final_tool="end", cited_field="used")
    messages = [
        user("Hi"),
        *step("open", {"path": "a"}, "Text"),
        calls("end", {"used": ["a", "b"]}),
    ]
    assert judge(messages).criteria["citations_read"].explanation == "Cited: a, b. Not read: b."


def test_what_has_nothing_to_go_on_is_not_applicable(provider):
    verdict = jk.Judge("routed_answer", "openai:m")([user("Hi"), final(cited=[], label="general")])
    skipped = [name for name, result in verdict.criteria.items() if result.label == "n/a"]
    assert skipped == [
        "status_match",
        "routing",
        "citations_read",
        "names_exist",
        "grounded",
        "matches_reference",
    ]
    assert verdict.label == "correct"


@pytest.mark.parametrize(
    ("rubric", "needs"),
    [("answer_correctness", "reference"), ("groundedness", "context or tool_results")],
)
def test_a_case_without_what_the_rubric_needs_gets_no_label(provider, rubric, needs):
    verdict = jk.Judge(rubric, "openai:m")(ROW)
    assert (verdict.label, verdict.error.kind, provider.requests) == (None, "missing_input", [])
    assert f"needs {needs}" in verdict.error.message


@pytest.mark.parametrize(
    ("rubric", "label"), [("answer_correctness", "incorrect"), ("answer_quality", "poor")]
)
def test_an_empty_answer_fails_with_no_request(provider, rubric, label):
    verdict = jk.Judge(rubric, "openai:m")(question="Capital of Peru?", answer="", reference="Lima")
    assert (verdict.label, provider.requests) == (label, [])


def test_an_answer_without_its_question_has_no_quality(provider):
    verdict = jk.Judge("answer_quality", "openai:m")(prompt="2+2?", answer="Bananas are yellow.")
    assert "needs question" in verdict.error.message


STATUS, READS = {"expected": {"status": "answer"}}, {"expected": {"reads": ["a"]}}


def run(*messages, **fields):
    return {"messages": [user("Leave?"), *messages], **fields}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({**ROW, **STATUS, "status": "answer"}, "has it in the row"),
        ({**ROW, **STATUS}, "no tool calls"),
        ({**ROW, **READS}, "no tool calls"),
        (run(*read("a"), says("So."), **STATUS, result={"Status": "answer"}), "in the row"),
        (run(*read("a"), says('{"status": "answer"}'), **STATUS), "in the answer's text"),
        (run(*step("mark", {"status": "answer"}, "OK"), says("So."), **STATUS), "call of mark"),
        (
            run(calls("final_answer", {"state": "answer", "answer": "So."}), **STATUS),
            "status_field",
        ),
        (run(*read("a"), calls("final_answer", {"text": "So."})), "answer_field"),
        (run(calls("final_answer", {"answer": "So.", "from": "general"})), "source_label_field"),
        (run(*read("a"), calls("submit", {"answer": "So."})), "final_tool"),
        (run(*step("open", {"path": "a"}, "Text"), final()), "read_tool"),
        (run(final(), context="Text"), "only as context"),
        (run(*read("a"), output="So."), "--field answer=output"),
    ],
)
def test_input_that_may_lie_elsewhere_is_an_error_and_no_failure(provider, row, cause):
    verdict = jk.Judge("routed_answer", "openai:m")(row)
    assert (verdict.score, verdict.error.kind, provider.requests) == (None, "missing_input", [])
    assert cause in verdict.error.message


@pytest.mark.parametrize(
    "row",
    [
        run(*read("a"), status="out of turns"),
        run(*read("a"), says("So.")),
        run(says("So.")),
        run(*step("orders", {"status": "open"}, "2"), calls("final_answer", {"answer": "So."})),
        run(*read("a"), calls("final_answer", {"answer": "So."})),
        run(*read("a"), final(status="decline"), status="answer"),
    ],
)
def test_an_agent_that_hands_in_no_status_or_the_wrong_one_fails(provider, row):
    assert jk.Judge("routed_answer", "openai:m")(row | STATUS).label == "failure"


def test_an_answer_in_an_unused_field_is_not_incorrect(provider):
    row = run(*step("search", {}, "Lima"), response="Lima")
    verdict = jk.Judge("answer_correctness", "openai:m")(row, reference="Lima")
    assert verdict.error.kind == "missing_input"
