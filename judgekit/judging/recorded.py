"""A judge that replays verdicts: a public set's recorded ones, or a file's."""

from collections.abc import AsyncGenerator
from functools import cached_property
from pathlib import Path

from judgekit._errors import InputError, ModelError, unknown
from judgekit.datasets.catalogue import Entry, catalogue
from judgekit.datasets.public import Recording
from judgekit.judging.base import RECORDED, BaseJudge, failed, info_of, provenance
from judgekit.results.files import read_verdicts
from judgekit.results.verdict import Fault, Provenance, Usage, Verdict
from judgekit.rubric.labels import match_label
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Case, Unreadable
from judgekit.transcripts.files import Cases, read_cases

PREFIX = RECORDED


def _sets_with(name: str) -> list[Entry]:
    """Nothing if `name` is a file's."""
    entries = catalogue().values()
    found = [entry for entry in entries if name.lower() in entry.recorded]
    if not found and not Path(name).is_file():
        known = [f"{judge} (on {entry.name})" for entry in entries for judge in entry.recorded]
        raise ModelError(f"{unknown('recorded judge', name, known)}; nor is it a file of verdicts")
    return found


def recorded_verdicts(name: str, rubric: Rubric | None, only: Entry | None = None) -> list[Verdict]:
    entries = _sets_with(name)
    if not entries:
        return list(read_verdicts(name))
    if only and only not in entries:
        raise InputError(f"{only.name}: {unknown('recorded judge', name, only.recorded)}")
    verdicts = []
    for entry in [only] if only else entries:
        own = rubric or Rubric.load(entry.rubric)
        made = provenance(own, own.params, PREFIX + name.lower())
        verdicts += [_replayed(found, own, made) for found in entry.recordings(name.lower())]
    return verdicts


def _replayed(found: Recording, rubric: Rubric, made: Provenance) -> Verdict:
    if label := match_label(found.label, rubric.labels):
        said = found._replace(label=label)._asdict()
        return Verdict(**said, status="ok", score=rubric.labels[label].score, provenance=made)
    cause = unknown("label", found.label, rubric.labels) if found.label else "no label"
    fault = Fault(kind="bad_reply", message=f"the recorded verdict has {cause}")
    return Verdict(id=found.id, status="error", error=fault, provenance=made)


class Recorded(BaseJudge):
    """Finds each case's verdict by its id. Nothing is asked, and nothing is spent."""

    def __init__(self, rubric: Rubric, name: str) -> None:
        self.rubric, self._name = rubric, name
        self.model = PREFIX + (name.lower() if _sets_with(name) else name)
        self._provenance = provenance(rubric, rubric.params, self.model)

    @cached_property
    def _verdicts(self) -> dict[str, list[Verdict]]:
        by_id: dict[str, list[Verdict]] = {}
        for verdict in recorded_verdicts(self._name, self.rubric):
            by_id.setdefault(verdict.id, []).append(verdict)
        return by_id

    async def astream(self, cases: Cases) -> AsyncGenerator[Verdict, None]:
        for case in read_cases(cases):
            yield self._replay(case)

    def _replay(self, case: Case | Unreadable) -> Verdict:
        if isinstance(case, Unreadable):
            return failed(case, "invalid_input", case.cause, self._provenance)
        found = self._verdicts.get(str(case.id), [])
        if len(found) != 1:
            cause = f"{self.model} has {len(found) or 'no'} verdicts for the id {case.id!r}"
            return failed(case, "missing_input", cause, self._provenance)
        if (label := found[0].label) and label not in self.rubric.labels:
            cause = f"the recorded verdict has {unknown('label', label, self.rubric.labels)}"
            return failed(case, "bad_reply", cause, self._provenance)
        return found[0].model_copy(update={"case": info_of(case), "usage": Usage(cost_usd=0.0)})
