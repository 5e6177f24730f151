"""Choose the labelled cases of a set, and hold their labels against a rubric's."""

import os
import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from judgekit._errors import InputError, unknown
from judgekit.datasets.catalogue import catalogue
from judgekit.results.verdict import NOT_APPLICABLE
from judgekit.rubric.labels import match_label
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Case, Unreadable, as_case
from judgekit.transcripts.files import read_cases

Source = str | os.PathLike[str] | Iterable[Any]


@dataclass
class LabelledSet:
    """Cases whose labels are spelled as the rubric spells them, and the rows that are no case."""

    name: str
    cases: list[Case | Unreadable] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)

    @property
    def readable(self) -> list[Case]:
        return [case for case in self.cases if isinstance(case, Case)]

    @property
    def label_source(self) -> str:
        sources = {case.label_source or "unstated" for case in self.readable}
        return "mixed" if len(sources) > 1 else next(iter(sources), "unstated")

    @property
    def parts(self) -> list[str]:
        """The splits in it, as a rubric's `fitted.sets` names them."""
        splits = dict.fromkeys(case.split for case in self.readable)
        return [f"{self.name}:{split}" if split else self.name for split in splits]


def load_set(
    source: Source, rubric: Rubric, split: str | None = None, limit: int | None = None
) -> LabelledSet:
    """The labelled cases of one split or of all; with `limit`, a seeded sample of them."""
    if limit is not None and limit < 1:
        raise InputError("limit must be at least 1")
    chosen = _select(source, rubric, lambda found: split in (None, found), split)
    if limit is not None and limit < len(chosen.cases):
        kept = sorted(random.Random(0).sample(range(len(chosen.cases)), limit))
        chosen.cases = [chosen.cases[position] for position in kept]
    return chosen


def load_training_set(source: Source, rubric: Rubric, split: str | None) -> LabelledSet:
    """As `load_set`, but the split `test` is used only when it is named."""
    if split is not None:
        return load_set(source, rubric, split)
    return _select(source, rubric, lambda found: found != "test", None)


def _open(source: Source) -> tuple[str, Iterable[Any]]:
    if not isinstance(source, str | os.PathLike):
        return "the cases", source
    entries = catalogue()
    if isinstance(source, str) and source in entries:
        return source, entries[source].rows()
    path = Path(source)
    if source != "-" and not path.exists() and not path.suffix:
        raise InputError(unknown("set", str(source), entries))
    return path.name, read_cases("-" if source == "-" else path)


def _select(
    source: Source, rubric: Rubric, wanted: Callable[[str | None], bool], split: str | None
) -> LabelledSet:
    name, rows = _open(source)
    chosen = LabelledSet(name)
    splits: dict[str | None, None] = {}
    for number, row in enumerate(rows, 1):
        if isinstance(row, Mapping) and row.keys() >= {"left_out", "split"}:
            chosen.left_out.update([row["left_out"]] if wanted(row["split"]) else [])
            continue
        case = as_case(row, str(number))
        found = case.split if isinstance(case, Case) else case.text("split")
        splits[found] = None
        if isinstance(case, Unreadable):
            chosen.cases += [case] if found is None or wanted(found) else []
        elif wanted(found) and not (case.label or "").strip() and not case.criterion_labels:
            chosen.left_out["without a label"] += 1
        elif wanted(found):
            chosen.cases.append(_respelled(case, rubric, name))
    if split is not None and split not in splits:
        raise InputError(f"{name}: {unknown('split', split, filter(None, splits))}")
    if not chosen.readable:
        causes = [case.cause for case in chosen.cases if isinstance(case, Unreadable)]
        raise InputError(f"{name} has no usable case with a `label`. {''.join(causes[:1])}".strip())
    return chosen


def _respelled(case: Case, rubric: Rubric, set_name: str) -> Case:
    def spelled(given: str, labels: list[str], of: str) -> str:
        if (label := match_label(given, labels)) is None:
            raise InputError(f"{set_name}, case {case.id}, {of}: {unknown('label', given, labels)}")
        return label

    label = (case.label or "").strip()
    per_criterion = {
        name: spelled(given, [*rubric.criteria[name].labels, NOT_APPLICABLE], f"criterion {name}")
        for name, given in case.criterion_labels.items()
        if name in rubric.criteria and given
    }
    overall = spelled(label, list(rubric.labels), f"rubric {rubric.name}") if label else None
    return case.model_copy(update={"label": overall, "criterion_labels": per_criterion})
