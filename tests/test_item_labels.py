"""Validation by item, on runs and labels that are made by construction."""

import json
import random

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from support import says, shared_file, step, user, write_lines

import judgekit as jk

SCORES = {"right": 1, "neutral": 0.5, "wrong": 0, "yes": 1, "no": 0}
STEPS = (1, 3, 5, 7)
SENTENCES = ("The mill opened in 1902.", "It made paper.", "Its owner was Ada Holt.")
ANSWER = " ".join(SENTENCES)
CLAIMS = ((0, 24), (25, 39), (40, 63))


def verdict(id, rubric, criterion, overall, findings):
    worst = min((f["label"] for f in findings), key=SCORES.get)
    result = {"label": worst, "score": SCORES[worst], "by": "model", "findings": findings}
    made = {"rubric": rubric, "rubric_hash": "0", "model": "made", "judgekit": "0"}
    fields = {"id": id, "status": "ok", "label": overall, "criteria": {criterion: result}}
    return jk.Verdict(**fields, provenance=made)


def finding(key, label, **span):
    kind, score = key.split(":")[0], SCORES[label]
    judged = {"label": label, "score": score, "passed": score == 1}
    return {"kind": kind, "key": key, "span": span, **judged}


def on_steps(id, *labels, cause=None, rubric="step_quality"):
    findings = [finding(f"step:{n}", x, index=n) for n, x in zip(STEPS, labels, strict=False)]
    if cause is not None:
        findings[labels.index("wrong")]["cause"] = {"index": cause, "quote": "Go on."}
    return verdict(id, rubric, "step", "flawed" if "wrong" in labels else "sound", findings)


def on_claims(id, *labels):
    findings = [
        finding(f"claim:1:{start}-{end}", label, index=1, start=start, end=end)
        for (start, end), label in zip(CLAIMS, labels, strict=True)
    ]
    overall = "ungrounded" if "no" in labels else "grounded"
    return verdict(id, "groundedness", "grounded", overall, findings)


def run(id, item_labels=None, **fields):
    messages = [message for _ in STEPS for message in (user("Go on."), says("Done."))]
    return {"id": id, "messages": messages, "item_labels": item_labels, **fields}


def answer(id, item_labels, **fields):
    row = {"id": id, "question": "What of the mill?", "answer": ANSWER, "context": "A mill."}
    return {**row, "item_labels": item_labels, **fields}


def keyed(*labels, **more):
    return [{"item": f"step:{n}", "label": x, **more} for n, x in zip(STEPS, labels, strict=False)]


def first_of(labels):
    return STEPS[list(labels).index("wrong")] if "wrong" in labels else None


@pytest.fixture
def validate(tmp_path):
    def replay(verdicts, cases, **options):
        path = write_lines(tmp_path / "verdicts.jsonl", [v.to_dict() for v in verdicts])
        judge = jk.Judge(verdicts[0].provenance.rubric, model=f"recorded:{path}")
        return jk.validate(judge, cases, **options)

    return replay


@pytest.fixture
def graded():
    """Thirty runs: the judge's label for each step, and those of two raters."""
    draw, labels = random.Random(0), ["right"] * 4 + ["neutral", "wrong"]
    truth = [draw.choices(labels, k=4) for _ in range(30)]

    def noisy():
        return [[x if draw.random() < 0.7 else draw.choice(labels) for x in row] for row in truth]

    return noisy(), noisy(), noisy()


def verdicts_of(judge):
    return [on_steps(f"r{n}", *row) for n, row in enumerate(judge)]


def kappa(one, other):
    return pytest.approx(metrics.cohen_kappa_score(np.ravel(one), np.ravel(other)))


