"""The Python and YAML examples in the docs run."""

import re

import pytest
from support import ROOT

import judgekit as jk

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    return [
        pytest.param(code, id=f"{page.name}-{number}")
        for page in PAGES
        for number, code in enumerate(re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text()))
    ]


@pytest.mark.parametrize("code", examples("python"))
def test_a_python_example_prints_a_result(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out.split()[0] != "None"


@pytest.mark.parametrize("code", examples("yaml"))
def test_a_rubric_example_loads(code, tmp_path):
    (tmp_path / "example.yaml").write_text(code)
    assert jk.Rubric.load(tmp_path / "example.yaml").questions
