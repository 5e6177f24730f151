"""`agree`, `compare`, `estimate` and the gate, on files."""

import json
from pathlib import Path

import pytest
from support import TONE, write_lines

import judgekit as jk

JUDGE = ["pass"] * 22 + ["fail"] * 18
ANN = ["pass"] * 20 + ["fail"] * 20
BO = ["pass"] * 17 + ["fail"] * 23
AGREE = "agree", "sheet.csv", "--judge", "judge"


def write_csv(path, **columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    Path(path).write_text("".join(",".join(map(str, row)) + "\n" for row in rows))


@pytest.fixture
def sheet(cli):
    write_csv("sheet.csv", id=range(40), judge=JUDGE, ann=ANN, bo=BO, topic=[*range(20)] * 2)


def test_the_command_gives_what_python_gives(cli, sheet):
    result = cli(*AGREE, "--human", "ann", "--human", "bo", "--group", "topic", "--json")
    raters = {"ann": ANN, "bo": BO}
    in_python = jk.agree(dict(enumerate(JUDGE)), raters, [*range(20)] * 2)
    assert json.loads(result.stdout) | {"columns": {}} == in_python.to_dict()
    assert cli(*AGREE, "--markdown").stdout == jk.agree("sheet.csv", judge="judge").to_markdown()


@pytest.mark.parametrize(
    ("errors", "options", "status"),
    [
        (0, ("--min-kappa", 0.6), 0),
        (0, ("--min-kappa", 0.85), 1),
        (1, (), 3),
        (1, ("--min-kappa", 0.6), 3),
        (1, ("--min-kappa", 0.6, "--max-errored", 0.05), 0),
        (1, ("--max-errored", 0), 1),
        (4, ("--min-kappa", 0.6), 1),
    ],
)
def test_the_exit_status(cli, errors, options, status):
    write_csv("sheet.csv", judge=[""] * errors + JUDGE[errors:], ann=ANN)
    result = cli(*AGREE, *options, "--json")
    assert (result.returncode, json.loads(result.stdout)["errors"]) == (status, errors)
    assert ("gate failed" in result.stderr) == (status == 1)


@pytest.fixture
def verdicts(cli, provider):
    """Ten cases, judged by two models. The old one calls the last three rude; the new one, two."""
    write_lines("cases.jsonl", [{"id": f"c{n}", "answer": f"reply {n}"} for n in range(10)])
    for name, first in (("old", 7), ("new", 8)):
        rude = [f"reply {n}" for n in range(first, 10)]
        provider.answer(
            lambda prompt, rude=rude: "rude" if any(r in prompt for r in rude) else "polite"
        )
        cli(
            "score",
            "cases.jsonl",
            "--rubric",
            TONE,
            "--model",
            f"openai:{name}",
            "-o",
            f"{name}.jsonl",
        )
    write_csv("labels.csv", id=["c9", "c8", "c7", "c0", "zz"], ann=["rude"] * 2 + ["polite"] * 3)


def test_verdicts_against_a_sheet(cli, verdicts):
    report = json.loads(cli("agree", "old.jsonl", "--labels", "labels.csv", "--json").stdout)
    assert report == jk.agree("old.jsonl", "labels.csv").to_dict() | {
        name: report[name] for name in ("left_out", "left_out_ids")
    }
    assert report["left_out"] == {
        "with an id only in labels.csv": 1,
        "with an id only in old.jsonl": 6,
    }
    assert [(d["id"], d["explanation"]) for d in report["disagreements"]] == [
        ("c7", "Because label.")
    ]


def test_validate_takes_a_sheet_and_judges_only_what_is_labelled(cli, verdicts, provider):
    provider.requests.clear()
    options = "--rubric", TONE, "--model", "openai:m", "--labels", "labels.csv", "--min-kappa", 0.6
    result = cli("validate", "cases.jsonl", *options, "--json")
    report = json.loads(result.stdout)
    assert (report["accuracy"]["value"], report["label_source"]) == (1, "human")
    assert (result.returncode, len(provider.requests)) == (1, 4)


def test_another_runs_verdicts_are_a_models_labels(cli, verdicts):
    report = json.loads(cli("agree", "old.jsonl", "--labels", "new.jsonl", "--json").stdout)
    assert (report["label_source"], report["accuracy"]["value"]) == ("model", 0.9)


def test_compare_takes_files_or_columns(cli, verdicts, sheet):
    found = json.loads(cli("compare", "labels.csv", "old.jsonl", "new.jsonl", "--json").stdout)
    assert [(c["id"], c["effect"]) for c in found["changed"]] == [("c7", "better")]
    found = json.loads(cli("compare", "sheet.csv", "judge", "bo", "--json").stdout)
    assert found["accuracy"]["difference"]["value"] == pytest.approx(-1 / 40)


def test_estimate_takes_verdicts_or_columns(cli, verdicts):
    result = cli(
        "estimate", "old.jsonl", "--labels", "labels.csv", "--positive", "polite", "--json"
    )
    found = json.loads(result.stdout)
    assert (found["n"], found["labelled"], found["judge_rate"]["value"]) == (10, 4, 0.7)
    write_csv("sheet.csv", judge=JUDGE * 5, ann=ANN + [""] * 160)
    output = cli("estimate", *AGREE[1:], "--human", "ann", "--positive", "Pass").stdout
    assert "The rate of pass in 200 judged cases is 50.0%" in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (AGREE[:2], "name the judge's column with --judge; sheet.csv has: id, judge"),
        ((*AGREE[:3], "juge"), "did you mean 'judge'"),
        ((*AGREE, "--human", "judge"), "both the judge's and a rater's"),
        ((*AGREE, "--human", "ann", "--human", "Ann"), "named twice"),
        ((*AGREE, "--group", "team"), "unknown column 'team'"),
        ((*AGREE, "--human", "ann", "--order", "a,b"), "no case has a usable label"),
        (("agree", "absent.csv", *AGREE[2:]), "no such file"),
    ],
)
def test_unusable_input(cli, sheet, arguments, message):
    result = cli(*arguments)
    assert (result.returncode, result.stdout) == (2, "") and message in result.stderr
