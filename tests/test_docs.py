"""The examples in the docs run, and their links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from support import ROOT

import judgekit as jk
from judgekit.cli import make_app

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text())


def examples(language):
    return [
        pytest.param(code, id=f"{page.name}-{number}")
        for page in PAGES
        for number, code in enumerate(blocks(page, language))
    ]


@pytest.mark.parametrize("code", examples("python"))
def test_a_python_example_prints_a_result(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out.split()[0] != "None"


@pytest.mark.parametrize("code", examples("yaml"))
def test_a_rubric_example_loads(code, tmp_path):
    (tmp_path / "example.yaml").write_text(code)
    assert jk.Rubric.load(tmp_path / "example.yaml").questions


def test_the_walkthrough_runs_to_a_gate_that_passes(tmp_path):
    script = "\n".join(blocks(ROOT / "docs" / "walkthrough.md", "sh"))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    folder = shutil.copytree(ROOT / "examples", tmp_path / "examples")
    options = {"env": {**os.environ, "PATH": path}, "capture_output": True, "text": True}
    done = subprocess.run(["sh", "-ec", script], cwd=folder, **options)
    assert done.returncode == 0 and "gate passed" in done.stderr, done.stderr


def test_every_other_command_in_the_docs_has_valid_options():
    """They name files and keys that only a reader has, so they are parsed and not run."""
    text = "\n".join(code for page in PAGES for code in blocks(page, "sh")).replace("\\\n", " ")
    lines = re.findall(r"(?m)(?:^|  )judgekit (\w[^>\n]*)", text.replace("$FIELDS", ""))
    commands = typer.main.get_command(make_app([])).commands
    for name, *arguments in (shlex.split(line, comments=True) for line in lines):
        commands[name].make_context(name, arguments)
    assert len(lines) > 20


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
