"""Refuse labels that, as their file records, were given under another rubric or to other runs."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import isclose
from typing import Any
from unicodedata import normalize

from judgekit._errors import InputError, first_few
from judgekit.files.grid import FORMULA_START
from judgekit.files.row import Row, plain_name
from judgekit.files.rows import file_of
from judgekit.files.workbook import read_workbook
from judgekit.labels.columns import Columns
from judgekit.labels.sheet import Sheet
from judgekit.labels.table import Exclusions
from judgekit.labels.vocabulary import as_numbers, cell_text
from judgekit.transcripts.case import Case
from judgekit.transcripts.hashes import case_hash, same_case, spoken, text_hash
from judgekit.transcripts.rows import RowReader
from judgekit.transcripts.text import transcript_text

_Shown = tuple[str, Sequence[str]]  # `words` or `transcript`, and the texts that show a case so
_TEXT_NAMES = (
    ("question", "input", "prompt", "query"),
    ("answer", "output", "response", "completion"),
    ("transcript",),
)
_CONVERTED = re.compile(
    r"(?i)#[a-z/0]+[!?]?|(?:[\d\W]|e\+|(?<=\d)t|[ap]m\b|\b[a-z]{3}-|-[a-z]{3}\b)+"
)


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
        for id, recorded in zip(ids, hashes_in(sheet), strict=True):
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
        """Return the ids whose texts in the sheet are not their case's. Doubtful ones only warn.

        A spreadsheet program may alter a few texts, and a sheet made by hand may show only a part.
        """
        # A few rows tell whether it has texts, as trying each for a case takes time.
        if not (self.cases and any(_texts_in(sheet, row) for row in range(len(ids))[:20])):
            return []
        rows = ((id, row) for row, id in enumerate(ids) if id in self.cases)
        shown = {id: texts for id, row in rows if (texts := _texts_in(sheet, row))}
        known = {id: dict(_as_shown(case)) for id, case in self.cases.items()}
        found = {id: (way, text_hash(*ts)) for id, (way, ts) in shown.items() if way in known[id]}
        differing = [id for id in found if found[id] not in known[id].items()]
        anyones = {each for hashes in known.values() for each in hashes.items()}
        has_messages = sheet.first_of(["messages"])

        def is_other(id: str) -> bool:
            if found[id] in anyones or has_messages:
                return True
            if isinstance(case := self.cases[id], Case):
                return sheet.is_sample and not _is_altered_copy(shown[id], case)
            return sheet.is_sample and len(differing) > len(found) / 2

        others = list(filter(is_other, differing))
        if differing and not others:
            exclusions.warnings.append(
                f"{sheet.name}: texts that are not quite the case's: {len(differing)} "
                f"({first_few(differing)}); if those cases have changed, label them again"
            )
        return others


def hashes_in(sheet: Sheet) -> list[str | None]:
    """Return the hash of each row's transcript, where verdicts or the labelling page record it."""
    return sheet.texts_if_any("case.hash" if sheet.holds_verdicts else "case_hash")


def _rubrics_of(sheet: Sheet) -> Iterator[str]:
    """Yield the rubrics that the labelling page wrote in the rows, or `sample` in its guide."""
    yield from filter(None, dict.fromkeys(sheet.texts_if_any("rubric_name")))
    if (
        sheet.path
        and sheet.is_sample
        and (book := file_of(sheet.path)[0]).suffix.lower() == ".xlsx"
    ):
        with suppress(InputError, IndexError):  # it has no guide
            yield cell_text(read_workbook(book, "guide", ())[0][1][0])


def _texts_in(sheet: Sheet, number: int) -> _Shown | None:
    """Return the texts by which a row shows its case: as `sample` writes it, or as a case."""
    row = sheet.rows[number]
    if not sheet.first_of(["messages"]):
        parts = [(plain_name(name).split("_part_")[0], cell) for name, cell in row.items()]
        question, answer, transcript = (
            "".join(cell_text(cell) for name, cell in parts if name == wanted)
            for wanted in (plain_name(sheet.first_of(names) or names[0]) for names in _TEXT_NAMES)
        )
        if question and answer:
            return "words", (question, answer)
        if transcript.startswith("[0] "):
            return "transcript", (transcript,)
    with suppress(InputError):
        for case in RowReader({}, None, is_table=True).cases([Row(1, "", row)]):
            if isinstance(case, Case) and len(words := spoken(case)) > 1:
                return "words", words
    return None


def _as_shown(case: Case | str) -> Iterator[tuple[str, str]]:
    yield "words", case[:12] if isinstance(case, str) else text_hash(*spoken(case))
    if isinstance(case, Case):
        yield "transcript", text_hash(transcript_text(case.transcript))


def _is_altered_copy(shown: _Shown, case: Case) -> bool:
    way, cells = shown
    texts = spoken(case) if way == "words" else [transcript_text(case.transcript)]
    return all(any(_is_altered(cell, text.strip()) for text in texts) for cell in cells)


def _is_altered(cell: str, text: str) -> bool:
    """Whether a spreadsheet program could have made `cell` of `text`."""
    if numbers := as_numbers([cell, text]):
        return isclose(*numbers, rel_tol=1e-5)
    if _CONVERTED.fullmatch(cell) and (
        text.startswith(FORMULA_START) or _CONVERTED.fullmatch(text)
    ):
        return True  # a date, a number, or a formula's result
    # A cell with only Latin letters may have lost or garbled all but ASCII in another encoding.
    unsafe = r"[\W_]" if re.search(r"[^\W\0-\u02ff]", cell) else "[^a-z0-9]"
    kept, whole = (re.sub(unsafe, "", normalize("NFC", x).lower()) for x in (cell, text))
    return whole.startswith(kept) if cell.endswith(("...", "…")) else kept == whole