def test_steps_match_scikit_learn_and_need_no_overall_label(validate, graded):
    judge, given, _ = graded
    report = validate(verdicts_of(judge), [run(f"r{n}", keyed(*x)) for n, x in enumerate(given)])
    found, truth, said = report.items["step"], np.ravel(given), np.ravel(judge)
    assert (report.judged, report.by_item_alone, report.kappa.value) == (0, 30, None)
    assert (found.judged, found.cases, found.kappa.value) == (120, 30, kappa(judge, given))
    assert found.accuracy.value == pytest.approx((truth == said).mean())
    assert found.f1.value == pytest.approx(metrics.f1_score(truth == "wrong", said == "wrong"))
    assert found.constant == "right"
    assert found.constant_accuracy.value == pytest.approx((truth == "right").mean())
    always = metrics.f1_score(truth == "wrong", np.ones(120, bool))
    assert found.constant_f1.value == pytest.approx(always)
    assert found.confusion["right"]["wrong"] == ((truth == "right") & (said == "wrong")).sum()
    assert len(found.disagreements) == (truth != said).sum()
    pairs = [(first_of(a), first_of(b)) for a, b in zip(given, judge, strict=True)]
    assert found.first.accuracy.value == pytest.approx(np.mean([a == b for a, b in pairs]))
    assert found.first.failed == sum(a is not None for a, _ in pairs)
    assert found.first.placed == sum(a == b is not None for a, b in pairs)
    assert found.first.constant == "none"
    assert found.first.constant_accuracy.value == pytest.approx(1 - found.first.failed / 30)
    rows = {row["figure"]: row for row in report.to_rows() if not row["label"]}
    assert rows["items.kappa"]["value"] == found.kappa.value
    assert (rows["items.first.accuracy"]["n"], rows["items.f1"]["criterion"]) == (30, "step")
    assert jk.Report.model_validate_json(report.to_json()).items == report.items
    assert f"| kappa | {found.kappa} | 0.000 (any) |" in report.to_markdown()


def test_a_first_label_may_name_a_user_message_and_feeds_nothing_else(validate):
    def first(position):
        return [{"item": f"step:{position}", "label": "wrong", "first": True}]

    verdicts = [
        on_steps("a", "right", "wrong", "wrong", "right", cause=2),
        on_steps("b", "neutral", "right", "wrong", "right"),
        on_steps("c", "neutral", "right", "right", "right"),
        on_steps("d", "neutral", "right", "right", "right"),
    ]
    cases = [run("a", first(2)), run("b", first(5)), run("c", first(5)), run("d", [])]
    found = validate(verdicts, cases).items["step"]
    assert (found.judged, found.kappa.value) == (0, None)
    assert (found.first.accuracy.value, found.first.failed, found.first.placed) == (0.75, 3, 2)
    assert (found.first.constant, found.first.constant_accuracy.value) == ("5", 0.5)
    assert [(d.id, d.given, d.judge) for d in found.first.disagreements] == [("c", "5", "none")]


def test_a_step_without_a_label_is_not_taken_for_right(validate):
    verdicts = [on_steps(id, "right", "wrong", "right", "right") for id in "ab"]
    report = validate(verdicts, [run("a", {"step:3": "wrong"}), run("b", keyed("wrong"))])
    found = report.items["step"]
    assert (found.judged, found.unlabelled, found.first.cases) == (2, 6, 1)
    assert "if only faults were marked" in " ".join(report.warnings)
    assert "do not show the first wrong step: 1 (a)" in " ".join(report.warnings)


def test_spans_are_measured_on_characters_and_label_the_claims_that_they_overlap(validate):
    draw, verdicts, cases = random.Random(1), [], []
    marked, flagged, by_claim, said = [], [], [], []
    for n in range(40):
        labels = draw.choices(["yes", "yes", "no"], k=3)
        starts = [draw.randrange(55) for _ in range(draw.randrange(3))]
        spans = [(start, start + draw.randint(1, 8)) for start in starts]
        verdicts.append(on_claims(f"a{n}", *labels))
        cases.append(answer(f"a{n}", [{"start": a, "end": b} for a, b in spans]))
        own = [any(a <= at < b for a, b in spans) for at in range(len(ANSWER))]
        failing = [place for place, x in zip(CLAIMS, labels, strict=True) if x == "no"]
        marked += own
        flagged += [any(a <= at < b for a, b in failing) for at in range(len(ANSWER))]
        by_claim += ["no" if any(own[a:b]) else "yes" for a, b in CLAIMS]
        said += labels
    expected = metrics.precision_recall_fscore_support(marked, flagged, average="binary")[:3]
    without_texts = {case["id"]: case["item_labels"] for case in cases}
    for report in (validate(verdicts, cases), jk.agree(verdicts, without_texts)):
        found, spans = report.items["grounded"], report.items["grounded"].spans
        assert [spans.precision.value, spans.recall.value, spans.f1.value] == pytest.approx(
            expected
        )
        always = metrics.f1_score(marked, [True] * len(marked))
        assert (spans.cases, spans.constant_f1.value) == (40, pytest.approx(always))
        assert (found.kappa.value, found.first) == (kappa(by_claim, said), None)


