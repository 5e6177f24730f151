"""The labels that cases were given, as columns, with an account of what is left out."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Any

from judgekit._errors import InputError, first_few, unknown_name
from judgekit.labels.vocabulary import Vocabulary, conflicts, one_of, outside

Column = list[Any]
SOURCES = ("human", "model", "construction")
UNLABELLED, UNUSABLE = "without a label", "with an unknown or conflicting label"
ID, PLACE, LABEL, GROUP, SPLIT, SOURCE, NOTES, WHY_EMPTY = (
    ("", name)
    for name in ("id", "place", "label", "group", "split", "source", "notes", "why_empty")
)
Key = tuple[str, str]  # one of the above, ("rater", NAME) or ("criterion", NAME)


@dataclass
class Exclusions:
    """The ids that are left out, by reason, and what else the user should hear."""

    left_out: dict[str, list[str]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def leave_out(self, reason: str, ids: Iterable[str]) -> None:
        if named := list(ids):
            self.left_out.setdefault(reason, []).extend(named)

    def note_repeats(self, ids: Sequence[str], where: str, outcome: str) -> None:
        if len(set(ids)) < len(ids):
            twice = [id for id, count in Counter(ids).items() if count > 1]
            self.warnings.append(
                f"duplicate ids in {where}: {len(twice)} ({first_few(twice)}); {outcome}"
            )

    def fields(self) -> dict[str, Any]:
        counts = {reason: len(ids) for reason, ids in self.left_out.items()}
        return {"left_out": counts, "left_out_ids": self.left_out}


@dataclass(frozen=True)
class Labels:
    """LABEL is a case's only or adjudicated label. An absent column is an empty one."""

    name: str
    columns: Mapping[Key, Column]

    def __len__(self) -> int:
        return len(self.columns[ID])

    def __getitem__(self, key: Key) -> Column:
        return self.columns.get(key) or [None] * len(self)

    def cell(self, key: Key, row: int) -> Any:
        return self.columns[key][row] if key in self.columns else None

    def of_kind(self, kind: str) -> dict[str, Column]:
        return {name: column for (own, name), column in self.columns.items() if own == kind}

    @property
    def overall(self) -> list[Column]:
        return [self[LABEL], *self.of_kind("rater").values()]

    @property
    def source(self) -> str:
        labelled = self.having([*self.overall, *self.of_kind("criterion").values()])
        sources = {source or "unstated" for source in set(compress(self[SOURCE], labelled))}
        return "mixed" if len(sources) > 1 else next(iter(sources), "unstated")

    def having(self, columns: Iterable[Column]) -> list[bool]:
        """For each row, whether any of `columns` has a label."""
        if any(map(all, columns := list(columns))):
            return [True] * len(self)
        return list(map(any, zip(*columns, [None] * len(self), strict=True)))

    def with_columns(self, columns: Mapping[Key, Column]) -> "Labels":
        return replace(self, columns={**self.columns, **columns})

    def take(self, rows: Sequence[int]) -> "Labels":
        """These rows. The row -1 is an empty one."""
        return self._each(lambda column: list(map([*column, None].__getitem__, rows)))

    def where(self, kept: Sequence[bool]) -> "Labels":
        return self if all(kept) else self._each(lambda column: list(compress(column, kept)))

    def _each(self, change: Callable[[Column], Column]) -> "Labels":
        return replace(self, columns={key: change(c) for key, c in self.columns.items()})

    def consensus(self, row: int) -> str | None:
        """The adjudicated label, or else the raters' commonest; None if they tie."""
        if label := self.cell(LABEL, row):
            return str(label)
        votes = list(self.ratings(row).values())
        first, second, *_ = *sorted(set(votes), key=votes.count, reverse=True), None, None
        return first if votes.count(first or "") > votes.count(second or "") else None

    def ratings(self, row: int) -> dict[str, str]:
        return {n: c[row] for (kind, n), c in self.columns.items() if kind == "rater" and c[row]}

    def with_splits(self, wanted: str) -> "Labels":
        """Where none are stated, a hash of each group picks one: new cases move no old one."""
        splits = [wanted if str(own).lower() == wanted.lower() else own for own in self[SPLIT]]
        if not any(splits):
            keys = (group or id for group, id in zip(self[GROUP], self[ID], strict=True))
            digests = (hashlib.sha256(key.encode(errors="replace")).digest() for key in keys)
            splits = [("dev", "test")[digest[0] % 2] for digest in digests]
        if wanted not in splits:
            known = dict.fromkeys(filter(None, splits))
            raise InputError(f"{self.name}: {unknown_name('split', wanted, known)}")
        return self.with_columns({SPLIT: splits})

    def merged(self) -> "Labels":
        """One row for each id. A cell that was given two values keeps both, and is no label."""
        rows = defaultdict(list)
        for row, id in enumerate(self[ID]):
            rows[id].append(row)
        if len(rows) == len(self):
            return self
        merged = self._each(lambda column: [one_of(column[r] for r in rs) for rs in rows.values()])
        firsts = self.take([own[0] for own in rows.values()])
        return merged.with_columns({key: firsts[key] for key in (PLACE, GROUP, SPLIT)})

    def aligned(self, ids: Sequence[str], other: str, exclusions: Exclusions) -> "Labels":
        """A row for each of `ids`. One that occurs twice there gets no labels: whose are they?"""
        exclusions.note_repeats(
            self[ID], self.name, "equal labels count once, differing ones never"
        )
        exclusions.note_repeats(ids, other, "they cannot be joined")
        merged, wanted = self.merged(), Counter(ids)
        row_of = {id: row for row, id in enumerate(merged[ID])}
        if wanted.keys().isdisjoint(row_of):
            raise InputError(
                f"no id is in both {other} ({first_few(wanted, 3)}) "
                f"and {self.name} ({first_few(row_of, 3)})"
            )
        shared = [id for id in wanted if id in row_of]
        _refuse_if_most([id for id in shared if wanted[id] > 1], shared, other)
        if merged is not self and any(any(map(conflicts, column)) for column in merged.overall):
            own = Counter(self[ID])  # rows that were merely pasted twice would not differ
            _refuse_if_most([id for id in shared if own[id] > 1], shared, self.name)
        exclusions.leave_out(
            f"with an id only in {self.name}", (i for i in row_of if i not in wanted)
        )
        rows = [row_of.get(id, -1) if wanted[id] == 1 else -1 for id in ids]
        found, lone = merged.take(rows), f"with an id only in {other}"
        why = [
            known if row >= 0 else lone if wanted[id] == 1 else "with a duplicate id"
            for id, row, known in zip(ids, rows, found[WHY_EMPTY], strict=True)
        ]
        return found.with_columns({ID: list(ids), WHY_EMPTY: why})

    def respelled(
        self, overall: Vocabulary, criteria: Mapping[str, Vocabulary], exclusions: Exclusions
    ) -> "Labels":
        """Labels as the vocabularies spell them. Any other is named, and its cell emptied."""
        columns, why = dict(self.columns), list(self[WHY_EMPTY])
        for key, cells in self.columns.items():
            kind, name = key
            if kind == "criterion" and name not in criteria:
                del columns[key]
            elif kind or key == LABEL:
                vocabulary = criteria[name] if kind == "criterion" else overall
                columns[key] = column = vocabulary.read(cells)
                if odd := outside(column):
                    exclusions.warnings.append(self._outside(name, column, odd, vocabulary))
                for row in odd:
                    column[row], why[row] = None, UNUSABLE
        return replace(self, columns={**columns, WHY_EMPTY: why})

    def _outside(self, name: str, column: Column, rows: list[int], known: Vocabulary) -> str:
        places, ids = self[PLACE], self[ID]
        cells = [
            f"{str(column[row])[:40]!r} in {places[row] or f'case {ids[row]}'}" for row in rows
        ]
        first = str(column[rows[0]])
        cause = (
            "conflicting labels" if " and " in first else unknown_name("label", first, known.labels)
        )
        return f"{self.name}, {name}: labels not used: {len(rows)} ({first_few(cells)}); {cause}"

    def leave_out_unlabelled(self, labelled: Sequence[bool], exclusions: Exclusions) -> None:
        lacking = self.where([not has_label for has_label in labelled])
        for id, why in zip(lacking[ID], lacking[WHY_EMPTY], strict=True):
            exclusions.leave_out(why or UNLABELLED, [id])


def _refuse_if_most(repeated: Sequence[str], shared: Sequence[str], where: str) -> None:
    """What is left of such a join is a biased rest, or pairs labels with the wrong cases."""
    if len(repeated) > len(shared) / 2:
        raise InputError(
            f"most ids stand for several rows in {where} ({first_few(repeated, 3)}), so "
            "labels cannot be joined by them; give each case its own id, and each rater a name"
        )


def joined(parts: Sequence[Labels]) -> Labels:
    """Several sheets as one."""
    keys = dict.fromkeys(key for part in parts for key in part.columns)
    columns = {key: [cell for part in parts for cell in part[key]] for key in keys}
    return Labels(" and ".join(part.name for part in parts), columns).merged()


def checked_source(source: str, where: str = "label_source") -> str:
    if source.lower() not in SOURCES:
        raise InputError(f"{where}: {unknown_name('source', source, SOURCES)}")
    return source.lower()
