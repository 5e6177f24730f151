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


def text(content):
    return lambda path: path.write_text(content)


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
    "column.json": text('{"label":{"1":"pass","2":"fail"}}'),
    "list.json": text('["pass","fail"]'),
    "broken.json": text('{"1":"pass",}'),
    "lines.txt": text("pass\nfail\n"),
    "lines.jsonl": text("pass\nfail\n"),
    "labels.yaml": text("c1: pass\nc2: fail\n"),
    "set.csv": pd.DataFrame(ROWS).rename(columns={"label": "reference"}).set_index("id").to_csv,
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
    Path("cut.jsonl").write_bytes(Path("verdicts.jsonl").read_bytes()[:-50])
    names = (
        "cut.jsonl",
        "verdicts.jsonl",
        "verdicts.csv",
        "verdicts.xlsx",
        "empty.xlsx",
        "log.jsonl",
    )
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


@pytest.mark.parametrize("name", ["labels.jsonl", "other.yaml", "cases.jsonl", "replies.sqlite"])
def test_a_path_through_a_folder_that_is_not_there_yet_is_the_same_file(judge, name):
    SHEET.to_json("labels.jsonl", orient="records", lines=True)
    shutil.copy(TONE, "other.yaml")
    before = Path(name).read_bytes()
    Path("link").symlink_to(f"nope/../{name}")
    for output in (f"nope/../{name}", "link"):
        with pytest.raises(jk.JudgekitError, match="write to another"):
            jk.score(judge, "cases.jsonl", output=output)
    assert Path(name).read_bytes() == before


@pytest.mark.parametrize("name", ["verdicts.csv", "verdicts.xlsx"])
@pytest.mark.parametrize("varied", [True, False])
def test_a_corrected_table_of_verdicts_is_kept(judge, cli, provider, name, varied):
    provider.answer(lambda text: "rude" if varied and "Hello 1" in str(text) else "polite")
    command = "score", "cases.jsonl", *JUDGING, "-o", name
    read, write = (pd.read_csv, "to_csv") if name.endswith("csv") else (pd.read_excel, "to_excel")
    options = {"index": False} | ({} if name.endswith("csv") else {"sheet_name": "cases"})
    cli(*command)
    table = read(name)
    assert table.label.nunique() == 1 + varied
    getattr(table.drop(columns=["case_hash", "split"]), write)(name, **options)  # as in 0.1.0
    assert cli(*command).returncode == 0
    table.loc[0, "label"] = "rude"
    getattr(table, write)(name, **options)
    assert "changed by hand" in cli(*command).stderr and read(name).label[0] == "rude"


def test_fit_replaces_no_other_rubric(judge, cli, provider):
    Path("acc.yaml").write_text(text := TONE.read_text().replace("name: tone", "name: acc"))
    assert "is the rubric acc" in cli(*COMMANDS["fit"], "-o", "acc.yaml").stderr
    assert (Path("acc.yaml").read_text(), provider.requests) == (text, [])


def test_a_sample_does_not_replace_the_source_of_its_frame(judge):
    PRECIOUS["set.csv"](Path("set.csv"))
    with pytest.raises(jk.JudgekitError, match="other data"):
        jk.sample(pd.read_csv("set.csv"), "set.csv", 1)
    assert len(pd.read_csv("set.csv")) == len(ROWS)
