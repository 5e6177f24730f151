"""From a table of labels and verdicts to the entries of a page."""

from collections.abc import Iterable
from itertools import compress
from math import isnan

from judgekit._errors import InputError, first_few
from judgekit.labels.table import ID, NOTES, Labels
from judgekit.labels.vocabulary import notes_in
from judgekit.results.summary import Keys
from judgekit.transcripts.case import Case, Unreadable
from judgekit.validation.pairing import CASE, CONFIDENCE, JUDGE, UNNAMED, VERDICT, references
from judgekit.views.pages.run import Entry, Given


def _keys(ids: Iterable[str]) -> list[str]:
    return list(map(Keys().take, ids))


def with_cases(table: Labels, cases: Iterable[Case | Unreadable], name: str) -> Labels:
    """Joined by id. Where an id repeats, its second verdict gets its second case."""
    keys, wanted, first_ids = Keys(), dict.fromkeys(_keys(table[ID])), list[str]()
    for case in cases:
        first_ids += [str(case.id)] * (len(first_ids) < 4)
        if (key := keys.take(str(case.id))) in wanted:
            wanted[key] = case
    if not any(wanted.values()):
        raise InputError(
            f"no id is in both {table.name} ({first_few(table[ID], 3)}) "
            f"and {name} ({first_few(first_ids, 3)})"
        )
    return table.with_columns({CASE: list(wanted.values())})


def entries_of(table: Labels) -> dict[str, Entry]:
    counted = _counted(table)
    rows = zip(_keys(table[ID]), table[JUDGE], _confidences(table), strict=True)
    return {
        key: Entry(
            label=label,
            confidence=confidence,
            verdict=table.cell(VERDICT, row),
            case=table.cell(CASE, row),
            given=_given(table, row, counted.get(row, [])),
        )
        for row, (key, label, confidence) in enumerate(rows)
    }


def _confidences(table: Labels) -> list[float | None]:
    numbers = table[CONFIDENCE]
    if not set(map(type, numbers)) <= {float, type(None)}:  # a sheet may say "85%"
        from judgekit.validation.measure import confidences  # NumPy is slow to import

        numbers = confidences(table).tolist()
    return [None if number is None or isnan(number) else number for number in numbers]


def _counted(table: Labels) -> dict[int, list[str]]:
    """By row, the given labels under which the confusion matrix counts the case."""
    pairs = zip(table[JUDGE], table.having(table.overall), strict=True)
    kept = [label is not None and labelled for label, labelled in pairs]
    _, columns = references(table.where(kept))
    rows = zip(compress(range(len(table)), kept), *columns, strict=True)
    return {row: list(filter(None, labels)) for row, *labels in rows}


def _given(table: Labels, row: int, counted: list[str]) -> Given | None:
    label, ratings = table.consensus(row), table.ratings(row)
    criteria = {name: c[row] for name, c in table.of_kind("criterion").items() if c[row]}
    notes = notes_in(table.cell(NOTES, row))
    if not (label or ratings or criteria or notes):
        return None
    named = {rater: rating for rater, rating in ratings.items() if rater != UNNAMED}
    return Given(label, named, criteria, counted, notes)
