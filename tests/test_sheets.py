"""Sheets of labels as raters send them back, and the sheets that `sample` sends out."""

import json
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from support import TONE, shared_file, step, user, write_lines

import judgekit as jk

LABELS = ["correct", "partial_failure", "None"]
RUBRIC = jk.Rubric(name="r", question="Good?", labels=dict(zip(LABELS, [1, 0.5, 0], strict=True)))
IDS = [f"{n:03}" for n in range(12)]
JUDGE, ANN, BO = ([LABELS[(n + (n % k == 0)) % 3] for n in range(12)] for k in (99, 4, 5))
CASES = [{"id": id, "question": "Q", "answer": "A"} for id in IDS]
WIDE = pd.DataFrame({"id": IDS, "Zoë": ANN, "bo": BO, "notes": ["correct", *[None] * 11]})
LONG = WIDE.drop(columns="notes").melt("id", var_name="rater", value_name="label")


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    made = {"rubric": "r", "rubric_hash": "", "model": "m", "judgekit": ""}
    pairs = zip(IDS, JUDGE, strict=True)
    rows = [{"id": id, "status": "ok", "label": label, "provenance": made} for id, label in pairs]
    path = write_lines(tmp_path_factory.mktemp("judge") / "verdicts.jsonl", rows)
    return jk.Judge(RUBRIC, f"recorded:{path}")


def figures(report):
    return report.judged, report.label_source, report.kappa.value, report.humans.kappa.value


CLEAN = figures(jk.agree(JUDGE, {"Zoë": ANN, "bo": BO}, order=None))


def label_studio(path):
    def annotation(who, label):
        result = {"from_name": "r", "type": "choices", "value": {"choices": [label]}}
        return {"completed_by": {"id": 1, "email": who}, "result": [result]}

    tasks = [
        {"id": n, "data": {"id": id}, "annotations": [annotation("a", a), annotation("b", b)]}
        for n, (id, a, b) in enumerate(zip(IDS, ANN, BO, strict=True))
    ]
    path.write_text(json.dumps(tasks))


SAVERS = {
    "wide.xlsx": lambda path: WIDE.to_excel(path, startrow=3, startcol=1, index=False),
    "long.xlsx": lambda path: LONG.to_excel(path),
    "wide.jsonl": lambda path: WIDE.to_json(path, orient="records", lines=True),
    "long.jsonl": lambda path: LONG.to_json(path, orient="records", lines=True),
    "studio.json": label_studio,
    "columns.json": lambda path: WIDE.to_json(path),
    "by-rater.json": lambda path: WIDE.set_index("id").to_json(path),
    "by-id.json": lambda path: WIDE.set_index("id").to_json(path, orient="index"),
}


@pytest.mark.parametrize("name", SAVERS)
def test_every_kind_of_sheet_gives_the_clean_result(judge, tmp_path, name):
    SAVERS[name](tmp_path / name)
    assert figures(jk.validate(judge, CASES, labels=tmp_path / name)) == CLEAN


def test_full_width_letters_spell_the_same_label(judge):
    typed = ["".join(chr(ord(letter) + 0xFEE0) for letter in label) for label in JUDGE]
    assert jk.validate(judge, CASES, labels=dict(zip(IDS, typed, strict=True))).accuracy.value == 1


def test_a_recorded_label_without_a_score_gets_the_rubrics(judge):
    assert [verdict.score for verdict in judge.map(CASES[:3])] == [0.5, 0.5, 0]


def test_labels_in_memory_give_the_clean_result(judge):
    by_rater = {who: dict(zip(IDS, WIDE[who], strict=True)) for who in ("Zoë", "bo")}
    for labels in (WIDE, LONG, by_rater):
        assert figures(jk.validate(judge, CASES, labels=labels)) == CLEAN
    assert jk.validate(judge, CASES, labels=pd.Series(JUDGE, IDS)).accuracy.value == 1


