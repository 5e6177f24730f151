"""What the commands print: counts of warnings, control characters, and closed streams."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROW, TONE, read_lines, says, user, write_lines

import judgekit as jk
from judgekit.integrations.pytest import assert_verdict

JUDGE = ("cases.jsonl", "--rubric", TONE, "--model", "openai:m", "--no-cache")
CONTROLS = "\x1b\x07\x7f\x9b\u202e\u2066"
ODD = f"a{CONTROLS}b"


def with_part(kind, turns=0):
    parts = [{"type": "text", "text": "What is this?"}, {"type": kind}]
    messages = [*[user("Hi"), says("Hello")] * turns, user(parts), says("A"), user(parts)]
    return {"messages": [*messages, says("A cat.")], "label": "polite"}


@pytest.mark.parametrize("command", ["score", "validate"])
@pytest.mark.parametrize("options", [(), ("--json",), ("-o", "v.jsonl"), ("-o", "v.csv")])
def test_a_run_ends_with_a_count_of_each_kind_of_warning(cli, provider, command, options):
    slip = {**ROW, "label": "rude", "refrence": "x"}
    rows = [*(with_part("image_url", turns) for turns in range(3)), with_part("input_audio"), slip]
    write_lines("cases.jsonl", rows)
    assert cli(command, *JUDGE, *options).stderr.splitlines()[-3:] == [
        "warning in 3 cases (first in case 1): the judge did not see part of message 0 (image)",
        "warning in 1 case (first in case 4): the judge did not see part of message 0 (audio)",
        "warning in 1 case (first in case 5): refrence is not used; did you mean reference?",
    ]


def test_only_so_many_kinds_of_warning_are_kept(cli, provider):
    replies = ({**says("A"), "attachments": ["x" * n]} for n in range(1, 61))
    write_lines("cases.jsonl", [[user("Q"), reply] for reply in replies])
    lines = cli("score", *JUDGE, "--json").stderr.splitlines()
    assert sum(line.startswith("warning") for line in lines) == 51
    assert lines[-1] == "warning in 10 cases (first in case 51): of other kinds"


@pytest.mark.parametrize(
    "command",
    [
        ("agree", "cases.jsonl", "--judge", "judge"),
        ("agree", "cases.jsonl", "--judge", "judge", "--markdown"),
        ("validate", *JUDGE, "--markdown"),
        ("score", *JUDGE),
        ("show", "cases.jsonl"),
        ("show", ODD),
        ("rubrics", "odd.yaml"),
    ],
)
def test_no_control_character_reaches_people(cli, provider, command):
    rows = [{"id": ODD, "answer": ODD, "label": "rude"}, {**ROW, "id": "b", "label": "polite"}]
    write_lines("cases.jsonl", [{**row, "judge": "polite"} for row in rows])
    Path("odd.yaml").write_text(f"# \u202e\u2066\n{TONE.read_text()}", encoding="utf-8")
    result = cli(*command)
    shown = result.stdout + result.stderr
    assert set(CONTROLS).isdisjoint(shown) and "\ufffd" in shown


def test_notebooks_and_assertions_have_no_control_character_but_json_has(provider):
    judge, rows = jk.Judge(TONE, "openai:m"), [{**ROW, "id": ODD, "label": "rude"}]
    report = jk.validate(judge, [*rows, {**ROW, "id": "b", "label": "polite"}])
    provider.answer(evidence=[{"index": 0, "quote": ODD}])
    with pytest.raises(AssertionError) as failed:
        assert_verdict(judge, {"answer": ODD}, "rude")
    for shown in (report._repr_html_(), str(report), str(failed.value)):
        assert set(CONTROLS).isdisjoint(shown) and "\ufffd" in shown
    assert json.loads(report.verdicts[0].to_json())["id"] == ODD


def test_the_joiners_and_marks_of_ordinary_writing_are_kept(cli):
    answer = "\u0645\u06cc\u200c\u0631\u0648\u0645\u200f \U0001f469\u200d\U0001f4bb"
    assert answer in cli("show", write_lines("a.jsonl", [{"answer": answer}])).stdout


@pytest.fixture
def redirected(provider, tmp_path, monkeypatch):
    """Run a command in a shell whose stdout is a pipe that nobody reads."""
    monkeypatch.chdir(tmp_path)
    labels = ["polite", "rude"] * 100
    write_lines("cases.jsonl", [{**ROW, "label": label, "judge": label} for label in labels])

    def run(redirection, *arguments):
        command = shlex.join([sys.executable, "-m", "judgekit", *map(str, arguments)])
        read, write = os.pipe()
        os.close(read)
        with os.fdopen(write, "w") as pipe:
            line = f"{command} {redirection}"
            return subprocess.run(line, shell=True, stdout=pipe, stderr=subprocess.PIPE, text=True)

    return run


closed = pytest.mark.parametrize("redirection", ["", ">&-", "2>&1", "<&- >&- 2>&-"])


@pytest.mark.slow
@closed
@pytest.mark.parametrize(
    "command", [("rubrics",), ("--help",), ("--version",), ("show", "cases.jsonl")]
)
def test_a_closed_stdout_is_no_error(redirected, redirection, command):
    result = redirected(redirection, *command)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.slow
@closed
def test_a_closed_stream_changes_no_status_and_loses_no_file(redirected, redirection):
    gate = ("--min-kappa", 0.6)
    assert redirected(redirection, "agree", "cases.jsonl", "--judge=judge", *gate).returncode == 0
    failed = redirected(redirection, "validate", *JUDGE, *gate)
    assert failed.returncode == 1 and not re.search("Traceback|Broken", failed.stderr)
    assert redirected(redirection, "show", "absent.jsonl").returncode == 2
    assert redirected(redirection, "score", *JUDGE, "--json", "-o", "v.jsonl").returncode == 0
    assert len(read_lines("v.jsonl")) == 200


@pytest.mark.slow
@pytest.mark.parametrize("options", [(), ("--json",)])
def test_a_run_that_nobody_reads_stops_asking(redirected, provider, options):
    result = redirected("", "score", *JUDGE, "--concurrency", 1, *options)
    assert (result.returncode, result.stderr) == (0, "") and len(provider.requests) < 20


@pytest.mark.slow
def test_notes_do_not_move_to_stdout_when_stderr_is_closed(redirected):
    assert redirected("> out.jsonl 2>&-", "score", *JUDGE, "--json").returncode == 0
    assert len(read_lines("out.jsonl")) == 200


@pytest.mark.slow
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_that_cannot_be_written_is_an_error(redirected):
    result = redirected("> /dev/full", "rubrics")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "cannot write to standard output" in result.stderr