def test_labels_that_cannot_be_used_are_counted_and_imply_nothing(validate):
    given = {
        "sound": [{"start": 0, "end": 3}],
        "beyond": [{"start": 60, "end": 99}],
        "backwards": [{"start": 9, "end": 4}],
        "question": [{"index": 0, "start": 0, "end": 3}],
        "key": [{"item": "claim:1:0-5", "label": "no"}],
        "word": [{"start": 0, "end": 3, "label": "nope"}, {"start": 30, "end": 33}],
        "kind": [{"item": "step:1", "label": "no"}],
        "twice": [{"item": "claim:1:0-24", "label": x} for x in ("yes", "no")],
        "half": [{"start": 4}],
    }
    verdicts = [on_claims(id, "no", "yes", "yes") for id in given]
    report = validate(verdicts, [answer(id, x, label="ungrounded") for id, x in given.items()])
    named = [name.split(":")[0] for names in report.unused_item_labels.values() for name in names]
    assert sorted(named) == sorted([*given, "twice"][1:])
    found = report.items["grounded"]
    assert (found.judged, found.spans.cases, report.judged) == (4, 1, 9)
    assert "spans outside their text: 2 (beyond: characters 60-99" in " ".join(report.warnings)


def test_an_errored_verdict_is_not_taken_for_nothing_found(validate):
    sound = on_steps("a", "right", "right", "right", "right")
    error = {"status": "error", "label": None, "error": {"kind": "timeout", "message": "late"}}
    verdicts = [sound.model_copy(update={"id": f"r{n}"}) for n in range(30)]
    verdicts[0] = jk.Verdict(**verdicts[0].to_dict() | error)
    report = validate(verdicts, [run(v.id, []) for v in verdicts])
    assert (report.errors, report.items["step"].first.cases) == (1, 29)
    report.require(first_accuracy=0.8)
    with pytest.raises(AssertionError, match="1 of 30 cases errored"):
        report.require(max_errored=0)


def test_a_criterion_that_was_answered_as_a_whole_says_what_to_do(provider):
    criterion = {"question": "Is it so?", "each": "claim"}
    outcome = [{"label": "good", "all": {"sound": "yes"}}, {"label": "bad"}]
    labels = {"good": 1, "bad": 0}
    rubric = jk.Rubric(name="own", labels=labels, criteria={"sound": criterion}, outcome=outcome)
    cases = [answer("a", [{"start": 0, "end": 3}]), answer("b", [])]
    report = jk.validate(jk.Judge(rubric, model="openai:gpt-test"), cases)
    assert report.items == {}
    assert "`findings: true`" in " ".join(report.warnings)
    with pytest.raises(jk.JudgekitError, match="`findings: true`"):
        jk.agree(report.verdicts, {case["id"]: case["item_labels"] for case in cases})


def test_a_hosted_models_findings_are_validated_and_it_never_sees_the_labels(provider):
    provider.answer_items(lambda _, number: "unsupported" if number == 2 else "supported")
    cases = [answer("a", [{"start": 28, "end": 32, "note": "zebra"}]), answer("b", [])]
    report = jk.validate(jk.Judge("groundedness", model="openai:gpt-test"), cases)
    assert report.warnings == []
    found = report.items["grounded"]
    assert found.confusion == {"yes": {"yes": 4, "no": 1}, "no": {"yes": 0, "no": 1}}
    assert found.spans.precision.value == pytest.approx(4 / 28)
    assert "zebra" not in json.dumps(provider.requests)


