"""The report page, walked in headless Chromium."""

import json
import re
from pathlib import Path

import pytest
from pages import LABELS, MARKUP, chromium, lookups, tone_cases, tone_in, watched
from playwright.sync_api import expect
from support import TONE, calls, checks_only, read_lines, says, shared_file, step, user, write_lines

import judgekit as jk

pytestmark = pytest.mark.browser

REPORT = ("report", "verdicts.jsonl", "--cases", "cases.jsonl", "-o", "page.html")
browser = pytest.fixture(chromium, scope="module", name="browser")


@pytest.fixture
def page(browser):
    with watched(browser) as page:
        yield page
    assert {url.split("#")[0] for url in page.requests} == {Path("page.html").resolve().as_uri()}


def visit(page, place=""):
    page.goto(Path("page.html").resolve().as_uri() + place)


def score(cli, cases, rubric=TONE, output="verdicts.jsonl"):
    write_lines("cases.jsonl", cases)
    cli("score", "cases.jsonl", "--rubric", rubric, "--model", "openai:m", "-o", output)
    return read_lines(output)


def save(judge, cases):
    write_lines("cases.jsonl", cases)
    write_lines("verdicts.jsonl", [verdict.to_dict() for verdict in judge.map(cases)])


def listed(page):
    return page.locator("#list a > b")


def title(page):
    return page.locator("#case h2")


def panel(page, name):
    return page.locator("section.panel", has=page.get_by_role("heading", name=name)).first


