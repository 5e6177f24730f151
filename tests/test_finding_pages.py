"""Findings on the report page, and a rater's marks on the labelling page, in Chromium."""

import json
from pathlib import Path

import pytest
from found import judged, run_of, store
from pages import MARKUP, chromium, labelling, lookups, watched
from playwright.sync_api import expect
from support import calls, read_lines, says, user, write_lines
from test_label_page import ask, at_case

import judgekit as jk

pytestmark = pytest.mark.browser

WRONG, NEUTRAL, NO = {"label": "wrong"}, {"label": "neutral"}, {"label": "no"}
RUN = {"id": "a", "messages": run_of(4)}
browser = pytest.fixture(chromium, scope="module", name="browser")


@pytest.fixture
def page(browser, cli):
    with watched(browser) as page:
        yield page


@pytest.fixture
def report(cli, page):
    def show(case, verdict, *options):
        store(case, verdict)
        cli("report", "verdicts.jsonl", "--cases", "cases.jsonl", "-o", "page.html", *options)
        page.goto("about:blank")
        page.goto(Path("page.html").resolve().as_uri() + f"#cases&case={case['id']}")

    return show


def marked_steps(page, tone):
    return page.locator(f".step:has([data-tone={tone}]) > .index")


def test_steps_are_marked_from_the_findings_and_the_first_wrong_one_is_a_click_away(report, page):
    case = {"id": "a", "messages": run_of(40)}
    first = WRONG | {"cause": {"index": 0, "quote": "cheapest"}, "explanation": MARKUP}
    first["evidence"] = [{"index": 60, "quote": "no fares"}]
    report(case, judged(case, "step_quality", {3: NEUTRAL, 30: first, 35: WRONG}))
    expect(marked_steps(page, "bad")).to_have_text(["61", "71"])
    expect(marked_steps(page, "middling")).to_have_text(["0", "7"])
    expect(page.locator("#step-messages-0 .cause")).to_have_text(
        "This message led to step 61 wrong"
    )
    expect(page.locator(".run mark")).to_have_text(["cheapest", "no fares"])
    expect(page.locator(".criterion")).to_contain_text("37 right · 2 wrong · 1 neutral")
    page.get_by_role("button", name="Go to step 61").click()
    expect(page.locator(".step:focus .finding p")).to_have_text(MARKUP)
    for index in (71, 7, 61):
        page.keyboard.press("f")
        expect(page.locator(f"#step-messages-{index} .finding.current")).to_be_in_viewport()


STORY = "📦 " + " ".join(f"Sentence {n} tells a little more of the story." for n in range(8))
PROSE = "📦 It opens at 9. It is big. 📦 It opens at 9."
SECOND = "Sentence 1 tells a little more of the story."
RECORD = {"price": 20, "story": STORY}


def handing_in(answer):
    return calls("final_answer", {"why": PROSE * 9, "answer": answer}) | {"content": PROSE}


@pytest.mark.parametrize(
    "reply, claim, before",
    [
        (says(PROSE), "📦 It opens at 9.", PROSE[:-16]),
        (handing_in(PROSE), "📦 It opens at 9.", PROSE[:-16]),
        (
            says(json.dumps(RECORD, ensure_ascii=False)),
            SECOND,
            None,
        ),
        (handing_in(RECORD), SECOND, None),
    ],
)
def test_a_claim_is_marked_in_the_answer_wherever_that_lies(report, page, reply, claim, before):
    case = {"id": "a", "messages": [user("When?"), reply]}
    report(case, judged(case, "groundedness", {2: NO | {"grade": "unsupported"}}))
    mark = page.locator("dt:text-is('answer') + dd" if reply.get("tool_calls") else ".answer")
    expect(mark.locator("mark.claim")).to_have_text([claim])
    expect(page.locator(".run .finding .badge")).to_have_text(["unsupported"])
    if before:
        assert page.locator("mark.claim").evaluate("m => m.previousSibling.data") == before