@settings(max_examples=40)
@given(
    frame=st.sampled_from([WIDE, LONG]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    separator=st.sampled_from(",;\t"),
    end=st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    title=st.sampled_from(["", "Ratings, spring\n\n", "Ratings\n"]),
    spell=st.sampled_from([str, str.upper, " {} ".format, lambda s: s.replace("_", " ").title()]),
    seed=st.integers(0, 9),
)
@pytest.mark.slow
def test_any_ordinary_way_to_save_a_sheet_gives_the_clean_result(
    judge, tmp_path_factory, frame, encoding, separator, end, title, spell, seed
):
    rows = frame.sample(frac=1, random_state=seed).map(spell, na_action="ignore")
    text = title + rows.rename(columns=spell).to_csv(sep=separator, index=False)
    path = tmp_path_factory.mktemp("sheet") / "labels.csv"
    path.write_bytes(text.replace("\n", end).encode(encoding))
    assert figures(jk.validate(judge, CASES, labels=path)) == CLEAN


def test_labels_may_be_columns_of_the_cases_table(judge, tmp_path):
    WIDE.assign(prompt="Q", output="A").to_csv(tmp_path / "a.csv", index=False)
    cases = jk.read_cases(tmp_path / "a.csv", fields={"question": "prompt", "answer": "output"})
    assert figures(jk.validate(judge, cases))[2:] == CLEAN[2:]


def test_a_number_is_the_same_label_with_or_without_its_decimals(cli):
    Path("a.csv").write_text("id,judge,ann\n1,4,4.0\n2,2.0,2\n3,1,1\n")
    report = json.loads(
        cli("agree", "a.csv", "--judge", "judge", "--human", "ann", "--json").stdout
    )
    assert report["accuracy"]["value"] == 1


def test_a_models_rows_are_no_rater_and_a_column_with_few_labels_is_unclear(judge):
    rows = pd.concat([LONG, pd.DataFrame({"id": IDS, "rater": "gpt-4", "label": JUDGE})])
    report = jk.validate(judge, CASES, labels=rows)
    assert figures(report) == CLEAN and "looks like a model's name" in report.warnings[0]
    with pytest.raises(jk.JudgekitError, match=r"'cy' has 'meh'.*--human"):
        jk.validate(judge, CASES, labels=WIDE.assign(cy=["correct", *["meh"] * 11]))


def test_an_adjudicated_column_decides_beside_named_raters(judge):
    report = jk.validate(judge, CASES, labels=WIDE.assign(adjudicated=JUDGE), human=["Zoë", "bo"])
    assert report.accuracy.value == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('id,label\n000,correct\n001,"correct\n002,None\n', "a.csv, row 3: a quotation mark"),
        ("id,label\n000,correct\n001,correct,None\n", "a.csv, row 3: 3 cells"),
        ("id,cy\n000,correct\n001,later\n", "a.csv, row 3: the column 'cy' has 'later'"),
        ("id,Case ID,label\n000,001,correct\n001,000,None\n", "a.csv, row 2: .* could both be"),
        ("id,Raters,\n,a,b\n" + "000,None,None\n" * 4, "column 3 holds labels and has no name"),
        ("id,rater,label\n000,a,correct\n001,,None\n", "a.csv, row 3: a label with no rater"),
    ],
)
def test_what_is_ambiguous_is_named_with_file_row_and_cause(judge, tmp_path, text, message):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(jk.JudgekitError, match=message):
        jk.validate(judge, CASES, labels=tmp_path / "a.csv")


def test_a_set_without_splits_gets_some_that_keep_groups_whole(judge):
    rows = zip(CASES, ANN, range(12), strict=True)
    cases = [{**case, "label": label, "group": f"g{n // 2}"} for case, label, n in rows]
    sizes = [jk.validate(judge, cases, split=split).n for split in ("dev", "test")]
    assert sum(sizes) == 12 and all(size and size % 2 == 0 for size in sizes)


def test_real_label_studio_exports_are_read(cli):
    for path in shared_file("data/formats/label-studio").iterdir():
        (task,) = json.loads(path.read_text())
        (choice,) = task["annotations"][0]["result"][0]["value"]["choices"]
        write_lines("a.jsonl", [{"id": task["id"], "judge": choice}])
        done = cli("agree", "a.jsonl", "--judge", "judge", "--labels", path, "--json")
        assert json.loads(done.stdout)["accuracy"]["value"] == 1


