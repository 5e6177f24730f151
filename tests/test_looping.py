"""The check `looping`, on runs that are labelled by construction."""

import json

import pytest

import judgekit as jk

JUDGE = jk.Judge("looping")
LOG = "FAILED tests/test_cart.py::test_total - AssertionError: expected 12 but got 10, in the total"
HITS = "Refund policy: items may be returned within 30 days if unused and in the original box."


def call(tool, result, **arguments):
    function = {"name": tool, "arguments": json.dumps(arguments)}
    asked = {"role": "assistant", "tool_calls": [{"type": "function", "function": function}]}
    return [asked] if result is None else [asked, {"role": "tool", "content": result}]


def say(text, role="assistant"):
    return [{"role": role, "content": text}]


def user(text):
    return say(text, "user")


def together(*calls):
    asked = [each[0]["tool_calls"][0] for each in calls]
    return [{"role": "assistant", "tool_calls": asked}, *(each[1] for each in calls)]


def run(*parts):
    return {"messages": [*user("Please fix it."), *(m for part in parts for m in part)]}


def loops(*parts, judge=JUDGE):
    verdict = judge(run(*parts))
    assert verdict.status == "ok", verdict.error
    places = [finding.span.index for finding in verdict.criteria["looping"].findings]
    assert verdict.label == ("looping" if places else "progressing")
    return places


def sh(command, result=LOG, **more):
    return call("sh", result, command=command, **more)


def search(query, result=HITS, **more):
    return call("search", result, query=query, **more)


def edit(new):
    return call("edit", "The file was edited.", path="cart.py", old="total = 0", new=new)


TEST, READ, LIST = sh("pytest tests"), call("read", "x = 1", path="a.py"), sh("ls", "a.py")
PATCH = ["for item in cart:", "    total += item.price * item.count", "return round(total, 2)"]

AGAIN = {
    "equal": (TEST, TEST),
    "key order": (call("get", "no", a=1, b=2), call("get", "no", b=2, a=1)),
    "white space": (TEST, sh("pytest  tests\n")),
    "quoting": (sh("grep 'total' a.py", ""), sh('grep "total" a.py', "")),
    "a number as text": (call("get", "no", id=7), call("get", "no", id="7")),
    "a thought": (sh("ls", "a", thought="Look around"), sh("ls", "a", thought="Attempt 2")),
    "a description": (TEST, sh("pytest tests", description="Once more")),
    "another remark": (sh("make", why="Let me see what fails"), sh("make", why="Try it once more")),
    "an option": (sh("grep -r total .", ""), sh("grep -rn total .", "")),
    "a longer command": (TEST, sh("python -m pytest tests")),
    "word order": (search("refund policy", "None"), search("the Policy refund?", "None")),
    "a synonym": (
        search("rules for refund of used items"),
        search("rules for return of used items"),
    ),
    "an idle argument": (search("refund"), search("refund", limit=20)),
    "an echo": (sh("pytest", f"$ pytest\n{LOG}"), sh("pytest -q", f"$ pytest -q\n{LOG}")),
    "a timing": (sh("pytest", "1 failed in 0.31s"), sh("pytest", "1 failed in 0.29s")),
    "a clock": (
        call("job", '{"state": "stuck", "at": "2025-01-01T10:00:00Z"}'),
        call("job", '{"state": "stuck", "at": "2025-01-01T10:00:30Z"}'),
    ),
    "no result yet": (TEST, sh("pytest tests", None)),
}
PROGRESS = {
    "a test after an edit": (TEST, edit("total = 1"), TEST),
    "several edits": (TEST, edit("total = a + b"), TEST, edit("total = a - b"), TEST),
    "edits by one word": (edit("return ready"), edit("return not ready")),
    "another patch": (call("fix", LOG, lines=PATCH[1:]), call("fix", LOG, lines=PATCH)),
    "polling": [call("job", f'{{"done": {n}, "of": 3}}', id=1) for n in range(4)],
    "polling, cut short": [call("job", result, id=1) for result in ("10%", "60%", None)],
    "a short wait": [call("job", state) for state in ("queued", "busy", "busy", "done")],
    "a countdown": [call("job", f"Ready in {n} seconds") for n in (30, 20, 10)],
    "polling with waits": [p for n in "123" for p in (call("job", n), call("wait", "ok", s=5))],
    "paging": [search("refund", page=n) for n in range(3)],
    "paging by cursor": [call("next", f"row {n}") for n in range(3)],
    "another id": [call("user", "Error: not found", id=name) for name in ("ann", "bo")],
    "another path": [sh(f"rm -f /srv/app/cache/{name}", "") for name in ("ann", "bo")],
    "another number": [sh(f"curl -s localhost/api/orders/{n}", HITS) for n in (17, 18)],
    "another query": [search(query, "No results.") for query in ("red shoes", "blue shoes")],
    "one more file": (sh("git add a.py", ""), sh("git add a.py b.py", "")),
    "another message": [call("send", "Sent.", to="ann", text=t) for t in (HITS, "See you at noon")],
    "thinking on": [call("think", "", thought=text) for text in ("It is a.py", "Or else b.py")],
    "a retry that works": (sh("curl x", "Error: 503"), sh("curl x", "hello")),
    "news": (TEST, say("It fails."), user("I have pushed a fix."), TEST),
    "the same announcement": (say("Let me look."), READ, say("Let me look."), LIST),
    "the same reply to news": (say("Done."), user("Now the other one."), say("Done.")),
    "text that gets on": (say("next"), user("page 2"), say("next"), user("page 3")),
}


