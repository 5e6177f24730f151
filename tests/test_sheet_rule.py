"""A sheet gives its true figure, or a refusal that names the column and the option to give."""

import json
import os
import random
from pathlib import Path
from statistics import mean

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score
from support import shared_file

import judgekit as jk

CASES, SEEDS = 30, int(os.environ.get("SHEET_SEEDS", 12))
IDS = [f"c{n}" for n in range(CASES)]
VOCABULARIES = [["pass", "fail"], ["good", "fair", "poor"], ["yes", "no"], [1, 2, 3], [0, 1]]
RATERS = {
    "one column": [["label"], ["human"], ["rating"], ["Ann"], ["human_label"]],
    "side by side": [["ann", "bo"], ["rater1", "rater2", "rater3"], ["Priya", "Mark", "Zoë"]],
    "adjudicated": [["ann", "bo"], ["annotator_1", "annotator_2"]],
    "long": [["ann", "bo"], ["u1", "u2", "u3"]],
}
DECOYS = {
    "batch": ["batch", "Batch no", "shard", "session", "priority"],
    "week": ["week", "Week #", "quarter", "turns"],
    "flag": ["flagged", "needs_review", "is_duplicate", "checked", "Skip?"],
    "people": ["annotator_id", "reviewer", "annotator", "labelled_by", "worker_id"],
    "judge": ["gpt4_label", "old_judge", "baseline", "claude", "heuristic", "v2"],
    "copy": ["label", "prediction", "previous", "prefilled", "verdict", "score", "result"],
}
SAVERS = {
    "csv": lambda frame, path: frame.to_csv(path, index=False),
    "tsv": lambda frame, path: frame.to_csv(path, sep="\t", index=False),
    "xlsx": lambda frame, path: frame.to_excel(path, index=False),
    "jsonl": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    "json": lambda frame, path: frame.to_json(path, orient="records"),
}


def decoy_cells(kind, draw, judge, labels):
    if kind in ("judge", "copy"):
        return [x if kind == "copy" or draw.random() < 0.7 else draw.choice(labels) for x in judge]
    if kind == "flag":
        return draw.choices(draw.choice([["yes", "no"], [0, 1], [True, False]]), k=CASES)
    return draw.choices([1, 2, 3], k=CASES) if kind == "people" else [*sorted([1, 2, 3] * 10)]


def exported(tool, frame, decoys):
    """A long sheet as Label Studio or Argilla exports it."""
    rows = []
    for number, (id, ratings) in enumerate(frame.groupby("id")):
        fields = json.loads(ratings[["id", *decoys]].iloc[0].to_json())
        who, given = ratings["rater"].tolist(), list(map(str, ratings["label"]))
        if tool == "argilla":
            rows.append(fields | {"q.responses": given, "q.responses.users": who})
            rows[-1]["q.suggestion"] = given[0]
            continue
        results = [{"from_name": "q", "type": "choices", "value": {"choices": [x]}} for x in given]
        annotations = [
            {"completed_by": w, "result": [r]} for w, r in zip(who, results, strict=True)
        ]
        rows.append({"id": number, "data": fields | {"id": id}, "annotations": annotations})
    return json.dumps(rows)


def made_sheet(seed, layout, file_type, decoy_kinds, folder):
    """Return `agree`'s arguments, the true kappa, the decoys, and the options that settle it."""
    draw = random.Random(f"{seed}{layout}{file_type}")
    labels, names = draw.choice(VOCABULARIES), draw.choice(RATERS[layout])
    judge = draw.sample(labels * CASES, CASES)

    def rating():  # from always against the judge to always with it
        agreeing = draw.choice([0, 0.5, 0.8, 1])
        other = {x: [y for y in labels if y != x] for x in labels}
        return [x if draw.random() < agreeing else draw.choice(other[x]) for x in judge]

    given = {name: rating() for name in names}
    final = {"label": rating()} if layout == "adjudicated" else {}
    truth = mean(cohen_kappa_score(judge, column) for column in (final or given).values())
    taken = {"label"} if layout == "long" else {*given, *final}
    decoys = {
        draw.choice([n for n in DECOYS[kind] if n not in taken]): decoy_cells(
            kind, draw, judge, labels
        )
        for kind in decoy_kinds
    }
    same_file = file_type in SAVERS and draw.random() < 0.5
    others = decoys | ({"judge": judge} if same_file else {})
    frame = pd.DataFrame({"id": IDS} | given | final | others)
    options = {"human": names} | ({"adjudicated": "label"} if final else {})
    if layout == "long":
        frame = frame.melt(["id", *others], var_name="rater", value_name="label")
        options = {"human": "label", "rater": "rater"}
    frame = frame[draw.sample(list(frame), len(frame.columns))]
    sheet = folder / f"{seed}.{file_type if file_type in SAVERS else 'json'}"
    if file_type in SAVERS:
        SAVERS[file_type](frame, sheet)
    elif file_type != "frame":
        sheet.write_text(exported(file_type, frame, decoys))
    said = dict(zip(IDS, judge, strict=True))
    arguments = {"judge_labels": said, "human_labels": frame if file_type == "frame" else sheet}
    if same_file:
        arguments = {"judge_labels": sheet, "judge": "judge"}
    return arguments, truth, list(decoys), options


