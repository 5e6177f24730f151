"""A built wheel and a git URL, each installed in an empty environment elsewhere."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT

pytestmark = pytest.mark.skipif(
    not os.environ.get("JUDGEKIT_TEST_INSTALL"), reason="slow; set JUDGEKIT_TEST_INSTALL=1"
)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_scores_a_file(tmp_path, source):
    def run(*command):
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    target = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
        (target,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", "env")
    run("env/bin/pip", "install", "--quiet", "--no-compile", target)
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
