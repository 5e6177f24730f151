"""What a report page is made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from judgekit.results.reports import ReportData
from judgekit.results.verdict import Verdict
from judgekit.transcripts.case import Case, Unreadable


@dataclass(frozen=True)
class Given:
    """A case's given labels. `label` is None where the raters tie.

    `counted` has the rows of the confusion matrix that the case is in.
    """

    label: str | None
    ratings: Mapping[str, str]
    criteria: Mapping[str, str]
    counted: Sequence[str]
    notes: Sequence[str]


@dataclass(frozen=True)
class Entry:
    """One case in one run. A judge from elsewhere gives a `label` and no `verdict`."""

    label: str | None
    confidence: float | None
    verdict: Verdict | None
    case: Case | Unreadable | None
    given: Given | None

    @property
    def status(self) -> str:
        if self.label is not None:
            return "ok"
        return "abstained" if self.verdict and self.verdict.status == "abstained" else "error"

    @property
    def disagrees(self) -> bool:
        return bool(self.given and self.given.counted and self.given.label != self.label)


@dataclass(frozen=True)
class JudgedRun:
    """`entries` go by their key: the id, numbered where it repeats."""

    name: str
    entries: Mapping[str, Entry]
    findings: ReportData | None = None

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return [entry.verdict for entry in self.entries.values() if entry.verdict]
