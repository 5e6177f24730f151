"""What changed from one run to the next."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from judgekit.views.blocks import Grid
from judgekit.views.pages.run import Entry, JudgedRun, Outcome

KINDS = {
    "higher": "Higher score",
    "lower": "Lower score",
    "other": "Other change of outcome",
    "criteria": "Same outcome, other criteria",
    "added": "Only in the later run",
    "removed": "Only in the earlier run",
}


@dataclass(frozen=True)
class Changes:
    before: JudgedRun
    after: JudgedRun

    @cached_property
    def common(self) -> dict[str, tuple[Entry, Entry]]:
        old = self.before.entries
        return {key: (old[key], new) for key, new in self.after.entries.items() if key in old}

    @cached_property
    def kinds(self) -> dict[str, str]:
        """The kind of change, as a key of KINDS, of each case that changed."""
        kinds = {key: kind for key, pair in self.common.items() if (kind := _kind(*pair))}
        for run, kind in ((self.after, "added"), (self.before, "removed")):
            kinds |= {key: kind for key in run.entries if key not in self.common}
        return kinds

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(self.kinds.values())
        return {kind: counts[kind] for kind in KINDS if counts[kind] or kind in ("higher", "lower")}

    @cached_property
    def moves(self) -> Counter[tuple[Outcome, Outcome]]:
        return Counter((old.outcome, new.outcome) for old, new in self.common.values())

    @property
    def outcomes(self) -> set[Outcome]:
        return {one for move in self.moves for one in move}

    @property
    def judges(self) -> Iterator[tuple[str, str, str]]:
        """What differs between the two judges, with its value before and after."""
        before, after = (run.verdicts[0].provenance for run in (self.before, self.after))
        if before.model != after.model:
            yield "model", before.model, after.model
        if before.rubric != after.rubric:
            yield "rubric", before.rubric, after.rubric
        # The hash covers a model's fitted numbers, so another model alone changes it too.
        elif before.rubric_hash != after.rubric_hash and before.model == after.model:
            yield "rubric's hash", before.rubric_hash, after.rubric_hash

    @cached_property
    def criteria(self) -> Grid:
        found: dict[str, Counter[bool | None]] = {}
        for old, new in self.common.values():
            for name, passed in _changed_criteria(old, new).items():
                found.setdefault(name, Counter())[passed] += 1
        rows = [[name, now[True], now[False], now[None]] for name, now in found.items()]
        return Grid(["criterion", "now passes", "now fails", "now n/a"], rows)


def _changed_criteria(old: Entry, new: Entry) -> dict[str, bool | None]:
    before, after = (entry.verdict.criteria if entry.verdict else {} for entry in (old, new))
    return {n: r.passed for n, r in after.items() if n in before and before[n].label != r.label}


def _kind(old: Entry, new: Entry) -> str | None:
    if old.outcome == new.outcome:
        return "criteria" if _changed_criteria(old, new) else None
    before, after = (entry.verdict.score if entry.verdict else None for entry in (old, new))
    if before is None or after is None or before == after:
        return "other"
    return "higher" if after > before else "lower"