def sampled(cli, *options):
    return json.loads(cli("sample", "a.jsonl", "--json", *options).stdout)["ids"]


def test_a_sample_is_seeded_even_and_shows_no_label(cli):
    write_lines("a.jsonl", [{**case, "label": "rude", "judge": "curt"} for case in CASES])
    draws = [sampled(cli, "-n", 6, "-o", "s.csv", "--seed", seed) for seed in (0, *range(40))]
    assert draws[0] == draws[1] != draws[2]
    assert all(10 <= sum(id in draw for draw in draws) <= 30 for id in IDS)
    text = Path("s.csv").read_text(encoding="utf-8-sig")
    assert text.startswith("id,question,answer,label,notes\n")
    assert "rude" not in text and "curt" not in text


@pytest.mark.parametrize("name", ["s.csv", "s.xlsx"])
def test_a_filled_sample_goes_into_validate_and_is_never_overwritten(cli, provider, name):
    long = [user("=HYPERLINK(1)"), *step("read", {}, "x" * 40_000 + "end"), user("rude")]
    rows = [{"id": "=1", "question": "@Q", "answer": "-A"}, {"id": "007", "messages": long}]
    write_lines("a.jsonl", [rows[0], {**rows[1], "answer": "B"}])
    sampled(cli, "-o", name, "--rubric", TONE, "--rater", "ann")
    if name == "s.xlsx":
        book = load_workbook(name)
        cells = [cell for row in book["cases"].iter_rows() for cell in row]
        assert {cell.data_type for cell in cells if cell.value} == {"s"}
        text = "".join(cell.value or "" for cell in cells)
        for row in book["cases"].iter_rows(min_row=2):
            row[-2].value = "Polite"
        book.save(name)
    else:
        frame = pd.read_csv(name, dtype=str)
        assert "'=1,'@Q,'-A" in (text := Path(name).read_text(encoding="utf-8-sig"))
        frame.assign(ann="Polite").to_csv(name, index=False)
    assert text.count("x") == 40_000 and "end" in text
    options = ["--rubric", TONE, "--model", "openai:t", "--labels", name, "--json"]
    report = json.loads(cli("validate", "a.jsonl", *options).stdout)
    assert (report["judged"], report["accuracy"]["value"]) == (2, 1)
    again = cli("sample", "a.jsonl", "-o", name)
    assert again.returncode == 2 and "has been filled in" in again.stderr


@pytest.mark.parametrize("name", ["Ann (notes)", "Comment", "Label (LLM)", "LLMJudge", "reviewer"])
def test_other_columns_leave_the_raters_as_they_are(judge, name):
    extra = {name: ["cy"] * 12, "label": JUDGE} if name == "reviewer" else {name: JUDGE}
    assert jk.validate(judge, CASES, labels=WIDE.assign(**extra)).humans.kappa.value == CLEAN[3]


def test_an_adjudicated_label_counts_in_a_long_sheet_or_a_file_of_its_own(judge, tmp_path):
    assert jk.validate(judge, CASES, labels=LONG.assign(final=JUDGE * 2)).accuracy.value == 1
    WIDE.to_csv(tmp_path / "a.csv")
    WIDE[["id"]].assign(final=JUDGE).to_csv(tmp_path / "b.csv")
    assert jk.validate(judge, CASES, labels=sorted(tmp_path.iterdir())).accuracy.value == 1


def test_a_workbook_with_two_tabs_of_ids_needs_one_named(judge, tmp_path):
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        WIDE.to_excel(book, sheet_name="Ratings")
        LONG[:2].to_excel(book, sheet_name="Example")
    with pytest.raises(jk.JudgekitError, match="several tabs"):
        jk.validate(judge, CASES, labels=path)
    assert figures(jk.validate(judge, CASES, labels=f"{path}#Ratings")) == CLEAN


