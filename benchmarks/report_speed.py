"""The full report on 100,000 labels, against 1,000 scikit-learn resamples of kappa alone.

usage: python benchmarks/report_speed.py

It also measures how the time grows with the number of raters and of labels.
The loop gets integer arrays, which is its fastest form; the report gets lists of text.
"""

import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.metrics import cohen_kappa_score

import judgekit as jk

CASES, RESAMPLES = 100_000, 1000
LABELS = np.array(["bad", "fair", "good"])
random = np.random.default_rng(0)
truth = random.integers(3, size=CASES)


def noisy(right):
    return np.where(random.random(CASES) < right, truth, random.integers(3, size=CASES))


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def loop(given, judge):
    for _ in range(RESAMPLES):
        rows = random.integers(CASES, size=CASES)
        cohen_kappa_score(given[rows], judge[rows])


def sheet(folder, cases, labels, columns):
    """Write a sheet whose columns each have the true label in four cases of five."""
    true = random.integers(labels, size=(cases, 1))
    wrong = random.integers(labels, size=(cases, len(columns)))
    cells = np.where(random.random(wrong.shape) < 0.8, true, wrong)
    rows = (f"{n}," + ",".join(f"L{cell}" for cell in row) for n, row in enumerate(cells))
    path = Path(folder, f"{labels}-{len(columns)}.csv")
    path.write_text("\n".join([",".join(["id", *columns]), *rows]))
    return path


def compare(path):
    return jk.compare(*(jk.agree(path, judge=name, human="human") for name in ("old", "new")))


def growth(folder):
    """Print how the time grows with the raters, and with the labels."""
    few, many = (
        sheet(folder, 1000, 3, ["judge", *map("rater{}".format, range(n))]) for n in (5, 50)
    )
    short, long = (sheet(folder, 5000, n, ["old", "new", "human"]) for n in (10, 100))
    for name, paths, command, function in (
        (
            "50 raters against 5",
            (few, many),
            "agree {} --judge judge",
            partial(jk.agree, judge="judge"),
        ),
        (
            "100 labels against 10",
            (short, long),
            "compare {} old new",
            compare,
        ),
    ):

        def run(path, command=command):
            arguments = [part.format(path) for part in command.split()]
            subprocess.run(
                [sys.executable, "-m", "judgekit", *arguments], check=True, capture_output=True
            )

        for how, work in (("command", run), ("Python", function)):
            a, b = (np.median([seconds(partial(work, path)) for _ in range(5)]) for path in paths)
            print(f"{name}, {how}: {b:.2f} s against {a:.2f} s, {b / a:.1f} times as long")


def main():
    judge = noisy(0.8)
    said, given = LABELS[judge].tolist(), LABELS[truth].tolist()
    raters = {name: LABELS[noisy(0.9)].tolist() for name in "abc"}
    more = {
        "order": LABELS.tolist(),
        "groups": (np.arange(CASES) // 5).tolist(),
        "confidence": random.uniform(0.4, 1, CASES).tolist(),
    }
    jk.agree(said[:50], given[:50])  # imports are timed on neither side
    reports = {
        "one rater": lambda: jk.agree(said, given),
        "one rater, with order, groups and confidence": lambda: jk.agree(said, given, **more),
        "three raters": lambda: jk.agree(said, raters),
        "three raters, with order, groups and confidence": lambda: jk.agree(said, raters, **more),
    }
    times = {name: np.median([seconds(work) for _ in range(5)]) for name, work in reports.items()}
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    baseline = seconds(lambda: loop(truth, judge))
    print(f"the loop: {baseline:.1f} s")
    for name, taken in times.items():
        print(f"{name}: {taken:.2f} s, {baseline / taken:.0f} times as fast")
    print(f"peak memory of the process: {peak / (1e6 if sys.platform == 'darwin' else 1e3):.0f} MB")
    with tempfile.TemporaryDirectory() as folder:
        growth(folder)


if __name__ == "__main__":
    main()