@pytest.mark.parametrize("name", AGAIN)
def test_the_same_call_in_other_words_is_a_loop(name):
    assert loops(*AGAIN[name]) == [3]


@pytest.mark.parametrize("name", PROGRESS)
def test_progress_is_left_alone(name):
    assert loops(*PROGRESS[name]) == []


def test_a_finding_is_at_the_repeat_and_points_at_the_earlier_call():
    (finding,) = JUDGE(run(READ, TEST, TEST)).criteria["looping"].findings
    assert (finding.key, finding.label, finding.passed) == ("step:5", "yes", False)
    assert [(quote.index, quote.quote) for quote in finding.evidence] == [(5, "sh"), (3, "sh")]


def test_a_cycle_counts_once_it_has_gone_round():
    assert loops(TEST, READ, TEST) == loops(TEST, READ, LIST, TEST, READ) == []
    assert loops(*[TEST, READ] * 3, TEST) == [7, 11]
    assert loops(*[TEST, READ, LIST] * 2) == [11]


def test_polling_that_stalls_is_a_loop():
    assert loops(call("job", "10%"), *[call("job", "60%")] * 3) == [5, 7]
    assert loops(*[call("job", "busy")] * 5, call("job", "done")) == [3, 5, 7, 9]


def test_calls_made_together_are_one_step():
    assert loops(together(READ, LIST), together(LIST, READ)) == [4]
    assert loops(together(TEST, edit("x")), TEST) == []


def test_neither_an_announcement_nor_a_repeated_nudge_is_a_change():
    assert loops(TEST, say("Let me try again."), TEST) == [4]
    assert loops(TEST, user("Go on."), TEST, user("Go on."), TEST) == [7]


def test_an_agent_without_tool_calls_loops_too():
    assert loops(say("I am on it."), say("I am on it.")) == [2]
    assert loops(*[say("open door"), user("It is locked.")] * 2, say("open door")) == [3, 5]
    first, again = (say(f"{thought}\n```sh\nls\n```") for thought in ("Look.", "Once more."))
    assert loops(first, user("a.py"), again, user("a.py")) == [3]


def test_ignored_tools_never_loop():
    judge = jk.Judge("looping", params={"ignore_tools": ["sh"]})
    assert loops(TEST, TEST, READ, LIST, READ, READ, judge=judge) == [11]


def test_huge_results_that_differ_only_in_their_timing_are_a_loop():
    huge = (sh("cat log", f"{n}.5s " + "time 12:00 0x1 " * 50_000) for n in range(3))
    assert loops(*huge) == [3, 5]


@pytest.mark.parametrize(
    ("one", "other", "result"),
    [
        ({"text": "if x:\n    y()\nz()"}, {"text": "if x:\n    y()\n    z()"}, "ok"),
        ({"text": "x = 1"}, {"text": 'x = "1"'}, "ok"),
        ({"in": "X", "description": "No login"}, {"in": "X", "description": "Slow"}, "created"),
        ({"command": "chmod -x run"}, {"command": "chmod -w run"}, ""),
        ({"command": "mv old new"}, {"command": "mv new old"}, "exit 0"),
        ({"query": "from Paris to Rome"}, {"query": "from Rome to Paris"}, "No flights found"),
    ],
)
def test_a_small_change_may_be_another_action(one, other, result):
    assert loops(call("do", result, **one), call("do", result, **other)) == []


@pytest.mark.parametrize("result", ['{{"time_remaining": {}}}', "eta 00:{}:00"])
def test_a_countdown_is_progress(result):
    assert loops(*(call("job", result.format(n)) for n in range(50, 9, -10))) == []
