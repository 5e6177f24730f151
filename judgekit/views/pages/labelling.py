"""The labelling page: the order of a rater's cases, and what the page is told about them."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from judgekit._errors import InputError, first_few, unknown_name
from judgekit.labels.item_criteria import item_criteria
from judgekit.labels.label_store import Answer, ItemLabel, LabelStore, Rating
from judgekit.rubric.outcome import Rule, in_words
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Case, Unreadable
from judgekit.views.pages.document import render
from judgekit.views.pages.items import markable
from judgekit.views.pages.measured import listed
from judgekit.views.pages.steps import steps_of
from judgekit.views.pages.tones import rubric_tones

_KEYS = "1234567890abcdefghilmopqrtvwxyz"  # without j, k, n, s and u, which the page uses
_ITEM_KEYS, _REST_KEY = "qwertyiop", "a"  # for the labels of an item, and for all unmarked items


def in_random_order(rows: Iterable[Case | Unreadable], seed: int) -> tuple[list[Case], list[str]]:
    """Return the cases that can be labelled, shuffled, and notes on the rest.

    The order comes from each id's hash, so raters share it and new cases move no old one.
    """
    found = list(rows)
    broken = [row.cause for row in found if isinstance(row, Unreadable)]
    uses = Counter(row.id for row in found)
    repeated = [str(id) for id, count in uses.items() if count > 1]
    notes = []
    if broken:
        notes.append(f"Rows left out as unreadable: {len(broken):,}; the first: {broken[0]}")
    if repeated:
        notes.append(
            f"Left out, as labels cannot be joined to a repeated id: {first_few(repeated)}"
        )
    cases = [row for row in found if isinstance(row, Case) and uses[row.id] == 1]
    if not cases:
        raise InputError(" ".join(["there is no case to label.", *notes]))
    cases.sort(key=lambda c: hashlib.sha256(f"{seed}:{c.id}".encode(errors="replace")).digest())
    return cases, notes


class LabellingQueue:
    """One rater's cases. The page gets positions and not ids, since an id may reveal the label."""

    def __init__(self, cases: Sequence[Case], rubric: Rubric, store: LabelStore) -> None:
        self.cases, self._rubric, self._store = cases, rubric, store
        self._positions = {str(case.id): position for position, case in enumerate(cases)}

    def page(self) -> str:
        rubric, file = self._rubric, self._store.path.name
        only, *others = rubric.criteria.values()
        data = {"total": len(self.cases), "labels": list(rubric.labels), "file": file}
        has_items = bool(item_criteria(rubric))
        # A question about each item stands above the marks, so the case's label gets other words.
        asked = "" if others or (has_items and rubric.description) else only.wording
        return render(
            "label.html",
            ("label.css", "marks.js", "label.js"),
            {**data, "answers": self.answers(), "itemKeys": _ITEM_KEYS, "restKey": _REST_KEY},
            connect="'self'",
            rubric=rubric,
            question=asked or rubric.description or "Which label fits?",
            rater=self._store.rater,
            file=file,
            has_items=has_items,
            keys=_keys(list(rubric.labels), taken=_ITEM_KEYS + _REST_KEY if has_items else ""),
            tones=rubric_tones(rubric),
            rules=[(rule.label, _in_words(rule)) for rule in rubric.outcome],
            definitions=list(_definitions(rubric)),
            params=listed(rubric.params),
        )

    def case(self, position: int) -> dict[str, Any]:
        case = self.cases[position]
        params = {n: value for n, value in case.rubric_params.items() if n in self._rubric.params}
        return {
            "steps": steps_of(case, self._rubric.params),
            "notes": case.transcript.notes,
            "expected": listed(case.expected),
            "params": listed(params),
            "criteria": list(markable(case, self._rubric)),
        }

    def answers(self) -> list[dict[str, Any]]:
        return self._for_page(self._store.ratings())

    def save(self, position: int, new: Answer | None, was: Answer | None) -> list[dict[str, Any]]:
        """Save an answer or, with None, undo it. Return all of the rater's answers."""
        if new and new.label not in (None, *self._rubric.labels):
            raise InputError(unknown_name("label", new.label, self._rubric.labels))
        if new and new.item_labels:
            self._check(self.cases[position], new.item_labels, was.item_labels if was else [])
        return self._for_page(self._store.save(self.cases[position], new, was))

    def _check(self, case: Case, marks: Sequence[ItemLabel], stored: Sequence[ItemLabel]) -> None:
        """Raise for a mark that the page does not offer. One from an earlier rubric may stay."""
        allowed = {(mark.criterion, mark.item, mark.label) for mark in stored} | {
            (criterion["name"], item["key"], label["name"])
            for criterion in markable(case, self._rubric)
            for item in criterion["items"]
            for label in criterion["labels"]
        }
        if len({(mark.criterion, mark.item) for mark in marks}) < len(marks):
            raise InputError("an item has two labels for one criterion")
        for mark in marks:
            if (mark.criterion, mark.item, mark.label) not in allowed:
                raise InputError(f"{mark.criterion} cannot give {mark.item} the label {mark.label}")

    def _for_page(self, ratings: Iterable[Rating]) -> list[dict[str, Any]]:
        return [
            {"position": self._positions[rating.id], **rating.answer.model_dump()}
            for rating in ratings
            if rating.id in self._positions
        ]


def _keys(labels: Sequence[str], taken: str) -> dict[str, str]:
    """Return each label's shortcut key. Labels that are all digits are their own keys."""
    digits = all(len(label) == 1 and label.isdecimal() for label in labels)
    free = (key for key in _KEYS if key not in taken)
    return dict(zip(labels, labels if digits else free, strict=False))


def _in_words(rule: Rule) -> str:
    either = " or ".join(in_words({name: labels}) for name, labels in rule.any.items())
    conditions = ", and ".join(filter(None, (in_words(rule.all), either)))
    return f"if {conditions}" if conditions else "otherwise"


def _definitions(rubric: Rubric) -> Iterator[tuple[str, str]]:
    for name, asked in rubric.criteria.items():
        parts = [asked.wording or f"What the check {asked.check} finds."]
        parts += [f"{n}: {one.description}" for n, one in asked.labels.items() if one.description]
        parts += [f"Only when {in_words(asked.when)}."] * bool(asked.when)
        yield name, " ".join(parts)
