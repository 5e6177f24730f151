"""No output replaces an input, the cache, a rubric or labels, and the refusal comes first."""

import os
import shutil
from pathlib import Path

import pandas as pd
import pytest
from support import ROOT, TONE, read_lines, write_lines

import judgekit as jk

LABELS = "polite", "cold", "rude"
ROWS = [
    {"id": f"c{n}", "question": "Hi?", "answer": f"Hello {n}.", "label": LABELS[n % 3]}
    for n in range(12)
]
SHEET = pd.DataFrame({"id": ["c0", "c1"], "Zoë": ["polite", "rude"]})
JUDGING = "--rubric", "tone.yaml", "--model", "openai:m"
COMMANDS = {
    "score": ("score", "cases.jsonl", *JUDGING),
    "dry run": ("score", "cases.jsonl", *JUDGING, "--dry-run"),
    "validate": ("validate", "cases.jsonl", *JUDGING),
    "fit": ("fit", "cases.jsonl", *JUDGING),
    "sample": ("sample", "cases.jsonl"),
    "label": ("label", "cases.jsonl", "--rubric", "tone.yaml", "--rater", "x", "--no-browser"),
    "report": ("report", "verdicts.jsonl", "--cases", "cases.jsonl"),
}


@pytest.fixture
def judge(cli, provider, monkeypatch):
    """A folder with cases, a rubric, a cache, and verdicts in three formats."""
    monkeypatch.setenv("JUDGEKIT_CACHE", "replies.sqlite")
    write_lines("cases.jsonl", ROWS)
    shutil.copy(TONE, "tone.yaml")
    judge = jk.Judge("tone.yaml", "openai:old", cache=True)
    for suffix in ("jsonl", "csv", "xlsx"):
        jk.score(judge, "cases.jsonl", output=f"verdicts.{suffix}")
    provider.requests.clear()
    return judge


def with_a_raters_column(read, write):
    return lambda path: write(read(f"verdicts{path.suffix}").assign(ann="rude"), path, index=False)


def with_a_second_tab(path):
    shutil.copy("verdicts.xlsx", path)
    with pd.ExcelWriter(path, mode="a") as book:
        pd.DataFrame({"note": ["Keep this."]}).to_excel(book, sheet_name="Notes")


PRECIOUS = {
    "cases.jsonl": lambda _: None,
    "sub/../cases.jsonl": lambda _: Path("sub").mkdir(),
    "link.jsonl": lambda path: path.symlink_to("cases.jsonl"),
    "hard.jsonl": lambda path: os.link("cases.jsonl", path),
    "replies.sqlite": lambda _: None,
    "another-cache.csv": lambda path: shutil.copy("replies.sqlite", path),
    "sheet.csv": lambda path: SHEET.to_csv(path, sep=";", encoding="utf-16"),
    "sheet.xlsx": SHEET.to_excel,
    "sheet.xls": SHEET.to_csv,
    "sheet.json": SHEET.to_json,
    "sheet.jsonl": lambda path: SHEET.to_json(path, orient="records", lines=True),
    "sheet.html": lambda path: SHEET.to_json(path, orient="records", lines=True),
    "marked.csv": with_a_raters_column(pd.read_csv, pd.DataFrame.to_csv),
    "marked.xlsx": with_a_second_tab,
    "marked.jsonl": lambda path: write_lines(
        path, [*read_lines("verdicts.jsonl"), {"id": "c0", "label": "rude"}]
    ),
}


@pytest.mark.parametrize("name", PRECIOUS)
def test_no_command_replaces_what_cannot_be_made_again(judge, cli, provider, name):
    PRECIOUS[name](path := Path(name))
    before = path.read_bytes()
    for command in COMMANDS.values():
        done = cli(*command, "-o", name)
        assert done.returncode == 2 and path.name in done.stderr, command
    assert (path.read_bytes(), provider.requests) == (before, [])


def test_only_label_writes_to_its_file_and_only_fit_to_a_rubric(judge, cli, provider):
    shutil.copy(ROOT / "tests" / "stored" / "labels-1.jsonl", "labels.jsonl")
    shutil.copy(TONE, "rubric.txt")
    for name, writer in (("labels.jsonl", "label"), ("tone.yaml", "fit"), ("rubric.txt", "fit")):
        before = Path(name).read_bytes()
        for command in COMMANDS.keys() - {writer}:
            assert cli(*COMMANDS[command], "-o", name).returncode == 2
        assert (Path(name).read_bytes(), provider.requests) == (before, [])
    assert cli(*COMMANDS["fit"], "-o", "tone.yaml").returncode == 0
    assert "openai:m" in jk.Rubric.load("tone.yaml").fitted


def test_python_has_the_same_guard(judge, provider):
    SHEET.to_json("sheet.html")
    report = jk.agree("verdicts.jsonl", SHEET, rubric=TONE)
    fresh = jk.Judge(TONE, "openai:m", cache="not-yet.jsonl")
    replay = jk.Judge(TONE, "recorded:verdicts.jsonl")
    for write, message in [
        (lambda: jk.score(fresh, ROWS, output="not-yet.jsonl"), "is the cache"),
        (lambda: jk.score(jk.Judge(TONE, "openai:m"), ROWS, output="replies.sqlite"), "the cache"),
        (lambda: jk.score(replay, ROWS, output="verdicts.jsonl"), "part of the input"),
        (lambda: jk.validate(fresh, ROWS, output="cases.jsonl"), "labels or other data"),
        (lambda: jk.fit(fresh, ROWS, output="cases.jsonl"), "labels or other data"),
        (lambda: report.save("sheet.html"), "labels or other data"),
    ]:
        with pytest.raises(jk.JudgekitError, match=message):
            write()
    assert provider.requests == []


def test_an_input_is_not_used_as_the_unfinished_file(judge, cli):
    shutil.copy("cases.jsonl", "out.jsonl.partial")
    assert cli("score", "out.jsonl.partial", *JUDGING, "-o", "out.jsonl").returncode == 2
    assert read_lines("out.jsonl.partial") == ROWS


def test_earlier_results_are_replaced(judge, cli):
    Path("empty.xlsx").touch()
    Path("log.jsonl").write_text("old\n")
    names = "verdicts.jsonl", "verdicts.csv", "verdicts.xlsx", "empty.xlsx", "log.jsonl"
    runs = [("score", name) for name in names]
    runs += [("report", "page.html"), ("sample", "sample.xlsx"), ("fit", "fitted.yaml")] * 2
    for command, name in runs:
        assert cli(*COMMANDS[command], "-o", name).returncode == 0
    assert read_lines("verdicts.jsonl")[0]["provenance"]["model"] == "openai:m"


@pytest.mark.parametrize("command", ["score", "validate"])
def test_verdicts_are_not_written_under_a_pages_name(judge, cli, provider, command):
    done = cli(*COMMANDS[command], "-o", "x.HTML")
    assert done.returncode == 2 and "judgekit report" in done.stderr
    assert not Path("x.HTML").exists() and provider.requests == []