def test_a_repeat_with_reason_is_no_alarm_and_an_ignored_one_is_not_marked(provider, report, page):
    case = {"id": "a", "messages": lookups(2)}
    report(case, jk.Judge("redundant_tool_call", "openai:m")(case))
    expect(marked_steps(page, "plain")).to_have_text(["5"])
    expect(page.locator("#case :is(.bad, [data-tone=bad], mark.failed, .jump)")).to_have_count(0)
    ignoring = jk.Judge("redundant_tool_call", "openai:m", params={"ignore_tools": ["lookup"]})
    report(case, ignoring(case))
    expect(page.locator(".step")).to_have_count(8)
    expect(page.locator("#step-messages-5")).not_to_contain_text("repeat")


def test_a_verdict_without_findings_still_shows_its_evidence(report, page):
    quote = {"evidence": [{"index": 2, "quote": "no fares"}]}
    stored = judged(RUN, "step_quality", {1: WRONG | quote}).to_dict()
    del stored["criteria"]["step"]["findings"], stored["criteria"]["step"]["decided_by"]
    report(RUN, jk.Verdict(**stored))
    expect(page.locator(".run mark.failed")).to_have_text("no fares")
    expect(page.locator(".criterion")).to_contain_text("Reason 1.")


def test_an_overruled_member_marks_nothing_unless_there_is_no_majority(report, page):
    parts = [judged(RUN, "step_quality", {n: WRONG}) for n in (0, 2)]
    report(RUN, judged(RUN, "step_quality", {2: WRONG}, parts=parts))
    expect(marked_steps(page, "bad")).to_have_text(["5"])
    page.locator(".part > summary").first.click()
    page.locator(".part").get_by_role("button", name="step 1").click()
    expect(page.locator("#step-messages-1")).to_be_focused()
    split = {"status": "abstained", "label": None, "score": None, "criteria": {}}
    report(RUN, judged(RUN, "step_quality", {}, parts=parts, **split))
    expect(marked_steps(page, "bad")).to_have_text(["1", "5"])


def test_findings_are_listed_without_a_transcript(cli, page):
    store(RUN, judged(RUN, "step_quality", {1: WRONG}))
    cli("report", "verdicts.jsonl", "-o", "page.html")
    page.goto(Path("page.html").resolve().as_uri() + "#cases")
    expect(page.locator(".finding")).to_contain_text("Reason 1.")
    page.keyboard.press("f")


def test_a_run_of_a_thousand_steps_jumps_to_its_first_fault_and_folds_the_rest(report, page):
    case = {"id": "a", "messages": run_of(1000)}
    report(case, judged(case, "step_quality", dict.fromkeys(range(500, 1000), WRONG)))
    page.locator(".jump").click()
    expect(page.locator("#step-messages-1001 .finding")).to_be_in_viewport()
    expect(page.locator(".verdict .finding")).to_have_count(5)
    page.locator(".findings .fold").click()
    expect(page.locator(".verdict .finding")).to_have_count(500)


def stored_marks(row=0):
    marks = read_lines("labels.jsonl")[row].get("item_labels", [])
    return {mark["item"]: mark["label"] for mark in marks}


def pressed(page):
    return page.locator(".item [aria-pressed=true]")


def saved(page, text):
    expect(page.locator("#saved")).to_have_text(f"✓ Saved: {text}")


@pytest.fixture
def runs(cli):
    write_lines("cases.jsonl", [RUN, RUN | {"id": "b"}])


