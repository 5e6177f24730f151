"""Know the cases that a rubric was fitted on, by their content and under any name."""

import base64
import hashlib
import json
from collections.abc import Iterable

from judgekit.labels.labelled import LabelledSet
from judgekit.rubric.rubric import Rubric
from judgekit.transcripts.case import Case

# The lowest digests are a random sample, which is enough to know a larger set by.
_MOST_DIGESTS = 200


def _digest(case: Case) -> str:
    said = [[m.role, m.content, *map(str, m.tool_calls)] for m in case.transcript.messages]
    content = json.dumps([said, case.context, case.reference]).encode()
    return base64.b32encode(hashlib.sha256(content).digest()[:5]).decode().lower()


def digests_of(cases: Iterable[Case], earlier: str = "") -> str:
    """What `Fitted.seen` holds."""
    return " ".join(sorted({*map(_digest, cases), *earlier.split()})[:_MOST_DIGESTS])


def fitted_on(rubric: Rubric, model: str, chosen: LabelledSet) -> str | None:
    """A warning, if the rubric's numbers for `model` were learnt from any of these cases."""
    if (fitted := rubric.fitted.get(model)) is None:
        return None
    known = set(fitted.seen.split())
    count = sum(_digest(case) in known for case in chosen.readable) if known else 0
    complete = 0 < len(known) < _MOST_DIGESTS
    # A set that was fitted on as a whole includes each split that it is given later.
    parts = [part for part in chosen.parts if chosen.name in fitted.sets or part in fitted.sets]
    if parts and (count == len(chosen.readable) or not complete):
        what = ", ".join(parts)
    elif count:
        origin = f" (as {', '.join(fitted.sets)})" if fitted.sets else ""
        what = f"{'' if complete else 'at least '}{count:,} of these cases{origin}"
    else:
        return None
    return f"the rubric was fitted on {what}, which flatters these figures"
