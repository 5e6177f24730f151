"""Throughput and scaling of the `score` command, from its start to its end, with the cache on.

usage: python benchmarks/large_runs.py [throughput] [limited] [scaling] [reading]
"""

import sys
import tempfile
from pathlib import Path

from harness import MODEL, TONE, measure, mock_provider, write_cases

LATENCY_S, CONCURRENCY, SLOTS = 0.5, 64, 8


def score(folder, mock, count):
    cases = write_cases(folder / "cases.jsonl", count)
    command = [sys.executable, "-m", "judgekit", "score", cases, "--rubric", TONE]
    command += ["--model", f"openai:{MODEL}", "--concurrency", CONCURRENCY, "-o", folder / "out"]
    return measure(command, {**mock.env, "JUDGEKIT_CACHE": str(folder / f"{count}.sqlite")})


def throughput(folder, count=5000):
    with mock_provider("--latency", LATENCY_S) as mock:
        seconds = score(folder, mock, count).seconds
    return f"{count * LATENCY_S / CONCURRENCY / seconds:.1%} of the ideal, in {seconds:.1f} s"


def limited(folder, count=2000):
    with mock_provider("--latency", LATENCY_S, "--max-concurrent", SLOTS) as mock:
        share = count * LATENCY_S / SLOTS / score(folder, mock, count).seconds
        return f"{share:.1%} of what {SLOTS} slots allow, {mock.requests / count - 1:.1%} extra"


def tenfold(run):
    small, large = run(10_000), run(100_000)
    names = {"seconds": "time", "cpu_seconds": "CPU time", "megabytes": "peak memory"}
    pairs = {title: (getattr(small, key), getattr(large, key)) for key, title in names.items()}
    return "; ".join(f"{t} {b / a:.2f} times ({a:.1f}, {b:.1f})" for t, (a, b) in pairs.items())


def scaling(folder):
    with mock_provider() as mock:
        return tenfold(lambda count: score(folder, mock, count))


def reading(folder):
    """No model: only reading JSON Lines."""
    read = [sys.executable, "-c", "import sys, judgekit; all(judgekit.read_cases(sys.argv[1]))"]
    return tenfold(lambda count: measure([*read, write_cases(folder / "cases.jsonl", count)]))


if __name__ == "__main__":
    for name in sys.argv[1:] or ("throughput", "limited", "scaling", "reading"):
        with tempfile.TemporaryDirectory() as scratch:
            print(f"{name}: {globals()[name](Path(scratch))}", flush=True)