@pytest.fixture
def run(cli, provider):
    """Twelve cases in two sets and an unreadable row. The judge calls c2 and c5 cold, not rude."""
    cases = [
        case | {"set": "ab"[n // 6], "label": LABELS[n % 3], "label_source": "construction"}
        for n, case in enumerate(tone_cases(12))
    ]
    cases[7]["known_flake"] = True
    provider.answer(lambda text: "cold" if re.search(r"Parcel [25]\?", text) else tone_in(text))
    score(cli, [*cases, {"id": "broken"}])
    provider.requests.clear()
    assert cli(*REPORT, "--rubric", TONE).returncode == 0
    assert provider.requests == []


def test_the_summary_gives_each_set_and_the_reading_that_validate_gives(run, page):
    visit(page)
    report = jk.validate(jk.Judge(TONE, "recorded:verdicts.jsonl"), "cases.jsonl")
    expect(page.locator(".reading")).to_have_text(report.reading)
    expect(page.locator(".tile")).to_have_text(
        ["Cases 13", "Disagreements 2", "Errors 1", "Flaky 1"]
    )
    expect(page.locator(".set").first.locator("li")).to_have_text(["polite 2 33%", "cold 4 67%"])
    expect(page.locator(".interval").first).to_contain_text(f"{report.kappa:.2f}")
    assert "human" not in page.locator("#view-summary").inner_text().lower()
    page.locator(".set").nth(1).get_by_role("link", name="rude").click()
    expect(listed(page)).to_have_text(["c8", "c11"])


def test_a_cell_of_the_matrix_opens_its_cases(run, page):
    visit(page)
    page.get_by_role("link", name="Given rude, judge cold: 2").click()
    expect(listed(page)).to_have_text(["c2", "c5"])
    expect(page.locator(".outcome")).to_contain_text(re.compile("disagreement.*by construction"))
    page.go_back()
    expect(page.locator(".matrix")).to_be_visible()


def test_filters_and_search_combine_and_survive_a_reload(run, page):
    visit(page, "#cases")
    for name, ids in {"Disagreement": ["c2", "c5"], "Error": ["broken"], "Flaky": ["c7"]}.items():
        page.get_by_role("button", name=name).click()
        expect(listed(page)).to_have_text(ids)
        page.get_by_role("button", name=name, pressed=True).click()
    page.get_by_label("Label", exact=True).select_option("Label: cold")
    page.get_by_label("Search").press_sequentially('"a RUDE reply" parcel')
    expect(listed(page)).to_have_text(["c2", "c5"])
    page.reload()
    expect(page.locator("#count")).to_have_text("2 of 13 cases")
    page.get_by_label("Search").fill("messages")  # a word of the page's own, and of one error
    expect(page.locator("#case")).to_have_text("No case matches.")
    page.get_by_role("button", name="Clear filters").click()
    expect(listed(page)).to_have_count(13)


def test_each_case_has_a_link_and_an_error_shows_its_cause(run, page):
    visit(page, "#cases&case=broken")
    expect(page.locator(".outcome")).to_contain_text("invalid_input")
    expect(page.locator(".run")).to_contain_text("a case needs `messages`")
    assert title(page).get_by_role("link").get_attribute("href") == "#cases&case=broken"
    visit(page, "#cases&case=gone")
    expect(page.locator("#case")).to_contain_text("There is no case “gone”")


def test_the_keyboard_reaches_a_case_and_its_steps(run, page):
    visit(page)
    page.keyboard.press("/")
    page.keyboard.type("rude")
    expect(listed(page)).to_have_count(4)
    page.keyboard.press("Enter")
    expect(page.locator("#list a:focus > b")).to_have_text("c2")
    page.keyboard.press("ArrowDown")
    expect(title(page)).to_have_text("c5")
    page.keyboard.press("ArrowRight")
    expect(title(page)).to_have_text("c8")
    page.keyboard.type("jj")
    expect(page.locator(".step:focus")).to_contain_text("Final answer")
    page.keyboard.press("k")
    expect(page.locator(".step:focus")).to_contain_text("Parcel 8?")
    page.keyboard.press("Escape")
    expect(page.locator("#list a:focus > b")).to_have_text("c8")


def test_a_narrow_screen_shows_the_list_or_the_case_and_never_scrolls_sideways(run, page):
    page.set_viewport_size({"width": 360, "height": 700})
    overflow = "document.documentElement.scrollWidth - innerWidth"
    visit(page)
    page.get_by_text("All figures", exact=True).click()
    assert page.evaluate(overflow) <= 0
    page.get_by_role("link", name="Cases 13").first.click()
    for id in ("c0", "c0", "c4"):
        expect(page.locator("#case")).to_be_hidden()
        listed(page).get_by_text(id).click()
        expect(title(page)).to_have_text(id)
        expect(page.locator("#list")).to_be_hidden()
        assert page.evaluate(overflow) <= 0
        page.get_by_role("button", name="Cases").click()


def test_a_run_shows_its_steps_with_evidence_in_place_and_a_repeat_points_to_the_earlier_call(
    cli, provider, page
):
    quote = '12345678901234567890, "office": "Lisbon"'
    provider.answer(had_reason="no", evidence=[{"index": 6, "quote": quote}])
    score(cli, [{"id": "thrice", "messages": lookups(3)}], "redundant_tool_call")
    assert cli(*REPORT).stderr == "Wrote page.html.\n"
    visit(page, "#cases")
    turn = ["Input", "Model turn", "Tool result"]
    expect(page.locator(".step h3")).to_have_text(["Instructions", *turn * 3, "Final answer"])
    expect(page.locator("#step-messages-2")).to_contain_text("result in step 3, 178 characters")
    expect(page.locator("#step-messages-6 mark")).to_have_text(quote)
    page.locator("#step-messages-8").get_by_role("button", name="step 5").first.click()
    expect(page.locator("#step-messages-5")).to_be_focused()
    expect(panel(page, "Checked by code")).to_contain_text("in message 5 repeats message 2")
    expect(panel(page, "Judged by the model")).to_contain_text("Because had_reason.")
    panel(page, "Judged by the model").get_by_role("button", name="step 6").first.click()
    expect(page.locator("#step-messages-6 mark.current")).to_be_in_viewport()
    page.keyboard.press("e")
    expect(page.locator(".step:focus mark.current")).to_have_text(quote)


def test_a_long_result_folds_around_its_evidence(cli, provider, page):
    lines = [f"Line {n} of the 📦 handbook." for n in range(400)]
    messages = [user("Leave?"), *step("read", {}, "\n".join(lines)), says("Ten days.")]
    provider.answer(evidence=[{"index": 2, "quote": lines[250]}])
    score(cli, [{"messages": messages}])
    cli(*REPORT)
    visit(page, "#cases")
    result = page.locator("#step-messages-2")
    expect(result.locator("mark")).to_have_text(lines[250])
    expect(result).not_to_contain_text(lines[100])
    result.get_by_role("button", name="Show all").click()
    assert result.locator(".text").text_content() == "\n".join(lines)


def test_evidence_in_context_reference_and_across_a_call_is_marked(cli, provider, page):
    case = {"messages": lookups(1), "context": ["Noor moved."], "reference": "Porto, now."}
    (verdict,) = score(cli, [case])
    quotes = [("messages", 2, 'lookup({"id"'), ("context", 0, "moved"), ("reference", 0, "Porto")]
    evidence = [{"source": source, "index": n, "quote": quote} for source, n, quote in quotes]
    verdict["criteria"]["tone"]["evidence"] = evidence
    write_lines("verdicts.jsonl", [verdict])
    assert "warning" not in cli(*REPORT).stderr
    visit(page, "#cases")
    for source, index, quote in quotes:
        expect(page.locator(f"#step-{source}-{index} mark")).to_have_text(quote)


@pytest.mark.parametrize(
    "tool, options, reads",
    [
        ("read_file", [], "pay, travel"),
        ("open", ["--param", "read_tool=open"], "pay, travel"),
        ("open", [], "not found"),
    ],
)
def test_measures_hold_the_expected_against_the_actual(cli, page, tool, options, reads):
    messages = [
        user("Leave?"),
        *step(tool, {"name": "pay"}, "Pay is monthly."),
        *step(tool, {"name": "travel"}, "Take the train."),
        calls("final_answer", {"status": "decline", "answer": "I cannot say."}),
    ]
    usage = {"input_tokens": 12345, "output_tokens": 67, "latency_s": 2.5}
    expected = {"status": "answer", "reads": ["leave", "pay"]}
    case = {"messages": messages, "expected": expected, "run_usage": usage}
    save(checks_only("routed_answer", read_tool=tool), [case])
    cli(*REPORT, *options)
    visit(page, "#cases")
    measured = panel(page, "Measured")
    cells = ["status", "answer", "decline", "reads", "leave, pay", reads]
    expect(measured.locator("td")).to_have_text(cells)
    expect(measured.locator("dd")).to_have_text(["3", "12,345", "67", "2.5 s", "0.5", "travel"])


def test_a_saved_report_knows_the_parameters_of_its_judge(cli, page):
    messages = [
        user("Pay?"),
        *step("open", {"name": "pay"}, "Monthly."),
        calls("end", {"text": "A"}),
    ]
    case = {"messages": messages, "expected": {"reads": ["pay"]}, "label": "correct"}
    judge = checks_only("routed_answer", read_tool="open", final_tool="end", answer_field="text")
    jk.validate(judge, [case]).save("page.html")
    visit(page, "#cases")
    expect(panel(page, "Measured").locator("td")).to_have_text(["reads", "pay", "pay"])
    expect(page.locator(".step.answer .calling code")).to_have_text("end")
    expect(panel(page, "Checked by code")).to_contain_text("Were all the expected documents read?")


def test_a_pair_stands_side_by_side(cli, provider, page):
    looks = step("lookup", {"id": 1}, "Lisbon")
    pair = [[says("Looking."), *looks, says("In Lisbon.")], [*looks, *looks, says("In Porto.")]]
    provider.answer(
        lambda text: "first" if text.index("In Lisbon") < text.index("In Porto") else "second",
        evidence=[{"index": 11, "quote": "In Porto"}],
    )
    score(cli, [{"question": "Where?", "candidates": pair, "reference": "Lisbon"}], "preference")
    cli(*REPORT)
    visit(page, "#cases")
    first, second = (page.locator(".candidates > section").nth(n) for n in (0, 1))
    expect(first.locator(".index")).to_have_text(["2", "3", "4", "5"])
    expect(page.locator(".step.answer .text")).to_have_text(["In Lisbon.", "In Porto."])
    expect(second.locator("mark")).to_have_text("In Porto")
    expect(page.locator(".step.reference")).to_contain_text("Lisbon")
    expect(page.locator(".part > summary .name")).to_have_text(["as given", "swapped"])
    expect(page.locator(".outcome .badge.plain")).to_have_text("first")
    page.set_viewport_size({"width": 1600, "height": 900})
    assert first.bounding_box()["y"] == second.bounding_box()["y"]


def test_raters_notes_are_shown_and_previews_begin_where_they_differ(cli, provider, page):
    provider.answer(tone_in)
    opening = "Answer the customer below in a few words. " * 5
    score(cli, [case | {"question": opening + case["question"]} for case in tone_cases(3)])
    rows = ["id,rater,label,note", "c0,a,polite,warm", "c0,b,polite,a bit much", "c1,a,cold,"]
    Path("labels.csv").write_text("\n".join([*rows, "c2,a,,cannot tell"]))
    cli(*REPORT, "--labels", "labels.csv", "--label-source", "construction")
    visit(page)
    expect(page.locator(".matrix tbody .badge")).to_have_text(["polite", "cold", "rude"])
    visit(page, "#cases")
    expect(page.locator(".preview")).to_have_text(["…0?", "…1?", "…2?"])
    notes = page.locator(".outcome dt:text-is('Note') + dd")
    expect(notes).to_have_text(["a: warm", "b: a bit much"])
    visit(page, "#cases&case=c2")
    expect(notes).to_have_text(["a: cannot tell"])
    for rater, column in (("a", "notes"), ("b", "Comment")):
        Path(f"{rater}.csv").write_text(f"id,label,{column}\nc2,rude,curt")
    cli(*REPORT, "--labels", "a.csv", "--labels", "b.csv")
    page.reload()
    expect(notes).to_have_text(["a: curt", "b: curt"])


def test_abstention_cost_and_parts_are_shown(cli, provider, page):
    provider.answer(tone_in)
    first, second = score(cli, tone_cases(2))
    usage = {"requests": 2, "cost_usd": 0.0123}
    unsure = {"status": "abstained", "label": None, "score": None, "usage": usage}
    write_lines("verdicts.jsonl", [first | unsure | {"parts": [first, second]}, second])
    cli(*REPORT)
    visit(page)
    expect(page.locator("footer")).to_contain_text("$0.01")
    page.get_by_role("link", name="Abstained 1").first.click()
    expect(listed(page)).to_have_text(["c0"])
    expect(page.locator(".part > summary .badge")).to_have_text(["polite", "cold"])
    expect(panel(page, "Judging")).to_contain_text("$0.0123")


def test_two_runs_show_what_changed_each_with_its_own_transcripts(cli, provider, page):
    provider.answer(tone_in)
    cases = tone_cases(6)
    score(cli, cases[:5], output="old.jsonl")
    Path("cases.jsonl").rename("old-cases.jsonl")
    cases[1]["answer"], cases[3]["answer"] = "A polite reply.", "A rude reply."
    score(cli, cases[1:])
    Path("labels.csv").write_text("id,label\nc1,cold\nc2,rude\nc3,polite\nc4,cold\n")
    options = ("--labels", "labels.csv", "--label-source", "construction")
    cli("report", "old.jsonl", "--cases", "old-cases.jsonl", *REPORT[1:], *options)
    visit(page, "#changes")
    expect(page.locator("#view-changes .tile")).to_have_text(
        ["Higher score 1", "Lower score 1", "Only in the later run 1", "Only in the earlier run 1"]
    )
    expect(page.locator("#view-changes .reading")).to_contain_text("2 for the worse")
    page.get_by_role("link", name="Before polite, after rude: 1").click()
    expect(listed(page)).to_have_text(["c3"])
    expect(page.locator(".step.answer")).to_contain_text("A rude reply.")
    expect(panel(page, "Judged by the model")).to_contain_text("was polite")
    page.get_by_role("link", name="old.jsonl").click()
    expect(page.locator(".step.answer")).to_contain_text("A polite reply.")
    visit(page, "#cases&change=removed")
    expect(title(page)).to_have_text("c0")


@pytest.mark.parametrize("model, flaky", [("openai:m", 1), ("openai:other", 0)])
def test_a_flip_is_a_flake_only_with_the_same_judge(cli, provider, page, model, flaky):
    write_lines("old.jsonl", [jk.Judge(TONE, model)(tone_cases(2)[1]).to_dict()])
    provider.answer(tone_in)
    score(cli, tone_cases(2)[1:])
    cli("report", "old.jsonl", *REPORT[1:])
    visit(page, "#cases")
    expect(page.get_by_role("button", name="Changed 1")).to_be_visible()
    expect(page.get_by_role("button", name="Flaky")).to_have_count(flaky)


def test_save_plots_the_ceiling_and_reliability_and_every_cell_finds_its_cases(cli, page):
    said = {f"c{n}": LABELS[n % 3] for n in range(150)}
    raters = {"a": {**said, "c0": "rude", "c3": "rude"}, "b": {**said, "c0": "rude", "c4": None}}
    confidence = {id: 0.55 + n % 4 / 10 for n, id in enumerate(said)}
    report = jk.agree(said, raters, confidence=confidence, label_source="construction")
    report.save("page.html", cases=tone_cases(150))
    visit(page)
    expect(page.locator(".ceiling")).to_contain_text(f"{report.other_raters.kappa:.2f}")
    expect(page.locator(".plot circle")).to_have_count(4)
    page.get_by_role("link", name="Given rude, judge polite: 3").click()
    expect(listed(page)).to_have_text(["c0", "c3"])
    visit(page, "#cases&disagrees=1")
    expect(listed(page)).to_have_text(sorted(found.id for found in report.disagreements))
    visit(page, "#cases&case=c99")
    expect(page.locator(".run")).to_contain_text("Parcel 99?")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".run")).to_contain_text("Parcel 100?")
    expect(listed(page)).to_have_count(50)
    page.get_by_role("link", name="Previous").click()
    expect(listed(page)).to_have_count(100)