def test_marks_by_key_survive_a_reload_a_restart_and_an_undo(runs, page):
    with labelling(rubric="step_quality") as server:
        page.goto(server.link)
        at_case(page, 1)
        page.keyboard.press("e")  # nothing is outlined yet, so this only goes to the first step
        expect(page.locator("#step-messages-1 .item.current")).to_be_visible()
        page.keyboard.press("ArrowRight")
        page.keyboard.type("ew")
        saved(page, "2 marks")
        page.reload()
        expect(pressed(page)).to_have_text(["wrong", "neutral"])
        server.kill()
    assert stored_marks() == {"step:3": "wrong", "step:5": "neutral"}
    with labelling(rubric="step_quality") as server:
        assert "0 of 2 cases" in server.stderr.readline()
        page.goto(server.link)
        at_case(page, 1)
        expect(page.locator("#tally")).to_have_text("0 of 2 labelled")
        expect(page.locator("#marked")).to_have_text(
            "2 of 4 marked. An unmarked step gets no label."
        )
        page.keyboard.type("a2")
        at_case(page, 2)
        expect(pressed(page)).to_have_count(0)
        (row,) = read_lines("labels.jsonl")
        assert (row["label"], "unfinished" in row) == ("flawed", False)
        assert {"criterion": "step", "item": "step:7", "label": "right"} in row["item_labels"]
        page.keyboard.press("u")
        at_case(page, 1)
        page.reload()
        expect(pressed(page)).to_have_text(["right", "wrong", "neutral", "right"])
    assert read_lines("labels.jsonl")[0]["label"] is None


def test_only_what_the_rater_gave_is_stored_and_each_mark_can_be_taken_back(runs, page):
    with labelling(rubric="step_quality") as server:
        page.goto(server.link)
        wrong = page.locator("#step-messages-3").get_by_role("button", name="wrong")
        wrong.click()
        page.get_by_role("button", name="Mark the rest").click()
        saved(page, "4 marks")
        page.keyboard.press("u")
        saved(page, "1 mark")
        wrong.click()
        saved(page, "0 marks")
        assert read_lines("labels.jsonl") == []
        page.keyboard.type("jjejjjjw")
        saved(page, "2 marks")
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("Backspace")
        page.keyboard.press("2")
        at_case(page, 2)
        page.keyboard.press("1")
        expect(page.locator("#marking")).to_be_hidden()
    assert len(stored_marks()) == 1
    assert "item_labels" not in read_lines("labels.jsonl")[1]


def test_claims_are_marked_in_the_answer_under_the_keys_of_their_findings(cli, page):
    case = {"id": "a", "messages": [user("When?"), handing_in(f"📦 It opens. {MARKUP}")]}
    write_lines("cases.jsonl", [case])
    with labelling("--param", "strict=true", rubric="groundedness") as server:
        page.goto(server.link)
        expect(page.locator("#marking li").last).to_contain_text("Loose:")
        page.locator("mark.claim").last.click()
        page.keyboard.type("wa")
        expect(page.locator("mark.claim[data-tone=bad]")).to_have_text(MARKUP)
        saved(page, "2 marks")
    findings = judged(case, "groundedness", {1: NO}).criteria["grounded"].findings
    assert stored_marks() == {finding.key: finding.label for finding in findings}


def test_each_criterion_keeps_its_own_marks(cli, page):
    write_lines("cases.jsonl", [{"messages": lookups(2)}])
    with labelling(rubric="redundant_tool_call") as server:
        page.goto(server.link)
        for criterion, label in (("had_reason", "no"), ("knew_rule", "yes")):
            page.get_by_label("Criterion").select_option(criterion)
            expect(pressed(page)).to_have_count(0)
            page.locator(".item").get_by_role("button", name=label).click()
        saved(page, "2 marks")
    assert read_lines("labels.jsonl")[0]["item_labels"] == [
        {"criterion": "had_reason", "item": "repeat:5", "label": "no"},
        {"criterion": "knew_rule", "item": "repeat:5", "label": "yes"},
    ]


def test_the_steps_of_a_check_are_marked_too(runs, page):
    with labelling(rubric="looping") as server:
        page.goto(server.link)
        page.locator("#step-messages-3").get_by_role("button", name="yes").click()
        page.get_by_role("button", name="Mark the rest “no”").click()
        saved(page, "4 marks")
    assert stored_marks() == {"step:1": "no", "step:3": "yes", "step:5": "no", "step:7": "no"}


