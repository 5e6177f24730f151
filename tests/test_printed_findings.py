"""The failing findings that `score` and the integrations print."""

from pathlib import Path

import pytest
from found import judged, run_of, store
from support import calls, says, step, user, write_lines

import judgekit as jk
from judgekit.views.verdict_text import verdict_text

WRONG, NEUTRAL = {"label": "wrong"}, {"label": "neutral"}
LOOKUP = step("lookup", {"id": 1}, {"city": "Oslo"})
TWICE = {"id": "a", "messages": [user("Where?"), *LOOKUP, *LOOKUP, says("Oslo.")]}


def printed(cli, rubric, model="recorded:verdicts.jsonl"):
    """The lines of the first verdict."""
    result = cli("score", "cases.jsonl", "--rubric", rubric, "--model", model)
    return [line.strip() for line in result.stdout.split("\n\n")[0].splitlines()]


def test_a_hosted_models_first_wrong_step_is_named_for_a_panel_too(cli, provider):
    write_lines("cases.jsonl", [{"id": "a", "messages": run_of(3)}])
    provider.answer_items(lambda _, number: "neutral" if number == 1 else "wrong")
    lines = ["step 3: wrong (the first). So.", "step 5: wrong. So.", "step 1: neutral. So."]
    assert printed(cli, "step_quality", "openai:m")[1:] == lines
    panel = jk.Judge("step_quality", "openai:m", samples=3)(run_of(3))
    assert verdict_text(panel).splitlines()[1:4] == lines


def test_the_first_wrong_step_comes_first_and_the_rest_are_counted(cli):
    case = {"id": "a", "messages": run_of(20)}
    cause = {"cause": {"index": 0, "quote": "cheapest"}, "explanation": "No\x1b[2J\n[/red]fare."}
    chosen = dict.fromkeys((0, 1, 9), NEUTRAL) | dict.fromkeys(range(2, 8), WRONG)
    store(case, judged(case, "step_quality", chosen | {2: WRONG | cause}))
    assert printed(cli, "step_quality") == [
        "a: flawed (score 0)",
        'step 5: wrong (decides). No\ufffd[2J [/red]fare. Caused by step 0: "cheapest"',
        *(f"step {2 * n + 1}: wrong. Reason {n}." for n in range(3, 7)),
        "and 4 more (1 wrong, 3 neutral)",
    ]


@pytest.mark.parametrize("handed_in", [False, True])
def test_a_claim_is_printed_in_its_own_words_with_its_grade(cli, handed_in):
    answer = "It opens at 9 📦. It closes at 8."
    reply = calls("final_answer", {"answer": answer}) | {"content": "Well then, " * 9}
    case = {"id": "a", "messages": [user("When?"), reply if handed_in else says(answer)]}
    verdict = judged(case, "groundedness", {1: {"label": "no", "grade": "contradicted"}})
    store(case, verdict)
    why = "contradicted. Reason 1."
    assert printed(cli, "groundedness")[1:] == [f'"It closes at 8.": {why}']
    assert f'"It closes at 8.": {why}' in verdict_text(verdict)


def test_each_verdict_is_printed_with_its_own_case(cli):
    cases = [{"id": f"c{n}", "answer": f"It is {n}."} for n in range(3)]
    verdicts = [judged(case, "groundedness", {0: {"label": "no"}}).to_dict() for case in cases]
    write_lines("cases.jsonl", [cases[0], {"id": "broken"}, *cases[1:]])
    write_lines("v.jsonl", verdicts)
    done = cli("score", "cases.jsonl", "--rubric", "groundedness", "--model", "recorded:v.jsonl")
    assert all(f'c{n}: ungrounded (score 0)\n  "It is {n}."' in done.stdout for n in range(3))


def test_findings_that_do_not_lower_the_verdict_are_not_printed(cli, provider):
    case = {"id": "a", "messages": run_of(3)}
    store(case, judged(case, "step_quality", {1: NEUTRAL}))
    assert printed(cli, "step_quality") == ["a: sound (score 1)", "Reason 1."]
    write_lines("cases.jsonl", [TWICE])
    for had_reason in ("yes", "no"):
        provider.answer(had_reason=had_reason)
        verdict = jk.Judge("redundant_tool_call", "openai:m")(TWICE)
        assert verdict.criteria["repeated"].findings
        assert "step 3: repeated" not in verdict_text(verdict)


@pytest.mark.parametrize(
    "rubric",
    [
        "{name: r, check: repeated, labels: {yes: 0, no: 1}}",
        "{name: r, check: repeated, labels: {yes: 1, no: 5}}",
        """
        name: r
        labels: {bad: 1, good: 5}
        criteria:
          r: {check: repeated, labels: {yes: 0, no: 1}}
          known: {check: already_known}
        outcome: [{label: good, all: {r: no}}, {label: bad}]
        """,
    ],
)
def test_the_findings_of_a_check_that_decides_are_printed_on_any_scale(cli, rubric):
    Path("r.yaml").write_text(rubric)
    write_lines("cases.jsonl", [TWICE])
    line = 'step 3: r: yes. lookup({"id": 1}) in message 3 repeats message 1.'
    assert printed(cli, "r.yaml", "openai:m")[-1] == line