def test_markup_anywhere_stays_text_and_nothing_is_fetched(cli, provider, page):
    rubric = jk.Rubric(name=MARKUP, question=MARKUP, labels={MARKUP: 1, "__proto__": 0})
    messages = [user(MARKUP), *step(MARKUP, {MARKUP: MARKUP}, MARKUP), says(f"{MARKUP} \ud83d")]
    case = {"id": MARKUP, "messages": messages, "set": MARKUP, "metadata": {MARKUP: MARKUP}}
    case |= {"labels": {MARKUP: MARKUP, "b": "__proto__"}, "label_source": "construction"}
    evidence = [{"index": 0, "quote": MARKUP}]
    provider.say(json.dumps({"label": MARKUP, "explanation": MARKUP, "evidence": evidence}))
    cases = [case | {"expected": {MARKUP: MARKUP}}, case, case | {"id": "\ud83d"}]
    jk.validate(jk.Judge(rubric, "openai:m"), cases).save("page.html")
    visit(page)
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator(".matrix .badge").first).to_have_text(MARKUP)
    page.locator(".matrix a").first.click()
    for n, id in enumerate([MARKUP, f"{MARKUP} (2)"]):
        listed(page).nth(n).click()
        page.reload()
        expect(title(page)).to_have_text(id)
    for part in (".step mark", ".explanation", ".outcome .badge", ".calling code", ".result .text"):
        expect(page.locator(part).first).to_have_text(MARKUP)
    listed(page).nth(2).click()
    expect(title(page)).to_have_text(re.compile("^.$"))


