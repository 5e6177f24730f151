"""Which column of a sheet holds the ids of the cases."""

from collections.abc import Collection, Sequence

from judgekit._errors import InputError
from judgekit.files.row import plain_name
from judgekit.labels.columns import IDS, like_an_ids
from judgekit.labels.sheet import Sheet
from judgekit.labels.vocabulary import cell_text


def id_column(sheet: Sheet, named: str | None, known: Collection[str] = ()) -> str | None:
    """With `known` ids, the column that has most of them; an id-like name settles a near tie."""
    if named:
        return named
    nested = [f"data.{key}" for key in sheet.keys_under("data")]
    likely = [
        name
        for wanted in IDS
        for name in (*nested, *sheet.names)
        if plain_name(name.removeprefix("data.")) == wanted
    ]
    own = [name for name in nested if like_an_ids(name)]
    if any(cell_text(cell) in known for name in own for cell in sheet.column(name)):
        # Label Studio's own numbers may be among the cases' ids by chance.
        likely = list(dict.fromkeys([*(name for name in likely if name != "task_id"), *own]))
    for names in (likely, [*nested, *sheet.names]) if known else ():
        found = {name: set(map(cell_text, sheet.get(name) or ())) - {""} for name in names}
        hits = {name: sum(id in known for id in ids) for name, ids in found.items()}
        best = max(names, key=hits.__getitem__, default=None)
        # Ratings of 1 to 5 are among the ids 1 to 100 too, but they repeat.
        if best and hits[best] and (best in likely or hits[best] > len(sheet.rows) / 2):
            _refuse_rivals(sheet, best, [n for n in likely if hits[n] >= 0.9 * hits[best]])
            return best
    return next(iter(likely), None)


def _refuse_rivals(sheet: Sheet, best: str, fitting: Sequence[str]) -> None:
    for name in fitting:
        pairs = zip(sheet.places, sheet.texts(best), sheet.texts(name), strict=True)
        for place, one, other in pairs:
            if one and other and one != other:
                raise InputError(
                    f"{sheet.name}, {place}: {best!r} ({one}) and {name!r} ({other}) could both "
                    "be the case's id; name the column with --id"
                )


def ids_in(sheet: Sheet, column: str | None) -> list[str]:
    """A row without an id gets its number or, where the others have one, its place."""
    if column is None:
        return [str(number) for number in range(1, len(sheet.rows) + 1)]
    return [id or f"({place})" for id, place in zip(sheet.texts(column), sheet.places, strict=True)]