def test_a_step_with_no_finding_passes_a_code_check():
    again = [user("Look."), *step("ls", {}, "a"), *step("ls", {}, "a"), says("It is a.")]
    cases = [
        {"id": "a", "messages": again, "item_labels": {"step:3": "yes", "step:5": "yes"}},
        {"id": "b", "messages": again, "item_labels": []},
        {"id": "c", "messages": [user("Hi."), says("Hi.")], "item_labels": {"step:1": "no"}},
    ]
    report = jk.validate(jk.Judge("looping"), cases)
    again = jk.agree(report.verdicts, {case["id"]: case["item_labels"] for case in cases})
    for found in (report.items["looping"], again.items["looping"]):
        assert found.confusion == {"yes": {"yes": 1, "no": 1}, "no": {"yes": 1, "no": 3}}
        assert (found.failing, found.unlabelled) == ("yes", 1)


@pytest.mark.parametrize("value", ["shoes", 7, ["a", "b"], {"sku": 4}, [{"sku": 4}]])
def test_an_unrelated_key_of_that_name_breaks_nothing(value):
    row = run("a", value, label="progressing")
    report = jk.validate(jk.Judge("looping"), [row, run("b", label="looping")])
    assert (report.judged, report.accuracy.value) == (2, 0.5)
    assert report.verdicts[0].case.metadata == {"item_labels": value}
    assert report.items == {}


def two_raters(form, ann, bo, folder):
    """The same labels in each form, as the arguments that follow the verdicts."""
    raters = {"ann": ann, "bo": bo}
    cells = [(f"r{n}", at, k, n) for n in range(len(ann)) for k, at in enumerate(STEPS)]

    def table(name, rows):
        pd.DataFrame(rows).to_csv(folder / name, index=False)
        return ["--labels", name]

    if form == "cases":
        rows = [
            run(f"r{n}", keyed(*a, rater="ann") + keyed(*b, rater="bo"))
            for n, (a, b) in enumerate(zip(ann, bo, strict=True))
        ]
        return ["--labels", write_lines(folder / "cases.jsonl", rows)]
    if form == "page":
        fixed = {"labels_format": 1, "label": None, "label_source": "construction"}
        rows = [
            {**fixed, "id": f"r{n}", "rater": name, "item_labels": keyed(*row, criterion="step")}
            for name, given in raters.items()
            for n, row in enumerate(given)
        ]
        return ["--labels", write_lines(folder / "page.jsonl", rows)]
    if form == "wide":
        rows = [{"id": id, "step": at, "ann": ann[n][k], "bo": bo[n][k]} for id, at, k, n in cells]
        return table("wide.csv", rows)
    each = {
        name: [{"case": id, "item": f"step:{at}", "label": given[n][k]} for id, at, k, n in cells]
        for name, given in raters.items()
    }
    if form == "files":
        return [part for name in each for part in table(f"{name}.csv", each[name])]
    each["gpt-4o"] = each["ann"]
    return table("long.csv", [{**row, "rater": name} for name in each for row in each[name]])


@pytest.mark.parametrize("form", ["cases", "page", "wide", "long", "files"])
def test_several_raters_count_as_they_do_on_cases(form, graded, cli, tmp_path):
    judge, ann, bo = graded
    write_lines("v.jsonl", [v.to_dict() for v in verdicts_of(judge)])
    done = cli("agree", "v.jsonl", *two_raters(form, ann, bo, tmp_path), "--json")
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)["items"]["step"]
    mean = np.mean([kappa(judge, given).expected for given in (ann, bo)])
    assert (found["raters"], found["basis"]) == (["ann", "bo"], "each rater")
    assert found["kappa"]["value"] == pytest.approx(mean)
    assert (found["humans"] or found["other_raters"])["kappa"]["value"] == kappa(ann, bo)
    hits = [first_of(a) == first_of(b) for x in (ann, bo) for a, b in zip(x, judge, strict=True)]
    assert found["first"]["accuracy"]["value"] == pytest.approx(np.mean(hits))