def test_marks_that_fail_to_save_stay_on_the_page_and_replace_no_other_tabs(runs, page):
    other = [{"criterion": "step", "item": "step:7", "label": "wrong"}]
    with labelling(rubric="step_quality") as server:
        page.goto(server.link)
        at_case(page, 1)
        ask(server, "PUT", "/answers/0", {"label": None, "unfinished": True, "item_labels": other})
        page.locator(".item").first.get_by_role("button", name="neutral").click()
        expect(page.get_by_role("alert")).to_contain_text(
            "Marks not saved. You gave this case marks"
        )
        assert stored_marks() == {"step:7": "wrong"}
        page.keyboard.press("1")
        at_case(page, 2)
    assert stored_marks() == {"step:1": "neutral"}


def test_the_server_refuses_a_mark_that_the_page_does_not_offer(runs):
    good = {"criterion": "step", "item": "step:1", "label": "wrong"}
    changes = [{"criterion": "other"}, {"item": "step:2"}, {"label": "flawed"}]
    with labelling(rubric="step_quality") as server:
        for marks in (*([good | change] for change in changes), [good, good]):
            answer = {"label": "flawed", "item_labels": marks}
            assert ask(server, "PUT", "/answers/0", answer)[0] == 409
    assert not Path("labels.jsonl").exists()


def test_a_long_run_is_marked_from_the_keyboard(cli, page):
    write_lines("cases.jsonl", [{"messages": run_of(200)}])
    with labelling(rubric="step_quality") as server:
        page.goto(server.link)
        at_case(page, 1)
        page.keyboard.type("q" * 20 + "ea")
        saved(page, "200 marks")
    assert [key for key, label in stored_marks().items() if label == "wrong"] == ["step:39"]


def test_the_whole_way_mark_validate_by_item_and_report(cli, provider, runs, page):
    with labelling(rubric="step_quality") as server:
        page.goto(server.link)
        for number, keys in enumerate(("qqea2", "qqqea2"), 1):
            at_case(page, number)
            page.keyboard.type(keys)
        expect(page.locator("#tally")).to_have_text("2 of 2 labelled")
    provider.answer_items(lambda _, number: "wrong" if number == 3 else "right")
    judge = ("--rubric", "step_quality", "--model", "openai:m", "--labels", "labels.jsonl")
    found = json.loads(cli("validate", "cases.jsonl", *judge, "-o", "v.jsonl", "--json").stdout)
    steps = found["items"]["step"]
    assert (steps["judged"], steps["accuracy"]["value"], steps["raters"]) == (8, 0.75, ["first"])
    assert (steps["first"]["failed"], steps["first"]["placed"]) == (2, 1)
    assert found["unused_item_labels"] == {}

    cli("report", "v.jsonl", "--cases", "cases.jsonl", *judge[-2:], "-o", "page.html")
    page.goto(Path("page.html").resolve().as_uri())
    expect(page.locator(".by-item tr", has_text="first wrong step")).to_contain_text("0.500")
    assert "Bullets" not in page.locator("#view-summary").text_content()
    page.get_by_role("link", name="Differ on items 1").click()
    expect(page.locator("#list li")).to_have_count(1)
    expect(page.locator("#step-messages-5 .disputed")).to_contain_text("given wrong, judge right")


def test_an_unfinished_case_is_no_label_and_draws_no_warning(cli, provider, runs):
    marks = [{"criterion": "step", "item": f"step:{n}", "label": "right"} for n in (1, 3, 5, 7)]
    with labelling(rubric="step_quality") as server:
        ask(server, "PUT", "/answers/0", {"label": "sound", "item_labels": marks})
        ask(server, "PUT", "/answers/1", {"label": None, "item_labels": marks, "unfinished": True})
    report = jk.validate(jk.Judge("step_quality", "openai:m"), "cases.jsonl", labels="labels.jsonl")
    assert (report.judged, report.items["step"].judged, report.raters) == (1, 8, ["first"])
    assert not any("unfinished" in text for text in report.warnings)
