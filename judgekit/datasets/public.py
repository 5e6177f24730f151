"""Readers for the public sets. Each yields rows of cases; `left_out` marks one that is not used."""

import csv
import hashlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

Rows = Iterator[dict[str, Any]]


def _table(path: Path, *, quoted: bool) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        if quoted:
            return list(csv.DictReader(file, delimiter="\t"))
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def nq301(files: Mapping[str, Path]) -> Rows:
    labels = {"Yes": "correct", "No": "incorrect"}
    human = _table(files["NQ301_human.tsv"], quoted=True)
    # Only this file has the gold answers, and its ids number rows, so the join is by position.
    gold = _table(files["NQ301_BEM.tsv"], quoted=True)
    for number, (row, answers) in enumerate(zip(human, gold, strict=True)):
        raters = (f"annotator{n}" for n in (1, 2, 3))
        yield {
            "id": f"nq301-{number}",
            "question": row["Question"],
            "answer": row["Model answer"],
            "reference": answers["Gold answers"].split(" | "),
            "label": labels[row["Acceptable?"]],
            "labels": {rater: labels[row[rater]] for rater in raters if row[rater]},
            "group": row["id"],
            "split": "dev" if int(row["id"]) % 2 else "test",
        }


def begin(files: Mapping[str, Path]) -> Rows:
    labels = {"Fully attributable": "grounded", "Not fully attributable": "ungrounded"}
    for split in ("dev", "test"):
        for number, row in enumerate(_table(files[f"begin_{split}_wow.tsv"], quoted=False)):
            if row["begin_label"] not in labels:
                yield {"split": split, "left_out": f"labelled {row['begin_label']}"}
                continue
            yield {
                "id": f"begin-{split}-{number}",
                "question": row["message"],
                "answer": row["response"],
                "context": row["knowledge"],
                "label": labels[row["begin_label"]],
                "group": hashlib.sha256(row["knowledge"].lower().encode()).hexdigest()[:10],
                "split": split,
                "metadata": {"model_name": row["model_name"]},
            }


READERS: Mapping[str, Callable[[Mapping[str, Path]], Rows]] = {"nq301": nq301, "begin": begin}
