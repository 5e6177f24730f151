"""Labels belong to a transcript and a rubric, and every labelled case needs a verdict."""

import json
from pathlib import Path

import pandas as pd
import pytest
from openpyxl import load_workbook
from pages import LABELS, tone_cases, tone_in
from support import TONE, says, shared_file, step, user, write_lines

import judgekit as jk
from judgekit.labels.label_store import Answer, LabelStore

MODEL = ("--rubric", TONE, "--model", "openai:m")
GATE = ("--min-kappa", 0.3)


@pytest.fixture(autouse=True)
def perfect_judge(cli, provider):
    provider.answer(tone_in)


def runs(result="Found.", count=6):
    """Runs without ids, so that their positions stand for them."""
    turns = ([user(f"Parcel {n}?"), *step("find", {"n": n}, result)] for n in range(count))
    return [{"messages": [*t, says(f"A {LABELS[n % 3]} reply.")]} for n, t in enumerate(turns)]


def label_all(cases, path="labels.jsonl", rater="ann", rubric=TONE):
    """Write what the labelling page writes for a rater who is always right."""
    store = LabelStore(Path(path), jk.Rubric.load(rubric), rater, "model")
    for case in jk.read_cases(cases):
        store.save(case, Answer(label=tone_in(case.transcript.messages[-1].content)), None)


def both_commands(cli, *options, labels="labels.jsonl"):
    cli("score", "cases.jsonl", *MODEL, "-o", "verdicts.jsonl")
    yield cli("validate", "cases.jsonl", *MODEL, "--labels", labels, "--json", *options)
    yield cli("agree", "verdicts.jsonl", "--labels", labels, "--json", *options)


@pytest.mark.parametrize("changed", [runs()[1:], runs()[::-1], runs("Lost.")])
def test_labels_never_land_on_another_transcript(cli, changed):
    label_all(write_lines("cases.jsonl", runs()))
    assert [json.loads(done.stdout)["kappa"]["value"] for done in both_commands(cli)] == [1, 1]
    write_lines("cases.jsonl", changed)
    for done in both_commands(cli):
        assert done.returncode == 2 and "--any-transcript" in done.stderr
    for done in both_commands(cli, "--any-transcript"):
        assert "other transcripts" in json.loads(done.stdout)["warnings"][0]
    rater = ("--rater", "ann", "--label-source", "model")
    again = cli("label", "cases.jsonl", "--rubric", TONE, *rater, "-o", "labels.jsonl")
    assert again.returncode == 2 and "other transcripts" in again.stderr


def test_the_hashes_of_the_last_release_still_match_their_own_cases(cli):
    label_all(write_lines("cases.jsonl", runs()))
    rows = pd.read_json("labels.jsonl", lines=True, dtype=False)
    write_lines("labels.jsonl", rows.assign(case_hash=rows.case_hash.str[:12]).to_dict("records"))
    assert [done.returncode for done in both_commands(cli)] == [0, 0]
    write_lines("cases.jsonl", runs()[1:])
    assert [done.returncode for done in both_commands(cli)] == [2, 2]


@pytest.mark.parametrize("name", ["s.csv", "s.xlsx"])
@pytest.mark.parametrize("flat", [True, False])
def test_a_filled_sample_knows_its_transcripts(cli, name, flat):
    cases = [{**case, "id": None} for case in tone_cases(6)] if flat else runs()
    jk.sample(write_lines("cases.jsonl", cases), name)
    read, write = (pd.read_csv, "to_csv") if name == "s.csv" else (pd.read_excel, "to_excel")
    sheet = read(name)
    getattr(sheet.assign(label=[LABELS[(n - 1) % 3] for n in sheet.id]), write)(name, index=False)
    options = ["validate", "cases.jsonl", *MODEL, "--labels", name, "--json"]
    assert json.loads(cli(*options).stdout)["kappa"]["value"] == 1
    write_lines("cases.jsonl", cases[1:])
    assert "--any-transcript" in cli(*options).stderr


def copy_of_tone(path, old, new):
    Path(path).write_text(TONE.read_text().replace(old, new))
    return path


