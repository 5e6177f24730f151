"""Time and memory of `groundedness` on RAGTruth's answers, beside those of release 0.1.0.

usage: python benchmarks/grounding_speed.py [CASES]

Each side is the whole `score` command with no cache, the loading of the model included.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import ROOT, measure

import judgekit as jk
from judgekit.labels.labelled import load_set

RELEASE = "3ec8aa8"


def write_cases(path, count):
    with path.open("w") as file:
        for case in load_set("ragtruth", jk.Rubric.load("groundedness"), "test", count).readable:
            messages = [{"role": m.role, "content": m.content} for m in case.transcript.messages]
            print(json.dumps({"messages": messages, "context": case.context}), file=file)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        cases, output, runs = folder / "cases.jsonl", folder / "verdicts.jsonl", []
        write_cases(cases, int(sys.argv[1]) if sys.argv[1:] else 90)
        for title, code in ((RELEASE, folder), ("now", ROOT)):
            command = [sys.executable, "-P", "-m", "judgekit", "score", cases, "-o", output]
            command += ["--rubric", "groundedness", "--no-cache"]
            runs.append(run := measure(command, {**os.environ, "PYTHONPATH": str(code)}))
            tokens = [json.loads(line)["usage"]["input_tokens"] for line in output.open()]
            print(
                f"{title}: {run.seconds / len(tokens):.2f} s and {sum(tokens) // len(tokens)} "
                f"tokens an answer, {run.cpu_seconds / run.seconds:.1f} cores, "
                f"{run.megabytes:.0f} MB"
            )
    before, now = runs
    speed, memory = before.seconds / now.seconds, now.megabytes / before.megabytes
    print(f"{speed:.2f} times as fast, in {memory:.2f} times the memory")
