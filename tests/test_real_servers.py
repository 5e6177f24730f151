"""The hosted back ends against servers that we did not write."""

import os
import shutil
import subprocess
import sys
import time
import urllib.request

import pytest
from support import ROW, TONE, shared_file

import judgekit as jk

pytestmark = pytest.mark.servers


@pytest.fixture(scope="module")
def llama_command(tmp_path_factory):
    program = os.environ.get("LLAMA_SERVER") or shutil.which("llama-server")
    if not program:
        pytest.skip("needs llama.cpp's llama-server on PATH or in LLAMA_SERVER")
    model = tmp_path_factory.mktemp("llama") / "small.gguf"
    converter = [sys.executable, shared_file("tools/make_gguf.py")]
    subprocess.run([*converter, "HuggingFaceTB/SmolLM2-135M-Instruct", model], check=True)
    options = "--host 127.0.0.1 --ctx-size 512 --parallel 1 --temp 0 --repeat-penalty 1.3"
    return [program, "--model", model, *options.split()]


@pytest.fixture
def llama_server(llama_command, hosted, free_port):
    """On the port that every test's base URLs point at."""
    # Its Messages endpoint ignores a request's schema, and so small a model needs one.
    grammar = r'root ::= "{\"label\": \"" ("polite" | "cold" | "rude") "\"}"'
    fixed = ["--grammar", grammar] if hosted.startswith("anthropic") else []
    with subprocess.Popen([*llama_command, "--port", str(free_port), *fixed]) as server:
        try:
            for _ in range(240):
                try:
                    urllib.request.urlopen(f"http://127.0.0.1:{free_port}/health").close()
                    break
                except OSError:
                    time.sleep(0.25)
            yield
        finally:
            server.terminate()


def test_llama_server(llama_server, hosted):
    judge = jk.Judge(TONE, hosted, retries=0, concurrency=1)
    *verdicts, overlong = judge.map(
        [ROW, {"answer": "Hello!"}, {"answer": "No."}, {"answer": "word " * 900}]
    )
    # The model may ramble until its window is full, which must show as such.
    outcomes = {verdict.label or verdict.error.kind for verdict in verdicts}
    assert outcomes - {"truncated"} and outcomes <= {*judge.rubric.labels, "truncated"}
    assert all(verdict.usage.input_tokens > 100 for verdict in verdicts)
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