def test_an_adjudicated_label_replaces_the_raters(graded):
    judge, ann, bo = graded
    ids = np.repeat([f"r{n}" for n in range(30)], 4)
    sheet = {"id": ids, "step": STEPS * 30, "ann": np.ravel(ann), "bo": np.ravel(bo)}
    sheet["final"] = np.where(sheet["ann"] == sheet["bo"], None, sheet["bo"])
    found = jk.agree(verdicts_of(judge), pd.DataFrame(sheet)).items["step"]
    assert (found.basis, found.kappa.value) == ("adjudicated", kappa(judge, bo))


def agree_with(text, verdicts, tmp_path, **options):
    (tmp_path / "sheet.csv").write_text(text.replace(" ", "\n"))
    return jk.agree(verdicts, tmp_path / "sheet.csv", **options)


@pytest.mark.parametrize(
    "text",
    [
        "id,start,end a,0,12 a,30,34 b,,",
        "id,start,end,text,label a,0,12,The,no a,30,34,made, b,,,,",
        "id,index,start,end,rater a,1,0,12,ann a,1,30,34,ann b,,,,ann",
    ],
)
def test_a_sheet_of_spans(text, tmp_path):
    verdicts = [on_claims("a", "no", "yes", "yes"), on_claims("b", "yes", "no", "yes")]
    report = agree_with(text, verdicts, tmp_path)
    spans = report.items["grounded"].spans
    assert [spans.precision.value, spans.recall.value] == pytest.approx([12 / 38, 12 / 16])
    assert (report.judged, report.warnings) == (0, [])
    assert report.columns["sheet.csv"]["items"][:2] == ["start", "end"]


@pytest.mark.parametrize(
    "text",
    [
        "item,label a,flawed b,sound",
        "id,step,label a,3,flawed b,1,sound",
        "id,start,end,label a,100,160,flawed b,200,290,sound",
        "id,item,label a,sku:1,flawed b,sku:2,sound",
        "id,item,label a,step:1,flawed b,,sound",
        "id,step,rater,label a,1,ann,flawed a,2,bo,flawed b,1,ann,sound b,2,bo,sound",
    ],
)
def test_a_plain_sheet_is_not_taken_for_items(text, tmp_path):
    report = agree_with(text, [on_steps("a", "wrong"), on_steps("b", "right")], tmp_path)
    assert (report.judged, report.accuracy.value, report.items) == (2, 1, {})


@pytest.mark.parametrize(
    "text", ["id,step,first a,3,true b,,", "id,step,first,label a,3,1,wrong b,,,"]
)
def test_a_sheet_of_first_wrong_steps(text, tmp_path):
    verdicts = [on_steps("a", "right", "wrong"), on_steps("b", "wrong", "right")]
    found = agree_with(text, verdicts, tmp_path).items["step"]
    assert (found.judged, found.first.accuracy.value, found.first.placed) == (0, 0.5, 1)


def test_a_models_item_labels_never_pass_for_peoples(tmp_path):
    verdicts = [on_steps("a", "right")]
    text = "id,step,rater,label,label_source a,1,ann,right,human a,1,bo,wrong,model"
    found = agree_with(text, verdicts, tmp_path).items["step"]
    assert (found.raters, found.label_source, found.accuracy.value) == (["ann"], "human", 1)
    found = agree_with("id,step,rater,label a,1,gpt-4o,right", verdicts, tmp_path).items["step"]
    assert found.label_source == "model"


def test_ids_that_look_like_keys_are_still_ids():
    judged = {"turn:1": "pass", "turn:2": "fail"}
    assert jk.agree(judged, {"ann": judged, "bo": judged}).raters == ["ann", "bo"]


def test_a_sheet_with_two_readings_is_refused_until_the_option_settles_it(tmp_path):
    verdicts = [on_steps("a", "right", "wrong", rubric="own"), on_steps("b", "right", rubric="own")]
    verdicts = [v.model_copy(update={"label": v.criteria["step"].label}) for v in verdicts]
    text = "id,step,label a,1,wrong b,1,right"
    with pytest.raises(jk.JudgekitError, match="give --item step, and if not, --item none"):
        agree_with(text, verdicts, tmp_path)
    assert agree_with(text, verdicts, tmp_path, item="none").accuracy.value == 1
    assert agree_with(text, verdicts, tmp_path, item="step").items["step"].accuracy.value == 0.5


