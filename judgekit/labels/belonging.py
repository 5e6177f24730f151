"""Refuse labels that, as their file records, were given under another rubric or to other runs."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from judgekit._errors import InputError, first_few
from judgekit.files.row import plain_name
from judgekit.files.rows import file_of
from judgekit.files.workbook import read_workbook
from judgekit.labels.columns import Columns
from judgekit.labels.sheet import Sheet
from judgekit.labels.table import Exclusions
from judgekit.labels.vocabulary import cell_text
from judgekit.transcripts.case import Case
from judgekit.transcripts.hashes import case_hash, same_case, text_hash
from judgekit.transcripts.text import transcript_text


@dataclass
class Judged:
    """What the labels must be about. With no judge, the first that a file records stands for it."""

    rubric: str | None = None
    cases: dict[str, Case | str] = field(default_factory=dict)  # by id: the case, or its hash

    def check(self, sheet: Sheet, columns: Columns, exclusions: Exclusions) -> None:
        """Raise for labels that belong elsewhere, or only warn if the user has allowed them."""
        ids = sheet.texts(columns.id) if columns.id else [None] * len(sheet.rows)
        for fault, is_meant, flag in (
            (self._other_rubric(sheet), columns.any_rubric, "--any-rubric"),
            (self._other_runs(sheet, ids, exclusions), columns.any_transcript, "--any-transcript"),
        ):
            if fault and not is_meant:
                raise InputError(f"{sheet.name} has {fault}; if that is meant, give {flag}")
            exclusions.warnings += [f"{sheet.name} has {fault}"] if fault else []

    def _other_rubric(self, sheet: Sheet) -> str | None:
        for name in _rubrics_of(sheet):
            self.rubric = self.rubric or name
            if plain_name(name) != plain_name(self.rubric):
                return f"labels that were given under the rubric {name}, not {self.rubric}"
        return None

    def _other_runs(self, sheet: Sheet, ids: list[Any], exclusions: Exclusions) -> str | None:
        differing: dict[str, None] = {}
        hashes = sheet.texts_if_any("case.hash" if sheet.holds_verdicts else "case_hash")
        for id, recorded in zip(ids, hashes, strict=True):
            if id and recorded:
                case = self.cases.setdefault(id, recorded)
                if not same_case(recorded, case if isinstance(case, str) else case_hash(case)):
                    differing[id] = None
        changed = list(differing) or self._other_texts(sheet, ids, exclusions)
        if not changed:
            return None
        return (
            f"labels for other transcripts with the same ids: {len(changed)} ({first_few(changed)})"
        )

    def _other_texts(self, sheet: Sheet, ids: list[Any], exclusions: Exclusions) -> list[str]:
        """Return the ids whose texts in the sheet are another case's, or all differing if most do.

        A spreadsheet program may alter a few texts, so a few that are no case's get a warning.
        """
        shown = {id: text for id, row in zip(ids, sheet.rows, strict=True) if (text := _shown(row))}
        if not shown:
            return []
        known = {id: set(_as_shown(case)) for id, case in self.cases.items()}
        comparable = [id for id in shown if id in known and shown[id][0] in dict(known[id])]
        differing = [id for id in comparable if shown[id] not in known[id]]
        anyones = set().union(*known.values())
        if sheet.is_sample and len(differing) > len(comparable) / 2:
            return differing
        moved = [id for id in differing if shown[id] in anyones]
        if sheet.is_sample and differing and not moved:
            exclusions.warnings.append(
                f"{sheet.name}: texts that are not quite the case's: {len(differing)} "
                f"({first_few(differing)}); if those cases have changed, label them again"
            )
        return moved


def _rubrics_of(sheet: Sheet) -> Iterator[str]:
    """Yield the rubrics that the labelling page wrote in the rows, or `sample` in its guide."""
    yield from filter(None, dict.fromkeys(sheet.texts_if_any("rubric_name")))
    if sheet.path and sheet.is_sample and (book := file_of(sheet.path)[0]).suffix == ".xlsx":
        with suppress(InputError, IndexError):  # it has no guide
            yield cell_text(read_workbook(book, "guide", ())[0][1][0])


def _shown(row: Mapping[str, Any]) -> tuple[str, str] | None:
    """Return how a row shows its case, and the hash of that text, with all its parts."""
    for names in (("question", "answer"), ("transcript",)):
        if all(isinstance(row.get(name), str) for name in names):
            parts = (c for n in names for key, c in row.items() if key.split(" part ")[0] == n)
            return names[0], text_hash(*map(cell_text, parts))
    return None


def _as_shown(case: Case | str) -> Iterator[tuple[str, str]]:
    yield "question", (case if isinstance(case, str) else case_hash(case))[:12]
    if isinstance(case, Case):
        yield "transcript", text_hash(transcript_text(case.transcript))
