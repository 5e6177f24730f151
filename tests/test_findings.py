"""Findings: one for each item that was judged, with its place."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import calls, prompt_of, says, step, user

import judgekit as jk
from judgekit.facts.case_facts import CaseFacts
from judgekit.facts.items import items_of

REPEATED = jk.Rubric(name="repeated", check="repeated", labels={"yes": 0, "no": 1})
LOOKUP = step("lookup", {"id": 1}, {"city": "Oslo"})
RUN = [user("Where?"), *LOOKUP, *LOOKUP, says("Oslo."), user("Sure?"), *LOOKUP, says("Oslo.")]
HOURS = {"context": "The shop opens at 9 and closes at 6.", "question": "When is it open?"}


@pytest.mark.parametrize("rubric", [REPEATED, "redundant_tool_call"])
def test_each_repeat_is_a_finding_at_the_message_that_repeats(provider, rubric):
    verdict = jk.Judge(rubric, "openai:m")(RUN)
    result = verdict.criteria["repeated"]
    assert [(f.kind, f.key, f.span.index, f.label, f.score) for f in result.findings] == [
        ("repeat", f"repeat:{index}", index, "yes", result.score) for index in (3, 7)
    ]
    assert result.findings[1].explanation == 'lookup({"id": 1}) in message 7 repeats message 3.'
    assert [quote.index for quote in result.findings[1].evidence] == [7, 3]
    assert jk.Verdict.model_validate_json(verdict.to_json()) == verdict


def test_repeats_in_one_message_have_keys_of_their_own_and_no_repeat_has_no_finding():
    thrice = {**calls("a", {}), "tool_calls": calls("a", {})["tool_calls"] * 3}
    found, none = jk.Judge(REPEATED).map([[user("Go"), thrice], RUN[:3]])
    assert [f.key for f in found.criteria["repeated"].findings] == ["repeat:1", "repeat:1#2"]
    assert none.criteria["repeated"].findings == []


def test_both_orders_of_a_pair_place_a_finding_alike(provider):
    criteria = {
        "repeated": {"check": "repeated"},
        "better": {"question": "Which?", "labels": {"first": 1, "second": 0}},
    }
    outcome = [{"label": "first", "all": {"better": "first"}}, {"label": "second"}]
    rubric = jk.Rubric(
        name="p", labels={"first": 1, "second": 0}, criteria=criteria, outcome=outcome
    )
    verdict = jk.Judge(rubric, "openai:m")(candidates=[RUN[:6], [RUN[0], says("Rome.")]])
    as_given, swapped = (order.criteria["repeated"].findings for order in verdict.parts)
    assert [(f.key, f.span) for f in swapped] == [(f.key, f.span) for f in as_given] != []


def test_an_answer_about_all_claims_blames_none_of_them(provider):
    weights = {"g": {"yes": {"intercept": 0, "leaning": 1}}}
    fields = {"each": "claim", "sees": ["context"], "fitted": {"openai:m": {"criteria": weights}}}
    rubric = jk.Rubric(name="g", question="Supported?", labels=["yes", "no"], **fields)
    provider.say('{"explanation": "It closes at 6, not 8.", "label": "no"}')
    verdict = jk.Judge(rubric, "openai:m")(answer="It opens at 9. It closes at 8.", **HOURS)
    assert verdict.explanation == "It closes at 6, not 8."
    assert verdict.criteria["g"].details == {"leaning": pytest.approx(-1.73, abs=0.01)}
    assert (verdict.label, verdict.criteria["g"].findings) == ("no", [])


def test_a_quote_has_its_start_and_end(provider):
    provider.answer(evidence=[{"index": 1, "quote": "at 9"}, {"index": 2, "quote": "closes  at"}])
    verdict = jk.Judge("groundedness", "openai:m")(answer="It opens at 9.", **HOURS)
    (result,) = (result for result in verdict.criteria.values() if result.by == "model")
    assert [(q.source, q.start, q.end) for q in result.evidence] == [
        ("messages", 9, 13),
        ("context", 24, 33),
    ]


@pytest.mark.embedded
@pytest.mark.parametrize("handed_in", [False, True])
def test_the_embedded_model_gives_a_finding_for_each_claim(handed_in):
    claims = ["The shop **opens** at 9.", "It sells live tigers.", "The shop **opens** at 9."]
    answer = "  Hours:\n\n- {}\n- {} {}\n".format(*claims)
    reply = calls("final_answer", {"answer": answer}) if handed_in else says(answer)
    verdict = jk.Judge("groundedness")([user(HOURS["question"]), reply], context=HOURS["context"])
    (result,) = (result for result in verdict.criteria.values() if result.by == "model")
    assert [answer[f.span.start : f.span.end] for f in result.findings] == claims
    assert len({f.key for f in result.findings}) == 3
    worst = min(result.findings, key=lambda finding: finding.probabilities["yes"])
    assert (worst.kind, worst.label, worst.score, worst.span.index) == ("claim", "no", 0, 1)
    assert "tigers" in worst.explanation and worst.explanation == result.explanation
    own_quote = result.findings[2].evidence[0]
    assert own_quote.start == (None if handed_in else result.findings[2].span.start)


@pytest.mark.embedded
@pytest.mark.filterwarnings("ignore:.*has not been fitted")
def test_with_combine_first_the_earliest_failing_item_decides():
    answer = "The shop opens at 9. It closes at 7. It is a zoo on the moon, and is never open."
    results = {}
    for combine in ("worst", "first"):
        fields = {"each": "claim", "sees": "context", "combine": combine, "labels": ["yes", "no"]}
        rubric = jk.Rubric(name="g", question="Do the sources support the claim?", **fields)
        results[combine] = jk.Judge(rubric)(answer=answer, **HOURS).criteria["g"]
    failing = [finding for finding in results["first"].findings if finding.label == "no"]
    assert len(failing) == 2 and results["first"].findings == results["worst"].findings
    assert results["first"].decided_by == failing[0].key
    assert results["worst"].probabilities["no"] == max(f.probabilities["no"] for f in failing)


def test_a_hosted_model_is_told_the_combine_rule(provider):
    fields = {"name": "g", "question": "True?", "labels": ["yes", "no"], "combine": "first"}
    jk.Judge(jk.Rubric(**fields, each="claim"), "openai:m")(answer="Yes.")
    assert "the first one that fails decides" in prompt_of(provider.requests[0])
    with pytest.raises(jk.JudgekitError, match="needs `each`"):
        jk.Rubric(**fields)


def claims_in(answer):
    return items_of(CaseFacts(jk.Case(answer=answer), {}), "claim")


@given(
    st.lists(st.sampled_from([*"\n\n .-1é😀", "Dr. ", "Ab c. ", "1. ", "- ", "\r\n", "x" * 450]))
)
def test_claims_lie_in_order_and_their_spans_hold_them(pieces):
    answer, end = "Note. " + "".join(pieces), 0
    for claim in claims_in(answer):
        assert claim.span.start >= end
        assert answer[claim.span.start : (end := claim.span.end)] == claim.subject.text


@pytest.mark.parametrize("indent", [None, 2])
def test_the_claims_of_a_json_answer_are_placed_at_their_fields(indent):
    story = " ".join(f"Sentence {n} tells a little more of the story." for n in range(8))
    value = {"shop": {"name": 'A "B": c', "tags": [], "open": True}, "story": story, "price": 20}
    answer = json.dumps(value, indent=indent)
    first, *sentences, last = (answer[c.span.start : c.span.end] for c in claims_in(answer))
    assert json.loads(f"{{{first}}}") == value["shop"]
    assert (" ".join(sentences), last) == (story, '"price": 20')