def test_labels_of_another_rubric_are_refused_unless_meant(cli):
    other = copy_of_tone("other.yaml", "name: tone", "name: accuracy")
    label_all(write_lines("cases.jsonl", runs()), rubric=other)
    for done in both_commands(cli):
        assert done.returncode == 2 and "accuracy, not tone" in done.stderr
    for done in both_commands(cli, "--any-rubric"):
        assert json.loads(done.stdout)["kappa"]["value"] == 1


def test_a_workbook_from_sample_knows_its_rubric(cli):
    other = copy_of_tone("other.yaml", "name: tone", "name: accuracy")
    jk.sample(write_lines("cases.jsonl", runs()), "s.xlsx", rubric=other)
    book = load_workbook("s.xlsx")
    for row in book["cases"].iter_rows(min_row=2):
        row[-2].value = "polite"
    book["cases"].cell(1, 5, "date")
    book.save("S.XLSX")
    assert all("--any-rubric" in done.stderr for done in both_commands(cli, labels="S.XLSX"))


def test_an_edited_copy_of_the_rubric_is_the_same_rubric(cli):
    edited = copy_of_tone("edited.yaml", "the customer", "the caller")
    label_all(write_lines("cases.jsonl", runs()), rubric=edited)
    assert [done.returncode for done in both_commands(cli)] == [0, 0]


def test_a_name_in_two_letter_cases_and_two_files_is_one_rater(cli):
    write_lines("cases.jsonl", runs())
    label_all("cases.jsonl")
    label_all("cases.jsonl", "more.jsonl", "Ann")
    for done in both_commands(cli, "--labels", "more.jsonl"):
        report = json.loads(done.stdout)
        assert (report["raters"], report["other_raters"]) == (["ann"], None)


def test_two_raters_need_no_judge(cli):
    label_all(write_lines("cases.jsonl", runs()))
    store = LabelStore(Path("labels.jsonl"), jk.Rubric.load(TONE), "bo", "model")
    for case, label in zip(jk.read_cases("cases.jsonl"), ["rude", *(LABELS * 2)[1:]], strict=True):
        store.save(case, Answer(label=label), None)
    report = json.loads(cli("agree", "labels.jsonl", "--json").stdout)
    assert (report["kappa"]["value"], report["raters"]) == (pytest.approx(0.75), ["ann", "bo"])
    assert [(d["id"], d["labels"]) for d in report["disagreements"]] == [
        ("1", {"ann": "polite", "bo": "rude"})
    ]
    assert "the judge" not in cli("agree", "labels.jsonl").stdout.lower()
    assert cli("agree", "labels.jsonl", "--min-kappa", 0.9).returncode == 1


def test_raters_alone_in_python():
    ann, bo = ["a", "a", "b", "b", None], ["a", "b", "b", "b", "a"]
    frame = pd.DataFrame({"ann": ann, "bo": bo})
    for given in ({"ann": ann, "bo": bo}, frame, frame.assign(id=list("vwxyz"))):
        report = jk.agree(given)
        assert (report.n, report.kappa.value, len(report.disagreements)) == (4, 0.5, 1)


@pytest.fixture
def sixty(cli):
    cases = tone_cases(60)
    rows = [{"id": case["id"], "label": tone_in(case["answer"])} for case in cases]
    pd.DataFrame(rows).assign(split=["test"] * 30 + ["dev"] * 30).to_csv("labels.csv", index=False)
    return cases


def test_a_gate_fails_with_the_count_of_labelled_cases_that_have_no_verdict(cli, sixty):
    write_lines("cases.jsonl", sixty[:20])
    for done in both_commands(cli, *GATE, labels="labels.csv"):
        assert done.returncode == 1 and "40 labelled cases have no verdict" in done.stderr
        assert len(json.loads(done.stdout)["unjudged"]) == 40
    with pytest.raises(AssertionError, match="40 labelled cases"):
        jk.agree("verdicts.jsonl", "labels.csv").require(kappa=0.3)


