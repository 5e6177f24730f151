"""Client CPU time for a verdict, and time to the first one, beside other libraries.

usage: python benchmarks/client_cpu.py

Each library grades the same rows on the same three labels, 32 at once, against the mock provider.
The other libraries are installed in environments of their own, under build/.
"""

import subprocess
import sys
import tempfile
import time
from operator import truediv
from pathlib import Path
from statistics import median

from harness import MODEL, ROOT, TONE, environment, mock_provider, write_cases

CLIENTS = ROOT / "benchmarks" / "clients.py"
CASES, ROUNDS, STARTS = 600, 5, 15


def first_line(command, env):
    """Seconds from the start of a process to its first line of output."""
    start = time.perf_counter()
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        assert run.stdout.readline(), run.stderr.read()
        return time.perf_counter() - start


def main(folder):
    pythons = {
        "bare": sys.executable,
        "judgekit": sys.executable,
        "autoevals": environment("autoevals", "autoevals", "openai"),
        "phoenix": environment("phoenix", "arize-phoenix-evals", "openai"),
        "pydantic_evals": environment("pydantic", "pydantic-evals", "pydantic-ai-slim[openai]"),
    }
    many, one = write_cases(folder / "many.jsonl", CASES), write_cases(folder / "one.jsonl", 1)
    times = {name: [] for name in pythons}
    score = [sys.executable, "-m", "judgekit", "score", one, "--rubric", TONE, "--no-cache"]
    starts = {
        "bare": [sys.executable, CLIENTS, "bare", one],
        "judgekit": [sys.executable, CLIENTS, "judgekit", one],
        "the command": [*score, "--model", f"openai:{MODEL}", "--json"],
    }
    with mock_provider() as mock:
        for _ in range(ROUNDS):
            for name, python in pythons.items():
                said = subprocess.check_output([python, CLIENTS, name, many], env=mock.env)
                times[name].append(float(said.split()[-1]))
        rounds = [[first_line(c, mock.env) for c in starts.values()] for _ in range(STARTS)]
    for name, own in times.items():
        ratio = median(map(truediv, own, times["bare"]))
        print(f"{name}: {median(own) * 1000:.2f} ms a verdict, {ratio:.2f} times the bare call's")
    for name, own in zip(starts, zip(*rounds, strict=True), strict=True):
        ratio = median(seconds / each[0] for seconds, each in zip(own, rounds, strict=True))
        print(f"{name}: {median(own):.2f} s to the first verdict, {ratio:.2f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