FORMS = [(layout, file_type) for layout in RATERS for file_type in (*SAVERS, "frame")]
FORMS += [("long", "label-studio"), ("long", "argilla")]


@pytest.mark.parametrize(("layout", "file_type"), FORMS)
def test_a_plain_sheet_needs_no_option(layout, file_type, tmp_path):
    for seed in range(4):
        arguments, truth, _, _ = made_sheet(seed, layout, file_type, [], tmp_path)
        assert jk.agree(**arguments).kappa.value == pytest.approx(truth), seed


@pytest.mark.parametrize(("layout", "file_type"), FORMS)
def test_a_sheet_with_decoys_gives_the_true_figure_or_names_one(layout, file_type, tmp_path):
    for seed in range(SEEDS):
        kinds = [list(DECOYS)[seed % 6], *random.Random(seed).sample(list(DECOYS), seed % 3)]
        arguments, truth, decoys, options = made_sheet(seed, layout, file_type, kinds, tmp_path)
        if "label" in decoys and len(options["human"]) > 1:
            continue  # beside two raters, `label` is their adjudicated label
        try:
            report = jk.agree(**arguments)
        except jk.JudgekitError as refusal:
            assert any(repr(name) in str(refusal) for name in decoys), (seed, refusal)
            offered = {
                name: value for name, value in options.items() if f"--{name}" in str(refusal)
            }
            report = jk.agree(**arguments, **offered)
        assert report.kappa.value == pytest.approx(truth), (seed, decoys, report.columns)


def test_shuffling_a_column_never_changes_how_it_is_read():
    judge = dict(zip(IDS, ["pass", "fail"] * 15, strict=True))
    for cells in (["pass", "fail"] * 15, ["fail", "pass"] * 15, ["fail"] * 15 + ["pass"] * 15):
        sheet = pd.DataFrame({"id": IDS, "ann": list(judge.values()), "bo": cells, "llm": cells})
        assert jk.agree(judge, sheet).raters == ["ann", "bo"]


def agree(cli, text, *options):
    Path("a.csv").write_text(text.replace(" ", "\n"))
    return cli("agree", "a.csv", "--judge", "judge", "--json", *options)


@pytest.mark.parametrize(
    ("text", "kappa", "labels"),
    [
        ("id,judge,human,batch a,1,1,1 b,2,2,1 c,3,3,2 d,1,1,2", 1, ["human"]),
        ("id,judge,annotator,label a,1,2,1 b,2,1,2 c,1,1,1 d,2,2,2", 1, ["label"]),
        (
            "id,judge,annotator_kind,label a,x,LLM,x b,y,LLM,y c,x,HUMAN,y d,y,HUMAN,x",
            -1,
            ["label"],
        ),
    ],
)
def test_the_report_says_which_columns_it_read(cli, text, kappa, labels):
    report = json.loads(agree(cli, text).stdout)
    read = report["columns"]["a.csv"]
    assert (report["kappa"]["value"], read["labels"], read["ids"]) == (kappa, labels, ["id"])
    assert labels[0] in cli("agree", "a.csv", "--judge", "judge").stdout


@pytest.mark.parametrize(
    ("text", "named", "raters", "kappa"),
    [
        ("id,judge,label,human a,x,x,y b,y,y,x", "'label'", ["human"], -1),
        ("id,judge,ann,bo a,good,good,poor b,fair,fair,poor", "'bo'", ["ann", "bo"], 0.5),
        ("id,judge,annotator,ann a,1,2,1 b,2,1,2", "'annotator'", ["ann"], 1),
    ],
)
def test_two_plausible_readings_stop_the_run(cli, text, named, raters, kappa):
    refused = agree(cli, text, "--min-kappa", 0.6)
    assert refused.returncode == 2 and named in refused.stderr and "--human" in refused.stderr
    settled = agree(cli, text, *(f"--human={name}" for name in raters))
    assert json.loads(settled.stdout)["kappa"]["value"] == kappa


@pytest.mark.parametrize(
    ("command", "kappa"),
    [
        ("stress/judge.csv --labels stress/label_and_human.csv --human human", -0.2),
        ("stress/batch.csv", 1),
        ("stress/contrary.csv --human ann --human bo", 0.5),
        ("reports/argilla_suggestion.jsonl", 0.5),
        ("reports/annotator_kind.csv", 0),
        ("stress/judge.csv --labels stress/label_and_human.csv", None),
        ("reports/annotator_ids.csv", None),
    ],
)
def test_the_reported_sheets(cli, monkeypatch, command, kappa):
    monkeypatch.chdir(shared_file("faults"))
    done = cli("agree", *command.split(), "--judge", "judge", "--json")
    found = None if done.returncode == 2 else json.loads(done.stdout)["kappa"]["value"]
    assert found == pytest.approx(kappa)