def test_a_column_and_words_of_the_users_own(tmp_path):
    verdicts, aliases = [on_steps("a", "right", "wrong")], {"1": "right", "-1": "wrong"}
    text = "id,position,label a,1,1 a,3,-1"
    report = agree_with(text, verdicts, tmp_path, item="position", aliases=aliases)
    assert (report.items["step"].judged, report.items["step"].accuracy.value) == (2, 1)


def test_a_label_that_the_verdicts_do_not_show_needs_the_rubric():
    verdicts = [on_steps("a", "right", "neutral", rubric="own")]
    with pytest.raises(jk.JudgekitError, match="--rubric"):
        jk.agree(verdicts, {"a": keyed("right", "wrong")})
    report = jk.agree(verdicts, {"a": keyed("right", "wrong")}, rubric="step_quality")
    assert report.items["step"].accuracy.value == 0.5


def test_the_commands_print_and_gate_item_figures(graded, cli):
    judge, given, _ = graded
    write_lines("v.jsonl", [v.to_dict() for v in verdicts_of(judge)])
    write_lines("cases.jsonl", [run(f"r{n}", keyed(*x)) for n, x in enumerate(given)])
    replay = "validate", "cases.jsonl", "--rubric", "step_quality", "--model", "recorded:v.jsonl"
    for command in (replay, ("agree", "cases.jsonl", "--judge", "v.jsonl")):
        done = cli(*command, "--min-item-kappa", 0)
        assert (done.returncode, "By item: step" in done.stdout) == (0, True)
        done = cli(*command, "--min-item-kappa", 0.9)
        assert (done.returncode, "item_kappa of step is" in done.stderr) == (1, True)
        assert cli(*command, "--min-kappa", 0).returncode == 1


@pytest.mark.slow
def test_intervals_cover_the_truth_when_a_cases_items_are_alike():
    """In a fifth of the answers the judge is wrong on most claims, and elsewhere on few."""
    draw, covered = np.random.default_rng(0), []
    bad, error = 0.3, 0.2 * 0.9 + 0.8 * 0.025
    flagged = bad * (1 - error) + (1 - bad) * error
    chance = bad * flagged + (1 - bad) * (1 - flagged)
    f1 = 2 * bad * (1 - error) / (bad + flagged)
    truths = 1 - error, (1 - error - chance) / (1 - chance), f1, f1
    for _ in range(200):
        truth = draw.random((40, 3)) < draw.beta(bad, 1 - bad, (40, 1))
        said = truth ^ (draw.random((40, 3)) < draw.choice([0.9, 0.025], (40, 1), p=[0.2, 0.8]))
        verdicts = [on_claims(str(n), *np.where(row, "no", "yes")) for n, row in enumerate(said)]
        spans = [[{"start": a, "end": b} for a, b in np.array(CLAIMS)[row]] for row in truth]
        found = jk.agree(verdicts, dict(enumerate(spans))).items["grounded"]
        figures = found.accuracy, found.kappa, found.f1, found.spans.f1
        covered.append([x.low <= true <= x.high for x, true in zip(figures, truths, strict=True)])
    assert np.mean(covered, 0).min() >= 0.92


@pytest.mark.slow
def test_the_published_step_figures_of_agentprocessbench(monkeypatch):
    monkeypatch.setenv("JUDGEKIT_DATA", str(shared_file("data")))
    name, model = "agentprocessbench", "recorded:gpt-5.2-medium"
    for report in (
        jk.validate(jk.Judge("step_quality", model=model), name),
        jk.agree(name, judge=model, rubric="step_quality"),
    ):
        found, first = report.items["step"], report.items["step"].first
        figures = found.kappa, found.accuracy, first.accuracy, first.constant_accuracy
        assert [round(x.value, 4) for x in figures] == [0.4296, 0.7234, 0.732, 0.584]
        assert (found.judged, first.placed, first.failed) == (734, 44, 104)
