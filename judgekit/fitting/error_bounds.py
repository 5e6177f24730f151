"""Turn held-out verdicts into a table of error bounds, or say how many labels that takes."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from judgekit._errors import InputError
from judgekit.fitting.cross_validation import Prediction
from judgekit.rubric.fitted import Abstention, Bound
from judgekit.rubric.max_error import check_max_error

if TYPE_CHECKING:
    from judgekit.agreement.selective import Step

CONFIDENCE = 0.95
_USUAL_BOUNDS = (0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.125, 0.15, 0.2, 0.25, 0.3)


def check_request(max_error: float | None, confidence: float, groups: int, cases: int) -> None:
    """Refuse, before the model is asked, what even a faultless judge could not show."""
    from judgekit.agreement.selective import fewest_cases

    if not 0.5 <= confidence < 1:
        raise InputError(f"the confidence must be at least 0.5 and below 1, not {confidence:g}")
    if max_error is None:
        return
    check_max_error(max_error)
    if groups < (fewest := fewest_cases(max_error, confidence)):
        had = f"{cases:,}" if groups == cases else f"{groups:,} groups, with {cases:,} cases"
        raise InputError(
            f"{_asked(max_error, confidence)} needs at least {fewest:,} independent labelled "
            f"cases, even if the judge gets all of them right; there are {had}"
        )


def abstention_from(
    predictions: Sequence[Prediction], max_error: float | None, confidence: float
) -> Abstention | None:
    """The bounds that the predictions support, with `max_error` among them and in force."""
    from judgekit.agreement.selective import laxest, steps

    groups = [prediction.group for prediction in predictions]
    check_request(max_error, confidence, len(set(groups)), len(predictions))
    if not predictions:
        return None
    wrong = [prediction.given != prediction.judged for prediction in predictions]
    sequence = steps(
        [prediction.confidence for prediction in predictions], wrong, groups, confidence
    )
    if max_error is not None and laxest(sequence, max_error, confidence) is None:
        raise InputError(_shortfall(sequence[0], len(predictions), max_error, confidence))
    bounds: dict[float, Bound] = {}  # by threshold
    for error in sorted({*_USUAL_BOUNDS, *filter(None, [max_error])}):
        if step := laxest(sequence, error, confidence):
            share = round(step.answered / len(predictions), 3)
            bound = Bound(max_error=error, threshold=step.threshold, answered=share)
            bounds.setdefault(step.threshold, bound)
    if not bounds:
        return None
    return Abstention(
        max_error=max_error,
        confidence=confidence,
        cases=len(predictions),
        groups=len(set(groups)),
        bounds=tuple(bounds.values()),
    )


def _asked(max_error: float, confidence: float) -> str:
    return f"a maximum error of {max_error:g} at {100 * confidence:g}% confidence"


def _shortfall(surest: "Step", cases: int, max_error: float, confidence: float) -> str:
    from judgekit.agreement.selective import growth_needed

    growth = growth_needed(surest, max_error, confidence)
    need = (
        f"needs about {math.ceil(growth * cases):,} labelled cases like these; there are {cases:,}"
        if growth
        else "needs a better judge: at this rate of errors, more labels would not help"
    )
    lowest = math.ceil(1000 * surest.bound(confidence)) / 1000
    offer = f", which supports a maximum error of {lowest:g}" if lowest < 1 else ""
    return (
        f"{_asked(max_error, confidence)} {need}. The judge was wrong on {surest.wrong:,} of the "
        f"{surest.answered:,} cases that it was surest of{offer}"
    )