def test_another_split_a_limit_or_labels_for_a_sample_pass_the_gate(cli, sixty):
    write_lines("cases.jsonl", sixty[:30])
    for done in both_commands(cli, *GATE, "--split", "test", labels="labels.csv"):
        assert done.returncode == 0
    write_lines("cases.jsonl", tone_cases(90))
    assert [done.returncode for done in both_commands(cli, *GATE, labels="labels.csv")] == [0, 0]
    limited = cli("validate", "cases.jsonl", *MODEL, "--labels", "labels.csv", "--limit", 25, *GATE)
    assert limited.returncode == 0


def test_errored_cases_follow_max_errored(cli, sixty):
    write_lines("cases.jsonl", [{"id": case["id"]} for case in sixty[:6]] + sixty[6:])
    for allowed, status in ((0.05, 1), (0.2, 0)):
        for done in both_commands(cli, *GATE, "--max-errored", allowed, labels="labels.csv"):
            assert done.returncode == status and "have no verdict" not in done.stderr


def flat(count=20):
    return [
        {"question": f"Parcel {n}?", "answer": f"A {LABELS[n % 3]} reply."} for n in range(count)
    ]


def with_labels(rows):
    return [{**row, "label": tone_in(json.dumps(row))} for row in rows]


@pytest.mark.parametrize(
    "shape",
    [
        lambda question, answer: {"messages": [user(question), says(answer)]},
        lambda question, answer: {"input": question, "output": answer},
        lambda question, answer: {"Question": question, "Answer": answer},
    ],
)
@pytest.mark.parametrize("name", ["labelled.jsonl", "labelled.csv"])
def test_labelled_cases_in_any_shape_stay_with_their_transcripts(cli, shape, name):
    cli("score", write_lines("cases.jsonl", flat()), *MODEL, "-o", "v.jsonl")
    for start in (0, 1):
        rows = [shape(**row) for row in flat()[start:]]
        rows = with_labels({"id": n, **row} for n, row in enumerate(rows, 1))
        write_lines("labelled.jsonl", rows)
        cells = pd.DataFrame(rows).map(lambda x: json.dumps(x) if isinstance(x, list) else x)
        cells.to_csv("labelled.csv", index=False)
        done = cli("agree", name, "--judge", "v.jsonl", "--json")
        assert (
            "--any-transcript" in done.stderr if start else not json.loads(done.stdout)["warnings"]
        )


def filled_sample(cases, change=lambda sheet: sheet):
    jk.sample(cases, "s.csv")
    sheet = pd.read_csv("s.csv", dtype=str)
    change(sheet.assign(label=[LABELS[(int(n) - 1) % 3] for n in sheet.id])).to_csv(
        "s.csv", index=False
    )
    return "s.csv"


@pytest.mark.parametrize(
    "change",
    [
        lambda sheet: sheet,
        lambda sheet: sheet.assign(date="Monday"),
        lambda sheet: sheet.drop(columns="notes"),
        lambda sheet: sheet.rename(columns=str.title),
    ],
)
def test_a_sample_that_was_rearranged_still_refuses_rewritten_answers(change):
    judge, sheet = jk.Judge(TONE, "openai:m"), filled_sample(flat(), change)
    report = jk.validate(judge, flat(), labels=sheet)
    assert (report.kappa.value, report.warnings) == (1, [])
    rewritten = [{**row, "answer": "A rude reply, rewritten."} for row in flat(9)] + flat()[9:]
    with pytest.raises(jk.JudgekitError, match="other transcripts with the same ids: 9"):
        jk.validate(judge, rewritten, labels=sheet)


@pytest.mark.parametrize(
    ("answer", "cell", "same"),
    [
        ("007", "7", True),
        ("123456789012", "1.23457E+11", True),
        ("1/2", "02-Jan", True),
        ("50%", "0.5", True),
        ("true", "TRUE", True),
        ("- Sorry", "#NAME?", True),
        ("It's a café", "Itâ€™s a cafÃ©", True),
        ("你好, Jo", "??, Jo", True),
        ("42", "43", False),
        ("Yes", "No", False),
        ("是的", "不是", False),
        ("We will refund it. " * 50, "We will refund it. " * 49 + "We will not refund it.", False),
    ],
)
def test_a_spreadsheets_alterations_are_told_from_another_text(answer, cell, same):
    cases = [{"question": f"A polite reply to {n}?", "answer": answer} for n in range(3)]
    judge, sheet = jk.Judge(TONE, "openai:m"), filled_sample(cases, lambda s: s.assign(answer=cell))
    if same:
        assert "not quite the case's: 3" in jk.validate(judge, cases, labels=sheet).warnings[0]
    else:
        with pytest.raises(jk.JudgekitError, match="--any-transcript"):
            jk.validate(judge, cases, labels=sheet)


