"""What code guesses about a run: its final answer, its failed calls, and how long results hold."""

import pytest
from support import calls, prompt_of, says, step, system, user

import judgekit as jk


def check(name, messages, **params):
    rubric = jk.Rubric(name=name, check=name, labels=["yes", "no"])
    return jk.Judge(rubric, params=params)(messages).criteria[name]


def answer_position(messages, **params):
    return check("answered", messages, **params).evidence[0].index


@pytest.mark.parametrize(
    "tool", ["final_price", "finalResult", "submit", "finish", "done", "reply", "task_complete"]
)
def test_a_tool_with_a_common_name_is_work_if_a_reply_follows(provider, tool):
    run = [user("What does A1 cost?"), *step(tool, {"sku": "A1"}, {"price": 20})]
    replied = [*run, says("It costs 20 euros.")]
    assert answer_position(replied) == 3
    assert jk.Judge("groundedness", "openai:m")(replied).status == "ok"
    assert answer_position(run) == 1
    assert check("answered", [*run, *step("get_tax", {}, 4), calls("x", {})]).label == "no"


@pytest.mark.parametrize("tool", ["final_answer", "submit_answer", "final_result", "submit"])
def test_a_final_tool_hands_in_the_answer_whatever_follows(tool):
    handed_in = step(tool, {"answer": "4", "reasoning": "By counting."}, "ok")
    found = check("answered", [user("2+2?"), *handed_in, says("Done.")])
    assert (found.evidence[0].index, found.evidence[0].quote) == (1, "4")


@pytest.mark.parametrize("rubric", ["groundedness", "task_success", "answer_quality"])
def test_every_rubric_takes_final_tool(provider, rubric):
    run = [user("Cost?"), *step("price", {}, 20), *step("ship", {"text": "20"}, "ok"), says("Bye")]
    assert jk.Judge(rubric, "openai:m", params={"final_tool": "ship"})(run).status == "ok"
    assert answer_position(run) == 5
    assert answer_position(run, final_tool="ship") == 3
    assert answer_position({"messages": run, "rubric_params": {"final_tool": "ship"}}) == 3


def test_an_empty_final_tool_means_that_no_call_is_the_answer():
    run = [user("2+2?"), *step("final_answer", {"answer": "4"}, "ok"), says("Done.")]
    assert answer_position(run, final_tool="") == 3


def reads(result, **params):
    return check("read_any", step("read_file", {"name": "C7"}, result), **params).explanation


@pytest.mark.parametrize(
    "record",
    [
        *({"claim": "C7", "status": s, "amount": 120} for s in ("denied", "error", "not_found")),
        {"file": "a.py", "errors": 3},
        {"file": "a.py", "errors": ["line too long"]},
        {"url": "/a", "status": 404, "checked": "today"},
        {"title": "Roof claim", "description": "Hail damage", "status": "denied"},
        {"device": "D1", "error_code": 17},
        {"estimate": 5.2, "error": 0.03},
    ],
    ids=str,
)
def test_beside_other_data_a_status_describes_the_record(record):
    assert reads(record) == "Read: C7."


@pytest.mark.parametrize(
    "failure",
    [
        {"status": "denied"},
        {"status": "not_found", "name": "C7", "suggestions": ["C8"]},
        {"status": 403, "name": "C7", "message": "Forbidden"},
        {"error_code": "ENOENT", "path": "C7"},
        {"status": "error", "stderr": "No such file", "exit_code": 1},
        {"status_code": 500, "content": "Internal Server Error"},
        {"status": "error", "message": "The disk is offline.", "path": "/C7"},
        {"status": 503, "retry_after": 5, "request_id": "r1"},
        {"status_code": 404, "body": "Not Found"},
        {"errors": [{"message": "No access."}], "data": {"file": None}},
        {"error": "No such file.", "available": ["A1"]},
        {"success": False, "name": "C7"},
    ],
    ids=str,
)
def test_a_failure_is_still_a_failure_unless_guessing_is_off(failure):
    assert reads(failure) == "Read: nothing."
    assert reads(failure, guess_failures=False) == "Read: C7."


RULE = "Results stay valid for 30 minutes."


@pytest.mark.parametrize(
    ("rule", "result", "minutes"),
    [
        (RULE, {"current_wait": "5 minutes"}, 30),
        (RULE, {"name": "Rex", "age": "3 weeks"}, 30),
        (RULE, {"card": "V1", "valid_for": "12 weeks"}, 30),
        (RULE, "The current wait is 5 minutes.", 30),
        (f"Refunds take 5 days. Coupons are valid for 2 hours. {RULE}", {"a": 1}, 30),
        ("Reply within 2 minutes, and reuse results for 20 minutes.", {"a": 1}, 20),
        ("After 15 minutes, prices are out of date.", {"price": 1}, 15),
        ("Do not repeat a lookup within 30 minutes.", {"a": 1}, 30),
        ("Results older than 5 minutes are invalid.", {"a": 1}, 5),
        ("Prices expire after 5 minutes.", {"price": 1}, 5),
        ("Be brief.", {"valid_for": "2 days"}, 2880),
        (RULE, "Rate limited. Try the call again in 5 seconds.", 30),
        (RULE, {"cache_age": "5 minutes", "cached": "2 minutes ago"}, 30),
        (RULE, {"guaranteed_delivery": "2 hours", "validation_time": "2 seconds"}, 30),
        ("If a tool call fails, wait 5 seconds and try again.", {"a": 1}, None),
        ("Refunds take 5 days, and you must give accurate information.", {"a": 1}, None),
        ("Password reset links are valid for 15 minutes.", {"a": 1}, None),
        ("Results stay valid for 3 weeks.", {"a": 1}, 30240),
        ("Be brief.", "Stock: 4. Valid for 5 minutes.", 5),
        ("Be brief.", {"name": "Rex", "age": "3 weeks"}, None),
        ("Be brief.", "The current wait is 5 minutes.", None),
        ("Refunds take 5 days.", {"a": 1}, None),
        ("Test results take 2 hours.", {"a": 1}, None),
        ("Coupons are valid for 30 days.", {"a": 1}, None),
        ("Fresh fish is delivered in 2 hours. A session expires after 20 minutes.", {"a": 1}, None),
    ],
)
def test_a_duration_is_the_window_only_if_it_says_how_long_results_hold(
    provider, rule, result, minutes
):
    lookup = step("lookup", {"id": 1}, result)
    first, again = user("Hi", timestamp="2026-03-01T10:00"), user("?", timestamp="2026-03-01T10:10")
    jk.Judge("redundant_tool_call", "openai:m")([system(rule), first, *lookup, again, *lookup])
    told = prompt_of(provider.requests[0]).partition("10 minutes had passed.")[2].splitlines()[0]
    assert told == (f" The window seems to be {minutes} minutes." if minutes else "")