def test_a_sheet_is_not_joined_to_positions_by_another_field(judge):
    cases = [{"task_id": 2, "answer": "A"}, {"task_id": 1, "answer": "B"}]
    with pytest.raises(jk.JudgekitError, match="--field id=task_id"):
        jk.validate(judge, cases, labels=[{"task_id": n, "label": "None"} for n in (1, 2)])


def test_a_split_is_found_in_any_letter_case(judge):
    labels = WIDE.assign(split=["Test", "test", "TEST", "dev"] * 3)
    assert jk.validate(judge, CASES, labels=labels, split="test").n == 9


def test_a_json_object_of_labels_by_id_is_a_sheet(judge, tmp_path):
    (path := tmp_path / "a.json").write_text(json.dumps(dict(zip(IDS, JUDGE, strict=True))))
    assert jk.validate(judge, CASES, labels=path).accuracy.value == 1


@pytest.mark.parametrize(
    "names",
    ["ann bo reviewer", "rater_a rater_jo rater_kim", "annotator1 bo", "annotator reviewer"],
)
def test_raters_may_be_named_in_mixed_ways(judge, names):
    sheet = pd.DataFrame({"id": IDS} | dict.fromkeys(names.split(), ANN))
    assert jk.validate(judge, CASES, labels=sheet).raters == names.split()


@pytest.mark.parametrize("first", [0, 1])
def test_numbers_as_keys_are_ids_only_where_they_fit_best(tmp_path, first):
    said, path = dict(enumerate(JUDGE, first)), tmp_path / "a.json"
    frame = pd.DataFrame({"1": ANN, "2": BO}, index=list(said))
    for text in (
        frame.to_json(),
        frame.to_json(orient="index"),
        frame.reset_index(names="q").to_json(),
    ):
        path.write_text(text)
        assert figures(jk.agree(said, path)) == CLEAN


def test_beside_columns_named_as_raters_another_is_not_taken_for_one(judge):
    sheet = pd.DataFrame({"id": IDS, "annotator1": ANN, "annotator2": BO, "heuristic": JUDGE})
    report = jk.validate(judge, CASES, labels=sheet)
    assert figures(report) == CLEAN
    assert "'heuristic' holds labels" in report.warnings[0]


@pytest.mark.parametrize("name", ["wide.xlsx", "long.jsonl", "studio.json"])
def test_raters_words_are_mapped_to_the_judges_labels(cli, name):
    SAVERS[name](Path(name))
    words = dict(zip(LABELS, ["good", "so-so", "bad"], strict=True))
    pd.DataFrame({"id": IDS, "judge": map(words.get, JUDGE)}).to_csv("judge.csv", index=False)
    command = ["agree", "judge.csv", "--judge", "judge", "--labels", name, "--json"]
    refused = cli(*command)
    assert (refused.returncode, "--map" in refused.stderr) == (2, True)
    mapping = [f"--map={word.upper()}={label}" for word, label in words.items()]
    assert figures(jk.Report(**json.loads(cli(*command, *mapping).stdout))) == CLEAN
    slip = cli(*command, "--order", "good,so-so,bad", "--map", "correct=god")
    assert "unknown label 'god'" in slip.stderr
    assert "two values" in cli(*command, "--map=a=good", "--map=a=bad").stderr


def test_a_join_on_ids_that_mostly_repeat_is_refused(judge):
    cases = [{"id": id, "answer": answer} for id in IDS[:7] for answer in "AB"] + CASES[7:]
    with pytest.raises(jk.JudgekitError, match="several rows in the cases"):
        jk.validate(judge, cases, labels=WIDE)
    with pytest.raises(jk.JudgekitError, match="several rows in the labels"):
        jk.validate(judge, CASES, labels=LONG.drop(columns="rater"))
    again = WIDE.assign(bo=WIDE.bo.str.upper(), Zoë="-")
    assert figures(jk.validate(judge, CASES, labels=pd.concat([WIDE, again]))) == CLEAN