def test_verdicts_alone_make_a_page_even_if_all_are_errors(cli, provider, page):
    provider.say("no verdict")
    score(cli, [case | {"label": "rude"} for case in tone_cases(2)])
    assert cli(*REPORT).returncode == 0
    assert "No case has both a verdict and an overall label" in Path("page.html").read_text()
    assert "--cases" in cli("report", "verdicts.jsonl", "-o", "page.html").stderr
    visit(page, "#cases")
    expect(page.locator(".run")).to_contain_text("no transcript")
    expect(page.locator(".outcome")).to_contain_text("bad_reply")


def test_transcripts_that_were_not_the_judged_ones_draw_warnings(cli, provider):
    provider.answer(evidence=[{"index": 1, "quote": "reply"}])
    score(cli, tone_cases(3))
    write_lines("cases.jsonl", [{"id": "c0", "q": "Hi", "a": "Hello."}, {"id": "c1", "a": "reply"}])
    result = cli(*REPORT, "--field", "question=q", "--field", "answer=a", "--any-transcript")
    for warning in ("no transcript: 1 (c2)", "evidence is not in the transcript: 2 (c0, c1)"):
        assert warning in result.stderr
        assert warning in Path("page.html").read_text()


def test_a_named_set_gives_its_transcripts_and_labels(cli, provider):
    options = ("--split", "dev", "--limit", "5", "--model", "openai:m", "--json")
    found = json.loads(cli("validate", "task_success", *options, "-o", "verdicts.jsonl").stdout)
    cli("report", "verdicts.jsonl", "--cases", "task_success", "-o", "page.html")
    assert found["reading"].split(". ")[0] in Path("page.html").read_text()


