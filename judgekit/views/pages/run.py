"""The data that a report page is made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from judgekit.results.items import ItemDisagreement
from judgekit.results.reports import ReportData
from judgekit.results.verdict import Verdict
from judgekit.transcripts.case import Case, Unreadable

Outcome = tuple[str, str]  # ("label", LABEL) or ("status", STATUS)


@dataclass(frozen=True)
class Entry:
    """One case in one run. Another tool's judge gives a `label` and no `verdict`."""

    label: str | None
    confidence: float | None
    verdict: Verdict | None
    case: Case | Unreadable | None
    given: str | None  # the raters' consensus; None if they tie
    ratings: Mapping[str, str]
    criteria: Mapping[str, str]  # the given labels, by criterion
    counted: Sequence[str]  # the rows of the confusion matrix that count this case
    notes: Sequence[str]

    @property
    def status(self) -> str:
        if self.label is not None:
            return "ok"
        return "abstained" if self.verdict and self.verdict.status == "abstained" else "error"

    @property
    def outcome(self) -> Outcome:
        return ("status", self.status) if self.label is None else ("label", self.label)

    @property
    def disagrees(self) -> bool:
        return bool(self.counted) and self.given != self.label


@dataclass(frozen=True)
class JudgedRun:
    """A run's entries by key, which is the id, numbered where it repeats."""

    name: str
    entries: Mapping[str, Entry]
    report: ReportData | None = None

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return [entry.verdict for entry in self.entries.values() if entry.verdict]

    @cached_property
    def item_disagreements(self) -> dict[str, list[tuple[str, ItemDisagreement]]]:
        """By the case's id, each with its criterion."""
        found: dict[str, list[tuple[str, ItemDisagreement]]] = {}
        for name, figures in self.report.items.items() if self.report else ():
            for one in figures.disagreements:
                found.setdefault(one.id, []).append((name, one))
        return found