def test_agree_and_estimate_take_the_names_of_a_sheets_columns():
    said = dict(zip(IDS, JUDGE, strict=True))
    sheet = pd.DataFrame({"key": IDS, "x": ANN, "y": BO, "z": JUDGE})
    assert figures(jk.agree(said, sheet, id="key", human=sheet.columns[1:3])) == CLEAN
    assert jk.agree(said, sheet, id="key", adjudicated="z").accuracy.value == 1
    rate = jk.estimate(said, sheet, "correct", id="key", human="x").rate
    assert rate == jk.estimate(JUDGE, ANN, "correct").rate
    with pytest.raises(jk.JudgekitError, match="only a sheet"):
        jk.agree(JUDGE, ANN, human="x")


def test_a_recorded_verdict_has_the_measures_of_its_run(judge):
    verdict = judge(CASES[0] | {"run_usage": {"latency_s": 2}})
    assert verdict.measures == {"llm_turns": 1, "latency_s": 2}


VERDICTS = {"1": "yes", "2": "no"}


def two_raters(name, source=None, anns_source="human"):
    """Ann agrees with VERDICTS on both cases, and the other rater on one."""
    rows = {"id": list("1212"), "rater": ["Ann", "Ann", name, name], "label": ["yes", *["no"] * 3]}
    stated = {"label_source": [anns_source] * 2 + [source] * 2} if source else {}
    return pd.DataFrame(rows | stated)


def outcome(report):
    return report.raters, report.accuracy.value, report.label_source


def name_warnings(report):
    return [warning for warning in report.warnings if "--human" in warning]


@pytest.mark.parametrize("name", ["Gina", "Gemma", "Claude", "claude_m", "Opus", "gpt-4"])
def test_a_rater_whose_rows_say_human_is_a_person(tmp_path, name):
    two_raters(name, "human").to_csv(tmp_path / "sheet.csv", index=False)
    report = jk.agree(VERDICTS, tmp_path / "sheet.csv")
    assert outcome(report) == (["Ann", name], 0.75, "human") and not name_warnings(report)


def test_the_labelling_pages_file_keeps_gemma(tmp_path):
    sheet = two_raters("Gemma", "human").assign(labels_format=1, rubric_name="r", note="")
    path = write_lines(tmp_path / "labels.jsonl", sheet.to_dict("records"))
    assert outcome(jk.agree(VERDICTS, path)) == (["Ann", "Gemma"], 0.75, "human")


@pytest.mark.parametrize("name", ["Bob", "Claude", "gpt-4"])
@pytest.mark.parametrize("step", [1, -1])
def test_a_rater_whose_rows_say_model_is_never_counted_among_people(name, step):
    sheet = two_raters(name, "model")[::step]
    report = jk.agree(VERDICTS, sheet)
    assert outcome(report) == (["Ann"], 1, "human") and repr(name) in name_warnings(report)[0]
    assert jk.agree(VERDICTS, sheet, human=["Ann", name]).label_source == "mixed"
    assert jk.agree(VERDICTS, two_raters(name, "model", "model")).raters == ["Ann", name]


@pytest.mark.parametrize(
    "name",
    [
        "Gemma",
        "claude",
        "Gemma van Dijk",
        "gemma_smith",
        "GEMMA JONES",
        "Jean-Claude",
        "Predrag",
        "Ai",
        "gemma92@acme.ai",
    ],
)
def test_a_first_name_in_a_rater_column_is_a_persons(name):
    sheet = two_raters(name)
    report = jk.agree(VERDICTS, sheet)
    assert outcome(report) == (["Ann", name], 0.75, "human")
    assert "--label-source" in name_warnings(report)[0]
    assert not name_warnings(jk.agree(VERDICTS, sheet, label_source="human"))
    alone = jk.agree(VERDICTS, sheet[2:])
    assert alone.label_source == "human" and "--label-source" in name_warnings(alone)[0]
    assert jk.agree(VERDICTS, sheet[2:], label_source="model").label_source == "model"