def test_a_named_set_gives_the_labels_for_the_rubric_of_the_verdicts(cli, monkeypatch):
    monkeypatch.setenv("JUDGEKIT_DATA", str(shared_file("data")))
    judge = ("--rubric", "step_quality", "--model", "recorded:gpt-5.2-medium")
    cli("validate", "agentprocessbench", *judge, "--limit", "5", "-o", "verdicts.jsonl")
    cli("report", "verdicts.jsonl", "--cases", "agentprocessbench", "-o", "page.html")
    assert "first wrong step" in Path("page.html").read_text()


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("cases.jsonl -o page.html", "cases.jsonl, line 1: not a verdict"),
        ("verdicts.csv -o page.html", "score with -o NAME.jsonl"),
        ("gone.jsonl -o page.html", "gone.jsonl: no such file"),
        ("verdicts.jsonl -o cases.jsonl", "end the name of the page with .html"),
        ("verdicts.jsonl --cases task_success -o page.html", "no id is in both verdicts.jsonl"),
        ("verdicts.jsonl --cases cases.jsonl --cases cases.jsonl -o page.html", "--cases once"),
        ("verdicts.jsonl --rubric groundedness -o page.html", "from the rubric tone, has labels"),
        ("verdicts.jsonl --human ann -o page.html", "columns of --labels or --cases"),
    ],
)
def test_bad_input_names_its_cause_and_harms_no_file(run, cli, arguments, cause):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = cli("report", *arguments.split())
    assert (result.returncode, cause in result.stderr) == (2, True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
