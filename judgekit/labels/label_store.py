"""The file that `judgekit label` writes: JSON Lines, with one row for each rater and case."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from judgekit._errors import InputError, describe, first_few, unknown_name
from judgekit.files.replacing import replacing
from judgekit.files.rows import read_rows
from judgekit.labels.table import checked_source
from judgekit.labels.vocabulary import rater_key
from judgekit.rubric.labels import match_label
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Case
from judgekit.transcripts.hashes import case_hash, same_case

FORMAT = 1
_LOCK_WAIT_S = 10


class ItemLabel(BaseModel):
    """A rater's label for one item, such as a step. `item` is the key that its finding has."""

    model_config = ConfigDict(frozen=True, extra="allow")

    criterion: str
    item: str
    label: str


class Answer(BaseModel):
    """The part of a Rating that a rater gives.

    A case is `unfinished` if it has labels for items, but has been neither labelled nor skipped.
    """

    label: str | None
    note: str = ""
    item_labels: list[ItemLabel] = []
    unfinished: bool = False


class Rating(BaseModel):
    """One row of the file. A skipped case has the label None, and unknown keys are kept."""

    model_config = ConfigDict(frozen=True, extra="allow")

    # Not `format`, which could be a criterion's name and would be read as its labels.
    labels_format: int
    id: str
    rater: str
    label: str | None
    note: str = ""
    label_source: str
    rubric_name: str
    case_hash: str | None = None
    labelled_at: str | None = None
    item_labels: list[ItemLabel] = []
    unfinished: bool = False

    @property
    def answer(self) -> Answer:
        return Answer(**{name: getattr(self, name) for name in Answer.model_fields})

    def to_line(self) -> str:
        unused = {name for name in ("item_labels", "unfinished") if not getattr(self, name)}
        return json.dumps(self.model_dump(exclude=unused), ensure_ascii=False) + "\n"


class LabelStore:
    """Reads and writes one rater's labels in a shared file, under a lock.

    Each change replaces the whole file, so it never holds half a row or a withdrawn label.
    """

    def __init__(self, path: Path, rubric: Rubric, rater: str, source: str) -> None:
        if not rater.strip():
            raise InputError("the rater's name is empty")
        self.path, self.rater = path, rater.strip()
        self._rubric, self._source = rubric, checked_source(source)
        self._had_file = False

    def check(self, cases: Iterable[Case]) -> None:
        """Raise if the file cannot be locked, or has labels on other cases with these ids."""
        with self._locked():
            hashes = {(rating.id, rating.case_hash) for rating in self._read() if rating.case_hash}
        by_id = {str(case.id): case for case in cases}
        recorded = ((id, hash) for id, hash in hashes if id in by_id)
        if altered := sorted(
            {id for id, was in recorded if not same_case(was, case_hash(by_id[id]))}
        ):
            raise InputError(
                f"{self.path} has labels for other transcripts with the same ids "
                f"({first_few(altered)}); remove those rows, or write to another file"
            )

    def ratings(self) -> list[Rating]:
        """Return this rater's rows, oldest first."""
        with self._locked():
            return list(filter(self._is_by_rater, self._read()))

    def save(self, case: Case, new: Answer | None, was: Answer | None) -> list[Rating]:
        """Replace the answer `was` with `new`, or with None remove it. Return this rater's rows."""
        with self._locked():
            old, ratings = list[Rating](), list[Rating]()
            for row in self._read():
                (old if row.id == case.id and self._is_by_rater(row) else ratings).append(row)
            if old and was != old[-1].answer:
                unlabelled = "marks" if old[-1].unfinished else "a skip"
                given = f"the label {old[-1].label}" if old[-1].label else unlabelled
                raise InputError(
                    f"You gave this case {given} in another tab. Reload to keep that, "
                    "or do this again to replace it."
                )
            if new:
                ratings.append(self._rating(case, new))
            lines = map(Rating.to_line, ratings)
            with replacing(self.path) as file:
                file.write("".join(lines).encode(errors="backslashreplace").decode())
            _sync_folder(self.path.resolve().parent)
            self._had_file = True
        return list(filter(self._is_by_rater, ratings))

    def _rating(self, case: Case, answer: Answer) -> Rating:
        return Rating(
            labels_format=FORMAT,
            id=str(case.id),
            rater=self.rater,
            label=answer.label,
            note=answer.note.strip(),
            label_source=self._source,
            rubric_name=self._rubric.name,
            case_hash=case_hash(case),
            labelled_at=datetime.now(UTC).isoformat(timespec="seconds"),
            item_labels=answer.item_labels,
            unfinished=answer.unfinished and answer.label is None,
        )

    def _is_by_rater(self, rating: Rating) -> bool:
        """Whether the names match, ignoring letter case and separators as `--labels` does."""
        return rater_key(rating.rater) == rater_key(self.rater)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout  # slow to import, and few commands need it

        real = self.path.resolve()
        try:
            real.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(real.with_name(f".{real.name}.lock"), timeout=_LOCK_WAIT_S):
                yield
        except Timeout:
            raise InputError(f"another program keeps {self.path} locked") from None
        except OSError as error:
            raise InputError(f"cannot write {self.path}: {error.strerror or error}") from None

    def _read(self) -> list[Rating]:
        exists = self.path.exists()
        if self._had_file and not exists:
            raise InputError(f"{self.path} is gone; put it back, or start judgekit label again")
        self._had_file = exists
        rows = read_rows(self.path) if exists else ()
        return [self._parse(row, f"{self.path}, {place}") for _, place, row in rows]

    def _parse(self, row: Any, where: str) -> Rating:
        """Parse a row. Raises for a foreign one, since rewriting the file could lose it."""
        if isinstance(row, InputError):
            raise InputError(f"{where}: {row}")
        elsewhere = "write to another file"
        if not isinstance(row, dict) or "labels_format" not in row:
            raise InputError(f"{where} was not written by judgekit label; {elsewhere}")
        if (found := row["labels_format"]) != FORMAT:
            raise InputError(f"{where} has format {found!r}; a newer judgekit may read it")
        try:
            rating = Rating.model_validate(row)
        except ValidationError as error:
            raise InputError(f"{where}: {describe(error)}") from None
        for what, theirs, ours in (
            ("rubric", rating.rubric_name, self._rubric.name),
            ("label source", rating.label_source, self._source),
        ):
            if theirs != ours:
                raise InputError(f"{where} has the {what} {theirs}, not {ours}; {elsewhere}")
        known = self._rubric.labels
        if rating.label not in (None, *known) and not match_label(rating.label, known):
            raise InputError(f"{where}: {unknown_name('label', rating.label, known)}")
        return rating


def _sync_folder(folder: Path) -> None:
    """Flush a rename to disk. Skipped on Windows, which cannot open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
