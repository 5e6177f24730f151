"""The hosted back ends against servers that we did not write."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request

import pytest
from conftest import point_at
from support import ROW, TONE, shared_file

import judgekit as jk


@pytest.fixture(scope="module")
def llama_url(tmp_path_factory):
    program = os.environ.get("LLAMA_SERVER") or shutil.which("llama-server")
    if not program:
        pytest.skip("needs llama.cpp's llama-server on PATH or in LLAMA_SERVER")
    model = tmp_path_factory.mktemp("llama") / "small.gguf"
    converter = shared_file("tools/make_gguf.py")
    subprocess.run(
        [sys.executable, converter, "HuggingFaceTB/SmolLM2-135M-Instruct", model], check=True
    )
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = (
        f"--host 127.0.0.1 --port {port} --ctx-size 1024 --parallel 1 --temp 0 --repeat-penalty 1.3"
    )
    with subprocess.Popen([program, "--model", model, *options.split()]) as server:
        try:
            url = f"http://127.0.0.1:{port}"
            for _ in range(240):
                try:
                    urllib.request.urlopen(f"{url}/health").close()
                    break
                except OSError:
                    time.sleep(0.25)
            yield url
        finally:
            server.terminate()


def test_llama_server(llama_url, hosted, monkeypatch):
    point_at(monkeypatch, llama_url)
    judge = jk.Judge(TONE, hosted, retries=0)
    verdict, overlong = judge.map([ROW, {"answer": "word " * 2000}])
    assert verdict.label in judge.rubric.labels, verdict.error
    assert verdict.usage.input_tokens > 100
    assert overlong.error.kind == "too_long"


@pytest.mark.live
@pytest.mark.skipif(
    "JUDGEKIT_LIVE_MODEL" not in os.environ, reason="set JUDGEKIT_LIVE_MODEL and its key"
)
def test_a_live_provider():
    judge = jk.Judge("groundedness", os.environ["JUDGEKIT_LIVE_MODEL"])
    row = {"question": "When do you open?", "context": "The shop opens at 9 every day."}
    right, wrong = judge.map([{**row, "answer": "At nine."}, {**row, "answer": "At eleven."}])
    assert (right.label, wrong.label) == ("grounded", "ungrounded"), (right.error, wrong.error)
    assert wrong.criteria["grounded"].evidence
