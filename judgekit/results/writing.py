"""Write verdicts: one JSON object a line or, by the file's suffix, a table."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from judgekit.files import tables
from judgekit.files.json_rows import json_text
from judgekit.files.replacing import replacing
from judgekit.results.verdict import Verdict

_COLUMNS: dict[str, Callable[[Verdict], Any]] = {
    "id": lambda v: v.id,
    "status": lambda v: v.status,
    "label": lambda v: v.label,
    "score": lambda v: v.score,
    "confidence": lambda v: v.confidence,
    "explanation": lambda v: v.explanation,
    "evidence": lambda v: "\n".join(
        f"{name}, {quote.source}[{quote.index}]: {quote.quote}"
        for name, result in v.criteria.items()
        for quote in result.evidence
    ),
    "error": lambda v: v.error and f"{v.error.kind}: {v.error.message}",
    "warnings": lambda v: "\n".join(v.warnings),
    "set": lambda v: v.case.set,
    "group": lambda v: v.case.group,
    "measures": lambda v: json_text(v.measures) if v.measures else None,
    "metadata": lambda v: json_text(v.case.metadata) if v.case.metadata else None,
    "cost_usd": lambda v: v.usage.cost_usd,
    "rubric": lambda v: v.provenance.rubric,
    "model": lambda v: v.provenance.model,
    "label_source": lambda v: "model",  # a sheet without it would pass for people's labels
    "case_hash": lambda v: v.case.hash,
    "split": lambda v: v.case.split,
}
_FIRST_COLUMNS = _COLUMNS.keys() - {"case_hash", "split"}  # those of release 0.1.0


@contextmanager
def verdict_writer(
    path: Path | None, criteria: Sequence[str]
) -> Iterator[Callable[[Verdict], None]]:
    if path is None:
        yield lambda _: None
        return
    with replacing(path) as file:
        if path.suffix.lower() not in tables.SUFFIXES:
            yield lambda verdict: print(verdict.to_json(), file=file)
            return
        header = [*_COLUMNS, *(f"criteria.{name}" for name in criteria)]
        with tables.table_writer(file, path.suffix, header) as write:
            yield lambda verdict: write(_row(verdict, criteria))


def _row(verdict: Verdict, criteria: Sequence[str]) -> list[Any]:
    results = (verdict.criteria.get(name) for name in criteria)
    return [*(read(verdict) for read in _COLUMNS.values()), *(r and r.label for r in results)]


def is_verdict_table(columns: Iterable[str]) -> bool:
    return _FIRST_COLUMNS.issubset(columns)


def is_verdict_row(row: Mapping[str, Any]) -> bool:
    """Whether a row is as `verdict_writer` wrote it, with no column of anyone's added."""
    if "provenance" in row:
        return row.keys() <= Verdict.model_fields.keys()
    filled = {name for name, cell in row.items() if cell is not None}
    added = (name for name in filled - _COLUMNS.keys() if not name.startswith("criteria."))
    return is_verdict_table(row) and row["label_source"] == "model" and not any(added)


def corrections_finder() -> Callable[[Mapping[str, Any]], bool]:
    """Return a test of whether a table's row, with those tested before it, shows a changed label.

    A label has one score, and the same score and criteria give the same label.
    """
    scores, labels = dict[Any, Any](), dict[Any, Any]()

    def is_corrected(row: Mapping[str, Any]) -> bool:
        rubric, label, score = row["rubric"], row["label"], row["score"]
        grounds = rubric, score, *(row[name] for name in row if name.startswith("criteria."))
        if label is None or row["status"] != "ok":
            return label is not None
        first = scores.setdefault((rubric, label), score), labels.setdefault(grounds, label)
        return first != (score, label)

    return is_corrected