@jk.register_check("thanks")
def thanks(case, params):
    return "Thanks" in case.transcript.messages[-1].content


@pytest.mark.parametrize(
    "index", [None, [3, 1, 0, 2], [1, 2, 3, 4], [10, 20, 30, 40], list("wxyz")]
)
def test_a_frames_own_column_lands_on_its_own_rows(index):
    judge = jk.Judge(jk.Rubric(name="thanks", check="thanks", labels=["yes", "no"]))
    rows = {"question": "Hi?", "answer": ["Thanks!", "Go."] * 2, "human": ["yes", "no"] * 2}
    frame = pd.DataFrame(rows, index and np.array(index))
    cases = frame[["question", "answer"]]
    for labels in (frame["human"], frame[["human"]], frame["human"][::-1], frame["human"][1:]):
        report = jk.validate(judge, cases, labels=labels)
        assert (report.judged, report.kappa.value) == (len(labels), 1)
    if index != list("wxyz"):  # verdicts know nothing of such an index, and `agree` refuses it
        assert jk.agree(judge.map(cases), frame["human"]).kappa.value == 1


RIGHT, WRONG = [1, 0, 0, 1], [0, 1, 1, 1]  # kappa 1 and -0.5


def reading(words=(0, 1), **columns):
    """Return the raters and kappa of a sheet whose judge says RIGHT, or the refusal."""
    cells = {
        name: [words[x] if type(x) is int else x for x in column]
        for name, column in ({"judge": RIGHT} | columns).items()
    }
    said = dict(zip("abcd", cells.pop("judge"), strict=True))
    try:
        report = jk.agree(said, pd.DataFrame({"id": list("abcd")} | cells))
    except jk.JudgekitError as refusal:
        return str(refusal)
    return report.raters, report.kappa.value


@pytest.mark.parametrize("decoy", ["wk", "nsfw", "dup", "is_dup", "prio", "uid", "prev", "geval"])
def test_a_clipped_word_is_no_rater(decoy):
    found = reading(ann=RIGHT, bo=RIGHT, **{decoy: WRONG})
    assert found == (["ann", "bo"], 1) or repr(decoy) in found


@pytest.mark.parametrize(
    "columns",
    [
        {"label": RIGHT, "human_feedback": WRONG},
        {"label": RIGHT, "expected": WRONG},
        {"feedback": RIGHT, "flagged": WRONG},
        {"human": RIGHT, "gold": WRONG},
        {"human": RIGHT, "grader_score": WRONG},
        {"polite": [None] * 4, "flagged": WRONG},
        {"label": RIGHT, "method": ["manual", "manual", "gpt-4o", "gpt-4o"]},
    ],
)
def test_a_rival_column_stops_the_run(columns):
    assert repr(list(columns)[-1]) in reading(**columns)


@pytest.mark.parametrize(
    ("raters", "others"),
    [
        (["Maria", "Mohammed", "Takeshi", "Chinedu"], {}),
        (["wei", "id.team@x.org"], {}),
        (["human_feedback"], {}),
        (["expected"], {}),
        (["ann", "bo"], {"env": ["prod", "dev"] * 2}),
        (["ann", "bo"], {"task_type": ["code"] * 4, "source": ["api"] * 4}),
    ],
)
def test_ordinary_headings_need_no_option(raters, others):
    assert reading(("fail", "pass"), **dict.fromkeys(raters, RIGHT), **others) == (raters, 1)


@pytest.mark.parametrize(
    "who",
    [
        {"annotator": ["u1"] * 4, "annotator_kind": ["HUMAN", "HUMAN", "LLM", "LLM"]},
        {"annotator": ["u1"] * 4, "rater_type": ["human", "human", "bot", "bot"]},
        {"labelled_by": ["ann", "ann", "gpt-4o", "gpt-4o"]},
    ],
)
def test_rows_that_a_model_labelled_do_not_count(who):
    assert reading(("fail", "pass"), label=[0, 1, 0, 1], **who)[1] == -1


def test_a_sample_keeps_the_raters_that_it_was_written_for(tmp_path):
    raters, sheet = ["Ann", "Page", "Gemma", "Mercy"], tmp_path / "s.csv"
    cases = [{"id": id, "question": "Q", "answer": id} for id in IDS[:4]]
    jk.sample(cases, sheet, raters=raters)
    said = dict(zip(IDS, "xyxy", strict=False))
    rows = pd.read_csv(sheet)
    rows.assign(**dict.fromkeys(raters, rows.id.map(said))).to_csv(sheet, index=False)
    assert jk.agree(said, sheet).raters == raters