def test_a_sheet_made_by_hand_may_show_a_part_of_each_run():
    answers = [run["messages"][-1]["content"] for run in runs()]
    for texts in ({"question": "Parcel...", "answer": answers}, {"transcript": answers}):
        sheet = pd.DataFrame({"id": range(1, 7), **texts, "label": list(LABELS) * 2})
        assert jk.validate(jk.Judge(TONE, "openai:m"), runs(), labels=sheet).kappa.value == 1


def test_a_table_of_verdicts_knows_its_transcripts_and_its_rubric(cli):
    label_all(write_lines("cases.jsonl", runs()))
    label_all("cases.jsonl", "other.jsonl", rubric=copy_of_tone("o.yaml", "name: tone", "name: o"))
    agree = "agree", "v.csv", "--judge", "label", "--json", "--labels"
    cli("score", "cases.jsonl", *MODEL, "-o", "v.csv")
    assert json.loads(cli(*agree, "labels.jsonl").stdout)["kappa"]["value"] == 1
    assert "rubric o, not tone" in cli(*agree, "other.jsonl").stderr
    cli("score", write_lines("cases.jsonl", runs()[1:]), *MODEL, "-o", "v.csv")
    assert "--any-transcript" in cli(*agree, "labels.jsonl").stderr


def test_two_judges_verdicts_are_compared_only_on_the_same_transcripts():
    first, shifted = (jk.score(jk.Judge(TONE, "openai:m"), x) for x in (runs(), runs()[1:]))
    assert jk.agree(first, first).kappa.value == 1
    with pytest.raises(jk.JudgekitError, match="other transcripts with the same ids: 5"):
        jk.agree(first, shifted)
    assert jk.agree(first, shifted, any_transcript=True).n == 5


def test_a_page_leaves_out_transcripts_that_were_not_judged(cli, monkeypatch):
    from judgekit.views.pages import cases

    shown = []
    monkeypatch.setattr(cases, "packs_of", lambda runs, _: shown.append(runs[-1].entries) or [])
    cli("score", write_lines("cases.jsonl", flat(6)), *MODEL, "-o", "v.jsonl")
    write_lines("other.jsonl", [*flat(4), *flat(8)[6:]])
    warnings = jk.report("v.jsonl", "a.html", cases="other.jsonl")
    assert "another transcript than v.jsonl judged: 2 (5, 6)" in warnings[0]
    labels = {n + 1: LABELS[n % 3] for n in range(6)}
    jk.agree("v.jsonl", labels).save("b.html", cases="other.jsonl")
    assert all("another transcript" in Path(name).read_text() for name in ("a.html", "b.html"))
    assert [[id for id in each if not each[id].case] for each in shown] == [["5", "6"]] * 2


@pytest.fixture
def forty():
    cases = [{"id": f"c{n}", **row} for n, row in enumerate(flat(40))]
    sheet = pd.DataFrame(with_labels(cases))[["id", "label"]]
    sheet.to_csv("h.csv", index=False)
    return cases, sheet


def test_a_split_that_the_judges_sheet_states_wins(forty):
    sheet = forty[1].assign(split=["dev"] * 30 + ["test"] * 10)
    sheet.rename(columns={"label": "judge"}).to_csv("j.csv", index=False)
    assert jk.agree("j.csv", judge="judge", labels="h.csv", split="test").n == 10
    assert jk.agree("j.csv", judge="judge", labels=sheet, split="test").n == 10
    with pytest.raises(jk.JudgekitError, match="different splits: 30"):
        jk.agree("j.csv", judge="judge", labels=sheet.assign(split="test"), split="test")


