"""Draw a seeded random sample of cases, and write it as an unlabelled sheet for raters."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from judgekit._errors import InputError, first_few
from judgekit.files import tables
from judgekit.files.replacing import replacing
from judgekit.files.row import plain_name
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Case, Unreadable
from judgekit.transcripts.text import transcript_text

_TEXT_COLUMNS = ("question", "answer", "transcript", "context", "reference")


@dataclass
class Sample:
    cases: list[Case] = field(default_factory=list)
    total: int = 0
    unreadable: list[str] = field(default_factory=list)


def draw(cases: Iterable[Case | Unreadable], size: int, seed: int) -> Sample:
    """Return a uniform sample, shuffled so that any prefix of it is a random sample too."""
    rng, sample, ids = random.Random(seed), Sample(), Counter[str]()
    for case in cases:
        if isinstance(case, Unreadable):
            sample.unreadable.append(case.cause)
            continue
        ids[str(case.id)] += 1
        sample.total += 1
        if len(sample.cases) < size:
            sample.cases.append(case)
        elif (slot := rng.randrange(sample.total)) < size:
            sample.cases[slot] = case
    if not sample.cases:
        raise InputError(f"there is no usable case. {''.join(sample.unreadable[:1])}".strip())
    if twice := [id for id, count in ids.items() if count > 1]:
        raise InputError(
            f"labels are joined by id, and these ids are not unique: {first_few(twice)}"
        )
    rng.shuffle(sample.cases)
    return sample


def write_sheet(
    path: Path, cases: Sequence[Case], raters: Sequence[str], rubric: Rubric | None
) -> None:
    rows = [_texts(case) for case in cases]
    shown = sorted({name for row in rows for name in row}, key=lambda name: (name[0], name[1]))
    titles = [f"{_TEXT_COLUMNS[kind]}{f' part {part + 1}' if part else ''}" for kind, part in shown]
    header = ["id", *titles, *raters, "notes"]
    if len({plain_name(name) for name in header}) < len(header):
        raise InputError(f"each column needs a name of its own: {', '.join(header)}")
    labels = rubric.labels if rubric else {}
    guide = [[name, label.description] for name, label in labels.items()]
    if rubric:
        asked = [str(criterion.question) for criterion in rubric.questions.values()]
        guide.insert(0, [rubric.name, asked[0] if len(asked) == 1 else rubric.description])
    layout = tables.Layout(titles, dict.fromkeys(raters, tuple(labels)), guide)
    with replacing(path) as file, tables.table_writer(file, path.suffix, header, layout) as write:
        for case, row in zip(cases, rows, strict=True):
            write([case.id, *map(row.get, shown), *[None] * (len(raters) + 1)])


def _texts(case: Case) -> dict[tuple[int, int], str]:
    """Return a case's texts by column and part. A text too long for a cell has several parts."""
    messages = case.transcript.messages
    texts = {name: "\n\n".join(getattr(case, name)) for name in ("context", "reference")}
    if [(m.role, m.tool_calls) for m in messages] == [("user", ()), ("assistant", ())]:
        texts |= {"question": messages[0].content, "answer": messages[1].content}
    else:
        texts["transcript"] = transcript_text(case.transcript)
    most = tables.CELL_CHARACTERS
    return {
        (_TEXT_COLUMNS.index(name), start // most): text[start : start + most]
        for name, text in texts.items()
        for start in range(0, len(text), most)
    }


def is_unfilled(row: Mapping[str, Any]) -> bool:
    """Whether a row is as `write_sheet` wrote it: texts, and empty cells for raters and notes."""
    blanks = [name for name in row if name.split(" part ")[0] not in ("id", *_TEXT_COLUMNS)]
    return "notes" in blanks[1:] and all(row[name] is None for name in blanks)
