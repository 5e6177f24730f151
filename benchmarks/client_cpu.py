"""Client CPU time for a verdict, and time to the first one, beside other libraries.

usage: python benchmarks/client_cpu.py [cpu] [libraries] [start]

Each library grades the same rows on the same three labels, 32 at once, against the mock provider.
The other libraries are installed in environments of their own, under build/.
"""

import compileall
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from harness import MODEL, ROOT, TONE, environment, mock_provider, write_cases

CLIENTS = ROOT / "benchmarks" / "clients.py"
CASES, CPU_ROUNDS, START_ROUNDS = 1100, 9, 15


def first_line(command, env):
    """Seconds from the start of a process to its first line of output."""
    start = time.perf_counter()
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        assert run.stdout.readline(), run.stderr.read()
        return time.perf_counter() - start


def cpu(folder, mock):
    names = ("bare", "judgekit", "with_async_client", "with_sync_client")
    cpu_time(dict.fromkeys(names, sys.executable), folder, mock)


def libraries(folder, mock):
    pythons = {
        "bare": sys.executable,
        "autoevals": environment("autoevals", "autoevals", "openai"),
        "phoenix": environment("phoenix", "arize-phoenix-evals", "openai"),
        "pydantic_evals": environment("pydantic", "pydantic-evals", "pydantic-ai-slim[openai]"),
    }
    cpu_time(pythons, folder, mock)


def cpu_time(pythons, folder, mock):
    cases = write_cases(folder / "many.jsonl", CASES)

    def milliseconds(name):
        said = subprocess.check_output([pythons[name], CLIENTS, name, cases], env=mock.env)
        return 1000 * float(said.split()[-1])

    compare(pythons, milliseconds, CPU_ROUNDS, "ms a verdict")


def start(folder, mock):
    compileall.compile_dir(ROOT / "judgekit", quiet=1)  # as installing does
    one = write_cases(folder / "one.jsonl", 1)
    score = [sys.executable, "-m", "judgekit", "score", one, "--rubric", TONE, "--no-cache"]
    commands = {
        "bare": [sys.executable, CLIENTS, "bare", one],
        "judgekit": [sys.executable, CLIENTS, "judgekit", one],
        "the command": [*score, "--model", f"openai:{MODEL}", "--json"],
    }
    unit = "s to the first verdict"
    compare(commands, lambda name: first_line(commands[name], mock.env), START_ROUNDS, unit)


def compare(names, measure, rounds, unit):
    """By turns, so that a change in the machine's load strikes all alike."""
    found = [{name: measure(name) for name in names} for _ in range(rounds)]
    for name in names:
        ratio = median(each[name] / each["bare"] for each in found)
        print(f"{name}: {median(each[name] for each in found):.2f} {unit}, {ratio:.2f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, mock_provider() as provider:
        for part in sys.argv[1:] or ("cpu", "libraries", "start"):
            globals()[part](Path(scratch), provider)
