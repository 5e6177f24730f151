"""Find the column of a sheet that holds the ids of the cases."""

from collections.abc import Collection, Sequence

from judgekit._errors import InputError
from judgekit.files.row import plain_name
from judgekit.labels.headings import IDS, words_in
from judgekit.labels.sheet import Sheet
from judgekit.labels.vocabulary import cell_text


def id_column(sheet: Sheet, named: str | None, known: Collection[str] = ()) -> str | None:
    """Return the column with the most `known` ids, or else the first that is named like ids."""
    if named:
        return named
    nested = [f"data.{key}" for key in sheet.keys_under("data")]
    likely = [
        name
        for wanted in IDS
        for name in (*nested, *sheet.names)
        if plain_name(name.removeprefix("data.")) == wanted
    ]
    data_ids = [name for name in nested if "id" in words_in(name)]
    if any(cell_text(cell) in known for name in data_ids for cell in sheet.column(name)):
        # Label Studio's own numbers may be among the cases' ids by chance.
        likely = list(dict.fromkeys([*(name for name in likely if name != "task_id"), *data_ids]))
    for names in (likely, [*nested, *sheet.names]) if known else ():
        found = {name: set(map(cell_text, sheet.get(name) or ())) - {""} for name in names}
        hits = {name: sum(id in known for id in ids) for name, ids in found.items()}
        best = max(names, key=hits.__getitem__, default=None)
        # Ratings of 1 to 5 are among the ids 1 to 100 too, but they repeat.
        if best and hits[best] and (best in likely or hits[best] > len(sheet.rows) / 2):
            _refuse_if_ambiguous(sheet, best, [n for n in likely if hits[n] >= 0.9 * hits[best]])
            return best
    return next(iter(likely), None)


def _refuse_if_ambiguous(sheet: Sheet, best: str, fitting: Sequence[str]) -> None:
    for name in fitting:
        pairs = zip(sheet.places, sheet.texts(best), sheet.texts(name), strict=True)
        for place, one, other in pairs:
            if one and other and one != other:
                raise InputError(
                    f"{sheet.name}, {place}: {best!r} ({one}) and {name!r} ({other}) could both "
                    "be the case's id; name the column with --id"
                )


def ids_in(sheet: Sheet, column: str | None) -> list[str]:
    """Return each row's id: its number if there is no column, or its place for an empty cell."""
    if column is None:
        return [str(number) for number in range(1, len(sheet.rows) + 1)]
    return [id or f"({place})" for id, place in zip(sheet.texts(column), sheet.places, strict=True)]