@pytest.mark.parametrize("field", ["split", "group", "topic"])
def test_agree_finds_the_split_that_validate_used(cli, forty, field):
    values = [("dev", "test")[n % 2] if field == "split" else f"g{n // 2}" for n in range(40)]
    write_lines("cases.jsonl", [c | {field: x} for c, x in zip(forty[0], values, strict=True)])
    options = "--labels", "h.csv", "--split", "test", "--json", *GATE
    first = cli("validate", "cases.jsonl", *MODEL, *options, "-o", "v.jsonl")
    assert first.returncode == 0
    done, n = cli("agree", "v.jsonl", *options), json.loads(first.stdout)["n"]
    assert json.loads(done.stdout)["n"] == n
    unknown = f"whose split cannot be known: {40 - n}" in done.stdout
    assert (done.returncode, unknown) == ((0, False) if field == "topic" else (1, True))
    forty[1].assign(**{field: values}).to_csv("h.csv", index=False)
    done = cli("agree", "v.jsonl", *options)
    assert (done.returncode, json.loads(done.stdout)["n"]) == (0, n)


@pytest.mark.parametrize("key", ["expert", "gold", "ground_truth", "rater1", "annotator", "ann"])
def test_cases_in_any_form_are_read_by_the_rule_for_sheets(key):
    judge = jk.Judge(TONE, "openai:m")
    rows = [row | {key: LABELS[(n + 1) % 3]} for n, row in enumerate(with_labels(flat(6)))]
    pd.DataFrame(rows).to_csv("cases.csv", index=False)
    for cases in ("cases.csv", write_lines("cases.jsonl", rows), pd.DataFrame(rows)):
        if key == "gold":
            assert jk.validate(judge, cases).kappa.value == pytest.approx(-0.5)
        else:
            with pytest.raises(jk.JudgekitError, match=f"'{key}'.*--human"):
                jk.validate(judge, cases)
        assert jk.validate(judge, cases, human=key).kappa.value == pytest.approx(-0.5)
    assert jk.validate(judge, [row | {"label_source": "model"} for row in rows]).kappa.value == 1


def test_ordinary_metadata_is_no_rival_to_a_cases_label():
    more = {"annotator": "ann", "gold": "Paris", "env": "prod", "baseline": "rude", "turns": 2}
    report = jk.validate(jk.Judge(TONE, "openai:m"), [row | more for row in with_labels(flat(6))])
    assert (report.kappa.value, report.warnings) == (1, [])


@pytest.mark.parametrize("names", [("ann", "bo"), ("r1", "r2")])
def test_raters_alone_may_be_given_by_id(names):
    pairs = {
        f"c{n}": dict(zip(names, pair, strict=True))
        for n, pair in enumerate(["aa", "ab", "bb", "bb"])
    }
    for given in (pairs, pd.DataFrame(pairs).T.to_dict()):
        report = jk.agree(given)
        assert (report.raters, report.n, report.kappa.value) == (list(names), 4, 0.5)


def test_raters_alone_beside_a_models_name_are_pointed_to_human(cli):
    Path("r.csv").write_text("id,ann,Gemma\n1,a,a\n2,a,b\n3,b,b\n4,b,b\n")
    assert "--human" in cli("agree", "r.csv").stderr
    assert jk.agree("r.csv", human=["ann", "Gemma"]).kappa.value == 0.5


@pytest.mark.slow
def test_a_named_set_gives_the_labels_for_the_verdicts_rubric(cli, monkeypatch):
    monkeypatch.setenv("JUDGEKIT_DATA", str(shared_file("data")))
    name, judge = "agentprocessbench", jk.Judge("step_quality", "recorded:gpt-5.2-medium")
    kappa = jk.validate(judge, name, output="v.jsonl").kappa.value
    for command in ((name, "--judge", "v.jsonl"), ("v.jsonl", "--labels", name)):
        report = json.loads(cli("agree", *command, "--json").stdout)
        assert (report["n"], report["kappa"]["value"]) == (250, pytest.approx(kappa))
