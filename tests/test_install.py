"""A built wheel and a git URL, installed by turns in an empty environment elsewhere."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT


@pytest.mark.slow
@pytest.mark.skipif(
    not os.environ.get("JUDGEKIT_TEST_INSTALL"), reason="slow; set JUDGEKIT_TEST_INSTALL=1"
)
def test_a_wheel_and_a_git_install_each_score_a_file(tmp_path):
    def run(*command):
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    run(sys.executable, "-m", "venv", "env")
    for target in (*tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}"):
        run("env/bin/pip", "install", "--quiet", "--no-compile", target)
        check_install(run, tmp_path)
        run("env/bin/pip", "uninstall", "--quiet", "--yes", "llm-judgekit")


def check_install(run, tmp_path):
    shutil.copy(ROOT / "examples" / "redundant_call.jsonl", tmp_path / "cases.jsonl")

    lines = run(
        "env/bin/judgekit", "score", "cases.jsonl", "--rubric", "redundant_tool_call", "--json"
    )
    labels = [json.loads(line)["label"] for line in lines.splitlines()]
    assert labels == ["correct", "redundant_tool_invocation", "partial_failure"]
    report = run("env/bin/judgekit", "validate", "answer_quality", "--limit", "1", "--json")
    assert json.loads(report)["judged"] == 1
    assert list(tmp_path.glob("env/lib/*/site-packages/judgekit/py.typed"))
    assert "torch" not in run("env/bin/pip", "freeze")
