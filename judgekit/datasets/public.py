"""Readers for the public sets, and for the verdicts of judges that their authors recorded."""

import csv
import hashlib
import json
import statistics
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

Rows = Iterator[dict[str, Any]]  # cases; `left_out` marks a row that is not used
Files = Callable[[str], Path]  # fetches a set's file by its name


class Recording(NamedTuple):
    """A recorded judge's verdict on one case. The label may be blank or not in the rubric."""

    id: str
    label: str
    explanation: str = ""
    confidence: float | None = None
    orders: tuple[str, ...] = ()  # for a pair: the label in each order


_ACCEPTABLE = {"Yes": "correct", "No": "incorrect"}
_WINNER = {"1": "first", "2": "second", "0": "tie", "Tie": "tie"}
_LLMBAR = ("Natural", "Neighbor", "GPTInst", "GPTOut", "Manual")
_FINAL = {1: "success", -1: "failure"}


def _table(path: Path, *, quoted: bool) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        if quoted:
            return list(csv.DictReader(file, delimiter="\t"))
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def _split(question: int) -> str:
    return "dev" if question % 2 else "test"


def nq301(files: Files) -> Rows:
    human = _table(files("NQ301_human.tsv"), quoted=True)
    # Only this file has the gold answers, and its ids number rows, so the join is by position.
    gold = _table(files("NQ301_BEM.tsv"), quoted=True)
    for number, (row, answers) in enumerate(zip(human, gold, strict=True)):
        raters = "annotator1", "annotator2"  # the third broke ties, which `label` reflects
        yield {
            "id": f"nq301-{number}",
            "question": row["Question"],
            "answer": row["Model answer"],
            "reference": answers["Gold answers"].split(" | "),
            "label": _ACCEPTABLE[row["Acceptable?"]],
            "labels": {rater: _ACCEPTABLE[row[rater]] for rater in raters if row[rater]},
            "group": row["id"],
            "split": _split(int(row["id"])),
        }


def nq301_judge(path: Path) -> Iterator[Recording]:
    for number, row in enumerate(_table(path, quoted=True)):
        # Counted from the right, because one file lacks the tab before the answer.
        *_, verdict, text = (cell for cell in row.values() if cell is not None)
        found = Recording(f"nq301-{number}", _ACCEPTABLE.get(verdict, verdict), text)
        if "BEM probs per gold answer" in row:
            matches = max(same for _, same in json.loads(text))
            confidence = round(matches if verdict == "Yes" else 1 - matches, 4)
            found = found._replace(explanation="", confidence=confidence)
        yield found


def begin(files: Files) -> Rows:
    labels = {"Fully attributable": "grounded", "Not fully attributable": "ungrounded"}
    for split in ("dev", "test"):
        for number, row in enumerate(_table(files(f"begin_{split}_wow.tsv"), quoted=False)):
            case = {"id": f"begin-{split}-{number}", "split": split}
            if row["begin_label"] not in labels:
                yield {**case, "left_out": f"labelled {row['begin_label']}"}
                continue
            yield {
                **case,
                "question": row["message"],
                "answer": row["response"],
                "context": row["knowledge"],
                "label": labels[row["begin_label"]],
                "group": hashlib.sha256(row["knowledge"].lower().encode()).hexdigest()[:10],
                "metadata": {"model_name": row["model_name"]},
            }


def agentprocessbench(files: Files) -> Rows:
    for row in _lines(files("hotpotqa.jsonl")):
        yield {
            "id": f"agentprocessbench-{row['total_index']}",
            "messages": row["messages"],
            "reference": row["ground_truth"]["target"],
            "label": _FINAL[row["final_label"]],
            "group": row["query_index"],
            "split": _split(row["query_index"]),
        }


def agentprocessbench_judge(path: Path) -> Iterator[Recording]:
    for row in _lines(path):
        label = _FINAL.get(row["final_label"], str(row["final_label"]))
        text = row["explanations"].get("final") or ""
        yield Recording(f"agentprocessbench-{row['index_in_dataset']}", label, text)


def llmbar(files: Files) -> Rows:
    for subset in _LLMBAR:
        for number, row in enumerate(json.loads(files(f"{subset}/dataset.json").read_bytes())):
            yield {
                "id": f"llmbar-{subset.lower()}-{number}",
                "question": row["input"],
                "candidates": [row["output_1"], row["output_2"]],
                "label": _WINNER[str(row["label"])],
                "split": subset.lower(),
            }


def llmbar_judge(path: Path) -> Iterator[Recording]:
    for number, row in enumerate(json.loads(path.read_bytes())):
        orders = (row["results"][-1][f"swap = {swap}"] for swap in (False, True))
        winners = tuple(_WINNER.get(order["winner"], "") for order in orders)
        yield Recording(f"llmbar-{path.parts[-4].lower()}-{number}", "", orders=winners)


def pandalm(files: Files) -> Rows:
    questions: dict[str, int] = {}
    for row in json.loads(files("testset-v1.json").read_bytes()):
        question = f"{row['instruction']}\n\n{row['input']}".strip()
        group = questions.setdefault(question, len(questions))
        labels = {f"annotator{n}": _WINNER[str(row[f"annotator{n}"])] for n in (1, 2, 3)}
        yield {
            "id": f"pandalm-{row['idx']}",
            "question": question,
            "candidates": [row["response1"], row["response2"]],
            "label": statistics.mode(labels.values()),
            "labels": labels,
            "group": group,
            "split": _split(group),
        }


def pandalm_judge(path: Path) -> Iterator[Recording]:
    for row in json.loads(path.read_bytes()):
        cells = {key.partition("_")[2]: str(value) for key, value in row.items()}
        label = _WINNER.get(cells["result"], cells["result"])
        yield Recording(f"pandalm-{row['idx']}", label, cells.get("reason", ""))


READERS: Mapping[str, Callable[[Files], Rows]] = {
    "nq301": nq301,
    "begin": begin,
    "agentprocessbench": agentprocessbench,
    "llmbar": llmbar,
    "pandalm": pandalm,
}
JUDGE_READERS: Mapping[str, Callable[[Path], Iterator[Recording]]] = {
    "nq301": nq301_judge,
    "agentprocessbench": agentprocessbench_judge,
    "llmbar": llmbar_judge,
    "pandalm": pandalm_judge,
}
