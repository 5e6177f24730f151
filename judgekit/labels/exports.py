"""Read the exports of Label Studio and Argilla as long sheets, with a row for each rating."""

from collections.abc import Iterator, Mapping
from typing import Any

from judgekit.labels.vocabulary import merge_cells
from judgekit.transcripts.message import structure_in

Rating = tuple[Any, dict[str, Any]]  # the rater, and their answer to each question


def ratings_in(row: Mapping[str, Any]) -> tuple[Mapping[str, Any], list[Rating]] | None:
    """Return an exported case's own fields and its ratings, or None for any other row."""
    if isinstance(row.get("annotations"), list) and isinstance(row.get("data"), Mapping):
        return {"task_id": row.get("id"), "data": row["data"]}, list(_label_studio(row))
    if questions := [key.removesuffix(".users") for key in row if key.endswith(".responses.users")]:
        fields = {key: cell for key, cell in row.items() if ".responses" not in key}
        return fields, list(_argilla(row, questions))
    return None


def _label_studio(task: Mapping[str, Any]) -> Iterator[Rating]:
    """Yield each finished annotation. Ground truth gets the rater `adjudicated`."""
    for annotation in (each for each in task["annotations"] if not each.get("was_cancelled")):
        who = annotation.get("completed_by")
        who = who.get("email") or who.get("id") if isinstance(who, Mapping) else who
        answers = {
            result["from_name"]: merge_cells(value if isinstance(value, list) else [value])
            for result in annotation.get("result") or ()
            if result.get("type") in ("choices", "rating", "number")
            and (value := result["value"].get(result["type"])) is not None
        }
        yield "adjudicated" if annotation.get("ground_truth") else who, answers


def _argilla(record: Mapping[str, Any], questions: list[str]) -> Iterator[Rating]:
    """Yield each submitted response. A suggestion is a model's, and is no rating."""
    for name in questions:
        values, users, statuses = (
            structure_in(record.get(name + end)) for end in ("", ".users", ".status")
        )
        for number, value in enumerate(values or ()):
            if not statuses or statuses[number] == "submitted":
                yield users[number], {name: value}
