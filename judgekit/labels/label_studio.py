"""Read Label Studio's JSON export as a long sheet."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from judgekit.labels.vocabulary import merge_cells

_TASK_FIELDS = ("task_id", "data", "annotator")


def is_task(row: Mapping[str, Any]) -> bool:
    return isinstance(row.get("annotations"), list) and isinstance(row.get("data"), Mapping)


def annotations_of(task: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """Yield a row for each finished annotation. Ground truth gets the rater `adjudicated`."""
    shared = {"task_id": task.get("id"), "data": task["data"]}
    done = [annotation for annotation in task["annotations"] if not annotation.get("was_cancelled")]
    if not done:
        yield {**shared, "annotator": None}
    for annotation in done:
        who = annotation.get("completed_by")
        who = who.get("email") or who.get("id") if isinstance(who, Mapping) else who
        answers = {
            result["from_name"]: merge_cells(value if isinstance(value, list) else [value])
            for result in annotation.get("result") or ()
            if result.get("type") in ("choices", "rating", "number")
            and (value := result["value"].get(result["type"])) is not None
        }
        rater = "adjudicated" if annotation.get("ground_truth") else who
        yield {**answers, **shared, "annotator": "unnamed" if rater is None else rater}


def answer_names(rows: Iterable[Mapping[str, Any]]) -> list[str]:
    """Return the names of the questions that the annotations answer."""
    return list(dict.fromkeys(name for row in rows for name in row if name not in _TASK_FIELDS))