@pytest.mark.parametrize(
    "name", ["gpt-4", "judge", "AI", "gemma-2-9b", "Claude 3", "Claude Opus", "Claude Instant"]
)
@pytest.mark.parametrize("source", [None, "human"])
def test_a_models_name_in_a_rater_column_is_no_rater(name, source):
    report = jk.agree(VERDICTS, two_raters(name), label_source=source)
    assert outcome(report) == (["Ann"], 1, "human")
    assert "looks like a model's name" in name_warnings(report)[0]
    assert jk.agree(VERDICTS, two_raters(name)[2:]).label_source == "model"


def test_a_column_headed_claude_is_a_raters_only_if_the_labels_are_stated_to_be_human():
    models = dict.fromkeys(["Claude", "claude_label", "gpt-4"], "no")
    sheet = pd.DataFrame({"id": list("12"), "Ann": ["yes", "no"], **models})
    report = jk.agree(VERDICTS, sheet)
    assert report.raters == ["Ann"] and "'Claude' looks like a model's" in report.warnings[0]
    both = (["Ann", "Claude"], 0.75, "human")
    assert outcome(jk.agree(VERDICTS, sheet.assign(label_source="human"))) == both
    assert outcome(jk.agree(VERDICTS, sheet, label_source="human")) == both


def test_an_email_domain_makes_no_rater_a_model():
    report = jk.agree(VERDICTS, two_raters("bo@acme.ai"))
    assert report.raters == ["Ann", "bo@acme.ai"] and not name_warnings(report)


def test_files_with_different_sources_give_mixed_labels(judge, tmp_path):
    for name, source in (("Zoë", "human"), ("bo", "construction")):
        WIDE[["id", name]].assign(label_source=source).to_csv(tmp_path / f"{name}.csv", index=False)
    assert jk.validate(judge, CASES, labels=sorted(tmp_path.iterdir())).label_source == "mixed"


def test_one_raters_true_is_not_another_raters_1():
    report = jk.agree([0, 1, 2], {"ann": [0, 1, 2], "bo": [False, True, 2]}, order=[0, 1, 2])
    assert "bo: labels not used: 2" in report.warnings[0]


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_sheets_encoding_can_be_given(judge, tmp_path):
    path, said = tmp_path / "a.csv", {"Łódź": "błąd", "Plzeň": "dobře"}
    path.write_bytes("id,Michał\nŁódź,błąd\nPlzeň,dobře\n".encode("cp1250"))
    assert outcome(jk.agree(said, path, encoding="cp1250")) == (["Michał"], 1, "human")
    assert jk.estimate(said, path, "błąd", encoding="cp1250").labelled == 2
    WIDE.rename(columns={"bo": "Michał"}).assign(answer="Łódź").to_csv(path, encoding="cp1250")
    for cases, labels in ((CASES, path), (path, None)):
        report = jk.validate(judge, cases, labels=labels, encoding="cp1250")
        assert report.raters == ["Zoë", "Michał"]
    with pytest.raises(jk.JudgekitError, match="unknown encoding 'cp0'"):
        jk.agree(JUDGE, ANN, encoding="cp0")


def test_the_files_that_judgekit_writes_are_utf_8_whatever_the_encoding(tmp_path):
    row = {"labels_format": 1, "id": "Łódź", "rater": "Michał", "label": "yes"}
    (path := tmp_path / "a.jsonl").write_text(json.dumps(row, ensure_ascii=False), "utf-8")
    assert jk.agree({"Łódź": "yes"}, path, encoding="cp1250").raters == ["Michał"]


@pytest.mark.parametrize("typed", ["Ko\u0308ln 4", "Köln\u00a04"])
def test_invisible_differences_in_an_id_or_a_label_do_not_matter(typed):
    sheet = pd.DataFrame({"id": [typed, "b"], "label": ["scho\u0308n", "übel"]})
    report = jk.agree({"Köln 4": "schön", "b": "übel"}, sheet)
    assert (report.judged, report.accuracy.value) == (2, 1)
    assert jk.agree({typed: "schön"}, {"b": "übel", "Köln 4": "schön"}).judged == 1
